// Looks and reaches together: among everything else that a character does, in snapshots, and with bad input.
#include "modifiers/ik_helpers.h"

#include <amble/network.h>
#include <amble/recording.h>

/// Gives new targets anywhere round the body, or lets go.
static void change_targets(Actor *actor, Random *random)
{
    const Vec3 chest = vec3_add(actor_position(actor), VEC3_UP);
    const int choice = random_below(random, 7);
    const Vec3 point = vec3_add(chest, random_vec3(random, choice % 2 ? 1 : 2));
    amble_reach reach = {0};
    if (random_below(random, 3) == 0)
        quat_store(reach.rotation, random_quat(random));
    if (choice == 0)
        actor_let_go(actor);
    else if (choice < 3)
        actor_look(actor, point, (amble_look){.parts = (uint32_t)random_below(random, 2)});
    else
        actor_reach(actor, choice < 5 ? SIDE_LEFT : SIDE_RIGHT, point, reach);
}

static void change_input(Actor *actor, Random *random)
{
    static const char *const OVERLAYS[] = {"default", "default", "rifle", "torch", "box"};
    const Vec3 stick = vec3_from_yaw(random_range(random, -PI, PI));
    const float push = (float)random_below(random, 2);
    actor_push(actor, push * stick.x, push * stick.z);
    actor_take(actor, OVERLAYS[random_below(random, COUNT_OF(OVERLAYS))]);
    actor->input.gait = random_below(random, 3) ? AMBLE_GAIT_WALK : AMBLE_GAIT_RUN;
    actor->input.facing = (uint32_t)random_below(random, 3);
    actor->input.buttons = random_below(random, 4) ? 0 : AMBLE_BUTTON_CROUCH;
}

Test(ik_targets, no_target_anywhere_makes_a_pop_or_moves_the_capsule)
{
    for (uint32_t controller = 0; controller < CONTROLLER_COUNT; controller++) {
        Actor actors[2];
        Watch watch = {0};
        Random random = {controller};
        for (int i = 0; i < 2; i++) {
            actor_open(&actors[i], NULL, controller);
            actors[i].context.dt = 1.0f / 240;
        }
        for (int tick = 0; tick < 240 * 20; tick++) {
            if (tick % 600 == 599)
                change_input(actors, &random);
            if (tick % 100 == 0)
                change_targets(actors, &random);
            watch_tick(&watch, actors);
            amble_move(&actors[1].context, actors[1].character, &actors[0].input);
        }
        cr_log_info("the largest pop is %.4f m", watch.pop);
        cr_expect(watch.pop < 0.015f && watch.depth < 0.01f);
        CHECK(same_bits(&actors[0].character->gameplay.mover, &actors[1].character->gameplay.mover,
                        sizeof(Mover)));
        for (int i = 0; i < 2; i++)
            actor_close(&actors[i]);
    }
}

static void set_both(Actor *actor)
{
    actor_look(actor, vec3_add(actor_position(actor), vec3(2, 1, 9)), (amble_look){0});
    actor_reach(actor, SIDE_LEFT, vec3_add(actor_position(actor), vec3(0.3f, 0.7f, 0.45f)), (amble_reach){0});
}

static void check_weights(const Actor *actor, float weight)
{
    amble_ik_state states[2] = {{.size = sizeof states[0]}, {.size = sizeof states[0]}};
    CHECK(amble_character_look_state(actor->archetype, actor->character, &states[0]));
    CHECK(amble_character_reach_state(actor->archetype, actor->character, AMBLE_HAND_LEFT, &states[1]));
    for (int i = 0; i < 2; i++)
        CHECK(states[i].weight == weight && (weight == 0 ? states[i].given_up : states[i].error < 0.02f));
}

