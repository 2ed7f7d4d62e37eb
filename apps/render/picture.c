#include "render/picture.h"

#include "core/support/geometry.h"
#include "render/paint.h"
#include "render/palette.h"
#include "render/raster.h"

enum {
    SUPERSAMPLING = 2, ///< Samples along each side of a pixel.
    SHADOW_SIZE = 640,
};

static const float SUN_DISTANCE = 100;
static const float FLOOR_BIAS = 0.002f; ///< Lets a level's own ground at y = 0 cover the floor.
static const float EDGE_WIDTH = 0.008f;
static const float HAZE_DISTANCE = 40; ///< Beyond the target: where half of a colour is lost.

/// A vertex in the world.
typedef struct Corner {
    Vec3 position;
    Vec3 normal;

    const Vertex *vertex;
} Corner;

typedef struct Triangle {
    const Corner *corners[3];
    const Prop *prop;
    const MeshPart *part;
    const uint32_t *indices;
    Vec3 tint;
    Vec3 size;      ///< Its prop's size.
    Vec3 seen_side; ///< Square to it, on the side of the eye.
} Triangle;

typedef struct Painter {
    Arena arena;
    Triangle *triangles;
    int triangle_count;
    BlendedItem *blended_items; ///< Each is a triangle.
    int blended_count;
    Vec3 *colors; ///< One for each sample.
    Raster actor;
    Raster scenery;
    Raster shadow;
    float target_distance;
    bool floorless;
    Vec3 floor_color;
    Vec3 horizon_color;
} Painter;

static Corner *place_vertices(Arena *arena, const Prop *prop)
{
    const Mesh *mesh = &prop->model->mesh;

    Corner *corners = ARENA_ARRAY(arena, Corner, mesh->vertex_count);
    for (int i = 0; i < mesh->vertex_count; i++) {
        const Vertex *vertex = &mesh->vertices[i];
        const Matrix skin = prop->skin ? vertex_matrix(vertex, prop->skin) : MATRIX_IDENTITY;
        const Matrix world = matrix_mul(&prop->placement, &skin);
        corners[i] = (Corner){matrix_point(&world, vertex->position),
                              vec3_direction(matrix_vector(&world, vertex->normal), VEC3_UP), vertex};
    }
    return corners;
}

static Paint paint_of_sample(const Triangle *triangle, const Sample *sample)
{
    return paint_at(triangle->prop->model, triangle->part, triangle->indices,
                    (float[]){1 - sample->second - sample->third, sample->second, sample->third});
}

typedef struct AlphaTest {
    const Triangle *triangle;
    float least;
} AlphaTest;

static bool passes_alpha_test(const void *user, int index, const Sample *sample)
{
    (void)index;
    const AlphaTest *test = user;
    return paint_of_sample(test->triangle, sample).alpha >= test->least;
}

/// Draws as much of a triangle as hides what is behind it.
static void draw_solid(const Painter *painter, const Raster *raster, const Vec3 positions[3], int index)
{
    const Triangle *triangle = &painter->triangles[index];
    const AlphaTest test = {triangle,
                            material_solid_from(&triangle->part->material, raster == &painter->shadow)};
    raster_triangle(raster, positions, index, test.least > 0 ? passes_alpha_test : NULL, &test);
}

static void find_positions(const Triangle *triangle, Vec3 positions[3])
{
    for (int i = 0; i < 3; i++)
        positions[i] = triangle->corners[i]->position;
}

