// The starter's traversals were made for a known obstacle, so they can stand in for a user's bare clips.
#include "core/analysis/action_clip.h"

#include "core/starter/catalog.h"
#include "core/starter/mannequin.h"
#include "core/support/role_lookup.h"
#include "pack/action_notifies.h"
#include "support/check.h"

#include <string.h>

/// Only the poses, somewhere else in the world.
static Take bare_copy(Arena *arena, const Take *take)
{
    Take bare = {.name = take->name,
                 .rig = take->rig,
                 .frame_count = take->frame_count,
                 .rate = take->rate,
                 .roles = take->roles,
                 .role_count = take->role_count};
    bare.locals = ARENA_COPY(arena, Transform, take->locals, take->frame_count * MANNEQUIN_JOINTS);
    for (int frame = 0; frame < take->frame_count; frame++)
        take_frame(&bare, frame)[0] =
            transform_mul(root_transform((Root){{3, 2, -7}, 2}), take_frame(take, frame)[0]);
    return bare;
}

static Vec3 hips_at(const Take *take, int frame)
{
    return skeleton_joint_model(&take->rig->skeleton, take_frame(take, frame), mannequin_joint(BONE_HIPS))
        .translation;
}

static const TakeNotify *event_of(const Take *take, const char *name)
{
    for (int i = 0; i < take->event_count; i++)
        if (strcmp(take->events[i].name, name) == 0)
            return &take->events[i];
    return NULL;
}

static void check_event(const Take *found, const Take *made, const char *name, float tolerance)
{
    const TakeNotify *own = event_of(found, name);
    const TakeNotify *wanted = event_of(made, name);
    cr_assert(!own || wanted, "%s: %s", made->name, name);
    if (!own)
        cr_assert(!wanted || wanted->duration < 0.2f, "%s lacks %s", made->name, name);
    else
        cr_assert(fabsf(own->time - wanted->time) < tolerance &&
                      fabsf(own->duration - wanted->duration) < tolerance,
                  "%s: %s is %g s from %g", made->name, name, own->duration, own->time);
}

Test(action_clip, finds_the_edge_and_the_windows)
{
    Arena arena = {0};
    Starter starter = {.rig = mannequin_rig(&arena)};
    catalog_add_traversal(&arena, &starter);
    catalog_add_roll(&arena, &starter);
    for (const Take *made = starter.takes; made < starter.takes + starter.take_count; made += 2) {
        Take found = bare_copy(&arena, made);
        amble_error error = {{0}};
        cr_assert(take_analyse_action(&arena, &found, role_parse(made->roles[0]).kind, &error), "%s: %s",
                  made->name, error.message);
        const float miss = vec3_distance(hips_at(&found, 0), hips_at(made, 0));
        cr_assert(miss < (event_of(made, "ledge.hand.left") ? 0.1f : 0.2f), "%s: the edge is %g m out",
                  made->name, miss);
        check_event(&found, made, ledge_window_name(LEDGE_LEFT_HAND), 0.12f);
        check_event(&found, made, ledge_window_name(LEDGE_RIGHT_HAND), 0.12f);
        check_event(&found, made, ledge_window_name(LEDGE_FLIGHT), 0.25f);
        check_event(&found, made, ledge_window_name(LEDGE_RELEASE), 0.2f);
        check_event(&found, made, ROLL_RELEASE_EVENT, 0.1f);
    }
    arena_free(&arena);
}

Test(action_clip, refuses_a_mantle_that_does_not_climb)
{
    Arena arena = {0};
    Starter starter = {.rig = mannequin_rig(&arena)};
    catalog_add_roll(&arena, &starter);
    Take take = bare_copy(&arena, starter.takes);
    amble_error error = {{0}};
    CHECK(!take_analyse_action(&arena, &take, ROLE_MANTLE, &error));
    CHECK_CONTAINS(error.message, "root motion");
    arena_free(&arena);
}

Test(action_clip, keeps_the_root_path_of_a_file_that_has_one_and_adds_only_the_heights_that_it_lacks)
{
    Arena arena = {0};
    Starter starter = {.rig = mannequin_rig(&arena)};
    catalog_add_traversal(&arena, &starter);
    const Take *made = starter_find(&starter, "traverse.mantle.middle");
    for (int is_flat = 0; is_flat < 2; is_flat++) {
        Take found = bare_copy(&arena, made);
        Root *path = ARENA_COPY(&arena, Root, made->root, made->frame_count);
        found.root = ARENA_ARRAY(&arena, Root, made->frame_count);
        for (int frame = 0; frame < made->frame_count;
             frame++) { // It swerves, as no path under the hips does.
            path[frame].position.x += 0.3f * sine(PI * minimum((float)frame / 20, 1));
            found.root[frame] = root_advance((Root){{3, 2, -7}, 2}, path[frame]);
            found.root[frame].position.y = is_flat ? found.root[0].position.y : found.root[frame].position.y;
        }
        CHECK(take_analyse_action(&arena, &found, ROLE_MANTLE, NULL));
        for (int frame = 0; frame < made->frame_count; frame++) {
            const Vec3 error = vec3_sub(root_step(found.root[0], found.root[frame]).position,
                                        root_step(path[0], path[frame]).position);
            CHECK_VEC3(vec3_flat(error), VEC3_ZERO, 1e-4);
            CHECK_NEAR(error.y, 0, is_flat && frame + 1 < made->frame_count ? 0.6 : is_flat ? 0.05 : 1e-4);
        }
    }
    arena_free(&arena);
}
