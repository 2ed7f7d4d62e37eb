// Foot locking: a foot is pinned to the ground while it bears weight, and returns to the animation while it
// does not. One that is held too far from its animated position takes a corrective step.
#include "modifiers/feet/feet.h"

static const float PLANT_TIME = 0.07f; ///< Seconds for a foot to be pushed down, or to clear the ground.
static const float CONTACT_HYSTERESIS = 0.08f;
static const float MOST_SPLAY = 60 * DEGREES; ///< The largest yaw of a foot from the hips.
static const float STEP_TWIST = 25 * DEGREES; ///< The twist that calls for a corrective step.
static const float STEP_LANDS_AT = 0.8f; ///< The fraction of a corrective step after which the foot lands.
static const float URGENT_FRACTION =
    0.85f; ///< Past this much of `feet.shift_limit`, step even if the other foot is up.
static const float FLAT_WITHIN = 0.02f; ///< Metres. Heel and ball this level both bear weight.

static float foot_yaw(FootPose foot)
{
    return vec3_yaw(vec3_cross(quat_rotate(foot.orientation, VEC3_LEFT), VEC3_UP));
}

static bool needs_step(const FootContext *context, float tolerance)
{
    const Foot *foot = context->foot;
    const FeetSettings *settings = context->settings;
    const float lock_offset = vec3_distance(foot->lock_offset.value, foot->foothold_offset) / context->size;
    if (lock_offset > URGENT_FRACTION * settings->max_lock_offset)
        return context->other->step_left < settings->step_time / 2;
    if (context->input->is_held[context->side])
        return false;
    const float error = maximum(lock_offset / settings->step_distance, fabsf(foot->twist.value) / STEP_TWIST);
    const bool is_due = error > tolerance && context->other->plant_weight >= 1;
    Locomotion *locomotion = context->tick->locomotion;
    if (!locomotion->post.steps_by_clip[context->side])
        return is_due;
    locomotion->state.foot_misplaced[context->side] = is_due;
    return false;
}

void foot_update_contact(const FootContext *context, float tolerance)
{
    Foot *foot = context->foot;
    const FeetSettings *settings = context->settings;
    const float dt = context->tick->dt;
    const float threshold = foot->planted ? 0.5f + CONTACT_HYSTERESIS : 0.5f - CONTACT_HYSTERESIS;
    const bool contact =
        tick_is_grounded(context->tick) && context->input->contacts[context->side] > 1 - threshold;
    foot->step_left = maximum(foot->step_left - dt, 0);
    if (contact && foot->plant_weight >= 1 && foot->step_left == 0 && needs_step(context, tolerance))
        foot->step_left = settings->step_time;

    foot->planted = contact && foot->step_left <= (1 - STEP_LANDS_AT) * settings->step_time;
    // A foot leaves the ground too fast for a fade: held a moment more, it would lock the knee.
    foot->lock_weight = foot->planted ? move_toward(foot->lock_weight, context->input->locks[context->side],
                                                    dt / settings->lock_time)
                                      : 0;
    foot->plant_weight = move_toward(foot->plant_weight, foot->planted, dt / PLANT_TIME);
}

/// Each sole point's height over the clips' floor.
static void animated_clearances(const FootContext *context, float clearances[SOLE_POINTS])
{
    const Leg *leg = context->leg;
    for (SolePoint point = SOLE_HEEL; point < SOLE_POINTS; point++)
        clearances[point] = foot_point(leg->metrics, leg->animated, point).y -
                            leg->metrics->sole_heights[point] - context->input->root.position.y;
}

/// Sets the placed foot from the animated one, the lock offset, the twist and the slope.
static void pose_foot(const FootContext *context)
{
    const Foot *foot = context->foot;
    Leg *leg = context->leg;
    const Quat tilt =
        quat_between(VEC3_UP, vec3_lerp(VEC3_UP, foot->normal, context->settings->slope_alignment));
    leg->placed.orientation =
        quat_mul(tilt, quat_mul(quat_from_yaw(foot->twist.value), leg->animated.orientation));
    leg->placed.ankle = vec3_add(leg->animated.ankle, foot->lock_offset.value);
}

