// glTF with meshopt, Draco and WebP, and what else exporters write.
#include "formats/sample.h"

#include "render/image.h"

#include <meshoptimizer.h>
#include <string.h>
#include <webp/encode.h>

/// A fuzzer's seed too: one triangle in each kind of compression, and a WebP texture.
#define COMPRESSED_GLTF AMBLE_SOURCE "/tests/fuzz/seeds/gltf/compressed.gltf"

static void write_data(Arena *arena, const char *name, const void *data, size_t size)
{
    CHECK(file_write(scratch_path(arena, name), (Bytes){data, size}, NULL));
}

enum {
    STRIP_VERTICES = 300,
    STRIP_INDICES = 3 * (STRIP_VERTICES - 2)
};

static Vec3 strip_vertex(unsigned index)
{
    return vec3((float)index / 8, (float)(index % 2), -0.25f * (float)(index % 7));
}

/// The format lets an encoder start a triangle at any of its corners.
static bool is_strip_triangle(const Vec3 *corners, unsigned triangle)
{
    for (unsigned start = 0; start < 3; start++) {
        float error = 0;
        for (unsigned i = 0; i < 3; i++)
            error += vec3_distance(corners[(start + i) % 3], strip_vertex(triangle + i));
        if (error == 0)
            return true;
    }
    return false;
}

static const char *meshopt_strip(Arena *arena, bool as_triangles)
{
    Vec3 positions[STRIP_VERTICES];
    unsigned indices[STRIP_INDICES];
    float normals[STRIP_VERTICES][4];
    for (unsigned i = 0; i < STRIP_VERTICES; i++) {
        positions[i] = strip_vertex(i);
        memcpy(normals[i], (float[4]){0.6f, 0, -0.8f, 0}, sizeof normals[i]);
    }
    for (unsigned i = 0; i < STRIP_INDICES; i++)
        indices[i] = i / 3 + i % 3;
    uint32_t exponents[STRIP_VERTICES][3];
    int16_t octahedra[STRIP_VERTICES][4];
    meshopt_encodeFilterExp(exponents, STRIP_VERTICES, 12, 20, &positions[0].x);
    meshopt_encodeFilterOct(octahedra, STRIP_VERTICES, 8, 12, normals[0]);
    const size_t room = 8192;
    unsigned char *data = arena_allocate(arena, 3, room);
    meshopt_encodeIndexVersion(1);
    const size_t sizes[] = {meshopt_encodeVertexBuffer(data, room, exponents, STRIP_VERTICES, 12),
                            meshopt_encodeVertexBuffer(data + room, room, octahedra, STRIP_VERTICES, 8),
                            (as_triangles ? meshopt_encodeIndexBuffer : meshopt_encodeIndexSequence)(
                                data + 2 * room, room, indices, STRIP_INDICES)};
    write_data(arena, "strip.bin", data, 3 * room);
#define VIEW(offset, stride, count, rest)                                                            \
    "{\"buffer\": 1, \"byteStride\": " stride                                                        \
    ", \"extensions\": {\"EXT_meshopt_compression\": {\"buffer\": 0, "                               \
    "\"byteOffset\": " offset ", \"byteLength\": %zu, \"byteStride\": " stride ", \"count\": " count \
    ", " rest "}}}"
    return arena_format(
        arena,
        "{\"asset\": {\"version\": \"2.0\"}, \"extensionsRequired\": [\"EXT_meshopt_compression\"],"
        "\"nodes\": [{\"mesh\": 0}], \"buffers\": [{\"uri\": \"strip.bin\"}, {\"byteLength\": 9000}],"
        "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0, \"NORMAL\": 1}, \"indices\": "
        "2}]}],"
        "\"accessors\": [{\"bufferView\": 0, \"componentType\": 5126, \"type\": \"VEC3\", \"count\": 300},"
        "{\"bufferView\": 1, \"componentType\": 5122, \"normalized\": true, \"type\": \"VEC3\", \"count\": "
        "300},"
        "{\"bufferView\": 2, \"componentType\": 5123, \"type\": \"SCALAR\", \"count\": 894}], "
        "\"bufferViews\": [%s]}",
        arena_format(arena,
                     VIEW("0", "12", "300", "\"mode\": \"ATTRIBUTES\", \"filter\": \"EXPONENTIAL\"") "," VIEW(
                         "8192", "8", "300",
                         "\"mode\": \"ATTRIBUTES\", \"filter\": \"OCTAHEDRAL\"") "," VIEW("16384", "2", "894",
                                                                                          "\"mode\": \"%s\""),
                     sizes[0], sizes[1], sizes[2], as_triangles ? "TRIANGLES" : "INDICES"));
}

