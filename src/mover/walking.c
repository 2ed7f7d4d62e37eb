// Collide-and-slide on the ground: slopes, walls, steps and snapping down.
#include "mover/sweeper.h"

static const int SLIDE_LIMIT = 5; ///< Surfaces that one move may meet.

/// A step built at exactly the step height must count as one, in metres.
static const float STEP_TOLERANCE = 0.005f;

/// How far in from an edge to look for the surface on top of it, in metres.
static const float TREAD_INSET = 0.005f;

/// On an edge, a capsule that is standing stays until the contact's y is this fraction of the slope limit's.
static const float EDGE_LEEWAY = 0.8f;

/// Normals whose dot product is above this belong to one plane.
static const float SAME_PLANE = 0.99999f;

/// The horizontal direction from the capsule into what it touches.
static Vec3 inward(const Hit *contact)
{
    return vec3_scale(vec3_direction(vec3_flat(contact->normal), VEC3_ZERO), -1);
}

/// The run that goes with a rise of 1 at the slope limit.
static float run_per_rise(const CapsuleSweeper *sweeper)
{
    return sweeper->min_ground_normal_y / sqrtf(1 - square(sweeper->min_ground_normal_y));
}

/// Looks for walkable ground at a contact. On an edge, the contact's own normal says nothing about that.
static bool find_tread(const CapsuleSweeper *sweeper, const Hit *contact, Hit *tread)
{
    const float reach = 8 * TREAD_INSET;
    const Vec3 offset = vec3_add_scaled(vec3(0, reach, 0), inward(contact), TREAD_INSET);
    return collision_ray(sweeper->collision, point_add(contact->point, offset), vec3(0, -2 * reach, 0),
                         tread) &&
           sweeper_can_stand_on(sweeper, tread->normal);
}

/// Whether what the capsule touches is low enough to step onto, and not the foot of a taller face.
static bool is_step(const CapsuleSweeper *sweeper, const Hit *contact)
{
    const double highest = sweeper->mover->ground.height + sweeper->settings->step_height + STEP_TOLERANCE;
    const float spare = (float)(highest - contact->point.y);
    if (spare < 0 || contact->normal.y < -0.01f)
        return false;
    if (sweeper_can_stand_on(sweeper, contact->normal))
        return true;

    // A face that is too steep all the way up crosses step height sooner than the slope limit would.
    const Vec3 in = inward(contact);
    const float margin = 4 * TREAD_INSET;
    const Point above = point_add(contact->point, vec3_add_scaled(vec3(0, spare, 0), in, -margin));
    const Vec3 across = vec3_scale(in, spare * run_per_rise(sweeper) + 2 * margin);
    Hit found;
    return !collision_ray(sweeper->collision, above, across, &found) || find_tread(sweeper, contact, &found);
}

/// Makes a contact the mover's ground. A steep face gives no new height to step on from.
static void stand_on(const CapsuleSweeper *sweeper, const Hit *contact)
{
    Ground *ground = &sweeper->mover->ground;
    const bool on_known_plane =
        contact->normal.y > SAME_PLANE || vec3_dot(contact->normal, ground->normal) > SAME_PLANE;
    Hit tread;
    if (on_known_plane || !find_tread(sweeper, contact, &tread))
        tread = *contact;
    const bool firm = sweeper_can_stand_on(sweeper, tread.normal);
    ground->height = firm || contact->point.y < ground->height ? contact->point.y : ground->height;
    ground->normal = firm ? tread.normal : VEC3_UP;
    ground->body = tread.body;
    ground->surface = tread.surface;
}

/// The round bottom may hang on the edge of a step, but slips off the edge of a drop.
static bool has_floor_below(const CapsuleSweeper *sweeper)
{
    const float radius = sweeper->settings->radius;
    const Point start = point_raise(sweeper->mover->position, radius);
    Hit floor;
    return collision_ray(sweeper->collision, start, vec3(0, -radius - sweeper->settings->step_height, 0),
                         &floor) &&
           sweeper_can_stand_on(sweeper, floor.normal);
}

/// Whether a contact below the capsule holds it up. Support is easier to keep than to gain: with one rule for
/// both, a walk along an edge would flicker between ground and air.
static bool supports(const CapsuleSweeper *sweeper, const Hit *contact)
{
    if (sweeper_can_stand_on(sweeper, contact->normal))
        return true;
    const bool grounded = sweeper->mover->mode == AMBLE_MODE_GROUND;
    Hit tread;
    const bool on_edge = find_tread(sweeper, contact, &tread);
    if (grounded && on_edge && contact->normal.y >= EDGE_LEEWAY * sweeper->min_ground_normal_y)
        return true;
    if ((grounded || on_edge) && is_step(sweeper, contact) && has_floor_below(sweeper))
        return true;
    return sweeper_is_wedged(sweeper);
}

/// Lowers a position until the capsule rests on something. It may rise a little to restore the skin.
static bool lower(const CapsuleSweeper *sweeper, Point *position, float reach, Hit *contact)
{
    const Vec3 down = vec3(0, -reach - 2 * SWEEPER_SKIN, 0);
    if (!sweeper_cast(sweeper, *position, down, contact))
        return false;
    const float fall = contact->distance - SWEEPER_SKIN / maximum(contact->normal.y, 0.5f);
    const float least_fall = 1e-6f; // Rounding must not stir a capsule at rest.
    Hit ceiling;
    if (fall > least_fall)
        position->y -= fall;
    else if (fall < -SWEEPER_SKIN / 4 && sweeper_can_stand_on(sweeper, contact->normal))
        sweeper_sweep(sweeper, position, vec3(0, -fall, 0), &ceiling);
    return true;
}

