/// Changes to a joint tree. They are gathered by node, since joints are numbered anew once they are applied.
#ifndef AMBLE_CORE_RIG_TREE_EDIT_H
#define AMBLE_CORE_RIG_TREE_EDIT_H

#include "core/rig/joint_tree.h"

typedef struct TreeEdit {
    Arena *arena;
    const JointTree *tree; ///< The tree before the edit.
    Scene *scene;          ///< A copy of the tree's, with the added nodes last.
    int *parents;          ///< The node that each node's joint is to hang from.
    Matrix *worlds;        ///< Each node's world matrix, in the pose that the tree is seen in.
    int *bones;            ///< The node that is known to play each Bone, or NO_JOINT.
} TreeEdit;

TreeEdit tree_edit_start(Arena *arena, const JointTree *tree);

/// Adds the joint for a bone at a position in the scene, as a child of a node. Gives its node. Each bone can
/// be added once.
int tree_edit_add(TreeEdit *edit, Bone bone, const char *name, int parent, Vec3 position);

/// Does nothing if the parent hangs from the node.
void tree_edit_rehang(TreeEdit *edit, int node, int parent);

/// Makes the edited tree, which may overwrite the old one.
bool tree_edit_apply(const TreeEdit *edit, JointTree *tree, amble_error *error);

#endif