Test(compressed, meshopt_views_give_back_what_was_encoded)
{
    Arena arena = {0};
    for (int as_triangles = 0; as_triangles < 2; as_triangles++) {
        const Scene scene = must_read(&arena, "a.gltf", meshopt_strip(&arena, as_triangles));
        CHECK(scene.mesh.index_count == STRIP_INDICES);
        const Vec3 *corners = corner_positions(&arena, &scene, -1, 0);
        for (unsigned triangle = 0; triangle < STRIP_INDICES / 3; triangle++)
            CHECK(is_strip_triangle(corners + 3 * triangle, triangle));
        CHECK_VEC3(scene.mesh.vertices[77].normal, vec3(0.6f, 0, -0.8f), 2e-3);
    }
    arena_free(&arena);
}

Test(compressed, meshopt_faults_name_their_view_and_cause)
{
    static const char *const faults[][3] = {
        {"TRIANGLES", "LINES", "bufferViews[2]: EXT_meshopt_compression: the mode \"LINES\""},
        {"OCTAHEDRAL", "COLOR", "the filter \"COLOR\""},
        {"EXPONENTIAL", "QUATERNION", "QUATERNION cannot take elements of 12 bytes"},
        {"12, \"count\"", "6, \"count\"", "ATTRIBUTES cannot hold 300 elements of 6 bytes"},
        {"2, \"count\": 894", "2, \"count\": 893", "TRIANGLES cannot hold 893"},
        {"12, \"count\": 300", "12, \"count\": 4000000000", "bytes cannot hold 4000000000 elements"},
        {"\"byteOffset\": 8192", "\"byteOffset\": 8193", "the data is damaged"},
        {"\"byteOffset\": 8192", "\"byteOffset\": 24570", "run past a buffer"},
    };
    Arena arena = {0};
    const char *clean = meshopt_strip(&arena, true);
    for (size_t i = 0; i < sizeof faults / sizeof faults[0]; i++)
        CHECK_CONTAINS(must_refuse(&arena, "bad.gltf", replaced(&arena, clean, faults[i][0], faults[i][1])),
                       faults[i][2]);
    arena_free(&arena);
}

/// One triangle, written out from Draco's specification.
static const unsigned char DRACO_TRIANGLE[] = {
    'D', 'R', 'A', 'C', 'O', 2, 2, 1,   0, 0, 0, // Version 2.2; a mesh, in sequence; no flags.
    1,   3,   1,   2,   0,   1,                  // 1 face, 3 points; plain indices.
    1,   2,                                      // 1 decoder, of 2 attributes:
    0,   1,   3,   0,   7,                       // positions, as 3 signed bytes, with the id 7;
    3,   2,   2,   1,   4,                       // coordinates, as 2 normalised bytes, with the id 4.
    0,   0,                                      // Both are stored as they are.
    0,   0,   0,   5,   0,   0, 0, 253, 1,       // Their values.
    0,   0,   255, 0,   0,   51};

static const char *draco_triangle(Arena *arena, const unsigned char *stream, size_t size)
{
    write_data(arena, "draco.bin", stream, size);
    return arena_format(
        arena,
        "{\"asset\": {\"version\": \"2.0\"}, \"extensionsRequired\": [\"KHR_draco_mesh_compression\"],"
        "\"nodes\": [{\"mesh\": 0}], \"buffers\": [{\"uri\": \"draco.bin\"}],"
        "\"bufferViews\": [{\"buffer\": 0, \"byteLength\": %zu}],"
        "\"meshes\": [{\"primitives\": [{\"attributes\": {\"POSITION\": 0, \"TEXCOORD_0\": 1}, "
        "\"extensions\": {"
        "\"KHR_draco_mesh_compression\": {\"bufferView\": 0, \"attributes\": {\"POSITION\": 7, "
        "\"TEXCOORD_0\": 4}}}}]}],"
        "\"accessors\": [{\"componentType\": 5120, \"type\": \"VEC3\", \"count\": 3},"
        "{\"componentType\": 5121, \"normalized\": true, \"type\": \"VEC2\", \"count\": 3}]}",
        size);
}

Test(compressed, draco_primitives_fill_their_accessors)
{
    Arena arena = {0};
    const char *text = draco_triangle(&arena, DRACO_TRIANGLE, sizeof DRACO_TRIANGLE);
    const Scene scene = must_read(&arena, "a.gltf", text);
    const Vec3 *corners = corner_positions(&arena, &scene, -1, 0);
    CHECK(scene.mesh.index_count == 3);
    CHECK_VEC3(corners[0], vec3(0, -3, 1), 0);
    CHECK_VEC3(corners[2], vec3(5, 0, 0), 0);
    CHECK_NEAR(scene.mesh.vertices[scene.mesh.indices[2]].uv[0], 1, 0);
    CHECK_NEAR(scene.mesh.vertices[scene.mesh.indices[0]].uv[1], 0.2, 1e-7);
    CHECK_CONTAINS(
        must_refuse(&arena, "b.gltf", replaced(&arena, text, "\"POSITION\": 7", "\"POSITION\": 4")),
        "primitives[0]: KHR_draco_mesh_compression: POSITION: the data has no attribute 4");
    arena_free(&arena);
}

