// How the capsule moves and turns. Nothing here reads the animation, so a server can skip that.
#include "controllers/layered/instance.h"

/// The values of `layered.response`.
typedef enum Feel {
    FEEL_NORMAL,
    FEEL_QUICK,
    FEEL_SLUGGISH
} Feel;

/// The curves that serve where the pack has none, by the mapped speed.
static const struct {
    MovementCurves movement;
    ResponseCurve rotation; ///< In 1/s.
} FEELS[] = {
    // clang-format off
    [FEEL_NORMAL] = {{CURVE_THROUGH({2, 1}, {2.1f, 0.375f}),
                      CURVE_THROUGH({1, 1}, {2, 0.83f}, {3, 0.33f}),
                      CURVE_THROUGH({1, 1}, {2, 0.8f}, {3, 0.1f})},
                     CURVE_THROUGH({0, 0.5f}, {1, 4}, {2, 5}, {3, 20})},
    [FEEL_QUICK] = {{CURVE_THROUGH({2, 1.25f}, {3, 0.25f}),
                     CURVE_THROUGH({1, 1.33f}, {2, 1.33f}, {3, 0.53f}),
                     CURVE_THROUGH({1, 2}, {2, 2}, {3, 1})},
                    CURVE_THROUGH({0, 5}, {1, 8}, {2, 12}, {3, 20})},
    [FEEL_SLUGGISH] = {{CURVE_THROUGH({2, 0.25f}, {3, 0.1f}),
                        CURVE_THROUGH({1, 0.67f}, {2, 0.5f}, {3, 0.2f}),
                        CURVE_THROUGH({1, 0.8f}, {2, 0.6f}, {3, 0.2f})},
                       CURVE_THROUGH({0, 0.5f}, {1, 3}, {2, 5}, {3, 15})},
    // clang-format on
};

static const float SPRINT_STICK = 0.9f;   ///< The least deflection of the stick that sprints.
static const float AIMING_WALK = 0.94f;   ///< Scales speed.walk while aiming.
static const float COASTING_SPEED = 1.5f; ///< m/s. A faster capsule is moving even with no input.

// For this many seconds after a landing, these multiples of the friction also brake.
static const float LANDING_TIME = 0.5f;
static const float LANDING_FRICTION_WITH_INPUT = 0.5f;
static const float LANDING_FRICTION_WITHOUT_INPUT = 3;

// For FacingRule: turn speeds are per second, and rates of easing are in 1/s.
static const float TRAVEL_TURN_SPEED = 800 * DEGREES;
static const float LOOKING_TURN_SPEED = 500 * DEGREES;
static const float AIMING_TURN_SPEED = 1000 * DEGREES;
static const float RESTING_EASE = 20;
static const float AIR_EASE = 5;
static const float AIR_AIMING_EASE = 15;
static const float FAST_VIEW_RATE = 300 * DEGREES; ///< Per second. A view this fast triples the ease.
static const float LEAPING_SPEED = 1;              ///< m/s. A faster jump turns the body along its flight.

uint32_t allowed_gait(const LayeredSettings *settings, const Tick *tick)
{
    const Intent *intent = tick->intent;
    if (intent->move.gait != AMBLE_GAIT_SPRINT)
        return intent->move.gait;
    const bool ahead =
        fabsf(wrap_angle(vec3_yaw(intent->move.stick) - intent->view_yaw)) < settings->sprint_angle;
    const bool free =
        intent->facing == AMBLE_FACING_MOVEMENT || (intent->facing == AMBLE_FACING_VIEW && ahead);
    const bool sprints = free && !tick->mover->crouched && vec3_length(intent->move.stick) > SPRINT_STICK;
    return sprints ? AMBLE_GAIT_SPRINT : AMBLE_GAIT_RUN;
}

bool is_moving(const Tick *tick, float speed)
{
    // A knock-back is taken standing, in the feet's own quick steps.
    return vec3_length(tick->mover->stick) > 0 ||
           (speed > COASTING_SPEED * tick->rig->metrics.size && !mover_is_knocked(tick->mover));
}

/// The normal feel borrows the quick one's curves where it would be slow.
static Feel feel(const LayeredSettings *settings, bool prefer_quick)
{
    const Feel chosen = (Feel)(settings->response + 0.5f);
    return chosen == FEEL_NORMAL && prefer_quick ? FEEL_QUICK : chosen;
}

MovementCurves layered_movement_curves(const void *settings, const Tick *tick)
{
    return movement_curves(tick, &FEELS[feel(settings, tick->mover->crouched)].movement);
}

