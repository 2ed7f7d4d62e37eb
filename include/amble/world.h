/// What characters walk in: a few callbacks into the host's own physics, or the built-in world of triangle
/// meshes and boxes, which provides the same callbacks.
#ifndef AMBLE_WORLD_H
#define AMBLE_WORLD_H

#include <amble/amble.h>

// Callbacks

/// An upright capsule. It is a sphere when its height is twice its radius.
typedef struct amble_capsule {
    double bottom[3];
    float radius;
    float height; ///< From its bottom to its top.
} amble_capsule;

/// Where a body is: rotates, then translates.
typedef struct amble_frame {
    double position[3];
    float rotation[4]; ///< A unit quaternion: x, y, z, w. All zero is no rotation.
} amble_frame;

/// What a query found. Whoever asks sets `size` and zeroes the rest.
typedef struct amble_hit {
    uint32_t size;
    float distance;   ///< How far the ray or capsule went; for an overlap, how deep it is.
    double point[3];  ///< On the surface that was hit.
    float normal[3];  ///< Out of that surface. For a capsule, from the point toward the capsule's axis.
    uint32_t body;    ///< 0 for the fixed world, or the host's number for a body that can move.
    uint32_t surface; ///< The host's number for grass, metal and so on. Footstep events carry it.
} amble_hit;

/// Another character, as it was before anyone's tick.
typedef struct amble_neighbor {
    amble_capsule capsule;
    float base_velocity[3]; ///< As amble_character_base_velocity gives it.
    int32_t rank; ///< Its number minus the asker's. It decides which way two on the very same spot part.
} amble_neighbor;

/// The host's answers to questions about the world. A NULL callback finds nothing.
///
/// Callbacks run on whichever thread ticks a character, and must leave out that character's own collider.
/// Directions are unit vectors. Move the bodies first and tick the characters afterward.
typedef struct amble_collision {
    uint32_t size;
    void *user;

    /// The first surface along a ray. A solid that the ray starts inside is passed over.
    bool (*ray)(void *user, const double origin[3], const float direction[3], float length, amble_hit *hit);

    /// The first surface that a moving capsule touches. One that it overlaps from the start is hit at
    /// distance 0 if the capsule is heading further in, and is otherwise passed over.
    bool (*sweep)(void *user, const amble_capsule *capsule, const float direction[3], float length,
                  amble_hit *hit);

    /// The deepest overlap. Moving the capsule by `distance` along `normal` ends that overlap.
    bool (*overlap)(void *user, const amble_capsule *capsule, amble_hit *hit);

    /// Where a body is now. Returns false if it is gone. Never asked about body 0.
    bool (*body_frame)(void *user, uint32_t body, amble_frame *frame);

    // With the next two, a body pushes the capsule however thin and fast it is. Give both or neither.

    /// Lists up to `capacity` bodies other than 0 that come within `reach` of a point, and returns how many.
    /// Their bounds may stand in for them. If there are more, list the nearest.
    uint32_t (*bodies_near)(void *user, const double point[3], float reach, uint32_t *bodies,
                            uint32_t capacity);

    /// As `sweep`, against one body alone, which may be body 0.
    bool (*sweep_body)(void *user, uint32_t body, const amble_capsule *capsule, const float direction[3],
                       float length, amble_hit *hit);

    // With the last two, characters collide with each other; no other query should find one. To use the
    // built-in world for that alone, copy both from amble_world_character_collision.

    /// Lists up to `capacity` other characters whose capsules come within `reach` of this one, and returns
    /// how many. The nearest come first.
    uint32_t (*neighbors)(void *neighbors_user, const amble_capsule *capsule, float reach,
                          amble_neighbor *neighbors, uint32_t capacity);
    void *neighbors_user;
} amble_collision;

// The built-in world

/// Add bodies and shapes, then build. Queries only read, so any number of threads may make them at once,
/// as long as none is changing the world.
typedef struct amble_world amble_world;

typedef struct amble_world_desc {
    uint32_t size;
    uint32_t has_floor;     ///< 1 makes everything below y = 0 solid.
    uint32_t floor_surface; ///< The floor's surface type.
    const amble_allocator *allocator;
} amble_world_desc;

