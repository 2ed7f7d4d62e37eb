// The distance controller's descriptor: its settings, its setup and its hooks.
#include "controllers/distance/instance.h"

#include "base/memory.h"
#include "locomotion/movement_curves.h"
#include "module/draw.h"
#include "module/reload.h"

#define FIELD(name) offsetof(DistanceSettings, name)

static const Setting SETTINGS[] = {
    {"distance.matching", FIELD(matching), 1, 0, 1, "", "0 turns distance matching off, to compare."},
    {"distance.orientation_warp", FIELD(orientation_warp), 1, 0, 1, "",
     "How far the legs turn to go the way of travel."},
    {"distance.stride_warp", FIELD(stride_warp), 1, 0, 1, "", "How far steps stretch to fit the speed."},
    {"distance.slowest_rate", FIELD(slowest_rate), 0.8f, 0.1f, 1, "", "A cycle's least play rate."},
    {"distance.fastest_rate", FIELD(fastest_rate), 1.2f, 1, 4, "", "A cycle's greatest play rate."},
    {"distance.stairs_rate", FIELD(stairs_rate), 1.5f, 1, 3, "",
     "How much quicker and shorter steps are on stairs; less so on ramps."},
    {"distance.dead_zone", FIELD(dead_zone), 10, 0, 20, "degrees",
     "How far forward and backward clips reach past the diagonals."},
    {"distance.turn_speed", FIELD(turn_speed), 720, 10, 100000, "degrees/s",
     "The fastest that the capsule turns."},
    {"distance.turn_half_life", FIELD(turn_half_life), 0.12f, 0, 2, "s",
     "How fast it turns toward the stick, when it faces its movement."},
    {"distance.turn_angle", FIELD(turn_angle), 50, 46, 170, "degrees",
     "How far a standing body lags its facing before it steps round."},
    {"distance.turn_limit", FIELD(turn_limit), 110, 50, 175, "degrees",
     "How far it can lag before it is dragged round."},
    {"distance.crouched_turn_limit", FIELD(crouched_turn_limit), 85, 50, 175, "degrees",
     "How far a crouched body can lag before it is dragged round."},
    {"distance.break_delay", FIELD(break_delay), 6, 0, 600, "s",
     "The least idling before an idle break; 0 forbids them."},
    {"distance.landing_distance", FIELD(landing_distance), 2, 0, 20, "m",
     "How high over the ground the legs begin to reach for it."},
    {0},
};

static const Preset PRESETS[] = {{"root.turn_half_life", 0.12f}, {0}};

/// Scales the turning half-life in a crouch, where the head is far ahead of the axis and would be flung.
static const float CROUCHED_TURN_TIME = 1.8f;
static const float STANCE_TIME = 0.3f; ///< Seconds to crouch or stand up.

static bool create(void *setup, void *settings, const RigBinding *rig, const amble_allocator *allocator,
                   amble_error *error)
{
    (void)settings;
    DistanceClips *clips = setup;
    clips->curves = distance_curves_build(rig, allocator, error);
    return clips->curves && variant_table_build(&clips->clips, rig, allocator, error);
}

static FacingRule facing(const ModuleData *module, const Tick *tick)
{
    const DistanceSettings *settings = module->settings;
    if (tick->intent->facing != AMBLE_FACING_MOVEMENT)
        return (FacingRule){FACE_VIEW, .max_speed = settings->turn_speed};
    const float half_life = settings->turn_half_life * (tick->mover->crouched ? CROUCHED_TURN_TIME : 1);
    return (FacingRule){FACE_STICK, half_life, .max_speed = settings->turn_speed};
}

