#include "pack/clip.h"

#include "base/float_mode.h"
#include "base/memory.h"

#include <string.h>

/// Times are held to this many laps, or frames past an end, so that they fit an int.
#define MOST_REPEATS 1e6f

/// A time as whole laps of a loop, and what is left.
typedef struct Lap {
    int count;
    float time;
} Lap;

static inline Lap clip_lap(const Clip *clip, float time)
{
    const float duration = clip_duration(clip);
    if (time > 0 && time < duration)
        return (Lap){0, time};
    if (!clip_loops(clip))
        return (Lap){0, clamp(time, 0, duration)};
    const float count = floorf(clamp(time / duration, -MOST_REPEATS, MOST_REPEATS));
    const float left = maximum(time - count * duration, 0);
    return left < duration ? (Lap){(int)count, left} : (Lap){(int)count + 1, 0};
}

float clip_time(const Clip *clip, float time)
{
    return clip_lap(clip, time).time;
}

FrameTime clip_frame_time(const Clip *clip, float time)
{
    const float position = clip_time(clip, time) * clip->rate;
    const int frame = int_min((int)position, (int)clip->frame_count - 2);
    return (FrameTime){frame, minimum(position - (float)frame, 1)};
}

/// A root-motion step taken any number of times, by doubling. A fraction of a step is straight.
static Root root_repeat(Root step, float times)
{
    const float count = minimum(times, MOST_REPEATS);
    const Root rest = root_lerp((Root){VEC3_ZERO, 0}, step, count - floorf(count));
    Root total = {VEC3_ZERO, 0};
    for (int bits = (int)count; bits; bits >>= 1) {
        if (bits & 1)
            total = root_advance(total, step);
        step = root_advance(step, step);
    }
    return root_advance(total, rest);
}

/// Where a root gets to if it goes on from `end` as it came there from `start`.
static Root root_beyond(Root start, Root end, float times)
{
    return root_advance(end, root_repeat(root_step(start, end), times));
}

/// The root at a time within the clip, some laps on.
static Root root_on_lap(const amble_pack *pack, const Clip *clip, Lap lap)
{
    const Root *roots = pack->roots + clip->first_root;
    const FrameTime frame_time = clip_frame_time(clip, lap.time);
    const Root within = root_lerp(roots[frame_time.frame], roots[frame_time.frame + 1], frame_time.alpha);
    if (lap.count == 0)
        return within;
    const Root first = roots[0];
    const Root last = roots[clip->frame_count - 1];
    const Root start = lap.count > 0 ? root_beyond(first, last, (float)(lap.count - 1))
                                     : root_beyond(last, first, (float)-lap.count);
    return root_advance(start, root_step(first, within));
}

Root clip_root(const amble_pack *pack, const Clip *clip, float time)
{
    const Root *first = pack->roots + clip->first_root;
    const Root *last = first + clip->frame_count - 1;
    const float duration = clip_duration(clip);
    if (!clip_loops(clip) && time < 0)
        return root_beyond(first[1], first[0], -time * clip->rate);
    if (!clip_loops(clip) && time > duration)
        return root_beyond(last[-1], last[0], (time - duration) * clip->rate);
    return root_on_lap(pack, clip, clip_lap(clip, time));
}

Root clip_root_step(const amble_pack *pack, const Clip *clip, float from, float to)
{
    if (!clip_loops(clip))
        return root_step(clip_root(pack, clip, from), clip_root(pack, clip, to));
    // Laps that both times have behind them would only cost precision.
    const Lap start = clip_lap(clip, from);
    const Lap end = clip_lap(clip, to);
    return root_step(root_on_lap(pack, clip, (Lap){0, start.time}),
                     root_on_lap(pack, clip, (Lap){end.count - start.count, end.time}));
}

Vec3 clip_acceleration(const amble_pack *pack, const Clip *clip, float time)
{
    const float reach = 0.2f; // Seconds to either side.
    if (clip_loops(clip) &&
        pack->roots[clip->first_root + clip->frame_count - 1].yaw == pack->roots[clip->first_root].yaw)
        return VEC3_ZERO;
    const Root now = clip_root(pack, clip, time);
    const Vec3 middle = vec3_lerp(clip_root(pack, clip, time - reach).position,
                                  clip_root(pack, clip, time + reach).position, 0.5f);
    return vec3_turn(vec3_scale(vec3_flat(vec3_sub(middle, now.position)), 2 / square(reach)), -now.yaw);
}

