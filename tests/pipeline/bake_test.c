#include "controllers/clip_set.h"
#include "core/support/role_lookup.h"
#include "pipeline/bake_fixture.h"

#include <jansson.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void check_every_role_is_filled(const BakeFixture *fixture)
{
    for (int i = 0; i < fixture->starter.take_count; i++)
        for (int j = 0; j < fixture->starter.takes[i].role_count; j++)
            clip_for(fixture->pack, fixture->starter.takes[i].roles[j]);
}

Test(bake, nothing_gives_the_starter_pack_that_the_build_made)
{
    BakeFixture fixture = bake_fixture_open();
    succeeded(AMBLE(&fixture.arena, "bake", "-o", "out.amble"));
    const amble_pack *pack = bake_fixture_load(&fixture, "out.amble");
    fixture.starter = starter_create_with_items(&fixture.arena, STARTER_DEFAULT);
    CHECK(pack->clip_count == fixture.starter.take_count && pack->vertex_count > 0);
    check_every_role_is_filled(&fixture);
    check_same_files(&fixture.arena, scratch_path(&fixture.arena, "out.amble"), AMBLE_STARTER_PACK);
    bake_fixture_close(&fixture);
}

Test(bake, a_character_alone_gets_every_starter_clip_at_its_own_size)
{
    BakeFixture fixture = bake_fixture_open();
    write_role_bvh(&fixture, "child.bvh", "stand.idle", 0.8f, 1);
    scratch_file(&fixture.arena, "child.json", "{\"character\": {\"path\": \"child.bvh\", \"unit\": 0.01}}");
    succeeded(AMBLE(&fixture.arena, "bake", "child.json", "-o", "out.amble"));
    const amble_pack *pack = bake_fixture_load(&fixture, "out.amble");
    fixture.starter = starter_create_with_items(&fixture.arena, STARTER_DEFAULT);
    CHECK(pack->clip_count == fixture.starter.take_count && pack->vertex_count == 0);
    check_every_role_is_filled(&fixture);
    const Take *cycle = starter_find(&fixture.starter, "walk.cycle.forward");
    const float walk = 0.8f * vec3_distance(cycle->root[1].position, cycle->root[0].position) * cycle->rate;
    CHECK_NEAR(clip_speed(pack, clip_for(pack, "walk.cycle.forward")), walk, 0.03);
    CHECK_NEAR(setting_in(pack, "speed.walk"), walk, 0.03);
    bake_fixture_close(&fixture);
}

Test(bake, the_users_clips_take_the_roles_that_they_fit_and_starter_clips_fill_the_rest)
{
    BakeFixture fixture = bake_fixture_open();
    write_role_bvh(&fixture, "a.bvh", "walk.cycle.forward", 1, 1);
    write_role_bvh(&fixture, "b.bvh", "run.stop.forward", 1, 1);
    write_role_bvh(&fixture, "c.bvh", "walk.start.left_90", 1, 1);
    const Outcome outcome = succeeded(AMBLE(&fixture.arena, "bake", ".", "-o", "out.amble"));
    const amble_pack *pack = bake_fixture_load(&fixture, "out.amble");
    // No starter clip is kept for another speed or the other foot of a role that the user has, nor to steer
    // their walk.
    for (const Take *take = fixture.starter.takes; take < fixture.starter.takes + fixture.starter.take_count;
         take++) {
        for (const char **role = take->roles; role < take->roles + take->role_count; role++) {
            const bool is_rival =
                strstr(*role, "walk.cycle.forward.") || strstr(*role, "run.stop.forward.") ||
                (role_parse(*role).kind == ROLE_SHALLOW_CORNER && role_parse(*role).gait == GAIT_WALK);
            cr_assert((pack_clip_for_role(pack, *role) == NO_CLIP) == is_rival, "%s", *role);
        }
    }
    CHECK_TEXT(name_for(pack, "walk.cycle.forward"), "a");
    CHECK_TEXT(name_for(pack, "run.stop.forward"), "b");
    const RigBinding binding = rig_bind(pack, pose_kernels(simd_best_level()));
    ClipSet set;
    clip_set_find(&set, &binding, "", 0);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        CHECK(set.gaits[MOVE_RUN].stops[CARDINAL_FORWARD].clips[side] == amble_pack_find_clip(pack, "b"));
    CHECK_TEXT(name_for(pack, "walk.start.right_90"), "c (mirrored)");
    CHECK(clip_loops(clip_named(pack, "a")) && !clip_loops(clip_named(pack, "b")));
    CHECK(!clip_named(pack, "walk.cycle.forward"));
    CHECK(clip_tags(pack, clip_named(pack, "c"), 0) & TAG_START);
    // A much slower cycle is made from the user's, and the starter set gives the rest of what they lack.
    float slowest = INFINITY;
    for (int i = 1; i < MAX_VARIANTS; i++) {
        const Clip *variant = &pack->clips[pack_role_variant(pack, "walk.cycle.forward", i)];
        CHECK(variant == clip_named(pack, "a") || (variant->flags & CLIP_GENERATED) == CLIP_WARPED);
        slowest = minimum(slowest, clip_speed(pack, variant));
    }
    CHECK(slowest < 0.5f);
    CHECK(!(clip_tags(pack, clip_for(pack, "walk.start.forward"), 9) & TAG_BLOCKED));
    CHECK_CONTAINS(outcome.messages, "c (mirrored)");
    CHECK_CONTAINS(outcome.messages, "Starter:");

    succeeded(AMBLE(&fixture.arena, "bake", ".", "--no-starter-clips", "--no-mirror", "-o", "out.amble"));
    CHECK(bake_fixture_load(&fixture, "out.amble")->clip_count == 3);
    bake_fixture_close(&fixture);
}

