#include "mover/mover.h"

#include <string.h>

void mover_reset(Mover *mover, Point position, float yaw)
{
    memset(mover, 0, sizeof *mover);
    mover->mode = AMBLE_MODE_GROUND;
    mover_teleport(mover, position, yaw);
}

void mover_teleport(Mover *mover, Point position, float yaw)
{
    mover->velocity = vec3_turn(mover->velocity, yaw - mover->yaw);
    mover->position = position;
    mover->yaw = yaw;
    mover->ground = (Ground){.height = position.y, .normal = VEC3_UP};
    mover->walls = (Walls){0};
    mover->platform = BODY_FRAME_IDENTITY;
    mover->platform_velocity = VEC3_ZERO;
    mover->blocking_left = 0;
    mover->just_teleported = true;
}

BaseMotion mover_base_motion(const Mover *mover, const amble_collision *collision)
{
    BodyFrame now;
    if (mover->ground.body == 0 || !collision_body_frame(collision, mover->ground.body, &now))
        return (BaseMotion){0};
    return body_base_motion(&mover->platform, &now, mover->position);
}

void mover_take_off(Mover *mover)
{
    mover->mode = AMBLE_MODE_AIR;
    mover->ground = (Ground){.height = mover->position.y, .normal = VEC3_UP};
    mover->walls = (Walls){0};
}
