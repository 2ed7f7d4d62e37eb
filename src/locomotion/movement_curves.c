#include "locomotion/movement_curves.h"

#include "mover/drive.h"

static const float LEAST_GAIT_GAP = 0.01f; ///< m/s. It keeps the gaits' speeds in order.

enum {
    BRAKING_STEPS = 16 ///< Stop prediction takes the braking as constant in this many ranges of speed.
};

float mapped_speed(const MoverSettings *mover, float speed)
{
    const float walk = maximum(mover->walk_speed, LEAST_GAIT_GAP);
    const float run = maximum(mover->run_speed, walk + LEAST_GAIT_GAP);
    const float sprint = maximum(mover->sprint_speed, run + LEAST_GAIT_GAP);
    return response_at((ResponseCurve)CURVE_THROUGH({0, 0}, {walk, 1}, {run, 2}, {sprint, 3}), speed);
}

static ResponseCurve curve_or(ResponseCurve curve, ResponseCurve fallback)
{
    return curve.count > 0 ? curve : fallback;
}

MovementCurves movement_curves(const Tick *tick, const MovementCurves *defaults)
{
    const ResponseCurve *own =
        &tick->rig->responses[tick->mover->crouched ? RESPONSE_CROUCH_ACCELERATION : RESPONSE_ACCELERATION];
    if (!defaults)
        return (MovementCurves){own[0], own[1], own[2]};
    return (MovementCurves){curve_or(own[0], defaults->acceleration), curve_or(own[1], defaults->braking),
                            curve_or(own[2], defaults->friction)};
}

static float scale_at(ResponseCurve curve, float pace)
{
    return curve.count > 0 ? response_at(curve, pace) : 1;
}

void movement_curves_apply(const MovementCurves *curves, const Tick *tick, MoverSettings *mover)
{
    if (curves->acceleration.count + curves->braking.count + curves->friction.count == 0 ||
        !tick_is_grounded(tick))
        return;
    const float pace = mapped_speed(tick->mover_settings, tick_speed(tick));
    mover->acceleration *= scale_at(curves->acceleration, pace);
    mover->braking *= scale_at(curves->braking, pace);
    mover->friction *= scale_at(curves->friction, pace);
}

float movement_stop_distance(const MovementCurves *curves, const MoverSettings *mover, float speed)
{
    if (curves->braking.count == 0 || speed == 0)
        return mover_stop_distance(mover, speed);
    MoverSettings scaled = *mover;
    const float step = speed / BRAKING_STEPS;
    float distance = 0;
    for (int i = 0; i < BRAKING_STEPS; i++) {
        const float slower = step * (float)i;
        scaled.braking =
            mover->braking * response_at(curves->braking, mapped_speed(mover, slower + step / 2));
        distance += mover_stop_distance(&scaled, slower + step) - mover_stop_distance(&scaled, slower);
    }
    return distance;
}

Vec3 movement_stop(const MovementCurves *curves, const Tick *tick)
{
    const Vec3 own = mover_own_velocity(tick->mover);
    const Vec3 stop = vec3_scale(vec3_direction(own, VEC3_ZERO),
                                 movement_stop_distance(curves, tick->mover_settings, vec3_length(own)));
    return mover_is_knocked(tick->mover)
               ? vec3_add(stop, mover_knock_travel(tick->mover, tick->mover_settings))
               : stop;
}

MoverSettings tick_movement_settings(const Tick *tick)
{
    MoverSettings mover = *tick->mover_settings;
    modify_movement_by_curves(NULL, tick, &mover, NULL);
    return mover;
}

void modify_movement_by_curves(const ModuleData *module, const Tick *tick, MoverSettings *mover,
                               MoverIntent *intent)
{
    (void)module;
    (void)intent;
    const MovementCurves curves = movement_curves(tick, NULL);
    movement_curves_apply(&curves, tick, mover);
}
