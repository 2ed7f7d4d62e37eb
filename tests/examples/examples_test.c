// Tests of the programs in examples/.
#include "support/program.h"

#include "core/support/text.h"

#include <glob.h>
#include <string.h>

Test(examples, each_sees_what_it_sets_out_to_show)
{
    Arena arena = {0};
    glob_t sources;
    CHECK(glob(AMBLE_SOURCE "/examples/*.c", 0, NULL, &sources) == 0);
    for (size_t i = 0; i < sources.gl_pathc; i++) {
        const char *name = strrchr(sources.gl_pathv[i], '/');
        const char *program = arena_format(&arena, AMBLE_EXAMPLES "%.*s", (int)strlen(name) - 2, name);
        const Outcome outcome = run_program(&arena, (const char *[]){program, AMBLE_STARTER_PACK, NULL});
        cr_assert(outcome.status == 0 && outcome.output[0], "%s: %s%s", name, outcome.output,
                  outcome.messages);
    }
    globfree(&sources);
    arena_free(&arena);
}

/// The same program, with Quaternius's clips under the names that it asks for.
Test(examples, the_combo_lands_with_a_users_own_sword_clips)
{
    Arena arena = {0};
    const char *manifest = arena_format(
        &arena,
        "{'version': 2, 'starter_clips': false, 'mirror': false, 'character': {'path': '%s', 'clips': ["
        " {'animation': 'Sword_Attack_RM', 'name': 'sword.combo', 'events': ["
        "  {'name': 'approach', 'time': 0.1, 'duration': 0.35}, {'name': 'hit', 'time': 0.33, 'duration': "
        "0.2},"
        "  {'name': 'cancel', 'time': 0.55, 'duration': 0.25}], 'sections': {'recover': {'from': 0.8},"
        "  'first': {'to': 0.8, 'next': 'recover'}, 'second': {'from': 0.1, 'to': 0.8, 'next': 'recover'},"
        "  'third': {'from': 0.1, 'to': 0.8, 'next': 'recover'}}},"
        " {'animation': 'Hit_Chest', 'name': 'flinch.front', 'additive': {'clip': 'Idle_Loop'}},"
        " {'animation': 'Hit_Head', 'name': 'flinch.left', 'additive': {'time': 0, 'space': 'mesh'}},"
        " {'animation': 'Death01', 'name': 'death'}]},"
        " 'overlays': {'sword': {'hand': 'right', 'relaxed': 'Sword_Idle'}},"
        " 'sockets': {'sword.tip': {'overlay': 'sword', 'position': [0, 0, 0.85]}}}",
        test_data(&arena, "characters/quaternius/AnimationLibrary_Godot_Standard.gltf"));
    const Outcome bake =
        succeeded(AMBLE(&arena, "bake", scratch_json(&arena, "m.json", manifest), "-o", "m.amble"));
    CHECK_CONTAINS(bake.messages, "additive montage");
    const Outcome fight =
        succeeded(run_program(&arena, (const char *[]){AMBLE_EXAMPLES "/combo", "m.amble", NULL}));
    CHECK_CONTAINS(fight.output, "After 3 hits, the target is dead.");
    arena_free(&arena);
}
