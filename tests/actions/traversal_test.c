// Traversals, through the public API, against what the boxes' own geometry says.
#include "actions/action_helpers.h"

#include "base/memory.h"

#include <amble/traversal.h>

#include <string.h>

static const uint32_t CONTROLLERS[] = {AMBLE_CONTROLLER_MATCHING, AMBLE_CONTROLLER_LAYERED,
                                       AMBLE_CONTROLLER_DISTANCE};

static amble_obstacle latest(const Actor *actor)
{
    amble_obstacle obstacle = {.size = sizeof obstacle};
    amble_traversal_read(actor->character, &obstacle);
    return obstacle;
}

static amble_obstacle ahead(const Actor *actor)
{
    amble_obstacle obstacle = {.size = sizeof obstacle};
    CHECK(amble_traversal_find(&actor->context, actor->character, &actor->input, &obstacle) ==
          !obstacle.refusal);
    return obstacle;
}

Test(traversal, measures_the_obstacle_and_chooses_by_it)
{
    const struct {
        float height, depth, drop;
        uint32_t kind;
    } cases[] = {
        {0.5f, 3, 0, AMBLE_TRAVERSAL_MANTLE},     {2.7f, 3, 0, AMBLE_TRAVERSAL_MANTLE},
        {0.9f, 0.05f, 0, AMBLE_TRAVERSAL_HURDLE}, {0.6f, 0.5f, 0, AMBLE_TRAVERSAL_HURDLE},
        {1, 0.2f, 2, AMBLE_TRAVERSAL_VAULT},      {0.6f, 0.2f, 2, AMBLE_TRAVERSAL_VAULT},
        {1, 0.8f, 0, AMBLE_TRAVERSAL_MANTLE},     {2, 0.35f, 0, AMBLE_TRAVERSAL_MANTLE},
    };
    Actor actor;
    TestWorld world;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_LAYERED);
    for (int i = 0; i < 2 * COUNT_OF(cases); i++) {
        const float drop = cases[i / 2].drop;
        const TestBox boxes[] = {block(drop + cases[i / 2].height, cases[i / 2].depth),
                                 {.center = {0, drop / 2, 1}, .size = {4, drop, 2}}};
        begin(&actor, &world, boxes, drop > 0 ? 2 : 1,
              (TestWorldOptions){.as_mesh = i % 2, .start = {0, drop, 1.4f}});
        const amble_obstacle obstacle = ahead(&actor);
        cr_assert_eq(obstacle.kind, cases[i / 2].kind, "case %d: %s", i / 2, obstacle.text);
        CHECK_NEAR(obstacle.height, cases[i / 2].height, 0.006);
        CHECK_NEAR(obstacle.depth, minimum(cases[i / 2].depth, 1.2f), 0.01);
        CHECK_VEC3(vec3_of_position(obstacle.edge), vec3(0, drop + cases[i / 2].height, 2), 0.002);
        CHECK(latest(&actor).kind == AMBLE_TRAVERSAL_NONE);
    }
    actor_close(&actor);
}