static void add_triangle(Painter *painter, Triangle triangle, const Raster *raster)
{
    const Lens *lens = &raster->lens;
    Vec3 positions[3];
    find_positions(&triangle, positions);
    const Vec3 front = vec3_cross(vec3_sub(positions[1], positions[0]), vec3_sub(positions[2], positions[0]));
    const bool faces_away =
        vec3_dot(front, lens->parallel ? lens->forward : vec3_sub(positions[0], lens->eye)) > 0;
    triangle.seen_side = vec3_scale(front, faces_away ? -1 : 1);
    const int index = painter->triangle_count;
    *ARENA_PUSH(&painter->arena, painter->triangles, painter->triangle_count) = triangle;
    draw_solid(painter, &painter->shadow, positions, index);
    if (faces_away && triangle.part->material.single_sided)
        return;
    draw_solid(painter, raster, positions, index);
    if (triangle.part->material.alpha_mode == AMBLE_ALPHA_BLEND) {
        const Vec3 middle =
            vec3_scale(vec3_add(positions[0], vec3_add(positions[1], positions[2])), 1.0f / 3);
        *ARENA_PUSH(&painter->arena, painter->blended_items, painter->blended_count) =
            (BlendedItem){.index = index, .depth = lens_depth(lens, middle)};
    }
}

static void add_prop(Painter *painter, const Prop *prop, const Raster *raster)
{
    const Mesh *mesh = &prop->model->mesh;
    const Corner *corners = place_vertices(&painter->arena, prop);
    Triangle triangle = {.prop = prop,
                         .tint = color_to_linear(prop->tint),
                         .size = matrix_to_transform(&prop->placement).scale};
    for (const MeshPart *part = mesh->parts; part < mesh->parts + mesh->part_count; part++) {
        triangle.part = part;
        for (uint32_t first = 0; first + 3 <= part->indices.count; first += 3) {
            triangle.indices = &mesh->indices[part->indices.first + first];
            for (int i = 0; i < 3; i++)
                triangle.corners[i] = &corners[triangle.indices[i]];
            add_triangle(painter, triangle, raster);
        }
    }
}

/// The fraction of the sun that reaches a point, from a tent filter over the nearest three by three samples.
static float sunshine(const Raster *shadow, Vec3 position, Vec3 normal)
{
    const Vec3 lifted = vec3_add_scaled(position, normal, 2.2f / shadow->lens.zoom);
    const Spot spot = lens_spot(&shadow->lens, lifted);
    if (!(minimum(spot.x, spot.y) >= 1 && maximum(spot.x, spot.y) < SHADOW_SIZE - 1))
        return 1;
    const float depth = lens_depth(&shadow->lens, lifted);
    const Spot within = {spot.x - floorf(spot.x), spot.y - floorf(spot.y)};
    const float across[3] = {1 - within.x, 1, within.x};
    const float down[3] = {1 - within.y, 1, within.y};
    const Sample *first = &shadow->samples[((int)spot.y - 1) * SHADOW_SIZE + (int)spot.x - 1];
    float lit = 0;
    for (int y = 0; y < 3; y++)
        for (int x = 0; x < 3; x++)
            lit += first[y * SHADOW_SIZE + x].depth > depth ? across[x] * down[y] : 0;
    return lit / 4;
}

static Vec3 light_surface(const Painter *painter, Vec3 color, Vec3 position, Vec3 normal)
{
    const float facing_sun = maximum(-vec3_dot(normal, painter->shadow.lens.forward), 0);
    const float sun = facing_sun > 0 ? facing_sun * sunshine(&painter->shadow, position, normal) : 0;
    // A little light from the eye keeps the shaded side of a limb round.
    const float facing_eye = fabsf(vec3_dot(normal, painter->actor.lens.forward));
    const Vec3 ambient = vec3_lerp(GROUND_LIGHT, SKY_LIGHT, 0.5f + 0.5f * normal.y);
    const Vec3 light = vec3_add_scaled(vec3_scale(ambient, 0.75f + 0.5f * facing_eye), SUN_LIGHT, sun);
    const float beyond = maximum(lens_depth(&painter->actor.lens, position) - painter->target_distance, 0);
    return vec3_lerp(vec3_mul(color, light), painter->horizon_color, beyond / (beyond + HAZE_DISTANCE));
}

/// How much of a sample, `blur` metres wide, is covered by lines that are `spacing` apart.
static float ruling(float position, float spacing, float blur)
{
    const float gap = fabsf(position - spacing * floorf(position / spacing + 0.5f));
    return ramp(gap, 1.5f * blur, 0.5f * blur) * ramp(blur, spacing / 6, spacing / 24);
}

