/// The vectors, rotations and rigid frames that spring_bones.c needs. A game would use its own, so long as
/// they too keep to arithmetic and sqrtf, which give the same bits everywhere.
#ifndef AMBLE_EXAMPLES_FRAMES_H
#define AMBLE_EXAMPLES_FRAMES_H

#include <math.h>

typedef struct Vec {
    float x, y, z;
} Vec;

static inline Vec vec_load(const float v[3])
{
    return (Vec){v[0], v[1], v[2]};
}

static inline Vec vec_add(Vec a, Vec b)
{
    return (Vec){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline Vec vec_sub(Vec a, Vec b)
{
    return (Vec){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline Vec vec_scale(Vec v, float factor)
{
    return (Vec){v.x * factor, v.y * factor, v.z * factor};
}

static inline float vec_dot(Vec a, Vec b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Vec vec_cross(Vec a, Vec b)
{
    return (Vec){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline float vec_length(Vec v)
{
    return sqrtf(vec_dot(v, v));
}

/// A unit vector along v, or the fallback if v is too short to have a direction.
static inline Vec vec_direction(Vec v, Vec fallback)
{
    const float length = vec_length(v);
    return length > 1e-9f ? vec_scale(v, 1 / length) : fallback;
}

/// A unit quaternion.
typedef struct Rotation {
    Vec v;
    float w;
} Rotation;

#define NO_ROTATION ((Rotation){{0, 0, 0}, 1})

static inline Rotation rotation_normalize(Rotation q)
{
    const float length = sqrtf(vec_dot(q.v, q.v) + q.w * q.w);
    return length > 1e-9f ? (Rotation){vec_scale(q.v, 1 / length), q.w / length} : NO_ROTATION;
}

/// `b`, and then `a`.
static inline Rotation rotation_mul(Rotation a, Rotation b)
{
    return (Rotation){vec_add(vec_add(vec_scale(b.v, a.w), vec_scale(a.v, b.w)), vec_cross(a.v, b.v)),
                      a.w * b.w - vec_dot(a.v, b.v)};
}

static inline Vec rotate(Rotation q, Vec v)
{
    const Vec twice = vec_scale(vec_cross(q.v, v), 2);
    return vec_add(vec_add(v, vec_scale(twice, q.w)), vec_cross(q.v, twice));
}

/// The shortest rotation from one unit vector to another.
static inline Rotation rotation_between(Vec from, Vec to)
{
    const float w = 1 + vec_dot(from, to);
    if (w > 1e-6f)
        return rotation_normalize((Rotation){vec_cross(from, to), w});
    const Vec other = fabsf(from.x) < 0.5f ? (Vec){1, 0, 0} : (Vec){0, 1, 0};
    return rotation_normalize((Rotation){vec_cross(from, other), 0});
}

/// A rotation, and then a translation.
typedef struct Frame {
    Vec position;
    Rotation rotation;
} Frame;

static inline Vec frame_point(Frame frame, Vec point)
{
    return vec_add(frame.position, rotate(frame.rotation, point));
}

static inline Frame frame_mul(Frame parent, Frame child)
{
    return (Frame){frame_point(parent, child.position), rotation_mul(parent.rotation, child.rotation)};
}

static inline Frame frame_inverse(Frame frame)
{
    const Rotation back = {vec_scale(frame.rotation.v, -1), frame.rotation.w};
    return (Frame){rotate(back, vec_scale(frame.position, -1)), back};
}

/// `a` at an alpha of 0 and `b` at 1, turning the short way.
static inline Frame frame_blend(Frame a, Frame b, float alpha)
{
    const Rotation p = a.rotation;
    const Rotation q = b.rotation;
    const float weight = copysignf(alpha, vec_dot(p.v, q.v) + p.w * q.w);
    const Rotation sum = {vec_add(vec_scale(p.v, 1 - alpha), vec_scale(q.v, weight)),
                          p.w * (1 - alpha) + q.w * weight};
    return (Frame){vec_add(a.position, vec_scale(vec_sub(b.position, a.position), alpha)),
                   rotation_normalize(sum)};
}

#endif
