#include "formats/driver/load_sources.h"

#include "formats/io/paths.h"
#include "formats/read.h"

static bool load_file(Footage *footage, Source source, ReadOptions options, amble_error *error)
{
    Arena arena = {0};
    Scene scene;
    const bool loaded = scene_read(&arena, source.path, &options, &scene, error) &&
                        footage_add(footage, &arena, &scene, source, error);
    arena_free(&arena);
    return loaded;
}

static bool load_source(Footage *footage, Source source, ReadOptions options, amble_error *error)
{
    const char *path = source.path;
    if (!path_is_folder(path))
        return load_file(footage, source, options, error);
    if (source.clips)
        return FAIL(error, "%s: is a folder, but \"clips\" needs a file", path);
    PathList list = {0};
    if (!path_list_folder(footage->arena, path, scene_is_source_name, &list, error))
        return false;
    source.is_in_folder = true;
    const int earlier_count = footage->reel_count;
    for (int i = 0; i < list.count; i++) {
        source.path = list.paths[i];
        log_step(footage->log, "Reading files", i, list.count);
        if (!load_file(footage, source, options, error))
            return false;
    }
    return footage->reel_count > earlier_count ||
           FAIL(error, "%s: holds no animation in a BVH, glTF, GLB, VRM, VRMA or FBX file", path);
}

static bool is_a_source(const Footage *footage, const char *path)
{
    for (int i = 0; i < footage->reel_count; i++)
        if (paths_are_one_file(footage->reels[i].source.path, path))
            return true;
    return false;
}

bool footage_load(Footage *footage, const Manifest *manifest, ReadOptions options, amble_error *error)
{
    const char *character = manifest->character.path;
    if (character) {
        Scene *scene = ARENA_ARRAY(footage->arena, Scene, 1);
        if (!scene_read(footage->arena, character, &options, scene, error) ||
            !footage_set_character(footage, scene, manifest->character, error))
            return false;
    }
    for (int i = 0; i < manifest->source_count; i++)
        if (!load_source(footage, manifest->sources[i], options, error))
            return false;
    return footage_finish(footage, manifest, character && is_a_source(footage, character), error);
}
