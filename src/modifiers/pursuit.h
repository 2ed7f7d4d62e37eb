/// How a head or a hand follows a target, and with what weight.
///
/// A target that moves smoothly is followed with no lag. One that jumps leaves a gap, which closes with
/// minimum jerk: the bell-shaped speed of a person's reach. So does a change of weight.
#ifndef AMBLE_MODIFIERS_PURSUIT_H
#define AMBLE_MODIFIERS_PURSUIT_H

#include "math/vector.h"

typedef struct Gap {
    float value, velocity, acceleration;
} Gap;

/// Plain floats, zero at first. Its user chooses the coordinates, in which a gap closes along a straight
/// line.
typedef struct Pursuit {
    Vec3 target;
    float target_speed; ///< In the last tick.
    float target_weight;
    float time_left; ///< Seconds until every gap has closed.
    Gap gaps[3];
    Gap weight_gap;
} Pursuit;

/// Distances are in the pursuit's coordinates.
typedef struct PursuitPace {
    float blend_time;     ///< Seconds to close a gap of the usual distance. 0 closes any at once.
    float usual_distance; ///< The shortest gaps take half of that time, and longer ones more in proportion.
    float fastest;        ///< A target that goes further in a second leaves a gap.
} PursuitPace;

/// `idle` is where the head or the hand is with no weight, which tells how long a change of weight takes. A
/// weight of 0 leaves the target where it last was.
void pursuit_update(Pursuit *pursuit, Vec3 target, float weight, Vec3 idle, PursuitPace pace, float dt);

static inline Vec3 pursuit_value(const Pursuit *pursuit)
{
    const Gap *gaps = pursuit->gaps;
    return vec3_add(pursuit->target, vec3(gaps[0].value, gaps[1].value, gaps[2].value));
}

static inline float pursuit_weight(const Pursuit *pursuit)
{
    return clamp(pursuit->target_weight + pursuit->weight_gap.value, 0, 1);
}

/// Whether it has no weight, and is to have none.
static inline bool pursuit_is_idle(const Pursuit *pursuit)
{
    return pursuit->target_weight == 0 && pursuit->time_left == 0;
}

#endif
