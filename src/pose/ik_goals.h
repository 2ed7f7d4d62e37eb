/// IK goals: modifiers and actions say where they want the body, and each part is then solved once.
///
/// A later module reads the goal that an earlier one left, and adjusts it. Everything is in model space.
#ifndef AMBLE_POSE_IK_GOALS_H
#define AMBLE_POSE_IK_GOALS_H

#include "pose/ik.h"
#include "pose/model_pose.h"

/// Add a Side to either.
typedef enum IkLimb {
    IK_LEG,
    IK_ARM = IK_LEG + SIDE_COUNT,
    IK_LIMB_COUNT = IK_ARM + SIDE_COUNT
} IkLimb;

/// Rotations to add to the animated orientation of each part, independently of the others.
typedef struct SpineGoal {
    Quat pelvis; ///< About a pivot, as in a lean.
    Quat chest;
    Quat head;
} SpineGoal;

/// A solution, with the question that it answers.
typedef struct SolvedLimb {
    Limb posed;
    LimbGoal goal;
    LimbSolution solution;
    bool is_known;
} SolvedLimb;

typedef struct IkGoals {
    ModelPose *pose;
    SpineGoal spine;
    Vec3 body_offset; ///< The sum of what ik_move_body was given.
    LimbGoal limbs[IK_LIMB_COUNT];
    bool has_goal[IK_LIMB_COUNT];
    SolvedLimb solved[IK_LIMB_COUNT]; ///< So that a look at a solution costs no second solve.
} IkGoals;

void ik_begin(IkGoals *goals, ModelPose *pose);

/// A limb as it is posed, whatever its goal.
Limb ik_posed_limb(IkGoals *goals, IkLimb limb);

/// A limb as its goal would leave it.
Limb ik_solved_limb(IkGoals *goals, IkLimb limb);

/// A limb's goal. Until one is set, it is the goal that would leave the limb as it is posed.
LimbGoal ik_goal(IkGoals *goals, IkLimb limb);

/// Only the target of that goal, for less work.
Vec3 ik_target(IkGoals *goals, IkLimb limb);

/// Where the ball of a foot would be, with its goal's rotation, were the ankle at a position.
Vec3 ik_ball_of_foot(IkGoals *goals, Side side, Vec3 ankle);

static inline void ik_set_goal(IkGoals *goals, IkLimb limb, LimbGoal goal)
{
    goals->limbs[limb] = goal;
    goals->has_goal[limb] = true;
}

/// Moves the whole body at once, and the limbs' goals with it.
void ik_move_body(IkGoals *goals, Vec3 offset);

/// Weakens a limb's goal: a weight of 0 leaves the limb as it is posed.
void ik_weigh_limb(IkGoals *goals, IkLimb limb, float weight);

/// Weakens every limb's goal so far, and the body's offset.
void ik_weigh_all(IkGoals *goals, float weight);

/// Tips the body about a pivot, then spreads the chest's goal along the spine and the head's along the neck.
void ik_solve_spine(IkGoals *goals, Vec3 pivot);

/// Poses a limb by its goal, if it has one, and leaves it with none.
void ik_solve_limb(IkGoals *goals, IkLimb limb);

/// Solves each limb that has a goal.
void ik_solve_limbs(IkGoals *goals);

#endif
