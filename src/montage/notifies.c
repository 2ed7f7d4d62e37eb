#include "montage/notifies.h"

#include "base/memory.h"

#include <string.h>

void montage_events_drop_published(MontageEvents *events)
{
    for (int i = 0; i < events->published; i++)
        events->earlier[events->list[i].slot]++;
    const int left = events->count - events->published;
    memmove(events->list, events->list + events->published, sizeof *events->list * (size_t)left);
    memset(events->list + left, 0, sizeof *events->list * (size_t)events->published);

    events->count = left;
    events->published = 0;
}

static void add(const Notifier *notifier, uint32_t kind, uint32_t name, float duration)
{
    MontageEvents *events = notifier->events;
    const int waiting = events->count - events->published;
    if (events->count == COUNT_OF(events->list) ||
        waiting >= MAX_MONTAGE_EVENTS - (kind == AMBLE_EVENT_CLIP ? KEPT_FOR_ENDS : 0))
        events->lost++;
    else
        events->list[events->count++] =
            (MontageEvent){name, notifier->clip, duration, (uint8_t)kind, .slot = (uint8_t)notifier->slot};
}

static void begin(const Notifier *notifier, const Notify *notify)
{
    add(notifier, AMBLE_EVENT_CLIP, notify->name, notify->duration);
}

static void end(const Notifier *notifier, const Notify *notify)
{
    add(notifier, AMBLE_EVENT_WINDOW_END, notify->name, 0);
}

/// Ends the windows whose ends lie after `from` and no later than `to`, the earliest first.
static void end_windows(const Notifier *notifier, float from, float to)
{
    const Clip *clip = &notifier->pack->clips[notifier->clip];
    const Notify *first = notifier->pack->notifies + clip->events.first;
    while (from < to) {
        float earliest = to;
        for (const Notify *notify = first; notify < first + clip->events.count; notify++)
            if (notify_end(clip, notify) > maximum(from, notify->time))
                earliest = minimum(earliest, notify_end(clip, notify));
        for (const Notify *notify = first; notify < first + clip->events.count; notify++)
            if (notify_end(clip, notify) == earliest && earliest > notify->time)
                end(notifier, notify);
        from = earliest;
    }
}

void notify_played(const Notifier *notifier, float from, float to)
{
    const Clip *clip = &notifier->pack->clips[notifier->clip];
    const Notify *first = notifier->pack->notifies + clip->events.first;
    float reached = from;
    for (const Notify *notify = first; notify < first + clip->events.count; notify++) {
        if (notify->time < from || (notify->time >= to && to < clip_duration(clip)))
            continue;
        end_windows(notifier, reached, notify->time);
        reached = notify->time;
        begin(notifier, notify);
        if (notify->duration > 0 && notify_end(clip, notify) <= notify->time)
            end(notifier, notify);
    }
    end_windows(notifier, reached, to);
}

void notify_jumped(const Notifier *notifier, float from, float to)
{
    const Clip *clip = &notifier->pack->clips[notifier->clip];
    const Notify *first = notifier->pack->notifies + clip->events.first;
    for (const Notify *notify = first; notify < first + clip->events.count; notify++)
        if (notify_is_open(clip, notify, from) && !notify_is_open(clip, notify, to))
            end(notifier, notify);
    for (const Notify *notify = first; notify < first + clip->events.count; notify++)
        if (!notify_is_open(clip, notify, from) && notify_is_open(clip, notify, to))
            begin(notifier, notify);
}

void notify_ended(const Notifier *notifier, uint32_t kind)
{
    add(notifier, kind, notifier->pack->clips[notifier->clip].name, 0);
}
