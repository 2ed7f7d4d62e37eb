// Walking into a clip that lines up with an object.
#include "character/actor.h"

#include <amble/interaction.h>
#include <amble/network.h>

#include <stdlib.h>

enum {
    FROM_THE_FRONT,
    TURNING_LEFT,
    TURNING_RIGHT,
    SEAT_CLIPS
};

static amble_interaction_state state_of(const Actor *actor)
{
    amble_interaction_state state = {.size = sizeof state};
    amble_interaction_read(actor->character, &state);
    return state;
}

static uint32_t clip_named(const Actor *actor, const char *name)
{
    const int32_t clip = amble_pack_find_clip(actor->pack, name);
    CHECK(clip >= 0);
    return (uint32_t)clip;
}

static void place(Actor *actor, Vec3 position, float yaw)
{
    amble_montage_stop(actor->character, AMBLE_SLOT_FULL_BODY, -1);
    amble_character_teleport(actor->character, &(amble_placement){{position.x, 0, position.z}, yaw});
    amble_tick(&actor->context, actor->character, &actor->input, NULL);
}

/// The seat is at the origin, and faces +Z.
static bool sit(Actor *actor, const amble_path *approach, amble_error *error)
{
    const amble_interaction_clip clips[SEAT_CLIPS] = {{.clip = clip_named(actor, "sit_down")},
                                                      {.clip = clip_named(actor, "sit_down_left")},
                                                      {.clip = clip_named(actor, "sit_down_right")}};
    const amble_interaction seat = {sizeof seat, SEAT_CLIPS, clips, .approach = approach,
                                    .ending = AMBLE_ENDING_HOLD};
    return amble_character_interact(&actor->context, actor->character, &seat, error);
}

/// Moves only the capsule, until the interaction is over. Returns its status.
static uint32_t finish(Actor *actor)
{
    for (int tick = 0; state_of(actor).status < AMBLE_INTERACTION_DONE; tick++) {
        CHECK(tick < 20 * 60);
        amble_move(&actor->context, actor->character, &actor->input);
    }
    amble_character_motion(actor->character, &actor->motion);
    return state_of(actor).status;
}

Test(interaction, it_lines_up_from_anywhere)
{
    Random random = {5};
    for (uint32_t controller = 0; controller < CONTROLLER_COUNT; controller++) {
        Actor actor;
        actor_open(&actor, NULL, controller);
        actor_push(&actor, 1, 0); // The stick has no say.
        for (int trial = 0; trial < 30; trial++) {
            actor.input.gait = (uint32_t)trial % 3;
            actor.input.facing = trial % 4 == 0 ? AMBLE_FACING_VIEW : AMBLE_FACING_MOVEMENT;
            place(&actor, random_vec3(&random, trial % 2 ? 5 : 0.7f), random_vec3(&random, PI).x);
            CHECK(sit(&actor, NULL, NULL));
            CHECK(finish(&actor) == AMBLE_INTERACTION_DONE);
            CHECK_VEC3(vec3_of_position(actor.motion.position), VEC3_ZERO, 0.01);
            CHECK_NEAR(actor.motion.yaw, 0, 1 * DEGREES);
        }
        actor_close(&actor);
    }
}

Test(interaction, it_picks_the_clip_that_starts_its_way)
{
    const struct {
        Vec3 position;
        float yaw;
        uint32_t choice;
    } cases[] = {{{0, 0, 0.15f}, 0, FROM_THE_FRONT},
                 {{3, 0, 0.3f}, -PI / 2, TURNING_LEFT},
                 {{-3, 0, 0.3f}, PI / 2, TURNING_RIGHT}};
    Actor actor;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_MATCHING);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        place(&actor, cases[i].position, cases[i].yaw);
        CHECK(sit(&actor, NULL, NULL));
        CHECK(state_of(&actor).choice == cases[i].choice);
    }
    actor_close(&actor);
}

Test(interaction, a_walker_goes_into_the_clip_without_stopping)
{
    Actor actor;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_DISTANCE);
    const amble_interaction_clip clip = {.clip = clip_named(&actor, "pull_lever"), {0.2f, 0, -0.5f}};
    const amble_interaction lever = {sizeof lever, 1, &clip, .position = {0, 0, 4}};
    CHECK(amble_character_interact(&actor.context, actor.character, &lever, NULL));
    CHECK(state_of(&actor).entry_time > 0);
    actor_hold(&actor, 0.5f);
    while (state_of(&actor).status == AMBLE_INTERACTION_APPROACHING) {
        CHECK(actor.motion.velocity[2] > 0.4f);
        actor_tick(&actor);
    }
    float nearest = INFINITY;
    while (state_of(&actor).status == AMBLE_INTERACTION_PLAYING) {
        actor_tick(&actor);
        nearest = minimum(
            nearest, vec3_distance(actor_bone(&actor, bone_on(SIDE_RIGHT, BONE_HAND)), vec3(0, 1.15f, 4)));
    }
    CHECK(state_of(&actor).status == AMBLE_INTERACTION_DONE && nearest < 0.12f);
    actor_close(&actor);
}

