#include "formats/sample.h"

#include "formats/gltf/glb_writer.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
    TURN,
    GLIDE,
    HOP
};

Test(gltf, nodes_move_under_a_scaled_armature)
{
    Arena arena = {0};
    const Scene scene = must_read_file(&arena, SAMPLE_GLTF);
    CHECK(scene.units_known && scene.animations[TURN].start == 1 && scene.animations[TURN].end == 3);
    for (int node = 0; node < scene.node_count; node++)
        CHECK(scene.nodes[node].parent < node);
    // The second key's sign is flipped, and the turn still goes the short way at an even rate.
    const float angle = 22.5f * DEGREES;
    CHECK_VEC3(node_position(&arena, &scene, TURN, 1.5f, "Tip"), vec3(-sinf(angle), cosf(angle), 0), 1e-4);
    CHECK_VEC3(node_position(&arena, &scene, GLIDE, 2, "Base"), vec3(0.125f, 1, 0), 1e-6);
    CHECK_VEC3(node_position(&arena, &scene, HOP, 2.99f, "Base"), VEC3_ZERO, 0);
    CHECK_VEC3(node_position(&arena, &scene, HOP, 3, "Base"), vec3(0, 2, 0), 1e-6);
    arena_free(&arena);
}

Test(gltf, strided_sparse_and_normalised_accessors_make_the_mesh)
{
    Arena arena = {0};
    const Scene scene = must_read_file(&arena, SAMPLE_GLTF);
    const Mesh *mesh = &scene.mesh;
    CHECK(mesh->part_count == 2 && mesh->index_count == 12 && mesh->skin_count == 3 &&
          mesh->image_count == 1);
    CHECK(mesh->parts[0].image == 0 && mesh->parts[0].color[3] == 0.75f && mesh->parts[1].image == NO_IMAGE);
    CHECK_NEAR(mesh->vertices[1].weights[1], 0.2, 1e-6);
    CHECK_NEAR(mesh->vertices[mesh->indices[5]].uv[0], 2.5, 1e-6);
    const Vec3 *corners = corner_positions(&arena, &scene, TURN, 3);
    CHECK_VEC3(corners[5], vec3(-1, 1, 0), 1e-4);
    CHECK_VEC3(corners[8], vec3(-1.2f, 0, 0), 1e-4); // The hat is rigid, and scaled unevenly.
    for (int i = 0; i < mesh->vertex_count; i++)     // So the strip's second triangle is wound the right way.
        CHECK_VEC3(mesh->vertices[i].normal, VEC3_FORWARD, 1e-6);
    arena_free(&arena);
}

Test(gltf, a_mirrored_attachment_still_faces_outward)
{
    Arena arena = {0};
    const Scene scene =
        must_read(&arena, "a.gltf", replaced(&arena, file_text(&arena, SAMPLE_GLTF), "[10, 20", "[-10, 20"));
    const Vec3 *corners = corner_positions(&arena, &scene, -1, 0) + 6;
    CHECK(vec3_cross(vec3_sub(corners[1], corners[0]), vec3_sub(corners[2], corners[0])).z > 0);
    // An export's triangles are already wound for that mirror.
    CHECK(glb_write(scratch_path(&arena, "out.glb"), &scene, NULL));
    const Scene back = must_read_file(&arena, scratch_path(&arena, "out.glb"));
    const Vec3 *again = corner_positions(&arena, &back, -1, 0) + 6;
    CHECK(vec3_cross(vec3_sub(again[1], again[0]), vec3_sub(again[2], again[0])).z > 0);
    arena_free(&arena);
}

Test(gltf, every_kind_of_vrm_declares_its_bones)
{
    Arena arena = {0};
    const char *text = file_text(&arena, SAMPLE_GLTF);
    const char *old = replaced(&arena, replaced(&arena, text, "VRMC_vrm", "VRM"),
                               "{\"hips\": {\"node\": 2}, \"head\": {\"node\": 0}}",
                               "[{\"bone\": \"hips\", \"node\": 2}, {\"bone\": \"jaw\", \"node\": -1},"
                               " {\"bone\": \"rightThumbProximal\", \"node\": 4}]");
    const Scene scenes[] = {
        must_read(&arena, "a.vrm", old), must_read(&arena, "b.vrm", text),
        must_read(&arena, "c.vrma", replaced(&arena, text, "VRMC_vrm", "VRMC_vrm_animation"))};
    for (int i = 0; i < 3; i++) {
        cr_assert_str_eq(scenes[i].nodes[scenes[i].declared_bones[BONE_HIPS]].name, "Base");
        CHECK(scenes[i].declared_bones[BONE_NECK] == NO_JOINT);
    }
    cr_assert_str_eq(scenes[0].nodes[scenes[0].declared_bones[bone_on(SIDE_RIGHT, BONE_THUMB)]].name, "Hat");
    arena_free(&arena);
}

