// The public calls that tick a character. The passes are in move.c, animate.c and evaluate.c.
#include "character/tick.h"

#include "base/float_mode.h"
#include "base/memory.h"
#include "character/teleport.h"

static bool misses(const Module *module, Skipped skipped)
{
    if (skipped == SKIPPED_LIMB_GOALS)
        return module->hooks[PHASE_LIMB_GOALS] != NULL;
    return skipped == SKIPPED_POSES || !module->follows_physics;
}

void modules_reset(const amble_archetype *archetype, amble_character *character, Skipped skipped)
{
    for (int i = 0; i < archetype->list.count; i++) {
        const Module *module = archetype->list.modules[i];
        if (module->reset && archetype_runs(archetype, i) && misses(module, skipped)) {
            const ModuleData data = module_data(archetype, character, i);
            module->reset(&data);
        }
    }
}

void modules_catch_up(const amble_archetype *archetype, amble_character *character)
{
    if (character->gameplay.teleport.is_pending)
        teleport_finish(archetype, character);
    if (character->cosmetic.needs_reset)
        modules_reset(archetype, character, SKIPPED_POSES);
    character->cosmetic.needs_reset = false;
}

/// Counts each struct whose `size` was left at 0. A motion that cannot be read leaves the capsule as it is.
static Call call_read(const Call *given, amble_character *character, amble_motion *stand_in)
{
    Call call = *given;
    const bool lacks_motion = call.kind == CALL_FOLLOW && sized_size(call.motion) == 0;
    character->gameplay.bad_inputs += sized_is_unset(call.input) + sized_is_unset(call.pose) + lacks_motion;
    if (lacks_motion) {
        *stand_in = mover_motion(&character->gameplay.mover);
        call.motion = stand_in;
    }
    return call;
}

bool character_call(const amble_context *given, amble_character *character, const Call *asked)
{
    REENTER_IN_DEFAULT_MODE(bool, character_call(given, character, asked));
    amble_context context = context_read(given, &character->gameplay.bad_inputs);
    if (!context.archetype)
        return false;
    amble_motion stand_in;
    const Call call = call_read(asked, character, &stand_in);
    if (context.recorder)
        ((const CallObserver *)context.recorder)->begin(&context, character, &call);
    else
        journal_close(&character->journal);
    if (character->gameplay.teleport.is_pending || character->cosmetic.needs_reset)
        modules_catch_up(context.archetype, character);

    if (call.kind == CALL_TICK || call.kind == CALL_MOVE)
        pass_move(&context, character, call.input);
    const bool has_acted = call.kind == CALL_ACT && pass_act(&context, character, call.input);
    if (call.kind == CALL_FOLLOW)
        pass_follow(&context, character, call.input, call.motion);
    if (context.recorder)
        ((const CallObserver *)context.recorder)->moved(&context, character);
    if (call.kind == CALL_TICK || call.kind == CALL_ANIMATE)
        pass_animate(&context, character);
    if (call.kind == CALL_TICK || call.kind == CALL_EVALUATE)
        pass_evaluate(&context, character, call.pose);

    if (context.recorder)
        ((const CallObserver *)context.recorder)->end(&context, character);
    return has_acted;
}

void amble_tick(const amble_context *context, amble_character *character, const amble_input *input,
                const amble_pose *pose)
{
    character_call(context, character, &(Call){CALL_TICK, input, .pose = pose});
}

void amble_move(const amble_context *context, amble_character *character, const amble_input *input)
{
    character_call(context, character, &(Call){CALL_MOVE, .input = input});
}

bool amble_act(const amble_context *context, amble_character *character, const amble_input *input)
{
    return character_call(context, character, &(Call){CALL_ACT, .input = input});
}

void amble_follow(const amble_context *context, amble_character *character, const amble_input *input,
                  const amble_motion *motion)
{
    character_call(context, character, &(Call){CALL_FOLLOW, input, .motion = motion});
}

void amble_animate(const amble_context *context, amble_character *character)
{
    character_call(context, character, &(Call){.kind = CALL_ANIMATE});
}

void amble_evaluate(const amble_context *context, amble_character *character, const amble_pose *pose)
{
    character_call(context, character, &(Call){CALL_EVALUATE, .pose = pose});
}
