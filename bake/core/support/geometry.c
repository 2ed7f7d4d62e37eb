#include "core/support/geometry.h"

Vec3 vec3_nearest_axis(Vec3 v)
{
    const float most = maximum(fabsf(v.x), maximum(fabsf(v.y), fabsf(v.z)));
    if (fabsf(v.y) == most)
        return vec3(0, copysignf(1, v.y), 0);
    return fabsf(v.z) == most ? vec3(0, 0, copysignf(1, v.z)) : vec3(copysignf(1, v.x), 0, 0);
}

float quat_angle(Quat a, Quat b)
{
    return vec3_length(quat_to_vector(quat_mul(b, quat_inverse(a))));
}

Transform transform_lerp(Transform a, Transform b, float alpha)
{
    return (Transform){vec3_lerp(a.translation, b.translation, alpha),
                       quat_nlerp(a.rotation, b.rotation, alpha), vec3_lerp(a.scale, b.scale, alpha)};
}

float matrix_determinant(const Matrix *matrix)
{
    return vec3_dot(matrix_column(matrix, 0), vec3_cross(matrix_column(matrix, 1), matrix_column(matrix, 2)));
}

Transform matrix_to_transform(const Matrix *matrix)
{
    const Vec3 x = matrix_column(matrix, 0);
    const Vec3 y = matrix_column(matrix, 1);
    const Vec3 z = matrix_column(matrix, 2);
    const float handedness = matrix_determinant(matrix) < 0 ? -1.0f : 1.0f;
    const Quat rotation = quat_from_axes(vec3_direction(vec3_scale(x, handedness), VEC3_LEFT),
                                         vec3_direction(y, VEC3_UP), vec3_direction(z, VEC3_FORWARD));
    const Vec3 scale = {handedness * vec3_length(x), vec3_length(y), vec3_length(z)};
    return (Transform){matrix_column(matrix, 3), rotation, scale};
}

Matrix matrix_inverse(const Matrix *matrix)
{
    const Vec3 x = matrix_column(matrix, 0);
    const Vec3 y = matrix_column(matrix, 1);
    const Vec3 z = matrix_column(matrix, 2);
    const float reciprocal = 1 / matrix_determinant(matrix);
    if (!isfinite(reciprocal))
        return MATRIX_IDENTITY;
    const Vec3 a = vec3_scale(vec3_cross(y, z), reciprocal);
    const Vec3 b = vec3_scale(vec3_cross(z, x), reciprocal);
    const Vec3 c = vec3_scale(vec3_cross(x, y), reciprocal);
    const Vec3 back = vec3_scale(matrix_column(matrix, 3), -1);
    return matrix_from_columns(vec3(a.x, b.x, c.x), vec3(a.y, b.y, c.y), vec3(a.z, b.z, c.z),
                               vec3(vec3_dot(a, back), vec3_dot(b, back), vec3_dot(c, back)));
}