Test(traversal, every_refusal_has_its_reason_and_ends_in_a_jump)
{
    const struct {
        uint32_t refusal;
        TestBox boxes[2];
    } cases[] = {
        {AMBLE_REFUSAL_NO_WALL, {{.center = {0, 0.5f, 5}, .size = {4, 1, 2}}}},
        {AMBLE_REFUSAL_GLANCING, {{{0.55f, 0.5f, 2}, {0.6f, 1, 4}, .yaw = -15}}},
        {AMBLE_REFUSAL_TOO_LOW, {block(0.4f, 2)}},
        {AMBLE_REFUSAL_TOO_HIGH, {block(2.85f, 2)}},
        {AMBLE_REFUSAL_TOO_HIGH, {block(9, 2)}},
        {AMBLE_REFUSAL_TOO_NARROW, {{.center = {0, 0.5f, 2.2f}, .size = {0.4f, 1, 0.4f}}}},
        {AMBLE_REFUSAL_NO_RULE, {block(2, 0.1f)}},
        {AMBLE_REFUSAL_PATH_BLOCKED, {block(1.2f, 4), {.center = {0, 3.4f, 2.1f}, .size = {4, 3, 0.2f}}}},
        {AMBLE_REFUSAL_PATH_BLOCKED, {block(1.2f, 4), {.center = {0, 2.1f, 1}, .size = {4, 0.2f, 1.6f}}}},
        {AMBLE_REFUSAL_NO_ROOM, {block(1, 4), {.center = {0, 2.7f, 4}, .size = {4, 0.2f, 4}}}},
        {AMBLE_REFUSAL_NO_ROOM, {block(1, 4), {.center = {0, 3, 3.4f}, .size = {4, 4, 2}}}},
    };
    Actor actor;
    TestWorld world;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_LAYERED);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        begin(&actor, &world, cases[i].boxes, cases[i].boxes[1].size.x > 0 ? 2 : 1,
              (TestWorldOptions){.start.z = 1.4f});
        press(&actor, AMBLE_BUTTON_JUMP);
        cr_assert_eq(latest(&actor).refusal, cases[i].refusal, "case %d: %s", i, latest(&actor).text);
        CHECK(actor.motion.mode == AMBLE_MODE_AIR);
    }
    actor_close(&actor);
}

Test(traversal, stairs_and_ramps_are_not_ledges)
{
    Actor actor;
    TestWorld world;
    TestBox boxes[MAX_TEST_BOXES];
    actor_open(&actor, NULL, AMBLE_CONTROLLER_LAYERED);
    for (int ramp = 0; ramp < 2; ramp++) {
        const int count = ramp ? 1 : stair_boxes(boxes, 8, 0.2f, 0.26f);
        boxes[0] = ramp ? ramp_box(35, 2) : boxes[0];
        begin(&actor, &world, boxes, count, (TestWorldOptions){0});
        actor_push(&actor, 0, 1);
        for (int tick = 0; tick < 90; tick++, tick_without_bones(&actor))
            CHECK(ahead(&actor).refusal);
    }
    actor_close(&actor);
}

Test(traversal, walking_up_to_a_ledge_lifts_no_foot_onto_it)
{
    Actor actor;
    TestWorld world;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_MATCHING);
    for (int i = 0; i < 4; i++) {
        const TestBox box = block(0.55f + 0.12f * (float)i, 2);
        begin(&actor, &world, &box, 1, (TestWorldOptions){.start.z = 0.2f * (float)i});
        actor.input.gait = AMBLE_GAIT_WALK;
        actor_push(&actor, 0, 1);
        for (int tick = 0; tick < 120; tick++, actor_tick(&actor))
            CHECK(maximum(actor_bone(&actor, BONE_TOES).y, actor_bone(&actor, bone_mirror(BONE_TOES)).y) <
                  0.2f);
    }
    actor_close(&actor);
}

static TestBox random_obstacle(Random *random, float distance)
{
    const float height = random_range(random, 0.5f, 2.5f);
    const float depth = random_below(random, 3) ? 3 : random_range(random, 0.05f, 0.9f);
    TestBox box = {.size = {12, height + 2, depth}, .yaw = random_range(random, -45, 45)};
    box.center =
        vec3_add(vec3(0, height / 2 - 1, distance), vec3_turn(vec3(0, 0, depth / 2), box.yaw * DEGREES));
    switch (random_below(random, 5)) {
    case 0:
        box.velocity =
            vec3_turn(vec3(random_range(random, -1, 1), 0, random_range(random, 0, 0.2f)), box.yaw * DEGREES);
        break;
    case 1:
        box.spin = random_range(random, -5, 5);
        box.velocity.y = random_range(random, 0, 0.1f);
        break;
    case 2:
        box.slope = random_range(random, -8, 8);
        break;
    }
    return box;
}

