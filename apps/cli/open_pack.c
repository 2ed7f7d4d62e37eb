#include "cli/command.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

/// The build leaves the starter pack beside the program.
static const char *starter_path(Call *call)
{
    char program[PATH_MAX];
    if (!realpath("/proc/self/exe", program) && !realpath(call->program, program))
        return "starter.amble";
    return arena_format(&call->arena, "%.*s/starter.amble", (int)(strrchr(program, '/') - program), program);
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
    return amble_pack_load(path, NULL, error);
}
