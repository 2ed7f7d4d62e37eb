// Tests of recording and replaying ticks.
#include "replay/scenario_run.h"

#include "character/actor.h"
#include "replay/replay.h"
#include "replay/story.h"

#include <string.h>

enum {
    TICK_COUNT = 600
};

static void start_recording(ScenarioRun *run, size_t capacity)
{
    amble_recorder_destroy(run->simulation.context.recorder);
    run->simulation.context.recorder = NULL;
    run->simulation.recording_capacity = capacity;
    CHECK(simulation_start(&run->simulation, NULL));
}

/// What a game might do between ticks.
static void meddle(Simulation *simulation, int tick)
{
    if (tick == 100)
        CHECK(amble_archetype_set(simulation->archetype, "speed.run", 2.2f, NULL));
    if (tick == 200)
        CHECK(amble_montage_play(simulation->archetype, simulation->character,
                                 &(amble_montage){sizeof(amble_montage), AMBLE_SLOT_UPPER_BODY, .clip = 3},
                                 NULL));
    if (tick == 300)
        CHECK(simulation_switch(simulation, AMBLE_CONTROLLER_MATCHING, NULL));
    if (tick == 350)
        amble_character_teleport(simulation->character, &(amble_placement){{0, 1, 12}, 2});
}

Test(recording, any_tick_replays_in_any_order_without_the_world)
{
    ScenarioRun run;
    scenario_run_open(&run, "obstacles", AMBLE_CONTROLLER_DISTANCE);
    Simulation *simulation = &run.simulation;
    start_recording(&run, 4 << 20);
    uint64_t hashes[TICK_COUNT];
    for (int tick = 0; tick < TICK_COUNT; tick++) {
        meddle(simulation, tick);
        const amble_input limp = {.size = sizeof limp, .buttons = AMBLE_BUTTON_RAGDOLL};
        simulation_tick(simulation, tick >= 500 && tick < 530 ? &limp : NULL);
        hashes[tick] = simulation_hash(simulation);
    }

    // The debug views were off when it was recorded.
    amble_line lines[256];
    amble_debug debug = {sizeof debug, UINT32_MAX, lines, 256, 0};
    simulation->context.debug = &debug;
    ReplayView replay_view;
    CHECK(replay_view_open(&replay_view, simulation, NULL, NULL) && replay_view.tick_count == TICK_COUNT);
    Random random = {1};
    for (int i = 0; i < TICK_COUNT + 10; i++) {
        const int tick = i < TICK_COUNT ? i : random_below(&random, TICK_COUNT);
        CHECK(replay_view_seek(&replay_view, tick, NULL) &&
              simulation_hash(&replay_view.view) == hashes[tick]);
        CHECK(debug.line_count > 0 &&
              (replay_view.view.controller == AMBLE_CONTROLLER_MATCHING) == (tick >= 300));
        CHECK_NEAR(replay_view.view.now.time, (tick + 1) / 60.0, 1e-4);
    }
    CHECK(!replay_view_seek(&replay_view, TICK_COUNT, NULL));
    replay_view_close(&replay_view);
    scenario_run_close(&run);
}

Test(recording, a_push_and_a_crush_replay_without_the_world)
{
    const TestBox boxes[] = {{.center = {0, 1, -4}, .size = {4, 2, 0.01f}, .velocity = {0, 0, 40}},
                             {.center = {0, 1, 5}, .size = {4, 2, 1}}};
    Actor actor;
    TestWorld world;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_LAYERED);
    test_world_open(&world, boxes, 2, (TestWorldOptions){0});
    actor_enter(&actor, &world);
    actor.context.recorder = amble_recorder_create(actor.archetype, 0, NULL, NULL);
    actor_hold(&actor, 0.5f);
    CHECK_NEAR(actor.motion.position[2], 4.2, 0.01);

    Arena arena = {0};
    const size_t size = amble_recorder_save(actor.context.recorder, NULL, 0);
    char *file = ARENA_ARRAY(&arena, char, size);
    amble_recorder_save(actor.context.recorder, file, size);
    amble_replay *replay = amble_replay_create(actor.pack, file, size, NULL, NULL);
    amble_moment moment = {.size = sizeof moment};
    CHECK(amble_replay_seek(replay, 29, NULL, NULL, &moment, NULL));
    CHECK(amble_character_hash(moment.archetype, moment.character) ==
          amble_character_hash(actor.archetype, actor.character));
    amble_replay_destroy(replay);
    amble_recorder_destroy(actor.context.recorder);
    arena_free(&arena);
    actor_close(&actor);
}

