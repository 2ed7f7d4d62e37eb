#include "run/quality.h"

#include "core/support/signal.h"

#include <stdlib.h>

/// Speeds count toward the mean up to this, so that a heel that skims in to land does not decide it.
static const float SLIP_CEILING = 0.3f;

void peak_offer(Peak *peak, float value, double time)
{
    if (value > peak->value)
        *peak = (Peak){value, time};
}

Quality quality_measure(const Track *track, float *tick_seconds)
{
    Quality quality = {0};
    double slip_sum = 0;
    int slip_count = 0;
    for (int i = 0; i < track->count; i++) {
        const TrackTick *tick = &track->ticks[i];
        float stillest = INFINITY;
        for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
            const float slip = track_slip(track, i, side);
            stillest = slip >= 0 ? minimum(stillest, slip) : stillest;
            for (int point = 0; point < FOOT_POINTS && tick->grounded_ticks > 0; point++)
                peak_offer(&quality.sink, -tick->soles[side][point].clearance, tick->time);
        }
        if (isfinite(stillest)) {
            slip_sum += minimum(stillest, SLIP_CEILING);
            slip_count++;
            peak_offer(&quality.worst_slip, stillest, tick->time);
        }
        peak_offer(&quality.intrusion, tick->intrusion, tick->time);
    }
    quality.slip = (float)(slip_sum / int_max(slip_count, 1));
    qsort(tick_seconds, (size_t)track->count, sizeof(float), compare_floats);
    quality.median_tick = tick_seconds[track->count / 2];
    quality.slow_tick = tick_seconds[(int)(0.99 * (track->count - 1) + 0.5)];
    return quality;
}

void peak_print_time(Peak peak, FILE *stream)
{
    if (peak.value >= 5e-5f)
        fprintf(stream, ", at %.2f s", peak.time);
    fputc('\n', stream);
}

void quality_print(const Quality *quality, FILE *stream)
{
    fprintf(stream, "Foot slip          %6.2f cm/s on average; %.2f at most", 100.0 * quality->slip,
            100.0 * quality->worst_slip.value);
    peak_print_time(quality->worst_slip, stream);
    fprintf(stream, "Sole penetration   %6.2f cm at most", 100.0 * quality->sink.value);
    peak_print_time(quality->sink, stream);
    fprintf(stream, "Joint penetration  %6.2f cm at most", 100.0 * quality->intrusion.value);
    peak_print_time(quality->intrusion, stream);
    fprintf(stream, "Time per tick      %6.1f us median; 99%% within %.1f\n", 1e6 * quality->median_tick,
            1e6 * quality->slow_tick);
}
