// Launches, the speed scale and the stopping distance.
#include "character/actor.h"

#include <amble/montage.h>
#include <amble/movement.h>

static void launch(Actor *actor, amble_launch launch)
{
    launch.size = sizeof launch;
    CHECK(amble_character_launch(actor->character, &launch, NULL));
}

static Vec3 position_of(const Actor *actor)
{
    return vec3_of_position(actor->motion.position);
}

/// The distance that v' = -braking - friction v covers before v is 0.
static double braking_distance(double speed, double braking, double friction)
{
    return speed / friction - braking / (friction * friction) * log(1 + friction * speed / braking);
}

Test(launch, a_knock_back_goes_as_far_on_every_controller_and_at_any_rate)
{
    for (uint32_t controller = 0; controller < CONTROLLER_COUNT; controller++) {
        Actor actor;
        actor_open(&actor, NULL, controller);
        actor.context.dt = 1.0f / (float)(20 << controller);
        actor_set(&actor, "mover.knock_braking", 3);
        actor_set(&actor, "mover.knock_friction", 1);
        actor_hold(&actor, 0.3f);
        launch(&actor, (amble_launch){.velocity = {2.4f, -9, -1.8f}});
        const float distance = (float)braking_distance(3, 3, 1);
        CHECK_NEAR(amble_character_stopping_distance(actor.archetype, actor.character), distance, 1e-3);
        int steps = 0;
        for (int tick = 0; tick < (int)(2 / actor.context.dt); tick++) {
            actor_tick(&actor);
            steps += actor_footsteps(&actor);
            CHECK(actor.motion.mode == AMBLE_MODE_GROUND && actor.motion.yaw == 0);
        }
        CHECK_VEC3(position_of(&actor), vec3_scale(vec3(0.8f, 0, -0.6f), distance), 2e-3);
        CHECK(steps >= 2);
        actor_close(&actor);
    }
}

Test(launch, a_throw_flies_a_parabola_and_keeps_its_facing)
{
    for (uint32_t controller = 0; controller < CONTROLLER_COUNT; controller++) {
        Actor actor;
        actor_open(&actor, NULL, controller);
        actor_hold(&actor, 0.2f);
        const float upright = actor_bone(&actor, BONE_HEAD).z - actor_bone(&actor, BONE_HIPS).z;
        launch(&actor, (amble_launch){.velocity = {0, 4, -5}});
        actor_hold(&actor, 0.5f);
        CHECK_VEC3(position_of(&actor), vec3(0, 4 * 0.5f - 9.8f * 0.25f / 2, -2.5f), 1e-3);
        CHECK(actor_bone(&actor, BONE_HEAD).z - actor_bone(&actor, BONE_HIPS).z < upright);
        actor_hold(&actor, 2.5f);
        CHECK_NEAR(position_of(&actor).z, -5 * 8 / 9.8 - braking_distance(5, 3.5, 0.8), 0.02);
        CHECK(actor.motion.yaw == 0);
        actor_close(&actor);
    }
}

Test(launch, it_adds_to_a_run_or_replaces_it)
{
    Actor actor;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_LAYERED);
    actor_push(&actor, 0, 1);
    actor_hold(&actor, 1);
    launch(&actor, (amble_launch){.velocity = {2, 0, 0}});
    actor_hold(&actor, 0.2f);
    CHECK_NEAR(actor.motion.velocity[2], 3, 1e-3);
    CHECK(actor.motion.velocity[0] > 0.8f && fabsf(actor.motion.yaw) < 1e-3f);
    launch(&actor, (amble_launch){.velocity = {0, 3, 0}});
    launch(&actor, (amble_launch){.velocity = {-1, 2, 0}, .replaces_horizontal = 1, .replaces_vertical = 1});
    amble_character_motion(actor.character, &actor.motion);
    CHECK_VEC3(vec3_load(actor.motion.velocity), vec3(-1, 2, 0), 1e-5);
    actor_close(&actor);
}

