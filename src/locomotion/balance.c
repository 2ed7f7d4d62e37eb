#include "locomotion/balance.h"

#include "locomotion/weight.h"

/// The capsule's acceleration comes a moment before the body's, so this much of it places the next foot.
static const float ANTICIPATION = 0.75f;
/// Seconds. A small change of velocity is braced for as if it took this long.
static const float SHORTEST_PUSH = 0.28f;
static const float TILT_HALF_LIFE = 0.02f;
static const float MOST_TILT = 1;     ///< In g: about what a shoe can grip.
static const float MOST_BRACE = 0.5f; ///< In leg lengths.

static const float INSIDE_BRACE = 0.45f; ///< Of a sideways brace, for the foot that would cross over.
static const float LONGEST_SWING = 2.5f; ///< In leg lengths. The brace comes in over this much of a swing.

/// The fraction of a braced foot's distance by which the hips sink, at the most tilt.
static const float SINK_PER_BRACE = 0.25f;
static const float SINK_HALF_LIFE = 0.08f;

// Recent changes of the stick are counted, as a sum that fades.
static const float CHANGES_HALF_LIFE = 0.4f;
static const float FEW_CHANGES = 1.25f;
static const float MANY_CHANGES = 2;

// People brake and drive off in short, quick steps.
static const float HURRY_PER_TILT = 0.8f;
static const float MOST_HURRY = 0.38f;
static const float QUICKEST_CADENCE = 3.9f; ///< Steps a second, for a typical adult.

// From standing they do the opposite: they tip over the foot that stays, and take one long step.
static const float FIRST_STEP_FADES = 0.4f; ///< Of Balance.striding.
static const float FIRST_STEP_ENDS = 0.8f;
static const float MOST_DELAY = 0.6f; ///< The fraction by which that step is slower.

static const float SLOWEST_SHOVE = 0.1f; ///< m/s.
static const float SHOVE_SINK = 0.04f;   ///< Metres for each m/s, up to FASTEST_SHOVE.
static const float FASTEST_SHOVE = 2;

static const float REACH_TIME = 0.3f;    ///< Seconds before a landing from which the legs stretch toward it.
static const float REACH_RETURN = 0.12f; ///< Seconds in which they may do so, or give it up.

/// The knees take up a landing as a spring does. With this half-life, a fall of 2 m sinks the hips 0.3 m.
static const float LANDING_HALF_LIFE = 0.18f;
static const float GENTLEST_LANDING = 1; ///< m/s, for a typical adult: the ankles take this much.
static const float HARDEST_LANDING = 8;  ///< A faster one goes no deeper.

/// A runner's stride takes up part of a landing. This fraction is left from RUNNING_SPEED, in m/s.
static const float RUNNING_LANDING = 0.6f;
static const float RUNNING_SPEED = 3;

static const float SWAY_TIME = 0.5f; ///< Seconds in which the sway comes and goes, and a body gets under way.
static const float NOISE_PERIOD = 240;
static const float TEMPO_RANGE = 0.07f; ///< People of one height differ in cadence by about this fraction.

static Vec3 missing_acceleration(const Mass *mass, const PoseAttributes *pose, float yaw, const Tick *tick)
{
    const Vec3 capsule =
        vec3_scale(vec3_flat(tick->moved->velocity_change), 1 / maximum(tick->dt, SHORTEST_TICK));
    // On a curve the change that is pending stays small, but there is no end to it.
    const float turning =
        vec3_length(vec3_cross(mass->acceleration, vec3_direction(mass->velocity, VEC3_ZERO)));
    Vec3 present = vec3_limit(vec3_lerp(mass->acceleration, capsule, ANTICIPATION),
                              maximum(mass->pending / SHORTEST_PUSH, turning));
    for (int i = 0; i < tick->mover->walls.count; i++) { // A wall gives its own push.
        const Vec3 normal = tick->mover->walls.normals[i];
        present = vec3_add_scaled(present, normal, -maximum(vec3_dot(present, normal), 0));
    }
    const Vec3 way = vec3_direction(present, VEC3_ZERO);
    const float own = vec3_dot(vec3_turn(pose->acceleration, yaw), way);
    return vec3_scale(way, maximum(vec3_length(present) - maximum(own, 0), 0));
}

