#include "pipeline/role_fixture.h"

#include "core/pipeline/assign.h"
#include "core/support/text.h"
#include "formats/common/read_options.h"
#include "formats/driver/load_sources.h"
#include "support/program.h"

void role_fixture_open(RoleFixture *role_fixture, const char *file, TestBody body, const ClipSpec *specs,
                       int count)
{
    *role_fixture = (RoleFixture){.sources.arena = &role_fixture->arena};
    Arena *arena = &role_fixture->arena;
    keyframe_file(arena, file, body, specs, count);
    const Manifest manifest = {.sources = &(Source){.path = scratch_path(arena, file)}, .source_count = 1};
    amble_error error;
    cr_assert(sources_load(&role_fixture->sources, &manifest, (ReadOptions){0}, &error), "%s", error.message);
    role_fixture->clips = user_clips_of_file(arena, role_fixture->sources.files);
    for (int i = 0; i < count; i++)
        cr_assert(user_clip_recognise(arena, &role_fixture->clips[i], &error), "%s", error.message);
    roles_assign(arena, role_fixture->clips, count, &(MotionSet){.arena = arena});
}

void role_fixture_close(RoleFixture *role_fixture)
{
    sources_free(&role_fixture->sources);
    arena_free(&role_fixture->arena);
}

const char *role_fixture_roles(RoleFixture *role_fixture, int clip)
{
    const ClipPlan *plan = role_fixture->clips[clip].plan;
    const char *roles = "";
    for (int i = 0; i < plan->role_count; i++)
        roles = text_listed(&role_fixture->arena, roles, plan->roles[i]);
    return roles;
}

Take role_fixture_take(RoleFixture *role_fixture, int clip)
{
    Take take;
    amble_error error;
    cr_assert(user_clip_shape(&role_fixture->arena, &role_fixture->clips[clip], &take, &error) &&
                  user_clip_analyse(&role_fixture->arena, &role_fixture->clips[clip], &take, &error),
              "%s", error.message);
    return take;
}
