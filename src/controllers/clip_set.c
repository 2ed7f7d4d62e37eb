#include "controllers/clip_set.h"

#include "pack/items.h"
#include "pack/role.h"

#include <stdio.h>

enum {
    GAIT_CHOICES = 3
};

static const char *const FEET[SIDE_COUNT] = {".left_foot", ".right_foot"};
static const Direction LEFT_TURNS[TURN_STEPS] = {DIRECTION_LEFT_45, DIRECTION_LEFT_90, DIRECTION_LEFT_135,
                                                 DIRECTION_LEFT_180};

/// For each MoveGait, the role gait to look for, then its fallbacks in order.
static const RoleGait GAITS[MOVE_GAITS][GAIT_CHOICES] = {{GAIT_WALK, GAIT_RUN},
                                                         {GAIT_RUN, GAIT_WALK, GAIT_SPRINT},
                                                         {GAIT_SPRINT, GAIT_RUN, GAIT_WALK},
                                                         {GAIT_CROUCH, GAIT_WALK, GAIT_RUN}};

typedef struct Finder {
    const RigBinding *rig;
    const char *item;
    int variant;
} Finder;

static int find_exactly(const Finder *finder, const char *item, Role role, const char *suffix)
{
    char name[ITEM_NAME_SIZE + 2 * ROLE_NAME_SIZE];
    snprintf(name, sizeof name, "%s%s%s%s", item, item[0] ? ":" : "", role_name(role).text, suffix);
    return pack_role_variant(finder->rig->pack, name, finder->variant);
}

static FootClips find_for_item(const Finder *finder, const char *item, Role role)
{
    const int either = find_exactly(finder, item, role, "");
    FootClips found = {{either, either}};
    if (ROLE_TABLE[role.kind].suffix != SUFFIX_FOOT)
        return found;
    const int feet[SIDE_COUNT] = {find_exactly(finder, item, role, FEET[SIDE_LEFT]),
                                  find_exactly(finder, item, role, FEET[SIDE_RIGHT])};
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        found.clips[side] = feet[side] != NO_CLIP ? feet[side] : either != NO_CLIP ? either : feet[!side];
    return found;
}

static FootClips find_pair(const Finder *finder, Role role)
{
    if (!role_exists(role))
        return (FootClips){{NO_CLIP, NO_CLIP}};
    const FootClips own = find_for_item(finder, finder->item, role);
    return own.clips[0] != NO_CLIP || !finder->item[0] ? own : find_for_item(finder, "", role);
}

static int find_one(const Finder *finder, RoleKind kind, RoleGait role_gait, Direction direction,
                    int fallback)
{
    const int clip = find_pair(finder, (Role){kind, role_gait, direction}).clips[0];
    return clip == NO_CLIP ? fallback : clip;
}

static FootClips find_move(const Finder *finder, MoveGait gait, RoleKind kind, Direction direction)
{
    FootClips found = {{NO_CLIP, NO_CLIP}};
    // If the pack has a crouch cycle, an upright fallback would stand the body up for a moment.
    const bool stays_crouched =
        gait == MOVE_CROUCH && kind != ROLE_JUMP &&
        find_one(finder, ROLE_CYCLE, GAIT_CROUCH, DIRECTION_FORWARD, NO_CLIP) != NO_CLIP;
    for (int i = 0; i < (stays_crouched ? 1 : GAIT_CHOICES) && GAITS[gait][i] && found.clips[0] == NO_CLIP;
         i++)
        found = find_pair(finder, role_find(GAITS[gait][i], ROLE_TABLE[kind].action, direction));
    return found;
}

/// Measures one stride of a looping clip. Returns the fallback for NO_CLIP.
static Cycle cycle_or(const RigBinding *rig, int index, Cycle fallback)
{
    if (index == NO_CLIP)
        return fallback;
    const Clip *clip = &rig->pack->clips[index];
    int strides = 0;
    for (uint32_t i = 0; i < clip->markers.count; i++)
        strides += rig->pack->notifies[clip->markers.first + i].name == rig->footstep_names[SIDE_LEFT];
    const float fraction = 1 / (float)int_max(strides, 1);
    const Vec3 lap = vec3_flat(clip_root_step(rig->pack, clip, 0, clip_duration(clip)).position);
    return (Cycle){index, fraction * vec3_length(lap), fraction * clip_duration(clip), vec3_yaw(lap),
                   clip->flags & CLIP_GENERATED};
}

