#include "core/starter/surface.h"

Vec3 face_normal(const Surface *surface, const Face *face)
{
    Vec3 corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = surface->points[face_point(surface, face, i)].position;
    return vec3_cross(vec3_sub(corners[2], corners[0]), vec3_sub(corners[3], corners[1]));
}

// Subdivision

/// Numbers the edges between points, or between wedges, in the order in which they are first asked for.
typedef struct EdgeTable {
    int *newest; ///< For each lower end: 1 + its newest edge, or 0.
    int *older;  ///< For each edge: likewise, the one before it with the same lower end.
    int *higher; ///< For each edge: its higher end.
    int count;
} EdgeTable;

static EdgeTable edge_table(Arena *arena, int end_count, int most_edges)
{
    return (EdgeTable){ARENA_ARRAY(arena, int, end_count), ARENA_ARRAY(arena, int, most_edges),
                       ARENA_ARRAY(arena, int, most_edges), 0};
}

static int edge_between(EdgeTable *table, int a, int b)
{
    int *newest = &table->newest[int_min(a, b)];
    for (int link = *newest; link > 0; link = table->older[link - 1])
        if (table->higher[link - 1] == int_max(a, b))
            return link - 1;
    table->older[table->count] = *newest;
    table->higher[table->count] = int_max(a, b);
    *newest = ++table->count;
    return table->count - 1;
}

static void point_add_scaled(SurfacePoint *sum, const SurfacePoint *point, float factor)
{
    sum->position = vec3_add_scaled(sum->position, point->position, factor);
    for (int joint = 0; joint < MANNEQUIN_JOINTS; joint++)
        sum->weights[joint] += factor * point->weights[joint];
}

/// The subdivided points: one for each of the cage's points, then for each face, then for each edge.
static void subdivide_points(const Surface *cage, EdgeTable *edges, SurfacePoint *points)
{
    int *valences = ARENA_ARRAY(cage->arena, int, cage->point_count);
    for (const Face *face = cage->faces; face < cage->faces + cage->face_count; face++)
        for (int i = 0; i < face->corner_count; i++)
            valences[face_point(cage, face, i)]++;
    for (int index = 0; index < cage->face_count; index++) {
        const Face *face = &cage->faces[index];
        SurfacePoint *center = &points[cage->point_count + index];
        for (int i = 0; i < face->corner_count; i++)
            point_add_scaled(center, &cage->points[face_point(cage, face, i)], 1 / (float)face->corner_count);
        // The two faces at an edge walk it in opposite directions, so each adds one of its ends.
        for (int i = 0; i < face->corner_count; i++) {
            const int from = face_point(cage, face, i);
            const int to = face_point(cage, face, i + 1);
            SurfacePoint *middle =
                &points[cage->point_count + cage->face_count + edge_between(edges, from, to)];
            point_add_scaled(middle, &cage->points[from], 0.25f);
            point_add_scaled(middle, center, 0.25f);
            const float share = 1 / square((float)valences[from]);
            point_add_scaled(&points[from], &cage->points[from], (float)(valences[from] - 2) * share);
            point_add_scaled(&points[from], &cage->points[to], share);
            point_add_scaled(&points[from], center, share);
        }
    }
}

Surface surface_subdivide(const Surface *cage)
{
    Arena *arena = cage->arena;
    const int most_corners = 4 * cage->face_count;
    const int first_edge_point = cage->point_count + cage->face_count;
    const int first_edge_wedge = cage->wedge_count + cage->face_count;
    EdgeTable edges = edge_table(arena, cage->point_count, most_corners);
    EdgeTable wedge_edges = edge_table(arena, cage->wedge_count, most_corners);
    Surface fine = {.arena = arena,
                    .points = ARENA_ARRAY(arena, SurfacePoint, first_edge_point + most_corners / 2),
                    .wedges = ARENA_ARRAY(arena, Wedge, first_edge_wedge + most_corners),
                    .faces = ARENA_ARRAY(arena, Face, most_corners),
                    .chart_count = cage->chart_count};
    subdivide_points(cage, &edges, fine.points);
    for (int i = 0; i < cage->wedge_count; i++)
        fine.wedges[i] = cage->wedges[i];
    for (int index = 0; index < cage->face_count; index++) {
        const Face *face = &cage->faces[index];
        const int count = face->corner_count;
        const int center = cage->wedge_count + index;
        int middles[4];
        Vec3 center_uv = VEC3_ZERO;
        for (int i = 0; i < count; i++) {
            const int next = face->wedges[(i + 1) % count];
            const Wedge *from = &cage->wedges[face->wedges[i]];
            const Wedge *to = &cage->wedges[next];
            middles[i] = first_edge_wedge + edge_between(&wedge_edges, face->wedges[i], next);
            fine.wedges[middles[i]] = (Wedge){first_edge_point + edge_between(&edges, from->point, to->point),
                                              from->chart, vec3_scale(vec3_add(from->uv, to->uv), 0.5f)};
            center_uv = vec3_add_scaled(center_uv, from->uv, 1 / (float)count);
            fine.wedges[center] = (Wedge){cage->point_count + index, from->chart, center_uv};
        }
        for (int i = 0; i < count; i++)
            fine.faces[fine.face_count++] = (Face){
                4, {face->wedges[i], middles[i], center, middles[(i + count - 1) % count]}, face->material};
    }
    fine.point_count = first_edge_point + edges.count;
    fine.wedge_count = first_edge_wedge + wedge_edges.count;
    return fine;
}

