/// The records of a skinned mesh, as a pack stores them and as the file readers make them.
#ifndef AMBLE_PACK_MESH_H
#define AMBLE_PACK_MESH_H

#include "math/matrix.h"
#include "pack/records.h"

typedef struct Vertex {
    Vec3 position; ///< As in the user's file; a skinning matrix takes it to model space.
    Vec3 normal;
    float uv[2];
    uint16_t joints[4]; ///< Indices of skin joints.
    float weights[4];   ///< They sum to 1.
} Vertex;

/// The file's skins in order, each with its joints in order; then one for each rigid attachment.
typedef struct SkinJoint {
    uint32_t joint;
    Matrix inverse_bind;
} SkinJoint;

enum {
    NO_IMAGE = -1
};

/// Triangles that share a material.
typedef struct MeshPart {
    Range indices;
    float color[4]; ///< Linear red, green, blue and alpha.
    int32_t image;  ///< The base colour texture, or NO_IMAGE.
} MeshPart;

#endif
