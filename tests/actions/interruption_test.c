// Interrupts every action and montage with every other, and with whatever else a game may do between ticks.
#include "actions/action_helpers.h"
#include "actions/ragdoll/ragdoll_fixture.h"
#include "base/memory.h"

#include <amble/montage.h>

#include <stdio.h>

typedef enum Deed {
    // What takes a while, and so can be interrupted.
    JUMP,
    ROLL,
    MANTLE,
    HIGH_MANTLE,
    HURDLE,
    RAGDOLL,
    GET_UP,
    MONTAGE,
    CUT_MONTAGE, ///< With no blend at either end.
    WARPED_MONTAGE,
    UPPER_MONTAGE,
    ACTIVITY_COUNT,

    STOP_MONTAGES = ACTIVITY_COUNT,
    CROUCH,
    TELEPORT,
    TELEPORT_UP,
    MEDIUM_LOD,
    FAR_LOD,
    NO_BONES,
    SWITCH,
    DEED_COUNT
} Deed;

static const char *const DEED_NAMES[DEED_COUNT] = {
    "jump",        "roll",        "mantle",         "high mantle",   "hurdle", "ragdoll", "get-up",
    "montage",     "cut montage", "warped montage", "upper montage", "stop",   "crouch",  "teleport",
    "teleport up", "medium LOD",  "far LOD",        "no bones",      "switch"};

// Metres that a joint may be inside the world, and from the capsule's axis: a lying body's length.
static const float DEEPEST = 0.06f;
static const float REACH = 1.8f;

/// Seconds for which the result of an interruption is watched.
static const float AFTERMATH = 0.8f;

typedef struct Trial {
    RagdollFixture fixture;
    amble_archetype *archetypes[CONTROLLER_COUNT];
    Random random;
    uint32_t lod;
    char story[128];
} Trial;

static void check_body(const Trial *trial)
{
    const Actor *actor = &trial->fixture.actor;
    const Vec3 bottom = vec3_of_position(actor->motion.position);
    float furthest = 0;
    for (int i = 0; i < WATCHED_BONES; i++) {
        Vec3 offset = vec3_sub(actor_bone(actor, watched_bone(i)), bottom);
        offset.y -= clamp(offset.y, 0, 1.8f);
        furthest = maximum(furthest, vec3_length(offset));
    }
    if (!(furthest < REACH && actor_depth(actor) < DEEPEST))
        cr_assert_fail("%s: at %g s, a joint is %g m from the capsule's axis, or %g m deep", trial->story,
                       actor->world->time, furthest, actor_depth(actor));
}

static void tick(Trial *trial)
{
    fixture_tick(&trial->fixture);
    trial->fixture.actor.input.buttons &= ~(uint32_t)(AMBLE_BUTTON_JUMP | AMBLE_BUTTON_ROLL);
    if (trial->lod != AMBLE_DETAIL_NONE)
        check_body(trial);
}

static void hold(Trial *trial, float seconds)
{
    for (int left = (int)ceilf(seconds / trial->fixture.actor.context.dt); left > 0; left--)
        tick(trial);
}

static void play_montage(Trial *trial, Deed deed)
{
    static const char *const ROLES[] = {"getup.front", "getup.back", "roll.left_foot", "air.flail"};
    Actor *actor = &trial->fixture.actor;
    const int clip = pack_clip_for_role(
        actor->pack, ROLES[deed == WARPED_MONTAGE ? 2 : random_below(&trial->random, COUNT_OF(ROLES))]);
    const amble_montage montage = {.size = sizeof montage,
                                   .slot =
                                       deed == UPPER_MONTAGE ? AMBLE_SLOT_UPPER_BODY : AMBLE_SLOT_FULL_BODY,
                                   .clip = (uint32_t)clip,
                                   .blend_in = deed == CUT_MONTAGE ? -1 : 0,
                                   .blend_out = deed == CUT_MONTAGE ? -1 : 0,
                                   .root_motion = deed == WARPED_MONTAGE};
    CHECK(amble_montage_play(actor->archetype, actor->character, &montage, NULL) ==
          (actor->motion.mode != AMBLE_MODE_RAGDOLL));
    const double *at = actor->motion.position;
    const amble_warp warp = {
        .size = sizeof warp, .position = {at[0] + 2, 0, at[2] - 1}, .yaw = 2, .turns = 1, .to = 0.8f};
    if (deed == WARPED_MONTAGE && actor->motion.mode != AMBLE_MODE_RAGDOLL)
        CHECK(amble_montage_warp(&actor->context, actor->character, &warp, NULL));
}

