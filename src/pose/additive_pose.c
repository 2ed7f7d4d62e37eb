#include "pose/additive_pose.h"

#include "pack/montage_data.h"
#include "pose/additive.h"

ClipFrame additive_reference(const amble_pack *pack, int clip, ClipFrame fallback)
{
    const AdditiveClip *stated = pack_additive(pack, clip);
    return stated ? (ClipFrame){(int)stated->reference, stated->reference_time} : fallback;
}

ClipFrame stance_frame(const RigBinding *rig, int item, RoleGait stance)
{
    const amble_pack *pack = rig->pack;
    const int pose = rig_item_clip(rig, item, role_name((Role){ROLE_POSE, stance, DIRECTION_NONE}).text);
    const int idle = rig_item_clip(rig, item, role_name((Role){ROLE_IDLE, stance, DIRECTION_NONE}).text);
    if (pose == NO_CLIP && idle == NO_CLIP && (item != 0 || stance != GAIT_STAND))
        return stance_frame(rig, 0, item != 0 ? stance : GAIT_STAND);
    const bool prefers_idle =
        pose == NO_CLIP ||
        (idle != NO_CLIP && pack->clips[pose].flags & ~pack->clips[idle].flags & CLIP_STARTER);
    return (ClipFrame){prefers_idle ? idle : pose, 0};
}

/// Fingers stay in local space.
static Skeleton body_of(const RigBinding *rig)
{
    return skeleton_without_fingers(&rig->parts, rig->pack->skeleton);
}

static void sample_in_mesh_space(Pose *out, const RigBinding *rig, ClipFrame frame)
{
    const Skeleton body = body_of(rig);
    if (frame.clip == NO_CLIP)
        pose_from_transforms(out, body.rest, body.joint_count);
    else
        pose_sample(rig, &rig->pack->clips[frame.clip], frame.time, out);
    pose_to_mesh_space(out, &body);
}

void additive_pose_make(Pose *out, const RigBinding *rig, ClipFrame frame, ClipFrame reference, Pose *spare)
{
    sample_in_mesh_space(out, rig, frame);
    sample_in_mesh_space(spare, rig, reference);
    pose_subtract(out, out, spare, rig->pack->skeleton.joint_count);
}

float additive_poses_mix(Pose *out, const RigBinding *rig, const Pose *const *additives, const float *weights,
                         int count)
{
    const int joint_count = rig->pack->skeleton.joint_count;
    float total = 0;
    for (int i = 0; i < count; i++) {
        if (weights[i] <= 0)
            continue;
        if (total == 0)
            pose_copy(out, additives[i], joint_count);
        else
            rig->kernels->blend(out, out, additives[i], weights[i] / (total + weights[i]), joint_count);
        total += weights[i];
    }
    return total;
}

void additive_pose_apply(Pose *pose, const RigBinding *rig, const Pose *additive, float weight)
{
    const Skeleton body = body_of(rig);
    pose_to_mesh_space(pose, &body);
    pose_add(pose, pose, additive, weight, body.joint_count);
    pose_to_local_space(pose, &body);
}