Test(compressed, a_damaged_or_huge_draco_stream_is_refused)
{
    Arena arena = {0};
    for (size_t size = 1; size < sizeof DRACO_TRIANGLE; size++)
        CHECK_CONTAINS(must_refuse(&arena, "a.gltf", draco_triangle(&arena, DRACO_TRIANGLE, size)),
                       "export it again");
    unsigned char huge[sizeof DRACO_TRIANGLE];
    memcpy(huge, DRACO_TRIANGLE, sizeof huge);
    memcpy(huge + 11, (const unsigned char[]){0x80, 0x80, 0x80, 0x40, 3}, 5);
    CHECK_CONTAINS(must_refuse(&arena, "a.gltf", draco_triangle(&arena, huge, sizeof huge)),
                   "134217728 triangles are past the limit");
    arena_free(&arena);
}

Test(compressed, the_fuzzers_seed_reaches_every_decoder)
{
    Arena arena = {0};
    const Scene scene = must_read_file(&arena, COMPRESSED_GLTF);
    CHECK(scene.mesh.index_count == 6 && scene.mesh.image_count == 1);
    arena_free(&arena);
}

/// The sample, with its texture in a file that only an extension names.
static Scene with_texture(Arena *arena, const char *extension, const void *file, size_t size)
{
    write_data(arena, "texture", file, size);
    const char *text = replaced(arena, file_text(arena, SAMPLE_GLTF), "\"uri\": \"data:image",
                                "\"uri\": \"texture\", \"old\": \"");
    text = replaced(arena, text, "\"source\": 0",
                    arena_format(arena, "\"extensions\": {\"%s\": {\"source\": 0}}", extension));
    return must_read(
        arena, "a.gltf",
        replaced(arena, text, "[\"KHR_texture_transform\"]", arena_format(arena, "[\"%s\"]", extension)));
}

Test(compressed, a_webp_texture_becomes_one_that_a_pack_can_hold)
{
    enum {
        SIDE = 16
    };
    Arena arena = {0};
    uint8_t pixels[4 * SIDE * SIDE];
    for (int lossless = 0; lossless < 2; lossless++) {
        for (int i = 0; i < SIDE * SIDE; i++)
            memcpy(pixels + 4 * i, (uint8_t[]){200, (uint8_t)(i / 4), 30, lossless ? 99 : 255}, 4);
        uint8_t *file = NULL;
        const size_t size = lossless ? WebPEncodeLosslessRGBA(pixels, SIDE, SIDE, 4 * SIDE, &file)
                                     : WebPEncodeRGBA(pixels, SIDE, SIDE, 4 * SIDE, 95, &file);
        const Scene scene = with_texture(&arena, "EXT_texture_webp", file, size);
        Image image;
        CHECK(scene.mesh.parts[0].image == 0 && image_decode(&arena, scene.mesh.images[0], &image, NULL));
        CHECK(image.width == SIDE && image.height == SIDE);
        for (size_t i = 0; i < sizeof pixels; i++)
            CHECK_NEAR(image.pixels[i], pixels[i], lossless ? 0 : 8);
        CHECK_CONTAINS(with_texture(&arena, "EXT_texture_webp", file, size - 12).notes[0], "damaged");
        WebPFree(file);
    }
    arena_free(&arena);
}

Test(compressed, textures_that_cannot_be_read_are_left_out_with_the_reason)
{
    Arena arena = {0};
    const Scene ktx = with_texture(&arena, "KHR_texture_basisu", "\xABKTX 20\xBB\r\n\x1A\n", 12);
    CHECK(ktx.mesh.parts[0].image == NO_IMAGE);
    CHECK_CONTAINS(ktx.notes[0], "it is a KTX2 file");
    // The header of a lossless WebP of the largest size.
    const char huge[] = "RIFF\x12\0\0\0WEBPVP8L\6\0\0\0\x2F\xFF\xFF\xFF\x0F";
    CHECK_CONTAINS(with_texture(&arena, "EXT_texture_webp", huge, sizeof huge).notes[0],
                   "16384 by 16384 pixels, the WebP textures are past the limit");
    arena_free(&arena);
}
