/// A bounding-volume tree over one body's shapes, with eight children to a node.
#ifndef AMBLE_WORLD_TREE_H
#define AMBLE_WORLD_TREE_H

#include "math/simd.h"
#include "world/shape.h"

enum {
    TREE_DEPTH_LIMIT = 28,
    TREE_SHAPE_LIMIT = 1 << 26,
    NO_SHAPE = -1,
    IS_NODE = -2
};

/// One shape or two, by index; or a node, if `second` is IS_NODE.
typedef struct TreeChild {
    int32_t first;
    int32_t second;
} TreeChild;

/// Unused children have empty bounds.
typedef struct TreeNode {
    float sides[2][3][LANE_COUNT]; ///< The children's bounds: low and high, along each axis.
    TreeChild children[LANE_COUNT];
} TreeNode;

/// Returns the nodes over one or more shapes, with the root first; or NULL if memory runs out. Removed
/// shapes are left out, and the rest are numbered as if the list had been closed up.
TreeNode *tree_build(const Shape *shapes, uint32_t count, const amble_allocator *allocator,
                     amble_error *error);

/// Takes the removed shapes, which all lie within `region`, out of the leaves, and shrinks the bounds to fit.
void tree_prune(TreeNode *nodes, const Shape *shapes, Bounds region);

Bounds tree_bounds(const TreeNode *node);

typedef bool ShapeQuery(const Shape *shape, const Probe *probe, Hit *hit);

/// Runs a query on each shape whose bounds the probe reaches, nearest first, and returns whether any wrote
/// the hit. A probe that moves goes as far as the hit's distance, so each hit shortens the search.
typedef bool TreeQuery(const TreeNode *nodes, const Shape *shapes, ShapeQuery *query, const Probe *probe,
                       Hit *hit);

extern TreeQuery *const TREE_QUERY_0, *const TREE_QUERY_128, *const TREE_QUERY_256;

#endif
