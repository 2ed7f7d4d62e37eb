#include "formats/driver/bake_files.h"

#include "formats/driver/load_sources.h"

bool bake_files(Arena *arena, const Manifest *manifest, ReadOptions options, Log log, Baked *baked,
                amble_error *error)
{
    ImportedSources sources = {.arena = arena, .log = log};
    const bool done = sources_load(&sources, manifest, options, error) &&
                      bake(arena, manifest, &sources, log, baked, error);
    sources_free(&sources);
    log_end_steps(log);
    return done;
}
