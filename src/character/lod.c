#include "character/lod.h"

#include "base/hash.h"
#include "pose/inertialize.h"

#include <amble/amble.h>

// Seconds.
static const float FADE_TIME = 0.35f;
static const float FAR_INTERVAL = 0.1f;
static const float INTERVAL_CHANGE = 1.0f / 60; ///< From one interval to the next.

bool lod_is_due(Lod *lod, float dt, bool every_tick)
{
    const bool is_far = lod->level >= AMBLE_DETAIL_FAR;
    if (is_far)
        lod->fade = minimum(lod->fade + dt / FADE_TIME, lod->throttle_at);
    else if (lod->interval == 0) // A shrinking interval hurries the pose, and would hurry a fade too.
        lod->fade = clamp(lod->fade - dt / FADE_TIME, 0, 1);
    if (lod->interval > 0 && !every_tick && lod->interval - lod->elapsed >= dt / 2) {
        lod->elapsed += dt;
        lod->skipped += dt;
        return false;
    }
    // What has begun to need every tick has only just begun, and must not be moved on by the time before.
    lod->caught_up = every_tick ? 0 : lod->skipped;
    lod->skipped = 0;
    lod->elapsed = dt;
    lod->is_fresh = true;
    if (lod->offset_left > 0)
        lod->offset_left = maximum(lod->offset_left - dt, 0);
    const bool slows = !every_tick && is_far && lod->fade >= lod->throttle_at && lod->offset_left == 0;
    const float wanted = slows ? FAR_INTERVAL : 0;
    const bool arrives = fabsf(wanted - lod->interval) < 1.5f * INTERVAL_CHANGE;
    lod->interval = arrives ? wanted : move_toward(lod->interval, wanted, INTERVAL_CHANGE);
    return true;
}

/// From 0 to 1, and unlike any neighbour's.
static float stagger(Point position)
{
    const uint64_t steps = 1024;
    return (float)(hash_bytes(&position, sizeof position) % steps) / (float)steps;
}

void lod_change(Lod *lod, uint32_t level, Point position)
{
    if (lod->level < AMBLE_DETAIL_FAR)
        lod->throttle_at = 1 + stagger(position) * FAR_INTERVAL / FADE_TIME;
    if (lod->level == AMBLE_DETAIL_NONE) { // It has not been seen, so there is nothing to blend from.
        lod->fade = level == AMBLE_DETAIL_FAR ? maximum(lod->fade, 1) : 0;
        lod->offset_left = 0;
        lod->has_poses = lod->has_last = false;
    }
    lod->level = level;
}

Pose *lod_interpolate(Lod *lod, void *kept, const RigBinding *rig, Pose *made, Pose *spare)
{
    const Skeleton *skeleton = &rig->pack->skeleton;
    const PoseKernels *kernels = rig->kernels;
    Pose *from = kept;
    Pose *to = (Pose *)((char *)kept + pose_size(skeleton->joint_count));
    const Root moved = lod->moved;
    const bool had_poses = lod->has_poses;
    lod->moved = (Root){0};
    lod->is_fresh = false;
    lod->has_poses = lod->interval > 0;
    lod->has_last = true;
    if (!lod->has_poses) {
        pose_copy(to, made, skeleton->joint_count);
        return made;
    }

    if (had_poses && (moved.position.y != 0 || moved.yaw != 0)) {
        pose_transform(from, skeleton, root_transform(moved));
        pose_transform(to, skeleton, root_transform(moved));
    }
    if (!had_poses)
        pose_copy(from, made, skeleton->joint_count);
    else if (made)
        kernels->blend(from, from, to, lod->alpha, skeleton->joint_count);
    if (made)
        pose_copy(to, made, skeleton->joint_count);
    lod->alpha = minimum(lod->elapsed / lod->interval, 1);
    kernels->blend(spare, from, to, lod->alpha, skeleton->joint_count);
    return spare;
}

Pose *lod_last_pose(const Lod *lod, const void *kept, const RigBinding *rig, Pose *spare)
{
    const Skeleton *skeleton = &rig->pack->skeleton;
    const Pose *to = (const Pose *)((const char *)kept + pose_size(skeleton->joint_count));
    if (lod->has_poses)
        rig->kernels->blend(spare, kept, to, lod->alpha, skeleton->joint_count);
    else
        pose_copy(spare, to, skeleton->joint_count);
    if (lod->moved.position.y != 0 || lod->moved.yaw != 0)
        pose_transform(spare, skeleton, root_transform(lod->moved));
    return spare;
}

void lod_begin_offset(Lod *lod, void *kept, const Pose *made, const Pose *shown, int joint_count,
                      float seconds)
{
    pose_measure_offsets(kept, made, shown, joint_count);
    lod->offset_left = lod->offset_time = seconds;
}

void lod_add_offset(const Lod *lod, const void *kept, const RigBinding *rig, Pose *pose)
{
    const float weight = inertial_fade(1 - lod->offset_left / maximum(lod->offset_time, lod->offset_left));
    rig->kernels->add_offsets(pose, kept, weight, kept, 0, rig->pack->skeleton.joint_count);
}