/// From 1 to 0, as the stick is tapped or waggled. Nobody throws a leg out for a push that is over at once.
static float commitment(Balance *balance, const Tick *tick)
{
    const Vec3 stick = tick->intent->move.stick;
    balance->changes = balance->changes * decay(CHANGES_HALF_LIFE, tick->dt) +
                       minimum(vec3_distance(stick, balance->stick), 1);
    balance->stick = stick;
    return ramp(balance->changes, MANY_CHANGES, FEW_CHANGES);
}

/// The part of the capsule's velocity in which neither the stick nor the clips have any share.
static Vec3 shove_of(const PoseAttributes *pose, const Tick *tick)
{
    const Vec3 step = vec3_flat(tick->moved->step);
    const float own = maximum(vec3_length(vec3_flat(pose->motion.position)),
                              vec3_length(tick->mover->stick) > 0 ? INFINITY : 0);
    const float speed = (vec3_length(step) - own) / maximum(tick->dt, SHORTEST_TICK);
    return speed > SLOWEST_SHOVE * tick->rig->metrics.size
               ? vec3_scale(vec3_direction(step, VEC3_ZERO), speed)
               : VEC3_ZERO;
}

static void update_landing(Balance *balance, const Terrain *terrain, float weight, const Tick *tick)
{
    const float time_left = maximum(terrain->time_to_land - tick->dt, 0);
    const float nearness = terrain->time_to_land > 0 ? ramp(time_left, REACH_TIME, 0) : 0;
    balance->reach = move_toward(balance->reach, nearness * minimum(weight, 1), tick->dt / REACH_RETURN);
    const float size = tick->rig->metrics.size;
    const float speed = tick->moved->landing_speed / sqrtf(size);
    if (tick->moved->landed && speed > GENTLEST_LANDING) {
        const float stride = lerp(1, RUNNING_LANDING, ramp(tick_speed(tick), 0, RUNNING_SPEED * size));
        const float velocity = size * stride * ramp(speed, GENTLEST_LANDING, 2 * GENTLEST_LANDING) *
                               minimum(weight * tick->weight->landing * speed, HARDEST_LANDING);
        const float time_down = maximum(tick->dt + tick->moved->step.y / tick->moved->landing_speed, 0);
        balance->landing.velocity = velocity;
        spring_update(&balance->landing, 0, spring_step(LANDING_HALF_LIFE, minimum(time_down, tick->dt)));
    }
    // The spring is stepped after the impact's own tick, in which the capsule has done the falling.
    const bool is_taken_up = tick_is_grounded(tick) && weight > 0;
    if (!tick->moved->landed)
        spring_update(&balance->landing, 0,
                      spring_step(is_taken_up ? LANDING_HALF_LIFE : LANDING_HALF_LIFE / 3, tick->dt));
}

/// Sets where the next foot goes, and how soon.
static void update_steps(Balance *balance, float cadence, const Tick *tick)
{
    const RigMetrics *metrics = &tick->rig->metrics;
    const Vec3 push = vec3_scale(balance->tilt, tick->weight->brace);
    const float under_way = ramp(balance->striding, FIRST_STEP_FADES, FIRST_STEP_ENDS);
    balance->brace = vec3_scale(
        vec3_limit(vec3_scale(push, -mass_height(metrics)), MOST_BRACE * metrics->legs[SIDE_LEFT].length),
        under_way);
    const float most_hurry = cadence > 0
                                 ? clamp(QUICKEST_CADENCE / sqrtf(metrics->size) / cadence - 1, 0, MOST_HURRY)
                                 : MOST_HURRY;
    const float hurry = HURRY_PER_TILT * vec3_length(push);
    balance->hurry = lerp(-minimum(hurry, MOST_DELAY), minimum(hurry, most_hurry), under_way);
}

