#include "formats/gltf/document.h"

#include "formats/common/read_options.h"
#include "formats/io/encoding.h"
#include "formats/json/reader.h"

#include <float.h>
#include <string.h>

static bool split_glb(Gltf *gltf, Bytes file, Bytes *json)
{
    if (file.size < GLB_HEADER_SIZE)
        return FAIL(gltf->error, "the file ends inside its GLB header; it may be cut short");
    const uint32_t version = load_little_endian(file.data + 4, 4);
    const size_t size = load_little_endian(file.data + 8, 4);
    if (version != 2)
        return FAIL(gltf->error, "it is GLB version %u; export it as glTF 2.0", version);
    if (size > file.size)
        return FAIL(gltf->error, "its header promises %zu bytes but it has %zu; it may be cut short", size,
                    file.size);
    *json = (Bytes){0};
    for (size_t at = GLB_HEADER_SIZE; at + GLB_CHUNK_HEADER_SIZE <= size;) {
        const Bytes chunk = {file.data + at + GLB_CHUNK_HEADER_SIZE, load_little_endian(file.data + at, 4)};
        const uint32_t type = load_little_endian(file.data + at + 4, 4);
        if (chunk.size > size - at - GLB_CHUNK_HEADER_SIZE)
            return FAIL(gltf->error, "byte %zu: a chunk of %zu bytes runs past the end", at, chunk.size);
        if (type == GLB_JSON_CHUNK && !json->data)
            *json = chunk;
        if (type == GLB_BINARY_CHUNK && !gltf->binary_chunk.data)
            gltf->binary_chunk = chunk;
        at += GLB_CHUNK_HEADER_SIZE + chunk.size;
    }
    if (!json->data)
        return FAIL(gltf->error, "the GLB has no JSON chunk");
    // Some exporters pad the JSON with zeros where the format asks for spaces.
    while (json->size > 0 && json->data[json->size - 1] == 0)
        json->size--;
    return true;
}

/// JSON allows \u0000 anywhere, but jansson refuses it in a key. No key that is read holds one, so there it
/// becomes the replacement character.
static Bytes without_zeros_in_keys(Arena *arena, Bytes text)
{
    static const char ZERO[] = "\\u0000";
    char *copy = ARENA_ARRAY(arena, char, text.size + 1);
    memcpy(copy, text.data, text.size);
    for (char *start = strchr(copy, '"'); start;) {
        char *end = start + 1;
        while (*end && *end != '"')
            end += end[0] == '\\' && end[1] ? 2 : 1;
        if (!*end)
            break;
        const bool is_key = end[1 + strspn(end + 1, " \t\r\n")] == ':';
        for (char *at = start; is_key && at < end; at += *at == '\\' ? 2 : 1)
            if (strncmp(at, ZERO, strlen(ZERO)) == 0)
                memcpy(at + 2, (char[]){'f', 'f', 'f', 'd'}, 4);
        start = strchr(end + 1, '"');
    }
    return (Bytes){(const unsigned char *)copy, text.size};
}

bool gltf_open(Gltf *gltf, Bytes file)
{
    Bytes text = file;
    if (file.size >= 4 && load_little_endian(file.data, 4) == GLB_MAGIC && !split_glb(gltf, file, &text))
        return false;
    Document document;
    Arena scratch = {0};
    text = encoding_decode_file(gltf->arena, text);
    const bool parsed = document_parse_exported(&document, gltf->arena, "JSON",
                                                without_zeros_in_keys(&scratch, text), gltf->error);
    arena_free(&scratch);
    if (!parsed)
        return false;
    gltf->root = document.root;
    const char *version = gltf_text(json_object_get(gltf->root, "asset"), "version");
    if (version[0] != '2')
        return FAIL(gltf->error, "asset.version is \"%.20s\", not \"2.0\"; export it as glTF 2.0", version);
    gltf->file_size = file.size;
    gltf->buffers = ARENA_ARRAY(gltf->arena, Bytes, json_array_size(gltf_list(gltf, "buffers")));
    gltf->views = ARENA_ARRAY(gltf->arena, Bytes, json_array_size(gltf_list(gltf, "bufferViews")));
    gltf->accessors = ARENA_ARRAY(gltf->arena, Accessor, json_array_size(gltf_list(gltf, "accessors")));
    return true;
}

json_t *gltf_list(const Gltf *gltf, const char *list)
{
    return json_object_get(gltf->root, list);
}

static bool is_size(const json_t *json)
{
    const double number = json_number_value(json);
    return json_is_number(json) && number >= 0 && number <= UINT32_MAX && number == floor(number);
}

