#include "core/rig/joint_tree.h"

#include "base/error.h"
#include "core/rig/rigify.h"

#include <string.h>

int joints_fork(const int16_t *parents, int a, int b)
{
    while (a != b) {
        if (a > b)
            a = parents[a];
        else
            b = parents[b];
    }
    return a;
}

int joints_step_down(const int16_t *parents, int ancestor, int joint)
{
    while (parents[joint] > ancestor)
        joint = parents[joint];
    return joint;
}

int joint_tree_find_node(const JointTree *tree, int node)
{
    for (int joint = 0; joint < tree->count; joint++)
        if (tree->nodes[joint] == node)
            return joint;
    return NO_JOINT;
}

static bool marks_joints(const Scene *scene)
{
    for (int node = 0; node < scene->node_count; node++)
        if (scene->nodes[node].is_joint)
            return true;
    return false;
}

/// Marks the nodes that become joints. A file of motion alone may mark no joints; then every node is one.
static bool *choose_nodes(Arena *arena, const Scene *scene)
{
    bool *chosen = ARENA_ARRAY(arena, bool, scene->node_count);
    const bool any_joint = marks_joints(scene);
    for (int i = 0; i < scene->mesh.skin_count; i++)
        chosen[scene->mesh.skin[i].joint] = true;
    for (Bone bone = BONE_HIPS; scene->declared_bones && bone < BONE_COUNT; bone++)
        if (scene->declared_bones[bone] != NO_JOINT)
            chosen[scene->declared_bones[bone]] = true;
    for (int i = 0; i < scene->constraint_count; i++)
        chosen[scene->constraints[i].joint] = chosen[scene->constraints[i].source] = true;
    for (int i = 0; i < scene->springs.collider_count; i++)
        chosen[scene->springs.colliders[i].joint] = true;
    for (int i = 0; i < scene->springs.joint_count; i++) {
        const SpringJoint *spring = &scene->springs.joints[i];
        chosen[spring->joint] = true;
        if (spring->center != NO_JOINT)
            chosen[spring->center] = true;
    }
    for (int node = 0; node < scene->node_count; node++)
        chosen[node] |= scene->nodes[node].is_joint || scene->nodes[node].is_added || !any_joint;
    return chosen;
}

/// Numbers the joints in the file's order, except that a joint's ancestors always come before it.
typedef struct Numbering {
    const int *node_parents;
    int *joint_of_node;
    int *nodes;
    int count;
} Numbering;

static void number_node(Numbering *numbering, int node)
{
    if (node == NO_JOINT || numbering->joint_of_node[node] != NO_JOINT)
        return;
    number_node(numbering, numbering->node_parents[node]);
    numbering->joint_of_node[node] = numbering->count;
    numbering->nodes[numbering->count++] = node;
}

static Numbering number_joints(Arena *arena, const Scene *scene, const int *node_parents)
{
    const bool *chosen = choose_nodes(arena, scene);
    Numbering numbering = {node_parents, ARENA_ARRAY(arena, int, scene->node_count),
                           ARENA_ARRAY(arena, int, scene->node_count), 0};
    for (int node = 0; node < scene->node_count; node++)
        numbering.joint_of_node[node] = NO_JOINT;
    for (int node = 0; node < scene->node_count; node++)
        if (chosen[node])
            number_node(&numbering, node);
    return numbering;
}

static bool is_taken(const char **names, int count, const char *name)
{
    for (int i = 0; i < count; i++)
        if (strcmp(names[i], name) == 0)
            return true;
    return false;
}

static const char *unique_name(Arena *arena, const char **names, int count, const char *given, int node)
{
    const char *name = *given ? arena_format(arena, "%s", given) : arena_format(arena, "node_%d", node);
    while (is_taken(names, count, name))
        name = arena_format(arena, "%s_%d", name, node);
    return name;
}

Vec3 *joint_tree_positions(Arena *arena, const JointTree *tree, const Animation *animation, float time)
{
    const Matrix *worlds = scene_matrices_at(arena, tree->scene, animation, time);
    Vec3 *positions = ARENA_ARRAY(arena, Vec3, tree->count);
    for (int joint = 0; joint < tree->count; joint++)
        positions[joint] = matrix_column(&worlds[tree->nodes[joint]], 3);
    return positions;
}

Vec3 *joint_tree_sample(Arena *arena, const JointTree *tree, int index, int count)
{
    const Scene *scene = tree->scene;
    const Animation *motion =
        scene->animation_count ? &scene->animations[index % scene->animation_count] : NULL;
    const float fraction = ((float)index + 0.5f) / (float)count;
    return joint_tree_positions(arena, tree, motion, motion ? lerp(motion->start, motion->end, fraction) : 0);
}