Test(interaction, a_wall_needs_an_approach)
{
    const TestBox wall = {.center = {0, 1, 2}, {6, 2, 0.2f}};
    TestWorld world;
    Actor actor;
    amble_error error;
    test_world_open(&world, &wall, 1, (TestWorldOptions){.start = {0, 0, 4}});
    actor_open(&actor, NULL, AMBLE_CONTROLLER_LAYERED);
    actor_enter(&actor, &world);
    CHECK(!sit(&actor, NULL, &error));
    CHECK_CONTAINS(error.message, "blocked");
    CHECK(state_of(&actor).status == AMBLE_INTERACTION_NONE);
    CHECK(
        sit(&actor, &(amble_path){.size = sizeof(amble_path), 2, (double[]){3.8, 0, 2.6, 3.8, 0, 1}}, NULL));
    CHECK(finish(&actor) == AMBLE_INTERACTION_DONE);
    CHECK_VEC3(vec3_of_position(actor.motion.position), VEC3_ZERO, 0.01);
    actor_close(&actor);
}

Test(interaction, partners_wait_for_each_other_and_their_hands_meet)
{
    Actor pair[2];
    for (int i = 0; i < 2; i++) {
        actor_open(&pair[i], NULL, (uint32_t)i);
        place(&pair[i], i ? vec3(4, 0, 3) : vec3(0, 0, -1.5f), 0);
        const amble_interaction_clip clip = {
            .clip = clip_named(&pair[i], "handshake"), {0, 0, i ? 0.45f : -0.45f}, i ? PI : 0};
        const amble_interaction greeting = {sizeof greeting, 1, &clip, .yaw = 0.3f, .waits = 1};
        CHECK(amble_character_interact(&pair[i].context, pair[i].character, &greeting, NULL));
    }
    CHECK(!amble_interaction_begin(pair[0].character, NULL));
    float nearest = INFINITY;
    int waiting = 0;
    for (int tick = 0; state_of(&pair[1]).status != AMBLE_INTERACTION_DONE; tick++) {
        const bool ready[] = {state_of(&pair[0]).status == AMBLE_INTERACTION_READY,
                              state_of(&pair[1]).status == AMBLE_INTERACTION_READY};
        waiting += ready[0];
        for (int i = 0; i < 2; i++) {
            CHECK(tick < 900 && (!ready[0] || !ready[1] || amble_interaction_begin(pair[i].character, NULL)));
            actor_tick(&pair[i]);
        }
        const Bone hand = bone_on(SIDE_RIGHT, BONE_HAND);
        nearest = minimum(nearest, vec3_distance(actor_bone(&pair[0], hand), actor_bone(&pair[1], hand)));
    }
    CHECK(state_of(&pair[0]).status == AMBLE_INTERACTION_DONE && waiting > 30);
    CHECK_NEAR(nearest, 0, 0.2); // The wrists, which are a hand apart.
    actor_close(&pair[0]);
    actor_close(&pair[1]);
}

Test(interaction, it_fails_if_it_is_cancelled_or_knocked_away_and_rolls_back)
{
    Actor actor;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_MATCHING);
    place(&actor, vec3(2, 0, 1), 0);
    CHECK(sit(&actor, NULL, NULL));
    actor_hold(&actor, 0.3f);
    const size_t size = amble_snapshot_size(actor.archetype);
    void *snapshot = malloc(size);
    amble_character_save(actor.archetype, actor.character, snapshot);
    CHECK(amble_character_go_to(&actor.context, actor.character, NULL, NULL));
    CHECK(state_of(&actor).status == AMBLE_INTERACTION_FAILED);

    CHECK(amble_character_restore(actor.archetype, actor.character, snapshot, size, NULL));
    while (state_of(&actor).status == AMBLE_INTERACTION_APPROACHING)
        actor_tick(&actor);
    CHECK(state_of(&actor).status == AMBLE_INTERACTION_PLAYING);
    CHECK(amble_character_launch(actor.character,
                                 &(amble_launch){sizeof(amble_launch), .velocity = {3, 0, 0}}, NULL));
    CHECK(state_of(&actor).status == AMBLE_INTERACTION_FAILED);
    CHECK(!amble_montage_read(actor.archetype, actor.character, AMBLE_SLOT_FULL_BODY, NULL));
    free(snapshot);
    actor_close(&actor);
}

Test(interaction, bad_values_are_refused_by_name)
{
    Actor actor;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_MATCHING);
    const amble_interaction_clip good = {.clip = clip_named(&actor, "sit_down")};
    const uint32_t size = sizeof(amble_interaction);
    const struct {
        amble_interaction interaction;
        const char *cause;
    } cases[] = {
        {{.size = size, 0, &good}, "from 1 to 32 clips"},
        {{.size = size, 1, &(amble_interaction_clip){.clip = 100000}}, "clip 100000"},
        {{.size = size, 1, &(amble_interaction_clip){.clip = good.clip, {NAN}}}, "offset"},
        {{.size = size, 1, &good, {0, 0, NAN}}, "finite position"},
        {{.size = size, 1, &good, .window = "seated"}, "no event \"seated\""},
        {{.size = size, 1, &good, .rate = -1}, "rate"},
        {{.size = size, 1, &good, .ending = 9}, "ending"},
        {{.size = size, 1, &good, .approach = &(amble_path){.size = sizeof(amble_path)}}, "empty"},
    };
    const uint64_t hash = amble_character_hash(actor.archetype, actor.character);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        amble_error error;
        CHECK(!amble_character_interact(&actor.context, actor.character, &cases[i].interaction, &error));
        CHECK_CONTAINS(error.message, cases[i].cause);
    }
    CHECK(amble_character_hash(actor.archetype, actor.character) == hash);
    actor_close(&actor);
}
