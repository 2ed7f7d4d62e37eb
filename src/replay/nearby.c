// Guessing the world from a call's answers, for queries that are only like the recorded ones. Each recorded
// hit stands for a disc of the surface round it.
#include "replay/answers.h"

#include <string.h>

// A disc's radius, in metres. One that overhangs a ledge would push limbs away, so only the ground's is wide.
static const float GROUND_RADIUS = 0.4f;
static const float CONTACT_RADIUS = 0.1f;

static const float LEAST_DOWNWARD = 0.99f;     ///< A ray with less is not looking for the ground.
static const float MIN_GROUND_NORMAL_Y = 0.3f; ///< A recorded hit that is steeper is not ground.

/// A ray, a sweep or, with no direction, an overlap.
typedef struct Probe {
    Capsule shape;
    const float *direction;
    float length;
    bool seeks_ground;
} Probe;

/// Meets a recorded hit's plane, and moves the hit there. Returns how far it moved, or infinity for a miss.
static float meet_plane(const Probe *probe, amble_hit *hit)
{
    const Capsule *shape = &probe->shape;
    const Vec3 normal = vec3_load(hit->normal);
    const Vec3 offset = point_sub(point_load(hit->point), shape->bottom);
    // The capsule touches the plane with this sphere.
    Vec3 center = {
        0, clamp(offset.y + normal.y * shape->radius, shape->radius, shape->height - shape->radius), 0};
    const float height = vec3_dot(vec3_sub(center, offset), normal);
    const float gap = height - shape->radius;
    if (probe->direction) {
        const float approach = -vec3_dot(normal, vec3_load(probe->direction));
        if (!(approach > 0 && height >= 0 && gap <= approach * probe->length))
            return INFINITY;
        hit->distance = maximum(gap, 0) / approach;
        center = vec3_add_scaled(center, vec3_load(probe->direction), hit->distance);
    } else {
        if (!(gap < 0 && height > -CONTACT_RADIUS))
            return INFINITY;
        hit->distance = -gap;
    }
    const Vec3 contact = vec3_add_scaled(center, normal, -vec3_dot(vec3_sub(center, offset), normal));
    point_store(hit->point, point_add(shape->bottom, contact));
    return vec3_length(vec3_sub(contact, offset));
}

/// Takes the disc that is met nearest to its middle.
static bool guess(const Answers *answers, Probe probe, amble_hit *hit)
{
    float nearest = probe.seeks_ground && !answers->is_at_ledge ? GROUND_RADIUS : CONTACT_RADIUS;
    bool found = false;
    for (uint32_t i = 0; i < answers->count; i++) {
        Answer answer;
        amble_hit recorded = {0};
        memcpy(&answer, answers->bytes + i * sizeof answer, sizeof answer);
        memcpy(&recorded, answer.found, HIT_SIZE);
        if (answer.is_no_hit || (probe.seeks_ground && !(recorded.normal[1] > MIN_GROUND_NORMAL_Y)))
            continue;
        const float off_center = meet_plane(&probe, &recorded);
        if (off_center < nearest) {
            nearest = off_center;
            found = true;
            recorded.size = hit->size;
            *hit = recorded;
        }
    }
    return found;
}

static bool guess_ray(void *user, const double origin[3], const float direction[3], float length,
                      amble_hit *hit)
{
    return answers_as_asked(user).ray(user, origin, direction, length, hit) ||
           guess(user,
                 (Probe){{point_load(origin), 0, 0}, direction, length, direction[1] <= -LEAST_DOWNWARD},
                 hit);
}

static bool guess_sweep(void *user, const amble_capsule *capsule, const float direction[3], float length,
                        amble_hit *hit)
{
    return answers_as_asked(user).sweep(user, capsule, direction, length, hit) ||
           guess(user, (Probe){capsule_load(capsule), direction, length, false}, hit);
}

static bool guess_overlap(void *user, const amble_capsule *capsule, amble_hit *hit)
{
    return answers_as_asked(user).overlap(user, capsule, hit) ||
           guess(user, (Probe){.shape = capsule_load(capsule)}, hit);
}

amble_collision answers_nearby(const Answers *answers)
{
    amble_collision collision = answers_as_asked(answers);
    collision.ray = guess_ray;
    collision.sweep = guess_sweep;
    collision.overlap = guess_overlap;
    return collision;
}
