#include "character/actions.h"

TraversalContext character_climber(const amble_archetype *archetype, const amble_character *character,
                                   const Tick *tick)
{
    return (TraversalContext){&archetype->settings.traversal, &archetype->settings.rules, &archetype->moves,
                              &character->body.attributes, tick};
}

static bool is_free(const amble_character *character)
{
    return !character->body.action.drives && !character->mover.just_placed &&
           !slot_moves_capsule(&character->body.slots[AMBLE_SLOT_FULL_BODY]);
}

bool actions_may_climb(const amble_archetype *archetype, const amble_character *character)
{
    const TraversalSettings *settings = &archetype->settings.traversal;
    const Action *action = &character->body.action;
    const bool is_tumbling = action->mode == AMBLE_MODE_RAGDOLL && action->just_ended > 0;
    return settings->enabled != 0 && is_free(character) && !is_tumbling &&
           -character->mover.velocity.y <= settings->fastest_catch;
}

/// The host's montages would hide what an action does with the arms.
static void clear_slots(Body *body)
{
    for (int slot = 0; slot < SLOT_COUNT && body->action.drives; slot++)
        slot_stop(&body->slots[slot], body->action.switch_time);
}

static void start_roll(const amble_archetype *archetype, amble_character *character, const Tick *tick,
                       bool landing)
{
    Body *body = &character->body;
    const TraversalContext context = character_climber(archetype, character, tick);
    body->traversal.run_up_left = 0;
    roll_begin(&body->roll, &archetype->settings.roll, &context, landing, &body->action);
    clear_slots(body);
}

static void start_what_is_asked(const amble_archetype *archetype, amble_character *character,
                                const Tick *tick)
{
    Body *body = &character->body;
    if (tick->intent->roll && tick_is_grounded(tick) && is_free(character))
        start_roll(archetype, character, tick, false);
    if (!actions_may_climb(archetype, character)) {
        body->traversal.run_up_left = 0;
        return;
    }
    const TraversalContext context = character_climber(archetype, character, tick);
    traversal_try(&body->traversal, &context, &body->action, &character->intent.move);
    clear_slots(body);
}

bool actions_move(const amble_archetype *archetype, amble_character *character, const Tick *tick)
{
    Body *body = &character->body;
    Action *action = &body->action;
    start_what_is_asked(archetype, character, tick);
    if (action_is(action, AMBLE_MODE_TRAVERSE))
        return traversal_move(&body->traversal, tick, action, &character->mover);
    if (!action->drives)
        action_play_tail(action, tick);
    if (action->shows && action->mode == AMBLE_MODE_ROLL) {
        roll_move(&body->roll, tick, action, &character->mover);
        return true;
    }
    return action->drives;
}

bool actions_roll_waits(const amble_character *character)
{
    return character->intent.roll && character->mover.just_placed;
}

void actions_after_step(const amble_archetype *archetype, amble_character *character, bool roll_waits,
                        const Tick *tick)
{
    if (!tick_is_grounded(tick) || !is_free(character))
        return;
    const MoverReport *report = &character->mover.report;
    const float hard = archetype->settings.roll.landing_speed;
    const bool lands_hard = report->landed && hard > 0 && report->landing_speed >= hard;
    if (lands_hard && vec3_length(tick->intent->move.stick) > 0)
        start_roll(archetype, character, tick, true);
    else if (roll_waits)
        start_roll(archetype, character, tick, false);
}

void actions_yield(amble_character *character)
{
    Action *action = &character->body.action;
    character->body.traversal.run_up_left = 0;
    if (action->mode == AMBLE_MODE_TRAVERSE || action->mode == AMBLE_MODE_ROLL)
        action_end(action);
}

void actions_teleport(amble_character *character, float turn)
{
    Body *body = &character->body;
    body->roll.yaw = wrap_angle(body->roll.yaw + turn);
    body->roll.momentum = vec3_turn(body->roll.momentum, turn);
    body->traversal.run_up_left = 0;
    if (action_is(&body->action, AMBLE_MODE_TRAVERSE)) {
        body->traversal.plan.refusal = AMBLE_REFUSAL_LEDGE_LOST;
        action_end(&body->action);
    }
    body->contact = (Contact){.off_feet = body->contact.off_feet, .rolling = body->contact.rolling};
}
