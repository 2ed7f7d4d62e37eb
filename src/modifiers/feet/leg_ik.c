// The pelvis's height and the legs' IK goals, from the placed feet. Everything is in character space.
#include "modifiers/feet/feet.h"

#include "modifiers/feet/ground_probe.h"

// Soft IK. Near full reach a knee turns a long way for each millimetre, so a leg straightens freely only to a
// fraction of its length, and ever more slowly through SOFT_FRACTION of what is left.
static const float SOFT_IK_START = 0.98f;
static const float SWING_SOFT_IK_START = 0.92f; ///< A swinging leg straightens fast, and may fall short.
static const float SOFT_FRACTION = 0.8f;
static const float FOLDED_REACH = 0.45f; ///< Leg lengths that the pelvis keeps above the higher foot.
/// Leg lengths by which the only planted leg may fold more than it is animated to.
static const float BEARING_FOLD = 0.14f;
static const float LEAST_REACH = 0.35f; ///< Leg lengths that an ankle stays below its hip.

static const float HEEL_LIFT_FRACTION = 0.6f; ///< Of the reach that standing right on tiptoe would gain.
static const float MOST_HEEL_LIFT = 35 * DEGREES;
static const float HIGHER_FOOT_WEIGHT = 0.4f;    ///< In the ground height that the pelvis follows.
static const float MOST_ANTICIPATION = 0.09f;    ///< Metres that the pelvis sinks or rises ahead of a step.
static const float FASTEST_STRAIGHTENING = 1.5f; ///< m/s at the knee, over and above the animation's.
static const float FASTEST_PUSH_OFF = 3;         ///< The same for a leg that bears weight, as on stairs.
static const float FASTEST_BENDING = 2.5f;
static const float MOST_OVERREACH = 0.012f; ///< Leg lengths by which a slow knee may overshoot its target.
static const float MOST_TOE_BEND = 55 * DEGREES;
static const float KNEE_FOLLOWS_FOOT = 0.5f; ///< The fraction of a locked foot's twist that its knee takes.

// A planted leg that is at full stretch pulls the pelvis down sooner than its spring would.
static const float REACH_CLAMP_HALF_LIFE = 0.03f;
static const float MOST_REACH_CLAMP = 0.05f;

static const float KNEE_GAP = 0.12f;    ///< Metres between the shins, below which the knees swivel apart.
static const float KNEE_SWIVEL = 500;   ///< Radians a second, for each metre too close.
static const float FASTEST_SWIVEL = 10; ///< Radians a second.
static const float MOST_SWIVEL = 35 * DEGREES;
static const float SWIVEL_HALF_LIFE = 0.06f;

/// The knee goes about half as far as the ankle does.
static Limb roughly_placed(const Leg *leg)
{
    const Vec3 knee = vec3_add_scaled(leg->limb.middle, vec3_sub(leg->placed.ankle, leg->limb.end), 0.5f);
    return (Limb){leg->limb.root, knee, leg->placed.ankle};
}

static float nearest_fraction(Vec3 start, Vec3 along, Vec3 point)
{
    return clamp(vec3_dot(vec3_sub(point, start), along) / vec3_dot(along, along), 0, 1);
}

/// From one shin to another where they pass closest. Going to and fro between them closes in on that.
static Vec3 shin_gap(Limb leg, Limb other)
{
    const Vec3 shin = vec3_sub(leg.middle, leg.end);
    const Vec3 other_shin = vec3_sub(other.middle, other.end);
    Vec3 here = vec3_add_scaled(leg.end, shin, 0.5f);
    Vec3 there = here;
    for (int round = 0; round < 3; round++) {
        there = vec3_add_scaled(other.end, other_shin, nearest_fraction(other.end, other_shin, here));
        here = vec3_add_scaled(leg.end, shin, nearest_fraction(leg.end, shin, there));
    }
    return vec3_sub(here, there);
}

