#include "pack/constraint.h"

static Quat weighted(const Constraint *constraint, Quat target)
{
    return quat_normalize(quat_slerp(constraint->rest, target, constraint->weight));
}

Quat constraint_copy(const Constraint *constraint, Quat source)
{
    const Quat rest = constraint->rest;
    const Quat from_rest = quat_inverse(constraint->source_rest);
    if (constraint->kind == CONSTRAINT_ROTATION)
        return weighted(constraint, quat_mul(rest, quat_mul(from_rest, source)));
    const float twist = quat_twist(quat_mul(source, from_rest), quat_rotate(rest, constraint->axis));
    return quat_normalize(quat_mul(rest, quat_from_axis_angle(constraint->axis, constraint->weight * twist)));
}

Quat constraint_aim(const Constraint *constraint, Vec3 toward)
{
    const Vec3 resting = quat_rotate(constraint->rest, constraint->axis);
    const Quat swing = quat_between(resting, vec3_direction(toward, resting));
    return weighted(constraint, quat_mul(swing, constraint->rest));
}
