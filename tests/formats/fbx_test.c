#include "formats/sample.h"

/// A joint with a child 100 units along X. It takes the settings, the properties of each, then further
/// objects and connections.
static const char FBX[] = "; FBX 7.4.0 project file\n"
                          "FBXHeaderExtension: {\nFBXVersion: 7400\n}\n"
                          "GlobalSettings: {\nProperties70: {\n%s}\n}\n"
                          "Objects: {\n"
                          "Model: 1, \"Model::Base\", \"LimbNode\" {\nVersion: 232\nProperties70: {\n%s}\n}\n"
                          "Model: 2, \"Model::Tip\", \"LimbNode\" {\nVersion: 232\nProperties70: {\n%s"
                          "P: \"Lcl Translation\", \"Lcl Translation\", \"\", \"A\",100,0,0\n}\n}\n"
                          "%s}\n"
                          "Connections: {\nC: \"OO\",1,0\nC: \"OO\",2,1\n%s}\n";

#define VECTOR(name, numbers) "P: \"" name "\", \"Vector3D\", \"Vector\", \"\"," numbers "\n"
#define INTEGER(name, number) "P: \"" name "\", \"int\", \"Integer\", \"\"," number "\n"

/// A curve for Z that goes from 0 to 90 in a second, and what connects it to the base's rotation.
static const char TURN[] = "AnimationStack: 3, \"AnimStack::Turn\", \"\" {\n}\n"
                           "AnimationLayer: 4, \"AnimLayer::Layer\", \"\" {\n}\n"
                           "AnimationCurveNode: 5, \"AnimCurveNode::R\", \"\" {\n}\n"
                           "AnimationCurve: 6, \"AnimCurve::\", \"\" {\nKeyTime: *2 {\na: "
                           "0,46186158000\n}\nKeyValueFloat: *2 {\na: 0,90\n}\n}\n";
static const char TURN_BASE[] =
    "C: \"OO\",4,3\nC: \"OO\",5,4\nC: \"OP\",5,1, \"Lcl Rotation\"\nC: \"OP\",6,5, \"d|Z\"\n";

static Scene turning(Arena *arena, const char *base)
{
    return must_read(arena, "a.fbx", arena_format(arena, FBX, "", base, "", TURN, TURN_BASE));
}

Test(fbx, units_and_axes_are_applied)
{
    const char *settings = INTEGER("UpAxis", "2") INTEGER("FrontAxis", "1")
        INTEGER("FrontAxisSign", "-1") "P: \"UnitScaleFactor\", \"double\", \"Number\", \"\",2.54\n";
    Arena arena = {0};
    const Scene scene =
        must_read(&arena, "a.fbx",
                  arena_format(&arena, FBX, settings, VECTOR("Lcl Translation", "0,10,20"), "", "", ""));
    CHECK(scene.units_known && scene.node_count == 3 && scene.nodes[2].is_joint);
    CHECK_VEC3(node_position(&arena, &scene, -1, 0, "Tip"), vec3(2.54f, 0.508f, -0.254f), 1e-5);
    arena_free(&arena);
}

/// FBX turns about X, then Y, then Z.
static Quat euler(float x, float y, float z)
{
    return quat_mul(quat_from_axis_angle(VEC3_FORWARD, z * DEGREES),
                    quat_mul(quat_from_yaw(y * DEGREES), quat_from_axis_angle(VEC3_LEFT, x * DEGREES)));
}

Test(fbx, a_rotation_is_pre_times_own_times_the_inverse_of_post)
{
    Arena arena = {0};
    const Scene scene = turning(&arena, VECTOR("Lcl Translation", "0,200,0") VECTOR(
                                            "PreRotation", "70,-20,10") VECTOR("PostRotation", "15,40,-25"));
    CHECK(scene.node_count == 3);
    for (int animation = -1; animation <= 0; animation++) {
        const Quat own = euler(0, 0, animation < 0 ? 0 : 36);
        const Quat whole = quat_mul(quat_mul(euler(70, -20, 10), own), quat_inverse(euler(15, 40, -25)));
        CHECK_VEC3(node_position(&arena, &scene, animation, 0.4f, "Tip"),
                   vec3_add(vec3(0, 2, 0), quat_rotate(whole, VEC3_LEFT)), 1e-5);
    }
    arena_free(&arena);
}

Test(fbx, a_node_swings_about_its_pivot_along_an_arc)
{
    Arena arena = {0};
    const Scene scene = turning(&arena, VECTOR("RotationPivot", "-100,0,0") VECTOR("PostRotation", "0,0,30"));
    CHECK_VEC3(node_position(&arena, &scene, 0, 0.5f, "Tip"),
               vec3(2 * cosf(15 * DEGREES) - 1, 2 * sinf(15 * DEGREES), 0), 1e-4);
    CHECK(scene.note_count == 1);
    CHECK_CONTAINS(scene.notes[0], "keys far apart");
    arena_free(&arena);
}

