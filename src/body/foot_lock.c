// A foot's place over the ground: pinned while it bears weight, and returning to the animation while it does
// not.
#include "body/foot.h"

static const float PRESS_TIME = 0.07f; ///< Seconds for a foot to be pushed down, or to clear the ground.
static const float CONTACT_HYSTERESIS = 0.08f;
static const float MOST_SPLAY = 60 * DEGREES;
static const float STEP_TWIST = 25 * DEGREES;
static const float STEP_LANDS_AT = 0.8f; ///< The share of a corrective step after which it comes down.
static const float URGENT_SHARE = 0.85f; ///< Of the shift limit: step even if the other foot is up.
static const float FLAT_WITHIN = 0.02f;  ///< Heel and ball this level share the weight.

static float foot_yaw(FootPose foot)
{
    return vec3_yaw(vec3_cross(quat_rotate(foot.attitude, VEC3_LEFT), VEC3_UP));
}

static bool needs_step(const FootWork *work, float tolerance)
{
    const Foot *foot = work->foot;
    const FeetSettings *settings = work->settings;
    const float shift = vec3_distance(foot->shift.value, foot->nudge) / work->size;
    if (shift > URGENT_SHARE * settings->shift_limit)
        return work->other->step_left < settings->step_time / 2;
    const float error = maximum(shift / settings->step_distance, fabsf(foot->twist.value) / STEP_TWIST);
    return error > tolerance && work->other->press >= 1;
}

void foot_decide(const FootWork *work, float tolerance)
{
    Foot *foot = work->foot;
    const FeetSettings *settings = work->settings;
    const float dt = work->tick->dt;
    const float threshold = foot->planted ? 0.5f + CONTACT_HYSTERESIS : 0.5f - CONTACT_HYSTERESIS;
    const bool contact = tick_is_grounded(work->tick) && work->gait->contacts[work->side] > 1 - threshold;
    foot->step_left = maximum(foot->step_left - dt, 0);
    if (contact && foot->press >= 1 && foot->step_left == 0 && needs_step(work, tolerance))
        foot->step_left = settings->step_time;

    foot->planted = contact && foot->step_left <= (1 - STEP_LANDS_AT) * settings->step_time;
    // A foot leaves the ground too fast to be let go of gently: held for a moment more, it would lock the
    // knee.
    foot->grip = foot->planted ? move_toward(foot->grip, settings->lock, dt / settings->lock_time) : 0;
    foot->press = move_toward(foot->press, foot->planted, dt / PRESS_TIME);
}

/// Each sole point's height over the clips' floor.
static void animated_clearances(const FootWork *work, float clearances[SOLE_POINTS])
{
    const Leg *leg = work->leg;
    for (SolePoint point = SOLE_HEEL; point < SOLE_POINTS; point++)
        clearances[point] = foot_point(leg->shape, leg->animated, point).y - leg->shape->sole_heights[point] -
                            work->gait->root.position.y;
}

/// Sets the placed foot from the animated one, the shift, the twist and the slope.
static void pose_foot(const FootWork *work)
{
    const Foot *foot = work->foot;
    Leg *leg = work->leg;
    const Quat tilt =
        quat_between(VEC3_UP, vec3_lerp(VEC3_UP, foot->normal, work->settings->slope_alignment));
    leg->placed.attitude = quat_mul(tilt, quat_mul(quat_from_yaw(foot->twist.value), leg->animated.attitude));
    leg->placed.ankle = vec3_add(leg->animated.ankle, foot->shift.value);
}

static void give_back(const FootWork *work)
{
    Foot *foot = work->foot;
    // Time runs for the springs only while the foot is clear of the ground.
    const float freedom = work->settings->lock > 0 ? 1 - maximum(foot->press, foot->grip) : 1;
    const SpringStep step = spring_step(work->settings->release_half_life, work->tick->dt * freedom);
    spring3_update(&foot->shift, foot->nudge, step);
    spring_update(&foot->twist, 0, step);
    if (freedom == 0) {
        foot->shift.velocity = VEC3_ZERO;
        foot->twist.velocity = 0;
    }
}

