#include "controllers/clip_set.h"
#include "pipeline/studio.h"
#include "support/role_lookup.h"

#include <jansson.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void check_every_role_is_filled(const Studio *studio)
{
    for (int i = 0; i < studio->starter.take_count; i++)
        for (int j = 0; j < studio->starter.takes[i].role_count; j++)
            clip_for(studio->pack, studio->starter.takes[i].roles[j]);
}

Test(bake, nothing_gives_the_starter_pack_that_the_build_made)
{
    Studio studio = studio_open();
    succeeded(AMBLE(&studio.arena, "bake", "-o", "out.amble"));
    const amble_pack *pack = studio_load(&studio, "out.amble");
    CHECK(pack->clip_count == studio.starter.take_count && pack->vertex_count > 0);
    check_every_role_is_filled(&studio);
    check_same_files(&studio.arena, scratch_path(&studio.arena, "out.amble"), AMBLE_STARTER_PACK);
    studio_close(&studio);
}

Test(bake, a_character_alone_gets_every_starter_clip_at_its_own_size)
{
    Studio studio = studio_open();
    studio_film(&studio, "child.bvh", "stand.idle", 0.8f, 1);
    scratch_file(&studio.arena, "child.json", "{\"character\": {\"path\": \"child.bvh\", \"unit\": 0.01}}");
    succeeded(AMBLE(&studio.arena, "bake", "child.json", "-o", "out.amble"));
    const amble_pack *pack = studio_load(&studio, "out.amble");
    CHECK(pack->clip_count == studio.starter.take_count && pack->vertex_count == 0);
    check_every_role_is_filled(&studio);
    const Take *cycle = starter_find(&studio.starter, "walk.cycle.forward");
    const float walk = 0.8f * vec3_distance(cycle->root[1].position, cycle->root[0].position) * cycle->rate;
    CHECK_NEAR(clip_speed(pack, clip_for(pack, "walk.cycle.forward")), walk, 0.03);
    CHECK_NEAR(setting_in(pack, "speed.walk"), walk, 0.03);
    studio_close(&studio);
}

