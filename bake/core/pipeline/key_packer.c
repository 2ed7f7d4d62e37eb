#include "core/pipeline/key_packer.h"

#include "pack/keys.h"

#include <float.h>
#include <stdlib.h>
#include <string.h>

/// The error that a track may have, if that saves its keys: in metres for a translation, as a fraction for a
/// scale, and in units of about four radians for a projected rotation.
static const float TOLERANCE[TRACK_KINDS] = {5e-5f, 6e-5f, 1e-5f};

/// A quaternion keeps the sign of the one before it down to this w, so a joint that hovers about a half turn
/// stays in one small range. Lower still, its projection would grow without bound.
static const float LOWEST_W = -0.2f;

typedef struct Packer {
    Arena *arena;
    const Skeleton *skeleton;
    const Transform *locals;
    int frame_count;
    float (*values)[3]; ///< One track, as read_track left it.
    KeyMotion *motions;
    int motion_count;
    const int16_t **series; ///< For each key offset within a frame, that key in every frame.
    int series_count;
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

/// What one unit of a track amounts to, in the terms of TOLERANCE.
static float track_unit(const Skeleton *skeleton, const Transform *locals, int joint, TrackKind kind)
{
    const int parent = skeleton->parents[joint];
    if (kind == TRACK_TRANSLATION && parent != NO_JOINT)
        return largest_part(skeleton_joint_model(skeleton, locals, parent).scale);
    return kind == TRACK_SCALE ? 1 / largest_part(locals[joint].scale) : 1;
}

/// A track's tolerance in its own units. A joint may be scaled to nothing for a while, so one frame would not
/// tell.
static float track_tolerance(const Packer *packer, int joint, TrackKind kind)
{
    float unit = FLT_MIN;
    for (int frame = 0; frame < packer->frame_count; frame++)
        unit = maximum(unit, track_unit(packer->skeleton, frame_locals(packer, frame), joint, kind));
    return maximum(TOLERANCE[kind] / unit, FLT_MIN * KEY_MAX);
}

/// One of a track's three numbers.
typedef struct Number {
    float center;
    float step;
    float tolerance;
    int16_t *keys; ///< NULL if the number is constant.
} Number;

static Number fit_number(const Packer *packer, int joint, TrackKind kind, int axis)
{
    float low = INFINITY;
    float high = -INFINITY;
    for (int frame = 0; frame < packer->frame_count; frame++) {
        if (!isfinite(packer->values[frame][axis]))
            return (Number){.center = NAN};
        low = minimum(low, packer->values[frame][axis]);
        high = maximum(high, packer->values[frame][axis]);
    }
    const float reach = (high - low) / 2;
    const float tolerance = reach > 0 ? track_tolerance(packer, joint, kind) : 0;
    if (reach <= tolerance)
        return (Number){.center = low + reach};
    const Number number = {low + reach, reach / KEY_MAX, tolerance,
                           ARENA_ARRAY(packer->arena, int16_t, packer->frame_count)};
    for (int frame = 0; frame < packer->frame_count; frame++) {
        const float key = (packer->values[frame][axis] - number.center) / number.step;
        number.keys[frame] = (int16_t)clamp(floorf(key + 0.5f), -KEY_MAX, KEY_MAX);
    }
    return number;
}

static bool keys_would_serve(const Packer *packer, const int16_t *keys, const Number *number)
{
    for (int frame = 0; frame < packer->frame_count; frame++)
        if ((float)abs(keys[frame] - number->keys[frame]) * number->step > number->tolerance)
            return false;
    return true;
}

/// Stores a number's keys, and returns their key offset from `first`. Rigs often spread one rotation over the
/// joints of a spine or a neck, and those then share their keys too, each with its own centre and step.
static uint8_t add_series(Packer *packer, int first, const Number *number)
{
    int position = first;
    while (position < packer->series_count && !keys_would_serve(packer, packer->series[position], number))
        position++;
    if (position == packer->series_count)
        *ARENA_PUSH(packer->arena, packer->series, packer->series_count) = number->keys;
    return (uint8_t)(position - first);
}

static KeyTracks pack_tracks(Packer *packer, int block, TrackKind kind)
{
    Number numbers[3][LANE_COUNT];
    for (int lane = 0; lane < LANE_COUNT; lane++) {
        const int joint = block * LANE_COUNT + lane;
        const bool exists = joint < packer->skeleton->joint_count;
        if (exists)
            read_track(packer, joint, kind);
        for (int axis = 0; axis < 3; axis++)
            numbers[axis][lane] = exists ? fit_number(packer, joint, kind, axis)
                                         : (Number){.center = kind == TRACK_SCALE ? 1 : 0};
    }
    KeyTracks tracks = {.motion = NO_MOTION};
    KeyMotion motion = {0};
    for (int axis = 0; axis < 3; axis++) {
        motion.first_keys[axis] = packer->series_count;
        for (int lane = 0; lane < LANE_COUNT; lane++) {
            const Number *number = &numbers[axis][lane];
            tracks.centers[axis][lane] = number->center;
            motion.steps[axis][lane] = number->step;
            if (number->keys) {
                motion.key_offsets[axis][lane] = add_series(packer, (int)motion.first_keys[axis], number);
                tracks.motion = packer->motion_count;
            }
        }
    }
    if (tracks.motion != NO_MOTION)
        *ARENA_PUSH(packer->arena, packer->motions, packer->motion_count) = motion;
    return tracks;
}

Bytes keys_pack(Arena *arena, const Skeleton *skeleton, const Transform *locals, int frame_count)
{
    Arena scratch = {0};
    Packer packer = {&scratch, skeleton, locals, frame_count,
                     .values = arena_allocate(&scratch, frame_count, sizeof(float[3]))};
    const int block_count = joint_block_count(skeleton->joint_count);
    KeyBlock *blocks = ARENA_ARRAY(&scratch, KeyBlock, block_count);
    for (int block = 0; block < block_count; block++)
        for (TrackKind kind = 0; kind < TRACK_KINDS; kind++)
            blocks[block].tracks[kind] = pack_tracks(&packer, block, kind);

    const Keys header = {skeleton->joint_count, frame_count, packer.motion_count, packer.series_count};
    Keys *keys = arena_allocate(arena, keys_size(&header), 1);
    *keys = header;
    memcpy(keys->blocks, blocks, sizeof *blocks * block_count);
    for (int motion = 0; motion < packer.motion_count; motion++)
        ((KeyMotion *)keys_motions(keys))[motion] = packer.motions[motion];
    int16_t *out = (int16_t *)((char *)keys + keys_frame_offset(keys, 0));
    for (int frame = 0; frame < frame_count; frame++)
        for (int position = 0; position < packer.series_count; position++)
            *out++ = packer.series[position][frame];
    arena_free(&scratch);
    return (Bytes){(const unsigned char *)keys, keys_size(keys)};
}
