// What the host's physics is given: the bodies' first motion, and the motors.
#include "actions/ragdoll/ragdoll.h"

/// Seconds between the poses that give velocities. A shorter interval is mostly rounding, a longer one stale.
static const float SHORTEST_INTERVAL = 0.002f;
static const float LONGEST_INTERVAL = 0.25f;

/// Radians a second. Anything faster was a pop, and must not fling a limb.
static const float FASTEST_SPIN = 25;

/// Seconds after going limp between which the motors fade from the braced pose to the relaxed one.
static const float BRACE_HOLD = 0.3f;
static const float BRACE_END = 1.1f;

static const float DAMPING_RATIO = 0.45f;
static const float VISCOSITY = 1.5f; ///< In 1/s: the damping of a joint with no stiffness at all.

void ragdoll_record_pose(RagdollHistory *history, const PhysicsAsset *asset, const Tick *tick)
{
    if (history->has_any && history->age < SHORTEST_INTERVAL)
        return;
    history->interval = ragdoll_has_recent_pose(history) ? history->age : 0;
    history->newer = !history->newer;
    history->age = 0;
    history->has_any = true;
    ragdoll_read_joints(&history->poses[history->newer], asset, &tick->edit->pose, tick->mover->position);
}

void ragdoll_age_history(const ModuleData *module, const Tick *tick)
{
    RagdollHistory *history = &((RagdollCosmetic *)module->cosmetic)->history;
    if (!tick->is_resimulated)
        history->age = minimum(history->age + tick->dt, 1);
}

static void measure_motion(Bodies *bodies, const RagdollHistory *history, const PhysicsAsset *asset,
                           uint32_t segments)
{
    const RagdollPose *newer = &history->poses[history->newer];
    const RagdollPose *older = &history->poses[!history->newer];
    const float rate = 1 / history->interval;
    bodies->velocity = vec3_scale(point_sub(newer->hips, older->hips), rate);
    for (int index = 0; index < asset->count; index++) {
        if (!(segments >> index & 1))
            continue;
        const Quat rotation = quat_mul(newer->rotations[index], quat_inverse(older->rotations[index]));
        bodies->spins[index] = vec3_limit(vec3_scale(quat_to_vector(rotation), rate), FASTEST_SPIN);
    }
}

static void stand_in_rest_pose(RagdollPose *pose, const PhysicsAsset *asset, Point origin, float yaw)
{
    pose->hips = point_add((Point){0}, asset->segments[0].rest_position);
    for (int index = 0; index < asset->count; index++)
        pose->rotations[index] = asset->segments[index].rest_rotation;
    ragdoll_pose_carry(pose, (Point){0}, origin, yaw);
}

bool ragdoll_has_recent_pose(const RagdollHistory *history)
{
    return history->has_any && history->age < LONGEST_INTERVAL;
}

// With no bones to go by, as on a server, it stands at rest and moves as the capsule does.
Bodies ragdoll_animated_bodies(const ModuleData *module, const Mover *mover, uint32_t segments, float lead)
{
    const PhysicsAsset *asset = ((const RagdollSetup *)module->setup)->asset;
    const RagdollHistory *history = &((const RagdollCosmetic *)module->cosmetic)->history;
    Bodies bodies = {.velocity = mover_world_velocity(mover)};
    if (ragdoll_has_recent_pose(history)) {
        if (history->interval > 0)
            measure_motion(&bodies, history, asset, segments);
        bodies.pose = ragdoll_pose_of_joints(history->poses[history->newer], asset);
        lead += history->age;
    } else {
        stand_in_rest_pose(&bodies.pose, asset, mover->position, mover->yaw);
    }
    bodies.pose.hips = point_add(bodies.pose.hips, vec3_scale(bodies.velocity, lead));
    for (int index = 0; index < asset->count && lead > 0; index++)
        if (segments >> index & 1)
            bodies.pose.rotations[index] = quat_mul(quat_from_vector(vec3_scale(bodies.spins[index], lead)),
                                                    bodies.pose.rotations[index]);
    ragdoll_pose_limit(&bodies.pose, asset, segments);
    return bodies;
}

Bodies ragdoll_bodies(const ModuleData *module, const Mover *mover)
{
    const Ragdoll *ragdoll = module->gameplay;
    const PhysicsAsset *asset = ((const RagdollSetup *)module->setup)->asset;
    if (ragdoll->has_bodies)
        return ragdoll->bodies;
    Bodies bodies = ragdoll_animated_bodies(module, mover, ALL_SEGMENTS, 0);
    // In the air, whatever the clip is doing, there is nothing to push off from.
    if (mover->mode == AMBLE_MODE_AIR && !ragdoll_is_powered(ragdoll)) {
        const Vec3 gained = vec3_sub(bodies_mean_velocity(&bodies, asset), mover_world_velocity(mover));
        bodies.velocity = vec3_sub(bodies.velocity, gained);
    }
    return bodies;
}