static void set_lod(Trial *trial, uint32_t lod)
{
    trial->lod = lod;
    amble_character_set_detail(trial->fixture.actor.character, lod);
}

static void switch_controller(Trial *trial, uint32_t controller)
{
    Actor *actor = &trial->fixture.actor;
    CHECK(amble_character_switch(actor->archetype, trial->archetypes[controller], actor->character, NULL));
    actor->context.archetype = actor->archetype = trial->archetypes[controller];
}

static bool is_climb(Deed deed)
{
    return deed >= MANTLE && deed <= HURDLE;
}

/// A box whose near face is at z = 0.
static TestBox obstacle_for(Deed deed)
{
    const float height = deed == HIGH_MANTLE ? 2.2f : deed == HURDLE ? 0.9f : 1.2f;
    const float depth = deed == HURDLE ? 0.2f : 4;
    return (TestBox){.center = {0, height / 2, depth / 2}, .size = {8, height, depth}};
}

/// Puts the second box just ahead, and heads for it.
static void raise_obstacle(Trial *trial)
{
    Actor *actor = &trial->fixture.actor;
    TestBox *box = &actor->world->boxes[1];
    box->center.z = (float)actor->motion.position[2] + 1 + box->size.z / 2;
    actor_push(actor, 0, 1);
}

static void act(Trial *trial, Deed deed)
{
    Actor *actor = &trial->fixture.actor;
    if (deed <= HURDLE || deed == CROUCH)
        actor->input.buttons = deed == ROLL     ? AMBLE_BUTTON_ROLL
                               : deed == CROUCH ? AMBLE_BUTTON_CROUCH
                                                : AMBLE_BUTTON_JUMP;
    else if (deed <= GET_UP)
        fixture_limp(&trial->fixture, deed == RAGDOLL);
    else if (deed <= UPPER_MONTAGE)
        play_montage(trial, deed);
    else if (deed == STOP_MONTAGES)
        for (uint32_t slot = 0; slot < AMBLE_SLOT_COUNT; slot++)
            amble_montage_stop(actor->character, slot, -1);
    else if (deed <= TELEPORT_UP)
        amble_character_teleport(actor->character, &(amble_placement){{40, deed == TELEPORT_UP, -30},
                                                                      random_range(&trial->random, -3, 3)});
    else if (deed <= NO_BONES)
        set_lod(trial, AMBLE_DETAIL_MEDIUM + deed - MEDIUM_LOD);
    else
        switch_controller(trial, (actor->archetype->controller->number + 1) % CONTROLLER_COUNT);
}

/// Leaves the character just about to begin an activity. Only a traversal's obstacle is within reach at
/// first.
static void prepare(Trial *trial, Deed activity, Deed interruption, float dt)
{
    RagdollFixture *fixture = &trial->fixture;
    Actor *actor = &fixture->actor;
    const bool climbs = is_climb(activity);
    TestBox boxes[] = {obstacle_for(activity), obstacle_for(interruption)};
    // In plain locomotion a low LOD makes no queries, so a hand may go into a wall.
    const bool sees_walls = interruption != MEDIUM_LOD && interruption != FAR_LOD;
    boxes[0].center.z += climbs ? 2 : sees_walls && !is_climb(interruption) ? 4 : 20;
    boxes[1].center.z -= 100; // It waits here, on a body that can move.
    boxes[1].velocity.x = 1e-6f;
    begin(actor, &fixture->world, boxes, 2, (TestWorldOptions){.as_mesh = random_below(&trial->random, 2)});
    switch_controller(trial, (uint32_t)random_below(&trial->random, CONTROLLER_COUNT));
    trial->lod = AMBLE_DETAIL_FULL;
    actor->context.dt = dt;
    actor->input.gait = (uint32_t)random_below(&trial->random, 2);
    actor_push(actor, 0, climbs || random_below(&trial->random, 2));
    hold(trial, climbs && actor->input.gait == AMBLE_GAIT_WALK ? 0.8f : 0.4f);
    if (activity == GET_UP) {
        act(trial, RAGDOLL);
        hold(trial, 1.3f);
    }
}

