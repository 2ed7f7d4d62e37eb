// The matching controller's descriptor, and the steering and warping of each layer of the blend stack.
#include "controllers/matching/instance.h"

#include "controllers/warping.h"
#include "locomotion/movement_curves.h"
#include "module/reload.h"

#define FIELD(name) offsetof(MatchingSettings, name)

static const Setting SETTINGS[] = {
    {"matching.search_interval", FIELD(search_interval), 0.1f, 0, 2, "s",
     "Time between searches while the input holds."},
    {"matching.blend_time", FIELD(blend_time), 0.25f, 0.05f, 1, "s", "How long a new clip takes to fade in."},
    {"matching.jump_blend_time", FIELD(jump_blend_time), 0.15f, 0.05f, 1, "s",
     "The blend time while rising from a jump."},
    {"matching.fall_blend_time", FIELD(fall_blend_time), 0.4f, 0.05f, 1, "s",
     "The blend time for the rest of a flight."},
    {"matching.landing_blend_time", FIELD(landing_blend_time), 0.2f, 0.05f, 1, "s",
     "The blend time on touching down."},
    {"matching.sparse", FIELD(sparse), 0, 0, 1, "",
     "1 searches only the few frames that the baker chose to stand for the rest."},
    {"matching.turn_in_place_angle", FIELD(turn_in_place_angle), 50, 10, 180, "degrees",
     "How far a resting body lets the capsule turn before it steps round."},
    {"matching.heavy_landing_speed", FIELD(heavy_landing_speed), 7, 0, 200, "m/s",
     "The fall from which a landing is heavy."},
    {"matching.continuing_bias", FIELD(continuing_bias), 1, 0, 100, "",
     "Scales the continuing pose bias. More gives fewer jumps and a looser fit."},
    {"matching.fact_bias", FIELD(fact_bias), 0.5f, 0, 1000, "",
     "What a frame costs for each of the game's facts that holds and that it is not tagged with."},
    {"matching.slowest_rate", FIELD(slowest_rate), 0.85f, 0.1f, 1, "", "The least play rate."},
    {"matching.fastest_rate", FIELD(fastest_rate), 1.15f, 1, 4, "", "The greatest play rate."},
    {"matching.stairs_rate", FIELD(stairs_rate), 1.5f, 1, 3, "",
     "How much quicker and shorter steps are on stairs; less so on ramps."},
    {"matching.root_motion", FIELD(root_motion), 0, 0, 1, "",
     "1 lets the clips move the capsule on the ground: truer steps, and a slower answer to the stick."},
    {"matching.lean", FIELD(lean), 1, 0, 1, "",
     "How much of the lean that balance needs is added to the clips' own."},
    {"matching.turn_half_life", FIELD(turn_half_life), 0.13f, 0, 2, "s",
     "How fast the capsule turns toward the stick."},
    {"matching.steering_time", FIELD(steering_time), 0.25f, 0.05f, 10, "s",
     "How long steering takes to make up the turn that a clip lacks."},
    {"matching.steering_limit", FIELD(steering_limit), 240, 0, 3600, "degrees/s",
     "The most turning that steering adds to a clip on the ground."},
    {"matching.warp_limit", FIELD(warp_limit), 45, 0, 90, "degrees",
     "How far a stride may be turned from the clip's own."},
    {0},
};

static const float STEERING_HORIZON = 0.5f;   ///< Seconds ahead at which steering aims to face the right way.
static const float LEAST_TURN = 20 * DEGREES; ///< A clip that turns less is not scaled.
static const float RATE_HALF_LIFE = 0.08f;    ///< Seconds.
static const float WARP_HALF_LIFE = 0.12f;    ///< Seconds.
/// m/s. Planted feet must not swivel, so a still clip is not steered.
static const float STEERED_FROM = 0.1f;
static const float STEERED_FULLY = 0.6f;

static const float VIEW_TURN_LIMIT = 70 * DEGREES; ///< When aiming, and in first person.
/// The root yaw offset at which a standing body stops aiming.
static const float WIDEST_LOOK = 115 * DEGREES;
static const float SLOWEST_ROOT_MOTION = 0.2f; ///< m/s. The mover brakes the last of a stop, so that it ends.
static const float ROOT_MOTION_WINDOW = 1.0f / 30; ///< Seconds over which root motion's speed is measured.

static const Preset PRESETS[] = {
    {"aim.dead_blending", 1}, {"aim.on_time", 0.4f}, {"aim.off_time", 1}, {"root.correction", 0.15f}, {0}};

static FacingRule facing(const ModuleData *module, const Tick *tick)
{
    const MatchingSettings *settings = module->settings;
    if (tick->intent->facing != AMBLE_FACING_MOVEMENT)
        return (FacingRule){FACE_VIEW, .max_speed = INFINITY};
    return (FacingRule){FACE_STICK, settings->turn_half_life, .max_speed = INFINITY};
}

static MatchingContext context_of(const ModuleData *module, const Tick *tick)
{
    return (MatchingContext){module->settings,         module->setup,       module->cosmetic, tick,
                             &tick->locomotion->state, facing(module, tick)};
}

