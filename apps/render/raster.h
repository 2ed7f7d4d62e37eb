/// Finding the nearest triangle at each sample of a picture.
#ifndef AMBLE_RENDER_RASTER_H
#define AMBLE_RENDER_RASTER_H

#include "render/view.h"

typedef struct Sample {
    float depth; ///< Infinite where there is nothing.
    int triangle;
    float second; ///< Barycentric weights of the triangle's second and third corners.
    float third;
} Sample;

typedef struct Raster {
    Lens lens;
    int width;
    int height;
    Sample *samples;
} Raster;

Raster raster_create(Arena *arena, const View *view, int width, int height);

/// Given each sample of a triangle that is nearer than the raster's at that index. True puts it there.
typedef bool SampleTest(const void *user, int index, const Sample *sample);

/// Draws both sides of a triangle, which may reach behind the eye. The test may be NULL.
void raster_triangle(const Raster *raster, const Vec3 corners[3], int triangle, SampleTest *test,
                     const void *user);

#endif
