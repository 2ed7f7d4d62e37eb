// Contacts between the parts, and with the host's world. An engine that already holds the level needs none of
// this. Here each capsule is a row of spheres, and Amble's collision callbacks say what they touch.
#include "parts.h"

#include <math.h>

static const dReal GROUND_FRICTION = 0.6;
static const dReal BODY_FRICTION = 0.2;

/// A surface this near, in metres, already limits how fast a sphere may approach it.
static const dReal NEARNESS = 0.015;

/// Parts that start inside something come out no faster than this, in m/s, so nothing is flung.
static const dReal FASTEST_CORRECTION = 0.6;
static const dReal RESTING_DEPTH = 0.001; ///< Metres. Contacts that are allowed this do not flicker.
static const dReal SETTLING_TIME = 0.3;   ///< Seconds by which those parts are out.

/// A body that moves faster than this relative to the character's base, in m/s, is swept against.
static const dReal FAST_SPEED = 1.5;

/// Between a capsule's spheres, in radii.
static const dReal SPHERE_SPACING = 1.6;

enum {
    MOST_SPHERES = 8,
    MOST_SURFACES = 2 ///< For one sphere: enough for a corner.
};

/// The depth to tell ODE of. Its own limit on a correction's speed would also limit a moving surface's.
static dReal correctable(dReal depth)
{
    return fmin(fmax(depth - RESTING_DEPTH, 0), FASTEST_CORRECTION / MENDING_RATE);
}

static amble_capsule sphere_at(const dReal *center, dReal radius)
{
    return (amble_capsule){{center[0], center[1] - radius, center[2]}, (float)radius, (float)(2 * radius)};
}

/// The nearest surface within reach of a point. With no callbacks, the world is a floor at y = 0.
static bool find_near(const amble_collision *collision, const dReal *center, dReal reach, amble_hit *hit)
{
    *hit = (amble_hit){.size = sizeof *hit};
    if (!collision) {
        *hit =
            (amble_hit){sizeof *hit, (float)(reach - center[1]), {center[0], 0, center[2]}, {0, 1, 0}, 0, 0};
        return center[1] < reach;
    }
    const amble_capsule sphere = sphere_at(center, reach);
    return collision->overlap && collision->overlap(collision->user, &sphere, hit);
}

/// What a sphere would meet in this step, if it goes too fast for nearness to catch it.
static bool find_ahead(const OdePart *part, const OdeStep *step, const dReal *center, const dReal *probe,
                       amble_hit *hit)
{
    dVector3 velocity;
    dBodyGetPointVel(part->body, center[0], center[1], center[2], velocity);
    dSubtractVectors3(velocity, velocity, step->base_velocity);
    const dReal speed = dCalcVectorLength3(velocity);
    const dReal travel = speed * step->length;
    if (travel < NEARNESS)
        return false;
    if (!step->collision)
        return find_near(NULL, center, part->shape.radius + travel, hit);
    const amble_capsule sphere = sphere_at(probe, part->shape.radius);
    const float direction[3] = {(float)(velocity[0] / speed), (float)(velocity[1] / speed),
                                (float)(velocity[2] / speed)};
    *hit = (amble_hit){.size = sizeof *hit};
    return step->collision->sweep &&
           step->collision->sweep(step->collision->user, &sphere, direction, (float)(travel + NEARNESS), hit);
}

/// A part that begins just inside a hollow mesh would be pushed further in. This finds the surface that lies
/// between it and the pelvis, unless the line only cuts a corner.
static bool find_crossed(const amble_ode_ragdoll *ragdoll, const OdeStep *step, const dReal *probe,
                         amble_hit *hit)
{
    const amble_collision *collision = step->collision;
    dVector3 pelvis;
    dAddScaledVectors3(pelvis, dBodyGetPosition(ragdoll->parts[0].body), step->base_velocity, 1,
                       step->time_left);
    const dReal length = dCalcPointsDistance3(pelvis, probe);
    if (ragdoll->age > SETTLING_TIME || !collision || !collision->ray || length < NEARNESS)
        return false;
    const double ends[2][3] = {{pelvis[0], pelvis[1], pelvis[2]}, {probe[0], probe[1], probe[2]}};
    float directions[2][3];
    for (int axis = 0; axis < 3; axis++) {
        directions[0][axis] = (float)((probe[axis] - pelvis[axis]) / length);
        directions[1][axis] = -directions[0][axis];
    }
    amble_hit back = {.size = sizeof back};
    *hit = back;
    return collision->ray(collision->user, ends[0], directions[0], (float)length, hit) &&
           collision->ray(collision->user, ends[1], directions[1], (float)length, &back) &&
           hit->distance + back.distance > length - NEARNESS;
}