void balance_update(Balance *balance, const Mass *mass, const Terrain *terrain, const PoseAttributes *pose,
                    float yaw, float cadence, float weight, const Tick *tick)
{
    const RigMetrics *metrics = &tick->rig->metrics;
    const float amount = weight * tick->weight->amount;
    const Vec3 missing = tick_is_grounded(tick) ? missing_acceleration(mass, pose, yaw, tick) : VEC3_ZERO;
    const Vec3 tilt = vec3_scale(vec3_limit(vec3_scale(missing, 1 / EARTH_GRAVITY), MOST_TILT),
                                 amount * commitment(balance, tick));
    balance->tilt = vec3_lerp(tilt, balance->tilt, decay(TILT_HALF_LIFE, tick->dt));

    update_steps(balance, cadence, tick);
    // On stairs, the treads set the cadence.
    balance->hurry += TEMPO_RANGE * balance->tempo * tick->weight->variation * (1 - terrain_incline(terrain));
    balance->shove = weight > 0 && tick_is_grounded(tick)
                         ? vec3_limit(shove_of(pose, tick), FASTEST_SHOVE * metrics->size)
                         : VEC3_ZERO;
    spring_update(&balance->sink,
                  amount * SHOVE_SINK * vec3_length(balance->shove) +
                      SINK_PER_BRACE * vec3_length(balance->brace) * vec3_length(balance->tilt),
                  spring_step(SINK_HALF_LIFE, tick->dt));
    update_landing(balance, terrain, amount, tick);

    const float sway = tick_holds_view(tick) ? 0 : amount * tick->weight->variation * pose->looping;
    balance->sway = move_toward(balance->sway, sway, tick->dt / SWAY_TIME);
    balance->striding = move_toward(balance->striding, vec3_length(mass->velocity) > 0, tick->dt / SWAY_TIME);
    balance->clock += tick->dt - (balance->clock >= NOISE_PERIOD ? NOISE_PERIOD : 0);
}

/// A low-discrepancy sequence from 0 to 1. The step is a fraction of 2^32.
static float spread(uint32_t index, uint32_t step)
{
    return (float)(index * step >> 8) * 0x1p-24f;
}

// Games count their seeds up, and random draws would leave some neighbours alike. The steps are the
// fractional parts of the golden ratio and of the roots of 2 and 3.
void balance_seed(Balance *balance, uint32_t seed)
{
    balance->tempo = wrap_angle(2 * PI * spread(seed, 0x9e3779b9)) / PI;
    balance->idle_phase = spread(seed, 0x6a09e667);
    balance->clock = NOISE_PERIOD * spread(seed, 0xbb67ae85);
}

void balance_rotate(Balance *balance, float yaw_delta)
{
    balance->tilt = vec3_turn(balance->tilt, yaw_delta);
}

Vec3 balance_brace(const Balance *balance, Side side, float to_go, float yaw, const Tick *tick)
{
    const Vec3 inward = vec3_from_yaw(yaw + (side == SIDE_LEFT ? -PI : PI) / 2);
    const float crossing = maximum(vec3_dot(balance->brace, inward), 0) * (1 - INSIDE_BRACE);
    return vec3_scale(vec3_add_scaled(balance->brace, inward, -crossing),
                      ramp(to_go, LONGEST_SWING * tick->rig->metrics.legs[side].length, 0));
}

float balance_noise(const Balance *balance, int swings)
{
    // Two waves, each a whole number of times round in the clock's period, and not in step before that.
    const int waves = swings * (int)(NOISE_PERIOD / 60);
    const int other_waves = waves * 5 / 8 | 1;
    const float angle = 2 * PI * balance->clock / NOISE_PERIOD;
    return lerp(sine((float)waves * angle), sine((float)other_waves * angle), 0.4f);
}
