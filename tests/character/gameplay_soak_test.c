// Random mixtures of all that a game can do to a character. AMBLE_SOAK_SEEDS asks for more seeds.
#include "base/hash.h"
#include "base/memory.h"
#include "base/random.h"
#include "character/actor.h"

#include <amble/hit.h>
#include <amble/ik.h>
#include <amble/interaction.h>
#include <amble/network.h>
#include <amble/ragdoll.h>
#include <amble/recording.h>
#include <ladder.h>
#include <swimming.h>

#include <stdlib.h>

enum {
    USUAL_SEEDS = 6,
    TICKS = 500,
    SETTLING_TICKS = 60 * 20 ///< A minute, at 20 Hz.
};

static const amble_module *const MODULES[] = {&LADDER_MODULE, &SWIMMING_MODULE};
static const Ladder LADDER = {.foot = {-4, 0, 2}, .spacing = 0.3f, .rungs = 8};
static const double SURFACE = 2;
static const double WATER_FROM_Z = -5; ///< Everything further toward -Z is flooded.

typedef struct Soak {
    Actor actor;
    amble_character *server; ///< Gets the same calls, at AMBLE_DETAIL_NONE.
    amble_archetype *archetypes[CONTROLLER_COUNT];
    TestWorld world;
    uint32_t platform;
    void *snapshot;
    int seed;
    int ticks;
} Soak;

#define REQUIRE(soak, condition, cause)                                                 \
    do {                                                                                \
        if (!(condition))                                                               \
            cr_assert_fail("seed %d, tick %d: %s", (soak)->seed, (soak)->ticks, cause); \
    } while (0)

static uint32_t pick(Random *random, uint32_t count)
{
    return (uint32_t)random_below(random, (int)count);
}

static void place_near(double position[3], const Soak *soak, Random *random, float distance)
{
    point_store(position, point_add(point_load(soak->actor.motion.position), random_vec3(random, distance)));
}

// What a game does

static void launch(const Soak *soak, amble_character *character, Random *random)
{
    (void)soak;
    amble_launch blast = {sizeof blast, .replaces_horizontal = pick(random, 2)};
    blast.replaces_vertical = pick(random, 2);
    vec3_store(blast.velocity, random_vec3(random, 6));
    amble_character_launch(character, &blast, NULL);
}

static void scale_speed(const Soak *soak, amble_character *character, Random *random)
{
    (void)soak;
    static const float SCALES[] = {0, 0.3f, 1, 1, 2, 10};
    CHECK(amble_character_set_speed_scale(character, SCALES[pick(random, COUNT_OF(SCALES))], NULL));
}

static void go_to(const Soak *soak, amble_character *character, Random *random)
{
    double points[3][3];
    const float distance = pick(random, 3) ? 4 : 0.4f;
    for (int i = 0; i < COUNT_OF(points); i++)
        place_near(points[i], soak, random, distance);
    amble_path path = {sizeof path, 1 + pick(random, 3), points[0], .turns = distance < 1};
    path.yaw = random_range(random, -PI, PI);
    path.body = pick(random, 6) ? 0 : soak->platform;
    CHECK(amble_character_go_to(&soak->actor.context, character, pick(random, 8) ? &path : NULL, NULL));
}

static void avoid(const Soak *soak, amble_character *character, Random *random)
{
    (void)soak;
    float velocity[3];
    vec3_store(velocity, random_vec3(random, 4));
    CHECK(amble_character_avoid(character, velocity, NULL));
}

static uint32_t any_clip(const Soak *soak, Random *random)
{
    static const char *const NAMES[] = {"sit_down", "sit_down_left", "stand_up", "handshake"};
    return (uint32_t)amble_pack_find_clip(soak->actor.pack, NAMES[pick(random, COUNT_OF(NAMES))]);
}

static void interact(const Soak *soak, amble_character *character, Random *random)
{
    const amble_interaction_clip clip = {.clip = any_clip(soak, random)};
    amble_interaction use = {sizeof use, 1, &clip, .yaw = random_range(random, -PI, PI)};
    place_near(use.position, soak, random, 1.5f);
    use.body = soak->actor.motion.ground_body;
    use.ending = pick(random, 2) ? AMBLE_ENDING_HOLD : AMBLE_ENDING_DEFAULT;
    use.waits = pick(random, 3) == 0;
    amble_character_interact(&soak->actor.context, character, &use, NULL);
}

