// Makes the pose fit the capsule: blends it toward the character's own crouch, by as much as brings the head
// under a ceiling, or into a capsule that is crouched in the air.
#include "modifiers/modifier.h"

#include "base/memory.h"
#include "pose/physics_asset.h"

typedef struct HeadroomSetup {
    Pose *crouch;           ///< NULL if the pack has none.
    float crouch_crown;     ///< The height of the top of its head.
    float mask[MAX_JOINTS]; ///< The arms go on with what they were doing.
} HeadroomSetup;

typedef struct Headroom {
    float limit;     ///< Metres over the capsule's bottom that the head must stay under; 0 is no limit.
    float tuck_left; ///< Seconds for which a crouched body is still held inside its capsule.
} Headroom;

static const float LANDING_TIME = 0.6f; ///< Seconds.
static const float LOOK_AHEAD = 0.2f;   ///< Seconds of travel over which a ceiling is seen coming.
static const float PROBE_RADIUS = 0.8f; ///< Of the capsule's, so that the probe does not graze walls.
static const float DUCK_HALF_LIFE = 0.03f;
static const float RISE_HALF_LIFE = 0.1f;
static const float FASTEST_DUCK = 3; ///< m/s, beyond the capsule's own rise.

/// The head eases into its limit over this distance, in a typical adult's metres.
static const float SOFTNESS = 0.06f;

/// A foot that is tucked up stays this far below its hip, as a fraction of the leg's length.
static const float LEAST_LEG = 0.35f;

/// The top of the head, relative to the root.
static Vec3 find_crown(ModelPose *pose)
{
    const Segment *head = asset_segment(pose->rig->physics_asset, SEGMENT_HEAD, SIDE_LEFT);
    return vec3_add(segment_center(head, pose), vec3(0, head->radius, 0));
}

static bool create(void *memory, void *settings, const RigBinding *rig, const amble_allocator *allocator,
                   amble_error *error)
{
    (void)settings;
    HeadroomSetup *setup = memory;
    const int joint_count = rig->pack->skeleton.joint_count;
    const int clip = pack_clip_of(rig->pack, (Role){ROLE_IDLE, GAIT_CROUCH, DIRECTION_NONE});
    if (clip == NO_CLIP)
        return true;
    setup->crouch = memory_allocate(allocator, 1, pose_size(joint_count), error);
    if (!setup->crouch)
        return false;
    ModelPose model;
    pose_sample(rig, &rig->pack->clips[clip], 0, setup->crouch);
    model_pose_begin(&model, rig, setup->crouch);
    setup->crouch_crown = find_crown(&model).y;
    for (int joint = 0; joint < joint_count; joint++)
        setup->mask[joint] = rig->parts.parts[joint] < PART_LEFT_ARM;
    return true;
}

/// The height of whatever is over a horizontal position, up to `highest`.
static float ceiling_height(const Tick *tick, Vec3 position, float highest)
{
    const Capsule capsule = mover_capsule(tick->mover, tick->mover_settings);
    const float radius = PROBE_RADIUS * capsule.radius;
    const float start = capsule.height - capsule.radius;
    const Capsule probe =
        capsule_sphere(point_add(capsule.bottom, vec3(position.x, start - radius, position.z)), radius);
    Hit hit;
    const bool found =
        highest > start && collision_sweep(tick->collision, probe, vec3(0, highest - start, 0), &hit);
    return found && hit.distance > 0 ? maximum(start + hit.distance, capsule.height) : highest;
}

/// Moves the limit toward what there is room for. One that is out of the head's way is dropped.
static void update_limit(Headroom *headroom, const Tick *tick, Vec3 crown, float softness)
{
    const Mover *mover = tick->mover;
    const float top = mover_capsule(mover, tick->mover_settings).height;
    const float free = crown.y + softness;
    // A body that is coming up from lying is too unlike the crouch to be blended to it quickly.
    const bool is_tucked = headroom->tuck_left > 0 && mover->crouched && !tick->locomotion->post.in_action &&
                           tick->edit->lying == 0;
    const bool sticks_out = mover->crouched ? free > top : crown.y > top && !tick->skip_cosmetic_queries;
    float overhead = free + softness;
    float wanted = overhead;
    if (sticks_out && !tick->locomotion->post.on_obstacle) {
        const Vec3 ahead = vec3_add_scaled(crown, mover->velocity, LOOK_AHEAD);
        overhead = ceiling_height(tick, crown, overhead);
        wanted = is_tucked ? top : tick_speed(tick) > 0 ? ceiling_height(tick, ahead, overhead) : overhead;
    }
    const float before = headroom->limit > 0 && !tick->edit->is_cut ? headroom->limit : free;
    const float eased =
        lerp(wanted, before, decay(wanted < before ? DUCK_HALF_LIFE : RISE_HALF_LIFE, tick->dt));
    const float most_drop =
        tick->edit->is_cut ? INFINITY : FASTEST_DUCK * tick->dt + maximum(tick->moved->step.y, 0);
    const float limit = maximum(minimum(eased, overhead), before - most_drop);
    headroom->limit = limit < free || wanted < free ? limit : 0;
}

