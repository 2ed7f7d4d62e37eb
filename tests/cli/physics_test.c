// Tests of `amble run --physics` in the program that has no Jolt. `./dev jolt` tests the one that has.
#include "support/program.h"

Test(physics_option, jolt_is_refused_with_the_way_to_get_it)
{
    Arena arena = {0};
    const char *scenario = scratch_json(&arena, "still.json", "{'duration': 0.1}");
    succeeded(AMBLE(&arena, "run", scenario, "--physics", "builtin"));
    const Outcome refused = AMBLE(&arena, "run", scenario, "--physics", "jolt-character");
    CHECK(refused.status == 1);
    CHECK_CONTAINS(refused.messages, "--physics: this program has no Jolt; `./dev jolt build`");
    arena_free(&arena);
}
