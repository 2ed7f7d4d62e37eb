/// Where a rig's mesh is in a pose.
#ifndef AMBLE_CORE_RIG_SKIN_H
#define AMBLE_CORE_RIG_SKIN_H

#include "core/rig/edit_pose.h"

typedef struct SkinPoint {
    Vec3 position;
    int joint; ///< The joint with the most weight.
} SkinPoint;

/// Skins the mesh: a point for each vertex, in model space.
SkinPoint *skin_points(Arena *arena, const EditPose *pose);

/// Skins a mesh from the matrix of each joint or node that the mesh is bound to.
SkinPoint *skin_points_under(Arena *arena, const Mesh *mesh, const Matrix *models);

#endif