/// A twist within the limit that does not turn the foot further from the hips than a leg can.
static float limit_twist(const FootWork *work, float twist)
{
    const float limit = work->settings->twist_limit;
    const float splay = wrap_angle(foot_yaw(work->leg->animated) - work->hips_yaw);
    return clamp(twist, clamp(-MOST_SPLAY - splay, -limit, 0), clamp(MOST_SPLAY - splay, 0, limit));
}

/// Undoes whatever the lowest part of the sole has slid and turned since it was last shown.
static void pin(const FootWork *work, const float clearances[SOLE_POINTS])
{
    Foot *foot = work->foot;
    const Leg *leg = work->leg;
    const Tick *tick = work->tick;
    BodyFrame frame;
    if (!collision_body_frame(tick->collision, foot->anchor.body, &frame))
        return;
    const float flat = FLAT_WITHIN * work->size;
    const float heel_rise = clearances[SOLE_HEEL] - clearances[SOLE_BALL];
    const float turned = wrap_angle(foot_yaw(leg->placed) - body_yaw_to_world(&frame, foot->anchor.yaw));

    const float holds_yaw = ramp(heel_rise, 4 * flat, flat); // On its ball, a foot may swivel.
    foot->twist.value = limit_twist(work, foot->twist.value - foot->grip * holds_yaw * turned);
    pose_foot(work);

    Vec3 slides[SOLE_POINTS];
    for (SolePoint point = SOLE_HEEL; point < SOLE_POINTS; point++) {
        const Vec3 was =
            point_sub(body_point_to_world(&frame, foot->anchor.points[point]), tick->mover->position);
        slides[point] = vec3_flat(vec3_sub(foot_point(leg->shape, leg->placed, point), was));
    }
    const Vec3 slide = vec3_lerp(slides[SOLE_HEEL], slides[SOLE_BALL], ramp(heel_rise, -flat, -flat / 2));
    foot->shift.value = vec3_limit(vec3_add_scaled(foot->shift.value, slide, -foot->grip),
                                   work->settings->shift_limit * work->size);
}

void foot_hold(const FootWork *work, bool anchored)
{
    const Foot *foot = work->foot;
    const FeetSettings *settings = work->settings;
    Leg *leg = work->leg;
    float clearances[SOLE_POINTS];
    animated_clearances(work, clearances);
    give_back(work);
    pose_foot(work);
    if (foot->grip > 0 && anchored) {
        pin(work, clearances);
        pose_foot(work);
    }
    const float animated = minimum(clearances[SOLE_HEEL], clearances[SOLE_BALL]);
    const float arc = square(sine(PI * foot->step_left / settings->step_time)) * settings->step_lift;
    const float lifted = maximum(animated, (settings->clearance + arc) * work->size);
    leg->clearance = lifted * (1 - smoothstep(foot->press));
    leg->placed.ankle.y += leg->clearance - animated;
}

void foot_push(const FootWork *work, Vec3 push)
{
    work->foot->shift.value = vec3_add(work->foot->shift.value, push);
    work->leg->placed.ankle = vec3_add(work->leg->placed.ankle, push);
}

void foot_anchor(const FootWork *work, uint32_t body)
{
    const Leg *leg = work->leg;
    Anchor *anchor = &work->foot->anchor;
    BodyFrame frame;
    anchor->body = collision_body_frame(work->tick->collision, body, &frame) ? body : 0;
    anchor->yaw = body_yaw_to_local(&frame, foot_yaw(leg->placed));
    for (SolePoint point = SOLE_HEEL; point < SOLE_POINTS; point++) {
        const Point world =
            point_add(work->tick->mover->position, foot_point(leg->shape, leg->placed, point));
        anchor->points[point] = body_point_to_local(&frame, world);
    }
}