/// A solid box, in the frame of its body.
typedef struct amble_box {
    uint32_t size;
    uint32_t body; ///< 0, or a number from amble_world_add_body.
    uint32_t surface;
    float center[3];
    float extent[3];   ///< Its full width, height and depth.
    float rotation[4]; ///< About its centre: x, y, z, w. All zero is no rotation.
    uint32_t tag;      ///< Any number, by which amble_world_remove_shapes finds it.
} amble_box;

/// Triangles, in the frame of their body. Both sides are solid, and what they enclose is hollow.
typedef struct amble_triangles {
    uint32_t size;
    uint32_t body; ///< 0, or a number from amble_world_add_body.
    uint32_t surface;
    uint32_t vertex_count;
    uint32_t triangle_count;
    const float *vertices;   ///< x, y and z for each vertex.
    const uint32_t *indices; ///< Three for each triangle. NULL takes the vertices in order.
    uint32_t tag;            ///< Any number, by which amble_world_remove_shapes finds them.
} amble_triangles;

/// A NULL description is an empty world. Returns NULL on failure.
AMBLE_API amble_world *amble_world_create(const amble_world_desc *desc, amble_error *error);
AMBLE_API void amble_world_destroy(amble_world *world);

/// Adds a body that can move, at the origin and with no shapes. Returns its number, or 0 on failure.
AMBLE_API uint32_t amble_world_add_body(amble_world *world, amble_error *error);

/// These copy what they are given, and add nothing if they fail. Coordinates must be finite and within
/// 1,000 km of the body's origin. Triangles with no area are left out.
AMBLE_API bool amble_world_add_box(amble_world *world, const amble_box *box, amble_error *error);
AMBLE_API bool amble_world_add_triangles(amble_world *world, const amble_triangles *triangles,
                                         amble_error *error);

/// Makes the shapes added so far solid, and returns the callbacks, which live as long as the world.
/// Call it again after adding more. Returns NULL on failure.
AMBLE_API const amble_collision *amble_world_build(amble_world *world, amble_error *error);

/// Moves a body, between ticks; there is no need to build again. Returns false, and changes nothing, for
/// body 0, an unknown body or a frame that is not finite.
AMBLE_API bool amble_world_move_body(amble_world *world, uint32_t body, const amble_frame *frame);

/// Removes a body's shapes that have a tag, between ticks; there is no need to build again. Returns how many
/// boxes and triangles that was, which is 0 for an unknown body.
AMBLE_API uint32_t amble_world_remove_shapes(amble_world *world, uint32_t body, uint32_t tag);

/// Removes a body with its shapes, between ticks; there is no need to build again. Whoever stands on it
/// falls. Its number is not used again for at least 4,095 more bodies. Returns false for body 0 or an unknown
/// body.
AMBLE_API bool amble_world_remove_body(amble_world *world, uint32_t body);

// Characters that collide with each other

/// Makes a character's capsule solid to the other characters in the world. The world keeps a copy of the
/// capsule, and neither pointer. Returns a number, which is apart from the bodies' numbers, or 0 on failure.
AMBLE_API uint32_t amble_world_add_character(amble_world *world, const amble_archetype *archetype,
                                             const amble_character *character, amble_error *error);

/// What to tick that character with: the world's callbacks, and the other characters as its neighbours. It
/// lives until the character is removed. Returns NULL for an unknown number.
AMBLE_API const amble_collision *amble_world_character_collision(const amble_world *world, uint32_t number);

/// Copies the capsule again. Update every character after all have ticked, and after a teleport or a
/// rollback; they may then tick in any order and on any threads. Returns false for an unknown number.
AMBLE_API bool amble_world_update_character(amble_world *world, uint32_t number,
                                            const amble_archetype *archetype,
                                            const amble_character *character);

/// Call it between ticks. The number may be given out again. Returns false for an unknown number.
AMBLE_API bool amble_world_remove_character(amble_world *world, uint32_t number);

#endif