Vec3 legs_shin_gap(const Leg *leg, const Leg *other)
{
    return shin_gap(roughly_placed(leg), roughly_placed(other));
}

static float soft_ik_start(const Leg *leg)
{
    return maximum(vec3_distance(leg->limb.root, leg->limb.end), SOFT_IK_START * leg->metrics->length);
}

/// The highest that the pelvis can be, from where it is animated, for the leg to reach its foot.
static float highest_pelvis(const Leg *leg, float reach)
{
    const Vec3 up = vec3_sub(leg->limb.root, leg->placed.ankle);
    return sqrtf(maximum(square(reach) - square(up.x) - square(up.z), square(reach / 2))) - up.y;
}

/// The reach that a leg can gain by lifting its heel: only one that trails behind, on the move.
static float heel_lift_reach(const Leg *leg, const FootPlacementInput *input)
{
    const Vec3 ball = foot_point(leg->metrics, leg->placed, SOLE_BALL);
    const Vec3 lever = vec3_sub(leg->placed.ankle, ball);
    const Vec3 to_hip = vec3_direction(vec3_sub(leg->limb.root, ball), VEC3_UP);
    const Vec3 forward = vec3_cross(quat_rotate(leg->placed.orientation, VEC3_LEFT), VEC3_UP);
    const float trailing = ramp(vec3_dot(to_hip, forward), -0.15f, 0.1f);
    const float moving = lerp(0.3f, 1, ramp(vec3_length(input->velocity), 0, 0.5f));
    return HEEL_LIFT_FRACTION * (vec3_length(lever) - vec3_dot(lever, to_hip)) * trailing * moving;
}

/// The placed ankle, drawn in past the start of soft IK, and kept down if the leg cannot fold so far.
static Vec3 soft_ik_target(const Leg *leg, Vec3 hip, float plant_weight)
{
    const float length = leg->metrics->length;
    const float animated = vec3_distance(leg->limb.root, leg->limb.end);
    Vec3 reach = vec3_sub(leg->placed.ankle, hip);
    const float least = minimum(LEAST_REACH * length, leg->limb.root.y - leg->limb.end.y);
    reach.y = minimum(reach.y, -least);
    const float start =
        maximum(animated, lerp(SWING_SOFT_IK_START, SOFT_IK_START, smoothstep(plant_weight)) * length);
    const float excess = maximum(vec3_length(reach) - start, 0);
    const float room = maximum(SOFT_FRACTION * (length - start), 1e-6f);
    return vec3_add(hip, vec3_limit(reach, start + room * (1 - exponential(-excess / room))));
}

/// Rolls the foot about its ball to bring the ankle nearer to the hip.
static void lift_heel(Leg *leg, Vec3 hip, float gain)
{
    const Vec3 ball = foot_point(leg->metrics, leg->placed, SOLE_BALL);
    const Vec3 axis = quat_rotate(leg->placed.orientation, VEC3_LEFT);
    const Vec3 lever = vec3_sub(leg->placed.ankle, ball);
    const Vec3 to_hip = vec3_direction(vec3_sub(hip, leg->placed.ankle), VEC3_UP);
    const float gain_per_radian = maximum(vec3_dot(vec3_cross(axis, lever), to_hip), vec3_length(lever) / 2);
    const Quat roll = quat_from_axis_angle(axis, clamp(gain / gain_per_radian, 0, MOST_HEEL_LIFT));
    leg->placed =
        (FootPose){vec3_add(ball, quat_rotate(roll, lever)), quat_mul(roll, leg->placed.orientation)};
}

/// The ground that the body stands over: between its feet's, nearer the lower, and ready for the next step.
static float ground_between(const Feet *feet, float size)
{
    const float look_ahead = MOST_ANTICIPATION * size;
    float heights[SIDE_COUNT];
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const Foot *foot = &feet->feet[side];
        heights[side] = foot->ground_point.y +
                        clamp((foot->landing_height - foot->ground_point.y) / 2, -look_ahead, look_ahead);
    }
    return lerp(minimum(heights[0], heights[1]), maximum(heights[0], heights[1]), HIGHER_FOOT_WEIGHT);
}

