/// Everything about a clip at a time, except its joints. Any time is safe, even NaN.
#ifndef AMBLE_PACK_CLIP_H
#define AMBLE_PACK_CLIP_H

#include "pack/keys.h"
#include "pack/pack.h"

#include <float.h>

static inline float clip_duration(const Clip *clip)
{
    return (float)(clip->frame_count - 1) / clip->rate;
}

static inline bool clip_loops(const Clip *clip)
{
    return (clip->flags & CLIP_LOOPS) != 0;
}

static inline const Keys *clip_keys(const amble_pack *pack, const Clip *clip)
{
    return (const Keys *)(pack->keys + clip->keys.first);
}

/// A time brought into the clip: wrapped if it loops, else clamped.
float clip_time(const Clip *clip, float time);

/// A time as a frame that has another after it, and the fraction of the way to that one.
typedef struct FrameTime {
    int frame;
    float alpha;
} FrameTime;

FrameTime clip_frame_time(const Clip *clip, float time);

/// Where the root is. Outside the clip it goes on: lap after lap for a loop, and for any other clip at the
/// speed and turning rate of the nearer end.
Root clip_root(const amble_pack *pack, const Clip *clip, float time);

/// How the root moves between two such times, in its frame at the first.
Root clip_root_step(const amble_pack *pack, const Clip *clip, float from, float to);

/// The root's horizontal acceleration, in its own frame, smoothed over about a step.
Vec3 clip_acceleration(const amble_pack *pack, const Clip *clip, float time);

/// The TAG_ bits of a frame.
uint32_t clip_tags(const amble_pack *pack, const Clip *clip, int frame);

/// The value of one of the pack's curves; 0 if the clip lacks it.
float clip_curve(const amble_pack *pack, const Clip *clip, uint32_t index, float time);

/// Adds each of the clip's curves, times a weight, to its entry among the pack's.
void clip_add_curves(const amble_pack *pack, const Clip *clip, float time, float weight,
                     float values[MAX_CURVES]);

/// When a notify's window ends, which is no later than its clip does. It is rounded down, so that one
/// that was meant to end with a section does not reach into the next.
static inline float notify_end(const Clip *clip, const Notify *notify)
{
    return minimum((notify->time + notify->duration) * (1 - 4 * FLT_EPSILON), clip_duration(clip));
}

/// Whether a time is strictly inside a notify's window.
static inline bool notify_is_open(const Clip *clip, const Notify *notify, float time)
{
    return notify->time < time && time < notify_end(clip, notify);
}

/// Whether a window with that name holds `from`, or any time after that and before `to`. Neither is wrapped.
bool clip_in_window(const amble_pack *pack, const Clip *clip, const char *name, float from, float to);

/// Iterates over the notifies that playback has crossed:
///
///     NotifyIterator iterator = clip_notifies_between(pack, clip, clip->events, time, time + step);
///     for (const Notify *notify; (notify = notify_next(&iterator));)
typedef struct NotifyIterator {
    const Notify *notifies;
    int count;
    int next;
    int left;
} NotifyIterator;

/// The clip's markers or events from `from` up to but not at `to`, in order, and each at most once however
/// many laps that is. `to` is not wrapped. One at the very end counts when the end is reached.
NotifyIterator clip_notifies_between(const amble_pack *pack, const Clip *clip, Range notifies, float from,
                                     float to);

/// NULL after the last.
const Notify *notify_next(NotifyIterator *iterator);

#endif
