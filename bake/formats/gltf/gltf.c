#include "formats/gltf/gltf.h"

#include "core/support/geometry.h"
#include "formats/gltf/accessor.h"
#include "formats/gltf/constraint.h"
#include "formats/gltf/eyes.h"
#include "formats/gltf/mesh.h"
#include "formats/gltf/spring_bones.h"
#include "formats/gltf/support.h"

#include <stdlib.h>
#include <string.h>

/// Whether a matrix's axes are out of square, which glTF forbids.
static bool has_shear(const Matrix *matrix)
{
    for (int axis = 0; axis < 3; axis++)
        if (fabsf(vec3_dot(vec3_direction(matrix_column(matrix, axis), VEC3_ZERO),
                           vec3_direction(matrix_column(matrix, (axis + 1) % 3), VEC3_ZERO))) > 1e-3f)
            return true;
    return false;
}

static bool read_transform(const Gltf *gltf, const json_t *json, Transform *local)
{
    amble_transform parts = {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}};
    Matrix matrix = MATRIX_IDENTITY;
    if (!gltf_floats(gltf, json, "translation", 3, parts.translation) ||
        !gltf_floats(gltf, json, "rotation", 4, parts.rotation) ||
        !gltf_floats(gltf, json, "scale", 3, parts.scale) || !gltf_floats(gltf, json, "matrix", 16, matrix.m))
        return false;
    memcpy(local, &parts, sizeof *local);
    if (json_object_get(json, "matrix"))
        *local = matrix_to_transform(&matrix);
    if (has_shear(&matrix))
        scene_note(gltf->arena, gltf->scene, "shear in a node's matrix, which glTF forbids, is left out");
    local->rotation = quat_normalize(local->rotation);
    return true;
}

static bool adopt_children(const Gltf *gltf, int node, int *parents)
{
    const json_t *children = json_object_get(json_array_get(gltf_list(gltf, "nodes"), node), "children");
    for (size_t i = 0; i < json_array_size(children); i++) {
        GltfItem child;
        if (!gltf_follow(gltf, json_array_get(children, i), "nodes", &child))
            return false;
        if (parents[child.index] != NO_JOINT)
            return FAIL(
                gltf->error,
                "its child nodes[%d] is already a child of nodes[%d], which makes a cycle or a second "
                "parent; the nodes must form a tree",
                child.index, parents[child.index]);
        parents[child.index] = node;
    }
    return true;
}

/// Adds a node after its ancestors, so a file that is already in that order keeps it.
static bool add_node(Gltf *gltf, const int *parents, int index)
{
    if (gltf->scene_nodes[index] != NO_JOINT)
        return true;
    const json_t *json = json_array_get(gltf_list(gltf, "nodes"), index);
    const int parent = parents[index];
    if (parent != NO_JOINT && !add_node(gltf, parents, parent))
        return false;
    Scene *scene = gltf->scene;
    gltf->scene_nodes[index] = scene->node_count;
    Node *node = &scene->nodes[scene->node_count++];
    node->name = arena_format(gltf->arena, "%s", gltf_text(json, "name"));
    node->parent = parent == NO_JOINT ? NO_JOINT : gltf->scene_nodes[parent];
    return read_transform(gltf, json, &node->local) || gltf_fail_at(gltf, "nodes", index);
}

static bool check_ancestry(const Gltf *gltf, const int *parents, int node)
{
    int depth = 0;
    for (int above = parents[node]; above != NO_JOINT; above = parents[above]) {
        if (above == node)
            return FAIL(gltf->error, "it is its own ancestor; remove the cycle from \"children\"");
        if (++depth == MAX_NESTING)
            return FAIL(gltf->error, "it lies below a cycle, or past the limit of %d nested nodes",
                        MAX_NESTING);
    }
    return true;
}

static bool read_nodes(Gltf *gltf)
{
    const size_t listed = json_array_size(gltf_list(gltf, "nodes"));
    if (listed > MAX_NODES)
        return FAIL(gltf->error, "its %zu nodes are past the limit of %d", listed, MAX_NODES);
    const int count = (int)listed;
    int *parents = ARENA_ARRAY(gltf->arena, int, count);
    gltf->scene_nodes = ARENA_ARRAY(gltf->arena, int, count);
    gltf->scene->nodes = ARENA_ARRAY(gltf->arena, Node, count);
    for (int i = 0; i < count; i++)
        parents[i] = gltf->scene_nodes[i] = NO_JOINT;
    for (int i = 0; i < count; i++)
        if (!adopt_children(gltf, i, parents))
            return gltf_fail_at(gltf, "nodes", i);
    for (int i = 0; i < count; i++)
        if (!check_ancestry(gltf, parents, i))
            return gltf_fail_at(gltf, "nodes", i);
    for (int i = 0; i < count; i++)
        if (!add_node(gltf, parents, i))
            return false;
    int *file_indices = ARENA_ARRAY(gltf->arena, int, count);
    for (int i = 0; i < count; i++)
        file_indices[gltf->scene_nodes[i]] = i;
    gltf->scene->file_indices = file_indices;
    return true;
}

