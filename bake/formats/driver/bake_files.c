#include "formats/driver/bake_files.h"

#include "formats/driver/load_sources.h"

bool bake_files(Arena *arena, const Manifest *manifest, ReadOptions options, Log log, Baked *baked,
                amble_error *error)
{
    Footage footage = {.arena = arena, .log = log};
    const bool done = footage_load(&footage, manifest, options, error) &&
                      bake(arena, manifest, &footage, log, baked, error);
    footage_free(&footage);
    log_end_steps(log);
    return done;
}
