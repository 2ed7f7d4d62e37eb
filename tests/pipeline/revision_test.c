// Writing a manifest again, and naming any file in one.
#include "pipeline/bake_fixture.h"

#include "base/memory.h"
#include "cli/outputs.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static BakeFixture fixture;
static Arena *const arena = &fixture.arena;

static void film_clips(void)
{
    fixture = bake_fixture_open();
    CHECK(mkdir(scratch_path(arena, "clips"), 0700) == 0);
    write_role_bvh(&fixture, "clips/idle.bvh", "stand.idle", 1, 1);
    write_role_bvh(&fixture, "clips/run.bvh", "run.cycle.forward", 1, 2);
    write_role_bvh(&fixture, "clips/walk.bvh", "walk.cycle.forward", 1, 2);
}

static void close_fixture(void)
{
    bake_fixture_close(&fixture);
}

TestSuite(revision, .init = film_clips, .fini = close_fixture);

#define BAKE "bake", "clips", "--no-starter-clips", "-o", "hero.amble", "--write-manifest", "hero.json"

static json_t *load(void)
{
    json_t *root = json_load_file(scratch_path(arena, "hero.json"), 0, NULL);
    CHECK(root != NULL);
    return root;
}

/// As a script would, with other layout and digits.
static void save(json_t *root)
{
    CHECK(json_dump_file(root, scratch_path(arena, "hero.json"), JSON_SORT_KEYS) == 0);
    json_decref(root);
}

static const char *manifest_text(void)
{
    return file_text(arena, scratch_path(arena, "hero.json"));
}

static void check_that_it_bakes_the_same_pack(void)
{
    succeeded(AMBLE(arena, "bake", "hero.json", "-o", "again.amble"));
    check_same_files(arena, scratch_path(arena, "hero.amble"), scratch_path(arena, "again.amble"));
}

Test(revision, edits_are_kept_and_baked_and_the_rest_is_found_anew)
{
    succeeded(AMBLE(arena, BAKE));
    const float first_run = setting_in(bake_fixture_load(&fixture, "hero.amble"), "speed.run");
    json_t *root = load();
    json_t *sources = json_object_get(root, "sources");
    json_t *walk = json_array_get(json_object_get(json_array_get(sources, 2), "clips"), 0);
    CHECK(json_object_set_new(walk, "name", json_string("stroll")) == 0 &&
          json_array_remove(sources, 0) == 0);
    CHECK(json_array_append_new(sources, json_string("more")) == 0);
    json_t *edits = json_pack("{ss sb s{sf sf}}", "$schema", "s.json", "mirror", false, "settings",
                              "speed.walk", 0.9, "feet.lock", 0.5);
    CHECK(json_object_update_recursive(root, edits) == 0);
    json_decref(edits);
    save(root);
    CHECK(mkdir(scratch_path(arena, "more"), 0700) == 0);
    write_role_bvh(&fixture, "more/stop.bvh", "run.stop.left", 1, 1);
    write_role_bvh(&fixture, "clips/crouch.bvh", "crouch.cycle.forward", 1, 2);
    Take quicker = *starter_find(&fixture.starter, "run.cycle.forward");
    quicker.rate *= 1.2f;
    write_take_bvh(&fixture, "clips/run.bvh", &quicker, 1, 2);

    const char *texts[2];
    for (int round = 0; round < 2; round++) {
        const char *messages = succeeded(AMBLE(arena, BAKE)).messages;
        CHECK_CONTAINS(messages, "your edits are kept");
        CHECK_CONTAINS(messages, "idle.bvh: is left out");
        const amble_pack *pack = bake_fixture_load(&fixture, "hero.amble");
        CHECK_TEXT(name_for(pack, "walk.cycle.forward"), "stroll");
        CHECK(clip_named(pack, "crouch") && clip_named(pack, "stop") && pack->clip_count == 4);
        CHECK(setting_in(pack, "speed.walk") == 0.9f && setting_in(pack, "feet.lock") == 0.5f);
        CHECK_NEAR(setting_in(pack, "speed.run") / first_run, 1.2, 0.03);
        texts[round] = manifest_text();
    }
    CHECK_TEXT(texts[1], texts[0]);
    CHECK_CONTAINS(texts[1], "\"$schema\": \"s.json\"");
    CHECK_CONTAINS(texts[1], "\"more\"");
    check_that_it_bakes_the_same_pack();

    CHECK(chmod(scratch_path(arena, "hero.json"), 0444) == 0);
    succeeded(AMBLE(arena, BAKE, "--force"));
    CHECK_TEXT(manifest_text(), texts[0]);
}

Test(revision, an_unedited_one_follows_the_command)
{
    succeeded(AMBLE(arena, BAKE));
    save(load());
    CHECK(remove(scratch_path(arena, "clips/idle.bvh")) == 0);
    const char *messages = succeeded(AMBLE(arena, BAKE, "--no-mirror")).messages;
    CHECK(!strstr(messages, "kept"));
    CHECK_CONTAINS(messages, "no longer lists clips/idle.bvh");
    CHECK(!strstr(manifest_text(), "idle.bvh"));
    CHECK_CONTAINS(manifest_text(), "\"mirror\": false");
}

