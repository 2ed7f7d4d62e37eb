/// Operations on vectors, transforms and matrices that the baker and the apps need, and the runtime does not.
#ifndef AMBLE_BAKE_SUPPORT_GEOMETRY_H
#define AMBLE_BAKE_SUPPORT_GEOMETRY_H

#include "math/matrix.h"
#include "pack/skeleton.h"

/// The one of the six unit axes that is nearest to a direction.
Vec3 vec3_nearest_axis(Vec3 v);

/// The angle of the rotation from a to b, in radians.
float quat_angle(Quat a, Quat b);

Transform transform_lerp(Transform a, Transform b, float alpha);

/// Negative for a matrix that mirrors.
float matrix_determinant(const Matrix *matrix);

/// Drops any shear. A mirroring matrix gets a negative x scale.
Transform matrix_to_transform(const Matrix *matrix);

/// The identity if the matrix is singular.
Matrix matrix_inverse(const Matrix *matrix);

#endif
