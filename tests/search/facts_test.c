// A game's own facts, and the bones that a schema names, from the manifest to the search.
#include "base/memory.h"
#include "character/actor.h"
#include "pipeline/bake_fixture.h"
#include "rig/keyframer.h"

#include <amble/matching.h>

#include <string.h>

static Arena arena;
static Actor actor;

static void write_sources(void)
{
    keyframe_file(&arena, "plain.glb", ADULT,
                  SPECS({"Idle", .motion = SPEC_IDLE},
                        {"Walk", SPEC_CYCLE, .speed = 1.3f, .root_motion = IN_ROOT_JOINT},
                        {"Run", SPEC_CYCLE, .speed = 3, .root_motion = IN_ROOT_JOINT}));
    keyframe_file(
        &arena, "hurt.glb", ADULT,
        SPECS({"Hurt Idle", SPEC_IDLE, .stoop = 0.5f, .arms_ahead = 1},
              {"Hurt Walk", SPEC_CYCLE, .speed = 1, .stoop = 0.5f, .arms_ahead = 1, .limps = true}));
    keyframe_file(
        &arena, "guard.glb", ADULT,
        SPECS({"Guard", SPEC_CYCLE, .speed = 1.3f, .root_motion = IN_ROOT_JOINT, .arms_ahead = 1.4f}));
}

static void close_all(void)
{
    if (actor.pack)
        actor_close(&actor);
    arena_free(&arena);
}

TestSuite(facts, .init = write_sources, .fini = close_all);

static Outcome bake_with(const char *members)
{
    const char *json = arena_format(
        &arena,
        "{'version': 2, 'starter_clips': false, 'facts': ['in_combat', 'injured'], 'sources': ['plain.glb',"
        " {'path': 'hurt.glb', 'when': ['injured']},"
        " {'path': 'guard.glb', 'clips': [{'name': 'Guard', 'tags': [{'as': ['in_combat']}]}]}]%s}",
        members);
    return AMBLE(&arena, "bake", scratch_json(&arena, "m.json", json), "-o", "facts.amble");
}

static void open_with(const char *members, uint32_t controller)
{
    succeeded(bake_with(members));
    actor_open(&actor, scratch_pack(&arena, "facts.amble"), controller);
    actor.input.gait = AMBLE_GAIT_WALK;
}

/// The clip that has taken over a second after these facts began to hold. Either may be NULL.
static const char *clip_under(const char *fact, const char *other)
{
    actor.input.facts = amble_pack_find_fact(actor.pack, fact) | amble_pack_find_fact(actor.pack, other);
    actor_hold(&actor, 1.5f);
    const amble_playing playing = actor_playing(&actor);
    CHECK(playing.weight > 0.9f);
    const char *name = pack_text(actor.pack, actor.pack->clips[playing.clip].name);
    return arena_format(&arena, "%.*s", (int)(strstr(name, " (") ? strcspn(name, "(") - 1 : strlen(name)),
                        name);
}

Test(facts, tagged_clips_play_while_their_fact_holds_and_never_otherwise)
{
    open_with("", AMBLE_CONTROLLER_MATCHING);
    CHECK_TEXT(clip_under(NULL, NULL), "Idle");
    CHECK_TEXT(clip_under("injured", NULL), "Hurt Idle");
    CHECK_TEXT(clip_under("in_combat", NULL), "Idle");
    actor_push(&actor, 0, 1);
    CHECK_TEXT(clip_under("in_combat", NULL), "Guard");
    CHECK_TEXT(clip_under("injured", NULL), "Hurt Walk");
    CHECK_TEXT(clip_under("injured", "in_combat"), "Guard"); // Each lacks one fact, and this has the speed.
    CHECK_TEXT(clip_under(NULL, NULL), "Walk");
    actor_set(&actor, "speed.walk", 1);
    CHECK_TEXT(clip_under(NULL, NULL), "Walk");
    CHECK(amble_character_bad_inputs(actor.character) == 0);
    CHECK(!clip_named(actor.pack, "Hurt Walk (mirrored)"));

    amble_search search = {.size = sizeof search};
    clip_under("injured", NULL);
    CHECK(amble_character_search(actor.archetype, actor.character, &search));
    CHECK_CONTAINS(search.facts, "injured");
}

Test(facts, plain_clips_fill_in_for_what_the_tagged_ones_lack)
{
    open_with("", AMBLE_CONTROLLER_MATCHING);
    actor_push(&actor, 0, 1);
    actor_set(&actor, "matching.fact_bias", 0);
    CHECK_TEXT(clip_under("injured", NULL), "Walk");
    actor_set(&actor, "matching.fact_bias", 0.5f);
    actor.input.gait = AMBLE_GAIT_RUN;
    CHECK_TEXT(clip_under("injured", NULL), "Run");
}

Test(facts, tagged_clips_take_no_role_from_the_plain_ones)
{
    open_with("", AMBLE_CONTROLLER_DISTANCE);
    for (int i = 0; i < actor.pack->role_count; i++)
        CHECK(!(clip_tags(actor.pack, &actor.pack->clips[actor.pack->roles[i].clip], 0) & GAME_BITS));
}

