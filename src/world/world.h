/// The built-in collision world: a tree of bodies, a tree of shapes for each, an optional floor, and a tree
/// of characters.
#ifndef AMBLE_WORLD_WORLD_H
#define AMBLE_WORLD_WORLD_H

#include "world/dynamic_tree.h"
#include "world/tree.h"

enum {
    /// A body's number is its slot, plus this for each body that had the slot before. So a character that
    /// remembers a removed body does not take another for it.
    BODY_LIMIT = 1 << 20,
    CHARACTER_LIMIT = 1 << 20
};

typedef struct WorldBody {
    Bounds bounds; ///< In the world, where the body is now.
    BodyFrame frame;
    Shape *shapes;
    TreeNode *nodes; ///< NULL until the body has been built with a shape.
    uint32_t shape_count;
    uint32_t shape_capacity;
    uint32_t built_count; ///< How many of the shapes the tree holds.
    uint32_t number;      ///< 0 in a free slot.
    uint32_t next_number; ///< For the next body to have the slot.
    uint32_t next_free;   ///< In a free slot, the next that is free, or 0.
} WorldBody;

/// Each has its own block of memory, since a host keeps a pointer to its collision.
typedef struct WorldCharacter {
    amble_collision collision;
    const amble_world *world;
    Capsule capsule;
    Vec3 base_velocity;
    uint32_t slot;      ///< Its number, less 1.
    uint32_t next_free; ///< In a free slot, the number of the next that is free, or 0.
    bool is_free;
} WorldCharacter;

struct amble_world {
    amble_allocator allocator;
    amble_collision collision;
    TreeQuery *query_tree;
    WorldBody *bodies; ///< By slot. The first is the fixed world.
    uint32_t body_count;
    uint32_t body_capacity;
    uint32_t free_body; ///< The first free slot, or 0.
    DynamicTree body_tree;
    WorldCharacter **characters; ///< By slot.
    uint32_t character_count;
    uint32_t character_capacity;
    uint32_t free_character; ///< The number of the first free slot, or 0.
    DynamicTree character_tree;
    uint32_t floor_surface;
    bool has_floor;
};

/// NULL for a number that no body has.
static inline WorldBody *world_body(const amble_world *world, uint32_t number)
{
    const uint32_t slot = number % BODY_LIMIT;
    return slot < world->body_count && world->bodies[slot].number == number ? &world->bodies[slot] : NULL;
}

/// The callbacks that answer from this world.
amble_collision world_callbacks(amble_world *world);

/// Adds a character that is nowhere as yet. Returns its number, or 0 on failure.
uint32_t world_add_character(amble_world *world, amble_error *error);

/// Returns false for an unknown number.
bool world_place_character(amble_world *world, uint32_t number, Capsule capsule, Vec3 base_velocity);

#endif
