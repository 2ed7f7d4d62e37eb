// Tests of queries against single shapes.
#include "support/check.h"
#include "world/shape.h"

// The reference knows only the distance from a point to a shape, and searches for everything else.

static float distance_to_edge(Vec3 point, Vec3 from, Vec3 to)
{
    const Vec3 edge = vec3_sub(to, from);
    const float fraction = clamp(vec3_dot(vec3_sub(point, from), edge) / vec3_dot(edge, edge), 0, 1);
    return vec3_distance(point, vec3_lerp(from, to, fraction));
}

static float distance_to_shape(const Shape *shape, Vec3 point)
{
    if (shape->is_box) {
        const Vec3 local = quat_unrotate(shape->box.rotation, vec3_sub(point, shape->box.center));
        const Vec3 out = vec3_sub(vec3_absolute(local), shape->box.half);
        return vec3_length(vec3(maximum(out.x, 0), maximum(out.y, 0), maximum(out.z, 0)));
    }
    const Vec3 *corners = shape->triangle.corners;
    float nearest = INFINITY;
    int inside = 0;
    for (int i = 0; i < 3; i++) {
        const Vec3 next = corners[(i + 1) % 3];
        nearest = minimum(nearest, distance_to_edge(point, corners[i], next));
        inside += vec3_dot(vec3_cross(vec3_sub(corners[i], point), vec3_sub(next, point)),
                           shape->triangle.normal) > 0;
    }
    return inside == 3 ? fabsf(vec3_dot(vec3_sub(point, corners[0]), shape->triangle.normal)) : nearest;
}

/// The least distance over a start, plus any fraction of each of `count` ways. It is convex in every
/// fraction.
static float least_distance(const Shape *shape, Vec3 start, const Vec3 *ways, int count)
{
    if (count == 0)
        return distance_to_shape(shape, start);
    const float golden = 0.618034f;
    float low = 0;
    float high = 1;
    float best = golden;
    float least = least_distance(shape, vec3_add_scaled(start, ways[0], best), ways + 1, count - 1);
    for (int i = 0; i < 26; i++) {
        const float fraction = lerp(best, best - low > high - best ? low : high, 1 - golden);
        const float distance =
            least_distance(shape, vec3_add_scaled(start, ways[0], fraction), ways + 1, count - 1);
        if (distance < least) {
            *(fraction < best ? &high : &low) = best;
            best = fraction;
            least = distance;
        } else {
            *(fraction < best ? &low : &high) = fraction;
        }
    }
    return least;
}

/// Half of all vectors lie on a coarse grid, which makes parallel edges, level faces and exact ties.
static Vec3 random_position(Random *random, float extent, bool on_grid)
{
    const Vec3 v = random_vec3(random, extent);
    return on_grid ? vec3(roundf(v.x), roundf(v.y), roundf(v.z)) : v;
}

static Shape random_shape(Random *random, bool on_grid)
{
    Shape shape = {.is_box = random_below(random, 2)};
    if (shape.is_box) {
        shape.box.center = random_position(random, 1, on_grid);
        shape.box.half = vec3_absolute(random_position(random, 1.5f, on_grid));
        shape.box.rotation = on_grid ? QUAT_IDENTITY : random_quat(random);
        return shape;
    }
    for (;;) {
        Vec3 corners[3];
        for (int i = 0; i < 3; i++)
            corners[i] = random_position(random, 2, on_grid);
        if (!on_grid && random_below(random, 4) == 0) // A sliver.
            corners[2] = vec3_add(vec3_lerp(corners[0], corners[1], 0.3f), random_vec3(random, 0.003f));
        if (triangle_make(corners[0], corners[1], corners[2], &shape.triangle))
            return shape;
    }
}

static Probe random_probe(Random *random, bool on_grid)
{
    Probe probe = {.start = point_add((Point){0}, random_position(random, 3, on_grid))};
    probe.axis = random_below(random, 8) ? random_position(random, 1, on_grid) : VEC3_ZERO;
    probe.radius = random_range(random, 0.05f, 0.6f);
    probe.direction = vec3_direction(
        point_sub(point_add((Point){0}, random_position(random, 1.4f, on_grid)), probe.start), VEC3_UP);
    return probe;
}

