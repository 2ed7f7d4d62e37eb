#include "mover/near_bodies.h"

/// A body that goes faster than this, in m/s, was put there: it has no velocity to pass on.
static const float FASTEST_BODY = 100;

/// Bodies are watched from at least this many metres away, in case the next step is longer than the last.
static const float LEAST_REACH = 6;

int near_body_index(const NearBodies *bodies, uint32_t number)
{
    for (int i = 0; i < bodies->count; i++)
        if (bodies->list[i].number == number)
            return i;
    return -1;
}

BaseMotion near_body_motion(const NearBodies *bodies, const amble_collision *collision, uint32_t number,
                            Point rider)
{
    const int index = near_body_index(bodies, number);
    BodyFrame now;
    if (index < 0 || !collision_body_frame(collision, number, &now))
        return (BaseMotion){0};
    return body_base_motion(&bodies->list[index].frame, &now, rider);
}

void near_bodies_follow(NearBodies *bodies, const amble_collision *collision, Point rider, float dt,
                        BaseMotion motions[NEAR_BODY_CAPACITY])
{
    for (int i = 0; i < bodies->count; i++) {
        NearBody *body = &bodies->list[i];
        const BodyFrame before = body->frame;
        const bool exists = collision_body_frame(collision, body->number, &body->frame);
        motions[i] = exists ? body_base_motion(&before, &body->frame, rider) : (BaseMotion){0};
        const bool travelled = vec3_length(motions[i].displacement) < FASTEST_BODY * dt;
        body->velocity = travelled ? vec3_scale(motions[i].displacement, 1 / dt) : VEC3_ZERO;
        body->number = exists ? body->number : 0;
    }
}

float near_body_reach(float dt)
{
    return maximum(2 * FASTEST_BODY * dt, LEAST_REACH);
}

void near_bodies_replace(NearBodies *bodies, const amble_collision *collision, const uint32_t *numbers,
                         int count, Vec3 guess)
{
    const NearBodies before = *bodies;
    *bodies = (NearBodies){0};
    for (int i = 0; i < count && bodies->count < NEAR_BODY_CAPACITY; i++) {
        if (numbers[i] == 0 || near_body_index(bodies, numbers[i]) >= 0)
            continue;
        const int known = near_body_index(&before, numbers[i]);
        NearBody body = known < 0 ? (NearBody){.velocity = guess, .number = numbers[i]} : before.list[known];
        if (known >= 0 || collision_body_frame(collision, body.number, &body.frame))
            bodies->list[bodies->count++] = body;
    }
}
