// Tests of whole characters that collide with each other in the built-in world.
#include "character/actor.h"

#include "thread_pool.h"

#include <amble/network.h>
#include <amble/recording.h>
#include <amble/traversal.h>

#include <stdlib.h>

enum {
    MOST_MEMBERS = 20
};

/// Characters of one actor's archetype, in one world.
typedef struct Party {
    Actor actor;
    TestWorld world;
    amble_character *members[MOST_MEMBERS];
    const amble_collision *collisions[MOST_MEMBERS];
    amble_input inputs[MOST_MEMBERS];
    amble_recorder *recorder; ///< Of the first.
    uint32_t count;
} Party;

static Party party;

static void party_open(uint32_t controller, const TestBox *boxes, int box_count)
{
    party = (Party){0};
    actor_open(&party.actor, NULL, controller);
    test_world_open(&party.world, boxes, box_count, (TestWorldOptions){0});
}

static void party_close(void)
{
    for (uint32_t i = 0; i < party.count; i++)
        amble_character_destroy(party.actor.archetype, party.members[i]);
    amble_recorder_destroy(party.recorder);
    test_world_close(&party.world);
    actor_close(&party.actor);
}

static void party_add(Vec3 position, Vec3 stick)
{
    const uint32_t index = party.count++;
    const amble_placement placement = {{position.x, position.y, position.z}, vec3_yaw(stick)};
    party.members[index] = amble_character_create(party.actor.archetype, &placement, NULL);
    party.inputs[index] = (amble_input){.size = sizeof(amble_input), .move = {stick.x, stick.z}};
    amble_world *world = party.world.built_in;
    CHECK(amble_world_add_character(world, party.actor.archetype, party.members[index], NULL) == index + 1);
    party.collisions[index] = amble_world_character_collision(world, index + 1);
}

static void party_update(void)
{
    for (uint32_t i = 0; i < party.count; i++)
        amble_world_update_character(party.world.built_in, i + 1, party.actor.archetype, party.members[i]);
}

/// Ticks them one by one, from the last to the first.
static void party_tick(void)
{
    for (uint32_t i = party.count; i-- > 0;) {
        amble_context context = party.actor.context;
        context.collision = party.collisions[i];
        context.recorder = i == 0 ? party.recorder : NULL;
        amble_tick(&context, party.members[i], &party.inputs[i], NULL);
    }
    party_update();
}

static amble_motion motion_of(int index)
{
    amble_motion motion = {.size = sizeof motion};
    amble_character_motion(party.members[index], &motion);
    return motion;
}

static Vec3 position_of(int index)
{
    const amble_motion motion = motion_of(index);
    return vec3_of_position(motion.position);
}

static uint64_t hash_of(uint32_t index)
{
    return amble_character_hash(party.actor.archetype, party.members[index]);
}

Test(in_world, a_scrum_has_the_same_bits_in_a_batch_after_a_rollback_and_in_a_replay, .fini = party_close)
{
    enum {
        TICKS = 60
    };
    party_open(AMBLE_CONTROLLER_MATCHING, NULL, 0);
    const amble_archetype *archetype = party.actor.archetype;
    const size_t size = amble_snapshot_size(archetype);
    char *snapshots = malloc(MOST_MEMBERS * size);
    for (uint32_t i = 0; i < MOST_MEMBERS; i++) {
        const Vec3 outward = vec3_from_yaw(2.4f * (float)i);
        party_add(vec3_scale(outward, 0.5f * sqrtf((float)i)), vec3_scale(outward, -1));
        party.inputs[i].buttons = i % 7 == 1 ? AMBLE_BUTTON_ROLL : 0;
        amble_character_save(archetype, party.members[i], snapshots + i * size);
    }
    party.recorder = amble_recorder_create(archetype, 0, NULL, NULL);
    for (int tick = 0; tick < TICKS; tick++)
        party_tick();
    uint64_t hashes[MOST_MEMBERS];
    for (uint32_t i = 0; i < MOST_MEMBERS; i++) {
        hashes[i] = hash_of(i);
        CHECK(vec3_length(position_of((int)i)) < 2);
        CHECK(amble_character_restore(archetype, party.members[i], snapshots + i * size, size, NULL));
    }

    ThreadPool *pool = thread_pool_create(2, NULL);
    const amble_batch batch = {sizeof batch,
                               MOST_MEMBERS,
                               party.members,
                               party.inputs,
                               .jobs = thread_pool_jobs(pool),
                               .collisions = party.collisions};
    for (int tick = 0; tick < TICKS; tick++) {
        party_update();
        amble_tick_batch(&party.actor.context, &batch);
    }
    for (uint32_t i = 0; i < MOST_MEMBERS; i++)
        CHECK(hash_of(i) == hashes[i]);

    const size_t file_size = amble_recorder_save(party.recorder, NULL, 0);
    void *file = malloc(file_size);
    amble_recorder_save(party.recorder, file, file_size);
    amble_replay *replay = amble_replay_create(party.actor.pack, file, file_size, NULL, NULL);
    amble_moment moment = {.size = sizeof moment};
    CHECK(amble_replay_seek(replay, TICKS - 1, NULL, NULL, &moment, NULL));
    CHECK(amble_character_hash(moment.archetype, moment.character) == hashes[0]);
    amble_replay_destroy(replay);
    thread_pool_destroy(pool);
    free(file);
    free(snapshots);
}

