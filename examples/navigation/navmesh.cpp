#include "navmesh.h"

#include <DetourCommon.h>
#include <DetourLocalBoundary.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <algorithm>
#include <cmath>
#include <stdexcept>

namespace
{

// The size of Recast's voxels, in metres.
constexpr float CELL_WIDTH = 0.1f;
constexpr float CELL_HEIGHT = 0.05f;

constexpr float SLOPE_LIMIT = 45;      ///< Degrees.
constexpr float OUTLINE_ERROR = 1.3f;  ///< Cells by which a simplified outline may stray.
constexpr int LEAST_REGION_AREA = 400; ///< Cells. A smaller island, such as the top of a pillar, is left out.
constexpr int MOST_POLYGONS = 64;      ///< In a path, which therefore has no more corners than that.

void require(bool well, const char *failure)
{
    if (!well)
        throw std::runtime_error(failure);
}

int cells(float length, float cell)
{
    return static_cast<int>(std::lround(length / cell));
}

/// Recast's usual steps: from triangles to voxels, to regions, to their outlines, to convex polygons.
void build_polygons(const Level &level, const Walker &walker, rcPolyMesh &polygons)
{
    rcContext context(false);
    float low[3], high[3];
    int width = 0, depth = 0;
    rcCalcBounds(level.vertices.data(), level.vertex_count(), low, high);
    rcCalcGridSize(low, high, CELL_WIDTH, &width, &depth);
    const int height = cells(walker.height, CELL_HEIGHT);
    const int climb = cells(walker.step_height, CELL_HEIGHT);

    std::vector<unsigned char> areas(level.triangle_count());
    rcMarkWalkableTriangles(&context, SLOPE_LIMIT, level.vertices.data(), level.vertex_count(),
                            level.indices.data(), level.triangle_count(), areas.data());
    rcHeightfield solid;
    require(rcCreateHeightfield(&context, solid, width, depth, low, high, CELL_WIDTH, CELL_HEIGHT) &&
                rcRasterizeTriangles(&context, level.vertices.data(), level.vertex_count(),
                                     level.indices.data(), areas.data(), level.triangle_count(), solid,
                                     climb),
            "Recast could not rasterize the level");
    rcFilterLowHangingWalkableObstacles(&context, climb, solid);
    rcFilterLedgeSpans(&context, height, climb, solid);
    rcFilterWalkableLowHeightSpans(&context, height, solid);

    rcCompactHeightfield open;
    rcContourSet outlines;
    require(rcBuildCompactHeightfield(&context, height, climb, solid, open) &&
                rcErodeWalkableArea(&context, cells(walker.radius, CELL_WIDTH), open) &&
                rcBuildDistanceField(&context, open) &&
                rcBuildRegions(&context, open, 0, LEAST_REGION_AREA, LEAST_REGION_AREA) &&
                rcBuildContours(&context, open, OUTLINE_ERROR, 0, outlines) &&
                rcBuildPolyMesh(&context, outlines, DT_VERTS_PER_POLYGON, polygons),
            "Recast could not build the polygons");
    std::fill_n(polygons.flags, polygons.npolys, 1); // Detour's filter passes over a polygon with no flags.
}

} // namespace

NavMesh::NavMesh(const Level &level, const Walker &walker)
{
    rcPolyMesh polygons;
    build_polygons(level, walker, polygons);
    dtNavMeshCreateParams params{};
    params.verts = polygons.verts;
    params.vertCount = polygons.nverts;
    params.polys = polygons.polys;
    params.polyAreas = polygons.areas;
    params.polyFlags = polygons.flags;
    params.polyCount = polygons.npolys;
    params.nvp = polygons.nvp;
    params.walkableHeight = walker.height;
    params.walkableRadius = walker.radius;
    params.walkableClimb = walker.step_height;
    params.cs = CELL_WIDTH;
    params.ch = CELL_HEIGHT;
    dtVcopy(params.bmin, polygons.bmin);
    dtVcopy(params.bmax, polygons.bmax);
    unsigned char *data = nullptr;
    int size = 0;
    const int search_nodes = 512;
    require(dtCreateNavMeshData(&params, &data, &size) &&
                dtStatusSucceed(mesh.init(data, size, DT_TILE_FREE_DATA)) &&
                dtStatusSucceed(query.init(&mesh, search_nodes)),
            "Detour could not load the polygons");
}

Vector NavMesh::nearest(const Vector &point, dtPolyRef *polygon) const
{
    const Vector reach = {1, 1, 1};
    Vector found{};
    dtPolyRef reference = 0;
    query.findNearestPoly(point.data(), reach.data(), &filter, &reference, found.data());
    require(reference != 0, "a point is far from the navigation mesh");
    if (polygon)
        *polygon = reference;
    return found;
}

std::vector<Vector> NavMesh::find_path(const Vector &start, const Vector &goal) const
{
    dtPolyRef first = 0, last = 0;
    const Vector from = nearest(start, &first);
    const Vector to = nearest(goal, &last);
    dtPolyRef corridor[MOST_POLYGONS];
    int count = 0;
    query.findPath(first, last, from.data(), to.data(), &filter, corridor, &count, MOST_POLYGONS);
    require(count > 0 && corridor[count - 1] == last, "there is no way to a goal");
    Vector corners[MOST_POLYGONS];
    int corner_count = 0;
    query.findStraightPath(from.data(), to.data(), corridor, count, corners[0].data(), nullptr, nullptr,
                           &corner_count, MOST_POLYGONS);
    return {corners + (corner_count > 1 ? 1 : 0), corners + corner_count};
}

std::vector<Edge> NavMesh::edges_near(const Vector &point, float reach)
{
    dtPolyRef polygon = 0;
    const Vector center = nearest(point, &polygon);
    dtLocalBoundary boundary;
    boundary.update(polygon, center.data(), reach, &query, &filter);
    std::vector<Edge> edges;
    for (int i = 0; i < boundary.getSegmentCount(); i++) {
        const float *ends = boundary.getSegment(i);
        if (dtTriArea2D(point.data(), ends, ends + 3) >= 0)
            edges.push_back({Vector{ends[0], ends[1], ends[2]}, Vector{ends[3], ends[4], ends[5]}});
    }
    return edges;
}
