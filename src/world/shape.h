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
    uint32_t tag;
    bool is_box;
    bool is_removed; ///< It keeps its place in its body's list until the next build.
} Shape;

/// A capsule of any tilt, as a segment and a radius, with its direction of travel. A ray has neither an axis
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

/// The closest approach of a segment to a convex shape (gap.c).
typedef struct Gap {
    Vec3 point;     ///< On the shape.
    Vec3 normal;    ///< From the shape toward the segment.
    float distance; ///< If they cross, minus how far the segment must move along the normal to be clear.
} Gap;

/// The segment runs from `start` to `start + axis`, and may have no length.
Gap gap_to_triangle(const Triangle *triangle, Vec3 start, Vec3 axis);

/// The box lies along the axes, with its centre at the origin.
Gap gap_to_box(Vec3 half, Vec3 start, Vec3 axis);

/// In doubles, where products of floats are exact.
static inline Point exact_cross(Vec3 a, Vec3 b)
{
    return (Point){(double)a.y * b.z - (double)a.z * b.y, (double)a.z * b.x - (double)a.x * b.z,
                   (double)a.x * b.y - (double)a.y * b.x};
}

/// shape_ray for a triangle: the commonest test of all, so the tree's kernels compile it inline. It is
/// watertight: two triangles work out exactly opposite values for their common edge.
static inline bool triangle_ray(const Triangle *triangle, const Probe *ray, Hit *hit)
{
    const Vec3 direction = ray->direction;
    const float facing = vec3_dot(direction, triangle->normal);
    if (facing == 0)
        return false;
    Vec3 corners[3];
    for (int i = 0; i < 3; i++)
        corners[i] = point_sub(point_from_vec3(triangle->corners[i]), ray->start);
    const float distance = vec3_dot(corners[0], triangle->normal) / facing;
    if (distance < 0 || distance >= hit->distance)
        return false;
    for (int i = 0, last = 2; i < 3; last = i++) {
        const Point fan = exact_cross(corners[last], corners[i]);
        if ((fan.x * direction.x + fan.y * direction.y + fan.z * direction.z) * facing < 0)
            return false;
    }
    hit->point = point_add(ray->start, vec3_scale(direction, distance));
    hit->normal = vec3_scale(triangle->normal, facing < 0 ? 1.0f : -1.0f);
    hit->distance = distance;
    return true;
}

#endif
