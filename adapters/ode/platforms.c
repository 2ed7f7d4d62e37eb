// The host's moving bodies. It says only where they are, so their motion is how that changes between ticks.
#include "parts.h"

/// Metres from the pelvis within which bodies are watched before they touch it.
static const float WATCHED_REACH = 6;

static bool read_frame(const amble_collision *collision, OdePlatform *platform)
{
    amble_frame frame = {0};
    if (!collision || !collision->body_frame ||
        !collision->body_frame(collision->user, platform->body, &frame))
        return false;
    for (int i = 0; i < 3; i++)
        platform->position[i] = frame.position[i];
    ode_rotation_load(platform->rotation, frame.rotation);
    return true;
}

/// A body that is new is taken to move with the character's base, until the next tick.
static const OdePlatform *find_platform(amble_ode_ragdoll *ragdoll, const OdeStep *step, uint32_t body)
{
    for (int i = 0; i < MAX_PLATFORMS; i++)
        if (ragdoll->platforms[i].body == body)
            return &ragdoll->platforms[i];
    OdePlatform *platform = &ragdoll->platforms[ragdoll->next_platform];
    ragdoll->next_platform = (ragdoll->next_platform + 1) % MAX_PLATFORMS;
    *platform = (OdePlatform){.body = body};
    dCopyVector3(platform->velocity, step->base_velocity);
    if (!read_frame(step->collision, platform))
        platform->body = 0;
    return platform;
}

bool ode_can_sweep_bodies(const amble_collision *collision)
{
    return collision && collision->size >= sizeof *collision && collision->bodies_near &&
           collision->sweep_body;
}

static void watch_near_bodies(amble_ode_ragdoll *ragdoll, const OdeStep *step)
{
    const dReal *pelvis = dBodyGetPosition(ragdoll->parts[0].body);
    const double center[3] = {pelvis[0], pelvis[1], pelvis[2]};
    uint32_t bodies[MAX_PLATFORMS / 2];
    const uint32_t count =
        step->collision->bodies_near(step->collision->user, center, WATCHED_REACH, bodies, MAX_PLATFORMS / 2);
    for (uint32_t i = 0; i < count && i < MAX_PLATFORMS / 2; i++)
        find_platform(ragdoll, step, bodies[i]);
}

void ode_platforms_update(amble_ode_ragdoll *ragdoll, const OdeStep *tick)
{
    const dReal dt = tick->length;
    for (OdePlatform *platform = ragdoll->platforms; platform < ragdoll->platforms + MAX_PLATFORMS;
         platform++) {
        const OdePlatform before = *platform;
        if (platform->body == 0 || !read_frame(tick->collision, platform)) {
            platform->body = 0;
            continue;
        }
        dQuaternion turn;
        dQMultiply2(turn, platform->rotation, before.rotation);
        ode_rotation_vector(platform->spin, turn);
        dScaleVector3(platform->spin, 1 / dt);
        dAddScaledVectors3(platform->velocity, platform->position, before.position, 1 / dt, -1 / dt);
    }
    if (ode_can_sweep_bodies(tick->collision))
        watch_near_bodies(ragdoll, tick);
}

void ode_surface_velocity(dVector3 velocity, amble_ode_ragdoll *ragdoll, const OdeStep *step, uint32_t body,
                          const dReal *point)
{
    dZeroVector3(velocity);
    if (body == 0)
        return;
    const OdePlatform *platform = find_platform(ragdoll, step, body);
    dVector3 arm;
    dSubtractVectors3(arm, point, platform->position);
    dCalcVectorCross3(velocity, platform->spin, arm);
    dAddVectors3(velocity, velocity, platform->velocity);
}