static void look_and_reach(const Soak *soak, amble_character *character, Random *random)
{
    amble_look look = {sizeof look, .parts = pick(random, 3)};
    amble_reach reach = {sizeof reach, .arm_only = pick(random, 2)};
    place_near(look.position, soak, random, pick(random, 4) ? 3 : 0);
    place_near(reach.position, soak, random, pick(random, 4) ? 1.5f : 0);
    vec3_store(reach.rotation, random_vec3(random, (float)pick(random, 2)));
    CHECK(amble_character_look_at(character, pick(random, 4) ? &look : NULL, NULL));
    const uint32_t hand = pick(random, 2);
    CHECK(amble_character_reach(character, hand, pick(random, 4) ? &reach : NULL, NULL));
}

static void hit(const Soak *soak, amble_character *character, Random *random)
{
    amble_impulse blow = {sizeof blow,
                          .joint = pick(random, (uint32_t)soak->actor.pack->skeleton.joint_count)};
    vec3_store(blow.impulse, random_vec3(random, pick(random, 4) ? 50 : 1e5f));
    amble_character_hit(soak->actor.context.archetype, character, &blow, NULL);
}

static void power(const Soak *soak, amble_character *character, Random *random)
{
    amble_ragdoll_power asked = {sizeof asked, .parts = pick(random, AMBLE_PARTS_ALL + 1)};
    asked.weight = (float)pick(random, 3) / 2;
    asked.strength = (float)pick(random, 3) / 2;
    asked.recovery_time = random_range(random, 0.1f, 1);
    CHECK(amble_ragdoll_set_power(soak->actor.context.archetype, character, &asked, NULL));
}

static void play(const Soak *soak, amble_character *character, Random *random)
{
    amble_montage montage = {sizeof montage, .clip = any_clip(soak, random)};
    montage.slot = pick(random, 2);
    montage.root_motion = montage.slot == AMBLE_SLOT_FULL_BODY && pick(random, 4);
    montage.rate = random_range(random, 1, 4);
    if (pick(random, 2))
        amble_montage_play(soak->actor.context.archetype, character, &montage, NULL);
    else
        amble_montage_stop(character, AMBLE_SLOT_FULL_BODY, 0);
}

static void teleport(const Soak *soak, amble_character *character, Random *random)
{
    (void)soak;
    // Before the stairs, at the ladder's foot, on its rungs, over the platform, and in the water.
    static const Point PLACES[] = {{0, 0, 1}, {-4, 0, 1.4}, {-4, 1, 1.65}, {5, 0.5, -2}, {0, 0.5, -7}};
    amble_placement placement = {.yaw = random_range(random, -1, 1)};
    point_store(placement.position, PLACES[pick(random, COUNT_OF(PLACES))]);
    amble_character_teleport(character, &placement);
}

static void press(amble_input *input, const amble_pack *pack, Random *random)
{
    static const uint32_t BUTTONS[] = {AMBLE_BUTTON_CROUCH, AMBLE_BUTTON_JUMP,  AMBLE_BUTTON_ROLL,
                                       AMBLE_BUTTON_SLIDE,  AMBLE_BUTTON_SLIDE, AMBLE_BUTTON_RAGDOLL};
    if (pick(random, 2)) {
        const Vec3 stick = pick(random, 2) ? VEC3_FORWARD : random_vec3(random, (float)pick(random, 3));
        input->move[0] = stick.x;
        input->move[1] = stick.z;
        input->gait = pick(random, 3);
        input->facing = pick(random, 2) ? AMBLE_FACING_MOVEMENT : pick(random, 4);
        input->view_yaw = random_range(random, -PI, PI);
        input->overlay = pick(random, (uint32_t)pack->overlay_count + 1);
    }
    input->buttons = pick(random, 2) ? 0 : BUTTONS[pick(random, COUNT_OF(BUTTONS))];
}

