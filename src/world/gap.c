// Closest points between a segment and a convex shape.
#include "world/shape.h"

/// Nearer than this, in metres, the line between two points gives no usable direction.
static const float TOUCHING = 1e-5f;

/// Whether a point is outside the wall that stands on an edge, along the normal.
static inline unsigned is_outside(Vec3 from, Vec3 to, Vec3 normal, Vec3 point)
{
    return vec3_dot(vec3_cross(vec3_sub(to, from), vec3_sub(point, from)), normal) < 0;
}

/// A bit for each edge that has the point outside, by the corner that it ends at.
static unsigned edges_outside(const Triangle *triangle, Vec3 point)
{
    const Vec3 *corners = triangle->corners;
    return is_outside(corners[2], corners[0], triangle->normal, point) |
           is_outside(corners[0], corners[1], triangle->normal, point) << 1 |
           is_outside(corners[1], corners[2], triangle->normal, point) << 2;
}

/// Whether the segment's start is its nearest point to all of the triangle, as a capsule's is to the ground.
static bool lies_behind(const Triangle *triangle, Vec3 start, Vec3 axis)
{
    const Vec3 *corners = triangle->corners;
    return maximum(maximum(vec3_dot(corners[0], axis), vec3_dot(corners[1], axis)),
                   vec3_dot(corners[2], axis)) <= vec3_dot(start, axis);
}

/// The parameter, from 0 to 1, at which a segment from the origin is nearest to a point.
static float nearest_parameter(Vec3 segment, Vec3 point)
{
    const float length_squared = vec3_dot(segment, segment);
    return length_squared > 0 ? clamp(vec3_dot(point, segment) / length_squared, 0, 1) : 0;
}

/// The point of an edge that is nearest to the segment, and the vector from there to the segment.
static Vec3 nearest_on_edge(Vec3 corner, Vec3 edge, Vec3 start, Vec3 axis, Vec3 *separation)
{
    const Vec3 offset = vec3_sub(corner, start);
    const Vec3 across = vec3_cross(axis, edge);
    const float skew = vec3_dot(across, across);
    // Where the two lines come nearest; then each parameter in turn is made the best for the other.
    const float guess = skew > 0 ? clamp(vec3_dot(vec3_cross(offset, edge), across) / skew, 0, 1) : 0;
    const float on_edge = nearest_parameter(edge, vec3_sub(vec3_scale(axis, guess), offset));
    const Vec3 nearest = vec3_add_scaled(offset, edge, on_edge);
    *separation = vec3_sub(vec3_scale(axis, nearest_parameter(axis, nearest)), nearest);
    return vec3_add(start, nearest);
}

/// nearest_on_edge for a segment with no length.
static Vec3 nearest_to_point(Vec3 corner, Vec3 edge, Vec3 point, Vec3 *separation)
{
    const Vec3 offset = vec3_sub(point, corner);
    *separation = vec3_add_scaled(offset, edge, -nearest_parameter(edge, offset));
    return vec3_sub(point, *separation);
}

Gap gap_to_triangle(const Triangle *triangle, Vec3 start, Vec3 axis)
{
    // Heights are over the plane, on the side where the segment's middle is.
    const Vec3 *corners = triangle->corners;
    const Vec3 offset = vec3_sub(start, corners[0]);
    const bool behind = vec3_dot(vec3_add_scaled(offset, axis, 0.5f), triangle->normal) < 0;
    const Vec3 normal = vec3_scale(triangle->normal, behind ? -1.0f : 1.0f);
    const float start_height = vec3_dot(offset, normal);
    const float rise = vec3_dot(axis, normal);
    const float lowest = start_height + minimum(rise, 0);

    const float t = rise != 0 ? clamp(-start_height / rise, 0, 1) : 0;
    const Vec3 nearest = vec3_add_scaled(start, axis, t);
    const unsigned outside = edges_outside(triangle, nearest);
    if (!outside)
        return (Gap){vec3_add_scaled(nearest, normal, -maximum(lowest, 0)), normal, lowest};

    const bool is_point = t == 0 && lies_behind(triangle, start, axis);
    Gap gap = {0};
    float least_squared = INFINITY;
    for (int i = 0, last = 2; i < 3; last = i++) {
        if (is_point && !(outside >> i & 1))
            continue;
        const Vec3 edge = vec3_sub(corners[i], corners[last]);
        Vec3 separation;
        const Vec3 point = is_point ? nearest_to_point(corners[last], edge, start, &separation)
                                    : nearest_on_edge(corners[last], edge, start, axis, &separation);
        if (vec3_dot(separation, separation) < least_squared) {
            least_squared = vec3_dot(separation, separation);
            gap = (Gap){point, separation, 0};
        }
    }
    const float distance = sqrtf(least_squared);
    if (distance < TOUCHING)
        return (Gap){gap.point, normal, lowest};
    return (Gap){gap.point, vec3_scale(gap.normal, 1 / distance), distance};
}