Test(revision, one_behind_a_link_bakes_by_either_name_and_an_option_wins_over_an_edit)
{
    scratch_json(arena, "hero.json",
                 "{'version': 2, 'checksums': {}, 'mirror': true, 'sources': ['clips/run.bvh']}");
    CHECK(mkdir(scratch_path(arena, "links"), 0700) == 0 &&
          symlink("../hero.json", scratch_path(arena, "links/m.json")) == 0);
    succeeded(AMBLE(arena, "bake", "clips", "--no-starter-clips", "--no-mirror", "-o", "hero.amble",
                    "--write-manifest", "links/m.json"));
    CHECK_CONTAINS(manifest_text(), "\"mirror\": false");
    check_that_it_bakes_the_same_pack();
    succeeded(AMBLE(arena, "bake", "links/m.json", "-o", "again.amble"));
}

Test(revision, all_of_one_from_release_1_is_kept)
{
    scratch_json(
        arena, "hero.json",
        "{'version': 1, 'starter_clips': false, 'mirror': false, 'settings': {'speed.run': 3}, 'sources': "
        "[{'path': 'clips/walk.bvh', 'clips': [{'name': 'stroll', 'animation': 0}]}]}");
    CHECK_CONTAINS(succeeded(AMBLE(arena, BAKE)).messages, "all of it is kept");
    const char *first = manifest_text();
    succeeded(AMBLE(arena, BAKE));
    CHECK_TEXT(manifest_text(), first);
    const amble_pack *pack = bake_fixture_load(&fixture, "hero.amble");
    CHECK(clip_named(pack, "stroll") && pack->clip_count == 3 && setting_in(pack, "speed.run") == 3);
    check_that_it_bakes_the_same_pack();
}

static void check_refused(Outcome outcome, const char *text, const char *message)
{
    CHECK(outcome.status == 1);
    CHECK_CONTAINS(outcome.messages, message);
    CHECK_TEXT(manifest_text(), text);
}

Test(revision, one_that_cannot_be_kept_is_left_alone)
{
    static const char *const cases[][2] = {
        {"{'sources': ['clips']}", "is not a manifest as Amble wrote it"},
        {"{'checksums': {}, 'mirror': false,}", "hero.json: line 1"},
        {"{'checksums': {}, 'miror': false}", "did you mean \"mirror\""},
        {"{'version': 2, 'checksums': {}, 'character': 'clips/run.bvh'}", "has your edits for the character"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const char *text = file_text(arena, scratch_json(arena, "hero.json", cases[i][0]));
        check_refused(AMBLE(arena, BAKE, "--character", "clips/walk.bvh"), text, cases[i][1]);
    }
    const char *text = file_text(arena, scratch_json(arena, "hero.json", "{'checksums': {}}"));
    CHECK(chmod(scratch_path(arena, "hero.json"), 0444) == 0);
    check_refused(AMBLE(arena, BAKE), text, "is read-only");
}

Test(revision, any_name_of_a_file_survives_in_a_manifest)
{
    static const char *const names[] = {"caf\xe9.bvh", "café.bvh", "a\\b.bvh", "\xfc\\\"\n.bvh", "a/b.bvh"};
    CHECK(mkdir(scratch_path(arena, "clips/a"), 0700) == 0);
    for (int i = 0; i < COUNT_OF(names); i++)
        write_role_bvh(&fixture, arena_format(arena, "clips/%s", names[i]), "walk.cycle.forward", 1, i + 1);
    succeeded(AMBLE(arena, BAKE));
    CHECK_CONTAINS(manifest_text(), "\"clips/caf\\\\xe9.bvh\"");
    check_that_it_bakes_the_same_pack();
    scratch_json(arena, "windows.json", "{'starter_clips': false, 'sources': ['clips\\\\walk.bvh']}");
    succeeded(AMBLE(arena, "bake", "windows.json", "-o", "windows.amble"));
}

Test(revision, settings_that_conflict_are_kept_and_named)
{
    scratch_json(arena, "m.json", "{'settings': {'speed.run': 0.8, 'mover.height': 1}}");
    const char *messages = succeeded(AMBLE(arena, BAKE, "m.json")).messages;
    CHECK_CONTAINS(messages, "speed.run (0.8) is below speed.walk (");
    CHECK_CONTAINS(messages, "mover.height (1) is below mover.crouched_height (1.2)");
    CHECK(setting_in(bake_fixture_load(&fixture, "hero.amble"), "speed.run") == 0.8f);

    scratch_json(arena, "s.json",
                 "{'duration': 3, 'settings': {'mover.radius': 1}, 'input': [{'t': 0, 'move': [0, 1]}]}");
    messages =
        succeeded(AMBLE(arena, "run", "s.json", "--set", "speed.run=0.8,layered.response=1", "--trace", "t"))
            .messages;
    CHECK_CONTAINS(messages, "speed.run (0.8) is below speed.walk (");
    CHECK_CONTAINS(messages, "mover.height (1.8) is below twice mover.radius (1)");
    CHECK_CONTAINS(messages, "layered.response does nothing without --controller layered");
    CHECK_NEAR(last_position(arena, "t").z, 3 * 0.8, 0.06);
}
