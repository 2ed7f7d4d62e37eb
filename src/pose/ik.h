/// Two-bone inverse kinematics, for legs and arms. Everything is in model space.
#ifndef AMBLE_POSE_IK_H
#define AMBLE_POSE_IK_H

#include "math/rotation.h"

/// Hip, knee and ankle; or shoulder, elbow and wrist.
typedef struct Limb {
    Vec3 root, middle, end;
} Limb;

typedef struct LimbGoal {
    Vec3 target;

    /// Roughly the way that the middle joint sticks out when the limb bends, as it is posed now: forward from
    /// the thigh, for a knee. A limb that is nearly straight, or bent the wrong way, bends this way.
    Vec3 bend;

    /// Turns the solved limb about the line from its root to the target, in radians.
    float swivel;

    /// Over this last fraction of its length, the limb lags behind the target and never quite straightens, so
    /// the knee does not snap. About 0.02 suits a leg. The lag never starts short of the pose's own reach.
    float softness;
    Quat end_rotation; ///< Of the foot or the hand. ik_solve leaves it to whoever writes the pose.
} LimbGoal;

typedef struct LimbSolution {
    Limb limb;           ///< The end falls short of a target that is out of reach: bones never stretch.
    Quat upper_rotation; ///< A bone's new rotation is this times its old one.
    Quat lower_rotation;
} LimbSolution;

/// Follows a distance up to `start`, and from there closes in on `length` with no kink.
float ik_soften(float distance, float start, float length);

/// A limb that bends the right way and is already at its target does not move.
LimbSolution ik_solve(Limb limb, LimbGoal goal);

/// The swivel, of up to a radian, that moves a limb's middle joint by about as much of `push` as a swivel
/// can.
float ik_swivel_toward(Limb limb, Vec3 push);

/// From another limb's lower bone to this one's, where they pass closest.
Vec3 ik_lower_bone_gap(Limb limb, Limb other);

/// The nearest point to `target` that needs no more than `fraction` of the limb's length, or than the reach
/// that the limb already has. Near full reach a knee or an elbow snaps straight.
Vec3 ik_clamp_reach(Limb limb, Vec3 target, float fraction);

#endif