Test(launch, it_adds_to_root_motion)
{
    Vec3 ends[3];
    const float lifts[] = {0, 0, 3};
    for (int run = 0; run < 3; run++) {
        Actor actor;
        actor_open(&actor, NULL, AMBLE_CONTROLLER_DISTANCE);
        const amble_montage montage = {.size = sizeof montage,
                                       .clip = (uint32_t)amble_pack_find_clip(actor.pack, "pull_lever"),
                                       .root_motion = 1};
        CHECK(amble_montage_play(actor.archetype, actor.character, &montage, NULL));
        actor_hold(&actor, 0.1f);
        if (run > 0)
            launch(&actor, (amble_launch){.velocity = {3, lifts[run], 0}});
        actor_hold(&actor, 0.3f);
        CHECK_NEAR(position_of(&actor).y, maximum(lifts[run] * 0.3f - 9.8f * 0.09f / 2, 0), 1e-3);
        actor_hold(&actor, 1.2f);
        CHECK(amble_montage_read(actor.archetype, actor.character, AMBLE_SLOT_FULL_BODY, NULL));
        ends[run] = position_of(&actor);
        actor_close(&actor);
    }
    CHECK(ends[0].z > 0.3f);
    CHECK_VEC3(vec3_sub(ends[1], ends[0]), vec3((float)braking_distance(3, 3.5, 0.8), 0, 0), 2e-3);
}

Test(launch, a_wall_takes_it_and_gives_nothing_back)
{
    const TestBox wall = {.center = {0, 2, -1}, {20, 4, 0.4f}};
    for (int lift = 0; lift < 2; lift++) {
        TestWorld world;
        Actor actor;
        test_world_open(&world, &wall, 1, (TestWorldOptions){0});
        actor_open(&actor, NULL, AMBLE_CONTROLLER_MATCHING);
        actor_enter(&actor, &world);
        actor_hold(&actor, 0.1f);
        launch(&actor, (amble_launch){.velocity = {0, 3 * (float)lift, -3e38f}});
        actor_hold(&actor, 1.5f);
        CHECK_VEC3(position_of(&actor), vec3(0, 0, -0.5f), 0.01);
        CHECK(amble_character_stopping_distance(actor.archetype, actor.character) < 1e-3f);
        actor_close(&actor);
    }
}

Test(launch, it_ends_an_action_and_refuses_bad_values)
{
    Actor actor;
    amble_error error;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_MATCHING);
    actor_tick(&actor);
    actor.input.buttons = AMBLE_BUTTON_ROLL;
    actor_hold(&actor, 0.2f);
    CHECK(actor.motion.mode == AMBLE_MODE_ROLL);
    CHECK(!amble_character_launch(actor.character,
                                  &(amble_launch){sizeof(amble_launch), .velocity = {0, NAN, 0}}, &error));
    CHECK_CONTAINS(error.message, "finite");
    CHECK(!amble_character_launch(actor.character, NULL, &error));
    for (int i = 0; i < 5; i++)
        launch(&actor, (amble_launch){.velocity = {1e30f, 1e30f, 0}});
    actor_tick(&actor);
    CHECK(actor.motion.mode == AMBLE_MODE_AIR);
    CHECK_NEAR(vec3_length(vec3_load(actor.motion.velocity)), 100, 0.2);
    actor.input.buttons = AMBLE_BUTTON_RAGDOLL;
    actor_tick(&actor);
    CHECK(!amble_character_launch(actor.character,
                                  &(amble_launch){sizeof(amble_launch), .velocity = {1, 0, 0}}, &error));
    CHECK_CONTAINS(error.message, "limp");
    actor_close(&actor);
}

Test(launch, the_speed_scale_is_one_characters_and_the_stopping_distance_is_true)
{
    for (uint32_t controller = 0; controller < CONTROLLER_COUNT; controller++) {
        Actor actor;
        amble_error error;
        actor_open(&actor, NULL, controller);
        amble_character *other = amble_character_create(actor.archetype, NULL, NULL);
        CHECK(amble_character_set_speed_scale(other, 0, NULL));
        CHECK(!amble_character_set_speed_scale(actor.character, NAN, &error));
        CHECK(!amble_character_set_speed_scale(actor.character, -1, &error));
        CHECK_CONTAINS(error.message, "from 0 to 10");
        CHECK(amble_character_set_speed_scale(actor.character, 1.5f, NULL));
        actor_push(&actor, 0, 1);
        for (int tick = 0; tick < 120; tick++) {
            actor_tick(&actor);
            amble_move(&actor.context, other, &actor.input);
        }
        CHECK_NEAR(actor.motion.velocity[2], 4.5, 1e-3);
        const float stop =
            position_of(&actor).z + amble_character_stopping_distance(actor.archetype, actor.character);
        actor_push(&actor, 0, 0);
        actor_hold(&actor, 1.5f);
        CHECK_NEAR(position_of(&actor).z, stop, controller == AMBLE_CONTROLLER_LAYERED ? 0.05 : 1e-3);
        amble_character_motion(other, &actor.motion);
        CHECK(actor.motion.position[2] == 0);
        amble_character_destroy(actor.archetype, other);
        actor_close(&actor);
    }
}
