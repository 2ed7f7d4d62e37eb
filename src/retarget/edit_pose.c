#include "retarget/edit_pose.h"

#include "rig/metrics.h"

#include <string.h>

/// How much a limb's usual hinge counts beside a bend in its rest pose: as much as a bend of 10 degrees.
static const float USUAL_HINGE_WEIGHT = 0.03f;

/// The more a leg's length must change, the more its hinge decides which way the knee goes. A leg that keeps
/// its length keeps its shape, even if it is bowed or overstretched.
static const float HINGE_TRUST = 50;

EditPose edit_pose_begin(const Skeleton *skeleton, const Vec3 *hinges, Transform *room)
{
    EditPose pose = {skeleton, hinges, room, room + skeleton->joint_count};
    edit_pose_load(&pose, skeleton->rest);
    return pose;
}

void edit_pose_load(EditPose *pose, const Transform *locals)
{
    memcpy(pose->locals, locals, sizeof *locals * (size_t)pose->skeleton->joint_count);
    skeleton_models(pose->skeleton, pose->locals, pose->models);
}

void edit_pose_store(const EditPose *pose, Transform *locals)
{
    memcpy(locals, pose->locals, sizeof *locals * (size_t)pose->skeleton->joint_count);
}

Bone edit_pose_chest(const EditPose *pose)
{
    Bone chest = BONE_UPPER_CHEST;
    while (edit_pose_joint(pose, chest) == NO_JOINT)
        chest--;
    return chest;
}

float edit_pose_facing(const EditPose *pose)
{
    return vec3_yaw(vec3_cross(edit_pose_vector(pose, bone_mirror(BONE_UPPER_LEG), BONE_UPPER_LEG), VEC3_UP));
}

float edit_pose_foot_yaw(const EditPose *pose, Side side)
{
    return vec3_yaw(edit_pose_vector(pose, bone_on(side, BONE_FOOT), edit_pose_ball(pose, side)));
}

float edit_pose_limb_length(const EditPose *pose, Side side, LimbKind limb)
{
    const Bone upper = limb_bone(side, limb);
    return vec3_length(edit_pose_vector(pose, upper, upper + 1)) +
           vec3_length(edit_pose_vector(pose, upper + 1, upper + 2));
}

float edit_pose_leg_length(const EditPose *pose)
{
    return (edit_pose_limb_length(pose, SIDE_LEFT, LIMB_LEG) +
            edit_pose_limb_length(pose, SIDE_RIGHT, LIMB_LEG)) /
           2;
}

float edit_pose_arms_length(const EditPose *pose)
{
    return edit_pose_limb_length(pose, SIDE_LEFT, LIMB_ARM) +
           edit_pose_limb_length(pose, SIDE_RIGHT, LIMB_ARM);
}

float edit_pose_body_scale(const EditPose *pose)
{
    return rig_measure(pose->skeleton).size;
}

Vec3 edit_pose_rest_hinge(const EditPose *pose, Side side, LimbKind limb)
{
    if (pose->hinges && vec3_length(pose->hinges[limb_index(side, limb)]) > 0)
        return pose->hinges[limb_index(side, limb)];
    const Bone bone = limb_bone(side, limb);
    const Vec3 upper = vec3_direction(edit_pose_vector(pose, bone, bone + 1), VEC3_UP);
    const Vec3 lower = vec3_direction(edit_pose_vector(pose, bone + 1, bone + 2), VEC3_UP);
    const Vec3 usual = vec3_cross(upper, vec3(0, 0, limb == LIMB_ARM ? 1 : -1));
    const Vec3 bend = vec3_cross(upper, lower);
    // A limb that is modelled bowed or overstretched still bends the usual way.
    const float weight = maximum(vec3_dot(bend, usual), 0);
    const Vec3 hinge = vec3_add_scaled(vec3_scale(usual, USUAL_HINGE_WEIGHT), bend, weight);
    return quat_unrotate(edit_pose_rotation(pose, bone), vec3_direction(hinge, VEC3_LEFT));
}