Test(gltf, faults_name_their_entry_and_cause)
{
    static const char *const faults[][3] = {
        {"\"2.0\"", "\"1.0\"", "export it as glTF 2.0"},
        {"\"scene\": 0,", "\"scene\": 0", "line 6, column"},
        {"[\"KHR_texture_transform\"]", "[\"KHR_gaussian_splatting\"]", "extension KHR_gaussian_splatting"},
        {"\"children\": [4]", "\"children\": [1]", "nodes[0] \"Tip\": it is its own ancestor"},
        {"\"children\": [4]", "\"children\": [2]", "already a child of nodes[0]"},
        {"\"children\": [4]", "\"children\": [5]", "nodes[0] \"Tip\": nodes[5] is out of range"},
        {"[0, 100, 0]", "[0, 100]", "\"translation\" must be 3 finite numbers"},
        {"\"joints\": [2, 0]", "\"joints\": [2]", "vertex 1 uses joint 1, out of range"},
        {"\"output\": 7", "\"output\": 70",
         "\"Turn\": channels[0]: rotation of \"Base\": accessors[70] is out"},
        {"\"output\": 9", "\"output\": 8", "2 key times need 2 values, but it has 6"},
        {"\"output\": 9", "\"output\": 7", "\"VEC4\" where \"VEC3\" is needed"},
        {"\"path\": \"rotation\"", "\"path\": \"Rotation\"", "the path \"Rotation\" is not"},
        {"\"normalized\": true", "\"normalized\": 1", "must be true or false"},
        {"STEP", "EASE", "\"EASE\" is not LINEAR"},
        {"\"VEC3\", \"count\": 4", "\"VEC3\", \"count\": 5", "accessors[0]: 5 elements run past"},
        {"\"VEC3\", \"count\": 4", "\"VEC3\", \"count\": 3", "sparse: index 3 is out of range"},
        {"\"byteOffset\": 0, \"componentType\": 5121", "\"componentType\": 5123",
         "index 256 is out of range"},
        {"\"byteStride\": 24", "\"byteStride\": 4", "a stride of 4"},
        {"\"byteLength\": 96, \"uri\"", "\"byteLength\": 97, \"uri\"", "has 96 of its 97 bytes"},
        {"\"byteLength\": 96, \"uri\"", "\"uri\": \"gone.bin\", \"old\"", "\"gone.bin\" is missing"},
        {"stream;base64,", "stream;base64,!", "is not base64"},
        {"\"bufferView\": 2, \"byteOffset\": 0, \"componentType\": 5126, \"type\": \"MAT4\", \"count\": 2",
         "\"componentType\": 5126, \"type\": \"MAT4\", \"count\": 20000000",
         "far more than the file has data for"},
    };
    Arena arena = {0};
    const char *clean = file_text(&arena, SAMPLE_GLTF);
    for (size_t i = 0; i < sizeof faults / sizeof faults[0]; i++)
        CHECK_CONTAINS(must_refuse(&arena, "bad.gltf", replaced(&arena, clean, faults[i][0], faults[i][1])),
                       faults[i][2]);
    arena_free(&arena);
}

/// A model in a folder of its own, whose one key is read from the URI.
static const char *model_with_uri(Arena *arena, const char *uri)
{
    const char *format =
        "{\"asset\": {\"version\": \"2.0\"}, \"nodes\": [{\"name\": \"a\"}], \"buffers\": [{\"uri\": "
        "\"%s\"}],"
        "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 3}], \"accessors\": ["
        "{\"componentType\": 5126, \"type\": \"SCALAR\", \"count\": 1},"
        "{\"bufferView\": 0, \"componentType\": 5121, \"type\": \"VEC3\", \"count\": 1}],"
        "\"animations\": [{\"samplers\": [{\"input\": 0, \"output\": 1}],"
        "\"channels\": [{\"sampler\": 0, \"target\": {\"node\": 0, \"path\": \"translation\"}}]}]}";
    return scratch_file(arena, "model/a.gltf", arena_format(arena, format, uri));
}

