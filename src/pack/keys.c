#include "pack/keys.h"

#include "base/error.h"
#include "pack/humanoid.h"

#include <math.h>

/// The baker stays below 2. Sampling takes it to the eighth power.
static const float LARGEST_PROJECTION = 16;

uint64_t keys_size(const Keys *keys)
{
    const uint64_t end = keys_frame_offset(keys, keys->frame_count) + LANE_COUNT * sizeof(int16_t);
    return (end + KEYS_ALIGNMENT - 1) / KEYS_ALIGNMENT * KEYS_ALIGNMENT;
}

float keys_track_bound(const Keys *keys, int joint, TrackKind kind)
{
    const KeyTracks *tracks = &keys->blocks[joint / LANE_COUNT].tracks[kind];
    const int lane = joint % LANE_COUNT;
    float bound = 0;
    for (int axis = 0; axis < 3; axis++) {
        const float step =
            tracks->motion == NO_MOTION ? 0 : keys_motions(keys)[tracks->motion].steps[axis][lane];
        bound = maximum(bound, fabsf(tracks->centers[axis][lane]) + fabsf(step) * -INT16_MIN);
    }
    return bound;
}

static bool values_are_valid(const float values[3][LANE_COUNT])
{
    bool valid = true;
    for (int axis = 0; axis < 3; axis++)
        for (int lane = 0; lane < LANE_COUNT; lane++)
            valid &= fabsf(values[axis][lane]) <= KEYS_MAX_VALUE;
    return valid;
}

static bool motion_is_valid(const KeyMotion *motion, uint32_t keys_per_frame)
{
    bool valid = values_are_valid(motion->steps);
    for (int axis = 0; axis < 3; axis++) {
        valid &= motion->first_keys[axis] <= keys_per_frame;
        for (int lane = 0; lane < LANE_COUNT; lane++)
            valid &= motion->key_offsets[axis][lane] < LANE_COUNT;
    }
    return valid;
}

static bool tracks_are_valid(const Keys *keys, const KeyTracks *tracks)
{
    if (!values_are_valid(tracks->centers))
        return false;
    return tracks->motion == NO_MOTION ||
           ((uint32_t)tracks->motion < keys->motion_count &&
            motion_is_valid(&keys_motions(keys)[tracks->motion], keys->keys_per_frame));
}

bool keys_validate(const void *bytes, size_t size, int joint_count, int frame_count, amble_error *error)
{
    if (size < sizeof(Keys) || (uintptr_t)bytes % KEYS_ALIGNMENT != 0)
        return FAIL(error, "the keys are cut short or out of line");
    if (joint_count < 1 || joint_count > MAX_JOINTS || frame_count < 1 || frame_count > KEYS_MAX_FRAMES)
        return FAIL(error, "keys cannot hold %d joints and %d frames", joint_count, frame_count);
    const Keys *keys = bytes;
    if (keys->joint_count != (uint32_t)joint_count || keys->frame_count != (uint32_t)frame_count)
        return FAIL(error, "the keys are for %u joints and %u frames, not %d and %d", keys->joint_count,
                    keys->frame_count, joint_count, frame_count);
    if (keys_size(keys) != size)
        return FAIL(error, "the keys take %zu bytes, which is not what their header says", size);
    for (int block = 0; block < joint_block_count(joint_count); block++)
        for (int kind = 0; kind < TRACK_KINDS; kind++)
            if (!tracks_are_valid(keys, &keys->blocks[block].tracks[kind]))
                return FAIL(error, "the keys from joint %d on are out of range", block * LANE_COUNT);
    for (int joint = 0; joint < joint_block_count(joint_count) * LANE_COUNT; joint++)
        if (keys_track_bound(keys, joint, TRACK_ROTATION) > LARGEST_PROJECTION)
            return FAIL(error, "the rotations of joint %d are out of range", joint);
    return true;
}
