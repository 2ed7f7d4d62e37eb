// Tests of <amble/module.h>, with modules that keep its rules.
#include "character/actor.h"
#include "core/support/geometry.h"
#include "modules/samples.h"
#include "support/check.h"

#include <amble/montage.h>
#include <amble/network.h>
#include <amble/recording.h>

#include <stdlib.h>
#include <string.h>

static const amble_module *const MODULES[] = {&NOD, &DASH};

static Actor plain;
static Actor extended;

static void open_both(uint32_t controller)
{
    actor_open(&plain, NULL, controller);
    actor_open_with(&extended, NULL, controller, MODULES, 2);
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

/// Opens `extended` with only the dash, as that kind of module, and begins one.
static void open_dash_as(uint32_t kind)
{
    amble_module dash = DASH;
    dash.kind = kind;
    actor_open_with(&extended, NULL, AMBLE_CONTROLLER_LAYERED, (const amble_module *[]){&dash}, 1);
    actor_hold(&extended, 0.1f);
    press_dash(&extended);
    CHECK(extended.motion.mode == DASH.mode);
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

Test(modules, a_teleport_ends_an_action_and_takes_a_controller_along)
{
    for (uint32_t kind = AMBLE_MODULE_ACTION; kind <= AMBLE_MODULE_CONTROLLER; kind++) {
        open_dash_as(kind);
        amble_character_teleport(extended.character, &(amble_placement){{5, 0, 5}, PI / 4});
        amble_character_teleport(extended.character, &(amble_placement){{0, 0, 0}, PI / 2});
        actor_hold(&extended, 0.1f);
        CHECK((extended.motion.mode == DASH.mode) == (kind == AMBLE_MODULE_CONTROLLER));
        if (kind == AMBLE_MODULE_CONTROLLER)
            CHECK_VEC3(vec3_of_position(extended.motion.position), vec3(8 * 0.1f, 0, 0), 0.01);
        actor_close(&extended);
    }
}

Test(modules, a_montage_ends_an_action_and_plays_over_a_controller)
{
    for (uint32_t kind = AMBLE_MODULE_ACTION; kind <= AMBLE_MODULE_CONTROLLER; kind++) {
        open_dash_as(kind);
        const int32_t death = amble_pack_find_clip(extended.pack, "death");
        CHECK(death >= 0);
        const amble_montage montage = {.size = sizeof montage, .clip = (uint32_t)death};
        CHECK(amble_montage_play(extended.archetype, extended.character, &montage, NULL));
        actor_hold(&extended, 0.1f);
        CHECK(actor_weight(&extended, death) > 0);
        CHECK((extended.motion.mode == DASH.mode) == (kind == AMBLE_MODULE_CONTROLLER));
        actor_close(&extended);
    }
}

Test(modules, an_archetype_lists_its_modules_settings_after_the_built_in_ones)
{
    open_both(AMBLE_CONTROLLER_LAYERED);
    amble_setting setting = {.size = sizeof setting};
    uint32_t built_in = 0;
    while (amble_setting_at(built_in, &setting))
        built_in++;
    CHECK(!amble_archetype_setting_at(plain.archetype, built_in, &setting));
    CHECK(amble_archetype_setting_at(extended.archetype, built_in + 1, &setting));
    CHECK(strcmp(setting.name, "dash.speed") == 0 && setting.initial == 8 && setting.high == 50);
    CHECK(!amble_archetype_setting_at(extended.archetype, built_in + 2, &setting));
    amble_error error;
    CHECK(!amble_archetype_set(extended.archetype, "dash.sped", 1, &error));
    CHECK_CONTAINS(error.message, "did you mean \"dash.speed\"");
    CHECK(!amble_character_switch(extended.archetype, plain.archetype, extended.character, &error));
    CHECK_CONTAINS(error.message, "game modules");
    close_both();
}

Test(modules, an_event_of_the_move_pass_comes_once_with_its_name)
{
    open_dash_as(AMBLE_MODULE_ACTION);
    int count = 0;
    for (int tick = 0; tick < 30; tick++, actor_tick(&extended)) {
        amble_event event = {.size = sizeof event};
        for (uint32_t i = 0; amble_character_event(extended.archetype, extended.character, i, &event); i++)
            count += event.kind == AMBLE_EVENT_MODULE && strcmp(event.name, "dash.begin") == 0;
        CHECK(count == 1);
    }
    actor_close(&extended);
}

static Dash *dash_state(const Actor *actor)
{
    amble_module_data data = {.size = sizeof data};
    CHECK(!amble_character_module(actor->archetype, actor->character, "roll", &data));
    CHECK(amble_character_module(actor->archetype, actor->character, "dash", &data));
    return data.gameplay;
}

Test(modules, snapshots_hold_the_new_state_and_belong_to_one_module_list)
{
    open_both(AMBLE_CONTROLLER_LAYERED);
    actor_hold(&extended, 0.5f);
    press_dash(&extended);
    const size_t size = amble_snapshot_size(extended.archetype);
    char *memory = malloc(size + 1);
    char *snapshot = memory + 1; // Not aligned.
    amble_character_save(extended.archetype, extended.character, snapshot);
    actor_hold(&extended, 0.5f);
    const uint64_t hash = amble_character_hash(extended.archetype, extended.character);
    CHECK(amble_character_restore(extended.archetype, extended.character, snapshot, size, NULL));
    actor_hold(&extended, 0.5f);
    CHECK(amble_character_hash(extended.archetype, extended.character) == hash);

    amble_error error;
    CHECK(!amble_character_restore(plain.archetype, plain.character, snapshot, size, &error));
    CHECK_CONTAINS(error.message, "made with game modules, but the archetype has none");
    amble_module newer = DASH;
    newer.version++;
    actor_close(&plain);
    actor_open_with(&plain, NULL, AMBLE_CONTROLLER_LAYERED, (const amble_module *[]){&NOD, &newer}, 2);
    CHECK(!amble_character_restore(plain.archetype, plain.character, snapshot, size, &error));
    CHECK_CONTAINS(error.message, "another order or version");

    dash_state(&extended)->time = -1;
    amble_character_save(extended.archetype, extended.character, snapshot);
    CHECK(!amble_character_restore(extended.archetype, extended.character, snapshot, size, &error));
    CHECK_CONTAINS(error.message, "the module \"dash\" refuses its state");
    free(memory);
    close_both();
}

Test(modules, a_recording_is_exact_with_its_modules_and_says_why_not_without)
{
    open_dash_as(AMBLE_MODULE_ACTION);
    amble_recorder *recorder = amble_recorder_create(extended.archetype, 0, NULL, NULL);
    extended.context.recorder = recorder;
    actor_hold(&extended, 0.05f);
    dash_state(&extended)->yaw = 1; // What the game tells its module is recorded too.
    actor_set(&extended, "dash.speed", 3);
    actor_hold(&extended, 0.5f);
    const size_t size = amble_recorder_save(recorder, NULL, 0);
    void *file = malloc(size);
    amble_recorder_save(recorder, file, size);

    // It uses only the second module.
    for (uint32_t count = 0; count <= 2; count++) {
        amble_error error;
        amble_moment moment = {.size = sizeof moment};
        amble_motion motion = {.size = sizeof motion};
        amble_replay *replay =
            amble_replay_create_with_modules(extended.pack, file, size, MODULES, count, NULL, &error);
        cr_assert(replay && amble_replay_seek(replay, amble_replay_tick_count(replay) - 1, NULL, NULL,
                                              &moment, &error),
                  "%s", error.message);
        amble_character_motion(moment.character, &motion);
        CHECK_VEC3(vec3_of_position(motion.position), vec3_of_position(extended.motion.position), 1e-6);
        CHECK(moment.exact == (count == 2));
        if (moment.exact)
            CHECK(amble_character_hash(moment.archetype, moment.character) ==
                  amble_character_hash(extended.archetype, extended.character));
        else
            CHECK_CONTAINS(moment.inexact_cause, "game modules that were not given");
        amble_replay_destroy(replay);
    }
    free(file);
    amble_recorder_destroy(recorder);
    actor_close(&extended);
}
