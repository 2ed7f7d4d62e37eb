// What the host's physics is given: the bodies' first motion, and the motors.
#include "body/ragdoll/ragdoll.h"

/// Over a shorter time a difference between poses is mostly rounding, and over a longer one it is stale.
static const float SHORTEST_INTERVAL = 0.002f;
static const float LONGEST_INTERVAL = 0.25f;

/// Radians a second. Anything faster was a pop, and must not fling a limb.
static const float FASTEST_SPIN = 25;

/// Seconds from going limp between which the guard is dropped.
static const float BRACE_HOLD = 0.3f;
static const float BRACE_END = 1.1f;

static const float DAMPING_RATIO = 0.45f;
static const float VISCOSITY = 1.5f; ///< In 1/s: the damping of a joint with no stiffness at all.

void ragdoll_sight(Ragdoll *ragdoll, const PhysicsAsset *asset, const Tick *tick, const Pose *pose)
{
    RagdollHistory *seen = &ragdoll->history;
    if (seen->has_any && seen->age < SHORTEST_INTERVAL)
        return;
    seen->interval = seen->has_any && seen->age < LONGEST_INTERVAL ? seen->age : 0;
    seen->newer = !seen->newer;
    seen->age = 0;
    seen->has_any = true;
    ragdoll_pose_of_pose(&seen->postures[seen->newer], asset, &tick->rig->pack->skeleton, pose,
                         tick->mover->position);
}

static void measure_motion(Bodies *bodies, const RagdollHistory *seen, const PhysicsAsset *asset)
{
    const RagdollPose *newer = &seen->postures[seen->newer];
    const RagdollPose *older = &seen->postures[!seen->newer];
    const float rate = 1 / seen->interval;
    bodies->velocity = vec3_scale(point_sub(newer->hips, older->hips), rate);
    for (int index = 0; index < asset->count; index++) {
        const Quat turn = quat_mul(newer->rotations[index], quat_inverse(older->rotations[index]));
        bodies->spins[index] = vec3_limit(vec3_scale(quat_to_vector(turn), rate), FASTEST_SPIN);
    }
}

// With no bones to go by, as on a server, it stands at rest and moves as the capsule does.
Bodies ragdoll_bodies(const Ragdoll *ragdoll, const PhysicsAsset *asset, const Mover *mover)
{
    if (ragdoll->has_bodies)
        return ragdoll->bodies;
    const RagdollHistory *seen = &ragdoll->history;
    Bodies bodies = {.velocity = velocity_in_world(mover)};
    if (seen->has_any && seen->age < LONGEST_INTERVAL) {
        if (seen->interval > 0)
            measure_motion(&bodies, seen, asset);
        bodies.posture = seen->postures[seen->newer];
        bodies.posture.hips = point_add(bodies.posture.hips, vec3_scale(bodies.velocity, seen->age));
    } else {
        ragdoll_pose_at_rest(&bodies.posture, asset, mover->position, mover->yaw);
    }
    ragdoll_pose_limit(&bodies.posture, asset);
    return bodies;
}

void ragdoll_take_bodies(Ragdoll *ragdoll, const PhysicsAsset *asset, const Mover *mover)
{
    if (!ragdoll->has_bodies)
        ragdoll->bodies = ragdoll_bodies(ragdoll, asset, mover);
    ragdoll->has_bodies = true;
}

void ragdoll_teleport(Ragdoll *ragdoll, Point from, Point to, float turn)
{
    Bodies *bodies = &ragdoll->bodies;
    ragdoll_pose_carry(&ragdoll->history.postures[0], from, to, turn);
    ragdoll_pose_carry(&ragdoll->history.postures[1], from, to, turn);
    ragdoll_pose_carry(&bodies->posture, from, to, turn);
    bodies->velocity = vec3_turn(bodies->velocity, turn);
    for (int index = 0; index < MAX_SEGMENTS; index++)
        bodies->spins[index] = vec3_turn(bodies->spins[index], turn);
    ragdoll->slide = vec3_turn(ragdoll->slide, turn);
    ragdoll->limp_yaw = wrap_angle(ragdoll->limp_yaw + turn);
    ragdoll->host_has_them = false;
}

float ragdoll_mass(const PhysicsAsset *asset, const RagdollSettings *settings)
{
    return settings->mass > 0 ? settings->mass : asset->mass;
}

// Strengths are natural frequencies, so they suit a body of any size and mass.
amble_ragdoll_motor ragdoll_motor(const Ragdoll *ragdoll, const RagdollSetup *setup,
                                  const RagdollSettings *settings, int index)
{
    const Segment *segment = &setup->asset.segments[index];
    const float inertia = segment->load * ragdoll_mass(&setup->asset, settings);
    const float bracing = 1 - smoothstep(ramp(ragdoll->limp_for, BRACE_HOLD, BRACE_END));
    const float slack = segment->tone * settings->tone;
    const float guard = segment->tone * settings->brace * bracing;
    const float flail = settings->flail * ragdoll->effort;
    const float frequency = 2 * PI * (slack + guard + flail);
    amble_ragdoll_motor motor = {.stiffness = inertia * square(frequency),
                                 .damping = inertia * (2 * DAMPING_RATIO * frequency + VISCOSITY)};
    const Vec3 own = vec3_lerp(segment->slack, segment->guard, settings->brace > 0 ? bracing : 0);
    const Vec3 flailing = flail_angles(&setup->clips, index, ragdoll->flail_phase);
    const float share = flail > 0 ? flail / (slack + guard + flail) : 0;
    quat_store(motor.target, joint_turn(vec3_lerp(own, flailing, share)));
    return motor;
}
