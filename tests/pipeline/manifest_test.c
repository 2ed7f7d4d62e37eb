#include "core/pipeline/manifest.h"
#include "core/starter/props.h"
#include "formats/manifest/read.h"
#include "pipeline/bake_fixture.h"

#include <jansson.h>
#include <regex.h>
#include <string.h>
#include <sys/stat.h>

/// Every key that there is.
static const char FULL[] =
    "{'$schema': 's', 'version': 2, 'character_clips': false, 'starter_clips': false, 'mirror': false, "
    "'style': 'brisk', 'settings': {'speed.run': 2.5},"
    " 'body_only': false, 'fit_mover': true, 'facts': [], 'overlays': {}, 'checksums': {}, 'masks': {}, "
    "'sockets': {}, "
    "'response_curves': {},"
    " 'character': {'path': 'walk.bvh', 'unit': 0.01, 'up': '+y', 'bones': {'head': 'head'}},"
    " 'sources': [{'path': 'walk.bvh', 'unit': 0.01, 'up': '+y', 'bones': {'leftToes': 'ball_l'}, 'when': "
    "[], 'clips': ["
    "  {'animation': 0, 'name': 'cut', 'from': 1, 'to': 3, 'loop': false, 'root': 'derived', 'in_place': "
    "false, 'mirror': true,"
    "   'roles': ['run.stop.left'], 'tags': [{'from': 2, 'to': 2.5, 'as': ['walk', 'blocked']}],"
    "   'markers': [{'name': 'beat', 'time': 1.25, 'duration': 0}],"
    "   'events': [{'name': 'wave.left', 'time': 2, 'duration': 0.5}],"
    "   'sections': {}, 'additive': {'clip': 'cut', 'time': 0, 'space': 'mesh'},"
    "   'curves': {'lean': [[1, 0], [3, 4]], 'contact.left': 1}}], 'other_clips': false}]}";

Test(manifest, everything_that_it_says_reaches_the_pack)
{
    BakeFixture fixture = bake_fixture_open();
    write_role_bvh(&fixture, "walk.bvh", "walk.cycle.forward", 1, 4);
    succeeded(AMBLE(&fixture.arena, "bake", scratch_json(&fixture.arena, "m.json", FULL), "-o", "out.amble"));
    const amble_pack *pack = bake_fixture_load(&fixture, "out.amble");
    const Clip *cut = clip_named(pack, "cut");
    const Clip *image = clip_named(pack, "cut (mirrored)");
    CHECK(pack->clip_count == 2 && cut && image && clip_duration(cut) == 2 && !clip_loops(cut));
    CHECK(pack_clip_for_role(pack, "run.stop.left") == 0 && pack_clip_for_role(pack, "run.stop.right") == 1);
    // The role decides the gait.
    for (int frame = 0; frame < (int)cut->frame_count; frame++)
        CHECK((clip_tags(pack, cut, frame) == (TAG_RUN | TAG_BLOCKED)) == (frame >= 30 && frame < 45));
    CHECK(cut->markers.count == 1 && pack->notifies[cut->markers.first].time == 0.25f);
    const Notify *event = &pack->notifies[image->events.first];
    CHECK(image->events.count == 1 && event->time == 1 && event->duration == 0.5f);
    CHECK_TEXT(pack_text(pack, event->name), "wave.right");
    CHECK_TEXT(amble_pack_curve_name(pack, BUILT_IN_CURVES), "lean");
    for (int i = 0; i < 8; i++) {
        CHECK_NEAR(clip_curve(pack, cut, BUILT_IN_CURVES, (float)i / 4), i / 2.0, 1e-3);
        CHECK(clip_curve(pack, image, CURVE_CONTACT_RIGHT, (float)i / 4) == 1);
    }
    CHECK(setting_in(pack, "speed.run") == 2.5f && setting_in(pack, "speed.sprint") >= 2.5f);
    bake_fixture_close(&fixture);
}

Test(manifest, what_is_written_bakes_the_same_pack_and_is_written_the_same_again)
{
    BakeFixture fixture = bake_fixture_open();
    Arena *arena = &fixture.arena;
    CHECK(mkdir(scratch_path(arena, "notes"), 0700) == 0);
    write_role_bvh(&fixture, "walk.bvh", "walk.cycle.forward", 1, 4);
    write_role_bvh(&fixture, "stop é.bvh", "run.stop.left", 0.9f, 1);
    scratch_json(arena, "m.json", FULL);
    succeeded(AMBLE(arena, "bake", ".", "m.json", "-o", "1.amble", "--write-manifest", "notes/1.json"));
    succeeded(AMBLE(arena, "bake", "notes/1.json", "-o", "2.amble", "--write-manifest", "notes/2.json"));
    check_same_files(arena, scratch_path(arena, "1.amble"), scratch_path(arena, "2.amble"));
    check_same_files(arena, scratch_path(arena, "notes/1.json"), scratch_path(arena, "notes/2.json"));
    const char *written = file_text(arena, scratch_path(arena, "notes/1.json"));
    CHECK_CONTAINS(written, "\"path\": \"../stop é.bvh\"");
    CHECK_CONTAINS(written, "\"walk.cycle.forward\"");
    CHECK_CONTAINS(written, "\"hips\": \"pelvis\"");
    bake_fixture_close(&fixture);
}

