#include "pose/ik_goals.h"

#include "base/memory.h"
#include "pose/warp.h"

/// A straight arm does not show which way it bends, so its pole vector gets this fraction of the upper arm's
/// length in the direction that the elbow points at rest.
static const float ELBOW_HINT = 0.1f;

/// Twist joints may lie between these.
typedef struct LimbJoints {
    int root, middle, end;
} LimbJoints;

static LimbJoints joints_of(const ModelPose *pose, IkLimb limb)
{
    const Bone root = bone_on((Side)(limb % SIDE_COUNT), limb < IK_ARM ? BONE_UPPER_LEG : BONE_UPPER_ARM);
    const int16_t *joints = &pose->skeleton->bones[root];
    return (LimbJoints){joints[0], joints[1], joints[2]};
}

void ik_begin(IkGoals *goals, ModelPose *pose)
{
    goals->pose = pose;
    goals->spine = (SpineGoal){QUAT_IDENTITY, QUAT_IDENTITY, QUAT_IDENTITY};
    goals->body_offset = VEC3_ZERO;
    for (IkLimb limb = 0; limb < IK_LIMB_COUNT; limb++)
        goals->has_goal[limb] = goals->solved[limb].is_known = false;
}

Limb ik_posed_limb(IkGoals *goals, IkLimb limb)
{
    ModelPose *pose = goals->pose;
    const LimbJoints joints = joints_of(pose, limb);
    const Vec3 end = model_pose_position(pose, joints.end);
    return (Limb){model_pose_position(pose, joints.root), model_pose_position(pose, joints.middle), end};
}

static const LimbSolution *solve(IkGoals *goals, IkLimb limb)
{
    SolvedLimb *solved = &goals->solved[limb];
    const Limb posed = ik_posed_limb(goals, limb);
    const LimbGoal *goal = &goals->limbs[limb];
    if (!solved->is_known || !same_bits(&solved->posed, &posed, sizeof posed) ||
        !same_bits(&solved->goal, goal, sizeof *goal))
        *solved = (SolvedLimb){posed, *goal, ik_solve(posed, *goal), true};
    return &solved->solution;
}

Limb ik_solved_limb(IkGoals *goals, IkLimb limb)
{
    return goals->has_goal[limb] ? solve(goals, limb)->limb : ik_posed_limb(goals, limb);
}

static LimbGoal goal_as_posed(IkGoals *goals, IkLimb limb)
{
    ModelPose *pose = goals->pose;
    const RigMetrics *metrics = &pose->rig->metrics;
    const LimbJoints joints = joints_of(pose, limb);
    const Limb posed = ik_posed_limb(goals, limb);
    const Quat upper = model_pose_get(pose, joints.root)->rotation;
    LimbGoal goal = {.target = posed.end, .end_rotation = model_pose_get(pose, joints.end)->rotation};
    if (limb < IK_ARM)
        goal.bend =
            vec3_cross(vec3_sub(posed.end, posed.root), quat_rotate(upper, metrics->legs[limb].hinge));
    else
        goal.bend = vec3_add_scaled(vec3_sub(posed.middle, vec3_lerp(posed.root, posed.end, 0.5f)),
                                    quat_rotate(upper, metrics->elbows[limb - IK_ARM]),
                                    ELBOW_HINT * vec3_distance(posed.root, posed.middle));
    return goal;
}

LimbGoal ik_goal(IkGoals *goals, IkLimb limb)
{
    return goals->has_goal[limb] ? goals->limbs[limb] : goal_as_posed(goals, limb);
}

Vec3 ik_target(IkGoals *goals, IkLimb limb)
{
    return goals->has_goal[limb] ? goals->limbs[limb].target
                                 : model_pose_position(goals->pose, joints_of(goals->pose, limb).end);
}

