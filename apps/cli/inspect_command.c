// The options and the work of `amble inspect`.
#include "cli/command.h"
#include "cli/inspect_coverage.h"
#include "cli/inspect_pack.h"
#include "cli/inspect_save.h"
#include "cli/inspect_source.h"

static bool run_inspect(Call *call, amble_error *error)
{
    const char *path = call->operands[0];
    const bool as_json = call_has(call, "--json");
    if (call_has(call, "--coverage")) {
        if (as_json)
            return WRONG_CALL(call, error, "--coverage and --json cannot be used together");
        return inspect_coverage(call, error);
    }
    if (call_has(call, "--set"))
        return WRONG_CALL(call, error, "--set needs --coverage");
    if (file_is_of_kind(path, &SAVE_FILE))
        return inspect_save(&call->arena, path, as_json, error);
    if (is_pack_file(path))
        return inspect_pack(path, as_json, error);
    const ReadOptions options = {.allow_outside_files = call_has(call, "--allow-outside-files")};
    return inspect_source(&call->arena, path, &options, as_json, error);
}

static const Option OPTIONS[] = {
    {.name = "--json", .kind = OPTION_FLAG, .help = "Write JSON, for programs to read"},
    {.name = "--coverage",
     .kind = OPTION_TEXT,
     .writes = &PICTURE_FILE,
     .value = "OUT.png",
     .help = "Plot the motion that a pack has for matching, and say what to record next"},
    {.name = "--set",
     .kind = OPTION_TEXT,
     .value = "NAME=VALUE",
     .repeats = true,
     .help = "Judge the coverage for a setting of your game's; may be repeated"},
    OUTSIDE_FILES_OPTION,
    FORCE_OPTION,
    {0},
};

const Command INSPECT_COMMAND = {
    .name = "inspect",
    .summary = "Say what a character, a clip file, a pack or a saved game holds",
    .operands = "FILE",
    .least_operands = 1,
    .most_operands = 1,
    .details =
        "Describes a BVH, glTF, GLB, VRM, VRMA or FBX file as the baker understands it: its unit and up\n"
        "axis, each joint's role, its clips, what it lacks, and how to correct a wrong guess. A file\n"
        "that holds no humanoid still has its joints and clips listed, and gives exit status 1.\n"
        "For a pack, it lists the skeleton, the mesh, the settings, the overlays and the clips.\n"
        "For a saved game, it lists the names that it needs, and its fields.\n",
    .options = OPTIONS,
    .run = run_inspect,
};
