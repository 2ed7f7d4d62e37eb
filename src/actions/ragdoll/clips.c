#include "actions/ragdoll/clips.h"

#include "base/memory.h"
#include "montage/motion_warp.h"
#include "pack/action_notifies.h"

/// Unless its clip says when, a get-up can be interrupted once the head is at this fraction of its final
/// height.
static const float UPRIGHT_FRACTION = 0.93f;
static const float SHORTEST_GETUP = 0.25f; ///< Seconds.

/// The sine of the angle by which a body must roll past its side before it counts as having turned over.
static const float TURNING_OVER = 0.2f;

/// A body is still on its feet above this fraction of its hips' height, and this cosine of its lean.
static const float STUMBLING_HEIGHT = 0.65f;
static const float STUMBLING_UPRIGHTNESS = 0.8f;

/// With its hips below this fraction of their standing height, a body is down.
static const float DOWN_HEIGHT = 0.4f;

/// Metres of pose error for each second of the get-up skipped, so that of equal matches the earliest wins.
static const float SKIPPING_COST = 0.1f;

// Axes of the trunk's segments: from the pelvis to the neck, and out of the chest.
static const Vec3 SPINE_AXIS = {1, 0, 0};
static const Vec3 FRONT_AXIS = {0, 1, 0};

/// The mean of the pelvis's and the chest's axis, in the world. It is up to 1 long.
static Vec3 trunk_axis(const RagdollPose *pose, const PhysicsAsset *asset, Vec3 axis)
{
    const Quat chest = pose->rotations[asset->indices[SEGMENT_CHEST][SIDE_LEFT]];
    return vec3_lerp(quat_rotate(pose->rotations[0], axis), quat_rotate(chest, axis), 0.5f);
}

GetUpFeatures getup_features(const RagdollPose *pose, const PhysicsAsset *asset, Point ground,
                             LyingSide lying_side)
{
    const Vec3 hips = point_sub(pose->hips, ground);
    const Vec3 head = ragdoll_pose_center(pose, asset, asset->indices[SEGMENT_HEAD][SIDE_LEFT]);
    // A lying body gets up facing its head or its feet. The more upright it is, the more its front counts.
    const Vec3 spine = trunk_axis(pose, asset, SPINE_AXIS);
    const Vec3 along = vec3_scale(spine, lying_side == LYING_FACE_DOWN ? 1 : -1);
    const Vec3 facing = vec3_add_scaled(along, trunk_axis(pose, asset, FRONT_AXIS), 2 * spine.y);
    return (GetUpFeatures){hips, hips.y + head.y, vec3_yaw(facing)};
}

LyingSide lying_side_of(const RagdollPose *pose, const PhysicsAsset *asset, float hips_height,
                        LyingSide before)
{
    if (hips_height > STUMBLING_HEIGHT * asset->segments[0].rest_position.y &&
        trunk_axis(pose, asset, SPINE_AXIS).y > STUMBLING_UPRIGHTNESS)
        return LYING_FACE_UP;
    const float upward = trunk_axis(pose, asset, FRONT_AXIS).y;
    if (fabsf(upward) < TURNING_OVER)
        return before;
    return upward > 0 ? LYING_FACE_UP : LYING_FACE_DOWN;
}

static RagdollPose ragdoll_pose_in_clip(const PhysicsAsset *asset, const RigBinding *rig, int clip,
                                        float time, Pose *spare)
{
    RagdollPose pose = {0};
    pose_sample(rig, &rig->pack->clips[clip], time, spare);
    ModelPose model;
    model_pose_begin(&model, rig, spare);
    ragdoll_read_joints(&pose, asset, &model, (Point){0, 0, 0});
    return ragdoll_pose_of_joints(pose, asset);
}

static Vec3 flat_center(const RagdollPose *pose, const PhysicsAsset *asset, SegmentKind kind, Side side)
{
    const Vec3 center = ragdoll_pose_center(pose, asset, asset->indices[kind][side]);
    return vec3_flat(vec3_add(point_sub(pose->hips, (Point){0}), center));
}

