#include "formats/gltf/glb_writer.h"

#include "base/hash.h"
#include "core/support/geometry.h"
#include "formats/common/mesh_builder.h"
#include "formats/gltf/document.h"
#include "formats/gltf/spring_writer.h"
#include "formats/io/encoding.h"
#include "formats/io/output.h"

#include <float.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
    TARGET_NONE = 0,
    TARGET_VERTICES = 34962,
    TARGET_INDICES = 34963
};

typedef struct Writer {
    Arena arena;
    const Scene *scene;
    json_t *root;
    Bytes *views; ///< The pieces of the binary chunk, each of which is padded when it is written.
    int view_count;
    size_t binary_size;
    bool finite; ///< Whether every number so far was.
} Writer;

static size_t padded(size_t size)
{
    return (size + 3) & ~(size_t)3;
}

/// Appends to a list that is made when first needed, since glTF forbids empty ones. Gives the index.
static int append(json_t *object, const char *list, json_t *entry)
{
    if (!json_object_get(object, list))
        json_object_set_new(object, list, json_array());
    json_t *entries = json_object_get(object, list);
    json_array_append_new(entries, entry);
    return (int)json_array_size(entries) - 1;
}

static json_t *entry_of(const Writer *writer, const char *list, int index)
{
    return json_array_get(json_object_get(writer->root, list), index);
}

static void set_floats(Writer *writer, json_t *object, const char *key, const float *floats, int count)
{
    for (int i = 0; i < count; i++) {
        writer->finite &= isfinite(floats[i]) != 0;
        append(object, key, json_real(floats[i]));
    }
}

static json_t *named_object(Writer *writer, const char *name)
{
    if (!name || !name[0])
        return json_object();
    return json_pack("{ss}", "name", encoding_decode_name(&writer->arena, name, strlen(name)));
}

static int add_view(Writer *writer, const void *data, size_t size, int target)
{
    json_t *view = json_pack("{si sI sI}", "buffer", 0, "byteOffset", (json_int_t)writer->binary_size,
                             "byteLength", (json_int_t)size);
    if (target != TARGET_NONE)
        json_object_set_new(view, "target", json_integer(target));
    *ARENA_PUSH(&writer->arena, writer->views, writer->view_count) = (Bytes){data, size};
    writer->binary_size += padded(size);
    return append(writer->root, "bufferViews", view);
}

static int add_accessor(Writer *writer, int view, size_t offset, ComponentType type, int width, int count)
{
    return append(writer->root, "accessors",
                  json_pack("{si sI si ss si}", "bufferView", view, "byteOffset", (json_int_t)offset,
                            "componentType", type, "type", gltf_type_name(width), "count", count));
}

static int add_floats(Writer *writer, const float *floats, int width, int count)
{
    const size_t total = (size_t)width * count;
    for (size_t i = 0; i < total; i++)
        writer->finite &= isfinite(floats[i]) != 0;
    const int view = add_view(writer, floats, total * sizeof(float), TARGET_NONE);
    return add_accessor(writer, view, 0, COMPONENT_FLOAT, width, count);
}

static void set_bounds(Writer *writer, int accessor, const float *low, const float *high, int width)
{
    set_floats(writer, entry_of(writer, "accessors", accessor), "min", low, width);
    set_floats(writer, entry_of(writer, "accessors", accessor), "max", high, width);
}

/// A parent of NO_JOINT puts the node at the top of the glTF scene.
static int add_node(Writer *writer, json_t *node, int parent)
{
    const int index = append(writer->root, "nodes", node);
    if (parent == NO_JOINT)
        append(entry_of(writer, "scenes", 0), "nodes", json_integer(index));
    else
        append(entry_of(writer, "nodes", parent), "children", json_integer(index));
    return index;
}

