// Keeps characters from passing through each other.
//
// Each sees the others only as they were before the tick, so the order of ticking cannot matter. Two agree on
// the plane halfway between them, and each stays on its own side: in its *buffered Voronoi cell*. No speed or
// step can then bring them together. Rays and sweeps do not find neighbours, so nothing stands on one, climbs
// one or is crushed by one.
#include "mover/sweeper.h"

enum {
    PLANE_CAPACITY = NEIGHBOR_CAPACITY + 4, ///< With room for walls, and for a limit on rising.
    SOLVER_ROUNDS = 12,
    SLIDE_ROUNDS = 3
};

/// The speed, in m/s, at which a character leaves one that it overlaps, or slips off a head.
static const float PARTING_SPEED = 1;

/// Metres by which a move may leave the cell, for rounding; and by which two may overlap and not part.
static const float TOLERANCE = 1e-4f;
static const float SLOP = 5e-4f;

/// A capsule lies on another if it is this near, in metres, and the line between them rises by over 30
/// degrees.
static const float RESTING_GAP = 0.02f;
static const float RESTING_NORMAL_Y = 0.5f;

/// The stick counts for nothing once neighbours leave less than the first fraction of it, until they leave
/// more than the second.
static const float HELD_BELOW = 0.08f;
static const float RELEASED_ABOVE = 0.14f;

/// The fraction of its radius that a capsule needs where an action puts it. It may brush past a neighbour.
static const float ACTION_RADIUS = 0.75f;

/// The fraction that the trunk needs, with its sway. The rest is room for the body to stray in.
static const float TRUNK_RADIUS = 0.7f;

/// A move may go up to `limit` metres along `normal`.
typedef struct Plane {
    Vec3 normal;
    float limit;
} Plane;

/// The moves that are open to the capsule in this step.
typedef struct Cell {
    Plane planes[PLANE_CAPACITY];
    int count;
    float longest; ///< Beyond this there may be neighbours that were not listed.
    Vec3 slipping; ///< The move to add, to get off a head or out from under someone.
    /// The move that takes it out of those that it overlaps. The planes do not limit this: it presses on
    /// those around, who then part in their turn.
    Vec3 parting;
    bool is_flat; ///< On the ground, which decides the capsule's height.
} Cell;

/// Where a neighbour's ground has taken it in this step, as the capsule's own ground has done already.
static Capsule carried_capsule(const Neighbor *neighbor, float dt)
{
    Capsule capsule = neighbor->capsule;
    capsule.bottom = point_add(capsule.bottom, vec3_scale(neighbor->base_velocity, dt));
    return capsule;
}

/// The horizontal direction of a neighbour. For two on one spot, it is made up, and opposite for each.
static Vec3 bearing_of(const Neighbor *neighbor, Vec3 offset)
{
    if (vec3_length(vec3_flat(offset)) > TOLERANCE)
        return vec3_direction(vec3_flat(offset), VEC3_LEFT);
    const float golden_angle = 2.39996f;
    const float rank = (float)(neighbor->rank % 1000);
    return vec3_scale(vec3_from_yaw(golden_angle * fabsf(rank)), rank < 0 ? -1.0f : 1.0f);
}

/// Adds a neighbour's plane, and its share of the parting.
static void add_neighbor(Cell *cell, Capsule own, Vec3 base_velocity, const Neighbor *neighbor, float dt)
{
    const Capsule other = carried_capsule(neighbor, dt);
    const Vec3 offset = capsule_axis_offset(own, other);
    const Vec3 bearing = bearing_of(neighbor, offset);
    const Vec3 normal = vec3_length(offset) > TOLERANCE ? vec3_direction(offset, bearing) : bearing;
    const float gap = capsule_gap(own, other);
    cell->planes[cell->count++] = (Plane){normal, maximum(gap, -TOLERANCE) / 2};
    if (gap < RESTING_GAP && fabsf(normal.y) > RESTING_NORMAL_Y && (!cell->is_flat || normal.y > 0))
        cell->slipping = vec3_add_scaled(cell->slipping, bearing, -PARTING_SPEED * dt);
    if (gap < -SLOP) {
        // Whoever is being carried into the other gives way. They share the rest of the overlap.
        const float closing = maximum(vec3_dot(vec3_sub(base_velocity, neighbor->base_velocity), bearing), 0);
        const float carried = minimum(clamp(vec3_dot(base_velocity, bearing), 0, closing) * dt, -gap);
        const float shared = clamp((-gap - closing * dt) / 2, 0, PARTING_SPEED * dt);
        cell->parting = vec3_add_scaled(cell->parting, bearing, -carried - shared);
    }
}

