/// A skinned polygon surface while it is being modelled: a coarse cage at first, and then its subdivision.
#ifndef AMBLE_CORE_STARTER_SURFACE_H
#define AMBLE_CORE_STARTER_SURFACE_H

#include "core/starter/mannequin.h"

typedef struct SurfacePoint {
    Vec3 position;
    float weights[MANNEQUIN_JOINTS]; ///< They sum to 1.
} SurfacePoint;

/// A point's place in the texture. A point on a seam has one wedge for each side of it.
typedef struct Wedge {
    int point;
    int chart; ///< The island of the texture that it is in.
    Vec3 uv;   ///< In x and y. They are in metres until the charts are packed.
} Wedge;

typedef struct Face {
    int corner_count; ///< 3 or 4; or 0 once the face has been cut out.
    int wedges[4];    ///< Anticlockwise, seen from outside.
    int material;
} Face;

/// Set the arena, and it is ready for use.
typedef struct Surface {
    Arena *arena;
    SurfacePoint *points;
    Wedge *wedges;
    Face *faces;
    int point_count;
    int wedge_count;
    int face_count;
    int chart_count;
} Surface;

/// The index of the point at a face's corner. Corners past the last count on from the first.
static inline int face_point(const Surface *surface, const Face *face, int corner)
{
    return surface->wedges[face->wedges[corner % face->corner_count]].point;
}

/// The way that a face looks, with a length of twice its area.
Vec3 face_normal(const Surface *surface, const Face *face);

/// One step of Catmull-Clark subdivision of a closed surface, which gives all quads. It smooths the weights
/// as it does the positions.
Surface surface_subdivide(const Surface *cage);

/// Splits a surface of quads into triangles, with a part for each material. The parts' colours and the skin
/// joints are left to the caller.
Mesh surface_mesh(Arena *arena, const Surface *surface, int material_count);

#endif
