// The weights of the cycles, and the lean, while the body moves over the ground.
#include "controllers/layered/instance.h"

static const float VELOCITY_BLEND_HALF_LIFE = 0.1f; ///< Seconds.
static const float GAIT_BLEND_TIME = 0.3f;          ///< Seconds.

// The sync phase at which a body starts: one foot is under it, and the other is about to pass.
static const float WALK_START_PHASE = 0.2f;
static const float RUN_START_PHASE = 0.05f;

static const float OPEN_WITHIN = 0.08f; ///< The fraction of a stride for which the legs count as wide open.

static const float ACCENT_TIME = 0.35f;         ///< Seconds.
static const float FULL_SPRINT_IMPULSE = 0.25f; ///< The relative acceleration for a sprint's full accent.
static const float IMPULSE_RISE = 20;           ///< In 1/s, as is the fade.
static const float IMPULSE_FADE = 4;

// Seconds into its clips at which an accent begins. The further in, the sooner the body is thrown.
static const float ACCENT_FROM_WALK = 0.1f;
static const float ACCENT_FROM_REST = 0.15f;
static const float ACCENT_IN_PIVOT = 0.25f;

/// Follows the direction of travel by springs, so that a sudden change starts no sudden swing of the trunk.
/// A blend space that had no weight in the last tick starts at its target.
static void blend_velocity(const LayeredContext *context)
{
    const Vec3 travel = vec3_from_yaw(context->now->travel_angle + context->now->root_lag);
    const float along[CARDINAL_COUNT] = {travel.z, -travel.z, travel.x, -travel.x};
    const SpringStep step = spring_step(VELOCITY_BLEND_HALF_LIFE, context->tick->dt);
    for (Cardinal i = 0; i < CARDINAL_COUNT; i++) {
        Spring *weight = &context->instance->blend_space.velocity_blend[i];
        const float target = maximum(along[i], 0) / (fabsf(travel.x) + fabsf(travel.z));
        if (!context->was_moving)
            *weight = (Spring){target, 0};
        spring_update(weight, target, step);
    }
}

static Cardinal direction(const LayeredContext *context, Cardinal current)
{
    if (context->tick->intent->facing == AMBLE_FACING_MOVEMENT || context->gait == MOVE_SPRINT)
        return CARDINAL_FORWARD;
    return direction_of(context->now->travel_angle, context->settings->direction_buffer, current);
}

/// From rest the foot on the side of travel steps first. From the air, the one that did not take off lands.
/// After a reload, the phase may have been given.
static void start_blend_space(const LayeredContext *context)
{
    LayeredInstance *instance = context->instance;
    BlendSpace *blend_space = &instance->blend_space;
    const bool runs = context->runs;
    const bool lands = instance->machine.previous >= LAYERED_JUMP;
    const float angle = context->now->travel_angle + context->now->root_lag;
    const bool on_right = lands ? instance->flight.foot == SIDE_LEFT : sine(angle) > 0.1f;
    const float start_phase = runs && !context->now->crouched ? RUN_START_PHASE : WALK_START_PHASE;
    const bool resumes = !instance->machine.transition && blend_space->sync_group.has_phase;
    const bool is_under_way = lands || resumes;
    if (!resumes)
        blend_space->sync_group =
            (SyncGroup){.phase = (on_right ? 0.5f : 0) + (lands ? 0 : start_phase), .has_phase = true};
    blend_space->reverse_group.count = 0;
    for (MoveGait gait = 0; gait < MOVE_GAITS; gait++)
        for (int cycle = 0; cycle < CYCLE_COUNT; cycle++)
            player_with(&blend_space->players[gait][cycle], context->clips->gaits[gait].cycles[cycle].clip);
    blend_space->run = runs;
    blend_space->sprint = context->gait == MOVE_SPRINT;
    blend_space->swing = 1;
    blend_space->accent_left = runs && !is_under_way ? ACCENT_TIME : 0;
    blend_space->run_accent = blend_space->sprint_accent = (Accent){0};
    blend_space->impulse = 0;
    if (runs && !is_under_way)
        run_accent_begin(context, ACCENT_FROM_REST);
    blend_space->hips.direction = direction(context, CARDINAL_COUNT);
    hips_start(&blend_space->hips);
}

