// The powered ragdoll: bodies that follow the animation while the character goes on.
//
// The history holds the animated pose, before any physics is blended in. The host steps before the tick, so
// its targets are that pose carried forward.
#include "actions/ragdoll/ragdoll.h"

/// A host's pelvis that is further than this from the animation's, in leg lengths, is not being moved by it.
static const float FURTHEST_STRAY = 0.25f;

static const float DAMPING_RATIO = 0.7f;
static const float VISCOSITY = 3; ///< In 1/s: the damping of a joint with no strength.

/// The most seconds by which a motor's target runs ahead of the animation.
static const float LONGEST_LEAD = 0.06f;

/// Seconds in which the physics comes into the pose, or leaves it when the host falls silent.
static const float SHOWING_TIME = 0.08f;

// A pelvis with no strength left sinks by the first fraction of its height, to no lower than the second, and
// by at most the third in a second.
static const float DEEPEST_SAG = 0.2f;
static const float LOWEST_HIPS = 0.6f;
static const float FASTEST_SAG = 0.6f;

static const RagdollHistory *history_of(const ModuleData *module)
{
    return &((const RagdollCosmetic *)module->cosmetic)->history;
}

static const PhysicsAsset *asset_of(const ModuleData *module)
{
    return ((const RagdollSetup *)module->setup)->asset;
}

/// The host is to start them again from the animation.
static void drop_bodies(Ragdoll *ragdoll)
{
    ragdoll->has_bodies = false;
    ragdoll->was_written = false;
    ragdoll->host_has_bodies = false;
    ragdoll->time_since_physics = 1;
}

void powered_set(const ModuleData *module, BoneMask parts, PowerLevel wanted, float blend_time,
                 float recovery_time, bool is_resimulated)
{
    Ragdoll *ragdoll = module->gameplay;
    if (!ragdoll->is_powered && ragdoll->state == RAGDOLL_INACTIVE && !is_resimulated)
        drop_bodies(ragdoll);
    power_set(&ragdoll->power, parts, wanted, blend_time, recovery_time);
    ragdoll->is_powered |= power_is_on(&ragdoll->power);
}

/// Puts the kinematic bodies back on the animation, for a host that has let them go.
static void gather_strays(const ModuleData *module, const Tick *tick)
{
    Ragdoll *ragdoll = module->gameplay;
    const PhysicsAsset *asset = asset_of(module);
    Bodies *bodies = &ragdoll->bodies;
    const Point hips = ragdoll_animated_bodies(module, tick->mover, 1, tick->dt).pose.hips;
    if (vec3_length(point_sub(bodies->pose.hips, hips)) < FURTHEST_STRAY * tick->rig->metrics.legs[0].length)
        return;
    const uint32_t kinematic = power_kinematic_segments(&ragdoll->power, asset);
    const Bodies animated = ragdoll_animated_bodies(module, tick->mover, kinematic, tick->dt);
    bodies->pose.hips = hips;
    bodies->velocity = animated.velocity;
    for (int index = 0; index < asset->count; index++) {
        if (kinematic >> index & 1) {
            bodies->pose.rotations[index] = animated.pose.rotations[index];
            bodies->spins[index] = animated.spins[index];
        }
    }
    ragdoll->host_has_bodies = false;
}

bool powered_move(const ModuleData *module, const Tick *tick)
{
    Ragdoll *ragdoll = module->gameplay;
    const bool gives_way = power_advance(&ragdoll->power, tick->dt);
    ragdoll->is_powered = gives_way || power_is_on(&ragdoll->power);
    if (ragdoll->state != RAGDOLL_INACTIVE || tick->is_resimulated)
        return gives_way;
    ragdoll_await_physics(ragdoll, tick);
    // Bodies that began with no animation to go by start again, once there is some.
    const bool is_first_pose =
        ragdoll_has_recent_pose(history_of(module)) && history_of(module)->interval == 0;
    if (is_first_pose || ragdoll->time_since_physics > PHYSICS_TIMEOUT)
        drop_bodies(ragdoll);
    else
        gather_strays(module, tick);
    return gives_way;
}

// The frequency goes with the square of the strength, since a body holds itself up until its motors are very
// weak, and that should take up a fair part of the range.
amble_ragdoll_motor powered_motor(const ModuleData *module, const Mover *mover, int index)
{
    const Ragdoll *ragdoll = module->gameplay;
    const RagdollSettings *settings = module->settings;
    const PhysicsAsset *asset = asset_of(module);
    const Segment *segment = &asset->segments[index];
    const float inertia = segment->subtree_inertia * ragdoll_mass(asset, settings);
    const float frequency =
        2 * PI * settings->power * square(1 - power_of_segment(&ragdoll->power, segment).slack);
    amble_ragdoll_motor motor = {.stiffness = inertia * square(frequency),
                                 .damping = inertia * (2 * DAMPING_RATIO * frequency + VISCOSITY)};
    // Damping makes a joint trail a moving target by this long, so the target leads by as much.
    const float lag = motor.damping / maximum(motor.stiffness, motor.damping / LONGEST_LEAD);
    const Bodies ahead = ragdoll_animated_bodies(module, mover, linkage_chain(asset, index),
                                                 lag + history_of(module)->interval / 2);
    const Quat *rotations = ahead.pose.rotations;
    quat_store(motor.target,
               joint_rotation(segment_angles(segment, rotations[segment->parent], rotations[index])));
    return motor;
}

