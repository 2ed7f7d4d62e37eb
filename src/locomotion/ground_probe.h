/// Rays that find the ground near the capsule, and its edges. Everything is in character space.
#ifndef AMBLE_LOCOMOTION_GROUND_PROBE_H
#define AMBLE_LOCOMOTION_GROUND_PROBE_H

#include "module/tick.h"

typedef struct GroundProbe {
    Vec3 point;
    Vec3 normal;
    uint32_t body;
    uint32_t surface;
    bool found; ///< If not, nothing there can bear a foot, and the probe is on the capsule's own plane.
} GroundProbe;

/// The ground at a position, from a step below both it and the capsule's own ground to a step above. So the
/// position's height must be one that the body can get to. A low LOD casts no ray.
GroundProbe ground_probe(const Tick *tick, Vec3 position);

/// Whether there is no edge between two probes. A change of slope is not one.
bool ground_is_even(const Tick *tick, const GroundProbe *a, const GroundProbe *b);

/// An edge lies between these fractions of the way from one position to another.
typedef struct GroundEdge {
    float before;
    float after;
} GroundEdge;

/// Finds the edge between a probe and a position that is not even with it, by bisection.
GroundEdge ground_find_edge(const Tick *tick, const GroundProbe *from, Vec3 to);

/// The height at a position of the plane through a point.
static inline float plane_height(Vec3 point, Vec3 normal, Vec3 position)
{
    return point.y - vec3_dot(vec3_flat(vec3_sub(position, point)), normal) / normal.y;
}

#endif