Test(bake, a_strafe_keeps_facing_forward_though_its_hips_turn)
{
    BakeFixture fixture = bake_fixture_open();
    write_role_bvh(&fixture, "strafe.bvh", "run.cycle.left", 1, 1);
    succeeded(AMBLE(&fixture.arena, "bake", "strafe.bvh", "--no-starter-clips", "-o", "out.amble"));
    const amble_pack *pack = bake_fixture_load(&fixture, "out.amble");
    CHECK_TEXT(name_for(pack, "run.cycle.right"), "strafe (mirrored)");
    const Vec3 step = clip_root_step(pack, clip_for(pack, "run.cycle.left"), 0, 2).position;
    CHECK_NEAR(vec3_yaw(step), 90 * DEGREES, 2 * DEGREES);
    bake_fixture_close(&fixture);
}

Test(bake, starter_clips_do_not_compete_with_motion_that_the_user_has_enough_of)
{
    BakeFixture fixture = bake_fixture_open();
    write_role_bvh(&fixture, "long.bvh", "walk.cycle.forward", 1, 25);
    scratch_json(&fixture.arena, "m.json", "{'sources': [{'path': 'long.bvh', 'clips': [{'loop': false}]}]}");
    succeeded(AMBLE(&fixture.arena, "bake", "m.json", "-o", "out.amble"));
    const amble_pack *pack = bake_fixture_load(&fixture, "out.amble");
    const Clip *arc = clip_for(pack, "walk.arc.left_45");
    for (int frame = 0; frame < (int)arc->frame_count; frame++)
        CHECK(clip_tags(pack, arc, frame) & TAG_BLOCKED);
    const char *const lacking[] = {"walk.cycle.left", "run.cycle.forward", "stand.idle",
                                   "walk.start.forward"};
    for (int i = 0; i < 4; i++)
        CHECK(!(clip_tags(pack, clip_for(pack, lacking[i]), 9) & TAG_BLOCKED));
    bake_fixture_close(&fixture);
}

Test(bake, folders_are_read_once_in_order_of_name_and_clips_get_names_of_their_own)
{
    BakeFixture fixture = bake_fixture_open();
    CHECK(mkdir(scratch_path(&fixture.arena, "a"), 0700) == 0);
    CHECK(symlink("..", scratch_path(&fixture.arena, "a/back")) == 0);
    write_role_bvh(&fixture, "z.BVH", "walk.cycle.forward", 1, 1);
    write_role_bvh(&fixture, "m.bvh", "run.cycle.forward", 1, 1);
    write_role_bvh(&fixture, "a/z.bvh", "walk.cycle.left", 1, 1);
    scratch_file(&fixture.arena, "._m.bvh", "What macOS leaves on a memory stick");
    scratch_file(&fixture.arena, "notes.txt", "Not a clip");
    succeeded(AMBLE(&fixture.arena, "bake", ".", "--no-starter-clips", "--no-mirror", "-o", "out.amble"));
    const amble_pack *pack = bake_fixture_load(&fixture, "out.amble");
    CHECK(pack->clip_count == 3 && clip_named(pack, "z") == &pack->clips[0]);
    CHECK(clip_named(pack, "m") == &pack->clips[1] && clip_named(pack, "z 2") == &pack->clips[2]);
    bake_fixture_close(&fixture);
}

