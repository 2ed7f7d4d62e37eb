/// The half of `amble inspect` that describes packs.
#ifndef AMBLE_CLI_INSPECT_PACK_H
#define AMBLE_CLI_INSPECT_PACK_H

#include "base/error.h"

/// Whether a file starts as a pack does, or is named like one.
bool is_pack_file(const char *path);

/// Describes it on the standard output, for people or as JSON.
bool inspect_pack(const char *path, bool as_json, amble_error *error);

#endif