static bool create(void *setup, void *settings, const RigBinding *rig, const amble_allocator *allocator,
                   amble_error *error)
{
    (void)settings;
    const RigBinding *source = rig_of_keys(rig);
    return database_set_build(setup, source, allocator, error) &&
           database_set_add_items(setup, source, allocator, error) &&
           database_set_add_tagged(setup, source, allocator, error);
}

/// Scales the turn that the clip is about to make, and makes up the rest at a steady rate.
static PoseRef steer(const MatchingContext *context, Graph *graph, const StackLayer *layer, PoseRef pose,
                     float wanted_turn)
{
    const Tick *tick = context->tick;
    const float time = layer->player.time;
    const Root ahead = clip_root_step(graph->pack, matching_clip(context, layer), time,
                                      time + STEERING_HORIZON * layer->rate);
    const float wanted = ahead.yaw + wrap_angle(wanted_turn - ahead.yaw);
    const float turning = ramp(fabsf(ahead.yaw), LEAST_TURN / 2, LEAST_TURN);
    const float scale = turning > 0 ? lerp(1, clamp(wanted / ahead.yaw, 0.5f, 1.5f), turning) : 1;
    const float speed = vec3_length(vec3_flat(ahead.position)) / STEERING_HORIZON / tick->rig->metrics.size;
    const float weight = tick_is_grounded(tick) ? ramp(speed, STEERED_FROM, STEERED_FULLY) : 1;
    const float time_left = maximum(context->settings->steering_time, tick->dt);
    const float most = tick_is_grounded(tick) ? context->settings->steering_limit : INFINITY;
    return graph_steer(graph, pose, scale,
                       weight * clamp((wanted - scale * ahead.yaw) / time_left, -most, most));
}

static bool uses_root_motion(const void *settings)
{
    return ((const MatchingSettings *)settings)->root_motion != 0;
}

static bool root_motion_velocity(const ModuleData *module, const Tick *tick, Vec3 *velocity)
{
    const MatchingContext context = context_of(module, tick);
    const BlendStack *stack = &context.instance->stack;
    if (!tick_is_grounded(tick))
        return false;
    Vec3 step = VEC3_ZERO;
    for (const StackLayer *layer = stack->layers; layer < stack->layers + stack->count; layer++) {
        const float time = layer->player.time;
        const Root own = clip_root_step(tick->rig->pack, matching_clip(&context, layer), time,
                                        time + ROOT_MOTION_WINDOW * layer->rate);
        step = vec3_lerp(step, vec3_turn(vec3_flat(own.position), layer->warp.value), layer_fade(layer));
    }
    const float yaw = visible_root(&tick->locomotion->root, tick).yaw;
    *velocity = vec3_scale(vec3_turn(step, yaw), (1 + tick->locomotion->stride.stretch) / ROOT_MOTION_WINDOW);
    return (context.instance->search.conditions & FACT_MOVING) ||
           vec3_length(*velocity) > SLOWEST_ROOT_MOTION;
}

static void request_post_process(const MatchingContext *context, PostProcess *post)
{
    const Tick *tick = context->tick;
    const BlendStack *stack = &context->instance->stack;
    const bool aiming = tick->intent->facing == AMBLE_FACING_AIM;
    post->root = (RootModes){
        .translation = tick_is_grounded(tick) ? OFFSET_INTERPOLATE : OFFSET_RELEASE,
        .rotation = stack->count ? OFFSET_ACCUMULATE : OFFSET_RELEASE,
        .turn_limit = tick_holds_view(tick) ? VIEW_TURN_LIMIT : 0,
    };
    for (int i = 0; i < stack->count; i++)
        post->stride_weight = maximum(post->stride_weight, stack->layers[i].stride);

    post->stride_weight = maximum(post->stride_weight, ramp(fabsf(tick->locomotion->balance.hurry), 0, 0.1f));
    // Without stride warping, the play rate would be fitted back to the clip's own.
    if (tick->locomotion->balance.tempo != 0)
        post->stride_weight = maximum(post->stride_weight, tick->locomotion->attributes.looping);
    const StackLayer *top = matching_top(context);
    if (top)
        post->cadence.steps =
            top->wanted_rate * sync_cadence(tick->rig, matching_clip(context, top), top->player.time);
    post->cadence.quickening = context->settings->stairs_rate;
    post->lean_cut = 1 - context->settings->lean;

    const bool moving = context->instance->search.conditions & FACT_MOVING;
    const float widest = moving ? PI : WIDEST_LOOK;
    if (tick->intent->facing != AMBLE_FACING_MOVEMENT && fabsf(tick->locomotion->root.yaw) <= widest)
        post->aim = (AimRequest){.target = AIM_AT_VIEW, .chest_weight = aiming};
}

