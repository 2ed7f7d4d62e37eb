#include "character/soak.h"

#include "base/memory.h"

#include <amble/hit.h>
#include <amble/ik.h>
#include <amble/interaction.h>
#include <amble/ragdoll.h>
#include <ladder.h>
#include <swimming.h>

#include <stdlib.h>

const amble_module *const SOAK_MODULES[] = {&LADDER_MODULE, &SWIMMING_MODULE};
static const Ladder LADDER = {.foot = {-4, 0, 2}, .spacing = 0.3f, .rungs = 8};
static const double SURFACE = 2;
static const double WATER_FROM_Z = -5; ///< Everything further toward -Z is flooded.

/// What one call of the game's has to go by.
typedef struct Caller {
    const Soak *soak;
    const SoakStep *step;
    amble_context context;
    amble_character *character;
    Random *random;
} Caller;

static uint32_t pick(Random *random, uint32_t count)
{
    return (uint32_t)random_below(random, (int)count);
}

static void place_near(double position[3], const Caller *caller, float distance)
{
    point_store(position,
                point_add(point_load(caller->step->motion.position), random_vec3(caller->random, distance)));
}

// What a game does

static void launch(const Caller *caller)
{
    amble_launch blast = {sizeof blast, .replaces_horizontal = pick(caller->random, 2)};
    blast.replaces_vertical = pick(caller->random, 2);
    vec3_store(blast.velocity, random_vec3(caller->random, 6));
    amble_character_launch(caller->character, &blast, NULL);
}

static void scale_speed(const Caller *caller)
{
    static const float SCALES[] = {0, 0.3f, 1, 1, 2, 10};
    CHECK(amble_character_set_speed_scale(caller->character, SCALES[pick(caller->random, COUNT_OF(SCALES))],
                                          NULL));
}

static void go_to(const Caller *caller)
{
    double points[3][3];
    const float distance = pick(caller->random, 3) ? 4 : 0.4f;
    for (int i = 0; i < COUNT_OF(points); i++)
        place_near(points[i], caller, distance);
    amble_path path = {sizeof path, 1 + pick(caller->random, 3), points[0], .turns = distance < 1};
    path.yaw = random_range(caller->random, -PI, PI);
    path.body = pick(caller->random, 6) ? 0 : caller->soak->platform;
    CHECK(amble_character_go_to(&caller->context, caller->character, pick(caller->random, 8) ? &path : NULL,
                                NULL));
}

static void avoid(const Caller *caller)
{
    float velocity[3];
    vec3_store(velocity, random_vec3(caller->random, 4));
    CHECK(amble_character_avoid(caller->character, velocity, NULL));
}

static uint32_t any_clip(const Caller *caller)
{
    static const char *const NAMES[] = {"sit_down", "sit_down_left", "stand_up", "handshake"};
    return (uint32_t)amble_pack_find_clip(caller->soak->actor.pack,
                                          NAMES[pick(caller->random, COUNT_OF(NAMES))]);
}

static void interact(const Caller *caller)
{
    const amble_interaction_clip clip = {.clip = any_clip(caller)};
    amble_interaction use = {sizeof use, 1, &clip, .yaw = random_range(caller->random, -PI, PI)};
    place_near(use.position, caller, 1.5f);
    use.body = caller->step->motion.ground_body;
    use.ending = pick(caller->random, 2) ? AMBLE_ENDING_HOLD : AMBLE_ENDING_DEFAULT;
    use.waits = pick(caller->random, 3) == 0;
    amble_character_interact(&caller->context, caller->character, &use, NULL);
}