Test(recording, one_from_another_release_keeps_its_path_its_settings_and_its_ground)
{
    ScenarioRun run;
    scenario_run_open(&run, "obstacles", AMBLE_CONTROLLER_DISTANCE);
    Simulation *simulation = &run.simulation;
    const int toes = simulation->pack->skeleton.bones[BONE_TOES];
    start_recording(&run, 4 << 20);
    amble_motion motions[TICK_COUNT];
    double lowest = INFINITY;
    for (int tick = 0; tick < TICK_COUNT; tick++) {
        meddle(simulation, tick);
        simulation_tick(simulation, NULL);
        motions[tick] = simulation->motion;
        lowest = fmin(lowest, snapshot_joint(&simulation->now, toes).y);
    }
    const Bytes file =
        recording_disowned(&run.arena, recorder_file(&run.arena, simulation->context.recorder));
    const char *path = scratch_path(&run.arena, "old.rec");
    CHECK(file_write(path, file, NULL));

    ReplayView rerun;
    Random random = {2};
    int footsteps = 0;
    CHECK(replay_view_open(&rerun, simulation, path, NULL) && rerun.tick_count == TICK_COUNT);
    for (int i = 0; i < TICK_COUNT + 10; i++) {
        const int tick = i < TICK_COUNT ? i : random_below(&random, TICK_COUNT);
        CHECK(replay_view_seek(&rerun, tick, NULL) && !rerun.is_exact);
        CHECK_VEC3(point_sub(rerun.view.now.position, point_load(motions[tick].position)), VEC3_ZERO, 0);
        CHECK(rerun.view.now.yaw == motions[tick].yaw &&
              amble_character_bad_inputs(rerun.view.character) == 0);
        CHECK(snapshot_joint(&rerun.view.now, toes).y > lowest - 0.05);
        float speed;
        CHECK(amble_archetype_get(rerun.view.archetype, "speed.run", &speed) &&
              (speed == 2.2f) == (tick >= 100));
        footsteps += rerun.view.character->cosmetic.events.count;
    }
    CHECK(footsteps > 10);
    replay_view_close(&rerun);
    scenario_run_close(&run);
}

Test(recording, a_full_recorder_keeps_the_latest_ticks_of_a_host_with_its_own_mover)
{
    ScenarioRun run;
    scenario_run_open(&run, "obstacles", AMBLE_CONTROLLER_LAYERED);
    Simulation *simulation = &run.simulation;
    const size_t capacity = 400 << 10;
    CHECK(!amble_recorder_create(simulation->archetype, 1000, NULL, NULL));
    start_recording(&run, capacity);
    const size_t empty_size = amble_recorder_save(simulation->context.recorder, NULL, 0);
    const amble_input input = {.size = sizeof input, .move = {1, 0}};
    for (int tick = 0; tick < 2 * TICK_COUNT; tick++) {
        const amble_motion motion = {sizeof motion, .position = {tick / 30.0, 0, 0}, .velocity = {2, 0, 0},
                                     .yaw = 1.5f};
        amble_follow(&simulation->context, simulation->character, &input, &motion);
        amble_animate(&simulation->context, simulation->character);
        amble_evaluate(&simulation->context, simulation->character,
                       &(amble_pose){sizeof(amble_pose), .model = simulation->now.models});
    }
    const size_t size = amble_recorder_save(simulation->context.recorder, NULL, 0);
    CHECK(size > empty_size + capacity / 2 && size <= capacity + empty_size);
    ReplayView replay_view;
    CHECK(replay_view_open(&replay_view, simulation, NULL, NULL) && replay_view.tick_count < 2 * TICK_COUNT);
    CHECK(replay_view_seek(&replay_view, 0, NULL));
    CHECK_NEAR(replay_view.view.now.time, (2 * TICK_COUNT - replay_view.tick_count + 1) / 60.0, 1e-3);
    CHECK(replay_view_seek(&replay_view, replay_view.tick_count - 1, NULL));
    CHECK(simulation_hash(&replay_view.view) == simulation_hash(simulation));
    replay_view_close(&replay_view);
    scenario_run_close(&run);
}

static amble_replay *replay_of(Arena *arena, const amble_pack *pack, const amble_recorder *recorder)
{
    const Bytes file = recorder_file(arena, recorder);
    amble_replay *replay = amble_replay_create(pack, file.data, file.size, NULL, NULL);
    CHECK(replay != NULL);
    return replay;
}

static amble_moment moment_at(amble_replay *replay, uint32_t tick)
{
    amble_moment moment = {.size = sizeof moment};
    amble_error error;
    cr_assert(amble_replay_seek(replay, tick, NULL, NULL, &moment, &error), "%s", error.message);
    return moment;
}

