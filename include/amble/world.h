/// What characters walk in: a few callbacks into the host's own physics, or the built-in world of triangle
/// meshes and boxes, which provides the same callbacks.
#ifndef AMBLE_WORLD_H
#define AMBLE_WORLD_H

#include <amble/base.h>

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

#endif
