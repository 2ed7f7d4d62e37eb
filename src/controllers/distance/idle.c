// The state machine inside the idle state: standing, idle breaks, changes of stance and turning in place.
#include "controllers/distance/instance.h"
#include "montage/montages.h"

#include "controllers/turn.h"

static const int BREAK_SPREAD = 10;          ///< Seconds over which neighbours' breaks differ.
static const float FASTEST_TURN_RATE = 2.2f; ///< A turn's play rate when the body lags as far as it can.

// The lag from which a turn in place is a half turn, and from which one takes over from a quarter turn.
static const float HALF_TURN_FROM = 130 * DEGREES;
static const float HALF_TURN_TAKES_OVER = 105 * DEGREES;

/// The lag once the capsule has reached the view, which a sudden turn of the view takes it some ticks to do.
static float coming_lag(const DistanceContext *context)
{
    const Tick *tick = context->tick;
    return context->now->root_lag +
           (strafes(context) ? wrap_angle(tick->intent->view_yaw - tick->mover->yaw) : 0);
}

static bool lags_by(const DistanceContext *context, float angle)
{
    return (context->now->root_lag > 0 ? 1.0f : -1.0f) * coming_lag(context) >= angle;
}

int choose_turn(const DistanceContext *context)
{
    const DistanceInstance *instance = context->instance;
    // A body that holds to a spinning view keeps up better by quarter turns.
    const bool may_take_over = instance->idle_machine.state == IDLE_TURN && !tick_holds_view(context->tick);
    const bool is_half = instance->machine.state == DISTANCE_IDLE &&
                         lags_by(context, may_take_over ? HALF_TURN_TAKES_OVER : HALF_TURN_FROM);
    return turn_in_place_clip(context->stance, context->now->root_lag, is_half ? 0 : INFINITY);
}

static bool is_half_turn(const DistanceContext *context, int clip)
{
    return clip == context->stance->half_turns[SIDE_LEFT] || clip == context->stance->half_turns[SIDE_RIGHT];
}

static bool is_half_turning(const DistanceContext *context)
{
    const DistanceInstance *instance = context->instance;
    return instance->idle_machine.state == IDLE_TURN &&
           is_half_turn(context, instance->idle_players[IDLE_TURN].clip);
}

bool needs_turn(const void *user)
{
    const DistanceContext *context = user;
    return !context->now->has_input && context->now->speed == 0 &&
           fabsf(context->now->root_lag) > turn_in_place_angle(context->now, context->settings->turn_angle) &&
           context->turn_clip != NO_CLIP && !tick_forbids(context->tick, CURVE_MASK_TURN);
}

static bool needs_half_turn(const void *user)
{
    const DistanceContext *context = user;
    return needs_turn(context) && is_half_turn(context, context->turn_clip) && !is_half_turning(context);
}

static bool has_turned(const void *user)
{
    const DistanceContext *context = user;
    const Player *turn = &context->instance->idle_players[IDLE_TURN];
    return turn->time >= context->curves[turn->clip].turn_end_time;
}

static bool break_is_blocked(const void *user)
{
    const DistanceContext *context = user;
    const LocomotionState *now = context->now;

    return now->crouched || now->facing == AMBLE_FACING_AIM || now->item_changed ||
           context->instance->machine.state != DISTANCE_IDLE || context->tick->montages->busy_slots != 0;
}

/// The delay depends on the position, so that neighbours differ and yet a replay is the same.
static bool break_is_due(const void *user)
{
    const DistanceContext *context = user;
    const Point position = context->tick->mover->position;
    const double metres = fabs(position.x + position.z);
    const int64_t centimetres = metres < 1e15 ? (int64_t)(100 * metres) : 0;
    const float delay = context->settings->break_delay;
    return delay > 0 && context->clips->break_count > 0 &&
           context->instance->idle_time > delay + (float)(centimetres % BREAK_SPREAD);
}

static bool stance_changed(const void *user)
{
    return ((const DistanceContext *)user)->now->stance_changed;
}

static bool has_stance_clip(const void *user)
{
    return stance_changed(user) && ((const DistanceContext *)user)->stance->entry != NO_CLIP;
}

static void enter(void *user, int state)
{
    const DistanceContext *context = user;
    DistanceInstance *instance = context->instance;
    Player *player = &instance->idle_players[state];
    instance->idle_time = 0;
    if (state == IDLE_BREAK)
        *player = (Player){
            context->clips->breaks[instance->breaks_taken++ % (uint32_t)context->clips->break_count], 0};
    else if (state == IDLE_RECOVER)
        *player = instance->idle_players[IDLE_TURN];
    else
        *player = (Player){state == IDLE_TURN ? context->turn_clip : context->stance->entry, 0};
}

