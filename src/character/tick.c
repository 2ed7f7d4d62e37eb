// The public calls that tick a character. The passes are in move.c, animate.c and evaluate.c.
#include "character/tick.h"

#include "base/float_mode.h"

void modules_reset(const amble_archetype *archetype, amble_character *character, bool only_modifiers)
{
    for (int i = 0; i < archetype->list.count; i++) {
        const Module *module = archetype->list.modules[i];
        if (module->reset && archetype_runs(archetype, i) &&
            (!only_modifiers || module->kind == MODULE_MODIFIER)) {
            const ModuleData data = module_data(archetype, character, i);
            module->reset(&data);
        }
    }
}

void modules_catch_up(const amble_archetype *archetype, amble_character *character)
{
    Teleport *teleport = &character->gameplay.teleport;
    if (teleport->is_pending) {
        for (int i = 0; i < archetype->list.count; i++) {
            const ModuleData data = module_data(archetype, character, i);
            if (archetype->list.modules[i]->teleport && archetype_runs(archetype, i))
                archetype->list.modules[i]->teleport(&data, teleport);
        }
        *teleport = (Teleport){0};
    }
    if (character->cosmetic.needs_reset)
        modules_reset(archetype, character, false);
    character->cosmetic.needs_reset = false;
}

/// Gives the host's context, made safe.
static amble_context call_begin(const amble_context *given, amble_character *character, CallKind kind,
                                const amble_input *input, const amble_motion *motion)
{
    amble_context context = context_read(given, &character->gameplay.bad_inputs);
    if (context.recorder)
        ((const CallObserver *)context.recorder)->begin(&context, character, kind, input, motion);
    modules_catch_up(context.archetype, character);
    return context;
}

static void call_end(const amble_context *context, const amble_character *character)
{
    if (context->recorder)
        ((const CallObserver *)context->recorder)->end(context, character);
}

void amble_move(const amble_context *given, amble_character *character, const amble_input *input)
{
    REENTER_VOID_IN_DEFAULT_MODE(amble_move(given, character, input));
    const amble_context context = call_begin(given, character, CALL_MOVE, input, NULL);
    pass_move(&context, character, input);
    call_end(&context, character);
}

bool amble_act(const amble_context *given, amble_character *character, const amble_input *input)
{
    REENTER_IN_DEFAULT_MODE(bool, amble_act(given, character, input));
    const amble_context context = call_begin(given, character, CALL_ACT, input, NULL);
    const bool moved = pass_act(&context, character, input);
    call_end(&context, character);
    return moved;
}

void amble_follow(const amble_context *given, amble_character *character, const amble_input *input,
                  const amble_motion *reported)
{
    REENTER_VOID_IN_DEFAULT_MODE(amble_follow(given, character, input, reported));
    const amble_context context = call_begin(given, character, CALL_FOLLOW, input, reported);
    pass_follow(&context, character, input, reported);
    call_end(&context, character);
}

void amble_animate(const amble_context *given, amble_character *character)
{
    REENTER_VOID_IN_DEFAULT_MODE(amble_animate(given, character));
    const amble_context context = call_begin(given, character, CALL_ANIMATE, NULL, NULL);
    pass_animate(&context, character);
    call_end(&context, character);
}

void amble_evaluate(const amble_context *given, amble_character *character, const amble_pose *pose)
{
    REENTER_VOID_IN_DEFAULT_MODE(amble_evaluate(given, character, pose));
    const amble_context context = call_begin(given, character, CALL_EVALUATE, NULL, NULL);
    pass_evaluate(&context, character, pose);
    call_end(&context, character);
}

void amble_tick(const amble_context *given, amble_character *character, const amble_input *input,
                const amble_pose *pose)
{
    REENTER_VOID_IN_DEFAULT_MODE(amble_tick(given, character, input, pose));
    const amble_context context = call_begin(given, character, CALL_TICK, input, NULL);
    pass_move(&context, character, input);
    pass_animate(&context, character);
    pass_evaluate(&context, character, pose);
    call_end(&context, character);
}