Test(gltf, uris_stay_in_the_folder_unless_allowed)
{
    Arena arena = {0};
    CHECK(mkdir(scratch_path(&arena, "model"), 0700) == 0);
    scratch_file(&arena, "model/caf\xC3\xA9 1.bin", "\1\2\3");
    scratch_file(&arena, "model/100%25.bin", "\1\2\3");
    const char *secret = scratch_file(&arena, "model-secret.bin", "\1\2\3");
    CHECK(symlink(secret, scratch_path(&arena, "model/link.bin")) == 0);

    const char *inside[] = {"caf%C3%A9%201.bin", "caf\xC3\xA9 1.bin", "../model/100%2525.bin", "100%25.bin"};
    for (size_t i = 0; i < sizeof inside / sizeof inside[0]; i++) {
        const Scene scene = must_read_file(&arena, model_with_uri(&arena, inside[i]));
        CHECK_VEC3(node_position(&arena, &scene, 0, 0, "a"), vec3(1, 2, 3), 0);
    }
    const char *outside[] = {"../model-secret.bin", "%2e%2e%2fmodel-secret.bin", "..\\\\model-secret.bin",
                             secret, "link.bin"};
    for (size_t i = 0; i < sizeof outside / sizeof outside[0]; i++) {
        const char *path = model_with_uri(&arena, outside[i]);
        Scene scene;
        amble_error error = {""};
        CHECK(!scene_read(&arena, path, NULL, &scene, &error));
        CHECK_CONTAINS(error.message, "--allow-outside-files");
        CHECK(scene_read(&arena, path, &(ReadOptions){.allow_outside_files = true}, &scene, NULL));
    }
    arena_free(&arena);
}

Test(gltf, a_missing_texture_is_only_noted)
{
    Arena arena = {0};
    const char *text = replaced(&arena, file_text(&arena, SAMPLE_GLTF), "\"uri\": \"data:image",
                                "\"uri\": \"gone.png\", \"old\": \"");
    const Scene scene = must_read(&arena, "a.gltf", text);
    CHECK(scene.mesh.parts[0].image == NO_IMAGE && scene.note_count == 1);
    CHECK_CONTAINS(scene.notes[0], "gone.png");
    arena_free(&arena);
}

Test(gltf, repeated_keys_zero_characters_and_shading_extensions_are_accepted)
{
    Arena arena = {0};
    const char *text = replaced(&arena, file_text(&arena, SAMPLE_GLTF), "\"name\": \"Hat\"",
                                "\"name\": \"Cap\", \"mesh\\u0000\" : 9, \"name\": \"Hat\\u0000?\"");
    const Scene scene = must_read(
        &arena, "a.gltf", replaced(&arena, text, "[\"KHR_texture_transform\"]", "[\"KHR_materials_sheen\"]"));
    CHECK(vec3_is_finite(node_position(&arena, &scene, -1, 0, "Hat")));
    arena_free(&arena);
}

Test(gltf, an_animation_pointer_moves_a_node)
{
    Arena arena = {0};
    const char *text =
        replaced(&arena, file_text(&arena, SAMPLE_GLTF), "\"node\": 2, \"path\": \"translation\"",
                 "\"path\": \"pointer\", \"extensions\": {\"KHR_animation_pointer\": {\"pointer\": "
                 "\"/nodes/2/translation\"}}");
    const Scene scene = must_read(&arena, "a.gltf", text);
    CHECK_VEC3(node_position(&arena, &scene, GLIDE, 2, "Base"), vec3(0.125f, 1, 0), 1e-6);
    arena_free(&arena);
}

Test(gltf, morph_targets_take_the_nodes_weights_or_else_the_meshs)
{
    Arena arena = {0};
    scratch_file(&arena, "a.bin", "\1\1\1\2\1\1\1\2\1\4\4\4\4\4\4\4\10\4");
    const char *text =
        "{\"asset\": {\"version\": \"2.0\"}, \"buffers\": [{\"uri\": \"a.bin\"}],"
        "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": 18}], \"accessors\": ["
        "{\"bufferView\": 0, \"componentType\": 5121, \"type\": \"VEC3\", \"count\": 3},"
        "{\"bufferView\": 0, \"byteOffset\": 9, \"componentType\": 5121, \"type\": \"VEC3\", \"count\": 3}],"
        "\"meshes\": [{\"weights\": [0, 0.5], \"primitives\": [{\"attributes\": {\"POSITION\": 0},"
        "\"targets\": [{\"POSITION\": 0}, {\"POSITION\": 1}]}]}],"
        "\"nodes\": [{\"mesh\": 0}, {\"mesh\": 0, \"weights\": [1, -0.25]}]}";
    const Scene scene = must_read(&arena, "a.gltf", text);
    const Vec3 *corners = corner_positions(&arena, &scene, -1, 0);
    CHECK_VEC3(corners[2], vec3(3, 6, 3), 0);
    CHECK_VEC3(corners[5], vec3(1, 2, 1), 0);
    arena_free(&arena);
}
