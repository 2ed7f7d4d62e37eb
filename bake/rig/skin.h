/// Where a rig's mesh is in a pose.
#ifndef AMBLE_RIG_SKIN_H
#define AMBLE_RIG_SKIN_H

#include "rig/doll.h"

typedef struct SkinPoint {
    Vec3 place;
    int joint; ///< The one with the most weight.
} SkinPoint;

/// One for each vertex, in model space.
SkinPoint *skin_points(Arena *arena, const Doll *doll);

#endif
