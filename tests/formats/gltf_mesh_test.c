// A glTF's materials, colours, normals and instances, and the notes on what is left out of it.
#include "base/memory.h"
#include "formats/gltf/glb_writer.h"
#include "formats/gltf_json.h"

#include <string.h>

#define TEXTURED \
    "'pbrMetallicRoughness': {'baseColorFactor': [1, 1, 1, 0.75], 'baseColorTexture': {'index': 0}}"

static json_t *square_of(Arena *arena, const char *material)
{
    json_t *gltf = gltf_json_square(arena);
    gltf_json_merge(gltf, "{'materials': [{%s}], 'textures': [{'source': 0}], 'images': [" CLEAR_IMAGE "]}",
                    material);
    gltf_json_merge(gltf_json_primitive(gltf), "{'material': 0}");
    return gltf;
}

static Mesh through_a_glb(Arena *arena, const Scene *scene)
{
    CHECK(glb_write(scratch_path(arena, "out.glb"), scene, NULL));
    return must_read_file(arena, scratch_path(arena, "out.glb")).mesh;
}

Test(gltf_mesh, alpha_modes_and_sides_are_read_and_written)
{
    static const struct {
        const char *text;
        uint32_t alpha_mode;
        float cutoff;
        float alpha;
        bool single_sided;
    } cases[] = {
        {TEXTURED, AMBLE_ALPHA_OPAQUE, 0, 1, true},
        {TEXTURED ", 'alphaMode': 'OPAQUE', 'doubleSided': true", AMBLE_ALPHA_OPAQUE, 0, 1, false},
        {TEXTURED ", 'alphaMode': 'MASK'", AMBLE_ALPHA_MASK, 0.5f, 0.75f, true},
        {TEXTURED ", 'alphaMode': 'MASK', 'alphaCutoff': 0.125", AMBLE_ALPHA_MASK, 0.125f, 0.75f, true},
        {"'alphaMode': 'BLEND', 'doubleSided': true", AMBLE_ALPHA_BLEND, 0, 1, false},
    };
    Arena arena = {0};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        const Scene scene = gltf_json_read(&arena, square_of(&arena, cases[i].text));
        const MeshPart parts[] = {scene.mesh.parts[0], through_a_glb(&arena, &scene).parts[0]};
        for (const MeshPart *part = parts; part < parts + 2; part++)
            CHECK(part->material.alpha_mode == cases[i].alpha_mode &&
                  part->material.alpha_cutoff == cases[i].cutoff && part->color[3] == cases[i].alpha &&
                  part->material.single_sided == cases[i].single_sided);
        CHECK(scene.note_count == 0);
    }
    CHECK_CONTAINS(gltf_json_refusal(&arena, square_of(&arena, "'alphaMode': 'CLIP'")),
                   "materials[0]: the alphaMode \"CLIP\"");
    CHECK_CONTAINS(gltf_json_refusal(&arena, square_of(&arena, "'doubleSided': 'yes'")),
                   "must be true or false");
    arena_free(&arena);
}

Test(gltf_mesh, samplers_are_read_and_written)
{
    Arena arena = {0};
    json_t *gltf = square_of(&arena, TEXTURED);
    gltf_json_merge(gltf,
                    "{'textures': [{'source': 0, 'sampler': 0}], 'samplers': [{'wrapS': 33648, 'wrapT': "
                    "33071, 'magFilter': 9728}]}");
    const Scene scene = gltf_json_read(&arena, gltf);
    const Material materials[] = {scene.mesh.parts[0].material,
                                  through_a_glb(&arena, &scene).parts[0].material};
    for (int i = 0; i < 2; i++)
        CHECK(materials[i].wrap[0] == AMBLE_WRAP_MIRROR && materials[i].wrap[1] == AMBLE_WRAP_CLAMP &&
              materials[i].nearest);
    arena_free(&arena);
}

