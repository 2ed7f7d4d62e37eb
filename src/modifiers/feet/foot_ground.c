// The ground under a foot, which is found once as it lands, and the things that a foot must keep clear of.
#include "modifiers/feet/feet.h"

/// The cosine of the angle, from the hips or the stick, past which a foot is stepping backward.
static const float BACKWARD = -0.5f;

/// The ground that would bear the placed foot, with its point under the ball.
static GroundProbe probe_sole(const Leg *leg, Vec3 ball_position)
{
    const float height = leg->foot->ground_point.y;
    const GroundProbe heel = ground_probe(leg->tick, vec3(leg->placed.ankle.x, height, leg->placed.ankle.z));
    GroundProbe ball = ground_probe(leg->tick, vec3(ball_position.x, height, ball_position.z));
    const float by_heel = plane_height(heel.point, heel.normal, ball.point);
    if (ground_is_even(leg->tick, &heel, &ball)) { // The sole bridges a change of slope.
        const Vec3 along = vec3_direction(vec3_sub(ball.point, heel.point), VEC3_ZERO);
        ball.normal = vec3_direction(vec3_reject(vec3_add(heel.normal, ball.normal), along), ball.normal);
    } else if (heel.found && (!ball.found || by_heel > ball.point.y)) {
        ball = heel;
        ball.point = vec3(ball_position.x, by_heel, ball_position.z);
    }
    return ball;
}

/// A planted foot probes as it lands, and again only if the capsule rises or sinks where it stands.
static GroundProbe planted_ground(const Leg *leg, Vec3 ball)
{
    Foot *foot = leg->foot;
    LockedSole *sole = &foot->locked_sole;
    const Tick *tick = leg->tick;
    const bool has_shifted = fabsf(tick->moved->step.y) > vec3_length(vec3_flat(tick->moved->step));
    BodyFrame frame;
    if (foot->has_ground && foot->lock_weight == 1 && !has_shifted &&
        collision_body_frame(tick->collision, sole->body, &frame)) {
        const Vec3 normal = quat_rotate(frame.rotation, sole->normal);
        const Vec3 point = point_sub(body_point_to_world(&frame, sole->ground), tick->mover->position);
        if (normal.y > 0.5f * tick->mover->ground.normal.y) // Unless the body has tipped over.
            return (GroundProbe){vec3(ball.x, plane_height(point, normal, ball), ball.z), normal,
                                 .found = true};
    }
    const GroundProbe ground = probe_sole(leg, ball);
    collision_body_frame(tick->collision, ground.body, &frame);
    sole->ground = body_point_to_local(&frame, point_add(tick->mover->position, ground.point));
    sole->normal = quat_unrotate(frame.rotation, ground.normal);
    sole->body = ground.body;
    sole->surface = ground.surface;
    foot->has_ground = true;
    return ground;
}

/// In the air a foot goes with the capsule, but stays over ground that comes up to meet it.
static GroundProbe airborne_ground(const Leg *leg, Vec3 ball)
{
    const GroundProbe below = probe_sole(leg, ball);
    const float floor = leg->tick->edit->root.position.y;
    const float touching = below.point.y - leg->clearance;
    const bool is_met =
        below.found && touching > floor &&
        touching < leg->foot->ground_point.y + leg->metrics->ball.z + fabsf(leg->tick->moved->step.y);
    return (GroundProbe){vec3(ball.x, is_met ? touching : floor, ball.z), VEC3_UP, .found = true};
}

