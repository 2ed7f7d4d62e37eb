// The layered controller's descriptor: its settings, its setup and its hooks.
#include "controllers/layered/instance.h"

#include "base/memory.h"
#include "module/reload.h"

#define FIELD(name) offsetof(LayeredSettings, name)

static const Setting SETTINGS[] = {
    {"layered.response", FIELD(response), 0, 0, 2, "",
     "How it answers the stick: 0 normal, 1 responsive, 2 sluggish."},
    {"layered.sprint_angle", FIELD(sprint_angle), 50, 0, 180, "degrees",
     "How far from the view a strafing body can sprint."},
    {"layered.direction_buffer", FIELD(direction_buffer), 5, 0, 20, "degrees",
     "How far past its range a direction of strafing is kept."},
    {"layered.yaw_offset", FIELD(yaw_offset), 1, 0, 1, "", "How far a strafing body turns into a diagonal."},
    {"layered.stairs_rate", FIELD(stairs_rate), 1.5f, 1, 3, "",
     "How much quicker and shorter steps are on stairs; less so on ramps."},
    {"layered.accent", FIELD(accent), 0.6f, 0, 1, "",
     "A further lean as a run starts or reverses: 1 is about 10 degrees."},
    {"layered.turn_angle", FIELD(turn_angle), 45, 20, 170, "degrees",
     "How far a standing body lags the view before it means to turn."},
    {"layered.least_turn_delay", FIELD(least_turn_delay), 0, 0, 60, "s",
     "How long it then waits, at that angle."},
    {"layered.most_turn_delay", FIELD(most_turn_delay), 0.75f, 0, 60, "s",
     "How long it waits for a half turn."},
    {"layered.turn_rate", FIELD(turn_rate), 1.2f, 0.2f, 4, "", "The play rate of a turn in place."},
    {"layered.rotate_angle", FIELD(rotate_angle), 50, 30, 170, "degrees",
     "How far it lags when aiming or in first person, before it steps round at once."},
    {"layered.rotate_limit", FIELD(rotate_limit), 100, 30, 175, "degrees",
     "How far it can then lag before it is dragged round."},
    {0},
};

static const Preset PRESETS[] = {
    {"mover.acceleration", 20},   {"mover.braking", 15},    {"mover.braking_friction", 0},
    {"mover.air_control", 0.15f}, {"aim.half_life", 0.07f}, {0},
};

static const float STANCE_HALF_LIFE = 0.11f;         ///< Seconds.
static const float FASTEST_CATCH_UP = 500 * DEGREES; ///< Per second, for a body that lags its capsule.
static const float SLOWEST_CATCH_UP = 5;             ///< The least rate of easing, in 1/s.
static const float HALF_TURN_FROM = 130 * DEGREES;   ///< The lag from which a turn in place is a half turn.
static const float ITEM_SWAP_TIME = 0.3f;            ///< Seconds of inertialization.
static const float MOVING_SPEED = 0.01f;             ///< m/s.

// How far past a gait's top speed the next takes over, in m/s. A brisk walk looks better than a slow jog.
static const float RUN_MARGIN = 0.3f;
static const float SPRINT_MARGIN = 0.1f;

static bool has_own_stops(const VariantTable *table)
{
    for (const ClipSet *set = table->sets; set < table->sets + table->item_count * table->variant_count;
         set++)
        for (MoveGait gait = 0; gait < MOVE_GAITS; gait++)
            for (Cardinal cardinal = 0; cardinal < CARDINAL_COUNT; cardinal++)
                if (set->gaits[gait].own_stops[cardinal].clips[0] != NO_CLIP)
                    return true;
    return false;
}

static bool create(void *setup, void *settings, const RigBinding *rig, const amble_allocator *allocator,
                   amble_error *error)
{
    (void)settings;
    LayeredClips *clips = setup;
    if (!variant_table_build(&clips->clips, rig, allocator, error))
        return false;
    if (!has_own_stops(&clips->clips))
        return true;
    clips->curves = distance_curves_build(rig, allocator, error);
    return clips->curves != NULL;
}

