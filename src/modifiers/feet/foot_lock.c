// Foot locking: a foot is pinned to the ground while it bears weight, and eases to its next foothold while it
// does not. One that is held too far from its animated position takes a corrective step.
#include "modifiers/feet/feet.h"

#include "locomotion/weight.h"

static const float MOST_SPLAY = 60 * DEGREES; ///< The largest yaw of a foot from the hips that a leg allows.
static const float FLAT_WITHIN = 0.02f;       ///< Metres. Heel and ball this level both bear weight.

static const float RUNNING_CLEARANCE = 1.33f; ///< Times a walker's, as a faster foot is carried higher.

// In leg lengths: how far ahead of its hip a foot is reaching, and how much of its swing counts as the end.
static const float REACHING_FROM = 0.2f;
static const float LAST_OF_SWING = 0.35f;
static const float REACHING_TIME = 0.1f; ///< Seconds.

/// The fraction of a limit from which a step is taken, so that the limit is never met and nothing slides.
static const float STEP_BY = 0.7f;

/// Seconds after a stop for which the feet are tidied. Later a step would distract, so a foot may be LAX
/// times as far out of place; and LAX times further again on the move, where the next stride does the work.
static const float SETTLING_TIME = 1.1f;
static const float LAX = 2;

/// How far a foot is from anywhere between its usual place and the one that balance asks for.
static float misplacement(const Leg *leg)
{
    const Foot *foot = leg->foot;
    const Vec3 brace = leg->tick->locomotion->balance.brace;
    const Vec3 offset = vec3_add_scaled(vec3_sub(foot->lock_offset.value, foot->shift), leg->shove,
                                        -leg->settings->step_time);
    const float along = clamp(vec3_dot(offset, vec3_direction(brace, VEC3_ZERO)), 0, vec3_length(brace));
    return vec3_distance(offset, vec3_limit(brace, along)) / leg->size;
}

static bool needs_step(const Leg *leg)
{
    const Foot *foot = leg->foot;
    const FeetSettings *settings = leg->settings;
    Locomotion *locomotion = leg->tick->locomotion;
    const float error = misplacement(leg) / settings->step_distance;
    const Vec3 offset = foot->lock_offset.value;
    const bool is_stretched = vec3_length(foot_stance(leg, offset)) > WIDEST_STANCE * leg->metrics->length &&
                              !locomotion->post.in_action;
    const bool nears_limit =
        vec3_distance(offset, foot->shift) > STEP_BY * settings->max_lock_offset * leg->size;
    if ((is_stretched || nears_limit) && error > 1)
        return leg->other->foot->step_left < settings->step_time / 2;
    if (tick_curve(leg->tick, CURVE_FOOT_LOCK + leg->side) > 0.5f) // The clip holds it.
        return false;
    const float still = leg->feet->time_still;
    const float tolerance = still == 0 ? square(LAX) : still < SETTLING_TIME ? 1 : LAX;
    const bool is_twisted = tolerance == 1 && fabsf(foot->twist.value) > STEP_BY * settings->twist_limit;
    const bool is_due = (is_twisted || error > tolerance) && leg->other->foot->plant_weight >= 1;
    if (!locomotion->post.steps_by_clip[leg->side] || vec3_length(leg->shove) > 0)
        return is_due;
    locomotion->state.foot_misplaced[leg->side] = is_due;
    return false;
}

void foot_update_contact(const Leg *leg)
{
    Foot *foot = leg->foot;
    const Tick *tick = leg->tick;
    const float contact = maximum(tick->locomotion->attributes.curves[CURVE_CONTACT_LEFT + leg->side],
                                  tick_curve(tick, CURVE_FOOT_LOCK + leg->side));
    // A foot that is on its way up or down carries on, so that a blend near the middle cannot flicker.
    const bool is_between = foot->plant_weight > 0 && foot->plant_weight < 1 && contact > 0 && contact < 1;
    const bool touches =
        tick_is_grounded(tick) && (is_between && foot->step_left == 0 ? foot->planted : contact > 0.5f);
    foot->step_left = maximum(foot->step_left - tick->dt, 0);
    if (touches && foot->plant_weight >= 1 && foot->step_left == 0 && needs_step(leg))
        foot->step_left = leg->settings->step_time;

    foot->planted = touches && foot->step_left <= PLANT_TIME;
    foot->has_ground &= foot->planted && leg->feet->has_lock_points;
    // A foot leaves the ground too fast for a fade: held a moment more, it would lock the knee.
    foot->lock_weight =
        foot->planted ? move_toward(foot->lock_weight, leg->lock, tick->dt / leg->settings->lock_time) : 0;
    foot->plant_weight =
        move_toward(foot->plant_weight, foot->planted, tick_play_rate(tick) * tick->dt / PLANT_TIME);
}

/// Sets the placed foot from the animated one, the lock offset, the twist and the slope.
static void pose_foot(Leg *leg)
{
    const Foot *foot = leg->foot;
    const Quat tilt = quat_between(VEC3_UP, vec3_lerp(VEC3_UP, foot->normal, leg->settings->slope_alignment));
    leg->placed.orientation =
        quat_mul(tilt, quat_mul(quat_from_yaw(foot->twist.value), leg->animated.orientation));
    leg->placed.ankle = vec3_add(leg->animated.ankle, foot->lock_offset.value);
}