bool gltf_follow(const Gltf *gltf, const json_t *reference, const char *list, GltfItem *item)
{
    const json_t *entries = gltf_list(gltf, list);
    if (!json_is_number(reference))
        return FAIL(gltf->error, "an index into \"%s\" is missing or is not a number", list);
    const double index = json_number_value(reference);
    if (!is_size(reference) || index >= (double)json_array_size(entries))
        return FAIL(gltf->error, "%s[%.12g] is out of range, as the file has %zu; export it again", list,
                    index, json_array_size(entries));
    *item = (GltfItem){json_array_get(entries, (size_t)index), (int)index};
    return json_is_object(item->json) || FAIL(gltf->error, "%s[%d] is not an object", list, item->index);
}

bool gltf_node(const Gltf *gltf, const json_t *reference, int *node)
{
    GltfItem item;
    if (!gltf_follow(gltf, reference, "nodes", &item))
        return false;
    *node = gltf->scene_nodes[item.index];
    return true;
}

bool gltf_fail_at(const Gltf *gltf, const char *list, int index)
{
    const char *name = gltf_text(json_array_get(gltf_list(gltf, list), index), "name");
    if (!name[0])
        return FAIL_AT(gltf->error, "%s[%d]", list, index);
    return FAIL_AT(gltf->error, "%s[%d] \"%.60s\"", list, index, name);
}

const char *gltf_text(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

json_t *gltf_extension(const json_t *object, const char *name)
{
    return json_object_get(json_object_get(object, "extensions"), name);
}

bool gltf_size(const Gltf *gltf, const json_t *object, const char *key, size_t *size)
{
    const json_t *member = json_object_get(object, key);
    if (!member)
        return true;
    if (!is_size(member))
        return FAIL(gltf->error, "\"%s\" must be a whole number from 0 to %u", key, UINT32_MAX);
    *size = (size_t)json_number_value(member);
    return true;
}

bool gltf_flag(const Gltf *gltf, const json_t *object, const char *key, bool *flag)
{
    const json_t *member = json_object_get(object, key);
    if (member && !json_is_boolean(member))
        return FAIL(gltf->error, "\"%s\" must be true or false", key);
    *flag = member ? json_is_true(member) : *flag;
    return true;
}

static bool is_float(const json_t *json)
{
    return json_is_number(json) && fabs(json_number_value(json)) <= FLT_MAX;
}

bool gltf_float(const Gltf *gltf, const json_t *object, const char *key, float *value)
{
    const json_t *member = json_object_get(object, key);
    if (member && !is_float(member))
        return FAIL(gltf->error, "\"%s\" must be a finite number", key);
    if (member)
        *value = (float)json_number_value(member);
    return true;
}

bool gltf_floats(const Gltf *gltf, const json_t *object, const char *key, int count, float *floats)
{
    const json_t *member = json_object_get(object, key);
    for (int i = 0; member && i < count; i++) {
        const json_t *number = json_array_get(member, i);
        if (json_array_size(member) != (size_t)count || !is_float(number))
            return FAIL(gltf->error, "\"%s\" must be %d finite numbers", key, count);
        floats[i] = (float)json_number_value(number);
    }
    return true;
}

bool gltf_spend_decompressed(Gltf *gltf, uint64_t size)
{
    gltf->bytes_decompressed += size;
    return gltf->bytes_decompressed <= MAX_DECOMPRESSED_BYTES ||
           FAIL(gltf->error, "the compressed data grows past the limit of %d MiB; simplify the file",
                MAX_DECOMPRESSED_BYTES >> 20);
}

const char *gltf_type_name(int width)
{
    static const char *const names[] = {
        [1] = "SCALAR", [2] = "VEC2", [3] = "VEC3", [4] = "VEC4", [16] = "MAT4"};
    return names[width];
}

const char *gltf_property_name(Property property)
{
    static const char *const names[] = {"translation", "rotation", "scale"};
    return names[property];
}

const char *gltf_interpolation_name(Interpolation interpolation)
{
    static const char *const names[] = {"LINEAR", "STEP", "CUBICSPLINE"};
    return names[interpolation];
}

const char *gltf_alpha_mode_name(uint32_t alpha_mode)
{
    static const char *const names[] = {"OPAQUE", "MASK", "BLEND"};
    return names[alpha_mode];
}

int gltf_wrap_code(uint32_t wrap)
{
    static const int codes[] = {
        [AMBLE_WRAP_REPEAT] = 10497, [AMBLE_WRAP_CLAMP] = 33071, [AMBLE_WRAP_MIRROR] = 33648};
    return codes[wrap];
}
