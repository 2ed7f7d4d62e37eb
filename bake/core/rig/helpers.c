#include "core/rig/helpers.h"

#include "core/rig/joint_tree.h"
#include "retarget/helper_fit.h"

static const float BESIDE = 0.05f; ///< A joint this near to another, in leg lengths, stands for it.

static Helper identify_twist(const EditPose *rest, int joint, const JointName *name)
{
    const Skeleton *skeleton = rest->skeleton;
    for (int i = 0; i < 2 * SIDE_COUNT * LIMB_COUNT; i++) {
        const Bone bone = limb_bone((Side)(i % 2), (LimbKind)(i / 2 % 2)) + i / 4;
        const int top = edit_pose_joint(rest, bone);
        const int bottom = edit_pose_joint(rest, bone + 1);
        if (joint == top || !skeleton_descends(skeleton, joint, top) ||
            skeleton_descends(skeleton, joint, bottom))
            continue;
        // One in the line of an upper bone already turns with the elbow or the knee that it carries.
        if (skeleton_descends(skeleton, bottom, joint) ? !bone_starts_limb(bone) : name->is_twist)
            return (Helper){HELPER_TWIST, bone};
    }
    return (Helper){HELPER_NONE, BONE_COUNT};
}

/// The side that a bone's joint is named for, which under a mirrored armature is not its own.
static Side named_side(const EditPose *rest, Bone bone)
{
    const Side side = joint_name_parse(edit_pose_rig(rest)->names[edit_pose_joint(rest, bone)]).side;
    return side == SIDE_COUNT ? bone_side(bone) : side;
}

Helper helper_identify(const EditPose *rest, int joint)
{
    const Skeleton *skeleton = rest->skeleton;
    const int hips = edit_pose_joint(rest, BONE_HIPS);
    const JointName name = joint_name_parse(edit_pose_rig(rest)->names[joint]);
    for (int i = 0; i < edit_pose_rig(rest)->constraint_count; i++)
        if (edit_pose_rig(rest)->constraints[i].joint == joint)
            return (Helper){HELPER_NONE, BONE_COUNT};
    if (skeleton_descends(skeleton, joint, hips))
        return identify_twist(rest, joint, &name);
    const Vec3 position = rest->models[joint].translation;
    const float beside = BESIDE * edit_pose_leg_length(rest);
    Helper helper = {HELPER_NONE, BONE_COUNT};
    if (skeleton_descends(skeleton, hips, joint) || vec3_length(position) < beside)
        return helper;
    float nearest = name.is_control ? INFINITY : beside;
    for (Bone bone = BONE_HIPS; bone < BONE_COUNT; bone++) {
        const Bone left = bone_on_left(bone);
        if (edit_pose_joint(rest, bone) == NO_JOINT || left >= BONE_THUMB)
            continue;
        const bool is_named = name.is_control && name.bone == left && named_side(rest, bone) == name.side;
        const float distance =
            is_named && name.side != SIDE_COUNT ? 0 : vec3_distance(position, edit_pose_position(rest, bone));
        if (distance < nearest) {
            nearest = distance;
            helper = (Helper){HELPER_FOLLOWER, bone};
        }
    }
    return helper;
}

static void drive_twist(const HelperFit *fit, EditPose *pose)
{
    const Quat end = pose->models[fit->bottom].rotation;
    edit_pose_set_rotation(
        pose, fit->joint,
        helper_twist(fit, pose->models[fit->top].rotation, pose->models[fit->other].rotation));
    if (fit->in_line)
        edit_pose_set_rotation(pose, fit->bottom, end);
}

static void drive_follower(const HelperFit *fit, EditPose *pose)
{
    const Transform followed = helper_follow(fit, &pose->models[fit->top]);
    edit_pose_set_rotation(pose, fit->joint, followed.rotation);
    edit_pose_set_position(pose, fit->joint, followed.translation);
}

HelperJoint *rig_helpers(Arena *arena, const Rig *rig, int *count)
{
    const EditPose rest = edit_pose_make(arena, rig);
    HelperJoint *helpers = NULL;
    *count = 0;
    for (int joint = 0; joint < rig->skeleton.joint_count; joint++) {
        const Helper helper = helper_identify(&rest, joint);
        if (helper.kind != HELPER_NONE)
            *ARENA_PUSH(arena, helpers, *count) = (HelperJoint){joint, helper.kind, helper.bone};
    }
    return helpers;
}

void take_drive_helpers(Take *take, const bool *posed)
{
    Arena scratch = {0};
    const EditPose rest = edit_pose_make(&scratch, take->rig);
    EditPose pose = edit_pose_make(&scratch, take->rig);
    int helper_count;
    const HelperJoint *helpers = rig_helpers(&scratch, take->rig, &helper_count);
    HelperFit *fits = ARENA_ARRAY(&scratch, HelperFit, helper_count);
    int count = 0;
    for (int i = 0; i < helper_count; i++)
        if (!posed || !posed[helpers[i].joint])
            fits[count++] = helper_fit(&rest, helpers[i]);
    for (int frame = 0; count > 0 && frame < take->frame_count; frame++) {
        edit_pose_load(&pose, take_frame(take, frame));
        for (int i = 0; i < count; i++)
            (fits[i].kind == HELPER_TWIST ? drive_twist : drive_follower)(&fits[i], &pose);
        edit_pose_store(&pose, take_frame(take, frame));
    }
    arena_free(&scratch);
}
