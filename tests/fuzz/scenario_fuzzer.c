// Fuzzes the scenario reader.
#include "fuzz.h"

#include "scenario/script.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    const int most_ticks = 100;
    Arena arena = {0};
    Scenario scenario;
    amble_error error = {""};
    if (scenario_read(&arena, fuzz_file((Bytes){data, size}), &scenario, &error)) {
        Script script = script_start(&scenario);
        for (int tick = 0; tick < int_min(scenario_tick_count(&scenario), most_ticks); tick++)
            script_advance(&script, tick, 0);
    } else {
        REQUIRE(error.message[0]);
    }
    arena_free(&arena);
    return 0;
}