/// Each corner's red is its x, and its green its y. A second primitive has no colours.
static Scene coloured_square(Arena *arena, const char *material, int width)
{
    static const float RGB[] = {0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0};
    static const float RGBA[] = {0, 0, 0, 0.5f, 1, 0, 0, 0.5f, 0, 1, 0, 0.5f, 7, 1, -1, 0.5f};
    json_t *gltf = square_of(arena, material);
    json_array_append_new(json_object_get(gltf_json_entry(gltf, "meshes", 0), "primitives"),
                          json_deep_copy(gltf_json_primitive(gltf)));
    gltf_json_merge(gltf_json_primitive(gltf), "{'attributes': {'COLOR_0': %d}}",
                    gltf_json_floats(arena, gltf, width == 3 ? RGB : RGBA, width, 4));
    return gltf_json_read(arena, gltf);
}

Test(gltf_mesh, a_morph_target_shifts_vertex_colours_by_its_default_weight)
{
    static const float RED[] = {1, 0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0};
    static const float TO_GREEN[] = {-1, 1, 0, -1, 1, 0, -1, 1, 0, -1, 1, 0};
    Arena arena = {0};
    json_t *gltf = square_of(&arena, "");
    const int red = gltf_json_floats(&arena, gltf, RED, 3, 4);
    gltf_json_merge(gltf_json_primitive(gltf),
                    "{'attributes': {'COLOR_0': %d}, 'targets': [{'COLOR_0': %d}]}", red,
                    gltf_json_floats(&arena, gltf, TO_GREEN, 3, 4));
    gltf_json_merge(gltf_json_entry(gltf, "meshes", 0), "{'weights': [%g]}", 0.25);
    CHECK_VEC3(vec3_load(gltf_json_read(&arena, gltf).mesh.colors[0].channels), vec3(0.75f, 0.25f, 0), 1e-6);
    arena_free(&arena);
}

Test(gltf_mesh, vertex_colours_are_read_and_written_unless_the_shader_ignores_them)
{
    Arena arena = {0};
    for (int width = 3; width <= 4; width++) {
        const Scene scene = coloured_square(&arena, "", width);
        const Mesh meshes[] = {scene.mesh, through_a_glb(&arena, &scene)};
        for (const Mesh *mesh = meshes; mesh < meshes + 2; mesh++) {
            CHECK(mesh->index_count == 12 && mesh->colors);
            for (int i = 0; mesh->colors && i < mesh->index_count; i++) {
                const float *color = mesh->colors[mesh->indices[i]].channels;
                CHECK_VEC3(vec3_load(color), i < 6 ? mesh->vertices[mesh->indices[i]].position : VEC3_ONE, 0);
                CHECK(color[3] == (i < 6 && width == 4 ? 0.5f : 1));
            }
        }
    }
    CHECK(!coloured_square(&arena, "'extensions': {'VRMC_materials_mtoon': {}}", 3).mesh.colors);
    arena_free(&arena);
}

/// Checks that every corner's normal is its triangle's, and gives the sum of the triangles' areas as vectors.
static Vec3 check_flat(const Mesh *mesh)
{
    Vec3 sum = VEC3_ZERO;
    for (const uint32_t *corners = mesh->indices; corners < mesh->indices + mesh->index_count; corners += 3) {
        const Vec3 first = mesh->vertices[corners[0]].position;
        const Vec3 area = vec3_cross(vec3_sub(mesh->vertices[corners[1]].position, first),
                                     vec3_sub(mesh->vertices[corners[2]].position, first));
        for (int i = 0; i < 3; i++)
            CHECK_VEC3(mesh->vertices[corners[i]].normal, vec3_direction(area, VEC3_ZERO), 1e-6);
        sum = vec3_add_scaled(sum, area, 0.5f);
    }
    return sum;
}

Test(gltf_mesh, with_no_normals_a_fold_is_sharp)
{
    Arena arena = {0};
    json_t *gltf = gltf_json_square(&arena);
    gltf_json_merge(gltf_json_primitive(gltf), "{'attributes': {'POSITION': %d}}",
                    gltf_json_floats(&arena, gltf, (float[]){0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, -1}, 3, 4));
    const Mesh mesh = gltf_json_read(&arena, gltf).mesh;
    CHECK_VEC3(check_flat(&mesh), vec3(0.5f, 0.5f, 0), 1e-6);
    arena_free(&arena);
}

