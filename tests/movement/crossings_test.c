// Launches, paths, interactions and the speed scale, where they meet each other and the rest of Amble.
#include "base/memory.h"
#include "character/actor.h"

#include <amble/interaction.h>
#include <amble/network.h>
#include <ladder.h>
#include <swimming.h>

static const amble_module *const MODULES[] = {&LADDER_MODULE, &SWIMMING_MODULE};

static amble_movement movement_of(const Actor *actor)
{
    amble_movement movement = {.size = sizeof movement};
    amble_character_movement(actor->archetype, actor->character, &movement);
    return movement;
}

static void move(Actor *actor, float seconds)
{
    for (int tick = (int)roundf(seconds / actor->context.dt); tick > 0; tick--) {
        if (actor->world)
            test_world_move_boxes(actor->world, actor->context.dt);
        amble_move(&actor->context, actor->character, &actor->input);
    }
    amble_character_motion(actor->character, &actor->motion);
}

/// Returns the status with which the path ends.
static uint32_t go_to(Actor *actor, double x, double z)
{
    const amble_path path = {sizeof path, 1, (double[]){x, 0, z}, .turns = 1};
    CHECK(amble_character_go_to(&actor->context, actor->character, &path, NULL));
    for (int tick = 0; movement_of(actor).path_status == AMBLE_PATH_FOLLOWING; tick++) {
        CHECK((float)tick * actor->context.dt < 40);
        move(actor, actor->context.dt);
    }
    return movement_of(actor).path_status;
}

/// Returns the status with which the interaction ends.
static uint32_t use(Actor *actor, const char *name, Point position, uint32_t body)
{
    const amble_interaction_clip clip = {.clip = (uint32_t)amble_pack_find_clip(actor->pack, name)};
    amble_interaction object = {sizeof object, 1, &clip, .body = body, .ending = AMBLE_ENDING_HOLD};
    point_store(object.position, position);
    CHECK(amble_character_interact(&actor->context, actor->character, &object, NULL));
    amble_interaction_state state = {.size = sizeof state};
    for (int tick = 0; state.status < AMBLE_INTERACTION_DONE; tick++) {
        CHECK((float)tick * actor->context.dt < 40);
        move(actor, actor->context.dt);
        amble_interaction_read(actor->character, &state);
    }
    return state.status;
}

static void launch(Actor *actor, Vec3 velocity)
{
    amble_launch blast = {.size = sizeof blast};
    vec3_store(blast.velocity, velocity);
    CHECK(amble_character_launch(actor->character, &blast, NULL));
}

/// A tower 6 m high, whose face is at z = 2.15.
static void open_tower(Actor *actor, TestWorld *world)
{
    test_world_open(world, &(TestBox){.center = {0, 3, 5.15f}, {20, 6, 6}}, 1, (TestWorldOptions){0});
    actor_open_with(actor, NULL, AMBLE_CONTROLLER_LAYERED, MODULES, 2);
    actor_enter(actor, world);
}

static void add_ladder(Actor *actor)
{
    CHECK(
        ladder_offer(actor->archetype, actor->character, &(Ladder){{0, 0, 2}, .spacing = 0.3f, .rungs = 20}));
}

Test(crossings, a_swimmer_arrives_or_gives_up)
{
    Actor actor;
    TestWorld world;
    open_tower(&actor, &world);
    CHECK(swimming_set_surface(actor.archetype, actor.character, &(double){2}));
    move(&actor, 3);
    for (uint32_t gait = 0; gait < 3; gait++) {
        actor.input.gait = gait;
        const float z = gait % 2 ? 0 : -4; // Each is behind it.
        CHECK(go_to(&actor, 0, z) == AMBLE_PATH_ARRIVED && actor.motion.mode == MODE_SWIM);
        CHECK_VEC3(vec3_flat(vec3_of_position(actor.motion.position)), vec3(0, 0, z), 0.11);
    }
    CHECK(use(&actor, "pull_lever", (Point){0, 0, 0}, 0) == AMBLE_INTERACTION_FAILED);
    CHECK(go_to(&actor, 0, 5) == AMBLE_PATH_BLOCKED);
    actor_close(&actor);
}

Test(crossings, a_path_climbs_a_tall_ladder_and_does_not_hang_on_it)
{
    Actor actor;
    TestWorld world;
    open_tower(&actor, &world);
    add_ladder(&actor);
    CHECK(go_to(&actor, 0, 5) == AMBLE_PATH_ARRIVED);
    CHECK_VEC3(vec3_of_position(actor.motion.position), vec3(0, 6, 5), 0.02);

    amble_character_teleport(actor.character, &(amble_placement){0});
    actor_push(&actor, 0, 1);
    move(&actor, 3);
    CHECK(go_to(&actor, 3, actor.motion.position[2]) == AMBLE_PATH_BLOCKED);
    CHECK(actor.motion.mode == MODE_LADDER);
    actor_close(&actor);
}

