/// A recording's calls as text, for `amble replay --calls`.
#ifndef AMBLE_RUN_CALL_LIST_H
#define AMBLE_RUN_CALL_LIST_H

#include <amble/recording.h>

#include <stdio.h>

/// Writes a line for each call, with its tick and time. A tick call is listed only if its step or its input
/// has changed. The replay's next seek starts from a keyframe.
bool call_list_write(FILE *stream, amble_replay *replay, amble_error *error);

#endif
