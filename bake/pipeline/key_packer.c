#include "pipeline/key_packer.h"

#include "pack/keys.h"

#include <string.h>

/// A number that strays no further than this from its centre is stored once. In metres for a translation, as
/// a share for a scale, and in units of about four radians for a projected rotation.
static const float STILL_TOLERANCE[TRACK_KINDS] = {1e-5f, 4e-6f, 1e-5f};

/// A quaternion keeps the sign of the one before it down to this w, so a joint that hovers about a half turn
/// stays in one small range. Lower still, its projection would grow without bound.
static const float LOWEST_W = -0.2f;

typedef struct Packer {
    const Skeleton *skeleton;
    const Transform *locals;
    int frame_count;
    float (*values)[3]; ///< One track, as read_track left it.
} Packer;

static const Transform *frame_locals(const Packer *packer, int frame)
{
    return &packer->locals[(size_t)frame * packer->skeleton->joint_count];
}

static void read_track(const Packer *packer, int joint, TrackKind kind)
{
    Quat previous = QUAT_IDENTITY;
    for (int frame = 0; frame < packer->frame_count; frame++) {
        const Transform *local = &frame_locals(packer, frame)[joint];
        if (kind != TRACK_ROTATION) {
            vec3_store(packer->values[frame], kind == TRACK_TRANSLATION ? local->translation : local->scale);
            continue;
        }
        Quat q = quat_normalize(local->rotation);
        if (quat_dot(q, previous) < 0)
            q = quat_scale(q, -1);
        if (q.w < LOWEST_W)
            q = quat_scale(q, -1);
        vec3_store(packer->values[frame], quat_project(q));
        previous = q;
    }
}

static float largest_part(Vec3 v)
{
    return maximum(fabsf(v.x), maximum(fabsf(v.y), fabsf(v.z)));
}

/// What one unit of a track amounts to, in the terms of STILL_TOLERANCE.
static float track_unit(const Skeleton *skeleton, const Transform *locals, int joint, TrackKind kind)
{
    const int parent = skeleton->parents[joint];
    if (kind == TRACK_TRANSLATION && parent != NO_JOINT)
        return largest_part(skeleton_joint_model(skeleton, locals, parent).scale);
    return kind == TRACK_SCALE ? 1 / largest_part(locals[joint].scale) : 1;
}

/// A joint may be scaled to nothing for a while, so the units of the first frame alone would not do.
static bool reach_shows(const Packer *packer, int joint, TrackKind kind, float reach)
{
    for (int frame = 0; frame < packer->frame_count && reach / KEY_MAX > 0; frame++)
        if (reach * track_unit(packer->skeleton, frame_locals(packer, frame), joint, kind) >
            STILL_TOLERANCE[kind])
            return true;
    return false;
}

/// Sets the centres and the steps that span one joint's track.
static void fit_track(const Packer *packer, int joint, TrackKind kind, KeyTracks *tracks, KeyMotion *motion)
{
    read_track(packer, joint, kind);
    for (int axis = 0; axis < 3; axis++) {
        float low = INFINITY;
        float high = -INFINITY;
        bool finite = true;
        for (int frame = 0; frame < packer->frame_count; frame++) {
            low = minimum(low, packer->values[frame][axis]);
            high = maximum(high, packer->values[frame][axis]);
            finite = finite && isfinite(packer->values[frame][axis]);
        }
        const float reach = (high - low) / 2;
        tracks->centers[axis][joint % LANE_COUNT] = finite ? low + reach : NAN;
        motion->steps[axis][joint % LANE_COUNT] =
            reach_shows(packer, joint, kind, reach) ? reach / KEY_MAX : 0;
    }
}

/// Gives each number that moves a place in the frames, and keeps the motion if any does.
static int add_motion(Keys *keys, KeyMotion *motions, KeyMotion motion)
{
    for (int axis = 0; axis < 3; axis++) {
        motion.first_keys[axis] = keys->keys_per_frame;
        for (int lane = 0; lane < LANE_COUNT; lane++)
            if (motion.steps[axis][lane] != 0)
                motion.slots[axis][lane] = (uint8_t)(keys->keys_per_frame++ - motion.first_keys[axis]);
    }
    if (keys->keys_per_frame == motion.first_keys[0])
        return NO_MOTION;
    motions[keys->motion_count] = motion;
    return (int)keys->motion_count++;
}

/// Everything that comes before the frames.
static Keys *plan_keys(Arena *arena, const Packer *packer)
{
    const int joint_count = packer->skeleton->joint_count;
    const int block_count = joint_block_count(joint_count);
    const Keys header = {.joint_count = joint_count, .frame_count = packer->frame_count};
    Keys *keys = arena_allocate(
        arena, keys_motions_offset(&header) + sizeof(KeyMotion) * TRACK_KINDS * block_count, 1);
    *keys = header;
    for (int block = 0; block < block_count; block++) {
        for (TrackKind kind = 0; kind < TRACK_KINDS; kind++) {
            KeyTracks *tracks = &keys->blocks[block].tracks[kind];
            KeyMotion motion = {0};
            for (int joint = block * LANE_COUNT; joint < (block + 1) * LANE_COUNT; joint++) {
                if (joint < joint_count)
                    fit_track(packer, joint, kind, tracks, &motion);
                else
                    lane_set(tracks->centers, joint, kind == TRACK_SCALE ? VEC3_ONE : VEC3_ZERO);
            }
            tracks->motion = add_motion(keys, (KeyMotion *)keys_motions(keys), motion);
        }
    }
    return keys;
}

static void write_track(const Packer *packer, Keys *keys, int joint, TrackKind kind)
{
    const KeyTracks *tracks = &keys->blocks[joint / LANE_COUNT].tracks[kind];
    if (tracks->motion == NO_MOTION)
        return;
    const KeyMotion *motion = &keys_motions(keys)[tracks->motion];
    const int lane = joint % LANE_COUNT;
    read_track(packer, joint, kind);
    for (int axis = 0; axis < 3; axis++) {
        const float step = motion->steps[axis][lane];
        for (int frame = 0; step != 0 && frame < packer->frame_count; frame++) {
            int16_t *out = (int16_t *)((char *)keys + keys_frame_offset(keys, frame));
            const float key = (packer->values[frame][axis] - tracks->centers[axis][lane]) / step;
            out[motion->first_keys[axis] + motion->slots[axis][lane]] =
                (int16_t)clamp(floorf(key + 0.5f), -KEY_MAX, KEY_MAX);
        }
    }
}

Bytes keys_pack(Arena *arena, const Skeleton *skeleton, const Transform *locals, int frame_count)
{
    Arena scratch = {0};
    const Packer packer = {skeleton, locals, frame_count,
                           arena_allocate(&scratch, frame_count, sizeof(float[3]))};
    const Keys *plan = plan_keys(&scratch, &packer);
    Keys *keys = arena_allocate(arena, keys_size(plan), 1);
    memcpy(keys, plan, keys_frame_offset(plan, 0));
    for (int joint = 0; joint < skeleton->joint_count; joint++)
        for (TrackKind kind = 0; kind < TRACK_KINDS; kind++)
            write_track(&packer, keys, joint, kind);
    arena_free(&scratch);
    return (Bytes){(const unsigned char *)keys, keys_size(keys)};
}
