#include "core/starter/props.h"

#include "base/memory.h"

#include <string.h>

typedef enum Substance {
    STEEL,
    WOOD,
    PALE_WOOD,
    CORD,
    FLAME,
    GLASS,
    BRIGHT_STEEL
} Substance;

static const float COLORS[][4] = {
    {0.03f, 0.033f, 0.04f, 1}, {0.2f, 0.09f, 0.035f, 1}, {0.5f, 0.33f, 0.15f, 1}, {0.62f, 0.55f, 0.36f, 1},
    {1, 0.5f, 0.04f, 1},       {0.1f, 0.35f, 0.5f, 1},   {0.62f, 0.66f, 0.72f, 1}};

enum {
    SQUARE = 4,
    ROUND = 14
};

/// A prism from one point to another, which must not lie along X.
typedef struct Bar {
    const char *prop;
    Substance substance;
    int sides;
    Vec3 from;
    Vec3 to;
    float width; ///< Half the width, along X.
    float depth; ///< Half the depth, at right angles to X.
    float flare; ///< How much larger the far end is, as a fraction.
} Bar;

const char *const PROP_NAMES[] = {"rope",       "rifle", "pistol", "bow",   "torch",
                                  "binoculars", "box",   "barrel", "sword", NULL};

// clang-format off
static const Bar BARS[] = {
    {"rope", CORD, ROUND, {0, 0, -0.03f}, {0, 0, -0.012f}, 0.062f, 0.04f, 0},
    {"rope", CORD, ROUND, {0, 0, -0.008f}, {0, 0, 0.01f}, 0.06f, 0.04f, 0},
    {"rope", CORD, ROUND, {0, -0.03f, -0.01f}, {0.01f, -0.13f, 0.08f}, 0.007f, 0.007f, 0},

    {"rifle", STEEL, SQUARE, {0, -0.055f, -0.015f}, {0, 0.06f, 0.01f}, 0.014f, 0.02f, 0},
    {"rifle", STEEL, SQUARE, {0, 0.082f, -0.06f}, {0, 0.082f, 0.19f}, 0.019f, 0.032f, 0},
    {"rifle", WOOD, SQUARE, {0, 0.078f, -0.06f}, {0, 0.055f, -0.25f}, 0.012f, 0.025f, 0.9f},
    {"rifle", WOOD, ROUND, {0, 0.085f, 0.19f}, {0, 0.085f, 0.39f}, 0.022f, 0.026f, 0},
    {"rifle", STEEL, ROUND, {0, 0.09f, 0.39f}, {0, 0.09f, 0.62f}, 0.009f, 0.009f, 0},
    {"rifle", STEEL, SQUARE, {0, 0.06f, 0.12f}, {0, -0.07f, 0.15f}, 0.011f, 0.028f, 0},
    {"rifle", STEEL, ROUND, {0, 0.135f, 0}, {0, 0.135f, 0.13f}, 0.017f, 0.017f, 0},
    {"rifle", STEEL, SQUARE, {0, 0.09f, 0.56f}, {0, 0.135f, 0.56f}, 0.004f, 0.008f, 0},

    {"pistol", WOOD, SQUARE, {0, -0.055f, -0.012f}, {0, 0.05f, 0.008f}, 0.014f, 0.021f, 0},
    {"pistol", STEEL, SQUARE, {0, 0.066f, -0.035f}, {0, 0.066f, 0.17f}, 0.014f, 0.018f, 0},
    {"pistol", STEEL, SQUARE, {0, 0.035f, 0.02f}, {0, 0.04f, 0.08f}, 0.005f, 0.012f, 0},

    {"bow", STEEL, ROUND, {0, -0.07f, 0}, {0, 0.07f, 0}, 0.015f, 0.018f, 0},
    {"bow", WOOD, ROUND, {0, 0.06f, 0}, {0, 0.27f, -0.02f}, 0.016f, 0.013f, -0.1f},
    {"bow", WOOD, ROUND, {0, 0.265f, -0.019f}, {0, 0.46f, -0.08f}, 0.014f, 0.012f, -0.2f},
    {"bow", WOOD, ROUND, {0, 0.455f, -0.078f}, {0, 0.61f, -0.17f}, 0.011f, 0.009f, -0.4f},
    {"bow", WOOD, ROUND, {0, -0.06f, 0}, {0, -0.27f, -0.02f}, 0.016f, 0.013f, -0.1f},
    {"bow", WOOD, ROUND, {0, -0.265f, -0.019f}, {0, -0.46f, -0.08f}, 0.014f, 0.012f, -0.2f},
    {"bow", WOOD, ROUND, {0, -0.455f, -0.078f}, {0, -0.61f, -0.17f}, 0.011f, 0.009f, -0.4f},
    {"bow", CORD, SQUARE, {0, -0.605f, -0.168f}, {0, 0.605f, -0.168f}, 0.002f, 0.002f, 0},

    {"torch", WOOD, ROUND, {0, -0.14f, 0}, {0, 0.27f, 0}, 0.013f, 0.013f, 0.5f},
    {"torch", STEEL, ROUND, {0, 0.26f, 0}, {0, 0.34f, 0}, 0.026f, 0.026f, 0.3f},
    {"torch", FLAME, ROUND, {0, 0.34f, 0}, {0, 0.39f, 0}, 0.03f, 0.03f, 0.5f},
    {"torch", FLAME, ROUND, {0, 0.39f, 0}, {0, 0.53f, -0.01f}, 0.045f, 0.045f, -0.95f},

    {"binoculars", STEEL, ROUND, {0.035f, 0, -0.068f}, {0.035f, 0, 0.075f}, 0.02f, 0.02f, 0.5f},
    {"binoculars", STEEL, ROUND, {-0.035f, 0, -0.068f}, {-0.035f, 0, 0.075f}, 0.02f, 0.02f, 0.5f},
    {"binoculars", STEEL, SQUARE, {0, 0, -0.03f}, {0, 0, 0.03f}, 0.03f, 0.01f, 0},
    {"binoculars", GLASS, ROUND, {0.035f, 0, 0.07f}, {0.035f, 0, 0.077f}, 0.024f, 0.024f, 0},
    {"binoculars", GLASS, ROUND, {-0.035f, 0, 0.07f}, {-0.035f, 0, 0.077f}, 0.024f, 0.024f, 0},

    {"box", PALE_WOOD, SQUARE, {0, 0, -0.15f}, {0, 0, 0.15f}, 0.18f, 0.135f, 0},
    {"box", WOOD, SQUARE, {0, 0.12f, -0.154f}, {0, 0.12f, 0.154f}, 0.184f, 0.02f, 0},
    {"box", WOOD, SQUARE, {0, -0.12f, -0.154f}, {0, -0.12f, 0.154f}, 0.184f, 0.02f, 0},

    {"barrel", PALE_WOOD, ROUND, {0, 0, -0.09f}, {0, 0, 0.09f}, 0.148f, 0.148f, 0},
    {"barrel", PALE_WOOD, ROUND, {0, 0, 0.09f}, {0, 0, 0.24f}, 0.148f, 0.148f, -0.18f},
    {"barrel", PALE_WOOD, ROUND, {0, 0, -0.09f}, {0, 0, -0.24f}, 0.148f, 0.148f, -0.18f},
    {"barrel", STEEL, ROUND, {0, 0, 0.17f}, {0, 0, 0.2f}, 0.137f, 0.137f, -0.04f},
    {"barrel", STEEL, ROUND, {0, 0, -0.17f}, {0, 0, -0.2f}, 0.137f, 0.137f, -0.04f},

    {"sword", STEEL, ROUND, {0, -0.105f, 0}, {0, -0.075f, 0}, 0.016f, 0.024f, 0},
    {"sword", WOOD, ROUND, {0, -0.08f, 0}, {0, 0.07f, 0}, 0.012f, 0.015f, 0},
    {"sword", STEEL, SQUARE, {0, 0.075f, -0.095f}, {0, 0.075f, 0.095f}, 0.011f, 0.009f, 0},
    {"sword", BRIGHT_STEEL, ROUND, {0, 0.08f, 0}, {0, 0.66f, 0}, 0.006f, 0.027f, -0.25f},
    {"sword", BRIGHT_STEEL, ROUND, {0, 0.66f, 0}, {0, SWORD_LENGTH, 0}, 0.0045f, 0.02f, -0.95f},
};
// clang-format on

