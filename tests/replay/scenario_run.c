#include "replay/scenario_run.h"

#include "base/hash.h"
#include "pack/format.h"

#include <string.h>

void scenario_run_open(ScenarioRun *run, const char *name, uint32_t controller)
{
    *run = (ScenarioRun){0};
    Arena *arena = &run->arena;
    amble_error error = {{0}};
    cr_assert(scenario_read(arena, arena_format(arena, AMBLE_SOURCE "/tests/scenarios/%s.json", name),
                            &run->scenario, &error) &&
                  simulation_open(&run->simulation, arena, &run->scenario, starter_pack_load(), controller,
                                  &error) &&
                  simulation_start(&run->simulation, &error),
              "%s", error.message);
}

void scenario_run_close(ScenarioRun *run)
{
    simulation_close(&run->simulation);
    arena_free(&run->arena);
}

void scenario_run_play(ScenarioRun *run, int tick_count)
{
    for (int tick = 0; tick < tick_count; tick++)
        simulation_tick(&run->simulation, NULL);
}

uint64_t simulation_hash(const Simulation *simulation)
{
    return amble_character_hash(simulation->archetype, simulation->character) ^
           hash_bytes(simulation->now.models, amble_pack_joint_count(simulation->pack) * sizeof(Matrix));
}

void fix_file_header(void *bytes, size_t size)
{
    FileHeader header;
    memcpy(&header, bytes, sizeof header);
    file_header_write(header, bytes, size);
}

amble_pack *other_pack_load(void)
{
    Arena arena = {0};
    const Bytes file = read_whole(&arena, AMBLE_STARTER_PACK);
    PackHeader *header = arena_copy(&arena, file.data, file.size, 1);
    header->reserved ^= 1;
    header->checksum = pack_checksum(header, file.size);
    amble_pack *pack = amble_pack_read(header, file.size, "other", NULL, NULL);
    CHECK(pack != NULL);
    arena_free(&arena);
    return pack;
}
