// FBX's two encodings, its node tree and its transform stack.
#include "core/support/geometry.h"
#include "formats/fbx/transform.h"
#include "formats/fbx_binary.h"
#include "formats/fbx_sample.h"

#include <string.h>

static const char *sample_text(Arena *arena)
{
    Bytes bytes;
    CHECK(file_read(arena, SAMPLE_FBX, MAX_FILE_BYTES, &bytes, NULL));
    return (const char *)bytes.data;
}

static void check_same(Arena *arena, const Scene *got, const Scene *want)
{
    CHECK(got->node_count == 4 && got->animation_count == 1 && got->mesh.index_count == 3);
    CHECK_TEXT(got->animations[0].name, "Wave");
    for (int step = 0; step <= 40; step++) {
        const Vec3 *corners = corner_positions(arena, got, 0, (float)step / 20);
        const Vec3 *wanted = corner_positions(arena, want, 0, (float)step / 20);
        for (int i = 0; i < 3; i++)
            CHECK_VEC3(corners[i], wanted[i], 1e-6);
    }
}

Test(fbx, binary_files_and_text_as_people_save_it_give_one_scene)
{
    Arena arena = {0};
    const char *text = sample_text(&arena);
    const Scene clean = must_read_file(&arena, SAMPLE_FBX);
    for (int version = 7400; version <= 7500; version += 100) {
        Scene binary;
        CHECK(scene_parse(&arena, "a.fbx", fbx_as_binary(&arena, text, version), NULL, &binary, NULL));
        check_same(&arena, &binary, &clean);
    }
    const char *variants[] = {replaced(&arena, text, "\n", "\r\n"), replaced(&arena, text, "\n", "\r"),
                              replaced(&arena, text, ",0,", ",\n0,"),
                              arena_format(&arena, "\xEF\xBB\xBF%s\x1A", text)};
    for (size_t i = 0; i < sizeof variants / sizeof variants[0]; i++) {
        const Scene variant = must_read(&arena, "a.fbx", variants[i]);
        check_same(&arena, &variant, &clean);
    }
    arena_free(&arena);
}

Test(fbx, a_file_cut_short_anywhere_before_its_last_connection_is_refused)
{
    Arena arena = {0};
    const char *text = replaced(&arena, sample_text(&arena),
                                "Takes: {\n\tTake: \"Wave\" {\n\t\tLocalTime: 0,282240000\n\t}\n}\n", "");
    const Bytes binary = fbx_as_binary(&arena, text, 7400);
    const Bytes files[] = {{(const unsigned char *)text, strlen(text) - strlen("\n")},
                           {binary.data, binary.size - 13}};
    for (int file = 0; file < 2; file++) {
        for (size_t size = 1; size <= files[file].size; size += size + 7 < files[file].size ? 7 : 1) {
            Arena scratch = {0};
            unsigned char *cut =
                memcpy(ARENA_ARRAY(&scratch, unsigned char, size + 1), files[file].data, size);
            Scene scene;
            const bool read = scene_parse(&scratch, "a.fbx", (Bytes){cut, size},
                                          &(ReadOptions){.skip_mesh = true}, &scene, NULL);
            CHECK(read == (size == files[file].size));
            arena_free(&scratch);
        }
    }
    arena_free(&arena);
}

static const char *refusal(Arena *arena, FbxParts parts)
{
    return must_refuse(arena, "a.fbx", fbx_text(arena, parts));
}

Test(fbx, faults_are_refused_with_a_place_and_a_fix)
{
    Arena arena = {0};
    const char *clean = fbx_text(&arena, (FbxParts){0});
    CHECK_CONTAINS(must_refuse(&arena, "old.fbx", replaced(&arena, clean, "7400", "6100")),
                   "FBX 2011 or later");
    CHECK_CONTAINS(must_refuse(&arena, "cut.fbx", arena_format(&arena, "%.170s", clean)),
                   "line 12: the file ends");
    CHECK_CONTAINS(refusal(&arena, (FbxParts){.connections = CONNECT(1, 2)}), "\"Base\" form a cycle");
    CHECK_CONTAINS(refusal(&arena, (FbxParts){.settings = PROPERTY("UpAxis", "0")}), "UpAxis");
    CHECK_CONTAINS(refusal(&arena, (FbxParts){.base = PROPERTY("Lcl Translation", "1.#QNAN,0,0")}),
                   "\"Base\" is not finite");
    CHECK_CONTAINS(refusal(&arena, (FbxParts){.objects = OBJECT("Model", 2, "Other", "Null", "")}),
                   "have the ID 2");
    CHECK(fbx_scene(&arena, (FbxParts){.objects = OBJECT("Model", 2, "Tip", "LimbNode", "")}).node_count ==
          3);
    arena_free(&arena);
}

