/// Sorting a take's frames into kinds of motion, by what the body does and never by a name.
#ifndef AMBLE_CORE_ANALYSIS_TAGS_H
#define AMBLE_CORE_ANALYSIS_TAGS_H

#include "core/analysis/ground.h"

/// TAG_ bits for each frame. Every frame is one of idle, walk and run, and may be more besides.
uint32_t *tags_find(Arena *arena, const KeyJointTracks *tracks, const TakeGround *ground, const Root *root);

/// The root's horizontal velocity at a frame, in m/s and in the root's own frame.
Vec3 root_velocity(const Root *root, int frame_count, float rate, int frame);

static inline Vec3 take_velocity(const Take *take, int frame)
{
    return root_velocity(take->root, take->frame_count, take->rate, frame);
}

static inline float take_speed(const Take *take, int frame)
{
    return vec3_length(take_velocity(take, frame));
}

#endif