/// Returns false if no neighbour is near enough to matter to a move of that length.
static bool gather_cell(const CapsuleSweeper *sweeper, const Mover *before, float length, float dt,
                        Cell *cell)
{
    const Mover *mover = sweeper->mover;
    const Vec3 base_velocity = before->base_velocity;
    const Vec3 carry = vec3_scale(base_velocity, dt);
    const Capsule own = mover_capsule(before, sweeper->settings);
    const float reach = 2 * (length + PARTING_SPEED * dt + vec3_length(carry)) + RESTING_GAP;
    Neighbor neighbors[NEIGHBOR_CAPACITY];
    const int count = collision_neighbors(sweeper->collision, own, reach, neighbors);
    if (count == 0)
        return false;
    *cell = (Cell){.longest = INFINITY, .is_flat = mover->mode == AMBLE_MODE_GROUND};
    for (int i = 0; i < count; i++)
        add_neighbor(cell, own, base_velocity, &neighbors[i], dt);
    if (count == NEIGHBOR_CAPACITY)
        cell->longest = maximum(cell->planes[count - 1].limit, PARTING_SPEED * dt);
    cell->slipping = vec3_limit(cell->slipping, PARTING_SPEED * dt);
    cell->parting = vec3_limit(cell->parting, PARTING_SPEED * dt + vec3_length(carry));
    return true;
}

static bool is_in_cell(const Cell *cell, Vec3 move)
{
    for (int i = 0; i < cell->count; i++)
        if (vec3_dot(move, cell->planes[i].normal) > cell->planes[i].limit + TOLERANCE)
            return false;
    return vec3_length(vec3_flat(move)) <= cell->longest + TOLERANCE;
}

/// The nearest move in the cell, by Hildreth's method. What its rounds leave over is cut off the end.
static Vec3 clip_to_cell(const Cell *cell, Vec3 move)
{
    float pushes[PLANE_CAPACITY] = {0};
    for (int round = 0; round < SOLVER_ROUNDS && !is_in_cell(cell, move); round++) {
        for (int i = 0; i < cell->count; i++) {
            const Plane *plane = &cell->planes[i];
            const Vec3 along = cell->is_flat ? vec3_flat(plane->normal) : plane->normal;
            const float excess = vec3_dot(move, plane->normal) - plane->limit;
            const float push = maximum(excess / maximum(vec3_dot(along, along), 0.25f), -pushes[i]);
            pushes[i] += push;
            move = vec3_add_scaled(move, along, -push);
        }
    }
    const float length = vec3_length(vec3_flat(move));
    float fraction = length > cell->longest ? cell->longest / length : 1;
    for (int i = 0; i < cell->count; i++) {
        const float advance = vec3_dot(move, cell->planes[i].normal);
        const float allowed = cell->planes[i].limit + 0.9f * TOLERANCE;
        if (advance > allowed)
            fraction = minimum(fraction, allowed / advance);
    }
    return vec3_scale(move, fraction);
}

/// Moves the capsule as far as the world lets it, whatever the stick says, and leaves its velocity alone.
static void nudge(const CapsuleSweeper *sweeper, Vec3 move)
{
    CapsuleSweeper passive = *sweeper;
    passive.intent = &(MoverIntent){0};
    if (sweeper->mover->mode == AMBLE_MODE_GROUND)
        sweeper_shove(&passive, vec3_flat(move));
    else
        sweeper_slide(&passive, &sweeper->mover->position, move);
}

/// Takes the capsule from where its own step left it to where the cell allows, as far as the world lets it.
/// Returns false if that leaves it outside the cell.
static bool move_into_cell(const CapsuleSweeper *sweeper, Point start, Vec3 wanted, const Cell *cell)
{
    Mover *mover = sweeper->mover;
    Cell walled = *cell;
    if (walled.is_flat) // A step up under someone, or down onto them, is refused rather than turned into a
                        // leap.
        walled.longest = minimum(walled.longest, vec3_length(vec3_flat(wanted)));
    for (int round = 0; round < SLIDE_ROUNDS; round++) {
        const Point target = point_add(start, clip_to_cell(&walled, wanted));
        nudge(sweeper, point_sub(target, mover->position));
        const Vec3 moved = point_sub(mover->position, start);
        const Vec3 missed = point_sub(target, mover->position);
        const Vec3 shortfall = walled.is_flat ? vec3_flat(missed) : missed;
        wanted.y = walled.is_flat ? moved.y : wanted.y;
        if (vec3_length(shortfall) > TOLERANCE) { // A wall is in the way.
            const Vec3 normal = vec3_direction(shortfall, VEC3_LEFT);
            walled.planes[walled.count++] = (Plane){normal, maximum(vec3_dot(moved, normal), 0)};
        } else if (is_in_cell(&walled, moved)) {
            return true;
        }
    }
    return is_in_cell(cell, point_sub(mover->position, start));
}