Test(fbx, input_past_a_limit_is_refused_before_it_is_unpacked)
{
    Arena arena = {0};
    const char *nested = "";
    for (int depth = 0; depth < 40; depth++)
        nested = arena_format(&arena, "A: {\n%s}\n", nested);
    CHECK_CONTAINS(refusal(&arena, (FbxParts){.sections = nested}), "nested 32 deep");

    // A deflated array that claims to hold two thousand million numbers.
    const Bytes binary =
        fbx_as_binary(&arena, fbx_text(&arena, (FbxParts){.sections = ARRAY("Bomb", 1, "7")}), 7400);
    unsigned char *bytes = ARENA_COPY(&arena, unsigned char, binary.data, binary.size + 1);
    size_t name = 0;
    while (memcmp(bytes + name, "Bombi", 5) != 0)
        name++;
    bytes[name + 8] = 0x78;
    Scene scene;
    amble_error error;
    CHECK(!scene_parse(&arena, "a.fbx", (Bytes){bytes, binary.size}, NULL, &scene, &error));
    CHECK_CONTAINS(error.message, "512 MiB when decompressed");
    arena_free(&arena);
}

Test(fbx, units_and_axes_are_applied)
{
    Arena arena = {0};
    const Scene scene = fbx_scene(
        &arena, (FbxParts){.settings = PROPERTY("UpAxis", "2") PROPERTY("FrontAxis", "1")
                               PROPERTY("FrontAxisSign", "-1") PROPERTY("UnitScaleFactor", "2.54"),
                           .base = PROPERTY("Lcl Translation", "0,10,20") PROPERTY("InheritType", "2")});
    CHECK(scene.units_known && scene.node_count == 3 && scene.nodes[2].is_joint);
    CHECK_VEC3(node_position(&arena, &scene, -1, 0, "Tip"), vec3(2.54f, 0.508f, -0.254f), 1e-5);
    arena_free(&arena);
}

static Matrix moving(Vec3 by)
{
    return matrix_from_transform((Transform){by, QUAT_IDENTITY, VEC3_ONE});
}

static Matrix turning(Quat by)
{
    return matrix_from_transform((Transform){VEC3_ZERO, by, VEC3_ONE});
}

static Quat in_order(Vec3 degrees, int order)
{
    static const char *const entries[] = {"xyz", "xzy", "yzx", "yxz", "zxy", "zyx"};
    Quat rotation = QUAT_IDENTITY;
    for (const char *axis = entries[order]; *axis; axis++)
        rotation = quat_mul(
            euler(*axis == 'x' ? degrees.x : 0, *axis == 'y' ? degrees.y : 0, *axis == 'z' ? degrees.z : 0),
            rotation);
    return rotation;
}

// The product of matrices is the one in Autodesk's documentation.
Test(fbx, a_stack_is_the_product_of_its_eleven_matrices)
{
    static const char *const names[] = {"Lcl Translation", "RotationOffset", "RotationPivot",
                                        "PreRotation",     "Lcl Rotation",   "PostRotation",
                                        "ScalingOffset",   "ScalingPivot",   "Lcl Scaling"};
    Random random = {15};
    for (int trial = 0; trial < 24; trial++) {
        Arena arena = {0};
        Vec3 v[9];
        const char *base = arena_format(&arena, PROPERTY("RotationOrder", "%d"), trial % 6);
        for (int i = 0; i < 9; i++) {
            v[i] = random_vec3(&random, i == 8 ? 2 : 170);
            base = arena_format(&arena, "%s" PROPERTY("%s", "%.9g,%.9g,%.9g"), base, names[i], v[i].x, v[i].y,
                                v[i].z);
        }
        const Matrix factors[] = {moving(v[0]),
                                  moving(v[1]),
                                  moving(v[2]),
                                  turning(in_order(v[3], 0)),
                                  turning(in_order(v[4], trial % 6)),
                                  turning(quat_inverse(in_order(v[5], 0))),
                                  moving(vec3_scale(v[2], -1)),
                                  moving(v[6]),
                                  moving(v[7]),
                                  matrix_from_transform((Transform){VEC3_ZERO, QUAT_IDENTITY, v[8]}),
                                  moving(vec3_scale(v[7], -1))};
        Vec3 tip = {100, 0, 0};
        for (int i = 10; i >= 0; i--)
            tip = matrix_point(&factors[i], tip);
        const Scene scene = fbx_scene(&arena, (FbxParts){.base = base});
        CHECK_VEC3(node_position(&arena, &scene, -1, 0, "Tip"), vec3_scale(tip, 0.01f), 1e-4);
        arena_free(&arena);
    }
}