/// Sets each joint's position. A capture's zero pose may be a heap of bones, so a file with no mesh is seen
/// in mid-motion.
static void measure_joints(Arena *arena, JointTree *tree)
{
    const Scene *scene = tree->scene;
    const Animation *motion = scene->animation_count && !scene->mesh.vertex_count ? scene->animations : NULL;
    const Matrix *worlds =
        scene_matrices_at(arena, scene, motion, motion ? (motion->start + motion->end) / 2 : 0);
    tree->worlds = worlds;
    for (int joint = 0; joint < tree->count; joint++) {
        const int node = tree->nodes[joint];
        tree->joints[joint].position = matrix_column(&worlds[node], 3);
        tree->joints[joint].tip = matrix_vector(&worlds[node], scene->nodes[node].tip);
    }
}

static void mark_skinned(const JointTree *tree, const int *joint_of_node)
{
    const Mesh *mesh = &tree->scene->mesh;
    for (const Vertex *vertex = mesh->vertices;
         vertex != NULL && vertex < mesh->vertices + mesh->vertex_count; vertex++)
        for (int i = 0; i < 4; i++)
            if (vertex->weights[i] > 0)
                tree->joints[joint_of_node[mesh->skin[vertex->joints[i]].joint]].moves_mesh = true;
}

static void mark_attachments(const JointTree *tree)
{
    const bool any_joint = marks_joints(tree->scene);
    for (int joint = 0; any_joint && joint < tree->count; joint++) {
        TreeJoint *piece = &tree->joints[joint];
        piece->is_attachment =
            piece->moves_mesh && piece->child_count == 0 && !tree->scene->nodes[tree->nodes[joint]].is_joint;
        const int parent = tree->parents[joint];
        // What hangs from a socket is a prop, and no part of the body.
        if (piece->is_attachment && parent != NO_JOINT && !tree->joints[parent].name.is_control)
            tree->joints[parent].moves_mesh = true;
    }
}

/// Gives each joint a unique name. A joint that shares its name with a piece of the mesh keeps it, since
/// hosts and manifests look for joints.
static void name_joints(Arena *arena, const JointTree *tree)
{
    const char **taken = ARENA_ARRAY(arena, const char *, tree->count);
    int count = 0;
    for (int pass = 0; pass < 2; pass++) {
        for (int joint = 0; joint < tree->count; joint++) {
            const int node = tree->nodes[joint];
            if (tree->joints[joint].is_attachment != (pass == 1))
                continue;
            tree->names[joint] = unique_name(arena, taken, count, tree->scene->nodes[node].name, node);
            taken[count++] = tree->names[joint];
        }
    }
}

bool joint_tree_make(Arena *arena, const Scene *scene, JointTree *tree, amble_error *error)
{
    return joint_tree_make_with(arena, scene, rigify_parents(arena, scene), tree, error);
}

bool joint_tree_make_with(Arena *arena, const Scene *scene, const int *node_parents, JointTree *tree,
                          amble_error *error)
{
    const Numbering numbering = number_joints(arena, scene, node_parents);
    const int count = numbering.count;
    if (count > MAX_JOINTS)
        return FAIL(
            error,
            "the skeleton has %d joints and the limit is %d; export only the bones that deform the mesh",
            count, MAX_JOINTS);
    int16_t *parents = ARENA_ARRAY(arena, int16_t, count);
    *tree = (JointTree){.scene = scene,
                        .count = count,
                        .nodes = numbering.nodes,
                        .parents = parents,
                        .names = ARENA_ARRAY(arena, const char *, count),
                        .joints = ARENA_ARRAY(arena, TreeJoint, count),
                        .node_parents = node_parents};
    for (Bone bone = BONE_HIPS; bone < BONE_COUNT; bone++)
        tree->known_bones[bone] = scene->declared_bones ? scene->declared_bones[bone] : NO_JOINT;
    for (int joint = 0; joint < count; joint++) {
        const int node = numbering.nodes[joint];
        const int parent = numbering.node_parents[node];
        parents[joint] = (int16_t)(parent == NO_JOINT ? NO_JOINT : numbering.joint_of_node[parent]);
        tree->joints[joint].name = joint_name_parse(scene->nodes[node].name);
        if (parent != NO_JOINT)
            tree->joints[parents[joint]].child_count++;
    }
    measure_joints(arena, tree);
    mark_skinned(tree, numbering.joint_of_node);
    mark_attachments(tree);
    name_joints(arena, tree);
    return true;
}
