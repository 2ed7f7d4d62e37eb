// The built-in world's amble_collision callbacks: rays, sweeps and overlaps against its floor and bodies.
#include "base/memory.h"
#include "world/world.h"

static Probe capsule_probe(const amble_capsule *capsule, Vec3 direction)
{
    return (Probe){
        .start = point_add(point_load(capsule->bottom), vec3(0, capsule->radius, 0)),
        .axis = {0, maximum(capsule->height - 2 * capsule->radius, 0), 0},
        .radius = capsule->radius,
        .direction = direction,
    };
}

/// Holds the upright probe all along its travel.
static Bounds probe_bounds(const Probe *probe, float length)
{
    const Vec3 way = vec3_add_scaled(probe->axis, probe->direction, length);
    const Vec3 size = vec3_add_scaled(probe->axis, vec3_absolute(probe->direction), length);
    const Vec3 center = vec3_add_scaled(point_sub(probe->start, (Point){0}), way, 0.5f);
    const Vec3 half = vec3_add_scaled(vec3_scale(VEC3_ONE, probe->radius), size, 0.5f);
    return bounds_around(center, vec3_add(half, rounding_margin(center, half)));
}

static bool query_moving_bodies(const amble_world *world, ShapeQuery *query, const Probe *probe, Hit *hit)
{
    const Bounds reach = probe_bounds(probe, hit->distance);
    bool found = false;
    for (uint32_t number = 1; number < world->body_count; number++) {
        const WorldBody *body = &world->bodies[number];
        if (!bounds_overlap(reach, body->bounds) || !body->nodes)
            continue;
        const BodyFrame *frame = &body->frame;
        const Probe local = {body_point_to_local(frame, probe->start),
                             quat_unrotate(frame->rotation, probe->axis), probe->radius,
                             quat_unrotate(frame->rotation, probe->direction)};
        if (!world->query_tree(body->nodes, body->shapes, query, &local, hit))
            continue;
        hit->point = body_point_to_world(frame, hit->point);
        hit->normal = quat_rotate(frame->rotation, hit->normal);
        hit->body = number;
        found = true;
    }
    return found;
}

/// Queries every body for a better hit than the floor's, if `found` says there is one, and fills the answer.
static inline bool query_bodies(const amble_world *world, ShapeQuery *query, const Probe *probe, bool found,
                                Hit *hit, amble_hit *answer)
{
    const WorldBody *fixed = &world->bodies[0];
    hit->surface = world->floor_surface;
    found |= fixed->nodes && world->query_tree(fixed->nodes, fixed->shapes, query, probe, hit);
    found |= world->body_count > 1 && query_moving_bodies(world, query, probe, hit);
    if (found) {
        amble_hit whole = {.distance = hit->distance, .body = hit->body, .surface = hit->surface};
        point_store(whole.point, hit->point);
        vec3_store(whole.normal, hit->normal);
        sized_write(answer, &whole, sizeof whole);
    }
    return found;
}

/// A host may call the callbacks too, with anything. Nonsense finds nothing.
static bool is_valid(const Probe *probe, float length)
{
    const float size = (float)(probe->start.x + probe->start.y + probe->start.z) + probe->axis.y + length;
    return isfinite(size + vec3_dot(probe->direction, probe->direction)) && probe->radius >= 0 && length >= 0;
}

static bool world_ray(void *user, const double origin[3], const float direction[3], float length,
                      amble_hit *answer)
{
    const amble_world *world = user;
    const Probe probe = {.start = point_load(origin), .direction = vec3_load(direction)};
    if (!is_valid(&probe, length))
        return false;
    Hit hit = {.distance = length};
    const bool found = world->has_floor && floor_ray(probe.start, probe.direction, length, &hit);
    return query_bodies(world, shape_ray, &probe, found, &hit, answer);
}

static bool world_sweep(void *user, const amble_capsule *capsule, const float direction[3], float length,
                        amble_hit *answer)
{
    const amble_world *world = user;
    const Probe probe = capsule_probe(capsule, vec3_load(direction));
    if (!is_valid(&probe, length))
        return false;
    Hit hit = {.distance = length};
    const bool found =
        world->has_floor && floor_sweep(point_load(capsule->bottom), probe.direction, length, &hit);
    return query_bodies(world, shape_sweep, &probe, found, &hit, answer);
}

static bool world_overlap(void *user, const amble_capsule *capsule, amble_hit *answer)
{
    const amble_world *world = user;
    const Probe probe = capsule_probe(capsule, VEC3_ZERO);
    if (!is_valid(&probe, 0))
        return false;
    Hit hit = {0};
    const bool found = world->has_floor && floor_overlap(point_load(capsule->bottom), &hit);
    return query_bodies(world, shape_overlap, &probe, found, &hit, answer);
}

static bool world_body_frame(void *user, uint32_t body, amble_frame *frame)
{
    const amble_world *world = user;
    if (body >= world->body_count)
        return false;
    point_store(frame->position, world->bodies[body].frame.position);
    quat_store(frame->rotation, world->bodies[body].frame.rotation);
    return true;
}

amble_collision world_callbacks(amble_world *world)
{
    return (amble_collision){
        .size = sizeof(amble_collision),
        .user = world,
        .ray = world_ray,
        .sweep = world_sweep,
        .overlap = world_overlap,
        .body_frame = world_body_frame,
    };
}
