/// Making the host's values safe. Each call adds the number that it had to replace to `bad_inputs`.
#ifndef AMBLE_CHARACTER_INPUT_H
#define AMBLE_CHARACTER_INPUT_H

#include "module/tick.h"

/// A longer hitch is cut to this many seconds.
#define LONGEST_TICK 1.0f

static inline bool placement_is_finite(const amble_placement *placement)
{
    return vec3_is_finite(point_sub(point_load(placement->position), (Point){0})) && isfinite(placement->yaw);
}

amble_context context_read(const amble_context *given, uint32_t *bad_inputs);

/// For a call between ticks, which can fail: copies a context that must have an archetype.
bool context_require(amble_context *context, const amble_context *given, amble_error *error);

/// A bad view keeps the last one.
void intent_read(Intent *intent, const amble_input *given, const amble_pack *pack, const MoverSettings *mover,
                 uint32_t *bad_inputs);

/// Whatever is bad keeps the mover's value.
amble_motion motion_read(const amble_motion *given, const Mover *mover, uint32_t *bad_inputs);

#endif