static MoveGait standing_gait(float speed, uint32_t allowed, const Tick *tick)
{
    const MoverSettings *mover = tick->mover_settings;
    const float size = tick->rig->metrics.size;
    if (speed > mover->run_speed + SPRINT_MARGIN * size && allowed == AMBLE_GAIT_SPRINT)
        return MOVE_SPRINT;
    return speed > mover->walk_speed + RUN_MARGIN * size ? MOVE_RUN : MOVE_WALK;
}

/// Works out what this controller needs beyond the shared locomotion state.
static void fill_context(LayeredContext *context)
{
    const Tick *tick = context->tick;
    const LocomotionState *now = context->now;
    const uint32_t allowed = allowed_gait(context->settings, tick);
    const float top_speed = mover_scaled_top_speed(tick->mover, tick->mover_settings, allowed);
    context->stance = &context->clips->stances[now->crouched];
    const int rotation = context->stance->rotations[now->root_lag > 0 ? SIDE_LEFT : SIDE_RIGHT];
    context->turn_clip = rotation != NO_CLIP && tick_holds_view(tick)
                             ? rotation
                             : turn_in_place_clip(context->stance, now->root_lag, HALF_TURN_FROM);
    context->gait = standing_gait(now->speed, allowed, tick);
    context->target_speed = maximum(top_speed * vec3_length(tick->mover->stick), now->speed);
    context->runs = standing_gait(context->target_speed, allowed, tick) != MOVE_WALK;
    // A reversal passes through rest, so one still tick does not count.
    context->should_move =
        is_moving(tick, now->speed) && maximum(now->speed, now->previous_speed) > MOVING_SPEED;
}

/// A standing body turns only by its clips. Any other turns with the capsule, and eases to its yaw offset.
static PoseRef turn_body(const LayeredContext *context, PoseRef pose, RootModes *modes)
{
    const Tick *tick = context->tick;
    const LayeredInstance *instance = context->instance;
    *modes = (RootModes){.translation = OFFSET_RELEASE, .rotation = OFFSET_ACCUMULATE};
    const bool moves = instance->machine.state == LAYERED_MOVE;
    if (tick->dt == 0 ||
        (!moves && (tick_is_grounded(tick) || (context->now->speed == 0 && !tick_holds_view(tick))))) {
        if (context->turn_clip == NO_CLIP) // Dragged feet step round by themselves.
            modes->turn_limit = context->settings->turn_angle;
        else if (tick_holds_view(tick))
            modes->turn_limit = context->settings->rotate_limit;
        return pose;
    }
    const float angle = context->now->travel_angle;
    const MoveGait gait = context->now->crouched ? MOVE_CROUCH : context->runs ? MOVE_RUN : MOVE_WALK;
    // A cycle that was made for the diagonal needs no help from the body.
    const bool offsets = moves && tick->intent->facing == AMBLE_FACING_VIEW &&
                         !has_diagonal(&context->clips->gaits[gait], diagonal_at(angle));
    const float wanted = offsets
                             ? context->settings->yaw_offset *
                                   hips_yaw_offset(&instance->blend_space.hips, tick->rig->responses, angle)
                             : 0;
    const float gap = wrap_angle(wanted - tick->locomotion->root.yaw);
    const float turn =
        ease(0, gap, maximum(turning_ease(context->settings, tick), SLOWEST_CATCH_UP), tick->dt);
    const float limited = move_toward(0, turn, FASTEST_CATCH_UP * tick->dt);
    return graph_steer(context->graph, pose, 0,
                       (tick->moved->yaw_delta + limited) / maximum(tick->dt, 1e-6f));
}