static float place_pelvis(Feet *feet, const FeetSettings *settings, const Leg *legs,
                          const FootPlacementInput *input, const Tick *tick)
{
    float wanted =
        tick_is_grounded(tick) ? ground_between(feet, tick->rig->metrics.size) - input->root.position.y : 0;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT && tick_is_grounded(tick); side++) {
        const Leg *leg = &legs[side];
        const float needed = highest_pelvis(leg, soft_ik_start(leg) + leg->heel_reach / 2);
        const float urgency = lerp(0.5f, 1, feet->feet[side].plant_weight); // A foot in the air can wait.
        wanted = minimum(wanted, lerp(wanted, needed, urgency));
    }
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const Leg *leg = &legs[side];
        const float alone = feet->feet[side].plant_weight * (1 - feet->feet[side_other(side)].plant_weight);
        const float rise = leg->placed.ankle.y - leg->animated.ankle.y;
        const float folded = leg->placed.ankle.y + FOLDED_REACH * leg->metrics->length - leg->limb.root.y;
        const float bearing = rise - BEARING_FOLD * leg->metrics->length;
        wanted = maximum(wanted, lerp(minimum(folded, 0), bearing, alone));
    }
    const float lowest = -settings->pelvis_drop * tick->rig->metrics.size;
    spring_update(&feet->pelvis, maximum(wanted, lowest),
                  spring_step(feet->started ? settings->pelvis_half_life : 0, tick->dt));
    for (Side side = SIDE_LEFT; side < SIDE_COUNT && tick_is_grounded(tick); side++) {
        const Leg *leg = &legs[side];
        const float excess =
            feet->pelvis.value - maximum(highest_pelvis(leg, soft_ik_start(leg) + leg->heel_reach), lowest);
        feet->pelvis.value -= clamp(excess, 0, MOST_REACH_CLAMP) * feet->feet[side].plant_weight *
                              (1 - decay(REACH_CLAMP_HALF_LIFE, tick->dt));
    }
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
        const float allowed = clamp(room / (foot_length(metrics) - metrics->ball.z), 0, 1);
        const float dip = -vec3_dot(quat_rotate(orientation, VEC3_FORWARD), foot->normal);
        if (dip <= allowed)
            continue;
        const float angle = minimum(arc_cosine(allowed) - arc_cosine(dip), MOST_TOE_BEND);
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

/// Holds an ankle back from a target that would straighten or bend the knee too fast.
static Vec3 limit_knee_speed(Foot *foot, const Leg *leg, Vec3 hip, Vec3 target, float dt)
{
    const float length =
        vec3_distance(leg->limb.root, leg->limb.middle) + vec3_distance(leg->limb.middle, leg->limb.end);
    const float animated = knee_bend(length, vec3_distance(leg->limb.root, leg->limb.end));
    const float wanted = knee_bend(length, vec3_distance(hip, target)) - animated;
    const float fastest = foot->planted ? FASTEST_PUSH_OFF : FASTEST_STRAIGHTENING;
    const float least = knee_bend(length, vec3_distance(hip, target) + MOST_OVERREACH * length) - animated;
    foot->extra_bend = maximum(
        clamp(wanted, foot->extra_bend - fastest * dt, foot->extra_bend + FASTEST_BENDING * dt), least);
    if (foot->extra_bend == wanted)
        return target;
    const float reach = sqrtf(
        maximum(square(length) - square(2 * (animated + foot->extra_bend)), square(LEAST_REACH * length)));
    return vec3_add_scaled(hip, vec3_direction(vec3_sub(target, hip), VEC3_ZERO),
                           foot->extra_bend > wanted ? minimum(reach, vec3_distance(hip, target)) : reach);
}

