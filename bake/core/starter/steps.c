#include "core/starter/steps.h"

/// Metres. A step of this length lifts and rolls the foot fully, and a shorter one less.
static const float FULL_STEP = 0.5f;
static const float LEAST_LIFT = 0.025f;
static const float FULL_LIFT = 0.055f;
// Degrees of pitch as a foot leaves the floor and as it lands. Going backward, it lands on its ball.
static const float PUSH_OFF_PITCH = 28;
static const float HEEL_STRIKE_PITCH = -14;
// Seconds for which the heel rises before a step, and the foot comes flat after it.
static const float HEEL_RISE_TIME = 0.32f;
static const float SETTLE_TIME = 0.12f;

static Sole sole_about(Root stance, Side side)
{
    const Sole standing = sole_standing(side);
    return (Sole){vec3_add(stance.position, vec3_turn(standing.ball, stance.yaw)),
                  standing.yaw + stance.yaw / DEGREES, 0};
}

Sole steps_sole(Steps steps, bool mirrored, Root start, Side side, float time)
{
    const float sign = mirrored ? -1 : 1;
    Sole from = sole_about(start, side);
    Sole sole = from;
    for (const Step *step = steps.list; step < steps.list + steps.count; step++) {
        if ((step->side == side) == mirrored)
            continue;
        const Sole to = sole_about((Root){{sign * step->x, 0, step->z}, sign * step->yaw * DEGREES}, side);
        const Vec3 travel = vec3_sub(to.ball, from.ball);
        const float length = minimum(vec3_length(travel) / FULL_STEP, 1);
        const float ahead = clamp(vec3_dot(travel, vec3_from_yaw(to.yaw * DEGREES)) / FULL_STEP, -1, 1);
        const float swing = ramp(time, step->lift, step->land);
        const float heel_time = minimum(HEEL_RISE_TIME, fabsf(step->lift)); // A clip starts flat-footed.
        const float eased = smoothstep(swing);
        sole.ball = vec3_add_scaled(sole.ball, travel, eased);
        sole.ball.y += lerp(LEAST_LIFT, FULL_LIFT, length) * 4 * swing * (1 - swing);
        sole.yaw += (to.yaw - from.yaw) * eased;
        sole.pitch += lerp(PUSH_OFF_PITCH * length, HEEL_STRIKE_PITCH * ahead, eased) *
                      smoothstep(ramp(time, step->lift - heel_time, step->lift)) *
                      smoothstep(ramp(time, step->land + SETTLE_TIME, step->land));
        from = to;
    }
    const Sole standing = sole_standing(side);
    return (Sole){vec3_sub(sole.ball, standing.ball), sole.yaw - standing.yaw, sole.pitch};
}
