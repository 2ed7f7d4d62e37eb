// FBX's meshes: skins, blend shapes, textures and visibility.
#include "formats/fbx_sample.h"

/// A square metre in the XY plane, which faces +Z.
#define QUAD                                                                                        \
    OBJECT("Geometry", 3, "", "Mesh",                                                               \
           ARRAY("Vertices", 12, "0,0,0,100,0,0,100,100,0,0,100,0")                                 \
               ARRAY("PolygonVertexIndex", 4,                                                       \
                     "0,1,2,-4") "LayerElementMaterial: 0 {\nMappingInformationType: \"AllSame\"\n" \
                                 "ReferenceInformationType: \"IndexToDirect\"\n" ARRAY(             \
                                     "Materials", 1, "0") "}\n"                                     \
                                                          "Layer: 0 {\nLayerElement: {\nType: "     \
                                                          "\"LayerElementMaterial\"\nTypedIndex: 0\n}\n}\n")

/// Binds the quad wholly to the tip, as it stands in the zero pose.
#define SKIN                                                                \
    OBJECT("Deformer", 4, "", "Skin", "")                                   \
    OBJECT("Deformer", 5, "", "Cluster",                                    \
           ARRAY("Indexes", 4, "0,1,2,3") ARRAY("Weights", 4, "1,1,1,1")    \
               ARRAY("Transform", 16, "1,0,0,0,0,1,0,0,0,0,1,0,-100,0,0,1") \
                   ARRAY("TransformLink", 16, "1,0,0,0,0,1,0,0,0,0,1,0,100,0,0,1"))
#define SKIN_CONNECTIONS CONNECT(4, 3) CONNECT(5, 4) CONNECT(2, 5)

static Vec3 middle_of(Arena *arena, const Scene *scene)
{
    const Vec3 *corners = corner_positions(arena, scene, -1, 0);
    Vec3 sum = VEC3_ZERO;
    for (int i = 0; i < scene->mesh.index_count; i++)
        sum = vec3_add(sum, corners[i]);
    return vec3_scale(sum, 1 / (float)scene->mesh.index_count);
}

Test(fbx_mesh, a_skinned_quad_takes_its_geometric_transform_and_finds_its_texture)
{
    Arena arena = {0};
    const FbxParts parts = {
        .base = PROPERTY("GeometricTranslation", "0,0,50") PROPERTY("GeometricScaling", "1,-1,1"),
        .objects = QUAD SKIN OBJECT("Material", 6, "", "", "")
            OBJECT("Texture", 7, "", "", "RelativeFilename: \"C:\\art\\skin.png\"\n"),
        .connections = CONNECT(3, 1) SKIN_CONNECTIONS CONNECT(6, 1) DRIVE(7, 6, "DiffuseColor")};
    const Scene bare = fbx_scene(&arena, parts);
    CHECK(bare.mesh.vertex_count == 4 && bare.mesh.index_count == 6 && bare.note_count == 1);
    CHECK_CONTAINS(bare.notes[0], "skin.png\" is missing");
    CHECK_VEC3(node_position(&arena, &bare, -1, 0, "Tip"), vec3(1, 0, 0), 1e-6);
    CHECK_VEC3(middle_of(&arena, &bare), vec3(0.5f, -0.5f, 0.5f), 1e-6);
    CHECK_VEC3(bare.mesh.vertices[0].normal, VEC3_FORWARD, 1e-6);

    scratch_file(&arena, "skin.png", "\x89PNG\r\n\x1A\n and the rest");
    CHECK(fbx_scene(&arena, parts).mesh.parts[0].image == 0);
    arena_free(&arena);
}

Test(fbx_mesh, a_skin_follows_its_bone_and_not_a_mesh_of_the_same_name_wherever_that_has_moved)
{
    Arena arena = {0};
    const Scene scene = fbx_scene(
        &arena, (FbxParts){.base = PROPERTY("Lcl Translation", "0,200,0"),
                           .objects = QUAD SKIN OBJECT("Model", 6, "Tip", "Mesh",
                                                       PROPERTIES(PROPERTY("Lcl Translation", "0,0,700"))),
                           .connections = CONNECT(6, 0) CONNECT(3, 6) SKIN_CONNECTIONS});
    CHECK(scene.mesh.skin_count == 1 && scene.mesh.skin[0].joint == 2 && !scene.nodes[3].is_joint);
    CHECK_TEXT(scene.nodes[3].name, "Tip");
    CHECK_VEC3(middle_of(&arena, &scene), vec3(0.5f, 2.5f, 0), 1e-6);
    arena_free(&arena);
}