static void add_nodes(Writer *writer)
{
    const Scene *scene = writer->scene;
    for (int i = 0; i < scene->node_count; i++) {
        const Node *node = &scene->nodes[i];
        Transform local = node->local;
        local.rotation = quat_normalize(local.rotation);
        amble_transform parts;
        memcpy(&parts, &local, sizeof parts);
        json_t *json = named_object(writer, node->name);
        set_floats(writer, json, "translation", parts.translation, 3);
        set_floats(writer, json, "rotation", parts.rotation, 4);
        set_floats(writer, json, "scale", parts.scale, 3);
        add_node(writer, json, node->parent);
    }
    // A skin's joints need a common root.
    json_t *tops = json_object_get(entry_of(writer, "scenes", 0), "nodes");
    if (json_array_size(tops) > 1) {
        json_t *root = json_pack("{sO}", "children", tops);
        json_object_del(entry_of(writer, "scenes", 0), "nodes");
        add_node(writer, root, NO_JOINT);
    }
}

/// A glTF skin may name a node only once, so each further use goes through a child that adds no transform.
static void add_skin(Writer *writer, const SkinJoint *joints, int count)
{
    bool *used = ARENA_ARRAY(&writer->arena, bool, writer->scene->node_count);
    Matrix *matrices = ARENA_ARRAY(&writer->arena, Matrix, count);
    json_t *skin = json_object();
    for (int i = 0; i < count; i++) {
        const int node = (int)joints[i].joint;
        append(skin, "joints", json_integer(used[node] ? add_node(writer, json_object(), node) : node));
        used[node] = true;
        matrices[i] = joints[i].inverse_bind;
    }
    json_object_set_new(skin, "inverseBindMatrices",
                        json_integer(add_floats(writer, (float *)matrices, 16, count)));
    append(writer->root, "skins", skin);
}

static void add_bare_skin(Writer *writer)
{
    const Scene *scene = writer->scene;
    const Matrix *worlds = scene_zero_matrices(&writer->arena, scene);
    SkinJoint *joints = ARENA_ARRAY(&writer->arena, SkinJoint, scene->node_count);
    int count = 0;
    for (int i = 0; i < scene->node_count; i++)
        if (scene->nodes[i].is_joint)
            joints[count++] = (SkinJoint){(uint32_t)i, matrix_inverse(&worlds[i])};
    if (count > 0)
        add_skin(writer, joints, count);
}

/// glTF wants unit normals, weights that sum to 1, no joint twice, and joint 0 in unused weights.
static Vertex tidy_vertex(const Vertex *vertex)
{
    Vertex tidy = {
        .position = vertex->position,
        .normal = vec3_direction(vertex->normal, VEC3_UP),
        .uv = {vertex->uv[0], vertex->uv[1]},
        .joints = {vertex->joints[0]},
    };
    for (int i = 0; i < 4; i++)
        vertex_add_weight(&tidy, vertex->joints[i], vertex->weights[i]);
    vertex_normalize_weights(&tidy);
    return tidy;
}

static json_t *add_vertices(Writer *writer)
{
    static const struct {
        const char *name;
        size_t offset;
        ComponentType type;
        int width;
    } fields[] = {
        {"POSITION", offsetof(Vertex, position), COMPONENT_FLOAT, 3},
        {"NORMAL", offsetof(Vertex, normal), COMPONENT_FLOAT, 3},
        {"TEXCOORD_0", offsetof(Vertex, uv), COMPONENT_FLOAT, 2},
        {"JOINTS_0", offsetof(Vertex, joints), COMPONENT_UINT16, 4},
        {"WEIGHTS_0", offsetof(Vertex, weights), COMPONENT_FLOAT, 4},
    };
    const Mesh *mesh = &writer->scene->mesh;
    Vertex *vertices = ARENA_ARRAY(&writer->arena, Vertex, mesh->vertex_count);
    float low[3] = {INFINITY, INFINITY, INFINITY};
    float high[3] = {-INFINITY, -INFINITY, -INFINITY};
    for (int i = 0; i < mesh->vertex_count; i++) {
        vertices[i] = tidy_vertex(&mesh->vertices[i]);
        writer->finite &= vertex_is_finite(&vertices[i]);
        float position[3];
        vec3_store(position, vertices[i].position);
        for (int axis = 0; axis < 3; axis++) {
            low[axis] = minimum(low[axis], position[axis]);
            high[axis] = maximum(high[axis], position[axis]);
        }
    }
    const int view = add_view(writer, vertices, mesh->vertex_count * sizeof(Vertex), TARGET_VERTICES);
    json_object_set_new(entry_of(writer, "bufferViews", view), "byteStride", json_integer(sizeof(Vertex)));
    json_t *attributes = json_object();
    for (size_t i = 0; i < sizeof fields / sizeof fields[0]; i++) {
        const int accessor =
            add_accessor(writer, view, fields[i].offset, fields[i].type, fields[i].width, mesh->vertex_count);
        json_object_set_new(attributes, fields[i].name, json_integer(accessor));
        if (fields[i].offset == offsetof(Vertex, position))
            set_bounds(writer, accessor, low, high, 3);
    }
    if (mesh->colors) {
        const int colors =
            add_view(writer, mesh->colors, mesh->vertex_count * sizeof(VertexColor), TARGET_VERTICES);
        json_object_set_new(
            attributes, "COLOR_0",
            json_integer(add_accessor(writer, colors, 0, COMPONENT_FLOAT, 4, mesh->vertex_count)));
    }
    return attributes;
}