static void idle_update(void *user, int state)
{
    const DistanceContext *context = user;
    DistanceInstance *instance = context->instance;
    instance->idle_time =
        break_is_blocked(context) ? 0 : minimum(instance->idle_time + context->tick->dt, 1e4f);
    Player *player = &instance->idle_players[state];
    const bool swaps = player->clip != context->stance->idle;
    if (swaps || player->time == 0)
        *player = (Player){context->stance->idle, tick_idle_start(context->tick, context->stance->idle)};
    if (swaps && instance->idle_machine.time > context->tick->dt)
        graph_inertialize(context->graph, 2 * SWAP_TIME);
}

static PoseRef play(void *user, Graph *graph, int state)
{
    return graph_play(graph, &((DistanceContext *)user)->instance->idle_players[state], 1);
}

static PoseRef turn(void *user, Graph *graph, int state)
{
    const DistanceContext *context = user;
    const DistanceSettings *settings = context->settings;
    const float lag = ramp(fabsf(context->now->root_lag), settings->turn_angle, settings->turn_limit);
    Player *player = &context->instance->idle_players[state];
    const PoseRef pose = graph_play(graph, player, lerp(1, FASTEST_TURN_RATE, lag));
    // A quarter turn leaves too little over to matter, but a half turn could go far past the facing.
    if (!is_half_turn(context, player->clip))
        return pose;
    return graph_steer(graph, pose, turn_scale(graph->pack, *player, coming_lag(context)), 0);
}

static float time_left(const void *user, int state)
{
    const DistanceContext *context = user;
    return player_time_left(&context->instance->idle_players[state], context->graph->pack);
}

static const State STATES[IDLE_STATES] = {
    [IDLE_STAND] = {"idle", play, .update = idle_update},
    [IDLE_BREAK] = {"idle break", play, enter, .time_left = time_left},
    [IDLE_TURN] = {"turn", turn, .enter = enter},
    [IDLE_RECOVER] = {"turn recovery", play, enter, .time_left = time_left},
    [IDLE_STANCE] = {"stance change", play, enter, .time_left = time_left},
};

enum {
    ANY_IDLE = IN(IDLE_STATES) - 1,
    ONE_SHOTS = IN(IDLE_BREAK) | IN(IDLE_RECOVER) | IN(IDLE_STANCE)
};

static const Transition TRANSITIONS[] = {
    {ANY_IDLE, IDLE_STANCE, has_stance_clip, "the stance changed", .blend_time = 0.2f},
    {IN(IDLE_STANCE), IDLE_STANCE, has_stance_clip, "the stance changed back", 0.4f, .inertial = true},
    {ANY_IDLE, IDLE_STAND, stance_changed, "the stance changed", 0.4f, .inertial = true},
    {IN(IDLE_RECOVER), IDLE_TURN, needs_turn, "the body lags again", 0.2f, .inertial = true},
    {ANY_IDLE, IDLE_TURN, needs_turn, "the body lags the facing", .blend_time = 0.2f},
    {IN(IDLE_TURN), IDLE_TURN, needs_half_turn, "the body lags far behind", 0.2f, .inertial = true},
    {IN(IDLE_TURN), IDLE_RECOVER, has_turned, "the turn is complete", .blend_time = 0},
    {IN(IDLE_STAND), IDLE_BREAK, break_is_due, "it has idled a while", .blend_time = 0.4f},
    {IN(IDLE_BREAK), IDLE_STAND, break_is_blocked, "the break was disturbed", .blend_time = 0.3f},
    {ONE_SHOTS, IDLE_STAND, NULL, "the clip ended", 0.4f, .at_clip_end = true},
    {0},
};

const StateMachineDef IDLE_MACHINE = {STATES, TRANSITIONS, .first_label = DISTANCE_STATES};

void idle_enter(void *user, int state)
{
    (void)state;
    const DistanceContext *context = user;
    machine_start(&context->instance->idle_machine, &IDLE_MACHINE, user, IDLE_STAND);
    context->instance->idle_time = 0;
}

PoseRef idle_pose(void *user, Graph *graph, int state)
{
    (void)state;
    return machine_update(&((DistanceContext *)user)->instance->idle_machine, &IDLE_MACHINE, user, graph);
}
