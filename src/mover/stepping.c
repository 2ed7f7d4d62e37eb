// Advances the capsule in substeps, switching between ground and air, and tracks whether walls block it.
#include "mover/sweeper.h"

static const int SUBSTEP_LIMIT = 64;

/// A flight is swept as straight lines no longer in time than this, which keeps within 1 cm of its arc.
static const float LONGEST_SUBSTEP = 0.09f;

/// The stick counts for nothing once walls leave less than the first fraction of it, until they leave more
/// than the second.
static const float STOPPED_BELOW = 0.25f;
static const float FREED_ABOVE = 0.32f;

/// Seconds for which a direction that was blocked must stay open before that is reported. At the very limit
/// of a step the capsule gets on in fits and starts, which must not flicker.
static const float BLOCKING_TIME = 0.1f;

/// Sticks whose directions have a dot product above this count as the same direction.
static const float SAME_DIRECTION = 0.97f;

/// Frames whose velocities differ by less than this, in m/s, count as one.
static const float SAME_VELOCITY = 0.01f;

void sweeper_deflect_stick(const CapsuleSweeper *sweeper)
{
    Mover *mover = sweeper->mover;
    const Vec3 stick = sweeper->intent->stick;
    const Vec3 along = sweeper_deflect(sweeper, stick);
    const float least_fraction = mover->blocked ? FREED_ABOVE : STOPPED_BELOW;
    const bool stopped = vec3_dot(along, along) < square(least_fraction) * vec3_dot(stick, stick);
    mover->stick = stopped ? VEC3_ZERO : along;
}

void sweeper_update_blocked(const CapsuleSweeper *sweeper, float dt)
{
    Mover *mover = sweeper->mover;
    const Vec3 direction = vec3_direction(sweeper->intent->stick, VEC3_ZERO);
    if (vec3_dot(direction, direction) > 0 && vec3_dot(mover->stick, mover->stick) == 0) {
        mover->blocked_direction = direction;
        mover->blocking_left = BLOCKING_TIME;
    } else {
        const bool persists = mover->mode == AMBLE_MODE_GROUND &&
                              vec3_dot(direction, mover->blocked_direction) > SAME_DIRECTION;
        mover->blocking_left = persists ? maximum(mover->blocking_left - dt, 0) : 0;
    }
    mover->blocked = mover->blocking_left > 0;
    if (mover->blocked)
        mover->stick = VEC3_ZERO;
}

void sweeper_prune_walls(const CapsuleSweeper *sweeper)
{
    Mover *mover = sweeper->mover;
    const Vec3 stick = sweeper->intent->stick;
    const Walls before = mover->walls;
    mover->walls = (Walls){0};
    if (vec3_dot(stick, stick) == 0)
        return;
    for (int i = before.count - 1; i >= 0; i--)
        if (before.count > 1 || vec3_dot(stick, before.normals[i]) < 0)
            sweeper_probe_wall(sweeper, vec3_scale(before.normals[i], -1), 3 * SWEEPER_SKIN);
}

static Vec3 wanted_velocity(const CapsuleSweeper *sweeper)
{
    return mover_wanted_velocity(sweeper->mover, sweeper->settings, sweeper->intent->gait);
}

Drive sweeper_drive(const CapsuleSweeper *sweeper, float dt)
{
    if (mover_is_knocked(sweeper->mover))
        return sweeper_drive_knocked(sweeper, dt);
    if (!sweeper->intent->driven)
        return drive_on_ground(sweeper->settings, sweeper->mover->velocity, wanted_velocity(sweeper), dt);
    const Vec3 velocity = sweeper_deflect(sweeper, vec3_flat(sweeper->intent->driven_velocity));
    return (Drive){vec3_scale(velocity, dt), velocity};
}

static void land(Mover *mover)
{
    mover_change_frame(mover, mover_body_velocity(mover, mover->ground.body));
    mover->report.landed = true;
    mover->report.landing_speed = maximum(-mover->velocity.y, 0);
    mover->mode = AMBLE_MODE_GROUND;
    mover->velocity.y = 0;
    mover->knock = vec3_limit(mover->knock, vec3_length(mover->velocity));
    mover->is_thrown = false;
    mover->jump.hold_left = 0;
}

static void walk(const CapsuleSweeper *sweeper, Vec3 displacement)
{
    Mover *mover = sweeper->mover;
    const Point start = mover->position;
    const Vec3 slope = mover->ground.normal;
    const bool grounded = sweeper_walk(sweeper, displacement);
    mover_obstruct(mover, sweeper_deflect(sweeper, mover->velocity));
    if (grounded)
        mover->report.step_rise +=
            rise_beyond_slopes(point_sub(mover->position, start), slope, mover->ground.normal);
    else
        mover_take_off(mover);
}

