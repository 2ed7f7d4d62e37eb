#include "render/raster.h"

Raster raster_create(Arena *arena, const View *view, int width, int height)
{
    const Raster raster = {lens_create(view, width, height), width, height,
                           ARENA_ARRAY(arena, Sample, width * height)};
    for (int i = 0; i < width * height; i++)
        raster.samples[i].depth = INFINITY;
    return raster;
}

/// The line through two projected points. Doubles keep small triangles from cancelling to nothing.
typedef struct Edge {
    double x, y, w;
} Edge;

static Edge edge_through(Vec3 a, Vec3 b)
{
    return (Edge){(double)a.y * b.z - (double)a.z * b.y, (double)a.z * b.x - (double)a.x * b.z,
                  (double)a.x * b.y - (double)a.y * b.x};
}

static double edge_side(Edge edge, double x, double y, double w)
{
    return edge.x * x + edge.y * y + edge.w * w;
}

/// The samples that a triangle may cover: all of them, if it reaches behind the eye.
static Rect triangle_bounds(const Raster *raster, const Vec3 projected[3])
{
    Spot low = {INFINITY, INFINITY};
    Spot high = {-INFINITY, -INFINITY};
    for (int i = 0; i < 3; i++) {
        if (projected[i].z <= 0)
            return (Rect){0, 0, raster->width, raster->height};
        const Spot spot = {projected[i].x / projected[i].z, projected[i].y / projected[i].z};
        low = (Spot){minimum(low.x, spot.x), minimum(low.y, spot.y)};
        high = (Spot){maximum(high.x, spot.x), maximum(high.y, spot.y)};
    }
    const int left = (int)clamp(low.x, 0, (float)raster->width);
    const int top = (int)clamp(low.y, 0, (float)raster->height);
    return (Rect){left, top, (int)clamp(high.x + 1, 0, (float)raster->width) - left,
                  (int)clamp(high.y + 1, 0, (float)raster->height) - top};
}

// Edges are taken in homogeneous coordinates (Olano and Greer, 1997), so nothing needs clipping and the
// barycentric coordinates come out correct for perspective.
void raster_triangle(const Raster *raster, const Vec3 corners[3], int triangle, SampleTest *test,
                     const void *user)
{
    Vec3 projected[3];
    float depths[3];
    for (int i = 0; i < 3; i++) {
        projected[i] = lens_project(&raster->lens, corners[i]);
        depths[i] = lens_depth(&raster->lens, corners[i]);
    }
    if (maximum(depths[0], maximum(depths[1], depths[2])) < NEAREST_DEPTH)
        return;
    Edge edges[3];
    for (int i = 0; i < 3; i++)
        edges[i] = edge_through(projected[(i + 1) % 3], projected[(i + 2) % 3]);
    const double winding = edge_side(edges[0], projected[0].x, projected[0].y, projected[0].z) < 0 ? -1 : 1;

    const Rect bounds = triangle_bounds(raster, projected);
    for (int y = bounds.y; y < bounds.y + bounds.height; y++) {
        for (int x = bounds.x; x < bounds.x + bounds.width; x++) {
            const double first = winding * edge_side(edges[0], x + 0.5, y + 0.5, 1);
            const double second = winding * edge_side(edges[1], x + 0.5, y + 0.5, 1);
            const double third = winding * edge_side(edges[2], x + 0.5, y + 0.5, 1);
            const double sum = first + second + third;
            if (first < 0 || second < 0 || third < 0 || !(sum > 0))
                continue;
            const float depth = (float)((first * depths[0] + second * depths[1] + third * depths[2]) / sum);
            const int index = y * raster->width + x;
            if (!(depth > NEAREST_DEPTH && depth < raster->samples[index].depth))
                continue;
            const Sample sample = {depth, triangle, (float)(second / sum), (float)(third / sum)};
            if (!test || test(user, index, &sample))
                raster->samples[index] = sample;
        }
    }
}
