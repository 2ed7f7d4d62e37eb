#include "render/view.h"

View view_from_sun(Vec3 sun, Vec3 target, float span, float distance)
{
    return (View){target, vec3_yaw(sun) + PI, -asinf(sun.y), distance, span, true};
}

Lens lens_create(const View *view, int width, int height)
{
    const Vec3 level = vec3_from_yaw(view->yaw);
    const Vec3 forward = vec3_add_scaled(vec3_scale(level, cosine(view->pitch)), VEC3_UP, sine(view->pitch));
    const Vec3 right = vec3_cross(level, VEC3_UP);
    return (Lens){
        .eye = vec3_add_scaled(view->target, forward, -view->distance),
        .right = right,
        .up = vec3_cross(right, forward),
        .forward = forward,
        .center = {(float)width / 2, (float)height / 2},
        .zoom = (float)height / view->span * (view->parallel ? 1 : view->distance),
        .parallel = view->parallel,
    };
}

Vec3 lens_project(const Lens *lens, Vec3 point)
{
    const Vec3 offset = vec3_sub(point, lens->eye);
    const float w = lens->parallel ? 1 : vec3_dot(offset, lens->forward);
    return vec3(lens->center.x * w + lens->zoom * vec3_dot(offset, lens->right),
                lens->center.y * w - lens->zoom * vec3_dot(offset, lens->up), w);
}

Spot lens_spot(const Lens *lens, Vec3 point)
{
    const Vec3 projected = lens_project(lens, point);
    return (Spot){projected.x / projected.z, projected.y / projected.z};
}

Vec3 lens_point(const Lens *lens, Spot spot, float depth)
{
    const float scale = (lens->parallel ? 1 : depth) / lens->zoom;
    const Vec3 ahead = vec3_add_scaled(lens->eye, lens->forward, depth);
    const Vec3 across = vec3_add_scaled(ahead, lens->right, (spot.x - lens->center.x) * scale);
    return vec3_add_scaled(across, lens->up, (lens->center.y - spot.y) * scale);
}

void lens_stroke(const Lens *lens, const Image *image, Vec3 from, Vec3 to, float width, Color color)
{
    if (minimum(lens_depth(lens, from), lens_depth(lens, to)) > NEAREST_DEPTH)
        image_stroke(image, lens_spot(lens, from), lens_spot(lens, to), width, color);
}