Test(bake, the_users_clips_take_the_roles_that_they_fit_and_starter_clips_fill_the_rest)
{
    Studio studio = studio_open();
    studio_film(&studio, "a.bvh", "walk.cycle.forward", 1, 1);
    studio_film(&studio, "b.bvh", "run.stop.forward", 1, 1);
    studio_film(&studio, "c.bvh", "walk.start.left_90", 1, 1);
    const Outcome outcome = succeeded(AMBLE(&studio.arena, "bake", ".", "-o", "out.amble"));
    const amble_pack *pack = studio_load(&studio, "out.amble");
    // No starter clip is kept for another speed or the other foot of a role that the user has, nor to steer
    // their walk.
    for (const Take *take = studio.starter.takes; take < studio.starter.takes + studio.starter.take_count;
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

    succeeded(AMBLE(&studio.arena, "bake", ".", "--no-starter-clips", "--no-mirror", "-o", "out.amble"));
    CHECK(studio_load(&studio, "out.amble")->clip_count == 3);
    studio_close(&studio);
}

Test(bake, a_strafe_keeps_facing_forward_though_its_hips_turn)
{
    Studio studio = studio_open();
    studio_film(&studio, "strafe.bvh", "run.cycle.left", 1, 1);
    succeeded(AMBLE(&studio.arena, "bake", "strafe.bvh", "--no-starter-clips", "-o", "out.amble"));
    const amble_pack *pack = studio_load(&studio, "out.amble");
    CHECK_TEXT(name_for(pack, "run.cycle.right"), "strafe (mirrored)");
    const Vec3 step = clip_root_step(pack, clip_for(pack, "run.cycle.left"), 0, 2).position;
    CHECK_NEAR(vec3_yaw(step), 90 * DEGREES, 2 * DEGREES);
    studio_close(&studio);
}

Test(bake, starter_clips_do_not_compete_with_motion_that_the_user_has_enough_of)
{
    Studio studio = studio_open();
    studio_film(&studio, "long.bvh", "walk.cycle.forward", 1, 25);
    scratch_json(&studio.arena, "m.json", "{'sources': [{'path': 'long.bvh', 'clips': [{'loop': false}]}]}");
    succeeded(AMBLE(&studio.arena, "bake", "m.json", "-o", "out.amble"));
    const amble_pack *pack = studio_load(&studio, "out.amble");
    const Clip *arc = clip_for(pack, "walk.arc.left_45");
    for (int frame = 0; frame < (int)arc->frame_count; frame++)
        CHECK(clip_tags(pack, arc, frame) & TAG_BLOCKED);
    const char *const lacking[] = {"walk.cycle.left", "run.cycle.forward", "stand.idle",
                                   "walk.start.forward"};
    for (int i = 0; i < 4; i++)
        CHECK(!(clip_tags(pack, clip_for(pack, lacking[i]), 9) & TAG_BLOCKED));
    studio_close(&studio);
}

Test(bake, folders_are_read_once_in_order_of_name_and_clips_get_names_of_their_own)
{
    Studio studio = studio_open();
    CHECK(mkdir(scratch_path(&studio.arena, "a"), 0700) == 0);
    CHECK(symlink("..", scratch_path(&studio.arena, "a/back")) == 0);
    studio_film(&studio, "z.BVH", "walk.cycle.forward", 1, 1);
    studio_film(&studio, "m.bvh", "run.cycle.forward", 1, 1);
    studio_film(&studio, "a/z.bvh", "walk.cycle.left", 1, 1);
    scratch_file(&studio.arena, "._m.bvh", "What macOS leaves on a memory stick");
    scratch_file(&studio.arena, "notes.txt", "Not a clip");
    succeeded(AMBLE(&studio.arena, "bake", ".", "--no-starter-clips", "--no-mirror", "-o", "out.amble"));
    const amble_pack *pack = studio_load(&studio, "out.amble");
    CHECK(pack->clip_count == 3 && clip_named(pack, "z") == &pack->clips[0]);
    CHECK(clip_named(pack, "m") == &pack->clips[1] && clip_named(pack, "z 2") == &pack->clips[2]);
    studio_close(&studio);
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
    Studio studio = studio_open();
    studio_film(&studio, "\"é\033.bvh", "walk.cycle.forward", 1, 1);
    succeeded(AMBLE(&studio.arena, "bake", ".", "--no-starter-clips", "-o", "no-extension"));
    const char *text = succeeded(AMBLE(&studio.arena, "inspect", "no-extension")).output;
    CHECK_CONTAINS(text, "\"é\\x1b, as walk.cycle.forward");
    CHECK_CONTAINS(text, "\nOverlays: default\n");
    json_t *root =
        json_loads(succeeded(AMBLE(&studio.arena, "inspect", "no-extension", "--json")).output, 0, NULL);
    const char *name = NULL;
    int loops = 0;
    CHECK(json_unpack(root, "{s:[{s:s, s:b}]}", "clips", "name", &name, "loops", &loops) == 0 && loops);
    CHECK_TEXT(name, "\"é\033");
    json_decref(root);
    studio_close(&studio);
}

Test(bake, a_long_take_gives_its_best_stride_and_an_item_keeps_its_own_clip)
{
    Studio studio = studio_open();
    studio_film(&studio, "long.bvh", "walk.cycle.forward", 1, 10);
    studio_film(&studio, "armed.bvh", "run.cycle.forward", 1, 1);
    scratch_file(
        &studio.arena, "hero.json",
        "{\"starter_clips\": false, \"sources\": [{\"path\": \"long.bvh\", \"clips\": [{\"loop\": false}]},"
        "{\"path\": \"armed.bvh\", \"clips\": [{\"roles\": [\"rifle:run.cycle.forward\"]}]}]}");
    const Outcome outcome = succeeded(AMBLE(&studio.arena, "bake", "hero.json", "-o", "out.amble"));
    const amble_pack *pack = studio_load(&studio, "out.amble");
    CHECK_CONTAINS(name_for(pack, "walk.cycle.forward"), "long at ");
    CHECK_NEAR(clip_speed(pack, clip_for(pack, "walk.cycle.forward")), 1.3, 0.03);
    CHECK_TEXT(name_for(pack, "rifle:run.cycle.forward"), "armed");
    CHECK_CONTAINS(outcome.messages, "starts, stops, pivots");
    studio_close(&studio);
}
