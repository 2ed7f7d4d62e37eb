#include "locomotion/ground_probe.h"

#include "module/draw.h"

static const float LEAST_EDGE = 0.035f; ///< A typical adult's metres. A smaller change of height is none.
static const int EDGE_BISECTIONS = 4;   ///< They find an edge under a foot to within 2 cm.

GroundProbe ground_probe(const Tick *tick, Vec3 position)
{
    const Mover *mover = tick->mover;
    const Ground *ground = &mover->ground;
    const float level = tick_is_grounded(tick) ? (float)(ground->height - mover->position.y) : 0;
    const float own = plane_height(vec3(0, level * ground->normal.y, 0), ground->normal, position);
    const float step = tick->mover_settings->step_height + LEAST_EDGE * tick->rig->metrics.size;
    const Vec3 top = {position.x, maximum(position.y, own) + step, position.z};
    const Vec3 down = {0, -fabsf(position.y - own) - 2 * step, 0};
    Hit hit;
    if (tick->skip_cosmetic_queries ||
        !collision_ray(tick->collision, point_add(mover->position, top), down, &hit) ||
        !mover_can_walk_on(tick->mover_settings, hit.normal))
        return (GroundProbe){{position.x, own, position.z},
                             ground->normal,
                             ground->body,
                             ground->surface,
                             tick->skip_cosmetic_queries};
    position.y = top.y - hit.distance;
    draw_line(tick, AMBLE_VIEW_FEET, position, vec3_add_scaled(position, hit.normal, step / 4), COLOR_BLUE);
    return (GroundProbe){position, hit.normal, hit.body, hit.surface, true};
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
