// Collide-and-slide in the air, and landing.
#include "mover/sweeper.h"

enum {
    SURFACE_LIMIT = 5 ///< Surfaces that one displacement may meet.
};

/// The surfaces that a displacement has met so far.
typedef struct Surfaces {
    Vec3 normals[SURFACE_LIMIT];
    int count;
} Surfaces;

static bool heads_into_any(const Surfaces *surfaces, Vec3 motion)
{
    const float tolerance = -1e-4f * vec3_length(motion);
    for (int i = 0; i < surfaces->count; i++)
        if (vec3_dot(motion, surfaces->normals[i]) < tolerance)
            return true;
    return false;
}

/// Slides along the newest surface, or else along its crease with an earlier one, or else stops.
static Vec3 deflect(const Surfaces *surfaces, Vec3 motion)
{
    const Vec3 newest = surfaces->normals[surfaces->count - 1];
    const Vec3 along = slide_along(motion, newest);
    if (!heads_into_any(surfaces, along))
        return along;
    for (int i = 0; i < surfaces->count - 1; i++) {
        const Vec3 crease = vec3_direction(vec3_cross(newest, surfaces->normals[i]), VEC3_ZERO);
        const Vec3 along_crease = vec3_scale(crease, vec3_dot(motion, crease));
        if (!heads_into_any(surfaces, along_crease))
            return along_crease;
    }
    return VEC3_ZERO;
}

/// What is left of a displacement after it meets one more surface.
static Vec3 add_surface(Surfaces *surfaces, Vec3 normal, Vec3 displacement)
{
    surfaces->normals[surfaces->count++] = normal;
    const Vec3 along = deflect(surfaces, displacement);
    // Heading very slightly away keeps rounding from hitting the same surface again.
    return vec3_add_scaled(along, normal, 5e-5f * vec3_length(along));
}

int sweeper_slide(const CapsuleSweeper *sweeper, Point *position, Vec3 travel)
{
    Surfaces surfaces = {0};
    while (surfaces.count < SURFACE_LIMIT) {
        Hit hit;
        const float fraction = sweeper_sweep(sweeper, position, travel, &hit);
        if (fraction == 1)
            break;
        travel = add_surface(&surfaces, hit.normal, vec3_scale(travel, 1 - fraction));
    }
    return surfaces.count;
}

bool sweeper_is_wedged(const CapsuleSweeper *sweeper)
{
    const float probe = 10 * SWEEPER_SKIN;
    Point position = sweeper->mover->position;
    const int surfaces = sweeper_slide(sweeper, &position, vec3(0, -probe, 0));
    // Sliding down a face at the slope limit would lose this much height.
    const float slipping = probe * (1 - square(sweeper->min_ground_normal_y));
    return surfaces > 1 && sweeper->mover->position.y - position.y < slipping;
}

/// A steep face must not turn a run into a climb, so it counts as upright if sliding on it would gain height.
static Vec3 barrier_normal(const CapsuleSweeper *sweeper, Vec3 normal, Vec3 motion)
{
    const bool steep = normal.y > 0 && !sweeper_can_stand_on(sweeper, normal);
    if (steep && slide_along(motion, normal).y > maximum(motion.y, 0))
        return vec3_direction(vec3_flat(normal), normal);
    return normal;
}

float sweeper_fly(const CapsuleSweeper *sweeper, Vec3 displacement)
{
    Mover *mover = sweeper->mover;
    Surfaces surfaces = {0};
    float fraction_left = 1;
    while (surfaces.count < SURFACE_LIMIT) {
        Hit hit;
        const float fraction = sweeper_sweep(sweeper, &mover->position, displacement, &hit);
        if (fraction == 1)
            break;
        fraction_left *= 1 - fraction;
        mover->ground.height = mover->position.y;
        // Landing asks what walking will ask next, so the two cannot hand the capsule back and forth.
        const bool may_land =
            sweeper_can_stand_on(sweeper, hit.normal) || (displacement.y <= 0 && hit.normal.y > 0);
        if (may_land && sweeper_snap(sweeper, 4 * SWEEPER_SKIN))
            return 1 - fraction_left;
        const Vec3 normal = barrier_normal(sweeper, hit.normal, displacement);
        displacement = add_surface(&surfaces, normal, vec3_scale(displacement, 1 - fraction));
        sweeper_match_surface(sweeper, &hit);
        mover_obstruct(mover, deflect(&surfaces, mover->velocity));
    }
    return 2;
}
