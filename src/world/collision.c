#include "world/collision.h"

/// A host's struct may be older than ours and end before a callback.
#define PROVIDES(collision, callback)                                                          \
    ((collision)->size >= offsetof(amble_collision, callback) + sizeof(collision)->callback && \
     (collision)->callback)

static const float SHORTEST_TRAVEL = 1e-7f;

/// How far beyond a query's own reach a host may put a hit's point, in metres.
static const float POINT_TOLERANCE = 1;

/// No neighbour is further, larger or faster than this, in metres or metres a second.
static const float NEIGHBOR_LIMIT = 1e5f;

/// Checks a host's answer to a query that began at `start` and can touch nothing further than `reach`.
static inline bool sanitize_hit(const amble_hit *answer, Point start, float reach, float longest, Hit *hit)
{
    const Point point = point_load(answer->point);
    const Vec3 normal = vec3_load(answer->normal);
    const float normal_length = vec3_length(normal);
    if (!isfinite(answer->distance) || !isfinite(normal_length) || normal_length < 1e-6f)
        return false;
    const Vec3 offset = point_sub(point, start);
    const bool point_is_valid = vec3_dot(offset, offset) <= square(reach + POINT_TOLERANCE);
    *hit = (Hit){
        .point = point_is_valid ? point : start,
        .normal = vec3_scale(normal, 1 / normal_length),
        .distance = clamp(answer->distance, 0, longest),
        .body = answer->body,
        .surface = answer->surface,
    };
    return true;
}

bool collision_ray(const amble_collision *collision, Point origin, Vec3 travel, Hit *hit)
{
    const float length = vec3_length(travel);
    if (!isfinite(length) || length < SHORTEST_TRAVEL)
        return false;
    const Vec3 direction = vec3_scale(travel, 1 / length);
    if (!collision)
        return floor_ray(origin, direction, length, hit);

    const double from[3] = {origin.x, origin.y, origin.z};
    const float along[3] = {direction.x, direction.y, direction.z};
    amble_hit answer = {.size = sizeof answer};
    return PROVIDES(collision, ray) && collision->ray(collision->user, from, along, length, &answer) &&
           sanitize_hit(&answer, origin, length, length, hit);
}

bool host_sweep_body(const amble_collision *collision, uint32_t body, const amble_capsule *capsule,
                     const float direction[3], float length, amble_hit *hit)
{
    if (PROVIDES(collision, sweep_body))
        return collision->sweep_body(collision->user, body, capsule, direction, length, hit);
    return PROVIDES(collision, sweep) && collision->sweep(collision->user, capsule, direction, length, hit) &&
           hit->body == body;
}

/// Sweeps against every body, or with `only` against one.
static inline bool sweep(const amble_collision *collision, const uint32_t *only, Capsule capsule, Vec3 travel,
                         Hit *hit)
{
    const float length = vec3_length(travel);
    if (!isfinite(length) || length < SHORTEST_TRAVEL)
        return false;
    const Vec3 direction = vec3_scale(travel, 1 / length);
    if (!collision)
        return (!only || *only == 0) && floor_sweep(capsule.bottom, direction, length, hit);

    const amble_capsule shape = public_capsule(capsule);
    const float along[3] = {direction.x, direction.y, direction.z};
    amble_hit answer = {.size = sizeof answer};
    const bool found = only ? host_sweep_body(collision, *only, &shape, along, length, &answer)
                            : PROVIDES(collision, sweep) &&
                                  collision->sweep(collision->user, &shape, along, length, &answer);
    return found && sanitize_hit(&answer, capsule.bottom, length + capsule.height, length, hit);
}

bool collision_sweep(const amble_collision *collision, Capsule capsule, Vec3 travel, Hit *hit)
{
    return sweep(collision, NULL, capsule, travel, hit);
}

bool collision_sweep_body(const amble_collision *collision, uint32_t body, Capsule capsule, Vec3 travel,
                          Hit *hit)
{
    return sweep(collision, &body, capsule, travel, hit);
}

int collision_bodies_near(const amble_collision *collision, Point point, float reach, uint32_t *bodies,
                          int capacity)
{
    if (!collision || !PROVIDES(collision, bodies_near))
        return 0;
    const double at[3] = {point.x, point.y, point.z};
    const uint32_t count = collision->bodies_near(collision->user, at, reach, bodies, (uint32_t)capacity);
    return count < (uint32_t)capacity ? (int)count : capacity;
}

