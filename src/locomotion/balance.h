/// Balance: a mass at height h that accelerates by a needs its support at -a h / g from below it.
///
/// A clip already stands as its own acceleration needs. Only what the body does beyond that is made up, by
/// leaning, sinking and throwing out the feet, so a steady gait and capture that matches are left alone.
#ifndef AMBLE_LOCOMOTION_BALANCE_H
#define AMBLE_LOCOMOTION_BALANCE_H

#include "graph/graph.h"
#include "locomotion/mass.h"

/// Vectors are horizontal, along the world's axes. Lengths are in metres.
typedef struct Balance {
    Vec3 tilt;        ///< The acceleration that the clips do not account for, in g.
    Vec3 brace;       ///< How far from the clip's own the next foothold should be.
    Vec3 shove;       ///< The velocity at which the capsule is carried off while the clips stand.
    Vec3 stick;       ///< In the last tick.
    float changes;    ///< How many times it has lately been thrown about.
    float hurry;      ///< The fraction by which steps are quicker meanwhile. It is negative for the first.
    Spring sink;      ///< How far the hips go down meanwhile.
    Spring landing;   ///< How far below their standing height a landing has taken them.
    float reach;      ///< From 0 to 1: how far the legs have stretched toward the ground in a fall.
    float sway;       ///< The weight of the variation that loops are given.
    float striding;   ///< From 0, standing, to 1, on the move. It changes linearly.
    float clock;      ///< Seconds, for that variation.
    float tempo;      ///< From -1 to 1: how much quicker than its clips this one character steps.
    float idle_phase; ///< From 0 to 1: where in an idle it begins.
} Balance;

/// `weight` is from 0, while something else has the body, to 1. `yaw` is the visible root's, and `cadence`
/// the gait's own.
void balance_update(Balance *balance, const Mass *mass, const Terrain *terrain, const PoseAttributes *pose,
                    float yaw, float cadence, float weight, const Tick *tick);

/// Sets the clock, the tempo and the idle's phase. A seed of 0 leaves them at 0.
void balance_seed(Balance *balance, uint32_t seed);

void balance_rotate(Balance *balance, float yaw_delta);

/// One foot's part of the brace, with `to_go` metres left of its swing. `yaw` is the body's facing
/// as the foot will bear it.
Vec3 balance_brace(const Balance *balance, Side side, float to_go, float yaw, const Tick *tick);

/// Smooth noise from -1 to 1, that swings about so many times in a minute.
float balance_noise(const Balance *balance, int swings);

#endif