static void find_cycles(const Finder *finder, MoveGait gait, Cycle *cycles)
{
    cycles[CARDINAL_FORWARD] = (Cycle){NO_CLIP, .period = 1};
    for (Cardinal cardinal = 0; cardinal < CARDINAL_COUNT; cardinal++)
        cycles[cardinal] =
            cycle_or(finder->rig, find_move(finder, gait, ROLE_CYCLE, DIRECTION_FORWARD + cardinal).clips[0],
                     cycles[CARDINAL_FORWARD]);
    // A backing or diagonal cycle falls back on a cardinal one of its own gait, not on another gait.
    const RoleGait role_gait = gait == MOVE_SPRINT ? GAIT_RUN : GAITS[gait][0];
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        cycles[CYCLE_BACKING + side] =
            cycle_or(finder->rig,
                     find_one(finder, ROLE_BACKING_CYCLE, role_gait, DIRECTION_LEFT_BACKING + side, NO_CLIP),
                     cycles[CARDINAL_LEFT + side]);
    for (int i = 0; i < CYCLE_COUNT - CYCLE_FORWARD_DIAGONAL; i++)
        cycles[CYCLE_FORWARD_DIAGONAL + i] = cycle_or(
            finder->rig, find_one(finder, ROLE_CYCLE, GAITS[gait][0], DIRECTION_FORWARD_LEFT + i, NO_CLIP),
            cycles[diagonal_fallback(CYCLE_FORWARD_DIAGONAL + i)]);
}

static bool is_users(const Finder *finder, int clip)
{
    return clip != NO_CLIP && !(finder->rig->pack->clips[clip].flags & CLIP_GENERATED);
}

static FootClips only_users(const Finder *finder, FootClips found)
{
    FootClips own;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        own.clips[side] = is_users(finder, found.clips[side])    ? found.clips[side]
                          : is_users(finder, found.clips[!side]) ? found.clips[!side]
                                                                 : NO_CLIP;
    return own;
}

static void find_gait(const Finder *finder, MoveGait gait, GaitClips *clips)
{
    find_cycles(finder, gait, clips->cycles);
    for (Cardinal cardinal = 0; cardinal < CARDINAL_COUNT; cardinal++) {
        clips->starts[cardinal] = find_move(finder, gait, ROLE_START, DIRECTION_FORWARD + cardinal);
        clips->stops[cardinal] = find_move(finder, gait, ROLE_STOP, DIRECTION_FORWARD + cardinal);
        clips->own_stops[cardinal] = only_users(finder, clips->stops[cardinal]);
        clips->pivots[cardinal] = find_move(finder, gait, ROLE_PIVOT, DIRECTION_FORWARD + cardinal);
    }
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        for (int step = 0; step < TURN_STEPS; step++) {
            clips->turning_starts[side][step] =
                find_move(finder, gait, ROLE_START, LEFT_TURNS[step] + (int)side);
            clips->corners[side][step] = find_move(finder, gait, ROLE_CORNER, LEFT_TURNS[step] + (int)side);
        }
    }
    clips->jump = find_move(finder, gait, ROLE_JUMP, DIRECTION_NONE);
}

/// A clip in which only the other foot steps is of no use.
static StepClip measure_step(const amble_pack *pack, int index, Side side)
{
    StepClip step = {index, INFINITY, 0};
    const Clip *clip = index == NO_CLIP ? NULL : &pack->clips[index];
    for (uint32_t frame = 0; clip && frame < clip->frame_count; frame++) {
        const float time = (float)frame / clip->rate;
        for (Side foot = SIDE_LEFT; foot < SIDE_COUNT; foot++) {
            if (clip_curve(pack, clip, CURVE_CONTACT_LEFT + foot, time) >= 0.5f)
                continue;
            step.lift_time = foot == side ? minimum(step.lift_time, time) : step.lift_time;
            step.done_time = minimum(time + 1 / clip->rate, clip_duration(clip));
        }
    }
    return step.lift_time < INFINITY ? step : (StepClip){.clip = step.done_time > 0 ? NO_CLIP : index};
}

/// The user's clip for that foot, or else the one for the other foot if both step in it.
static StepClip find_step(const Finder *finder, RoleKind kind, RoleGait stance, Side side, StepClip fallback)
{
    const FootClips found = only_users(finder, find_pair(finder, (Role){kind, stance, DIRECTION_NONE}));
    const StepClip own = measure_step(finder->rig->pack, found.clips[side], side);
    const StepClip step =
        own.clip != NO_CLIP ? own : measure_step(finder->rig->pack, found.clips[!side], side);
    return step.clip != NO_CLIP ? step : fallback;
}

