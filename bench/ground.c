#include "ground.h"

#include "math/vector.h"

float ground_height(float x, float z)
{
    return sine(0.2f * x) * cosine(0.17f * z) + 0.1f * sine(1.3f * x + z);
}

amble_world *ground_create(int side, amble_error *error)
{
    static const uint32_t indices[6] = {0, 1, 2, 2, 1, 3};
    amble_world *world = amble_world_create(NULL, error);
    for (int cell = 0; world && cell < side * side; cell++) {
        Vec3 corners[4];
        for (int i = 0; i < 4; i++) {
            const int column = cell % side + i / 2;
            const int row = cell / side + i % 2;
            corners[i] = vec3((float)column * GROUND_CELL, 0, (float)row * GROUND_CELL);
            corners[i].y = ground_height(corners[i].x, corners[i].z);
        }
        const amble_triangles square = {sizeof square, 0, 0, 4, 2, &corners->x, indices, 0};
        if (!amble_world_add_triangles(world, &square, error)) {
            amble_world_destroy(world);
            return NULL;
        }
    }
    return world;
}