void ragdoll_find_pose(const ModuleData *module, const Mover *mover, RagdollPose *pose)
{
    const Ragdoll *ragdoll = module->gameplay;
    if (ragdoll_is_limp(ragdoll) || (ragdoll_is_powered(ragdoll) && ragdoll->has_bodies))
        *pose = ragdoll_bodies(module, mover).pose;
    else if (ragdoll_has_recent_pose(&((const RagdollCosmetic *)module->cosmetic)->history))
        *pose = ragdoll_animated_bodies(module, mover, ALL_SEGMENTS, 0).pose;
}

void ragdoll_await_physics(Ragdoll *ragdoll, const Tick *tick)
{
    const float dt = tick->dt;
    const bool has_moved_on = tick->is_resimulated && ragdoll->state != RAGDOLL_SIMULATED;
    ragdoll->time_since_physics = ragdoll->was_written ? 0 : minimum(ragdoll->time_since_physics + dt, 1);
    if (!ragdoll->was_written && !has_moved_on && ragdoll->time_since_physics <= PHYSICS_TIMEOUT)
        ragdoll->bodies.pose.hips =
            point_add(ragdoll->bodies.pose.hips, vec3_scale(ragdoll->bodies.velocity, dt));
    ragdoll->was_written = false;
}

void ragdoll_take_bodies(const ModuleData *module, const Mover *mover)
{
    Ragdoll *ragdoll = module->gameplay;
    if (!ragdoll->has_bodies)
        ragdoll->bodies = ragdoll_bodies(module, mover);
    ragdoll->has_bodies = true;
}

void ragdoll_teleport(const ModuleData *module, const Teleport *teleport)
{
    Ragdoll *ragdoll = module->gameplay;
    RagdollHistory *history = &((RagdollCosmetic *)module->cosmetic)->history;
    Bodies *bodies = &ragdoll->bodies;
    const float yaw_delta = teleport->yaw_delta;
    for (int i = 0; i < 2; i++)
        ragdoll_pose_carry(&history->poses[i], teleport->from, teleport->to, yaw_delta);
    ragdoll_pose_carry(&bodies->pose, teleport->from, teleport->to, yaw_delta);
    bodies->velocity = vec3_turn(bodies->velocity, yaw_delta);
    for (int index = 0; index < MAX_SEGMENTS; index++)
        bodies->spins[index] = vec3_turn(bodies->spins[index], yaw_delta);
    ragdoll->slide = vec3_turn(ragdoll->slide, yaw_delta);
    ragdoll->host_has_bodies = false;
    ragdoll->has_sought_room = false;
}

float ragdoll_mass(const PhysicsAsset *asset, const RagdollSettings *settings)
{
    return settings->mass > 0 ? settings->mass : asset->mass;
}

// Strengths are natural frequencies, so they suit a body of any size and mass.
amble_ragdoll_motor ragdoll_motor(const ModuleData *module, int index)
{
    const Ragdoll *ragdoll = module->gameplay;
    const RagdollSetup *setup = module->setup;
    const RagdollSettings *settings = module->settings;
    const Segment *segment = &setup->asset->segments[index];
    const float inertia = segment->subtree_inertia * ragdoll_mass(setup->asset, settings);
    const float bracing =
        ragdoll->was_down ? 0 : 1 - smoothstep(ramp(ragdoll->limp_for, BRACE_HOLD, BRACE_END));
    const float relaxed = segment->stiffness * settings->tone;
    const float braced = segment->stiffness * settings->brace * bracing;
    const float flail = settings->flail * ragdoll->flail_strength;
    const float frequency = 2 * PI * (relaxed + braced + flail);
    amble_ragdoll_motor motor = {.stiffness = inertia * square(frequency),
                                 .damping = inertia * (2 * DAMPING_RATIO * frequency + VISCOSITY)};
    const Vec3 resting = vec3_lerp(segment->relaxed, segment->braced, settings->brace > 0 ? bracing : 0);
    const Vec3 flailing = flail_angles(&setup->clips, index, ragdoll->flail_phase);
    const float flail_weight = flail > 0 ? flail / (relaxed + braced + flail) : 0;
    quat_store(motor.target, joint_rotation(vec3_lerp(resting, flailing, flail_weight)));
    return motor;
}
