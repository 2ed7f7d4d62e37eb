// The controller's hooks, and what it asks of the body.
#include "controllers/layered/state.h"

#define FIELD(name) offsetof(LayeredSettings, name)

const Setting layered_setting_table[] = {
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
     "The share of lean.angle that is added as a run starts or reverses."},
    {"layered.turn_angle", FIELD(turn_angle), 45, 20, 170, "degrees",
     "How far a standing body lags the view before it means to turn."},
    {"layered.least_turn_delay", FIELD(least_turn_delay), 0, 0, 60, "s",
     "How long it then waits, at that angle."},
    {"layered.most_turn_delay", FIELD(most_turn_delay), 0.75f, 0, 60, "s",
     "How long it waits for a half turn."},
    {"layered.turn_rate", FIELD(turn_rate), 1.2f, 0.2f, 4, "", "The play rate of such a turn."},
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

static const char *const HINT_NAMES[HINT_COUNT] = {"hips.bias", "mask.aim", "mask.sprint", "mask.landing"};

static const float STANCE_HALF_LIFE = 0.11f;
static const float FASTEST_CATCH_UP = 500 * DEGREES; ///< In a second, of a body that lags its capsule.
static const float SLOWEST_CATCH_UP = 5;             ///< As a rate of easing.
static const float ITEM_SWAP_TIME = 0.3f;

static bool prepare(void *setup, const Puppet *puppet, const amble_allocator *allocator, amble_error *error)
{
    Wardrobe *wardrobe = setup;
    for (Hint hint = 0; hint < HINT_COUNT; hint++)
        wardrobe->hints[hint] = pack_curve_index(puppet->pack, HINT_NAMES[hint]);
    return variant_table_build(&wardrobe->clips, puppet, allocator, error);
}

static void release(void *setup, const amble_allocator *allocator)
{
    variant_table_destroy(&((Wardrobe *)setup)->clips, allocator);
}

static void tune(const Control *control, MoverSettings *settings, MoverIntent *intent)
{
    capsule_tune(&((LayeredState *)control->state)->steering, control->settings, control->tick, settings,
                 intent);
}

static float face(const Control *control)
{
    return capsule_face(&((LayeredState *)control->state)->steering, control->settings, control->tick);
}

/// A standing body turns only by its clips. Any other turns with the capsule, and eases to its yaw offset.
static PoseRef turn_body(const Mixer *mixer, PoseRef pose, RootModes *modes)
{
    const Tick *tick = mixer->tick;
    const LayeredState *state = mixer->state;
    *modes = (RootModes){.translation = OFFSET_RELEASE, .rotation = OFFSET_ACCUMULATE};
    const bool moves = state->machine.state == ACTIVITY_MOVE;
    if (tick->dt == 0 ||
        (!moves && (tick_is_grounded(tick) || (mixer->now->speed == 0 && !tick_holds_view(tick))))) {
        modes->turn_limit = turn_limit(mixer);
        return pose;
    }
    const float angle = mixer->now->travel_angle;
    const Tread tread = mixer->now->crouched ? TREAD_CROUCH : mixer->now->runs ? TREAD_RUN : TREAD_WALK;
    // A cycle that was made for the diagonal needs no help from the body.
    const bool offsets = moves && tick->intent->facing == AMBLE_FACING_VIEW &&
                         !has_diagonal(&mixer->clips->treads[tread], diagonal_at(angle));
    const float wanted =
        offsets ? mixer->settings->yaw_offset * hips_yaw_offset(&state->striding.hips, angle) : 0;
    const float gap = wrap_angle(wanted - mixer->body->root.yaw);
    const float turn = ease(0, gap, maximum(turning_ease(mixer->settings, tick), SLOWEST_CATCH_UP), tick->dt);
    const float limited = move_toward(0, turn, FASTEST_CATCH_UP * tick->dt);
    return graph_steer(mixer->graph, pose, 0, (tick->travel->turn + limited) / maximum(tick->dt, 1e-6f));
}

static AimWish aim(const Mixer *mixer)
{
    const uint32_t facing = mixer->tick->intent->facing;
    return (AimWish){.target = facing == AMBLE_FACING_MOVEMENT ? AIM_ALONG_STICK : AIM_AT_VIEW,
                     .firmness = facing == AMBLE_FACING_AIM,
                     .mask = mixer->now->hints[HINT_MASK_AIM]};
}

/// A character that comes from another controller may be anywhere in its stride.
static void begin(Mixer *mixer)
{
    const Activity on_ground = mixer->now->should_move ? ACTIVITY_MOVE : ACTIVITY_IDLE;
    mixer->state->crouch.value = mixer->now->crouched;
    machine_start(&mixer->state->machine, &ACTIVITY_CHART, mixer,
                  tick_is_grounded(mixer->tick) ? on_ground : ACTIVITY_FALL);
}

static PoseRef record(const Control *control, Graph *graph, Wishes *wishes)
{
    const Wardrobe *wardrobe = control->setup;
    LayeredState *state = control->state;
    if (state->essentials.known && state->essentials.item != control->body->item)
        graph_inertialize(graph, ITEM_SWAP_TIME);
    essentials_gather(&state->essentials, control);
    const Variants variants = variants_of_item(&wardrobe->clips, state->essentials.item);
    Mixer mixer = {
        .settings = control->settings,
        .variants = variants,
        .clips = variants_in_turn(variants, control->body->variant_turn),
        .now = &state->essentials,
        .state = state,
        .body = control->body,
        .tick = control->tick,
        .graph = graph,
        .was_moving = machine_weight(&state->machine, ACTIVITY_MOVE) > 0,
    };
    if (!state->machine.started)
        begin(&mixer);
    // The poses of flight are upright, so a crouch is taken up again after the landing.
    spring_update(&state->crouch, mixer.now->crouched && tick_is_grounded(control->tick),
                  spring_step(STANCE_HALF_LIFE, graph->dt));
    turn_wait(&mixer);
    flight_update(&mixer);
    const PoseRef pose = machine_update(&state->machine, &ACTIVITY_CHART, &mixer, graph);

    wishes->stride = machine_weight(&state->machine, ACTIVITY_MOVE);
    wishes->aim = aim(&mixer);
    if (!tick_is_grounded(control->tick))
        wishes->lean = air_lean(&mixer);
    else if (state->machine.state == ACTIVITY_MOVE || state->machine.state == ACTIVITY_STOP)
        wishes->lean = move_lean(&mixer);
    return turn_body(&mixer, landing_layer(&mixer, stop_feet(&mixer, pose)), &wishes->root);
}

static const char *label(const void *setup, int number)
{
    (void)setup;
    return number < ACTIVITY_COUNT ? ACTIVITY_CHART.states[number].name : "landing";
}

static void describe(const void *state, amble_state *out)
{
    machine_describe(&((const LayeredState *)state)->machine, &ACTIVITY_CHART, out);
}

const Controller LAYERED_CONTROLLER = {
    .setup_size = sizeof(Wardrobe),
    .state_size = sizeof(LayeredState),
    .prepare = prepare,
    .release = release,
    .tune = tune,
    .face = face,
    .record = record,
    .audit = layered_audit,
    .label = label,
    .describe = describe,
    .presets = PRESETS,
};
