#include "core/rig/holding.h"

#include "core/rig/helpers.h"
#include "core/rig/retarget.h"
#include "core/rig/take_transfer.h"

Quat socket_rotation(Vec3 angles)
{
    const Quat tipped =
        quat_mul(quat_from_yaw(angles.x * DEGREES), quat_from_axis_angle(VEC3_LEFT, -angles.y * DEGREES));
    return quat_mul(tipped, quat_from_axis_angle(VEC3_FORWARD, angles.z * DEGREES));
}

void edit_pose_solve_arm(EditPose *pose, Side side, Vec3 wrist, Quat hand, Vec3 elbow)
{
    Arena scratch = {0};
    const EditPose rest = edit_pose_make(&scratch, edit_pose_rig(pose));
    arm_solve(pose, &rest, side, wrist, hand, elbow);
    arena_free(&scratch);
}

Take take_single_frame(Arena *arena, const Take *take, int frame)
{
    const int joint_count = take->rig->skeleton.joint_count;
    Take frame_take = {.name = take->name,
                       .rig = take->rig,
                       .frame_count = 2,
                       .rate = TAKE_RATE,
                       .locals = ARENA_ARRAY(arena, Transform, 2 * joint_count),
                       .root = ARENA_ARRAY(arena, Root, 2)};
    for (int i = 0; i < 2 * joint_count; i++)
        frame_take.locals[i] = take_frame(take, frame)[i % joint_count];
    if (take->root)
        frame_take.root[0] = frame_take.root[1] = take->root[frame];
    return frame_take;
}

float rig_arm_length(const Rig *rig)
{
    Arena scratch = {0};
    const EditPose rest = edit_pose_make(&scratch, rig);
    const float length = edit_pose_arms_length(&rest);
    arena_free(&scratch);
    return length;
}

/// Restores the hands' rotations. Swinging an arm clear of the body turns its hand too, which would twist it
/// off its grip.
static void straighten_hands(Arena *arena, EditPose *pose, const Transfer *transfer, const EditPose *source)
{
    EditPose copied = edit_pose_make(arena, edit_pose_rig(pose));
    transfer_pose(transfer, source, &copied);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const Bone hand = bone_on(side, BONE_HAND);
        edit_pose_set_rotation(pose, edit_pose_joint(pose, hand), edit_pose_rotation(&copied, hand));
    }
}

Take single_frame_retarget(Arena *arena, const Take *frame_take, const Rig *target, bool two_handed)
{
    Take fitted = take_retarget(arena, frame_take, target);
    if (frame_take->rig == target || !two_handed)
        return fitted;
    EditPose source = edit_pose_make(arena, frame_take->rig);
    EditPose pose = edit_pose_make(arena, target);
    edit_pose_load(&source, frame_take->locals);
    edit_pose_load(&pose, fitted.locals);
    const Transfer transfer = transfer_make(arena, frame_take, target);
    straighten_hands(arena, &pose, &transfer, &source);
    grip_match(&pose, &source, &transfer);
    for (int frame = 0; frame < fitted.frame_count; frame++)
        edit_pose_store(&pose, take_frame(&fitted, frame));
    take_drive_helpers(&fitted, NULL);
    return fitted;
}
