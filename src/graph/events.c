#include "graph/events.h"

#include <string.h>

static const float RECENCY = 0.2f; ///< Seconds within which two clips' instants are taken for one.

void events_begin(Events *events, float dt)
{
    events->count = 0;
    for (int i = 0; i < RECENT_EVENTS; i++)
        events->recent[i].time_left = maximum(events->recent[i].time_left - dt, 0);
    const int count = events->window_count;
    events->window_count = 0;
    for (const OpenWindow *window = events->windows; window < events->windows + count; window++)
        if (window->state == WINDOW_INSIDE)
            events->windows[events->window_count++] = (OpenWindow){window->name, window->clip, WINDOW_UNSEEN};
}

void events_add(Events *events, Event event)
{
    event.number = ++events->totals[event.kind == AMBLE_EVENT_FOOTSTEP];
    if (events->count < MAX_EVENTS)
        events->list[events->count++] = event;
    else
        events->lost++;
}

static void add_instant(Events *events, int clip, uint32_t name)
{
    int oldest = 0;
    for (int i = 0; i < RECENT_EVENTS; i++) {
        if (events->recent[i].time_left > 0 && events->recent[i].name == name &&
            events->recent[i].clip != clip)
            return;
        if (events->recent[i].time_left < events->recent[oldest].time_left)
            oldest = i;
    }
    events->recent[oldest].name = name;
    events->recent[oldest].clip = clip;
    events->recent[oldest].time_left = RECENCY;
    events_add(events, (Event){.kind = AMBLE_EVENT_CLIP, .name = name, .clip = clip});
}

/// Notes that a clip has been inside a window, and begins that if it is not open.
static void touch_window(Events *events, int clip, const Notify *notify, WindowState state)
{
    OpenWindow *window = events->windows;
    while (window < events->windows + events->window_count && window->name != notify->name)
        window++;
    if (window == events->windows + MAX_OPEN_WINDOWS) {
        events->lost++;
        return;
    }
    if (window == events->windows + events->window_count) {
        events->windows[events->window_count++] = (OpenWindow){notify->name, clip, WINDOW_UNSEEN};
        events_add(events, (Event){.kind = AMBLE_EVENT_CLIP,
                                   .name = notify->name,
                                   .clip = clip,
                                   .duration = notify->duration});
    }
    if ((uint32_t)state > window->state)
        window->state = state;
}

void events_add_clip(Events *events, const amble_pack *pack, int index, float from, float to)
{
    const Clip *clip = &pack->clips[index];
    NotifyIterator iterator = clip_notifies_between(pack, clip, clip->events, from, to);
    for (const Notify *notify = notify_next(&iterator); notify; notify = notify_next(&iterator)) {
        if (notify->duration > 0)
            touch_window(events, index, notify, WINDOW_CROSSED);
        else
            add_instant(events, index, notify->name);
    }
    const float now = clip_time(clip, to);
    const Notify *first = pack->notifies + clip->events.first;
    for (const Notify *notify = first; notify < first + clip->events.count; notify++)
        if (notify_is_open(clip, notify, now))
            touch_window(events, index, notify, WINDOW_INSIDE);
}

void events_end_windows(Events *events)
{
    for (const OpenWindow *window = events->windows; window < events->windows + events->window_count;
         window++)
        if (window->state != WINDOW_INSIDE)
            events_add(events,
                       (Event){.kind = AMBLE_EVENT_WINDOW_END, .name = window->name, .clip = window->clip});
}

bool events_in_window(const Events *events, const amble_pack *pack, const char *name)
{
    for (const OpenWindow *window = events->windows; window < events->windows + events->window_count;
         window++)
        if (strcmp(pack_text(pack, window->name), name) == 0)
            return true;
    return false;
}
