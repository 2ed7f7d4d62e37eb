#include "formats/gltf/mesh.h"

#include "formats/gltf/accessor.h"
#include "formats/gltf/draco.h"
#include "formats/gltf/material.h"

#include <float.h>
#include <string.h>

enum {
    MODE_TRIANGLES = 4,
    MODE_STRIP = 5,
    MODE_FAN = 6,
    WEIGHT_SETS = 4 ///< A vertex may have this many sets of four joints.
};

typedef struct MeshReader {
    Gltf *gltf;
    MeshBuilder builder;
    Range *skins; ///< Each skin's run of the mesh's skin joints.
    MaterialReader materials;
} MeshReader;

/// What a node adds to the mesh that it instances.
typedef struct Placement {
    int node;
    const Range *skin; ///< NULL for a rigid mesh.
    const json_t *morph_weights;
    Instances instances; ///< None if the mesh is drawn once.
} Placement;

/// A primitive's attributes, and the run of them that its triangles use. Primitives often share accessors.
typedef struct Attributes {
    const json_t *json;
    int count;
    int first_used;
} Attributes;

static bool read_skin(MeshReader *reader, const json_t *skin, Range *range)
{
    Gltf *gltf = reader->gltf;
    const json_t *joints = json_object_get(skin, "joints");
    const json_t *reference = json_object_get(skin, "inverseBindMatrices");
    *range = (Range){(uint32_t)gltf->scene->mesh.skin_count, (uint32_t)json_array_size(joints)};
    Accessor matrices = {0};
    if (range->count == 0)
        return FAIL(gltf->error, "it has no joints");
    if (reference && !gltf_accessor(gltf, reference, 16, &matrices))
        return false;
    if (reference && (uint32_t)matrices.count < range->count)
        return FAIL(gltf->error, "it has %u joints but %d inverse bind matrices", range->count,
                    matrices.count);
    for (size_t i = 0; i < range->count; i++) {
        Matrix inverse_bind = MATRIX_IDENTITY;
        for (int column = 0; reference && column < 4; column++)
            vec3_store(&inverse_bind.m[4 * column], vec3_load(&matrices.numbers[16 * i + 4 * column]));
        int node;
        if (!gltf_node(gltf, json_array_get(joints, i), &node) ||
            !mesh_builder_add_joint(&reader->builder, node, inverse_bind, gltf->error))
            return false;
    }
    return true;
}

/// The numbers of the first used vertex onward, or NULL if the primitive lacks the attribute.
static bool read_attribute(Gltf *gltf, Attributes attributes, const char *name, int width,
                           const float **numbers)
{
    const json_t *reference = json_object_get(attributes.json, name);
    Accessor accessor;
    *numbers = NULL;
    if (!reference)
        return true;
    if (!gltf_accessor(gltf, reference, width, &accessor))
        return FAIL_AT(gltf->error, "%s", name);
    if (accessor.count < attributes.count)
        return FAIL(gltf->error, "%s has %d elements for %d vertices", name, accessor.count,
                    attributes.count);
    *numbers = accessor.numbers + width * attributes.first_used;
    return true;
}

/// Reads the coordinates that a texture uses, with its KHR_texture_transform applied.
static bool read_coordinates(Gltf *gltf, Attributes attributes, const json_t *info, const Piece *piece)
{
    const json_t *transform = gltf_extension(info, "KHR_texture_transform");
    const float angle = (float)fmod(json_number_value(json_object_get(transform, "rotation")), 2 * PI);
    float offset[2] = {0, 0};
    float scale[2] = {1, 1};
    size_t set = 0;
    const float *uvs = NULL;
    if (!gltf_size(gltf, info, "texCoord", &set) || !gltf_size(gltf, transform, "texCoord", &set) ||
        !gltf_floats(gltf, transform, "offset", 2, offset) ||
        !gltf_floats(gltf, transform, "scale", 2, scale) ||
        !read_attribute(gltf, attributes, arena_format(gltf->arena, "TEXCOORD_%zu", set), 2, &uvs))
        return false;
    const float along = cosine(angle);
    const float across = sine(angle);
    for (int i = 0; uvs && i < piece->vertex_count; i++) {
        const float u = uvs[2 * i] * scale[0];
        const float v = uvs[2 * i + 1] * scale[1];
        piece->vertices[i].uv[0] = offset[0] + along * u + across * v;
        piece->vertices[i].uv[1] = offset[1] + along * v - across * u;
    }
    return true;
}

