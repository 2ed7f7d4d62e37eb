#include "core/rig/transfer.h"

#include "core/rig/hands.h"

/// A collarbone rises by this share of the angle that its arm is raised through.
static const float SHRUG = 0.14f;

static const float HANGING_ARM = 25 * DEGREES;
static const float STILL_FINGER = 3 * DEGREES;

/// A stretch of the back or the neck. Each joint's bone is a share of its length.
typedef struct Column {
    int joints[MAX_JOINTS];
    float middles[MAX_JOINTS]; ///< Of each bone, from 0 at the bottom joint to 1 at the top one.
    int count;
} Column;

static Column column_between(const Doll *rest, int bottom, int top)
{
    const Skeleton *skeleton = &rest->rig->skeleton;
    Column column = {.count = 1};
    float length = 1e-6f;
    for (int joint = top; joint > bottom; joint = skeleton->parents[joint]) {
        length += vec3_length(doll_offset(rest, joint));
        column.count++;
    }
    float above = 0;
    float reached = 1;
    for (int i = column.count - 1, joint = top; i >= 0; i--, joint = skeleton->parents[joint]) {
        column.joints[i] = joint;
        column.middles[i] = i == 0 ? 0 : reached + above / 2;
        above = vec3_length(doll_offset(rest, joint)) / length;
        reached -= above;
    }
    return column;
}

static bool carries_leg(const Doll *doll, int joint)
{
    return skeleton_descends(&doll->rig->skeleton, doll_joint(doll, BONE_UPPER_LEG), joint);
}

/// Each joint of the target's column turns as the source's does at the same height, however many each has.
static void lead_column(Transfer *transfer, Bone source_bottom, Bone source_top, Bone bottom, Bone top)
{
    const Doll *source_rest = &transfer->source_rest;
    const Doll *rest = &transfer->target_rest;
    const Column source = column_between(source_rest, doll_joint(source_rest, source_bottom),
                                         doll_joint(source_rest, source_top));
    const Column target = column_between(rest, doll_joint(rest, bottom), doll_joint(rest, top));
    for (int i = 1, above = 0; i < target.count; i++) {
        while (above < source.count - 1 && source.middles[above] < target.middles[i])
            above++;
        const int below = int_max(above - 1, 0);
        if (!carries_leg(rest, target.joints[i]))
            transfer->leads[target.joints[i]] =
                (Lead){source.joints[below], source.joints[above],
                       ramp(target.middles[i], source.middles[below], source.middles[above])};
    }
}

static void lead_bones(Transfer *transfer, Bone first, Bone last)
{
    for (Bone bone = first; bone <= last; bone++) {
        const int source = doll_joint(&transfer->source_rest, bone);
        const int joint = doll_joint(&transfer->target_rest, bone);
        if (source != NO_JOINT && joint != NO_JOINT)
            transfer->leads[joint] = (Lead){source, source, 0};
    }
}

/// Much capture has finger joints that no sensor moved.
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

static float arm_elevation(const Doll *doll, Side side)
{
    const Bone arm = limb_bone(side, LIMB_ARM);
    return arc_cosine(-vec3_direction(doll_span(doll, arm, arm + 1), VEC3_ZERO).y);
}

