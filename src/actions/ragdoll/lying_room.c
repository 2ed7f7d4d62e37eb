#include "actions/ragdoll/lying_room.h"

// In a typical adult's metres.
static const float BODY_RADIUS = 0.22f;  ///< Of the space that a lying body needs round its axis.
static const float UNEVENNESS = 0.15f;   ///< The tallest bump or dip that it can lie across.
static const float SLUMPED_SPAN = 0.9f;  ///< From the head to the feet, with no room to lie.
static const float SHIFT_STEP = 0.25f;   ///< Between the positions that are tried.
static const float TURNING_COST = 0.45f; ///< The shift that is as bad as a turn of one radian.
static const float SLIDING_OFF_COST = 9; ///< More than any shift and turn.

enum {
    SHIFT_RINGS = 6,
    HEADINGS = 8,
    SUPPORTS = 4 ///< Points from the head to the feet that must have ground under them.
};

/// The walkable ground under a position, no further above or below `from` than a slope would take it.
static bool find_ground(const Tick *tick, Vec3 from, Vec3 *position)
{
    const float range = vec3_length(vec3_flat(vec3_sub(*position, from))) + tick->mover_settings->radius;
    const Point above = point_add(tick->mover->position, vec3(position->x, from.y + range, position->z));
    Hit hit;
    if (!collision_ray(tick->collision, above, vec3(0, -2 * range, 0), &hit))
        return false;
    position->y = from.y + range - hit.distance;
    return mover_can_walk_on(tick->mover_settings, hit.normal);
}

bool lying_has_ground(const Tick *tick, Vec3 root)
{
    return find_ground(tick, VEC3_ZERO, &root);
}

/// Whether a sphere can go from one point on the ground to another, over small bumps.
static bool is_clear(const Tick *tick, Vec3 from, Vec3 to, float radius)
{
    const Vec3 center = vec3_add(from, vec3(0, radius + UNEVENNESS * tick->rig->metrics.size, 0));
    Hit hit;
    return !collision_sweep(tick->collision, capsule_sphere(point_add(tick->mover->position, center), radius),
                            vec3_sub(to, from), &hit);
}

static bool can_lie(const Tick *tick, const GetUp *getup, Root root)
{
    const float size = tick->rig->metrics.size;
    Vec3 points[SUPPORTS];
    for (int i = 0; i < SUPPORTS; i++) {
        const Vec3 local = vec3_lerp(getup->lying_ends[0], getup->lying_ends[1], (float)i / (SUPPORTS - 1));
        points[i] = vec3_add(root.position, vec3_turn(local, root.yaw));
        if (!find_ground(tick, root.position, &points[i]))
            return false;
    }
    const Vec3 head = points[0];
    const Vec3 feet = points[SUPPORTS - 1];
    for (int i = 1; i < SUPPORTS - 1; i++)
        if (fabsf(points[i].y - lerp(head.y, feet.y, (float)i / (SUPPORTS - 1))) > UNEVENNESS * size)
            return false;
    return is_clear(tick, root.position, head, BODY_RADIUS * size) &&
           is_clear(tick, root.position, feet, BODY_RADIUS * size);
}

bool lying_find_room(const Tick *tick, const GetUp *getup, Root *root)
{
    const float size = tick->rig->metrics.size;
    const Root wanted = *root;
    float least = INFINITY;
    for (int ring = 0; ring < SHIFT_RINGS && (float)ring * SHIFT_STEP < least; ring++) {
        // Of equal shifts, the first wins: straight back or ahead, before any to a side.
        static const float WAYS[HEADINGS] = {4, 0, 3, 5, 1, 7, 2, 6};
        for (int way = 0; way < (ring == 0 ? 1 : HEADINGS); way++) {
            const Vec3 direction = vec3_from_yaw(wanted.yaw + WAYS[way] * 2 * PI / HEADINGS);
            Vec3 position = vec3_add_scaled(wanted.position, direction, (float)ring * SHIFT_STEP * size);
            const bool has_ground = find_ground(tick, VEC3_ZERO, &position);
            if (!is_clear(tick, VEC3_ZERO, position, 0.95f * tick->mover_settings->radius))
                continue;
            if (!has_ground && least == INFINITY) {
                least = SLIDING_OFF_COST;
                root->position = vec3_add_scaled(position, direction, 2 * tick->mover_settings->radius);
            }
            for (int heading = 0; has_ground && heading < 2 * HEADINGS; heading++) {
                const float turn = wrap_angle((float)heading * PI / HEADINGS);
                const float cost = (float)ring * SHIFT_STEP + TURNING_COST * fabsf(turn);
                const Root candidate = {position, wanted.yaw + turn};
                if (cost < least && can_lie(tick, getup, candidate)) {
                    least = cost;
                    *root = candidate;
                }
            }
        }
    }
    return least < INFINITY;
}

float lying_slump_time(const Tick *tick, const GetUp *getup)
{
    int sample = getup->interval > 0
                     ? int_min((int)(getup->release_time / getup->interval + 0.5f), GETUP_SAMPLES - 1)
                     : 0;
    while (sample > 0 && getup->spans[sample - 1] < SLUMPED_SPAN * tick->rig->metrics.size)
        sample--;
    return getup->interval * (float)sample;
}
