#include "cli/play_sources.h"

#include "base/memory.h"
#include "cli/inspect_pack.h"
#include "formats/io/claim.h"
#include "formats/json/reader.h"
#include "formats/read.h"

static const char *const VALUED_OPTIONS[] = {"--character", "--style"};
static const char *const FLAGS[] = {"--no-character-clips", "--no-starter-clips", "--no-mirror"};
static const char *const SCENARIO_KEYS[] = {"duration", "input", "boxes", "start", "hz"};

/// A file that is not even JSON is left to the scenario's reader, which says where it is wrong.
static bool is_manifest(Call *call, const char *path)
{
    Document document;
    if (!path_has_extension(path, ".json") ||
        !document_load(&document, &call->arena, path, MAX_SCENARIO_BYTES, NULL))
        return false;
    bool is_scenario = false;
    for (int i = 0; i < COUNT_OF(SCENARIO_KEYS); i++)
        is_scenario |= field_exists(field_get(document_root(&document), SCENARIO_KEYS[i]));
    document_close(&document);
    return !is_scenario;
}

static void add(Call *call, PathList *list, const char *word)
{
    *ARENA_PUSH(&call->arena, list->paths, list->count) = word;
}

bool call_take_sources(Call *call, Reloader *reloader, const char **manifest, amble_error *error)
{
    PathList *arguments = &reloader->bake.arguments;
    for (int i = 0; i < COUNT_OF(VALUED_OPTIONS); i++)
        if (call_has(call, VALUED_OPTIONS[i]))
            add(call, arguments,
                arena_format(&call->arena, "%s=%s", VALUED_OPTIONS[i], call_text(call, VALUED_OPTIONS[i])));
    for (int i = 0; i < COUNT_OF(FLAGS); i++)
        if (call_has(call, FLAGS[i]))
            add(call, arguments, FLAGS[i]);
    const int operand_count = call->operand_count;
    call->operand_count = 0;
    *manifest = NULL;
    reloader->pack_path = call_text(call, "--pack");
    for (int i = 0; i < operand_count; i++) {
        const char *path = call->operands[i];
        const bool lists_sources = is_manifest(call, path);
        *manifest = lists_sources ? path : *manifest;
        if (lists_sources || scene_is_source_name(path) || path_is_folder(path))
            add(call, arguments, path[0] == '-' ? arena_format(&call->arena, "./%s", path) : path);
        else if (!is_pack_file(path))
            call->operands[call->operand_count++] = path;
        else if (reloader->pack_path)
            return WRONG_CALL(call, error, "%s and %s are both packs; give one", reloader->pack_path, path);
        else
            reloader->pack_path = path;
    }
    if (call->operand_count > 1)
        return WRONG_CALL(call, error,
                          "neither %s nor %s is a source or a manifest, and only one can be the scenario",
                          call->operands[0], call->operands[1]);
    reloader->bake.log = stderr;
    reloader->body_path = call_text(call, "--body");
    if (arguments->count == 0 && reloader->body_path && !reloader->pack_path)
        return (reloader->pack_path = call_starter_path(call, error)) != NULL;
    if (arguments->count == 0)
        return true;
    if (reloader->pack_path)
        return WRONG_CALL(call, error, "%s is for baking a pack, but %s is one already", arguments->paths[0],
                          reloader->pack_path);
    if (call_has(call, "--allow-outside-files"))
        add(call, arguments, "--allow-outside-files");
    reloader->bake.program = call_program_path(call);
    return true;
}

amble_pack *call_open_first_pack(Call *call, Reloader *reloader, amble_error *error)
{
    if (!reloader_is_used(reloader))
        return call_open_pack(call, error);
    if (reloader->bake.program)
        fputs("Baking...\n", stderr);
    amble_pack *pack = reloader_open(reloader, error);
    // Only these first inputs are claimed. A file that is saved again may get the number that an output had.
    for (int i = 0; pack && i < reloader->watch.paths.count; i++) {
        if (!claim_input(reloader->watch.paths.paths[i], error)) {
            amble_pack_destroy(pack);
            return NULL;
        }
    }
    return pack;
}