static bool is_under_way(const Trial *trial)
{
    const Actor *actor = &trial->fixture.actor;

    return actor->motion.mode != AMBLE_MODE_GROUND || actor->character->gameplay.montages.busy_slots != 0;
}

/// Plays an activity, and interrupts it after some ticks. Returns how many it had lasted, up to `ticks`.
static int run(Trial *trial, uint64_t seed, float dt, Deed activity, int ticks, Deed interruption,
               bool interrupts)
{
    trial->random = (Random){seed};
    snprintf(trial->story, sizeof trial->story, "seed %d at %g Hz: %s, then %s after %d ticks", (int)seed,
             1 / dt, DEED_NAMES[activity], interrupts ? DEED_NAMES[interruption] : "nothing", ticks);
    prepare(trial, activity, interruption, dt);
    act(trial, activity);
    int lasted = 0;
    do
        tick(trial);
    while (++lasted < ticks && is_under_way(trial));
    if (!interrupts)
        return lasted;
    if (is_climb(interruption) && !is_climb(activity))
        raise_obstacle(trial);
    act(trial, interruption);
    hold(trial, AFTERMATH);
    if (trial->lod != AMBLE_DETAIL_FULL) { // What happened out of sight must not show later.
        act(trial, GET_UP);
        actor_push(&trial->fixture.actor, -1, 0);
        hold(trial, AFTERMATH);
        set_lod(trial, AMBLE_DETAIL_FULL);
        hold(trial, AFTERMATH / 2);
    }
    return lasted;
}

static void interrupt_everything(float rate, bool has_physics)
{
    Trial trial = {0};
    Actor *actor = &trial.fixture.actor;
    fixture_open(&trial.fixture, 0, has_physics);
    trial.archetypes[0] = actor->archetype;
    for (uint32_t controller = 1; controller < CONTROLLER_COUNT; controller++) {
        const amble_archetype_desc desc = {sizeof desc, controller, .pack = actor->pack};
        trial.archetypes[controller] = amble_archetype_create(&desc, NULL);
        switch_controller(&trial, controller);
        actor_set(actor, "speed.walk", 1.3f);
        actor_set(actor, "speed.run", 3);
    }
    uint64_t seed = 0;
    for (Deed activity = 0; activity < ACTIVITY_COUNT; activity++) {
        for (Deed interruption = 0; interruption < DEED_COUNT; interruption++) {
            const bool goes_limp = activity == RAGDOLL || activity == GET_UP || interruption == RAGDOLL;
            if (has_physics && !goes_limp)
                continue;
            const int length =
                run(&trial, ++seed, 1 / rate, activity, (int)(2.5f * rate), interruption, false);
            const int moments[] = {1, 2, 3 + random_below(&trial.random, int_max(length - 4, 1)), length - 1};
            for (int i = 0; i < COUNT_OF(moments); i++)
                run(&trial, seed, 1 / rate, activity, moments[i], interruption, true);
        }
    }
    switch_controller(&trial, 0);
    for (uint32_t controller = 1; controller < CONTROLLER_COUNT; controller++)
        amble_archetype_destroy(trial.archetypes[controller]);
    fixture_close(&trial.fixture);
}

Test(interruption, at_30_hz_leaves_the_body_whole_and_clear)
{
    interrupt_everything(30, false);
}

Test(interruption, at_144_hz_leaves_the_body_whole_and_clear)
{
    interrupt_everything(144, false);
}

Test(interruption, of_a_simulated_ragdoll_at_30_hz_too)
{
    interrupt_everything(30, true);
}

Test(interruption, of_a_simulated_ragdoll_at_144_hz_too)
{
    interrupt_everything(144, true);
}
