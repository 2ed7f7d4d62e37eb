// The options and the work of `amble bake`.
#include "cli/bake_sheet.h"
#include "cli/command.h"
#include "formats/driver/bake_files.h"
#include "formats/io/claim.h"
#include "formats/io/input_list.h"
#include "formats/io/output.h"
#include "formats/io/paths.h"
#include "formats/io/stream_log.h"
#include "formats/manifest/read.h"
#include "formats/manifest/revision.h"
#include "formats/read.h"

#include <limits.h>

static bool gather(Call *call, Manifest *manifest, amble_error *error)
{
    for (int i = 0; i < call->operand_count; i++) {
        const char *path = call->operands[i];
        if (!path_has_extension(path, ".json"))
            ARENA_PUSH(&call->arena, manifest->sources, manifest->source_count)->path = path;
        else if (!manifest_read(&call->arena, path, manifest, error))
            return false;
    }
    if (call_has(call, "--character"))
        manifest->character = (Source){.path = call_text(call, "--character")};
    manifest->body_only |= call_has(call, "--body-only");
    manifest->no_character_clips |= call_has(call, "--no-character-clips");
    manifest->no_starter_clips |= call_has(call, "--no-starter-clips");
    manifest->no_mirror |= call_has(call, "--no-mirror");
    manifest->style = (StarterStyle)call_choice(call, "--style", (int)manifest->style);
    manifest->has_style |= call_has(call, "--style");
    return !(manifest->body_only && call_has(call, "--sheet")) ||
           WRONG_CALL(call, error, "--sheet draws clips, and a body has none");
}

/// Such a file would be taken for what it is named like.
static bool check_names(Call *call, const char *output, const char *manifest_path, amble_error *error)
{
    if (output && (scene_is_source_name(output) || path_has_extension(output, ".json")))
        return WRONG_CALL(call, error, "%s is named like a source; give -o a name that ends in .amble",
                          output);
    if (manifest_path && (scene_is_source_name(manifest_path) || path_has_extension(manifest_path, ".amble")))
        return WRONG_CALL(call, error, "%s is no name for a manifest; give one that ends in .json",
                          manifest_path);
    return true;
}

static bool bake_as_asked(Call *call, amble_error *error)
{
    const char *output = call_text(call, "--output");
    const char *manifest_path = call_text(call, "--write-manifest");
    const char *sheet = call_text(call, "--sheet");
    const bool force = call_has(call, "--force");
    if (!output && !manifest_path && !sheet)
        return WRONG_CALL(call, error, "-o FILE is missing");
    if (!force && !check_names(call, output, manifest_path, error))
        return false;

    const ReadOptions options = {.allow_outside_files = call_has(call, "--allow-outside-files")};
    const Log log = stream_log(call_has(call, "--quiet") ? NULL : stderr);
    Manifest manifest = {0};
    Revision revision = {.arena = &call->arena, .path = manifest_path, .log = log};
    Baked baked;
    const bool done = gather(call, &manifest, error) &&
                      (!manifest_path || revision_take_edits(&revision, &manifest, error)) &&
                      bake_files(&call->arena, &manifest, options, log, &baked, error) &&
                      (!manifest_path || revision_write(&revision, &baked.resolved, error));
    revision_close(&revision);
    if (!done)
        return false;
    if (output && !file_write(output, baked.pack, error))
        return false;
    if (output)
        log_note(log, "Wrote %s (%.1f MB)", output, (double)baked.pack.size / 1e6);
    return !sheet || bake_sheet_write(&call->arena, &baked, sheet, error);
}

static bool run_bake(Call *call, amble_error *error)
{
    Output list = {0};
    if (call_has(call, "--list-inputs") && !output_open(&list, call_text(call, "--list-inputs"), error))
        return false;
    input_list_write_to(list.stream);
    const bool done = bake_as_asked(call, error);
    input_list_write_to(NULL);
    const bool is_listed = !list.stream || (claims_hold(NULL) && output_commit(&list, done ? error : NULL));
    output_discard(&list);
    return done && is_listed;
}

const Command BAKE_COMMAND = {
    .name = "bake",
    .summary = "Make a pack from a character and its clips",
    .operands = "[SOURCE...] -o FILE",
    .most_operands = INT_MAX,
    .details = "A source is a BVH, glTF, GLB, VRM, VRMA or FBX file, a folder of them, or a JSON\n"
               "manifest. Bone roles, units, root motion, foot contacts, loops, tags and clip roles are\n"
               "worked out; a manifest can override any of them. The character's own animations are used\n"
               "too, and what is still lacking is generated, so the sources and the character may\n"
               "each be left out.\n",
    .options =
        (const Option[]){
            {.name = "--output",
             .alias = "-o",
             .kind = OPTION_TEXT,
             .value = "FILE",
             .writes = &PACK_FILE,
             .help = "The pack to write"},
            BAKE_OPTIONS,
            {.name = "--write-manifest",
             .kind = OPTION_TEXT,
             .value = "FILE",
             .writes = &MANIFEST_FILE,
             .help = "Write what was worked out as a manifest, keeping your edits to it"},
            {.name = "--sheet",
             .kind = OPTION_TEXT,
             .value = "OUT.png",
             .writes = &PICTURE_FILE,
             .help = "Draw a row for each of your clips, with what became of it"},
            {.name = "--body-only", .help = "Make a body with no clips, which plays those of another pack"},
            {.name = "--list-inputs",
             .kind = OPTION_TEXT,
             .value = "FILE",
             .writes = &INPUT_LIST_FILE,
             .help = "List each file and folder that is looked for, even if the bake fails"},
            OUTSIDE_FILES_OPTION,
            FORCE_OPTION,
            {.name = "--quiet", .alias = "-q", .help = "Show errors only"},
            {0},
        },
    .run = run_bake,
};
