#include "modifiers/feet/feet.h"

#include "modifiers/feet/ground_probe.h"
#include "module/draw.h"
#include "montage/montages.h"

#define FIELD(name) offsetof(FeetSettings, name)

static const Setting SETTINGS[] = {
    {"feet.enabled", FIELD(enabled), 1, 0, 1, "", "0 turns foot IK off."},
    {"feet.lock", FIELD(lock), 1, 0, 1, "", "0 lets planted feet slide, but still fits them to the ground."},
    {"feet.lock_time", FIELD(lock_time), 0.04f, 0.005f, 0.5f, "s", "How long a foot takes to lock."},
    {"feet.release_half_life", FIELD(release_half_life), 0.06f, 0.01f, 1, "s",
     "How fast a lifted foot returns to its animated path."},
    {"feet.clearance", FIELD(clearance), 0.03f, 0, 0.2f, "m", "The least gap under a swinging foot."},
    {"feet.step_distance", FIELD(step_distance), 0.08f, 0.01f, 1, "m",
     "How far out of place a foot may be, on coming to rest, before it takes a step."},
    {"feet.step_time", FIELD(step_time), 0.3f, 0.1f, 1, "s", "How long such a step takes."},
    {"feet.step_lift", FIELD(step_lift), 0.03f, 0, 0.3f, "m", "How much higher than the clearance it goes."},
    {"feet.shift_limit", FIELD(max_lock_offset), 0.4f, 0.05f, 1, "m",
     "How far out of place a foot can be held."},
    {"feet.twist_limit", FIELD(twist_limit), 40, 0, 90, "degrees",
     "How far a foot can be held from its animated yaw."},
    {"feet.slope_alignment", FIELD(slope_alignment), 1, 0, 1, "", "How far soles tilt to match the ground."},
    {"feet.look_ahead", FIELD(look_ahead), 0.07f, 0, 0.3f, "s",
     "How early a swinging foot rises for a step."},
    {"feet.pelvis_half_life", FIELD(pelvis_half_life), 0.07f, 0.01f, 1, "s",
     "How fast the pelvis sinks and rises to keep the feet in reach."},
    {"feet.pelvis_drop", FIELD(pelvis_drop), 0.5f, 0, 1, "m", "The most that it sinks."},
    {0},
};

// Corrective steps are likeliest for SETTLING_TIME seconds after a stop. A moving body's next stride does
// their work, and a settled body should keep still, so those two allow multiples of `feet.step_distance`.
static const float SETTLING_TIME = 1.1f;
static const float SETTLED_TOLERANCE = 2.2f;
static const float MOVING_TOLERANCE = 4;
static const float STILL_SPEED = 0.3f; ///< m/s.

static const float FADE_TIME = 0.12f; ///< Seconds in which foot IK gives way to an action.

static const float SHIN_GAP = 0.115f;    ///< Metres that a swinging shin keeps from the other.
static const float PASSING_SPEED = 0.5f; ///< m/s. A slower foot has no heading to speak of.
static const float SHIN_HALF_LIFE = 0.012f;
static const float AVOIDANCE_HALF_LIFE = 0.005f;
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

static void rotate_foot(Foot *foot, float yaw_delta)
{
    foot->lock_offset.value = vec3_turn(foot->lock_offset.value, yaw_delta);
    foot->lock_offset.velocity = vec3_turn(foot->lock_offset.velocity, yaw_delta);
    foot->foothold_offset = vec3_turn(foot->foothold_offset, yaw_delta);
    foot->avoidance = vec3_turn(foot->avoidance, yaw_delta);
    foot->ground_point = vec3_turn(foot->ground_point, yaw_delta);
    foot->normal = vec3_turn(foot->normal, yaw_delta);
}

/// Moves last tick's foot into this tick's character space.
static void rebase_foot(const FootContext *context, bool started)
{
    Foot *foot = context->foot;
    const MovementDelta *moved = context->tick->moved;
    if (!started) {
        const float down = tick_is_grounded(context->tick) && context->input->contacts[context->side] > 0.5f;
        *foot = (Foot){.lock_weight = down,
                       .plant_weight = down,
                       .planted = down > 0,
                       .normal = context->tick->mover->ground.normal};
    }
    if (moved->platform_yaw_delta != 0)
        rotate_foot(foot, moved->platform_yaw_delta);
    // In the air a foot falls with the capsule, to the very end of the fall.
    const bool stood = tick_is_grounded(context->tick) && !moved->landed;
    foot->ground_point = vec3_sub(foot->ground_point, stood ? moved->step : vec3_flat(moved->step));
    foot->support_height -= stood ? moved->step.y : 0;
}