void edit_pose_set_next(EditPose *pose, int joint, Quat rotation, const Vec3 *position)
{
    const Transform above = edit_pose_parent_model(pose, joint);
    Transform *local = &pose->locals[joint];
    local->rotation = quat_normalize(quat_mul(quat_inverse(above.rotation), rotation));
    if (position)
        local->translation = vec3_mul(transform_inverse(above).scale,
                                      quat_unrotate(above.rotation, vec3_sub(*position, above.translation)));
    pose->models[joint] = transform_mul(above, *local);
}

static void update_below(EditPose *pose, int changed)
{
    const Skeleton *skeleton = pose->skeleton;
    bool moved[MAX_JOINTS];
    moved[changed] = true;
    for (int joint = changed + 1; joint < skeleton->joint_count; joint++) {
        const int parent = skeleton->parents[joint];
        moved[joint] = parent >= changed && moved[parent];
        if (moved[joint])
            pose->models[joint] = transform_mul(pose->models[parent], pose->locals[joint]);
    }
}

void edit_pose_set_rotation(EditPose *pose, int joint, Quat rotation)
{
    edit_pose_set_next(pose, joint, rotation, NULL);
    update_below(pose, joint);
}

void edit_pose_set_position(EditPose *pose, int joint, Vec3 position)
{
    edit_pose_set_next(pose, joint, pose->models[joint].rotation, &position);
    update_below(pose, joint);
}

void edit_pose_rotate(EditPose *pose, int joint, Quat delta)
{
    edit_pose_set_rotation(pose, joint, quat_mul(delta, pose->models[joint].rotation));
}

void edit_pose_aim(EditPose *pose, Bone bone, Bone below, Vec3 direction)
{
    edit_pose_rotate(pose, edit_pose_joint(pose, bone),
                     quat_between(edit_pose_vector(pose, bone, below), direction));
}

void edit_pose_shape_limb(EditPose *pose, Side side, LimbKind limb, Vec3 hinge, LimbShape shape)
{
    const Bone bone = limb_bone(side, limb);
    const Vec3 along = vec3_direction(shape.upper, VEC3_UP);
    edit_pose_aim(pose, bone, bone + 1, along);
    const float roll =
        vec3_angle_about(along, quat_rotate(edit_pose_rotation(pose, bone), hinge), shape.hinge);
    edit_pose_rotate(pose, edit_pose_joint(pose, bone), quat_from_axis_angle(along, roll));
    edit_pose_aim(pose, bone + 1, bone + 2, shape.lower);
}

void edit_pose_transform(EditPose *pose, Transform move)
{
    const Skeleton *skeleton = pose->skeleton;
    for (int joint = 0; joint < skeleton->joint_count; joint++)
        if (skeleton->parents[joint] == NO_JOINT)
            pose->locals[joint] = transform_mul(move, pose->locals[joint]);
    skeleton_models(skeleton, pose->locals, pose->models);
}

LimbSolution leg_solve(Limb leg, Vec3 hinge, Vec3 ankle)
{
    const Vec3 line = vec3_direction(vec3_sub(leg.end, leg.root), VEC3_UP);
    const float change = fabsf(vec3_distance(ankle, leg.root) - vec3_distance(leg.end, leg.root));
    const Vec3 bend = vec3_add_scaled(vec3_reject(vec3_sub(leg.middle, leg.root), line),
                                      vec3_cross(line, hinge), HINGE_TRUST * change);
    return ik_solve(leg, (LimbGoal){.target = ankle, .bend = bend});
}

void edit_pose_solve_leg(EditPose *pose, Side side, Vec3 hinge, Vec3 ankle)
{
    const Bone hip = limb_bone(side, LIMB_LEG);
    const LimbSolution solution = leg_solve(edit_pose_limb(pose, side, LIMB_LEG),
                                            quat_rotate(edit_pose_rotation(pose, hip), hinge), ankle);
    const Quat shin = quat_mul(solution.lower_rotation, edit_pose_rotation(pose, hip + 1));
    const Quat foot = edit_pose_rotation(pose, hip + 2);
    edit_pose_rotate(pose, edit_pose_joint(pose, hip), solution.upper_rotation);
    edit_pose_set_rotation(pose, edit_pose_joint(pose, hip + 1), shin);
    edit_pose_set_rotation(pose, edit_pose_joint(pose, hip + 2), foot);
}
