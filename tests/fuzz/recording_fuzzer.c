// Fuzzes opening, replaying and listing a recording.
#include "fuzz.h"

#include "replay/replay.h"
#include "replay/version_1.h"
#include "replay/version_1_layout.h"
#include "run/call_list.h"

#include <string.h>

/// Most of a short recording describes its pack, so three changes in four go to its records instead.
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed)
{
    const size_t part = sizeof(FileHeader) + sizeof(uint32_t);
    uint32_t part_size = 0;
    if (size > part + sizeof(PartHeader))
        memcpy(&part_size, data + part, sizeof part_size);
    const size_t start =
        seed % 4 > 0 && !version_1_is(data, size) && part + part_size < size ? part + part_size : 0;
    return start + LLVMFuzzerMutate(data + start, size - start, room - start);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    void *file = arena_copy(&arena, data, size, 1);
    if (size >= sizeof(FileHeader)) { // So that the checks behind the file header get their turn.
        FileHeader header = recording_header();
        header.release += data[0] & 2; // As if from another release.
        if (version_1_is(data, size))
            header = (FileHeader){RECORDING_MAGIC, .version = 1, .release = V1_RELEASE,
                                  .pack = pack_identity(fuzz_pack())};
        file_header_write(header, file, size);
    }
    amble_error error = {""};
    static amble_replay *replay;
    if (!replay)
        replay = amble_replay_create(fuzz_pack(), file, size, NULL, &error);
    const bool opened = replay && replay_open(replay, file, size, &error);
    REQUIRE(opened || error.message[0]);
    for (uint32_t tick = 0; opened && tick < amble_replay_tick_count(replay); tick += 1 + tick / 2) {
        amble_moment moment = {.size = sizeof moment};
        amble_state state = {.size = sizeof state};
        if (!amble_replay_seek(replay, tick, NULL, NULL, &moment, &error)) {
            REQUIRE(error.message[0]);
            break;
        }
        amble_character_state(moment.archetype, moment.character, &state);
        REQUIRE(state.name);
    }
    static FILE *nowhere;
    nowhere = nowhere ? nowhere : fopen("/dev/null", "w");
    REQUIRE(!opened || call_list_write(nowhere, replay, &error) || error.message[0]);
    arena_free(&arena);
    return 0;
}
