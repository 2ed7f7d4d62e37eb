/// Filters over one value, or one flag, for each frame of a take.
#ifndef AMBLE_CORE_SUPPORT_SIGNAL_H
#define AMBLE_CORE_SUPPORT_SIGNAL_H

#include "core/support/arena.h"

#include <stdbool.h>

/// A timeline is the frames that a signal covers, and where the filters put their results.
typedef struct Timeline {
    Arena *arena;
    int count;
    float rate;
    bool loops; ///< The last frame repeats the first, perhaps further along.
} Timeline;

static inline int timeline_frames(const Timeline *timeline, float seconds)
{
    return (int)(seconds * timeline->rate + 0.5f);
}

/// A Gaussian blur with that deviation in seconds. A steady slope passes unchanged, at the ends too.
float *signal_smooth(const Timeline *timeline, const float *values, float deviation);

/// The median of the values within `reach` seconds either side.
float *signal_median(const Timeline *timeline, const float *values, float reach);

/// Draws straight lines across the frames that are not known. Returns false if none is known.
bool signal_bridge(const Timeline *timeline, float *values, const bool *known);

/// The frame after the run of equal flags that starts at `first`.
int flags_run_end(const Timeline *timeline, const bool *flags, int first);

/// Flips each run of `value` that is shorter than `seconds`, unless it touches an end of the take.
void flags_drop_short(const Timeline *timeline, bool *flags, bool value, float seconds);

/// Also sets the frames within `before` seconds ahead of a set flag, and `after` seconds behind it.
bool *flags_widen(const Timeline *timeline, const bool *flags, float before, float after);

int compare_floats(const void *a, const void *b);

#endif