/// What the cell leaves of a velocity. It never gains speed along the ground, so no one is thrown off a head.
static Vec3 clip_velocity(const Cell *cell, Vec3 velocity, float dt)
{
    const Vec3 left = vec3_scale(clip_to_cell(cell, vec3_scale(velocity, dt)), 1 / dt);
    const Vec3 flat = vec3_limit(vec3_flat(left), vec3_length(vec3_flat(velocity)));
    return vec3(flat.x, clamp(left.y, minimum(velocity.y, 0), maximum(velocity.y, 0)), flat.z);
}

/// Leaves as much of the stick as can be followed, so that the animation does not run on the spot.
static void clip_stick(const CapsuleSweeper *sweeper, const Cell *cell, float dt)
{
    Mover *mover = sweeper->mover;
    const float top_speed = mover_scaled_top_speed(mover, sweeper->settings, sweeper->intent->gait);
    if (!cell->is_flat || top_speed == 0 || is_in_cell(cell, vec3_scale(mover->stick, top_speed * dt)))
        return;
    const Vec3 left = vec3_scale(clip_velocity(cell, vec3_scale(mover->stick, top_speed), dt), 1 / top_speed);
    const float least = (mover->blocked ? RELEASED_ABOVE : HELD_BELOW) * vec3_length(mover->stick);
    mover->stick = vec3_length(left) < least ? VEC3_ZERO : left;
    mover->report.crowded = true;
}

void sweeper_advance_among_neighbors(const CapsuleSweeper *sweeper, float dt)
{
    Mover *mover = sweeper->mover;
    const Mover before = *mover;
    sweeper_advance(sweeper, dt);
    const Vec3 moved = point_sub(mover->position, before.position);
    const float top_speed = mover_scaled_top_speed(mover, sweeper->settings, sweeper->intent->gait);
    const float longest = maximum(vec3_length(moved), top_speed * vec3_length(mover->stick) * dt);
    Cell cell;
    if (!gather_cell(sweeper, &before, longest, dt, &cell))
        return;
    if (!mover->crushed && (vec3_length(cell.slipping) > 0 || !is_in_cell(&cell, moved))) {
        if (!cell.is_flat) // Sliding over a shoulder must not lift it.
            cell.planes[cell.count++] = (Plane){VEC3_UP, maximum(moved.y, 0)};
        if (!move_into_cell(sweeper, before.position, vec3_add(moved, cell.slipping), &cell)) {
            *mover = before;
            mover_obstruct(mover, VEC3_ZERO);
            sweeper_deflect_stick(sweeper);
        }
        if (!is_in_cell(&cell, moved))
            mover_obstruct(mover, clip_velocity(&cell, mover->velocity, dt));
    }
    if (!mover->crushed && vec3_length(cell.parting) > 0)
        nudge(sweeper, cell.parting);
    clip_stick(sweeper, &cell, dt);
}

bool sweeper_is_under_neighbor(const CapsuleSweeper *sweeper)
{
    const Capsule own = mover_capsule(sweeper->mover, sweeper->settings);
    const float growth = sweeper->settings->height - own.height;
    Neighbor neighbors[NEIGHBOR_CAPACITY];
    const int count = collision_neighbors(sweeper->collision, own, 2 * growth, neighbors);
    for (int i = 0; i < count; i++) {
        const Vec3 normal = vec3_direction(capsule_axis_offset(own, neighbors[i].capsule), VEC3_ZERO);
        if (normal.y > 0 && growth * normal.y > capsule_gap(own, neighbors[i].capsule) / 2)
            return true;
    }
    return false;
}

bool mover_meets_neighbor(const Mover *mover, const MoverSettings *settings, const amble_collision *collision,
                          Point position, float dt)
{
    Capsule own = mover_capsule(mover, settings);
    own.bottom = position;
    own.radius *= ACTION_RADIUS;
    Neighbor neighbors[NEIGHBOR_CAPACITY];
    const int count = collision_neighbors(collision, own, vec3_length(mover->base_velocity) * dt, neighbors);
    for (int i = 0; i < count; i++)
        if (capsule_gap(own, carried_capsule(&neighbors[i], dt)) < 0)
            return true;
    return false;
}

Vec3 mover_clip_offset(const Mover *mover, const MoverSettings *settings, const amble_collision *collision,
                       Vec3 offset, float dt)
{
    const Capsule own = mover_capsule(mover, settings);
    const float spare = (1 - TRUNK_RADIUS) * own.radius;
    if (vec3_length(offset) <= spare)
        return offset;
    const float reach = 2 * vec3_length(offset) + vec3_length(mover->base_velocity) * dt;
    Neighbor neighbors[NEIGHBOR_CAPACITY];
    const int count = collision_neighbors(collision, own, reach, neighbors);
    Cell cell = {.longest = INFINITY, .is_flat = true};
    for (int i = 0; i < count; i++) {
        add_neighbor(&cell, own, mover->base_velocity, &neighbors[i], dt);
        cell.planes[i].limit += spare;
    }
    return clip_to_cell(&cell, offset);
}
