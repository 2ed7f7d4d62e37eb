/// Collision queries, in the runtime's own types.
///
/// A NULL collision is an endless floor at y = 0. Whatever a host answers, a hit that comes out of here is
/// finite, lies within the query's reach and has a unit normal; an answer that cannot be mended is a miss.
#ifndef AMBLE_WORLD_COLLISION_H
#define AMBLE_WORLD_COLLISION_H

#include "math/rotation.h"

#include <amble/world.h>

/// Upright. A sphere has a height of twice its radius.
typedef struct Capsule {
    Point bottom;
    float radius;
    float height;
} Capsule;

typedef struct Hit {
    Point point;      ///< On the surface.
    Vec3 normal;      ///< Out of the surface. Where a capsule meets an edge, toward the capsule's axis.
    float distance;   ///< How far the query went; for an overlap, how deep it is.
    uint32_t body;    ///< 0 is the fixed world.
    uint32_t surface; ///< The host's surface type.
} Hit;

/// Where a body is.
typedef struct BodyFrame {
    Point position;
    Quat rotation;
} BodyFrame;

#define BODY_FRAME_IDENTITY ((BodyFrame){{0, 0, 0}, {0, 0, 0, 1}})

/// How a body's motion moved something that rides on it.
typedef struct BaseMotion {
    Vec3 displacement;
    float yaw; ///< About the rider's own position.
} BaseMotion;

static inline Capsule capsule_sphere(Point center, float radius)
{
    return (Capsule){point_raise(center, -radius), radius, 2 * radius};
}

static inline Capsule capsule_load(const amble_capsule *capsule)
{
    return (Capsule){point_load(capsule->bottom), capsule->radius, capsule->height};
}

static inline amble_capsule public_capsule(Capsule capsule)
{
    return (amble_capsule){
        {capsule.bottom.x, capsule.bottom.y, capsule.bottom.z}, capsule.radius, capsule.height};
}

/// These follow the rules of amble_collision, and write the hit only when they return true. `travel` is
/// the whole way from start to end; if it has no length, nothing is hit.
bool collision_ray(const amble_collision *collision, Point origin, Vec3 travel, Hit *hit);
bool collision_sweep(const amble_collision *collision, Capsule capsule, Vec3 travel, Hit *hit);
bool collision_overlap(const amble_collision *collision, Capsule capsule, Hit *hit);

/// A sweep against one body alone. Where the host cannot do that, any body in the way hides it.
bool collision_sweep_body(const amble_collision *collision, uint32_t body, Capsule capsule, Vec3 travel,
                          Hit *hit);

/// The same in the host's own types, with its answer unchecked.
bool host_sweep_body(const amble_collision *collision, uint32_t body, const amble_capsule *capsule,
                     const float direction[3], float length, amble_hit *hit);

/// Lists the moving bodies within reach of a point, and returns how many: at most `capacity`.
int collision_bodies_near(const amble_collision *collision, Point point, float reach, uint32_t *bodies,
                          int capacity);

enum {
    NEIGHBOR_CAPACITY = 16 ///< Six can touch a capsule at once, and twelve more make the next ring.
};

/// Another character, as it was before anyone's tick.
typedef struct Neighbor {
    Capsule capsule;
    Vec3 base_velocity;
    int32_t rank; ///< As in amble_neighbor.
} Neighbor;

static inline bool collision_has_neighbors(const amble_collision *collision)
{
    return collision && collision->size >= offsetof(amble_collision, neighbors_user) + sizeof(void *) &&
           collision->neighbors;
}

/// Lists the other characters within reach of a capsule, nearest first, and returns how many.
int collision_neighbors(const amble_collision *collision, Capsule capsule, float reach,
                        Neighbor neighbors[NEIGHBOR_CAPACITY]);

/// The shortest line from one capsule's axis to another's. Swapping them gives exactly its opposite.
static inline Vec3 capsule_axis_offset(Capsule from, Capsule to)
{
    const Vec3 offset = point_sub(to.bottom, from.bottom);
    const float above = offset.y + to.radius - (from.height - from.radius);
    const float below = -offset.y + from.radius - (to.height - to.radius);
    return vec3(offset.x, maximum(above, 0) - maximum(below, 0), offset.z);
}

/// The distance between two capsules, which is negative if they overlap.
static inline float capsule_gap(Capsule a, Capsule b)
{
    return vec3_length(capsule_axis_offset(a, b)) - (a.radius + b.radius);
}

// The same queries against the endless floor, below which everything is solid.

/// Sweeps a capsule's bottom along a unit direction.
static inline bool floor_sweep(Point bottom, Vec3 direction, float length, Hit *hit)
{
    const float height = maximum((float)bottom.y, 0);
    if (direction.y >= 0 || height > -direction.y * length)
        return false;
    *hit = (Hit){.normal = VEC3_UP, .distance = minimum(height / -direction.y, length)};
    hit->point = point_add(bottom, vec3_scale(direction, hit->distance));
    hit->point.y = 0;
    return true;
}

static inline bool floor_ray(Point origin, Vec3 direction, float length, Hit *hit)
{
    return origin.y >= 0 && floor_sweep(origin, direction, length, hit);
}

static inline bool floor_overlap(Point bottom, Hit *hit)
{
    if (bottom.y >= 0)
        return false;
    *hit = (Hit){.point = {bottom.x, 0, bottom.z}, .normal = VEC3_UP, .distance = (float)-bottom.y};
    return true;
}

/// Body 0 has the identity. Returns false, and gives the identity, for a body that is gone.
bool collision_body_frame(const amble_collision *collision, uint32_t body, BodyFrame *frame);

/// Returns false, and gives the identity, for a host's frame that is not finite.
bool body_frame_load(const amble_frame *given, BodyFrame *frame);

/// Positions stay in doubles in a body's frame too, so the fixed world is a body like any other.
Point body_point_to_local(const BodyFrame *frame, Point world);
Point body_point_to_world(const BodyFrame *frame, Point local);

/// A facing, relative to the body's own yaw. Both give -pi to pi.
float body_yaw_to_local(const BodyFrame *frame, float world_yaw);
float body_yaw_to_world(const BodyFrame *frame, float local_yaw);

/// What happened to a rider at a world position when its body went from one frame to another.
/// Exactly zero if the body did not move.
BaseMotion body_base_motion(const BodyFrame *before, const BodyFrame *after, Point rider);

#endif
