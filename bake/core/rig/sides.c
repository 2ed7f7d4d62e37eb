#include "core/rig/sides.h"

#include "core/support/geometry.h"

enum {
    POSE_COUNT = 8
};

// Each vote is the sine of a bend about the axis from the right hip to the left, times its weight. Toes count
// most, since a bird's leg seems to bend backward.
static const float VOTE_TOES = 3;
static const float VOTE_KNEES = 1;
/// The vote for the names as they are; against them if the hips' transform is a mirror.
static const float VOTE_NAMES = 0.15f;

static float bend_about(Vec3 axis, Vec3 first, Vec3 second)
{
    return vec3_dot(axis, vec3_cross(vec3_direction(first, VEC3_ZERO), vec3_direction(second, VEC3_ZERO)));
}

/// The first toe joint below a foot, or NO_JOINT.
static int toes_of(const JointTree *tree, int foot)
{
    for (int joint = foot + 1; joint < tree->count; joint++)
        if (tree->parents[joint] == foot && joint_is_named(&tree->joints[joint], BONE_TOES))
            return joint;
    return NO_JOINT;
}

/// One pose's vote on which side is left. Knees bend about the body's left, and ankles about its right.
static float pose_vote(const JointTree *tree, const int16_t *bones, const Vec3 *positions)
{
    const Vec3 left = vec3_direction(
        vec3_sub(positions[bones[BONE_UPPER_LEG]], positions[bones[bone_mirror(BONE_UPPER_LEG)]]), VEC3_ZERO);
    float vote = 0;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const int16_t *leg = &bones[limb_bone(side, LIMB_LEG)];
        const Vec3 shin = vec3_sub(positions[leg[2]], positions[leg[1]]);
        vote += VOTE_KNEES * bend_about(left, vec3_sub(positions[leg[1]], positions[leg[0]]), shin);
        const int toes = toes_of(tree, leg[2]);
        if (toes != NO_JOINT)
            vote -= VOTE_TOES * bend_about(left, shin, vec3_sub(positions[toes], positions[leg[2]]));
    }
    return vote / SIDE_COUNT;
}

bool sides_are_swapped(const JointTree *tree, const int16_t bones[BONE_COUNT])
{
    const int hips = joint_tree_pair_fork(tree, bones, BONE_UPPER_LEG);
    float vote = matrix_determinant(&tree->worlds[tree->nodes[hips]]) < 0 ? -VOTE_NAMES : VOTE_NAMES;
    Arena scratch = {0};
    for (int i = 0; i < POSE_COUNT; i++)
        vote += pose_vote(tree, bones, joint_tree_sample(&scratch, tree, i, POSE_COUNT)) / POSE_COUNT;
    arena_free(&scratch);
    return vote < 0;
}