Test(facts, a_chooser_can_test_a_fact_and_a_database_can_ask_for_its_tag)
{
    open_with(", 'matching': {'databases': [{'name': 'plain', 'schema': 'ground'},"
              " {'name': 'limps', 'schema': 'ground', 'with': ['injured']}],"
              " 'choosers': [{'name': 'top', 'rows': [{'database': 'limps', 'when': ['in_combat']},"
              " {'database': 'plain', 'fallback': true}]}]}",
              AMBLE_CONTROLLER_MATCHING);
    actor_push(&actor, 0, 1);
    CHECK_TEXT(clip_under(NULL, NULL), "Walk");
    CHECK_TEXT(clip_under("in_combat", NULL), "Hurt Walk");
}

Test(facts, an_unknown_bit_is_counted_and_dropped)
{
    open_with("", AMBLE_CONTROLLER_MATCHING);
    CHECK(amble_pack_find_fact(actor.pack, "dizzy") == 0);
    actor.input.facts = 1u << 2 | 1u << 31;
    actor_tick(&actor);
    CHECK(amble_character_bad_inputs(actor.character) == 1);
    CHECK_TEXT(pack_text(actor.pack, actor.pack->clips[actor_playing(&actor).clip].name), "Idle");
}

Test(facts, a_written_manifest_bakes_the_same_pack_and_a_scenario_can_give_them)
{
    succeeded(bake_with(""));
    succeeded(AMBLE(&arena, "bake", "m.json", "--write-manifest", "written.json"));
    succeeded(AMBLE(&arena, "bake", "m.json", "--write-manifest", "written.json"));
    succeeded(AMBLE(&arena, "bake", "written.json", "-o", "again.amble"));
    check_same_files(&arena, scratch_path(&arena, "facts.amble"), scratch_path(&arena, "again.amble"));

    scratch_json(&arena, "s.json", "{'duration': 3, 'input': [{'t': 0, 'facts': ['injured']}, {'t': 1}]}");
    CHECK_CONTAINS(succeeded(AMBLE(&arena, "run", "s.json", "--pack", "facts.amble")).output,
                   "100.0%  Hurt Idle");
    scratch_json(&arena, "s.json", "{'duration': 1, 'input': [{'t': 0, 'facts': ['injure']}]}");
    CHECK_CONTAINS(AMBLE(&arena, "run", "s.json", "--pack", "facts.amble").messages,
                   "did you mean \"injured\"");
    CHECK_CONTAINS(AMBLE(&arena, "run", "s.json").messages, "list it in the manifest");
}

Test(facts, mistakes_are_named_by_their_place)
{
    const char *const cases[][2] = {
        {"{'facts': ['walk']}", "facts[0]: \"walk\" is already"},
        {"{'facts': ['moving']}", "facts[0]: \"moving\" is already"},
        {"{'facts': ['a', 'a']}", "facts[1]"},
        {"{'facts': ['']}", "1 to 31 bytes"},
        {"{'facts': ['a', 'b', 'c', 'd', 'e', 'f', 'g', 'h', 'i']}", "limit of 8"},
        {"{'facts': ['injured'], 'sources': [{'path': 'hurt.glb', 'when': ['injure']}]}", "\"injured\""},
        {"{'sources': [{'path': 'hurt.glb', 'when': ['injured']}]}", "sources[0].when"},
    };
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const Outcome outcome =
            AMBLE(&arena, "bake", scratch_json(&arena, "m.json", cases[i][0]), "-o", "x.amble");
        CHECK(outcome.status == 1);
        CHECK_CONTAINS(outcome.messages, cases[i][1]);
    }
}

static const char *matching_on(const char *bone)
{
    return arena_format(
        &arena,
        ", 'matching': {'schemas': [{'name': 's', 'features': [{'of': 'path_velocity', 'time': 0},"
        " {'of': 'position', 'bone': '%s', 'weight': 9}]}],"
        " 'databases': [{'name': 'plain', 'schema': 's'}],"
        " 'choosers': [{'name': 'top', 'rows': [{'database': 'plain'}]}]}",
        bone);
}

Test(facts, a_schema_can_match_on_a_hand)
{
    open_with(matching_on("leftHand"), AMBLE_CONTROLLER_MATCHING);
    actor_set(&actor, "weight.amount", 0);
    actor_set(&actor, "matching.search_interval", 0);
    actor_push(&actor, 0, 1);
    actor_hold(&actor, 2);
    for (int tick = 0; tick < 60; tick++) {
        actor_tick(&actor);
        amble_candidate other = {.size = sizeof other};
        CHECK(amble_character_candidate(actor.archetype, actor.character, actor.context.scratch, 1, &other));
        const amble_feature_cost *hand = &other.features[1];
        const Vec3 shown = vec3_sub(actor_bone(&actor, BONE_HAND), vec3_of_position(actor.motion.position));
        CHECK_TEXT(hand->bone, "leftHand");
        CHECK_VEC3(vec3_load(hand->query), shown, 0.05);
        CHECK_NEAR(other.bias, 0, 0.02); // What the index found is what the features come to.
    }
}

Test(facts, a_bone_that_the_character_lacks_is_refused)
{
    const Outcome outcome = bake_with(matching_on("leftHnad"));
    CHECK(outcome.status == 1);
    CHECK_CONTAINS(outcome.messages, "did you mean \"leftHand\"");
}
