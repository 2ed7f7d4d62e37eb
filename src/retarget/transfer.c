#include "retarget/transfer.h"

#include "retarget/hands.h"

/// A collarbone rises by this fraction of the angle that its arm is raised through.
static const float SHRUG = 0.14f;

static const float HANGING_ARM = 25 * DEGREES;

/// A chain of joints in the back or the neck. Each joint's bone is a fraction of its length.
typedef struct Column {
    int joints[MAX_JOINTS];
    float middles[MAX_JOINTS]; ///< The middle of each bone, from 0 at the bottom joint to 1 at the top one.
    int count;
} Column;

static Column column_between(const EditPose *rest, int bottom, int top)
{
    const Skeleton *skeleton = rest->skeleton;
    Column column = {.count = 1};
    float length = 1e-6f;
    for (int joint = top; joint > bottom; joint = skeleton->parents[joint]) {
        length += vec3_length(edit_pose_offset(rest, joint));
        column.count++;
    }
    float above = 0;
    float reached = 1;
    for (int i = column.count - 1, joint = top; i >= 0; i--, joint = skeleton->parents[joint]) {
        column.joints[i] = joint;
        column.middles[i] = i == 0 ? 0 : reached + above / 2;
        above = vec3_length(edit_pose_offset(rest, joint)) / length;
        reached -= above;
    }
    return column;
}

static bool carries_leg(const EditPose *pose, int joint)
{
    return skeleton_descends(pose->skeleton, edit_pose_joint(pose, BONE_UPPER_LEG), joint);
}

/// Makes each joint of the target's column turn as the source's does at the same height, however many each
/// has.
static void drive_column(Transfer *transfer, Bone source_bottom, Bone source_top, Bone bottom, Bone top)
{
    const EditPose *source_rest = &transfer->source_rest;
    const EditPose *rest = &transfer->target_rest;
    const Column source = column_between(source_rest, edit_pose_joint(source_rest, source_bottom),
                                         edit_pose_joint(source_rest, source_top));
    const Column target = column_between(rest, edit_pose_joint(rest, bottom), edit_pose_joint(rest, top));
    for (int i = 1, above = 0; i < target.count; i++) {
        while (above < source.count - 1 && source.middles[above] < target.middles[i])
            above++;
        const int below = int_max(above - 1, 0);
        if (!carries_leg(rest, target.joints[i]))
            transfer->drivers[target.joints[i]] =
                (JointDriver){source.joints[below], source.joints[above],
                              ramp(target.middles[i], source.middles[below], source.middles[above])};
    }
}

static void drive_bones(Transfer *transfer, Bone first, Bone last)
{
    for (Bone bone = first; bone <= last; bone++) {
        const int source = edit_pose_joint(&transfer->source_rest, bone);
        const int joint = edit_pose_joint(&transfer->target_rest, bone);
        if (source != NO_JOINT && joint != NO_JOINT)
            transfer->drivers[joint] = (JointDriver){source, source, 0};
    }
}

static float arm_elevation(const EditPose *pose, Side side)
{
    const Bone arm = limb_bone(side, LIMB_ARM);
    return arc_cosine(-vec3_direction(edit_pose_vector(pose, arm, arm + 1), VEC3_ZERO).y);
}

static void match_limbs(Transfer *transfer, Side side)
{
    const EditPose *source = &transfer->source_rest;
    const EditPose *rest = &transfer->target_rest;
    EditPose *matched = &transfer->matched;
    const int shoulder = edit_pose_joint(rest, bone_on(side, BONE_SHOULDER));
    const float shrug = SHRUG * (arm_elevation(source, side) - arm_elevation(rest, side));
    if (shoulder != NO_JOINT)
        edit_pose_rotate(matched, shoulder,
                         quat_from_axis_angle(VEC3_FORWARD, side == SIDE_LEFT ? shrug : -shrug));
    for (LimbKind limb = LIMB_LEG; limb < LIMB_COUNT; limb++) {
        const Bone bone = limb_bone(side, limb);
        const LimbShape shape = {
            edit_pose_vector(source, bone, bone + 1), edit_pose_vector(source, bone + 1, bone + 2),
            quat_rotate(edit_pose_rotation(source, bone), edit_pose_rest_hinge(source, side, limb))};
        edit_pose_shape_limb(matched, side, limb, edit_pose_rest_hinge(rest, side, limb), shape);
    }
    // Both rest with flat soles, so the feet differ only in how far they turn out.
    const Bone foot = bone_on(side, BONE_FOOT);
    const float toe_out = edit_pose_foot_yaw(source, side) - edit_pose_foot_yaw(rest, side);
    edit_pose_set_rotation(matched, edit_pose_joint(matched, foot),
                           quat_mul(quat_from_yaw(toe_out), edit_pose_rotation(rest, foot)));
}

void transfer_plan(Transfer *transfer, const bool moves_fingers[SIDE_COUNT])
{
    for (int joint = 0; joint < transfer->matched.skeleton->joint_count; joint++)
        transfer->drivers[joint] = (JointDriver){NO_JOINT, NO_JOINT, 0};
    const Bone source_chest = edit_pose_chest(&transfer->source_rest);
    const Bone chest = edit_pose_chest(&transfer->target_rest);
    drive_column(transfer, BONE_HIPS, source_chest, BONE_HIPS, chest);
    drive_column(transfer, source_chest, BONE_HEAD, chest, BONE_HEAD);
    drive_bones(transfer, BONE_HIPS, BONE_HIPS);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        match_limbs(transfer, side);
        drive_bones(transfer, bone_on(side, BONE_UPPER_LEG), bone_on(side, BONE_HAND));
        const bool have_palms =
            hand_has_palm(&transfer->source_rest, side) && hand_has_palm(&transfer->matched, side);
        if (have_palms)
            hand_match(&transfer->matched, &transfer->source_rest, side);
        else if (arm_elevation(&transfer->source_rest, side) < HANGING_ARM)
            hand_hang(&transfer->matched, &transfer->target_rest, side);
        if (have_palms && moves_fingers[side])
            drive_bones(transfer, bone_on(side, BONE_THUMB), bone_on(side, BONE_FIRST_RIGHT - 1));
        else
            hand_relax(&transfer->matched, &transfer->target_rest, side);
    }
}

void transfer_pose(const Transfer *transfer, const EditPose *source, EditPose *target)
{
    for (int joint = 0; joint < target->skeleton->joint_count; joint++) {
        const JointDriver driver = transfer->drivers[joint];
        target->locals[joint] = transfer->matched.locals[joint];
        if (driver.joint == NO_JOINT) {
            edit_pose_keep_next(target, joint);
            continue;
        }
        const Quat delta =
            quat_nlerp(edit_pose_rotation_from(source, &transfer->source_rest, driver.joint),
                       edit_pose_rotation_from(source, &transfer->source_rest, driver.second_joint),
                       driver.second_weight);
        edit_pose_set_next(target, joint, quat_mul(delta, transfer->matched.models[joint].rotation), NULL);
    }
}