static bool mark_joints(const Gltf *gltf)
{
    const json_t *skins = gltf_list(gltf, "skins");
    for (int skin = 0; skin < (int)json_array_size(skins); skin++) {
        const json_t *joints = json_object_get(json_array_get(skins, skin), "joints");
        for (size_t i = 0; i < json_array_size(joints); i++) {
            int node;
            if (!gltf_node(gltf, json_array_get(joints, i), &node))
                return gltf_fail_at(gltf, "skins", skin);
            gltf->scene->nodes[node].is_joint = true;
        }
    }
    return true;
}

static bool declare_bone(const Gltf *gltf, const char *name, Bone bone, const json_t *entry, int *bones)
{
    const json_t *reference = json_object_get(entry, "node");
    int node;
    if (json_number_value(reference) == -1) // How some exporters say that a bone is absent.
        return true;
    if (!gltf_node(gltf, reference, &node))
        return FAIL_AT(gltf->error, "humanoid bone \"%.40s\"", name);
    gltf->scene->nodes[node].is_joint = true;
    if (bone != BONE_COUNT)
        bones[bone] = node;
    return true;
}

/// VRM 0 calls the thumb's first two bones by the names of the fingers', which VRM 1 changed.
static Bone vrm0_bone(const char *name)
{
    if (strcmp(name, "leftThumbIntermediate") == 0)
        return bone_on(SIDE_LEFT, BONE_THUMB + 1);
    if (strcmp(name, "rightThumbIntermediate") == 0)
        return bone_on(SIDE_RIGHT, BONE_THUMB + 1);
    const Bone bone = bone_named(name);
    return bone != BONE_COUNT && strstr(name, "ThumbProximal") ? bone - 1 : bone;
}

static bool read_humanoid(const Gltf *gltf)
{
    static const char *const kinds[][2] = {
        {"VRMC_vrm", "VRM 1"}, {"VRMC_vrm_animation", "VRMA"}, {"VRM", "VRM 0"}};
    json_t *listed = NULL;
    for (size_t i = 0; !listed && i < sizeof kinds / sizeof kinds[0]; i++) {
        listed = json_object_get(json_object_get(gltf_extension(gltf->root, kinds[i][0]), "humanoid"),
                                 "humanBones");
        if (listed)
            gltf->scene->format = kinds[i][1];
    }
    if (!listed)
        return true;
    int *bones = ARENA_ARRAY(gltf->arena, int, BONE_COUNT);
    for (int bone = 0; bone < BONE_COUNT; bone++)
        bones[bone] = NO_JOINT;
    gltf->scene->declared_bones = bones;
    // VRM 0 has a list, and VRM 1 an object.
    for (size_t i = 0; i < json_array_size(listed); i++) {
        const json_t *entry = json_array_get(listed, i);
        const char *name = gltf_text(entry, "bone");
        if (!declare_bone(gltf, name, vrm0_bone(name), entry, bones))
            return false;
    }
    for (void *at = json_object_iter(listed); at; at = json_object_iter_next(listed, at)) {
        const char *name = json_object_iter_key(at);
        if (!declare_bone(gltf, name, bone_named(name), json_object_iter_value(at), bones))
            return false;
    }
    return true;
}

static bool read_sampler(Gltf *gltf, const json_t *sampler, Channel *channel)
{
    const char *name = gltf_text(sampler, "interpolation");
    while (name[0] && strcmp(name, gltf_interpolation_name(channel->interpolation)) != 0)
        if (channel->interpolation++ == INTERPOLATION_CUBIC)
            return FAIL(gltf->error, "the interpolation \"%.20s\" is not LINEAR, STEP or CUBICSPLINE", name);
    Accessor times;
    Accessor values;
    if (!gltf_accessor(gltf, json_object_get(sampler, "input"), 1, &times) ||
        !gltf_accessor(gltf, json_object_get(sampler, "output"), property_width(channel->property), &values))
        return false;
    if (!times.ascending)
        return FAIL(gltf->error, "its key times go backward; export it again");
    if (times.count > MAX_KEYS || times.numbers[0] < -MAX_SECONDS ||
        times.numbers[times.count - 1] > MAX_SECONDS)
        return FAIL(gltf->error, "it is past the limit of %d keys within %d seconds; split the clip",
                    MAX_KEYS, MAX_SECONDS);
    const int needed = times.count * channel_values_per_key(channel);
    if (values.count != needed)
        return FAIL(gltf->error, "its %d key times need %d values, but it has %d; export it again",
                    times.count, needed, values.count);
    channel->key_count = times.count;
    channel->times = times.numbers;
    channel->values = values.numbers;
    return true;
}

