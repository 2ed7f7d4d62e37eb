/// What the state machine knows about one tick. It is gathered once, and only read afterward.
#ifndef AMBLE_CONTROLLERS_DISTANCE_FACTS_H
#define AMBLE_CONTROLLERS_DISTANCE_FACTS_H

#include "controllers/clip_set.h"
#include "controllers/distance/distance.h"

/// Angles are from the way that the visible root faces. Vectors are horizontal and in the world.
typedef struct Facts {
    Vec3 velocity;
    Vec3 input_direction; ///< The stick's direction, after walls; zero if there is none.
    float speed;
    float wanted_speed;
    float stance_left;     ///< Seconds in which the body is still on its way up or down.
    float time_with_input; ///< Kept after the stick is let go.
    float time_released;
    float displacement; ///< Over the ground since the last tick.
    float displacement_speed;
    float yaw_rate;   ///< Of the capsule.
    float yaw_offset; ///< Of the root from the capsule, if the root has stayed as it was.
    float velocity_angle;
    float input_angle;
    float stop_distance; ///< Along the way to where the capsule will stop or turn back.
    Vec3 stop_point;     ///< From the capsule.
    float incline;       ///< Of the way ahead: 1 on stairs.
    SlopeLookAhead look_ahead;
    float time_to_apex;
    float time_falling;    ///< Kept after landing.
    float ground_distance; ///< Below the capsule.

    uint32_t direction;         ///< A Cardinal: of travel, or of the push while there is none.
    uint32_t capsule_direction; ///< The same from the capsule's facing.
    uint32_t facing;
    uint32_t item;
    bool known; ///< False before the first tick.
    bool has_input;
    bool reversing; ///< The push opposes the velocity.
    bool against_wall;
    bool crouched;
    bool jumping;
    bool falling;
    bool stance_changed;
    bool facing_changed;
    bool item_changed;
    uint8_t unused[2];
} Facts;

/// The dead zone favours forward and backward, and doubles for the one that is `current`. Pass CARDINAL_COUNT
/// if none is.
Cardinal cardinal_of(float angle, float dead_zone, Cardinal current);

static inline Cardinal cardinal_opposite(Cardinal way)
{
    return (Cardinal)(way ^ 1);
}

static inline bool cardinals_cross(Cardinal a, Cardinal b)
{
    return a / 2 != b / 2;
}

/// Replaces the last tick's facts with this one's.
void facts_gather(Facts *facts, const DistanceSettings *settings, const Body *body, const Tick *tick);

#endif
