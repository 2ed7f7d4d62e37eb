#include "locomotion/facing.h"

#include "math/spring.h"

static const float SLOWEST_VELOCITY = 0.01f; ///< m/s. A slower one has no direction to face.

static float angle_to_target(FacingTarget target, const Tick *tick)
{
    const Mover *mover = tick->mover;
    // Along a wall it faces the way that it slides, and pressed against one it faces the wall.
    const Vec3 stick = vec3_length(mover->stick) > 0 ? mover->stick : tick->intent->move.stick;
    if (target == FACE_VIEW)
        return wrap_angle(tick->intent->view_yaw - mover->yaw);
    if (target == FACE_STICK && vec3_length(stick) > 0)
        return wrap_angle(vec3_yaw(stick) - mover->yaw);
    // It does not turn to face the way that it has been thrown.
    if (target == FACE_VELOCITY && !mover->is_thrown &&
        vec3_length(mover_own_velocity(mover)) > SLOWEST_VELOCITY)
        return wrap_angle(vec3_yaw(mover_own_velocity(mover)) - mover->yaw);
    return 0;
}

static float yaw_delta_after(FacingRule rule, const Tick *tick, float seconds)
{
    const float angle = angle_to_target(rule.target, tick);
    return rule.half_life > 0 ? angle * (1 - decay(rule.half_life, seconds)) : angle;
}

float facing_predict(FacingRule rule, const Tick *tick, float seconds)
{
    const bool is_locked_to_view = rule.target == FACE_VIEW && rule.half_life == 0;
    return is_locked_to_view ? tick->intent->view_yaw
                             : tick->mover->yaw + yaw_delta_after(rule, tick, seconds);
}

float facing_update(Facing *facing, FacingRule rule, const Tick *tick)
{
    const float yaw = tick->mover->yaw;
    const float pending = facing->pending;
    facing->pending = 0;
    if (rule.ease_rate == 0 && rule.max_speed == INFINITY)
        return facing_predict(rule, tick, tick->dt);
    const float wanted = rule.target == FACE_PENDING ? pending : yaw_delta_after(rule, tick, tick->dt);
    if (rule.ease_rate == 0)
        return move_toward(yaw, yaw + wanted, rule.max_speed * tick->dt);
    const float goal = move_toward(pending, wanted, rule.max_speed * tick->dt);
    const float yaw_delta = ease(0, goal, rule.ease_rate, tick->dt);
    facing->pending = goal - yaw_delta;
    return yaw + yaw_delta;
}
