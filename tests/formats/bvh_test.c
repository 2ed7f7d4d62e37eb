#include "formats/sample.h"

#include "formats/common/scanner.h"
#include "formats/io/encoding.h"

#include <string.h>

static void check_arm(Arena *arena, const Scene *scene)
{
    CHECK(scene->node_count == 3 && !scene->units_known);
    CHECK_VEC3(scene->nodes[2].tip, vec3(0, 0, 3), 0);
    CHECK_NEAR(scene->animations[0].end, 1, 0);
    CHECK_VEC3(node_position(arena, scene, -1, 0, "rig:Base"), vec3(0, 5, 0), 0);
    CHECK_VEC3(node_position(arena, scene, 0, 0, "Hand"), vec3(1, 12, 23), 1e-5);
    CHECK_VEC3(node_position(arena, scene, 0, 0.5f, "Upper arm"), vec3(5, 2, -0.5f), 1e-5);
    CHECK_VEC3(node_position(arena, scene, 0, 0.25f, "Upper arm"), vec3(8 - sqrtf(50), 2 + sqrtf(50), 1.25f),
               1e-4);
    // The channel that is listed last turns first: up by 30 degrees, then left by 90.
    CHECK_VEC3(node_position(arena, scene, 0, 1, "Hand"), vec3(sqrtf(300), 20, 0), 1e-4);
}

Test(bvh, ordinary_variations_read_as_the_clean_file_does)
{
    static const char *const edits[][2] = {
        {"\n", "\n"},
        {"\n", "\r\n"},
        {"\n", "\r"},
        {"\n", " \t\n\n"},
        {"\t", ""},
        {" 0", "\t 0"},
        {"HIERARCHY", "\xEF\xBB\xBFHIERARCHY"},
        {"End Site", "end site tip"},
        {"rotation", "ROTATION"},
        {"Base\n{\n", "Base { "},
        {"Frames: 3", "Frames :3"},
        {"JOINT Hand", "JOINT\nHand"},
        {"\t\t\tCHANNELS 0\n", ""},
        {"1 2 3 0", "1 2 3\n0"},
        {"+0.0\n", "0"},
        {"+0.0\n", "0\x1a"},
        {"+0.0\n", "0\r\n\x1a\x1a\r\n"},
    };
    Arena arena = {0};
    const char *clean = file_text(&arena, SAMPLE_BVH);
    for (size_t i = 0; i < sizeof edits / sizeof edits[0]; i++) {
        const Scene scene = must_read(&arena, "Arm.BVH", replaced(&arena, clean, edits[i][0], edits[i][1]));
        check_arm(&arena, &scene);
        cr_assert_str_eq(scene.animations[0].name, "Arm");
    }
    const Scene by_content = must_read(&arena, "arm.txt", clean);
    check_arm(&arena, &by_content);
    arena_free(&arena);
}

Test(bvh, other_encodings_become_utf8)
{
    Arena arena = {0};
    const char *latin = replaced(&arena, file_text(&arena, SAMPLE_BVH), "Upper arm", "\xC9paule");
    cr_assert_str_eq(must_read(&arena, "latin.bvh", latin).nodes[1].name, "\xC3\x89paule");
    for (int big_endian = 0; big_endian < 2; big_endian++) {
        const size_t size = 2 + 2 * strlen(latin);
        unsigned char *wide = ARENA_ARRAY(&arena, unsigned char, size + 1);
        wide[big_endian] = 0xFF;
        wide[!big_endian] = 0xFE;
        for (size_t i = 0; latin[i]; i++)
            wide[2 + 2 * i + big_endian] = (unsigned char)latin[i];
        Scene scene;
        CHECK(scene_parse(&arena, "wide.bvh", (Bytes){wide, size}, NULL, &scene, NULL));
        cr_assert_str_eq(scene.nodes[1].name, "\xC3\x89paule");
    }
    arena_free(&arena);
}

Test(bvh, a_name_that_is_not_utf8_is_read_as_windows_1252)
{
    static const char *const names[][2] = {{"\x8Cil d\x92or", "Œil d’or"},
                                           {"Œil d’or 左", "Œil d’or 左"},
                                           {"\xC9\x92 \x80", "É’ €"},
                                           {"a\x81z", "a\uFFFDz"}};
    Arena arena = {0};
    for (size_t i = 0; i < sizeof names / sizeof names[0]; i++) {
        const char *text = replaced(&arena, file_text(&arena, SAMPLE_BVH), "Upper arm", names[i][0]);
        CHECK_TEXT(must_read(&arena, "a.bvh", text).nodes[1].name, names[i][1]);
    }
    arena_free(&arena);
}

Test(bvh, utf16_has_its_pairs_joined_and_its_faults_replaced)
{
    static const unsigned char wide[] = {0xFE, 0xFF, 0xD8, 0x3D, 0xDE, 0x00, 0xDC,
                                         0x00, 0,    'a',  0xD8, 0x3D, 0};
    Arena arena = {0};
    CHECK_TEXT((const char *)encoding_decode_file(&arena, (Bytes){wide, sizeof wide}).data,
               "\U0001F600\uFFFDa\uFFFD");
    arena_free(&arena);
}

