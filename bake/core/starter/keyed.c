#include "core/starter/keyed.h"

#include "core/starter/overlap.h"
#include "core/starter/spline.h"

static const float TOUCHING = 0.002f; ///< A foot within this many metres of the floor touches it.
static const float SKIM_TIME = 0.005f;

enum {
    CHANNEL_COUNT = sizeof(KeyPose) / sizeof(float)
};

/// A key is all floats, and each is interpolated by itself.
typedef union Channels {
    KeyPose key;
    float values[CHANNEL_COUNT];
} Channels;

static float channel_at(const KeyedClip *clip, int key, int channel)
{
    return (Channels){clip->keys[key]}.values[channel];
}

/// The slope from a key to the next. A clip that does not loop starts and ends at rest.
static float segment_slope(const KeyedClip *clip, int key, int channel)
{
    const int segments = clip->key_count - 1;
    if (clip->brisk)
        key = int_max(key, 0);
    if (!clip->loops && (key < 0 || key >= segments))
        return 0;
    const int from = (key + segments) % segments;
    return (channel_at(clip, from + 1, channel) - channel_at(clip, from, channel)) /
           (clip->keys[from + 1].time - clip->keys[from].time);
}

static KeyPose key_at(const KeyedClip *clip, float time)
{
    if (clip->key_count == 1)
        return clip->keys[0];
    int key = 0;
    while (key + 2 < clip->key_count && clip->keys[key + 1].time < time)
        key++;
    const float span = clip->keys[key + 1].time - clip->keys[key].time;
    const float alpha = ramp(time, clip->keys[key].time, clip->keys[key + 1].time);
    Channels blend;
    for (int channel = 0; channel < CHANNEL_COUNT; channel++) {
        const float slope = segment_slope(clip, key, channel);
        const float leaving = monotone_slope(segment_slope(clip, key - 1, channel), slope);
        const float arriving = monotone_slope(slope, segment_slope(clip, key + 1, channel));
        blend.values[channel] = hermite(channel_at(clip, key, channel), leaving * span,
                                        channel_at(clip, key + 1, channel), arriving * span, alpha);
    }
    // A hand that is coming to a target, or leaving one, has that target all the way.
    for (Side side = 0; side < SIDE_COUNT; side++) {
        const Arm *from = &clip->keys[key].pose.arms[side];
        const Arm *to = &clip->keys[key + 1].pose.arms[side];
        if (from->on_target == 0 || to->on_target == 0)
            blend.key.pose.arms[side].target = from->on_target == 0 ? to->target : from->target;
    }
    return blend.key;
}

KeyPose key_pose_mix(KeyPose a, float a_weight, KeyPose b, float b_weight)
{
    const Channels other = {b};
    Channels sum = {a};
    for (int channel = 0; channel < CHANNEL_COUNT; channel++)
        sum.values[channel] = a_weight * sum.values[channel] + b_weight * other.values[channel];
    return sum.key;
}

static KeyPose crouched_by(KeyPose key, float crouch)
{
    key.crouch = 0;
    return key_pose_mix(key, 1, (KeyPose){.crouch = 1, .pose = CROUCHED}, crouch);
}

static void hold_prop(const Take *take, int frame, const Grasp *grasp, PropPose prop)
{
    Arena scratch = {0};
    EditPose pose = edit_pose_make(&scratch, take->rig);
    edit_pose_load(&pose, take_frame(take, frame));
    prop.position = vec3_add(prop.position, edit_pose_position(&pose, bone_on(SIDE_RIGHT, BONE_UPPER_ARM)));
    prop.rotation = quat_normalize(prop.rotation);
    edit_pose_grasp(&pose, (const Grasp *[]){NULL, grasp}, &prop);
    edit_pose_store(&pose, take_frame(take, frame));
    arena_free(&scratch);
}

/// Whether a foot is still moving fast, though it is within touching distance of the floor.
static bool is_skimming(const KeyedClip *clip, float time, Side foot)
{
    const Side side = clip->mirrored ? side_other(foot) : foot;
    const Vec3 before = key_at(clip, time - SKIM_TIME).pose.feet[side].ball;
    return vec3_distance(before, key_at(clip, time + SKIM_TIME).pose.feet[side].ball) > TOUCHING;
}

Take keyed_take(Arena *arena, const Rig *mannequin, const KeyedClip *clip)
{
    const float duration = clip->keys[clip->key_count - 1].time;
    const bool is_fine = clip->brisk || clip->fine;
    const float rate = is_fine ? 2 * TAKE_RATE : TAKE_RATE;
    const int intervals = int_max((int)(duration * rate + 0.5f), 1);
    Take take = take_blank(arena, mannequin, intervals + 1, clip->loops ? CLIP_LOOPS : 0);
    take.rate = rate;
    Arena scratch = {0};
    KeyPose *keys = ARENA_ARRAY(&scratch, KeyPose, take.frame_count);
    ControlPose *poses = ARENA_ARRAY(&scratch, ControlPose, take.frame_count);
    for (int frame = 0; frame <= intervals; frame++) {
        const KeyPose key = key_at(clip, duration * (float)frame / (float)intervals);
        keys[frame] = crouched_by(key, key.crouch + clip->crouch);
        poses[frame] = keys[frame].pose;
    }
    if (clip->overlaps)
        overlap_apply(poses, take.frame_count, rate);
    for (int frame = 0; frame <= intervals; frame++) {
        const float time = duration * (float)frame / (float)intervals;
        const KeyPose key = keys[frame];
        const Side side = clip->mirrored ? SIDE_RIGHT : SIDE_LEFT;
        ControlPose controls = clip->mirrored ? control_pose_mirror(&poses[frame]) : poses[frame];
        const Root space = {{0, 0, clip->speed * (float)frame / rate}, 0};

        take.root[frame] =
            root_advance(space, (Root){vec3_on(side, key.root), side_sign(side) * key.root_yaw * DEGREES});
        take.tags[frame] = clip->tags | (key.crouch > 0.5f ? TAG_CROUCH : 0);
        for (Side foot = 0; foot < SIDE_COUNT && clip->steps.count > 0; foot++)
            controls.feet[foot] = steps_sole(clip->steps, clip->mirrored, take.root[0], foot, time);
        for (Side foot = 0; foot < SIDE_COUNT; foot++)
            take.contacts[foot][frame] = controls.airborne == 0 &&
                                         fabsf(controls.feet[foot].ball.y - key.root.y) < TOUCHING &&
                                         !(is_fine && is_skimming(clip, time, foot));
        control_pose_write(&controls, space, &take, frame);
        if (clip->grasp)
            hold_prop(&take, frame, clip->grasp, key.prop);
    }
    arena_free(&scratch);
    return take;
}
