/// Vectors in float, and world positions in double.
#ifndef AMBLE_MATH_VECTOR_H
#define AMBLE_MATH_VECTOR_H

#include "math/scalar.h"

typedef struct Vec3 {
    float x, y, z;
} Vec3;

/// A world position. Differences between positions are Vec3.
typedef struct Point {
    _Alignas(8) double x; ///< 32-bit x86 would align it to 4, and so lay a character out differently.
    double y, z;
} Point;

#define VEC3_ZERO ((Vec3){0, 0, 0})
#define VEC3_ONE ((Vec3){1, 1, 1})
#define VEC3_LEFT ((Vec3){1, 0, 0})
#define VEC3_UP ((Vec3){0, 1, 0})
#define VEC3_FORWARD ((Vec3){0, 0, 1})

static inline Vec3 vec3(float x, float y, float z)
{
    return (Vec3){x, y, z};
}

static inline Vec3 vec3_add(Vec3 a, Vec3 b)
{
    return vec3(a.x + b.x, a.y + b.y, a.z + b.z);
}

static inline Vec3 vec3_sub(Vec3 a, Vec3 b)
{
    return vec3(a.x - b.x, a.y - b.y, a.z - b.z);
}

static inline Vec3 vec3_scale(Vec3 v, float factor)
{
    return vec3(v.x * factor, v.y * factor, v.z * factor);
}

/// Component by component.
static inline Vec3 vec3_mul(Vec3 a, Vec3 b)
{
    return vec3(a.x * b.x, a.y * b.y, a.z * b.z);
}

/// a + b * factor.
static inline Vec3 vec3_add_scaled(Vec3 a, Vec3 b, float factor)
{
    return vec3_add(a, vec3_scale(b, factor));
}

static inline Vec3 vec3_lerp(Vec3 a, Vec3 b, float alpha)
{
    return vec3_add_scaled(a, vec3_sub(b, a), alpha);
}

static inline float vec3_dot(Vec3 a, Vec3 b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Vec3 vec3_cross(Vec3 a, Vec3 b)
{
    return vec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline float vec3_length(Vec3 v)
{
    return sqrtf(vec3_dot(v, v));
}

static inline float vec3_distance(Vec3 a, Vec3 b)
{
    return vec3_length(vec3_sub(a, b));
}

/// The unit vector along v, or the fallback if v has no direction.
static inline Vec3 vec3_direction(Vec3 v, Vec3 fallback)
{
    const float length = vec3_length(v);
    return length > 1e-12f ? vec3_scale(v, 1 / length) : fallback;
}

/// v, shortened if it is longer than the limit.
static inline Vec3 vec3_limit(Vec3 v, float limit)
{
    const float length = vec3_length(v);
    return length > limit ? vec3_scale(v, limit / length) : v;
}

/// The part of v that is square to a unit normal.
static inline Vec3 vec3_reject(Vec3 v, Vec3 normal)
{
    return vec3_add_scaled(v, normal, -vec3_dot(v, normal));
}

/// The angle from one vector to another as seen along a unit axis, from -pi to pi.
static inline float vec3_angle_about(Vec3 axis, Vec3 from, Vec3 to)
{
    return arc_tangent(vec3_dot(vec3_cross(from, to), axis), vec3_dot(vec3_reject(from, axis), to));
}

/// The horizontal part.
static inline Vec3 vec3_flat(Vec3 v)
{
    return vec3(v.x, 0, v.z);
}

static inline bool vec3_is_finite(Vec3 v)
{
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

/// Whether every component is within the limit of 0. NaN is not.
static inline bool vec3_is_within(Vec3 v, float limit)
{
    return fabsf(v.x) <= limit && fabsf(v.y) <= limit && fabsf(v.z) <= limit;
}

/// The yaw that faces along v.
static inline float vec3_yaw(Vec3 v)
{
    return arc_tangent(v.x, v.z);
}

/// The unit vector that a yaw faces.
static inline Vec3 vec3_from_yaw(float yaw)
{
    const Angle angle = angle_of(yaw);
    return vec3(angle.sine, 0, angle.cosine);
}

/// v turned left about the vertical.
static inline Vec3 vec3_turn(Vec3 v, float yaw)
{
    const Vec3 forward = vec3_from_yaw(yaw);
    return vec3(forward.z * v.x + forward.x * v.z, v.y, forward.z * v.z - forward.x * v.x);
}

/// Turns each of several vectors so, in place.
static inline void vec3_turn_each(Vec3 *const vectors[], int count, float yaw)
{
    for (int i = 0; i < count; i++)
        *vectors[i] = vec3_turn(*vectors[i], yaw);
}

static inline Point point_add(Point p, Vec3 offset)
{
    return (Point){p.x + offset.x, p.y + offset.y, p.z + offset.z};
}

static inline Point point_raise(Point p, float rise)
{
    return point_add(p, vec3(0, rise, 0));
}

static inline Point point_from_vec3(Vec3 v)
{
    return (Point){v.x, v.y, v.z};
}

/// The offset from b to a.
static inline Vec3 point_sub(Point a, Point b)
{
    return vec3((float)(a.x - b.x), (float)(a.y - b.y), (float)(a.z - b.z));
}

// The public headers pass vectors and positions as arrays.

static inline Vec3 vec3_load(const float v[3])
{
    return vec3(v[0], v[1], v[2]);
}

static inline void vec3_store(float out[3], Vec3 v)
{
    out[0] = v.x;
    out[1] = v.y;
    out[2] = v.z;
}

static inline Point point_load(const double p[3])
{
    return (Point){p[0], p[1], p[2]};
}

static inline void point_store(double out[3], Point p)
{
    out[0] = p.x;
    out[1] = p.y;
    out[2] = p.z;
}

#endif
