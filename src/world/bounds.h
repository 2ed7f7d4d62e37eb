/// Axis-aligned bounding boxes.
#ifndef AMBLE_WORLD_BOUNDS_H
#define AMBLE_WORLD_BOUNDS_H

#include "math/rotation.h"

typedef struct Bounds {
    Vec3 low;
    Vec3 high;
} Bounds;

/// Holds nothing and overlaps nothing; its union with any bounds is those bounds.
#define BOUNDS_EMPTY ((Bounds){{1e30f, 1e30f, 1e30f}, {-1e30f, -1e30f, -1e30f}})

static inline Vec3 vec3_absolute(Vec3 v)
{
    return vec3(fabsf(v.x), fabsf(v.y), fabsf(v.z));
}

static inline Bounds bounds_around(Vec3 center, Vec3 half)
{
    return (Bounds){vec3_sub(center, half), vec3_add(center, half)};
}

static inline Bounds bounds_union(Bounds a, Bounds b)
{
    return (Bounds){{minimum(a.low.x, b.low.x), minimum(a.low.y, b.low.y), minimum(a.low.z, b.low.z)},
                    {maximum(a.high.x, b.high.x), maximum(a.high.y, b.high.y), maximum(a.high.z, b.high.z)}};
}

static inline Bounds bounds_with_point(Bounds bounds, Vec3 point)
{
    return bounds_union(bounds, (Bounds){point, point});
}

static inline Vec3 bounds_center(Bounds bounds)
{
    return vec3_scale(vec3_add(bounds.low, bounds.high), 0.5f);
}

static inline Vec3 bounds_half(Bounds bounds)
{
    return vec3_scale(vec3_sub(bounds.high, bounds.low), 0.5f);
}

static inline bool bounds_overlap(Bounds a, Bounds b)
{
    return a.low.x <= b.high.x && b.low.x <= a.high.x && a.low.z <= b.high.z && b.low.z <= a.high.z &&
           a.low.y <= b.high.y && b.low.y <= a.high.y;
}

static inline bool bounds_contain(Bounds outer, Bounds inner)
{
    return outer.low.x <= inner.low.x && outer.low.y <= inner.low.y && outer.low.z <= inner.low.z &&
           inner.high.x <= outer.high.x && inner.high.y <= outer.high.y && inner.high.z <= outer.high.z;
}

static inline bool bounds_are_empty(Bounds bounds)
{
    return bounds.low.x > bounds.high.x;
}

static inline Bounds bounds_grown(Bounds bounds, float margin)
{
    return (Bounds){vec3_add_scaled(bounds.low, VEC3_ONE, -margin),
                    vec3_add_scaled(bounds.high, VEC3_ONE, margin)};
}

/// 0 for a point inside.
static inline float bounds_distance(Bounds bounds, Vec3 point)
{
    return vec3_length(vec3(maximum(maximum(bounds.low.x - point.x, point.x - bounds.high.x), 0),
                            maximum(maximum(bounds.low.y - point.y, point.y - bounds.high.y), 0),
                            maximum(maximum(bounds.low.z - point.z, point.z - bounds.high.z), 0)));
}

#define RELATIVE_ROUNDING 1e-6f

/// What to add to half sizes, at a position, to cover the rounding of floats there.
static inline Vec3 rounding_margin(Vec3 center, Vec3 half)
{
    return vec3_scale(vec3_add(vec3_add(vec3_absolute(center), half), VEC3_ONE), RELATIVE_ROUNDING);
}

/// The bounds of a rotated box, with a margin for rounding.
static inline Bounds bounds_of_box(Vec3 center, Vec3 half, Quat rotation)
{
    const Vec3 x = vec3_absolute(quat_rotate(rotation, vec3(half.x, 0, 0)));
    const Vec3 y = vec3_absolute(quat_rotate(rotation, vec3(0, half.y, 0)));
    const Vec3 z = vec3_absolute(quat_rotate(rotation, vec3(0, 0, half.z)));
    const Vec3 turned = vec3_add(vec3_add(x, y), z);
    return bounds_around(center, vec3_add(turned, rounding_margin(center, turned)));
}

/// 1 / x, with a very large number in place of infinity, which would give NaN when multiplied by 0.
static inline float finite_reciprocal(float x)
{
    return 1 / (fabsf(x) > 1e-20f ? x : 1e-20f);
}

#endif