Test(manifest, a_mistake_is_named_with_its_place)
{
    const char *const cases[][2] = {
        {"'form': 1", "m.json: sources[0].clips[0]: unknown key \"form\"; did you mean \"from\"?"},
        {"'from': 2, 'to': 1", "clips[0].to: must be later"},
        {"'from': 60",
         "m.json: sources[0].clips[0]: clip \"walk\": \"from\" is 60 s, but the animation lasts"},
        {"'to': 0.001", "the same frame"},
        {"'animation': 1", "walk.bvh has no animation 1"},
        {"'animation': 'Walk'", "did you mean \"walk\"?"},
        {"'roles': ['walk.cycle.froward']", "did you mean \"walk.cycle.forward\"?"},
        {"'tags': [{'as': ['Idle']}]", "tags[0].as[0]: unknown value \"Idle\"; did you mean \"idle\"?"},
        {"'from': 0.5, 'events': [{'name': 'hit', 'time': 0.1}]", "\"hit\" is at 0.1 s, outside the clip"},
        {"'curves': {'a': [[1, 0], [1, 1]]}", "curves.a[1]: must be later"},
        {"}], 'bones': {'lefthand': 'x'}}, {'path': 'a', 'clips': [{", "did you mean \"leftHand\"?"},
    };
    BakeFixture fixture = bake_fixture_open();
    write_role_bvh(&fixture, "walk.bvh", "walk.cycle.forward", 1, 1);
    for (size_t i = 0; i < sizeof cases / sizeof cases[0]; i++) {
        const char *text =
            arena_format(&fixture.arena, "{'sources': [{'path': 'walk.bvh', 'clips': [{%s}]}]}", cases[i][0]);
        scratch_json(&fixture.arena, "m.json", text);
        const Outcome outcome = AMBLE(&fixture.arena, "bake", "m.json", "-o", "out.amble");
        CHECK(outcome.status == 1);
        CHECK_CONTAINS(outcome.messages, cases[i][1]);
    }
    bake_fixture_close(&fixture);
}

static const char *complaint(Arena *arena, const char *text)
{
    amble_error error = {""};
    manifest_read(arena, scratch_json(arena, "m.json", text), &(Manifest){0}, &error);
    return arena_format(arena, "%s", error.message);
}

Test(manifest, settings_and_the_version_are_checked)
{
    Arena arena = {0};
    CHECK_CONTAINS(complaint(&arena, "{'settings': {'speed.wlak': 1}}"), "did you mean \"speed.walk\"?");
    CHECK_CONTAINS(complaint(&arena, "{'settings': {'speed.walk': -1}}"),
                   "\"speed.walk\" is -1, but must be from");
    CHECK_CONTAINS(complaint(&arena, "{'version': 3, 'new key': 1}"), "needs a newer amble");
    arena_free(&arena);
}

// The schema is held to the reader by walking it beside FULL, and changing FULL at each step.

typedef struct Walk {
    Arena arena;
    json_t *schema;
    json_t *manifest;
    int keys_met;
} Walk;

static bool reader_accepts(Walk *walk)
{
    const char *path = scratch_path(&walk->arena, "changed.json");
    CHECK(json_dump_file(walk->manifest, path, 0) == 0);
    return manifest_read(&walk->arena, path, &(Manifest){0}, NULL);
}

/// Whether the reader accepts the manifest with a member replaced, or removed for NULL. It takes the value.
static bool accepts_with(Walk *walk, json_t *object, const char *key, json_t *value)
{
    json_t *old = json_incref(json_object_get(object, key));
    CHECK((value ? json_object_set_new(object, key, value) : json_object_del(object, key)) == 0);
    const bool accepted = reader_accepts(walk);
    CHECK((old ? json_object_set_new(object, key, old) : json_object_del(object, key)) == 0);
    return accepted;
}

/// Follows a reference. Of alternatives it takes the last, which is the fullest.
static json_t *resolve(const Walk *walk, json_t *rule)
{
    const char *reference = json_string_value(json_object_get(rule, "$ref"));
    json_t *choices = json_object_get(rule, "anyOf");
    if (reference)
        return resolve(walk,
                       json_object_get(json_object_get(walk->schema, "$defs"), strrchr(reference, '/') + 1));
    return choices ? resolve(walk, json_array_get(choices, json_array_size(choices) - 1)) : rule;
}

