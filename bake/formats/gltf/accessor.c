#include "formats/gltf/accessor.h"

#include "formats/gltf/buffer.h"

#include <string.h>

/// Elements as they lie in a buffer view.
typedef struct Elements {
    size_t type;
    bool normalized;
    size_t count;
    int width;
    const unsigned char *data;
    size_t stride;
} Elements;

/// 0 for a type that glTF does not have.
static size_t component_size(size_t type)
{
    if (type == COMPONENT_INT8 || type == COMPONENT_UINT8)
        return 1;
    if (type == COMPONENT_INT16 || type == COMPONENT_UINT16)
        return 2;
    return type == COMPONENT_UINT32 || type == COMPONENT_FLOAT ? 4 : 0;
}

/// The largest integer of a type.
static double component_limit(size_t type)
{
    const bool is_signed = type == COMPONENT_INT8 || type == COMPONENT_INT16;
    return (double)((UINT64_C(1) << 8 * component_size(type) >> is_signed) - 1);
}

float gltf_normalize(double whole, size_t type)
{
    const bool is_integer = type != COMPONENT_FLOAT && component_size(type) > 0;
    return is_integer ? maximum((float)(whole / component_limit(type)), -1) : (float)whole;
}

static void decode_element(const Elements *elements, size_t index, float *numbers)
{
    const size_t size = component_size(elements->type);
    const double values = (double)(UINT64_C(1) << 8 * size);
    const double largest = component_limit(elements->type);
    for (int i = 0; i < elements->width; i++) {
        const uint32_t bits = load_little_endian(elements->data + index * elements->stride + i * size, size);
        const double whole = bits > largest ? bits - values : bits;
        if (elements->type == COMPONENT_FLOAT)
            memcpy(&numbers[i], &bits, sizeof bits);
        else
            numbers[i] = elements->normalized ? gltf_normalize(whole, elements->type) : (float)whole;
    }
}

/// Finds the data and the stride from an object that has "bufferView" and "byteOffset".
static bool locate(Gltf *gltf, const json_t *object, Elements *elements)
{
    const json_t *reference = json_object_get(object, "bufferView");
    const size_t element_size = component_size(elements->type) * elements->width;
    if (element_size == 0)
        return FAIL(gltf->error, "%zu is not a glTF componentType", elements->type);
    GltfItem view;
    Bytes bytes;
    size_t offset = 0;
    if (!gltf_follow(gltf, reference, "bufferViews", &view) || !gltf_view(gltf, reference, &bytes) ||
        !gltf_size(gltf, view.json, "byteStride", &elements->stride) ||
        !gltf_size(gltf, object, "byteOffset", &offset))
        return false;
    if (elements->stride == 0)
        elements->stride = element_size;
    if (elements->stride < element_size)
        return FAIL(gltf->error, "a stride of %zu is less than an element of %zu bytes", elements->stride,
                    element_size);
    if (offset + (uint64_t)(elements->count - 1) * elements->stride + element_size > bytes.size)
        return FAIL(gltf->error, "%zu elements run past the %zu bytes of bufferViews[%d]; export it again",
                    elements->count, bytes.size, view.index);
    elements->data = bytes.data + offset;
    return true;
}

static bool apply_sparse(Gltf *gltf, const json_t *sparse, Elements whole, float *numbers)
{
    const json_t *indices_json = json_object_get(sparse, "indices");
    Elements indices = {.width = 1};
    if (!gltf_size(gltf, sparse, "count", &indices.count) ||
        !gltf_size(gltf, indices_json, "componentType", &indices.type))
        return false;
    if (indices.count == 0 || indices.count > whole.count)
        return FAIL(gltf->error, "\"count\" must be from 1 to %zu", whole.count);
    Elements values = {whole.type, whole.normalized, indices.count, whole.width, NULL, 0};
    if (!locate(gltf, indices_json, &indices) || !locate(gltf, json_object_get(sparse, "values"), &values))
        return false;
    for (size_t i = 0; i < indices.count; i++) {
        const size_t index =
            load_little_endian(indices.data + i * indices.stride, component_size(indices.type));
        if (index >= whole.count)
            return FAIL(gltf->error, "index %zu is out of range, as there are %zu elements", index,
                        whole.count);
        decode_element(&values, i, numbers + index * whole.width);
    }
    return true;
}

/// Accessors may overlap or have no data at all, so a tiny file could otherwise claim any amount of memory.
static bool spend_numbers(Gltf *gltf, size_t count)
{
    const size_t free_numbers = 1 << 22;
    const size_t numbers_per_byte = 4;
    gltf->numbers_decoded += count;
    return gltf->numbers_decoded <=
               free_numbers + numbers_per_byte *
                                  (gltf->file_size + gltf->folder.bytes_read + gltf->bytes_decompressed) ||
           FAIL(gltf->error, "the accessors claim %zu numbers, far more than the file has data for",
                gltf->numbers_decoded);
}

bool gltf_accessor_of(const Gltf *gltf, const float *numbers, size_t count, int width, Accessor *accessor)
{
    *accessor = (Accessor){numbers, (int)count, true};
    for (size_t i = 0; i < count * width; i++) {
        if (!isfinite(numbers[i]))
            return FAIL(gltf->error, "element %zu is not a finite number; export it again", i / width);
        accessor->ascending &= i == 0 || numbers[i - 1] <= numbers[i];
    }
    return true;
}

static bool decode(Gltf *gltf, const json_t *json, int width, Accessor *accessor)
{
    Elements elements = {.width = width};
    if (!gltf_flag(gltf, json, "normalized", &elements.normalized) ||
        !gltf_size(gltf, json, "componentType", &elements.type) ||
        !gltf_size(gltf, json, "count", &elements.count))
        return false;
    if (elements.count == 0 || elements.count > MAX_INDICES)
        return FAIL(gltf->error, "\"count\" is %zu, but must be from 1 to the limit of %d", elements.count,
                    MAX_INDICES);
    const size_t total = elements.count * width;
    if ((json_object_get(json, "bufferView") && !locate(gltf, json, &elements)) ||
        !spend_numbers(gltf, total))
        return false;
    float *numbers = ARENA_ARRAY(gltf->arena, float, total);
    for (size_t i = 0; elements.data && i < elements.count; i++)
        decode_element(&elements, i, numbers + i * width);
    const json_t *sparse = json_object_get(json, "sparse");
    if (sparse && !apply_sparse(gltf, sparse, elements, numbers))
        return FAIL_AT(gltf->error, "sparse");
    return gltf_accessor_of(gltf, numbers, elements.count, width, accessor);
}

bool gltf_accessor(Gltf *gltf, const json_t *reference, int width, Accessor *accessor)
{
    GltfItem item;
    if (!gltf_follow(gltf, reference, "accessors", &item))
        return false;
    const char *type = gltf_text(item.json, "type");
    if (strcmp(type, gltf_type_name(width)) != 0)
        return FAIL(gltf->error, "accessors[%d] has the type \"%.20s\" where \"%s\" is needed", item.index,
                    type, gltf_type_name(width));
    Accessor *decoded = &gltf->accessors[item.index];
    if (!decoded->numbers && !decode(gltf, item.json, width, decoded))
        return gltf_fail_at(gltf, "accessors", item.index);
    *accessor = *decoded;
    return true;
}