void foot_fit_to_ground(Leg *leg)
{
    Foot *foot = leg->foot;
    const Tick *tick = leg->tick;
    const Vec3 ball = foot_point(leg->metrics, leg->placed, SOLE_BALL);
    float lift = 0;
    GroundProbe ground = {ball, foot->swing.normal, .found = true};
    if (foot->swing.is_planned)
        ground.point.y = swing_height(leg, ball, &lift);
    else
        ground = foot->planted ? planted_ground(leg, ball) : airborne_ground(leg, ball);

    // Whatever is sudden in the new height goes into the gap, which then closes on the swing's lift.
    const float kept = leg->feet->started ? decay(CONTACT_HALF_LIFE, tick->dt) : 0;
    const float run = vec3_length(vec3_flat(vec3_sub(ball, foot->ground_point)));
    const float jump = ground.point.y - plane_height(foot->ground_point, foot->normal, ball);
    const float steady = foot->swing.is_planned ? 2 * run : 0;
    const float gap = leg->feet->started ? foot->gap - move_toward(jump, 0, steady) : 0;
    const float wanted = maximum(lift - maximum(leg->clearance - leg->settings->clearance * leg->size, 0), 0);
    foot->gap = move_toward(gap, lerp(wanted, gap, foot->swing.is_planned ? square(kept) : kept),
                            FASTEST_PUSH * tick->dt + steady);
    foot->ground_point = ground.point;

    const float *soles = leg->metrics->sole_heights;
    const float lowest =
        minimum(vec3_dot(vec3_sub(leg->placed.ankle, ground.point), foot->normal) - soles[SOLE_HEEL],
                vec3_dot(vec3_sub(ball, ground.point), foot->normal) - soles[SOLE_BALL]);
    leg->placed.ankle.y += (leg->clearance - lowest) / foot->normal.y + foot->gap;
    foot->normal = vec3_direction(vec3_lerp(ground.normal, foot->normal, kept), VEC3_UP);
}

/// The leg as it is placed so far. A knee goes about half as far as its ankle does.
static Limb roughly_placed(const Leg *leg)
{
    const Vec3 ankle = vec3_add(leg->animated.ankle, leg->foot->lock_offset.value);
    return (Limb){leg->limb.root, vec3_add_scaled(leg->limb.middle, vec3_sub(ankle, leg->limb.end), 0.5f),
                  ankle};
}

/// From 0 to 1: how far the body is driving on, or turning to, the way that a foot swings.
static float goes_forward(const Leg *leg, Vec3 heading)
{
    const Tick *tick = leg->tick;
    if (tick->intent->facing != AMBLE_FACING_MOVEMENT || !tick->locomotion->state.has_input ||
        !leg->foot->swing.is_planned || tick->locomotion->post.in_action)
        return 0;
    return vec3_dot(heading, heading) * ramp(vec3_dot(heading, tick->mover->stick), BACKWARD, 0) *
           ramp(vec3_dot(heading, vec3_from_yaw(leg->hips_yaw)), 1.5f * BACKWARD, BACKWARD);
}

/// The offset that takes a swinging foot round the other leg, and not back from it.
static Vec3 way_round_other_leg(const Leg *leg)
{
    const float wanted = shin_gap(leg);
    const Vec3 gap = ik_lower_bone_gap(roughly_placed(leg), roughly_placed(leg->other));
    const Swing *swing = &leg->foot->swing;
    const Vec3 way = vec3_flat(vec3_sub(swing->point, swing->is_planned ? leg->placed.ankle : swing->from));
    const Vec3 heading = vec3_limit(vec3_scale(way, 1 / (2 * wanted)), 1);
    const float along = vec3_dot(gap, heading);
    const float nearness = ramp(fabsf(along), 3 * wanted, wanted);
    if (nearness == 0)
        return VEC3_ZERO;
    const Vec3 across = vec3_add_scaled(gap, heading, -along);
    const float sign = leg->side == SIDE_LEFT ? 1 : -1;
    // Going forward, it passes on its own side of the way, even where a turn has brought it to the other.
    const Vec3 outside = vec3_scale(vec3_cross(VEC3_UP, heading), sign);
    const float room = sqrtf(maximum(square(wanted) - square(across.y), 0));
    const Vec3 by_outside = vec3_scale(outside, clamp(room - vec3_dot(across, outside), 0, room));
    // Otherwise it keeps to the side that it is on. Met head on, it goes round the outside, or the front.
    const float overlap = maximum(wanted - vec3_length(across), 0);
    const Vec3 usual = vec3_reject(vec3_turn(vec3(sign, 0, 0.5f), leg->hips_yaw), heading);
    const Vec3 away = vec3_direction(vec3_flat(vec3_add_scaled(across, usual, overlap / 2)), VEC3_ZERO);
    const float forward = goes_forward(leg, heading) * ramp(along, wanted / 2, 0); // Until it is past.
    return vec3_scale(vec3_lerp(vec3_scale(away, overlap), by_outside, forward), nearness);
}

