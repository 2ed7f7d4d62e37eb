// One tick of the built-in mover: the world moves the capsule, and then the capsule moves itself.
#include "mover/sweeper.h"

/// A longer step than this, in seconds, is cut short.
static const float LONGEST_STEP = 2;

/// A capsule that is placed this near the ground, in metres, starts on it.
static const float SETTLING_REACH = 0.1f;

/// A crushed capsule is let go when it can get clear at this speed, in m/s. A longer way out would lead
/// through what has crushed it.
static const float RELEASE_SPEED = 1;

static void change_stance(const CapsuleSweeper *sweeper, bool crouch)
{
    Mover *mover = sweeper->mover;
    const bool rising = mover->crouched && !crouch;
    if (rising && sweeper_is_under_neighbor(sweeper))
        return;
    mover->crouched = crouch;
    Hit ceiling;
    if (rising && collision_overlap(sweeper->collision, sweeper_core(sweeper, mover->position), &ceiling))
        mover->crouched = true;
}

/// Lets the world's bodies move the capsule, and leaves it clear of them or else crushed.
static void make_way(const CapsuleSweeper *sweeper, bool just_landed, float dt)
{
    Mover *mover = sweeper->mover;
    const Vec3 guessed = mover->base_velocity;
    const bool was_crushed = mover->crushed;
    uint32_t body = 0;
    const bool has_yielded = sweeper_ride(sweeper, dt, &body);
    if (just_landed && mover->mode == AMBLE_MODE_GROUND) // Only now is the new ground's velocity certain.
        mover->velocity = vec3_add(mover->velocity, vec3_flat(vec3_sub(guessed, mover->base_velocity)));
    if (has_yielded)
        change_stance(sweeper, sweeper->intent->crouch);
    const float furthest = was_crushed || !has_yielded ? 2 * SWEEPER_SKIN + RELEASE_SPEED * dt : INFINITY;
    Hit overlap = {0};
    const bool is_clear = sweeper_escape(sweeper, furthest, &overlap);
    if (overlap.distance > 0)
        sweeper_match_surface(sweeper, &overlap);
    mover_set_crushed(mover, was_crushed, !is_clear || !has_yielded, has_yielded ? overlap.body : body);
}

static void move_itself(const CapsuleSweeper *sweeper, float dt)
{
    sweeper_try_jump(sweeper, dt);
    if (sweeper->intent->flies && sweeper->intent->driven_velocity.y > 0 &&
        sweeper->mover->mode == AMBLE_MODE_GROUND && !sweeper->mover->crushed)
        mover_take_off(sweeper->mover);
    if (collision_has_neighbors(sweeper->collision))
        sweeper_advance_among_neighbors(sweeper, minimum(dt, LONGEST_STEP));
    else
        sweeper_advance(sweeper, minimum(dt, LONGEST_STEP));
    sweeper_update_blocked(sweeper, dt);
    sweeper_buffer_jump(sweeper, dt);
    sweeper_gather_bodies(sweeper, dt);
}

void mover_step(Mover *mover, const MoverSettings *settings, const amble_collision *collision,
                const MoverIntent *intent, float dt)
{
    const CapsuleSweeper sweeper = sweeper_make(mover, settings, collision, intent);
    const bool just_landed = mover->report.landed;
    mover->report = (MoverReport){0};
    if (dt <= 0)
        return;
    make_way(&sweeper, just_landed, dt);
    if (mover->just_teleported && !mover->crushed) {
        if (mover->mode == AMBLE_MODE_GROUND && !sweeper_snap(&sweeper, SETTLING_REACH))
            mover_take_off(mover);
        mover->just_teleported = false;
    }
    move_itself(&sweeper, dt);
}

void mover_finish_step(Mover *mover, const MoverSettings *settings, const amble_collision *collision,
                       const MoverIntent *intent, float dt)
{
    const CapsuleSweeper sweeper = sweeper_make(mover, settings, collision, intent);
    Hit overlap;
    if (dt > 0 && sweeper_escape(&sweeper, INFINITY, &overlap))
        move_itself(&sweeper, dt);
}
