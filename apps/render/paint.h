/// The colour of a mesh's surface before it is lit.
#ifndef AMBLE_RENDER_PAINT_H
#define AMBLE_RENDER_PAINT_H

#include "render/model.h"

typedef struct Paint {
    Vec3 color; ///< Linear, and not multiplied by the alpha.
    float alpha;
} Paint;

/// The product of a part's colour, its texture and its vertex colours, at a point of one of its triangles.
/// The triangle is given by its three indices, and the point by its barycentric coordinates.
Paint paint_at(const Model *model, const MeshPart *part, const uint32_t *indices, const float barycentric[3]);

#endif
