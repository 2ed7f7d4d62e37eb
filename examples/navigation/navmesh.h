// A navigation mesh: Recast builds it and Detour searches it. Nothing here knows of Amble.
#ifndef EXAMPLE_NAVIGATION_NAVMESH_H
#define EXAMPLE_NAVIGATION_NAVMESH_H

#include "level.h"

#include <DetourNavMeshQuery.h>

/// Who walks on it, in metres.
struct Walker {
    float radius;
    float height;
    float step_height;
};

/// One edge of the walkable area.
using Edge = std::array<Vector, 2>;

/// Its calls throw std::runtime_error if they fail.
class NavMesh
{
  public:
    NavMesh(const Level &level, const Walker &walker);

    /// The point of the mesh that is nearest to another.
    Vector nearest(const Vector &point, dtPolyRef *polygon = nullptr) const;

    /// The corners of the shortest way, without its start. The last is the goal.
    std::vector<Vector> find_path(const Vector &start, const Vector &goal) const;

    /// The edges within reach of a point that face it.
    std::vector<Edge> edges_near(const Vector &point, float reach);

  private:
    dtNavMesh mesh;
    dtNavMeshQuery query;
    dtQueryFilter filter;
};

#endif
