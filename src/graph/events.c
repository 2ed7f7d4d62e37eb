#include "graph/events.h"

#include "base/hash.h"

static const float RECENCY = 0.2f;

void events_begin(Events *events, float dt)
{
    events->count = 0;
    for (int i = 0; i < RECENT_EVENTS; i++)
        events->recent[i].time_left = maximum(events->recent[i].time_left - dt, 0);
}

void events_add(Events *events, Event event)
{
    event.number = ++events->totals[event.kind == AMBLE_EVENT_FOOTSTEP];
    if (events->count < MAX_EVENTS)
        events->list[events->count++] = event;
}

uint64_t event_id(const Event *event)
{
    const uint32_t what[] = {event->kind, event->name, event->foot};
    return (uint64_t)event->number << 32 | (uint32_t)hash_bytes(what, sizeof what);
}

void events_add_notify(Events *events, int clip, uint32_t name)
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
    events_add(events, (Event){.kind = AMBLE_EVENT_CLIP, .name = name});
}
