// No key of a manifest is accepted and unread: giving any one of them another value gives another pack.
#include "core/rig/root_relative.h"
#include "core/support/text.h"
#include "formats/driver/bake_files.h"
#include "formats/manifest/read.h"
#include "pack/format.h"
#include "pipeline/posed_clips.h"
#include "rig/keyframer.h"

#include <jansson.h>
#include <string.h>

/// Each <KEY:USUAL|OTHER> has two values. KEY is where the schema defines it.
static const char TEMPLATE[] =
    "{'version': <version:2|1>, 'character_clips': <character_clips:true|false>,"
    " 'starter_clips': <starter_clips:false|true>, 'mirror': <mirror:false|true>,"
    " 'character': {'path': 'idle.bvh', 'unit': <source.unit:0.01|0.011>,"
    "  'bones': <source.bones:{}|{'leftToes': ''}>},"
    " 'settings': <settings:{}|{'lean.angle': 5}>, 'masks': <masks:{}|{'m': {'head': 1}}>,"
    " 'facts': ['hurt', <facts:'wet'|'dry'>], 'response_curves': <response_curves:{}|{'braking': 1}>,"
    " 'sources': [{'path': <source.path:'bow.bvh'|'idle.bvh'>, 'clips': [{'name': 'b'}],"
    "   'when': <source.when:[]|['hurt']>},"
    "  {'path': 'two.glb', 'other_clips': <source.other_clips:false|true>, 'up': <source.up:'+y'|'-y'>,"
    "   'clips': [{'name': 'c', 'animation': <clip.animation:0|1>}]},"
    "  {'path': 'tread.bvh', 'clips': [{'name': 'd', 'loop': true, 'roles': [],"
    "   'in_place': <clip.in_place:false|true>}]},"
    "  {'path': 'walk.bvh', 'clips': [{'name': <clip.name:'e'|'f'>, 'from': <clip.from:0|0.1>,"
    "   'to': <clip.to:1|0.9>, 'loop': <clip.loop:false|true>, 'root': <clip.root:'derived'|'none'>,"
    "   'mirror': <clip.mirror:false|true>, 'roles': <clip.roles:[]|['walk.stop.left']>,"
    "   'tags': [{'from': <tags.from:0.2|0.3>, 'to': <tags.to:0.6|0.7>, 'as': [<tags.as:'run'|'idle'>]}],"
    "   'markers': [{'name': 'beat', 'time': <clip.markers:0.2|0.3>}], 'curves': <clip.curves:{}|{'k': 1}>,"
    "   'events': [{'name': <cue.name:'x'|'y'>, 'time': <cue.time:0.2|0.3>, 'duration': <cue.duration:0|1>}],"
    "   'sections': {'s': {'from': <section.from:0.2|0.3>, 'to': <section.to:0.6|0.7>,"
    "    'next': <section.next:'s'|'t'>}, 't': {}},"
    "   'additive': {'clip': <additive.clip:'b'|'d'>, 'time': <additive.time:0|0.1>,"
    "    'space': <additive.space:'local'|'mesh'>}}]}],"
    " 'overlays': {'p': {'hand': 'right', 'relaxed': 'b'},"
    "  'o': {'hand': <overlay.hand:'left'|'right'>, 'two_handed': <overlay.two_handed:false|true>,"
    "  'prop': <overlay.prop:'box'|'bow'>, 'relaxed': <overlay.relaxed:'b'|'d'>, 'ready': "
    "<overlay.ready:'b'|'d'>,"
    "  'socket': {'position': [<overlay.socket.position:0|1>, 0, 0],"
    "   'rotation': [<overlay.socket.rotation:0|9>, 0, 0]},"
    "  'aiming': {'clip': <hold.clip:'b'|'d'>, 'crouched': <hold.crouched:'b'|'d'>, 'walk': "
    "<hold.walk:'b'|'d'>,"
    "   'run': <hold.run:'b'|'d'>, 'sprint': <hold.sprint:'b'|'d'>,"
    "   'crouched_walk': <hold.crouched_walk:'b'|'d'>, 'two_handed': <hold.two_handed:false|true>,"
    "   'layers': <hold.layers:{}|{'head': 0.5}>}}},"
    " 'sockets': {'u': {'overlay': <socket.overlay:'o'|'p'>}, 'v': {'joint': <socket.joint:'head'|'hips'>,"
    "  'position': [<socket.position:0|1>, 0, 0], 'rotation': [<socket.rotation:0|9>, 0, 0]}},"
    " 'matching': {"
    "  'schemas': [{'name': 'g', 'features': [{'of': <feature.of:'path_position'|'path_facing'>,"
    "    'time': <feature.time:0.3|0.4>, 'weight': <feature.weight:1|2>},"
    "    {'of': 'position', 'bone': <feature.bone:'leftHand'|'head'>}]},"
    "   {'name': 'h', 'features': [{'of': 'hips_facing'}]},"
    "   {'name': <schema.name:'i'|'j'>, 'features': [{'of': 'hips_facing'}]}],"
    "  'databases': [{'name': 'k', 'schema': 'g'}, {'name': 'l', 'schema': 'g'},"
    "   {'name': <database.name:'m'|'n'>, 'schema': <database.schema:'g'|'h'>, 'with': "
    "<database.with:[]|['run']>,"
    "   'without': <database.without:[]|['air']>, 'stay': <database.stay:[]|['run']>,"
    "   'leave': <database.leave:[]|['air']>, 'room': <database.room:0|1>, 'bias': <database.bias:0|1>,"
    "   'looping_bias': <database.looping_bias:0|1>, 'continuing_bias': <database.continuing_bias:0|1>}],"
    "  'choosers': [{'name': <chooser.name:'top'|'all'>, 'rows': [{'chooser': <row.chooser:'q'|'r'>},"
    "    {'database': <row.database:'k'|'l'>, 'when': <row.when:[]|['moving']>, 'unless': "
    "<row.unless:[]|['in_air']>,"
    "    'slowest': <row.slowest:0|1>, 'fastest': <row.fastest:0|2>, 'fallback': "
    "<row.fallback:false|true>}]},"
    "   {'name': 'q', 'rows': [{'database': 'k'}]}, {'name': 'r', 'rows': [{'database': 'k'}]}]}}";

