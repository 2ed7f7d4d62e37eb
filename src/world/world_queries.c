// The built-in world's amble_collision callbacks: rays, sweeps and overlaps against its floor and bodies.
#include "base/memory.h"
#include "world/world.h"

enum {
    FEW_BODIES = 32 ///< Checking the bounds of this many is quicker than searching their tree.
};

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
static inline Bounds probe_bounds(const Probe *probe, float length)
{
    const Vec3 start = point_sub(probe->start, (Point){0});
    const Vec3 end = vec3_add_scaled(start, probe->direction, length);
    const float size = vec3_dot(vec3_absolute(start), VEC3_ONE) + length + probe->axis.y + probe->radius + 1;
    Bounds bounds = bounds_with_point((Bounds){start, start}, end);
    bounds.high.y += probe->axis.y;
    return bounds_grown(bounds, probe->radius + size * RELATIVE_ROUNDING);
}

static bool query_moving_body(const amble_world *world, const WorldBody *body, ShapeQuery *query,
                              const Probe *probe, Hit *hit)
{
    const BodyFrame *frame = &body->frame;
    const Probe local = {body_point_to_local(frame, probe->start),
                         quat_unrotate(frame->rotation, probe->axis), probe->radius,
                         quat_unrotate(frame->rotation, probe->direction)};
    if (!body->nodes || !world->query_tree(body->nodes, body->shapes, query, &local, hit))
        return false;
    hit->point = body_point_to_world(frame, hit->point);
    hit->normal = quat_rotate(frame->rotation, hit->normal);
    hit->body = body->number;
    return true;
}

/// The slots from `first` up to, but not including, `end`.
typedef struct BodyRange {
    const WorldBody *first;
    const WorldBody *end;
} BodyRange;

static inline BodyRange moving_bodies(const amble_world *world)
{
    return (BodyRange){world->bodies + 1, world->bodies + world->body_count};
}

static bool scan_bodies(const amble_world *world, BodyRange range, ShapeQuery *query, const Probe *probe,
                        Hit *hit)
{
    const Bounds reach = probe_bounds(probe, hit->distance);
    bool found = false;
    for (const WorldBody *body = range.first; body < range.end; body++)
        found |= bounds_overlap(reach, body->bounds) && query_moving_body(world, body, query, probe, hit);
    return found;
}

/// The same answer as a scan of all the moving bodies. It tries the same ones in the same order, so not even
/// a tie depends on the shape of the tree.
static bool search_bodies(const amble_world *world, ShapeQuery *query, const Probe *probe, Hit *hit)
{
    const SearchVolume volume = {probe_bounds(probe, hit->distance), probe_bounds(probe, 0),
                                 probe->direction};
    Candidates candidates;
    if (!dynamic_tree_search(&world->body_tree, &volume, &candidates))
        return scan_bodies(world, moving_bodies(world), query, probe, hit);
    bool found = false;
    for (int i = 0; i < candidates.count; i++) {
        const WorldBody *body = &world->bodies[candidates.items[i]];
        found |=
            bounds_overlap(volume.bounds, body->bounds) && query_moving_body(world, body, query, probe, hit);
    }
    return found;
}

static inline bool query_fixed_body(const amble_world *world, ShapeQuery *query, const Probe *probe, Hit *hit)
{
    const WorldBody *fixed = &world->bodies[0];
    hit->surface = world->floor_surface;
    return fixed->nodes && world->query_tree(fixed->nodes, fixed->shapes, query, probe, hit);
}

static inline bool query_bodies(const amble_world *world, ShapeQuery *query, const Probe *probe, Hit *hit)
{
    const bool found = query_fixed_body(world, query, probe, hit);
    if (world->body_count == 1)
        return found;
    return (world->body_count <= FEW_BODIES ? scan_bodies(world, moving_bodies(world), query, probe, hit)
                                            : search_bodies(world, query, probe, hit)) ||
           found;
}