static PoseRef record(const ModuleData *module, const Tick *tick, Graph *graph, PostProcess *post)
{
    const LayeredClips *clips = module->setup;
    LayeredInstance *instance = module->cosmetic;
    const LocomotionState *now = &tick->locomotion->state;
    if (now->item_changed)
        graph_inertialize(graph, ITEM_SWAP_TIME);

    const Variants variants = variants_of_item(&clips->clips, now->item);
    LayeredContext context = {
        .settings = module->settings,
        .variants = variants,
        .clips = variants_in_turn(variants, tick->locomotion->variant),
        .now = now,
        .instance = instance,
        .tick = tick,
        .graph = graph,
        .curves = clips->curves,
        .was_moving = machine_weight(&instance->machine, LAYERED_MOVE) > 0,
        .was_in_move = instance->machine.state == LAYERED_MOVE,
    };
    fill_context(&context);
    if (!instance->machine.started) {
        // A character that comes from another controller may be anywhere in its stride.
        const LayeredState on_ground = context.should_move ? LAYERED_MOVE : LAYERED_IDLE;
        instance->crouch.value = now->crouched;
        machine_start(&instance->machine, &LAYERED_MACHINE, &context,
                      tick_is_grounded(tick) ? on_ground : LAYERED_FALL);
    }
    // The poses of flight are upright, so a crouch is taken up again after the landing.
    spring_update(&instance->crouch, now->crouched && tick_is_grounded(tick),
                  spring_step(STANCE_HALF_LIFE, graph->dt));
    turn_wait(&context);
    flight_update(&context);
    PoseRef pose = machine_update(&instance->machine, &LAYERED_MACHINE, &context, graph);
    pose = stop_feet(&context, step_layer(&context, pose, post));

    post->stride_weight = machine_weight(&instance->machine, LAYERED_MOVE);
    if (instance->machine.state == LAYERED_MOVE)
        post->cadence = instance->blend_space.level_cadence;
    if (clips->curves)
        post->extra_stretch =
            stop_stretch(instance->standing.stop_scale, machine_weight(&instance->machine, LAYERED_STOP_CLIP),
                         instance->machine.state == LAYERED_STOP_CLIP);
    post->aim = (AimRequest){.target = now->facing == AMBLE_FACING_MOVEMENT ? AIM_ALONG_STICK : AIM_AT_VIEW,
                             .chest_weight = now->facing == AMBLE_FACING_AIM};
    if (!tick_is_grounded(tick))
        post->lean = air_lean(&context);
    else if (instance->machine.state == LAYERED_MOVE || instance->machine.state == LAYERED_STOP)
        post->lean = move_lean(&context);
    return turn_body(&context, landing_layer(&context, pose), &post->root);
}

static const StateField FIELDS[] = {
    {MEMBER(LayeredCapsule, view_yaw), FIELD_FLOAT},
    {MEMBER(LayeredCapsule, landing_left), FIELD_FLOAT},
    {MEMBER(LayeredCapsule, was_free_in_air), FIELD_INT},
    {0},
};

static void validate(const ModuleData *module, Validator *validator)
{
    const LayeredInstance *instance = module->cosmetic;
    validate_machine(validator, &instance->machine, &LAYERED_MACHINE, LAYERED_STATES);

    const BlendSpace *blend_space = &instance->blend_space;
    validate_machine(validator, &blend_space->hips.machine, &HIPS_MACHINE, HIPS_COUNT);
    validate_index(validator, &blend_space->hips.direction, CARDINAL_COUNT);
    validate_flag(validator, &blend_space->hips.feet_crossing);
    validate_sync_group(validator, &blend_space->sync_group);
    validate_sync_group(validator, &blend_space->reverse_group);
    for (int gait = 0; gait < MOVE_GAITS; gait++)
        validate_players(validator, blend_space->players[gait], CYCLE_COUNT);
    const Accent *const accents[] = {&blend_space->run_accent, &blend_space->sprint_accent};
    for (int i = 0; i < COUNT_OF(accents); i++) {
        validate_players(validator, accents[i]->players, CARDINAL_COUNT);
        validate_index(validator, &accents[i]->is_playing, 2);
    }
    validate_players(validator, &blend_space->impulse_player, 1);

    const Standing *standing = &instance->standing;
    validate_players(validator, standing->idles, COUNT_OF(standing->idles));
    validate_players(validator, &standing->turn, 1);
    validate_players(validator, &standing->stance, 1);
    validate_index(validator, &standing->stop_foot, SIDE_COUNT);
    validate_index(validator, &standing->stop.player.clip, validator->clip_count);
    validate_index(validator, &standing->step.player.clip, validator->clip_count);
    validate_index(validator, &standing->step.foot, SIDE_COUNT);
    validate_index(validator, &standing->step.is_playing, 2);

    const Flight *flight = &instance->flight;
    validate_players(validator, flight->jumps, JUMP_PACES);
    validate_players(validator, &flight->loop, 1);
    validate_players(validator, &flight->fall, 1);
    validate_players(validator, &flight->fast_fall, 1);
    validate_players(validator, &flight->flail, 1);
    validate_index(validator, &flight->foot, SIDE_COUNT);
    validate_players(validator, flight->landing.players, COUNT_OF(flight->landing.players));
}

