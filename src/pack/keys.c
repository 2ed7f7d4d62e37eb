#include "pack/keys.h"

#include "base/error.h"
#include "pack/humanoid.h"

#include <math.h>

uint64_t keys_size(const Keys *keys)
{
    const uint64_t end = keys_frame_offset(keys, keys->frame_count) + LANE_COUNT * sizeof(int16_t);
    return (end + KEYS_ALIGNMENT - 1) / KEYS_ALIGNMENT * KEYS_ALIGNMENT;
}

static bool values_are_sound(const float values[LANE_COUNT])
{
    bool sound = true;
    for (int lane = 0; lane < LANE_COUNT; lane++)
        sound &= fabsf(values[lane]) <= KEYS_MAX_VALUE;
    return sound;
}

static bool tracks_are_sound(const KeyTracks *tracks, uint32_t keys_per_frame)
{
    bool sound = tracks->first_key + 3 * (uint64_t)tracks->moving_count <= keys_per_frame;
    for (int lane = 0; lane < LANE_COUNT; lane++)
        sound &= tracks->slots[lane] < LANE_COUNT;
    for (int axis = 0; axis < 3; axis++)
        sound &= values_are_sound(tracks->centers[axis]);
    return sound && values_are_sound(tracks->steps);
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
            if (!tracks_are_sound(&keys->blocks[block].tracks[kind], keys->keys_per_frame))
                return FAIL(error, "the keys from joint %d on are out of range", block * LANE_COUNT);
    return true;
}
