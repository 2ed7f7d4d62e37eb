#include "formats/gltf/draco.h"

#include "formats/gltf/accessor.h"
#include "formats/gltf/buffer.h"
#include "formats/gltf/draco_mesh.h"

#include <string.h>

#define EXTENSION "KHR_draco_mesh_compression"
#define DAMAGED "the data is damaged; export it again"

static float *allocate_numbers(Gltf *gltf, size_t count)
{
    return gltf_spend_decompressed(gltf, count * sizeof(float)) ? ARENA_ARRAY(gltf->arena, float, count)
                                                                : NULL;
}

static bool fill_accessor(Gltf *gltf, const DracoMesh *mesh, uint32_t id, const json_t *reference)
{
    GltfItem accessor;
    size_t type = 0;
    if (!gltf_follow(gltf, reference, "accessors", &accessor) ||
        !gltf_size(gltf, accessor.json, "componentType", &type))
        return false;
    const int width = draco_mesh_attribute_width(mesh, id);
    if (width < 1 || width > 4 || strcmp(gltf_text(accessor.json, "type"), gltf_type_name(width)) != 0)
        return FAIL(gltf->error, "the data has no attribute %u of the type of accessors[%d]; export it again",
                    id, accessor.index);
    const size_t count = draco_mesh_vertex_count(mesh);
    float *numbers = allocate_numbers(gltf, count * width);
    if (!numbers)
        return false;
    if (!draco_mesh_read_attribute(mesh, id, numbers))
        return FAIL(gltf->error, DAMAGED);
    const bool normalized = json_is_true(json_object_get(accessor.json, "normalized"));
    for (size_t i = 0; normalized && i < count * width; i++)
        numbers[i] = gltf_normalize(numbers[i], type);
    return gltf_accessor_of(gltf, numbers, count, width, &gltf->accessors[accessor.index]);
}

static bool read_mesh(Gltf *gltf, const DracoMesh *mesh, const json_t *primitive, Accessor *indices)
{
    const size_t index_count = draco_mesh_index_count(mesh);
    if (index_count == 0 || draco_mesh_vertex_count(mesh) == 0)
        return FAIL(gltf->error, "it has no triangles");
    float *numbers = allocate_numbers(gltf, index_count);
    if (!numbers)
        return false;
    draco_mesh_read_indices(mesh, numbers);
    *indices = (Accessor){.numbers = numbers, .count = (int)index_count};
    json_t *ids = json_object_get(gltf_extension(primitive, EXTENSION), "attributes");
    for (void *at = json_object_iter(ids); at; at = json_object_iter_next(ids, at)) {
        const char *name = json_object_iter_key(at);
        const json_t *reference = json_object_get(json_object_get(primitive, "attributes"), name);
        size_t id = 0;
        if (reference &&
            !(gltf_size(gltf, ids, name, &id) && fill_accessor(gltf, mesh, (uint32_t)id, reference)))
            return FAIL_AT(gltf->error, "%.40s", name);
    }
    return true;
}

static bool decode(Gltf *gltf, const json_t *primitive, Accessor *indices)
{
    Bytes bytes;
    uint32_t triangles = 0;
    if (!gltf_view(gltf, json_object_get(gltf_extension(primitive, EXTENSION), "bufferView"), &bytes))
        return false;
    if (!draco_declared_triangles(bytes.data, bytes.size, &triangles))
        return FAIL(gltf->error, "the data is not a mesh in version 2.2 of Draco's format; export it again");
    if (triangles > MAX_INDICES / 3)
        return FAIL(gltf->error, "its %u triangles are past the limit of %d; simplify it", triangles,
                    MAX_INDICES / 3);
    DracoMesh *mesh = draco_mesh_decode(bytes.data, bytes.size);
    const bool good = mesh ? read_mesh(gltf, mesh, primitive, indices) : FAIL(gltf->error, DAMAGED);
    draco_mesh_free(mesh);
    return good;
}

bool gltf_draco_decode(Gltf *gltf, const json_t *primitive, Accessor *indices)
{
    return !gltf_extension(primitive, EXTENSION) || decode(gltf, primitive, indices) ||
           FAIL_AT(gltf->error, EXTENSION);
}
