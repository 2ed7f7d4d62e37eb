// Poses the clips' overlays on the body. They are single frames, so each is fitted once, as the baker fits
// it.
#include "retarget/join.h"

#include "retarget/arm_clearance.h"
#include "retarget/grip.h"

enum {
    MAX_OVERLAY_POSES = MAX_OVERLAYS * WEAPON_STANCES * 2 * (1 + OVERLAY_GAITS)
};

/// The hand that holds the object in each pose: a Side, or NO_HAND.
static void find_hands(const amble_pack *pack, int8_t *hands)
{
    memset(hands, NO_HAND, (size_t)pack->overlay_pose_count);
    for (const PackOverlay *overlay = pack->overlays; overlay < pack->overlays + pack->overlay_count;
         overlay++) {
        for (int i = 0; i < 2 * WEAPON_STANCES; i++) {
            const int pose = overlay->poses[i / 2][i % 2];
            if (pose == NO_POSE)
                continue;
            hands[pose] = (int8_t)overlay->hand;
            for (int gait = 0; gait < OVERLAY_GAITS && pack->overlay_motion_count > 0; gait++)
                hands[pack->overlay_motions[pose].gaits[gait]] = (int8_t)overlay->hand;
        }
    }
}

/// A hand that holds something keeps its rotation, so that the object still points as it did.
static void clear_arms(Joiner *joiner, bool holds)
{
    const EditPose *rest = &joiner->transfer.target_rest;
    EditPose *pose = &joiner->edit;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const Bone hand = bone_on(side, BONE_HAND);
        const Quat rotation = edit_pose_rotation(pose, hand);
        ArmFrame arm = arm_trace(pose, rest, side);
        edit_pose_swing_arm(pose, rest, side, arm_steady_swing(joiner->body->girth, &arm, 1));
        if (holds)
            edit_pose_set_rotation(pose, edit_pose_joint(pose, hand), rotation);
    }
}

/// Adds the body's rotations for one of the source's poses, and leaves that pose in `joiner->edit`.
static uint32_t add_rotations(Joiner *joiner, Quat *rotations, uint32_t first, bool holds, bool two_handed)
{
    const Skeleton *source = &joiner->clips->skeleton;
    const int joint_count = joiner->body->skeleton.joint_count;
    pose_from_transforms(joiner->source_pose, source->rest, source->joint_count);
    for (int joint = 0; joint < source->joint_count; joint++)
        pose_set_rotation(joiner->source_pose, joint,
                          quat_normalize(joiner->clips->overlay_rotations[first + (uint32_t)joint]));
    retargeter_retarget(&joiner->rig, joiner->source_pose, joiner->pose);
    edit_pose_from_pose(&joiner->source_edit, joiner->source_pose);
    edit_pose_from_pose(&joiner->edit, joiner->pose);
    const bool is_fitted = !joiner->retargeter->copies;
    if (is_fitted && joiner->body->girth_count > 0)
        clear_arms(joiner, holds);
    if (is_fitted && two_handed)
        grip_match(&joiner->edit, &joiner->source_edit, &joiner->transfer);
    pose_from_transforms(joiner->pose, joiner->edit.locals, joint_count);
    retargeter_drive_helpers(joiner->retargeter, &joiner->rig, joiner->pose);

    int *count = &joiner->joined->overlay_rotation_count;
    for (int joint = 0; joint < joint_count; joint++)
        rotations[(*count)++] = quat_normalize(pose_rotation(joiner->pose, joint));
    return (uint32_t)(*count - joint_count);
}

/// The first pose that has the same reference as this one.
static int first_with_reference(const amble_pack *pack, int pose)
{
    int first = 0;
    while (pack->overlay_poses[first].first_reference != pack->overlay_poses[pose].first_reference)
        first++;
    return first;
}

static Vec3 retarget_hips_shift(const Joiner *joiner, Vec3 shift)
{
    const EditPose *source = &joiner->transfer.source_rest;
    Transform from = edit_pose_parent_model(source, edit_pose_joint(source, BONE_HIPS));
    Transform to = joiner->retargeter->to_hips_parent;
    from.translation = to.translation = VEC3_ZERO;
    return transform_point(to, vec3_scale(transform_point(from, shift), joiner->retargeter->shared.scale));
}

static bool join_poses(Joiner *joiner)
{
    const amble_pack *clips = joiner->clips;
    const int count = clips->overlay_pose_count;
    int reference_count = 0;
    for (int i = 0; i < count; i++)
        reference_count += first_with_reference(clips, i) == i;
    OverlayPose *poses = joiner_copy(joiner, clips->overlay_poses, count, sizeof *poses);
    Quat *rotations = joiner_allocate(joiner, (count + reference_count) * joiner->body->skeleton.joint_count,
                                      sizeof *rotations);
    if (!poses || !rotations)
        return false;
    int8_t hands[MAX_OVERLAY_POSES];
    find_hands(clips, hands);
    joiner->joined->overlay_poses = poses;
    joiner->joined->overlay_rotations = rotations;
    joiner->joined->overlay_rotation_count = 0;
    for (int i = 0; i < count; i++) {
        OverlayPose *pose = &poses[i];
        const int first = first_with_reference(clips, i);
        pose->first_reference = first < i
                                    ? poses[first].first_reference
                                    : add_rotations(joiner, rotations, pose->first_reference, false, false);
        pose->first_rotation = add_rotations(joiner, rotations, pose->first_rotation, hands[i] != NO_HAND,
                                             pose->layers[LAYER_OFF_HAND_IK] > 0);
        pose->hips_shift = retarget_hips_shift(joiner, pose->hips_shift);
        grip_measure(&joiner->edit, hands[i], pose);
    }
    return true;
}

bool join_overlays(Joiner *joiner)
{
    const amble_pack *clips = joiner->clips;
    if (clips->overlay_pose_count > MAX_OVERLAY_POSES)
        return FAIL(joiner->error, "the clips have %d overlay poses, over the limit of %d",
                    clips->overlay_pose_count, MAX_OVERLAY_POSES);
    PackOverlay *overlays = joiner_copy(joiner, clips->overlays, clips->overlay_count, sizeof *overlays);
    if (!overlays || !join_poses(joiner))
        return false;
    for (PackOverlay *overlay = overlays; overlay < overlays + clips->overlay_count; overlay++) {
        int joint;
        overlay->prop_size *= transfer_arm_scale(&joiner->transfer);
        if (overlay->hand != NO_HAND)
            overlay->socket =
                join_attach(joiner, skeleton_limb(&clips->skeleton, (Side)overlay->hand, BONE_HAND),
                            overlay->socket, &joint);
    }
    joiner->joined->overlays = overlays;
    return overlays_validate(joiner->joined, joiner->error) || FAIL_AT(joiner->error, "on this body");
}