/// The root yaw offset: it accumulates while standing, is held through a start, and fades on the move.
static RootModes root_modes(const DistanceContext *context)
{
    const DistanceInstance *instance = context->instance;
    const DistanceState state = instance->machine.state;
    const DistanceSettings *settings = context->settings;
    RootModes modes = {.translation = OFFSET_RELEASE, .rotation = OFFSET_SPRING};
    if (state == DISTANCE_STOP || (state == DISTANCE_IDLE && context->turn_clip != NO_CLIP)) {
        modes.rotation = OFFSET_ACCUMULATE;
        modes.turn_limit = context->now->crouched ? settings->crouched_turn_limit : settings->turn_limit;
    } else if (state == DISTANCE_START) {
        modes.rotation = instance->start.turns ? OFFSET_ACCUMULATE : OFFSET_HOLD;
    } else if (state == DISTANCE_PIVOT && instance->pivot.turns) {
        modes.rotation = OFFSET_ACCUMULATE;
    }
    return modes;
}

/// Works out what this controller needs beyond the shared locomotion state.
static void observe(DistanceContext *context)
{
    const Tick *tick = context->tick;
    const LocomotionState *now = context->now;
    DistanceInstance *instance = context->instance;
    travel_direction_update(&instance->direction, now, tick->mover->yaw, context->settings->dead_zone);
    instance->stance_left = now->stance_changed ? STANCE_TIME : maximum(instance->stance_left - tick->dt, 0);
}

static PoseRef record(const ModuleData *module, const Tick *tick, Graph *graph, PostProcess *post)
{
    const DistanceClips *clips = module->setup;
    DistanceInstance *instance = module->cosmetic;
    const LocomotionState *now = &tick->locomotion->state;
    const Variants variants = variants_of_item(&clips->clips, now->item);
    DistanceContext context = {
        .settings = module->settings,
        .variants = variants,
        .clips = variants_in_turn(variants, tick->locomotion->variant),
        .curves = clips->curves,
        .now = now,
        .direction = &instance->direction,
        .instance = instance,
        .tick = tick,
        .graph = graph,
        .was_airborne = instance->machine.state >= DISTANCE_JUMP,
        .cycle_was_active = machine_weight(&instance->machine, DISTANCE_CYCLE) > 0,
    };
    context.stance = &context.clips->stances[now->crouched];
    context.turn_clip = choose_turn(&context);
    observe(&context);
    choose_gait(&context);
    if (!instance->machine.started) {
        instance->tracks[DISTANCE_CYCLE].player.clip = NO_CLIP;
        // A character that comes from another controller may be anywhere in its stride.
        const DistanceState on_ground = now->speed > 1 ? DISTANCE_CYCLE : DISTANCE_IDLE;
        machine_start(&instance->machine, &DISTANCE_MACHINE, &context,
                      tick_is_grounded(tick) ? on_ground : DISTANCE_FALL);
    }
    const PoseRef pose = machine_update(&instance->machine, &DISTANCE_MACHINE, &context, graph);

    post->root = root_modes(&context);
    request_stride_warp(&context, post);
    post->cadence = (Cadence){context.cadence, context.settings->stairs_rate};
    post->aim = (AimRequest){.target = strafes(&context) ? AIM_AT_VIEW : AIM_NOWHERE,
                             .chest_weight = now->facing == AMBLE_FACING_AIM};
    return add_landing(&context, pose);
}

static void draw_stop_point(const ModuleData *module, const Tick *tick)
{
    (void)module;
    const LocomotionState *now = &tick->locomotion->state;
    if (now->stop_distance == 0 || !tick_is_grounded(tick))
        return;
    const Vec3 lift = vec3_add(vec3_flat(tick->locomotion->mass.lag), vec3(0, 0.02f, 0));
    const uint32_t color = now->has_input ? COLOR_YELLOW : COLOR_RED;
    draw_line(tick, AMBLE_VIEW_TRAJECTORY, lift, vec3_add(now->stop_point, lift), color);
    draw_ring(tick, AMBLE_VIEW_TRAJECTORY, vec3_add(now->stop_point, lift), 0.15f, color);
}

