/// Looking at a point: the eyes lead, then the head, then the spine.
#ifndef AMBLE_MODIFIERS_LOOK_LOOK_H
#define AMBLE_MODIFIERS_LOOK_LOOK_H

#include "modifiers/ik_target.h"

/// Gameplay state.
typedef struct LookGoal {
    IkTarget target;
    uint32_t parts; ///< An AMBLE_LOOK_WITH_ value.
    uint32_t unused;
} LookGoal;

/// Cosmetic state. Angles and positions are in the visible root's frame, so a teleport leaves them right.
typedef struct Look {
    Pursuit head;       ///< Of a yaw and a pitch.
    Vec3 spine;         ///< A yaw, a pitch and a weight, which trail the head's.
    Vec3 head_position; ///< In the last pose.
    float eye_yaws[SIDE_COUNT]; ///< From the way that the head faces.
    float eye_pitch;
    float eye_weight;
    float error;
    bool is_active; ///< It has a target, or has yet to blend out.
    bool is_behind;
    bool is_given_up;
    bool is_stale; ///< Poses have been skipped, so the next has nothing to blend from.
} Look;

extern const Module LOOK_MODIFIER;

#endif
