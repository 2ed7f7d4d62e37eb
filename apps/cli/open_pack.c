// Finding and loading the pack that a command uses.
#include "cli/command.h"
#include "formats/io/claim.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifndef AMBLE_DATA_FOLDER
#define AMBLE_DATA_FOLDER "." ///< From the installed program's folder.
#endif

/// The build leaves the starter pack beside the program, and installing puts it with the shared data.
static const char *starter_path(Call *call)
{
    char program[PATH_MAX];
    if (!realpath("/proc/self/exe", program) && !realpath(call->program, program))
        return "starter.amble";
    *strrchr(program, '/') = 0;
    const char *installed = arena_format(&call->arena, "%s/" AMBLE_DATA_FOLDER "/starter.amble", program);
    const char *beside = arena_format(&call->arena, "%s/starter.amble", program);
    return access(beside, F_OK) != 0 && access(installed, F_OK) == 0 ? installed : beside;
}

amble_pack *call_open_pack(Call *call, amble_error *error)
{
    const char *path = call_text(call, "--pack");
    if (!path) {
        path = starter_path(call);
        if (access(path, F_OK) != 0) {
            error_write(error,
                        "%s: the starter pack is missing; give --pack, or make it with `amble bake -o %s`",
                        path, path);
            return NULL;
        }
    }
    return claim_input(path, error) ? amble_pack_load(path, NULL, error) : NULL;
}
