#include "playground/timeline.h"

#include <string.h>

static Transition present_state(const ReplayView *replay_view)
{
    const Simulation *view = &replay_view->view;
    amble_state state = {.size = sizeof state};
    amble_character_state(view->archetype, view->character, &state);
    Transition present = {replay_view->tick, replay_view->time, state.name, state.reason};
    amble_playing playing = {.size = sizeof playing};
    if (!state.name[0] && amble_character_playing(view->archetype, view->character, 0, &playing)) {
        present.name = playing_clip_name(view->pack, &playing);
        present.reason = playing.label;
    }
    return present;
}

static bool find_transitions(ReplayTimeline *timeline, amble_error *error)
{
    ReplayView *replay_view = &timeline->replay_view;
    timeline->transitions = ARENA_ARRAY(&replay_view->arena, Transition, replay_view->tick_count);
    for (int tick = 0; tick < replay_view->tick_count; tick++) {
        if (!replay_view_seek(replay_view, tick, error))
            return false;
        const Transition present = present_state(replay_view);
        if (tick == 0 ||
            strcmp(present.name, timeline->transitions[timeline->transition_count - 1].name) != 0)
            timeline->transitions[timeline->transition_count++] = present;
    }
    timeline->first_time = timeline->transitions[0].time;
    timeline->last_time = replay_view->time;
    return true;
}

bool timeline_open(ReplayTimeline *timeline, const Simulation *live, const char *path, amble_error *error)
{
    *timeline = (ReplayTimeline){0};
    return replay_view_open(&timeline->replay_view, live, path, error) &&
           ((find_transitions(timeline, error) &&
             (!path || replay_view_seek(&timeline->replay_view, 0, error))) ||
            FAIL_AT(error, "%s", path ? path : "the timeline"));
}

void timeline_close(ReplayTimeline *timeline)
{
    replay_view_close(&timeline->replay_view);
    *timeline = (ReplayTimeline){0};
}

int timeline_transition_at(const ReplayTimeline *timeline, int tick)
{
    int index = timeline->transition_count - 1;
    while (index > 0 && timeline->transitions[index].tick > tick)
        index--;
    return index;
}

/// The tick under the pointer, while it drags from the strip; otherwise -1.
static int pointed_tick(ReplayTimeline *timeline, const Controls *controls, Spot screen)
{
    const Rect card = timeline_rect(screen);
    const float x = controls->pointer[0] * screen.x - (float)card.x;
    const float y = controls->pointer[1] * screen.y - (float)card.y;
    if (controls->pressed[ACTION_POINT])
        timeline->dragging = x >= 0 && x <= (float)card.width && y >= 0 && y <= PADDING + 2 * ROW;
    const bool points = timeline->dragging;
    timeline->dragging &= controls->on[ACTION_POINT];
    const float fraction = ramp(x, PADDING, (float)(card.width - PADDING));
    return points ? (int)roundf(fraction * (float)(timeline->replay_view.tick_count - 1)) : -1;
}

/// The tick that the player asks for, or -1.
static int chosen_tick(ReplayTimeline *timeline, const Controls *controls, Spot screen)
{
    const int tick = timeline->replay_view.tick;
    const int next = timeline_transition_at(timeline, tick) + 1;
    if (controls->pressed[ACTION_EARLIER])
        return int_max(tick - 1, 0);
    if (controls->pressed[ACTION_LATER] || controls->pressed[ACTION_STEP])
        return tick + 1;
    if (controls->pressed[ACTION_LAST_STATE])
        return timeline->transitions[timeline_transition_at(timeline, tick - 1)].tick;
    if (controls->pressed[ACTION_NEXT_STATE])
        return next < timeline->transition_count ? timeline->transitions[next].tick
                                                 : timeline->replay_view.tick_count;
    return pointed_tick(timeline, controls, screen);
}

bool timeline_update(ReplayTimeline *timeline, Controls *controls, Spot screen, float seconds,
                     amble_error *error)
{
    ReplayView *replay_view = &timeline->replay_view;
    const int last = replay_view->tick_count - 1;
    const double duration = timeline->last_time - timeline->first_time;
    int tick = chosen_tick(timeline, controls, screen);
    timeline->jumped = tick >= 0;
    controls->on[ACTION_PAUSE] |= tick >= 0;
    if (tick < 0) {
        if (!controls->on[ACTION_PAUSE] && duration > 0)
            timeline->accumulator = fmin(timeline->accumulator + (double)seconds * last / duration, last);
        const int due = (int)(timeline->accumulator + 1e-3); // A frame of one tick's length shows each tick.
        timeline->accumulator -= due;
        tick = replay_view->tick + due;
    }
    tick = int_min(tick, last);
    // A debug view that has just been turned on needs the tick again, for its lines.
    bool redraws = false;
    for (InputAction action = ACTION_SKELETON; action <= ACTION_LAYERS; action++)
        redraws |= controls->pressed[action];
    return (tick == replay_view->tick && !redraws) || replay_view_seek(replay_view, tick, error);
}