Test(crossings, a_climber_is_knocked_off_sideways)
{
    Actor actor;
    TestWorld world;
    open_tower(&actor, &world);
    add_ladder(&actor);
    actor_push(&actor, 0, 1);
    move(&actor, 3);
    CHECK(actor.motion.mode == MODE_LADDER);
    launch(&actor, vec3(4, 0, 0));
    move(&actor, 0.3f);
    CHECK(actor.motion.mode == AMBLE_MODE_AIR && actor.motion.position[0] > 0.8);
    actor_close(&actor);
}

Test(crossings, a_seat_blocks_a_path_until_the_character_stands_up)
{
    Actor actor;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_DISTANCE);
    CHECK(use(&actor, "sit_down", (Point){0, 0, -1}, 0) == AMBLE_INTERACTION_DONE);
    CHECK(go_to(&actor, 2, 2) == AMBLE_PATH_BLOCKED);
    CHECK(use(&actor, "pull_lever", (Point){0, 0, 4}, 0) == AMBLE_INTERACTION_FAILED);
    const amble_montage stand_up = {
        sizeof stand_up, .clip = (uint32_t)amble_pack_find_clip(actor.pack, "stand_up"), .root_motion = 1};
    CHECK(amble_montage_play(actor.archetype, actor.character, &stand_up, NULL));
    CHECK(go_to(&actor, 2, 2) == AMBLE_PATH_ARRIVED);
    actor_close(&actor);
}

Test(crossings, a_hosts_wall_takes_a_knock_back_in_the_air)
{
    Actor actor;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_LAYERED);
    launch(&actor, vec3(4, 3, 0));
    amble_motion motion = {sizeof motion, AMBLE_MODE_AIR, {0, 1, 0}, .velocity = {4, 3, 0}};
    amble_follow(&actor.context, actor.character, &actor.input, &motion);
    CHECK_NEAR(movement_of(&actor).knock[0], 4, 1e-4);
    motion.velocity[0] = 0;
    amble_follow(&actor.context, actor.character, &actor.input, &motion);
    CHECK(movement_of(&actor).knock[0] == 0 && !movement_of(&actor).is_exact);
    actor_close(&actor);
}

Test(crossings, a_remote_characters_stick_allows_for_its_speed_scale)
{
    Actor actor;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_MATCHING);
    CHECK(amble_character_set_speed_scale(actor.character, 0.5f, NULL));
    amble_remote *remote = amble_remote_create(NULL, NULL);
    for (int tick = 0; tick < 90; tick++) {
        const amble_motion report = {sizeof report, .position = {0, 0, 1.5 * tick / 60},
                                     .velocity = {0, 0, 1.5f}};
        CHECK(amble_remote_receive(remote, tick / 60.0, &report, NULL));
        amble_remote_follow(&actor.context, actor.character, remote);
    }
    CHECK_NEAR(movement_of(&actor).velocity[2], 1.5, 0.01);
    amble_remote_destroy(remote);
    actor_close(&actor);
}

Test(crossings, a_seat_on_a_train_is_met_exactly)
{
    const TestBox train = {{0, 0.1f, 0}, {12, 0.2f, 12}, .velocity = {5, 0, 0}, .spin = 10};
    TestWorld world;
    Actor actor;
    test_world_open(&world, &train, 1, (TestWorldOptions){.start = {0, 0.2f, 0}});
    actor_open(&actor, NULL, AMBLE_CONTROLLER_LAYERED);
    actor_enter(&actor, &world);
    actor.context.dt = 0.05f;
    move(&actor, 0.5f);
    const Vec3 seat = vec3_add(test_box_center(&world, 0), vec3(1, 0.1f, 1.5f));
    const Vec3 aboard = test_box_local(&world, 0, seat);
    CHECK(use(&actor, "sit_down", point_add((Point){0}, seat), world.bodies[0]) == AMBLE_INTERACTION_DONE);
    CHECK_VEC3(test_box_local(&world, 0, vec3_of_position(actor.motion.position)), aboard, 0.01);
    actor_close(&actor);
}

