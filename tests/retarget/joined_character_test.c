// Characters of a joined pack, through the public calls and the program.
#include "character/actor.h"
#include "cli/outputs.h"
#include "pipeline/bake_fixture.h"
#include "retarget/bodies.h"
#include "scenario/with_body.h"
#include "support/failing_allocator.h"

#include <amble/matching.h>
#include <amble/montage.h>
#include <amble/network.h>
#include <amble/reload.h>

#define BODY AMBLE_SOURCE "/tests/release/2/body.amble"

static void open_dwarf(Actor *actor, uint32_t controller)
{
    amble_error error = {""};
    amble_pack *pack = pack_with_body(starter_pack_load(), "starter", BODY, &error);
    cr_assert(pack, "%s", error.message);
    actor_open(actor, pack, controller);
    actor_use_pack_settings(actor);
}

Test(joined, the_search_finds_the_cycle_that_suits_shorter_legs)
{
    static Actor actor;
    open_dwarf(&actor, AMBLE_CONTROLLER_MATCHING);
    CHECK(actor.archetype->rig.metrics.size < 0.8f);
    actor.input.gait = AMBLE_GAIT_WALK;
    actor_push(&actor, 0, 1);
    actor_hold(&actor, 3);
    CHECK(actor_weight(&actor, pack_clip_for_role(actor.pack, "walk.cycle.forward")) > 0.99f);
    amble_candidate best = {.size = sizeof best};
    CHECK(amble_character_candidate(actor.archetype, actor.character, actor.context.scratch, 0, &best));
    for (uint32_t i = 0; i < best.feature_count; i++)
        CHECK_VEC3(vec3_load(best.features[i].query), vec3_load(best.features[i].frame), 0.08);
    actor_close(&actor);
}

Test(joined, a_sibling_lends_its_index_and_the_motion_is_the_same)
{
    Arena arena = {0};
    static Actor actors[2];
    amble_pack *clips = bake_clips(&arena, false, "");
    amble_pack *body = amble_pack_load(BODY, NULL, NULL);
    amble_archetype *lender =
        amble_archetype_create(&(amble_archetype_desc){sizeof(amble_archetype_desc), .pack = clips}, NULL);
    FailingAllocator memory[2] = {{.failing_call = -1}, {.failing_call = -1}};
    for (int i = 0; i < 2; i++) {
        actor_open(&actors[i], must_join(clips, body), AMBLE_CONTROLLER_MATCHING);
        const amble_allocator allocator = failing_allocator(&memory[i]);
        const amble_archetype_desc desc = {sizeof desc, .pack = actors[i].pack, .allocator = &allocator,
                                           .sibling = i ? lender : NULL};
        actors[i].context.archetype = amble_archetype_create(&desc, NULL);
        actor_push(&actors[i], 0.6f, 0.8f);
        actor_hold(&actors[i], 1);
    }
    CHECK(memory[1].outstanding < memory[0].outstanding);
    CHECK(actor_weight(&actors[1], amble_pack_find_clip(clips, "Run")) > 0.5f);
    CHECK(same_bits(actors[0].models, actors[1].models, sizeof actors->models));

    amble_error error = {""};
    amble_pack *other = bake_clips(&arena, false, "");
    CHECK(!amble_archetype_create(
        &(amble_archetype_desc){sizeof(amble_archetype_desc), .pack = other, .sibling = lender}, &error));
    CHECK_CONTAINS(error.message, "sibling plays other clips");
    for (int i = 0; i < 2; i++) {
        amble_archetype_destroy((amble_archetype *)actors[i].context.archetype);
        actor_close(&actors[i]);
    }
    amble_archetype_destroy(lender);
    amble_pack_destroy(other);
    amble_pack_destroy(body);
    amble_pack_destroy(clips);
    arena_free(&arena);
}

