/// One clip's joint keys, packed: a Keys header, a KeyBlock for every eight joints, the KeyMotions, and then
/// 16-bit keys frame after frame. It holds no pointers, and starts at a multiple of KEYS_ALIGNMENT.
///
/// Every track is three numbers a frame. A rotation is its quaternion's stereographic projection,
/// (x, y, z) / (1 + w): any three numbers stand for a rotation, and undoing it needs no square root.
#ifndef AMBLE_PACK_KEYS_H
#define AMBLE_PACK_KEYS_H

#include "math/rotation.h"
#include "math/simd.h"

#include <amble/base.h>

enum {
    KEYS_ALIGNMENT = 4,
    KEYS_MAX_FRAMES = 1 << 24, ///< A float counts this far.
    KEY_MAX = 32767,
    NO_MOTION = -1
};

/// No centre or step is larger, so that sampling stays finite.
#define KEYS_MAX_VALUE 1e9f

typedef enum TrackKind {
    TRACK_TRANSLATION,
    TRACK_ROTATION,
    TRACK_SCALE,
    TRACK_KINDS
} TrackKind;

/// How one kind of track moves in eight joints. A number is its centre + step * key. One that holds still,
/// such as two of the three in a hinge, has a step of 0 and no keys.
typedef struct KeyMotion {
    float steps[3][LANE_COUNT];
    uint8_t key_offsets[3][LANE_COUNT]; ///< How far each number's key lies past the axis's first key.
    uint32_t first_keys[3];             ///< Each axis's first key within a frame.
} KeyMotion;

/// One kind of track for eight joints.
typedef struct KeyTracks {
    float centers[3][LANE_COUNT];
    int32_t motion; ///< Among the clip's KeyMotions, or NO_MOTION.
} KeyTracks;

typedef struct KeyBlock {
    KeyTracks tracks[TRACK_KINDS];
} KeyBlock;

typedef struct Keys {
    uint32_t joint_count;
    uint32_t frame_count;
    uint32_t motion_count;
    uint32_t keys_per_frame;
    KeyBlock blocks[];
} Keys;

static inline int joint_block_count(int joint_count)
{
    return (joint_count + LANE_COUNT - 1) / LANE_COUNT;
}

/// A joint's vector among those of its block.
static inline Vec3 lane_get(const float parts[3][LANE_COUNT], int joint)
{
    const unsigned lane = (unsigned)joint % LANE_COUNT;
    return vec3(parts[0][lane], parts[1][lane], parts[2][lane]);
}

static inline void lane_set(float parts[3][LANE_COUNT], int joint, Vec3 v)
{
    const unsigned lane = (unsigned)joint % LANE_COUNT;
    parts[0][lane] = v.x;
    parts[1][lane] = v.y;
    parts[2][lane] = v.z;
}

/// The axis times the tangent of a quarter of the angle, cut short just before a whole turn.
static inline Vec3 quat_project(Quat q)
{
    return vec3_scale(vec3(q.x, q.y, q.z), 1 / maximum(1 + q.w, 1e-3f));
}

/// Where the motions and a frame's keys start, in bytes from the header.
static inline size_t keys_motions_offset(const Keys *keys)
{
    return sizeof(Keys) + sizeof(KeyBlock) * joint_block_count((int)keys->joint_count);
}

static inline uint64_t keys_frame_offset(const Keys *keys, uint32_t frame)
{
    return keys_motions_offset(keys) + sizeof(KeyMotion) * (uint64_t)keys->motion_count +
           sizeof(int16_t) * (uint64_t)keys->keys_per_frame * frame;
}

static inline const KeyMotion *keys_motions(const Keys *keys)
{
    return (const KeyMotion *)((const char *)keys + keys_motions_offset(keys));
}

/// The size that a header asks for: a multiple of KEYS_ALIGNMENT, with room to load a vector at the last key.
uint64_t keys_size(const Keys *keys);

/// No number of a joint's track is further from 0, at any frame.
float keys_track_bound(const Keys *keys, int joint, TrackKind kind);

/// Bytes that pass may be used as Keys, and give a finite pose at any frame.
bool keys_validate(const void *bytes, size_t size, int joint_count, int frame_count, amble_error *error);

#endif
