// Tests of the module interfaces, with an action and a modifier that the runtime knows nothing of. Each is
// one file in a folder of its own, and EXTRA_MODULES is the only other place that names it.
#include "character/actor.h"
#include "core/support/geometry.h"
#include "support/check.h"

#include <amble/network.h>
#include <amble/traversal.h>

#include <stdlib.h>
#include <string.h>

extern const Module NOD_MODIFIER;
extern const Action DASH_ACTION;

static const Module *const EXTRA_MODULES[] = {&NOD_MODIFIER, &DASH_ACTION.module, NULL};

static Actor plain;
static Actor extended;

static void open_both(uint32_t controller)
{
    actor_open(&plain, NULL, controller);
    actor_open_with(&extended, NULL, controller, EXTRA_MODULES);
}

static void close_both(void)
{
    actor_close(&plain);
    actor_close(&extended);
}

static const char *state_name(const Actor *actor)
{
    amble_state state = {.size = sizeof state};
    amble_character_state(actor->archetype, actor->character, &state);
    return state.name;
}

static void press_dash(Actor *actor)
{
    actor->input.gait = AMBLE_GAIT_SPRINT;
    actor->input.buttons = AMBLE_BUTTON_CROUCH;
    actor_tick(actor);
    actor->input.buttons = 0;
}

/// How far the head is pitched forward from where it is in the other pose.
static float head_pitch(const Actor *actor, const Actor *other)
{
    const int head = actor->pack->skeleton.bones[BONE_HEAD];
    const float *a = actor->models[head].m;
    const float *b = other->models[head].m;
    float trace = 0;
    for (int i = 0; i < 11; i++)
        trace += a[i] * b[i];
    return arc_cosine(clamp((trace - 1) / 2, -1, 1));
}

Test(modules, a_new_modifier_gets_its_setting_its_state_and_its_phases_under_every_controller)
{
    for (uint32_t controller = 0; controller < CONTROLLER_COUNT; controller++) {
        open_both(controller);
        CHECK(!amble_archetype_set(plain.archetype, "nod.angle", 30, NULL));
        actor_set(&extended, "nod.angle", 30);
        for (int tick = 1; tick <= 50; tick++) {
            actor_push(&plain, 0, 1);
            actor_push(&extended, 0, 1);
            actor_tick(&plain);
            actor_tick(&extended);
            CHECK_NEAR(head_pitch(&extended, &plain), 30 * DEGREES * sine(PI * (float)tick / 60), 2e-3);
            CHECK_VEC3(actor_bone(&extended, BONE_FOOT), actor_bone(&plain, BONE_FOOT), 0);
        }
        close_both();
    }
}

Test(modules, a_new_action_takes_the_capsule_and_hands_it_back_with_no_pop)
{
    for (uint32_t controller = 0; controller < CONTROLLER_COUNT; controller++) {
        open_both(controller);
        actor_set(&extended, "dash.speed", 6);
        actor_hold(&extended, 0.5f);
        press_dash(&extended);
        CHECK(strcmp(state_name(&extended), "dash") == 0);
        CHECK(actor_hold_watching(&extended, 14.0f / 60) < 12);
        CHECK_NEAR(extended.motion.position[2], 6 * 0.25, 0.01);
        CHECK(strcmp(state_name(&extended), "dash") != 0);
        CHECK(actor_hold_watching(&extended, 1) < 12);
        close_both();
    }
}

Test(modules, the_arbiter_knows_what_may_interrupt_a_new_action)
{
    open_both(AMBLE_CONTROLLER_LAYERED);
    actor_hold(&extended, 0.5f);
    press_dash(&extended);
    extended.input.buttons = AMBLE_BUTTON_ROLL;
    actor_tick(&extended);
    CHECK(strcmp(state_name(&extended), "dash") == 0);

    extended.input.buttons = AMBLE_BUTTON_RAGDOLL;
    actor_hold(&extended, 0.05f);
    CHECK(strcmp(state_name(&extended), "ragdoll") == 0);
    extended.input.buttons = AMBLE_BUTTON_RAGDOLL | AMBLE_BUTTON_CROUCH;
    actor_tick(&extended);
    CHECK(strcmp(state_name(&extended), "ragdoll") == 0);
    close_both();
}

Test(modules, teleports_reach_a_new_action_in_the_next_tick)
{
    open_both(AMBLE_CONTROLLER_DISTANCE);
    actor_hold(&extended, 0.5f);
    press_dash(&extended);
    amble_character_teleport(extended.character, &(amble_placement){{5, 0, 5}, PI / 4});
    amble_character_teleport(extended.character, &(amble_placement){{0, 0, 0}, PI / 2});
    actor_hold(&extended, 0.1f);
    CHECK_VEC3(vec3_of_position(extended.motion.position), vec3(8 * 0.1f, 0, 0), 0.01);
    close_both();
}

Test(modules, snapshots_hold_the_new_state_and_belong_to_one_module_list)
{
    open_both(AMBLE_CONTROLLER_MATCHING);
    actor_hold(&extended, 0.5f);
    press_dash(&extended);
    const size_t size = amble_snapshot_size(extended.archetype);
    void *snapshot = malloc(size);
    amble_character_save(extended.archetype, extended.character, snapshot);
    actor_hold(&extended, 0.5f);
    const uint64_t hash = amble_character_hash(extended.archetype, extended.character);
    CHECK(amble_character_restore(extended.archetype, extended.character, snapshot, size, NULL));
    actor_hold(&extended, 0.5f);
    CHECK(amble_character_hash(extended.archetype, extended.character) == hash);

    amble_error error;
    CHECK(!amble_character_restore(plain.archetype, plain.character, snapshot, size, &error));
    CHECK(strstr(error.message, "other modules"));
    free(snapshot);
    close_both();
}