Vec3 ik_ball_of_foot(IkGoals *goals, Side side, Vec3 ankle)
{
    const LegMetrics *leg = &goals->pose->rig->metrics.legs[side];
    const Quat orientation = foot_orientation(leg, ik_goal(goals, IK_LEG + side).end_rotation);
    return vec3_add(ankle, quat_rotate(orientation, leg->ball));
}

void ik_move_body(IkGoals *goals, Vec3 offset)
{
    model_pose_translate(goals->pose, offset);
    goals->body_offset = vec3_add(goals->body_offset, offset);
    for (IkLimb limb = 0; limb < IK_LIMB_COUNT; limb++)
        if (goals->has_goal[limb])
            goals->limbs[limb].target = vec3_add(goals->limbs[limb].target, offset);
}

void ik_weigh_limb(IkGoals *goals, IkLimb limb, float weight)
{
    if (!goals->has_goal[limb] || weight == 1)
        return;
    const LimbGoal posed = goal_as_posed(goals, limb);
    LimbGoal *goal = &goals->limbs[limb];
    goal->target = vec3_lerp(posed.target, goal->target, weight);
    goal->end_rotation = quat_nlerp(posed.end_rotation, goal->end_rotation, weight);
    goal->swivel *= weight;
}

void ik_weigh_all(IkGoals *goals, float weight)
{
    ik_move_body(goals, vec3_scale(goals->body_offset, weight - 1));
    for (IkLimb limb = 0; limb < IK_LIMB_COUNT; limb++)
        ik_weigh_limb(goals, limb, weight);
}

static bool rotates(Quat rotation)
{
    return rotation.x != 0 || rotation.y != 0 || rotation.z != 0;
}

void ik_solve_spine(IkGoals *goals, Vec3 pivot)
{
    const SpineGoal goal = goals->spine;
    const Quat spine = quat_mul(goal.chest, quat_inverse(goal.pelvis));
    const Quat neck = quat_mul(goal.head, quat_inverse(goal.chest));
    if (rotates(goal.pelvis))
        model_pose_transform(goals->pose, (Transform){vec3_sub(pivot, quat_rotate(goal.pelvis, pivot)),
                                                      goal.pelvis, VEC3_ONE});
    if (rotates(spine))
        warp_chain(goals->pose, BONE_SPINE, BONE_UPPER_CHEST, quat_to_vector(spine));
    if (rotates(neck))
        warp_chain(goals->pose, BONE_NECK, BONE_HEAD, quat_to_vector(neck));
}

/// Gives a joint the model transform that the solver found, which saves computing it again.
static void write_joint(ModelPose *pose, int joint, Vec3 position, Quat rotation)
{
    const Quat parent = model_pose_parent(pose, joint)->rotation;
    model_pose_set_local_rotation(pose, joint, quat_normalize(quat_mul(quat_inverse(parent), rotation)));
    model_pose_assume(pose, joint, (Transform){position, rotation, pose->models[joint].scale});
}

void ik_solve_limb(IkGoals *goals, IkLimb limb)
{
    if (!goals->has_goal[limb])
        return;
    ModelPose *pose = goals->pose;
    const LimbJoints joints = joints_of(pose, limb);
    const LimbSolution *solved = solve(goals, limb);
    const Quat upper = quat_mul(solved->upper_rotation, model_pose_get(pose, joints.root)->rotation);
    const Quat lower = quat_mul(solved->lower_rotation, model_pose_get(pose, joints.middle)->rotation);
    write_joint(pose, joints.root, solved->limb.root, upper);
    write_joint(pose, joints.middle, solved->limb.middle, lower);
    write_joint(pose, joints.end, solved->limb.end, goals->limbs[limb].end_rotation);
    goals->has_goal[limb] = false;
}

void ik_solve_limbs(IkGoals *goals)
{
    for (IkLimb limb = 0; limb < IK_LIMB_COUNT; limb++)
        if (goals->has_goal[limb])
            ik_solve_limb(goals, limb);
}
