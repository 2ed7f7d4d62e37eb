// Tests of `amble pose`.
#include "cli/outputs.h"
#include "formats/sample.h"

Test(pose_command, prints_named_nodes_at_a_time_of_a_clip)
{
    Arena arena = {0};
    const char *text = replaced(&arena, file_text(&arena, SAMPLE_GLTF), "\"Hat\"", "\"a\\\"\\u001b\"");
    const char *path = scratch_file(&arena, "a.gltf", text);
    const Outcome by_name = AMBLE(&arena, "pose", path, "--clip", "Glide", "--time", "2");
    CHECK(by_name.status == 0);
    CHECK_VEC3(printed_position(by_name.output, "Tip"), vec3(0.125f, 2, 0), 0);
    CHECK_VEC3(printed_position(by_name.output, "a\"\033"), vec3(0.125f, 2, 0), 0);
    cr_assert_str_eq(AMBLE(&arena, "pose", path, "--clip", "1", "--time", "2").output, by_name.output);
    arena_free(&arena);
}

Test(pose_command, tells_bad_input_from_a_wrong_call)
{
    Arena arena = {0};
    const char *path = SAMPLE_GLTF;
    const Outcome misspelt = AMBLE(&arena, "pose", path, "--clip", "glid", "--time", "0");
    CHECK(misspelt.status == 1 && misspelt.output[0] == 0);
    CHECK_CONTAINS(misspelt.messages, "did you mean \"Glide\"");
    CHECK_CONTAINS(AMBLE(&arena, "pose", path, "--clip", "3", "--time", "0").messages, "from 0 to 2");
    CHECK(AMBLE(&arena, "pose", path).status == 2);
    arena_free(&arena);
}
