// What a bake says about each clip, and whether its advice works.
#include "controllers/trigger.h"

#include "base/memory.h"
#include "core/support/role_lookup.h"
#include "pipeline/bake_fixture.h"
#include "rig/keyframer.h"

#include <jansson.h>
#include <string.h>

static const ClipSpec CLIPS[] = {
    {"Idle", .t_pose = true},
    {"Walk", SPEC_CYCLE, .speed = 1.2f},
    {"Run", SPEC_CYCLE, 3.2f, .root_motion = IN_ROOT_JOINT},
    {"Wave \"hello\"", .motion = SPEC_GESTURE},
    {"Walk_Formal", SPEC_CYCLE, .speed = 0.6f},
    {"Rifle Walk Left", SPEC_CYCLE, 1.2f, .heading = PI / 2},
};

/// The line of the report that starts with a clip's name, or one of those after it.
static const char *report_line(Arena *arena, const char *report, const char *name, int lines_on)
{
    const char *line = strstr(report, arena_format(arena, "\n  %s  ", name));
    cr_assert(line, "%s is not in:\n%s", name, report);
    for (int i = 0; i < lines_on; i++)
        line += 1 + strcspn(line + 1, "\n");
    return arena_format(arena, "%.*s", (int)strcspn(line + 1, "\n"), line + 1);
}

Test(report, every_clip_has_its_evidence_or_a_manifest_line_that_gives_it_a_role)
{
    // The role, the evidence, and the facts.
    const char *const said[COUNT_OF(CLIPS)][3] = {
        {"stand.idle", "its name, and it loops on the spot",
         "(loop, no root motion, first frame dropped as a T-pose)"},
        {"walk.cycle.forward", "its name, and it strides at 1.20 m/s, 0 degrees", "(loop, made on the spot)"},
        {"run.cycle.forward", "its name, and it strides at 3.20 m/s", "(loop, authored root)"},
        {"unused", "its name says \"wave\"", "(once, no root motion)"},
        {"unused", "it fits walk.cycle.forward, but \"Walk\" is the plainer", "(loop, made on the spot)"},
        {"unused", "it fits walk.cycle.left, but holds something that \"Walk\" does not",
         "(loop, made on the spot)"},
    };
    const char *const advised[COUNT_OF(CLIPS)] = {
        [3] = "stand.break", "walk.cycle.forward", "walk.cycle.left"};
    Arena arena = {0};
    keyframe_file(&arena, "hero.glb", ADULT, CLIPS, COUNT_OF(CLIPS));
    const char *report =
        succeeded(AMBLE(&arena, "bake", "hero.glb", "--no-starter-clips", "-o", "out.amble")).messages;
    const char *entries = "{\"animation\": \"Idle\"}";
    for (int i = 0; i < COUNT_OF(CLIPS); i++) {
        for (int part = 0; part < 3; part++)
            CHECK_CONTAINS(report_line(&arena, report, CLIPS[i].name, 0), said[i][part]);
        const char *advice = strstr(report_line(&arena, report, CLIPS[i].name, 1), "to use it: ");
        CHECK(!advice == !advised[i]);
        entries = advice ? arena_format(&arena, "%s, %s", entries, strchr(advice, '{')) : entries;
    }

    scratch_file(&arena, "m.json",
                 arena_format(&arena,
                              "{\"version\": 2, \"sources\": [{\"path\": \"hero.glb\", \"clips\": [%s]}]}",
                              entries));
    report = succeeded(AMBLE(&arena, "bake", "m.json", "--no-starter-clips", "-o", "out.amble")).messages;
    amble_pack *pack = scratch_pack(&arena, "out.amble");
    for (int i = 3; i < COUNT_OF(CLIPS); i++) {
        CHECK_TEXT(name_for(pack, advised[i]), CLIPS[i].name);
        CHECK_CONTAINS(report_line(&arena, report, CLIPS[i].name, 0), "the manifest");
        const Clip *clip = clip_for(pack, advised[i]);
        CHECK_NEAR(clip_speed(pack, clip), CLIPS[i].speed, 0.01);
        CHECK(!clip_loops(clip) || !(clip_tags(pack, clip, 0) & TAG_BLOCKED));
    }
    amble_pack_destroy(pack);
    arena_free(&arena);
}

/// The report tells the user to do this.
Test(report, an_unused_clip_plays_once_its_entry_in_a_written_manifest_is_given_a_role)
{
    Arena arena = {0};
    keyframe_file(&arena, "hero.glb", ADULT, CLIPS, COUNT_OF(CLIPS));
    const Outcome outcome = succeeded(AMBLE(&arena, "bake", "hero.glb", "--no-starter-clips", "-o",
                                            "out.amble", "--write-manifest", "m.json"));
    CHECK_CONTAINS(outcome.messages, "add --write-manifest and edit its entry");
    json_t *manifest = json_load_file(scratch_path(&arena, "m.json"), 0, NULL);
    json_t *entry =
        json_array_get(json_object_get(json_array_get(json_object_get(manifest, "sources"), 0), "clips"), 5);
    CHECK(json_object_set_new(entry, "roles", json_pack("[s]", "walk.cycle.left")) == 0);
    CHECK(json_dump_file(manifest, scratch_path(&arena, "m.json"), 0) == 0);
    json_decref(manifest);
    succeeded(AMBLE(&arena, "bake", "m.json", "-o", "out.amble"));

    const Trigger trigger = trigger_for(role_parse("walk.cycle.left"), 0);
    for (uint32_t controller = 0; controller < CONTROLLER_COUNT; controller++) {
        Actor actor;
        TestWorld world;
        actor_open(&actor, scratch_pack(&arena, "out.amble"), controller);
        trigger_begin(&trigger, &actor, &world);
        for (int tick = 0; tick < 150; tick++)
            trigger_tick(&trigger, 0, 0, &actor);
        cr_expect(actor_weight(&actor, amble_pack_find_clip(actor.pack, CLIPS[5].name)) > 0.9f,
                  "controller %u does not play it", controller);
        actor_close(&actor);
    }
    arena_free(&arena);
}

Test(report, a_manifest_line_leaves_the_other_clips_alone_unless_it_is_told_or_of_version_1)
{
    const struct {
        const char *version;
        const char *more;
        bool keeps_others;
    } cases[] = {{"2", "", true}, {"2", ", 'other_clips': false", false}, {"1", "", false}};
    Arena arena = {0};
    keyframe_file(&arena, "hero.glb", ADULT, CLIPS, COUNT_OF(CLIPS));
    for (int i = 0; i < COUNT_OF(cases); i++) {
        scratch_json(&arena, "m.json",
                     arena_format(&arena,
                                  "{'version': %s, 'sources': [{'path': 'hero.glb', 'clips': "
                                  "[{'animation': 'Walk_Formal', 'roles': ['walk.cycle.forward']}]%s}]}",
                                  cases[i].version, cases[i].more));
        succeeded(AMBLE(&arena, "bake", "m.json", "--no-starter-clips", "-o", "out.amble"));
        amble_pack *pack = scratch_pack(&arena, "out.amble");
        CHECK_TEXT(name_for(pack, "walk.cycle.forward"), "Walk_Formal");
        CHECK((pack_clip_for_role(pack, "run.cycle.forward") != NO_CLIP) == cases[i].keeps_others);
        const Clip *walk = clip_named(pack, "Walk");
        CHECK(cases[i].keeps_others ? walk && clip_tags(pack, walk, 0) & TAG_BLOCKED : !walk);
        amble_pack_destroy(pack);
    }
    arena_free(&arena);
}