Test(shape, sweeps_agree_with_a_search)
{
    Random random = {1};
    int hits = 0;
    for (int i = 0; i < 4000; i++) {
        const Shape shape = random_shape(&random, i % 2);
        const Probe probe = random_probe(&random, i % 2);
        const Vec3 start = point_sub(probe.start, (Point){0});
        if (least_distance(&shape, start, &probe.axis, 1) < probe.radius + 1e-3f)
            continue;
        Hit hit = {.distance = 4};
        const bool found = shape_sweep(&shape, &probe, &hit);
        const Vec3 ways[2] = {vec3_scale(probe.direction, hit.distance), probe.axis};
        CHECK(least_distance(&shape, start, ways, 2) > probe.radius - 1e-4f);
        if (!found)
            continue;
        hits++;
        const Vec3 end = vec3_add(start, ways[0]);
        const Vec3 point = point_sub(hit.point, (Point){0});
        const Vec3 on_axis = vec3_add_scaled(point, hit.normal, probe.radius);
        CHECK_NEAR(least_distance(&shape, end, &probe.axis, 1), probe.radius, 1e-4);
        CHECK_NEAR(distance_to_shape(&shape, point), 0, 1e-4);
        CHECK_NEAR(distance_to_edge(on_axis, end, vec3_add(end, probe.axis)), 0, 2e-3);
    }
    CHECK(hits > 1000);
}

Test(shape, overlaps_agree_with_a_search_and_say_how_to_get_clear)
{
    Random random = {2};
    int deep = 0;
    for (int i = 0; i < 30000; i++) {
        const Shape shape = random_shape(&random, i % 2);
        const Probe probe = random_probe(&random, i % 2);
        const Vec3 start = point_sub(probe.start, (Point){0});
        const float distance = least_distance(&shape, start, &probe.axis, 1);
        Hit hit = {0};
        const bool found = shape_overlap(&shape, &probe, &hit);
        deep += distance < 1e-4f;
        if (distance >= 1e-4f)
            CHECK_NEAR(hit.distance, maximum(probe.radius - distance, 0), 1e-4);
        const Vec3 clear = found ? vec3_add_scaled(start, hit.normal, hit.distance) : start;
        CHECK(least_distance(&shape, clear, &probe.axis, 1) > probe.radius - 1e-4f);
    }
    CHECK(deep > 500);
}

Test(shape, rays_agree_with_a_search)
{
    Random random = {3};
    int hits = 0;
    for (int i = 0; i < 20000; i++) {
        const Shape shape = random_shape(&random, false);
        const Probe probe = random_probe(&random, false);
        const Vec3 start = point_sub(probe.start, (Point){0});
        Hit hit = {.distance = 5};
        const bool found = shape_ray(&shape, &probe, &hit);
        if (distance_to_shape(&shape, start) == 0) {
            CHECK(!found);
        } else if (found) {
            hits++;
            const Vec3 point = vec3_add_scaled(start, probe.direction, hit.distance);
            CHECK_VEC3(point_sub(hit.point, (Point){0}), point, 1e-5);
            CHECK_NEAR(distance_to_shape(&shape, vec3_add_scaled(point, hit.normal, 0.1f)), 0.1, 1e-4);
            CHECK(vec3_dot(hit.normal, probe.direction) < 0);
        } else {
            const Vec3 way = vec3_scale(probe.direction, 5);
            CHECK(least_distance(&shape, start, &way, 1) > (shape.is_box ? 0 : 2e-5f));
        }
    }
    CHECK(hits > 2000);
}

Test(shape, a_capsule_that_overlaps_may_leave_but_not_go_deeper)
{
    const Shape box = {.box = {VEC3_ZERO, VEC3_ONE, QUAT_IDENTITY}, .is_box = true};
    Probe probe = {.start = {1.2, 0, 0}, .axis = VEC3_UP, .radius = 0.3f, .direction = VEC3_LEFT};
    Hit hit = {.distance = 1};
    CHECK(!shape_sweep(&box, &probe, &hit));
    probe.direction = VEC3_FORWARD;
    CHECK(!shape_sweep(&box, &probe, &hit));
    probe.direction = vec3(-1, 0, 0);
    CHECK(shape_sweep(&box, &probe, &hit) && hit.distance == 0);
}