Test(ik_targets, both_give_way_to_a_roll_and_a_ragdoll_and_come_back)
{
    const uint32_t buttons[] = {AMBLE_BUTTON_ROLL, AMBLE_BUTTON_RAGDOLL};
    for (int i = 0; i < COUNT_OF(buttons); i++) {
        Actor actor;
        Watch watch = {0};
        actor_open(&actor, NULL, AMBLE_CONTROLLER_LAYERED);
        actor.context.dt = 1.0f / 240;
        set_both(&actor);
        watch_hold(&watch, &actor, 1.2f);
        check_weights(&actor, 1);
        actor.input.buttons = buttons[i];
        watch_hold(&watch, &actor, 0.5f);
        check_weights(&actor, 0);
        actor.input.buttons = 0;
        watch_hold(&watch, &actor, 4);
        cr_expect(watch.pop < 0.015f, "a pop of %.3f m", watch.pop);
        amble_character_teleport(actor.character, &(amble_placement){0});
        actor_tick(&actor);
        set_both(&actor);
        actor_hold(&actor, 2);
        check_weights(&actor, 1);
        actor_close(&actor);
    }
}

Test(ik_targets, a_reach_keeps_the_feet_down_at_every_lod_and_without_foot_ik)
{
    for (uint32_t level = 0; level <= AMBLE_DETAIL_NONE; level++) {
        Actor actor;
        actor_open(&actor, NULL, AMBLE_CONTROLLER_DISTANCE);
        actor_set(&actor, "feet.enabled", level != AMBLE_DETAIL_NONE);
        amble_character_set_detail(actor.character, level % AMBLE_DETAIL_NONE);
        actor_hold(&actor, 1);
        const Vec3 foot = actor_bone(&actor, BONE_FOOT);
        const Vec3 point = {0.25f, 0.9f, 0.45f};
        actor_reach(&actor, SIDE_LEFT, point, (amble_reach){0});
        actor_hold(&actor, 1.5f);
        CHECK_VEC3(actor_wrist(&actor, SIDE_LEFT), point, 0.03);
        CHECK_VEC3(actor_bone(&actor, BONE_FOOT), foot, 0.03);
        actor_close(&actor);
    }
}

static void play(Actor *actor, Random random, int tick_count)
{
    for (int tick = 0; tick < tick_count; tick++) {
        if (tick % 15 == 0)
            change_targets(actor, &random);
        actor_tick(actor);
    }
}

Test(ik_targets, a_rollback_and_a_replay_give_the_same_bits)
{
    Arena arena = {0};
    Actor actor;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_MATCHING);
    actor.context.recorder = amble_recorder_create(actor.archetype, 0, NULL, NULL);
    set_both(&actor);
    play(&actor, (Random){1}, 100);
    const size_t size = amble_snapshot_size(actor.archetype);
    char *snapshot = ARENA_ARRAY(&arena, char, size);
    amble_character_save(actor.archetype, actor.character, snapshot);
    const amble_motion motion = actor.motion;
    play(&actor, (Random){2}, 100);
    const uint64_t hash = amble_character_hash(actor.archetype, actor.character);

    const size_t file_size = amble_recorder_save(actor.context.recorder, NULL, 0);
    char *file = ARENA_ARRAY(&arena, char, file_size);
    amble_recorder_save(actor.context.recorder, file, file_size);
    amble_recorder_destroy(actor.context.recorder);
    actor.context.recorder = NULL;
    amble_replay *replay = amble_replay_create(actor.pack, file, file_size, NULL, NULL);
    amble_moment moment = {.size = sizeof moment};
    CHECK(replay && amble_replay_seek(replay, 199, NULL, NULL, &moment, NULL));
    CHECK(moment.exact && amble_character_hash(moment.archetype, moment.character) == hash);
    amble_replay_destroy(replay);

    CHECK(amble_character_restore(actor.archetype, actor.character, snapshot, size, NULL));
    actor.motion = motion;
    play(&actor, (Random){2}, 100);
    CHECK(amble_character_hash(actor.archetype, actor.character) == hash);
    actor_close(&actor);
    arena_free(&arena);
}

