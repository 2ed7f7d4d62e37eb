/// The events of one tick.
#ifndef AMBLE_GRAPH_EVENTS_H
#define AMBLE_GRAPH_EVENTS_H

#include "math/vector.h"

#include <amble/amble.h>

enum {
    MAX_EVENTS = 8, ///< In a tick. Later ones are dropped.
    RECENT_EVENTS = 4
};

typedef struct Event {
    Vec3 position; ///< From the capsule's bottom.
    uint32_t kind; ///< An AMBLE_EVENT_ value.
    uint32_t name; ///< The name of a clip's event, in the pack's strings.
    uint32_t foot;
    uint32_t surface;
    uint32_t body;
    uint32_t number; ///< Set by events_add.
} Event;

typedef struct Events {
    int count;
    Event list[MAX_EVENTS];
    struct {
        uint32_t name;
        int32_t clip;
        float time_left;
    } recent[RECENT_EVENTS];
    uint32_t totals[2]; ///< Footsteps are counted apart, since only a tick that makes bones has them.
} Events;

/// Empties the list for a new tick.
void events_begin(Events *events, float dt);

void events_add(Events *events, Event event);

/// An id made from what the event is and how many came before it, and not from the time: after a rollback
/// with slightly different input, a step that lands a tick later is still the same step.
uint64_t event_id(const Event *event);

/// Adds a clip's event, unless another clip has just given the same one, as clips in a blend do.
void events_add_notify(Events *events, int clip, uint32_t name);

#endif
