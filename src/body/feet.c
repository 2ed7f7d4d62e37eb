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

static float step_tolerance(Feet *feet, const FootPlacementInput *input, const Tick *tick)
{
    const bool moving = vec3_length(input->velocity) > STILL_SPEED * tick->rig->metrics.size;
    feet->time_still = moving ? 0 : minimum(feet->time_still + tick->dt, 2 * SETTLING_TIME);
    if (moving)
        return MOVING_TOLERANCE;
    return feet->time_still < SETTLING_TIME ? 1 : SETTLED_TOLERANCE;
}

static void turn_foot(Foot *foot, float turn)
{
    foot->lock_offset.value = vec3_turn(foot->lock_offset.value, turn);
    foot->lock_offset.velocity = vec3_turn(foot->lock_offset.velocity, turn);
    foot->foothold_offset = vec3_turn(foot->foothold_offset, turn);
    foot->avoidance = vec3_turn(foot->avoidance, turn);
    foot->ground_point = vec3_turn(foot->ground_point, turn);
    foot->normal = vec3_turn(foot->normal, turn);
}

void feet_teleport(Feet *feet, float turn)
{
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        turn_foot(&feet->feet[side], turn);
    feet->anchored = false;
}

/// Brings last tick's foot onto this tick's stage.
static void carry_over(const FootContext *context, bool started)
{
    Foot *foot = context->foot;
    const MovementDelta *travel = context->tick->travel;
    if (!started) {
        const float down = tick_is_grounded(context->tick) && context->input->contacts[context->side] > 0.5f;
        *foot = (Foot){.lock_weight = down,
                       .plant_weight = down,
                       .planted = down > 0,
                       .normal = context->tick->mover->ground.normal};
    }
    if (travel->carried_turn != 0)
        turn_foot(foot, travel->carried_turn);
    // In the air a foot falls with the capsule, to the very end of the fall.
    const bool stood = tick_is_grounded(context->tick) && !travel->landed;
    foot->ground_point = vec3_sub(foot->ground_point, stood ? travel->step : vec3_flat(travel->step));
}

/// The way that a swinging foot has to go to pass the other leg: round it, not back from it.
static Vec3 way_round(const FootContext *context, const Leg *other)
{
    const Leg *leg = context->leg;
    const float wanted = SHIN_GAP * context->size;
    const Vec3 gap = legs_shin_gap(leg, other);
    const Vec3 moved = vec3_flat(vec3_sub(leg->placed.ankle, context->foot->ground_point));
    const Vec3 heading =
        vec3_limit(vec3_scale(moved, 1 / maximum(PASSING_SPEED * context->tick->dt, 1e-9f)), 1);
    const float along = vec3_dot(gap, heading);
    const Vec3 across = vec3_add_scaled(gap, heading, -along);
    const float overlap =
        maximum(wanted - vec3_length(across), 0) * ramp(fabsf(along), 2.5f * wanted, wanted);
    // Met head on, a leg goes round the outside, or the front.
    const Vec3 usual = vec3_turn(vec3(context->side == SIDE_LEFT ? 1 : -1, 0, 0.5f), context->hips_yaw);
    const Vec3 away = vec3_flat(vec3_add_scaled(across, vec3_reject(usual, heading), overlap / 4));
    return vec3_scale(vec3_direction(away, VEC3_ZERO), overlap);
}