static void meddle(Soak *soak, Random *random)
{
    static void (*const CALLS[])(const Soak *, amble_character *, Random *) = {
        launch, scale_speed, go_to, go_to, avoid, interact, look_and_reach, hit, power, play, teleport};
    Actor *actor = &soak->actor;
    if (pick(random, 20) == 0)
        press(&actor->input, actor->pack, random);
    if (pick(random, 100) == 0)
        amble_character_set_detail(actor->character, pick(random, 2) ? 0 : pick(random, 4));
    if (pick(random, 150) == 0) {
        const amble_archetype *next = soak->archetypes[pick(random, CONTROLLER_COUNT)];
        CHECK(amble_character_switch(actor->context.archetype, next, actor->character, NULL));
        CHECK(amble_character_switch(actor->context.archetype, next, soak->server, NULL));
        actor->context.archetype = next;
    }
    while (pick(random, 16) == 0) {
        const uint32_t call = pick(random, COUNT_OF(CALLS));
        Random same = *random;
        CALLS[call](soak, actor->character, random);
        CALLS[call](soak, soak->server, &same);
    }
}

// What must hold

static void tick(Soak *soak, float dt)
{
    Actor *actor = &soak->actor;
    const amble_archetype *archetype = actor->context.archetype;
    amble_character *const both[] = {actor->character, soak->server};
    for (int i = 0; i < COUNT_OF(both); i++) {
        CHECK(ladder_offer(archetype, both[i], &LADDER));
        CHECK(swimming_set_surface(archetype, both[i],
                                   actor->motion.position[2] < WATER_FROM_Z ? &SURFACE : NULL));
        amble_interaction_begin(both[i], NULL);
    }
    actor->context.dt = dt;
    actor_tick(actor);
    soak->ticks++;
    amble_context unrecorded = actor->context;
    unrecorded.recorder = NULL;
    amble_tick(&unrecorded, soak->server, &actor->input, NULL);
    amble_motion motion = {.size = sizeof motion};
    amble_character_motion(soak->server, &motion);
    REQUIRE(soak, hash_bytes(&motion, sizeof motion) == hash_bytes(&actor->motion, sizeof motion),
            "the server's capsule differs");

    const int checked = soak->ticks % 8 == 0 ? 2 : 1; // The server's, now and then.
    for (int i = 0; i < checked; i++) {
        amble_error error;
        amble_character_save(archetype, both[i], soak->snapshot);
        REQUIRE(soak,
                amble_character_restore(archetype, both[i], soak->snapshot, amble_snapshot_size(archetype),
                                        &error) &&
                    amble_character_check_modules(archetype, both[i], &error),
                error.message);
    }
}

static const char *unfinished(const Soak *soak)
{
    amble_movement movement = {.size = sizeof movement};
    amble_interaction_state interaction = {.size = sizeof interaction};
    amble_character_movement(soak->actor.context.archetype, soak->actor.character, &movement);
    amble_interaction_read(soak->actor.character, &interaction);
    if (movement.path_status == AMBLE_PATH_FOLLOWING)
        return "a path never ends";
    if (interaction.status != AMBLE_INTERACTION_NONE && interaction.status < AMBLE_INTERACTION_DONE)
        return "an interaction never ends";
    if (soak->actor.motion.mode > AMBLE_MODE_GROUND && soak->actor.motion.mode < AMBLE_MODE_GAME)
        return "an action never ends";
    return movement.knock[0] != 0 || movement.knock[2] != 0 ? "a knock-back never dies" : NULL;
}

/// Left alone, everything comes to an end, and then the stick works.
static void settle(Soak *soak)
{
    Actor *actor = &soak->actor;
    amble_character *const both[] = {actor->character, soak->server};
    actor->input = (amble_input){.size = sizeof actor->input};
    for (int i = 0; i < COUNT_OF(both); i++)
        CHECK(amble_character_set_speed_scale(both[i], 1, NULL));
    for (int i = 0; i < SETTLING_TICKS && (i < 40 || unfinished(soak)); i++)
        tick(soak, 0.05f);
    REQUIRE(soak, !unfinished(soak), unfinished(soak));

    for (int i = 0; i < COUNT_OF(both); i++) {
        amble_montage_stop(both[i], AMBLE_SLOT_FULL_BODY, 0);
        amble_character_teleport(both[i], &(amble_placement){.position = {20, 0, 0}});
    }
    actor_push(actor, 1, 0);
    for (int i = 0; i < 40; i++)
        tick(soak, 0.05f);
    REQUIRE(soak, actor->motion.mode == AMBLE_MODE_GROUND && actor->motion.velocity[0] > 1,
            "the stick is dead");
}

