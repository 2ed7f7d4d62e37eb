#include "locomotion/state.h"

#include "math/spring.h"

static const float MOVING_SPEED = 0.01f; ///< m/s. A slower velocity has no direction to speak of.
static const float LONGEST_TIME = 60;    ///< Timers stop here.

// A capsule is against a wall if it touches one, is slower than this, and is turned this far from the stick.
static const float WALL_SPEED = 2;
static const float WALL_COSINE = 0.6f;

static const float PIVOT_POINT_HALF_LIFE = 0.04f;

static const float RECENT_LANDING_TIME = 0.3f;
static const float SOFTEST_LANDING = 2; ///< m/s. A shorter drop is just a step.

static const float VIEW_RATE_HALF_LIFE = 0.08f;
static const float FASTEST_VIEW = 1440 * DEGREES; ///< In a second. Any faster, the view has jumped.

static Vec3 relative_acceleration(const Tick *tick)
{
    if (tick->dt == 0)
        return VEC3_ZERO;
    const Mover *mover = tick->mover;
    const bool speeding_up = vec3_dot(mover->stick, mover->velocity) > 0;
    const float limit = speeding_up ? tick->mover_settings->acceleration : tick->mover_settings->braking;
    const Vec3 fraction =
        vec3_scale(vec3_flat(tick->moved->velocity_change), 1 / (limit * maximum(tick->dt, 1e-6f)));
    return vec3_turn(vec3_limit(fraction, 1), -mover->yaw);
}

static void update_motion(LocomotionState *state, const Mass *mass, const Tick *tick)
{
    state->previous_speed = state->speed;
    state->velocity = mass->velocity;
    state->speed = vec3_length(state->velocity);
    state->displacement = vec3_length(vec3_flat(mass->step));
    state->displacement_speed = tick->dt > 0 ? state->displacement / maximum(tick->dt, 1e-6f) : state->speed;
    state->relative_acceleration = relative_acceleration(tick);
    state->yaw_rate = tick->dt > 0 ? tick->moved->yaw_delta / maximum(tick->dt, 1e-6f) : 0;
    if (state->speed > MOVING_SPEED)
        state->travel_angle = wrap_angle(vec3_yaw(state->velocity) - tick->mover->yaw);
}

static void update_input(LocomotionState *state, const Tick *tick)
{
    const Mover *mover = tick->mover;
    const bool had_input = state->has_input;
    state->has_input = vec3_length(mover->stick) > 0;
    state->input_direction = vec3_direction(mover->stick, VEC3_ZERO);
    state->wanted_speed =
        vec3_length(mover_wanted_velocity(mover, tick->mover_settings, tick->intent->move.gait));
    state->reversing = vec3_dot(state->velocity, state->input_direction) < 0;
    state->against_wall = mover->walls.count > 0 && state->speed < WALL_SPEED &&
                          fabsf(vec3_dot(vec3_direction(tick->intent->move.stick, VEC3_ZERO),
                                         vec3_direction(state->velocity, VEC3_ZERO))) < WALL_COSINE;
    state->time_without_input =
        state->has_input ? 0 : minimum(state->time_without_input + tick->dt, LONGEST_TIME);
    if (state->has_input)
        state->time_with_input =
            had_input ? minimum(state->time_with_input + tick->dt, LONGEST_TIME) : tick->dt;
}

static void update_view(LocomotionState *state, const Tick *tick)
{
    const float turn = state->is_known ? wrap_angle(tick->intent->view_yaw - state->view_yaw) : 0;
    const float rate = clamp(turn / maximum(tick->dt, 1e-6f), -FASTEST_VIEW, FASTEST_VIEW);
    state->view_yaw = tick->intent->view_yaw;
    state->view_rate =
        tick_holds_view(tick) ? lerp(rate, state->view_rate, decay(VIEW_RATE_HALF_LIFE, tick->dt)) : 0;
}

Vec3 stop_point(const Mass *mass, const MovementCurves *curves, const Tick *tick)
{
    return mass_to_stop(mass, movement_stop(curves, tick));
}

/// Both come from the mover's own closed forms, so distance matching never has to jump ahead.
static void predict_stop(LocomotionState *state, const Mass *mass, const Tick *tick)
{
    const Vec3 carried = vec3_sub(state->stop_point, vec3_flat(mass->step));
    const bool was_pivoting = state->stop_distance > 0 && state->time_with_input > tick->dt;
    state->stop_point = VEC3_ZERO;
    if (!state->has_input) {
        const MovementCurves curves = movement_curves(tick, NULL);
        state->stop_point = stop_point(mass, &curves, tick);
    } else if (state->reversing) {
        const MoverSettings mover = tick_movement_settings(tick);
        state->stop_point = mass_to_reversal(mass, &mover, vec3_flat(tick->mover->velocity),
                                             vec3_scale(state->input_direction, state->wanted_speed));
        // The mass's way is foreseen in coarse steps, whose error would make a clip's rate flutter.
        if (was_pivoting && mass->delay > 0)
            state->stop_point = vec3_lerp(state->stop_point, carried, decay(PIVOT_POINT_HALF_LIFE, tick->dt));
    }
    state->stop_distance = vec3_length(state->stop_point);
}

static void update_flight(LocomotionState *state, const Tick *tick)
{
    const bool airborne = !tick_is_grounded(tick);
    const bool was_falling = state->falling;
    state->jumping = airborne && tick->mover->velocity.y > 0;
    state->falling = airborne && !state->jumping;
    state->time_to_apex = state->jumping ? tick->mover->velocity.y / tick->mover_settings->gravity : 0;
    if (airborne)
        state->time_falling =
            state->falling && was_falling ? minimum(state->time_falling + tick->dt, LONGEST_TIME) : 0;
    state->landing_left = airborne ? 0 : maximum(state->landing_left - tick->dt, 0);
    if (tick->moved->landed && tick->moved->landing_speed > SOFTEST_LANDING) {
        state->landing_left = RECENT_LANDING_TIME;
        state->landing_speed = tick->moved->landing_speed;
    }
}

void locomotion_state_update(LocomotionState *state, const Mass *mass, const Tick *tick, float root_yaw,
                             uint32_t item)
{
    update_motion(state, mass, tick);
    state->root_lag = wrap_angle(tick->moved->yaw_delta - root_yaw);
    update_input(state, tick);
    update_view(state, tick);
    predict_stop(state, mass, tick);
    update_flight(state, tick);
    state->stance_changed = state->is_known && state->crouched != tick->mover->crouched;
    state->facing_changed = state->is_known && state->facing != tick->intent->facing;
    state->item_changed = state->is_known && state->item != item;
    state->crouched = tick->mover->crouched;
    state->facing = tick->intent->facing;
    state->item = item;
    state->is_known = true;
}
