#include "pipeline/key_packer.h"

#include "pack/keys.h"

#include <string.h>

/// A track that strays no further than this from its centre is stored once. In metres for a translation, as a
/// share for a scale, and in about four radians for a projected rotation.
static const float STILL_TOLERANCE[TRACK_KINDS] = {1e-5f, 4e-6f, 1e-5f};

/// A quaternion keeps the sign of the one before it down to this w, so a joint that hovers about a half turn
/// stays in one small range. Lower still, its projection would grow without bound.
static const float LOWEST_W = -0.2f;

typedef struct Source {
    const Transform *locals;
    int joint_count;
    int frame_count;
    Vec3 *values; ///< One track, as read_track left it.
} Source;

static void read_track(const Source *source, int joint, TrackKind kind)
{
    Quat previous = QUAT_IDENTITY;
    for (int frame = 0; frame < source->frame_count; frame++) {
        const Transform *local = &source->locals[(size_t)frame * source->joint_count + joint];
        if (kind != TRACK_ROTATION) {
            source->values[frame] = kind == TRACK_TRANSLATION ? local->translation : local->scale;
            continue;
        }
        Quat q = quat_normalize(local->rotation);
        if (quat_dot(q, previous) < 0)
            q = quat_scale(q, -1);
        if (q.w < LOWEST_W)
            q = quat_scale(q, -1);
        source->values[frame] = quat_project(q);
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

/// Sets the centre and the step that span one joint's track.
static void fit_track(KeyTracks *tracks, const Skeleton *skeleton, const Source *source, int joint,
                      TrackKind kind)
{
    read_track(source, joint, kind);
    Vec3 low = source->values[0];
    Vec3 high = low;
    bool finite = true;
    for (int frame = 0; frame < source->frame_count; frame++) {
        const Vec3 v = source->values[frame];
        low = vec3(minimum(low.x, v.x), minimum(low.y, v.y), minimum(low.z, v.z));
        high = vec3(maximum(high.x, v.x), maximum(high.y, v.y), maximum(high.z, v.z));
        finite &= vec3_is_finite(v);
    }
    const int lane = joint % LANE_COUNT;
    lane_set(tracks->centers, lane, finite ? vec3_lerp(low, high, 0.5f) : vec3(NAN, NAN, NAN));

    // A joint may be scaled to nothing for a while, so the units of the first frame alone would not do.
    const float reach = largest_part(vec3_sub(high, low)) / 2;
    bool moves = false;
    for (int frame = 0; frame < source->frame_count && reach > 0 && !moves; frame++) {
        const Transform *locals = &source->locals[(size_t)frame * source->joint_count];
        moves = reach * track_unit(skeleton, locals, joint, kind) > STILL_TOLERANCE[kind];
    }
    if (moves && reach / KEY_MAX > 0) {
        tracks->steps[lane] = reach / KEY_MAX;
        tracks->slots[lane] = (uint8_t)tracks->moving_count++;
    }
}

static void write_track(Keys *keys, const Source *source, int joint, TrackKind kind)
{
    const KeyTracks *tracks = &keys->blocks[joint / LANE_COUNT].tracks[kind];
    const int lane = joint % LANE_COUNT;
    if (tracks->steps[lane] == 0)
        return;
    read_track(source, joint, kind);
    for (int frame = 0; frame < source->frame_count; frame++) {
        int16_t *out = (int16_t *)((char *)keys + keys_frame_offset(keys, frame)) + tracks->first_key;
        float value[3];
        vec3_store(value, source->values[frame]);
        for (int axis = 0; axis < 3; axis++) {
            const float key = (value[axis] - tracks->centers[axis][lane]) / tracks->steps[lane];
            out[axis * tracks->moving_count + tracks->slots[lane]] =
                (int16_t)clamp(floorf(key + 0.5f), -KEY_MAX, KEY_MAX);
        }
    }
}

/// The header and its blocks, with no frames after them.
static Keys *plan_keys(Arena *arena, const Skeleton *skeleton, const Source *source)
{
    const Keys header = {.joint_count = source->joint_count, .frame_count = source->frame_count};
    Keys *keys = arena_allocate(arena, keys_frame_offset(&header, 0), 1);
    *keys = header;
    for (int block = 0; block < joint_block_count(source->joint_count); block++) {
        for (TrackKind kind = 0; kind < TRACK_KINDS; kind++) {
            KeyTracks *tracks = &keys->blocks[block].tracks[kind];
            for (int lane = 0; lane < LANE_COUNT; lane++) {
                const int joint = block * LANE_COUNT + lane;
                if (joint < source->joint_count)
                    fit_track(tracks, skeleton, source, joint, kind);
                else
                    lane_set(tracks->centers, lane, kind == TRACK_SCALE ? VEC3_ONE : VEC3_ZERO);
            }
            tracks->first_key = keys->keys_per_frame;
            keys->keys_per_frame += 3 * tracks->moving_count;
        }
    }
    return keys;
}

Bytes keys_pack(Arena *arena, const Skeleton *skeleton, const Transform *locals, int frame_count)
{
    Arena scratch = {0};
    const Source source = {locals, skeleton->joint_count, frame_count,
                           ARENA_ARRAY(&scratch, Vec3, frame_count)};
    const Keys *plan = plan_keys(&scratch, skeleton, &source);
    Keys *keys = arena_allocate(arena, keys_size(plan), 1);
    memcpy(keys, plan, keys_frame_offset(plan, 0));
    for (int joint = 0; joint < skeleton->joint_count; joint++)
        for (TrackKind kind = 0; kind < TRACK_KINDS; kind++)
            write_track(keys, &source, joint, kind);
    arena_free(&scratch);
    return (Bytes){(const unsigned char *)keys, keys_size(keys)};
}