Test(ik_targets, bad_values_are_refused_by_name_and_change_nothing)
{
    const uint32_t look = sizeof(amble_look);
    const uint32_t reach = sizeof(amble_reach);
    const struct {
        amble_look look;
        amble_reach reach;
        const char *cause;
    } cases[] = {
        {{0}, {0}, "size"},
        {{look, .position = {NAN}}, {reach, .position = {0, 1e300}}, "position"},
        {{look, .weight = 1.5f}, {reach, .weight = NAN}, "weight"},
        {{look, .blend_time = -1}, {reach, .blend_time = INFINITY}, "blend_time"},
        {{look, .parts = 3}, {reach, .rotation = {NAN}}, NULL},
    };
    Actor actor;
    amble_error error;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_LAYERED);
    set_both(&actor);
    const uint64_t hash = amble_character_hash(actor.archetype, actor.character);
    for (int i = 0; i < COUNT_OF(cases); i++) {
        CHECK(!amble_character_look_at(actor.character, &cases[i].look, &error));
        CHECK_CONTAINS(error.message, cases[i].cause ? cases[i].cause : "parts");
        CHECK(!amble_character_reach(actor.character, AMBLE_HAND_LEFT, &cases[i].reach, &error));
        CHECK_CONTAINS(error.message, cases[i].cause ? cases[i].cause : "rotation");
    }
    CHECK(!amble_character_reach(actor.character, 2, NULL, &error));
    CHECK_CONTAINS(error.message, "hand");
    CHECK(!amble_character_reach_state(actor.archetype, actor.character, 2, NULL));
    CHECK(amble_character_hash(actor.archetype, actor.character) == hash);
    actor_close(&actor);
}

Test(ik_targets, the_debug_view_draws_a_line_to_each_target)
{
    Actor actor;
    amble_line lines[64];
    amble_debug debug = {sizeof debug, AMBLE_VIEW_IK, lines, COUNT_OF(lines), 0};
    actor_open(&actor, NULL, AMBLE_CONTROLLER_LAYERED);
    actor.context.debug = &debug;
    actor_tick(&actor);
    CHECK(debug.line_count == 0);
    set_both(&actor);
    actor_tick(&actor);
    int found = 0;
    for (const amble_line *line = lines; line < lines + debug.line_count; line++)
        found += vec3_distance(vec3_of_position(line->to), vec3(2, 1, 9)) < 1e-3f ||
                 vec3_distance(vec3_of_position(line->to), vec3(0.3f, 0.7f, 0.45f)) < 1e-3f;
    CHECK(found == 2);
    actor_close(&actor);
}

Test(ik_targets, a_scenario_gives_targets_and_its_trace_shows_the_head)
{
    Arena arena = {0};
    const char *scenario = scratch_json(
        &arena, "ik.json",
        "{'duration': 1.5, 'start': {'yaw': 90}, 'input': [{'t': 0, 'look_at': {'position': [90, 1.6, 90], "
        "'with': 'head'},"
        " 'reach': [{'hand': 'left', 'position': [0.4, 1.2, -0.2], 'rotation': [0, 0.7, 0, 0.7]},"
        " {'hand': 'right', 'position': [0.4, 1.2, 0.2], 'arm_only': true}]}]}");
    succeeded(AMBLE(&arena, "run", scenario, "--trace", "ik.jsonl"));
    const char *trace = file_text(&arena, scratch_path(&arena, "ik.jsonl"));
    const char *last = strstr(trace, "{\"t\":1.5,");
    CHECK_NEAR(number_after(last, "\"head_forward\":["), sqrt(0.5), 0.01);
    CHECK_CONTAINS(last, "[0.4,1.2,-0.2]");
    CHECK_CONTAINS(last, "[0.4,1.2,0.2]");
    const char *twice =
        scratch_json(&arena, "twice.json",
                     "{'duration': 1, 'input': [{'t': 0, 'reach': [{'hand': 'left', 'position': [0, 1, 1]},"
                     " {'hand': 'left', 'position': [0, 1, 1]}]}]}");
    CHECK_CONTAINS(AMBLE(&arena, "run", twice).messages, "reach[1].hand");
    arena_free(&arena);
}
