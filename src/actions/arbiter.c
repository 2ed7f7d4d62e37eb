#include "actions/arbiter.h"

/// Seconds that a body which is off its feet, perhaps upside down, takes to come to a montage's pose.
static const float RIGHTING_TIME = 0.55f;

/// Who has the capsule.
typedef enum Holder {
    HELD_BY_CONTROLLER, ///< Also while an action blends out, and under a game's controller.
    HELD_BY_NOBODY,     ///< It has just been placed, and has yet to find the ground.
    HELD_BY_MONTAGE,
    HELD_BY_HOST,
    HELD_BY_ACTION,
    HOLDER_COUNT
} Holder;

// clang-format off
static const bool MAY_INTERRUPT[ACTION_PRIORITIES][HOLDER_COUNT] = {
    //                    controller  nobody  montage  host   action
    [ACTION_VOLUNTARY] = {true,       false,  false,   false, false},
    [ACTION_FORCED] =    {true,       true,   true,    true,  true},
    [ACTION_CONTROLLER] = {true,      true,   true,    false, false},
};
// clang-format on

static Holder holder(const Tick *tick, bool host_moves)
{
    if (tick->action->drives && !tick->action->is_controller)
        return HELD_BY_ACTION;
    if (host_moves)
        return HELD_BY_HOST;
    if (montages_move_capsule(tick->montages) || montages_take_control(tick->montages))
        return HELD_BY_MONTAGE;
    return tick->mover->just_teleported ? HELD_BY_NOBODY : HELD_BY_CONTROLLER;
}

bool arbiter_allows(const Tick *tick, bool host_moves, ActionPriority priority)
{
    return MAY_INTERRUPT[priority][holder(tick, host_moves)];
}

/// Plays a released action's clip on, or cuts it short.
static void blend_out(ActionState *action, const Tick *tick)
{
    const amble_pack *pack = tick->rig->pack;
    const bool wanted_elsewhere =
        vec3_length(tick->intent->move.stick) > 0 || tick->mover->crouched || !tick_is_grounded(tick);
    if (wanted_elsewhere || player_time_left(&(Player){action->clip, action->time}, pack) <= 0)
        action_end(action);
    else
        action_advance(action, pack, tick->dt);
}

/// The active action's index in the arbiter's list, or -1.
static int find_owner(const Arbiter *arbiter)
{
    for (int i = 0; i < arbiter->count && arbiter->state->is_active; i++)
        if (arbiter->contexts[i].module.index == arbiter->state->owner)
            return i;
    return -1;
}

bool arbiter_move(const Arbiter *arbiter)
{
    ActionState *state = arbiter->state;
    state->pending_mode = 0;
    state->steers = false;
    for (int i = 0; i < arbiter->count; i++)
        arbiter->actions[i]->before_move(
            &arbiter->contexts[i],
            arbiter_allows(arbiter->tick, arbiter->host_moves, arbiter->actions[i]->priority));
    state->just_ended = maximum(state->just_ended - arbiter->tick->dt, 0);
    const int owner = find_owner(arbiter);
    if (owner < 0)
        return false;
    if (arbiter->host_moves && !MAY_INTERRUPT[arbiter->actions[owner]->priority][HELD_BY_HOST])
        action_end(state);
    else if (!state->drives)
        blend_out(state, arbiter->tick);
    return state->is_active && arbiter->actions[owner]->move(&arbiter->contexts[owner]);
}

void arbiter_after_move(const Arbiter *arbiter)
{
    for (int i = 0; i < arbiter->count; i++)
        if (arbiter->actions[i]->after_move &&
            arbiter_allows(arbiter->tick, arbiter->host_moves, arbiter->actions[i]->priority))
            arbiter->actions[i]->after_move(&arbiter->contexts[i]);
}

bool arbiter_yield(ActionState *state, float blend_time)
{
    if (state->drives && state->is_controller)
        return false;
    const bool drove = state->drives || state->steers;
    state->pending_mode = 0;
    state->steers = false;
    if (state->is_active) {
        const float least = state->drives && state->off_feet ? RIGHTING_TIME : state->blend_out;
        state->blend_out = blend_time > 0 ? maximum(blend_time, least) : CUT_TIME;
        action_end(state);
    }
    return drove;
}

void arbiter_teleport(ActionState *state)
{
    state->pending_mode = state->steers ? 0 : state->pending_mode;
    state->steers = false;
    if (state->drives && state->is_anchored)
        action_end(state);
}
