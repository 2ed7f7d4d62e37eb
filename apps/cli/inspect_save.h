/// The part of `amble inspect` that describes saved games.
#ifndef AMBLE_CLI_INSPECT_SAVE_H
#define AMBLE_CLI_INSPECT_SAVE_H

#include "base/error.h"
#include "core/support/arena.h"

/// Lists its names and its fields on the standard output, for people or as JSON. It needs no pack.
bool inspect_save(Arena *arena, const char *path, bool as_json, amble_error *error);

#endif
