// One tick of a capsule that something else moves: the host's own mover, or an action.
#include "mover/sweeper.h"

/// How far a host's mover may keep its capsule from the ground and from walls, in metres.
static const float HOST_GAP = 0.1f;

/// A host's capsule that heads into something more slowly than this, in m/s, has been stopped by it.
static const float STALLED_SPEED = 0.4f;

/// A gain of upward speed by this fraction of `mover.jump_speed` counts as a jump.
static const float JUMP_FRACTION = 0.25f;

/// Finds the ground under a capsule that the host has placed, without moving it.
static void probe_host_ground(const CapsuleSweeper *sweeper)
{
    Mover *mover = sweeper->mover;
    const Point position = mover->position;
    mover->position.y += HOST_GAP;
    if (!sweeper_snap(sweeper, 2 * HOST_GAP))
        mover->ground = (Ground){.height = position.y, .normal = VEC3_UP};
    mover->position = position;
}

/// Feels for a wall along the stick, and then for a corner along that wall. The host's mover has the last
/// word: what it is heading into at speed is no wall.
static void probe_host_walls(const CapsuleSweeper *sweeper)
{
    Mover *mover = sweeper->mover;
    for (int i = 0; i < WALL_CAPACITY && mover->walls.count == i; i++) {
        const Vec3 direction = vec3_direction(sweeper_deflect(sweeper, sweeper->intent->stick), VEC3_ZERO);
        sweeper_probe_wall(sweeper, direction, HOST_GAP);
    }
    if (vec3_distance(sweeper_deflect(sweeper, mover->velocity), mover->velocity) > STALLED_SPEED)
        mover->walls = (Walls){0};
}

/// Works out what happened from how the host's motion has changed.
static void deduce_report(Mover *mover, const Mover *before, const MoverSettings *settings)
{
    MoverReport *report = &mover->report;
    if (mover->mode == AMBLE_MODE_AIR) {
        const float rise = minimum(mover->velocity.y, mover_world_velocity(mover).y);
        report->jumped = rise - maximum(before->velocity.y, 0) > JUMP_FRACTION * settings->jump_speed;
    } else if (before->mode == AMBLE_MODE_AIR) {
        report->landed = true;
        report->landing_speed = maximum(mover->base_velocity.y - mover_world_velocity(before).y, 0);
    } else if (!before->just_teleported) {
        const Vec3 own = vec3_sub(point_sub(mover->position, before->position), report->carry.displacement);
        report->step_rise = rise_beyond_slopes(own, before->ground.normal, mover->ground.normal);
    }
}

/// A knock-back fades on the ground. It also loses what the host's mover has lost, as to a wall.
static void follow_knock(Mover *mover, const MoverSettings *settings, const MoverIntent *intent, float dt)
{
    if (mover->mode == AMBLE_MODE_GROUND)
        mover->knock = mover_brake_knock(mover, settings, dt).velocity;
    const float own_speed =
        vec3_length(intent->stick) * mover_scaled_top_speed(mover, settings, intent->gait);
    mover->knock = vec3_limit(mover->knock, vec3_length(vec3_flat(mover->velocity)) + own_speed);
}

void mover_follow(Mover *mover, const MoverSettings *settings, const amble_collision *collision,
                  const MoverIntent *intent, const amble_motion *motion, float dt)
{
    const CapsuleSweeper sweeper = sweeper_make(mover, settings, collision, intent);
    const Mover before = *mover;
    BaseMotion motions[NEAR_BODY_CAPACITY];
    mover->report = (MoverReport){0};
    sweeper_follow_bodies(&sweeper, dt, motions);
    mover->position = point_load(motion->position);
    mover->velocity = vec3_load(motion->velocity);
    mover->yaw = motion->yaw;
    mover->crouched = motion->crouched != 0;
    mover_set_crushed(mover, before.crushed, false, 0);

    if (motion->mode == AMBLE_MODE_AIR) {
        mover_take_off(mover);
        mover->velocity = vec3_sub(mover->velocity, mover->base_velocity);
    } else {
        mover->mode = AMBLE_MODE_GROUND;
        mover->velocity.y = 0;
        mover->base_velocity = mover_body_velocity(mover, motion->ground_body);
        mover->ground.height = mover->position.y;
        mover->walls = (Walls){0};
        probe_host_ground(&sweeper);
        probe_host_walls(&sweeper);
        mover->ground.body = motion->ground_body;
    }
    if (mover_is_knocked(mover))
        follow_knock(mover, settings, intent, dt);
    mover->is_thrown &= mover->mode == AMBLE_MODE_AIR;
    sweeper_deflect_stick(&sweeper);
    sweeper_update_blocked(&sweeper, dt);
    deduce_report(mover, &before, settings);
    if (!intent->is_busy) // The host's mover has answered the press.
        mover_consume_jump(mover, intent);
    sweeper_buffer_jump(&sweeper, dt);
    mover->jump.hold_left = 0;
    mover->jump.coyote_left = 0;
    mover->jump.air_jumps = mover->mode == AMBLE_MODE_GROUND ? 0 : mover->jump.air_jumps;
    mover->just_teleported = false;
    sweeper_gather_bodies(&sweeper, dt);
}