static void measure_getup(GetUp *getup, LyingSide lying_side, const PhysicsAsset *asset,
                          const RigBinding *rig, Pose *spare)
{
    if (getup->clip == NO_CLIP)
        return;
    getup->interval = clip_duration(&rig->pack->clips[getup->clip]) / (GETUP_SAMPLES - 1);
    for (int i = 0; i < GETUP_SAMPLES; i++) {
        const RagdollPose pose =
            ragdoll_pose_in_clip(asset, rig, getup->clip, getup->interval * (float)i, spare);
        getup->samples[i] = getup_features(&pose, asset, (Point){0, 0, 0}, lying_side);
        const Vec3 head = flat_center(&pose, asset, SEGMENT_HEAD, SIDE_LEFT);
        const Vec3 feet = vec3_lerp(flat_center(&pose, asset, SEGMENT_FOOT, SIDE_LEFT),
                                    flat_center(&pose, asset, SEGMENT_FOOT, SIDE_RIGHT), 0.5f);
        getup->spans[i] = vec3_distance(head, feet);
        if (i == 0) {
            getup->lying_ends[0] = head;
            getup->lying_ends[1] = feet;
        }
    }
    const float upright = UPRIGHT_FRACTION * getup->samples[GETUP_SAMPLES - 1].head_height;
    int sample = 0;
    while (sample + 2 < GETUP_SAMPLES && getup->samples[sample].head_height < upright)
        sample++;
    Window release = {.from = getup->interval * (float)sample};
    clip_window(rig->pack, &rig->pack->clips[getup->clip], GETUP_RELEASE_EVENT, &release);
    getup->release_time = release.from;
}

static void measure_flail(RagdollClips *clips, const PhysicsAsset *asset, const RigBinding *rig, Pose *spare)
{
    for (int i = 0; i < FLAIL_SAMPLES; i++) {
        Vec3 *angles = clips->flail_angles[i];
        for (int index = 1; index < asset->count; index++)
            angles[index] = asset->segments[index].relaxed;
        if (clips->flail == NO_CLIP)
            continue;
        const float time = clip_duration(&rig->pack->clips[clips->flail]) * (float)i / FLAIL_SAMPLES;
        const RagdollPose pose = ragdoll_pose_in_clip(asset, rig, clips->flail, time, spare);
        for (int index = 1; index < asset->count; index++) {
            const Segment *segment = &asset->segments[index];
            angles[index] = segment_angles(segment, pose.rotations[segment->parent], pose.rotations[index]);
        }
    }
}

bool ragdoll_clips_measure(RagdollClips *clips, const RigBinding *rig, Pose *spare,
                           const amble_allocator *allocator, amble_error *error)
{
    clips->flail = pack_clip_of(rig->pack, (Role){.kind = ROLE_FLAIL});
    measure_flail(clips, rig->physics_asset, rig, spare);
    for (LyingSide side = LYING_FACE_DOWN; side < LYING_COUNT; side++) {
        const RoleName role =
            role_name((Role){.kind = side == LYING_FACE_DOWN ? ROLE_GET_UP_FRONT : ROLE_GET_UP_BACK});
        for (int item = 0; item < MAX_ITEMS; item++) {
            const int clip = item < rig->items.count ? rig_item_clip(rig, item, role.text) : NO_CLIP;
            clips->getups[item][side] = clips->getups[0][side];
            if (item != 0 && clip == NO_CLIP)
                continue;
            GetUp *getup = memory_allocate(allocator, 1, sizeof *getup, error);
            if (!getup)
                return false;
            *getup = (GetUp){.clip = clip, .is_items_own = item != 0};
            measure_getup(getup, side, rig->physics_asset, rig, spare);
            clips->getups[item][side] = getup;
        }
    }
    return true;
}

int getup_best_start(const GetUp *getup, GetUpFeatures features)
{
    int best = 0;
    float least = INFINITY;
    for (int i = 0; i < GETUP_SAMPLES && getup->release_time - (float)i * getup->interval >= SHORTEST_GETUP;
         i++) {
        const GetUpFeatures *sample = &getup->samples[i];
        const float distance = sqrtf(square(sample->hips.y - features.hips.y) +
                                     square(sample->head_height - features.head_height));
        const float cost = distance + SKIPPING_COST * getup->interval * (float)i;
        best = cost < least ? i : best;
        least = minimum(cost, least);
    }
    return best;
}

bool getup_match_frame(const GetUp *const getups[LYING_COUNT], const RigBinding *rig, int clip, float time,
                       Pose *spare, uint32_t *lying_side, float *getup_time)
{
    const PhysicsAsset *asset = rig->physics_asset;
    const RagdollPose pose = ragdoll_pose_in_clip(asset, rig, clip, time, spare);
    if (pose.hips.y > DOWN_HEIGHT * rig->metrics.hips_height)
        return false;
    const LyingSide side = lying_side_of(&pose, asset, (float)pose.hips.y, LYING_FACE_UP);
    *lying_side = side;
    *getup_time = getups[side]->interval *
                  (float)getup_best_start(getups[side], getup_features(&pose, asset, (Point){0}, side));
    return true;
}

Vec3 flail_angles(const RagdollClips *clips, int index, float phase)
{
    const float sample = clamp(phase, 0, 1) * FLAIL_SAMPLES;
    const int before = (int)sample;
    return vec3_lerp(clips->flail_angles[before % FLAIL_SAMPLES][index],
                     clips->flail_angles[(before + 1) % FLAIL_SAMPLES][index], sample - (float)before);
}
