/// Rays that find the ground under and ahead of a foot. Everything is in character space.
#ifndef AMBLE_MODIFIERS_FEET_GROUND_PROBE_H
#define AMBLE_MODIFIERS_FEET_GROUND_PROBE_H

#include "module/tick.h"

#define STEEPEST_STAIRS 0.8f ///< Rise over run.

typedef struct FootProbe {
    Vec3 point;
    Vec3 normal;
    uint32_t body;
    uint32_t surface;
    bool found; ///< If not, it is level with the capsule's ground: a foot over a cliff stays up.
} FootProbe;

/// The ground at a position, within a leg's reach of the capsule's own.
FootProbe ground_probe(const Tick *tick, Vec3 position);

/// The height at a position of the plane through a point.
static inline float plane_height(Vec3 point, Vec3 normal, Vec3 position)
{
    return point.y - vec3_dot(vec3_flat(vec3_sub(position, point)), normal) / normal.y;
}

/// Where a foot that points along `forward` can stand, as near to a position as may be, with its ball borne
/// and neither heel nor toes in a riser. Gives the ground under the ankle there.
Vec3 find_foothold(const Tick *tick, const LegMetrics *leg, Vec3 position, Vec3 forward);

/// How far a foot's point has to move to be out of any wall between it and the capsule.
Vec3 foot_wall_push(const Tick *tick, Vec3 point);

/// From the ankle to the tip of the toes, on a flat foot.
static inline float foot_length(const LegMetrics *leg)
{
    const float toes = 0.07f;
    return leg->ball.z + toes * leg->length;
}

#endif