static float grid_shade(float across, float along, Spot blur)
{
    const float metres = maximum(ruling(across, 1, blur.x), ruling(along, 1, blur.y));
    const float quarters = maximum(ruling(across, 0.25f, blur.x), ruling(along, 0.25f, blur.y));
    return 1 - maximum(0.4f * metres, 0.14f * quarters);
}

/// The two coordinates that lie along a face of a box.
static Spot on_face(Vec3 v, Vec3 facing)
{
    return (Spot){fabsf(facing.x) > 0.7f ? v.y : v.x, fabsf(facing.z) > 0.7f ? v.y : v.z};
}

/// Rules a box, and picks out its edges so that steps can be told apart.
static float box_shade(const Triangle *triangle, Vec3 own_position, float blur)
{
    const Vec3 facing = triangle->corners[0]->vertex->normal;
    const Spot at = on_face(vec3_mul(own_position, triangle->size), facing);
    const Spot size = on_face(triangle->size, facing);
    const float to_edge = minimum(size.x / 2 - fabsf(at.x), size.y / 2 - fabsf(at.y));
    return to_edge < EDGE_WIDTH + blur ? 1.4f : grid_shade(at.x, at.y, (Spot){blur, blur});
}

static Vec3 shade_triangle(const Painter *painter, const Sample *sample)
{
    const Triangle *triangle = &painter->triangles[sample->triangle];
    const float barycentric[3] = {1 - sample->second - sample->third, sample->second, sample->third};
    Vec3 position = VEC3_ZERO;
    Vec3 normal = VEC3_ZERO;
    Vec3 own_position = VEC3_ZERO;
    for (int i = 0; i < 3; i++) {
        position = vec3_add_scaled(position, triangle->corners[i]->position, barycentric[i]);
        normal = vec3_add_scaled(normal, triangle->corners[i]->normal, barycentric[i]);
        own_position = vec3_add_scaled(own_position, triangle->corners[i]->vertex->position, barycentric[i]);
    }
    const Lens *lens = &painter->scenery.lens;
    Vec3 color = vec3_mul(paint_of_sample(triangle, sample).color, triangle->tint);
    if (triangle->prop->gridded)
        color = vec3_scale(
            color, box_shade(triangle, own_position, (lens->parallel ? 1 : sample->depth) / lens->zoom));
    normal = vec3_scale(normal, vec3_dot(normal, triangle->seen_side) < 0 ? -1 : 1);
    return light_surface(painter, color, position, vec3_direction(normal, VEC3_UP));
}

/// Infinite where a spot shows the sky.
static float floor_depth(const Lens *lens, Spot spot)
{
    const float height = lens_point(lens, spot, 0).y;
    const float fall = height - lens_point(lens, spot, 1).y;
    return height > 0 && fall > 1e-4f ? height / fall : INFINITY;
}

static Vec3 shade_floor(const Painter *painter, Spot spot, float depth)
{
    const Lens *lens = &painter->scenery.lens;
    const Spot below = {spot.x, spot.y + 1};
    const Vec3 position = lens_point(lens, spot, depth);
    const Vec3 across = vec3_sub(lens_point(lens, (Spot){spot.x + 1, spot.y}, depth), position);
    const Vec3 down = vec3_sub(lens_point(lens, below, floor_depth(lens, below)), position);
    const Spot blur = {fabsf(across.x) + fabsf(down.x), fabsf(across.z) + fabsf(down.z)};
    const Vec3 color = vec3_scale(painter->floor_color, grid_shade(position.x, position.z, blur));
    return light_surface(painter, color, position, VEC3_UP);
}

