/// Smooth, closed, skinned shapes, each stretched over a row of rings.
#ifndef AMBLE_RENDER_LOFT_H
#define AMBLE_RENDER_LOFT_H

#include "core/scene/scene.h"

/// An oval that one joint moves, or two joints between them.
typedef struct Ring {
    Vec3 center;
    Vec3 across; ///< The two radii. Across, then through, turns anticlockwise seen from the next ring.
    Vec3 through;
    int joint;
    int second_joint;
    float second_weight;
} Ring;

typedef struct Loft {
    const Ring *rings;
    int ring_count;
    float first_cap; ///< How far the dome over each end reaches.
    float last_cap;
    float squareness; ///< 0 keeps the rings oval; toward 1 they become rectangles.
} Loft;

/// Appends the shape's vertices and indices. The mesh's parts are the caller's to keep.
void loft_add(Arena *arena, Mesh *mesh, const Loft *loft);

#endif
