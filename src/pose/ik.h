/// Two-bone inverse kinematics, for legs and arms. Everything is in model space.
#ifndef AMBLE_POSE_IK_H
#define AMBLE_POSE_IK_H

#include "pose/pose.h"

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

    /// Over this last share of its length, the limb lags behind the target and never quite straightens, so
    /// the knee does not snap. About 0.02 suits a leg. The lag starts no sooner than where the pose already
    /// reaches.
    float softness;
} LimbGoal;

typedef struct LimbSolution {
    Limb limb;           ///< The end falls short of a target that is out of reach: bones never stretch.
    Quat upper_rotation; ///< A bone's new rotation is its turn times its old one.
    Quat lower_rotation;
} LimbSolution;

/// A limb that bends the right way and is already at its target does not move.
LimbSolution ik_solve(Limb limb, LimbGoal goal);

/// Other joints, such as twist bones, may lie between these.
typedef struct LimbJoints {
    int root, middle, end;
} LimbJoints;

static inline LimbJoints ik_arm(const Skeleton *skeleton, Side side)
{
    return (LimbJoints){skeleton_limb(skeleton, side, BONE_UPPER_ARM),
                        skeleton_limb(skeleton, side, BONE_LOWER_ARM),
                        skeleton_limb(skeleton, side, BONE_HAND)};
}

typedef struct LimbModels {
    Transform root, middle, end;
} LimbModels;

LimbModels ik_limb_models(const Pose *pose, const Skeleton *skeleton, LimbJoints joints);

/// Solves a limb of a pose and writes the three joints' local rotations. The end joint gets `end_rotation`.
LimbSolution ik_solve_pose(Pose *pose, const Skeleton *skeleton, LimbJoints joints, LimbGoal goal,
                           Quat end_rotation);

/// The same, for a caller that has the limb's models as they are now.
LimbSolution ik_solve_models(Pose *pose, LimbJoints joints, LimbModels models, LimbGoal goal,
                             Quat end_rotation);

#endif
