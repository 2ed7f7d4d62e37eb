/// How a call that ticks a character starts and ends, so that a recorder sees it.
#ifndef AMBLE_REPLAY_RECORDER_H
#define AMBLE_REPLAY_RECORDER_H

#include "replay/recording_format.h"

/// Gives the host's context, made safe. With a recorder, its collision notes the answers. `input` and
/// `motion` are read only by the kinds of call that take them.
amble_context call_begin(const amble_context *given, amble_character *character, CallKind kind,
                         const amble_input *input, const amble_motion *motion);

void call_end(const amble_context *context, const amble_character *character);

#endif
