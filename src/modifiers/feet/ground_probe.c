#include "modifiers/feet/ground_probe.h"

#include "module/draw.h"

// Fractions of the leg's length.
static const float REACH = 0.8f;        ///< How far a ray reaches above and below the capsule's ground.
static const float LEAST_REACH = 0.35f; ///< Its reach beyond the steepest stairs, for a far probe.
static const float HEEL_LENGTH = 0.07f; ///< Behind the ankle.
static const float BALL_MARGIN = 0.03f; ///< How far onto a tread the ball has to be.
static const float LEAST_EDGE = 0.04f;  ///< A smaller change of height is no step.

static const int EDGE_BISECTIONS = 4;

static float leg_length(const Tick *tick)
{
    return tick->rig->metrics.legs[SIDE_LEFT].length;
}

static bool is_walkable(const Tick *tick, Vec3 normal)
{
    const float limit = tick->mover_settings->slope_limit + 5 * DEGREES;
    return normal.y >= 1 - square(limit) / 4 || normal.y >= cosine(limit); // The first is a quick bound.
}

/// Whether a position that is more than a step above `level` is behind a face that is taller than a step.
/// Stairs may lead as high, but the capsule will stop at a ledge, so no foot is bound for its top.
static bool is_on_ledge(const Tick *tick, Point position, float level)
{
    const Point bottom = tick->mover->position;
    const float step = tick->mover_settings->step_height;
    const Vec3 there = point_sub(position, bottom);
    Hit face;
    if (!tick_is_grounded(tick) || there.y <= level + step ||
        !collision_ray(tick->collision, point_add(bottom, vec3(0, level + step, 0)), vec3_flat(there),
                       &face) ||
        is_walkable(tick, face.normal))
        return false;
    const Vec3 out = vec3_scale(vec3_flat(face.normal), BALL_MARGIN * leg_length(tick));
    const float above = there.y - level;
    Hit top;
    Hit foot;
    return collision_ray(tick->collision, point_add(face.point, vec3(-out.x, above, -out.z)),
                         vec3(0, -above, 0), &top) &&
           !collision_ray(tick->collision, point_add(top.point, vec3_scale(out, 2)), vec3(0, -step, 0),
                          &foot);
}

FootProbe ground_probe(const Tick *tick, Vec3 position)
{
    const Mover *mover = tick->mover;
    const float level = tick_is_grounded(tick) ? (float)(mover->ground.height - mover->position.y) : 0;
    const float expected = plane_height(vec3(0, level, 0), mover->ground.normal, position);
    const float reach = maximum(REACH * leg_length(tick), STEEPEST_STAIRS * vec3_length(vec3_flat(position)) +
                                                              LEAST_REACH * leg_length(tick));
    const Vec3 top = {position.x, expected + reach, position.z};
    const Vec3 down = {0, -2 * reach, 0};
    Hit hit;
    if (tick->skip_cosmetic_queries ||
        !collision_ray(tick->collision, point_add(mover->position, top), down, &hit) ||
        !is_walkable(tick, hit.normal) || is_on_ledge(tick, hit.point, level))
        return (FootProbe){{position.x, expected, position.z},
                           mover->ground.normal,
                           mover->ground.body,
                           mover->ground.surface,
                           false};
    const Vec3 point = {position.x, top.y - hit.distance, position.z};
    draw_line(tick, AMBLE_VIEW_FEET, point, vec3_add_scaled(point, hit.normal, 0.1f), COLOR_BLUE);
    return (FootProbe){point, hit.normal, hit.body, hit.surface, true};
}

/// Whether there is no step between two probes. A change of slope is not one.
static bool is_even(const Tick *tick, const FootProbe *a, const FootProbe *b)
{
    const float by_a = plane_height(a->point, a->normal, b->point) - b->point.y;
    const float by_b = a->point.y - plane_height(b->point, b->normal, a->point);
    return by_a * by_b <= 0 || minimum(fabsf(by_a), fabsf(by_b)) < LEAST_EDGE * leg_length(tick);
}

Vec3 find_foothold(const Tick *tick, const LegMetrics *leg, Vec3 position, Vec3 forward)
{
    const float heel = -HEEL_LENGTH * leg->length;
    const float tip = foot_length(leg);
    const FootProbe behind = ground_probe(tick, vec3_add_scaled(position, forward, heel));
    const FootProbe ahead = ground_probe(tick, vec3_add_scaled(position, forward, tip));
    if (is_even(tick, &behind, &ahead))
        return vec3_lerp(behind.point, ahead.point, heel / (heel - tip));

    float near = heel;
    float far = tip;
    for (int i = 0; i < EDGE_BISECTIONS; i++) {
        const float middle = (near + far) / 2;
        const FootProbe probe = ground_probe(tick, vec3_add_scaled(position, forward, middle));
        *(is_even(tick, &behind, &probe) ? &near : &far) = middle;
    }
    // Going up, the heel may overhang; going down, the toes may.
    const bool rises = ahead.point.y > behind.point.y;
    const float margin = BALL_MARGIN * leg->length;
    const float back = minimum(near - (rises ? tip : leg->ball.z + margin), 0);
    const float on = maximum(far - (rises ? leg->ball.z - margin : heel), 0);
    const FootProbe *ground = on < -back ? &ahead : &behind;
    Vec3 found = vec3_add_scaled(position, forward, on < -back ? on : back);
    found.y = plane_height(ground->point, ground->normal, found);
    return found;
}

Vec3 foot_wall_push(const Tick *tick, Vec3 point)
{
    const Vec3 from = {0, mover_capsule(tick->mover, tick->mover_settings).height / 2, 0};
    const Vec3 travel = vec3_sub(point, from);
    Hit hit;
    if (tick->skip_cosmetic_queries ||
        !collision_ray(tick->collision, point_add(tick->mover->position, from), travel, &hit) ||
        is_walkable(tick, hit.normal))
        return VEC3_ZERO;
    const FootProbe top = ground_probe(tick, point);
    if (top.found && top.point.y > point.y && top.point.y - point.y < tick->mover_settings->step_height)
        return VEC3_ZERO; // A riser, which the foot goes over.
    const Vec3 out = vec3_flat(hit.normal);
    const float depth = -vec3_dot(vec3_sub(travel, vec3_limit(travel, hit.distance)), hit.normal);
    return vec3_scale(out, depth / maximum(vec3_dot(out, out), 0.25f));
}
