// Following paths, and arriving on the spot.
#include "character/actor.h"

#include <amble/movement.h>
#include <amble/network.h>
#include <amble/recording.h>
#include <amble/traversal.h>

#include <stdlib.h>

static amble_movement movement_of(const Actor *actor)
{
    amble_movement movement = {.size = sizeof movement};
    amble_character_movement(actor->archetype, actor->character, &movement);
    return movement;
}

static void go_to(Actor *actor, const double *points, int count, float yaw, uint32_t body)
{
    const amble_path path = {sizeof path, (uint32_t)count, points, yaw, 1, body};
    CHECK(amble_character_go_to(&actor->context, actor->character, &path, NULL));
}

static void move(Actor *actor)
{
    if (actor->world)
        test_world_move_boxes(actor->world, actor->context.dt);
    amble_move(&actor->context, actor->character, &actor->input);
    amble_character_motion(actor->character, &actor->motion);
}

/// Moves only the capsule, until the path ends. Returns its status.
static uint32_t follow(Actor *actor, float most_seconds)
{
    for (int tick = 0; movement_of(actor).path_status == AMBLE_PATH_FOLLOWING; tick++) {
        CHECK((float)tick * actor->context.dt < most_seconds);
        move(actor);
    }
    return movement_of(actor).path_status;
}

static float distance_to_segment(Vec3 point, Vec3 from, Vec3 to)
{
    const Vec3 along = vec3_direction(vec3_sub(to, from), VEC3_ZERO);
    return vec3_distance(
        point, vec3_add_scaled(from, along,
                               clamp(vec3_dot(vec3_sub(point, from), along), 0, vec3_distance(from, to))));
}

Test(path, any_path_is_kept_to_and_ends_on_its_spot)
{
    Random random = {21};
    for (uint32_t controller = 0; controller < CONTROLLER_COUNT; controller++) {
        Actor actor;
        actor_open(&actor, NULL, controller);
        actor_tick(&actor);
        for (int trial = 0; trial < 60; trial++) {
            const float extents[] = {0.05f, 0.4f, 1.5f, 6};
            const int count = 1 + trial % 5;
            Vec3 corners[6] = {vec3_of_position(actor.motion.position)};
            double points[5][3];
            for (int i = 0; i < count; i++) {
                corners[i + 1] = vec3_add(corners[i], vec3_flat(random_vec3(&random, extents[trial % 4])));
                point_store(points[i], point_add((Point){0}, corners[i + 1]));
            }
            const float yaw = random_vec3(&random, PI).x;
            actor.input.gait = (uint32_t)trial % 3;
            actor.input.facing = trial % 7 == 0 ? AMBLE_FACING_VIEW : AMBLE_FACING_MOVEMENT;
            actor.context.dt = trial % 11 == 0 ? 1.0f / 20 : trial % 13 == 0 ? 1.0f / 240 : 1.0f / 60;
            go_to(&actor, points[0], count, yaw, 0);
            for (int tick = 0; movement_of(&actor).path_status == AMBLE_PATH_FOLLOWING; tick++) {
                CHECK((float)tick * actor.context.dt < 40);
                move(&actor);
                float off = INFINITY;
                for (int i = 0; i < count; i++)
                    off = minimum(off, distance_to_segment(vec3_of_position(actor.motion.position),
                                                           corners[i], corners[i + 1]));
                CHECK_NEAR(off, 0, 0.5);
            }
            CHECK(movement_of(&actor).path_status == AMBLE_PATH_ARRIVED);
            for (int tick = 0; tick < 10; tick++)
                move(&actor);
            CHECK_VEC3(vec3_of_position(actor.motion.position), corners[count], 0.003);
            CHECK_NEAR(wrap_angle(actor.motion.yaw - yaw), 0, 0.01);
        }
        actor_close(&actor);
    }
}

Test(path, the_body_ends_facing_as_told_however_small_the_turn)
{
    const float turns[] = {25 * DEGREES, -65 * DEGREES, 175 * DEGREES};
    for (uint32_t controller = 0; controller < CONTROLLER_COUNT; controller++) {
        Actor actor;
        actor_open(&actor, NULL, controller);
        for (int i = 0; i < 3; i++) {
            go_to(&actor, (double[]){0, 0, 2 * (i + 1)}, 1, turns[i], 0);
            actor_hold(&actor, 5);
            const Vec3 left = vec3_sub(actor_bone(&actor, BONE_UPPER_LEG),
                                       actor_bone(&actor, bone_on(SIDE_RIGHT, BONE_UPPER_LEG)));
            CHECK_NEAR(wrap_angle(vec3_yaw(left) - PI / 2 - turns[i]), 0, 6 * DEGREES);
        }
        actor_close(&actor);
    }
}

