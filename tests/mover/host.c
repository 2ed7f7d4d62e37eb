#include "mover/host.h"

#include "base/memory.h"

typedef struct Plane {
    Vec3 normal;
    float offset;
    uint32_t body;
    uint32_t surface;
} Plane;

static const Plane planes[] = {
    {{0, 1, 0}, 0, HOST_DECK_BODY, HOST_DECK_SURFACE},
    {{-0.258819f, 0.965926f, 0}, -6 * 0.258819f, 0, HOST_RAMP_SURFACE},
    {{0, 0, -1}, -6, 0, 0},
};

/// No plane faces down, so only a capsule's lower sphere can touch one.
static float clearance(const Plane *plane, Vec3 center, float radius)
{
    return vec3_dot(center, plane->normal) - plane->offset - radius;
}

static Vec3 lower_center(const double bottom[3], float radius)
{
    return vec3((float)bottom[0], (float)bottom[1] + radius, (float)bottom[2]);
}

static void describe(const Plane *plane, Vec3 center, float distance, amble_hit *hit)
{
    hit->distance = distance;
    point_store(hit->point,
                point_add((Point){0}, vec3_add_scaled(center, plane->normal, -clearance(plane, center, 0))));
    vec3_store(hit->normal, plane->normal);
    hit->body = plane->body;
    hit->surface = plane->surface;
}

static bool sweep(void *user, const amble_capsule *capsule, const float direction[3], float length,
                  amble_hit *hit)
{
    (void)user;
    const Vec3 center = lower_center(capsule->bottom, capsule->radius);
    bool found = false;
    for (int i = 0; i < COUNT_OF(planes); i++) {
        const float approach = -vec3_dot(vec3_load(direction), planes[i].normal);
        const float gap = maximum(clearance(&planes[i], center, capsule->radius), 0);
        if (approach > 0 && gap <= length * approach) {
            length = gap / approach;
            describe(&planes[i], vec3_add_scaled(center, vec3_load(direction), length), length, hit);
            found = true;
        }
    }
    return found;
}

static bool ray(void *user, const double origin[3], const float direction[3], float length, amble_hit *hit)
{
    return sweep(user, &(amble_capsule){.bottom = {origin[0], origin[1], origin[2]}}, direction, length, hit);
}

static bool overlap(void *user, const amble_capsule *capsule, amble_hit *hit)
{
    (void)user;
    const Vec3 center = lower_center(capsule->bottom, capsule->radius);
    for (int i = 0; i < COUNT_OF(planes); i++)
        if (-clearance(&planes[i], center, capsule->radius) > hit->distance)
            describe(&planes[i], center, -clearance(&planes[i], center, capsule->radius), hit);
    return hit->distance > 0;
}

static bool body_frame(void *user, uint32_t body, amble_frame *frame)
{
    const Host *host = user;
    point_store(frame->position, point_add((Point){0}, host->deck_position));
    frame->rotation[1] = sinf(host->deck_yaw / 2);
    frame->rotation[3] = cosf(host->deck_yaw / 2);
    return body == HOST_DECK_BODY;
}

void host_start(Host *host)
{
    *host = (Host){
        .collision = {sizeof(amble_collision), host, ray, sweep, overlap, .body_frame = body_frame},
        .motion = {.size = sizeof(amble_motion), .position = {0, 0.02, 0}, .ground_body = HOST_DECK_BODY},
    };
}

void host_tick(Host *host, const amble_input *input, float dt)
{
    const float radius = 0.32f;
    amble_motion *motion = &host->motion;
    Vec3 center = lower_center(motion->position, 0.3f);
    const Vec3 from_deck = vec3_turn(vec3_sub(center, host->deck_position), host->deck_spin * dt);
    host->deck_position = vec3_add_scaled(host->deck_position, host->deck_velocity, dt);
    host->deck_yaw += host->deck_spin * dt;
    if (motion->ground_body == HOST_DECK_BODY) {
        center = vec3_add(host->deck_position, from_deck);
        motion->yaw += host->deck_spin * dt;
    }

    const bool grounded = motion->mode == AMBLE_MODE_GROUND;
    const Vec3 wanted =
        vec3_scale(vec3(input->move[0], 0, input->move[1]), input->gait == AMBLE_GAIT_WALK ? 1.3f : 3);
    Vec3 velocity = vec3_load(motion->velocity);
    velocity = vec3_add(velocity, vec3_limit(vec3_flat(vec3_sub(wanted, velocity)), 9 * dt));
    velocity.y = grounded && input->buttons & AMBLE_BUTTON_JUMP ? 4 : velocity.y - 9.8f * dt;
    center = vec3_add_scaled(center, velocity, dt);
    if (center.z > 6 - radius) {
        center.z = 6 - radius;
        velocity.z = 0;
    }

    const float on_ramp = center.y - clearance(&planes[1], center, radius) / planes[1].normal.y;
    const bool lands = velocity.y <= 0 && (grounded || center.y < maximum(radius, on_ramp));
    if (lands) {
        center.y = maximum(radius, on_ramp);
        velocity.y = 0;
    }
    if (vec3_length(wanted) > 0)
        motion->yaw += clamp(wrap_angle(vec3_yaw(wanted) - motion->yaw), -8 * dt, 8 * dt);
    motion->mode = lands ? AMBLE_MODE_GROUND : AMBLE_MODE_AIR;
    motion->ground_body = lands && radius > on_ramp ? HOST_DECK_BODY : 0;
    point_store(motion->position, point_add((Point){0, -0.3, 0}, center));
    vec3_store(motion->velocity, velocity);
}
