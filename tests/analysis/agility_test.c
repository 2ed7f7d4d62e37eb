// Fitting the mover to root paths whose accelerations are known in closed form.
#include "base/memory.h"
#include "core/analysis/agility.h"
#include "core/pipeline/outrun.h"
#include "support/check.h"

#include <string.h>

/// A runner who speeds up, goes half round a circle and brakes, each at an even rate.
typedef struct Lap {
    float acceleration;
    float speed;
    float radius;
    float braking;
    uint32_t tags;
} Lap;

static void add_lap(Coverage *coverage, Lap lap)
{
    Arena arena = {0};
    Take take = {.frame_count = 14 * 120, .rate = 120};
    take.root = ARENA_ARRAY(&arena, Root, take.frame_count);
    take.tags = ARENA_ARRAY(&arena, uint32_t, take.frame_count);
    for (int frame = 1; frame < take.frame_count; frame++) {
        const float time = (float)frame / take.rate;
        const float speed =
            clamp(minimum(lap.acceleration * (time - 1), lap.braking * (13 - time)), 0, lap.speed);
        const float yaw = clamp(lap.speed / lap.radius * (time - 5), 0, PI);
        take.root[frame] = (Root){
            vec3_add_scaled(take.root[frame - 1].position, vec3_from_yaw(yaw), speed / take.rate), yaw};
        take.tags[frame] = (speed > 0 ? TAG_RUN : TAG_IDLE) | lap.tags;
    }
    coverage_add(coverage, &take);
    arena_free(&arena);
}

static const Lap USUAL = {.acceleration = 3, .speed = 3, .radius = 2, .braking = 5};

static Coverage *usual_laps(Arena *arena, int count)
{
    Coverage *coverage = ARENA_ARRAY(arena, Coverage, 1);
    for (int i = 0; i < count; i++)
        add_lap(coverage, USUAL);
    return coverage;
}

static float fitted(const Coverage *coverage, const char *name)
{
    SettingFit fits[AGILITY_SETTINGS];
    CHECK(agility_fit(&coverage->agility, USUAL.speed, fits));
    for (int i = 0; i < AGILITY_SETTINGS; i++)
        if (strcmp(fits[i].name, name) == 0)
            return fits[i].value;
    return NAN;
}

Test(agility, the_fit_has_the_actors_acceleration_braking_and_turning)
{
    Arena arena = {0};
    const Coverage *coverage = usual_laps(&arena, EFFORT_REPEATS);
    CHECK_NEAR(fitted(coverage, "mover.acceleration"), 3, 0.05);
    CHECK_NEAR(fitted(coverage, "mover.braking"), 5, 0.05);
    // 1.5 radians a second, and 4.5 m/s^2 toward the centre.
    CHECK_NEAR(fitted(coverage, "matching.turn_half_life"), 45 * DEGREES / 1.5, 0.01);
    CHECK_NEAR((3 + 3 * fitted(coverage, "mover.friction")) * 2 / PI, 4.5, 0.1);
    arena_free(&arena);
}

Test(agility, a_lone_outlier_and_spoilt_frames_count_for_nothing)
{
    Arena arena = {0};
    Coverage *coverage = usual_laps(&arena, EFFORT_REPEATS);
    add_lap(coverage, (Lap){9, 4, 1, 9, 0});
    for (int i = 0; i < EFFORT_REPEATS; i++) {
        add_lap(coverage, (Lap){9, 4, 1, 9, TAG_FIDGET});
        add_lap(coverage, (Lap){9, 4, 1, 9, TAG_AIR});
    }
    CHECK_NEAR(fitted(coverage, "mover.acceleration"), 3, 0.05);
    CHECK_NEAR(fitted(coverage, "mover.braking"), 5, 0.05);
    arena_free(&arena);
}

Test(agility, too_few_efforts_give_no_fit)
{
    Arena arena = {0};
    SettingFit fits[AGILITY_SETTINGS];
    CHECK(!agility_fit(&usual_laps(&arena, EFFORT_REPEATS - 1)->agility, USUAL.speed, fits));
    arena_free(&arena);
}

Test(agility, only_settings_that_ask_for_more_than_the_capture_are_reported)
{
    Arena arena = {0};
    const Coverage *coverage = usual_laps(&arena, EFFORT_REPEATS);
    const struct {
        NamedValue setting;
        bool outruns;
    } cases[] = {{{"speed.run", 3.2f}, false},
                 {{"speed.run", 5}, true},
                 {{"speed.walk", 2}, false},
                 {{"mover.acceleration", 1}, false},
                 {{"mover.acceleration", 8}, true},
                 {{"mover.braking", 5.2f}, false},
                 {{"mover.braking_friction", 2}, true},
                 {{"matching.turn_half_life", 1}, false},
                 {{"matching.turn_half_life", 0.1f}, true}};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Manifest settings = {0};
        manifest_set(&arena, &settings, cases[i].setting.name, cases[i].setting.value);
        const char **lines = outrun_describe(&arena, coverage, &settings);
        CHECK((lines[0] != NULL) == cases[i].outruns && !lines[1]);
        if (cases[i].outruns)
            CHECK_CONTAINS(lines[0], cases[i].setting.name);
    }
    arena_free(&arena);
}