Test(path, giving_it_again_in_every_tick_changes_little)
{
    const double goal[] = {3, 0, 4};
    int ticks[2] = {0};
    for (int repeats = 0; repeats < 2; repeats++) {
        Actor actor;
        actor_open(&actor, NULL, AMBLE_CONTROLLER_DISTANCE);
        do {
            if (repeats || ticks[repeats] == 0)
                go_to(&actor, goal, 1, -1, 0);
            move(&actor);
            CHECK(++ticks[repeats] < 600);
        } while (movement_of(&actor).path_status == AMBLE_PATH_FOLLOWING);
        CHECK_VEC3(vec3_of_position(actor.motion.position), vec3(3, 0, 4), 0.003);
        actor_close(&actor);
    }
    CHECK(abs(ticks[0] - ticks[1]) <= 3);
}

Test(path, it_gives_up_at_a_wall_and_gives_the_stick_back)
{
    const TestBox wall = {.center = {0, 1, 2}, {20, 2, 0.4f}};
    TestWorld world;
    Actor actor;
    test_world_open(&world, &wall, 1, (TestWorldOptions){0});
    actor_open(&actor, NULL, AMBLE_CONTROLLER_MATCHING);
    actor_enter(&actor, &world);
    actor_push(&actor, 0, -1);
    go_to(&actor, (double[]){0, 0, 5}, 1, 0, 0);
    CHECK(follow(&actor, 6) == AMBLE_PATH_BLOCKED);
    CHECK_NEAR(actor.motion.position[2], 1.5, 0.01);
    actor_hold(&actor, 1);
    CHECK(actor.motion.velocity[2] < -2);
    actor_close(&actor);
}

Test(path, it_goes_on_after_a_knock_back_and_takes_an_avoidance)
{
    Actor actor;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_LAYERED);
    go_to(&actor, (double[]){0, 0, 6}, 1, 0, 0);
    for (int tick = 0; tick < 60; tick++) {
        CHECK(amble_character_avoid(actor.character, (float[]){1, 0, 0}, NULL));
        move(&actor);
    }
    CHECK_VEC3(vec3_load(actor.motion.velocity), vec3(1, 0, 0), 1e-3);
    CHECK(movement_of(&actor).path_velocity[2] > 2);
    CHECK(amble_character_launch(actor.character,
                                 &(amble_launch){sizeof(amble_launch), .velocity = {5, 3, -5}}, NULL));
    CHECK(follow(&actor, 12) == AMBLE_PATH_ARRIVED);
    CHECK_VEC3(vec3_of_position(actor.motion.position), vec3(0, 0, 6), 0.003);
    actor_close(&actor);
}

Test(path, it_moves_with_its_body)
{
    const TestBox deck = {{0, 0.1f, 0}, {12, 0.2f, 12}, .velocity = {2, 0, 0}, .spin = 20};
    TestWorld world;
    Actor actor;
    test_world_open(&world, &deck, 1, (TestWorldOptions){.start = {0, 0.2f, 0}});
    actor_open(&actor, NULL, AMBLE_CONTROLLER_MATCHING);
    actor_enter(&actor, &world);
    go_to(&actor, (double[]){3, 0.2, 2}, 1, 1, world.bodies[0]);
    CHECK(follow(&actor, 8) == AMBLE_PATH_ARRIVED);
    actor_hold(&actor, 0.5f);
    CHECK_VEC3(vec3_flat(test_box_local(&world, 0, vec3_of_position(actor.motion.position))), vec3(3, 0, 2),
               0.005);
    CHECK_NEAR(wrap_angle(actor.motion.yaw - 1 - 20 * DEGREES * (float)world.time), 0, 0.01);
    actor_close(&actor);
}