static bool reload_state(const ModuleData *module, const Reload *reload)
{
    LayeredInstance *instance = module->cosmetic;
    BlendSpace *blend_space = &instance->blend_space;
    Standing *standing = &instance->standing;
    Flight *flight = &instance->flight;
    const Player step = standing->step.player;
    const PlayerRun runs[] = {
        {blend_space->players[MOVE_WALK], CYCLE_COUNT},
        {blend_space->players[MOVE_RUN], CYCLE_COUNT},
        {blend_space->players[MOVE_SPRINT], CYCLE_COUNT},
        {blend_space->players[MOVE_CROUCH], CYCLE_COUNT},
        {blend_space->run_accent.players, CARDINAL_COUNT},
        {blend_space->sprint_accent.players, CARDINAL_COUNT},
        {&blend_space->impulse_player, 1},
        {standing->idles, COUNT_OF(standing->idles)},
        {&standing->turn, 1},
        {&standing->stance, 1},
        {&standing->stop.player, 1},
        {&standing->step.player, 1},
        {flight->jumps, JUMP_PACES},
        {&flight->loop, 1},
        {&flight->fall, 1},
        {&flight->fast_fall, 1},
        {&flight->flail, 1},
        {flight->landing.players, COUNT_OF(flight->landing.players)},
    };
    const bool has_clips = reload_players(reload, runs, COUNT_OF(runs));
    reload_sync_group(reload, &blend_space->sync_group);
    reload_sync_group(reload, &blend_space->reverse_group);
    float *const step_times[] = {&standing->step.next_time, &standing->step.done_time};
    for (int i = 0; i < COUNT_OF(step_times); i++) {
        Player moment = {step.clip, *step_times[i]};
        reload_player(reload, &moment);
        *step_times[i] = moment.time;
    }
    const bool has_stops = ((const LayeredClips *)module->setup)->curves != NULL;
    return has_clips && (has_stops || machine_weight(&instance->machine, LAYERED_STOP_CLIP) == 0);
}

static void resume(void *cosmetic, float phase)
{
    ((LayeredInstance *)cosmetic)->blend_space.sync_group = (SyncGroup){phase, .has_phase = true};
}

static const char *label(const void *setup, int number)
{
    (void)setup;
    return number < LAYERED_STATES ? LAYERED_MACHINE.states[number].name
           : number == STEP_LABEL  ? "step"
                                   : "landing";
}

static void describe(const void *state, amble_state *out)
{
    machine_describe(&((const LayeredInstance *)state)->machine, &LAYERED_MACHINE, out);
}

const Controller LAYERED_CONTROLLER = {
    .module = {.name = "layered",
               .kind = MODULE_CONTROLLER,
               .settings = SETTINGS,
               .settings_size = sizeof(LayeredSettings),
               .setup_size = sizeof(LayeredClips),
               .cosmetic_size = sizeof(LayeredInstance),
               .create = create,
               .gameplay_size = sizeof(LayeredCapsule),
               .fields = FIELDS,
               .reload = reload_state,
               .validate = validate},
    .number = AMBLE_CONTROLLER_LAYERED,
    .presets = PRESETS,
    .resume = resume,
    .modify_movement = layered_modify_movement,
    .curves = layered_movement_curves,
    .facing = layered_facing,
    .record = record,
    .label = label,
    .describe = describe,
};
