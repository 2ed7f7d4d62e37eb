/// The layers of a glTF file below its scene: the container, references, buffers and accessors.
///
/// A function that fails gives only the cause. Each caller puts its own location in front.
#ifndef AMBLE_FORMATS_GLTF_DOCUMENT_H
#define AMBLE_FORMATS_GLTF_DOCUMENT_H

#include "formats/common/uri.h"

#include <jansson.h>

enum {
    GLB_MAGIC = 0x46546C67,
    GLB_JSON_CHUNK = 0x4E4F534A,
    GLB_BINARY_CHUNK = 0x004E4942,
    GLB_HEADER_SIZE = 12,
    GLB_CHUNK_HEADER_SIZE = 8
};

enum {
    GLTF_FILTER_NEAREST = 9728
};

typedef enum ComponentType {
    COMPONENT_INT8 = 5120,
    COMPONENT_UINT8 = 5121,
    COMPONENT_INT16 = 5122,
    COMPONENT_UINT16 = 5123,
    COMPONENT_UINT32 = 5125,
    COMPONENT_FLOAT = 5126
} ComponentType;

/// An accessor's elements, whatever their storage. Every number is finite.
typedef struct Accessor {
    const float *numbers;
    int count;
    bool ascending; ///< No number is less than the one before.
} Accessor;

typedef struct Gltf {
    Arena *arena;
    Scene *scene;
    amble_error *error;
    Folder folder;
    json_t *root;
    Bytes binary_chunk;
    Bytes *buffers;      ///< Each is loaded when first needed.
    Bytes *views;        ///< Each compressed view is decompressed once.
    Accessor *accessors; ///< Each is decoded once.
    size_t file_size;
    uint64_t bytes_decompressed;
    size_t numbers_decoded;
    int *scene_nodes; ///< For each node of the file, its index in the scene.
} Gltf;

/// One entry of a top-level list such as "nodes".
typedef struct GltfItem {
    json_t *json;
    int index;
} GltfItem;

/// Parses the container and the JSON. The caller releases `root`.
bool gltf_open(Gltf *gltf, Bytes file);

json_t *gltf_list(const Gltf *gltf, const char *list);

/// Finds the entry of a list that a JSON number refers to.
bool gltf_follow(const Gltf *gltf, const json_t *reference, const char *list, GltfItem *item);

/// The scene's index of the node that a JSON number refers to.
bool gltf_node(const Gltf *gltf, const json_t *reference, int *node);

/// Puts an entry, with its name if it has one, before the present message. Gives false.
bool gltf_fail_at(const Gltf *gltf, const char *list, int index);

/// A string member, or "".
const char *gltf_text(const json_t *object, const char *key);

/// An entry of an object's "extensions", or NULL.
json_t *gltf_extension(const json_t *object, const char *name);

/// These leave the result as it is if the key is absent.
bool gltf_size(const Gltf *gltf, const json_t *object, const char *key, size_t *size);
bool gltf_flag(const Gltf *gltf, const json_t *object, const char *key, bool *flag);
bool gltf_float(const Gltf *gltf, const json_t *object, const char *key, float *value);
bool gltf_floats(const Gltf *gltf, const json_t *object, const char *key, int count, float *floats);

/// Counts bytes that are about to be decompressed, and fails past MAX_DECOMPRESSED_BYTES.
bool gltf_spend_decompressed(Gltf *gltf, uint64_t size);

/// glTF's names: "SCALAR", "VEC3" and so on; "translation"; "LINEAR"; "OPAQUE".
const char *gltf_type_name(int width);
const char *gltf_property_name(Property property);
const char *gltf_interpolation_name(Interpolation interpolation);
const char *gltf_alpha_mode_name(uint32_t alpha_mode);

/// glTF's number for an AMBLE_WRAP_ value.
int gltf_wrap_code(uint32_t wrap);

static inline uint32_t load_little_endian(const unsigned char *bytes, size_t size)
{
    uint32_t value = 0;
    for (size_t i = 0; i < size; i++)
        value |= (uint32_t)bytes[i] << 8 * i;
    return value;
}

#endif