/// A sphere that is still clear of the surface may close the gap in this step, and no more.
static void touch_world(amble_ode_ragdoll *ragdoll, const OdePart *part, const OdeStep *step,
                        const dReal *center, const amble_hit *hit)
{
    dContact contact = {.geom.normal = {hit->normal[0], hit->normal[1], hit->normal[2]}};
    const dReal *normal = contact.geom.normal;
    const dVector3 offset = {center[0] - hit->point[0], center[1] - hit->point[1], center[2] - hit->point[2]};
    dVector3 velocity;
    dVector3 second;
    const dVector3 point = {hit->point[0], hit->point[1], hit->point[2]};
    ode_surface_velocity(velocity, ragdoll, step, hit->body, point);
    const dReal rising = dCalcVectorDot3(velocity, normal);
    const dReal gap = dCalcVectorDot3(offset, normal) - part->shape.radius + rising * step->time_left;
    if (!isfinite(gap) || !dSafeNormalize3(contact.geom.normal))
        return;
    dAddScaledVectors3(contact.geom.pos, center, normal, 1, -part->shape.radius);
    contact.geom.depth = correctable(-gap);
    dPlaneSpace(normal, contact.fdir1, second);
    contact.surface = (dSurfaceParameters){
        .mode = dContactApprox1 | dContactFDir1 | dContactMotion1 | dContactMotion2 | dContactMotionN,
        .mu = GROUND_FRICTION,
        .motion1 = dCalcVectorDot3(velocity, contact.fdir1),
        .motion2 = dCalcVectorDot3(velocity, second),
        .motionN = rising - (gap > 0 ? gap / step->length : 0),
    };
    dJointAttach(dJointCreateContact(ragdoll->world, ragdoll->contacts, &contact), part->body, NULL);
}

/// A body's velocity at a point, relative to the character's base.
static void relative_velocity(dVector3 velocity, amble_ode_ragdoll *ragdoll, const OdeStep *step,
                              uint32_t body, const dReal *point)
{
    ode_surface_velocity(velocity, ragdoll, step, body, point);
    dSubtractVectors3(velocity, velocity, step->base_velocity);
}

/// Whether a body moves too quickly for an overlap to tell which side of it a sphere is on.
static bool is_fast(amble_ode_ragdoll *ragdoll, const OdeStep *step, uint32_t body, const dReal *center)
{
    if (body == 0)
        return false;
    dVector3 velocity;
    relative_velocity(velocity, ragdoll, step, body, center);
    return ode_can_sweep_bodies(step->collision) && dCalcVectorLength3(velocity) > FAST_SPEED;
}

/// Whether a surface only slides past, as the deck of a passing train does.
static bool is_alongside(amble_ode_ragdoll *ragdoll, const OdeStep *step, const amble_hit *hit,
                         const dReal *center)
{
    const dVector3 normal = {hit->normal[0], hit->normal[1], hit->normal[2]};
    dVector3 velocity;
    relative_velocity(velocity, ragdoll, step, hit->body, center);
    return dFabs(dCalcVectorDot3(velocity, normal)) < FAST_SPEED;
}

/// Sweeps a sphere against a fast body in that body's own frame, however thin it is.
static void collide_with_fast_body(amble_ode_ragdoll *ragdoll, const OdePart *part, const OdeStep *step,
                                   const dReal *center, uint32_t body)
{
    dVector3 carried;
    dVector3 own;
    dVector3 start;
    dVector3 travel;
    ode_surface_velocity(carried, ragdoll, step, body, center);
    dBodyGetPointVel(part->body, center[0], center[1], center[2], own);
    dAddScaledVectors3(start, center, carried, 1, step->time_left);
    // A sphere that already keeps pace with the body still looks back at it.
    const dReal lag = NEARNESS / dCalcPointsDistance3(carried, step->base_velocity);
    for (int axis = 0; axis < 3; axis++)
        travel[axis] =
            (own[axis] - carried[axis]) * step->length + (step->base_velocity[axis] - carried[axis]) * lag;
    const dReal length = dCalcVectorLength3(travel);
    if (!dSafeNormalize3(travel))
        return;
    const amble_capsule sphere = sphere_at(start, part->shape.radius);
    const float direction[3] = {(float)travel[0], (float)travel[1], (float)travel[2]};
    amble_hit hit = {.size = sizeof hit};
    if (step->collision->sweep_body(step->collision->user, body, &sphere, direction, (float)length, &hit))
        touch_world(ragdoll, part, step, center, &hit);
}