static LimbGoal leg_goal(Foot *foot, Leg *leg, Vec3 hip, Vec3 bend, float dt)
{
    const float lacking = vec3_distance(hip, leg->placed.ankle) - soft_ik_start(leg);
    if (lacking > 0) {
        const float gain = leg->heel_reach;
        lift_heel(leg, hip, gain * (1 - exponential(-lacking / maximum(gain, 1e-6f))));
    }
    foot->knee_swivel *= decay(SWIVEL_HALF_LIFE, dt);
    return (LimbGoal){
        .target = limit_knee_speed(foot, leg, hip, soft_ik_target(leg, hip, foot->plant_weight), dt),
        .bend = bend,
        .swivel = foot->knee_swivel - KNEE_FOLLOWS_FOOT * foot->twist.value,
        .end_rotation = quat_mul(leg->placed.orientation, leg->metrics->flat_foot),
    };
}

/// Swings knees that are about to knock away from each other, which moves neither foot.
static void swivel_knees_apart(Feet *feet, const Leg *legs, Vec3 rise, LimbGoal *goals, const Tick *tick)
{
    const float wanted = KNEE_GAP * tick->rig->metrics.size;
    if (vec3_length(legs_shin_gap(&legs[SIDE_LEFT], &legs[SIDE_RIGHT])) > 1.5f * wanted)
        return;
    Limb solved[SIDE_COUNT];
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const Limb *limb = &legs[side].limb;
        const Limb raised = {vec3_add(limb->root, rise), vec3_add(limb->middle, rise),
                             vec3_add(limb->end, rise)};
        solved[side] = ik_solve(raised, goals[side]).limb;
    }
    const Vec3 gap = shin_gap(solved[SIDE_LEFT], solved[SIDE_RIGHT]);
    const float overlap = maximum(wanted - vec3_length(gap), 0) / tick->rig->metrics.size;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const Limb *limb = &solved[side];
        const Vec3 line = vec3_direction(vec3_sub(limb->end, limb->root), VEC3_UP);
        const Vec3 swing =
            vec3_scale(vec3_cross(line, vec3_sub(limb->middle, limb->root)), 4 / legs[side].metrics->length);
        const float leverage = clamp(vec3_dot(swing, vec3_direction(gap, VEC3_ZERO)), -1, 1) *
                               (side == SIDE_LEFT ? 1.0f : -1.0f);
        Foot *foot = &feet->feet[side];
        const float speed = clamp(leverage * overlap * KNEE_SWIVEL, -FASTEST_SWIVEL, FASTEST_SWIVEL);
        const float knee_swivel = clamp(foot->knee_swivel + speed * minimum(tick->dt, SWIVEL_HALF_LIFE / 2),
                                        -MOST_SWIVEL, MOST_SWIVEL);
        goals[side].swivel += knee_swivel - foot->knee_swivel;
        foot->knee_swivel = knee_swivel;
    }
}

void legs_set_goals(Feet *feet, const FeetSettings *settings, Leg legs[SIDE_COUNT],
                    const FootPlacementInput *input, const Tick *tick)
{
    IkGoals *ik = &tick->edit->goals;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        legs[side].heel_reach = heel_lift_reach(&legs[side], input);
    const Vec3 rise = {0, place_pelvis(feet, settings, legs, input, tick), 0};
    LimbGoal goals[SIDE_COUNT];
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        goals[side] = leg_goal(&feet->feet[side], &legs[side], vec3_add(legs[side].limb.root, rise),
                               ik_goal(ik, IK_LEG + side).bend, tick->dt);
    swivel_knees_apart(feet, legs, rise, goals, tick);
    const float pelvis_weight = lerp(input->ik_weights[SIDE_LEFT], input->ik_weights[SIDE_RIGHT], 0.5f);
    ik_move_body(ik, vec3_scale(rise, feet_weight(feet) * pelvis_weight));
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        ik_set_goal(ik, IK_LEG + side, goals[side]);
        ik_weigh_limb(ik, IK_LEG + side, feet_weight(feet) * input->ik_weights[side]);
    }
}