/// The file's index of each image, or NO_IMAGE for one that glTF cannot hold.
static const int *add_images(Writer *writer)
{
    const Mesh *mesh = &writer->scene->mesh;
    int *images = ARENA_ARRAY(&writer->arena, int, mesh->image_count);
    for (int i = 0; i < mesh->image_count; i++) {
        const char *type = image_media_type(mesh->images[i]);
        images[i] = NO_IMAGE;
        if (!type)
            continue;
        const int view = add_view(writer, mesh->images[i].data, mesh->images[i].size, TARGET_NONE);
        images[i] =
            append(writer->root, "images", json_pack("{si ss}", "bufferView", view, "mimeType", type));
    }
    return images;
}

/// Appends to a top-level list unless it has an equal entry. Gives the index.
static int find_or_add(const Writer *writer, const char *list, json_t *entry)
{
    int index = 0;
    while (entry_of(writer, list, index) && !json_equal(entry_of(writer, list, index), entry))
        index++;
    if (!entry_of(writer, list, index))
        append(writer->root, list, json_incref(entry));
    json_decref(entry);
    return index;
}

static int add_texture(const Writer *writer, int image, const Material *material)
{
    json_t *sampler = json_pack("{si si}", "wrapS", gltf_wrap_code(material->wrap[0]), "wrapT",
                                gltf_wrap_code(material->wrap[1]));
    if (material->nearest)
        json_object_set_new(sampler, "magFilter", json_integer(GLTF_FILTER_NEAREST));
    return find_or_add(
        writer, "textures",
        json_pack("{si si}", "source", image, "sampler", find_or_add(writer, "samplers", sampler)));
}

static int add_material(Writer *writer, const MeshPart *part, const int *images)
{
    const double matte = 0.8;
    const Material *material = &part->material;
    json_t *model = json_pack("{si sf}", "metallicFactor", 0, "roughnessFactor", matte);
    for (int i = 0; i < 4; i++)
        append(model, "baseColorFactor", json_real(clamp(part->color[i], 0, 1)));
    if (part->image != NO_IMAGE && images[part->image] != NO_IMAGE)
        json_object_set_new(model, "baseColorTexture",
                            json_pack("{si}", "index", add_texture(writer, images[part->image], material)));
    json_t *json =
        json_pack("{so sb ss}", "pbrMetallicRoughness", model, "doubleSided", !material->single_sided,
                  "alphaMode", gltf_alpha_mode_name(material->alpha_mode));
    if (material->alpha_mode == AMBLE_ALPHA_MASK)
        json_object_set_new(json, "alphaCutoff", json_real(material->alpha_cutoff));
    return append(writer->root, "materials", json);
}

