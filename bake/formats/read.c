#include "formats/read.h"

#include "formats/bvh.h"

bool scene_is_source_name(const char *path)
{
    return path_has_extension(path, ".bvh");
}

bool scene_parse(Arena *arena, const char *path, Bytes bytes, const ReadOptions *options, Scene *scene,
                 amble_error *error)
{
    (void)options;
    *scene = (Scene){.path = arena_format(arena, "%s", path)};
    return bvh_read(arena, bytes, scene, error) || FAIL_AT(error, "%s", path);
}

bool scene_read(Arena *arena, const char *path, const ReadOptions *options, Scene *scene, amble_error *error)
{
    Bytes bytes;
    return file_read(arena, path, MAX_FILE_BYTES, &bytes, error) &&
           scene_parse(arena, path, bytes, options, scene, error);
}