static void collide_sphere(amble_ode_ragdoll *ragdoll, const OdePart *part, const OdeStep *step,
                           const dReal *center)
{
    // The host's bodies are already at the end of the tick, so it is asked about where the base will take
    // this.
    dVector3 probe;
    dAddScaledVectors3(probe, center, step->base_velocity, 1, step->time_left);
    amble_hit hit;
    for (int i = 0; i < MAX_PLATFORMS; i++)
        if (is_fast(ragdoll, step, ragdoll->platforms[i].body, center))
            collide_with_fast_body(ragdoll, part, step, center, ragdoll->platforms[i].body);
    if (find_crossed(ragdoll, step, probe, &hit) && !is_fast(ragdoll, step, hit.body, center)) {
        touch_world(ragdoll, part, step, center, &hit);
        return;
    }
    if (find_ahead(part, step, center, probe, &hit) && !is_fast(ragdoll, step, hit.body, center))
        touch_world(ragdoll, part, step, center, &hit);
    for (int i = 0;
         i < MOST_SURFACES && find_near(step->collision, probe, part->shape.radius + NEARNESS, &hit); i++) {
        if (!is_fast(ragdoll, step, hit.body, center) || is_alongside(ragdoll, step, &hit, center))
            touch_world(ragdoll, part, step, center, &hit);
        for (int axis = 0; axis < 3; axis++) // Just clear of this surface, so as to find another.
            probe[axis] += hit.normal[axis] * (hit.distance + 1e-3);
    }
}

static void collide_with_world(amble_ode_ragdoll *ragdoll, const OdePart *part, const OdeStep *step)
{
    const amble_ragdoll_body *shape = &part->shape;
    dVector3 ends[2];
    for (int i = 0; i < 2; i++)
        dBodyGetRelPointPos(part->body, shape->ends[i][0], shape->ends[i][1], shape->ends[i][2], ends[i]);
    const dReal wanted = dCeil(dCalcPointsDistance3(ends[0], ends[1]) / (SPHERE_SPACING * shape->radius));
    const int spans = wanted < MOST_SPHERES ? (int)wanted : MOST_SPHERES - 1;
    for (int i = 0; i <= spans; i++) {
        const dReal fraction = spans > 0 ? (dReal)i / spans : 0;
        dVector3 center;
        dAddScaledVectors3(center, ends[0], ends[1], 1 - fraction, fraction);
        collide_sphere(ragdoll, part, step, center);
    }
}

static void collide_parts(amble_ode_ragdoll *ragdoll, const OdePart *a, const OdePart *b)
{
    dContact contact = {.surface = {.mode = dContactApprox1, .mu = BODY_FRICTION}};
    if (dCollide(a->capsule, b->capsule, 1, &contact.geom, sizeof contact.geom) == 0)
        return;
    contact.geom.depth = correctable(contact.geom.depth);
    dJointAttach(dJointCreateContact(ragdoll->world, ragdoll->contacts, &contact), a->body, b->body);
}

void ode_contacts_find(amble_ode_ragdoll *ragdoll, const OdeStep *step)
{
    for (int i = 0; i < ragdoll->part_count; i++) {
        const OdePart *part = &ragdoll->parts[i];
        const bool is_dynamic = !dBodyIsKinematic(part->body);
        if (is_dynamic)
            collide_with_world(ragdoll, part, step);
        for (int other = 0; other < i; other++)
            if (!(part->shape.ignores >> other & 1) &&
                (is_dynamic || !dBodyIsKinematic(ragdoll->parts[other].body)))
                collide_parts(ragdoll, part, &ragdoll->parts[other]);
    }
}