/// Leg self-collision avoidance: the offset that takes a swinging foot round the other leg, not back from it.
static Vec3 leg_avoidance(const FootContext *context, const Leg *other)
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
    // It avoids until it is fully locked, or it would land halfway round. Smoothed, as it can change sides.
    const Vec3 wanted = foot->lock_weight < 1 ? leg_avoidance(context, other) : VEC3_ZERO;
    foot->avoidance = vec3_lerp(wanted, foot->avoidance, decay(AVOIDANCE_HALF_LIFE, tick->dt));
    Vec3 push = vec3_scale(foot->avoidance, 1 - decay(SHIN_HALF_LIFE, tick->dt));
    Vec3 tip = vec3_add(leg->placed.ankle,
                        quat_rotate(leg->placed.orientation, vec3(0, 0, foot_length(leg->metrics))));
    if (vec3_length(vec3_flat(leg->placed.ankle)) > vec3_length(vec3_flat(tip)))
        tip = leg->placed.ankle;
    tip.y = context->foot->ground_point.y + leg->clearance + leg->metrics->sole_heights[SOLE_BALL];
    if (tick->collision && vec3_length(vec3_flat(tip)) > tick->mover_settings->radius / 2)
        push = vec3_add(push, foot_wall_push(tick, tip));
    foot_push(context, vec3_limit(push, FASTEST_PUSH * tick->dt));
}

/// Whether a clip has given the event "footstep.left" or "footstep.right" for that foot in this tick.
static bool has_footstep_notify(const Tick *tick, Side side)
{
    const uint32_t name = tick->rig->footstep_names[side];
    const MontageEvents *of_montages = &tick->montages->events;
    bool found = false;
    for (int i = 0; i < tick->events->count; i++)
        found |= tick->events->list[i].kind == AMBLE_EVENT_CLIP && tick->events->list[i].name == name;
    for (int i = 0; i < of_montages->published; i++)
        found |= of_montages->list[i].kind == AMBLE_EVENT_CLIP && of_montages->list[i].name == name;
    return found;
}

/// Clips that mark their own footsteps say when. Otherwise it is as the foot is planted.
static bool makes_footstep(const FootContext *context)
{
    const Tick *tick = context->tick;
    const Foot *foot = context->foot;
    const float authored = tick->locomotion->attributes.authored_footsteps;
    const bool lands = authored < 0.5f && foot->planted && foot->time_up >= SHORTEST_SWING;
    return (lands || (authored > 0 && has_footstep_notify(tick, context->side))) && foot->quiet_left == 0 &&
           !tick_forbids(tick, CURVE_MASK_FOOTSTEP);
}

static void emit_footstep(const FootContext *context)
{
    Foot *foot = context->foot;
    foot->quiet_left = maximum(foot->quiet_left - context->tick->dt, 0);
    if (makes_footstep(context)) {
        events_add(context->tick->events, (Event){foot->ground_point, AMBLE_EVENT_FOOTSTEP,
                                                  .foot = context->side, .surface = foot->surface});
        foot->quiet_left = SHORTEST_SWING;
    }
    foot->time_up = foot->planted ? 0 : minimum(foot->time_up + context->tick->dt, 1);
    if (foot->planted) {
        draw_ring(context->tick, AMBLE_VIEW_FEET, foot->ground_point, 0.12f * context->size, COLOR_GREEN);
        draw_line(context->tick, AMBLE_VIEW_FEET, foot->ground_point,
                  vec3_sub(foot->ground_point, foot->lock_offset.value), COLOR_RED);
    }
}

static FootPlacementInput read_input(const FeetSettings *settings, const Tick *tick)
{
    const Locomotion *locomotion = tick->locomotion;
    FootPlacementInput input = {.root = tick->edit->root, .velocity = locomotion->root.velocity};
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        input.is_held[side] = tick_curve(tick, CURVE_FOOT_LOCK + side) > 0.5f;
        input.contacts[side] =
            input.is_held[side] ? 1 : locomotion->attributes.curves[CURVE_CONTACT_LEFT + side];
        input.ik_weights[side] = tick_unmasked(tick, CURVE_MASK_FOOT_IK + side);
        input.locks[side] =
            settings->lock * input.ik_weights[side] * tick_unmasked(tick, CURVE_MASK_FOOT_LOCK + side);
        input.swings[side] = tick_curve(tick, CURVE_SWING + side) * (1 + locomotion->stride.stretch);
    }
    return input;
}

