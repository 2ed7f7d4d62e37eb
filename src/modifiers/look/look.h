/// Looking at a point: the eyes lead, then the head, then the spine.
#ifndef AMBLE_MODIFIERS_LOOK_LOOK_H
#define AMBLE_MODIFIERS_LOOK_LOOK_H

#include "modifiers/ik_target.h"
#include "pack/eyes.h"

/// Gameplay state.
typedef struct LookGoal {
    IkTarget target;
    uint32_t parts; ///< An AMBLE_LOOK_WITH_ value.
    uint32_t unused;
} LookGoal;

/// Where the eyes look, from the way that the head faces.
typedef struct Gaze {
    float yaws[SIDE_COUNT];
    float pitch;
    float weight;
} Gaze;

/// Cosmetic state. Angles and positions are in the visible root's frame, so a teleport leaves them right.
typedef struct Look {
    Pursuit head;       ///< Of a yaw and a pitch.
    Vec3 spine;         ///< A yaw, a pitch and a weight, which trail the head's.
    Vec3 neck;          ///< The rotation vector that the look gives the head on the chest.
    Vec3 head_position; ///< In the last pose.
    Gaze gaze;
    float error;
    bool is_active; ///< It has a target, or has yet to blend out.
    bool is_behind;
    bool is_given_up;
    bool is_stale; ///< Poses have been skipped, so the next has nothing to blend from.
} Look;

extern const Module LOOK_MODIFIER;

/// Pitches, and then yaws.
static inline Quat look_rotation(float yaw, float pitch)
{
    return quat_mul(quat_from_yaw(yaw), quat_from_axis_angle(VEC3_LEFT, -pitch));
}

/// Moves the gaze toward a point in character space, for a pack that has eyes. `head` is how the head has
/// turned from its rest pose. The gaze's own weight goes toward `weight`.
void gaze_update(Gaze *gaze, Vec3 point, float weight, Quat head, const Tick *tick);

/// Turns the eyes' joints. `rests` are their rotations in the rest pose's model space.
void gaze_apply(const Gaze *gaze, const Quat rests[SIDE_COUNT], float weight, Quat head, ModelPose *pose);

#endif
