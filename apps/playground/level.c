#include "playground/level.h"

#include "core/support/text.h"

#include <strings.h>

/// The ground at the origin is sought from this high, which is under most ceilings.
static const float ORIGIN_PROBE_HEIGHT = 2;

static void place_vertices(Arena *arena, Level *level, Mesh *mesh, const Matrix *worlds)
{
    Matrix *skin = ARENA_ARRAY(arena, Matrix, mesh->skin_count);
    mesh_skin_matrices(mesh, worlds, skin);
    for (Vertex *vertex = mesh->vertices; vertex < mesh->vertices + mesh->vertex_count; vertex++) {
        const Matrix matrix = vertex_matrix(vertex, skin);
        vertex_transform(vertex, &matrix);
        level->bottom = minimum(vertex->position.y, level->bottom);
    }
}

bool level_read(Arena *arena, const char *path, const ReadOptions *options, Level *level, amble_error *error)
{
    Scene scene;
    if (!scene_read(arena, path, options, &scene, error))
        return false;
    if (scene.mesh.index_count == 0)
        return FAIL(error, "%s: has no triangles to walk on; a level is a glTF file with meshes", path);
    for (int i = 0; i < scene.note_count; i++)
        fprintf(stderr, "%s: %s\n", text_printable(arena, path), text_printable(arena, scene.notes[i]));
    const Matrix *worlds = scene_zero_matrices(arena, &scene);

    *level = (Level){.path = path, .bottom = INFINITY};
    place_vertices(arena, level, &scene.mesh, worlds);
    level->model = model_create(arena, &scene.mesh);
    for (int node = 0; node < scene.node_count && !level->names_start; node++) {
        if (strcasecmp(scene.nodes[node].name, "start") != 0)
            continue;
        level->names_start = true;
        level->start.yaw = vec3_yaw(matrix_column(&worlds[node], 2));
        point_store(level->start.position, point_add((Point){0, 0, 0}, matrix_column(&worlds[node], 3)));
    }
    return true;
}

const amble_collision *level_make_solid(const Level *level, amble_world *world, amble_error *error)
{
    const Mesh *mesh = &level->model.mesh;
    Arena arena = {0};
    float *vertices = ARENA_ARRAY(&arena, float, 3 * mesh->vertex_count);
    for (int i = 0; i < mesh->vertex_count; i++)
        vec3_store(&vertices[3 * i], mesh->vertices[i].position);
    const amble_triangles triangles = {.size = sizeof triangles,
                                       .vertex_count = (uint32_t)mesh->vertex_count,
                                       .triangle_count = (uint32_t)mesh->index_count / 3,
                                       .vertices = vertices,
                                       .indices = mesh->indices};
    const bool added =
        amble_world_add_triangles(world, &triangles, error) || FAIL_AT(error, "%s", level->path);
    arena_free(&arena);
    return added ? amble_world_build(world, error) : NULL;
}

/// The middle of the triangle that shows the most area to the sky.
static Vec3 largest_ground(const Mesh *mesh)
{
    Vec3 middle = mesh->vertices[0].position;
    float largest = 0;
    for (int i = 0; i + 3 <= mesh->index_count; i += 3) {
        const Vec3 a = mesh->vertices[mesh->indices[i]].position;
        const Vec3 b = mesh->vertices[mesh->indices[i + 1]].position;
        const Vec3 c = mesh->vertices[mesh->indices[i + 2]].position;
        const float area = vec3_cross(vec3_sub(b, a), vec3_sub(c, a)).y;
        if (area > largest) {
            largest = area;
            middle = vec3_scale(vec3_add(a, vec3_add(b, c)), 1.0f / 3);
        }
    }
    return middle;
}

amble_placement level_start(const Level *level, const amble_collision *collision)
{
    if (level->names_start)
        return level->start;
    const double origin[3] = {0, ORIGIN_PROBE_HEIGHT, 0};
    const float reach = maximum(ORIGIN_PROBE_HEIGHT - level->bottom, 0) + 1;
    amble_hit hit = {.size = sizeof hit};
    const bool found = collision->ray(collision->user, origin, (float[]){0, -1, 0}, reach, &hit);
    amble_placement start = {0};
    point_store(start.position, found ? point_load(hit.point)
                                      : point_add((Point){0, 0, 0}, largest_ground(&level->model.mesh)));
    return start;
}