Test(traversal, a_sweep_of_obstacles_ends_on_target_and_clear_or_refused)
{
    enum {
        TRIALS = 80
    };
    Random random = {9};
    int made = 0;
    float furthest = 0;
    for (int controller = 0; controller < COUNT_OF(CONTROLLERS); controller++) {
        Actor actor;
        TestWorld world;
        actor_open(&actor, NULL, CONTROLLERS[controller]);
        actor_set(&actor, "speed.sprint", 6);
        for (int trial = 0; trial < TRIALS; trial++) {
            const uint32_t gait = (uint32_t)random_below(&random, 3);
            const TestBox box = random_obstacle(&random, gait == AMBLE_GAIT_WALK ? 1.6f : 5);
            actor.context.dt = 1 / random_range(&random, 20, 70);
            begin(&actor, &world, &box, 1, (TestWorldOptions){.as_mesh = trial % 2});
            actor.input.gait = gait;
            actor_push(&actor, 0, 1);
            while (ahead(&actor).refusal == AMBLE_REFUSAL_NO_WALL && world.time < 4)
                tick_without_bones(&actor);
            for (int late = random_below(&random, 15); late > 0; late--)
                tick_without_bones(&actor);
            press(&actor, AMBLE_BUTTON_JUMP);
            actor_push(&actor, 0, 0);
            if (actor.motion.mode == AMBLE_MODE_TRAVERSE)
                finish(&actor, tick_without_bones);
            const amble_obstacle obstacle = latest(&actor);
            if (obstacle.refusal) {
                const bool is_fence = box.size.z < 0.3f && obstacle.refusal == AMBLE_REFUSAL_NO_RULE;
                const bool is_borderline = obstacle.height < 0.5f || obstacle.height > 2.75f;
                cr_assert(is_fence || is_borderline, "trial %d: %s", trial, obstacle.text);
                continue;
            }
            made++;
            // What ends on the move has gone on for the rest of its last tick.
            const Vec3 end = vec3_of_position(actor.motion.position);
            const bool on_top = obstacle.kind == AMBLE_TRAVERSAL_MANTLE;
            const float run_on =
                on_top ? 0 : vec3_length(vec3_load(actor.motion.velocity)) * 1.4f * actor.context.dt;
            furthest = maximum(furthest, vec3_distance(end, vec3_of_position(obstacle.target)) - run_on);
            const Vec3 local = test_box_local(&world, 0, end);
            if (on_top)
                CHECK(fabsf(local.y - box.size.y / 2) < 0.02f && fabsf(local.z) < box.size.z / 2);
            else
                CHECK(local.z > box.size.z / 2);
            Hit hit;
            const Capsule capsule = {point_load(actor.motion.position), 0.3f, 1.8f};
            CHECK(!collision_overlap(world.collision, capsule, &hit) || hit.distance < 0.005f);
        }
        actor_close(&actor);
    }
    CHECK_NEAR(furthest, 0, 0.02);
    CHECK(made > 2 * TRIALS);
    cr_log_info("%d of %d made; the furthest from its target by %.4f m", made, 3 * TRIALS, (double)furthest);
}

Test(traversal, a_corner_is_climbed_from_any_side)
{
    Actor actor;
    TestWorld world;
    Random random = {17};
    actor_open(&actor, NULL, AMBLE_CONTROLLER_DISTANCE);
    for (int trial = 0; trial < 120; trial++) {
        const float height = random_range(&random, 0.6f, 2.4f);
        TestBox box = {.size = {2, height, 2}, .yaw = random_range(&random, 5, 85)};
        const Vec3 corner = {random_range(&random, -0.2f, 0.2f), height / 2, trial % 3 ? 0.32f : 0.9f};
        box.center = vec3_sub(corner, vec3_turn(vec3(1, 0, -1), box.yaw * DEGREES));
        begin(&actor, &world, &box, 1, (TestWorldOptions){.as_mesh = trial % 2});
        actor.input.gait = AMBLE_GAIT_WALK;
        actor_push(&actor, 0, 1);
        actor_hold(&actor, 0.1f);
        press(&actor, AMBLE_BUTTON_JUMP);
        cr_assert_eq(actor.motion.mode, AMBLE_MODE_TRAVERSE, "trial %d: %s", trial, latest(&actor).text);
        actor_push(&actor, 0, 0);
        while (actor.motion.mode == AMBLE_MODE_TRAVERSE) {
            actor_tick(&actor);
            CHECK_NEAR(maximum(actor_depth(&actor), 0), 0, 0.06);
        }
        CHECK_NEAR(actor.motion.position[1], height, 0.01);
    }
    actor_close(&actor);
}

