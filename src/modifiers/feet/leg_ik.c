// The pelvis's height and the legs' IK goals, from the placed feet. Everything is in character space.
#include "modifiers/feet/feet.h"

/// Soft IK begins at this fraction of a leg's length: past it, a knee turns a long way for each millimetre.
static const float SOFT_IK_START = 0.975f;
static const float SOFT_IK_REACH = 0.75f;       ///< Of what is then left, so that a knee never locks.
static const float FOLDED_REACH = 0.45f;        ///< Leg lengths from hip to ankle, with the knee drawn up.
static const float MOST_FLEXION = 50 * DEGREES; ///< How far toes bend, and so how far a heel can lift.

/// The length that a leg reaches freely.
static float free_reach(const Leg *leg)
{
    return maximum(vec3_distance(leg->limb.root, leg->limb.end), SOFT_IK_START * leg->metrics->length);
}

/// The highest that the pelvis can be, from where it is animated, for the leg to reach its foot.
static float highest_pelvis(const Leg *leg, float reach)
{
    const Vec3 up = vec3_sub(vec3_add(leg->limb.root, leg->tick->edit->hips_shift), leg->placed.ankle);
    return sqrtf(maximum(square(reach) - square(up.x) - square(up.z), square(reach / 2))) - up.y;
}

/// The reach that a leg can gain by lifting its heel: one that trails behind, or steps down.
static float heel_reach(const Leg *leg)
{
    const Vec3 ball = foot_point(leg->metrics, leg->placed, SOLE_BALL);
    const Vec3 lever = vec3_sub(leg->placed.ankle, ball);
    const Vec3 to_hip = vec3_sub(leg->limb.root, ball);
    const float length = 2 * leg->metrics->overhang;
    const float trailing = ramp(vec3_dot(to_hip, foot_forward(leg->placed)), -length, length);
    const float descending =
        ramp(leg->other->foot->ground_point.y - leg->foot->ground_point.y, length / 2, 2 * length);
    const float tiptoe = vec3_length(lever) - vec3_dot(lever, vec3_direction(to_hip, VEC3_UP));
    return tiptoe / 2 * maximum(trailing, descending);
}

/// Rolls the foot about its ball to bring the ankle nearer to the hip.
static void lift_heel(Leg *leg, Vec3 hip, float gain)
{
    const Vec3 ball = foot_point(leg->metrics, leg->placed, SOLE_BALL);
    const Vec3 axis = quat_rotate(leg->placed.orientation, VEC3_LEFT);
    const Vec3 lever = vec3_sub(leg->placed.ankle, ball);
    const Vec3 to_hip = vec3_direction(vec3_sub(hip, leg->placed.ankle), VEC3_UP);
    const float gain_per_radian = maximum(vec3_dot(vec3_cross(axis, lever), to_hip), vec3_length(lever) / 2);
    const Quat roll = quat_from_axis_angle(axis, clamp(gain / gain_per_radian, 0, MOST_FLEXION));
    leg->placed =
        (FootPose){vec3_add(ball, quat_rotate(roll, lever)), quat_mul(roll, leg->placed.orientation)};
}

/// Keeps the pelvis over the ground between the feet, within the interval that both legs can reach.
static float place_pelvis(Feet *feet, const Leg *legs, const float *heel_reaches)
{
    const Tick *tick = legs->tick;
    const FeetSettings *settings = legs->settings;
    float ground = 0;
    float lowest = -settings->pelvis_drop * legs->size;
    float highest = INFINITY;
    float overreach = 0;
    for (const Leg *leg = legs; leg < legs + SIDE_COUNT && tick_is_grounded(tick); leg++) {
        const Foot *foot = leg->foot;
        const float top = highest_pelvis(leg, free_reach(leg) + heel_reaches[leg->side] / 2);
        // A foot that has far to swing can wait.
        const float patience =
            (1 - foot->plant_weight) * minimum(leg->to_go / leg->metrics->length + foot->step_left, 1);
        const float under = plane_height(foot->ground_point, foot->normal, tick->edit->root.position);
        ground += (under + (foot->planted ? foot->gap : 0) - tick->edit->root.position.y) / 2;
        highest = minimum(highest, lerp(top, feet->pelvis.value, patience / 2));
        const float folded = leg->placed.ankle.y - leg->limb.root.y - tick->edit->hips_shift.y +
                             FOLDED_REACH * leg->metrics->length;
        lowest = maximum(lowest, lerp(lowest, folded, foot->plant_weight));
        overreach = maximum(overreach, foot->plant_weight * (feet->pelvis.value - top));
    }
    const float wanted = maximum(minimum(ground, highest), minimum(lowest, maximum(ground, 0)));
    spring_update(&feet->pelvis, wanted,
                  spring_step(feet->started ? settings->pelvis_half_life : 0, tick->dt));
    // A planted leg at full stretch pulls the pelvis down sooner than its spring would.
    feet->pelvis.value -= minimum(overreach, maximum(feet->pelvis.value - wanted, 0)) *
                          (1 - decay(settings->pelvis_half_life / 2, tick->dt));
    return feet->pelvis.value;
}

