/// A file's joints as the search for a humanoid sees them.
#ifndef AMBLE_RIG_JOINT_TREE_H
#define AMBLE_RIG_JOINT_TREE_H

#include "rig/joint_name.h"
#include "rig/rig.h"

typedef struct TreeJoint {
    JointName name;
    Vec3 place; ///< In the scene's own units and axes, in a pose that a body could hold.
    Vec3 tip;   ///< From there to its End Site, or zero.
    bool moves_mesh;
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
} JointTree;

/// Fails if there are more than MAX_JOINTS.
bool joint_tree_make(Arena *arena, const Scene *scene, JointTree *tree, amble_error *error);

/// Each joint's place at a time; a NULL animation gives the zero pose.
Vec3 *joint_tree_places(Arena *arena, const JointTree *tree, const Animation *animation, float time);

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
    return vec3_distance(tree->joints[a].place, tree->joints[b].place);
}

/// Whether a joint is named as that bone itself, and not as one of its helpers.
static inline bool joint_is_named(const TreeJoint *joint, Bone left_bone)
{
    return joint->name.bone == left_bone && !joint->name.is_control && !joint->name.is_end &&
           !joint->name.is_twist;
}

#endif
