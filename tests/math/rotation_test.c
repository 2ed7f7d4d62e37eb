// Tests of quaternion functions.
#include "core/support/geometry.h"
#include "math/matrix.h"
#include "support/check.h"

Test(rotation, positive_yaw_turns_forward_to_the_left)
{
    CHECK_VEC3(quat_rotate(quat_from_yaw(90 * DEGREES), VEC3_FORWARD), VEC3_LEFT, 1e-6);
    CHECK_VEC3(vec3_turn(VEC3_FORWARD, 90 * DEGREES), VEC3_LEFT, 1e-6);
    CHECK_NEAR(quat_twist(quat_from_yaw(2), VEC3_UP), 2, 1e-6);
}

Test(rotation, conversions_round_trip)
{
    Random random = {3};
    for (int i = 0; i < 10000; i++) {
        const Quat q = random_quat(&random);
        const Vec3 v = random_vec3(&random, 1);
        const Quat from_axes =
            quat_from_axes(quat_rotate(q, VEC3_LEFT), quat_rotate(q, VEC3_UP), quat_rotate(q, VEC3_FORWARD));
        CHECK_NEAR(quat_angle(from_axes, q), 0, 1e-5);
        CHECK_NEAR(quat_angle(quat_from_vector(quat_to_vector(q)), q), 0, 1e-5);
        CHECK_VEC3(quat_rotate(quat_between(v, quat_rotate(q, v)), v), quat_rotate(q, v), 1e-3);
        CHECK_VEC3(quat_rotate(quat_between(v, vec3_scale(v, -2)), v), vec3_scale(v, -1), 1e-4);
    }
}

Test(rotation, transforms_compose_as_their_matrices_do)
{
    Random random = {4};
    for (int i = 0; i < 1000; i++) {
        const Transform a = {random_vec3(&random, 2), random_quat(&random), {2, 2, 2}};
        const Transform b = {random_vec3(&random, 2), random_quat(&random), {1, 0.5f, 3}};
        const Matrix first = matrix_from_transform(a);
        const Matrix second = matrix_from_transform(b);
        const Matrix both = matrix_mul(&first, &second);
        const Matrix inverse = matrix_inverse(&both);
        const Vec3 point = random_vec3(&random, 1);
        const Vec3 moved = transform_point(transform_mul(a, b), point);
        CHECK_VEC3(matrix_point(&both, point), moved, 1e-4);
        CHECK_VEC3(transform_point(matrix_to_transform(&both), point), moved, 1e-4);
        CHECK_VEC3(matrix_point(&inverse, moved), point, 1e-4);
        CHECK_VEC3(transform_point(transform_inverse(a), transform_point(a, point)), point, 1e-4);
    }
}
