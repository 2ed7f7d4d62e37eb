// Characters from real capture: long unlabelled takes, and short named ones.
#include "base/memory.h"
#include "pipeline/bake_fixture.h"

#include <string.h>

static Arena arena;
static amble_pack *pack;

static void close_all(void)
{
    amble_pack_destroy(pack);
    arena_free(&arena);
}

TestSuite(capture, .fini = close_all);

static void bake_folder(const char *folder)
{
    succeeded(AMBLE(&arena, "bake", test_data(&arena, folder), "-o", "actor.amble"));
    pack = scratch_pack(&arena, "actor.amble");
}

static float fraction_tagged(const char *name, uint32_t tag)
{
    const Clip *clip = clip_named(pack, name);
    cr_assert_not_null(clip, "%s", name);
    int count = 0;
    for (uint32_t frame = 0; frame < clip->frame_count; frame++)
        count += (clip_tags(pack, clip, (int)frame) & tag) != 0;
    return (float)count / (float)clip->frame_count;
}

/// Five minutes of a stick that is thrown about every 0.6 to 3.5 s, in all three gaits.
static const char *random_play(void)
{
    const char *const gaits[] = {"walk", "walk", "run", "run", "sprint"};
    Random random = {20};
    const char *entries = "{'t': 0}";
    for (int tenths = 10; tenths < 3000; tenths += 6 + random_below(&random, 30)) {
        const Vec3 stick =
            vec3_scale(vec3_from_yaw(random_range(&random, -PI, PI)), random_below(&random, 5) > 0 ? 1 : 0);
        entries =
            arena_format(&arena, "%s, {'t': %g, 'move': [%g, %g], 'gait': '%s'}", entries, tenths / 10.0,
                         (double)stick.x, (double)stick.z, gaits[random_below(&random, COUNT_OF(gaits))]);
    }
    return scratch_json(&arena, "play.json",
                        arena_format(&arena, "{'duration': 300, 'input': [%s]}", entries));
}

Test(capture, long_takes_show_the_actor_and_play_through)
{
    bake_folder("capture/o3de");
    // The takes' names say which gait they hold.
    CHECK(fraction_tagged("Jog1", TAG_RUN) > 0.7f && fraction_tagged("Walk2", TAG_RUN) == 0);
    CHECK(fraction_tagged("RunPivotTurn1", TAG_FIDGET) < 0.15f &&
          fraction_tagged("Pushes1", TAG_FIDGET) > 0.3f);
    CHECK_NEAR(setting_in(pack, "mover.acceleration"), 4.5, 1.5);
    const char *report = succeeded(AMBLE(&arena, "run", random_play(), "--pack", "actor.amble")).output;
    CHECK(number_after(report, "Your clips") > 85);
    CHECK(number_after(report, "Jumps") < 2);
    const Outcome coverage = succeeded(
        AMBLE(&arena, "inspect", "actor.amble", "--coverage", "plot.png", "--set", "mover.braking=15"));
    CHECK_CONTAINS(coverage.output, "outrun your capture:\n  mover.braking is 15");
    CHECK(!strstr(coverage.output, "mover.acceleration"));
}

static void check_complete(const char *folder, const char *skipping)
{
    static const char *const ROLES[] = {"stand.idle",         "walk.cycle.forward",  "walk.cycle.backward",
                                        "run.cycle.forward",  "run.cycle.backward",  "walk.start.forward",
                                        "walk.stop.forward",  "run.start.forward",   "run.stop.forward",
                                        "run.start.backward", "run.stop.backward",   "walk.corner.left_90",
                                        "run.corner.left_90", "run.corner.right_180"};
    bake_folder(folder);
    for (int i = 0; i < COUNT_OF(ROLES); i++) {
        cr_expect(!(clip_for(pack, ROLES[i])->flags & CLIP_GENERATED), "%s is not the actor's", ROLES[i]);
        CHECK(!strstr(name_for(pack, ROLES[i]), "Box") && !strstr(name_for(pack, ROLES[i]), "Skip"));
    }
    // The actors walk some way before they turn, and go from a run into a crouch.
    CHECK(clip_for(pack, "walk.start.left_45")->flags & CLIP_STARTER);
    CHECK(clip_for(pack, "crouch.stop.forward")->flags & CLIP_STARTER);
    CHECK(fraction_tagged(skipping, TAG_BLOCKED) == 1);
}

Test(capture, short_named_takes_make_a_whole_character)
{
    check_complete("capture/accad", "Male1_A13_Skipping");
}

Test(capture, so_do_a_second_actors)
{
    check_complete("more-capture/accad-male2", "Male2_B17_WalkToHopToWalk");
}

Test(capture, a_manifest_can_keep_the_mover_as_it_is)
{
    const char *folder = test_data(&arena, "more-capture/accad-male2");
    const char *const members[] = {"'version': 2", "'version': 2, 'fit_mover': false", "'version': 1"};
    for (int i = 0; i < COUNT_OF(members); i++) {
        const char *json = arena_format(
            &arena, "{%s, 'starter_clips': false, 'settings': {'mover.braking': 20}, 'sources': ['%s']}",
            members[i], folder);
        const Outcome outcome =
            succeeded(AMBLE(&arena, "bake", scratch_json(&arena, "m.json", json), "-o", "actor.amble"));
        CHECK_CONTAINS(outcome.messages, "mover.braking is 20, but the capture keeps up only with");
        amble_pack_destroy(pack);
        pack = scratch_pack(&arena, "actor.amble");
        CHECK(setting_in(pack, "mover.braking") == 20);
        CHECK(isfinite(setting_in(pack, "mover.acceleration")) == (i == 0));
    }
}
