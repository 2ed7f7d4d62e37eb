#include "locomotion/mass.h"

#include "locomotion/weight.h"
#include "mover/drive.h"

static const float HOLD_TIME = 0.35f; ///< Seconds in which the mass is drawn onto the capsule, or let go.

/// m/s at which the lag closes over and above its decay, which alone would never end.
static const float CREEP_SPEED = 0.03f;
static const float SLOWEST_SPEED = 0.01f; ///< m/s. Less is rounding, as on a moving platform.
static const float SHORTEST_TICK = 1e-4f; ///< Over less time, so is a rate.

#define SPRING_STEP (1.0f/60)
#define INERTIA KN(2,0.1f)
#define PACE_DECAY KN(3,2)
static const float BRINK_HALF_LIFE = 0.1f;
static const float PREDICTION_STEP = 1.0f / 30; ///< Seconds.
static const int MOST_PREDICTION_STEPS = 300;

/// The velocity at which a body keeps a lag: the more, the further it is behind, and without bound at the limit.
static float closing_rate(const Mass *mass)
{
    return sqrtf(1 + square(mass->delay * mass->pace / mass->limit)) / mass->delay;
}

/// A damped spring. The lag is how far its mass is behind, and `mass->drift` is that mass's velocity.
static Vec3 next_lag(Mass *mass, Vec3 step, float dt)
{
    const Vec3 capsule = vec3_scale(step, 1 / dt);
    const int steps = 1 + (int)(dt / SPRING_STEP * 0.999f);
    const float h = dt / (float)steps;
    Vec3 lag = mass->lag;
    for (int i = 0; i < steps; i++) {
        const float speed = vec3_length(mass->drift);
        mass->pace = maximum(speed, mass->pace - PACE_DECAY * h);
        const float distance = vec3_length(lag);
        const bool falls_behind = vec3_dot(vec3_sub(mass->drift, capsule), lag) > 0;
        const float room = falls_behind ? 1 - square(minimum(distance / mass->limit, 1)) : 1;
        const float inertia = INERTIA * mass->delay * room;
        // Backward Euler, which holds however stiff the spring is.
        const float rate = closing_rate(mass) + CREEP_SPEED / maximum(distance, CREEP_SPEED * SPRING_STEP);
        const Vec3 pull = vec3_scale(vec3_add_scaled(lag, capsule, -h), -rate * h);
        mass->drift = vec3_scale(vec3_add_scaled(pull, mass->drift, inertia), 1 / (inertia + h + rate * h * h));
        lag = vec3_limit(vec3_add_scaled(lag, vec3_sub(mass->drift, capsule), h), mass->limit);
    }
    return lag;
}

void mass_follow(Mass *mass, Vec3 step, float dt)
{
    mass->step = step;
    if (dt < SHORTEST_TICK)
        return;
    Vec3 lag = VEC3_ZERO;
    if (mass->delay * mass->limit > 0)
        lag = next_lag(mass, step, dt);
    else
        mass->drift = vec3_scale(step, 1 / dt);
    if (vec3_length(mass->drift) < SLOWEST_SPEED && vec3_length(lag) < SLOWEST_SPEED * SPRING_STEP * 10)
        lag = mass->drift = VEC3_ZERO;
    mass->step = vec3_add(step, vec3_sub(lag, mass->lag));
    mass->lag = lag;
    mass->velocity = vec3_flat(mass->drift);
}

void mass_rotate(Mass *mass, float yaw_delta)
{
    Vec3 *const vectors[] = {&mass->lag, &mass->brink.value, &mass->brink.velocity, &mass->velocity, &mass->drift};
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