static void add_mesh(Writer *writer)
{
    const Mesh *mesh = &writer->scene->mesh;
    const int *images = add_images(writer);
    const int index_view =
        add_view(writer, mesh->indices, mesh->index_count * sizeof(uint32_t), TARGET_INDICES);
    json_t *attributes = add_vertices(writer);
    json_t *json = json_object();
    for (int i = 0; i < mesh->part_count; i++) {
        const Range run = mesh->parts[i].indices;
        if (run.count == 0)
            continue;
        const int indices = add_accessor(writer, index_view, run.first * sizeof(uint32_t), COMPONENT_UINT32,
                                         1, (int)run.count);
        const int material = add_material(writer, &mesh->parts[i], images);
        append(json, "primitives",
               json_pack("{sO si si}", "attributes", attributes, "indices", indices, "material", material));
    }
    json_decref(attributes);
    append(writer->root, "meshes", json);
    add_skin(writer, mesh->skin, mesh->skin_count);
    add_node(writer, json_pack("{si si}", "mesh", 0, "skin", 0), NO_JOINT);
}

/// Unit quaternions, each on the same side as the last, for players that do not look for the short way.
static const float *tidy_rotations(Writer *writer, const Channel *channel)
{
    Quat *keys = ARENA_COPY(&writer->arena, Quat, channel->values, channel->key_count);
    for (int key = 0; key < channel->key_count; key++) {
        writer->finite &= isfinite(quat_dot(keys[key], keys[key])) != 0;
        keys[key] = quat_normalize(keys[key]);
        if (key > 0 && quat_dot(keys[key - 1], keys[key]) < 0)
            keys[key] = quat_scale(keys[key], -1);
    }
    return (const float *)keys;
}

static void add_animation(Writer *writer, const Animation *animation)
{
    json_t *json = named_object(writer, animation->name);
    int input = 0;
    for (int i = 0; i < animation->channel_count; i++) {
        const Channel *channel = &animation->channels[i];
        if (i == 0 || channel->times != channel[-1].times || channel->key_count != channel[-1].key_count) {
            input = add_floats(writer, channel->times, 1, channel->key_count);
            set_bounds(writer, input, channel->times, channel->times + channel->key_count - 1, 1);
        }
        const bool tidy =
            channel->property == PROPERTY_ROTATION && channel->interpolation != INTERPOLATION_CUBIC;
        const int output = add_floats(writer, tidy ? tidy_rotations(writer, channel) : channel->values,
                                      property_width(channel->property),
                                      channel->key_count * channel_values_per_key(channel));
        const int sampler = append(json, "samplers",
                                   json_pack("{si si ss}", "input", input, "output", output, "interpolation",
                                             gltf_interpolation_name(channel->interpolation)));
        append(json, "channels",
               json_pack("{si s{si ss}}", "sampler", sampler, "target", "node", channel->node, "path",
                         gltf_property_name(channel->property)));
    }
    append(writer->root, "animations", json);
}

/// How the JSON starts. The checksum is of all that follows it in the file.
#define ASSET_START "{\"asset\":{\"version\":\"2.0\",\"generator\":\"Amble\""
#define CHECKSUM_START ASSET_START ",\"extras\":{\"checksum\":\""
#define BLANK_CHECKSUM "0000000000000000"

enum {
    JSON_OFFSET = GLB_HEADER_SIZE + GLB_CHUNK_HEADER_SIZE,
    CHECKSUM_OFFSET = JSON_OFFSET + sizeof CHECKSUM_START - 1,
    CHECKSUM_SIZE = sizeof BLANK_CHECKSUM - 1
};

static void find_checksum(Bytes file, char *digits)
{
    const size_t start = CHECKSUM_OFFSET + CHECKSUM_SIZE;
    snprintf(digits, CHECKSUM_SIZE + 1, "%016" PRIx64, hash_bytes(file.data + start, file.size - start));
}

/// Returns where the next bytes go.
static unsigned char *put_padded(unsigned char *at, const void *data, size_t size, char padding)
{
    memcpy(at, data, size);
    memset(at + size, padding, padded(size) - size);
    return at + padded(size);
}