uint32_t clip_tags(const amble_pack *pack, const Clip *clip, int frame)
{
    const Span *span = pack->spans + clip->spans.first;
    const Span *last = span + clip->spans.count - 1;
    while (span < last && frame >= (int)span[1].frames.first)
        span++;
    return span->tags;
}

static float curve_value(const amble_pack *pack, const Curve *curve, FrameTime frame_time)
{
    if (curve->samples.count == 0)
        return curve->low;
    const uint16_t *samples = pack->samples + curve->samples.first + frame_time.frame;
    return curve->low + curve->step * lerp(samples[0], samples[1], frame_time.alpha);
}

float clip_curve(const amble_pack *pack, const Clip *clip, uint32_t index, float time)
{
    const Curve *curves = pack->curves + clip->curves.first;
    for (uint32_t i = 0; i < clip->curves.count; i++)
        if (curves[i].index == index)
            return curve_value(pack, &curves[i], clip_frame_time(clip, time));
    return 0;
}

void clip_add_curves(const amble_pack *pack, const Clip *clip, float time, float weight,
                     float values[MAX_CURVES])
{
    const Curve *curves = pack->curves + clip->curves.first;
    const FrameTime frame_time = clip_frame_time(clip, time);
    for (uint32_t i = 0; i < clip->curves.count; i++)
        values[curves[i].index] += weight * curve_value(pack, &curves[i], frame_time);
}

bool clip_in_window(const amble_pack *pack, const Clip *clip, const char *name, float from, float to)
{
    const Notify *events = pack->notifies + clip->events.first;
    for (const Notify *event = events; event < events + clip->events.count; event++)
        if (event->duration > 0 && from < notify_end(clip, event) &&
            (event->time <= from || event->time < to) && strcmp(pack_text(pack, event->name), name) == 0)
            return true;
    return false;
}

/// How many of the notifies are behind a time within the clip. At its end, all are.
static int notifies_behind(const NotifyIterator *iterator, const Clip *clip, float time)
{
    int low = time < clip_duration(clip) ? 0 : iterator->count;
    for (int high = iterator->count; low < high;) {
        const int middle = (low + high) / 2;
        if (iterator->notifies[middle].time < time)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

NotifyIterator clip_notifies_between(const amble_pack *pack, const Clip *clip, Range notifies, float from,
                                     float to)
{
    NotifyIterator iterator = {.notifies = pack->notifies + notifies.first, .count = (int)notifies.count};
    const Lap start = clip_lap(clip, from);
    const Lap end = clip_lap(clip, to);
    const int laps = int_clamp(end.count - start.count, -1, 2);
    iterator.next = notifies_behind(&iterator, clip, start.time);
    iterator.left =
        int_clamp(laps * iterator.count + notifies_behind(&iterator, clip, end.time) - iterator.next, 0,
                  iterator.count);
    return iterator;
}

const Notify *notify_next(NotifyIterator *iterator)
{
    if (iterator->left == 0)
        return NULL;
    iterator->left--;
    return &iterator->notifies[iterator->next++ % iterator->count];
}

bool amble_pack_clip(const amble_pack *pack, uint32_t index, amble_clip *clip)
{
    REENTER_IN_DEFAULT_MODE(bool, amble_pack_clip(pack, index, clip));
    if (index >= (uint32_t)pack->clip_count)
        return false;
    const Clip *stored = &pack->clips[index];
    const amble_clip found = {.duration = clip_duration(stored), .name = pack_text(pack, stored->name)};
    sized_write(clip, &found, sizeof found);
    return true;
}

int32_t amble_pack_find_clip(const amble_pack *pack, const char *name)
{
    for (int clip = 0; name && clip < pack->clip_count; clip++)
        if (strcmp(pack_text(pack, pack->clips[clip].name), name) == 0)
            return clip;
    return name && role_is_for_games(role_parse(name)) ? pack_clip_for_role(pack, name) : -1;
}
