// Finding and loading the pack that a command uses.
#include "cli/command.h"
#include "formats/io/claim.h"
#include "scenario/with_body.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#ifndef AMBLE_DATA_FOLDER
#define AMBLE_DATA_FOLDER "." ///< From the installed program's folder.
#endif

const char *call_program_path(Call *call)
{
    char program[PATH_MAX];
    const bool is_found = realpath("/proc/self/exe", program) || realpath(call->program, program);
    return is_found ? arena_format(&call->arena, "%s", program) : call->program;
}

/// The build leaves its packs beside the program, and installing puts them with the shared data.
static const char *built_path(Call *call, const char *name)
{
    char *program = arena_format(&call->arena, "%s", call_program_path(call));
    if (!strchr(program, '/'))
        return name;
    *strrchr(program, '/') = 0;
    const char *installed = arena_format(&call->arena, "%s/" AMBLE_DATA_FOLDER "/%s", program, name);
    const char *beside = arena_format(&call->arena, "%s/%s", program, name);
    return access(beside, F_OK) != 0 && access(installed, F_OK) == 0 ? installed : beside;
}

const char *call_starter_path(Call *call, amble_error *error)
{
    const char *path = built_path(call, "starter.amble");
    if (access(path, F_OK) == 0)
        return path;
    error_write(error, "%s: the starter pack is missing; give --pack, or make it with `amble bake -o %s`",
                path, path);
    return NULL;
}

amble_pack *call_open_pack(Call *call, amble_error *error)
{
    const char *path = call_has(call, "--pack") ? call_text(call, "--pack") : call_starter_path(call, error);
    amble_pack *pack = path && claim_input(path, error) ? amble_pack_load(path, NULL, error) : NULL;
    return pack_with_body(pack, path, call_text(call, "--body"), error);
}

amble_pack *call_open_dressed_pack(Call *call)
{
    const char *path = built_path(call, "dressed.amble");
    return access(path, F_OK) == 0 && claim_input(path, NULL) ? amble_pack_load(path, NULL, NULL) : NULL;
}
