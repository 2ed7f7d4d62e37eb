/// The centre of mass: it follows the capsule's path a moment late, so its acceleration is spread out.
///
/// It accelerates no harder than a person, as long as that keeps it near the capsule. A moving body trails
/// the capsule, and so has more room to brake in. Controllers measure this motion, not the capsule's.
#ifndef AMBLE_LOCOMOTION_MASS_H
#define AMBLE_LOCOMOTION_MASS_H

#include "locomotion/terrain.h"

/// Vectors are along the world's axes.
typedef struct Mass {
    Vec3 lag;          ///< From the capsule. It has a height on slopes.
    Spring3 brink;     ///< A further offset, back onto the ground, while the capsule hangs over an edge.
    Vec3 step;         ///< Displacement in the last tick, as MovementDelta.step.
    Vec3 velocity;     ///< Horizontal.
    Vec3 acceleration; ///< Horizontal.
    Vec3 drift;        ///< The velocity, with its rise on a slope.
    float pending;     ///< m/s by which its velocity has yet to change, to be what the stick asks for.
    float effort;      ///< m/s^2 that the last large change of velocity has called for.
    float freedom;     ///< From 0, where it is held on the capsule, to 1. It changes linearly.
    float delay;       ///< Seconds by which it lags at a low speed.
    float limit;       ///< Metres that the lag nears at a high one.
    float overrun;     ///< Metres by which it may pass the capsule: none near a wall.
    float age;         ///< Seconds since the character began, up to 1.
} Mass;

/// What must be seen exactly where the capsule is draws the mass onto it.
typedef enum MassHold {
    MASS_FREE,
    MASS_HELD,
    MASS_HELD_BY_ACTION
} MassHold;

void mass_update(Mass *mass, const Terrain *terrain, float limit, MassHold hold, const Tick *tick);

void mass_rotate(Mass *mass, float yaw_delta);

/// Moves a copy of the mass after a capsule that has come `step` in dt seconds.
void mass_follow(Mass *mass, Vec3 step, float dt);

/// Where the mass will come to rest, from where it is now, given where the capsule will.
Vec3 mass_to_stop(const Mass *mass, Vec3 capsule_stop);

/// Where the mass will turn back, from where it is now, if the stick asks for `wanted` against its motion.
Vec3 mass_to_reversal(const Mass *mass, const MoverSettings *mover, Vec3 capsule_velocity, Vec3 wanted);

/// In character space.
static inline Vec3 mass_offset(const Mass *mass)
{
    return vec3_add(mass->lag, mass->brink.value);
}

#endif
