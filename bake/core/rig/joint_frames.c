#include "core/rig/joint_frames.h"

#include "core/support/geometry.h"

/// Exporters' rounding leaves scales this uneven, and the error that it causes cannot be seen.
static const float SCALE_TOLERANCE = 0.005f;

enum {
    POLAR_STEPS = 8 ///< Enough for one axis to be a thousand times another.
};

static Matrix scale_axes(const Matrix *matrix, Vec3 scale)
{
    const Matrix scaling = matrix_from_transform((Transform){VEC3_ZERO, QUAT_IDENTITY, scale});
    return matrix_mul(matrix, &scaling);
}

/// The nearest matrix that only moves, turns and scales evenly, with the same volume: a polar decomposition
/// by Newton's method. A mirror is undone along x. A matrix with no volume stays as it is.
static Matrix nearest_even(const Matrix *matrix)
{
    const float determinant = matrix_determinant(matrix);
    if (!isnormal(determinant))
        return *matrix;
    Matrix rotation = scale_axes(matrix, vec3(copysignf(1, determinant), 1, 1));
    for (int step = 0; step < POLAR_STEPS; step++) {
        rotation = scale_axes(&rotation, vec3_scale(VEC3_ONE, 1 / cbrtf(matrix_determinant(&rotation))));
        const Vec3 x = matrix_column(&rotation, 0);
        const Vec3 y = matrix_column(&rotation, 1);
        const Vec3 z = matrix_column(&rotation, 2);
        // With a determinant of 1, the cross products are the inverse's transpose.
        rotation =
            matrix_from_columns(vec3_lerp(x, vec3_cross(y, z), 0.5f), vec3_lerp(y, vec3_cross(z, x), 0.5f),
                                vec3_lerp(z, vec3_cross(x, y), 0.5f), matrix_column(matrix, 3));
    }
    return scale_axes(&rotation, vec3_scale(VEC3_ONE, cbrtf(fabsf(determinant))));
}

static bool nearly_equal(const Matrix *a, const Matrix *b)
{
    for (int axis = 0; axis < 3; axis++)
        if (vec3_distance(matrix_column(a, axis), matrix_column(b, axis)) >
            SCALE_TOLERANCE * vec3_length(matrix_column(b, axis)))
            return false;
    return true;
}

JointFrame *joint_frames_find(Arena *arena, const JointTree *tree)
{
    const Matrix *worlds = scene_zero_matrices(arena, tree->scene);
    JointFrame *frames = ARENA_ARRAY(arena, JointFrame, tree->count);
    for (int joint = 0; joint < tree->count; joint++) {
        const Matrix *world = &worlds[tree->nodes[joint]];
        const Vec3 scale = tree->scene->nodes[tree->nodes[joint]].local.scale;
        const int parent = tree->parents[joint];
        const bool carries = tree->joints[joint].child_count > 0;
        const bool has_other_parent =
            joint_tree_is_rehung(tree, joint) || (parent != NO_JOINT && frames[parent].is_evened);
        const Matrix even = nearest_even(world);
        const Matrix from_world = matrix_inverse(world);
        JointFrame *frame = &frames[joint];
        frame->is_evened = (carries || has_other_parent) && !nearly_equal(world, &even);
        // Two negative scales are a half turn, and have to be given as one.
        frame->is_derived = frame->is_evened || has_other_parent ||
                            (carries && minimum(scale.x, minimum(scale.y, scale.z)) < 0);
        frame->to_node = matrix_mul(&from_world, &even);
        vec3_store(&frame->to_node.m[12], VEC3_ZERO);
    }
    return frames;
}

void joint_frames_pose(const JointTree *tree, const JointFrame *frames, const Transform *node_locals,
                       Matrix *worlds, Transform *locals)
{
    bool have_worlds = false;
    for (int joint = 0; joint < tree->count; joint++) {
        const int node = tree->nodes[joint];
        locals[joint] = node_locals[node];
        if (!frames[joint].is_derived)
            continue;
        if (!have_worlds)
            scene_world_matrices(tree->scene, node_locals, worlds);
        have_worlds = true;
        if (frames[joint].is_evened) {
            const Matrix corrected = matrix_mul(&worlds[node], &frames[joint].to_node);
            worlds[node] = nearest_even(&corrected);
        }
        const int parent = tree->parents[joint];
        const Matrix from_world =
            parent == NO_JOINT ? MATRIX_IDENTITY : matrix_inverse(&worlds[tree->nodes[parent]]);
        const Matrix relative = matrix_mul(&from_world, &worlds[node]);
        locals[joint] = matrix_to_transform(&relative);
    }
}

Matrix joint_frame_inverse_bind(const JointFrame *frame, const Matrix *nodes_inverse_bind)
{
    const Matrix from_node = matrix_inverse(&frame->to_node);
    return frame->is_evened ? matrix_mul(&from_node, nodes_inverse_bind) : *nodes_inverse_bind;
}
