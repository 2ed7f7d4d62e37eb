#include "core/pipeline/defaults.h"

#include "base/memory.h"
#include "character/modules.h"
#include "core/pipeline/gaps.h"
#include "core/rig/skin.h"
#include "pack/capsule_settings.h"
#include "rig/metrics.h"

/// A body whose height and legs are both within this factor of an adult's keeps the mover's own capsule.
static const float ADULT_RANGE = 1.2f;
/// The top of the head, as a multiple of the head joint's height, where there is no mesh.
static const float SKULL = 1.14f;
/// The lowest crouched capsule, as a fraction of the standing height.
static const float LOWEST_CROUCH = 0.55f;

// A strafe may be sped up by the first factor to keep up with its gait. Past that, it is sped up by the
// second.
static const float FASTEST_STRAFE = 1.6f;
static const float LIMITED_STRAFE = 1.1f;

static const Setting *find_setting(const char *name)
{
    const Setting *setting = NULL;
    for (const Module *const *module = BUILT_IN_MODULES; *module && !setting; module++)
        setting = setting_find((*module)->settings, name);
    return setting;
}

static float adult_value(int setting)
{
    return find_setting(capsule_setting_name(setting))->initial;
}

void defaults_keep_adult_capsule(Arena *arena, Manifest *manifest)
{
    for (int i = 0; i < CAPSULE_SETTINGS; i++)
        manifest_set(arena, manifest, capsule_setting_name(i),
                     manifest_setting(manifest, capsule_setting_name(i), adult_value(i)));
}

/// Sets a setting, rounded to two decimals and clamped to its range.
static void set_rounded(Arena *arena, Manifest *resolved, const char *name, float value)
{
    const Setting *setting = find_setting(name);
    manifest_set(arena, resolved, name, clamp(roundf(100 * value) / 100, setting->low, setting->high));
}

static float body_height(const Rig *rig)
{
    Arena arena = {0};
    const EditPose pose = edit_pose_make(&arena, rig);
    const SkinPoint *points = skin_points(&arena, &pose);
    float height = edit_pose_position(&pose, BONE_HEAD).y * (rig->mesh.vertex_count > 0 ? 1 : SKULL);
    for (int i = 0; i < rig->mesh.vertex_count; i++)
        height = maximum(height, points[i].position.y);
    arena_free(&arena);
    return height;
}

static bool is_adult(float ratio)
{
    return ratio < ADULT_RANGE && ratio > 1 / ADULT_RANGE;
}

/// Scales the mover's settings to the body. The legs do the crouching. Steps and jumps go by the legs and the
/// height together, and a jump's height goes as the square of its speed. So does the height of a hard fall.
static void fit_capsule(Arena *arena, const Rig *rig, Manifest *resolved)
{
    const float height = body_height(rig);
    const float scale = height / adult_value(CAPSULE_HEIGHT);
    const float legs = rig_measure(&rig->skeleton).size;
    if (is_adult(scale) && is_adult(legs))
        return;
    const float ducking = legs * (adult_value(CAPSULE_HEIGHT) - adult_value(CAPSULE_CROUCHED_HEIGHT));
    const float leap = sqrtf((legs + scale) / 2);
    const float values[CAPSULE_SETTINGS] = {height,
                                            maximum(height - ducking, LOWEST_CROUCH * height),
                                            scale * adult_value(CAPSULE_RADIUS),
                                            sqrtf(legs * scale) * adult_value(CAPSULE_STEP),
                                            leap * adult_value(CAPSULE_JUMP),
                                            leap * adult_value(CAPSULE_ROLLING_FALL),
                                            leap * adult_value(CAPSULE_HEAVY_FALL)};
    for (int i = 0; i < CAPSULE_SETTINGS; i++)
        set_rounded(arena, resolved, capsule_setting_name(i), values[i]);
}

/// The speed of the user's own cycle, else of their capture where that is what plays, else of whichever cycle
/// fills the gap.
static float gait_speed(const MotionSet *set, const Rig *rig, RoleGait gait, bool is_captured, float captured)
{
    const RoleEntry *own = main_cycle(set, rig, gait);
    if (own && !(own->is_cut && is_captured))
        return own->speed;
    const RoleName name = role_name(role_find(gait, ROLE_TABLE[ROLE_CYCLE].action, DIRECTION_FORWARD));
    for (int i = 0; i < set->count && !is_captured; i++)
        if (strcmp(set->entries[i].name, name.text) == 0)
            return set->entries[i].speed;
    return captured;
}

