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
