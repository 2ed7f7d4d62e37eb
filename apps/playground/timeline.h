/// Going back through what has been played, or through a recording, tick by tick.
#ifndef AMBLE_PLAYGROUND_TIMELINE_H
#define AMBLE_PLAYGROUND_TIMELINE_H

#include "playground/card.h"
#include "playground/controls.h"
#include "scenario/replay_view.h"

/// A tick in which another state began. Without a state machine, each new clip counts as one.
typedef struct Transition {
    int tick;
    double time;
    const char *name;
    const char *reason;
} Transition;

/// `ReplayTimeline timeline = {0};` is closed.
typedef struct ReplayTimeline {
    ReplayView replay_view;
    Transition *transitions; ///< The first is at tick 0.
    int transition_count;
    double first_time;
    double last_time;
    double accumulator; ///< Ticks, while it plays.
    bool dragging;
    bool jumped; ///< The last update went further than playing would have.
} ReplayTimeline;

/// Opens a file at its start, or else the live simulation's past at its end. Call timeline_close even if it
/// fails.
bool timeline_open(ReplayTimeline *timeline, const Simulation *live, const char *path, amble_error *error);
void timeline_close(ReplayTimeline *timeline);

static inline bool timeline_is_open(const ReplayTimeline *timeline)
{
    return timeline->replay_view.replay != NULL;
}

/// Plays on for some seconds, unless it is paused, and obeys the keys and the pointer. Any of those pauses
/// it.
bool timeline_update(ReplayTimeline *timeline, Controls *controls, Spot screen, float seconds,
                     amble_error *error);

/// The strip of states, the latest transitions and the curves.
void timeline_add_card(const ReplayTimeline *timeline, const Hud *hud, Frame *frame);

/// Where the card goes in a window of some size, at a scale of 1. Its strip is the first row.
Rect timeline_rect(Spot screen);

/// The last transition at or before a tick.
int timeline_transition_at(const ReplayTimeline *timeline, int tick);

#endif
