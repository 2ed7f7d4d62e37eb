// Depenetration: gets the capsule out of what it overlaps.
#include "mover/sweeper.h"

#include "base/memory.h"

static const int PUSH_LIMIT = 6; ///< Overlaps to push out of, one after another.

/// In a search for room, each ring is twice as far as the last: from a quarter of the radius to 32 times it.
static const int SEARCH_RINGS = 8;

/// Whether the capsule's middle can go straight to a position, so that no escape is through a wall.
static bool is_in_sight(const CapsuleSweeper *sweeper, Point position)
{
    const Capsule capsule = mover_capsule(sweeper->mover, sweeper->settings);
    const Point middle = point_raise(capsule.bottom, capsule.height / 2);
    Hit hit;
    return !collision_ray(sweeper->collision, middle, point_sub(position, capsule.bottom), &hit);
}

/// Returns true if the position ends up clear.
static bool push_out(const CapsuleSweeper *sweeper, Point *position)
{
    Hit overlap;
    for (int i = 0; collision_overlap(sweeper->collision, sweeper_core(sweeper, *position), &overlap); i++) {
        if (i == PUSH_LIMIT)
            return false;
        *position = point_add(*position, vec3_scale(overlap.normal, overlap.distance + SWEEPER_SKIN));
    }
    return true;
}

/// Tries positions further and further away.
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
            if (push_out(sweeper, position) && (through_walls || is_in_sight(sweeper, *position)))
                return true;
        }
        distance *= 2;
    }
    return false;
}

/// Pushes the capsule out along the overlaps' normals, if that is no further than `furthest`.
static bool step_out(const CapsuleSweeper *sweeper, float furthest, Point *position)
{
    *position = sweeper->mover->position;
    return push_out(sweeper, position) &&
           vec3_length(point_sub(*position, sweeper->mover->position)) <= furthest &&
           is_in_sight(sweeper, *position);
}

static bool duck_out(const CapsuleSweeper *sweeper, float furthest, Point *position)
{
    Mover *mover = sweeper->mover;
    if (mover->crouched)
        return false;
    mover->crouched = true;
    mover->crouched = step_out(sweeper, furthest, position);
    return mover->crouched;
}

bool sweeper_escape(const CapsuleSweeper *sweeper, float furthest, Hit *overlap)
{
    Mover *mover = sweeper->mover;
    Point position = mover->position;
    if (!collision_overlap(sweeper->collision, sweeper_core(sweeper, position), overlap))
        return true;
    // A capsule that is squeezed stays where it is. One that has just been placed has no side of a wall that
    // it belongs on, and one that is suddenly buried has at least to be dug out.
    const bool is_buried = furthest == INFINITY && overlap->distance > sweeper->settings->radius;
    const bool escaped =
        step_out(sweeper, furthest, &position) || duck_out(sweeper, furthest, &position) ||
        ((is_buried || mover->just_teleported) && search_for_room(sweeper, false, &position)) ||
        (mover->just_teleported && search_for_room(sweeper, true, &position));
    if (escaped)
        mover->position = position;
    return escaped;
}
