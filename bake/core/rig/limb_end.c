#include "core/rig/limb_end.h"

#include "core/rig/skin.h"
#include "core/support/geometry.h"

/// A bone's mesh includes the hand or the foot, so the joint lies this fraction of the way to its far end.
static const float MESH_REACH = 0.85f;
/// A bone is taken to lie along its joint's axis if its mesh does so to within the angle of this cosine.
static const float ALONG_AXIS = 0.7f;

/// The vector to a joint's end marker. Exporters mark where a last bone ends with a BVH End Site, or with a
/// node such as "shin_end".
static Vec3 to_marker(const JointTree *tree, int joint)
{
    const Scene *scene = tree->scene;
    for (int node = tree->nodes[joint] + 1; node < scene->node_count; node++)
        if (scene->nodes[node].parent == tree->nodes[joint] &&
            joint_name_parse(scene->nodes[node].name).is_end)
            return vec3_sub(matrix_column(&tree->worlds[node], 3), tree->joints[joint].position);
    return tree->joints[joint].tip;
}

static Vec3 to_digits(const JointTree *tree, int parent)
{
    Vec3 sum = VEC3_ZERO;
    int count = 0;
    for (int joint = parent + 1; joint < tree->count; joint++) {
        if (tree->parents[joint] == parent && joint_is_body(&tree->joints[joint])) {
            sum = vec3_add(sum, vec3_sub(tree->joints[joint].position, tree->joints[parent].position));
            count++;
        }
    }
    return count > 1 ? vec3_scale(sum, 1.0f / (float)count) : VEC3_ZERO;
}

/// The upper bone, laid along the last joint's axes: a rig points all of a limb's bones along the same one.
static Vec3 repeat_upper_bone(const JointTree *tree, int upper, int last)
{
    const Vec3 bone = vec3_sub(tree->joints[last].position, tree->joints[upper].position);
    const Matrix to_upper = matrix_inverse(&tree->worlds[tree->nodes[upper]]);
    return matrix_vector(&tree->worlds[tree->nodes[last]], matrix_vector(&to_upper, bone));
}

static Vec3 through_mesh(Arena *arena, const JointTree *tree, int last, Vec3 likely)
{
    const Mesh *mesh = &tree->scene->mesh;
    const Vec3 start = tree->joints[last].position;
    bool *carried = ARENA_ARRAY(arena, bool, tree->scene->node_count);
    for (int joint = last; joint < tree->count; joint++)
        carried[tree->nodes[joint]] = joint_tree_descends(tree, joint, last);
    const SkinPoint *points = skin_points_under(arena, mesh, tree->worlds);
    Vec3 sum = VEC3_ZERO;
    for (int i = 0; i < mesh->vertex_count; i++)
        if (carried[points[i].joint])
            sum = vec3_add(sum, vec3_sub(points[i].position, start));
    if (vec3_length(likely) == 0) {
        const Matrix *world = &tree->worlds[tree->nodes[last]];
        const Matrix to_joint = matrix_inverse(world);
        likely = matrix_vector(world, vec3_nearest_axis(matrix_vector(&to_joint, sum)));
    }
    const Vec3 axis = vec3_direction(likely, VEC3_ZERO);
    const Vec3 to_centre = vec3_direction(sum, VEC3_ZERO);
    const Vec3 along = vec3_dot(axis, to_centre) > ALONG_AXIS ? axis : to_centre;
    float reach = 0;
    for (int i = 0; i < mesh->vertex_count; i++)
        if (carried[points[i].joint])
            reach = maximum(reach, vec3_dot(vec3_sub(points[i].position, start), along));
    return vec3_scale(along, MESH_REACH * reach);
}

bool limb_end_find(const JointTree *tree, int upper, int last, Vec3 *end)
{
    Arena scratch = {0};
    const Vec3 repeated = repeat_upper_bone(tree, upper, last);
    const Vec3 guesses[] = {to_marker(tree, last), to_digits(tree, last),
                            through_mesh(&scratch, tree, last, repeated), repeated};
    arena_free(&scratch);
    for (size_t i = 0; i < sizeof guesses / sizeof guesses[0]; i++) {
        *end = vec3_add(tree->joints[last].position, guesses[i]);
        if (vec3_length(guesses[i]) > 0 && vec3_is_finite(*end))
            return true;
    }
    return false;
}
