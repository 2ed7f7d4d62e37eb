#include "locomotion/mass.h"

#include "base/memory.h"
#include "locomotion/weight.h"
#include "mover/drive.h"

#include <float.h>

// Seconds in which the mass is drawn onto the capsule, or let go. An action's own motion is brisk already.
static const float HOLD_TIME = 0.25f;
static const float ACTION_HOLD_TIME = 0.35f;

/// m/s^2. A person starts and stops at about this. The mass goes over it only to stay within its limit.
static const float EASY_ACCELERATION = 6;
/// A larger change of velocity, such as a reversal, is spread evenly over about this many seconds.
static const float CHANGE_TIME = 0.5f;
static const float EFFORT_HALF_LIFE = 0.7f;
/// Near its limit it uses this many times the least that would do, as the capsule may be gaining speed too.
static const float URGENCY = 1.3f;

/// m/s at which the lag closes over and above its decay, which alone would never end.
static const float CREEP_SPEED = 0.05f;
static const float CATCH_UP_SPEED = 0.15f;   ///< m/s. It never speeds up to more than this over the capsule.
static const float SLOWEST_SPEED = 0.01f;    ///< m/s. Less is rounding, as on a moving platform.
static const float LONGEST_STEP = 1.0f / 60; ///< Seconds. A longer tick is split.

static const float BRINK_HALF_LIFE = 0.1f;
static const float PREDICTION_STEP = 1.0f / 30; ///< Seconds.
static const int MOST_PREDICTION_STEPS = 300;

/// The velocity that closes the lag, by backward Euler. Its rate grows with speed, so a steady lag is within
/// the limit.
static Vec3 closing_velocity(const Mass *mass, Vec3 capsule_velocity, float dt)
{
    const Vec3 gap = vec3_add_scaled(vec3_scale(capsule_velocity, dt), mass->lag, -1);
    const float rate =
        sqrtf(1 / square(mass->delay) + vec3_dot(mass->drift, mass->drift) / square(mass->limit));
    const float speed = (rate * vec3_length(gap) + CREEP_SPEED) / (1 + rate * dt);
    const float fastest = maximum(vec3_length(capsule_velocity) + CATCH_UP_SPEED, vec3_length(mass->drift));
    return vec3_limit(vec3_scale(gap, 1 / dt), minimum(speed, fastest));
}

static float most_acceleration(const Mass *mass, Vec3 capsule_velocity)
{
    const Vec3 outward = vec3_direction(mass->lag, VEC3_ZERO);
    const float losing = vec3_dot(vec3_sub(mass->drift, capsule_velocity), outward);
    const float distance = vec3_length(mass->lag);
    const float room = maximum(losing > 0 ? mass->limit - distance : distance + mass->overrun, FLT_EPSILON);
    return maximum(maximum(EASY_ACCELERATION, mass->effort), URGENCY * square(losing) / (2 * room));
}

void mass_follow(Mass *mass, Vec3 step, float dt)
{
    mass->step = step;
    if (dt < SHORTEST_TICK)
        return;
    const Vec3 before = mass->lag;
    const Vec3 capsule_velocity = vec3_scale(step, 1 / dt);
    const int steps = 1 + (int)(dt / LONGEST_STEP * 0.999f);
    const float each = dt / (float)steps;
    for (int i = 0; i < steps && mass->delay * mass->limit > 0; i++) {
        const Vec3 change = vec3_sub(closing_velocity(mass, capsule_velocity, each), mass->drift);
        mass->drift =
            vec3_add(mass->drift, vec3_limit(change, most_acceleration(mass, capsule_velocity) * each));
        mass->lag = vec3_limit(vec3_add_scaled(mass->lag, vec3_sub(mass->drift, capsule_velocity), each),
                               mass->limit);
        mass->velocity = vec3_flat(mass->drift);
    }
    if (mass->delay * mass->limit == 0) {
        mass->lag = VEC3_ZERO;
        mass->drift = capsule_velocity;
    } else if (vec3_length(mass->drift) < SLOWEST_SPEED) {
        mass->velocity = VEC3_ZERO;
        mass->lag = vec3_length(mass->lag) < SLOWEST_SPEED * each ? VEC3_ZERO : mass->lag;
    }
    mass->step = vec3_add(step, vec3_sub(mass->lag, before));
}

