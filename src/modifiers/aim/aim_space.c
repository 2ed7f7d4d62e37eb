#include "modifiers/aim/aim_space.h"

#include "base/memory.h"
#include "pack/clip.h"

static const float SAME_AIM = 8 * DEGREES;    ///< A pose that aims this near to another adds nothing.
static const float SWEEP_STEP = 20 * DEGREES; ///< Between the samples of a sweep.
static const float ROW_HEIGHT = 15 * DEGREES;
static const float WIDEST_YAW = 172 * DEGREES; ///< Any further round, left cannot be told from right.

/// The yaw comes from the left axis, which stays level even when the aim is straight up.
static AimAngles angles_of(Quat rotation)
{
    const float yaw = vec3_yaw(vec3_cross(quat_rotate(rotation, VEC3_LEFT), VEC3_UP));
    const Vec3 forward = vec3_turn(quat_rotate(rotation, VEC3_FORWARD), -yaw);
    return (AimAngles){yaw, arc_tangent(forward.y, forward.z)};
}

static float angles_apart(AimAngles a, AimAngles b)
{
    return sqrtf(square(a.yaw - b.yaw) + square(a.pitch - b.pitch));
}

typedef struct Builder {
    AimSpace *space;
    const RigBinding *rig;
    const amble_allocator *allocator;
    Pose *made;
    Pose *spare;
} Builder;

/// Takes a frame if it aims at least `spacing` from all samples so far.
static bool offer(const Builder *builder, ClipFrame frame, ClipFrame reference, float spacing,
                  amble_error *error)
{
    AimSpace *space = builder->space;
    const int joint_count = builder->rig->pack->skeleton.joint_count;
    additive_pose_make(builder->made, builder->rig, frame, reference, builder->spare);
    const AimAngles angles = angles_of(pose_rotation(builder->made, space->joint));
    bool is_new = fabsf(angles.yaw) < WIDEST_YAW && space->sample_count < MAX_AIM_SAMPLES;
    for (int i = 0; i < space->sample_count; i++)
        is_new &= angles_apart(space->samples[i].angles, angles) >= spacing;
    Pose *kept = is_new ? memory_allocate(builder->allocator, 1, pose_size(joint_count), error) : NULL;
    if (kept) {
        pose_copy(kept, builder->made, joint_count);
        space->samples[space->sample_count++] = (AimSample){angles, kept};
    }
    return kept || !is_new;
}

/// The ends come first, so that a sweep keeps its whole range.
static bool offer_clip(const Builder *builder, int index, ClipFrame reference, amble_error *error)
{
    const Clip *clip = &builder->rig->pack->clips[index];
    const int last = (int)clip->frame_count - 1;
    const int stride = 1 + last / (4 * MAX_AIM_SAMPLES);
    bool done = offer(builder, (ClipFrame){index, 0}, reference, SAME_AIM, error) &&
                offer(builder, (ClipFrame){index, (float)last / clip->rate}, reference, SAME_AIM, error);
    for (int frame = stride; done && frame < last; frame += stride)
        done = offer(builder, (ClipFrame){index, (float)frame / clip->rate}, reference, SWEEP_STEP, error);
    return done;
}

static void sort_samples(AimSample *samples, int count, bool by_pitch)
{
    for (int i = 1; i < count; i++) {
        const AimSample sample = samples[i];
        int to = i;
        for (; to > 0 && (by_pitch ? samples[to - 1].angles.pitch > sample.angles.pitch
                                   : samples[to - 1].angles.yaw > sample.angles.yaw);
             to--)
            samples[to] = samples[to - 1];
        samples[to] = sample;
    }
}

static void make_rows(AimSpace *space)
{
    AimSample *samples = space->samples;
    sort_samples(samples, space->sample_count, true);
    for (int first = 0, end = 0; first < space->sample_count; first = end) {
        float sum = 0;
        for (; end < space->sample_count &&
               samples[end].angles.pitch - samples[first].angles.pitch < ROW_HEIGHT;
             end++)
            sum += samples[end].angles.pitch;
        sort_samples(samples + first, end - first, false);
        space->rows[space->row_count++] =
            (AimRow){sum / (float)(end - first), {(uint32_t)first, (uint32_t)(end - first)}};
    }
}

