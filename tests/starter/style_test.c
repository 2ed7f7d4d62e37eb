#include "base/memory.h"
#include "core/starter/gait_take.h"
#include "core/starter/stride_statistics.h"
#include "formats/manifest/read.h"
#include "pipeline/bake_fixture.h"
#include "starter/motion_checks.h"

static Arena arena;

static void free_arena(void)
{
    arena_free(&arena);
}

TestSuite(style, .fini = free_arena);

/// One foot's mean stride in a style's walk, as it is measured from the joints.
static GaitStride measure_walk(StarterStyle style, Side side)
{
    const Take take =
        gait_take(&arena, mannequin_rig(&arena), &(RootTrajectory){.pace.speed = 1.1f, .style = style});
    Strides all = {0};
    Strides own = {0};
    strides_measure(&arena, &take, &all);
    for (int i = 0; i < all.count; i++)
        if (all.items[i].side == side)
            *ARENA_PUSH(&arena, own.items, own.count) = all.items[i];
    const GaitStride mean = strides_mean(&own, (GaitBand){0, 2, false, WAY_FORWARD});
    CHECK(mean.count > 0);
    return mean;
}

Test(style, each_walk_differs_from_the_default_as_its_name_says)
{
    const GaitStride plain = measure_walk(STARTER_DEFAULT, SIDE_LEFT);
    const GaitStride relaxed = measure_walk(STARTER_RELAXED, SIDE_LEFT);
    const GaitStride heavy = measure_walk(STARTER_HEAVY, SIDE_LEFT);
    const GaitStride brisk = measure_walk(STARTER_BRISK, SIDE_LEFT);
    const GaitStride sneaking = measure_walk(STARTER_SNEAKING, SIDE_LEFT);
    CHECK(relaxed.timing.cadence < plain.timing.cadence &&
          relaxed.traits[TRAIT_LEAN] < plain.traits[TRAIT_LEAN] - 5);
    CHECK(heavy.timing.cadence < plain.timing.cadence &&
          heavy.traits[TRAIT_WIDTH] > plain.traits[TRAIT_WIDTH] + 0.04f);
    CHECK(brisk.timing.cadence > plain.timing.cadence &&
          brisk.traits[TRAIT_ARM_SWING] > plain.traits[TRAIT_ARM_SWING] + 0.25f);
    CHECK(sneaking.traits[TRAIT_LEAN] > plain.traits[TRAIT_LEAN] + 20);
    CHECK(plain.curves[GAIT_FOOT_PITCH][0] < -5 &&
          sneaking.curves[GAIT_FOOT_PITCH][0] > -2); // No heel strike.
}

Test(style, a_limp_spares_the_right_leg)
{
    const Rig *rig = mannequin_rig(&arena);
    for (int injured = 0; injured < 2; injured++) {
        const RootTrajectory walk = {
            .pace.speed = 0.85f, .strides = 4, .style = injured ? STARTER_INJURED : STARTER_DEFAULT};
        const Take take = gait_take(&arena, rig, &walk);
        float down[SIDE_COUNT] = {0};
        for (int frame = 1; frame < take.frame_count; frame++)
            for (Side side = 0; side < SIDE_COUNT; side++)
                down[side] += take.contacts[side][frame];
        CHECK_NEAR(down[SIDE_RIGHT] / down[SIDE_LEFT], injured ? 0.78 : 1, 0.1);
    }
}

Test(style, the_option_wins_over_a_manifest_and_the_one_it_writes_bakes_the_same_pack)
{
    scratch_json(&arena, "m.json", "{'version': 2, 'checksums': {}, 'style': 'brisk'}");
    succeeded(AMBLE(&arena, "bake", "--style", "sneaking", "-o", "a.amble", "--write-manifest", "m.json"));
    CHECK_CONTAINS(file_text(&arena, scratch_path(&arena, "m.json")), "\"style\": \"sneaking\"");
    succeeded(AMBLE(&arena, "bake", "m.json", "-o", "b.amble"));
    check_same_files(&arena, scratch_path(&arena, "a.amble"), scratch_path(&arena, "b.amble"));
    amble_pack *pack = scratch_pack(&arena, "a.amble");
    CHECK_NEAR(setting_in(pack, "speed.walk"), 0.8, 1e-6);
    CHECK_NEAR(clip_speed(pack, clip_for(pack, "walk.cycle.forward")), 0.8, 0.01);
    amble_pack_destroy(pack);
}

Test(style, a_wrong_name_is_refused_with_the_right_ones)
{
    Manifest manifest = {0};
    amble_error error = {{0}};
    CHECK(!manifest_read(&arena, scratch_json(&arena, "m.json", "{'style': 'drunk'}"), &manifest, &error));
    const char *choices = STARTER_STYLE_NAMES[0];
    for (StarterStyle style = 0; style < STARTER_STYLE_COUNT; style++) {
        CHECK_CONTAINS(error.message, STARTER_STYLE_NAMES[style]);
        choices = style > 0 ? arena_format(&arena, "%s|%s", choices, STARTER_STYLE_NAMES[style]) : choices;
    }
    const char *const commands[] = {"bake", "starter"};
    for (int i = 0; i < COUNT_OF(commands); i++) {
        const Outcome outcome = AMBLE(&arena, commands[i], "--style", "drunk", "-o", "out");
        CHECK(outcome.status == 2);
        CHECK_CONTAINS(outcome.messages, choices);
    }
}

Test(style, the_baker_says_when_it_has_no_starter_clips_to_style)
{
    const Take walk = gait_take(&arena, mannequin_rig(&arena), &(RootTrajectory){.pace.speed = 1.3f});
    BakeFixture fixture = {0};
    write_take_bvh(&fixture, "walk.bvh", &walk, 1, 1);
    bake_fixture_close(&fixture);
    const Outcome outcome = succeeded(
        AMBLE(&arena, "bake", "walk.bvh", "--no-starter-clips", "--style", "heavy", "-o", "out.amble"));
    CHECK_CONTAINS(outcome.messages, "the style \"heavy\" is for starter clips");
}
