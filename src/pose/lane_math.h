/// Vectors and quaternions for eight joints at once.
#ifndef AMBLE_POSE_LANE_MATH_H
#define AMBLE_POSE_LANE_MATH_H

#include "math/simd_lanes.h"

typedef struct Vec3Lanes {
    Lanes x, y, z;
} Vec3Lanes;

typedef struct QuatLanes {
    Lanes x, y, z, w;
} QuatLanes;

SIMD_INLINE Vec3Lanes vec3s_load(const float parts[3][LANE_COUNT])
{
    return (Vec3Lanes){lanes_load(parts[0]), lanes_load(parts[1]), lanes_load(parts[2])};
}

SIMD_INLINE void vec3s_store(float parts[3][LANE_COUNT], Vec3Lanes v)
{
    lanes_store(parts[0], v.x);
    lanes_store(parts[1], v.y);
    lanes_store(parts[2], v.z);
}

SIMD_INLINE Vec3Lanes vec3s_add(Vec3Lanes a, Vec3Lanes b)
{
    return (Vec3Lanes){lanes_add(a.x, b.x), lanes_add(a.y, b.y), lanes_add(a.z, b.z)};
}

SIMD_INLINE Vec3Lanes vec3s_mul(Vec3Lanes a, Vec3Lanes b)
{
    return (Vec3Lanes){lanes_mul(a.x, b.x), lanes_mul(a.y, b.y), lanes_mul(a.z, b.z)};
}

SIMD_INLINE Vec3Lanes vec3s_scale(Vec3Lanes v, Lanes factor)
{
    return (Vec3Lanes){lanes_mul(v.x, factor), lanes_mul(v.y, factor), lanes_mul(v.z, factor)};
}

SIMD_INLINE Vec3Lanes vec3s_add_scaled(Vec3Lanes a, Vec3Lanes b, Lanes factor)
{
    return (Vec3Lanes){lanes_add_scaled(a.x, b.x, factor), lanes_add_scaled(a.y, b.y, factor),
                       lanes_add_scaled(a.z, b.z, factor)};
}

SIMD_INLINE Vec3Lanes vec3s_lerp(Vec3Lanes a, Vec3Lanes b, Lanes alpha)
{
    return (Vec3Lanes){lanes_lerp(a.x, b.x, alpha), lanes_lerp(a.y, b.y, alpha), lanes_lerp(a.z, b.z, alpha)};
}

SIMD_INLINE Lanes vec3s_dot(Vec3Lanes a, Vec3Lanes b)
{
    return lanes_add_scaled(lanes_add_scaled(lanes_mul(a.x, b.x), a.y, b.y), a.z, b.z);
}

SIMD_INLINE Vec3Lanes vec3s_cross(Vec3Lanes a, Vec3Lanes b)
{
    return (Vec3Lanes){lanes_sub(lanes_mul(a.y, b.z), lanes_mul(a.z, b.y)),
                       lanes_sub(lanes_mul(a.z, b.x), lanes_mul(a.x, b.z)),
                       lanes_sub(lanes_mul(a.x, b.y), lanes_mul(a.y, b.x))};
}

SIMD_INLINE QuatLanes quats_load(const float parts[4][LANE_COUNT])
{
    return (QuatLanes){lanes_load(parts[0]), lanes_load(parts[1]), lanes_load(parts[2]),
                       lanes_load(parts[3])};
}

SIMD_INLINE void quats_store(float parts[4][LANE_COUNT], QuatLanes q)
{
    vec3s_store(parts, (Vec3Lanes){q.x, q.y, q.z});
    lanes_store(parts[3], q.w);
}

SIMD_INLINE QuatLanes quats_scale(QuatLanes q, Lanes factor)
{
    return (QuatLanes){lanes_mul(q.x, factor), lanes_mul(q.y, factor), lanes_mul(q.z, factor),
                       lanes_mul(q.w, factor)};
}

SIMD_INLINE Lanes quats_dot(QuatLanes a, QuatLanes b)
{
    return lanes_add(lanes_add_scaled(lanes_mul(a.x, b.x), a.y, b.y),
                     lanes_add_scaled(lanes_mul(a.z, b.z), a.w, b.w));
}

/// b first, then a.
SIMD_INLINE QuatLanes quats_mul(QuatLanes a, QuatLanes b)
{
    const Vec3Lanes a_axis = {a.x, a.y, a.z};
    const Vec3Lanes b_axis = {b.x, b.y, b.z};
    const Vec3Lanes axis =
        vec3s_add_scaled(vec3s_add_scaled(vec3s_cross(a_axis, b_axis), a_axis, b.w), b_axis, a.w);
    return (QuatLanes){axis.x, axis.y, axis.z, lanes_sub(lanes_mul(a.w, b.w), vec3s_dot(a_axis, b_axis))};
}

SIMD_INLINE QuatLanes quats_normalize(QuatLanes q)
{
    return quats_scale(q, lanes_div(lanes_all(1), lanes_sqrt(quats_dot(q, q))));
}

/// The direction of a weighted sum, the short way round.
SIMD_INLINE QuatLanes quats_mix(QuatLanes a, Lanes a_weight, QuatLanes b, Lanes b_weight)
{
    const QuatLanes kept = quats_scale(a, a_weight);
    const Lanes taken = lanes_flip(b_weight, quats_dot(a, b));
    return quats_normalize(
        (QuatLanes){lanes_add_scaled(kept.x, b.x, taken), lanes_add_scaled(kept.y, b.y, taken),
                    lanes_add_scaled(kept.z, b.z, taken), lanes_add_scaled(kept.w, b.w, taken)});
}

SIMD_INLINE QuatLanes quats_nlerp(QuatLanes a, QuatLanes b, Lanes alpha)
{
    return quats_mix(a, lanes_sub(lanes_all(1), alpha), b, alpha);
}

/// Undoes quat_project.
SIMD_INLINE QuatLanes quats_unproject(Vec3Lanes p)
{
    const Lanes one_plus_w = lanes_div(lanes_all(2), lanes_add(lanes_all(1), vec3s_dot(p, p)));
    const Vec3Lanes axis = vec3s_scale(p, one_plus_w);
    return (QuatLanes){axis.x, axis.y, axis.z, lanes_sub(one_plus_w, lanes_all(1))};
}

/// quats_nlerp of two unprojected rotations, with no division but the last. Undoing the projection of p gives
/// (p, (1 - p.p) / 2) over its length, (1 + p.p) / 2; each is weighed by the other's length instead.
SIMD_INLINE QuatLanes quats_between_projections(Vec3Lanes from, Vec3Lanes to, Lanes alpha)
{
    const Lanes half = lanes_all(0.5f);
    const Lanes one = lanes_all(1);
    const Lanes from_length = lanes_add_scaled(half, vec3s_dot(from, from), half);
    const Lanes to_length = lanes_add_scaled(half, vec3s_dot(to, to), half);
    const QuatLanes a = {from.x, from.y, from.z, lanes_sub(one, from_length)};
    const QuatLanes b = {to.x, to.y, to.z, lanes_sub(one, to_length)};
    return quats_mix(a, lanes_mul(lanes_sub(one, alpha), to_length), b, lanes_mul(alpha, from_length));
}

#endif
