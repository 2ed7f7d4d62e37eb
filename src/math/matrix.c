#include "math/matrix.h"

Matrix matrix_from_columns(Vec3 x, Vec3 y, Vec3 z, Vec3 translation)
{
    Matrix matrix = MATRIX_IDENTITY;
    vec3_store(&matrix.m[0], x);
    vec3_store(&matrix.m[4], y);
    vec3_store(&matrix.m[8], z);
    vec3_store(&matrix.m[12], translation);
    return matrix;
}

Matrix matrix_from_transform(Transform t)
{
    return matrix_from_columns(quat_rotate(t.rotation, vec3(t.scale.x, 0, 0)),
                               quat_rotate(t.rotation, vec3(0, t.scale.y, 0)),
                               quat_rotate(t.rotation, vec3(0, 0, t.scale.z)), t.translation);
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

Vec3 matrix_vector(const Matrix *matrix, Vec3 v)
{
    Vec3 sum = vec3_scale(matrix_column(matrix, 0), v.x);
    sum = vec3_add_scaled(sum, matrix_column(matrix, 1), v.y);
    return vec3_add_scaled(sum, matrix_column(matrix, 2), v.z);
}

Vec3 matrix_point(const Matrix *matrix, Vec3 point)
{
    return vec3_add(matrix_vector(matrix, point), matrix_column(matrix, 3));
}

Matrix matrix_mul(const Matrix *a, const Matrix *b)
{
    return matrix_from_columns(matrix_vector(a, matrix_column(b, 0)), matrix_vector(a, matrix_column(b, 1)),
                               matrix_vector(a, matrix_column(b, 2)), matrix_point(a, matrix_column(b, 3)));
}

float matrix_determinant(const Matrix *matrix)
{
    return vec3_dot(matrix_column(matrix, 0), vec3_cross(matrix_column(matrix, 1), matrix_column(matrix, 2)));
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
