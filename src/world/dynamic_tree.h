/// A dynamic AABB tree: a balanced binary tree over items that move, such as bodies or characters.
///
/// A leaf's bounds are larger than its item's, so most moves change nothing. The tree's shape therefore
/// depends on its history. Callers test each candidate against the item's own bounds, so that answers do not.
#ifndef AMBLE_WORLD_DYNAMIC_TREE_H
#define AMBLE_WORLD_DYNAMIC_TREE_H

#include "world/bounds.h"

#include <amble/base.h>

/// Node 0 stands for none. Each item brings two nodes: its leaf, with an odd index, and a branch for the
/// pool.
typedef struct DynamicNode {
    Bounds bounds;
    uint32_t children[2];
    uint32_t parent; ///< In an unused branch, the next that is unused.
    int32_t height;  ///< 1 for a leaf, or 0 if it is not in the tree.
} DynamicNode;

/// All zero is an empty tree. Its owner releases `nodes`.
typedef struct DynamicTree {
    DynamicNode *nodes;
    uint32_t node_count;
    uint32_t capacity;
    uint32_t root;
    uint32_t unused_branch;
} DynamicTree;

/// Makes room for the items from 0 to `count` - 1, so that placing them cannot fail.
bool dynamic_tree_reserve(DynamicTree *tree, uint32_t count, const amble_allocator *allocator,
                          amble_error *error);

/// Adds or moves an item. Empty bounds remove it.
void dynamic_tree_place(DynamicTree *tree, uint32_t item, Bounds bounds);

/// Where to search: within `bounds`, along the line that `start` sweeps.
typedef struct SearchVolume {
    Bounds bounds;
    Bounds start;
    Vec3 direction; ///< Zero searches all of `bounds`.
} SearchVolume;

enum {
    CANDIDATE_CAPACITY = 256
};

typedef struct Candidates {
    uint32_t items[CANDIDATE_CAPACITY]; ///< In rising order.
    int count;
} Candidates;

/// Lists each item in a volume, and some that are near it. Returns false if they are too many to list.
bool dynamic_tree_search(const DynamicTree *tree, const SearchVolume *volume, Candidates *candidates);

#endif