Test(bvh, positions_replace_the_offset_unless_they_are_near_zero)
{
    const char *format =
        "HIERARCHY ROOT a\n{ OFFSET 0 7 0 JOINT b\n{ OFFSET 0 10 0 CHANNELS 1 Yposition } }\n"
        "MOTION Frames: 2 Frame Time: 1\n%d\n%d\n";
    Arena arena = {0};
    const Scene replacing = must_read(&arena, "a.bvh", arena_format(&arena, format, 10, 12));
    const Scene adding = must_read(&arena, "b.bvh", arena_format(&arena, format, 0, 2));
    CHECK_VEC3(node_position(&arena, &replacing, 0, 1, "b"), vec3(0, 19, 0), 0);
    CHECK_VEC3(node_position(&arena, &adding, 0, 1, "b"), vec3(0, 19, 0), 0);
    CHECK(replacing.note_count == 0 && adding.note_count == 1);
    arena_free(&arena);
}

Test(bvh, faults_name_their_line_and_cause)
{
    static const char *const faults[][3] = {
        {"Frames: 3", "Frames: 2", "line 22: the file promises 2 frames but holds 3"},
        {"Frames: 3", "Frames: 4", "line 22: the file promises 4 frames but holds 3"},
        {"Frames: 3", "Frames: 4000000000", "line 22: the number of frames is 4000000000"},
        {"Frames: 3", "Frames: -3", "line 22: the number of frames is -3"},
        {"Time: 0.5", "Time: 0", "line 23: the Frame Time is 0"},
        {"Time: 0.5", "Time: 1e9", "past the limit of 7200 seconds"},
        {"Time: 0.5", "Time: 0,5", "decimal point"},
        {"1.5e1 ", "1.5e1\xC2\xA0", "no-break spaces"},
        {"1.5e1", "nan", "line 25: expected a finite number, but found \"nan\""},
        {"1.5e1", "1e39", "line 25: expected a finite number"},
        {"1.5e1 ", "", "line 25: the frame has 8 numbers, but the skeleton has 9 channels"},
        {"0\n1.5e1", "0 1.5e1\n", "line 24: the frame has 10 numbers"},
        {"CHANNELS 3 Y", "CHANNELS 3 W", "line 9: expected a channel such as"},
        {"}\nMOTION", "MOTION", "line 20: expected \"JOINT\", \"End Site\" or \"}\""},
    };
    Arena arena = {0};
    const char *clean = file_text(&arena, SAMPLE_BVH);
    for (size_t i = 0; i < sizeof faults / sizeof faults[0]; i++)
        CHECK_CONTAINS(must_refuse(&arena, "bad.bvh", replaced(&arena, clean, faults[i][0], faults[i][1])),
                       faults[i][2]);
    arena_free(&arena);
}

Test(bvh, every_truncation_before_the_last_number_is_refused)
{
    Arena arena = {0};
    const char *clean = file_text(&arena, SAMPLE_BVH);
    for (int size = 1; size <= strrchr(clean, '+') - clean; size++) {
        const Bytes cut = {(unsigned char *)arena_format(&arena, "%.*s", size, clean), (size_t)size};
        Scene scene;
        amble_error error = {""};
        CHECK(!scene_parse(&arena, "cut.bvh", cut, NULL, &scene, &error));
        CHECK_CONTAINS(error.message, "cut.bvh: line ");
    }
    arena_free(&arena);
}

Test(bvh, endless_nesting_is_refused)
{
    const char *joint = "JOINT j\n{ OFFSET 0 1 0\n";
    Arena arena = {0};
    char *joints = ARENA_ARRAY(&arena, char, MAX_NESTING *strlen(joint) + 1);
    for (char *at = joints; at < joints + MAX_NESTING * strlen(joint);)
        at = stpcpy(at, joint);
    const char *text = arena_format(&arena, "HIERARCHY ROOT r\n{ OFFSET 0 0 0 %s", joints);
    CHECK_CONTAINS(must_refuse(&arena, "deep.bvh", text), "nested 1024 deep");
    arena_free(&arena);
}

Test(bvh, numbers_agree_with_the_c_library)
{
    Random random = {5};
    for (int i = 0; i < 20000; i++) {
        const double value = random_range(&random, -1, 1) * pow(10, (int)random_range(&random, -30, 30));
        char text[128];
        const int length = snprintf(text, sizeof text, i % 2 ? "%.*f" : "%.*E", i % 23, value);
        Scanner scanner = scanner_start((Bytes){(unsigned char *)text, (size_t)length});
        double number;
        CHECK(scanner_number(&scanner, &number) && scanner.at == scanner.end);
        CHECK_NEAR(number, strtod(text, NULL), 1e-14 * fabs(value));
    }
}