static PoseRef record(const ModuleData *module, const Tick *tick, Graph *graph, PostProcess *post)
{
    const MatchingContext context = context_of(module, tick);
    BlendStack *stack = &context.instance->stack;
    if (stack->count == 0)
        matching_select(&context);
    stack_advance(stack, tick->dt);

    const float root_yaw = tick->mover->yaw - tick->moved->yaw_delta + tick->locomotion->root.yaw;
    const float wanted_turn = matching_predict_turn(&context, root_yaw, STEERING_HORIZON);
    PoseRef result = REST_POSE;
    for (StackLayer *layer = stack->layers; layer < stack->layers + stack->count; layer++) {
        layer->rate = lerp(matching_rate(&context, layer), layer->rate, decay(RATE_HALF_LIFE, tick->dt));
        spring_update(&layer->warp, layer->wanted_warp * clip_warp_weight(tick->rig, layer->player),
                      spring_step(WARP_HALF_LIFE, tick->dt));
        graph->label = (uint8_t)layer->database;
        PoseRef pose = graph_play(graph, &layer->player, layer->rate);
        pose = graph_orient(graph, pose, layer->warp.value);
        result =
            graph_blend(graph, result, steer(&context, graph, layer, pose, wanted_turn), layer_fade(layer));
    }
    request_post_process(&context, post);
    return result;
}

static void post_update(const ModuleData *module, const Tick *tick)
{
    const MatchingContext context = context_of(module, tick);
    if (tick->action->is_active)
        return;
    matching_update_timers(&context);
    matching_select(&context);
    matching_draw_trajectory(&context);
}

static void validate(const ModuleData *module, Validator *validator)
{
    const MatchingInstance *instance = module->cosmetic;
    const int database_count = validator->pack->plan.database_count;
    validate_index(validator, &instance->stack.count, STACK_CAPACITY + 1);
    for (int i = 0; i < STACK_CAPACITY; i++) {
        validate_index(validator, &instance->stack.layers[i].player.clip, validator->clip_count);
        validate_index(validator, &instance->stack.layers[i].database, database_count);
    }
    validate_flags(validator, &instance->covered, &instance->was_landing);

    const Search *search = &instance->search;
    VALIDATE_ANY(validator, search->conditions);
    validate_index(validator, &search->interrupt, AMBLE_INTERRUPT_ALWAYS + 1);
    VALIDATE_ANY(validator, search->choice);
    validate_index(validator, &search->scope.item, MAX_ITEMS);
    VALIDATE_ANY(validator, search->scope.facts);
    validate_index(validator, &search->scope.density, DENSITY_COUNT);
    validate_index(validator, &search->scope.exclusion_count, STACK_CAPACITY + 1);
    for (int i = 0; i < MAX_EXCLUSIONS; i++)
        validate_index(validator, &search->scope.exclusions[i].clip, validator->clip_count);
    validate_index(validator, &search->continuing.database, database_count);
    validate_clip(validator, &search->continuing.clip);
    VALIDATE_ANY(validator, search->continuing.cost);
    VALIDATE_ANY(validator, search->queries_made);
}

static int database_named(const SearchPlan *plan, const char *name)
{
    for (int database = 0; database < plan->database_count; database++)
        if (strcmp(plan->databases[database].name, name) == 0)
            return database;
    return -1;
}

/// The last search is kept only for what it was asked. What it found was of the old pack.
static bool reload_state(const ModuleData *module, const Reload *reload)
{
    MatchingInstance *instance = module->cosmetic;
    Search *search = &instance->search;
    const Search last = *search;
    memset(search, 0, sizeof *search);
    search->conditions = last.conditions;
    search->age = last.age;
    search->scope.item = reload_or_default(reload, FIELD_ITEM, last.scope.item);
    search->continuing = (Candidate){.clip = NO_CLIP, .cost = INFINITY};
    const BlendStack old = instance->stack;
    instance->stack = (BlendStack){.count = old.count};
    for (int i = 0; i < old.count; i++) {
        StackLayer *layer = &instance->stack.layers[i];
        *layer = old.layers[i];
        layer->database =
            database_named(&reload->to->pack->plan, reload->from->pack->plan.databases[layer->database].name);
        if (layer->database < 0 || !reload_player(reload, &layer->player))
            return false;
    }
    return true;
}

static const char *label(const void *setup, int database)
{
    const DatabaseSet *databases = setup;
    return database < databases->pack->plan.database_count ? database_rule(databases, database)->name : "";
}

const Controller MATCHING_CONTROLLER = {
    .module = {.name = "matching",
               .kind = MODULE_CONTROLLER,
               .settings = SETTINGS,
               .settings_size = sizeof(MatchingSettings),
               .setup_size = sizeof(DatabaseSet),
               .cosmetic_size = sizeof(MatchingInstance),
               .create = create,
               .hooks = {[PHASE_POST_UPDATE] = post_update},
               .reload = reload_state,
               .validate = validate},
    .number = AMBLE_CONTROLLER_MATCHING,
    .presets = PRESETS,
    .shares_setup = true,
    .modify_movement = modify_movement_by_curves,
    .uses_root_motion = uses_root_motion,
    .root_motion_velocity = root_motion_velocity,
    .facing = facing,
    .record = record,
    .label = label,
};
