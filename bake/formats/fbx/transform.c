#include "formats/fbx/transform.h"

static const char *const FACTOR_NAMES[FBX_FACTOR_COUNT] = {
    "Lcl Translation", "RotationOffset", "RotationPivot", "PreRotation", "Lcl Rotation",
    "PostRotation",    "ScalingOffset",  "ScalingPivot",  "Lcl Scaling"};

/// The axes of each rotation order. The first is turned about first, and all stay fixed in the parent.
static const int ORDERS[][3] = {{0, 1, 2}, {0, 2, 1}, {1, 2, 0}, {1, 0, 2}, {2, 0, 1}, {2, 1, 0}};

enum {
    ORDER_XYZ = 0
};

static Vec3 unit_axis(int axis)
{
    return vec3(axis == 0, axis == 1, axis == 2);
}

Quat fbx_euler_to_quat(Vec3 degrees, int order)
{
    const float angles[] = {degrees.x, degrees.y, degrees.z};
    Quat rotation = QUAT_IDENTITY;
    for (const int *axis = ORDERS[order]; axis < ORDERS[order] + 3; axis++)
        if (angles[*axis] != 0)
            rotation = quat_mul(quat_from_axis_angle(unit_axis(*axis), angles[*axis] * DEGREES), rotation);
    return rotation;
}

// Only the last two turns move the first axis, so where that ends up gives both. The first is what is left.
Vec3 fbx_quat_to_euler(Quat rotation, int order)
{
    const int *axes = ORDERS[order];
    const Vec3 first = unit_axis(axes[0]);
    const Vec3 moved = quat_rotate(rotation, first);
    float angles[3] = {0};
    angles[axes[2]] = vec3_angle_about(unit_axis(axes[2]), first, moved);
    const Quat last = quat_from_axis_angle(unit_axis(axes[2]), angles[axes[2]]);
    angles[axes[1]] = vec3_angle_about(unit_axis(axes[1]), first, quat_unrotate(last, moved));
    const Quat last_two = quat_mul(last, quat_from_axis_angle(unit_axis(axes[1]), angles[axes[1]]));
    angles[axes[0]] = quat_twist(quat_mul(quat_inverse(last_two), rotation), first);
    return vec3_scale(vec3_load(angles), 1 / DEGREES);
}

FbxFactor fbx_factor_named(Bytes property)
{
    FbxFactor factor = 0;
    while (factor < FBX_FACTOR_COUNT && !fbx_is(property, FACTOR_NAMES[factor]))
        factor++;
    return factor;
}

FbxStack fbx_stack_read(const FbxProperties *properties)
{
    const double order = fbx_property_number(properties, "RotationOrder", ORDER_XYZ);
    const double inheritance = fbx_property_number(properties, "InheritType", FBX_INHERIT_MATRIX);
    FbxStack stack = {.has_rotation_space =
                          fbx_property_number(properties, "RotationActive", 1) != 0 &&
                          fbx_property_number(properties, "RotationSpaceForLimitOnly", 0) == 0,
                      .inheritance = inheritance == FBX_INHERIT_BY_AXIS || inheritance == FBX_INHERIT_NO_SCALE
                                         ? (FbxInheritance)inheritance
                                         : FBX_INHERIT_MATRIX};
    stack.rotation_order = stack.has_rotation_space && order >= 0 && order <= 5 ? (int)order : ORDER_XYZ;
    for (FbxFactor factor = 0; factor < FBX_FACTOR_COUNT; factor++)
        stack.factors[factor] = fbx_property_vector(properties, FACTOR_NAMES[factor],
                                                    factor == FBX_SCALING ? VEC3_ONE : VEC3_ZERO);
    return stack;
}

static Transform product_of(const FbxStack *stack)
{
    const Vec3 *factors = stack->factors;
    Quat rotation = fbx_euler_to_quat(factors[FBX_ROTATION], stack->rotation_order);
    if (stack->has_rotation_space)
        rotation = quat_mul(quat_mul(fbx_euler_to_quat(factors[FBX_PRE_ROTATION], ORDER_XYZ), rotation),
                            quat_inverse(fbx_euler_to_quat(factors[FBX_POST_ROTATION], ORDER_XYZ)));
    // The node's origin is scaled about one pivot, and then turned about the other.
    Vec3 origin = vec3_mul(factors[FBX_SCALING_PIVOT], vec3_sub(VEC3_ONE, factors[FBX_SCALING]));
    origin = vec3_sub(vec3_add(origin, factors[FBX_SCALING_OFFSET]), factors[FBX_ROTATION_PIVOT]);
    origin = vec3_add(quat_rotate(rotation, origin), factors[FBX_ROTATION_PIVOT]);
    origin = vec3_add(vec3_add(origin, factors[FBX_ROTATION_OFFSET]), factors[FBX_TRANSLATION]);
    return (Transform){origin, rotation, factors[FBX_SCALING]};
}

/// So that it can be divided out again. A joint that is scaled to nothing still looks so.
static float away_from_zero(float scale)
{
    const float least = 1e-6f;
    return fabsf(scale) < least ? least : scale;
}

void fbx_stacks_to_locals(const FbxStack *stacks, int count, Transform *locals)
{
    for (int node = 0; node < count; node++)
        locals[node] = product_of(&stacks[node]);
    // A scale that is not inherited is divided out. Children go first, while their parents' are still whole.
    for (int node = count - 1; node > 0; node--) {
        if (stacks[node].inheritance != FBX_INHERIT_NO_SCALE)
            continue;
        Transform *parent = &locals[stacks[node].parent];
        parent->scale = vec3(away_from_zero(parent->scale.x), away_from_zero(parent->scale.y),
                             away_from_zero(parent->scale.z));
        locals[node].scale = vec3_mul(locals[node].scale, transform_inverse(*parent).scale);
    }
}

Matrix fbx_geometric_transform(const FbxProperties *properties)
{
    return matrix_from_transform((Transform){
        fbx_property_vector(properties, "GeometricTranslation", VEC3_ZERO),
        fbx_euler_to_quat(fbx_property_vector(properties, "GeometricRotation", VEC3_ZERO), ORDER_XYZ),
        fbx_property_vector(properties, "GeometricScaling", VEC3_ONE)});
}
