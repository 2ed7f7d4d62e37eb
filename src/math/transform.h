/// Joint transforms, and the position and yaw of a root.
#ifndef AMBLE_MATH_TRANSFORM_H
#define AMBLE_MATH_TRANSFORM_H

#include "math/rotation.h"

/// Scales, then rotates, then translates. Laid out as amble_transform.
typedef struct Transform {
    Vec3 translation;
    Quat rotation;
    Vec3 scale;
} Transform;

#define TRANSFORM_IDENTITY ((Transform){{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}})

static inline Vec3 transform_point(Transform t, Vec3 point)
{
    return vec3_add(t.translation, quat_rotate(t.rotation, vec3_mul(t.scale, point)));
}

/// The child's transform in its parent's space. Exact when the parent's scale is uniform.
static inline Transform transform_mul(Transform parent, Transform child)
{
    return (Transform){transform_point(parent, child.translation), quat_mul(parent.rotation, child.rotation),
                       vec3_mul(parent.scale, child.scale)};
}

/// Exact when the scale is uniform. A scale of 0 stays 0.
static inline Transform transform_inverse(Transform t)
{
    const Vec3 scale = {t.scale.x != 0 ? 1 / t.scale.x : 0, t.scale.y != 0 ? 1 / t.scale.y : 0,
                        t.scale.z != 0 ? 1 / t.scale.z : 0};
    const Vec3 back = vec3_mul(scale, quat_unrotate(t.rotation, vec3_scale(t.translation, -1)));
    return (Transform){back, quat_inverse(t.rotation), scale};
}

/// A position and a yaw: where a root is, or how it moves. The yaw is not wrapped, so it counts whole turns.
typedef struct Root {
    Vec3 position;
    float yaw;
} Root;

/// Where a root is after a step that is given in its own frame.
static inline Root root_advance(Root root, Root step)
{
    return (Root){vec3_add(root.position, vec3_turn(step.position, root.yaw)), root.yaw + step.yaw};
}

/// The step from one root to another, in the frame of the first.
static inline Root root_step(Root from, Root to)
{
    return (Root){vec3_turn(vec3_sub(to.position, from.position), -from.yaw), to.yaw - from.yaw};
}

static inline Root root_lerp(Root a, Root b, float alpha)
{
    return (Root){vec3_lerp(a.position, b.position, alpha), lerp(a.yaw, b.yaw, alpha)};
}

static inline Transform root_transform(Root root)
{
    return (Transform){root.position, quat_from_yaw(root.yaw), VEC3_ONE};
}

#endif