/// Sets the colours, or with the weight of a morph target adds to them.
static bool read_colors(Gltf *gltf, Attributes attributes, const float *weight, Piece *piece)
{
    const json_t *reference = json_object_get(attributes.json, "COLOR_0");
    GltfItem accessor;
    if (!reference)
        return true;
    if (!gltf_follow(gltf, reference, "accessors", &accessor))
        return FAIL_AT(gltf->error, "COLOR_0");
    const int width = strcmp(gltf_text(accessor.json, "type"), gltf_type_name(3)) == 0 ? 3 : 4;
    const float *numbers = NULL;
    if (!read_attribute(gltf, attributes, "COLOR_0", width, &numbers))
        return false;
    if (!weight)
        piece->colors = white_colors(gltf->arena, piece->vertex_count);
    for (int i = 0; numbers && piece->colors && i < width * piece->vertex_count; i++) {
        float *channel = &piece->colors[i / width].channels[i % width];
        *channel = weight ? *channel + *weight * numbers[i] : numbers[i];
    }
    return true;
}

static bool read_appearance(MeshReader *reader, const json_t *primitive, Attributes attributes, Piece *piece)
{
    AttributeUse use;
    return gltf_read_material(&reader->materials, primitive, piece, &use) &&
           read_coordinates(reader->gltf, attributes, use.texture, piece) &&
           (!use.takes_colors || read_colors(reader->gltf, attributes, NULL, piece));
}

static bool read_weights(Gltf *gltf, Attributes attributes, Range skin, const Piece *piece)
{
    for (int i = 0; i < piece->vertex_count; i++)
        piece->vertices[i].joints[0] = (uint16_t)skin.first;
    bool all_kept = true;
    for (int set = 0; set < WEIGHT_SETS; set++) {
        const float *joints = NULL;
        const float *weights = NULL;
        if (!read_attribute(gltf, attributes, arena_format(gltf->arena, "JOINTS_%d", set), 4, &joints) ||
            !read_attribute(gltf, attributes, arena_format(gltf->arena, "WEIGHTS_%d", set), 4, &weights))
            return false;
        for (int i = 0; joints && weights && i < 4 * piece->vertex_count; i++) {
            if (weights[i] <= 0)
                continue;
            if (joints[i] < 0 || joints[i] >= (float)skin.count)
                return FAIL(gltf->error,
                            "vertex %d uses joint %.0f, out of range for a skin of %u; export it again",
                            attributes.first_used + i / 4, joints[i], skin.count);
            all_kept &=
                vertex_add_weight(&piece->vertices[i / 4], (int)skin.first + (int)joints[i], weights[i]);
        }
    }
    if (!all_kept)
        note_dropped_joints(gltf->arena, gltf->scene);
    return true;
}

/// Where in a primitive's sequence of vertices one corner of one triangle is.
static int corner_index(size_t mode, int triangle, int corner)
{
    if (mode == MODE_FAN)
        return corner == 2 ? 0 : triangle + 1 + corner;
    if (mode == MODE_STRIP)
        return triangle + (triangle % 2 && corner ? 3 - corner : corner);
    return 3 * triangle + corner;
}

/// Adds a piece with the primitive's triangles, and with room for the vertices that they use. A sequence
/// with no numbers stands for the vertices in order.
static Piece *read_triangles(MeshReader *reader, Accessor sequence, size_t mode, Attributes *attributes)
{
    Gltf *gltf = reader->gltf;
    const bool indexed = sequence.numbers != NULL;
    if (!indexed)
        sequence.count = attributes->count;
    int first = indexed ? attributes->count : 0;
    int last = indexed ? 0 : attributes->count - 1;
    for (int i = 0; indexed && i < sequence.count; i++) {
        const double index = sequence.numbers[i];
        if (index < 0 || index >= attributes->count) {
            error_write(gltf->error, "index %.0f is out of range for %d vertices; export it again", index,
                        attributes->count);
            return NULL;
        }
        first = int_min(first, (int)index);
        last = int_max(last, (int)index);
    }
    attributes->first_used = first;
    const int triangles = mode == MODE_TRIANGLES ? sequence.count / 3 : int_max(sequence.count - 2, 0);
    Piece *piece = mesh_builder_add_piece(&reader->builder, last - first + 1, 3 * triangles, gltf->error);
    for (int i = 0; piece && i < piece->index_count; i++) {
        const int position = corner_index(mode, i / 3, i % 3);
        piece->indices[i] = (uint32_t)(indexed ? (int)sequence.numbers[position] - first : position);
    }
    return piece;
}

