// Tests of saving and restoring characters for rollback.
#include "replay/scenario_run.h"

#include "base/memory.h"

#include <string.h>

enum {
    LONGEST_ROLLBACK = 20,
    MAX_IDS = 256
};

/// At an odd address.
static unsigned char *save(ScenarioRun *run)
{
    const Simulation *simulation = &run->simulation;
    unsigned char *bytes = arena_allocate(&run->arena, amble_snapshot_size(simulation->archetype) + 1, 1);
    amble_character_save(simulation->archetype, simulation->character, bytes + 1);
    return bytes + 1;
}

static bool restore(Simulation *simulation, const void *snapshot, amble_error *error)
{
    return amble_character_restore(simulation->archetype, simulation->character, snapshot,
                                   amble_snapshot_size(simulation->archetype), error);
}

/// Adds the ids that are new, as a host would. Returns how many there are now.
static int hear(const Simulation *simulation, uint64_t *ids, int count)
{
    amble_event event = {.size = sizeof event};
    for (uint32_t i = 0; amble_character_event(simulation->archetype, simulation->character, i, &event);
         i++) {
        int slot = 0;
        while (slot < count && ids[slot] != event.id)
            slot++;
        CHECK(slot < MAX_IDS);
        ids[slot] = event.id;
        count += slot == count;
    }
    return count;
}

/// Every other rollback undoes wrong input, and the rest undo the right input.
static void check_rollbacks(const char *name, uint32_t controller)
{
    ScenarioRun run;
    scenario_run_open(&run, name, controller);
    Simulation *simulation = &run.simulation;
    const int tick_count = scenario_tick_count(&run.scenario);
    uint64_t *hashes = ARENA_ARRAY(&run.arena, uint64_t, tick_count);
    int event_count = 0;
    for (int tick = 0; tick < tick_count; tick++) {
        scenario_run_play(&run, 1);
        hashes[tick] = simulation_hash(simulation);
        event_count += simulation->character->cosmetic.events.count;
    }

    CHECK(simulation_start(simulation, NULL));
    Random random = {controller};
    uint64_t ids[MAX_IDS];
    int id_count = 0;
    for (int tick = 0; tick < tick_count; tick++) {
        if (tick + LONGEST_ROLLBACK < tick_count && random_below(&random, 25) == 0) {
            const unsigned char *snapshot = save(&run);
            const Simulation before = *simulation;
            const bool mispredicts = random_below(&random, 2);
            const amble_input wrong = {sizeof wrong, {1, -1}, .buttons = AMBLE_BUTTON_JUMP};
            for (int ahead = random_below(&random, LONGEST_ROLLBACK); ahead >= 0; ahead--) {
                simulation_tick(simulation, mispredicts ? &wrong : NULL);
                id_count = mispredicts ? id_count : hear(simulation, ids, id_count);
            }
            *simulation = before;
            simulation->character = amble_character_create(simulation->archetype, NULL, NULL);
            amble_character_destroy(simulation->archetype, before.character);
            CHECK(restore(simulation, snapshot, NULL));
        }
        scenario_run_play(&run, 1);
        CHECK(simulation_hash(simulation) == hashes[tick]);
        id_count = hear(simulation, ids, id_count);
    }
    CHECK(event_count > 10 && id_count == event_count);
    scenario_run_close(&run);
}

Test(snapshot, rolling_back_into_another_character_gives_the_same_bits_and_event_ids)
{
    for (uint32_t controller = 0; controller < CONTROLLER_COUNT; controller++) {
        check_rollbacks("open_ground", controller);
        check_rollbacks("obstacles", controller);
    }
}

Test(snapshot, a_step_that_comes_a_tick_later_keeps_its_id)
{
    ScenarioRun run;
    scenario_run_open(&run, "open_ground", AMBLE_CONTROLLER_LAYERED);
    Simulation *simulation = &run.simulation;
    const unsigned char *snapshot = save(&run);
    uint64_t ids[MAX_IDS];
    int counts[2];
    for (int wait = 0; wait < 2; wait++) {
        CHECK(restore(simulation, snapshot, NULL));
        counts[wait] = wait ? counts[0] : 0;
        for (int tick = 0; tick < 120; tick++) {
            simulation_tick(simulation, &(amble_input){sizeof(amble_input), .move = {0, tick >= 5 + wait}});
            counts[wait] = hear(simulation, ids, counts[wait]);
        }
    }
    CHECK(counts[0] >= 4 && counts[1] == counts[0]);
    scenario_run_close(&run);
}

Test(snapshot, nothing_that_is_left_in_a_scratch_reaches_the_state)
{
    for (uint32_t controller = 0; controller < CONTROLLER_COUNT; controller++) {
        ScenarioRun run;
        scenario_run_open(&run, "open_ground", controller);
        Simulation *simulation = &run.simulation;
        scenario_run_play(&run, 480);
        const uint64_t clean = simulation_hash(simulation);
        CHECK(simulation_start(simulation, NULL));
        for (int tick = 0; tick < 480; tick++) {
            memset(simulation->context.scratch->poses, 0xff,
                   POSE_POOL_SIZE * pose_size(simulation->pack->skeleton.joint_count));
            scenario_run_play(&run, 1);
        }
        CHECK(simulation_hash(simulation) == clean);
        scenario_run_close(&run);
    }
}