Test(gltf_mesh, instances_are_placed_within_their_node_and_face_the_right_way)
{
    Arena arena = {0};
    json_t *gltf = gltf_json_square(&arena);
    const float half = sqrtf(0.5f);
    const int positions = gltf_json_floats(&arena, gltf, (float[]){0, 0, 0, 5, 0, 0, 0, 0, 7}, 3, 3);
    const int turns =
        gltf_json_floats(&arena, gltf, (float[]){0, 0, 0, 1, 0, half, 0, half, 0, 0, 0, 1}, 4, 3);
    const int scales = gltf_json_floats(&arena, gltf, (float[]){1, 1, 1, 2, 3, 1, -1, 1, 1}, 3, 3);
    const int normals = gltf_json_floats(&arena, gltf, (float[]){0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1}, 3, 4);
    gltf_json_merge(gltf, "{'extensionsRequired': ['EXT_mesh_gpu_instancing']}");
    gltf_json_merge(gltf_json_primitive(gltf), "{'attributes': {'NORMAL': %d}}", normals);
    const char *format = "{'translation': [0, 10, 0], 'extensions': {'EXT_mesh_gpu_instancing': "
                         "{'attributes': {'TRANSLATION': %d, 'ROTATION': %d, 'SCALE': %d}}}}";
    json_t *uneven = json_deep_copy(gltf);
    gltf_json_merge(gltf_json_entry(gltf, "nodes", 0), format, positions, turns, scales);
    const Scene scene = gltf_json_read(&arena, gltf);
    CHECK(scene.mesh.index_count == 18 && scene.note_count == 0);
    CHECK_VEC3(check_flat(&scene.mesh), vec3(6, 0, 2), 1e-5);
    const Vec3 *corners = corner_positions(&arena, &scene, -1, 0);
    CHECK_VEC3(corners[6 + 4], vec3(5, 13, -2), 1e-5);
    CHECK_VEC3(corners[12 + 4], vec3(-1, 11, 7), 1e-5);

    gltf_json_merge(gltf_json_entry(uneven, "nodes", 0), format, positions, turns, normals);
    CHECK_CONTAINS(gltf_json_refusal(&arena, uneven), "SCALE has 4 elements for 3 instances");
    arena_free(&arena);
}

Test(gltf_mesh, a_normal_stays_square_to_a_surface_that_is_stretched)
{
    Vertex vertex = {.normal = {1, 1, 0}};
    const Matrix stretch = matrix_from_transform((Transform){VEC3_ZERO, QUAT_IDENTITY, {-4, 3, 1}});
    vertex_transform(&vertex, &stretch);
    CHECK_VEC3(vertex.normal, vec3(-0.6f, 0.8f, 0), 1e-6);
}

Test(gltf_mesh, hidden_nodes_stay_hidden_with_all_below_them)
{
    Arena arena = {0};
    json_t *gltf = gltf_json_square(&arena);
    gltf_json_merge(gltf, "{'nodes': [{'mesh': 0}, {'mesh': 0}, {'children': [0], 'extensions': "
                          "{'KHR_node_visibility': {'visible': false}}}]}");
    CHECK(gltf_json_read(&arena, gltf).mesh.index_count == 6);
    arena_free(&arena);
}

