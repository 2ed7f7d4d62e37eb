#include "core/support/signal.h"

#include "math/scalar.h"

#include <stdlib.h>

/// The value at any frame. Past its ends a loop repeats, and anything else is reflected through the end.
static float extended(const Timeline *timeline, const float *values, int frame)
{
    const int last = timeline->count - 1;
    if (last == 0)
        return values[0];
    if (frame >= 0 && frame <= last)
        return values[frame];
    if (timeline->loops) {
        const int laps = (int)floorf((float)frame / (float)last);
        return values[frame - laps * last] + (float)laps * (values[last] - values[0]);
    }
    const int end = frame < 0 ? 0 : last;
    return 2 * values[end] - extended(timeline, values, 2 * end - frame);
}

float *signal_smooth(const Timeline *timeline, const float *values, float deviation)
{
    const int reach = timeline_frames(timeline, 3 * deviation);
    float *weights = ARENA_ARRAY(timeline->arena, float, 2 * reach + 1);
    double total = 0;
    for (int k = -reach; k <= reach; k++) {
        weights[k + reach] = exponential(-0.5f * square((float)k / (deviation * timeline->rate)));
        total += weights[k + reach];
    }
    float *padded = ARENA_ARRAY(timeline->arena, float, timeline->count + 2 * reach);
    for (int i = 0; i < timeline->count + 2 * reach; i++)
        padded[i] = extended(timeline, values, i - reach);
    float *smooth = ARENA_ARRAY(timeline->arena, float, timeline->count);
    for (int frame = 0; frame < timeline->count; frame++) {
        double sum = 0;
        for (int k = 0; k <= 2 * reach; k++)
            sum += (double)weights[k] * padded[frame + k];
        smooth[frame] = (float)(sum / total);
    }
    return smooth;
}

int compare_floats(const void *a, const void *b)
{
    const float first = *(const float *)a;
    const float second = *(const float *)b;
    return (first > second) - (first < second);
}

float *signal_median(const Timeline *timeline, const float *values, float reach)
{
    const int frames = timeline_frames(timeline, reach);
    float *window = ARENA_ARRAY(timeline->arena, float, 2 * frames + 1);
    float *medians = ARENA_ARRAY(timeline->arena, float, timeline->count);
    for (int frame = 0; frame < timeline->count; frame++) {
        int count = 0;
        for (int k = int_max(frame - frames, 0); k <= frame + frames && k < timeline->count; k++)
            window[count++] = values[k];
        qsort(window, (size_t)count, sizeof *window, compare_floats);
        medians[frame] = window[count / 2];
    }
    return medians;
}

bool signal_bridge(const Timeline *timeline, float *values, const bool *known)
{
    for (int first = 0, end = 0; first < timeline->count; first = end) {
        end = flags_run_end(timeline, known, first);
        if (known[first])
            continue;
        if (first == 0 && end == timeline->count)
            return false;
        const float before = values[first > 0 ? first - 1 : end];
        const float after = values[end < timeline->count ? end : first - 1];
        for (int frame = first; frame < end; frame++)
            values[frame] = lerp(before, after, (float)(frame - first + 1) / (float)(end - first + 1));
    }
    return true;
}

int flags_run_end(const Timeline *timeline, const bool *flags, int first)
{
    int end = first + 1;
    while (end < timeline->count && flags[end] == flags[first])
        end++;
    return end;
}

void flags_drop_short(const Timeline *timeline, bool *flags, bool value, float seconds)
{
    for (int first = 0, end = 0; first < timeline->count; first = end) {
        end = flags_run_end(timeline, flags, first);
        const bool inside = first > 0 && end < timeline->count;
        if (flags[first] == value && inside && (float)(end - first) < seconds * timeline->rate)
            for (int frame = first; frame < end; frame++)
                flags[frame] = !value;
    }
}

bool *flags_widen(const Timeline *timeline, const bool *flags, float before, float after)
{
    bool *wide = ARENA_ARRAY(timeline->arena, bool, timeline->count);
    const int period = int_max(timeline->count - 1, 1);
    for (int frame = 0; frame < timeline->count; frame++) {
        const int last = frame + timeline_frames(timeline, before);
        for (int k = frame - timeline_frames(timeline, after); k <= last && !wide[frame]; k++) {
            const int wrapped = (k % period + period) % period;
            wide[frame] = flags[timeline->loops ? wrapped : int_clamp(k, 0, timeline->count - 1)];
        }
    }
    return wide;
}
