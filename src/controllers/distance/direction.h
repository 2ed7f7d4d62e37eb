/// Which way the capsule goes, as one of four cardinal directions with a dead zone.
#ifndef AMBLE_CONTROLLERS_DISTANCE_DIRECTION_H
#define AMBLE_CONTROLLERS_DISTANCE_DIRECTION_H

#include "controllers/clip_set.h"
#include "locomotion/state.h"

/// Angles are from the way that the visible root faces.
typedef struct TravelDirection {
    float velocity_angle;
    float input_angle;
    uint32_t from_root;    ///< A Cardinal: of the travel, or of the input while there is no travel.
    uint32_t from_capsule; ///< As `from_root`, but relative to the capsule's facing.
} TravelDirection;

void travel_direction_update(TravelDirection *direction, const LocomotionState *now, float capsule_yaw,
                             float dead_zone);

/// The cardinal direction of an angle from the facing. The dead zone favours forward and backward, and
/// doubles for the one that is `current`. Pass CARDINAL_COUNT if none is.
Cardinal cardinal_of(float angle, float dead_zone, Cardinal current);

/// Whether two directions are perpendicular.
static inline bool cardinals_cross(Cardinal a, Cardinal b)
{
    return a / 2 != b / 2;
}

#endif
