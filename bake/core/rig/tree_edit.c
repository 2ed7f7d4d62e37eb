#include "core/rig/tree_edit.h"

#include "core/support/geometry.h"

#include <string.h>

static void *copy_with_room(Arena *arena, const void *items, int count, size_t item_size)
{
    void *copy = arena_allocate(arena, (size_t)count + BONE_COUNT, item_size);
    return count > 0 ? memcpy(copy, items, (size_t)count * item_size) : copy;
}

TreeEdit tree_edit_start(Arena *arena, const JointTree *tree)
{
    const Scene *original = tree->scene;
    const int count = original->node_count;
    Scene *scene = scene_copy(arena, original);
    scene->nodes = copy_with_room(arena, original->nodes, count, sizeof(Node));
    return (TreeEdit){.arena = arena,
                      .tree = tree,
                      .scene = scene,
                      .parents = copy_with_room(arena, tree->node_parents, count, sizeof(int)),
                      .worlds = copy_with_room(arena, tree->worlds, count, sizeof(Matrix)),
                      .bones = ARENA_COPY(arena, int, tree->known_bones, BONE_COUNT)};
}

int tree_edit_add(TreeEdit *edit, Bone bone, const char *name, int parent, Vec3 position)
{
    const int node = edit->scene->node_count++;
    const Matrix to_parent = matrix_inverse(&edit->worlds[parent]);
    const Transform local = {matrix_point(&to_parent, position), QUAT_IDENTITY, VEC3_ONE};
    edit->scene->nodes[node] = (Node){.name = name, .parent = parent, .local = local, .is_added = true};
    edit->parents[node] = parent;
    edit->worlds[node] = edit->worlds[parent];
    vec3_store(&edit->worlds[node].m[12], position);
    edit->bones[bone] = node;
    scene_note(edit->arena, edit->scene,
               arena_format(edit->arena, "the joint \"%s\" is added, as the rig has none there", name));
    return node;
}

void tree_edit_rehang(TreeEdit *edit, int node, int parent)
{
    const Node *nodes = edit->scene->nodes;
    for (int above = parent; above != NO_JOINT; above = edit->parents[above])
        if (above == node)
            return;
    edit->parents[node] = parent;
    scene_note(edit->arena, edit->scene,
               arena_format(edit->arena, "the joint \"%s\" now hangs from \"%s\"", nodes[node].name,
                            nodes[parent].name));
}

bool tree_edit_apply(const TreeEdit *edit, JointTree *tree, amble_error *error)
{
    if (!joint_tree_make_with(edit->arena, edit->scene, edit->parents, tree, error))
        return false;
    memcpy(tree->known_bones, edit->bones, sizeof tree->known_bones);
    return true;
}
