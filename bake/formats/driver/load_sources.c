#include "formats/driver/load_sources.h"

#include "formats/io/input_list.h"
#include "formats/io/paths.h"
#include "formats/read.h"

static bool load_file(ImportedSources *sources, Source source, ReadOptions options, amble_error *error)
{
    Arena arena = {0};
    Scene scene;
    const bool loaded = scene_read(&arena, source.path, &options, &scene, error) &&
                        sources_add(sources, &arena, &scene, source, error);
    arena_free(&arena);
    return loaded;
}

static bool load_source(ImportedSources *sources, Source source, ReadOptions options, amble_error *error)
{
    const char *path = source.path;
    if (!path_is_folder(path))
        return load_file(sources, source, options, error);
    if (source.clips)
        return FAIL(error, "%s: is a folder, but \"clips\" needs a file", path);
    PathList list = {0};
    input_list_add(path);
    if (!path_list_folder(sources->arena, path, scene_is_source_name, &list, error))
        return false;
    source.is_in_folder = true;
    const int earlier_count = sources->file_count;
    for (int i = 0; i < list.count; i++) {
        source.path = list.paths[i];
        log_step(sources->log, "Reading files", i, list.count);
        if (!load_file(sources, source, options, error))
            return false;
    }
    return sources->file_count > earlier_count ||
           FAIL(error, "%s: holds no animation in a BVH, glTF, GLB, VRM, VRMA or FBX file", path);
}

static bool is_a_source(const ImportedSources *sources, const char *path)
{
    for (int i = 0; i < sources->file_count; i++)
        if (paths_are_one_file(sources->files[i].source.path, path))
            return true;
    return false;
}

bool sources_load(ImportedSources *sources, const Manifest *manifest, ReadOptions options, amble_error *error)
{
    const char *character = manifest->character.path;
    if (character) {
        Scene *scene = ARENA_ARRAY(sources->arena, Scene, 1);
        if (!scene_read(sources->arena, character, &options, scene, error) ||
            !sources_set_character(sources, scene, manifest->character, error))
            return false;
    }
    for (int i = 0; i < manifest->source_count; i++)
        if (!load_source(sources, manifest->sources[i], options, error))
            return false;
    return sources_finish(sources, manifest, character && is_a_source(sources, character), error);
}