void legs_bend_toes(const ModuleData *module, const Tick *tick)
{
    const Feet *feet = module->cosmetic;
    ModelPose *pose = &tick->edit->pose;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT && feet->started; side++) {
        const LegMetrics *metrics = &tick->rig->metrics.legs[side];
        const Foot *foot = &feet->feet[side];
        if (metrics->toes == NO_JOINT)
            continue;
        const Transform *toes = model_pose_get(pose, metrics->toes);
        const Quat orientation = quat_mul(toes->rotation, quat_inverse(metrics->flat_toes));
        const float room = vec3_dot(vec3_sub(toes->translation, foot->ground_point), foot->normal) -
                           metrics->sole_heights[SOLE_BALL];
        const float allowed = clamp(room / metrics->overhang, 0, 1);
        const float dip = -vec3_dot(quat_rotate(orientation, VEC3_FORWARD), foot->normal);
        if (dip <= allowed)
            continue;
        const float angle = minimum(arc_cosine(allowed) - arc_cosine(dip), MOST_FLEXION);
        const Quat bend =
            quat_from_axis_angle(quat_unrotate(metrics->flat_toes, VEC3_LEFT),
                                 -angle * feet_weight(feet) * tick_unmasked(tick, CURVE_MASK_FOOT_IK + side) *
                                     tick->edit->limb_weight);
        model_pose_set_local_rotation(pose, metrics->toes,
                                      quat_mul(pose_rotation(pose->local, metrics->toes), bend));
    }
}

/// How far the knee of a leg of that length sticks out at that reach.
static float knee_bend(float length, float reach)
{
    return sqrtf(maximum(square(length) - square(reach), 0)) / 2;
}

/// The ankle's target: short of full stretch, no more folded than a leg can be, and easy on the knee.
static Vec3 reachable_target(const Leg *leg, Vec3 hip)
{
    Foot *foot = leg->foot;
    const Limb *limb = &leg->limb;
    const float length = vec3_distance(limb->root, limb->middle) + vec3_distance(limb->middle, limb->end);
    Vec3 span = vec3_sub(leg->placed.ankle, hip);
    span.y = minimum(span.y, -minimum(FOLDED_REACH * length / 2, limb->root.y - limb->end.y));
    const float reach =
        ik_soften(vec3_length(span), free_reach(leg), lerp(free_reach(leg), length, SOFT_IK_REACH));
    const float animated = knee_bend(length, vec3_distance(limb->root, limb->end));
    const float wanted = knee_bend(length, reach) - animated;
    const float most = FASTEST_PUSH * (1 + foot->plant_weight) / 2 * leg->tick->dt;
    // A knee that is slow to bend may push the foot half of the way that soft IK has left.
    const float least = knee_bend(length, reach + (1 - SOFT_IK_START) * length / 2) - animated;
    foot->extra_bend =
        leg->feet->started ? maximum(move_toward(foot->extra_bend, wanted, most), least) : wanted;
    const float held = 2 * knee_bend(length, 2 * maximum(animated + foot->extra_bend, 0));
    return vec3_add_scaled(hip, vec3_direction(span, VEC3_ZERO),
                           foot->extra_bend == wanted ? reach : maximum(held, FOLDED_REACH * reach));
}

/// From the next pose on, swings knees that are about to knock away from each other. That moves neither foot.
static void part_knees(const Leg *legs, IkGoals *ik)
{
    const Limb solved[SIDE_COUNT] = {ik_solved_limb(ik, IK_LEG + SIDE_LEFT),
                                     ik_solved_limb(ik, IK_LEG + SIDE_RIGHT)};
    const Vec3 gap = ik_lower_bone_gap(solved[SIDE_LEFT], solved[SIDE_RIGHT]);
    const Vec3 push =
        vec3_scale(vec3_direction(gap, VEC3_ZERO), maximum(shin_gap(legs) - vec3_length(gap), 0));
    const float dt = legs->tick->dt;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        Foot *foot = legs[side].foot;
        const float turn = ik_swivel_toward(solved[side], vec3_scale(push, side == SIDE_LEFT ? 1 : -1));
        const float lever =
            knee_bend(legs->metrics->length, vec3_distance(solved[side].root, solved[side].end));
        const float most = FASTEST_PUSH * dt / (2 * maximum(lever, SHIN_GAP));
        foot->swivel = clamp(foot->swivel * decay(legs->settings->release_half_life, dt) +
                                 move_toward(0, turn * (1 - decay(CONTACT_HALF_LIFE, dt)), most),
                             -MOST_FLEXION, MOST_FLEXION);
    }
}

void legs_set_goals(Feet *feet, Leg legs[SIDE_COUNT])
{
    IkGoals *ik = &legs->tick->edit->goals;
    const float heel_reaches[SIDE_COUNT] = {heel_reach(&legs[SIDE_LEFT]), heel_reach(&legs[SIDE_RIGHT])};
    const Vec3 rise =
        vec3_add_scaled(legs->tick->edit->hips_shift, VEC3_UP, place_pelvis(feet, legs, heel_reaches));
    LimbGoal goals[SIDE_COUNT];
    for (Leg *leg = legs; leg < legs + SIDE_COUNT; leg++) {
        const Vec3 hip = vec3_add(leg->limb.root, rise);
        const float distance = vec3_distance(hip, leg->placed.ankle);
        const float start = free_reach(leg);
        if (distance > start)
            lift_heel(leg, hip, ik_soften(distance, start, start + heel_reaches[leg->side]) - start);
        goals[leg->side] = (LimbGoal){
            .target = reachable_target(leg, hip),
            .bend = ik_goal(ik, IK_LEG + leg->side).bend,
            .swivel = leg->foot->swivel - leg->foot->twist.value / 2, // A knee takes half of the twist.
            .end_rotation = quat_mul(leg->placed.orientation, leg->metrics->flat_foot),
        };
    }
    const float pelvis_weight = (legs[SIDE_LEFT].ik_weight + legs[SIDE_RIGHT].ik_weight) / 2;
    ik_move_body(ik, vec3_scale(rise, feet_weight(feet) * pelvis_weight));
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        ik_set_goal(ik, IK_LEG + side, goals[side]);
        ik_weigh_limb(ik, IK_LEG + side, feet_weight(feet) * legs[side].ik_weight);
    }
    part_knees(legs, ik);
}
