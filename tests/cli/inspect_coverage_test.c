// Tests of `amble inspect --coverage`.
#include "cli/outputs.h"
#include "pipeline/bake_fixture.h"

#include <string.h>

Test(coverage, asks_for_what_the_users_motion_lacks_and_not_for_what_it_has)
{
    BakeFixture fixture = bake_fixture_open();
    Arena *arena = &fixture.arena;
    write_role_bvh(&fixture, "walk.bvh", "walk.cycle.forward", 1, 8);
    const char *manifest = scratch_file(arena, "m.json",
                                        "{\"starter_clips\": false, \"sources\": [{\"path\": \"walk.bvh\", "
                                        "\"clips\": [{\"loop\": false}]}]}");
    succeeded(AMBLE(arena, "bake", manifest, "-o", "walk.amble"));
    const Outcome outcome = succeeded(AMBLE(arena, "inspect", "walk.amble", "--coverage", "plot.png"));
    CHECK_CONTAINS(outcome.output, "starts into a run");
    CHECK(!strstr(outcome.output, "walking straight"));
    CHECK(read_picture(arena, "plot.png").width > 1000);
    CHECK(AMBLE(arena, "inspect", "walk.bvh", "--coverage", "plot.png").status == 1);
    bake_fixture_close(&fixture);
}
