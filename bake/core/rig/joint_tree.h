/// A file's joints as the search for a humanoid sees them.
#ifndef AMBLE_CORE_RIG_JOINT_TREE_H
#define AMBLE_CORE_RIG_JOINT_TREE_H

#include "core/rig/joint_name.h"
#include "core/rig/rig.h"

typedef struct TreeJoint {
    JointName name;
    Vec3 position;      ///< In the scene's own units and axes, in a pose that a body could hold.
    Vec3 tip;           ///< From the position to its End Site, or zero.
    bool moves_mesh;    ///< By skinning, or by an attachment that hangs from it.
    bool is_attachment; ///< A rigid piece of the mesh among the joints. It often has its bone's name.
    int child_count;
} TreeJoint;

/// The scene's joints, whatever its mesh hangs from, and their ancestors.
typedef struct JointTree {
    const Scene *scene;
    int count;
    const int *nodes;
    const int16_t *parents;
    const char **names; ///< Unique and not empty.
    TreeJoint *joints;
    const int *node_parents;     ///< For each node: its parent in the file, unless it was re-hung.
    const Matrix *worlds;        ///< For each node, in the pose of the joints' positions.
    int known_bones[BONE_COUNT]; ///< The node that the file declares or a repair chose, or NO_JOINT.
} JointTree;

/// Fails if there are more than MAX_JOINTS.
bool joint_tree_make(Arena *arena, const Scene *scene, JointTree *tree, amble_error *error);

/// As joint_tree_make, with the given parent for each node, which may be a later node.
bool joint_tree_make_with(Arena *arena, const Scene *scene, const int *node_parents, JointTree *tree,
                          amble_error *error);

/// Each joint's position in one of `count` poses that are spread over the scene's animations, or in the zero
/// pose if there are none.
Vec3 *joint_tree_sample(Arena *arena, const JointTree *tree, int index, int count);

/// Each joint's position at a time; a NULL animation gives the zero pose.
Vec3 *joint_tree_positions(Arena *arena, const JointTree *tree, const Animation *animation, float time);

/// The joint that a node became, or NO_JOINT.
int joint_tree_find_node(const JointTree *tree, int node);

/// The lowest joint that is, or is above, both; NO_JOINT if they share none.
int joints_fork(const int16_t *parents, int a, int b);

/// The ancestor's child on the way down to a joint below it.
int joints_step_down(const int16_t *parents, int ancestor, int joint);

static inline bool joint_tree_descends(const JointTree *tree, int joint, int ancestor)
{
    return joints_fork(tree->parents, joint, ancestor) == ancestor;
}

static inline float joint_tree_distance(const JointTree *tree, int a, int b)
{
    return vec3_distance(tree->joints[a].position, tree->joints[b].position);
}

/// Where a left bone and its right counterpart branch apart.
static inline int joint_tree_pair_fork(const JointTree *tree, const int16_t *bones, Bone left_bone)
{
    return joints_fork(tree->parents, bones[left_bone], bones[bone_mirror(left_bone)]);
}

/// Whether a joint has another parent than its node has in the file.
static inline bool joint_tree_is_rehung(const JointTree *tree, int joint)
{
    return tree->node_parents[tree->nodes[joint]] != tree->scene->nodes[tree->nodes[joint]].parent;
}

/// Whether a joint could be a bone of the body, and is no helper, marker or attachment.
static inline bool joint_is_body(const TreeJoint *joint)
{
    return !joint->name.is_control && !joint->name.is_end && !joint->name.is_twist && !joint->is_attachment;
}

/// Whether a joint is named as that bone itself, and not as one of its helpers.
static inline bool joint_is_named(const TreeJoint *joint, Bone left_bone)
{
    return joint->name.bone == left_bone && joint_is_body(joint);
}

#endif