static uint64_t hash_at(amble_replay *replay, uint32_t tick)
{
    const amble_moment moment = moment_at(replay, tick);
    return amble_character_hash(moment.archetype, moment.character);
}

Test(recording, calls_that_overflow_the_journal_are_kept_as_state_and_none_is_noted_with_no_recorder)
{
    Arena arena = {0};
    Actor actor;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_LAYERED);
    amble_character *character = actor.character;
    actor_tick(&actor);
    CHECK(amble_character_set_speed_scale(character, 0.5f, NULL) && character->journal.used == 0);

    actor.context.recorder = amble_recorder_create(actor.archetype, 1 << 20, NULL, NULL);
    actor_tick(&actor);
    double points[AMBLE_PATH_MAX_POINTS][3] = {{0}};
    for (int i = 0; i < AMBLE_PATH_MAX_POINTS; i++)
        points[i][0] = i + 1;
    const amble_path path = {sizeof path, .points = points[0], .point_count = AMBLE_PATH_MAX_POINTS};
    const uint64_t hash = amble_character_hash(actor.archetype, character);
    CHECK(amble_character_set_speed_scale(character, 0.5f, NULL) && character->journal.used > 0);
    CHECK(amble_character_hash(actor.archetype, character) == hash);
    CHECK(amble_character_go_to(&actor.context, character, &path, NULL));
    actor_tick(&actor);
    for (int i = 1; i <= 100; i++)
        CHECK(amble_character_set_speed_scale(character, (float)i / 100, NULL));
    actor_hold(&actor, 1);
    CHECK_NEAR(actor.motion.velocity[0], 3, 0.01);

    amble_replay *replay = replay_of(&arena, actor.pack, actor.context.recorder);
    CHECK(hash_at(replay, 61) == amble_character_hash(actor.archetype, character));
    amble_replay_destroy(replay);
    amble_recorder_destroy(actor.context.recorder);
    actor_close(&actor);
    arena_free(&arena);
}

Test(recording, a_recorder_goes_on_with_another_pack_and_forgets_the_first_with_its_last_tick)
{
    Arena arena = {0};
    Actor actor;
    actor_open(&actor, NULL, AMBLE_CONTROLLER_LAYERED);
    amble_recorder *recorder = actor.context.recorder =
        amble_recorder_create(actor.archetype, 220 << 10, NULL, NULL);
    actor_push(&actor, 1, 0);
    actor_hold(&actor, 0.5f);
    const uint64_t first_hash = amble_character_hash(actor.archetype, actor.character);
    const double first_x = actor.motion.position[0];
    actor_close(&actor);

    actor_open(&actor, amble_pack_load(STORY_PACK, NULL, NULL), AMBLE_CONTROLLER_DISTANCE);
    actor.context.recorder = recorder;
    CHECK(amble_recorder_reload(recorder, actor.archetype, NULL));
    actor_push(&actor, 0, 1);
    actor_hold(&actor, 0.5f);
    amble_pack *first_pack = starter_pack_load();
    amble_replay *with_first = replay_of(&arena, first_pack, recorder);
    amble_replay *with_second = replay_of(&arena, actor.pack, recorder);
    CHECK(hash_at(with_first, 29) == first_hash && !moment_at(with_first, 30).exact);
    const amble_moment retraced = moment_at(with_second, 29);
    CHECK(retraced.character->gameplay.mover.position.x == first_x && !retraced.exact);
    CHECK_TEXT(retraced.inexact_cause, "it was made with another pack");
    CHECK(hash_at(with_second, 59) == amble_character_hash(actor.archetype, actor.character));
    CHECK_NEAR(moment_at(with_second, 59).time, 1, 1e-5);
    CHECK_NEAR(moment_at(with_second, 59).age, 0.5, 1e-5);
    CHECK(with_second->reader.part_count == 2);
    amble_replay_destroy(with_first);
    amble_replay_destroy(with_second);
    amble_pack_destroy(first_pack);

    actor_hold(&actor, 80);
    CHECK(amble_recorder_reload(recorder, actor.archetype, NULL));
    amble_replay *replay = replay_of(&arena, actor.pack, recorder);
    CHECK(replay->reader.parts[0].header.number == 1 && moment_at(replay, 0).exact);
    amble_replay_destroy(replay);
    amble_recorder_destroy(recorder);
    actor_close(&actor);
    arena_free(&arena);
}

