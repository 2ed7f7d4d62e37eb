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

static bool query_moving_body(const amble_world *world, uint32_t number, ShapeQuery *query,
                              const Probe *probe, Hit *hit)
{
    const WorldBody *body = &world->bodies[number];
    const BodyFrame *frame = &body->frame;
    const Probe local = {body_point_to_local(frame, probe->start),
                         quat_unrotate(frame->rotation, probe->axis), probe->radius,
                         quat_unrotate(frame->rotation, probe->direction)};
    if (!body->nodes || !world->query_tree(body->nodes, body->shapes, query, &local, hit))
        return false;
    hit->point = body_point_to_world(frame, hit->point);
    hit->normal = quat_rotate(frame->rotation, hit->normal);
    hit->body = number;
    return true;
}

/// Bodies from `first` up to, but not including, `end`.
typedef struct BodyRange {
    uint32_t first;
    uint32_t end;
} BodyRange;

static bool query_moving_bodies(const amble_world *world, BodyRange range, ShapeQuery *query,
                                const Probe *probe, Hit *hit)
{
    const Bounds reach = probe_bounds(probe, hit->distance);
    bool found = false;
    for (uint32_t number = range.first > 0 ? range.first : 1; number < range.end; number++)
        found |= bounds_overlap(reach, world->bodies[number].bounds) &&
                 query_moving_body(world, number, query, probe, hit);
    return found;
}

/// Queries some bodies for a better hit than the floor's, if `found` says there is one, and fills the answer.
static inline bool query_bodies(const amble_world *world, BodyRange range, ShapeQuery *query,
                                const Probe *probe, bool found, Hit *hit, amble_hit *answer)
{
    const WorldBody *fixed = &world->bodies[0];
    hit->surface = world->floor_surface;
    found |=
        range.first == 0 && fixed->nodes && world->query_tree(fixed->nodes, fixed->shapes, query, probe, hit);
    found |= range.end > 1 && query_moving_bodies(world, range, query, probe, hit);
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
    return query_bodies(world, (BodyRange){0, world->body_count}, shape_ray, &probe, found, &hit, answer);
}

static inline bool sweep_bodies(const amble_world *world, BodyRange range, const amble_capsule *capsule,
                                const float direction[3], float length, amble_hit *answer)
{
    const Probe probe = capsule_probe(capsule, vec3_load(direction));
    if (!is_valid(&probe, length))
        return false;
    Hit hit = {.distance = length};
    const bool found = range.first == 0 && world->has_floor &&
                       floor_sweep(point_load(capsule->bottom), probe.direction, length, &hit);
    return query_bodies(world, range, shape_sweep, &probe, found, &hit, answer);
}

static bool world_sweep(void *user, const amble_capsule *capsule, const float direction[3], float length,
                        amble_hit *answer)
{
    const amble_world *world = user;
    return sweep_bodies(world, (BodyRange){0, world->body_count}, capsule, direction, length, answer);
}

static bool world_sweep_body(void *user, uint32_t body, const amble_capsule *capsule,
                             const float direction[3], float length, amble_hit *answer)
{
    const amble_world *world = user;
    return body < world->body_count &&
           sweep_bodies(world, (BodyRange){body, body + 1}, capsule, direction, length, answer);
}

static bool world_overlap(void *user, const amble_capsule *capsule, amble_hit *answer)
{
    const amble_world *world = user;
    const Probe probe = capsule_probe(capsule, VEC3_ZERO);
    if (!is_valid(&probe, 0))
        return false;
    Hit hit = {0};
    const bool found = world->has_floor && floor_overlap(point_load(capsule->bottom), &hit);
    return query_bodies(world, (BodyRange){0, world->body_count}, shape_overlap, &probe, found, &hit, answer);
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

static uint32_t world_bodies_near(void *user, const double point[3], float reach, uint32_t *bodies,
                                  uint32_t capacity)
{
    const amble_world *world = user;
    const Vec3 center = point_sub(point_load(point), (Point){0});
    uint32_t count = 0;
    for (uint32_t number = 1; number < world->body_count; number++) {
        const float distance = bounds_distance(world->bodies[number].bounds, center);
        if (!(distance <= reach))
            continue;
        uint32_t slot = count; // An insertion sort, in which the furthest falls off the end.
        count += count < capacity;
        for (; slot > 0 && bounds_distance(world->bodies[bodies[slot - 1]].bounds, center) > distance; slot--)
            if (slot < capacity)
                bodies[slot] = bodies[slot - 1];
        if (slot < capacity)
            bodies[slot] = number;
    }
    return count;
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
        .bodies_near = world_bodies_near,
        .sweep_body = world_sweep_body,
    };
}
