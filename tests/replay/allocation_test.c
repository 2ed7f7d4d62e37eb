// Every call of the runtime that allocates, with each of its allocations failing in turn.
#include "replay/scenario_run.h"
#include "support/failing_allocator.h"

#include <amble/camera.h>

#include <stdlib.h>

/// Makes things and destroys them. Returns whether it made them all.
typedef bool Attempt(const void *user, const amble_allocator *allocator, amble_error *error);

static void fail_each_in_turn(Attempt *attempt, const void *user)
{
    for (int failing_call = 0;; failing_call++) {
        FailingAllocator memory = {.failing_call = failing_call};
        amble_error error = {{0}};
        const amble_allocator allocator = failing_allocator(&memory);
        const bool made = attempt(user, &allocator, &error);
        CHECK(memory.outstanding == 0 && made == (memory.calls <= failing_call));
        if (made) {
            CHECK(failing_call > 0);
            return;
        }
        CHECK_CONTAINS(error.message, "memory");
    }
}

static bool make_packs(const void *user, const amble_allocator *allocator, amble_error *error)
{
    const Bytes *file = user;
    amble_pack *loaded = amble_pack_load(AMBLE_STARTER_PACK, allocator, error);
    amble_pack *read = loaded ? amble_pack_read(file->data, file->size, "copy", allocator, error) : NULL;
    amble_pack_destroy(read);
    amble_pack_destroy(loaded);
    return read != NULL;
}

static bool make_joined_pack(const void *user, const amble_allocator *allocator, amble_error *error)
{
    amble_pack *body = amble_pack_load(AMBLE_SOURCE "/tests/release/2/body.amble", NULL, NULL);
    amble_pack *joined = amble_pack_join(user, body, allocator, error);
    amble_pack_destroy(joined);
    amble_pack_destroy(body);
    return joined != NULL;
}

static bool make_tools(const void *user, const amble_allocator *allocator, amble_error *error)
{
    const amble_remote_desc desc = {.size = sizeof desc, .allocator = allocator};
    amble_scratch *scratch = amble_scratch_create(allocator, error);
    amble_camera *camera = scratch ? amble_camera_create(allocator, error) : NULL;
    amble_remote *remote = camera ? amble_remote_create(&desc, error) : NULL;
    amble_recorder *recorder = remote ? amble_recorder_create(user, 1 << 20, allocator, error) : NULL;
    amble_recorder_destroy(recorder);
    amble_remote_destroy(remote);
    amble_camera_destroy(camera);
    amble_scratch_destroy(scratch);
    return recorder != NULL;
}

static bool make_world(const void *user, const amble_allocator *allocator, amble_error *error)
{
    (void)user;
    amble_world *world =
        amble_world_create(&(amble_world_desc){sizeof(amble_world_desc), .allocator = allocator}, error);
    bool made = world != NULL;
    for (int i = 0; made && i < 20; i++) {
        const float vertices[] = {0, 0, 0, 1, 0, 0, 0, (float)i, 1};
        const uint32_t body = amble_world_add_body(world, error);
        made = body &&
               amble_world_add_box(world, &(amble_box){sizeof(amble_box), .extent = {1, 1, 1}}, error) &&
               amble_world_add_triangles(
                   world, &(amble_triangles){sizeof(amble_triangles), body, 0, 3, 1, vertices, NULL, 0},
                   error) &&
               (i % 10 != 9 || amble_world_build(world, error));
    }
    amble_world_destroy(world);
    return made;
}

static bool make_character(const void *user, const amble_allocator *allocator, amble_error *error)
{
    amble_archetype_desc desc = *(const amble_archetype_desc *)user;
    desc.allocator = allocator;
    amble_archetype *archetype = amble_archetype_create(&desc, error);
    amble_character *character = archetype ? amble_character_create(archetype, NULL, error) : NULL;
    amble_character_destroy(archetype, character);
    amble_archetype_destroy(archetype);
    return character != NULL;
}

static bool make_replay(const void *user, const amble_allocator *allocator, amble_error *error)
{
    const Simulation *simulation = user;
    Arena arena = {0};
    const Bytes file = recorder_file(&arena, simulation->context.recorder);
    amble_replay *replay = amble_replay_create(simulation->pack, file.data, file.size, allocator, error);
    amble_replay_destroy(replay);
    arena_free(&arena);
    return replay != NULL;
}

Test(allocation, each_may_fail_in_packs_worlds_replays_and_tools)
{
    ScenarioRun run;
    scenario_run_open(&run, "obstacles", AMBLE_CONTROLLER_DISTANCE);
    Simulation *simulation = &run.simulation;
    simulation->recording_capacity = 1 << 20;
    CHECK(simulation_start(simulation, NULL));
    scenario_run_play(&run, 1);
    CHECK(simulation_switch(simulation, AMBLE_CONTROLLER_LAYERED, NULL));
    scenario_run_play(&run, 1);
    const Bytes file = read_whole(&run.arena, AMBLE_STARTER_PACK);
    fail_each_in_turn(make_packs, &file);
    fail_each_in_turn(make_joined_pack, simulation->pack);
    fail_each_in_turn(make_tools, simulation->archetype);
    fail_each_in_turn(make_world, NULL);
    fail_each_in_turn(make_replay, simulation);
    scenario_run_close(&run);
}

Test(allocation, each_may_fail_in_archetypes_and_characters)
{
    amble_pack *pack = starter_pack_load();
    // Each database allocates as the others do, and building them all for each failure would take too long.
    pack->plan.database_count = 2;
    for (uint32_t controller = 0; controller < CONTROLLER_COUNT; controller++)
        fail_each_in_turn(make_character,
                          &(amble_archetype_desc){sizeof(amble_archetype_desc), controller, .pack = pack});
    amble_pack_destroy(pack);
}