static bool apply_morph_targets(Gltf *gltf, const json_t *targets, const json_t *weights,
                                Attributes attributes, Piece *piece)
{
    if (json_array_size(weights) > MAX_MORPH_WEIGHTS)
        return FAIL(gltf->error, "its %zu morph weights are past the limit of %d", json_array_size(weights),
                    MAX_MORPH_WEIGHTS);
    for (size_t target = 0; target < json_array_size(weights); target++) {
        const json_t *weight = json_array_get(weights, target);
        const double number = json_number_value(weight);
        if (!json_is_number(weight) || fabs(number) > FLT_MAX)
            return FAIL(gltf->error, "weights[%zu] must be a finite number", target);
        if (number == 0)
            continue;
        const float *moves = NULL;
        const float *tilts = NULL;
        attributes.json = json_array_get(targets, target);
        if (!read_attribute(gltf, attributes, "POSITION", 3, &moves) ||
            !read_attribute(gltf, attributes, "NORMAL", 3, &tilts) ||
            !read_colors(gltf, attributes, &(float){(float)number}, piece))
            return FAIL_AT(gltf->error, "targets[%zu]", target);
        for (int i = 0; i < piece->vertex_count; i++) {
            Vertex *vertex = &piece->vertices[i];
            if (moves)
                vertex->position = vec3_add_scaled(vertex->position, vec3_load(&moves[3 * i]), (float)number);
            if (tilts)
                vertex->normal = vec3_add_scaled(vertex->normal, vec3_load(&tilts[3 * i]), (float)number);
        }
    }
    return true;
}

static bool transform_piece(MeshReader *reader, Attributes attributes, const Placement *placement,
                            Piece *piece)
{
    Gltf *gltf = reader->gltf;
    const bool is_skinned = placement->skin && json_object_get(attributes.json, "JOINTS_0");
    if (is_skinned ? !read_weights(gltf, attributes, *placement->skin, piece)
                   : !mesh_builder_attach(&reader->builder, piece, placement->node, gltf->error))
        return false;
    return placement->instances.count == 0 ||
           mesh_builder_repeat(&reader->builder, piece, &placement->instances, gltf->error);
}

static bool read_primitive(MeshReader *reader, const json_t *primitive, const Placement *placement)
{
    Gltf *gltf = reader->gltf;
    Attributes attributes = {.json = json_object_get(primitive, "attributes")};
    const json_t *reference = json_object_get(attributes.json, "POSITION");
    size_t mode = MODE_TRIANGLES;
    if (!gltf_size(gltf, primitive, "mode", &mode))
        return false;
    if (!reference || mode < MODE_TRIANGLES || mode > MODE_FAN) {
        scene_note(gltf->arena, gltf->scene, "points and lines are left out");
        // An empty piece still counts toward the limits, which bound the time that a file can take.
        return mesh_builder_add_piece(&reader->builder, 0, 0, gltf->error) != NULL;
    }
    if (json_object_get(primitive, "targets"))
        scene_note(gltf->arena, gltf->scene, "morph targets are fixed at their default weights");
    const json_t *indices = json_object_get(primitive, "indices");
    Accessor sequence = {0};
    if (!gltf_draco_decode(gltf, primitive, &sequence))
        return false;
    if (sequence.numbers) // Draco gives a list of triangles, even for a strip.
        mode = MODE_TRIANGLES;
    else if (indices && !gltf_accessor(gltf, indices, 1, &sequence))
        return false;
    Accessor positions;
    if (!gltf_accessor(gltf, reference, 3, &positions))
        return FAIL_AT(gltf->error, "POSITION");
    attributes.count = positions.count;
    Piece *piece = read_triangles(reader, sequence, mode, &attributes);
    const float *normals = NULL;
    if (!piece || !read_attribute(gltf, attributes, "NORMAL", 3, &normals) ||
        !read_appearance(reader, primitive, attributes, piece))
        return false;
    piece->is_flat = !normals;
    for (int i = 0; i < piece->vertex_count; i++) {
        piece->vertices[i].position = vec3_load(&positions.numbers[3 * (attributes.first_used + i)]);
        piece->vertices[i].normal = normals ? vec3_load(&normals[3 * i]) : VEC3_ZERO;
    }
    return apply_morph_targets(gltf, json_object_get(primitive, "targets"), placement->morph_weights,
                               attributes, piece) &&
           transform_piece(reader, attributes, placement, piece);
}

/// Every list of EXT_mesh_gpu_instancing has one element for each instance.
static bool read_instance_list(Gltf *gltf, const json_t *lists, const char *name, int width, int *count,
                               const float **numbers)
{
    const json_t *reference = json_object_get(lists, name);
    Accessor accessor;
    if (!reference)
        return true;
    if (!gltf_accessor(gltf, reference, width, &accessor))
        return FAIL_AT(gltf->error, "%s", name);
    if (*count > 0 && accessor.count != *count)
        return FAIL(gltf->error, "%s has %d elements for %d instances", name, accessor.count, *count);
    *count = accessor.count;
    *numbers = accessor.numbers;
    return true;
}