static const int NO_SWAP = -1;

/// The manifest with the other value at one of its marks, whose key it gives. It is NULL past the last mark.
static const char *manifest_with_swap(Arena *arena, int swapped, const char **key)
{
    const char *text = "";
    const char *rest = TEMPLATE;
    *key = NULL;
    for (int index = 0; strchr(rest, '<'); index++) {
        const char *marks[] = {strchr(rest, '<'), strchr(strchr(rest, '<'), ':'), strchr(rest, '|'),
                               strchr(rest, '>')};
        const char *const *value = index == swapped ? marks + 2 : marks + 1;
        text = arena_format(arena, "%s%.*s%.*s", text, (int)(marks[0] - rest), rest,
                            (int)(value[1] - value[0] - 1), value[0] + 1);
        if (index == swapped)
            *key = arena_format(arena, "%.*s", (int)(marks[1] - marks[0] - 1), marks[0] + 1);
        rest = marks[3] + 1;
    }
    return *key || swapped == NO_SWAP ? arena_format(arena, "%s%s", text, rest) : NULL;
}

/// The checksum of the pack that a manifest bakes, or 0 if it is refused.
static uint64_t bake_checksum(const char *json, amble_error *error)
{
    Arena arena = {0};
    Manifest manifest = {0};
    Baked baked;
    const bool is_baked = manifest_read(&arena, scratch_json(&arena, "m.json", json), &manifest, error) &&
                          bake_files(&arena, &manifest, (ReadOptions){0}, (Log){0}, &baked, error);
    const uint64_t checksum = is_baked ? pack_checksum(baked.pack.data, baked.pack.size) : 0;
    arena_free(&arena);
    return checksum;
}