Test(fbx_mesh, instances_of_a_geometry_keep_their_own_materials)
{
    Arena arena = {0};
    const Scene scene = fbx_scene(
        &arena,
        (FbxParts){.objects = QUAD OBJECT("Material", 4, "", "",
                                          PROPERTIES("P: \"DiffuseColor\", \"Color\", \"\", \"A\",1,0,0\n"))
                       OBJECT("Material", 5, "", "",
                              PROPERTIES("P: \"DiffuseColor\", \"Color\", \"\", \"A\",0,1,0\n")),
                   .connections = CONNECT(3, 1) CONNECT(4, 1) CONNECT(3, 2) CONNECT(5, 2)});
    CHECK(scene.mesh.part_count == 2);
    CHECK_VEC3(vec3_load(scene.mesh.parts[0].color), vec3(1, 0, 0), 0);
    CHECK_VEC3(vec3_load(scene.mesh.parts[1].color), vec3(0, 1, 0), 0);
    arena_free(&arena);
}

Test(fbx_mesh, opacity_blends_and_a_texture_on_the_transparency_masks)
{
    static const struct {
        const char *opacity, *connections;
        uint32_t mode;
        float alpha;
    } rows[] = {{"0.25", "", AMBLE_ALPHA_BLEND, 0.25f},
                {"0", "", AMBLE_ALPHA_OPAQUE, 1},
                {"1", DRIVE(5, 4, "DiffuseColor"), AMBLE_ALPHA_OPAQUE, 1},
                {"1", DRIVE(5, 4, "DiffuseColor") DRIVE(5, 4, "TransparentColor"), AMBLE_ALPHA_MASK, 1}};
    for (size_t i = 0; i < sizeof rows / sizeof rows[0]; i++) {
        Arena arena = {0};
        scratch_file(&arena, "hair.png", "\x89PNG\r\n\x1A\n and the rest");
        const char *objects = arena_format(
            &arena,
            QUAD OBJECT("Material", 4, "", "", PROPERTIES("P: \"Opacity\", \"double\", \"\", \"\",%s\n"))
                OBJECT("Texture", 5, "", "", "RelativeFilename: \"hair.png\"\n"),
            rows[i].opacity);
        const char *connections = arena_format(&arena, CONNECT(3, 1) CONNECT(4, 1) "%s", rows[i].connections);
        const MeshPart part =
            fbx_scene(&arena, (FbxParts){.objects = objects, .connections = connections}).mesh.parts[0];
        CHECK(part.material.alpha_mode == rows[i].mode && part.color[3] == rows[i].alpha);
        arena_free(&arena);
    }
}

#define UV_SET(index, u)                                                                                     \
    "LayerElementUV: " #index " {\nName: \"map" #index "\"\nMappingInformationType: \"ByVertice\"\n"         \
    "ReferenceInformationType: \"Direct\"\n" ARRAY(                                                          \
        "UV", 8,                                                                                             \
        u ",0," u ",0," u ",0," u ",0") "}\n"                                                                \
                                        "Layer: " #index                                                     \
                                        " {\nLayerElement: {\nType: \"LayerElementUV\"\nTypedIndex: " #index \
                                        "\n}\n}\n"

Test(fbx_mesh, a_texture_takes_its_own_uv_set_scale_and_offset)
{
    Arena arena = {0};
    const char *objects = QUAD OBJECT("Material", 4, "", "", "") OBJECT(
        "Texture", 5, "", "",
        "RelativeFilename: \"a.png\"\n" PROPERTIES("P: \"UVSet\", \"KString\", \"\", \"\", \"map1\"\n"
                                                   "P: \"Scaling\", \"Vector\", \"\", \"A\",2,1,1\nP: "
                                                   "\"Translation\", \"Vector\", \"\", \"A\",0.5,0.25,0\n"));
    const Scene scene = fbx_scene(
        &arena, (FbxParts){.objects = replaced(&arena, objects, "LayerElementMaterial: 0",
                                               UV_SET(0, "0.25") UV_SET(1, "0.75") "LayerElementMaterial: 0"),
                           .connections = CONNECT(3, 1) CONNECT(4, 1) DRIVE(5, 4, "DiffuseColor")});
    CHECK(scene.mesh.vertices[0].uv[0] == 2 && scene.mesh.vertices[0].uv[1] == 0.75f);
    arena_free(&arena);
}

Test(fbx_mesh, hidden_meshes_stay_hidden)
{
    static const struct {
        FbxParts parts;
        bool shows;
    } rows[] = {
        {{.tip = PROPERTY("Visibility", "0")}, false},
        {{.tip = PROPERTY("Show", "0")}, false},
        {{.base = PROPERTY("Visibility", "0")}, false},
        {{.base = PROPERTY("Visibility", "0"), .tip = PROPERTY("Visibility Inheritance", "0")}, true},
        {{.base = PROPERTY("Show", "0")}, true},
        {{.connections = CONNECT(3, 2) CONNECT(2, 4)}, false},
    };
    for (size_t i = 0; i < sizeof rows / sizeof rows[0]; i++) {
        Arena arena = {0};
        FbxParts parts = rows[i].parts;
        parts.objects =
            QUAD OBJECT("CollectionExclusive", 4, "", "DisplayLayer", PROPERTIES(PROPERTY("Show", "0")));
        parts.connections = parts.connections ? parts.connections : CONNECT(3, 2);
        const Scene scene = fbx_scene(&arena, parts);
        CHECK(scene.mesh.index_count == 6 * rows[i].shows && scene.note_count == !rows[i].shows);
        if (!rows[i].shows)
            CHECK_CONTAINS(scene.notes[0], "hidden mesh \"Tip\"");
        arena_free(&arena);
    }
}

