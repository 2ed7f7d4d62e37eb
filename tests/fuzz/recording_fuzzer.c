// Fuzzes opening and replaying a recording.
#include "fuzz.h"

#include "replay/replay.h"
#include "replay/version_1.h"
#include "replay/version_1_layout.h"

#include <string.h>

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
    arena_free(&arena);
    return 0;
}