Test(gltf_mesh, each_thing_that_is_left_out_has_one_note_and_an_empty_one_has_none)
{
    // What is added to the file, and the note.
    static const char *const cases[][2] = {
        {"'materials': [{'normalTexture': {'index': 0}}]", "normal maps"},
        {"'materials': [{'occlusionTexture': {'index': 0}}]", "occlusion maps"},
        {"'materials': [{'emissiveFactor': [0, 0, 1]}]", "emissive"},
        {"'materials': [{'pbrMetallicRoughness': {'metallicFactor': 1}}]", "metalness"},
        {"'materials': [{'emissiveFactor': [0, 0, 0]}, {'normalTexture': {'index': 0}}]", NULL},
        {"'materials': [{'extensions': {'KHR_materials_sheen': {}}}], 'extensionsRequired': "
         "['KHR_materials_sheen']",
         "KHR_materials_sheen"},
        {"'extensionsRequired': ['VRMC_materials_hdr_emissiveMultiplier', 'MSFT_texture_dds']", NULL},
        {"'extensionsRequired': ['EXT_lights_ies']", "EXT_lights_ies"},
        {"'extensionsUsed': ['ACME_physics']", "ACME_physics"},
        {"'materials': [{" TEXTURED "}], 'textures': [{}]", "names no image"},
        {"'cameras': [{}]", "cameras"},
        {"'scenes': [{'nodes': []}]", "outside the main scene"},
        {"'nodes': [{'matrix': [1, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]}]", "shear"},
        {"'nodes': [{'matrix': [0, 2, 0, 0, 3, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]}]", NULL},
        {"'nodes': [{'mesh': 0, 'extensions': {'EXT_mesh_gpu_instancing': {'attributes': {'_ID': 0}}}}]",
         "custom attributes"},
        {"'nodes': [{'extensions': {'VRMC_node_constraint': {'position': {}}}}]", "constraints other than"},
        {"'meshes': [{'primitives': [{'mode': 1, 'attributes': {'POSITION': 0}}]}]", "points and lines"},
        {"'animations': [{'channels': [{'target': {'node': 0, 'path': 'weights'}}]}]", "animation of morph"},
        {"'animations': [{'channels': [{'target': {'path': 'pointer', 'extensions': {}}}]}]",
         "animation of materials"},
        {"'extensions': {'VRMC_springBone': {'springs': [{}]}}", "spring bones"},
        {"'extensions': {'VRMC_springBone': {'springs': []}}, 'extensionsUsed': ['VRMC_springBone']", NULL},
        {"'extensions': {'VRM': {'secondaryAnimation': {'boneGroups': [7]}}}", "spring bones"},
        {"'extensions': {'VRM': {'blendShapeMaster': {'blendShapeGroups': [{'binds': [{}]}]}}}",
         "expressions"},
        {"'extensions': {'VRM': {'blendShapeMaster': {'blendShapeGroups': [{'binds': []}]}}}", NULL},
        {"'extensions': {'VRM': {'materialProperties': [{'shader': 'VRM/MToon'}]}}", "toon"},
        {"'extensions': {'VRMC_vrm': {'expressions': {'preset': {'aa': {'morphTargetBinds': [{}]}}}}}",
         "expressions"},
        {"'extensions': {'VRMC_vrm': {'firstPerson': {'meshAnnotations': [{'type': 'thirdPersonOnly'}]}}}",
         "first-person"},
        {"'extensions': {'VRMC_vrm_animation': {'expressions': {'custom': {'a': {'node': 0}}}}}",
         "expressions"},
        {"'extensions': {'VRMC_vrm_animation': {'lookAt': {'node': 0}}}", "eye movements"},
    };
    Arena arena = {0};
    for (int i = 0; i < COUNT_OF(cases); i++) {
        json_t *gltf = square_of(&arena, "");
        gltf_json_merge(gltf, "{%s}", cases[i][0]);
        const Scene scene = gltf_json_read(&arena, gltf);
        check_that(scene.note_count == (cases[i][1] != NULL), cases[i][0], __FILE__, __LINE__);
        if (cases[i][1])
            CHECK_CONTAINS(scene.notes[0], cases[i][1]);
    }
    arena_free(&arena);
}

Test(gltf_mesh, a_fifth_joint_is_noted_only_if_it_pulls)
{
    Arena arena = {0};
    for (int pulls = 0; pulls < 2; pulls++) {
        json_t *gltf = gltf_json_square(&arena);
        gltf_json_merge(
            gltf,
            "{'nodes': [{'mesh': 0, 'skin': 0}, {}, {}, {}, {}], 'skins': [{'joints': [0, 1, 2, 3, 4]}]}");
        const float lists[][16] = {{0, 1, 2, 3}, {0.1f, 0.2f, 0.2f, 0.2f}, {4}, {0.4f * (float)pulls}};
        for (int i = 0; i < 4; i++)
            gltf_json_merge(gltf_json_primitive(gltf), "{'attributes': {'%s_%d': %d}}",
                            i % 2 ? "WEIGHTS" : "JOINTS", i / 2,
                            gltf_json_floats(&arena, gltf, lists[i], 4, 4));
        const Scene scene = gltf_json_read(&arena, gltf);
        CHECK(scene.note_count == pulls && scene.mesh.vertices[0].joints[0] == 4 * pulls);
    }
    arena_free(&arena);
}
