#include "character/detail.h"

#include "base/hash.h"
#include "pose/warp.h"

#include <amble/amble.h>

// Seconds.
static const float FADE_TIME = 0.35f;
static const float FAR_SPAN = 0.1f;
static const float SPAN_CHANGE = 1.0f / 60; ///< From one span to the next.

bool detail_is_due(Detail *detail, float dt, bool every_tick)
{
    const bool is_far = detail->level >= AMBLE_DETAIL_FAR;
    if (is_far)
        detail->coarseness = minimum(detail->coarseness + dt / FADE_TIME, detail->turn_at);
    else if (detail->span == 0) // While the span closes the pose is hurried, and a fade would be too.
        detail->coarseness = clamp(detail->coarseness - dt / FADE_TIME, 0, 1);
    if (detail->span > 0 && !every_tick && detail->span - detail->shown >= dt / 2) {
        detail->shown += dt;
        detail->owed += dt;
        return false;
    }
    // What has begun to need every tick has only just begun, and must not be moved on by the time before.
    detail->caught_up = every_tick ? 0 : detail->owed;
    detail->owed = 0;
    detail->shown = dt;
    detail->is_fresh = true;
    const bool slows = !every_tick && is_far && detail->coarseness >= detail->turn_at;
    const float wanted = slows ? FAR_SPAN : 0;
    const bool arrives = fabsf(wanted - detail->span) < 1.5f * SPAN_CHANGE;
    detail->span = arrives ? wanted : move_toward(detail->span, wanted, SPAN_CHANGE);
    return true;
}

/// From 0 to 1, and unlike any neighbour's.
static float lot_of(Point place)
{
    const uint64_t lots = 1024;
    return (float)(hash_bytes(&place, sizeof place) % lots) / (float)lots;
}

void detail_change(Detail *detail, uint32_t level, Point place)
{
    if (detail->level < AMBLE_DETAIL_FAR)
        detail->turn_at = 1 + lot_of(place) * FAR_SPAN / FADE_TIME;
    if (detail->level == AMBLE_DETAIL_NONE) { // It has not been seen, so there is nothing to blend from.
        detail->coarseness = level == AMBLE_DETAIL_FAR ? maximum(detail->coarseness, 1) : 0;
        detail->has_poses = false;
    }
    detail->level = level;
}

size_t detail_poses_size(int joint_count)
{
    return 2 * pose_size(joint_count);
}

Pose *detail_show(Detail *detail, void *kept, const Tick *tick, Pose *made)
{
    const Skeleton *skeleton = &tick->rig->pack->skeleton;
    const PoseKernels *kernels = tick->rig->kernels;
    Pose *from = kept;
    Pose *to = (Pose *)((char *)kept + pose_size(skeleton->joint_count));
    const Root moved = detail->moved;
    const bool had_poses = detail->has_poses;
    detail->moved = (Root){0};
    detail->is_fresh = false;
    detail->has_poses = detail->span > 0;
    if (!detail->has_poses)
        return made;

    if (had_poses && (moved.position.y != 0 || moved.yaw != 0)) {
        warp_whole(from, skeleton, moved);
        warp_whole(to, skeleton, moved);
    }
    if (!had_poses)
        pose_copy(from, made, skeleton->joint_count);
    else if (made)
        kernels->blend(from, from, to, detail->reached, skeleton->joint_count);
    if (made)
        pose_copy(to, made, skeleton->joint_count);
    detail->reached = minimum(detail->shown / detail->span, 1);
    kernels->blend(tick->pose_pool, from, to, detail->reached, skeleton->joint_count);
    return tick->pose_pool;
}