Test(snapshot, a_wrong_or_damaged_one_is_refused_and_changes_nothing)
{
    ScenarioRun run;
    scenario_run_open(&run, "open_ground", AMBLE_CONTROLLER_DISTANCE);
    Simulation *simulation = &run.simulation;
    const size_t size = amble_snapshot_size(simulation->archetype);
    scenario_run_play(&run, 40);
    unsigned char *snapshot = save(&run);
    scenario_run_play(&run, 5);
    const uint64_t before = simulation_hash(simulation);
    amble_error error;

    amble_pack *other_pack = other_pack_load();
    const amble_archetype_desc others[] = {
        {sizeof others[0], AMBLE_CONTROLLER_LAYERED, .pack = simulation->pack},
        {sizeof others[0], AMBLE_CONTROLLER_DISTANCE, .pack = other_pack}};
    for (int i = 0; i < COUNT_OF(others); i++) {
        amble_archetype *other = amble_archetype_create(&others[i], NULL);
        CHECK(!amble_character_restore(other, simulation->character, snapshot, size, &error));
        CHECK_CONTAINS(error.message, i == 0 ? "the archetype has controller 1" : "another pack");
        amble_archetype_destroy(other);
    }
    amble_pack_destroy(other_pack);

    const size_t lengths[] = {0, 7, sizeof(FileHeader), size - 1};
    for (int i = 0; i < COUNT_OF(lengths); i++)
        CHECK(!amble_character_restore(simulation->archetype, simulation->character, snapshot, lengths[i],
                                       NULL));
    CHECK(!restore(simulation, NULL, NULL));
    for (size_t byte = 0; byte < size; byte += byte < 64 ? 1 : 61) {
        snapshot[byte] ^= 4;
        CHECK(!restore(simulation, snapshot, NULL));
        snapshot[byte] ^= 4;
    }

    const size_t start = size - amble_character_size(simulation->archetype);
    const struct {
        size_t offset;
        uint32_t value;
    } forgeries[] = {{offsetof(amble_character, gameplay.mover.walls.count), WALL_CAPACITY + 1},
                     {offsetof(amble_character, gameplay.montages.slots[0].playhead.clip), 1 << 20},
                     {offsetof(amble_character, cosmetic.task_list.tasks[0]), TASK_BLEND},
                     {offsetof(amble_character, cosmetic.locomotion.root.yaw), 0x7fc00000}};
    for (int i = 0; i < COUNT_OF(forgeries); i++) {
        unsigned char *forged = arena_copy(&run.arena, snapshot, size, 1);
        memcpy(forged + start + forgeries[i].offset, &forgeries[i].value, sizeof(uint32_t));
        fix_file_header(forged, size);
        CHECK(!restore(simulation, forged, &error));
        CHECK_CONTAINS(error.message, arena_format(&run.arena, "byte %zu of", forgeries[i].offset));
    }
    CHECK(simulation_hash(simulation) == before && restore(simulation, snapshot, NULL));
    scenario_run_close(&run);
}

// The sanitizers are what judges this one.
Test(snapshot, a_forged_one_that_is_accepted_can_be_ticked)
{
    static const uint32_t VALUES[] = {1, 0x01010101, 3, 0xffffffff, 0x7f7fffff, 0xff7fffff, 0x4f800000, 0};
    for (uint32_t controller = 0; controller < CONTROLLER_COUNT; controller++) {
        ScenarioRun run;
        scenario_run_open(&run, "open_ground", controller);
        Simulation *simulation = &run.simulation;
        scenario_run_play(&run, 190);
        const size_t size = amble_snapshot_size(simulation->archetype);
        const size_t start = size - amble_character_size(simulation->archetype);
        const size_t reach =
            (size_t)((char *)character_inertializer(simulation->archetype, simulation->character) -
                     (char *)simulation->character);
        const unsigned char *snapshot = save(&run);
        unsigned char *forged = save(&run);
        Random random = {controller};
        int accepted = 0;
        for (size_t offset = 4 * controller; offset < reach; offset += 4 * CONTROLLER_COUNT) {
            memcpy(forged, snapshot, size);
            memcpy(forged + start + offset, &VALUES[random_below(&random, COUNT_OF(VALUES))],
                   sizeof(uint32_t));
            fix_file_header(forged, size);
            if (!restore(simulation, forged, NULL))
                continue;
            accepted++;
            simulation_state(&run.arena, simulation);
            simulation_tick(simulation, &simulation->script.input);
        }
        CHECK(accepted > 100 && accepted < (int)reach / (4 * CONTROLLER_COUNT) - 50);
        scenario_run_close(&run);
    }
}