static void validate(const ModuleData *module, Validator *validator)
{
    const DistanceInstance *instance = module->cosmetic;
    validate_index(validator, &instance->direction.root_cardinal, CARDINAL_COUNT);
    validate_index(validator, &instance->direction.capsule_cardinal, CARDINAL_COUNT);

    validate_machine(validator, &instance->machine, &DISTANCE_MACHINE, DISTANCE_TAKE_OFF);
    for (int state = 0; state < DISTANCE_TAKE_OFF; state++)
        validate_players(validator, &instance->tracks[state].player, 1);
    const Player *const never_empty[] = {
        &instance->tracks[DISTANCE_START].player, &instance->tracks[DISTANCE_STOP].player,
        &instance->tracks[DISTANCE_PIVOT].player, &instance->tracks[DISTANCE_APPROACH].player,
        &instance->idle_players[IDLE_TURN]};
    for (int i = 0; i < COUNT_OF(never_empty); i++)
        validate_index(validator, &never_empty[i]->clip, validator->clip_count);
    validate_sync_group(validator, &instance->sync_group);
    const StartParams *const params[] = {&instance->start, &instance->pivot};
    for (int i = 0; i < COUNT_OF(params); i++) {
        validate_index(validator, &params[i]->direction, CARDINAL_COUNT);
        validate_index(validator, &params[i]->gait, MOVE_GAITS);
        validate_flags(validator, &params[i]->turns, &params[i]->braking);
    }
    validate_index(validator, &instance->gait, MOVE_GAITS);
    validate_index(validator, &instance->jump_foot, SIDE_COUNT);

    validate_machine(validator, &instance->idle_machine, &IDLE_MACHINE, IDLE_STATES);
    validate_players(validator, instance->idle_players, IDLE_STATES);
    VALIDATE_ANY(validator, instance->breaks_taken);
    validate_players(validator, instance->landing.players, COUNT_OF(instance->landing.players));
}

static bool reload_state(const ModuleData *module, const Reload *reload)
{
    DistanceInstance *instance = module->cosmetic;
    const PlayerRun runs[] = {{instance->idle_players, IDLE_STATES},
                              {instance->landing.players, COUNT_OF(instance->landing.players)}};
    bool goes_on = reload_players(reload, runs, COUNT_OF(runs));
    for (int state = 0; state < DISTANCE_TAKE_OFF; state++) {
        Player *player = &instance->tracks[state].player;
        const float time = player->time;
        goes_on &= reload_player(reload, player) || machine_weight(&instance->machine, state) == 0;
        if (state == DISTANCE_START || state == DISTANCE_PIVOT)
            (state == DISTANCE_START ? &instance->start : &instance->pivot)->from += player->time - time;
    }
    reload_sync_group(reload, &instance->sync_group);
    return goes_on;
}

static const char *label(const void *setup, int number)
{
    (void)setup;
    const StateMachineDef *definition =
        number >= IDLE_MACHINE.first_label ? &IDLE_MACHINE : &DISTANCE_MACHINE;
    return number < LANDING_LABEL ? definition->states[number - definition->first_label].name
                                  : "landing recovery";
}

static void describe(const void *bytes, amble_state *out)
{
    const DistanceInstance *instance = bytes;
    if (instance->machine.state == DISTANCE_IDLE && instance->idle_machine.transition)
        machine_describe(&instance->idle_machine, &IDLE_MACHINE, out);
    else
        machine_describe(&instance->machine, &DISTANCE_MACHINE, out);
}

const Controller DISTANCE_CONTROLLER = {
    .module = {.name = "distance",
               .kind = MODULE_CONTROLLER,
               .settings = SETTINGS,
               .settings_size = sizeof(DistanceSettings),
               .setup_size = sizeof(DistanceClips),
               .cosmetic_size = sizeof(DistanceInstance),
               .create = create,
               .hooks = {[PHASE_POST_UPDATE] = draw_stop_point},
               .reload = reload_state,
               .validate = validate},
    .number = AMBLE_CONTROLLER_DISTANCE,
    .presets = PRESETS,
    .modify_movement = modify_movement_by_curves,
    .facing = facing,
    .record = record,
    .label = label,
    .describe = describe,
};
