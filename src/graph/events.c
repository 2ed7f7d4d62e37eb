#include "graph/events.h"

static const float RECENCY = 0.2f;

void events_begin(Events *events, float dt)
{
    events->count = 0;
    for (int i = 0; i < RECENT_EVENTS; i++)
        events->recent[i].time_left = maximum(events->recent[i].time_left - dt, 0);
}

void events_add(Events *events, Event event)
{
    if (events->count < MAX_EVENTS)
        events->list[events->count++] = event;
}

void events_add_cue(Events *events, int clip, uint32_t name)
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