Test(traversal, a_press_just_before_landing_climbs)
{
    Actor actor;
    TestWorld world;
    const TestBox box = block(2.5f, 2);
    actor_open(&actor, NULL, AMBLE_CONTROLLER_LAYERED);
    begin(&actor, &world, &box, 1, (TestWorldOptions){.start = {0, 0.2f, 1.5f}});
    actor_hold(&actor, 0.12f);
    press(&actor, AMBLE_BUTTON_JUMP);
    CHECK(actor.motion.mode == AMBLE_MODE_AIR);
    actor_hold(&actor, 0.1f);
    CHECK(actor.motion.mode == AMBLE_MODE_TRAVERSE);
    actor_close(&actor);
}

Test(traversal, hands_hold_a_moving_ledge_and_bones_change_nothing)
{
    TestBox box = block(1.9f, 4);
    box.velocity.x = 0.5f;
    Actor actor;
    TestWorld world;
    Vec3 ends[2];
    actor_open(&actor, NULL, AMBLE_CONTROLLER_MATCHING);
    for (int bones = 0; bones < 2; bones++) {
        begin(&actor, &world, &box, 1, (TestWorldOptions){.start.z = 1.3f});
        press(&actor, AMBLE_BUTTON_JUMP);
        int held = 0;
        for (Vec3 last = VEC3_ZERO; actor.motion.mode == AMBLE_MODE_TRAVERSE;) {
            (bones ? actor_tick : tick_without_bones)(&actor);
            const Vec3 hand = test_box_local(&world, 0, actor_bone(&actor, BONE_HAND));
            held += vec3_distance(hand, last) < 1e-4f && fabsf(hand.y - 0.95f - 0.035f) < 0.005f &&
                    fabsf(hand.z + 2) < 0.1f;
            last = hand;
        }
        CHECK(!bones || held > 55);
        ends[bones] = vec3_of_position(actor.motion.position);
    }
    CHECK_VEC3(ends[0], ends[1], 0);
    actor_close(&actor);
}

Test(traversal, a_ledge_that_vanishes_ends_in_a_fall)
{
    const TestBox box = block(2.4f, 4);
    Actor actor;
    TestWorld world;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_DISTANCE);
    begin(&actor, &world, &box, 1, (TestWorldOptions){.start.z = 1.4f});
    press(&actor, AMBLE_BUTTON_JUMP);
    actor_hold(&actor, 1.1f);
    CHECK(actor.motion.mode == AMBLE_MODE_TRAVERSE && actor.motion.position[1] > 0.5);
    actor.context.collision = NULL;
    actor_tick(&actor);
    CHECK(actor.motion.mode == AMBLE_MODE_AIR && latest(&actor).refusal == AMBLE_REFUSAL_LEDGE_LOST);
    actor_hold(&actor, 1.5f);
    CHECK(actor.motion.mode == AMBLE_MODE_GROUND);
    CHECK_NEAR(actor.motion.position[1], 0, 0.01);
    actor_close(&actor);
}