static void match_limbs(Transfer *transfer, Side side)
{
    const Doll *source = &transfer->source_rest;
    const Doll *rest = &transfer->target_rest;
    Doll *matched = &transfer->matched;
    const int shoulder = doll_joint(rest, bone_on(side, BONE_SHOULDER));
    const float shrug = SHRUG * (arm_elevation(source, side) - arm_elevation(rest, side));
    if (shoulder != NO_JOINT)
        doll_turn(matched, shoulder, quat_from_axis_angle(VEC3_FORWARD, side == SIDE_LEFT ? shrug : -shrug));
    for (LimbKind limb = LIMB_LEG; limb < LIMB_COUNT; limb++) {
        const Bone bone = limb_bone(side, limb);
        const LimbShape shape = {
            doll_span(source, bone, bone + 1), doll_span(source, bone + 1, bone + 2),
            quat_rotate(doll_rotation(source, bone), doll_rest_hinge(source, side, limb))};
        doll_shape_limb(matched, side, limb, doll_rest_hinge(rest, side, limb), shape);
    }
    // Both rest with flat soles, so the feet differ only in how far they turn out.
    const Bone foot = bone_on(side, BONE_FOOT);
    const float toe_out = doll_foot_yaw(source, side) - doll_foot_yaw(rest, side);
    doll_set_rotation(matched, doll_joint(matched, foot),
                      quat_mul(quat_from_yaw(toe_out), doll_rotation(rest, foot)));
}

/// Gives the back and the head the pose that they were modelled in. A source that rests in a T-pose by its
/// format stands for that pose, and not for the way that the target slouches in its own clips.
static void match_modelled_back(Arena *arena, Doll *matched)
{
    const Skeleton *skeleton = &matched->rig->skeleton;
    Doll modelled = doll_make(arena, matched->rig);
    doll_load(&modelled, matched->rig->modelled);
    for (int joint = skeleton->bones[BONE_HIPS]; joint <= skeleton->bones[BONE_HEAD]; joint++)
        if (skeleton_descends(skeleton, skeleton->bones[BONE_HEAD], joint))
            doll_set_rotation(matched, joint, modelled.models[joint].rotation);
}

Transfer transfer_make(Arena *arena, const Take *take, const Rig *target)
{
    Transfer transfer = {doll_make(arena, take->rig), doll_make(arena, target), doll_make(arena, target),
                         ARENA_ARRAY(arena, Lead, target->skeleton.joint_count)};
    for (int joint = 0; joint < target->skeleton.joint_count; joint++)
        transfer.leads[joint].joint = NO_JOINT;
    if (take->rig->rest_is_reference && target->modelled)
        match_modelled_back(arena, &transfer.matched);
    const Bone source_chest = doll_chest(&transfer.source_rest);
    const Bone chest = doll_chest(&transfer.target_rest);
    lead_column(&transfer, BONE_HIPS, source_chest, BONE_HIPS, chest);
    lead_column(&transfer, source_chest, BONE_HEAD, chest, BONE_HEAD);
    lead_bones(&transfer, BONE_HIPS, BONE_HIPS);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        match_limbs(&transfer, side);
        lead_bones(&transfer, bone_on(side, BONE_UPPER_LEG), bone_on(side, BONE_HAND));
        const bool have_palms =
            hand_has_palm(&transfer.source_rest, side) && hand_has_palm(&transfer.matched, side);
        if (have_palms)
            hand_match(&transfer.matched, &transfer.source_rest, side);
        else if (arm_elevation(&transfer.source_rest, side) < HANGING_ARM)
            hand_hang(&transfer.matched, &transfer.target_rest, side);
        if (have_palms && moves_fingers(take, side))
            lead_bones(&transfer, bone_on(side, BONE_THUMB), bone_on(side, BONE_FIRST_RIGHT - 1));
        else
            hand_relax(&transfer.matched, &transfer.target_rest, side);
    }
    return transfer;
}

void transfer_pose(const Transfer *transfer, const Doll *source, Doll *target)
{
    for (int joint = 0; joint < target->rig->skeleton.joint_count; joint++) {
        const Lead lead = transfer->leads[joint];
        target->locals[joint] = transfer->matched.locals[joint];
        if (lead.joint == NO_JOINT) {
            doll_keep_next(target, joint);
            continue;
        }
        const Quat turn =
            quat_nlerp(doll_turn_from(source, &transfer->source_rest, lead.joint),
                       doll_turn_from(source, &transfer->source_rest, lead.second_joint), lead.second_share);
        doll_set_next(target, joint, quat_mul(turn, transfer->matched.models[joint].rotation), NULL);
    }
}