static bool read_instances(Gltf *gltf, const json_t *node, Instances *instances)
{
    static const char EXTENSION[] = "EXT_mesh_gpu_instancing";
    const json_t *lists = json_object_get(gltf_extension(node, EXTENSION), "attributes");
    if (!read_instance_list(gltf, lists, "TRANSLATION", 3, &instances->count, &instances->translations) ||
        !read_instance_list(gltf, lists, "ROTATION", 4, &instances->count, &instances->rotations) ||
        !read_instance_list(gltf, lists, "SCALE", 3, &instances->count, &instances->scales))
        return FAIL_AT(gltf->error, "%s", EXTENSION);
    const size_t read =
        (instances->translations != NULL) + (instances->rotations != NULL) + (instances->scales != NULL);
    if (json_object_size(lists) > read)
        scene_note(gltf->arena, gltf->scene,
                   "custom attributes of instances, such as their colours, are left out");
    return true;
}

static bool read_node_mesh(MeshReader *reader, const json_t *json, int node)
{
    Gltf *gltf = reader->gltf;
    const json_t *skin_reference = json_object_get(json, "skin");
    GltfItem mesh;
    GltfItem skin = {0};
    if (!gltf_follow(gltf, json_object_get(json, "mesh"), "meshes", &mesh) ||
        (skin_reference && !gltf_follow(gltf, skin_reference, "skins", &skin)))
        return false;
    const json_t *primitives = json_object_get(mesh.json, "primitives");
    Placement placement = {
        .node = node,
        .skin = skin_reference ? &reader->skins[skin.index] : NULL,
        .morph_weights = json_object_get(json_object_get(json, "weights") ? json : mesh.json, "weights"),
    };
    if (!read_instances(gltf, json, &placement.instances))
        return false;
    for (size_t i = 0; i < json_array_size(primitives); i++) {
        if (!read_primitive(reader, json_array_get(primitives, i), &placement)) {
            error_prefix(gltf->error, "primitives[%zu]", i);
            return gltf_fail_at(gltf, "meshes", mesh.index);
        }
    }
    return true;
}

/// Marks the nodes of the file's main scene, or all of them if it has none.
static bool find_visible_nodes(const Gltf *gltf, bool *visible)
{
    const json_t *chosen = json_object_get(gltf->root, "scene");
    GltfItem main_scene = {json_array_get(gltf_list(gltf, "scenes"), 0), 0};
    if (chosen && !gltf_follow(gltf, chosen, "scenes", &main_scene))
        return false;
    const json_t *tops = json_object_get(main_scene.json, "nodes");
    for (size_t i = 0; i < json_array_size(tops); i++) {
        int node;
        if (!gltf_node(gltf, json_array_get(tops, i), &node))
            return gltf_fail_at(gltf, "scenes", main_scene.index);
        visible[node] = true;
    }
    for (int node = 0; node < gltf->scene->node_count; node++) {
        const int parent = gltf->scene->nodes[node].parent;
        visible[node] |= !tops || (parent != NO_JOINT && visible[parent]);
    }
    return true;
}

/// KHR_node_visibility hides a node and all below it.
static const bool *find_hidden_nodes(const Gltf *gltf)
{
    const Scene *scene = gltf->scene;
    bool *hidden = ARENA_ARRAY(gltf->arena, bool, scene->node_count);
    for (int node = 0; node < scene->node_count; node++) {
        const json_t *json = json_array_get(gltf_list(gltf, "nodes"), scene->file_indices[node]);
        const int parent = scene->nodes[node].parent;
        hidden[node] =
            json_is_false(json_object_get(gltf_extension(json, "KHR_node_visibility"), "visible")) ||
            (parent != NO_JOINT && hidden[parent]);
    }
    return hidden;
}

bool gltf_read_mesh(Gltf *gltf)
{
    const json_t *skins = gltf_list(gltf, "skins");
    MeshReader reader = {
        .gltf = gltf,
        .builder = mesh_builder_start(gltf->arena, gltf->scene),
        .skins = ARENA_ARRAY(gltf->arena, Range, json_array_size(skins)),
    };
    reader.materials = material_reader_start(gltf, &reader.builder);
    for (int i = 0; i < (int)json_array_size(skins); i++)
        if (!read_skin(&reader, json_array_get(skins, i), &reader.skins[i]))
            return gltf_fail_at(gltf, "skins", i);
    bool *visible = ARENA_ARRAY(gltf->arena, bool, gltf->scene->node_count);
    if (!find_visible_nodes(gltf, visible))
        return false;
    const bool *hidden = find_hidden_nodes(gltf);
    for (int i = 0; i < gltf->scene->node_count; i++) {
        const json_t *json = json_array_get(gltf_list(gltf, "nodes"), i);
        const int node = gltf->scene_nodes[i];
        if (!json_object_get(json, "mesh") || hidden[node])
            continue;
        if (!visible[node])
            scene_note(gltf->arena, gltf->scene, "meshes outside the main scene are left out");
        else if (!read_node_mesh(&reader, json, node))
            return gltf_fail_at(gltf, "nodes", i);
    }
    mesh_builder_finish(&reader.builder);
    return true;
}
