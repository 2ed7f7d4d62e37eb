// The calls that tick a character. Each phase is in a file of its own.
#include "base/float_mode.h"
#include "character/phases.h"
#include "replay/recorder.h"

void amble_move(const amble_context *given, amble_character *character, const amble_input *input)
{
    REENTER_VOID_IN_DEFAULT_MODE(amble_move(given, character, input));
    const amble_context context = call_begin(given, character, CALL_MOVE, input, NULL);
    phase_move(&context, character, input);
    call_end(&context, character);
}

bool amble_act(const amble_context *given, amble_character *character, const amble_input *input)
{
    REENTER_IN_DEFAULT_MODE(bool, amble_act(given, character, input));
    const amble_context context = call_begin(given, character, CALL_ACT, input, NULL);
    const bool moved = phase_act(&context, character, input);
    call_end(&context, character);
    return moved;
}

void amble_follow(const amble_context *given, amble_character *character, const amble_input *input,
                  const amble_motion *reported)
{
    REENTER_VOID_IN_DEFAULT_MODE(amble_follow(given, character, input, reported));
    const amble_context context = call_begin(given, character, CALL_FOLLOW, input, reported);
    phase_follow(&context, character, input, reported);
    call_end(&context, character);
}

void amble_animate(const amble_context *given, amble_character *character)
{
    REENTER_VOID_IN_DEFAULT_MODE(amble_animate(given, character));
    const amble_context context = call_begin(given, character, CALL_ANIMATE, NULL, NULL);
    phase_animate(&context, character);
    call_end(&context, character);
}

void amble_evaluate(const amble_context *given, amble_character *character, const amble_pose *pose)
{
    REENTER_VOID_IN_DEFAULT_MODE(amble_evaluate(given, character, pose));
    const amble_context context = call_begin(given, character, CALL_EVALUATE, NULL, NULL);
    phase_evaluate(&context, character, pose);
    call_end(&context, character);
}

void amble_tick(const amble_context *given, amble_character *character, const amble_input *input,
                const amble_pose *pose)
{
    REENTER_VOID_IN_DEFAULT_MODE(amble_tick(given, character, input, pose));
    const amble_context context = call_begin(given, character, CALL_TICK, input, NULL);
    phase_move(&context, character, input);
    phase_animate(&context, character);
    phase_evaluate(&context, character, pose);
    call_end(&context, character);
}
