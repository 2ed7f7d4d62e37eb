#include "body/feet.h"

#include "body/draw.h"
#include "body/foot.h"
#include "body/footing.h"

// A body tidies its feet just after it stops. On the move the next stride does that, and a settled body
// should keep still, so both put up with more.
static const float SETTLING_TIME = 1.1f;
static const float SETTLED_TOLERANCE = 2.2f;
static const float MOVING_TOLERANCE = 4;
static const float STILL_SPEED = 0.3f;

static const float SHIN_GAP = 0.115f;
static const float PASSING_SPEED = 0.5f; ///< m/s. A slower foot has no heading to speak of.
static const float SHIN_HALF_LIFE = 0.012f;
static const float DODGE_HALF_LIFE = 0.005f;
static const float FASTEST_PUSH = 3; ///< m/s.
/// Seconds that a foot must be up for its landing to be a footstep.
static const float SHORTEST_SWING = 0.1f;

static float step_tolerance(Feet *feet, const Gait *gait, const Tick *tick)
{
    const bool moving = vec3_length(gait->velocity) > STILL_SPEED * tick->puppet->physique.size;
    feet->time_still = moving ? 0 : minimum(feet->time_still + tick->dt, 2 * SETTLING_TIME);
    if (moving)
        return MOVING_TOLERANCE;
    return feet->time_still < SETTLING_TIME ? 1 : SETTLED_TOLERANCE;
}

static void turn_foot(Foot *foot, float turn)
{
    foot->shift.value = vec3_turn(foot->shift.value, turn);
    foot->shift.velocity = vec3_turn(foot->shift.velocity, turn);
    foot->nudge = vec3_turn(foot->nudge, turn);
    foot->dodge = vec3_turn(foot->dodge, turn);
    foot->shown = vec3_turn(foot->shown, turn);
    foot->normal = vec3_turn(foot->normal, turn);
}

void feet_teleport(Feet *feet, float turn)
{
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        turn_foot(&feet->feet[side], turn);
    feet->anchored = false;
}

/// Brings last tick's foot onto this tick's stage.
static void carry_over(const FootWork *work, bool started)
{
    Foot *foot = work->foot;
    const Travel *travel = work->tick->travel;
    if (!started) {
        const float down = tick_is_grounded(work->tick) && work->gait->contacts[work->side] > 0.5f;
        *foot = (Foot){
            .grip = down, .press = down, .planted = down > 0, .normal = work->tick->mover->ground.normal};
    }
    if (travel->carried_turn != 0)
        turn_foot(foot, travel->carried_turn);
    // In the air a foot falls with the capsule, to the very end of the fall.
    const bool stood = tick_is_grounded(work->tick) && !travel->landed;
    foot->shown = vec3_sub(foot->shown, stood ? travel->step : vec3_flat(travel->step));
}

/// The way that a swinging foot has to go to pass the other leg: round it, not back from it.
static Vec3 way_round(const FootWork *work, const Leg *other)
{
    const Leg *leg = work->leg;
    const float wanted = SHIN_GAP * work->size;
    const Vec3 gap = legs_shin_gap(leg, other);
    const Vec3 moved = vec3_flat(vec3_sub(leg->placed.ankle, work->foot->shown));
    const Vec3 heading = vec3_limit(vec3_scale(moved, 1 / maximum(PASSING_SPEED * work->tick->dt, 1e-9f)), 1);
    const float along = vec3_dot(gap, heading);
    const Vec3 across = vec3_add_scaled(gap, heading, -along);
    const float overlap =
        maximum(wanted - vec3_length(across), 0) * ramp(fabsf(along), 2.5f * wanted, wanted);
    // Met head on, a leg goes round the outside, or the front.
    const Vec3 usual = vec3_turn(vec3(work->side == SIDE_LEFT ? 1 : -1, 0, 0.5f), work->hips_yaw);
    const Vec3 away = vec3_flat(vec3_add_scaled(across, vec3_reject(usual, heading), overlap / 4));
    return vec3_scale(vec3_direction(away, VEC3_ZERO), overlap);
}

