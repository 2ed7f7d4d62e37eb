#include "core/starter/unwrap.h"

enum {
    RELAX_PASSES = 60
};

/// The gap between charts, in metres of surface. It keeps a filtered texture from bleeding across them.
static const float GUTTER = 0.02f;
/// The factor by which the atlas grows each time that the charts do not fit.
static const float ATLAS_GROWTH = 1.01f;

/// A quad's corners from its centre, in its own plane.
typedef struct FlatQuad {
    Vec3 corners[4];
} FlatQuad;

static FlatQuad flatten(const Surface *surface, const Face *face)
{
    FlatQuad quad;
    Vec3 center = VEC3_ZERO;
    for (int i = 0; i < 4; i++) {
        quad.corners[i] = surface->points[face_point(surface, face, i)].position;
        center = vec3_add_scaled(center, quad.corners[i], 0.25f);
    }
    const Vec3 x = vec3_direction(vec3_sub(quad.corners[2], quad.corners[0]), VEC3_LEFT);
    const Vec3 y = vec3_direction(vec3_cross(face_normal(surface, face), x), VEC3_UP);
    for (int i = 0; i < 4; i++) {
        const Vec3 offset = vec3_sub(quad.corners[i], center);
        quad.corners[i] = vec3(vec3_dot(offset, x), vec3_dot(offset, y), 0);
    }
    return quad;
}

/// Where a quad's corners would be with its true shape, moved and turned to fit where they are now.
static FlatQuad best_fit(const Surface *surface, const Face *face, FlatQuad shape)
{
    Vec3 center = VEC3_ZERO;
    Vec3 turn = VEC3_ZERO; // The cosine and the sine of the rotation.
    for (int i = 0; i < 4; i++) {
        const Vec3 uv = surface->wedges[face->wedges[i]].uv;
        center = vec3_add_scaled(center, uv, 0.25f);
        turn = vec3_add(turn, vec3(vec3_dot(shape.corners[i], uv), vec3_cross(shape.corners[i], uv).z, 0));
    }
    turn = vec3_direction(turn, VEC3_LEFT);
    for (Vec3 *corner = shape.corners; corner < shape.corners + 4; corner++)
        *corner = vec3_add(center, vec3(turn.x * corner->x - turn.y * corner->y,
                                        turn.y * corner->x + turn.x * corner->y, 0));
    return shape;
}

/// As-rigid-as-possible relaxation: each wedge goes to the mean of where its quads would have it. Small quads
/// count for more, because the same move distorts them more.
static void relax(Surface *surface)
{
    FlatQuad *shapes = ARENA_ARRAY(surface->arena, FlatQuad, surface->face_count);
    float *stiffness = ARENA_ARRAY(surface->arena, float, surface->face_count);
    Vec3 *sums = ARENA_ARRAY(surface->arena, Vec3, surface->wedge_count); // With the total weight in z.
    for (int index = 0; index < surface->face_count; index++) {
        shapes[index] = flatten(surface, &surface->faces[index]);
        stiffness[index] = 1 / vec3_length(face_normal(surface, &surface->faces[index]));
    }
    for (int pass = 0; pass < RELAX_PASSES; pass++) {
        for (int index = 0; index < surface->face_count; index++) {
            const Face *face = &surface->faces[index];
            const FlatQuad fit = best_fit(surface, face, shapes[index]);
            for (int i = 0; i < 4; i++)
                sums[face->wedges[i]] = vec3_add_scaled(
                    sums[face->wedges[i]], vec3(fit.corners[i].x, fit.corners[i].y, 1), stiffness[index]);
        }
        for (int i = 0; i < surface->wedge_count; i++) {
            if (sums[i].z > 0)
                surface->wedges[i].uv = vec3(sums[i].x / sums[i].z, sums[i].y / sums[i].z, 0);
            sums[i] = VEC3_ZERO;
        }
    }
}

/// A chart's bounds, with half the gutter on every side.
typedef struct Box {
    Vec3 low;
    Vec3 size;
    Vec3 place; ///< Where `low` goes in the atlas.
} Box;

static Box chart_box(const Surface *surface, int chart)
{
    Vec3 low = {INFINITY, INFINITY, 0};
    Vec3 high = {-INFINITY, -INFINITY, 0};
    for (const Face *face = surface->faces; face < surface->faces + surface->face_count; face++) {
        for (int i = 0; i < 4 && surface->wedges[face->wedges[0]].chart == chart; i++) {
            const Vec3 uv = surface->wedges[face->wedges[i]].uv;
            low = vec3(minimum(low.x, uv.x - GUTTER / 2), minimum(low.y, uv.y - GUTTER / 2), 0);
            high = vec3(maximum(high.x, uv.x + GUTTER / 2), maximum(high.y, uv.y + GUTTER / 2), 0);
        }
    }
    return (Box){.low = low, .size = vec3_sub(high, low)};
}

static bool is_free(const Box *placed, int count, Vec3 place, Vec3 size)
{
    for (const Box *box = placed; box < placed + count; box++)
        if (place.x < box->place.x + box->size.x && box->place.x < place.x + size.x &&
            place.y < box->place.y + box->size.y && box->place.y < place.y + size.y)
            return false;
    return true;
}

/// Bottom-left packing: each box takes the lowest free place that lines up with the sides of earlier ones.
static bool pack_boxes(Box *boxes, int count, float side)
{
    for (Box *box = boxes; box < boxes + count; box++) {
        const int placed = (int)(box - boxes);
        box->place.y = INFINITY;
        for (int left = -1; left < placed; left++) {
            for (int below = -1; below < placed; below++) {
                const Vec3 place = {left < 0 ? 0 : boxes[left].place.x + boxes[left].size.x,
                                    below < 0 ? 0 : boxes[below].place.y + boxes[below].size.y, 0};
                if (place.y < box->place.y && place.x + box->size.x <= side &&
                    is_free(boxes, placed, place, box->size))
                    box->place = place;
            }
        }
        if (box->place.y + box->size.y > side)
            return false;
    }
    return true;
}

void surface_unwrap(Surface *surface)
{
    relax(surface);
    Box *boxes = ARENA_ARRAY(surface->arena, Box, surface->chart_count);
    float area = 0;
    for (int chart = 0; chart < surface->chart_count; chart++) {
        boxes[chart] = chart_box(surface, chart);
        area += boxes[chart].size.x * boxes[chart].size.y;
    }
    float side = sqrtf(area);
    while (!pack_boxes(boxes, surface->chart_count, side))
        side *= ATLAS_GROWTH;
    for (Wedge *wedge = surface->wedges; wedge < surface->wedges + surface->wedge_count; wedge++) {
        const Box *box = &boxes[wedge->chart];
        wedge->uv = vec3_scale(vec3_add(vec3_sub(wedge->uv, box->low), box->place), 1 / side);
    }
}