static void look_and_reach(const Caller *caller)
{
    amble_look look = {sizeof look, .parts = pick(caller->random, 3)};
    amble_reach reach = {sizeof reach, .arm_only = pick(caller->random, 2)};
    place_near(look.position, caller, pick(caller->random, 4) ? 3 : 0);
    place_near(reach.position, caller, pick(caller->random, 4) ? 1.5f : 0);
    vec3_store(reach.rotation, random_vec3(caller->random, (float)pick(caller->random, 2)));
    CHECK(amble_character_look_at(caller->character, pick(caller->random, 4) ? &look : NULL, NULL));
    const uint32_t hand = pick(caller->random, 2);
    CHECK(amble_character_reach(caller->character, hand, pick(caller->random, 4) ? &reach : NULL, NULL));
}

static void hit(const Caller *caller)
{
    amble_impulse blow = {
        sizeof blow, .joint = pick(caller->random, (uint32_t)caller->soak->actor.pack->skeleton.joint_count)};
    vec3_store(blow.impulse, random_vec3(caller->random, pick(caller->random, 4) ? 50 : 1e5f));
    amble_character_hit(caller->context.archetype, caller->character, &blow, NULL);
}

static void power(const Caller *caller)
{
    amble_ragdoll_power asked = {sizeof asked, .parts = pick(caller->random, AMBLE_PARTS_ALL + 1)};
    asked.weight = (float)pick(caller->random, 3) / 2;
    asked.strength = (float)pick(caller->random, 3) / 2;
    asked.recovery_time = random_range(caller->random, 0.1f, 1);
    CHECK(amble_ragdoll_set_power(caller->context.archetype, caller->character, &asked, NULL));
}

static void play(const Caller *caller)
{
    amble_montage montage = {sizeof montage, .clip = any_clip(caller)};
    montage.slot = pick(caller->random, 2);
    montage.root_motion = montage.slot == AMBLE_SLOT_FULL_BODY && pick(caller->random, 4);
    montage.rate = random_range(caller->random, 1, 4);
    if (pick(caller->random, 2))
        amble_montage_play(caller->context.archetype, caller->character, &montage, NULL);
    else
        amble_montage_stop(caller->character, AMBLE_SLOT_FULL_BODY, 0);
}

