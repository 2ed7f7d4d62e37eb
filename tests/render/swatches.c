#include "render/swatches.h"

#include "base/memory.h"
#include "support/check.h"

typedef enum ClipMotion {
    SHOWS_RED,
    SHOWS_GREEN,
    SHOWS_WALL,
    SHOWS_RED_OVER_WALL
} ClipMotion;

/// The texture's four columns are opaque red, clear red, clear red and opaque green.
typedef struct Swatch {
    ClipMotion shows;
    Material material;
    float u;     ///< Its texture coordinate, or 0 for a white part with red vertices.
    float alpha; ///< The vertex colours' alpha.
    bool faces_away;
} Swatch;

static const Swatch SWATCHES[] = {
    {SHOWS_RED, .alpha = 1},
    {SHOWS_RED, .u = 0.5f, .alpha = 0},
    {SHOWS_RED, .alpha = 1, .faces_away = true},
    {SHOWS_RED, .material.single_sided = true, .alpha = 1},
    {SHOWS_WALL, .material.single_sided = true, .alpha = 1, .faces_away = true},
    {SHOWS_WALL, {AMBLE_ALPHA_MASK, .alpha_cutoff = 0.5f}, 0.5f, .alpha = 1},
    {SHOWS_WALL, {AMBLE_ALPHA_MASK, .alpha_cutoff = 0.5f}, .alpha = 0.4f},
    {SHOWS_RED, {AMBLE_ALPHA_MASK, .alpha_cutoff = 0.125f}, .alpha = 0.2f},
    {SHOWS_RED, .material.alpha_mode = AMBLE_ALPHA_BLEND, .alpha = 1},
    {SHOWS_WALL, .material.alpha_mode = AMBLE_ALPHA_BLEND, .u = 0.5f, .alpha = 1},
    {SHOWS_RED_OVER_WALL, .material.alpha_mode = AMBLE_ALPHA_BLEND, .alpha = 0.5f},
    {SHOWS_RED_OVER_WALL, .material.alpha_mode = AMBLE_ALPHA_BLEND, .alpha = 0.5f, .faces_away = true},
    {SHOWS_RED, .material.wrap = {AMBLE_WRAP_REPEAT}, .u = 1.125f, .alpha = 1},
    {SHOWS_GREEN, .material.wrap = {AMBLE_WRAP_CLAMP}, .u = 2.125f, .alpha = 1},
    {SHOWS_GREEN, .material.wrap = {AMBLE_WRAP_MIRROR}, .u = 1.125f, .alpha = 1},
    {SHOWS_RED, .material.wrap = {AMBLE_WRAP_MIRROR}, .u = 1.875f, .alpha = 1},
    {SHOWS_GREEN, .material.nearest = true, .u = 0.76f, .alpha = 1},
};

static const View FROM_THE_FRONT = {.yaw = PI, .distance = 10, .span = 2};

static Vec3 swatch_middle(int index)
{
    return vec3((float)index - (float)(COUNT_OF(SWATCHES) - 1) / 2, 0, 0);
}

static void add_square(Arena *arena, Mesh *mesh, Vec3 middle, float reach, const Swatch *swatch, Vec3 color)
{
    static const float CORNERS[6][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}};
    const float side = swatch->faces_away ? -1 : 1;
    *ARENA_PUSH(arena, mesh->parts, mesh->part_count) = (MeshPart){
        {(uint32_t)mesh->index_count, 6}, {1, 1, 1, 1}, swatch->u != 0 ? 0 : NO_IMAGE, swatch->material};
    for (int i = 0; i < 6; i++) {
        mesh->colors[mesh->vertex_count] = (VertexColor){{color.x, color.y, color.z, swatch->alpha}};
        *ARENA_PUSH(arena, mesh->indices, mesh->index_count) = (uint32_t)mesh->vertex_count;
        *ARENA_PUSH(arena, mesh->vertices, mesh->vertex_count) =
            (Vertex){vec3_add_scaled(middle, vec3(side * CORNERS[i][0], CORNERS[i][1], 0), reach),
                     {0, 0, side},
                     .uv = {swatch->u, 0.5f}};
    }
}

Frame swatches_frame(Arena *arena)
{
    static const uint8_t TEXELS[] = {255, 0, 0, 255, 255, 0, 0, 0, 255, 0, 0, 0, 0, 255, 0, 255};
    const Image texture = {4, 1, ARENA_COPY(arena, uint8_t, TEXELS, sizeof TEXELS)};
    Model model = {
        {.colors = ARENA_ARRAY(arena, VertexColor, 6 * (COUNT_OF(SWATCHES) + 1)), .image_count = 1},
        ARENA_COPY(arena, Image, &texture, 1)};
    for (int i = 0; i < COUNT_OF(SWATCHES); i++)
        add_square(arena, &model.mesh, swatch_middle(i), 0.4f, &SWATCHES[i],
                   SWATCHES[i].u != 0 ? VEC3_ONE : vec3(1, 0, 0));
    add_square(arena, &model.mesh, vec3(0, 0, -3), 20, &(Swatch){.alpha = 1}, vec3(0, 0, 1));
    const Prop prop = {ARENA_COPY(arena, Model, &model, 1), MATRIX_IDENTITY, .tint = 0xffffff};
    return (Frame){
        .width = 600,
        .height = 60,
        .scene = {.scenery = ARENA_COPY(arena, Prop, &prop, 1), .scenery_count = 1, .floorless = true},
        .view = FROM_THE_FRONT};
}

void check_swatches(const Image *picture)
{
    // Which of red, green and blue are bright.
    static const int CHANNELS[] = {
        [SHOWS_RED] = 4, [SHOWS_GREEN] = 2, [SHOWS_WALL] = 1, [SHOWS_RED_OVER_WALL] = 5};
    const Lens lens = lens_create(&FROM_THE_FRONT, picture->width, picture->height);
    for (int i = 0; i < COUNT_OF(SWATCHES); i++) {
        const Spot spot = lens_spot(&lens, vec3_add(swatch_middle(i), vec3(0.2f, 0, 0)));
        const Color color = image_color(picture, (int)spot.x, (int)spot.y);
        const int levels[] = {(int)(color & 255), (int)(color >> 8 & 255), (int)(color >> 16)};
        const int brightest = int_max(levels[0], int_max(levels[1], levels[2]));
        int bright = 0;
        for (int channel = 0; channel < 3; channel++)
            bright |= (levels[channel] > 2 * brightest / 3) << channel;
        cr_assert_eq(bright, CHANNELS[SWATCHES[i].shows], "swatch %d is %06x", i, color);
    }
}
