#include "mover/drive.h"

/// Steering has no closed form, so it is integrated in steps no longer than this.
static const float STEERING_STEP = 1.0f / 60;

/// A velocity this near the wanted one has arrived, in m/s.
static const float ARRIVAL_TOLERANCE = 1e-3f;

typedef struct Braked {
    float speed;
    float distance;
} Braked;

/// Solves speed' = -friction * speed - braking, for a time that ends no later than the stop.
static Braked brake(const MoverSettings *settings, float speed, float time)
{
    // once = (1 - e^-x) / x and twice = (1 - once) / x. Their series keep the digits when x is small.
    const float x = settings->braking_friction * time;
    const float twice = x < 0.25f ? 0.5f - x * (1.0f / 6 - x * (1.0f / 24 - x * (1.0f / 120 - x / 720)))
                                  : (x - 1 + exponential(-x)) / square(x);
    const float once = 1 - x * twice;
    return (Braked){
        .speed = maximum(speed * (1 - x * once) - settings->braking * time * once, 0),
        .distance = time * (speed * once - settings->braking * time * twice),
    };
}

float mover_stop_time(const MoverSettings *settings, float speed)
{
    const float x = settings->braking_friction * speed / settings->braking;
    const float shortening = x < 0.03f ? 1 - x * (0.5f - x * (1.0f / 3 - x / 4)) : logarithm(1 + x) / x;
    return speed / settings->braking * shortening;
}

float mover_stop_distance(const MoverSettings *settings, float speed)
{
    return brake(settings, speed, mover_stop_time(settings, speed)).distance;
}

static Drive coast_to_rest(const MoverSettings *settings, Vec3 velocity, float dt)
{
    const float speed = vec3_length(velocity);
    const Vec3 direction = vec3_direction(velocity, VEC3_ZERO);
    const float stop_time = mover_stop_time(settings, speed);
    const Braked braked = brake(settings, speed, minimum(dt, stop_time));
    return (Drive){vec3_scale(direction, braked.distance),
                   dt < stop_time ? vec3_scale(direction, braked.speed) : VEC3_ZERO};
}

/// The stick pushes along its direction, and friction swings the velocity round to it.
static Vec3 steering(const MoverSettings *settings, Vec3 velocity, Vec3 direction)
{
    const float push = settings->acceleration + settings->friction * vec3_length(velocity);
    return vec3_add_scaled(vec3_scale(direction, push), velocity, -settings->friction);
}

/// One step of the midpoint rule. Above top speed, the limit comes down as braking would bring it.
static Vec3 steer(const MoverSettings *settings, Vec3 velocity, Vec3 direction, float top_speed, float dt)
{
    const float speed = vec3_length(velocity);
    const float limit = speed > top_speed ? maximum(top_speed, brake(settings, speed, dt).speed) : top_speed;
    const Vec3 halfway = vec3_add_scaled(velocity, steering(settings, velocity, direction), dt / 2);
    const Vec3 middle = vec3_limit(halfway, maximum(limit, (speed + limit) / 2));
    // What the limit will take away must not count toward the turn, or long steps would turn too slowly.
    const Vec3 excess = vec3_sub(halfway, middle);
    const Vec3 next = vec3_add_scaled(velocity, steering(settings, middle, direction), dt);
    return vec3_limit(vec3_add_scaled(next, excess, -2), limit);
}

static int steering_steps(float dt)
{
    return 1 + (int)(dt / STEERING_STEP * 0.999f);
}

Drive drive_on_ground(const MoverSettings *settings, Vec3 velocity, Vec3 wanted, float dt)
{
    const float top_speed = vec3_length(wanted);
    if (top_speed < ARRIVAL_TOLERANCE)
        return coast_to_rest(settings, velocity, dt);

    const Vec3 direction = vec3_scale(wanted, 1 / top_speed);
    const int steps = steering_steps(dt);
    const float step = dt / (float)steps;
    Vec3 displacement = VEC3_ZERO;
    for (int left = steps; left > 0; left--) {
        if (vec3_distance(velocity, wanted) < ARRIVAL_TOLERANCE)
            return (Drive){vec3_add_scaled(displacement, wanted, step * (float)left), wanted};
        const Vec3 next = steer(settings, velocity, direction, top_speed, step);
        displacement = vec3_add_scaled(displacement, vec3_add(velocity, next), step / 2);
        velocity = next;
    }
    return (Drive){displacement, velocity};
}

Vec3 drive_to_reversal(const MoverSettings *settings, Vec3 velocity, Vec3 wanted)
{
    const int most_steps = 600;
    Vec3 displacement = VEC3_ZERO;
    for (int i = 0; i < most_steps && vec3_dot(velocity, wanted) < 0; i++) {
        const Drive drive = drive_on_ground(settings, velocity, wanted, STEERING_STEP);
        const float fraction = ramp(0, vec3_dot(velocity, wanted), vec3_dot(drive.velocity, wanted));
        if (vec3_dot(drive.velocity, wanted) >= 0)
            return vec3_add_scaled(displacement, vec3_lerp(velocity, drive.velocity, fraction / 2),
                                   fraction * STEERING_STEP);
        displacement = vec3_add(displacement, drive.displacement);
        velocity = drive.velocity;
    }
    return displacement;
}

/// The stick bends a flight, but cannot make it faster than the top speed or than it already is.
static Drive drift(const MoverSettings *settings, Vec3 velocity, Vec3 wanted, float dt)
{
    const int steps = steering_steps(dt);
    const float step = dt / (float)steps;
    const float top_speed = vec3_length(wanted);
    const Vec3 push =
        vec3_scale(vec3_direction(wanted, VEC3_ZERO), settings->acceleration * settings->air_control * step);
    Vec3 displacement = VEC3_ZERO;
    for (int i = 0; i < steps; i++) {
        const Vec3 next = vec3_limit(vec3_add(velocity, push), maximum(top_speed, vec3_length(velocity)));
        displacement = vec3_add_scaled(displacement, vec3_add(velocity, next), step / 2);
        velocity = next;
    }
    return (Drive){displacement, velocity};
}

Drive drive_in_air(const MoverSettings *settings, Vec3 velocity, Vec3 wanted, float weightless, float dt)
{
    const float heavy = maximum(dt - weightless, 0);
    const float gaining = clamp((velocity.y + settings->fall_speed_limit) / settings->gravity, 0, heavy);
    const float gain = settings->gravity * gaining;
    Drive drive = drift(settings, vec3_flat(velocity), wanted, dt);
    drive.displacement.y = velocity.y * dt - gain * (heavy - gaining / 2);
    drive.velocity.y = velocity.y - gain;
    return drive;
}