/// Blends toward the crouch until the head has come down by `drop`. Returns the weight that this took.
static float blend_to_crouch(const HeadroomSetup *setup, const Tick *tick, float drop, float softness)
{
    ModelPose *pose = &tick->edit->pose;
    const float crown = find_crown(pose).y;
    const float fade = ramp(crown - setup->crouch_crown, 0, softness);
    float kept = 1;
    for (int round = 0; round < 2; round++) { // The head comes down on an arc, so one blend falls short.
        const float now = find_crown(pose).y;
        const float weight =
            fade * clamp((now - crown + drop) / (maximum(now - setup->crouch_crown, 0) + softness), 0, 1);
        tick->rig->kernels->blend_masked(pose->local, pose->local, setup->crouch, weight, setup->mask,
                                         pose->skeleton->joint_count);
        model_pose_begin(pose, tick->rig, pose->local);
        kept *= 1 - weight;
    }
    return 1 - kept;
}

/// Lowers the trunk, and leaves the feet on their way: a stride keeps its length.
static void lower_head(const HeadroomSetup *setup, const Tick *tick, float drop, float softness)
{
    ModelPose *pose = &tick->edit->pose;
    const RigMetrics *metrics = &tick->rig->metrics;
    Transform ankles[SIDE_COUNT];
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        ankles[side] = *model_pose_get(pose, metrics->legs[side].ankle);
    const float weight = blend_to_crouch(setup, tick, drop, softness);
    IkGoals goals;
    ik_begin(&goals, pose);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const Limb leg = ik_posed_limb(&goals, IK_LEG + side);
        const float highest = maximum(leg.root.y - LEAST_LEG * metrics->legs[side].length, leg.end.y);
        LimbGoal goal = ik_goal(&goals, IK_LEG + side);
        goal.target = ankles[side].translation;
        goal.target.y -= weight * maximum(goal.target.y - highest, 0);
        goal.end_rotation = ankles[side].rotation;
        ik_set_goal(&goals, IK_LEG + side, goal);
    }
    ik_solve_limbs(&goals);
}

static void duck(const ModuleData *module, const Tick *tick)
{
    const HeadroomSetup *setup = module->setup;
    Headroom *headroom = module->cosmetic;
    if (!setup->crouch || (headroom->limit == 0 && !tick->mover->crouched && headroom->tuck_left == 0))
        return;
    const float softness = SOFTNESS * tick->rig->metrics.size;
    const Vec3 crown = transform_point(root_transform(tick->edit->root), find_crown(&tick->edit->pose));
    update_limit(headroom, tick, crown, softness);
    const float excess = crown.y - headroom->limit;
    if (headroom->limit > 0 && excess > -softness)
        lower_head(setup, tick, excess > softness ? excess : square(excess + softness) / (4 * softness),
                   softness);
}

static void update(const ModuleData *module, const Tick *tick)
{
    Headroom *headroom = module->cosmetic;
    headroom->tuck_left = tick_is_grounded(tick) ? maximum(headroom->tuck_left - tick->dt, 0) : LANDING_TIME;
}

static void reset(const ModuleData *module)
{
    ((Headroom *)module->cosmetic)->limit = 0;
}

const Module HEADROOM_MODIFIER = {
    .name = "headroom",
    .setup_size = sizeof(HeadroomSetup),
    .cosmetic_size = sizeof(Headroom),
    .create = create,
    .hooks = {[PHASE_POST_UPDATE] = update, [PHASE_LAYERS] = duck},
    .reset = reset,
};
