#include "world/walker.h"

#include "base/memory.h"

enum {
    PUSH_LIMIT = 6,   ///< Overlaps to push out of, one after another, before searching for room.
    SEARCH_RINGS = 8, ///< Each is twice as far as the last, from a quarter of the radius to 32 times it.
};

Walker walker_make(Mover *mover, const MoverSettings *settings, const amble_collision *collision,
                   const MoverIntent *intent)
{
    // The margin lets a ramp built at exactly the limit count as ground despite rounding.
    return (Walker){mover, settings, collision, intent, cosine(settings->slope_limit) - 1e-4f};
}

Capsule mover_capsule(const Mover *mover, const MoverSettings *settings)
{
    const float height =
        mover->crouched ? minimum(settings->crouched_height, settings->height) : settings->height;
    return (Capsule){mover->position, settings->radius, maximum(height, 2 * settings->radius)};
}

Capsule walker_core(const Walker *walker, Point position)
{
    const Capsule capsule = mover_capsule(walker->mover, walker->settings);
    position.y += WALKER_SKIN;
    return (Capsule){position, capsule.radius - WALKER_SKIN, capsule.height - 2 * WALKER_SKIN};
}

float walker_sweep(const Walker *walker, Point *position, Vec3 travel, Hit *hit)
{
    const float length = vec3_length(travel);
    if (length < 1e-7f)
        return 1;
    const Vec3 direction = vec3_scale(travel, 1 / length);
    const Vec3 reach = vec3_scale(direction, length + 2 * WALKER_SKIN);
    float share = 1;
    if (collision_sweep(walker->collision, walker_core(walker, *position), reach, hit)) {
        const float approach = maximum(-vec3_dot(direction, hit->normal), 0.05f);
        share = clamp((hit->distance - WALKER_SKIN / approach) / length, 0, 1);
    }
    *position = point_add(*position, vec3_scale(travel, share));
    return share;
}

Vec3 slide_along(Vec3 motion, Vec3 normal)
{
    return vec3_dot(motion, normal) < 0 ? vec3_reject(motion, normal) : motion;
}

/// Whether the capsule's middle can go straight to a position, so that no escape is through a wall.
static bool is_in_sight(const Walker *walker, Point position)
{
    const Capsule capsule = mover_capsule(walker->mover, walker->settings);
    const Point middle = point_add(capsule.bottom, vec3(0, capsule.height / 2, 0));
    Hit hit;
    return !collision_ray(walker->collision, middle, point_sub(position, capsule.bottom), &hit);
}

/// Returns true if the position ends up clear.
static bool push_out(const Walker *walker, Point *position, Hit overlap)
{
    for (int i = 0; i < PUSH_LIMIT; i++) {
        *position = point_add(*position, vec3_scale(overlap.normal, overlap.distance + WALKER_SKIN));
        if (!collision_overlap(walker->collision, walker_core(walker, *position), &overlap))
            return true;
    }
    return false;
}

/// For a capsule that is squeezed from both sides or buried: tries places further and further away.
static bool search_for_room(const Walker *walker, bool through_walls, Point *position)
{
    static const Vec3 directions[] = {
        {0, 1, 0},       {1, 0, 0},        {-1, 0, 0},       {0, 0, 1},         {0, 0, -1},
        {0.7f, 0, 0.7f}, {-0.7f, 0, 0.7f}, {0.7f, 0, -0.7f}, {-0.7f, 0, -0.7f},
    };
    float distance = walker->settings->radius / 4;
    for (int ring = 0; ring < SEARCH_RINGS; ring++) {
        for (int i = 0; i < COUNT_OF(directions); i++) {
            *position = point_add(walker->mover->position, vec3_scale(directions[i], distance));
            Hit overlap;
            const bool clear =
                !collision_overlap(walker->collision, walker_core(walker, *position), &overlap) ||
                push_out(walker, position, overlap);
            if (clear && (through_walls || is_in_sight(walker, *position)))
                return true;
        }
        distance *= 2;
    }
    return false;
}

bool walker_escape(const Walker *walker)
{
    Point position = walker->mover->position;
    Hit overlap;
    if (!collision_overlap(walker->collision, walker_core(walker, position), &overlap))
        return true;
    // Only a capsule that has just been placed has no side of a wall that it belongs on.
    const bool escaped = (push_out(walker, &position, overlap) && is_in_sight(walker, position)) ||
                         search_for_room(walker, false, &position) ||
                         (walker->mover->just_placed && search_for_room(walker, true, &position));
    if (escaped)
        walker->mover->position = position;
    return escaped;
}
