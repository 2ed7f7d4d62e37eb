/// The built-in collision world: a tree of shapes for each body, and an optional floor.
#ifndef AMBLE_WORLD_WORLD_H
#define AMBLE_WORLD_WORLD_H

#include "world/tree.h"

typedef struct WorldBody {
    Bounds bounds; ///< In the world, where the body is now.
    BodyFrame frame;
    Shape *shapes;
    TreeNode *nodes; ///< NULL until the body has been built with a shape.
    uint32_t shape_count;
    uint32_t shape_capacity;
    uint32_t built_count; ///< How many of the shapes the tree holds.
} WorldBody;

struct amble_world {
    amble_allocator allocator;
    amble_collision collision;
    TreeQuery *query_tree;
    WorldBody *bodies; ///< By number. The first is the fixed world.
    uint32_t body_count;
    uint32_t body_capacity;
    uint32_t floor_surface;
    bool has_floor;
};

/// The callbacks that answer from this world.
amble_collision world_callbacks(amble_world *world);

#endif
