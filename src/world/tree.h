/// A bounding-volume tree over one body's shapes.
#ifndef AMBLE_WORLD_TREE_H
#define AMBLE_WORLD_TREE_H

#include "world/shape.h"

enum {
    TREE_DEPTH_LIMIT = 72,
    TREE_SHAPE_LIMIT = 1 << 26,
};

typedef struct TreeNode {
    Bounds bounds;
    uint32_t first; ///< A leaf's first shape, or the first of a branch's two children.
    uint32_t count; ///< Of a leaf's shapes; 0 for a branch.
} TreeNode;

/// Puts the shapes, of which there is at least one, in the order of the leaves, and returns the nodes with
/// the root first. Returns NULL, with the shapes as they were, if memory runs out.
TreeNode *tree_build(Shape *shapes, uint32_t count, const amble_allocator *allocator, amble_error *error);

typedef bool ShapeQuery(const Shape *shape, const Probe *probe, Hit *hit);

/// Puts a query to each shape whose bounds the probe reaches, nearest first, and returns whether any wrote
/// the hit. A probe that moves goes as far as the hit's distance, so each hit shortens the search.
bool tree_query(const TreeNode *nodes, const Shape *shapes, ShapeQuery *query, const Probe *probe, Hit *hit);

#endif