Test(joined, a_masked_montage_moves_the_sword_and_its_socket)
{
    static Actor actor;
    open_dwarf(&actor, AMBLE_CONTROLLER_LAYERED);
    actor_take(&actor, "sword");
    actor_hold(&actor, 1);
    const Vec3 foot = actor_bone(&actor, BONE_FOOT);
    const amble_montage swing = {sizeof swing, AMBLE_SLOT_UPPER_BODY,
                                 .clip = (uint32_t)amble_pack_find_clip(actor.pack, "sword.combo")};
    amble_socket tip = {.size = sizeof tip};
    CHECK(amble_pack_socket(actor.pack, (uint32_t)amble_pack_find_socket(actor.pack, "sword.tip"), &tip));
    CHECK((int)tip.joint == amble_pack_find_bone(actor.pack, "rightHand"));
    CHECK(amble_montage_play(actor.archetype, actor.character, &swing, NULL));
    actor_hold(&actor, 0.3f);
    float path = 0;
    Vec3 before = VEC3_ZERO;
    for (int tick = 0; tick < 40; tick++) {
        actor_tick(&actor);
        amble_socket_pose pose = {.size = sizeof pose};
        CHECK(amble_character_socket(&actor.context, actor.character, &tip, &pose, NULL));
        const Vec3 position = vec3_of_position(pose.position);
        CHECK_VEC3(position, matrix_point(&actor.models[tip.joint], vec3_load(tip.offset.translation)), 0.15);
        CHECK_VEC3(actor_bone(&actor, BONE_FOOT), foot, 0.01);
        path += tick > 0 ? vec3_distance(position, before) : 0;
        before = position;
    }
    CHECK(path > 1.5f);
    actor_close(&actor);
}

Test(joined, snapshots_are_exact_at_every_level_of_detail_and_know_their_body)
{
    Arena arena = {0};
    static Actor actor;
    static Actor mannequin;
    open_dwarf(&actor, AMBLE_CONTROLLER_LAYERED);
    const size_t size = amble_snapshot_size(actor.archetype);
    void *snapshot = arena_allocate(&arena, size, 1);
    actor_push(&actor, 1, 0);
    for (uint32_t level = 0; level < AMBLE_DETAIL_NONE; level++) {
        amble_character_set_detail(actor.character, level);
        actor_hold(&actor, 0.5f);
        amble_character_save(actor.archetype, actor.character, snapshot);
        actor_hold(&actor, 0.25f);
        const Matrix *first = ARENA_COPY(&arena, Matrix, actor.models, MAX_JOINTS);
        CHECK(amble_character_restore(actor.archetype, actor.character, snapshot, size, NULL));
        actor_hold(&actor, 0.25f);
        CHECK(same_bits(first, actor.models, sizeof actor.models));
        CHECK_NEAR(actor_bone(&actor, BONE_HIPS).y, actor.archetype->rig.metrics.hips_height, 0.12);
    }
    actor_open(&mannequin, NULL, AMBLE_CONTROLLER_LAYERED);
    CHECK(!amble_character_restore(mannequin.archetype, mannequin.character, snapshot, size, NULL));
    actor_close(&mannequin);
    actor_close(&actor);
    arena_free(&arena);
}

Test(joined, a_character_changes_its_body_in_mid_montage_by_a_reload_or_a_save)
{
    static Actor mannequin;
    static Actor dwarf;
    static unsigned char save[1 << 16];
    actor_open(&mannequin, NULL, AMBLE_CONTROLLER_LAYERED);
    open_dwarf(&dwarf, AMBLE_CONTROLLER_LAYERED);
    const int combo = amble_pack_find_clip(mannequin.pack, "sword.combo");
    CHECK(amble_montage_play(mannequin.archetype, mannequin.character,
                             &(amble_montage){sizeof(amble_montage), .clip = (uint32_t)combo}, NULL));
    actor_hold(&mannequin, 0.5f);
    const size_t size = amble_save_write(mannequin.archetype, mannequin.character, save, sizeof save);
    amble_character *reloaded =
        amble_character_reload(mannequin.archetype, dwarf.archetype, mannequin.character, NULL, NULL);
    CHECK(reloaded && amble_save_load(dwarf.archetype, dwarf.character, save, size, NULL, NULL));
    actor_hold(&dwarf, 1);
    CHECK(actor_weight(&dwarf, combo) > 0.99f);
    const Vec3 hand = actor_bone(&dwarf, bone_on(SIDE_RIGHT, BONE_HAND));

    amble_character_destroy(dwarf.archetype, dwarf.character);
    dwarf.character = reloaded;
    actor_hold(&dwarf, 1);
    CHECK_VEC3(actor_bone(&dwarf, bone_on(SIDE_RIGHT, BONE_HAND)), hand, 0.05);
    actor_close(&dwarf);
    actor_close(&mannequin);
}

