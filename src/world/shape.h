/// The built-in world's shapes, and exact queries against one of them.
#ifndef AMBLE_WORLD_SHAPE_H
#define AMBLE_WORLD_SHAPE_H

#include "world/bounds.h"
#include "world/collision.h"

typedef struct Triangle {
    Vec3 corners[3];
    Vec3 normal; ///< Seen from this side, the corners run anticlockwise.
} Triangle;

typedef struct OrientedBox {
    Vec3 center;
    Vec3 half;
    Quat rotation;
} OrientedBox;

typedef struct Shape {
    union {
        Triangle triangle;
        OrientedBox box;
    };
    uint32_t surface;
    bool is_box;
} Shape;

/// A capsule of any tilt, as a segment and a radius, with the way that it moves. A ray has neither an axis
/// nor a radius, and an overlap has no direction.
typedef struct Probe {
    Point start;
    Vec3 axis; ///< From the start of the segment to its end.
    float radius;
    Vec3 direction;
} Probe;

/// Returns false for corners that span no area.
bool triangle_make(Vec3 a, Vec3 b, Vec3 c, Triangle *triangle);

Bounds shape_bounds(const Shape *shape);

/// Each writes the hit's point, normal and distance only if it betters the distance that is there: a nearer
/// hit for the first two, and a deeper one for the last.
bool shape_ray(const Shape *shape, const Probe *probe, Hit *hit);
bool shape_sweep(const Shape *shape, const Probe *probe, Hit *hit);
bool shape_overlap(const Shape *shape, const Probe *probe, Hit *hit);

#endif
