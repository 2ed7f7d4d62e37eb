/// The half of `amble inspect` that describes characters and animation files.
#ifndef AMBLE_CLI_INSPECT_SOURCE_H
#define AMBLE_CLI_INSPECT_SOURCE_H

#include "formats/read.h"

/// Describes it on the standard output, for people or as JSON. If it holds no humanoid, says what it does
/// hold and then fails.
bool inspect_source(Arena *arena, const char *path, const ReadOptions *options, bool as_json,
                    amble_error *error);

#endif
