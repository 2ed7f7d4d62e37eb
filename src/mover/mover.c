#include "mover/mover.h"

#include <string.h>

void mover_reset(Mover *mover, Point position, float yaw)
{
    memset(mover, 0, sizeof *mover);
    mover->mode = AMBLE_MODE_GROUND;
    mover->speed_scale = 1;
    mover_teleport(mover, position, yaw);
}

void mover_teleport(Mover *mover, Point position, float yaw)
{
    const bool flies = mover->mode == AMBLE_MODE_AIR;
    mover->velocity = vec3_turn(mover->velocity, yaw - mover->yaw);
    mover->knock = vec3_turn(mover->knock, yaw - mover->yaw);
    mover->base_velocity = flies ? vec3_turn(mover->base_velocity, yaw - mover->yaw) : VEC3_ZERO;
    mover->position = position;
    mover->yaw = yaw;
    mover->ground = (Ground){.height = position.y, .normal = VEC3_UP};
    mover->walls = (Walls){0};
    mover->jump.coyote_left = 0;
    mover->blocking_left = 0;
    mover->crushed = false;
    mover->shortfall = VEC3_ZERO;
    mover->just_teleported = true;
}

void mover_take_off(Mover *mover)
{
    mover->mode = AMBLE_MODE_AIR;
    mover->ground = (Ground){.height = mover->position.y, .normal = VEC3_UP};
    mover->walls = (Walls){0};
}

amble_motion mover_motion(const Mover *mover)
{
    amble_motion motion = {.size = sizeof motion,
                           .mode = mover->mode,
                           .yaw = mover->yaw,
                           .ground_body = mover->ground.body,
                           .crouched = mover->crouched};
    point_store(motion.position, mover->position);
    vec3_store(motion.velocity,
               mover->mode == AMBLE_MODE_AIR ? mover_world_velocity(mover) : mover->velocity);
    return motion;
}

Vec3 mover_wanted_velocity(const Mover *mover, const MoverSettings *settings, uint32_t gait)
{
    const Vec3 wanted = vec3_scale(mover->stick, mover_scaled_top_speed(mover, settings, gait));
    if (settings->along_slope == 0)
        return wanted;
    const Vec3 uphill = along_slope(vec3_direction(wanted, VEC3_FORWARD), mover->ground.normal);
    return vec3_scale(wanted, lerp(1, 1 / vec3_length(uphill), settings->along_slope));
}
