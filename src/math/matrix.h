/// Affine matrices, for what a Transform cannot hold (shear) and for handing poses to a renderer.
#ifndef AMBLE_MATH_MATRIX_H
#define AMBLE_MATH_MATRIX_H

#include "math/transform.h"

#include <amble/base.h>

typedef amble_matrix Matrix;

#define MATRIX_IDENTITY ((Matrix){{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}})

/// Columns 0 to 2 are the axes and column 3 is the translation.
static inline Vec3 matrix_column(const Matrix *matrix, int column)
{
    return vec3_load(&matrix->m[4 * column]);
}

Matrix matrix_from_columns(Vec3 x, Vec3 y, Vec3 z, Vec3 translation);
Matrix matrix_from_transform(Transform t);

Vec3 matrix_vector(const Matrix *matrix, Vec3 v);
Vec3 matrix_point(const Matrix *matrix, Vec3 point);

/// b first, then a.
Matrix matrix_mul(const Matrix *a, const Matrix *b);

#endif