static bool save(Writer *writer, const char *path, const char *text, amble_error *error)
{
    const Bytes json = {(const unsigned char *)text, strlen(text)};
    const size_t binary_chunk_size = writer->binary_size ? GLB_CHUNK_HEADER_SIZE + writer->binary_size : 0;
    const size_t size = GLB_HEADER_SIZE + GLB_CHUNK_HEADER_SIZE + padded(json.size) + binary_chunk_size;
    if (size > UINT32_MAX)
        return FAIL(error, "%s: would be %zu MiB, and a GLB holds at most 4096", path, size >> 20);
    // Like a pack, the numbers are written as they lie in a little-endian machine's memory.
    const uint32_t header[] = {GLB_MAGIC, 2, (uint32_t)size, (uint32_t)padded(json.size), GLB_JSON_CHUNK};
    const uint32_t binary_header[] = {(uint32_t)writer->binary_size, GLB_BINARY_CHUNK};
    unsigned char *file = arena_allocate(&writer->arena, size, 1);
    unsigned char *at = put_padded(file, header, sizeof header, 0);
    at = put_padded(at, json.data, json.size, ' ');
    if (binary_chunk_size)
        at = put_padded(at, binary_header, sizeof binary_header, 0);
    for (int i = 0; i < writer->view_count; i++)
        at = put_padded(at, writer->views[i].data, writer->views[i].size, 0);
    char checksum[CHECKSUM_SIZE + 1];
    find_checksum((Bytes){file, size}, checksum);
    memcpy(file + CHECKSUM_OFFSET, checksum, CHECKSUM_SIZE);
    return file_write(path, (Bytes){file, size}, error);
}

GlbOrigin glb_origin(Bytes file)
{
    if (file.size < CHECKSUM_OFFSET + CHECKSUM_SIZE || !bytes_start_with(file, "glTF"))
        return GLB_FOREIGN;
    const Bytes json = {file.data + JSON_OFFSET, file.size - JSON_OFFSET};
    if (!bytes_start_with(json, CHECKSUM_START))
        return bytes_start_with(json, ASSET_START "},\"scene\":0,") ? GLB_UNCHECKED : GLB_FOREIGN;
    char checksum[CHECKSUM_SIZE + 1];
    find_checksum(file, checksum);
    return memcmp(file.data + CHECKSUM_OFFSET, checksum, CHECKSUM_SIZE) == 0 ? GLB_UNCHANGED : GLB_FOREIGN;
}

bool glb_starts_with_node(Bytes file, const char *name)
{
    // The numbers of the scene's own nodes come before the list of nodes.
    const char *start = "\"nodes\":[{\"name\":\"";
    const char *first = strstr((const char *)file.data + JSON_OFFSET, start);
    return first && strncmp(first + strlen(start), name, strlen(name)) == 0;
}

bool glb_write(const char *path, const Scene *scene, amble_error *error)
{
    Writer writer = {.scene = scene, .finite = true};
    writer.root = json_pack("{s{ss ss s{ss}} si s[{}]}", "asset", "version", "2.0", "generator", "Amble",
                            "extras", "checksum", BLANK_CHECKSUM, "scene", 0, "scenes");
    add_nodes(&writer);
    if (scene->mesh.part_count > 0 && scene->mesh.index_count > 0)
        add_mesh(&writer);
    else
        add_bare_skin(&writer);
    for (int i = 0; i < scene->animation_count; i++)
        if (scene->animations[i].channel_count > 0)
            add_animation(&writer, &scene->animations[i]);
    gltf_add_spring_bones(writer.root, scene);
    if (writer.binary_size)
        append(writer.root, "buffers", json_pack("{sI}", "byteLength", (json_int_t)writer.binary_size));
    char *text = json_dumps(writer.root, JSON_COMPACT | JSON_REAL_PRECISION(FLT_DECIMAL_DIG));
    const bool good = writer.finite && text
                          ? save(&writer, path, text, error)
                          : FAIL(error, "%s: cannot be written: %s", path,
                                 text ? "the scene holds a number that is not finite" : "out of memory");
    free(text);
    json_decref(writer.root);
    arena_free(&writer.arena);
    return good;
}