Test(in_world, one_who_is_held_up_stands_still_until_the_other_is_removed)
{
    for (uint32_t controller = 0; controller <= AMBLE_CONTROLLER_DISTANCE; controller++) {
        party_open(controller, NULL, 0);
        party_add(vec3(0, 0, -3), VEC3_FORWARD);
        party_add(VEC3_ZERO, VEC3_ZERO);
        int late_steps = 0;
        for (int tick = 0; tick < 300; tick++) {
            party_tick();
            amble_event event = {.size = sizeof event};
            for (uint32_t i = 0; amble_character_event(party.actor.archetype, party.members[0], i, &event);
                 i++)
                late_steps += tick >= 240 && event.kind == AMBLE_EVENT_FOOTSTEP;
        }
        CHECK(late_steps == 0);
        CHECK_VEC3(position_of(0), vec3(0, 0, -0.6f), 1e-3);
        CHECK_VEC3(position_of(1), VEC3_ZERO, 0);

        amble_world *world = party.world.built_in;
        CHECK(amble_world_remove_character(world, 2) && !amble_world_remove_character(world, 2));
        CHECK(!amble_world_character_collision(world, 2) && !amble_world_character_collision(world, 0));
        CHECK(!amble_world_update_character(world, 2, party.actor.archetype, party.members[1]));
        party.collisions[1] = party.world.collision;
        for (int tick = 0; tick < 60; tick++)
            party_tick();
        CHECK(position_of(0).z > 1);
        CHECK(amble_world_add_character(world, party.actor.archetype, party.members[1], NULL) == 2);
        party_close();
    }
}

Test(in_world, the_weight_of_a_runner_does_not_carry_its_hips_into_another)
{
    for (uint32_t controller = 0; controller <= AMBLE_CONTROLLER_DISTANCE; controller++) {
        party_open(controller, NULL, 0);
        party_add(vec3(0, 0, 3.3f), VEC3_ZERO);
        Actor *runner = &party.actor;
        amble_world *world = party.world.built_in;
        const uint32_t number = amble_world_add_character(world, runner->archetype, runner->character, NULL);
        runner->context.collision = amble_world_character_collision(world, number);
        actor_push(runner, 0, 1);
        for (int tick = 0; tick < 120; tick++) {
            actor_tick(runner);
            CHECK(actor_bone(runner, BONE_HIPS).z < 2.9f); // The capsules meet at 3.
        }
        CHECK_NEAR(runner->motion.position[2], 2.7, 1e-3);
        party_close();
    }
}

Test(in_world, nobody_climbs_or_stands_on_one_who_crouches, .fini = party_close)
{
    party_open(AMBLE_CONTROLLER_LAYERED, NULL, 0);
    actor_set(&party.actor, "mover.crouched_height", 0.7f);
    party_add(vec3(0, 0, -1), VEC3_FORWARD);
    party_add(VEC3_ZERO, VEC3_ZERO);
    party.inputs[1].buttons = AMBLE_BUTTON_CROUCH;
    for (int tick = 0; tick < 150; tick++) {
        party.inputs[0].buttons = tick == 40 ? AMBLE_BUTTON_JUMP : 0;
        party_tick();
        CHECK(motion_of(0).mode == AMBLE_MODE_AIR ||
              (motion_of(0).mode == AMBLE_MODE_GROUND && position_of(0).y < 1e-3f));
    }
}

Test(in_world, nobody_mantles_through_one_who_is_on_the_ledge)
{
    const TestBox block = {.center = {0, 0.5f, 3}, .size = {8, 1, 4}};
    // The other stands in the way, or aside, or walks into the way during the climb.
    static const float ASIDE[] = {0, 2, 1.1f};
    for (int round = 0; round < COUNT_OF(ASIDE); round++) {
        party_open(AMBLE_CONTROLLER_DISTANCE, &block, 1);
        party_add(vec3(0, 0, 0.5f), VEC3_FORWARD);
        party_add(vec3(ASIDE[round], 1, 1.35f), VEC3_ZERO);
        bool climbed = false;
        for (int tick = 0; tick < 120; tick++) {
            party.inputs[0].buttons = tick == 10 ? AMBLE_BUTTON_JUMP : 0;
            party.inputs[1].move[0] = round == 2 && climbed && position_of(1).x > 0.55f ? -1 : 0;
            party_tick();
            climbed |= motion_of(0).mode == AMBLE_MODE_TRAVERSE;
            const Vec3 apart = vec3_sub(position_of(1), position_of(0));
            CHECK(vec3_length(vec3_flat(apart)) > 0.5f);
        }
        CHECK(climbed == (round > 0));
        party_close();
    }
}
