// Files in format version 1, which every later release must open. They are never made again: when a release
// changes what a tick computes, raise STATE_VERSION, and the recording is retraced.
#include "cli/outputs.h"
#include "pipeline/bake_fixture.h"

#include <amble/overlay.h>

#define FIXTURE(name) AMBLE_SOURCE "/tests/release/1/" name

static void check_pack(const char *path)
{
    amble_error error = {""};
    amble_pack *pack = amble_pack_load(path, NULL, &error);
    cr_assert(pack, "%s", error.message);
    amble_joint joint = {.size = sizeof joint};
    CHECK(amble_pack_joint(pack, (uint32_t)amble_pack_find_bone(pack, "leftFoot"), &joint));
    cr_assert_str_eq(joint.name, "m:LeftFoot");
    amble_clip clip = {.size = sizeof clip};
    CHECK(amble_pack_clip(pack, (uint32_t)amble_pack_find_clip(pack, "stroll"), &clip));
    CHECK_NEAR(clip.duration, 1, 1e-6);
    CHECK(pack_clip_for_role(pack, "walk.cycle.forward") == amble_pack_find_clip(pack, "stroll"));
    CHECK(amble_pack_find_overlay(pack, "lamp") > 0 && setting_in(pack, "speed.walk") == 0.8f);
    cr_assert_str_eq(pack->plan.databases[0].name, "walks");
    amble_pack_destroy(pack);
}

/// On top of the kerb, after 2.5 s at nearly 0.8 m/s.
static void check_end_of_walk(Arena *arena)
{
    CHECK_VEC3(last_position(arena, "t.jsonl"), vec3(0, 0.1f, 1.95f), 0.05);
}

Test(release, a_pack_and_a_scenario_of_version_1_play)
{
    Arena arena = {0};
    check_pack(FIXTURE("pack.amble"));
    succeeded(AMBLE(&arena, "run", FIXTURE("scenario.json"), "--pack", FIXTURE("pack.amble"), "--trace",
                    "t.jsonl"));
    check_end_of_walk(&arena);
    arena_free(&arena);
}

Test(release, a_manifest_of_version_1_bakes)
{
    Arena arena = {0};
    const char *manifest = FIXTURE("manifest.json");
    succeeded(AMBLE(&arena, "bake", manifest, "-o", "new.amble"));
    check_pack(scratch_path(&arena, "new.amble"));
    arena_free(&arena);
}

Test(release, a_recording_of_version_1_replays)
{
    Arena arena = {0};
    const Outcome outcome = succeeded(
        AMBLE(&arena, "replay", FIXTURE("walk.rec"), "--pack", FIXTURE("pack.amble"), "--trace", "t.jsonl"));
    CHECK_CONTAINS(outcome.output, " 50 ticks");
    check_end_of_walk(&arena);
    arena_free(&arena);
}
