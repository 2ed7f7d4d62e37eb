#include "locomotion/ground_probe.h"

#include "module/draw.h"

static const float STEEPEST_STAIRS = 0.8f; ///< Rise over run. A probe reaches this far up and down.
static const float LEAST_EDGE = 0.035f;    ///< A typical adult's metres. A smaller change of height is none.
static const int EDGE_BISECTIONS = 4;      ///< They find an edge under a foot to within 2 cm.

/// Whether a point that is more than a step above `level` is behind a face that is taller than a step.
/// Stairs may lead as high, but the capsule will stop at a ledge, so no foot is bound for its top.
static bool is_on_ledge(const Tick *tick, Point point, float level)
{
    const Point bottom = tick->mover->position;
    const float step = tick->mover_settings->step_height;
    const Vec3 there = point_sub(point, bottom);
    Hit face;
    if (!tick_is_grounded(tick) || there.y <= level + step ||
        !collision_ray(tick->collision, point_add(bottom, vec3(0, level + step, 0)), vec3_flat(there),
                       &face) ||
        mover_can_walk_on(tick->mover_settings, face.normal))
        return false;
    const Vec3 out = vec3_scale(vec3_flat(face.normal), LEAST_EDGE * tick->rig->metrics.size);
    const float above = there.y - level;
    Hit top;
    Hit foot;
    return collision_ray(tick->collision, point_add(face.point, vec3(-out.x, above, -out.z)),
                         vec3(0, -above, 0), &top) &&
           !collision_ray(tick->collision, point_add(top.point, vec3_scale(out, 2)), vec3(0, -step, 0),
                          &foot);
}

GroundProbe ground_probe(const Tick *tick, Vec3 position)
{
    const Mover *mover = tick->mover;
    const Ground *ground = &mover->ground;
    const float level = tick_is_grounded(tick) ? (float)(ground->height - mover->position.y) : 0;
    position.y = plane_height(vec3(0, level * ground->normal.y, 0), ground->normal, position);
    GroundProbe probe = {position, ground->normal, ground->body, ground->surface, tick->skip_cosmetic_queries,
                         false};
    if (tick->skip_cosmetic_queries)
        return probe;
    const float step = tick->mover_settings->step_height + LEAST_EDGE * tick->rig->metrics.size;
    const float reach = maximum(step, step / 2 + STEEPEST_STAIRS * vec3_length(vec3_flat(position)));
    const Vec3 top = vec3_add_scaled(position, VEC3_UP, reach);
    Hit hit;
    probe.is_void = !collision_ray(tick->collision, point_add(mover->position, top), vec3(0, -2 * reach, 0), &hit);
    if (probe.is_void || !mover_can_walk_on(tick->mover_settings, hit.normal) ||
        is_on_ledge(tick, hit.point, level))
        return probe;
    position.y = top.y - hit.distance;
    draw_line(tick, AMBLE_VIEW_FEET, position, vec3_add_scaled(position, hit.normal, step / 4), COLOR_BLUE);
    return (GroundProbe){position, hit.normal, hit.body, hit.surface, true, false};
}

bool ground_is_even(const Tick *tick, const GroundProbe *a, const GroundProbe *b)
{
    if (!a->found || !b->found)
        return a->found == b->found;
    const float by_a = plane_height(a->point, a->normal, b->point) - b->point.y;
    const float by_b = a->point.y - plane_height(b->point, b->normal, a->point);
    return by_a * by_b <= 0 || minimum(fabsf(by_a), fabsf(by_b)) < LEAST_EDGE * tick->rig->metrics.size;
}

GroundEdge ground_find_edge(const Tick *tick, const GroundProbe *from, Vec3 to)
{
    GroundEdge edge = {0, 1};
    for (int i = 0; i < EDGE_BISECTIONS; i++) {
        const float middle = (edge.before + edge.after) / 2;
        const GroundProbe probe = ground_probe(tick, vec3_lerp(from->point, to, middle));
        *(ground_is_even(tick, from, &probe) ? &edge.before : &edge.after) = middle;
    }
    return edge;
}
