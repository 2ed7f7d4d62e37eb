/// Where a picture is seen from.
#ifndef AMBLE_RENDER_VIEW_H
#define AMBLE_RENDER_VIEW_H

#include "math/matrix.h"
#include "render/image.h"

typedef struct View {
    Vec3 target;    ///< Seen at the centre of the picture.
    float yaw;      ///< The way that the eye looks.
    float pitch;    ///< Positive looks up.
    float distance; ///< From the eye to the target.
    float span;     ///< The metres that the picture's height covers at the target.
    bool parallel;  ///< No perspective.
} View;

/// What a shadow map sees.
View view_from_sun(Vec3 sun, Vec3 target, float span, float distance);

/// A view, worked out for a picture of one size.
typedef struct Lens {
    Vec3 eye, right, up, forward;
    Spot center;
    float zoom; ///< Pixels to a metre: everywhere if parallel, else at a depth of one metre.
    bool parallel;
} Lens;

Lens lens_create(const View *view, int width, int height);

/// A point's position on the picture as (x w, y w, w), which also holds for points behind the eye.
Vec3 lens_project(const Lens *lens, Vec3 point);
Spot lens_spot(const Lens *lens, Vec3 point);

static inline float lens_depth(const Lens *lens, Vec3 point)
{
    return vec3_dot(vec3_sub(point, lens->eye), lens->forward);
}

/// The point that is seen at a spot and a depth.
Vec3 lens_point(const Lens *lens, Spot spot, float depth);

/// Draws a line between two points in space, over everything else.
void lens_stroke(const Lens *lens, const Image *image, Vec3 from, Vec3 to, float width, Color color);

#define NEAREST_DEPTH 0.05f

#endif
