// One tick of the mover: mover_step simulates it, and mover_follow takes it from the host.
#include "mover/sweeper.h"

/// A longer step than this, in seconds, is cut short.
static const float LONGEST_STEP = 2;

/// A capsule that is placed this near the ground, in metres, starts on it.
static const float SETTLING_REACH = 0.1f;

/// How far a host's mover may keep its capsule from the ground and from walls, in metres.
static const float HOST_GAP = 0.1f;

/// A host's capsule that heads into something more slowly than this, in m/s, has been stopped by it.
static const float STALLED_SPEED = 0.4f;

/// A platform that goes faster than this, in m/s, was put there: it has no velocity to pass on.
static const float FASTEST_PLATFORM = 100;

static void remember_platform(Mover *mover, const amble_collision *collision)
{
    if (!collision_body_frame(collision, mover->ground.body, &mover->platform))
        mover->ground.body = 0;
}

static Vec3 carry_velocity(BaseMotion carry, float dt)
{
    const bool travelled = vec3_length(carry.displacement) < FASTEST_PLATFORM * dt;
    return travelled ? vec3_scale(carry.displacement, 1 / dt) : VEC3_ZERO;
}

/// The platform has already moved, so the ride cannot be swept. After a short ride, escaping from an overlap
/// leads back out on the right side of a wall; a long one is stopped by a ray.
static Vec3 unobstructed_ride(const CapsuleSweeper *sweeper, Vec3 ride)
{
    const Capsule capsule = mover_capsule(sweeper->mover, sweeper->settings);
    const float length = vec3_length(ride);
    const float margin = capsule.radius / 2;
    const Point middle = point_raise(capsule.bottom, capsule.height / 2);
    Hit hit;
    if (length > margin &&
        collision_ray(sweeper->collision, middle, vec3_scale(ride, 1 + margin / length), &hit) &&
        hit.body != sweeper->mover->ground.body)
        return vec3_scale(ride, maximum(hit.distance - margin, 0) / length);
    return ride;
}

static void ride_platform(const CapsuleSweeper *sweeper, bool just_landed, float dt)
{
    Mover *mover = sweeper->mover;
    BaseMotion carry = mover_base_motion(mover, sweeper->collision);
    const Vec3 platform_velocity = carry_velocity(carry, dt);
    if (just_landed) // Landing had to guess the platform's velocity.
        mover->velocity =
            vec3_add(mover->velocity, vec3_flat(vec3_sub(mover->platform_velocity, platform_velocity)));
    mover->platform_velocity = platform_velocity;

    carry.displacement = unobstructed_ride(sweeper, carry.displacement);
    mover->position = point_add(mover->position, carry.displacement);
    mover->ground.height += carry.displacement.y;
    if (carry.yaw != 0) {
        mover->yaw = wrap_angle(mover->yaw + carry.yaw);
        mover->velocity = vec3_turn(mover->velocity, carry.yaw);
    }
    mover->report.carry = carry;
}

static void change_stance(const CapsuleSweeper *sweeper, bool crouch)
{
    Mover *mover = sweeper->mover;
    const bool rising = mover->crouched && !crouch;
    mover->crouched = crouch;
    Hit ceiling;
    if (rising && collision_overlap(sweeper->collision, sweeper_core(sweeper, mover->position), &ceiling))
        mover->crouched = true;
}

static void jump(Mover *mover, const MoverSettings *settings)
{
    mover_take_off(mover);
    mover->velocity.y = settings->jump_speed;
    mover->jump_hold_left = settings->jump_hold;
    mover->report.jumped = true;
}

