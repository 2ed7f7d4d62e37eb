// The weights of the cycles, and the lean, while the body moves over the ground.
#include "controllers/layered/instance.h"

static const float VELOCITY_BLEND_HALF_LIFE = 0.1f;
static const float GAIT_BLEND_TIME = 0.3f;

// The phase from which a body sets out: one foot is under it, and the other is about to pass.
static const float WALK_OUTSET = 0.2f;
static const float RUN_OUTSET = 0.05f;

static const float OPEN_WITHIN = 0.08f;

static const float STAIRS_EASE = 8;

static const float ACCENT_TIME = 0.35f;
static const float FULL_SPRINT_IMPULSE = 0.25f; ///< Of relative acceleration.
static const float FULL_LEAN_PACE = 2;          ///< A mapped speed.

/// Follows the direction of travel by springs, so that a sudden change starts no sudden swing of the trunk.
/// A blend space that had no weight in the last tick starts at its target.
static void blend_velocity(const LayeredContext *context)
{
    const Vec3 travel = vec3_from_yaw(context->now->travel_angle + context->now->root_lag);
    const float along[CARDINAL_COUNT] = {travel.z, -travel.z, travel.x, -travel.x};
    const SpringStep step = spring_step(VELOCITY_BLEND_HALF_LIFE, context->tick->dt);
    for (Cardinal i = 0; i < CARDINAL_COUNT; i++) {
        Spring *weight = &context->instance->striding.velocity_blend[i];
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

/// From rest the foot on the side of travel steps first. From the air, the one that did not push off lands.
static void set_out(const LayeredContext *context)
{
    LayeredInstance *instance = context->instance;
    Striding *striding = &instance->striding;
    const bool runs = context->runs;
    const bool lands = instance->machine.previous >= LAYERED_JUMP;
    const float angle = context->now->travel_angle + context->now->root_lag;
    const bool on_right = lands ? instance->flight.foot == SIDE_LEFT : sine(angle) > 0.1f;
    const float outset = runs && !context->now->crouched ? RUN_OUTSET : WALK_OUTSET;
    striding->steps = (SyncGroup){.phase = (on_right ? 0.5f : 0) + (lands ? 0 : outset), .has_phase = true};
    striding->rewound.count = 0;
    for (MoveGait gait = 0; gait < MOVE_GAITS; gait++)
        for (int cycle = 0; cycle < CYCLE_COUNT; cycle++)
            player_with(&striding->players[gait][cycle], context->clips->gaits[gait].cycles[cycle].clip);
    striding->run = runs;
    striding->sprint = context->gait == MOVE_SPRINT;
    striding->swing = 1;
    striding->accent_left = runs && !lands ? ACCENT_TIME : 0;
    striding->hips.direction = direction(context, CARDINAL_COUNT);
    hips_start(&striding->hips);
}

/// Halfway between leading and backing the hips are square, and legs that crossed then would collide. So a
/// swing of the hips sets off only if the legs will be wide open at its middle: as the foot on the side of
/// travel comes down.
static bool opens_in_time(const Striding *striding)
{
    const float at_middle = striding->steps.phase + striding->cadence * HIP_SWING_TIME / 2;
    const float widest = (striding->hips.direction == CARDINAL_LEFT ? 0 : 0.5f) - ABOUT_TO_LAND / 2;
    return fabsf(phase_gap(widest, at_middle)) < OPEN_WITHIN;
}

void move_update(void *user, int state)
{
    (void)state;
    const LayeredContext *context = user;
    const Tick *tick = context->tick;
    Striding *striding = &context->instance->striding;
    Hips *hips = &striding->hips;
    hips->bias = context->hints[HINT_HIP_BIAS] + tick->locomotion->overlay_layers[LAYER_HIPS_BIAS];
    if (!context->was_moving)
        set_out(context);
    blend_velocity(context);

    hips->direction = direction(context, hips->direction);
    hips->feet_crossing = !opens_in_time(striding);
    const bool pivots = hips_update(hips, context->graph);
    const bool accented = context->runs && (pivots || striding->run == 0);
    striding->accent_left = accented ? ACCENT_TIME : maximum(striding->accent_left - tick->dt, 0);

    const float sprints = context->gait == MOVE_SPRINT ? 1 - maximum(context->hints[HINT_MASK_SPRINT], 0) : 0;
    const float landed = 1 - context->instance->flight.landing.weight;
    striding->run = move_toward(striding->run, context->runs, tick->dt / GAIT_BLEND_TIME);
    striding->sprint = move_toward(striding->sprint, sprints * landed, tick->dt / GAIT_BLEND_TIME);
    if (tick->collision)
        striding->incline =
            ease(striding->incline, stride_incline_ahead(&striding->look_ahead, tick), STAIRS_EASE, tick->dt);
}

Side foot_down_within(const Striding *striding, float share)
{
    return phase_gap(-share, striding->steps.phase) >= 0 ? SIDE_LEFT : SIDE_RIGHT;
}

/// An accent throws the body along the stick as a run starts or reverses, and a sprint leans in until it is
/// up to speed.
Vec3 move_lean(const LayeredContext *context)
{
    const Tick *tick = context->tick;
    const Striding *striding = &context->instance->striding;
    const Vec3 push = vec3_turn(tick->mover->stick, context->now->root_lag - tick->mover->yaw);
    const Vec3 acceleration = vec3_turn(context->now->relative_acceleration, context->now->root_lag);
    const float impulse = striding->sprint * ramp(acceleration.z, 0, FULL_SPRINT_IMPULSE);
    const float accent = context->settings->accent * maximum(striding->accent_left / ACCENT_TIME, impulse);
    const float vigour = maximum(smoothstep(striding->run), ramp(mapped_speed(tick), 0, FULL_LEAN_PACE));
    return vec3_add_scaled(vec3_scale(acceleration, vigour), push, accent);
}
