#include "core/rig/take_transfer.h"

#include "core/support/geometry.h"

static const float STILL_FINGER = 3 * DEGREES;

/// Whether a take animates a hand's fingers. Much capture has finger joints that no sensor moved.
static bool moves_fingers(const Take *take, Side side)
{
    const Skeleton *skeleton = &take->rig->skeleton;
    for (Bone bone = bone_on(side, BONE_THUMB); bone <= bone_on(side, BONE_FIRST_RIGHT - 1); bone++) {
        const int joint = skeleton->bones[bone];
        for (int frame = 0; joint != NO_JOINT && frame < take->frame_count; frame++)
            if (quat_angle(take_frame(take, frame)[joint].rotation, skeleton->rest[joint].rotation) >
                STILL_FINGER)
                return true;
    }
    return false;
}

/// Gives the back and the head the pose that they were modelled in. A source that rests in a T-pose by its
/// format stands for that pose, and not for the way that the target slouches in its own clips.
static void match_modelled_back(Arena *arena, EditPose *matched)
{
    const Skeleton *skeleton = matched->skeleton;
    EditPose modelled = edit_pose_make(arena, edit_pose_rig(matched));
    edit_pose_load(&modelled, edit_pose_rig(matched)->modelled);
    for (int joint = skeleton->bones[BONE_HIPS]; joint <= skeleton->bones[BONE_HEAD]; joint++)
        if (skeleton_descends(skeleton, skeleton->bones[BONE_HEAD], joint))
            edit_pose_set_rotation(matched, joint, modelled.models[joint].rotation);
}

Transfer transfer_make(Arena *arena, const Take *take, const Rig *target)
{
    Transfer transfer = {edit_pose_make(arena, take->rig), edit_pose_make(arena, target),
                         edit_pose_make(arena, target),
                         ARENA_ARRAY(arena, JointDriver, target->skeleton.joint_count)};
    if (take->rig->rest_is_reference && target->modelled)
        match_modelled_back(arena, &transfer.matched);
    transfer_plan(&transfer, (bool[]){moves_fingers(take, SIDE_LEFT), moves_fingers(take, SIDE_RIGHT)});
    return transfer;
}
