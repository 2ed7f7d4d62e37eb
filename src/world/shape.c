#include "world/shape.h"

static const int ADVANCE_LIMIT =
    32; ///< A face takes two rounds; the closest graze halves what is left in each.

/// A sweep has arrived when its gap is below this, in metres.
static const float ARRIVAL_GAP = 1e-5f;

/// A capsule that closes on a shape by less than this fraction of its travel is sliding past it.
static const float LEAST_APPROACH = 1e-6f;

bool triangle_make(Vec3 a, Vec3 b, Vec3 c, Triangle *triangle)
{
    const Vec3 first = vec3_sub(b, a);
    const Vec3 second = vec3_sub(c, a);
    const Vec3 area = point_sub(exact_cross(first, second), (Point){0});
    *triangle = (Triangle){{a, b, c}, vec3_direction(area, VEC3_ZERO)};
    // A triangle narrower than the rounding of its own edges has no plane to speak of.
    const float longest = maximum(vec3_length(first), vec3_length(second));
    return vec3_length(area) > maximum(2e-7f * square(longest), 1e-12f);
}

Bounds shape_bounds(const Shape *shape)
{
    if (shape->is_box)
        return bounds_of_box(shape->box.center, shape->box.half, shape->box.rotation);
    const Vec3 *corners = shape->triangle.corners;
    return bounds_with_point(bounds_with_point((Bounds){corners[0], corners[0]}, corners[1]), corners[2]);
}

/// A shape and a probe in a frame that suits both, where floats are enough: a box's own frame, or for a
/// triangle one that has the probe's start at its origin.
typedef struct LocalQuery {
    const Shape *shape;
    Point origin;
    Triangle triangle;
    Vec3 start;
    Vec3 axis;
    Vec3 direction;
} LocalQuery;

static void localize(const Shape *shape, const Probe *probe, LocalQuery *local)
{
    local->shape = shape;
    if (shape->is_box) {
        const Quat rotation = shape->box.rotation;
        local->origin = point_from_vec3(shape->box.center);
        local->start = quat_unrotate(rotation, point_sub(probe->start, local->origin));
        local->axis = quat_unrotate(rotation, probe->axis);
        local->direction = quat_unrotate(rotation, probe->direction);
        return;
    }
    local->origin = probe->start;
    for (int i = 0; i < 3; i++)
        local->triangle.corners[i] = point_sub(point_from_vec3(shape->triangle.corners[i]), probe->start);
    local->triangle.normal = shape->triangle.normal;
    local->start = VEC3_ZERO;
    local->axis = probe->axis;
    local->direction = probe->direction;
}

static Gap gap_after(const LocalQuery *local, float travel)
{
    const Vec3 start = vec3_add_scaled(local->start, local->direction, travel);
    return local->shape->is_box ? gap_to_box(local->shape->box.half, start, local->axis)
                                : gap_to_triangle(&local->triangle, start, local->axis);
}

static inline bool write_hit(const LocalQuery *local, Vec3 point, Vec3 normal, float distance, Hit *hit)
{
    const Shape *shape = local->shape;
    hit->point = point_add(local->origin, shape->is_box ? quat_rotate(shape->box.rotation, point) : point);
    hit->normal = shape->is_box ? quat_rotate(shape->box.rotation, normal) : normal;
    hit->distance = distance;
    return true;
}

static bool ray_to_box(const LocalQuery *local, Hit *hit)
{
    const Vec3 faces[3] = {VEC3_LEFT, VEC3_UP, VEC3_FORWARD};
    float entry = -INFINITY;
    float exit = hit->distance;
    Vec3 normal = VEC3_UP;
    for (int i = 0; i < 3; i++) {
        const float inverse_direction = finite_reciprocal(vec3_dot(local->direction, faces[i]));
        const float start = vec3_dot(local->start, faces[i]);
        const float half = copysignf(vec3_dot(local->shape->box.half, faces[i]), inverse_direction);
        if ((-half - start) * inverse_direction > entry) {
            entry = (-half - start) * inverse_direction;
            normal = vec3_scale(faces[i], inverse_direction < 0 ? 1.0f : -1.0f);
        }
        exit = minimum(exit, (half - start) * inverse_direction);
    }
    return entry >= 0 && entry <= exit &&
           write_hit(local, vec3_add_scaled(local->start, local->direction, entry), normal, entry, hit);
}

bool shape_ray(const Shape *shape, const Probe *probe, Hit *hit)
{
    if (!shape->is_box)
        return triangle_ray(&shape->triangle, probe, hit);
    LocalQuery local;
    localize(shape, probe, &local);
    return ray_to_box(&local, hit);
}

/// How far the capsule goes before it can touch a shape: for a triangle, until it reaches the plane.
/// This spares most triangles the full test.
static float free_travel(const Shape *shape, const Probe *probe)
{
    if (shape->is_box)
        return 0;
    const Vec3 normal = shape->triangle.normal;
    const float rise = vec3_dot(probe->axis, normal);
    const float height =
        vec3_dot(point_sub(probe->start, point_from_vec3(shape->triangle.corners[0])), normal) + rise / 2;
    const float clearance = fabsf(height) - fabsf(rise) / 2 - probe->radius;
    if (clearance <= 0)
        return 0;
    const float approach = vec3_dot(probe->direction, normal) * (height > 0 ? -1.0f : 1.0f);
    return approach > 0 ? clearance / approach : INFINITY;
}

// The gap between convex shapes is a convex function of the travel. So Newton's method closes it from the
// near side and never overshoots, and once the gap stops shrinking it never will.
bool shape_sweep(const Shape *shape, const Probe *probe, Hit *hit)
{
    float travel = free_travel(shape, probe);
    if (travel >= hit->distance)
        return false;
    LocalQuery local;
    localize(shape, probe, &local);
    for (int round = 1;; round++) {
        const Gap gap = gap_after(&local, travel);
        const float clearance = gap.distance - probe->radius;
        const float approach = -vec3_dot(local.direction, gap.normal);
        if (approach < LEAST_APPROACH)
            return false;
        travel += maximum(clearance, 0) / approach;
        if (travel >= hit->distance)
            return false;
        if (clearance < ARRIVAL_GAP || round == ADVANCE_LIMIT)
            return write_hit(&local, gap.point, gap.normal, travel, hit);
    }
}

bool shape_overlap(const Shape *shape, const Probe *probe, Hit *hit)
{
    if (free_travel(shape, probe) > 0)
        return false;
    LocalQuery local;
    localize(shape, probe, &local);
    const Gap gap = gap_after(&local, 0);
    const float depth = probe->radius - gap.distance;
    return depth > hit->distance && write_hit(&local, gap.point, gap.normal, depth, hit);
}
