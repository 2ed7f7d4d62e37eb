/// How well the feet behaved in a run, and what it cost.
#ifndef AMBLE_RUN_QUALITY_H
#define AMBLE_RUN_QUALITY_H

#include "run/track.h"

/// The largest value of a measure, and when it came.
typedef struct Peak {
    float value;
    double time;
} Peak;

void peak_offer(Peak *peak, float value, double time);

/// Ends a line with a peak's time, unless the peak prints as nothing.
void peak_print_time(Peak peak, FILE *stream);

/// In metres and seconds.
typedef struct Quality {
    float slip; ///< The mean speed of the stillest foot point that bears weight.
    Peak worst_slip;
    Peak sink;      ///< The depth of a sole below the surface, while on the ground.
    Peak intrusion; ///< The depth of any joint in the floor or a box.
    float median_tick;
    float slow_tick; ///< The 99th percentile.
} Quality;

/// `tick_seconds` has one value for each of the track's ticks, and is left sorted.
Quality quality_measure(const Track *track, float *tick_seconds);

void quality_print(const Quality *quality, FILE *stream);

#endif
