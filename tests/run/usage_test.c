// The part of `amble run`'s report that says what played, on packs whose answers are known.
#include "rig/keyframer.h"
#include "support/program.h"

#include <stdlib.h>
#include <string.h>

/// The share of the time, in percent, that stands before a clip's name.
static double share(const char *report, const char *clip)
{
    CHECK_CONTAINS(report, clip);
    return strtod(strstr(report, clip) - strlen("100.0%  "), NULL);
}

static const char *report_of(Arena *arena, const char *scenario, const char *settings)
{
    keyframe_file(arena, "hero.glb", ADULT,
                  SPECS({"Idle", .motion = SPEC_IDLE}, {"Walk", SPEC_CYCLE, .speed = 1.3f},
                        {"Wave", .motion = SPEC_GESTURE}));
    succeeded(AMBLE(arena, "bake", "hero.glb", "--no-starter-clips", "--no-mirror", "-o", "hero.amble"));
    return succeeded(AMBLE(arena, "run", scratch_json(arena, "s.json", scenario), "--pack", "hero.amble",
                           "--set", settings))
        .output;
}

Test(usage, a_stand_and_a_walk_are_one_jump_and_two_shares)
{
    Arena arena = {0};
    const char *report =
        report_of(&arena, "{'duration': 20, 'input': [{'t': 5, 'move': [0, 1], 'gait': 'walk'}]}",
                  "matching.continuing_bias=100");
    CHECK_NEAR(number_after(report, "Jumps"), 1.0 / 20, 0.001);
    CHECK_NEAR(number_after(report, "play on for"), 10, 0.01);
    CHECK_NEAR(share(report, "Idle\n"), 25, 1.5);
    CHECK_NEAR(share(report, "Walk\n"), 75, 1.5);
    CHECK_NEAR(number_after(report, "Your clips"), 100, 0.01);
    const double wave = spec_duration(ADULT, &(ClipSpec){.motion = SPEC_GESTURE});
    CHECK_NEAR(number_after(report, "on the ground;"), 100 * (1 - wave / number_after(report, "of their")),
               2);
    arena_free(&arena);
}

Test(usage, the_correction_is_nothing_for_a_clip_as_it_is_and_grows_on_a_kerb)
{
    Arena arena = {0};
    const char *level =
        report_of(&arena, "{'duration': 2, 'start': {'yaw': 70}}", "weight.amount=0,feet.enabled=0");
    CHECK_NEAR(number_after(level, "Pose correction"), 0, 0.01);
    // The capsule stands on the kerb and one foot on the floor, 20 cm below where the clip has it. So does
    // the rest of the body, but for the other foot.
    const char *kerb = report_of(&arena,
                                 "{'duration': 4, 'start': {'position': [0, 0.2, 0]},"
                                 " 'boxes': [{'center': [1, 0.1, 0], 'size': [2, 0.2, 2]}]}",
                                 "weight.amount=0");
    CHECK_NEAR(number_after(kerb, "Pose correction"), 20 * sqrt(5.0 / 6), 3);
    arena_free(&arena);
}
