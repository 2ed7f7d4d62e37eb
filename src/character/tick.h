/// The three passes of a tick, and what they share. Their context has been made safe.
#ifndef AMBLE_CHARACTER_TICK_H
#define AMBLE_CHARACTER_TICK_H

#include "actions/arbiter.h"
#include "character/character.h"
#include "character/input.h"

#include <amble/traversal.h>

/// Moves the capsule by an action, or else by the built-in mover.
void pass_move(const amble_context *context, amble_character *character, const amble_input *input);

/// The move pass in two halves, around the host's mover. pass_act returns false to leave the move to that.
bool pass_act(const amble_context *context, amble_character *character, const amble_input *input);
void pass_follow(const amble_context *context, amble_character *character, const amble_input *input,
                 const amble_motion *reported);

/// In place of any of those: takes a gameplay state that has been checked as the move's outcome.
void pass_retrace(const amble_context *context, amble_character *character, const Gameplay *outcome);

/// Before a move, while an interaction approaches: starts the montage if the character is at the entry.
void interaction_before_move(const amble_archetype *archetype, amble_character *character, const Tick *tick);

/// After a move, while an interaction approaches or plays: brings its status up to date.
void interaction_after_move(amble_character *character);

/// Call these two just before and just after gameplay state is overwritten (correction.h).
void resimulation_prepare(const amble_archetype *archetype, amble_character *character);
void resimulation_begin(const amble_archetype *archetype, amble_character *character, uint32_t tick_count);

/// Ends a resimulated move, which has no animate pass to follow it.
void resimulation_end_move(const amble_archetype *archetype, amble_character *character);

void pass_animate(const amble_context *context, amble_character *character);
void pass_evaluate(const amble_context *context, amble_character *character, const amble_pose *out);

/// The public calls that tick a character. Recordings store these numbers.
typedef enum CallKind {
    CALL_TICK,
    CALL_MOVE,
    CALL_FOLLOW,
    CALL_ACT,
    CALL_ANIMATE,
    CALL_EVALUATE,
    CALL_KIND_COUNT
} CallKind;

/// One of those calls. Each kind reads only the arguments that its public function has.
typedef struct Call {
    CallKind kind;
    const amble_input *input;
    const amble_motion *motion;
    const amble_pose *pose;
} Call;

/// Makes the host's context safe, and runs the call's passes. Returns what amble_act would.
bool character_call(const amble_context *given, amble_character *character, const Call *asked);

/// How a context's recorder sees each call. An amble_recorder starts with one.
typedef struct CallObserver {
    void (*begin)(amble_context *context, const amble_character *character, const Call *call);
    void (*moved)(const amble_context *context, const amble_character *character); ///< In every call.
    void (*end)(const amble_context *context, amble_character *character);
} CallObserver;

/// Tells the modules of a teleport, or of skipped poses, that came since the last pass.
void modules_catch_up(const amble_archetype *archetype, amble_character *character);

typedef enum Skipped {
    SKIPPED_POSES,
    SKIPPED_MODIFIERS, ///< Physics makes the pose, so only the contacts and what follows IK run.
    SKIPPED_LIMB_GOALS
} Skipped;

/// Calls the `reset` hook of each module that misses something by that.
void modules_reset(const amble_archetype *archetype, amble_character *character, Skipped skipped);

static inline void modules_run(const amble_archetype *archetype, amble_character *character, Phase phase,
                               const Tick *tick)
{
    for (const uint8_t *index = archetype->hooked[phase]; *index; index++) {
        const ModuleData data = module_data(archetype, character, *index);
        archetype->list.modules[*index]->hooks[phase](&data, tick);
    }
}

static inline Tick tick_of(const amble_context *context, amble_character *character)
{
    return (Tick){
        .dt = context->dt,
        .rig = &context->archetype->rig,
        .collision = context->collision,
        .mover_settings = archetype_settings(context->archetype, MOVER_INDEX),
        .weight = archetype_settings(context->archetype, WEIGHT_INDEX),
        .mover = &character->gameplay.mover,
        .intent = &character->gameplay.intent,
        .montages = &character->gameplay.montages,
        .action = &character->gameplay.action,
        .moved = &character->cosmetic.moved,
        .locomotion = &character->cosmetic.locomotion,
        .events = &character->cosmetic.events,
        .pose_pool = context->scratch ? context->scratch->poses : NULL,
        .debug = context->debug,
        .is_resimulated = correction_is_resimulating(&character->cosmetic.correction),
    };
}

/// The tick as the animation sees it, which for a far character covers several of the capsule's. During a
/// correction it sees the capsule where the body is shown, and `shown` is room for that.
static inline Tick animated_tick(const amble_context *context, amble_character *character,
                                 bool may_skip_queries, Mover *shown)
{
    Tick tick = tick_of(context, character);
    if (character->cosmetic.correction.has_offset) {
        *shown = correction_shown_mover(&character->cosmetic.correction, tick.mover);
        tick.mover = shown;
    }
    tick.dt = minimum(tick.dt + character->cosmetic.lod.caught_up, LONGEST_TICK);
    tick.skip_cosmetic_queries = may_skip_queries && character->cosmetic.lod.level >= AMBLE_DETAIL_MEDIUM;
    return tick;
}

/// Starts a new MovementDelta if the last has been animated.
static inline MovementDelta *unseen_movement(Cosmetic *cosmetic)
{
    if (cosmetic->moved_was_seen)
        cosmetic->moved = (MovementDelta){0};
    cosmetic->moved_was_seen = false;
    return &cosmetic->moved;
}

#endif
