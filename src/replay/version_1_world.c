// Collision queries, answered from the records. They hold only the hits, and the hashes of their queries.
#include "replay/version_1_migration.h"

#include <string.h>

// Metres from a recorded hit's point.
static const float SAME_POINT = 1e-3f;
static const float SAME_GROUND = 0.06f;
static const float NEAR_POINT = 0.15f;

static const float GROUND_REACH = 0.6f; ///< Metres over the capsule's bottom. A higher hit is on a ledge.

/// Gives the recorded hit at an index, unless that answer is a body's frame.
static bool recorded_hit(const Answers *answers, uint32_t index, amble_hit *hit)
{
    Answer answer;
    memcpy(&answer, answers->bytes + index * sizeof answer, sizeof answer);
    *hit = (amble_hit){0};
    memcpy(hit, answer.found, HIT_SIZE);
    hit->size = sizeof *hit;
    return !answer.is_no_hit;
}

/// A ray to a body that has turned may have been rounded otherwise, so it is also known by where it ends.
static bool ray_as_asked(void *user, const double origin[3], const float direction[3], float length,
                         amble_hit *hit)
{
    V1World *world = user;
    if (answers_as_asked(&world->answers).ray(user, origin, direction, length, hit))
        return true;
    for (uint32_t i = 0; i < world->answers.count; i++) {
        if (!recorded_hit(&world->answers, i, hit) || !(hit->distance <= length))
            continue;
        const Point end = point_add(point_load(origin), vec3_scale(vec3_load(direction), hit->distance));
        if (vec3_length(point_sub(end, point_load(hit->point))) < SAME_POINT)
            return true;
    }
    return false;
}

amble_collision v1_world_as_asked(V1World *world)
{
    amble_collision collision = answers_as_asked(&world->answers);
    collision.ray = ray_as_asked;
    return collision;
}

/// Meets the first plane that the capsule would touch near that plane's recorded point.
static bool sweep_nearby(void *user, const amble_capsule *given, const float direction[3], float length,
                         amble_hit *hit)
{
    const V1World *world = user;
    const Capsule capsule = capsule_load(given);
    bool found = false;
    for (uint32_t i = 0; i < world->answers.count; i++) {
        amble_hit recorded;
        if (!recorded_hit(&world->answers, i, &recorded))
            continue;
        const Vec3 normal = vec3_load(recorded.normal);
        const Vec3 point = point_sub(point_load(recorded.point), capsule.bottom);
        const Vec3 center = {0, clamp(point.y, capsule.radius, capsule.height - capsule.radius), 0};
        const Vec3 from_point = vec3_sub(vec3_add_scaled(center, normal, -capsule.radius), point);
        const float approach = -vec3_dot(normal, vec3_load(direction));
        const float distance = approach > 0 ? vec3_dot(from_point, normal) / approach : -1;
        if (distance >= 0 && distance <= (found ? hit->distance : length) &&
            vec3_length(vec3_add_scaled(from_point, vec3_load(direction), distance)) < NEAR_POINT) {
            *hit = recorded;
            hit->distance = distance;
            found = true;
        }
    }
    return found;
}

static Answers ground_of(const V1World *world)
{
    return (Answers){(const unsigned char *)world->ground, .count = V1_GROUND_POINTS};
}

/// Of two hits at one place it keeps the more level, since a capsule's on an edge has a slanted normal.
static void learn_hit(V1World *world, const amble_hit *hit)
{
    const Answers ground = ground_of(world);
    uint32_t index = 0;
    amble_hit known;
    while (index < ground.count && recorded_hit(&ground, index, &known) &&
           !vec3_is_within(point_sub(point_load(hit->point), point_load(known.point)), SAME_GROUND))
        index++;
    if (index == ground.count)
        index = world->next_ground++ % V1_GROUND_POINTS;
    else if (known.normal[1] >= hit->normal[1])
        return;
    memcpy(world->ground[index].found, hit, HIT_SIZE);
}

void v1_world_learn(V1World *world, const V1Record *record, const Answers *answers)
{
    amble_hit hit;
    for (uint32_t i = 0; i < answers->count && record->motion.mode == AMBLE_MODE_GROUND; i++)
        if (recorded_hit(answers, i, &hit) && hit.body == 0 && hit.normal[1] > 0 &&
            hit.point[1] - record->motion.position[1] < GROUND_REACH)
            learn_hit(world, &hit);
}

static bool ray_nearby(void *user, const double origin[3], const float direction[3], float length,
                       amble_hit *hit)
{
    const V1World *world = user;
    Answers ground = ground_of(world);
    return (world->has_floor && world->floor_body == 0 &&
            answers_nearby(&ground).ray(&ground, origin, direction, length, hit)) ||
           answers_nearby(&world->answers).ray(user, origin, direction, length, hit);
}

amble_collision v1_world_nearby(V1World *world)
{
    amble_collision collision = answers_nearby(&world->answers);
    collision.ray = ray_nearby;
    return collision;
}

amble_collision v1_world_underfoot(V1World *world)
{
    amble_collision collision = v1_world_nearby(world);
    collision.sweep = sweep_nearby;
    return collision;
}

static Point over_floor(const V1World *world, const double point[3])
{
    return (Point){point[0], point[1] - world->floor, point[2]};
}

/// Gives a hit on the floor at y = 0 as one on the world's.
static bool give_floor(const V1World *world, const Hit *found, amble_hit *hit)
{
    *hit = (amble_hit){.size = sizeof *hit,
                       .point = {found->point.x, world->floor, found->point.z},
                       .normal = {0, 1, 0},
                       .distance = found->distance,
                       .body = world->floor_body};
    return world->has_floor;
}

static bool ray_to_floor(void *user, const double origin[3], const float direction[3], float length,
                         amble_hit *hit)
{
    Hit found;
    return floor_ray(over_floor(user, origin), vec3_load(direction), length, &found) &&
           give_floor(user, &found, hit);
}

static bool sweep_to_floor(void *user, const amble_capsule *capsule, const float direction[3], float length,
                           amble_hit *hit)
{
    Hit found;
    return floor_sweep(over_floor(user, capsule->bottom), vec3_load(direction), length, &found) &&
           give_floor(user, &found, hit);
}

static bool overlap_floor(void *user, const amble_capsule *capsule, amble_hit *hit)
{
    Hit found;
    return floor_overlap(over_floor(user, capsule->bottom), &found) && give_floor(user, &found, hit);
}

amble_collision v1_world_floor(V1World *world)
{
    return (amble_collision){.size = sizeof(amble_collision),
                             .user = world,
                             .ray = ray_to_floor,
                             .sweep = sweep_to_floor,
                             .overlap = overlap_floor,
                             .body_frame = answers_as_asked(&world->answers).body_frame};
}
