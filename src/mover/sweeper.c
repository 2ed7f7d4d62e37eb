#include "mover/sweeper.h"

CapsuleSweeper sweeper_make(Mover *mover, const MoverSettings *settings, const amble_collision *collision,
                            const MoverIntent *intent)
{
    // The margin lets a ramp built at exactly the limit count as ground despite rounding.
    return (CapsuleSweeper){mover,      settings, collision, intent, cosine(settings->slope_limit) - 1e-4f,
                            EVERY_BODY, 0};
}

Capsule sweeper_core(const CapsuleSweeper *sweeper, Point position)
{
    const Capsule capsule = mover_capsule(sweeper->mover, sweeper->settings);
    position.y += SWEEPER_SKIN;
    return (Capsule){position, capsule.radius - SWEEPER_SKIN, capsule.height - 2 * SWEEPER_SKIN};
}

static bool cast_against_others(const CapsuleSweeper *sweeper, Capsule core, Vec3 travel, Hit *hit)
{
    const NearBodies *bodies = &sweeper->mover->bodies;
    bool found = collision_sweep_body(sweeper->collision, 0, core, travel, hit);
    for (const NearBody *body = bodies->list; body < bodies->list + bodies->count; body++) {
        Hit other;
        if (body->number != sweeper->filtered_body &&
            collision_sweep_body(sweeper->collision, body->number, core, travel, &other) &&
            (!found || other.distance < hit->distance)) {
            *hit = other;
            found = true;
        }
    }
    return found;
}

bool sweeper_cast(const CapsuleSweeper *sweeper, Point position, Vec3 travel, Hit *hit)
{
    const Capsule core = sweeper_core(sweeper, position);
    if (sweeper->filter == EVERY_BODY)
        return collision_sweep(sweeper->collision, core, travel, hit);
    return sweeper->filter == ONE_BODY
               ? collision_sweep_body(sweeper->collision, sweeper->filtered_body, core, travel, hit)
               : cast_against_others(sweeper, core, travel, hit);
}

float sweeper_sweep(const CapsuleSweeper *sweeper, Point *position, Vec3 travel, Hit *hit)
{
    const float length = vec3_length(travel);
    if (length < 1e-7f)
        return 1;
    const Vec3 direction = vec3_scale(travel, 1 / length);
    const Vec3 reach = vec3_scale(direction, length + 2 * SWEEPER_SKIN);
    float fraction = 1;
    if (sweeper_cast(sweeper, *position, reach, hit)) {
        const float approach = maximum(-vec3_dot(direction, hit->normal), 0.05f);
        fraction = clamp((hit->distance - SWEEPER_SKIN / approach) / length, 0, 1);
    }
    *position = point_add(*position, vec3_scale(travel, fraction));
    return fraction;
}

Vec3 slide_along(Vec3 motion, Vec3 normal)
{
    return vec3_dot(motion, normal) < 0 ? vec3_reject(motion, normal) : motion;
}