void mass_rotate(Mass *mass, float yaw_delta)
{
    Vec3 *const vectors[] = {&mass->lag, &mass->brink.value, &mass->brink.velocity, &mass->velocity,
                             &mass->drift};
    vec3_turn_each(vectors, COUNT_OF(vectors), yaw_delta);
}

void mass_update(Mass *mass, const Terrain *terrain, float limit, MassHold hold, const Tick *tick)
{
    // In a fall, or near one, a body that trailed would sink through the ledge that the capsule has left.
    const bool is_free = hold == MASS_FREE && tick_is_grounded(tick) && !terrain->drops_away;
    const bool is_new = mass->age == 0;
    mass->freedom =
        move_toward(mass->freedom, is_free,
                    is_new ? 1 : tick->dt / (hold == MASS_HELD_BY_ACTION ? ACTION_HOLD_TIME : HOLD_TIME));
    mass->age = minimum(mass->age + tick->dt, 1);
    mass->delay = smoothstep(mass->freedom) * tick->weight->amount * tick->weight->lag;
    mass->limit = smoothstep(mass->freedom) * maximum(limit - vec3_length(mass->brink.value), 0);

    mass->overrun = terrain->is_open && mass->delay > 0 ? mass->limit : 0;
    const Vec3 goal = mover_wanted_velocity(tick->mover, tick->mover_settings, tick->intent->move.gait);
    mass->pending = vec3_distance(goal, mass->velocity);
    if (vec3_length(goal) == 0) // A host may be moving the capsule with no stick to show for it.
        mass->pending = maximum(mass->pending, tick_speed(tick));
    mass->effort = maximum(mass->pending / CHANGE_TIME, mass->effort * decay(EFFORT_HALF_LIFE, tick->dt));
    const Vec3 before = mass->velocity;
    // The root offset smooths the height of steps, and a flight is not smoothed at all.
    Vec3 step = tick->moved->step;
    step.y = tick_is_grounded(tick) && !tick->moved->landed ? step.y - tick->moved->step_rise : 0;
    mass_follow(mass, step, tick->dt);
    mass->step.y += tick->moved->step.y - step.y;
    if (mass->delay * mass->limit == 0)
        mass->velocity = vec3_flat(tick->mover->velocity);
    else if (vec3_length(step) <= SLOWEST_SPEED * tick->dt && vec3_dot(mass->velocity, before) <= 0)
        mass->velocity = VEC3_ZERO; // It ran past the capsule and is settling back, which takes no stride.
    if (tick->dt >= SHORTEST_TICK)
        mass->acceleration = vec3_scale(vec3_sub(mass->velocity, before), 1 / tick->dt);
    spring3_update(&mass->brink, terrain->brink, spring_step(is_new ? 0 : BRINK_HALF_LIFE, tick->dt));
}

Vec3 mass_to_stop(const Mass *mass, Vec3 capsule_stop)
{
    const Vec3 to_capsule = vec3_sub(capsule_stop, vec3_flat(mass->lag));
    const Vec3 heading = vec3_direction(mass->velocity, VEC3_ZERO);
    const float braking = vec3_dot(mass->velocity, mass->velocity) / (2 * EASY_ACCELERATION);
    const float along = vec3_dot(to_capsule, heading);
    return vec3_scale(heading, maximum(along + clamp(braking - along, 0, mass->overrun), 0));
}

Vec3 mass_to_reversal(const Mass *mass, const MoverSettings *mover, Vec3 capsule_velocity, Vec3 wanted)
{
    if (mass->delay == 0)
        return drive_to_reversal(mover, capsule_velocity, wanted);
    Mass ahead = *mass;
    Drive drive = {.velocity = capsule_velocity};
    Vec3 travel = VEC3_ZERO;
    for (int i = 0; i < MOST_PREDICTION_STEPS; i++) {
        const float before = vec3_dot(ahead.velocity, wanted);
        drive = drive_on_ground(mover, drive.velocity, wanted, PREDICTION_STEP);
        mass_follow(&ahead, drive.displacement, PREDICTION_STEP);
        const float after = vec3_dot(ahead.velocity, wanted);
        travel = vec3_add_scaled(travel, vec3_flat(ahead.step), after < 0 ? 1 : ramp(0, before, after));
        if (after >= 0)
            break;
    }
    return travel;
}