Test(fbx_mesh, only_the_finest_level_of_detail_shows)
{
    Arena arena = {0};
    const Scene scene = fbx_scene(
        &arena,
        (FbxParts){.objects = QUAD OBJECT("Model", 4, "Body", "LodGroup", "")
                       OBJECT("Model", 5, "Near", "Mesh", "") OBJECT("Model", 6, "Far", "Mesh", ""),
                   .connections = CONNECT(4, 0) CONNECT(5, 4) CONNECT(6, 4) CONNECT(3, 5) CONNECT(3, 6)});
    CHECK(scene.mesh.index_count == 6);
    CHECK_TEXT(scene.nodes[scene.mesh.skin[0].joint].name, "Near");
    arena_free(&arena);
}

Test(fbx_mesh, blend_shapes_are_applied_at_their_default_weights)
{
    // The first shape moves the quad 10 cm along Z, and the second 50 cm.
    static const struct {
        const char *percentage, *full_weights, *connections;
        float z;
    } rows[] = {{"0", "100", CONNECT(6, 5), 0},
                {"50", "100", CONNECT(6, 5), 0.05f},
                {"100", "20,20,20,20", CONNECT(6, 5), 0.02f}, // Blender's mask.
                {"25", "50,100", CONNECT(6, 5) CONNECT(7, 5), 0.05f},
                {"75", "50,100", CONNECT(6, 5) CONNECT(7, 5), 0.3f},
                {"-25", "-50,100", CONNECT(6, 5) CONNECT(7, 5), 0.05f}};
    for (size_t i = 0; i < sizeof rows / sizeof rows[0]; i++) {
        Arena arena = {0};
        const char *objects = arena_format(
            &arena,
            QUAD OBJECT("Deformer", 4, "", "BlendShape", "") OBJECT(
                "Deformer", 5, "", "BlendShapeChannel", "DeformPercent: %s\n" ARRAY("FullWeights", 1, "%s"))
                OBJECT("Geometry", 6, "", "Shape",
                       ARRAY("Indexes", 4, "0,1,2,3") ARRAY("Vertices", 12, "0,0,10,0,0,10,0,0,10,0,0,10"))
                    OBJECT("Geometry", 7, "", "Shape",
                           ARRAY("Indexes", 4, "0,1,2,3")
                               ARRAY("Vertices", 12, "0,0,50,0,0,50,0,0,50,0,0,50")),
            rows[i].percentage, rows[i].full_weights);
        const Scene scene = fbx_scene(
            &arena,
            (FbxParts){.objects = objects,
                       .connections = arena_format(&arena, CONNECT(3, 1) CONNECT(4, 3) CONNECT(5, 4) "%s",
                                                   rows[i].connections)});
        CHECK_VEC3(middle_of(&arena, &scene), vec3(0.5f, 0.5f, rows[i].z), 1e-6);
        arena_free(&arena);
    }
}

Test(fbx_mesh, what_is_left_out_is_noted)
{
    static const struct {
        FbxParts parts;
        const char *note;
    } rows[] = {
        {{.objects = OBJECT("Geometry", 3, "", "NurbsSurface", ""), .connections = CONNECT(3, 1)}, "NURBS"},
        {{.objects = QUAD OBJECT("Material", 4, "", "", "")
              OBJECT("Texture", 5, "", "", "RelativeFilename: \"a.png\"\n"),
          .connections = CONNECT(3, 1) CONNECT(4, 1) DRIVE(5, 4, "NormalMap")},
         "normal maps"},
        {{.objects = QUAD OBJECT("AnimationCurveNode", 4, "", "", "")
              OBJECT("AnimationCurve", 5, "", "", ARRAY("KeyTime", 1, "0") ARRAY("KeyValueFloat", 1, "0")),
          .connections = CONNECT(3, 1) DRIVE(4, 1, "Visibility") DRIVE(5, 4, "d|Visibility")},
         "visibility"},
        {{.objects = OBJECT("Constraint", 3, "Aim at", "Aim", "")}, "constraints, such as \"Aim at\""},
        {{.objects = QUAD SKIN, .connections = CONNECT(3, 1) CONNECT(4, 3) CONNECT(5, 4)},
         "bones that the file lacks"},
        {{.objects = OBJECT("Geometry", 3, "", "Mesh", ""), .connections = CONNECT(3, 1)},
         "the mesh \"Base\" is left out"},
    };
    for (size_t i = 0; i < sizeof rows / sizeof rows[0]; i++) {
        Arena arena = {0};
        const Scene scene = fbx_scene(&arena, rows[i].parts);
        CHECK(scene.note_count == 1);
        CHECK_CONTAINS(scene.notes[0], rows[i].note);
        arena_free(&arena);
    }
}

// The bounds are what three.js's own FBX reader gives.
Test(fbx_mesh, a_real_character_stands_on_the_floor_in_its_skin)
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