/// A step that starts on a platform is made relative to it, and one that starts in the air is not.
/// This converts the velocity when a step has ended in the other mode.
static void change_reference(Mover *mover, uint32_t first_mode, uint32_t first_body)
{
    if (mover->mode == first_mode)
        return;
    if (mover->mode == AMBLE_MODE_AIR) {
        mover->velocity = vec3_add(mover->velocity, mover->platform_velocity);
        mover->takeoff_body = first_body;
        return;
    }
    // New ground's velocity is known only in the next step. Until then, the best guess is the one it had.
    if (mover->ground.body != mover->takeoff_body)
        mover->platform_velocity = VEC3_ZERO;
    mover->velocity = vec3_flat(vec3_sub(mover->velocity, mover->platform_velocity));
    mover->report.landing_speed = maximum(mover->report.landing_speed + mover->platform_velocity.y, 0);
}

void mover_step(Mover *mover, const MoverSettings *settings, const amble_collision *collision,
                const MoverIntent *intent, float dt)
{
    const CapsuleSweeper sweeper = sweeper_make(mover, settings, collision, intent);
    const bool just_landed = mover->report.landed;
    mover->report = (MoverReport){0};
    if (dt <= 0)
        return;

    const uint32_t first_mode = mover->mode;
    const uint32_t first_body = mover->ground.body;
    if (mover->mode == AMBLE_MODE_GROUND)
        ride_platform(&sweeper, just_landed, dt);
    change_stance(&sweeper, intent->crouch);
    if (sweeper_escape(&sweeper)) {
        if (mover->just_teleported && mover->mode == AMBLE_MODE_GROUND &&
            !sweeper_snap(&sweeper, SETTLING_REACH))
            mover_take_off(mover);
        mover->just_teleported = false;
        if (intent->jump && !mover->jump_was_down && mover->mode == AMBLE_MODE_GROUND &&
            settings->jump_speed > 0)
            jump(mover, settings);
        sweeper_advance(&sweeper, minimum(dt, LONGEST_STEP));
        change_reference(mover, first_mode, first_body);
    } else {
        mover->velocity = VEC3_ZERO;
        mover->stick = VEC3_ZERO;
    }
    sweeper_update_blocked(&sweeper, dt);
    mover->jump_was_down = intent->jump;
    remember_platform(mover, collision);
}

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
    const bool was_grounded = before->mode == AMBLE_MODE_GROUND;
    if (mover->mode == AMBLE_MODE_AIR) {
        const float rise = mover->velocity.y - maximum(before->platform_velocity.y, 0);
        report->jumped = was_grounded && rise > settings->jump_speed / 4;
    } else if (!was_grounded) {
        report->landed = true;
        report->landing_speed = maximum(-before->velocity.y, 0);
    } else if (!before->just_teleported) {
        const Vec3 own = vec3_sub(point_sub(mover->position, before->position), report->carry.displacement);
        report->step_rise = rise_beyond_slopes(own, before->ground.normal, mover->ground.normal);
    }
}

void mover_follow(Mover *mover, const MoverSettings *settings, const amble_collision *collision,
                  const MoverIntent *intent, const amble_motion *motion, float dt)
{
    const CapsuleSweeper sweeper = sweeper_make(mover, settings, collision, intent);
    const Mover before = *mover;
    mover->report = (MoverReport){.carry = mover_base_motion(mover, collision)};
    mover->position = point_load(motion->position);
    mover->velocity = vec3_load(motion->velocity);
    mover->yaw = motion->yaw;
    mover->crouched = motion->crouched != 0;

    if (motion->mode == AMBLE_MODE_AIR) {
        mover_take_off(mover);
    } else {
        mover->mode = AMBLE_MODE_GROUND;
        mover->velocity.y = 0;
        mover->platform_velocity = carry_velocity(mover->report.carry, dt);
        mover->ground.height = mover->position.y;
        mover->walls = (Walls){0};
        probe_host_ground(&sweeper);
        probe_host_walls(&sweeper);
        mover->ground.body = motion->ground_body;
    }
    sweeper_deflect_stick(&sweeper);
    sweeper_update_blocked(&sweeper, dt);
    deduce_report(mover, &before, settings);
    mover->jump_hold_left = 0;
    mover->jump_was_down = intent->jump;
    mover->just_teleported = false;
    remember_platform(mover, collision);
}