/// A channel's target as a node and a path, also where KHR_animation_pointer gives it as "/nodes/3/rotation".
/// The caller releases it.
static json_t *plain_target(json_t *target)
{
    static const char NODES[] = "/nodes/";
    const char *pointer = gltf_text(gltf_extension(target, "KHR_animation_pointer"), "pointer");
    if (strncmp(pointer, NODES, strlen(NODES)) != 0)
        return json_incref(target);
    char *path;
    const long node = strtol(pointer + strlen(NODES), &path, 10);
    return json_pack("{sI ss s{}}", "node", (json_int_t)node, "path", path + (*path == '/'), "extensions");
}

/// For a channel that moves no node. Only an extension may add paths to glTF's own.
static bool pass_over_channel(const Gltf *gltf, const json_t *target)
{
    const char *path = gltf_text(target, "path");
    const bool morphs = strcmp(path, "weights") == 0;
    if (!morphs && !json_object_get(target, "extensions"))
        return FAIL(gltf->error, "the path \"%.30s\" is not translation, rotation, scale or weights", path);
    scene_note(gltf->arena, gltf->scene,
               morphs ? "animation of morph targets is left out"
                      : "animation of materials and other properties is left out");
    return true;
}

static bool read_channel(Gltf *gltf, const json_t *json, const json_t *target, const json_t *samplers,
                         Animation *animation)
{
    Channel channel = {0};
    while (strcmp(gltf_text(target, "path"), gltf_property_name(channel.property)) != 0)
        if (channel.property++ == PROPERTY_SCALE)
            return pass_over_channel(gltf, target);
    if (!json_object_get(target, "node")) // The format says to ignore such a channel.
        return true;
    size_t sampler = UINT32_MAX;
    if (!gltf_node(gltf, json_object_get(target, "node"), &channel.node) ||
        !gltf_size(gltf, json, "sampler", &sampler))
        return false;
    if (sampler >= json_array_size(samplers))
        return FAIL(gltf->error,
                    "its sampler is missing or out of range, as the clip has %zu; export it again",
                    json_array_size(samplers));
    if (!read_sampler(gltf, json_array_get(samplers, sampler), &channel))
        return FAIL_AT(gltf->error, "%s of \"%.60s\"", gltf_property_name(channel.property),
                       gltf->scene->nodes[channel.node].name);
    animation_add_channel(gltf->arena, animation, channel);
    return true;
}

static bool read_animations(Gltf *gltf)
{
    Scene *scene = gltf->scene;
    const json_t *animations = gltf_list(gltf, "animations");
    for (int index = 0; index < (int)json_array_size(animations); index++) {
        const json_t *json = json_array_get(animations, index);
        const json_t *channels = json_object_get(json, "channels");
        Animation *animation = ARENA_PUSH(gltf->arena, scene->animations, scene->animation_count);
        animation->name = arena_format(gltf->arena, "%s", gltf_text(json, "name"));
        for (size_t i = 0; i < json_array_size(channels); i++) {
            const json_t *channel = json_array_get(channels, i);
            json_t *target = plain_target(json_object_get(channel, "target"));
            const bool read =
                read_channel(gltf, channel, target, json_object_get(json, "samplers"), animation);
            json_decref(target);
            if (!read) {
                error_prefix(gltf->error, "channels[%zu]", i);
                return gltf_fail_at(gltf, "animations", index);
            }
        }
    }
    return true;
}

bool gltf_read(Arena *arena, Bytes file, const ReadOptions *options, Scene *scene, amble_error *error)
{
    Gltf gltf = {.arena = arena, .scene = scene, .error = error};
    gltf.folder = (Folder){.model_path = scene->path, .allow_outside_files = options->allow_outside_files};
    scene->format = "glTF";
    scene->units_known = true;
    const bool good = gltf_open(&gltf, file) && gltf_check_extensions(&gltf) && read_nodes(&gltf) &&
                      mark_joints(&gltf) && read_humanoid(&gltf) && gltf_read_constraints(&gltf) &&
                      read_animations(&gltf) && (options->skip_mesh || gltf_read_mesh(&gltf));
    if (good) {
        gltf_read_eyes(&gltf);
        gltf_read_spring_bones(&gltf);
        gltf_note_omissions(&gltf);
    }
    json_decref(gltf.root);
    return good;
}
