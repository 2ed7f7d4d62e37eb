/// The cosmetic events of one tick: footsteps, and the notifies of the clips that a controller or an action
/// plays. A montage's are in montage/notifies.h.
#ifndef AMBLE_GRAPH_EVENTS_H
#define AMBLE_GRAPH_EVENTS_H

#include "pack/clip.h"

#include <amble/amble.h>

enum {
    MAX_EVENTS = 16, ///< In a tick. Later ones are counted as lost.
    RECENT_EVENTS = 4,
    MAX_OPEN_WINDOWS = 12
};

typedef struct Event {
    Vec3 position; ///< From the capsule's bottom.
    uint32_t kind; ///< An AMBLE_EVENT_ value.
    uint32_t name; ///< The name of a clip's event, in the pack's strings.
    int32_t clip;
    float duration;
    uint32_t foot;
    uint32_t surface;
    uint32_t body;
    uint32_t number; ///< Set by events_add.
} Event;

typedef enum WindowState {
    WINDOW_UNSEEN,  ///< It was open in the last tick, and no clip has been inside it in this one so far.
    WINDOW_CROSSED, ///< A clip was inside it in this tick, and none is now.
    WINDOW_INSIDE
} WindowState;

/// The windows of one name in all playing clips count as one, so a blend does not begin it twice.
typedef struct OpenWindow {
    uint32_t name;
    int32_t clip;
    uint32_t state; ///< A WindowState.
} OpenWindow;

typedef struct Events {
    int count;
    Event list[MAX_EVENTS];
    struct {
        uint32_t name;
        int32_t clip;
        float time_left;
    } recent[RECENT_EVENTS];
    int window_count;
    OpenWindow windows[MAX_OPEN_WINDOWS];
    uint32_t totals[2]; ///< Footsteps are counted apart, since only a tick that makes bones has them.
    uint32_t lost;
} Events;

/// Empties the list for a new tick.
void events_begin(Events *events, float dt);

void events_add(Events *events, Event event);

/// Adds the notifies that a clip passes between two times, of which the second is not wrapped. An instant
/// that another clip has just given is left out, as clips in a blend would give it twice.
void events_add_clip(Events *events, const amble_pack *pack, int index, float from, float to);

/// Once every clip has been added, ends the windows that none is inside.
void events_end_windows(Events *events);

/// Whether a window with that name was open at any moment of this tick.
bool events_in_window(const Events *events, const amble_pack *pack, const char *name);

#endif
