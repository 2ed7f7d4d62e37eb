/// Running `amble bake` as a process of its own.
///
/// The baker exits when memory runs out, a reader may crash on a half-written file, and claims on files
/// (formats/io/claim.h) last as long as their process. None of that may reach a window that is playing.
#ifndef AMBLE_PLAYGROUND_REBAKE_H
#define AMBLE_PLAYGROUND_REBAKE_H

#include "formats/io/paths.h"

#include <amble/pack.h>

#include <stdatomic.h>

typedef struct BakeCommand {
    const char *program; ///< The path of the amble program.
    PathList arguments;  ///< The sources and the options, with no output.
    FILE *log;           ///< For the baker's notes. May be NULL.
} BakeCommand;

/// Returns the pack, or NULL. Either way, it adds to `inputs` each file and folder that the bake looked for.
/// It gives up once another thread sets `is_cancelled`.
amble_pack *rebake(const BakeCommand *command, const atomic_bool *is_cancelled, Arena *arena,
                   PathList *inputs, amble_error *error);

/// Sleeps for a moment, between two looks at such a flag.
void nap(void);

enum {
    NAP_MILLISECONDS = 10
};

#endif