/// Sets a gait's sideways or backward speed limit. A side step cannot keep up with a stride. Where the user's
/// is far slower, the capsule slows down for it.
static void limit_strafe(Arena *arena, const MotionSet *set, RoleGait gait, bool backs, Manifest *resolved)
{
    const char *top = arena_format(arena, "speed.%s", gait_name(gait));
    const float top_speed = manifest_setting(resolved, top, 0);
    float slowest = INFINITY;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const Role role = {ROLE_CYCLE, gait, backs ? DIRECTION_BACKWARD : DIRECTION_LEFT + side};
        const RoleEntry *own = motion_set_nearest(set, role, top_speed);
        slowest = own && !own->is_cut ? minimum(slowest, own->speed) : slowest;
    }
    if (slowest > 0 && FASTEST_STRAFE * slowest < top_speed)
        set_rounded(arena, resolved, arena_format(arena, "%s_%s", top, backs ? "backward" : "sideways"),
                    LIMITED_STRAFE * slowest);
}

static void take_given(Arena *arena, const Manifest *manifest, Manifest *resolved)
{
    for (int i = 0; i < manifest->setting_count; i++)
        manifest_set(arena, resolved, manifest->settings[i].name, manifest->settings[i].value);
}

void defaults_find_for_body(Arena *arena, const Rig *rig, const Manifest *manifest, Manifest *resolved)
{
    fit_capsule(arena, rig, resolved);
    take_given(arena, manifest, resolved);
}

void defaults_find(Arena *arena, const MotionSet *set, const Rig *rig, const Coverage *capture,
                   const Manifest *manifest, Manifest *resolved)
{
    const GaitSpeeds measured = coverage_speeds(capture);
    const bool has_runs = coverage_has(capture, MOTION_RUN);
    const NamedValue speeds[] = {
        {"speed.walk", gait_speed(set, rig, GAIT_WALK, coverage_has(capture, MOTION_WALK), measured.walk)},
        {"speed.run", gait_speed(set, rig, GAIT_RUN, has_runs, measured.run)},
        {"speed.sprint", gait_speed(set, rig, GAIT_SPRINT, has_runs, measured.sprint)},
    };
    float top_speed = 0;
    float below = 0;
    for (int i = 0; i < COUNT_OF(speeds); i++) {
        // A gait goes no slower than the one below it, whether that was measured or set.
        const RoleEntry *own = main_cycle(set, rig, GAIT_WALK + i);
        const bool is_hurried =
            own && !own->is_cut && !manifest->no_starter_clips && speeds[i].value < LEAST_GAIT_STEP * below;
        below = is_hurried ? GAIT_STEP * below : speeds[i].value;
        top_speed = maximum(top_speed, below);
        if (top_speed > 0)
            set_rounded(arena, resolved, speeds[i].name, top_speed);
        top_speed = manifest_setting(manifest, speeds[i].name, top_speed);
    }
    const RoleEntry *crouch = main_cycle(set, rig, GAIT_CROUCH);
    const float walk = manifest_setting(manifest, speeds[0].name, speeds[0].value);
    if (crouch && !crouch->is_cut && crouch->speed < walk)
        set_rounded(arena, resolved, "mover.crouch_pace", crouch->speed / walk);
    // A speed that the manifest sets holds in any direction.
    for (RoleGait gait = GAIT_WALK; gait <= GAIT_RUN; gait++)
        for (int backs = 0; backs < 2 && manifest_setting(manifest, speeds[gait - GAIT_WALK].name, -1) < 0;
             backs++)
            limit_strafe(arena, set, gait, backs, resolved);
    fit_capsule(arena, rig, resolved);
    SettingFit fits[AGILITY_SETTINGS];
    const bool fits_mover = !manifest->no_mover_fit && agility_fit(&capture->agility, measured.run, fits);
    for (int i = 0; i < AGILITY_SETTINGS && fits_mover; i++)
        set_rounded(arena, resolved, fits[i].name, fits[i].value);
    take_given(arena, manifest, resolved);
}
