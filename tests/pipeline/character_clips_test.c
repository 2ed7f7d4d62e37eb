// The animations in a character's own file, and manifests of either version.
#include "base/memory.h"
#include "core/pipeline/manifest.h"
#include "formats/manifest/read.h"
#include "pipeline/bake_fixture.h"
#include "rig/keyframer.h"

#define CHILD ((TestBody){{.girth = 0.1f}, 0.6f})

static void write_child(Arena *arena)
{
    keyframe_file(arena, "child.glb", CHILD,
                  SPECS({"Idle", .t_pose = true}, {"Walk", SPEC_CYCLE, .speed = 0.9f},
                        {"Run", SPEC_CYCLE, 2.5f, .root_motion = IN_HIPS, .t_pose = true},
                        {"Jump", .motion = SPEC_JUMP}, {"Fall", .motion = SPEC_FALL},
                        {"Wave", .motion = SPEC_GESTURE},
                        {"Walk Left", SPEC_CYCLE, 0.7f, .heading = 70 * DEGREES},
                        {"Turn Left", SPEC_TURN, .turn = PI / 2}, {"Walk Stop", SPEC_STOP, .speed = 0.9f}));
    keyframe_file(arena, "Limping.glb", ADULT, SPECS({"mixamo.com", SPEC_CYCLE, 1, .limps = true}));
}

Test(character_clips, they_fill_only_the_roles_that_other_sources_leave_unless_they_are_turned_off)
{
    Arena arena = {0};
    write_child(&arena);
    const Outcome outcome = succeeded(AMBLE(&arena, "bake", "--character", "child.glb", "Limping.glb",
                                            "--no-starter-clips", "-o", "with.amble"));
    amble_pack *pack = scratch_pack(&arena, "with.amble");
    CHECK_TEXT(name_for(pack, "stand.idle"), "Idle");
    CHECK_TEXT(name_for(pack, "run.cycle.forward"), "Run");
    CHECK_TEXT(name_for(pack, "walk.cycle.forward"), "Limping");
    CHECK(pack_most_variants(pack) == 1 && clip_named(pack, "Walk"));
    CHECK_CONTAINS(outcome.messages, "it fits walk.cycle.forward, which \"Limping\" already has");
    amble_pack_destroy(pack);

    succeeded(AMBLE(&arena, "bake", "--character", "child.glb", "Limping.glb", "--no-character-clips",
                    "--no-starter-clips", "--no-mirror", "-o", "without.amble"));
    pack = scratch_pack(&arena, "without.amble");
    CHECK(pack->clip_count == 1 && clip_named(pack, "Limping") && pack->vertex_count > 0);
    amble_pack_destroy(pack);
    arena_free(&arena);
}

Test(character_clips, a_written_manifest_bakes_the_very_same_bytes)
{
    Arena arena = {0};
    write_child(&arena);
    succeeded(AMBLE(&arena, "bake", "--character", "child.glb", "Limping.glb", "-o", "1.amble",
                    "--write-manifest", "1.json"));
    succeeded(AMBLE(&arena, "bake", "1.json", "-o", "2.amble", "--write-manifest", "2.json"));
    check_same_files(&arena, scratch_path(&arena, "1.json"), scratch_path(&arena, "2.json"));
    check_same_files(&arena, scratch_path(&arena, "1.amble"), scratch_path(&arena, "2.amble"));
    amble_pack *pack = scratch_pack(&arena, "2.amble");
    CHECK_TEXT(name_for(pack, "stand.jump"), "Jump (take-off)");
    CHECK_TEXT(name_for(pack, "stand.land"), "Jump (landing)");
    CHECK_TEXT(name_for(pack, "walk.cycle.left"), "Walk Left (turned)");
    CHECK_NEAR(clip_duration(clip_for(pack, "stand.idle")), 2, 1e-3);
    amble_pack_destroy(pack);
    arena_free(&arena);
}

Test(character_clips, a_version_1_manifest_leaves_them_out_and_keeps_the_adult_capsule)
{
    const char *const versions[] = {"'version': 1,", "", "'version': 2,"};
    Arena arena = {0};
    write_child(&arena);
    for (int i = 0; i < COUNT_OF(versions); i++) {
        const bool is_old = i < 2;
        scratch_json(
            &arena, "m.json",
            arena_format(&arena,
                         "{%s 'character': 'child.glb', 'sources': ['Limping.glb'], 'starter_clips': false,"
                         " 'settings': {'mover.step_height': 0.1}}",
                         versions[i]));
        succeeded(AMBLE(&arena, "bake", "m.json", "-o", "out.amble"));
        amble_pack *pack = scratch_pack(&arena, "out.amble");
        CHECK((clip_named(pack, "Idle") == NULL) == is_old);
        CHECK_NEAR(setting_in(pack, "mover.height"), is_old ? 1.8 : 0.6 * HEAD_TOP, 0.006);
        CHECK_NEAR(setting_in(pack, "mover.radius"), is_old ? 0.3 : 0.18, 0.006);
        CHECK(setting_in(pack, "mover.step_height") == 0.1f);
        amble_pack_destroy(pack);
    }
    arena_free(&arena);
}

Test(character_clips, either_version_may_say_otherwise_and_one_with_only_settings_says_nothing)
{
    const struct {
        const char *text;
        bool leaves_out;
    } cases[] = {{"{'character': 'a.glb', 'character_clips': true}", false},
                 {"{'version': 2, 'character': 'a.glb', 'character_clips': false}", true},
                 {"{'settings': {'speed.walk': 1}}", false}};
    Arena arena = {0};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        Manifest manifest = {0};
        CHECK(manifest_read(&arena, scratch_json(&arena, "m.json", cases[i].text), &manifest, NULL));
        CHECK(manifest.no_character_clips == cases[i].leaves_out);
        CHECK((manifest_setting(&manifest, "mover.height", 0) > 0) == (i == 0));
    }
    arena_free(&arena);
}