/// Keeps a swinging foot from the other leg, and any foot out of walls.
static void avoid(const FootWork *work, const Leg *other)
{
    const Tick *tick = work->tick;
    const Leg *leg = work->leg;
    Foot *foot = work->foot;
    // It gives way until it has its full grip, or it would land halfway round. The way round can change sides
    // at once, and a foot cannot.
    const Vec3 way = foot->grip < 1 ? way_round(work, other) : VEC3_ZERO;
    foot->dodge = vec3_lerp(way, foot->dodge, decay(DODGE_HALF_LIFE, tick->dt));
    Vec3 push = vec3_scale(foot->dodge, 1 - decay(SHIN_HALF_LIFE, tick->dt));
    Vec3 tip =
        vec3_add(leg->placed.ankle, quat_rotate(leg->placed.attitude, vec3(0, 0, foot_length(leg->shape))));
    if (vec3_length(vec3_flat(leg->placed.ankle)) > vec3_length(vec3_flat(tip)))
        tip = leg->placed.ankle;
    tip.y = work->foot->shown.y + leg->clearance + leg->shape->sole_heights[SOLE_BALL];
    if (tick->collision && vec3_length(vec3_flat(tip)) > tick->mover_settings->radius / 2)
        push = vec3_add(push, footing_wall_push(tick, tip));
    foot_push(work, vec3_limit(push, FASTEST_PUSH * tick->dt));
}

static void report(const FootWork *work)
{
    Foot *foot = work->foot;
    if (foot->planted && foot->time_up >= SHORTEST_SWING)
        events_add(work->tick->events,
                   (Event){foot->shown, AMBLE_EVENT_FOOTSTEP, .foot = work->side, .surface = foot->surface});
    foot->time_up = foot->planted ? 0 : minimum(foot->time_up + work->tick->dt, 1);
    if (foot->planted) {
        draw_ring(work->tick, AMBLE_VIEW_FEET, foot->shown, 0.12f * work->size, COLOR_GREEN);
        draw_line(work->tick, AMBLE_VIEW_FEET, foot->shown, vec3_sub(foot->shown, foot->shift.value),
                  COLOR_RED);
    }
}

/// A leg whose foot is where the animation wants it: with the lean taken out and the stride warped.
static Leg animated_leg(const Gait *gait, const Tick *tick, const Pose *pose, Side side)
{
    Leg leg = leg_of_pose(tick->puppet, pose, side);
    if (vec3_length(gait->tilt) > 0) {
        const Quat back = quat_from_vector(vec3_scale(gait->tilt, -1));
        const Vec3 from_root = vec3_sub(leg.animated.ankle, gait->root.position);
        leg.animated = (FootPose){vec3_add(gait->root.position, quat_rotate(back, from_root)),
                                  quat_mul(back, leg.animated.attitude)};
    }
    if (gait->stride.stretch != 0)
        leg.animated.ankle = stride_warp(gait->stride, gait->root.yaw, leg.limb.root, leg.animated.ankle);
    leg.placed = leg.animated;
    return leg;
}

void feet_place(Feet *feet, const FeetSettings *settings, const Gait *gait, const Tick *tick, Pose *pose)
{
    if (settings->enabled == 0) {
        *feet = (Feet){0};
        return;
    }
    const float tolerance = step_tolerance(feet, gait, tick);
    Leg legs[SIDE_COUNT] = {animated_leg(gait, tick, pose, SIDE_LEFT),
                            animated_leg(gait, tick, pose, SIDE_RIGHT)};
    const float hips_yaw =
        vec3_yaw(vec3_cross(vec3_sub(legs[SIDE_LEFT].limb.root, legs[SIDE_RIGHT].limb.root), VEC3_UP));
    FootWork work[SIDE_COUNT];
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {

        work[side] = (FootWork){&feet->feet[side],
                                &legs[side],
                                &feet->feet[side_other(side)],
                                settings,
                                tick,
                                gait,
                                side,
                                tick->puppet->physique.size,
                                hips_yaw};
        carry_over(&work[side], feet->started);
    }
    // The foot that is further out of place has the first chance to step.
    const Side first =
        vec3_length(feet->feet[SIDE_RIGHT].shift.value) > vec3_length(feet->feet[SIDE_LEFT].shift.value);
    foot_decide(&work[first], tolerance);
    foot_decide(&work[side_other(first)], tolerance);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        foot_hold(&work[side], feet->anchored);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        avoid(&work[side], &legs[side_other(side)]);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        foot_fit(&work[side], feet->started);
        report(&work[side]);
    }
    legs_reach(feet, settings, legs, gait, tick, pose);
    feet->started = true;
    feet->anchored = true;
}
