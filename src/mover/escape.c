// Depenetration: gets the capsule out of what it overlaps.
#include "mover/sweeper.h"

#include "base/memory.h"

static const int PUSH_LIMIT = 6; ///< Overlaps to push out of, one after another.

/// In a search for room, each ring is twice as far as the last: from a quarter of the radius to 32 times it.
static const int SEARCH_RINGS = 8;

/// How far an escape may go, and that it must not be through a wall.
typedef struct Leash {
    const Point *eye; ///< The capsule's new middle must be in sight from here. NULL lets it pass walls.
    float length;     ///< Metres.
} Leash;

static Point middle_at(const CapsuleSweeper *sweeper, Point position)
{
    return point_raise(position, mover_capsule(sweeper->mover, sweeper->settings).height / 2);
}

static bool is_within(const CapsuleSweeper *sweeper, Leash leash, Point position)
{
    Hit hit;
    return vec3_length(point_sub(position, sweeper->mover->position)) <= leash.length &&
           !(leash.eye && collision_ray(sweeper->collision, *leash.eye,
                                        point_sub(middle_at(sweeper, position), *leash.eye), &hit));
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

/// Moves the capsule by `offset` and then out along the overlaps' normals, if that gets it clear.
static bool step_out(const CapsuleSweeper *sweeper, Leash leash, Vec3 offset)
{
    Point position = point_add(sweeper->mover->position, offset);
    if (!push_out(sweeper, &position) || !is_within(sweeper, leash, position))
        return false;
    sweeper->mover->position = position;
    return true;
}

/// Tries positions further and further away.
static bool search_for_room(const CapsuleSweeper *sweeper, Leash leash)
{
    static const Vec3 directions[] = {
        {0, 1, 0},       {1, 0, 0},        {-1, 0, 0},       {0, 0, 1},         {0, 0, -1},
        {0.7f, 0, 0.7f}, {-0.7f, 0, 0.7f}, {0.7f, 0, -0.7f}, {-0.7f, 0, -0.7f},
    };
    float distance = sweeper->settings->radius / 4;
    for (int ring = 0; ring < SEARCH_RINGS && distance <= leash.length; ring++) {
        for (int i = 0; i < COUNT_OF(directions); i++)
            if (step_out(sweeper, leash, vec3_scale(directions[i], distance)))
                return true;
        distance *= 2;
    }
    return false;
}

static bool duck_out(const CapsuleSweeper *sweeper, float furthest)
{
    Mover *mover = sweeper->mover;
    if (mover->crouched)
        return false;
    mover->crouched = true;
    const Point middle = middle_at(sweeper, mover->position);
    mover->crouched = step_out(sweeper, (Leash){&middle, furthest}, VEC3_ZERO);
    return mover->crouched;
}

bool sweeper_escape(const CapsuleSweeper *sweeper, float furthest, Hit *overlap)
{
    Mover *mover = sweeper->mover;
    if (!collision_overlap(sweeper->collision, sweeper_core(sweeper, mover->position), overlap))
        return true;
    const Point middle = middle_at(sweeper, mover->position);
    const Leash leash = {&middle, furthest};
    const bool is_deep = overlap->distance > sweeper->settings->radius;
    if ((is_deep && overlap->normal.y < OVERHEAD_NORMAL_Y && duck_out(sweeper, furthest)) ||
        step_out(sweeper, leash, VEC3_ZERO) || duck_out(sweeper, furthest))
        return true;
    // A capsule that is squeezed stays where it is, but one that is suddenly buried has to be dug out. One
    // that has just been placed has no side of a wall that it belongs on.
    return ((is_deep || mover->just_teleported) && search_for_room(sweeper, leash)) ||
           (mover->just_teleported && search_for_room(sweeper, (Leash){NULL, furthest}));
}

bool sweeper_find_room(const CapsuleSweeper *sweeper, Point eye, float furthest)
{
    const Leash leash = {&eye, furthest};
    return step_out(sweeper, leash, VEC3_ZERO) || search_for_room(sweeper, leash);
}
