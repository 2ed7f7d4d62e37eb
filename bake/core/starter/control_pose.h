/// A control-rig pose: the mannequin in an animator's terms. All zeros is standing at ease.
///
/// The gait generator and the tables of key poses both use it. So that those tables read well, angles are in
/// degrees. Lengths are in metres: +X is left, +Y up and +Z forward.
#ifndef AMBLE_CORE_STARTER_CONTROL_POSE_H
#define AMBLE_CORE_STARTER_CONTROL_POSE_H

#include "core/starter/mannequin.h"

/// Yaw, then pitch, then roll.
typedef struct Angles {
    float yaw;   ///< To the left.
    float pitch; ///< Bowing forward.
    float roll;  ///< Leaning to the right, which raises the left side.
} Angles;

/// A foot. While `ball.y` is 0 it is on the floor at any pitch, rocking on its heel or its ball.
typedef struct Sole {
    Vec3 ball;   ///< The point under the ball when the foot is flat.
    float yaw;   ///< To the left.
    float pitch; ///< Heel up; or toes up, if negative.
} Sole;

/// The same numbers give mirror images on the two sides, except for the target.
typedef struct Arm {
    float swing;     ///< Forward and up, from the chest's own downward line.
    float spread;    ///< Out to the side.
    float twist;     ///< Turns a bent forearm in across the body.
    float elbow;     ///< Bend.
    float shrug;     ///< Raises the shoulder.
    float hunch;     ///< Brings the shoulder forward.
    float palm;      ///< Turns the palm from facing the thigh to facing back.
    float wrist;     ///< Bends the hand toward its palm.
    float grip;      ///< From -1, flat, to 1, a fist.
    float palm_down; ///< From 0 to 1: lays the hand level, pointing forward, however the arm is turned.
    float
        on_target; ///< From 0 to 1: how far the wrist is drawn to the target. The angles still aim the elbow.
    Vec3 target;
} Arm;

/// Everything but the arms' angles is measured in the clip's space, so that a part stays steady when another
/// moves.
typedef struct ControlPose {
    Vec3 hips; ///< From where they are when standing.
    Angles pelvis;
    Angles chest;
    Angles head;
    Sole feet[SIDE_COUNT]; ///< From where they are when standing.
    float airborne;        ///< From 0 to 1: there is no floor to bend the toes.
    float knees_out;       ///< Turns each knee outward from its foot.
    /// Turns a whole leg outward, foot and all, about the line from its hip to its ankle.
    float swivels[SIDE_COUNT];
    Arm arms[SIDE_COUNT];
} ControlPose;

/// Crouching at rest. Any fraction of it may be added to another pose.
extern const ControlPose CROUCHED;

/// Where a foot is when standing at the origin.
Sole sole_standing(Side side);

Vec3 sole_ankle(Sole sole);

/// The foot at these angles whose ankle is here.
Sole sole_from_ankle(Vec3 ankle, float yaw, float pitch);

/// From hip to ankle, when the knee is bent by so many degrees.
float leg_length(float knee);

Vec3 control_pose_hip(const ControlPose *controls, Side side);

/// Where the knee goes, for a foot that is given in full rather than from its standing position.
Vec3 control_pose_knee(const ControlPose *controls, Side side, Sole sole);

/// The pose with left and right swapped.
ControlPose control_pose_mirror(const ControlPose *controls);

/// Writes one frame of a take on the mannequin, whose root for that frame is already set. `space` is the
/// pose's origin in the world.
void control_pose_write(const ControlPose *controls, Root space, Take *take, int frame);

/// A take of the mannequin with room for its poses, root, contacts and tags.
Take take_blank(Arena *arena, const Rig *mannequin, int frame_count, uint32_t flags);

#endif
