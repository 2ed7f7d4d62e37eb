/// Closest points between a segment and a convex shape.
#ifndef AMBLE_WORLD_GAP_H
#define AMBLE_WORLD_GAP_H

#include "world/shape.h"

typedef struct Gap {
    Vec3 point;     ///< On the shape.
    Vec3 normal;    ///< From the shape toward the segment.
    float distance; ///< If they cross, minus how far the segment must move along the normal to be clear.
} Gap;

/// The segment runs from `start` to `start + axis`, and may have no length.
Gap gap_to_triangle(const Triangle *triangle, Vec3 start, Vec3 axis);

/// The box lies along the axes, with its centre at the origin.
Gap gap_to_box(Vec3 half, Vec3 start, Vec3 axis);

#endif
