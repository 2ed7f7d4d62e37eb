#include "math/rotation.h"

Quat quat_from_axis_angle(Vec3 unit_axis, float angle)
{
    const Angle half = angle_of(angle / 2);
    const Vec3 imaginary = vec3_scale(unit_axis, half.sine);
    return (Quat){imaginary.x, imaginary.y, imaginary.z, half.cosine};
}

Quat quat_from_yaw(float yaw)
{
    return quat_from_axis_angle(VEC3_UP, yaw);
}

Quat quat_from_vector(Vec3 v)
{
    return quat_from_axis_angle(vec3_direction(v, VEC3_UP), vec3_length(v));
}

Vec3 quat_to_vector(Quat q)
{
    const Vec3 imaginary = {q.x, q.y, q.z};
    const float angle = 2 * arc_tangent(vec3_length(imaginary), fabsf(q.w));
    return vec3_scale(vec3_direction(imaginary, VEC3_ZERO), q.w < 0 ? -angle : angle);
}

// Each candidate is the quaternion times one of its own components; the largest is the best conditioned.
Quat quat_from_axes(Vec3 x, Vec3 y, Vec3 z)
{
    if (x.x + y.y + z.z > 0)
        return quat_normalize((Quat){y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z});
    if (x.x >= y.y && x.x >= z.z)
        return quat_normalize((Quat){1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y});
    if (y.y >= z.z)
        return quat_normalize((Quat){x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z});
    return quat_normalize((Quat){z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x});
}

Quat quat_between(Vec3 from, Vec3 to)
{
    const float lengths = sqrtf(vec3_dot(from, from) * vec3_dot(to, to));
    const float w = lengths + vec3_dot(from, to);
    Vec3 axis = vec3_cross(from, to);
    if (w < 1e-6f * lengths) // Opposite: any axis square to them will do.
        axis = vec3_cross(from, fabsf(from.x) < fabsf(from.y) ? VEC3_LEFT : VEC3_UP);
    return quat_normalize((Quat){axis.x, axis.y, axis.z, w});
}

Quat quat_slerp(Quat a, Quat b, float alpha)
{
    const Vec3 delta = quat_to_vector(quat_mul(b, quat_inverse(a)));
    return quat_mul(quat_from_vector(vec3_scale(delta, alpha)), a);
}

float quat_twist(Quat q, Vec3 unit_axis)
{
    return wrap_angle(2 * arc_tangent(vec3_dot(vec3(q.x, q.y, q.z), unit_axis), q.w));
}