bool sweeper_snap(const CapsuleSweeper *sweeper, float reach)
{
    Mover *mover = sweeper->mover;
    const Point start = mover->position;
    Hit contact;
    if (lower(sweeper, &mover->position, reach, &contact) && supports(sweeper, &contact)) {
        stand_on(sweeper, &contact);
        return true;
    }
    mover->position = start;
    return false;
}

Vec3 sweeper_deflect(const CapsuleSweeper *sweeper, Vec3 motion)
{
    const Walls *walls = &sweeper->mover->walls;
    const float tolerance = -1e-4f * vec3_length(motion);
    bool heads_in = false;
    for (int i = 0; i < walls->count; i++) {
        if (vec3_dot(motion, walls->normals[i]) >= 0)
            continue;
        heads_in = true;
        const Vec3 along = vec3_reject(motion, walls->normals[i]);
        // Sliding out of a wide corner against the stick would only lead back in, again and again.
        const bool rebounds = walls->count > 1 && vec3_dot(along, sweeper->intent->stick) < 0;
        if (!rebounds && vec3_dot(along, walls->normals[walls->count - 1 - i]) >= tolerance)
            return along;
    }
    return heads_in ? VEC3_ZERO : motion;
}

/// Keeps the newest walls. Seen from a slope, a wall runs along the line where the two planes meet, which
/// makes a wall even of a level ceiling.
static Vec3 add_wall(Walls *walls, Vec3 normal, Vec3 slope)
{
    const Vec3 across = vec3_flat(vec3_add_scaled(normal, slope, -normal.y / slope.y));
    const Vec3 wall = vec3_direction(across, VEC3_ZERO);
    const float same_wall = 0.999f;
    if (walls->count == 0 || vec3_dot(walls->normals[0], wall) < same_wall) {
        walls->normals[1] = walls->normals[0];
        walls->count = int_min(walls->count + 1, WALL_CAPACITY);
    }
    walls->normals[0] = wall;
    return wall;
}

void sweeper_probe_wall(const CapsuleSweeper *sweeper, Vec3 direction, float reach)
{
    Mover *mover = sweeper->mover;
    const Vec3 travel = along_slope(vec3_scale(direction, reach), mover->ground.normal);
    Hit hit;
    if (sweeper_cast(sweeper, mover->position, travel, &hit) && !sweeper_can_stand_on(sweeper, hit.normal) &&
        !is_step(sweeper, &hit))
        add_wall(&mover->walls, hit.normal, mover->ground.normal);
}

/// A horizontal displacement that is being used up.
typedef struct SlideMove {
    Vec3 left;
    Vec3 slope; ///< The normal of the plane that it follows.
    int surfaces_met;
} SlideMove;

/// Goes on until the move is spent, and returns false; or until it meets something too steep to walk up.
static bool slide_to_obstacle(const CapsuleSweeper *sweeper, SlideMove *move, Hit *obstacle)
{
    while (move->surfaces_met++ < SLIDE_LIMIT) {
        const Vec3 travel = along_slope(move->left, move->slope);
        const float fraction = sweeper_sweep(sweeper, &sweeper->mover->position, travel, obstacle);
        if (fraction == 1)
            return false;
        move->left = vec3_scale(move->left, 1 - fraction);
        if (!sweeper_can_stand_on(sweeper, obstacle->normal))
            return true;
        move->slope = obstacle->normal;
    }
    return false;
}

static void slide_along_wall(const CapsuleSweeper *sweeper, SlideMove *move, const Hit *obstacle)
{
    const Vec3 wall = add_wall(&sweeper->mover->walls, obstacle->normal, move->slope);
    const Vec3 along = sweeper_deflect(sweeper, move->left);
    // Heading very slightly away keeps rounding from hitting the same wall again.
    move->left = vec3_add_scaled(along, wall, 1e-4f * vec3_length(along));
}

/// Up, across and down. Returns false, having changed nothing, if that does not end on a step.
static bool step_up(const CapsuleSweeper *sweeper, Vec3 displacement)
{
    Mover *mover = sweeper->mover;
    const Point start = mover->position;
    const Walls walls = mover->walls;
    const float lift =
        (float)(mover->ground.height - start.y) + sweeper->settings->step_height + STEP_TOLERANCE;
    Hit hit;
    sweeper_sweep(sweeper, &mover->position, vec3(0, maximum(lift, 0), 0), &hit);

    SlideMove move = {displacement, VEC3_UP, 0};
    while (slide_to_obstacle(sweeper, &move, &hit))
        slide_along_wall(sweeper, &move, &hit);

    const float reach = (float)(mover->position.y - start.y) + sweeper->settings->step_height;
    if (lower(sweeper, &mover->position, reach, &hit) && is_step(sweeper, &hit)) {
        stand_on(sweeper, &hit);
        return true;
    }
    mover->position = start;
    mover->walls = walls;
    return false;
}

bool sweeper_walk(const CapsuleSweeper *sweeper, Vec3 displacement)
{
    SlideMove move = {displacement, sweeper->mover->ground.normal, 0};
    Hit obstacle;
    while (slide_to_obstacle(sweeper, &move, &obstacle)) {
        if (is_step(sweeper, &obstacle) && step_up(sweeper, move.left))
            return true;
        slide_along_wall(sweeper, &move, &obstacle);
    }
    // Over a crest, the ground can fall away by the slope limit on each side.
    const float crest = 2 * vec3_length(displacement) / run_per_rise(sweeper);
    return sweeper_snap(sweeper, maximum(sweeper->settings->step_height + STEP_TOLERANCE, crest));
}