static Vec3 clamp_to_box(Vec3 half, Vec3 point)
{
    return vec3(clamp(point.x, -half.x, half.x), clamp(point.y, -half.y, half.y),
                clamp(point.z, -half.z, half.z));
}

/// Half the rate at which the squared distance to the box grows, at parameter t along the segment.
static float distance_slope(Vec3 half, Vec3 start, Vec3 axis, float t)
{
    const Vec3 point = vec3_add_scaled(start, axis, t);
    return vec3_dot(vec3_sub(point, clamp_to_box(half, point)), axis);
}

/// The slope never falls, and is straight between the points where the segment crosses a face's plane.
/// Narrowing down to one such piece leaves a line to solve.
static float parameter_nearest_to_box(Vec3 half, Vec3 start, Vec3 axis)
{
    float low = 0;
    float low_slope = distance_slope(half, start, axis, low);
    if (low_slope >= 0)
        return low;
    float high = 1;
    float high_slope = distance_slope(half, start, axis, high);
    if (high_slope < 0)
        return high;

    const Vec3 inverse_axis = {finite_reciprocal(axis.x), finite_reciprocal(axis.y),
                               finite_reciprocal(axis.z)};
    const Vec3 first = vec3_mul(vec3_sub(vec3_scale(half, -1), start), inverse_axis);
    const Vec3 second = vec3_mul(vec3_sub(half, start), inverse_axis);
    const float crossings[6] = {first.x, first.y, first.z, second.x, second.y, second.z};
    for (int i = 0; i < 6; i++) {
        if (crossings[i] <= low || crossings[i] >= high)
            continue;
        const float slope = distance_slope(half, start, axis, crossings[i]);
        if (slope < 0) {
            low = crossings[i];
            low_slope = slope;
        } else {
            high = crossings[i];
            high_slope = slope;
        }
    }
    return lerp(low, high, low_slope / (low_slope - high_slope));
}

/// For a segment that enters the box: the least penetration along the six separating axes.
static Gap box_penetration(Vec3 half, Vec3 start, Vec3 axis, Vec3 inside)
{
    const Vec3 middle = vec3_add_scaled(start, axis, 0.5f);
    const Vec3 candidates[6] = {VEC3_UP,
                                VEC3_LEFT,
                                VEC3_FORWARD,
                                vec3_cross(axis, VEC3_UP),
                                vec3_cross(axis, VEC3_LEFT),
                                vec3_cross(axis, VEC3_FORWARD)};
    Gap gap = {inside, VEC3_UP, -INFINITY};
    for (int i = 0; i < 6; i++) {
        const Vec3 separation = vec3_direction(candidates[i], VEC3_UP);
        const float apart = vec3_dot(middle, separation);
        const float distance =
            fabsf(apart) - vec3_dot(half, vec3_absolute(separation)) - fabsf(vec3_dot(axis, separation)) / 2;
        if (distance > gap.distance)
            gap = (Gap){inside, vec3_scale(separation, apart < 0 ? -1.0f : 1.0f), distance};
    }
    return gap;
}

Gap gap_to_box(Vec3 half, Vec3 start, Vec3 axis)
{
    const Vec3 nearest = vec3_add_scaled(start, axis, parameter_nearest_to_box(half, start, axis));
    const Vec3 point = clamp_to_box(half, nearest);
    const Vec3 separation = vec3_sub(nearest, point);
    const float distance = vec3_length(separation);
    if (distance < TOUCHING)
        return box_penetration(half, start, axis, point);
    return (Gap){point, vec3_scale(separation, 1 / distance), distance};
}