static void write_sources(PosedClips *clips)
{
    BakeFixture *fixture = &clips->fixture;
    posed_clips_add_pose(clips, "bow", (ControlPose){.chest.pitch = 20}, "");
    write_role_bvh(fixture, "walk.bvh", "walk.cycle.forward", 1, 1);
    Take tread = *starter_find(&fixture->starter, "walk.cycle.forward");
    tread.locals = take_poses_about_root(&fixture->arena, &tread);
    tread.root = ARENA_ARRAY(&fixture->arena, Root, tread.frame_count);
    write_take_bvh(fixture, "tread.bvh", &tread, 1, 1);
    keyframe_file(&fixture->arena, "two.glb", ADULT,
                  SPECS({"Wave", .motion = SPEC_GESTURE}, {"Hop", .motion = SPEC_JUMP}));
}

Test(key_swap, each_key_changes_the_pack)
{
    PosedClips clips = posed_clips_open();
    Arena *arena = &clips.fixture.arena;
    write_sources(&clips);
    const char *key;
    amble_error error = {{0}};
    const uint64_t usual = bake_checksum(manifest_with_swap(arena, NO_SWAP, &key), &error);
    cr_assert_neq(usual, 0, "%s", error.message);
    for (int index = 0; manifest_with_swap(arena, index, &key); index++) {
        const uint64_t other = bake_checksum(manifest_with_swap(arena, index, &key), &error);
        cr_expect_neq(other, 0, "%s: %s", key, error.message);
        cr_expect_neq(other, usual, "%s changes nothing", key);
    }
    bake_fixture_close(&clips.fixture);
}

/// Whether a value of the schema is, or holds, objects with keys of their own.
static bool holds_keys(json_t *definitions, json_t *rule)
{
    const char *reference = json_string_value(json_object_get(rule, "$ref"));
    json_t *choices = json_object_get(rule, "anyOf");
    if (reference)
        return holds_keys(definitions, json_object_get(definitions, strrchr(reference, '/') + 1));
    return rule &&
           (json_object_get(rule, "properties") || holds_keys(definitions, json_object_get(rule, "items")) ||
            holds_keys(definitions, json_object_get(rule, "additionalProperties")) ||
            holds_keys(definitions, json_array_get(choices, json_array_size(choices) - 1)));
}

static int check_marks(Arena *arena, json_t *definitions, json_t *rule, const char *prefix)
{
    json_t *choices = json_object_get(rule, "anyOf");
    json_t *members =
        json_object_get(choices ? json_array_get(choices, json_array_size(choices) - 1) : rule, "properties");
    int count = 0;
    for (void *member = json_object_iter(members); member; member = json_object_iter_next(members, member)) {
        const char *key = arena_format(arena, "%s%s", prefix, json_object_iter_key(member));
        json_t *value = json_object_iter_value(member);
        count += 1 + check_marks(arena, definitions, value, arena_format(arena, "%s.", key));
        const bool is_for_editors = strcmp(key, "$schema") == 0 || strcmp(key, "checksums") == 0;
        // It needs the starter clips, which would make every swap slow. starter/style_test.c swaps it.
        const bool is_style = strcmp(key, "style") == 0;
        const bool needs_capture = strcmp(key, "fit_mover") == 0; // capture_test.c swaps it.
        // A body can have few of the other keys. retarget/joined_character_test.c swaps it.
        const bool is_body = strcmp(key, "body_only") == 0;
        cr_expect(is_for_editors || is_body || is_style || needs_capture || holds_keys(definitions, value) ||
                      strstr(TEMPLATE, arena_format(arena, "<%s:", key)),
                  "%s is never swapped", key);
    }
    return count;
}

Test(key_swap, covers_every_key_of_the_schema)
{
    Arena arena = {0};
    json_t *schema = json_load_file(AMBLE_SOURCE "/docs/manifest.schema.json", 0, NULL);
    json_t *definitions = json_object_get(schema, "$defs");
    int count = check_marks(&arena, definitions, schema, "");
    for (void *entry = json_object_iter(definitions); entry;
         entry = json_object_iter_next(definitions, entry))
        count += check_marks(&arena, definitions, json_object_iter_value(entry),
                             arena_format(&arena, "%s.", json_object_iter_key(entry)));
    CHECK(count > 90);
    json_decref(schema);
    arena_free(&arena);
}
