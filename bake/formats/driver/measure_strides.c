#include "formats/driver/measure_strides.h"

#include "formats/read.h"

bool strides_measure_file(Arena *arena, const char *path, Strides *strides, amble_error *error)
{
    Arena scratch = {0};
    Scene scene;
    const bool measured = scene_read(&scratch, path, &(ReadOptions){.skip_mesh = true}, &scene, error) &&
                          strides_measure_scene(arena, &scene, strides, error);
    arena_free(&scratch);
    return measured;
}