/// Keeps a swinging foot from the other leg, and any foot out of walls.
static void avoid(const FootContext *context, const Leg *other)
{
    const Tick *tick = context->tick;
    const Leg *leg = context->leg;
    Foot *foot = context->foot;
    // It gives way until it has its full grip, or it would land halfway round. The way round can change sides
    // at once, and a foot cannot.
    const Vec3 way = foot->lock_weight < 1 ? way_round(context, other) : VEC3_ZERO;
    foot->avoidance = vec3_lerp(way, foot->avoidance, decay(DODGE_HALF_LIFE, tick->dt));
    Vec3 push = vec3_scale(foot->avoidance, 1 - decay(SHIN_HALF_LIFE, tick->dt));
    Vec3 tip = vec3_add(leg->placed.ankle,
                        quat_rotate(leg->placed.orientation, vec3(0, 0, foot_length(leg->shape))));
    if (vec3_length(vec3_flat(leg->placed.ankle)) > vec3_length(vec3_flat(tip)))
        tip = leg->placed.ankle;
    tip.y = context->foot->ground_point.y + leg->clearance + leg->shape->sole_heights[SOLE_BALL];
    if (tick->collision && vec3_length(vec3_flat(tip)) > tick->mover_settings->radius / 2)
        push = vec3_add(push, footing_wall_push(tick, tip));
    foot_push(context, vec3_limit(push, FASTEST_PUSH * tick->dt));
}

static void report(const FootContext *context)
{
    Foot *foot = context->foot;
    if (foot->planted && foot->time_up >= SHORTEST_SWING)
        events_add(context->tick->events, (Event){foot->ground_point, AMBLE_EVENT_FOOTSTEP,
                                                  .foot = context->side, .surface = foot->surface});
    foot->time_up = foot->planted ? 0 : minimum(foot->time_up + context->tick->dt, 1);
    if (foot->planted) {
        draw_ring(context->tick, AMBLE_VIEW_FEET, foot->ground_point, 0.12f * context->size, COLOR_GREEN);
        draw_line(context->tick, AMBLE_VIEW_FEET, foot->ground_point,
                  vec3_sub(foot->ground_point, foot->lock_offset.value), COLOR_RED);
    }
}

/// A leg whose foot is where the animation wants it: with the lean taken out and the stride warped.
static Leg animated_leg(const FootPlacementInput *input, const Tick *tick, const Pose *pose, Side side)
{
    Leg leg = leg_of_pose(tick->rig, pose, side);
    if (vec3_length(input->tilt) > 0) {
        const Quat back = quat_from_vector(vec3_scale(input->tilt, -1));
        const Vec3 from_root = vec3_sub(leg.animated.ankle, input->root.position);
        leg.animated = (FootPose){vec3_add(input->root.position, quat_rotate(back, from_root)),
                                  quat_mul(back, leg.animated.orientation)};
    }
    if (input->stride.stretch != 0)
        leg.animated.ankle = stride_warp(input->stride, input->root.yaw, leg.limb.root, leg.animated.ankle);
    leg.placed = leg.animated;
    return leg;
}

void feet_place(Feet *feet, const FeetSettings *settings, const FootPlacementInput *input, const Tick *tick,
                Pose *pose)
{
    if (settings->enabled == 0) {
        *feet = (Feet){0};
        return;
    }
    const float tolerance = step_tolerance(feet, input, tick);
    Leg legs[SIDE_COUNT] = {animated_leg(input, tick, pose, SIDE_LEFT),
                            animated_leg(input, tick, pose, SIDE_RIGHT)};
    const float hips_yaw =
        vec3_yaw(vec3_cross(vec3_sub(legs[SIDE_LEFT].limb.root, legs[SIDE_RIGHT].limb.root), VEC3_UP));
    FootContext context[SIDE_COUNT];
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {

        context[side] = (FootContext){
            &feet->feet[side],       &legs[side], &feet->feet[side_other(side)], settings, tick, input, side,
            tick->rig->metrics.size, hips_yaw};
        carry_over(&context[side], feet->started);
    }
    // The foot that is further out of place has the first chance to step.
    const Side first = vec3_length(feet->feet[SIDE_RIGHT].lock_offset.value) >
                       vec3_length(feet->feet[SIDE_LEFT].lock_offset.value);
    foot_decide(&context[first], tolerance);
    foot_decide(&context[side_other(first)], tolerance);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        foot_hold(&context[side], feet->anchored);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        avoid(&context[side], &legs[side_other(side)]);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        foot_fit(&context[side], feet->started);
        report(&context[side]);
    }
    legs_reach(feet, settings, legs, input, tick, pose);
    feet->started = true;
    feet->anchored = true;
}