static void teleport(const Caller *caller)
{
    // Before the stairs, at the ladder's foot, on its rungs, over the platform, and in the water.
    static const Point PLACES[] = {{0, 0, 1}, {-4, 0, 1.4}, {-4, 1, 1.65}, {5, 0.5, -2}, {0, 0.5, -7}};
    amble_placement placement = {.yaw = random_range(caller->random, -1, 1)};
    point_store(placement.position, PLACES[pick(caller->random, COUNT_OF(PLACES))]);
    amble_character_teleport(caller->character, &placement);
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

// Steps

uint32_t soak_pick(Soak *soak, uint32_t count)
{
    return pick(&soak->random, count);
}

SoakStep soak_quiet_step(const Soak *soak, float dt)
{
    const Actor *actor = &soak->actor;
    return (SoakStep){actor->context.archetype, actor->context.archetype, .motion = actor->motion,
                      .input = actor->input,    .time = soak->world.time, .dt = dt};
}

SoakStep soak_random_step(Soak *soak)
{
    Random *random = &soak->random;
    SoakStep step = soak_quiet_step(soak, soak->seed % 2 ? 1.0f / 60 : 0.05f);
    if (pick(random, 20) == 0)
        press(&step.input, soak->actor.pack, random);
    if (pick(random, 150) == 0)
        step.archetype = soak->archetypes[pick(random, CONTROLLER_COUNT)];
    while (step.call_count < MOST_SOAK_CALLS && pick(random, 16) == 0)
        step.call_seeds[step.call_count++] = 1 + pick(random, 1 << 24);
    if (pick(random, 40) == 0)
        step.dt = pick(random, 2) ? 0 : random_range(random, 0.1f, 1);
    return step;
}

void soak_set_time(Soak *soak, double time)
{
    soak->world.time = time;
    test_world_move_boxes(&soak->world, 0);
}

static void make_calls(Soak *soak, const SoakStep *step, const amble_context *context,
                       amble_character *character)
{
    static void (*const CALLS[])(const Caller *) = {
        launch, scale_speed, go_to, go_to, avoid, interact, look_and_reach, hit, power, play, teleport};
    soak_set_time(soak, step->time);
    if (step->from != step->archetype)
        CHECK(amble_character_switch(step->from, step->archetype, character, NULL));
    for (int i = 0; i < step->call_count; i++) {
        Random random = {step->call_seeds[i]};
        const Caller caller = {soak, step, *context, character, &random};
        CALLS[pick(&random, COUNT_OF(CALLS))](&caller);
    }
    CHECK(ladder_offer(step->archetype, character, &LADDER));
    CHECK(swimming_set_surface(step->archetype, character,
                               step->motion.position[2] < WATER_FROM_Z ? &SURFACE : NULL));
    amble_interaction_begin(character, NULL);
}

void soak_apply(Soak *soak, const SoakStep *step, amble_character *character, Matrix *models)
{
    amble_context context = soak->actor.context;
    context.archetype = step->archetype;
    context.dt = step->dt;
    context.recorder = NULL;
    make_calls(soak, step, &context, character);
    test_world_move_boxes(&soak->world, step->dt);
    amble_tick(&context, character, &step->input, &(amble_pose){.size = sizeof(amble_pose), .model = models});
}

void soak_advance(Soak *soak, const SoakStep *step)
{
    Actor *actor = &soak->actor;
    soak_apply(soak, step, soak->server, NULL);
    actor->context.archetype = step->archetype;
    actor->context.dt = step->dt;
    actor->input = step->input;
    make_calls(soak, step, &actor->context, actor->character);
    actor_tick(actor);
    soak->ticks++;
}

int soak_seed_count(int usual)
{
    const char *asked = getenv("AMBLE_SOAK_SEEDS");
    return asked ? (int)strtol(asked, NULL, 10) : usual;
}

void soak_open(Soak *soak, int seed)
{
    TestBox boxes[MAX_TEST_BOXES] = {
        {{5, 0.1f, -2}, {4, 0.2f, 4}, .velocity = {0.7f, 0, 0}, .spin = 15, .shuttle = 2},
        {.center = {-4, 1.2f, 3.15f}, {3, 2.4f, 2}},
        {.center = {-2, 0.5f, -2}, {3, 1, 0.3f}}};
    Actor *actor = &soak->actor;
    *soak = (Soak){.random = {(uint32_t)seed}, .seed = seed};
    actor_open_with(actor, NULL, 0, SOAK_MODULES, COUNT_OF(SOAK_MODULES));
    test_world_open(&soak->world, boxes, 3 + stair_boxes(boxes + 3, 5, 0.17f, 0.3f), (TestWorldOptions){0});
    actor_enter(actor, &soak->world);
    soak->platform = soak->world.bodies[0];
    for (uint32_t i = 0; i < CONTROLLER_COUNT; i++)
        soak->archetypes[i] = amble_archetype_create(
            &(amble_archetype_desc){sizeof(amble_archetype_desc), i, actor->pack, .modules = SOAK_MODULES,
                                    .module_count = COUNT_OF(SOAK_MODULES)},
            NULL);
    actor->context.archetype = soak->archetypes[seed % CONTROLLER_COUNT];
    CHECK(amble_character_switch(actor->archetype, actor->context.archetype, actor->character, NULL));
    soak->server = amble_character_create(actor->archetype, NULL, NULL);
    memcpy(soak->server, actor->character, amble_character_size(actor->archetype));
    amble_character_set_detail(soak->server, AMBLE_DETAIL_NONE);
}

void soak_close(Soak *soak)
{
    amble_character_destroy(soak->actor.archetype, soak->server);
    for (int i = 0; i < CONTROLLER_COUNT; i++)
        amble_archetype_destroy(soak->archetypes[i]);
    actor_close(&soak->actor);
}