static void advance_on_ground(const CapsuleSweeper *sweeper, float dt)
{
    Mover *mover = sweeper->mover;
    sweeper_prune_walls(sweeper);
    sweeper_deflect_stick(sweeper);
    const Drive drive = sweeper_drive(sweeper, dt);
    mover->velocity = drive.velocity;
    walk(sweeper, drive.displacement);
}

static void advance_in_air(const CapsuleSweeper *sweeper, float dt)
{
    Mover *mover = sweeper->mover;
    sweeper_deflect_stick(sweeper);
    const float weightless = sweeper->intent->jump && mover->velocity.y > 0 ? mover->jump.hold_left : 0;
    const Vec3 before =
        sweeper->intent->flies ? vec3_add(sweeper->intent->driven_velocity, mover->knock) : mover->velocity;
    const Drive drive = sweeper->intent->flies ? (Drive){vec3_scale(before, dt), before}
                                               : drive_in_air(sweeper->settings, before,
                                                              wanted_velocity(sweeper), weightless, dt);
    mover->jump.hold_left = maximum(weightless - dt, 0);
    mover->velocity = drive.velocity;
    const float flown = sweeper_fly(sweeper, drive.displacement);
    if (flown <= 1) {
        const float time_left = (1 - flown) * dt;
        const Vec3 unflown = vec3_scale(vec3_sub(drive.velocity, before), 1 - flown);
        const Vec3 last_frame = mover->base_velocity;
        mover->velocity = vec3_sub(mover->velocity, unflown);
        const Vec3 arrival = vec3_flat(mover->velocity);
        land(mover);
        // The old frame has carried the capsule through the whole step, so the step ends in that frame too.
        if (vec3_distance(mover->base_velocity, last_frame) < SAME_VELOCITY)
            advance_on_ground(sweeper, time_left);
        else
            walk(sweeper, vec3_scale(arrival, time_left));
    }
}

/// Enough that no substep is longer than the radius, so that none passes over a step or a gap unseen.
static int substep_count(const CapsuleSweeper *sweeper, float dt)
{
    const Mover *mover = sweeper->mover;
    const float top_speed = mover_scaled_top_speed(mover, sweeper->settings, sweeper->intent->gait);
    const float speed =
        maximum(vec3_length(vec3_flat(mover->velocity)), top_speed * vec3_length(sweeper->intent->stick));
    const float needed = maximum(speed * dt / sweeper->settings->radius, dt / LONGEST_SUBSTEP);
    return 1 + (int)clamp(needed, 0, (float)SUBSTEP_LIMIT - 1);
}

static float overlap_depth(const CapsuleSweeper *sweeper, Point position)
{
    Hit overlap;
    return collision_overlap(sweeper->collision, sweeper_core(sweeper, position), &overlap) ? overlap.distance
                                                                                            : 0;
}

/// With no room to stand or to fall, the capsule can still crawl wherever it is squeezed no harder.
static void advance_crushed(const CapsuleSweeper *sweeper, float dt)
{
    Mover *mover = sweeper->mover;
    mover->walls = (Walls){0};
    mover->velocity.y = 0;
    sweeper_deflect_stick(sweeper);
    const Drive drive = sweeper_drive(sweeper, dt);
    const CapsuleSweeper fixed_world = sweeper_filtered(sweeper, ONE_BODY, 0);
    Point position = mover->position;
    const float rounding = 1e-5f;
    const bool crawls = sweeper_slide(&fixed_world, &position, drive.displacement) == 0 &&
                        overlap_depth(sweeper, position) < overlap_depth(sweeper, mover->position) + rounding;
    mover->position = crawls ? position : mover->position;
    mover->velocity = drive.velocity;
    mover_obstruct(mover, crawls ? drive.velocity : VEC3_ZERO);
}

void sweeper_advance(const CapsuleSweeper *sweeper, float dt)
{
    const int count = substep_count(sweeper, dt);
    const float substep = dt / (float)count;
    for (int i = 0; i < count; i++) {
        if (sweeper->mover->crushed)
            advance_crushed(sweeper, substep);
        else if (sweeper->mover->mode == AMBLE_MODE_GROUND)
            advance_on_ground(sweeper, substep);
        else
            advance_in_air(sweeper, substep);
    }
    sweeper_deflect_stick(sweeper);
}