static bool replays(const amble_pack *pack, const void *file, size_t size, amble_error *error)
{
    amble_replay *replay = amble_replay_create(pack, file, size, NULL, error);
    amble_moment moment = {.size = sizeof moment};
    const bool played =
        replay && amble_replay_seek(replay, amble_replay_tick_count(replay) - 1, NULL, NULL, &moment, error);
    amble_replay_destroy(replay);
    return played;
}

Test(recording, a_damaged_file_is_refused)
{
    ScenarioRun run;
    scenario_run_open(&run, "obstacles", AMBLE_CONTROLLER_LAYERED);
    const amble_pack *pack = run.simulation.pack;
    start_recording(&run, 1 << 20);
    const size_t first = amble_recorder_save(run.simulation.context.recorder, NULL, 0);
    const size_t part = sizeof(FileHeader) + sizeof(uint32_t);
    scenario_run_play(&run, 4);
    const Bytes file = recorder_file(&run.arena, run.simulation.context.recorder);
    unsigned char *copy = arena_copy(&run.arena, file.data, file.size, 1);
    amble_error error;
    CHECK(replays(pack, copy, file.size, NULL));
    for (size_t byte = 0; byte < file.size; byte += 97) {
        copy[byte] ^= 1;
        CHECK(!replays(pack, copy, file.size, NULL) && !replays(pack, file.data, byte, NULL));
        copy[byte] ^= 1;
    }

    // Behind a mended checksum.
    const struct {
        size_t offset;
        const char *message;
    } faults[] = {{offsetof(FileHeader, version), "format version 130"},
                  {sizeof(FileHeader) + 3, "it cannot have 2147483649 parts"},
                  {part + offsetof(PartHeader, size) + 3,
                   "part at byte 44: its size or its count of settings is out of range"},
                  {first + offsetof(Record, controller), "is malformed"},
                  {first + offsetof(Record, detail), "is malformed"},
                  {first + sizeof(Record) + offsetof(Key, part), "is malformed"},
                  {first + sizeof(Record) + sizeof(Key) + file.data[first + offsetof(Record, calls_size)] + 3,
                   "in tick 0: a patch is malformed"},
                  {first + offsetof(Record, hash), "tick 0 does not come out as it was recorded"}};
    for (size_t i = 0; i < sizeof faults / sizeof faults[0]; i++) {
        memcpy(copy, file.data, file.size);
        copy[faults[i].offset] ^= 0x80;
        fix_file_header(copy, file.size);
        CHECK(!replays(pack, copy, file.size, &error));
        CHECK_CONTAINS(error.message, faults[i].message);
    }
    scenario_run_close(&run);
}

Test(recording, a_state_or_a_setting_out_of_range_is_refused)
{
    ScenarioRun run;
    scenario_run_open(&run, "obstacles", AMBLE_CONTROLLER_LAYERED);
    Simulation *simulation = &run.simulation;
    for (int i = 0; i < 2; i++) {
        start_recording(&run, 1 << 20);
        if (i == 0)
            simulation->character->gameplay.montages.slots[0].tracks[1].clip = 1 << 20;
        else
            ((MoverSettings *)archetype_settings(simulation->archetype, MOVER_INDEX))->gravity = -1;
        scenario_run_play(&run, 1);
        const Bytes file = recorder_file(&run.arena, simulation->context.recorder);
        amble_error error;
        CHECK(!replays(simulation->pack, file.data, file.size, &error));
        CHECK_CONTAINS(error.message, i == 0 ? "out of range" : "gravity is out of range");
    }
    scenario_run_close(&run);
}

Test(recording, the_commands_record_a_run_and_replay_its_trace)
{
    Arena arena = {0};
    const char *scenario = scratch_file(
        &arena, "walk.json", "{\"duration\": 1, \"hz\": 64, \"input\": [{\"t\": 0, \"move\": [0, 1]}]}");
    CHECK(AMBLE(&arena, "run", scenario, "--controller", "distance", "--record", "walk.rec", "--trace",
                "a.jsonl")
              .status == 0);
    const Outcome replayed = AMBLE(&arena, "replay", "walk.rec", "--trace", "b.jsonl");
    CHECK_CONTAINS(replayed.output, "64 ticks came out as recorded");
    CHECK(strcmp(file_text(&arena, scratch_path(&arena, "a.jsonl")),
                 file_text(&arena, scratch_path(&arena, "b.jsonl"))) == 0);
    const Outcome refused = AMBLE(&arena, "replay", "walk.json");
    CHECK(refused.status == 1);
    CHECK_CONTAINS(refused.messages, "walk.json: this is not an Amble recording");
    arena_free(&arena);
}