static void ease_to_foothold(const Leg *leg)
{
    Foot *foot = leg->foot;
    // Time runs for the springs only while the foot is clear of the ground.
    const float freedom = leg->lock > 0 ? 1 - maximum(foot->plant_weight, foot->lock_weight) : 1;
    if (freedom == 0) {
        foot->lock_offset.velocity = VEC3_ZERO;
        foot->twist.velocity = 0;
        return;
    }
    // Near an edge the foothold must be met exactly, so the spring stiffens as the swing ends.
    const bool is_exact = foot->swing.is_planned && !foot->swing.is_open && foot->step_left == 0;
    const float softness = is_exact ? clamp(2 * leg->to_go / leg->metrics->length, 1.0f / 3, 1) : 1;
    const SpringStep step = spring_step(softness * leg->settings->release_half_life, leg->tick->dt * freedom);
    spring3_update(&foot->lock_offset, leg->foothold_offset, step);
    spring_update(&foot->twist, 0, step);
}

/// Undoes whatever the lowest part of the sole has slid and turned since the last pose.
static void lock_to_ground(Leg *leg, const BodyFrame *frame)
{
    Foot *foot = leg->foot;
    const float flat = FLAT_WITHIN * leg->size;
    const float heel_rise = leg->heights[SOLE_HEEL] - leg->heights[SOLE_BALL];
    const float yaw = vec3_yaw(foot_forward(leg->animated));
    const float turned =
        wrap_angle(yaw + foot->twist.value - body_yaw_to_world(frame, foot->locked_sole.yaw));
    const float holds_yaw =
        ramp(heel_rise, leg->metrics->overhang + flat, flat); // On its ball, it may swivel.
    const float limit = leg->settings->twist_limit;
    const float splay = wrap_angle(yaw - leg->hips_yaw);
    foot->twist.value = clamp(foot->twist.value - foot->lock_weight * holds_yaw * turned,
                              clamp(-MOST_SPLAY - splay, -limit, 0), clamp(MOST_SPLAY - splay, 0, limit));
    pose_foot(leg);

    Vec3 slides[SOLE_POINTS];
    for (SolePoint point = SOLE_HEEL; point < SOLE_POINTS; point++) {
        const Point was = body_point_to_world(frame, foot->locked_sole.points[point]);
        slides[point] = vec3_flat(vec3_sub(foot_point(leg->metrics, leg->placed, point),
                                           point_sub(was, leg->tick->mover->position)));
    }
    const Vec3 slide = vec3_lerp(slides[SOLE_HEEL], slides[SOLE_BALL], ramp(heel_rise, -flat, -flat / 2));
    const float most =
        maximum(leg->settings->max_lock_offset * leg->size, vec3_length(foot->lock_offset.value));
    foot->lock_offset.value =
        vec3_limit(vec3_add_scaled(foot->lock_offset.value, slide, -foot->lock_weight), most);
    leg->placed.ankle = vec3_add(leg->animated.ankle, foot->lock_offset.value);
}

static float lowest_height(const Leg *leg)
{
    return minimum(leg->heights[SOLE_HEEL], leg->heights[SOLE_BALL]);
}

/// From 0 to 1, as a stride ends with the leg held out in front. It has no ground left to clear, and to lift
/// its foot would bend a knee that should land nearly straight.
static float update_reaching(const Leg *leg)
{
    Foot *foot = leg->foot;
    const float length = leg->metrics->length;
    const float ahead = vec3_dot(foot_stance(leg, foot->lock_offset.value), foot_forward(leg->animated));
    const float wanted = leg->settings->lock * ramp(ahead / length, 0, REACHING_FROM) *
                         ramp(leg->to_go / length, LAST_OF_SWING, 0);
    foot->reaching =
        move_toward(foot->reaching, foot->step_left > 0 ? 0 : wanted, leg->tick->dt / REACHING_TIME);
    return foot->reaching;
}

void foot_lock(Leg *leg)
{
    const Foot *foot = leg->foot;
    const FeetSettings *settings = leg->settings;
    ease_to_foothold(leg);
    BodyFrame frame;
    if (foot->lock_weight > 0 && leg->feet->has_lock_points &&
        collision_body_frame(leg->tick->collision, foot->locked_sole.body, &frame))
        lock_to_ground(leg, &frame);
    else
        pose_foot(leg);

    const float froude =
        square(vec3_length(leg->tick->locomotion->root.velocity)) / (EARTH_GRAVITY * leg->metrics->length);
    const float least = settings->clearance * leg->size * lerp(1, RUNNING_CLEARANCE, minimum(froude, 1)) *
                        (1 - update_reaching(leg));
    // As a fall nears its end, both feet come down by the height of the lower.
    const float reached = smoothstep(leg->tick->locomotion->balance.reach) *
                          maximum(minimum(lowest_height(leg), lowest_height(leg->other)), least);
    const float arc = foot->step_left > 0 ? square(sine(PI * foot->step_left / settings->step_time)) : 0;
    const float lifted = maximum(lowest_height(leg), least + arc * settings->step_lift * leg->size);
    leg->clearance = (lifted - reached) * (1 - smoothstep(foot->plant_weight));
}

void foot_save_lock(const Leg *leg)
{
    LockedSole *locked_sole = &leg->foot->locked_sole;
    BodyFrame frame;
    // A foot in a swing keeps up with the capsule's ground, so that it is locked from its first tick down.
    if (!leg->foot->has_ground)
        locked_sole->body = leg->tick->mover->ground.body;
    if (!collision_body_frame(leg->tick->collision, locked_sole->body, &frame))
        locked_sole->body = 0;
    locked_sole->yaw =
        body_yaw_to_local(&frame, vec3_yaw(foot_forward(leg->animated)) + leg->foot->twist.value);
    for (SolePoint point = SOLE_HEEL; point < SOLE_POINTS; point++) {
        const Point world =
            point_add(leg->tick->mover->position, foot_point(leg->metrics, leg->placed, point));
        locked_sole->points[point] = body_point_to_local(&frame, world);
    }
}
