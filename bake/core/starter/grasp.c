#include "core/starter/grasp.h"

#include "core/rig/holding.h"
#include "core/starter/mannequin.h"

const Grasp TRIGGER_GRASP = {{-0.03f, 0.005f, -0.012f}, {0.15f, 0.1f, 1}, {0, 1, 0}};
const Grasp HANDGUARD_GRASP = {{0.018f, 0.048f, 0.29f}, {-0.65f, 0.3f, 0.7f}, {0.7f, 0.25f, 0.6f}};
/// The hilt lies across the palm at a slant, as in a handshake, so that the blade can extend the arm.
const Grasp HILT_GRASP = {{-0.027f, -0.005f, -0.008f}, {0.1f, 0.64f, 0.77f}, {0, 1, 0}};

/// The rotation that takes a hand from the T-pose to a grasp.
static Quat grasp_rotation(const Grasp *grasp, Side side)
{
    const Vec3 x = vec3_scale(vec3_direction(grasp->fingers, VEC3_FORWARD), side_sign(side));
    const Vec3 z = vec3_direction(vec3_reject(grasp->thumb, x), VEC3_UP);
    return quat_from_axes(x, vec3_cross(z, x), z);
}

/// Rotates a hand to its grasp, and returns the position that its wrist must reach.
static Vec3 turn_to_grasp(EditPose *pose, const Grasp *grasp, Side side, const PropPose *prop)
{
    const Bone hand = bone_on(side, BONE_HAND);
    edit_pose_set_rotation(pose, edit_pose_joint(pose, hand),
                           quat_mul(prop->rotation, grasp_rotation(grasp, side)));
    const Vec3 palm = vec3_add(prop->position, quat_rotate(prop->rotation, grasp->palm));
    return vec3_add(palm, vec3_sub(edit_pose_position(pose, hand), edit_pose_palm(pose, side)));
}

void edit_pose_grasp(EditPose *pose, const Grasp *const grasps[SIDE_COUNT], const PropPose *prop)
{
    Vec3 wrists[SIDE_COUNT] = {{0}};
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        if (grasps[side])
            wrists[side] = turn_to_grasp(pose, grasps[side], side, prop);
    if (grasps[SIDE_LEFT] && grasps[SIDE_RIGHT])
        edit_pose_bring_within_reach(pose, wrists);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        if (grasps[side])
            edit_pose_solve_arm(pose, side, wrists[side], edit_pose_rotation(pose, bone_on(side, BONE_HAND)),
                                prop->elbows[side]);
}