Test(joined, each_controller_climbs_falls_and_replays)
{
    Arena arena = {0};
    const char *body = BODY;
    const char *scenario = scratch_json(
        &arena, "s.json",
        "{'duration': 9, 'boxes': [{'center': [0, 0.4, 12], 'size': [20, 0.8, 20]}], 'input': ["
        "{'t': 0, 'move': [0, 1], 'gait': 'walk'}, {'t': 1.8, 'do': 'jump'}, {'t': 4, 'ragdoll': true},"
        "{'t': 5.5, 'ragdoll': false, 'move': [0, 0], 'overlay': 'rifle'}]}");
    for (const char *const *controller = (const char *[]){"matching", "layered", "distance", NULL};
         *controller; controller++) {
        const Outcome run = succeeded(AMBLE(&arena, "run", scenario, "--body", body, "--controller",
                                            *controller, "--record", "r.rec", "--trace", "t.jsonl"));
        const char *trace = file_text(&arena, scratch_path(&arena, "t.jsonl"));
        CHECK(strstr(trace, "\"traverse\"") && strstr(trace, "\"ragdoll\"") && strstr(trace, "\"getup\""));
        CHECK(number_after(run.output, "Foot slip") < 3);
        CHECK_NEAR(last_position(&arena, "t.jsonl").y, 0.8, 0.02);
    }
    CHECK_CONTAINS(succeeded(AMBLE(&arena, "replay", "r.rec", "--body", body)).output,
                   "540 ticks came out as recorded");
    CHECK_CONTAINS(AMBLE(&arena, "replay", "r.rec").output, "another pack");
    arena_free(&arena);
}

static void check_fails(Outcome outcome, int status, const char *reason)
{
    CHECK(outcome.status == status);
    CHECK_CONTAINS(outcome.messages, reason);
}

Test(joined, the_program_bakes_a_body_and_says_what_one_cannot_do)
{
    Arena arena = {0};
    amble_pack_destroy(bake_body(&arena, DWARF, ""));
    succeeded(AMBLE(&arena, "bake", "--body-only", "--character", "body.glb", "-o", "a.amble",
                    "--write-manifest", "a.json"));
    succeeded(AMBLE(&arena, "bake", "a.json", "-o", "b.amble"));
    check_same_files(&arena, scratch_path(&arena, "a.amble"), scratch_path(&arena, "b.amble"));
    CHECK_CONTAINS(succeeded(AMBLE(&arena, "inspect", "a.amble")).output, "No clips");
    succeeded(AMBLE(&arena, "inspect", "a.amble", "--json"));

    scratch_json(&arena, "s.json", "{'duration': 0.1}");
    check_fails(AMBLE(&arena, "run", "s.json", "--pack", "a.amble"), 1,
                "a.amble: is a body, with no clips; give it with --body");
    check_fails(AMBLE(&arena, "run", "s.json", "--body", "body.glb"), 1, "body.glb: is not a pack");
    check_fails(AMBLE(&arena, "inspect", "a.amble", "--coverage", "c.png"), 1, "is a body");
    check_fails(AMBLE(&arena, "bake", "a.json", "--sheet", "c.png"), 2, "a body has none");
    scratch_json(&arena, "masks.json", "{'version': 2, 'masks': {'m': {'head': 1}}}");
    check_fails(AMBLE(&arena, "bake", "a.json", "masks.json", "-o", "c.amble"), 1, "a body has no \"masks\"");
    scratch_json(&arena, "sockets.json", "{'version': 2, 'sockets': {'s': {'overlay': 'sword'}}}");
    check_fails(AMBLE(&arena, "bake", "a.json", "sockets.json", "-o", "c.amble"), 1,
                "a body has no overlays");
    arena_free(&arena);
}