Test(fbx, euler_angles_are_found_again_in_every_order_and_at_gimbal_lock)
{
    Random random = {16};
    for (int trial = 0; trial < 3000; trial++) {
        const Vec3 steps = random_vec3(&random, 2.4f);
        const Quat right_angles = euler(90 * roundf(steps.x), 90 * roundf(steps.y), 90 * roundf(steps.z));
        const Quat rotation = trial % 12 < 6 ? random_quat(&random) : right_angles;
        CHECK_NEAR(quat_angle(in_order(fbx_quat_to_euler(rotation, trial % 6), trial % 6), rotation), 0,
                   1e-5);
    }
}

Test(fbx, pre_rotations_and_orders_count_only_where_the_node_or_its_template_allows)
{
    const char *off = "Definitions: {\nObjectType: \"Model\" {\nPropertyTemplate: \"FbxNode\" {\n" PROPERTIES(
        PROPERTY("RotationActive", "0")) "}\n}\n}\n";
#define TURNED \
    PROPERTY("PreRotation", "0,0,30") PROPERTY("RotationOrder", "5") PROPERTY("Lcl Rotation", "90,0,90")
    Arena arena = {0};
    const Scene own = fbx_scene(&arena, (FbxParts){.base = TURNED PROPERTY("RotationActive", "0")});
    const Scene inherited = fbx_scene(&arena, (FbxParts){.base = TURNED, .sections = off});
    const Scene on =
        fbx_scene(&arena, (FbxParts){.base = TURNED PROPERTY("RotationActive", "1"), .sections = off});
    CHECK_VEC3(node_position(&arena, &own, -1, 0, "Tip"), VEC3_UP, 1e-5);
    CHECK_VEC3(node_position(&arena, &inherited, -1, 0, "Tip"), VEC3_UP, 1e-5);
    CHECK_VEC3(node_position(&arena, &on, -1, 0, "Tip"), VEC3_FORWARD, 1e-5);
    arena_free(&arena);
}

Test(fbx, each_way_of_inheriting_an_uneven_scale_is_exact)
{
    // The tip is turned by 45 degrees under a base that is stretched along X, and has a child a metre further
    // on.
    const float diagonal = sqrtf(0.5f);
    const Vec3 reaches[] = {
        {4 * diagonal, 4 * diagonal, 0}, {4 * diagonal, diagonal, 0}, {diagonal, diagonal, 0}};
    for (int trial = 0; trial < 4; trial++) {
        Arena arena = {0};
        const int inheritance = int_min(trial, 2);
        const int stretch = trial < 3 ? 4 : 0;
        const Scene scene = fbx_scene(
            &arena, (FbxParts){.base = arena_format(&arena, PROPERTY("Lcl Scaling", "%d,1,1"), stretch),
                               .tip = arena_format(
                                   &arena, PROPERTY("InheritType", "%d") PROPERTY("Lcl Rotation", "0,0,45"),
                                   inheritance),
                               .objects = OBJECT("Model", 3, "End", "Null",
                                                 PROPERTIES(PROPERTY("Lcl Translation", "100,0,0"))),
                               .connections = CONNECT(3, 2)});
        CHECK_VEC3(node_position(&arena, &scene, -1, 0, "End"),
                   vec3_add(vec3((float)stretch, 0, 0), reaches[inheritance]), 1e-5);
        CHECK(scene.note_count == 0 && !scene.nodes[3].is_joint);
        arena_free(&arena);
    }
}

Test(fbx, names_stay_text)
{
    Arena arena = {0};
    const Scene scene = fbx_scene(
        &arena, (FbxParts){.objects = OBJECT("Model", 3, "rig::a; {&quot;\xE9&quot;}", "Null", "")});
    CHECK_TEXT(scene.nodes[3].name, "rig::a; {\"\xC3\xA9\"}");
    arena_free(&arena);
}
