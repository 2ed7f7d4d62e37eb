/// Which way the capsule goes, as one of four cardinal directions with a dead zone.
#ifndef AMBLE_CONTROLLERS_DISTANCE_DIRECTION_H
#define AMBLE_CONTROLLERS_DISTANCE_DIRECTION_H

#include "controllers/clip_set.h"
#include "locomotion/state.h"

/// Angles are from the way that the visible root faces.
typedef struct TravelDirection {
    float velocity_angle;
    float input_angle;
    uint32_t root_cardinal;    ///< A Cardinal: of the travel, or of the input while the travel is slow.
    uint32_t capsule_cardinal; ///< As `root_cardinal`, but relative to the capsule's facing.
} TravelDirection;

void travel_direction_update(TravelDirection *direction, const LocomotionState *now, float capsule_yaw,
                             float dead_zone);

/// The cardinal direction of an angle from the facing. The dead zone favours forward and backward, and
/// doubles for the one that is `current`. Pass CARDINAL_COUNT if none is.
Cardinal cardinal_of(float angle, float dead_zone, Cardinal current);

/// Whether two directions are perpendicular. Cardinal lists opposites in pairs.
static inline bool are_perpendicular(Cardinal a, Cardinal b)
{
    return a / 2 != b / 2;
}

#endif