/// A leg whose foot is where the animation wants it, with the stride warped.
static Leg animated_leg(const Tick *tick, Side side)
{
    PoseEdit *edit = tick->edit;
    const Stride stride = tick->locomotion->stride;
    const Transform *ankle = &edit->animated_ankles[side];
    Leg leg = {.metrics = &tick->rig->metrics.legs[side], .limb = ik_posed_limb(&edit->goals, IK_LEG + side)};
    leg.animated = (FootPose){vec3_add(ankle->translation, edit->goals.body_offset),
                              foot_orientation(leg.metrics, ankle->rotation)};
    if (stride.stretch != 0)
        leg.animated.ankle = stride_warp(stride, edit->root.yaw, leg.limb.root, leg.animated.ankle);
    leg.placed = leg.animated;
    return leg;
}

static void reset(const ModuleData *module)
{
    Feet *feet = module->cosmetic;
    *feet = (Feet){.fade_out = feet->fade_out};
}

/// Sets the legs' goals and the pelvis's height, and adds footstep events.
static void place_feet(const ModuleData *module, const Tick *tick)
{
    const FeetSettings *settings = module->settings;
    Feet *feet = module->cosmetic;
    if (settings->enabled == 0 || feet->fade_out == 1) {
        reset(module);
        return;
    }
    const FootPlacementInput input = read_input(settings, tick);
    const float tolerance = step_tolerance(feet, &input, tick);
    Leg legs[SIDE_COUNT] = {animated_leg(tick, SIDE_LEFT), animated_leg(tick, SIDE_RIGHT)};
    const float hips_yaw =
        vec3_yaw(vec3_cross(vec3_sub(legs[SIDE_LEFT].limb.root, legs[SIDE_RIGHT].limb.root), VEC3_UP));
    FootContext context[SIDE_COUNT];
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        context[side] = (FootContext){
            &feet->feet[side],       &legs[side], &feet->feet[side_other(side)], settings, tick, &input, side,
            tick->rig->metrics.size, hips_yaw};
        rebase_foot(&context[side], feet->started);
    }
    // The foot that is further out of place has the first chance to step.
    const Side first = vec3_length(feet->feet[SIDE_RIGHT].lock_offset.value) >
                       vec3_length(feet->feet[SIDE_LEFT].lock_offset.value);
    foot_update_contact(&context[first], tolerance);
    foot_update_contact(&context[side_other(first)], tolerance);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        foot_lock(&context[side], feet->has_lock_points);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        avoid(&context[side], &legs[side_other(side)]);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        foot_fit_to_ground(&context[side], feet);
        emit_footstep(&context[side]);
        tick->edit->planted[side] = feet->feet[side].lock_weight * feet_weight(feet) * input.ik_weights[side];
    }
    legs_set_goals(feet, settings, legs, &input, tick);
    feet->started = true;
    feet->has_lock_points = true;
}

static void update(const ModuleData *module, const Tick *tick)
{
    Feet *feet = module->cosmetic;
    feet->fade_out = move_toward(feet->fade_out, tick->locomotion->post.off_feet, tick->dt / FADE_TIME);
}

/// Keeps the feet as they are relative to the character.
static void teleport(const ModuleData *module, const Teleport *teleport)
{
    Feet *feet = module->cosmetic;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        rotate_foot(&feet->feet[side], teleport->yaw_delta);
    feet->has_lock_points = false;
}

static void validate(const ModuleData *module, Validator *validator)
{
    const Feet *feet = module->cosmetic;
    for (const Foot *foot = feet->feet; foot < feet->feet + SIDE_COUNT; foot++) {
        VALIDATE_DOUBLES(validator, foot->locked_sole.points);
        VALIDATE_ANY(validator, foot->locked_sole.body);
        VALIDATE_ANY(validator, foot->surface);
        validate_flag(validator, &foot->planted);
    }
    validate_flags(validator, &feet->has_lock_points, &feet->started);
}

const Module FEET_MODIFIER = {
    .name = "feet",
    .settings = SETTINGS,
    .settings_size = sizeof(FeetSettings),
    .cosmetic_size = sizeof(Feet),
    .hooks =
        {[PHASE_POST_UPDATE] = update, [PHASE_LIMB_GOALS] = place_feet, [PHASE_POST_IK] = legs_bend_toes},
    .teleport = teleport,
    .reset = reset,
    .validate = validate,
};
