#include "replay/performance.h"

#include "base/hash.h"
#include "pack/format.h"

#include <string.h>

void performance_open(Performance *performance, const char *name, uint32_t controller)
{
    *performance = (Performance){0};
    Arena *arena = &performance->arena;
    amble_error error = {{0}};
    cr_assert(scenario_read(arena, arena_format(arena, AMBLE_SOURCE "/tests/scenarios/%s.json", name),
                            &performance->scenario, &error) &&
                  simulation_open(&performance->simulation, arena, &performance->scenario,
                                  starter_pack_load(), controller, &error) &&
                  simulation_start(&performance->simulation, &error),
              "%s", error.message);
}

void performance_close(Performance *performance)
{
    simulation_close(&performance->simulation);
    arena_free(&performance->arena);
}

void performance_play(Performance *performance, int tick_count)
{
    for (int tick = 0; tick < tick_count; tick++)
        simulation_tick(&performance->simulation, NULL);
}

uint64_t simulation_hash(const Simulation *simulation)
{
    return amble_character_hash(simulation->archetype, simulation->character) ^
           hash_bytes(simulation->now.models, amble_pack_joint_count(simulation->pack) * sizeof(Matrix));
}

void reseal(void *bytes, size_t size)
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