int collision_neighbors(const amble_collision *collision, Capsule capsule, float reach,
                        Neighbor neighbors[NEIGHBOR_CAPACITY])
{
    if (!collision_has_neighbors(collision))
        return 0;
    const amble_capsule shape = public_capsule(capsule);
    amble_neighbor answers[NEIGHBOR_CAPACITY];
    const uint32_t listed =
        collision->neighbors(collision->neighbors_user, &shape, reach, answers, NEIGHBOR_CAPACITY);
    int count = 0;
    for (uint32_t i = 0; i < listed && i < NEIGHBOR_CAPACITY; i++) {
        const Capsule other = capsule_load(&answers[i].capsule);
        neighbors[count] = (Neighbor){other, vec3_load(answers[i].base_velocity), answers[i].rank};
        count += vec3_is_within(point_sub(other.bottom, capsule.bottom), NEIGHBOR_LIMIT) &&
                 vec3_is_within(neighbors[count].base_velocity, NEIGHBOR_LIMIT) && other.radius >= 0 &&
                 other.height >= 2 * other.radius && other.height < NEIGHBOR_LIMIT;
    }
    return count;
}

bool collision_overlap(const amble_collision *collision, Capsule capsule, Hit *hit)
{
    if (!collision)
        return floor_overlap(capsule.bottom, hit);

    const float deepest = 1000;
    const amble_capsule shape = public_capsule(capsule);
    amble_hit answer = {.size = sizeof answer};
    return PROVIDES(collision, overlap) && collision->overlap(collision->user, &shape, &answer) &&
           sanitize_hit(&answer, capsule.bottom, deepest, deepest, hit);
}

bool collision_body_frame(const amble_collision *collision, uint32_t body, BodyFrame *frame)
{
    *frame = BODY_FRAME_IDENTITY;
    if (body == 0)
        return true;
    amble_frame answer = {0};
    return collision && PROVIDES(collision, body_frame) &&
           collision->body_frame(collision->user, body, &answer) && body_frame_load(&answer, frame);
}

bool body_frame_load(const amble_frame *given, BodyFrame *frame)
{
    const Point position = point_load(given->position);
    const Quat rotation = quat_load(given->rotation);
    const bool finite =
        isfinite(vec3_length(point_sub(position, (Point){0}))) && isfinite(quat_dot(rotation, rotation));
    *frame = finite ? (BodyFrame){position, quat_normalize(rotation)} : BODY_FRAME_IDENTITY;
    return finite;
}

/// What a rotation adds to a vector. A small turn rounds little, however long the vector.
static Vec3 rotation_shift(Quat rotation, Vec3 v)
{
    const Vec3 axis = {rotation.x, rotation.y, rotation.z};
    const Vec3 twice = vec3_scale(vec3_cross(axis, v), 2);
    return vec3_add_scaled(vec3_cross(axis, twice), twice, rotation.w);
}

static bool is_turned(const BodyFrame *frame)
{
    return frame->rotation.y != 0 || frame->rotation.x != 0 || frame->rotation.z != 0;
}

Point body_point_to_local(const BodyFrame *frame, Point world)
{
    const Point origin = frame->position;
    const Point offset = {world.x - origin.x, world.y - origin.y, world.z - origin.z};
    return is_turned(frame)
               ? point_add(offset, rotation_shift(quat_inverse(frame->rotation), point_sub(world, origin)))
               : offset;
}

Point body_point_to_world(const BodyFrame *frame, Point local)
{
    const Point origin = frame->position;
    const Point offset = is_turned(frame)
                             ? point_add(local, rotation_shift(frame->rotation, point_sub(local, (Point){0})))
                             : local;
    return (Point){origin.x + offset.x, origin.y + offset.y, origin.z + offset.z};
}

static float body_yaw(const BodyFrame *frame)
{
    return frame->rotation.y == 0 ? 0 : quat_twist(frame->rotation, VEC3_UP);
}

float body_yaw_to_local(const BodyFrame *frame, float world_yaw)
{
    return wrap_angle(world_yaw - body_yaw(frame));
}

float body_yaw_to_world(const BodyFrame *frame, float local_yaw)
{
    return wrap_angle(local_yaw + body_yaw(frame));
}

BaseMotion body_base_motion(const BodyFrame *before, const BodyFrame *after, Point rider)
{
    const Vec3 travel = point_sub(after->position, before->position);
    const Quat from = before->rotation;
    const Quat to = after->rotation;
    if (from.x == to.x && from.y == to.y && from.z == to.z && from.w == to.w)
        return (BaseMotion){travel, 0};
    const Quat turn = quat_mul(to, quat_inverse(from));
    const Vec3 swing = rotation_shift(turn, point_sub(rider, before->position));
    return (BaseMotion){vec3_add(travel, swing), quat_twist(turn, VEC3_UP)};
}
