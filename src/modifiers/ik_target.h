/// What looks and reaches share: the target that the game gives, and the range of a joint.
#ifndef AMBLE_MODIFIERS_IK_TARGET_H
#define AMBLE_MODIFIERS_IK_TARGET_H

#include "modifiers/modifier.h"
#include "modifiers/pursuit.h"

/// Gameplay state.
typedef struct IkTarget {
    Point position;
    float weight;     ///< 0 if there is no target.
    float blend_time; ///< 0 takes the setting. It outlasts the target, for the blend out.
} IkTarget;

/// Seconds. It is the blend time while an action takes the body, which cannot wait.
#define YIELD_TIME 0.2f

/// In character space. Whatever is too far off for floats is brought nearer.
static inline Vec3 ik_target_point(const IkTarget *target, const Tick *tick)
{
    const float furthest = 1e9f;
    const Vec3 point = point_sub(target->position, tick->mover->position);
    return vec3(clamp(point.x, -furthest, furthest), clamp(point.y, -furthest, furthest),
                clamp(point.z, -furthest, furthest));
}

/// Limits an angle to either side of 0, easing in over the last eighth of the range.
static inline float soft_limit(float angle, float limit)
{
    return copysignf(ik_soften(fabsf(angle), 0.875f * limit, limit), angle);
}

/// The same for each part of a rotation vector.
static inline Vec3 soft_limit_each(Vec3 rotation, Vec3 limits)
{
    return vec3(soft_limit(rotation.x, limits.x), soft_limit(rotation.y, limits.y),
                soft_limit(rotation.z, limits.z));
}

/// A ragdoll's snapshot is a finished pose, so what edits joints in PHASE_CONTACTS comes in only as that
/// blends out.
static inline float snapshot_fade(const PoseEdit *edit)
{
    return smoothstep(inertializer_snapshot_progress(edit->inertializer));
}

#endif
