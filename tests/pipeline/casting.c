#include "pipeline/casting.h"

#include "core/pipeline/assign.h"
#include "core/support/text.h"
#include "formats/common/read_options.h"
#include "formats/driver/load_sources.h"
#include "support/program.h"

void casting_open(Casting *casting, const char *file, Performer performer, const ClipSpec *specs, int count)
{
    *casting = (Casting){.sources.arena = &casting->arena};
    Arena *arena = &casting->arena;
    keyframe_file(arena, file, performer, specs, count);
    const Manifest manifest = {.sources = &(Source){.path = scratch_path(arena, file)}, .source_count = 1};
    amble_error error;
    cr_assert(sources_load(&casting->sources, &manifest, (ReadOptions){0}, &error), "%s", error.message);
    casting->clips = user_clips_of_file(arena, casting->sources.files);
    for (int i = 0; i < count; i++)
        cr_assert(user_clip_recognise(arena, &casting->clips[i], &error), "%s", error.message);
    roles_assign(arena, casting->clips, count, &(MotionSet){.arena = arena});
}

void casting_close(Casting *casting)
{
    sources_free(&casting->sources);
    arena_free(&casting->arena);
}

const char *casting_roles(Casting *casting, int clip)
{
    const ClipPlan *plan = casting->clips[clip].plan;
    const char *roles = "";
    for (int i = 0; i < plan->role_count; i++)
        roles = text_listed(&casting->arena, roles, plan->roles[i]);
    return roles;
}

Take casting_take(Casting *casting, int clip)
{
    Take take;
    amble_error error;
    cr_assert(user_clip_shape(&casting->arena, &casting->clips[clip], &take, &error) &&
                  user_clip_analyse(&casting->arena, &casting->clips[clip], &take, &error),
              "%s", error.message);
    return take;
}