Test(fbx, scale_compensation_is_exact_when_even_and_noted_when_not)
{
    const char *tip = INTEGER("InheritType", "2") VECTOR("Lcl Rotation", "0,0,45");
    Arena arena = {0};
    const Scene even = must_read(&arena, "a.fbx",
                                 arena_format(&arena, FBX, "", VECTOR("Lcl Scaling", "4,4,4"), tip, "", ""));
    CHECK_VEC3(node_position(&arena, &even, -1, 0, "Tip"), vec3(4, 0, 0), 1e-5);
    CHECK_VEC3(even.nodes[2].local.scale, vec3(0.25f, 0.25f, 0.25f), 1e-6);
    const Scene uneven = must_read(
        &arena, "b.fbx", arena_format(&arena, FBX, "", VECTOR("Lcl Scaling", "4,1,1"), tip, "", ""));
    CHECK(even.note_count == 0 && uneven.note_count == 1);
    CHECK_CONTAINS(uneven.notes[0], "\"Base\" is scaled unevenly");
    arena_free(&arena);
}

Test(fbx, a_skinned_quad_takes_its_geometric_transform_and_finds_its_texture)
{
    const char *objects =
        "Geometry: 3, \"Geometry::\", \"Mesh\" {\nVertices: *12 {\na: 0,0,0,100,0,0,100,100,0,0,100,0\n}\n"
        "PolygonVertexIndex: *4 {\na: 0,1,2,-4\n}\n"
        "LayerElementMaterial: 0 {\nMappingInformationType: \"AllSame\"\n"
        "ReferenceInformationType: \"IndexToDirect\"\nMaterials: *1 {\na: 0\n}\n}\n"
        "Layer: 0 {\nLayerElement: {\nType: \"LayerElementMaterial\"\nTypedIndex: 0\n}\n}\n}\n"
        "Deformer: 4, \"Deformer::\", \"Skin\" {\n}\n"
        "Deformer: 5, \"SubDeformer::\", \"Cluster\" {\nIndexes: *1 {\na: 0\n}\nWeights: *1 {\na: 1\n}\n"
        "Transform: *16 {\na: 1,0,0,0,0,1,0,0,0,0,1,0,-100,0,0,1\n}\n"
        "TransformLink: *16 {\na: 1,0,0,0,0,1,0,0,0,0,1,0,100,0,0,1\n}\n}\n"
        "Material: 6, \"Material::\", \"\" {\n}\n"
        "Texture: 7, \"Texture::\", \"\" {\nRelativeFilename: \"C:\\art\\skin.png\"\n}\n";
    const char *connections = "C: \"OO\",3,1\nC: \"OO\",4,3\nC: \"OO\",5,4\nC: \"OO\",2,5\nC: \"OO\",6,1\n"
                              "C: \"OP\",7,6, \"DiffuseColor\"\n";
    Arena arena = {0};
    const char *text =
        arena_format(&arena, FBX, "", VECTOR("GeometricTranslation", "0,0,50"), "", objects, connections);
    const Scene bare = must_read(&arena, "a.fbx", text);
    CHECK(bare.mesh.vertex_count == 4 && bare.mesh.index_count == 6 && bare.note_count == 1);
    CHECK_CONTAINS(bare.notes[0], "skin.png\" is missing");
    CHECK_VEC3(node_position(&arena, &bare, -1, 0, "Tip"), vec3(1, 0, 0), 1e-6);
    const Vec3 *corners = corner_positions(&arena, &bare, -1, 0);
    for (int i = 0; i < 6; i++)
        CHECK_NEAR(corners[i].z, 0.5, 1e-6);
    CHECK_VEC3(corners[0], vec3(0, 0, 0.5f), 1e-6);

    scratch_file(&arena, "skin.png", "\x89PNG\r\n\x1A\n and the rest");
    CHECK(must_read(&arena, "a.fbx", text).mesh.parts[0].image == 0);
    arena_free(&arena);
}

Test(fbx, faults_are_refused_with_a_fix)
{
    Arena arena = {0};
    const char *clean = arena_format(&arena, FBX, "", "", "", "", "");
    CHECK_CONTAINS(must_refuse(&arena, "old.fbx", replaced(&arena, clean, "7400", "6100")), "FBX 6 or older");
    CHECK_CONTAINS(must_refuse(&arena, "cut.fbx", arena_format(&arena, "%.170s", clean)), "export it again");
    CHECK_CONTAINS(
        must_refuse(&arena, "cycle.fbx", arena_format(&arena, FBX, "", "", "", "", "C: \"OO\",1,2\n")),
        "cycle");
    CHECK_CONTAINS(
        must_refuse(&arena, "axes.fbx", arena_format(&arena, FBX, INTEGER("UpAxis", "0"), "", "", "", "")),
        "UpAxis");
    arena_free(&arena);
}

// The bounds are what three.js's own FBX reader gives.
Test(fbx, a_real_character_stands_on_the_floor_in_its_skin)
{
    Arena arena = {0};
    const Scene scene = must_read_file(&arena, test_data(&arena, "characters/pab/arnaud.fbx"));
    const Vec3 *corners = corner_positions(&arena, &scene, -1, 0);
    float low = INFINITY;
    float high = -INFINITY;
    for (int i = 0; i < scene.mesh.index_count; i++) {
        low = minimum(low, corners[i].y);
        high = maximum(high, corners[i].y);
    }
    CHECK_NEAR(low, -0.0007, 1e-4);
    CHECK_NEAR(high, 1.8306, 1e-4);
    arena_free(&arena);
}
