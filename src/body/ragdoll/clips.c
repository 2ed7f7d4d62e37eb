#include "body/ragdoll/clips.h"

/// The stick works again once the head is this share of the way up.
static const float UPRIGHT_SHARE = 0.93f;
static const float SHORTEST_GETUP = 0.25f; ///< Seconds.

/// The sine of the angle by which a body must roll past its side before it counts as having turned over.
static const float TURNING_OVER = 0.2f;

/// A body is still on its feet above this share of its hips' height, and this cosine of its lean.
static const float STUMBLING_HEIGHT = 0.65f;
static const float STUMBLING_UPRIGHTNESS = 0.8f;

/// In metres of misfit for each second skipped. Of poses that fit alike, it prefers the earliest.
static const float SKIPPING_COST = 0.1f;

Stature stature_of(const Placing *placing, const RagdollRig *rig, Point ground, Lie lie)
{
    const Vec3 hips = point_sub(placing->hips, ground);
    const Vec3 head = placing_center(placing, rig, rig->indices[SEGMENT_HEAD][SIDE_LEFT]);
    // Lying, it will face where its head is or where its feet are. The more upright, the more its front
    // counts.
    const Vec3 spine = placing_spine(placing, rig);
    const Vec3 along = vec3_scale(spine, lie == LIE_FRONT ? 1 : -1);
    const Vec3 facing = vec3_add_scaled(along, placing_front(placing, rig), 2 * spine.y);
    return (Stature){hips, hips.y + head.y, vec3_yaw(facing)};
}

Lie lie_of(const Placing *placing, const RagdollRig *rig, float hips_height, Lie before)
{
    if (hips_height > STUMBLING_HEIGHT * rig->segments[0].rest_place.y &&
        placing_spine(placing, rig).y > STUMBLING_UPRIGHTNESS)
        return LIE_BACK;
    const float upward = placing_front(placing, rig).y;
    if (fabsf(upward) < TURNING_OVER)
        return before;
    return upward > 0 ? LIE_BACK : LIE_FRONT;
}

static Placing placing_in_clip(const RagdollRig *rig, const Puppet *puppet, int clip, float time, Pose *spare)
{
    Placing placing = {0};
    puppet_sample(puppet, &puppet->pack->clips[clip], time, spare);
    placing_of_pose(&placing, rig, &puppet->pack->skeleton, spare, (Point){0, 0, 0});
    return placing;
}

static void measure_getup(GetUp *getup, Lie lie, const RagdollRig *rig, const Puppet *puppet, Pose *spare)
{
    *getup = (GetUp){.clip = pack_clip_of(puppet->pack, (Role){.kind = lie == LIE_FRONT ? ROLE_GET_UP_FRONT
                                                                                        : ROLE_GET_UP_BACK})};
    if (getup->clip == NO_CLIP)
        return;
    getup->interval = clip_duration(&puppet->pack->clips[getup->clip]) / (GETUP_SAMPLES - 1);
    for (int i = 0; i < GETUP_SAMPLES; i++) {
        const Placing placing = placing_in_clip(rig, puppet, getup->clip, getup->interval * (float)i, spare);
        getup->samples[i] = stature_of(&placing, rig, (Point){0, 0, 0}, lie);
    }
    const float upright = UPRIGHT_SHARE * getup->samples[GETUP_SAMPLES - 1].head_height;
    while (getup->upright + 2 < GETUP_SAMPLES && getup->samples[getup->upright].head_height < upright)
        getup->upright++;
}

static void measure_flail(RagdollClips *clips, const RagdollRig *rig, const Puppet *puppet, Pose *spare)
{
    for (int i = 0; i < FLAIL_SAMPLES; i++) {
        Vec3 *angles = clips->flail_angles[i];
        for (int index = 1; index < rig->count; index++)
            angles[index] = rig->segments[index].slack;
        if (clips->flail == NO_CLIP)
            continue;
        const float time = clip_duration(&puppet->pack->clips[clips->flail]) * (float)i / FLAIL_SAMPLES;
        const Placing placing = placing_in_clip(rig, puppet, clips->flail, time, spare);
        for (int index = 1; index < rig->count; index++) {
            const Segment *segment = &rig->segments[index];
            angles[index] =
                segment_angles(segment, placing.rotations[segment->parent], placing.rotations[index]);
        }
    }
}

void ragdoll_clips_measure(RagdollClips *clips, const RagdollRig *rig, const Puppet *puppet, Pose *spare)
{
    clips->standing = pack_clip_of(puppet->pack, (Role){ROLE_POSE, GAIT_STAND, DIRECTION_NONE});
    clips->flail = pack_clip_of(puppet->pack, (Role){.kind = ROLE_FLAIL});
    measure_flail(clips, rig, puppet, spare);
    for (Lie lie = LIE_FRONT; lie < LIE_COUNT; lie++)
        measure_getup(&clips->getups[lie], lie, rig, puppet, spare);
}

int getup_best_start(const GetUp *getup, Stature stature)
{
    int best = 0;
    float least = INFINITY;
    for (int i = 0; (float)(getup->upright - i) * getup->interval >= SHORTEST_GETUP; i++) {
        const Stature *sample = &getup->samples[i];
        const float misfit = sqrtf(square(sample->hips.y - stature.hips.y) +
                                   square(sample->head_height - stature.head_height));
        const float cost = misfit + SKIPPING_COST * getup->interval * (float)i;
        best = cost < least ? i : best;
        least = minimum(cost, least);
    }
    return best;
}

const Stature *getup_sample(const GetUp *getup, float time)
{
    return &getup->samples[(int)clamp(time / getup->interval, 0, GETUP_SAMPLES - 1)];
}

Vec3 flail_angles(const RagdollClips *clips, int index, float phase)
{
    const float place = clamp(phase, 0, 1) * FLAIL_SAMPLES;
    const int before = (int)place;
    return vec3_lerp(clips->flail_angles[before % FLAIL_SAMPLES][index],
                     clips->flail_angles[(before + 1) % FLAIL_SAMPLES][index], place - (float)before);
}