Test(path, a_hosts_own_mover_arrives_too)
{
    Actor actor;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_DISTANCE);
    go_to(&actor, (double[]){4, 0, 0, 4, 0, 5}, 2, 2, 0);
    amble_motion motion = {.size = sizeof motion};
    for (int tick = 0; movement_of(&actor).path_status == AMBLE_PATH_FOLLOWING; tick++) {
        CHECK(tick < 600 && !amble_act(&actor.context, actor.character, &actor.input));
        const amble_movement wanted = movement_of(&actor);
        for (int axis = 0; axis < 3; axis++) {
            motion.velocity[axis] =
                lerp(motion.velocity[axis], wanted.velocity[axis], wanted.is_exact ? 1 : 0.15f);
            motion.position[axis] += motion.velocity[axis] * actor.context.dt;
        }
        motion.yaw = wanted.holds_yaw ? wanted.yaw : vec3_yaw(vec3_load(motion.velocity));
        amble_follow(&actor.context, actor.character, &actor.input, &motion);
    }
    CHECK(movement_of(&actor).path_status == AMBLE_PATH_ARRIVED);
    CHECK_VEC3(vec3_of_position(motion.position), vec3(4, 0, 5), 0.003);
    CHECK_NEAR(motion.yaw, 2, 0.01);
    actor_close(&actor);
}

Test(path, bad_paths_are_refused_and_change_nothing)
{
    static const double many[AMBLE_PATH_MAX_POINTS + 1][3] = {0};
    const struct {
        amble_path path;
        const char *cause;
    } cases[] = {
        {{.size = sizeof(amble_path), 0, many[0]}, "empty"},
        {{.size = sizeof(amble_path), 1, NULL}, "empty"},
        {{.size = 0, 1, many[0]}, "size"},
        {{.size = sizeof(amble_path), AMBLE_PATH_MAX_POINTS + 1, many[0]}, "limit of 64"},
        {{.size = sizeof(amble_path), 2, (double[]){0, 0, NAN, 1, 0, 1}}, "point 0"},
        {{.size = sizeof(amble_path), 1, (double[]){INFINITY, 0, 0}}, "finite"},
        {{.size = sizeof(amble_path), 1, (double[]){1e300, 0, 0}}, "km"},
        {{.size = sizeof(amble_path), 1, many[0], .yaw = NAN}, "yaw"},
        {{.size = sizeof(amble_path), 1, many[0], .body = 7}, "body 7"},
    };
    Actor actor;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_MATCHING);
    const uint64_t hash = amble_character_hash(actor.archetype, actor.character);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        amble_error error;
        CHECK(!amble_character_go_to(&actor.context, actor.character, &cases[i].path, &error));
        CHECK_CONTAINS(error.message, cases[i].cause);
    }
    CHECK(!amble_character_avoid(actor.character, (float[]){NAN, 0, 0}, NULL));
    CHECK(amble_character_hash(actor.archetype, actor.character) == hash);
    actor_close(&actor);
}

Test(path, a_path_and_a_launch_roll_back_and_replay)
{
    Actor actor;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_MATCHING);
    actor.context.recorder = amble_recorder_create(actor.archetype, 0, NULL, NULL);
    go_to(&actor, (double[]){1, 0, 1, 2, 0, 0}, 2, 2, 0);
    CHECK(amble_character_set_speed_scale(actor.character, 0.7f, NULL));
    actor_hold(&actor, 0.5f);
    CHECK(amble_character_launch(actor.character,
                                 &(amble_launch){sizeof(amble_launch), .velocity = {0, 1, -2}}, NULL));
    const size_t size = amble_snapshot_size(actor.archetype);
    void *snapshot = malloc(size);
    amble_character_save(actor.archetype, actor.character, snapshot);
    actor_hold(&actor, 4);
    const uint64_t hash = amble_character_hash(actor.archetype, actor.character);
    CHECK(amble_character_restore(actor.archetype, actor.character, snapshot, size, NULL));
    actor_hold(&actor, 4);
    CHECK(amble_character_hash(actor.archetype, actor.character) == hash);

    const size_t length = amble_recorder_save(actor.context.recorder, NULL, 0);
    void *file = malloc(length);
    amble_recorder_save(actor.context.recorder, file, length);
    amble_replay *replay = amble_replay_create(actor.pack, file, length, NULL, NULL);
    amble_moment moment = {.size = sizeof moment};
    for (uint32_t tick = 0; tick < amble_replay_tick_count(replay); tick++)
        CHECK(amble_replay_seek(replay, tick, NULL, NULL, &moment, NULL));
    CHECK(amble_character_hash(moment.archetype, moment.character) == hash);
    amble_replay_destroy(replay);
    amble_recorder_destroy(actor.context.recorder);
    free(file);
    free(snapshot);
    actor_close(&actor);
}
