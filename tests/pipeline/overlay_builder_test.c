#include "base/memory.h"
#include "character/actor.h"
#include "core/pipeline/manifest.h"
#include "formats/manifest/read.h"
#include "pipeline/bake_fixture.h"

#include <amble/overlay.h>

#include <string.h>

/// Writes a manifest that is spelt with single quotes.
static const char *manifest_with(Arena *arena, const char *overlays)
{
    char *json = arena_format(
        arena,
        "{'starter_clips': false, 'sources': ["
        " {'path': 'idle.bvh', 'clips': [{'roles': ['stand.idle']}]},"
        " {'path': 'walk.bvh', 'clips': [{'roles': ['walk.cycle.forward']},"
        "   {'name': 'trudge', 'roles': ['lamp:walk.cycle.forward', 'sack:walk.cycle.forward']}]},"
        " {'path': 'run.bvh', 'clips': [{'name': 'low'}, {'name': 'high', 'from': 0.3}]}], 'overlays': {%s}}",
        overlays);
    return scratch_json(arena, "m.json", json);
}

static const char LAMP[] = "'lamp': {'hand': 'left', 'two_handed': true, 'prop': 'torch', 'socket': "
                           "{'position': [0, 0.1, 0], 'rotation': [10, 0, 0]},"
                           " 'relaxed': 'low', 'aiming': {'clip': 'high', 'crouched': 'low', 'two_handed': "
                           "false, 'layers': {'head': 0.25}}}";

Test(overlay_builder, a_few_lines_of_manifest_make_an_overlay_with_its_own_clips)
{
    BakeFixture fixture = bake_fixture_open();
    Arena *arena = &fixture.arena;
    write_role_bvh(&fixture, "idle.bvh", "stand.pose", 1, 1);
    write_role_bvh(&fixture, "walk.bvh", "walk.cycle.forward", 1, 1);
    write_role_bvh(&fixture, "run.bvh", "run.cycle.forward", 0.9f, 1);
    succeeded(
        AMBLE(arena, "bake", manifest_with(arena, LAMP), "-o", "1.amble", "--write-manifest", "1.json"));
    succeeded(AMBLE(arena, "bake", "1.json", "-o", "2.amble"));
    check_same_files(arena, scratch_path(arena, "1.amble"), scratch_path(arena, "2.amble"));
    const amble_pack *pack = bake_fixture_load(&fixture, "1.amble");
    CHECK(pack->overlay_count == 2 && amble_pack_find_overlay(pack, "lamp") == 1 &&
          amble_pack_find_overlay(pack, "sack") == 2);
    CHECK(clip_tags(pack, clip_named(pack, "low"), 0) & TAG_BLOCKED &&
          pack_clip_for_role(pack, "run.cycle.forward") == NO_CLIP);

    Actor actor;
    actor_open(&actor, amble_pack_load(scratch_path(arena, "1.amble"), NULL, NULL), AMBLE_CONTROLLER_LAYERED);
    actor.input = (amble_input){.size = sizeof actor.input,
                                .move = {0, 1},
                                .gait = AMBLE_GAIT_WALK,
                                .facing = AMBLE_FACING_AIM,
                                .overlay = 1};
    actor_hold(&actor, 1);
    amble_held held = {.size = sizeof held};
    CHECK(amble_character_held(actor.character, &held) && held.aiming == 1);
    const Quat rotation = quat_load(held.model.rotation);
    CHECK_VEC3(quat_rotate(rotation, VEC3_FORWARD), VEC3_FORWARD, 0.01);
    CHECK(amble_character_overlay_weight(actor.archetype, actor.character,
                                         (uint32_t)pack->skeleton.bones[BONE_HEAD]) == 0.25f);
    CHECK_TEXT(pack_text(pack, pack->clips[actor_playing(&actor).clip].name), "trudge");
    actor.input.overlay = 0;
    actor_hold(&actor, 1);
    CHECK_TEXT(pack_text(pack, pack->clips[actor_playing(&actor).clip].name), "walk");
    actor_close(&actor);

    const Outcome outcome =
        AMBLE(arena, "bake", manifest_with(arena, "'lamp': {'relaxed': 'lwo'}"), "-o", "3.amble");
    CHECK(outcome.status == 1);
    CHECK_CONTAINS(outcome.messages,
                   "m.json: overlays.lamp: no clip is named \"lwo\"; did you mean \"low\"?");
    bake_fixture_close(&fixture);
}

Test(overlay_builder, a_mistake_is_named_with_its_place)
{
    const char *const cases[][2] = {
        {"'a': {'aiming': 'low'}", "overlays.a.relaxed: is missing"},
        {"'default': {'relaxed': 'low'}", "needs a name other than \"default\""},
        {"'a': {'relaxed': 'low', 'two_handed': true}",
         "overlays.a: holds something, so it needs a \"hand\""},
        {"'a': {'relaxed': 'low', 'hand': 'left', 'prop': 'rifel'}", "did you mean \"rifle\"?"},
        {"'a': {'relaxed': {'clip': 'low', 'layers': {'arm.lfet': 1}}}", "did you mean \"arm.left\"?"},
        {"'a': {'relaxed': {'clip': 'low', 'layers': {'grip': 2}}}", "overlays.a.relaxed.layers.grip: is 2"},
        {"'a': {'relaxed': 'low', 'hand': 'left', 'socket': {'position': [1]}}",
         "socket.position: must hold 3"},
    };
    Arena arena = {0};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        amble_error error;
        CHECK(!manifest_read(&arena, manifest_with(&arena, cases[i][0]), &(Manifest){0}, &error));
        CHECK_CONTAINS(error.message, cases[i][1]);
    }
    arena_free(&arena);
}
