/// The three phases of a tick, and what they share. The context has been made safe.
#ifndef AMBLE_CHARACTER_PHASES_H
#define AMBLE_CHARACTER_PHASES_H

#include "character/character.h"
#include "character/input.h"

/// Moves the capsule by an action, or else by the built-in mover.
void phase_move(const amble_context *context, amble_character *character, const amble_input *input);

/// The same in two halves, around the host's own mover. phase_act returns false if the move is left to that.
bool phase_act(const amble_context *context, amble_character *character, const amble_input *input);
void phase_follow(const amble_context *context, amble_character *character, const amble_input *input,
                  const amble_motion *reported);

void phase_animate(const amble_context *context, amble_character *character);
void phase_evaluate(const amble_context *context, amble_character *character, const amble_pose *out);

static inline Tick tick_of(const amble_context *context, amble_character *character)
{
    return (Tick){
        .dt = context->dt,
        .rig = &context->archetype->rig,
        .collision = context->collision,
        .mover_settings = &context->archetype->settings.mover,
        .mover = &character->mover,
        .intent = &character->intent,
        .travel = &character->travel,
        .events = &character->events,
        .debug = context->debug,
        .pose_pool = context->scratch ? context->scratch->poses : NULL,
    };
}

/// The tick as the animation sees it, which for a far character covers several of the capsule's.
static inline Tick animated_tick(const amble_context *context, amble_character *character, bool may_guess)
{
    Tick tick = tick_of(context, character);
    tick.dt = minimum(tick.dt + character->detail.caught_up, LONGEST_TICK);
    tick.skip_cosmetic_queries = may_guess && character->detail.level >= AMBLE_DETAIL_MEDIUM;
    return tick;
}

static inline Control control_of(const amble_archetype *archetype, amble_character *character,
                                 const Tick *tick)
{
    return (Control){archetype->controller_settings, archetype->setup, character_controller_state(character),
                     &character->body, tick};
}

/// Forgets the travel that has been animated.
static inline void start_travel(amble_character *character)
{
    if (character->travel_was_seen)
        character->travel = (MovementDelta){0};
    character->travel_was_seen = false;
}

#endif
