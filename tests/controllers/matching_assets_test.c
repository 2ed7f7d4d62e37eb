// Motion matching with an item's clips and with traversal exits.
#include "actions/action_helpers.h"
#include "controllers/assets.h"
#include "pipeline/bake_fixture.h"

static Actor actor;
static Arena arena;

static void close_actor(void)
{
    actor_close(&actor);
    arena_free(&arena);
}

TestSuite(matching_assets, .fini = close_actor);

/// A torch with only an idle and a forward run, which is much slower than the capsule.
static amble_pack *pack_with_torch(void)
{
    amble_pack *pack = starter_pack_load();
    assets_copy(&arena, pack, "stand.idle", "torch:stand.idle");
    assets_copy(&arena, pack, "run.cycle.forward.250", "torch:run.cycle.forward");
    return pack;
}

static float least_weight(const char *text, float seconds, float turn_rate)
{
    float least = 1;
    for (int tick = 0; (float)tick * actor.context.dt < seconds; tick++) {
        const Vec3 stick = vec3_from_yaw(turn_rate * (float)tick * actor.context.dt);
        if (turn_rate != 0)
            actor_push(&actor, stick.x, stick.z);
        actor_tick(&actor);
        least = minimum(least, role_weight(&actor, text));
    }
    return least;
}

static void check_torch(void)
{
    actor_set(&actor, "speed.run", 4);
    actor_set(&actor, "speed.sprint", 5.5f);
    CHECK(peak_role_weight(&actor, "torch:", 1) == 0);
    actor_take(&actor, "torch");
    actor_hold(&actor, 0.5f);
    CHECK(least_weight("torch:stand.idle", 1, 0) > 0.99f);

    actor_push(&actor, 0, 1);
    CHECK(peak_role_weight(&actor, "torch:run", 1.5f) > 0.99f);
    CHECK(least_weight("torch:run", 1, 0) > 0.99f);
    CHECK(least_weight("torch:run", 2, 40 * DEGREES) > 0.99f);
    actor_take(&actor, "bow");
    actor_hold(&actor, 0.5f);
    CHECK(peak_role_weight(&actor, "torch:", 1) == 0);
    actor_take(&actor, "torch");
    actor_hold(&actor, 0.5f);
    CHECK(least_weight("torch:run", 0.5f, 0) > 0.99f);

    actor_push(&actor, 0, 0);
    actor_hold(&actor, 2);
    CHECK(least_weight("torch:stand.idle", 0.5f, 0) > 0.99f);
}

Test(matching_assets, an_items_idle_and_run_play_while_it_is_held_and_never_otherwise)
{
    actor_open(&actor, pack_with_torch(), AMBLE_CONTROLLER_MATCHING);
    check_torch();
}

Test(matching_assets, they_do_in_a_sparse_search)
{
    actor_open(&actor, pack_with_torch(), AMBLE_CONTROLLER_MATCHING);
    actor_set(&actor, "matching.sparse", 1);
    check_torch();
}

Test(matching_assets, they_do_when_they_are_blocked_as_in_a_pack_of_release_1)
{
    amble_pack *pack = pack_with_torch();
    assets_tag(&arena, pack, "torch:", TAG_BLOCKED);
    actor_open(&actor, pack, AMBLE_CONTROLLER_MATCHING);
    check_torch();
}

Test(matching_assets, they_replace_capture_which_has_no_roles)
{
    amble_pack *pack = pack_with_torch();
    ClipRole *roles = ARENA_COPY(&arena, ClipRole, pack->roles + pack->role_count - 2, 2);
    assets_tag(&arena, pack, "rifle:", TAG_BLOCKED);
    assets_tag(&arena, pack, "pistol:", TAG_BLOCKED);
    pack->roles = roles;
    pack->role_count = 2;
    actor_open(&actor, pack, AMBLE_CONTROLLER_MATCHING);
    check_torch();
}