Test(bake, a_failure_names_the_file_and_leaves_the_old_output_whole)
{
    Arena arena = {0};
    const char *output = scratch_file(&arena, "out.amble", "yesterday's");
    CHECK(mkdir(scratch_path(&arena, "empty"), 0700) == 0);
    scratch_file(&arena, "cut.bvh", "HIERARCHY\nROOT hips\n{\nOFFSET 0 0");
    scratch_file(&arena, "stick.bvh",
                 "HIERARCHY\nROOT a\n{\nOFFSET 0 0 0\nCHANNELS 1 Xposition\n}\n"
                 "MOTION\nFrames: 2\nFrame Time: 0.1\n0\n1\n");
    const char *const sources[] = {"cut.bvh", "stick.bvh", "absent.glb", "empty"};
    for (int i = 0; i < 4; i++) {
        const Outcome outcome = AMBLE(&arena, "bake", sources[i], "-o", "out.amble", "--force");
        CHECK(outcome.status == 1);
        CHECK_CONTAINS(outcome.messages, arena_format(&arena, "amble: %s: ", sources[i]));
        CHECK_TEXT(file_text(&arena, output), "yesterday's");
    }
    CHECK_CONTAINS(AMBLE(&arena, "bake", "--no-starter-clips", "-o", "new.amble").messages,
                   "no clips to bake");
    CHECK(AMBLE(&arena, "bake", "-o", "new.bvh", "stick.bvh").status == 2);
    CHECK(AMBLE(&arena, "inspect", "out.amble").status == 1);
    arena_free(&arena);
}

Test(bake, inspect_describes_a_pack_for_people_and_as_json)
{
    BakeFixture fixture = bake_fixture_open();
    write_role_bvh(&fixture, "\"é\033.bvh", "walk.cycle.forward", 1, 1);
    succeeded(AMBLE(&fixture.arena, "bake", ".", "--no-starter-clips", "-o", "no-extension"));
    const char *text = succeeded(AMBLE(&fixture.arena, "inspect", "no-extension")).output;
    CHECK_CONTAINS(text, "\"é\\x1b, as walk.cycle.forward");
    CHECK_CONTAINS(text, "\nOverlays: default\n");
    json_t *root =
        json_loads(succeeded(AMBLE(&fixture.arena, "inspect", "no-extension", "--json")).output, 0, NULL);
    const char *name = NULL;
    int loops = 0;
    CHECK(json_unpack(root, "{s:[{s:s, s:b}]}", "clips", "name", &name, "loops", &loops) == 0 && loops);
    CHECK_TEXT(name, "\"é\033");
    json_decref(root);
    bake_fixture_close(&fixture);
}

Test(bake, a_long_take_gives_its_best_stride_and_an_item_keeps_its_own_clip)
{
    BakeFixture fixture = bake_fixture_open();
    write_role_bvh(&fixture, "long.bvh", "walk.cycle.forward", 1, 10);
    write_role_bvh(&fixture, "armed.bvh", "run.cycle.forward", 1, 1);
    scratch_file(
        &fixture.arena, "hero.json",
        "{\"starter_clips\": false, \"sources\": [{\"path\": \"long.bvh\", \"clips\": [{\"loop\": false}]},"
        "{\"path\": \"armed.bvh\", \"clips\": [{\"roles\": [\"rifle:run.cycle.forward\"]}]}]}");
    const Outcome outcome = succeeded(AMBLE(&fixture.arena, "bake", "hero.json", "-o", "out.amble"));
    const amble_pack *pack = bake_fixture_load(&fixture, "out.amble");
    CHECK_CONTAINS(name_for(pack, "walk.cycle.forward"), "long at ");
    CHECK_NEAR(clip_speed(pack, clip_for(pack, "walk.cycle.forward")), 1.3, 0.03);
    CHECK_TEXT(name_for(pack, "rifle:run.cycle.forward"), "armed");
    CHECK_CONTAINS(outcome.messages, "starts, stops, pivots");
    bake_fixture_close(&fixture);
}