static void replay(const Soak *soak)
{
    const Actor *actor = &soak->actor;
    const size_t size = amble_recorder_save(actor->context.recorder, NULL, 0);
    void *file = malloc(size);
    amble_recorder_save(actor->context.recorder, file, size);
    amble_error error;
    amble_replay *replay =
        amble_replay_create_with_modules(actor->pack, file, size, MODULES, COUNT_OF(MODULES), NULL, &error);
    REQUIRE(soak, replay, error.message);
    amble_moment moment = {.size = sizeof moment};
    for (uint32_t i = 0; i < amble_replay_tick_count(replay); i++)
        REQUIRE(soak, amble_replay_seek(replay, i, NULL, NULL, &moment, &error), error.message);
    REQUIRE(soak,
            moment.exact && amble_character_hash(moment.archetype, moment.character) ==
                                amble_character_hash(actor->context.archetype, actor->character),
            "the replay differs");
    amble_replay_destroy(replay);
    free(file);
}

static void soak_open(Soak *soak, int seed)
{
    TestBox boxes[MAX_TEST_BOXES] = {
        {{5, 0.1f, -2}, {4, 0.2f, 4}, .velocity = {0.7f, 0, 0}, .spin = 15, .shuttle = 2},
        {.center = {-4, 1.2f, 3.15f}, {3, 2.4f, 2}},
        {.center = {-2, 0.5f, -2}, {3, 1, 0.3f}}};
    Actor *actor = &soak->actor;
    *soak = (Soak){.seed = seed};
    actor_open_with(actor, NULL, 0, MODULES, COUNT_OF(MODULES));
    test_world_open(&soak->world, boxes, 3 + stair_boxes(boxes + 3, 5, 0.17f, 0.3f), (TestWorldOptions){0});
    actor_enter(actor, &soak->world);
    soak->platform = soak->world.bodies[0];
    for (uint32_t i = 0; i < CONTROLLER_COUNT; i++)
        soak->archetypes[i] = amble_archetype_create(
            &(amble_archetype_desc){sizeof(amble_archetype_desc), i, actor->pack, .modules = MODULES,
                                    .module_count = COUNT_OF(MODULES)},
            NULL);
    actor->context.archetype = soak->archetypes[seed % CONTROLLER_COUNT];
    CHECK(amble_character_switch(actor->archetype, actor->context.archetype, actor->character, NULL));
    soak->snapshot = malloc(amble_snapshot_size(actor->archetype));
    soak->server = amble_character_create(actor->context.archetype, NULL, NULL);
    amble_character_save(actor->context.archetype, actor->character, soak->snapshot);
    CHECK(amble_character_restore(actor->context.archetype, soak->server, soak->snapshot,
                                  amble_snapshot_size(actor->archetype), NULL));
    amble_character_set_detail(soak->server, AMBLE_DETAIL_NONE);
    actor->context.recorder = amble_recorder_create(actor->context.archetype, 0, NULL, NULL);
}

static void soak_close(Soak *soak)
{
    amble_recorder_destroy(soak->actor.context.recorder);
    amble_character_destroy(soak->actor.archetype, soak->server);
    for (int i = 0; i < CONTROLLER_COUNT; i++)
        amble_archetype_destroy(soak->archetypes[i]);
    free(soak->snapshot);
    actor_close(&soak->actor);
}

Test(gameplay_soak, any_mixture_of_calls_is_sound_and_comes_to_an_end)
{
    static Soak soak;
    const char *asked = getenv("AMBLE_SOAK_SEEDS");
    const long seeds = asked ? strtol(asked, NULL, 10) : USUAL_SEEDS;
    for (int seed = 1; seed <= seeds; seed++) {
        Random random = {(uint32_t)seed};
        soak_open(&soak, seed);
        for (int i = 0; i < TICKS; i++) {
            meddle(&soak, &random);
            const float odd_step = pick(&random, 2) ? 0 : random_range(&random, 0.1f, 1);
            tick(&soak, pick(&random, 40) == 0 ? odd_step : seed % 2 ? 1.0f / 60 : 0.05f);
        }
        settle(&soak);
        replay(&soak);
        soak_close(&soak);
    }
}
