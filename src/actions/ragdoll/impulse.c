// A hit on simulated bodies. It goes into their velocities, and the host is asked to place them again, so a
// host needs no call for it.
#include "actions/ragdoll/ragdoll.h"

// The most that one hit gives the whole body, in m/s, and a joint, in radians a second.
static const float FASTEST_THROW = 12;
static const float FASTEST_JOINT_SPIN = 12;

// The most that any number of hits give the hips, and a body, in the same units.
static const float FASTEST_HIPS = 25;
static const float FASTEST_SPIN = 40;

/// Adds to a velocity, but does not take it past a speed that it was under.
static Vec3 add_within(Vec3 velocity, Vec3 change, float speed)
{
    return vec3_limit(vec3_add(velocity, change), maximum(vec3_length(velocity), speed));
}

static void add_rates(Bodies *bodies, const Linkage *linkage, const float rates[MAX_FREEDOMS])
{
    Vec3 velocity = VEC3_ZERO;
    Vec3 spins[MAX_SEGMENTS] = {0};
    for (int i = 0; i < linkage->count; i++) {
        const Freedom freedom = linkage->freedoms[i];
        Vec3 *sum = freedom.slides ? &velocity : &spins[freedom.segment];
        *sum =
            vec3_add_scaled(*sum, freedom_axis(freedom, bodies->pose.rotations[freedom.segment]), rates[i]);
    }
    bodies->velocity = add_within(bodies->velocity, velocity, FASTEST_HIPS);
    for (int index = 0; index < linkage->asset->count; index++) {
        if (index > 0)
            spins[index] = vec3_add(spins[index], spins[linkage->asset->segments[index].parent]);
        bodies->spins[index] = add_within(bodies->spins[index], spins[index], FASTEST_SPIN);
    }
}

void ragdoll_add_blow(const ModuleData *module, const Mover *mover, Blow blow)
{
    Ragdoll *ragdoll = module->gameplay;
    const PhysicsAsset *asset = ((const RagdollSetup *)module->setup)->asset;
    Support support = {.fastest_spin = FASTEST_JOINT_SPIN};
    blow.impulse = vec3_limit(blow.impulse, FASTEST_THROW);
    if (!ragdoll_is_limp(ragdoll)) {
        // As far as they are strong, the motors pass on the hit reaction that is in the animation.
        const Segment *struck = &asset->segments[blow.segment];
        const float slack = maximum(power_of_segment(&ragdoll->power, struck).slack,
                                    power_wanted_of_segment(&ragdoll->power, struck).slack);
        support.fixed = power_kinematic_segments(&ragdoll->power, asset);
        blow.impulse = vec3_scale(blow.impulse, slack);
        if (!ragdoll_is_powered(ragdoll) || slack == 0 || support.fixed >> blow.segment & 1)
            return;
    }
    ragdoll_take_bodies(module, mover);
    const Linkage linkage = linkage_make(asset);
    float rates[MAX_FREEDOMS];
    linkage_respond(&linkage, ragdoll->bodies.pose.rotations, &support, blow, rates);
    add_rates(&ragdoll->bodies, &linkage, rates);
    ragdoll->host_has_bodies = false;
}