Test(crossings, root_motion_does_not_circle_a_goal_on_a_turntable)
{
    Random random = {3};
    TestWorld world;
    Actor actor;
    test_world_open(&world, &(TestBox){{0, 0.1f, 0}, {12, 0.2f, 12}, .spin = 20}, 1,
                    (TestWorldOptions){.start = {0, 0.2f, 0}});
    actor_open(&actor, NULL, AMBLE_CONTROLLER_MATCHING);
    actor_enter(&actor, &world);
    actor_set(&actor, "matching.root_motion", 1);
    actor.context.dt = 0.05f;
    actor.input.facing = AMBLE_FACING_AIM;
    for (int trial = 0; trial < 20; trial++) {
        double goal[3];
        point_store(goal, point_add((Point){0}, random_vec3(&random, 2)));
        const amble_path path = {sizeof path, 1, goal, .turns = 1, .body = world.bodies[0]};
        CHECK(amble_character_go_to(&actor.context, actor.character, &path, NULL));
        while (movement_of(&actor).path_status == AMBLE_PATH_FOLLOWING)
            actor_tick(&actor);
        CHECK(movement_of(&actor).path_status == AMBLE_PATH_ARRIVED);
    }
    actor_close(&actor);
}

Test(crossings, a_montages_warp_arrives_on_the_train_that_carries_it)
{
    const TestBox deck = {.center = {0, 0.1f, 0}, .size = {12, 0.2f, 12}, .velocity = {5, 0, 0}};
    TestWorld world;
    Actor actor;
    test_world_open(&world, &deck, 1, (TestWorldOptions){.start = {0, 0.2f, 0}});
    actor_open(&actor, NULL, AMBLE_CONTROLLER_LAYERED);
    actor_enter(&actor, &world);
    actor.context.dt = 1.0f / 20;
    actor_hold(&actor, 0.2f);
    const amble_montage montage = {.size = sizeof montage,
                                   .clip = (uint32_t)amble_pack_find_clip(actor.pack, "pull_lever"),
                                   .root_motion = 1};
    const amble_warp warp = {sizeof warp, world.bodies[0], "align",
                             .position = {test_box_center(&world, 0).x + 0.2, 0.2, 0.7}};
    CHECK(amble_montage_play(actor.archetype, actor.character, &montage, NULL));
    CHECK(amble_montage_warp(&actor.context, actor.character, &warp, NULL));
    actor_hold(&actor, 1.5f);
    CHECK_VEC3(vec3_flat(test_box_local(&world, 0, vec3_of_position(actor.motion.position))),
               vec3(0.2f, 0, 0.7f), 0.01);
    actor_close(&actor);
}

Test(crossings, a_blocked_path_waits_for_as_long_as_its_patience)
{
    static const float PATIENCES[] = {1, 6};
    for (int i = 0; i < COUNT_OF(PATIENCES); i++) {
        Actor actor;
        TestWorld world;
        open_tower(&actor, &world);
        actor_set(&actor, "path.patience", PATIENCES[i]);
        CHECK(go_to(&actor, 0, 5) == AMBLE_PATH_BLOCKED);
        CHECK_NEAR(world.time - PATIENCES[i], 0.8, 0.5); // The rest is the way to the wall.
        actor_close(&actor);
    }
}

Test(crossings, a_longer_look_ahead_rounds_a_corner_more_widely)
{
    float nearest[2] = {INFINITY, INFINITY};
    for (int i = 0; i < 2; i++) {
        Actor actor;
        actor_open(&actor, NULL, AMBLE_CONTROLLER_LAYERED);
        actor_set(&actor, "path.look_ahead", i ? 1 : 0.35f);
        CHECK(amble_character_go_to(
            &actor.context, actor.character,
            &(amble_path){sizeof(amble_path), 2, .points = (double[]){0, 0, 8, 8, 0, 8}}, NULL));
        for (int tick = 0; tick < 360; tick++) {
            move(&actor, actor.context.dt);
            nearest[i] =
                minimum(nearest[i], vec3_distance(vec3_of_position(actor.motion.position), vec3(0, 0, 8)));
        }
        actor_close(&actor);
    }
    CHECK(nearest[1] > 2 * nearest[0]);
}

Test(crossings, a_launch_strikes_the_chest_only_as_far_as_hit_launch_says)
{
    float leans[2];
    for (int i = 0; i < 2; i++) {
        Actor actor;
        actor_open(&actor, NULL, AMBLE_CONTROLLER_LAYERED);
        actor_set(&actor, "hit.launch", (float)i);
        actor_hold(&actor, 0.5f);
        launch(&actor, vec3(3, 0, 0));
        actor_hold(&actor, 0.15f);
        leans[i] = actor_bone(&actor, BONE_HEAD).x - actor_bone(&actor, BONE_HIPS).x;
        actor_close(&actor);
    }
    CHECK(leans[1] > leans[0] + 0.03f);
}
