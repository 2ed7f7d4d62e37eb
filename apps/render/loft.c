#include "render/loft.h"

enum {
    RING_SIDES = 24,
    CAP_RINGS = 6,
};

static float squared_off(float coordinate, float squareness)
{
    return copysignf(powf(fabsf(coordinate), 1 - squareness), coordinate);
}

static void add_ring(Arena *arena, Mesh *mesh, Ring ring, float squareness)
{
    for (int side = 0; side < RING_SIDES; side++) {
        const float angle = 2 * PI * (float)side / RING_SIDES;
        const Vec3 across = vec3_add_scaled(ring.center, ring.across, squared_off(cosine(angle), squareness));
        *ARENA_PUSH(arena, mesh->vertices, mesh->vertex_count) = (Vertex){
            .position = vec3_add_scaled(across, ring.through, squared_off(sine(angle), squareness)),
            .joints = {(uint16_t)ring.joint, (uint16_t)(ring.second_weight > 0 ? ring.second_joint : 0)},
            .weights = {1 - ring.second_weight, ring.second_weight},
        };
    }
}

/// A ring of the dome over an end. The last step all but closes it, so that no triangle is without area.
static Ring cap_ring(Ring end, float reach, int step)
{
    const float angle = 0.999f * PI / 2 * (float)step / CAP_RINGS;
    const Vec3 axis = vec3_direction(vec3_cross(end.across, end.through), VEC3_UP);
    end.center = vec3_add_scaled(end.center, axis, reach * sine(angle));
    end.across = vec3_scale(end.across, cosine(angle));
    end.through = vec3_scale(end.through, cosine(angle));
    return end;
}

static void add_triangle(Arena *arena, Mesh *mesh, int a, int b, int c)
{
    Vertex *vertices = mesh->vertices;
    const Vec3 area = vec3_cross(vec3_sub(vertices[b].position, vertices[a].position),
                                 vec3_sub(vertices[c].position, vertices[a].position));
    const int corners[] = {a, b, c};
    for (int i = 0; i < 3; i++) {
        *ARENA_PUSH(arena, mesh->indices, mesh->index_count) = (uint32_t)corners[i];
        vertices[corners[i]].normal = vec3_add(vertices[corners[i]].normal, vec3_direction(area, VEC3_ZERO));
    }
}

void loft_add(Arena *arena, Mesh *mesh, const Loft *loft)
{
    const int first = mesh->vertex_count;
    for (int step = CAP_RINGS; step > 0; step--)
        add_ring(arena, mesh, cap_ring(loft->rings[0], -loft->first_cap, step), loft->squareness);
    for (int i = 0; i < loft->ring_count; i++)
        add_ring(arena, mesh, loft->rings[i], loft->squareness);
    for (int step = 1; step <= CAP_RINGS; step++)
        add_ring(arena, mesh, cap_ring(loft->rings[loft->ring_count - 1], loft->last_cap, step),
                 loft->squareness);

    for (int ring = first; ring + RING_SIDES < mesh->vertex_count; ring += RING_SIDES) {
        for (int side = 0; side < RING_SIDES; side++) {
            const int here = ring + side;
            const int next = ring + (side + 1) % RING_SIDES;
            add_triangle(arena, mesh, here, next, next + RING_SIDES);
            add_triangle(arena, mesh, here, next + RING_SIDES, here + RING_SIDES);
        }
    }
    for (int i = first; i < mesh->vertex_count; i++)
        mesh->vertices[i].normal = vec3_direction(mesh->vertices[i].normal, VEC3_UP);
}