static void compare_member(Walk *walk, json_t *object, const char *key, json_t *rule, bool is_required)
{
    cr_assert_not_null(json_object_get(object, key), "the test's manifest lacks %s", key);
    CHECK(accepts_with(walk, object, key, NULL) == !is_required);
    CHECK(!accepts_with(walk, object, key, json_null()));
    const char *const limits[] = {"minimum", "maximum"};
    for (int i = 0; i < 2; i++) {
        json_t *limit = json_object_get(rule, limits[i]);
        CHECK(!limit || !accepts_with(walk, object, key, json_real(json_number_value(limit) + (i ? 1 : -1))));
    }
    json_t *choices = json_object_get(rule, "enum");
    for (size_t i = 0; i < json_array_size(choices); i++)
        CHECK(accepts_with(walk, object, key, json_incref(json_array_get(choices, i))));
    walk->keys_met++;
}

static void compare(Walk *walk, json_t *value, json_t *rule)
{
    if (json_is_array(value))
        compare(walk, json_array_get(value, 0), resolve(walk, json_object_get(rule, "items")));
    json_t *members = json_object_get(rule, "properties");
    if (!members)
        return;
    CHECK(json_object_size(members) == json_object_size(value));
    CHECK(json_is_false(json_object_get(rule, "additionalProperties")));
    CHECK(!accepts_with(walk, value, "extra", json_true()));
    json_t *required = json_object_get(rule, "required");
    for (void *member = json_object_iter(members); member; member = json_object_iter_next(members, member)) {
        const char *key = json_object_iter_key(member);
        bool is_required = false;
        for (size_t i = 0; i < json_array_size(required); i++)
            is_required |= strcmp(json_string_value(json_array_get(required, i)), key) == 0;
        json_t *member_rule = resolve(walk, json_object_iter_value(member));
        compare_member(walk, value, key, member_rule, is_required);
        compare(walk, json_object_get(value, key), member_rule);
    }
}

static void check_words(json_t *list, const char *const *words)
{
    size_t count = 0;
    for (; words[count]; count++)
        CHECK_TEXT(json_string_value(json_array_get(list, count)), words[count]);
    CHECK(json_array_size(list) == count);
}

Test(manifest, the_schema_agrees_with_the_reader)
{
    Walk walk = {.schema = json_load_file(AMBLE_SOURCE "/docs/manifest.schema.json", 0, NULL)};
    walk.manifest = json_load_file(scratch_json(&walk.arena, "m.json", FULL), 0, NULL);
    CHECK(walk.schema && reader_accepts(&walk));
    // The character has the members of a source.
    json_t *source = json_array_get(json_object_get(walk.manifest, "sources"), 0);
    CHECK(json_object_set_new(walk.manifest, "character", json_deep_copy(source)) == 0);
    // Its members depend on each other, so it cannot be changed one key at a time.
    CHECK(json_object_del(json_object_get(walk.schema, "properties"), "matching") == 0);
    compare(&walk, walk.manifest, walk.schema);
    CHECK(walk.keys_met > 30);

    json_t *axes = NULL;
    json_t *tags = NULL;
    json_t *facts = NULL;
    json_t *features = NULL;
    const char *pattern = NULL;
    CHECK(json_unpack(json_object_get(walk.schema, "$defs"),
                      "{s:{s:o}, s:{s:{s:s}}, s:{s:{s:[{s:o}]}}, s:{s:{s:[{s:o}]}}, s:{s:{s:{s:o}}}}", "up",
                      "enum", &axes, "bones", "propertyNames", "pattern", &pattern, "tag_names", "items",
                      "anyOf", "enum", &tags, "facts", "items", "anyOf", "enum", &facts, "feature",
                      "properties", "of", "enum", &features) == 0);
    json_t *layers = NULL;
    json_t *props = NULL;
    CHECK(json_unpack(json_object_get(walk.schema, "$defs"), "{s:{s:{s:o}}, s:{s:{s:{s:o}}}}", "layers",
                      "propertyNames", "enum", &layers, "overlay", "properties", "prop", "enum",
                      &props) == 0);
    check_words(layers, LAYER_NAMES);
    check_words(props, PROP_NAMES);
    check_words(axes, AXIS_NAMES);
    json_t *roots = NULL;
    CHECK(json_unpack(json_object_get(walk.schema, "$defs"), "{s:{s:{s:{s:o}}}}", "clip", "properties",
                      "root", "enum", &roots) == 0);
    check_words(roots, ROOT_NAMES);
    check_words(tags, TAG_NAMES);
    check_words(facts, FACT_NAMES);
    check_words(features, FEATURE_NAMES);
    regex_t bones;
    CHECK(regcomp(&bones, pattern, REG_EXTENDED | REG_NOSUB) == 0);
    for (Bone bone = 0; bone < BONE_COUNT; bone++)
        CHECK(regexec(&bones, bone_name(bone), 0, NULL, 0) == 0);
    regfree(&bones);
    json_decref(walk.schema);
    json_decref(walk.manifest);
    arena_free(&walk.arena);
}
