#include "mover/sweeper.h"

#include "base/memory.h"

static const int PUSH_LIMIT = 6; ///< Overlaps to push out of, one after another, before searching for room.
static const int SEARCH_RINGS =
    8; ///< Each is twice as far as the last, from a quarter of the radius to 32 times it.

CapsuleSweeper sweeper_make(Mover *mover, const MoverSettings *settings, const amble_collision *collision,
                            const MoverIntent *intent)
{
    // The margin lets a ramp built at exactly the limit count as ground despite rounding.
    return (CapsuleSweeper){mover, settings, collision, intent, cosine(settings->slope_limit) - 1e-4f};
}

Capsule sweeper_core(const CapsuleSweeper *sweeper, Point position)
{
    const Capsule capsule = mover_capsule(sweeper->mover, sweeper->settings);
    position.y += SWEEPER_SKIN;
    return (Capsule){position, capsule.radius - SWEEPER_SKIN, capsule.height - 2 * SWEEPER_SKIN};
}

float sweeper_sweep(const CapsuleSweeper *sweeper, Point *position, Vec3 travel, Hit *hit)
{
    const float length = vec3_length(travel);
    if (length < 1e-7f)
        return 1;
    const Vec3 direction = vec3_scale(travel, 1 / length);
    const Vec3 reach = vec3_scale(direction, length + 2 * SWEEPER_SKIN);
    float fraction = 1;
    if (collision_sweep(sweeper->collision, sweeper_core(sweeper, *position), reach, hit)) {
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

/// Whether the capsule's middle can go straight to a position, so that no escape is through a wall.
static bool is_in_sight(const CapsuleSweeper *sweeper, Point position)
{
    const Capsule capsule = mover_capsule(sweeper->mover, sweeper->settings);
    const Point middle = point_raise(capsule.bottom, capsule.height / 2);
    Hit hit;
    return !collision_ray(sweeper->collision, middle, point_sub(position, capsule.bottom), &hit);
}

/// Returns true if the position ends up clear.
static bool push_out(const CapsuleSweeper *sweeper, Point *position, Hit overlap)
{
    for (int i = 0; i < PUSH_LIMIT; i++) {
        *position = point_add(*position, vec3_scale(overlap.normal, overlap.distance + SWEEPER_SKIN));
        if (!collision_overlap(sweeper->collision, sweeper_core(sweeper, *position), &overlap))
            return true;
    }
    return false;
}

/// For a capsule that is squeezed from both sides or buried: tries positions further and further away.
static bool search_for_room(const CapsuleSweeper *sweeper, bool through_walls, Point *position)
{
    static const Vec3 directions[] = {
        {0, 1, 0},       {1, 0, 0},        {-1, 0, 0},       {0, 0, 1},         {0, 0, -1},
        {0.7f, 0, 0.7f}, {-0.7f, 0, 0.7f}, {0.7f, 0, -0.7f}, {-0.7f, 0, -0.7f},
    };
    float distance = sweeper->settings->radius / 4;
    for (int ring = 0; ring < SEARCH_RINGS; ring++) {
        for (int i = 0; i < COUNT_OF(directions); i++) {
            *position = point_add(sweeper->mover->position, vec3_scale(directions[i], distance));
            Hit overlap;
            const bool clear =
                !collision_overlap(sweeper->collision, sweeper_core(sweeper, *position), &overlap) ||
                push_out(sweeper, position, overlap);
            if (clear && (through_walls || is_in_sight(sweeper, *position)))
                return true;
        }
        distance *= 2;
    }
    return false;
}

bool sweeper_escape(const CapsuleSweeper *sweeper)
{
    Point position = sweeper->mover->position;
    Hit overlap;
    if (!collision_overlap(sweeper->collision, sweeper_core(sweeper, position), &overlap))
        return true;
    // Only a capsule that has just been placed has no side of a wall that it belongs on.
    const bool escaped = (push_out(sweeper, &position, overlap) && is_in_sight(sweeper, position)) ||
                         search_for_room(sweeper, false, &position) ||
                         (sweeper->mover->just_teleported && search_for_room(sweeper, true, &position));
    if (escaped)
        sweeper->mover->position = position;
    return escaped;
}
