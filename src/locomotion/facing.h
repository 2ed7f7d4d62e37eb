/// Turning the capsule. A controller only says what to face, and how eagerly.
#ifndef AMBLE_LOCOMOTION_FACING_H
#define AMBLE_LOCOMOTION_FACING_H

#include "module/tick.h"

typedef enum FacingTarget {
    FACE_AHEAD, ///< No turn.
    FACE_VIEW,
    FACE_STICK,
    FACE_VELOCITY,
    FACE_PENDING ///< Finishes the turn that is under way.
} FacingTarget;

typedef struct FacingRule {
    FacingTarget target;
    float half_life; ///< Seconds in which half of the angle to the target is closed; 0 closes it at once.
    float max_speed; ///< Radians a second. May be INFINITY.
    /// In 1/s. Above 0 the turn has two stages, as in ALS: a goal turns at `max_speed`, and the capsule eases
    /// toward the goal at this rate.
    float ease_rate;
} FacingRule;

/// Gameplay state. It counts from the capsule's yaw, so platforms and teleports carry it along.
typedef struct Facing {
    float pending; ///< The angle to the goal of a two-stage turn.
} Facing;

/// The capsule's yaw after this move, not wrapped.
float facing_update(Facing *facing, FacingRule rule, const Tick *tick);

/// The yaw some seconds from now if the input holds, for a rule with only a half-life.
float facing_predict(FacingRule rule, const Tick *tick, float seconds);

#endif
