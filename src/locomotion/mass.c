#include "locomotion/mass.h"

#include "locomotion/weight.h"
#include "mover/drive.h"

static const float HOLD_TIME = 0.35f; ///< Seconds in which the mass is drawn onto the capsule, or let go.

/// m/s at which the lag closes over and above its decay, which alone would never end.
static const float CREEP_SPEED = 0.12f;
static const float SLOWEST_SPEED = 0.01f; ///< m/s. Less is rounding, as on a moving platform.
static const float SHORTEST_TICK = 1e-4f; ///< Over less time, so is a rate.

static const float BRINK_HALF_LIFE = 0.1f;
static const float PREDICTION_STEP = 1.0f / 30; ///< Seconds.
static const int MOST_PREDICTION_STEPS = 300;

/// The lag decays as the capsule adds to it. Its time constant shrinks with speed, so it stays in its limit.
static Vec3 next_lag(const Mass *mass, Vec3 step, float dt)
{
    if (mass->delay * mass->limit == 0)
        return VEC3_ZERO;
    const float saturation = mass->delay * vec3_length(mass->velocity) / mass->limit;
    const float decays = maximum(dt, SHORTEST_TICK) * sqrtf(1 + square(saturation)) / mass->delay;
    const float kept = exponential(-decays);
    const Vec3 lag = vec3_add_scaled(vec3_scale(mass->lag, kept), step, (kept - 1) / decays);
    return vec3_limit(lag, clamp(vec3_length(lag) - CREEP_SPEED * dt, 0, mass->limit));
}

void mass_follow(Mass *mass, Vec3 step, float dt)
{
    const Vec3 lag = next_lag(mass, step, dt);
    mass->step = vec3_add(step, vec3_sub(lag, mass->lag));
    mass->lag = lag;
    if (dt >= SHORTEST_TICK)
        mass->velocity = vec3_scale(vec3_flat(mass->step), 1 / dt);
}

void mass_rotate(Mass *mass, float yaw_delta)
{
    Vec3 *const vectors[] = {&mass->lag, &mass->brink.value, &mass->brink.velocity, &mass->velocity};
    for (size_t i = 0; i < sizeof vectors / sizeof vectors[0]; i++)
        *vectors[i] = vec3_turn(*vectors[i], yaw_delta);
}

void mass_update(Mass *mass, const Terrain *terrain, float limit, bool is_held, const Tick *tick)
{
    // In a fall, or near one, a body that trailed would sink through the ledge that the capsule has left.
    const bool is_free = !is_held && tick_is_grounded(tick) && !terrain->drops_away;
    const bool is_new = mass->age == 0;
    mass->freedom = move_toward(mass->freedom, is_free, is_new ? 1 : tick->dt / HOLD_TIME);
    mass->age = minimum(mass->age + tick->dt, 1);
    mass->delay = smoothstep(mass->freedom) * tick->weight->amount * tick->weight->lag;
    mass->limit = smoothstep(mass->freedom) * maximum(limit - vec3_length(mass->brink.value), 0);

    // The root offset smooths the height of steps, and a flight is not smoothed at all.
    const Vec3 before = mass->velocity;
    Vec3 step = tick->moved->step;
    step.y = tick_is_grounded(tick) && !tick->moved->landed ? step.y - tick->moved->step_rise : 0;
    mass_follow(mass, step, tick->dt);
    mass->step.y += tick->moved->step.y - step.y;
    if (mass->delay == 0)
        mass->velocity = vec3_flat(tick->mover->velocity);
    if (vec3_length(mass->velocity) < SLOWEST_SPEED && mass->delay > 0)
        mass->velocity = VEC3_ZERO;
    if (tick->dt >= SHORTEST_TICK)
        mass->acceleration = vec3_scale(vec3_sub(mass->velocity, before), 1 / tick->dt);
    spring3_update(&mass->brink, terrain->brink, spring_step(is_new ? 0 : BRINK_HALF_LIFE, tick->dt));
}

Vec3 mass_to_reversal(const Mass *mass, const MoverSettings *mover, Vec3 capsule_velocity, Vec3 wanted)
{
    if (mass->delay == 0)
        return drive_to_reversal(mover, capsule_velocity, wanted);
    Mass ahead = *mass;
    Drive drive = {.velocity = capsule_velocity};
    Vec3 travel = VEC3_ZERO;
    for (int i = 0; i < MOST_PREDICTION_STEPS; i++) {
        drive = drive_on_ground(mover, drive.velocity, wanted, PREDICTION_STEP);
        mass_follow(&ahead, drive.displacement, PREDICTION_STEP);
        if (vec3_dot(ahead.step, wanted) >= 0)
            break;
        travel = vec3_add(travel, vec3_flat(ahead.step));
    }
    return travel;
}