static StanceClips find_stance(const Finder *finder, RoleGait stance, RoleKind entry, int other_idle)
{
    StanceClips clips = {find_one(finder, ROLE_IDLE, stance, DIRECTION_NONE,
                                  find_one(finder, ROLE_POSE, stance, DIRECTION_NONE, other_idle)),
                         find_one(finder, entry, GAIT_CROUCH, DIRECTION_NONE, NO_CLIP), .turns = {0}};
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        clips.turns[side] = find_one(finder, ROLE_TURN, stance, DIRECTION_LEFT_90 + side, NO_CLIP);
        clips.half_turns[side] = find_one(finder, ROLE_HALF_TURN, stance, DIRECTION_LEFT_180 + side, NO_CLIP);
        clips.rotations[side] = find_one(finder, ROLE_ROTATE, stance, DIRECTION_LEFT_90 + side, NO_CLIP);
        clips.steps[side] = find_step(finder, ROLE_STEP, stance, side, (StepClip){.clip = NO_CLIP});
        clips.quick_stops[side] = find_step(finder, ROLE_QUICK_STOP, stance, side, clips.steps[side]);
    }
    return clips;
}

/// Collects every idle break. An item with its own idle has only its own breaks, which start and end in it.
static void find_breaks(const Finder *finder, ClipSet *set)
{
    const amble_pack *pack = finder->rig->pack;
    const Role idle = {ROLE_IDLE, GAIT_STAND, DIRECTION_NONE};
    const bool own = finder->item[0] && find_exactly(finder, finder->item, idle, "") != NO_CLIP;
    char prefix[ITEM_NAME_SIZE + ROLE_NAME_SIZE];
    snprintf(prefix, sizeof prefix, "%s%s%s", own ? finder->item : "", own ? ":" : "",
             role_name((Role){ROLE_BREAK, GAIT_STAND, DIRECTION_NONE}).text);
    set->break_count = 0;
    for (int i = 0; i < pack->role_count && set->break_count < MAX_BREAKS; i++) {
        const int32_t clip = (int32_t)pack->roles[i].clip;
        bool wanted = role_is_kind_of(pack_text(pack, pack->roles[i].name), prefix);
        for (int k = 0; k < set->break_count; k++)
            wanted = wanted && set->breaks[k] != clip;
        if (wanted)
            set->breaks[set->break_count++] = clip;
    }
}

/// The light landing or else the plain one, but either of an item's before any other.
static int find_recovery(const Finder *finder)
{
    const Role light = {ROLE_LIGHT_LANDING, GAIT_STAND, DIRECTION_NONE};
    const int own = find_exactly(finder, finder->item, light, "");
    const int any = find_exactly(finder, finder->item, (Role){ROLE_LANDING, GAIT_STAND, DIRECTION_NONE}, "");
    if (own != NO_CLIP || any != NO_CLIP || !finder->item[0])
        return own != NO_CLIP ? own : any;
    return find_recovery(&(Finder){finder->rig, "", finder->variant});
}

void clip_set_find(ClipSet *set, const RigBinding *rig, const char *item, int variant)
{
    const Finder finder = {rig, item, variant};
    for (MoveGait gait = 0; gait < MOVE_GAITS; gait++)
        find_gait(&finder, gait, &set->gaits[gait]);
    set->stances[false] = find_stance(&finder, GAIT_STAND, ROLE_CROUCH_EXIT, NO_CLIP);
    set->stances[true] = find_stance(&finder, GAIT_CROUCH, ROLE_CROUCH_ENTER, set->stances[false].idle);
    set->sprint_impulse =
        cycle_or(rig, find_one(&finder, ROLE_SPRINT_IMPULSE, GAIT_SPRINT, DIRECTION_NONE, NO_CLIP),
                 (Cycle){.clip = NO_CLIP});
    for (Cardinal cardinal = 0; cardinal < CARDINAL_COUNT; cardinal++)
        set->accents[cardinal] =
            find_one(&finder, ROLE_ACCENT, GAIT_RUN, DIRECTION_FORWARD + cardinal, NO_CLIP);
    set->sprint_accent = find_one(&finder, ROLE_SPRINT_ACCENT, GAIT_SPRINT, DIRECTION_NONE, NO_CLIP);
    find_breaks(&finder, set);
    set->standing_jump = find_pair(&finder, (Role){ROLE_JUMP, GAIT_STAND, DIRECTION_NONE});
    set->rise = find_pair(&finder, (Role){ROLE_RISE, GAIT_NONE, DIRECTION_NONE});
    set->apex = find_pair(&finder, (Role){ROLE_APEX, GAIT_NONE, DIRECTION_NONE});
    set->fall = find_one(&finder, ROLE_FALL, GAIT_NONE, DIRECTION_NONE, set->stances[false].idle);
    set->fast_fall = find_one(&finder, ROLE_FAST_FALL, GAIT_NONE, DIRECTION_NONE, NO_CLIP);
    set->flail = find_one(&finder, ROLE_FLAIL, GAIT_NONE, DIRECTION_NONE, set->fall);
    set->approach = find_one(&finder, ROLE_APPROACH, GAIT_NONE, DIRECTION_NONE, NO_CLIP);
    set->recovery = find_recovery(&finder);
    set->heavy_recovery = find_one(&finder, ROLE_HEAVY_LANDING, GAIT_STAND, DIRECTION_NONE, set->recovery);
}