static Vec3 shade_sample(const Painter *painter, int x, int y)
{
    const Sample *actor = &painter->actor.samples[y * painter->actor.width + x];
    const Sample *scenery = &painter->scenery.samples[y * painter->scenery.width + x];
    const Spot spot = {(float)x + 0.5f, (float)y + 0.5f};
    const float ground = painter->floorless ? INFINITY : floor_depth(&painter->scenery.lens, spot);
    if (actor->depth < minimum(scenery->depth, ground))
        return shade_triangle(painter, actor);
    Vec3 color = painter->horizon_color;
    if (scenery->depth < ground + FLOOR_BIAS)
        color = shade_triangle(painter, scenery);
    else if (isfinite(ground))
        color = shade_floor(painter, spot, ground);
    if (!isfinite(actor->depth))
        return color;
    // Just behind a surface it may have sunk in, which should look wrong. Far behind, it is merely hidden.
    const float behind = actor->depth - minimum(scenery->depth, ground);
    return vec3_lerp(color, shade_triangle(painter, actor), lerp(0.3f, 0.9f, ramp(behind, 0.5f, 1.5f)));
}

/// Leaves the raster as it is, since a blended surface hides nothing.
static bool blend_sample(const void *user, int index, const Sample *sample)
{
    const Painter *painter = user;
    const Raster *scenery = &painter->scenery;
    const int row = index / scenery->width;
    const Spot spot = {(float)(index % scenery->width) + 0.5f, (float)row + 0.5f};
    const float ground = painter->floorless ? INFINITY : floor_depth(&scenery->lens, spot);
    if (sample->depth < minimum(painter->actor.samples[index].depth, ground + FLOOR_BIAS))
        painter->colors[index] =
            vec3_lerp(painter->colors[index], shade_triangle(painter, sample),
                      paint_of_sample(&painter->triangles[sample->triangle], sample).alpha);
    return false;
}

static void shade_samples(Painter *painter)
{
    const int width = painter->scenery.width;
    painter->colors = ARENA_ARRAY(&painter->arena, Vec3, width * painter->scenery.height);
    for (int y = 0; y < painter->scenery.height; y++)
        for (int x = 0; x < width; x++)
            painter->colors[y * width + x] = shade_sample(painter, x, y);
    blended_items_sort(painter->blended_items, painter->blended_count);
    for (int i = 0; i < painter->blended_count; i++) {
        const int index = painter->blended_items[i].index;
        Vec3 positions[3];
        find_positions(&painter->triangles[index], positions);
        raster_triangle(&painter->scenery, positions, index, blend_sample, painter);
    }
}

void picture_draw(const Image *image, const RenderScene *scene, const View *view)
{
    Painter painter = {.target_distance = view->distance,
                       .floorless = scene->floorless,
                       .floor_color = color_to_linear(COLOR_FLOOR),
                       .horizon_color = color_to_linear(COLOR_HORIZON)};
    const float widest = view->span * maximum((float)image->width / (float)image->height, 1);
    const View sun =
        view_from_sun(sun_direction(scene->sun_yaw), view->target, 2 * widest, SUN_DISTANCE + widest);
    const int width = SUPERSAMPLING * image->width;
    const int height = SUPERSAMPLING * image->height;
    painter.actor = raster_create(&painter.arena, view, width, height);
    painter.scenery = raster_create(&painter.arena, view, width, height);
    painter.shadow = raster_create(&painter.arena, &sun, SHADOW_SIZE, SHADOW_SIZE);
    if (scene->actor)
        add_prop(&painter, scene->actor, &painter.actor);
    for (int i = 0; i < scene->scenery_count; i++)
        add_prop(&painter, &scene->scenery[i], &painter.scenery);
    shade_samples(&painter);

    const int count = SUPERSAMPLING * SUPERSAMPLING;
    for (int y = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            Vec3 sum = VEC3_ZERO;
            for (int i = 0; i < count; i++)
                sum = vec3_add(sum, painter.colors[(SUPERSAMPLING * y + i / SUPERSAMPLING) * width +
                                                   SUPERSAMPLING * x + i % SUPERSAMPLING]);
            image_blend(image, x, y, color_from_linear(vec3_scale(sum, 1 / (float)count)), 1);
        }
    }
    arena_free(&painter.arena);
}
