// Tests of `amble inspect` on characters and animation files.
#include "support/program.h"

#include <jansson.h>

/// A stick figure in inches, with one name that would clear a terminal.
static const char STICK_BVH[] = "HIERARCHY\nROOT Hips\n{\nOFFSET 0 37 0\nCHANNELS 1 Yrotation\n"
                                "JOINT Chest\n{\nOFFSET 0 18 0\nCHANNELS 0\n"
                                "JOINT Head\x1b[2J\n{\nOFFSET 0 8 0\nCHANNELS "
                                "0\n}\n%s%s}\n%s%s}\nMOTION\nFrames: 2\nFrame Time: 0.5\n0\n0\n";

static const char *limb(Arena *arena, const char *name, const char *start, const char *bone)
{
    return arena_format(arena,
                        "JOINT %s1\n{\nOFFSET %s\nCHANNELS 0\nJOINT %s2\n{\nOFFSET %s\nCHANNELS 0\n"
                        "JOINT %s3\n{\nOFFSET %s\nCHANNELS 0\n}\n}\n}\n",
                        name, start, name, bone, name, bone);
}

static const char *stick_file(Arena *arena, bool legs)
{
    return scratch_file(arena, "stick.bvh",
                        arena_format(arena, STICK_BVH, limb(arena, "a", "7 0 0", "11 0 0"),
                                     limb(arena, "b", "-7 0 0", "-11 0 0"),
                                     legs ? limb(arena, "c", "4 0 0", "0 -17 0") : "",
                                     legs ? limb(arena, "d", "-4 0 0", "0 -17 0") : ""));
}

Test(inspect_source, says_what_was_guessed_and_how_to_correct_it)
{
    Arena arena = {0};
    const Outcome outcome = AMBLE(&arena, "inspect", stick_file(&arena, true));
    CHECK(outcome.status == 0);
    CHECK_CONTAINS(outcome.output, "Unit: 0.0254 m, guessed");
    CHECK_CONTAINS(outcome.output, "leftFoot, from the shape");
    CHECK_CONTAINS(outcome.output, "Head\\x1b[2J");
    CHECK_CONTAINS(outcome.output, "No toes");
    CHECK_CONTAINS(outcome.output, "\"up\": \"+y\", \"bones\": {\"hips\": \"Hips\"}");
    arena_free(&arena);
}

Test(inspect_source, writes_json)
{
    Arena arena = {0};
    json_t *root = json_loads(AMBLE(&arena, "inspect", stick_file(&arena, true), "--json").output, 0, NULL);
    json_t *joints;
    int hand;
    double duration;
    CHECK(json_unpack(root, "{s:o, s:{s:i}, s:[{s:F}]}", "joints", &joints, "roles", "rightHand", &hand,
                      "clips", "duration", &duration) == 0);
    cr_assert_str_eq(json_string_value(json_array_get(joints, (size_t)hand)), "b3");
    CHECK_NEAR(duration, 0.5, 1e-6);
    json_decref(root);
    arena_free(&arena);
}

Test(inspect_source, lists_the_joints_of_what_is_no_humanoid_and_fails)
{
    Arena arena = {0};
    const Outcome outcome = AMBLE(&arena, "inspect", stick_file(&arena, false));
    CHECK(outcome.status == 1);
    CHECK_CONTAINS(outcome.output, "9 joints");
    CHECK_CONTAINS(outcome.messages, "stick.bvh: not a humanoid");
    arena_free(&arena);
}