/// Returns true.
static inline bool give_answer(const Hit *hit, amble_hit *answer)
{
    amble_hit whole = {.distance = hit->distance, .body = hit->body, .surface = hit->surface};
    point_store(whole.point, hit->point);
    vec3_store(whole.normal, hit->normal);
    sized_write(answer, &whole, sizeof whole);
    return true;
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
    return (query_bodies(world, shape_ray, &probe, &hit) || found) && give_answer(&hit, answer);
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
    return (query_bodies(world, shape_sweep, &probe, &hit) || found) && give_answer(&hit, answer);
}

static bool world_sweep_body(void *user, uint32_t number, const amble_capsule *capsule,
                             const float direction[3], float length, amble_hit *answer)
{
    const amble_world *world = user;
    const WorldBody *body = world_body(world, number);
    const Probe probe = capsule_probe(capsule, vec3_load(direction));
    if (!body || !is_valid(&probe, length))
        return false;
    Hit hit = {.distance = length};
    const bool found = number == 0 && world->has_floor &&
                       floor_sweep(point_load(capsule->bottom), probe.direction, length, &hit);
    const bool bettered = number == 0
                              ? query_fixed_body(world, shape_sweep, &probe, &hit)
                              : scan_bodies(world, (BodyRange){body, body + 1}, shape_sweep, &probe, &hit);
    return (bettered || found) && give_answer(&hit, answer);
}

static bool world_overlap(void *user, const amble_capsule *capsule, amble_hit *answer)
{
    const amble_world *world = user;
    const Probe probe = capsule_probe(capsule, VEC3_ZERO);
    if (!is_valid(&probe, 0))
        return false;
    Hit hit = {0};
    const bool found = world->has_floor && floor_overlap(point_load(capsule->bottom), &hit);
    return (query_bodies(world, shape_overlap, &probe, &hit) || found) && give_answer(&hit, answer);
}

static bool world_body_frame(void *user, uint32_t number, amble_frame *frame)
{
    const WorldBody *body = world_body(user, number);
    if (!body)
        return false;
    point_store(frame->position, body->frame.position);
    quat_store(frame->rotation, body->frame.rotation);
    return true;
}

/// The bodies nearest to a point.
typedef struct NearList {
    Vec3 center;
    float reach;
    uint32_t *numbers;
    uint32_t count;
    uint32_t capacity;
} NearList;

/// A step of an insertion sort, in which the furthest falls off the end.
static inline void list_if_near(const WorldBody *bodies, uint32_t slot, NearList *list)
{
    const float distance = bounds_distance(bodies[slot].bounds, list->center);
    if (!(distance <= list->reach) || bounds_are_empty(bodies[slot].bounds))
        return;
    uint32_t at = list->count;
    list->count += list->count < list->capacity;
    for (; at > 0 &&
           bounds_distance(bodies[list->numbers[at - 1] % BODY_LIMIT].bounds, list->center) > distance;
         at--)
        if (at < list->capacity)
            list->numbers[at] = list->numbers[at - 1];
    if (at < list->capacity)
        list->numbers[at] = bodies[slot].number;
}

static uint32_t world_bodies_near(void *user, const double point[3], float reach, uint32_t *bodies,
                                  uint32_t capacity)
{
    const amble_world *world = user;
    if (world->body_count == 1)
        return 0;
    NearList list = {point_sub(point_load(point), (Point){0}), reach, .capacity = capacity};
    list.numbers = bodies;
    Candidates candidates;
    if (world->body_count > FEW_BODIES &&
        dynamic_tree_search(
            &world->body_tree,
            &(SearchVolume){.bounds = bounds_grown((Bounds){list.center, list.center}, reach)},
            &candidates)) {
        for (int i = 0; i < candidates.count; i++)
            list_if_near(world->bodies, candidates.items[i], &list);
    } else {
        for (uint32_t slot = 1; slot < world->body_count; slot++)
            list_if_near(world->bodies, slot, &list);
    }
    return list.count;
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
