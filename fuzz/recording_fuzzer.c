#include "fuzz.h"

#include "character/tape.h"

#include <amble/recording.h>

#include <string.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Arena arena = {0};
    void *file = arena_copy(&arena, data, size, 1);
    if (size >= sizeof(Seal)) { // So that the checks behind the seal get their turn.
        Seal seal = seal_for(TAPE_MAGIC, TAPE_VERSION, fuzz_pack());
        seal.release += data[0] & 2; // As if from another release.
        seal_write(seal, file, size);
    }
    amble_error error = {""};
    amble_replay *replay = amble_replay_create(fuzz_pack(), file, size, NULL, &error);
    REQUIRE(replay || error.message[0]);
    for (uint32_t tick = 0; replay && tick < amble_replay_tick_count(replay); tick += 1 + tick / 2) {
        amble_moment moment = {.size = sizeof moment};
        amble_state state = {.size = sizeof state};
        if (!amble_replay_seek(replay, tick, NULL, NULL, &moment, &error)) {
            REQUIRE(error.message[0]);
            break;
        }
        amble_character_state(moment.archetype, moment.character, &state);
        REQUIRE(state.name);
    }
    amble_replay_destroy(replay);
    arena_free(&arena);
    return 0;
}
