/// Rotations as unit quaternions.
#ifndef AMBLE_MATH_ROTATION_H
#define AMBLE_MATH_ROTATION_H

#include "math/vector.h"

typedef struct Quat {
    float x, y, z, w;
} Quat;

#define QUAT_IDENTITY ((Quat){0, 0, 0, 1})

/// b first, then a.
static inline Quat quat_mul(Quat a, Quat b)
{
    return (Quat){
        a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
        a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
        a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
        a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
    };
}

static inline Quat quat_inverse(Quat q)
{
    return (Quat){-q.x, -q.y, -q.z, q.w};
}

static inline float quat_dot(Quat a, Quat b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

static inline Quat quat_scale(Quat q, float factor)
{
    return (Quat){q.x * factor, q.y * factor, q.z * factor, q.w * factor};
}

static inline bool quat_is_unit(Quat q)
{
    return fabsf(quat_dot(q, q) - 1) < 1e-3f;
}

/// The identity if q has no length.
static inline Quat quat_normalize(Quat q)
{
    const float length = sqrtf(quat_dot(q, q));
    return length > 1e-12f ? quat_scale(q, 1 / length) : QUAT_IDENTITY;
}

static inline Vec3 quat_rotate(Quat q, Vec3 v)
{
    const Vec3 axis = {q.x, q.y, q.z};
    const Vec3 twice = vec3_scale(vec3_cross(axis, v), 2);
    return vec3_add(vec3_add_scaled(v, twice, q.w), vec3_cross(axis, twice));
}

static inline Vec3 quat_unrotate(Quat q, Vec3 v)
{
    return quat_rotate(quat_inverse(q), v);
}

/// The public headers pass rotations as arrays.
static inline Quat quat_load(const float q[4])
{
    return (Quat){q[0], q[1], q[2], q[3]};
}

static inline void quat_store(float out[4], Quat q)
{
    vec3_store(out, vec3(q.x, q.y, q.z));
    out[3] = q.w;
}

Quat quat_from_axis_angle(Vec3 unit_axis, float angle);
Quat quat_from_yaw(float yaw);

/// The rotation about v by its length.
Quat quat_from_vector(Vec3 v);

/// Axis times angle, the short way round.
Vec3 quat_to_vector(Quat q);

/// The rotation that takes +X, +Y and +Z to these orthonormal, right-handed axes.
Quat quat_from_axes(Vec3 x, Vec3 y, Vec3 z);

/// The least rotation that turns one direction to another. They need not be of unit length.
Quat quat_between(Vec3 from, Vec3 to);

/// Normalised linear interpolation, the short way round.
static inline Quat quat_nlerp(Quat a, Quat b, float alpha)
{
    const Quat from = quat_scale(a, 1 - alpha);
    const Quat to = quat_scale(b, quat_dot(a, b) < 0 ? -alpha : alpha);
    return quat_normalize((Quat){from.x + to.x, from.y + to.y, from.z + to.z, from.w + to.w});
}

/// Spherical interpolation: at an even rate, unlike quat_nlerp, and dearer.
Quat quat_slerp(Quat a, Quat b, float alpha);

/// How far q turns about a unit axis, leaving out its swing. From -pi to pi.
float quat_twist(Quat q, Vec3 unit_axis);

#endif