static void blend_out_lock(const FootContext *context)
{
    Foot *foot = context->foot;
    // Time runs for the springs only while the foot is clear of the ground.
    const float freedom =
        context->input->locks[context->side] > 0 ? 1 - maximum(foot->plant_weight, foot->lock_weight) : 1;
    const SpringStep step = spring_step(context->settings->release_half_life, context->tick->dt * freedom);
    spring3_update(&foot->lock_offset, foot->foothold_offset, step);
    spring_update(&foot->twist, 0, step);
    if (freedom == 0) {
        foot->lock_offset.velocity = VEC3_ZERO;
        foot->twist.velocity = 0;
    }
}

/// A twist within the limit that does not turn the foot further from the hips than a leg can.
static float limit_twist(const FootContext *context, float twist)
{
    const float limit = context->settings->twist_limit;
    const float splay = wrap_angle(foot_yaw(context->leg->animated) - context->hips_yaw);
    return clamp(twist, clamp(-MOST_SPLAY - splay, -limit, 0), clamp(MOST_SPLAY - splay, 0, limit));
}

/// Undoes whatever the lowest part of the sole has slid and turned since the last pose.
static void lock_to_ground(const FootContext *context, const float clearances[SOLE_POINTS])
{
    Foot *foot = context->foot;
    const Leg *leg = context->leg;
    const Tick *tick = context->tick;
    BodyFrame frame;
    if (!collision_body_frame(tick->collision, foot->locked_sole.body, &frame))
        return;
    const float flat = FLAT_WITHIN * context->size;
    const float heel_rise = clearances[SOLE_HEEL] - clearances[SOLE_BALL];
    const float turned = wrap_angle(foot_yaw(leg->placed) - body_yaw_to_world(&frame, foot->locked_sole.yaw));

    const float holds_yaw = ramp(heel_rise, 4 * flat, flat); // On its ball, a foot may swivel.
    foot->twist.value = limit_twist(context, foot->twist.value - foot->lock_weight * holds_yaw * turned);
    pose_foot(context);

    Vec3 slides[SOLE_POINTS];
    for (SolePoint point = SOLE_HEEL; point < SOLE_POINTS; point++) {
        const Vec3 was =
            point_sub(body_point_to_world(&frame, foot->locked_sole.points[point]), tick->mover->position);
        slides[point] = vec3_flat(vec3_sub(foot_point(leg->metrics, leg->placed, point), was));
    }
    const Vec3 slide = vec3_lerp(slides[SOLE_HEEL], slides[SOLE_BALL], ramp(heel_rise, -flat, -flat / 2));
    foot->lock_offset.value = vec3_limit(vec3_add_scaled(foot->lock_offset.value, slide, -foot->lock_weight),
                                         context->settings->max_lock_offset * context->size);
}

void foot_lock(const FootContext *context, bool has_lock_points)
{
    const Foot *foot = context->foot;
    const FeetSettings *settings = context->settings;
    Leg *leg = context->leg;
    float clearances[SOLE_POINTS];
    animated_clearances(context, clearances);
    blend_out_lock(context);
    pose_foot(context);
    if (foot->lock_weight > 0 && has_lock_points) {
        lock_to_ground(context, clearances);
        pose_foot(context);
    }
    const float animated = minimum(clearances[SOLE_HEEL], clearances[SOLE_BALL]);
    const float arc = square(sine(PI * foot->step_left / settings->step_time)) * settings->step_lift;
    const float lifted = maximum(animated, (settings->clearance + arc) * context->size);
    leg->clearance = lifted * (1 - smoothstep(foot->plant_weight));
    leg->placed.ankle.y += leg->clearance - animated;
}

void foot_push(const FootContext *context, Vec3 push)
{
    context->foot->lock_offset.value = vec3_add(context->foot->lock_offset.value, push);
    context->leg->placed.ankle = vec3_add(context->leg->placed.ankle, push);
}

void foot_save_lock(const FootContext *context, uint32_t body)
{
    const Leg *leg = context->leg;
    LockedSole *locked_sole = &context->foot->locked_sole;
    BodyFrame frame;
    locked_sole->body = collision_body_frame(context->tick->collision, body, &frame) ? body : 0;
    locked_sole->yaw = body_yaw_to_local(&frame, foot_yaw(leg->placed));
    for (SolePoint point = SOLE_HEEL; point < SOLE_POINTS; point++) {
        const Point world =
            point_add(context->tick->mover->position, foot_point(leg->metrics, leg->placed, point));
        locked_sole->points[point] = body_point_to_local(&frame, world);
    }
}