/// The clip of one of the pack's roles, if it is the user's, the item's and for that kind of role.
static int clip_in_space(const RigBinding *rig, const ClipRole *entry, int item, const RoleName *role)
{
    const char *name = rig_role_of_item(rig, entry, item);
    const bool fits =
        name && role_is_kind_of(name, role->text) && !(rig->pack->clips[entry->clip].flags & CLIP_GENERATED);
    return fits ? (int)entry->clip : NO_CLIP;
}

/// The middle of the clip whose role has no suffix, or else the stance.
static ClipFrame find_center(const RigBinding *rig, int item, Role role)
{
    const int clip = rig_item_clip(rig, item, role_name(role).text);
    return clip == NO_CLIP ? stance_frame(rig, item, role.gait)
                           : (ClipFrame){clip, clip_duration(&rig->pack->clips[clip]) / 2};
}

static int measured_joint(const RigBinding *rig, int item, Role role)
{
    const amble_pack *pack = rig->pack;
    for (int index = 1; item != 0 && role.kind == ROLE_AIM && index <= pack->overlay_count; index++)
        if (rig->overlay_items[index] == item && pack_overlay(pack, (uint32_t)index)->hand != NO_HAND)
            return skeleton_limb(&pack->skeleton, (Side)pack_overlay(pack, (uint32_t)index)->hand, BONE_HAND);
    return pack->skeleton.bones[BONE_HEAD];
}

bool aim_space_create(const AimSpace **space, const RigBinding *rig, int item, Role role,
                      const amble_allocator *allocator, amble_error *error)
{
    const amble_pack *pack = rig->pack;
    const ClipRole *const end = pack->roles + pack->role_count;
    const RoleName name = role_name(role);
    const ClipRole *entry = pack->roles;
    while (entry < end && clip_in_space(rig, entry, item, &name) == NO_CLIP)
        entry++;
    *space = NULL;
    if (entry == end)
        return true;

    const size_t size = pose_size(pack->skeleton.joint_count);
    Builder builder = {memory_allocate(allocator, 1, sizeof(AimSpace), error), rig, allocator, NULL, NULL};
    builder.made = builder.space ? memory_allocate(allocator, 2, size, error) : NULL;
    if (!builder.made)
        return false;
    builder.spare = (Pose *)((char *)builder.made + size);
    builder.space->joint = measured_joint(rig, item, role);
    const ClipFrame center = find_center(rig, item, role);
    bool done = offer(&builder, center, center, 0, error);
    for (; done && entry < end; entry++) {
        const int clip = clip_in_space(rig, entry, item, &name);
        done = clip == NO_CLIP || offer_clip(&builder, clip, additive_reference(pack, clip, center), error);
    }
    make_rows(builder.space);
    *space = builder.space;
    return done;
}

/// Gives a row's two samples on either side of a yaw, and shares a weight between them.
static void weigh_row(const AimSpace *space, const AimRow *row, float yaw, float weight, const Pose *poses[2],
                      float weights[2])
{
    const AimSample *right = space->samples + row->samples.first;
    const AimSample *last = right + row->samples.count - 1;
    while (right < last && right[1].angles.yaw <= yaw)
        right++;
    const AimSample *left = right < last ? right + 1 : right;
    const float alpha =
        left->angles.yaw > right->angles.yaw ? ramp(yaw, right->angles.yaw, left->angles.yaw) : 0;
    poses[0] = right->additive;
    poses[1] = left->additive;
    weights[0] = weight * (1 - alpha);
    weights[1] = weight * alpha;
}

AimAngles aim_space_apply(const AimSpace *space, const RigBinding *rig, AimAngles wanted, float weight,
                          Pose *pose, Pose *spare)
{
    const AimRow *below = space->rows;
    const AimRow *last = below + space->row_count - 1;
    while (below < last && below[1].pitch <= wanted.pitch)
        below++;
    const AimRow *above = below < last ? below + 1 : below;
    const float alpha = above > below ? ramp(wanted.pitch, below->pitch, above->pitch) : 0;
    const Pose *poses[4];
    float weights[4];
    weigh_row(space, below, wanted.yaw, 1 - alpha, poses, weights);
    weigh_row(space, above, wanted.yaw, alpha, poses + 2, weights + 2);
    if (additive_poses_mix(spare, rig, poses, weights, 4) == 0)
        return (AimAngles){0};
    additive_pose_apply(pose, rig, spare, weight);
    return angles_of(quat_nlerp(QUAT_IDENTITY, pose_rotation(spare, space->joint), weight));
}
