#include "world/shape.h"

#include "world/gap.h"

enum {
    ADVANCE_LIMIT = 32 ///< A face takes two rounds; the closest graze halves what is left in each.
};

/// A sweep has arrived when its gap is below this, in metres.
static const float arrival_gap = 1e-5f;

/// A capsule that closes on a shape by less than this share of its travel is sliding past it.
static const float least_approach = 1e-6f;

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
typedef struct Meeting {
    const Shape *shape;
    Point origin;
    Triangle triangle;
    Vec3 start;
    Vec3 axis;
    Vec3 direction;
} Meeting;

static void meet(const Shape *shape, const Probe *probe, Meeting *meeting)
{
    meeting->shape = shape;
    if (shape->is_box) {
        const Quat rotation = shape->box.rotation;
        meeting->origin = point_from_vec3(shape->box.center);
        meeting->start = quat_unrotate(rotation, point_sub(probe->start, meeting->origin));
        meeting->axis = quat_unrotate(rotation, probe->axis);
        meeting->direction = quat_unrotate(rotation, probe->direction);
        return;
    }
    meeting->origin = probe->start;
    for (int i = 0; i < 3; i++)
        meeting->triangle.corners[i] = point_sub(point_from_vec3(shape->triangle.corners[i]), probe->start);
    meeting->triangle.normal = shape->triangle.normal;
    meeting->start = VEC3_ZERO;
    meeting->axis = probe->axis;
    meeting->direction = probe->direction;
}

static Gap gap_after(const Meeting *meeting, float travel)
{
    const Vec3 start = vec3_add_scaled(meeting->start, meeting->direction, travel);
    return meeting->shape->is_box ? gap_to_box(meeting->shape->box.half, start, meeting->axis)
                                  : gap_to_triangle(&meeting->triangle, start, meeting->axis);
}

static inline bool record(const Meeting *meeting, Vec3 point, Vec3 normal, float distance, Hit *hit)
{
    const Shape *shape = meeting->shape;
    hit->point = point_add(meeting->origin, shape->is_box ? quat_rotate(shape->box.rotation, point) : point);
    hit->normal = shape->is_box ? quat_rotate(shape->box.rotation, normal) : normal;
    hit->distance = distance;
    return true;
}

static bool ray_to_box(const Meeting *meeting, Hit *hit)
{
    const Vec3 faces[3] = {VEC3_LEFT, VEC3_UP, VEC3_FORWARD};
    float entry = -INFINITY;
    float exit = hit->distance;
    Vec3 normal = VEC3_UP;
    for (int i = 0; i < 3; i++) {
        const float pace = finite_reciprocal(vec3_dot(meeting->direction, faces[i]));
        const float start = vec3_dot(meeting->start, faces[i]);
        const float half = copysignf(vec3_dot(meeting->shape->box.half, faces[i]), pace);
        if ((-half - start) * pace > entry) {
            entry = (-half - start) * pace;
            normal = vec3_scale(faces[i], pace < 0 ? 1.0f : -1.0f);
        }
        exit = minimum(exit, (half - start) * pace);
    }
    return entry >= 0 && entry <= exit &&
           record(meeting, vec3_add_scaled(meeting->start, meeting->direction, entry), normal, entry, hit);
}

bool shape_ray(const Shape *shape, const Probe *probe, Hit *hit)
{
    if (!shape->is_box)
        return triangle_ray(&shape->triangle, probe, hit);
    Meeting meeting;
    meet(shape, probe, &meeting);
    return ray_to_box(&meeting, hit);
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
    Meeting meeting;
    meet(shape, probe, &meeting);
    for (int round = 1;; round++) {
        const Gap gap = gap_after(&meeting, travel);
        const float clearance = gap.distance - probe->radius;
        const float approach = -vec3_dot(meeting.direction, gap.normal);
        if (approach < least_approach)
            return false;
        travel += maximum(clearance, 0) / approach;
        if (travel >= hit->distance)
            return false;
        if (clearance < arrival_gap || round == ADVANCE_LIMIT)
            return record(&meeting, gap.point, gap.normal, travel, hit);
    }
}

bool shape_overlap(const Shape *shape, const Probe *probe, Hit *hit)
{
    if (free_travel(shape, probe) > 0)
        return false;
    Meeting meeting;
    meet(shape, probe, &meeting);
    const Gap gap = gap_after(&meeting, 0);
    const float depth = probe->radius - gap.distance;
    return depth > hit->distance && record(&meeting, gap.point, gap.normal, depth, hit);
}
