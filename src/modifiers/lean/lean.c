// Leaning into turns and changes of speed. The user's lean poses are added where there are some. Toward any
// other side, the body tips about its root.
#include "base/memory.h"
#include "modifiers/modifier.h"
#include "pose/additive_pose.h"

typedef struct LeanSettings {
    float angle;
    float half_life;
} LeanSettings;

#define FIELD(name) offsetof(LeanSettings, name)
#define USUAL_DEGREES 10

static const Setting SETTINGS[] = {
    {"lean.angle", FIELD(angle), USUAL_DEGREES, 0, 45, "degrees",
     "The furthest that the body leans; 0 turns leaning off. Lean poses are at their full weight at 10."},
    {"lean.half_life", FIELD(half_life), 0.14f, 0.01f, 2, "s", "How fast it leans and straightens."},
    {0},
};

enum {
    LEAN_SIDES = 4 ///< From DIRECTION_FORWARD to DIRECTION_RIGHT.
};

static const Vec3 SIDE_DIRECTIONS[LEAN_SIDES] = {{0, 0, 1}, {0, 0, -1}, {1, 0, 0}, {-1, 0, 0}};

typedef struct LeanSetup {
    /// Additives. An item has the plain one where it lacks its own.
    const Pose *poses[MAX_ITEMS][LEAN_SIDES];
    bool has_any;
} LeanSetup;

typedef struct Lean {
    Spring3 direction; ///< In the visible root's frame, of length up to 1.
} Lean;

static const float HEAD_FRACTION = 0.5f; ///< People keep their eyes nearer to level than their trunk.
static const float LEAST_TILT = 1e-4f;   ///< Radians. Less is not worth solving for.
static const float MOST_POSE_WEIGHT = 2; ///< Past this, an exaggerated pose comes apart.

static bool create(void *memory, void *settings, const RigBinding *rig, const amble_allocator *allocator,
                   amble_error *error)
{
    (void)settings;
    LeanSetup *setup = memory;
    const size_t size = pose_size(rig->pack->skeleton.joint_count);
    for (int item = 0; item < rig->items.count; item++) {
        for (int side = 0; side < LEAN_SIDES; side++) {
            const int clip = rig_item_clip(
                rig, item, role_name((Role){ROLE_LEAN, GAIT_STAND, DIRECTION_FORWARD + side}).text);
            setup->poses[item][side] = setup->poses[0][side];
            if (clip == NO_CLIP || rig->pack->clips[clip].flags & CLIP_GENERATED)
                continue;
            Pose *pose = memory_allocate(allocator, 2, size, error);
            if (!pose)
                return false;
            const ClipFrame reference =
                additive_reference(rig->pack, clip, stance_frame(rig, item, GAIT_STAND));
            additive_pose_make(pose, rig, (ClipFrame){clip, 0}, reference, (Pose *)((char *)pose + size));
            setup->poses[item][side] = pose;
            setup->has_any = true;
        }
    }
    return true;
}

/// Some controllers ask only for a sideways lean. A pose for leaning forward or back plays on them too.
static Vec3 wanted_lean(const LeanSetup *setup, const Tick *tick)
{
    const Locomotion *locomotion = tick->locomotion;
    Vec3 lean = vec3_flat(locomotion->post.lean);
    if (!setup->has_any || !tick_is_grounded(tick) || locomotion->post.in_action)
        return lean;
    const float ahead = vec3_turn(locomotion->state.relative_acceleration, -locomotion->root.yaw).z;
    if (setup->poses[locomotion->item][ahead < 0])
        lean.z = ahead;
    return lean;
}

static void update(const ModuleData *module, const Tick *tick)
{
    const LeanSettings *settings = module->settings;
    const Vec3 wanted = vec3_limit(wanted_lean(module->setup, tick), 1);
    const float weight = tick_unmasked(tick, CURVE_MASK_LEAN) * (1 - full_body_montage_weight(tick));
    spring3_update(&((Lean *)module->cosmetic)->direction, vec3_scale(wanted, weight),
                   spring_step(settings->half_life, tick->dt));
}

/// How far the body leans toward a side that has a pose; 0 for any other side.
static float posed_lean(const ModuleData *module, const Tick *tick, int side)
{
    const LeanSetup *setup = module->setup;
    const Vec3 direction = ((const Lean *)module->cosmetic)->direction.value;
    return setup->poses[tick->locomotion->item][side] ? maximum(vec3_dot(direction, SIDE_DIRECTIONS[side]), 0)
                                                      : 0;
}

static void add_poses(const ModuleData *module, const Tick *tick)
{
    const LeanSetup *setup = module->setup;
    if (!setup->has_any)
        return;
    const float scale = minimum(((const LeanSettings *)module->settings)->angle / (USUAL_DEGREES * DEGREES),
                                MOST_POSE_WEIGHT);
    float weights[LEAN_SIDES];
    for (int side = 0; side < LEAN_SIDES; side++)
        weights[side] = scale * posed_lean(module, tick, side);
    Pose *mixed = edit_spare_pose(tick, 0);
    const float weight =
        additive_poses_mix(mixed, tick->rig, setup->poses[tick->locomotion->item], weights, LEAN_SIDES);
    if (weight < LEAST_TILT)
        return;
    additive_pose_apply(tick->edit->pose.local, tick->rig, mixed, weight);
    model_pose_begin(&tick->edit->pose, tick->rig, tick->edit->pose.local);
}

static void set_goals(const ModuleData *module, const Tick *tick)
{
    const LeanSettings *settings = module->settings;
    Vec3 direction = ((const Lean *)module->cosmetic)->direction.value;
    for (int side = 0; ((const LeanSetup *)module->setup)->has_any && side < LEAN_SIDES; side++)
        direction = vec3_add_scaled(direction, SIDE_DIRECTIONS[side], -posed_lean(module, tick, side));
    if (vec3_length(direction) * settings->angle < LEAST_TILT)
        return;
    const Vec3 tilt =
        vec3_scale(vec3_cross(VEC3_UP, vec3_turn(direction, tick->edit->root.yaw)), settings->angle);
    const Quat body = quat_from_vector(tilt);
    tick->edit->goals.spine = (SpineGoal){body, body, quat_nlerp(QUAT_IDENTITY, body, HEAD_FRACTION)};
}

const Module LEAN_MODIFIER = {
    .name = "lean",
    .settings = SETTINGS,
    .settings_size = sizeof(LeanSettings),
    .setup_size = sizeof(LeanSetup),
    .cosmetic_size = sizeof(Lean),
    .create = create,
    .hooks = {[PHASE_POST_UPDATE] = update, [PHASE_LAYERS] = add_poses, [PHASE_SPINE_GOALS] = set_goals},
};