void powered_sag(const ModuleData *module, const Tick *tick)
{
    const PowerLevel pelvis = ((const Ragdoll *)module->gameplay)->power.parts[PART_PELVIS].now;
    RagdollCosmetic *cosmetic = module->cosmetic;
    PoseEdit *edit = tick->edit;
    const float height = tick->rig->metrics.hips_height;
    const float wanted = tick_is_grounded(tick) ? DEEPEST_SAG * pelvis.weight * square(pelvis.slack) : 0;
    cosmetic->sag = move_toward(cosmetic->sag, wanted, FASTEST_SAG * tick->dt);
    const float room = model_pose_bone(&edit->pose, BONE_HIPS).y - LOWEST_HIPS * height;
    const float drop = clamp(room, 0, cosmetic->sag * height) * edit->limb_weight;
    if (drop <= 0)
        return;
    const LimbGoal legs[SIDE_COUNT] = {ik_goal(&edit->goals, IK_LEG + SIDE_LEFT),
                                       ik_goal(&edit->goals, IK_LEG + SIDE_RIGHT)};
    ik_move_body(&edit->goals, vec3(0, -drop, 0));
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        ik_set_goal(&edit->goals, IK_LEG + side, legs[side]);
}

/// Each segment's rotation as the physics has it. What the joints' limits cut from the animation is given
/// back with the motors' strength, so that a strong part shows the animation itself.
static void simulated_rotations(const ModuleData *module, const RagdollPose *animated, uint32_t kinematic,
                                Quat *rotations)
{
    const Ragdoll *ragdoll = module->gameplay;
    const PhysicsAsset *asset = asset_of(module);
    RagdollPose limited = *animated;
    ragdoll_pose_limit(&limited, asset, ALL_SEGMENTS);
    for (int index = 0; index < asset->count; index++) {
        const float slack = power_of_segment(&ragdoll->power, &asset->segments[index]).slack;
        const Quat cut = quat_mul(quat_inverse(limited.rotations[index]), animated->rotations[index]);
        rotations[index] = kinematic >> index & 1 ? animated->rotations[index]
                                                  : quat_mul(ragdoll->bodies.pose.rotations[index],
                                                             quat_nlerp(cut, QUAT_IDENTITY, slack));
    }
}

void powered_blend_pose(const ModuleData *module, const Tick *tick)
{
    const Ragdoll *ragdoll = module->gameplay;
    const PhysicsAsset *asset = asset_of(module);
    RagdollCosmetic *cosmetic = module->cosmetic;
    const bool has_physics = ragdoll->has_bodies && cosmetic->history.interval > 0 &&
                             ragdoll->time_since_physics <= PHYSICS_TIMEOUT;
    cosmetic->physics_shown = move_toward(cosmetic->physics_shown, has_physics, tick->dt / SHOWING_TIME);
    if (cosmetic->physics_shown == 0)
        return;
    ModelPose *pose = &tick->edit->pose;
    RagdollPose animated;
    ragdoll_read_joints(&animated, asset, pose, (Point){0});
    animated = ragdoll_pose_of_joints(animated, asset);
    const uint32_t kinematic = power_kinematic_segments(&ragdoll->power, asset);
    Quat simulated[MAX_SEGMENTS];
    simulated_rotations(module, &animated, kinematic, simulated);

    // Each joint is blended in its parent's frame, so a part with no weight keeps its shape and goes along.
    for (int i = 0; i < asset->count; i++) {
        const int index = asset->joint_order[i];
        const Segment *segment = &asset->segments[index];
        const float weight = power_of_segment(&ragdoll->power, segment).weight * cosmetic->physics_shown;
        if (kinematic >> index & 1 || weight == 0)
            continue;
        const Quat from =
            quat_mul(quat_inverse(animated.rotations[segment->parent]), animated.rotations[index]);
        const Quat to = quat_mul(quat_inverse(simulated[segment->parent]), simulated[index]);
        const Quat change = quat_nlerp(QUAT_IDENTITY, quat_mul(quat_inverse(from), to), weight);
        const Quat in_joint = quat_mul(quat_mul(segment->axes, change), quat_inverse(segment->axes));
        model_pose_set_local_rotation(
            pose, segment->joint,
            quat_normalize(quat_mul(pose_rotation(pose->local, segment->joint), in_joint)));
    }
}