float turning_ease(const LayeredSettings *settings, const Tick *tick)
{
    const uint32_t facing = tick->intent->facing;
    const bool faces_movement = facing == AMBLE_FACING_MOVEMENT;
    const ResponseCurve own = tick->rig->responses[faces_movement               ? RESPONSE_ROTATION_MOVEMENT
                                                   : facing == AMBLE_FACING_AIM ? RESPONSE_ROTATION_AIM
                                                                                : RESPONSE_ROTATION_VIEW];
    const ResponseCurve usual = FEELS[feel(settings, faces_movement && !tick->mover->crouched)].rotation;
    return response_at(own.count > 0 ? own : usual, mapped_speed(tick->mover_settings, tick_speed(tick)));
}

void layered_modify_movement(const ModuleData *module, const Tick *tick, MoverSettings *mover,
                             MoverIntent *intent)
{
    const LayeredSettings *settings = module->settings;
    LayeredCapsule *capsule = module->gameplay;
    intent->gait = allowed_gait(settings, tick);
    if (tick->intent->facing == AMBLE_FACING_AIM)
        mover->walk_speed *= AIMING_WALK;
    capsule->landing_left =
        tick->mover->report.landed ? LANDING_TIME : maximum(capsule->landing_left - tick->dt, 0);
    if (!tick_is_grounded(tick))
        return;
    const MovementCurves curves = layered_movement_curves(settings, tick);
    movement_curves_apply(&curves, tick, mover);
    if (capsule->landing_left > 0)
        mover->braking_friction +=
            mover->friction *
            (vec3_length(intent->stick) > 0 ? LANDING_FRICTION_WITH_INPUT : LANDING_FRICTION_WITHOUT_INPUT);
}

static FacingRule two_stage(FacingTarget target, float speed, float ease_rate)
{
    return (FacingRule){target, .max_speed = speed, .ease_rate = ease_rate};
}

static FacingRule facing_on_ground(const LayeredSettings *settings, float view_rate, const Tick *tick)
{
    const uint32_t facing = tick->intent->facing;
    const bool moving = is_moving(tick, tick_speed(tick));
    if (facing == AMBLE_FACING_MOVEMENT && !moving)
        return (FacingRule){.target = FACE_AHEAD};
    if (facing == AMBLE_FACING_AIM)
        return two_stage(FACE_VIEW, AIMING_TURN_SPEED, turning_ease(settings, tick));
    // At rest the capsule turns at once. The body stays behind, and turns in place in its own time.
    if (!moving)
        return two_stage(FACE_VIEW, AIMING_TURN_SPEED, RESTING_EASE);
    const float ease_rate = turning_ease(settings, tick) * lerp(1, 3, ramp(view_rate, 0, FAST_VIEW_RATE));
    if (facing == AMBLE_FACING_MOVEMENT)
        return two_stage(FACE_VELOCITY, TRAVEL_TURN_SPEED, ease_rate);
    const bool sprints = allowed_gait(settings, tick) == AMBLE_GAIT_SPRINT;
    return two_stage(sprints ? FACE_VELOCITY : FACE_VIEW, LOOKING_TURN_SPEED, ease_rate);
}

/// In the air it only finishes the turn that the jump began, unless it must face the view.
static FacingRule facing_in_air(const LayeredCapsule *capsule, const Tick *tick)
{
    if (tick_holds_view(tick))
        return two_stage(FACE_VIEW, INFINITY, AIR_AIMING_EASE);
    const bool leaps = tick->mover->report.jumped && tick_speed(tick) > LEAPING_SPEED;
    return two_stage(leaps                      ? FACE_VELOCITY
                     : capsule->was_free_in_air ? FACE_PENDING
                                                : FACE_AHEAD,
                     INFINITY, AIR_EASE);
}

FacingRule layered_facing(const ModuleData *module, const Tick *tick)
{
    LayeredCapsule *capsule = module->gameplay;
    const float view_rate = fabsf(wrap_angle(tick->intent->view_yaw - capsule->view_yaw)) / tick->dt;
    const FacingRule rule = tick_is_grounded(tick) ? facing_on_ground(module->settings, view_rate, tick)
                                                   : facing_in_air(capsule, tick);
    capsule->was_free_in_air = !tick_is_grounded(tick) && !tick_holds_view(tick);
    capsule->view_yaw = tick->intent->view_yaw;
    return rule;
}