/// The end of a foot that is further from the capsule.
static Vec3 further_end(const Leg *leg, Vec3 ball)
{
    Vec3 tip = vec3_add_scaled(ball, foot_forward(leg->placed), leg->metrics->overhang);
    if (vec3_length(vec3_flat(leg->placed.ankle)) > vec3_length(vec3_flat(tip)))
        tip = leg->placed.ankle;
    tip.y =
        leg->foot->ground_point.y + leg->foot->gap + leg->clearance + leg->metrics->sole_heights[SOLE_BALL];
    return tip;
}

/// How far a point has to move to be out of any wall between it and the capsule.
static Vec3 way_out_of_wall(const Tick *tick, Vec3 tip)
{
    const Vec3 from = {0, mover_capsule(tick->mover, tick->mover_settings).height / 2, 0};
    const Vec3 travel = vec3_sub(tip, from);
    Hit hit;
    if (vec3_length(vec3_flat(tip)) < tick->mover_settings->radius / 2 ||
        !collision_ray(tick->collision, point_add(tick->mover->position, from), travel, &hit) ||
        mover_can_walk_on(tick->mover_settings, hit.normal))
        return VEC3_ZERO;
    const GroundProbe top = ground_probe(tick, tip);
    if (top.found && top.point.y > tip.y && top.point.y - tip.y < tick->mover_settings->step_height)
        return VEC3_ZERO; // A riser, which the foot goes over.
    const Vec3 out = vec3_direction(vec3_flat(hit.normal), VEC3_ZERO);
    return vec3_scale(out, -vec3_dot(vec3_sub(travel, vec3_limit(travel, hit.distance)), hit.normal));
}

/// A lifted knee is outside the capsule, and may be in a wall that its foot is not.
static Vec3 knee_out_of_wall(const Leg *leg)
{
    const Tick *tick = leg->tick;
    const Vec3 kneecap =
        vec3_add_scaled(vec3_add_scaled(roughly_placed(leg).middle, tick->edit->hips_shift, 0.5f),
                        foot_forward(leg->placed), SHIN_GAP / 2 * leg->size);
    return vec3_length(vec3_flat(kneecap)) > tick->mover_settings->radius ? way_out_of_wall(tick, kneecap)
                                                                          : VEC3_ZERO;
}

void foot_avoid(Leg *leg)
{
    const Tick *tick = leg->tick;
    // It avoids until it is fully locked, or it would land halfway round. Smoothed, as it can change sides.
    const Vec3 wanted = leg->foot->lock_weight < 1 ? way_round_other_leg(leg) : VEC3_ZERO;
    const float kept = decay(CONTACT_HALF_LIFE / 2, tick->dt);
    leg->foot->avoidance = vec3_lerp(wanted, leg->foot->avoidance, square(kept));
    Vec3 push = vec3_scale(leg->foot->avoidance, 1 - kept);
    if (leg->foot->swing.is_open && leg->foot->lock_weight < 1 && leg->lock > 0 && tick_is_grounded(tick)) {
        const Vec3 offset = vec3_add(leg->foot->lock_offset.value, push);
        push = vec3_add_scaled(push, vec3_sub(foot_within_reach(leg, offset), offset),
                               (1 - kept) * (1 - leg->foot->plant_weight));
    }
    if (!tick->locomotion->terrain.is_open && !tick->skip_cosmetic_queries) {
        Vec3 out = way_out_of_wall(tick, further_end(leg, foot_point(leg->metrics, leg->placed, SOLE_BALL)));
        if (vec3_length(out) == 0 && leg->foot->lock_weight < 1)
            out = knee_out_of_wall(leg);
        if (vec3_length(out) > 0 && !tick->locomotion->state.has_input &&
            vec3_dot(out, tick->moved->step) > 0 && leg->foot->planted && leg->foot->step_left == 0)
            leg->foot->step_left = leg->settings->step_time; // It hops clear.
        push = vec3_add(push, out);
    }
    push = vec3_limit(push, FASTEST_PUSH * tick->dt);
    leg->foot->lock_offset.value = vec3_add(leg->foot->lock_offset.value, push);
    leg->placed.ankle = vec3_add(leg->placed.ankle, push);
}
