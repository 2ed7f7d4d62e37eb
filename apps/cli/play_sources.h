/// Where `amble play` gets its pack: from sources that it bakes, from --pack, or from the build.
#ifndef AMBLE_CLI_PLAY_SOURCES_H
#define AMBLE_CLI_PLAY_SOURCES_H

#include "cli/command.h"
#include "playground/reloader.h"

/// Moves the sources from the call's operands to the reloader, which leaves the scenario or nothing. Gives
/// the last manifest among them, or NULL.
bool call_take_sources(Call *call, Reloader *reloader, const char **manifest, amble_error *error);

/// Whether the pack is the user's own, and so is watched.
static inline bool reloader_is_used(const Reloader *reloader)
{
    return reloader->pack_path || reloader->bake.program;
}

/// The caller destroys it.
amble_pack *call_open_first_pack(Call *call, Reloader *reloader, amble_error *error);

#endif