/// A corner of one end. A square's lie on its diagonals.
static Vec3 corner(const Bar *bar, int index, bool is_far)
{
    const Vec3 through = vec3_direction(vec3_cross(vec3_sub(bar->to, bar->from), VEC3_LEFT), VEC3_UP);
    const float half_step = PI / (float)bar->sides;
    const float angle = (float)(2 * (index % bar->sides) + 1) * half_step;
    const float reach = (is_far ? 1 + bar->flare : 1) / cosine(half_step);
    const Vec3 across =
        vec3_add_scaled(is_far ? bar->to : bar->from, VEC3_LEFT, reach * bar->width * cosine(angle));
    return vec3_add_scaled(across, through, reach * bar->depth * sine(angle));
}

static void add_triangle(Arena *arena, Mesh *mesh, Vec3 a, Vec3 b, Vec3 c)
{
    const Vec3 corners[] = {a, b, c};
    const Vec3 normal = vec3_direction(vec3_cross(vec3_sub(b, a), vec3_sub(c, a)), VEC3_UP);
    for (int i = 0; i < COUNT_OF(corners); i++) {
        *ARENA_PUSH(arena, mesh->indices, mesh->index_count) = (uint32_t)mesh->vertex_count;
        *ARENA_PUSH(arena, mesh->vertices, mesh->vertex_count) =
            (Vertex){.position = corners[i], .normal = normal, .weights = {1}};
    }
}

static void add_bar(Arena *arena, Mesh *mesh, const Bar *bar)
{
    MeshPart part = {.indices.first = (uint32_t)mesh->index_count, .image = NO_IMAGE};
    for (int i = 0; i < bar->sides; i++) {
        const Vec3 near[] = {corner(bar, i, false), corner(bar, i + 1, false)};
        const Vec3 far[] = {corner(bar, i, true), corner(bar, i + 1, true)};
        add_triangle(arena, mesh, near[0], near[1], far[1]);
        add_triangle(arena, mesh, near[0], far[1], far[0]);
        add_triangle(arena, mesh, bar->from, near[1], near[0]);
        add_triangle(arena, mesh, bar->to, far[0], far[1]);
    }
    part.indices.count = (uint32_t)mesh->index_count - part.indices.first;
    memcpy(part.color, COLORS[bar->substance], sizeof part.color);
    *ARENA_PUSH(arena, mesh->parts, mesh->part_count) = part;
}

void prop_add(Arena *arena, Mesh *mesh, const char *name, float size, int skin_joint)
{
    const int first = mesh->vertex_count;
    for (int i = 0; i < COUNT_OF(BARS); i++)
        if (strcmp(BARS[i].prop, name) == 0)
            add_bar(arena, mesh, &BARS[i]);
    for (int i = first; i < mesh->vertex_count; i++) {
        mesh->vertices[i].position = vec3_scale(mesh->vertices[i].position, size);
        mesh->vertices[i].joints[0] = (uint16_t)skin_joint;
    }
}
