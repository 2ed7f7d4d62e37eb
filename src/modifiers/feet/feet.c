#include "modifiers/feet/feet.h"

#include "base/memory.h"
#include "module/draw.h"
#include "montage/montages.h"

#define FIELD(name) offsetof(FeetSettings, name)

static const Setting SETTINGS[] = {
    {"feet.enabled", FIELD(enabled), 1, 0, 1, "", "0 turns foot IK off."},
    {"feet.lock", FIELD(lock), 1, 0, 1, "", "0 lets planted feet slide, but still fits them to the ground."},
    {"feet.lock_time", FIELD(lock_time), 0.04f, 0.005f, 0.5f, "s", "How long a foot takes to lock."},
    {"feet.release_half_life", FIELD(release_half_life), 0.06f, 0.01f, 1, "s",
     "How fast a lifted foot returns to its animated path."},
    {"feet.clearance", FIELD(clearance), 0.03f, 0, 0.2f, "m",
     "The least gap under a swinging foot; a third more at a run."},
    {"feet.step_distance", FIELD(step_distance), 0.1f, 0.01f, 1, "m",
     "How far out of place a foot may be, on coming to rest, before it takes a step."},
    {"feet.step_time", FIELD(step_time), 0.3f, 0.1f, 1, "s", "How long such a step takes."},
    {"feet.step_lift", FIELD(step_lift), 0.03f, 0, 0.3f, "m", "How much higher than the clearance it goes."},
    {"feet.shift_limit", FIELD(max_lock_offset), 0.7f, 0.05f, 1, "m",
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

static const float SHORTEST_SWING = 0.1f; ///< Seconds. A foot that was up for less makes no footstep.
static const float STILL_SPEED = 0.3f;    ///< m/s. A slower body is standing, and tidies its feet.

static void rotate_foot(Foot *foot, float yaw_delta)
{
    Vec3 *const vectors[] = {&foot->lock_offset.value, &foot->lock_offset.velocity, &foot->shift,
                             &foot->avoidance,         &foot->ground_point,         &foot->normal,
                             &foot->swing.asked,       &foot->swing.point,          &foot->swing.normal,
                             &foot->swing.from};
    vec3_turn_each(vectors, COUNT_OF(vectors), yaw_delta);
}

/// Moves last tick's foot into this tick's character space.
static void rebase_foot(const Leg *leg)
{
    Foot *foot = leg->foot;
    const Tick *tick = leg->tick;
    if (!leg->feet->started) {
        const bool down = tick_is_grounded(tick) &&
                          tick->locomotion->attributes.curves[CURVE_CONTACT_LEFT + leg->side] > 0.5f;
        *foot = (Foot){.lock_weight = down,
                       .plant_weight = down,
                       .planted = down,
                       .ground_point = vec3_flat(leg->animated.ankle),
                       .normal = tick->mover->ground.normal};
        return;
    }
    if (tick->moved->platform_yaw_delta != 0)
        rotate_foot(foot, tick->moved->platform_yaw_delta);
    // In the air a foot falls with the capsule, to the very end of the fall.
    const bool stood = tick_is_grounded(tick) && !tick->moved->landed;
    const Vec3 step = stood ? tick->moved->step : vec3_flat(tick->moved->step);
    Vec3 *const points[] = {&foot->ground_point, &foot->swing.asked, &foot->swing.point, &foot->swing.from};
    for (int i = 0; i < (foot->swing.is_planned ? COUNT_OF(points) : 1); i++)
        *points[i] = vec3_sub(*points[i], step);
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
static bool makes_footstep(const Leg *leg)
{
    const Tick *tick = leg->tick;
    const Foot *foot = leg->foot;
    const float authored = tick->locomotion->attributes.authored_footsteps;
    const bool lands = authored < 0.5f && foot->planted && foot->time_up >= SHORTEST_SWING;
    return (lands || (authored > 0 && has_footstep_notify(tick, leg->side))) && foot->quiet_left == 0 &&
           !tick_forbids(tick, CURVE_MASK_FOOTSTEP);
}

static void emit_footstep(const Leg *leg)
{
    Foot *foot = leg->foot;
    const Tick *tick = leg->tick;
    Vec3 under = leg->placed.ankle;
    under.y = plane_height(foot->ground_point, foot->normal, under);
    foot->quiet_left = maximum(foot->quiet_left - tick->dt, 0);
    if (makes_footstep(leg)) {
        events_add(tick->events, (Event){under, AMBLE_EVENT_FOOTSTEP, .foot = leg->side,
                                         .surface = foot->locked_sole.surface});
        foot->quiet_left = SHORTEST_SWING;
    }
    foot->time_up = foot->planted ? 0 : minimum(foot->time_up + tick->dt, 1);
    if (foot->planted) {
        draw_ring(tick, AMBLE_VIEW_FEET, under, leg->metrics->ball.z, COLOR_GREEN);
        draw_line(tick, AMBLE_VIEW_FEET, under, vec3_sub(under, foot->lock_offset.value), COLOR_RED);
    }
}

/// Fills in a leg whose foot is where the animation wants it, with the stride warped.
static void read_animation(Leg *leg)
{
    const Tick *tick = leg->tick;
    PoseEdit *edit = tick->edit;
    const Stride stride = tick->locomotion->stride;
    const Transform *ankle = &edit->animated_ankles[leg->side];
    leg->limb = ik_posed_limb(&edit->goals, IK_LEG + leg->side);
    leg->animated = (FootPose){vec3_add(ankle->translation, edit->goals.body_offset),
                               foot_orientation(leg->metrics, ankle->rotation)};
    if (stride.stretch != 0)
        leg->animated.ankle = stride_warp(stride, edit->root.yaw, leg->limb.root, leg->animated.ankle);
    for (SolePoint point = SOLE_HEEL; point < SOLE_POINTS; point++)
        leg->heights[point] = foot_point(leg->metrics, leg->animated, point).y -
                              leg->metrics->sole_heights[point] - edit->root.position.y;
    leg->ik_weight = tick_unmasked(tick, CURVE_MASK_FOOT_IK + leg->side);
    leg->lock = leg->settings->lock * leg->ik_weight * tick_unmasked(tick, CURVE_MASK_FOOT_LOCK + leg->side);
    leg->shove = tick->locomotion->balance.shove;
    leg->to_go = tick_curve(tick, CURVE_SWING + leg->side) * (1 + stride.stretch) +
                 vec3_length(leg->shove) * leg->foot->step_left;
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
    const RigMetrics *metrics = &tick->rig->metrics;
    Feet *feet = module->cosmetic;
    if (settings->enabled == 0 || feet->fade_out == 1) {
        reset(module);
        return;
    }
    const bool travels = vec3_length(tick->locomotion->root.velocity) > STILL_SPEED * metrics->size;
    feet->time_still = travels ? 0 : feet->time_still + tick->dt;
    Leg legs[SIDE_COUNT];
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        legs[side] = (Leg){
            &feet->feet[side],    &legs[side_other(side)], feet, settings, tick, &metrics->legs[side], side,
            .size = metrics->size};
        read_animation(&legs[side]);
        rebase_foot(&legs[side]);
    }
    legs[SIDE_LEFT].hips_yaw = legs[SIDE_RIGHT].hips_yaw =
        vec3_yaw(vec3_cross(vec3_sub(legs[SIDE_LEFT].limb.root, legs[SIDE_RIGHT].limb.root), VEC3_UP));

    // The foot that is further out of place has the first chance to step.
    const Side first = vec3_length(feet->feet[SIDE_RIGHT].lock_offset.value) >
                       vec3_length(feet->feet[SIDE_LEFT].lock_offset.value);
    foot_update_contact(&legs[first]);
    foot_update_contact(&legs[side_other(first)]);
    for (Leg *leg = legs; leg < legs + SIDE_COUNT; leg++) {
        foothold_update(leg);
        foot_lock(leg);
    }
    for (Leg *leg = legs; leg < legs + SIDE_COUNT; leg++) {
        foot_avoid(leg);
        foot_fit_to_ground(leg);
        foot_save_lock(leg);
        emit_footstep(leg);
        tick->edit->planted[leg->side] = leg->foot->lock_weight * feet_weight(feet) * leg->ik_weight;
    }
    legs_set_goals(feet, legs);
    feet->started = true;
    feet->has_lock_points = true;
}

static void update(const ModuleData *module, const Tick *tick)
{
    Feet *feet = module->cosmetic;
    const bool is_new = tick->locomotion->mass.age == tick->dt; // It may have been loaded in mid-action.
    feet->fade_out = move_toward(feet->fade_out, tick->locomotion->post.off_feet,
                                 is_new ? 1 : tick->dt / (2 * PLANT_TIME));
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
        VALIDATE_DOUBLES(validator, foot->locked_sole.ground);
        VALIDATE_ANY(validator, foot->locked_sole.body);
        VALIDATE_ANY(validator, foot->locked_sole.surface);
        validate_flags(validator, &foot->swing.is_planned, &foot->swing.is_open);
        validate_flags(validator, &foot->planted, &foot->has_ground);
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
