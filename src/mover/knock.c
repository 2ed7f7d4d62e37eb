// Launches, and the knock-back that they leave: a part of the velocity that the stick has no say in.
#include "mover/sweeper.h"

/// The mover's braking, with a stumble's rates in place of its own.
static MoverSettings stumbling(const MoverSettings *settings)
{
    return (MoverSettings){.braking = settings->knock_braking, .braking_friction = settings->knock_friction};
}

void mover_launch(Mover *mover, Vec3 change)
{
    const bool lifts = change.y > 0 && !mover->crushed;
    if (mover->mode == AMBLE_MODE_GROUND && lifts)
        mover_take_off(mover);
    change.y = mover->mode == AMBLE_MODE_AIR ? change.y : 0;
    mover->velocity = vec3_add(mover->velocity, change);
    mover->knock = vec3_add(mover->knock, vec3_flat(change));
    mover->launch = vec3_add(mover->launch, change);
    mover->is_thrown = mover->mode == AMBLE_MODE_AIR;
    mover->jump.hold_left = 0;
    mover->jump.coyote_left = 0;
}

Drive mover_brake_knock(const Mover *mover, const MoverSettings *settings, float dt)
{
    const MoverSettings braking = stumbling(settings);
    return drive_on_ground(&braking, mover->knock, VEC3_ZERO, dt);
}

Drive sweeper_drive_knocked(const CapsuleSweeper *sweeper, float dt)
{
    Mover *mover = sweeper->mover;
    const Drive knock = mover_brake_knock(mover, sweeper->settings, dt);
    Mover unknocked = *mover;
    unknocked.velocity = mover_own_velocity(mover);
    unknocked.knock = VEC3_ZERO;
    CapsuleSweeper steady = *sweeper;
    steady.mover = &unknocked;
    const Drive own = sweeper_drive(&steady, dt);
    mover->knock = knock.velocity;
    return (Drive){vec3_add(own.displacement, knock.displacement), vec3_add(own.velocity, knock.velocity)};
}

Vec3 mover_knock_travel(const Mover *mover, const MoverSettings *settings)
{
    const MoverSettings braking = stumbling(settings);
    return vec3_scale(vec3_direction(mover->knock, VEC3_ZERO),
                      mover_stop_distance(&braking, vec3_length(mover->knock)));
}