// Triangles

/// A vertex has room for four joints, so it keeps the heaviest.
static Vertex wedge_vertex(const Surface *surface, const Wedge *wedge, Vec3 normal)
{
    SurfacePoint point = surface->points[wedge->point];
    Vertex vertex = {point.position, vec3_direction(normal, VEC3_UP), .uv = {wedge->uv.x, 1 - wedge->uv.y}};
    float total = 0;
    for (int i = 0; i < 4; i++) {
        int heaviest = 0;
        for (int joint = 0; joint < MANNEQUIN_JOINTS; joint++)
            heaviest = point.weights[joint] > point.weights[heaviest] ? joint : heaviest;
        vertex.joints[i] = (uint16_t)heaviest;
        vertex.weights[i] = point.weights[heaviest];
        total += point.weights[heaviest];
        point.weights[heaviest] = 0;
    }
    for (int i = 0; i < 4; i++)
        vertex.weights[i] /= total;
    return vertex;
}

/// The corner from which a quad's shorter diagonal starts.
static int diagonal_start(const Surface *surface, const Face *quad)
{
    float lengths[2];
    for (int i = 0; i < 2; i++)
        lengths[i] = vec3_distance(surface->points[face_point(surface, quad, i)].position,
                                   surface->points[face_point(surface, quad, i + 2)].position);
    return lengths[1] < lengths[0];
}

Mesh surface_mesh(Arena *arena, const Surface *surface, int material_count)
{
    static const int TRIANGLES[] = {0, 1, 2, 0, 2, 3};
    const Face *end = surface->faces + surface->face_count;
    Vec3 *normals = ARENA_ARRAY(surface->arena, Vec3, surface->point_count);
    for (const Face *face = surface->faces; face < end; face++) {
        const Vec3 normal = vec3_direction(face_normal(surface, face), VEC3_ZERO);
        for (int i = 0; i < 4; i++)
            normals[face_point(surface, face, i)] = vec3_add(normals[face_point(surface, face, i)], normal);
    }
    Mesh mesh = {.vertices = ARENA_ARRAY(arena, Vertex, surface->wedge_count),
                 .indices = ARENA_ARRAY(arena, uint32_t, 6 * surface->face_count),
                 .parts = ARENA_ARRAY(arena, MeshPart, material_count),
                 .part_count = material_count};
    int *numbers = ARENA_ARRAY(surface->arena, int, surface->wedge_count); // 1 + each wedge's vertex, or 0.
    for (int material = 0; material < material_count; material++) {
        const uint32_t first = (uint32_t)mesh.index_count;
        for (const Face *face = surface->faces; face < end; face++) {
            for (int i = 0; i < 6 && face->material == material; i++) {
                const int index = face->wedges[(diagonal_start(surface, face) + TRIANGLES[i]) % 4];
                const Wedge *wedge = &surface->wedges[index];
                if (numbers[index] == 0) {
                    mesh.vertices[mesh.vertex_count++] = wedge_vertex(surface, wedge, normals[wedge->point]);
                    numbers[index] = mesh.vertex_count;
                }
                mesh.indices[mesh.index_count++] = (uint32_t)numbers[index] - 1;
            }
        }
        mesh.parts[material] = (MeshPart){{first, (uint32_t)mesh.index_count - first}, .image = NO_IMAGE};
    }
    return mesh;
}