Test(traversal, a_thin_fast_body_knocks_a_climber_off)
{
    const TestBox boxes[] = {block(2.2f, 2),
                             {.center = {-12, 3, 0}, .size = {0.01f, 6, 8}, .velocity = {20, 0, 0}}};
    Actor actor;
    TestWorld world;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_LAYERED);
    begin(&actor, &world, boxes, 2, (TestWorldOptions){.start.z = 1.6f});
    press(&actor, AMBLE_BUTTON_JUMP);
    finish(&actor, actor_tick);
    CHECK(latest(&actor).refusal == AMBLE_REFUSAL_LEDGE_LOST);
    actor_hold(&actor, 0.3f);
    CHECK(actor.motion.position[0] > test_box_center(&world, 1).x);
    actor_close(&actor);
}

Test(traversal, a_catch_needs_no_stick_and_the_stick_cuts_its_tail)
{
    const TestBox box = block(3.5f, 4);
    Actor actor;
    TestWorld world;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_LAYERED);
    begin(&actor, &world, &box, 1, (TestWorldOptions){.start = {0, 2, 1.5f}});
    press(&actor, AMBLE_BUTTON_JUMP);
    CHECK(latest(&actor).kind == AMBLE_TRAVERSAL_CATCH && ahead(&actor).refusal == AMBLE_REFUSAL_BUSY);
    finish(&actor, actor_tick);
    CHECK_NEAR(actor.motion.position[1], 3.5, 0.01);
    actor_hold(&actor, 0.1f);
    CHECK_TEXT(actor_playing(&actor).label, "action");
    actor_push(&actor, 0, 1);
    actor_tick(&actor);
    CHECK(strcmp(actor_playing(&actor).label, "action") != 0);
    actor_close(&actor);
}

Test(traversal, rules_are_data)
{
    const TestBox box = block(0.9f, 0.4f);
    amble_traversal_rule rule = {sizeof rule, AMBLE_TRAVERSAL_MANTLE, "traverse.mantle.step",
                                 .height = {0.8f, 1}};
    amble_error error = {{0}};
    Actor actor;
    TestWorld world;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_LAYERED);
    begin(&actor, &world, &box, 1, (TestWorldOptions){.start.z = 1.4f});
    CHECK(amble_traversal_set_rules(actor.archetype, &rule, 1, &error));
    CHECK(ahead(&actor).kind == AMBLE_TRAVERSAL_MANTLE);
    rule.role = "traverse.slide";
    CHECK(!amble_traversal_set_rules(actor.archetype, &rule, 1, &error));
    CHECK_CONTAINS(error.message, "traverse.slide");
    rule.height[1] = NAN;
    CHECK(!amble_traversal_set_rules(actor.archetype, &rule, 1, &error));
    CHECK(ahead(&actor).kind == AMBLE_TRAVERSAL_MANTLE);
    CHECK(amble_traversal_set_rules(actor.archetype, NULL, 0, &error));
    CHECK(ahead(&actor).kind == AMBLE_TRAVERSAL_HURDLE);
    actor_close(&actor);
}

Test(traversal, a_host_with_its_own_mover_lends_it_the_capsule)
{
    const TestBox box = block(1.4f, 4);
    Actor actor;
    TestWorld world;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_DISTANCE);
    begin(&actor, &world, &box, 1, (TestWorldOptions){0});
    actor_push(&actor, 0, 1);
    amble_motion host = {.size = sizeof host, .velocity = {0, 0, 2}};
    int lent = 0;
    for (int tick = 0; tick < 220; tick++) {
        actor.input.buttons = tick == 10 ? AMBLE_BUTTON_JUMP : 0;
        if (amble_act(&actor.context, actor.character, &actor.input)) {
            amble_character_motion(actor.character, &host);
            lent++;
        } else {
            host.position[2] += 2.0 / 60;
            amble_follow(&actor.context, actor.character, &actor.input, &host);
        }
        amble_animate(&actor.context, actor.character);
    }
    CHECK(lent > 60 && lent < 180 && host.mode == AMBLE_MODE_GROUND && host.position[2] > 3);
    CHECK_NEAR(host.position[1], 1.4, 0.01);
    CHECK(amble_character_bad_inputs(actor.character) == 0);
    actor_close(&actor);
}