/// Halfway between leading and backing the hips are square, and legs that crossed then would collide. So a
/// swing of the hips sets off only if the legs will be wide open at its middle: as the foot on the side of
/// travel comes down.
static bool opens_in_time(const BlendSpace *blend_space)
{
    const float at_middle = blend_space->sync_group.phase + blend_space->cadence * HIP_SWING_TIME / 2;
    const float widest = (blend_space->hips.direction == CARDINAL_LEFT ? 0 : 0.5f) - ABOUT_TO_LAND / 2;
    return fabsf(phase_gap(widest, at_middle)) < OPEN_WITHIN;
}

/// How hard the body gathers speed, from 0 to 1.
static float impulse_of(const LayeredContext *context)
{
    return ramp(vec3_turn(context->now->relative_acceleration, context->now->root_lag).z, 0,
                FULL_SPRINT_IMPULSE);
}

static void update_sprint(const LayeredContext *context)
{
    const Tick *tick = context->tick;
    BlendSpace *blend_space = &context->instance->blend_space;
    const float wanted = context->gait == MOVE_SPRINT ? tick_unmasked(tick, CURVE_MASK_SPRINT) *
                                                            (1 - context->instance->flight.landing.weight)
                                                      : 0;
    if (blend_space->sprint == 0 && wanted > 0 && tick->dt > 0)
        sprint_accent_begin(context);
    blend_space->sprint = move_toward(blend_space->sprint, wanted, tick->dt / GAIT_BLEND_TIME);
    if (context->clips->sprint_impulse.clip == NO_CLIP)
        return;
    const float impulse = impulse_of(context);
    blend_space->impulse = ease(blend_space->impulse, impulse,
                                impulse > blend_space->impulse ? IMPULSE_RISE : IMPULSE_FADE, tick->dt);
}

void move_update(void *user, int state)
{
    (void)state;
    const LayeredContext *context = user;
    const Tick *tick = context->tick;
    BlendSpace *blend_space = &context->instance->blend_space;
    Hips *hips = &blend_space->hips;
    hips->bias =
        clamp(tick_curve(tick, CURVE_HIPS_BIAS), -1, 1) + tick->locomotion->overlay_layers[LAYER_HIPS_BIAS];
    if (!context->was_moving)
        start_blend_space(context);
    blend_velocity(context);

    hips->direction = direction(context, hips->direction);
    hips->feet_crossing = !opens_in_time(blend_space);
    const bool pivots = hips_update(hips, context->graph);
    const bool accented = context->runs && (pivots || blend_space->run == 0);
    blend_space->accent_left = accented ? ACCENT_TIME : maximum(blend_space->accent_left - tick->dt, 0);
    if (accented)
        run_accent_begin(context, pivots ? ACCENT_IN_PIVOT : ACCENT_FROM_WALK);

    blend_space->run = move_toward(blend_space->run, context->runs, tick->dt / GAIT_BLEND_TIME);
    update_sprint(context);
}

Side foot_down_within(const BlendSpace *blend_space, float fraction)
{
    return phase_gap(-fraction, blend_space->sync_group.phase) >= 0 ? SIDE_LEFT : SIDE_RIGHT;
}

/// Where there are no accent clips, the lean throws the body along the stick as a run starts or reverses, and
/// into a sprint until it is at speed.
Vec3 move_lean(const LayeredContext *context)
{
    const Tick *tick = context->tick;
    const BlendSpace *blend_space = &context->instance->blend_space;
    const Vec3 input = vec3_turn(tick->mover->stick, context->now->root_lag - tick->mover->yaw);

    const bool has_sprint_clip =
        context->clips->sprint_accent != NO_CLIP || context->clips->sprint_impulse.clip != NO_CLIP;
    const float impulse =
        has_sprint_clip || blend_space->sprint == 0 ? 0 : blend_space->sprint * impulse_of(context);
    const float thrown = blend_space->accent_left > 0
                             ? blend_space->accent_left / ACCENT_TIME * (1 - run_accent_coverage(context))
                             : 0;
    return vec3_scale(input, context->settings->accent * maximum(thrown, impulse));
}
