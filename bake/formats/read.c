#include "formats/read.h"

#include "formats/bvh/bvh.h"
#include "formats/common/scanner.h"
#include "formats/fbx/fbx.h"
#include "formats/gltf/gltf.h"
#include "formats/io/encoding.h"
#include "formats/io/file.h"
#include "formats/io/paths.h"

#include <string.h>

typedef enum Format {
    FORMAT_UNKNOWN,
    FORMAT_BVH,
    FORMAT_GLTF,
    FORMAT_FBX
} Format;

static Format format_by_name(const char *path)
{
    static const struct {
        const char *extension;
        Format format;
    } known[] = {{".bvh", FORMAT_BVH},  {".gltf", FORMAT_GLTF}, {".glb", FORMAT_GLTF},
                 {".vrm", FORMAT_GLTF}, {".vrma", FORMAT_GLTF}, {".fbx", FORMAT_FBX}};
    for (size_t i = 0; i < sizeof known / sizeof known[0]; i++)
        if (path_has_extension(path, known[i].extension))
            return known[i].format;
    return FORMAT_UNKNOWN;
}

static bool starts_with(Bytes bytes, const char *start)
{
    return strncmp((const char *)bytes.data, start, strlen(start)) == 0;
}

static Format format_of(const char *path, Bytes bytes)
{
    Scanner scanner = scanner_start(bytes);
    if (scanner_accept(&scanner, "HIERARCHY"))
        return FORMAT_BVH;
    if (starts_with(bytes, "glTF"))
        return FORMAT_GLTF;
    if (starts_with(bytes, "Kaydara FBX") || starts_with(bytes, "; FBX"))
        return FORMAT_FBX;
    return format_by_name(path);
}

bool scene_is_source_name(const char *path)
{
    return format_by_name(path) != FORMAT_UNKNOWN;
}

static bool parse(Arena *arena, Bytes bytes, const ReadOptions *options, Scene *scene, amble_error *error)
{
    if (bytes.size == 0)
        return FAIL(error, "the file is empty");
    if (starts_with(bytes, "version https://git-lfs"))
        return FAIL(error, "it is only a Git LFS pointer; run \"git lfs pull\" to get the file");
    switch (format_of(scene->path, bytes)) {
    case FORMAT_BVH:
        return bvh_read(arena, bytes, scene, error);
    case FORMAT_GLTF:
        return gltf_read(arena, bytes, options, scene, error);
    case FORMAT_FBX:
        return fbx_read(arena, bytes, options, scene, error);
    default:
        return FAIL(error, "it is not a BVH, glTF, GLB, VRM, VRMA or FBX file");
    }
}

/// Checks the whole scene, since numbers that are each finite can still overflow together.
static bool check_finite(Arena *arena, const Scene *scene, amble_error *error)
{
    const Matrix *worlds = scene_zero_matrices(arena, scene);
    for (int node = 0; node < scene->node_count; node++)
        for (int column = 0; column < 4; column++)
            if (!vec3_is_finite(matrix_column(&worlds[node], column)))
                return FAIL(error, "the transform of node \"%.60s\" is not finite", scene->nodes[node].name);
    for (int i = 0; i < scene->mesh.vertex_count; i++)
        if (!vertex_is_finite(&scene->mesh.vertices[i]))
            return FAIL(error, "vertex %d of the mesh is not finite", i);
    return true;
}

static const char *file_stem(Arena *arena, const char *path)
{
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    const char *dot = strrchr(name, '.');
    return encoding_decode_name(arena, name, dot && dot > name ? (size_t)(dot - name) : strlen(name));
}

bool scene_parse(Arena *arena, const char *path, Bytes bytes, const ReadOptions *options, Scene *scene,
                 amble_error *error)
{
    const ReadOptions chosen = options ? *options : (ReadOptions){0};
    *scene = (Scene){.path = arena_format(arena, "%s", path), .stem = file_stem(arena, path)};
    return (parse(arena, bytes, &chosen, scene, error) && check_finite(arena, scene, error)) ||
           FAIL_AT(error, "%s", path);
}

bool scene_read(Arena *arena, const char *path, const ReadOptions *options, Scene *scene, amble_error *error)
{
    Bytes bytes;
    return file_read(arena, path, MAX_FILE_BYTES, &bytes, error) &&
           scene_parse(arena, path, bytes, options, scene, error);
}