Test(matching_assets, plain_clips_fill_whatever_the_item_lacks)
{
    actor_open(&actor, pack_with_torch(), AMBLE_CONTROLLER_MATCHING);
    actor_set(&actor, "speed.sprint", 5.5f);
    actor_take(&actor, "torch");
    actor_hold(&actor, 1);
    actor_push(&actor, 0, 1);
    CHECK(peak_role_weight(&actor, "run.start", 1.5f) > 0.9f);
    actor.input.gait = AMBLE_GAIT_SPRINT;
    CHECK(peak_role_weight(&actor, "sprint.cycle", 2) > 0.99f);
    actor.input.gait = AMBLE_GAIT_WALK;
    CHECK(peak_role_weight(&actor, "walk.cycle", 2) > 0.99f);
    actor.input.gait = AMBLE_GAIT_RUN;
    actor.input.facing = AMBLE_FACING_VIEW;
    actor_push(&actor, 1, 0);
    CHECK(peak_role_weight(&actor, "run.cycle.left", 2.5f) > 0.99f);
}

Test(matching_assets, with_no_item_held_the_motion_is_as_if_the_pack_had_none)
{
    Vec3 hands[2];
    for (int i = 0; i < 2; i++) {
        actor_open(&actor, i ? pack_with_torch() : NULL, AMBLE_CONTROLLER_MATCHING);
        for (int turn = 0; turn < 5; turn++) {
            actor_push(&actor, sine((float)turn * 2), (float)(turn % 3));
            actor_hold(&actor, 0.7f);
        }
        hands[i] = actor_bone(&actor, BONE_HAND);
        if (i == 0)
            actor_close(&actor);
    }
    CHECK_VEC3(hands[0], hands[1], 0);
}

/// Both come from BVH files with no root joint, as capture does, and the bake mirrors them.
static void bake_item_and_exit(BakeFixture *fixture)
{
    write_role_bvh(fixture, "run.bvh", "run.cycle.forward", 1, 1);
    write_role_bvh(fixture, "long.bvh", "run.cycle.forward", 1, 6);
    scratch_json(
        &fixture->arena, "m.json",
        "{'version': 2, 'sources': ["
        "{'path': 'run.bvh', 'unit': 0.01, 'clips': [{'name': 'armed', 'roles': "
        "['torch:run.cycle.forward']}]},"
        "{'path': 'long.bvh', 'unit': 0.01, 'clips': [{'name': 'exit', 'loop': false, 'to': 2, 'tags': ["
        "{'from': 0.1, 'to': 0.9, 'as': ['run', 'after_traversal']}, {'from': 0.9, 'as': ['run', 'blocked']},"
        "{'to': 0.1, 'as': ['run', 'blocked']}]}]}]}");
    succeeded(AMBLE(&fixture->arena, "bake", "m.json", "-o", "m.amble"));
}

/// The greatest weight, in that time, of the clips whose names start so.
static float peak_named_weight(const char *name, float seconds)
{
    float peak = 0;
    for (int tick = 0; (float)tick * actor.context.dt < seconds; tick++) {
        actor_tick(&actor);
        for (int clip = 0; clip < actor.pack->clip_count; clip++)
            if (strncmp(pack_text(actor.pack, actor.pack->clips[clip].name), name, strlen(name)) == 0)
                peak = maximum(peak, actor_weight(&actor, clip));
    }
    return peak;
}

Test(matching_assets,
     a_tagged_span_plays_after_a_hurdle_but_not_after_a_roll_and_a_baked_items_run_stays_its_own)
{
    BakeFixture fixture = bake_fixture_open();
    bake_item_and_exit(&fixture);
    TestWorld world;
    const TestBox wall = {.center = {0, 0.3f, 16}, .size = {4, 0.6f, 0.2f}};
    actor_open(&actor, scratch_pack(&fixture.arena, "m.amble"), AMBLE_CONTROLLER_MATCHING);
    begin(&actor, &world, &wall, 1, (TestWorldOptions){0});
    actor_push(&actor, 0, 1);
    CHECK(peak_named_weight("armed", 1.5f) == 0);
    press(&actor, AMBLE_BUTTON_ROLL);
    CHECK(actor.motion.mode == AMBLE_MODE_ROLL && peak_named_weight("exit", 2) == 0);
    while (actor.motion.position[2] < 14.8)
        CHECK(peak_named_weight("exit", 0.01f) == 0);
    press(&actor, AMBLE_BUTTON_JUMP);
    CHECK(peak_named_weight("exit", 2) > 0.99f);
    actor_take(&actor, "torch");
    CHECK(peak_named_weight("armed", 2) > 0.99f);
    test_world_close(&world);
    actor.world = NULL;
    bake_fixture_close(&fixture);
}
