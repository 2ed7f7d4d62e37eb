// Inside the idle stage: standing, idle breaks, changes of stance and turning on the spot.
#include "controllers/distance/state.h"

static const int BREAK_SPREAD = 10;     ///< Seconds over which neighbours' breaks differ.
static const float HURRIED_RATE = 2.2f; ///< Of a turn, when the body lags as far as it can.

static const StanceClips *stance_clips(const Pilot *pilot)
{
    return &pilot->clips->stances[pilot->facts->crouched];
}

static bool is_present(const Pilot *pilot)
{
    return pilot->state->machine.state == STAGE_IDLE;
}

int turn_clip(const Pilot *pilot)
{
    return stance_clips(pilot)->turns[pilot->facts->yaw_offset < 0 ? SIDE_LEFT : SIDE_RIGHT];
}

bool needs_turn(const void *user)
{
    const Pilot *pilot = user;
    return !pilot->facts->pushed && pilot->facts->speed == 0 &&
           fabsf(pilot->facts->yaw_offset) > pilot->settings->turn_angle && turn_clip(pilot) != NO_CLIP;
}

static bool has_turned(const void *user)
{
    const Pilot *pilot = user;
    const Player *turn = &pilot->state->rests[REST_TURN];
    return turn->time >= pilot->curves[turn->clip].turned;
}

static bool is_disturbed(const void *user)
{
    const Pilot *pilot = user;
    const Facts *facts = pilot->facts;
    const Slot *slots = pilot->body->slots;
    return facts->crouched || facts->facing == AMBLE_FACING_AIM || facts->item_changed ||
           !is_present(pilot) || slot_is_active(&slots[AMBLE_SLOT_FULL_BODY]) ||
           slot_is_active(&slots[AMBLE_SLOT_UPPER_BODY]);
}

/// The delay goes by the place, so that neighbours differ and yet a replay is the same.
static bool is_bored(const void *user)
{
    const Pilot *pilot = user;
    const Point place = pilot->tick->mover->position;
    const int64_t centimetres = (int64_t)(100 * fabs(place.x + place.z));
    const float delay = pilot->settings->break_delay;
    return delay > 0 && pilot->clips->break_count > 0 &&
           pilot->state->time_at_ease > delay + (float)(centimetres % BREAK_SPREAD);
}

static bool stance_changed(const void *user)
{
    return ((const Pilot *)user)->facts->stance_changed;
}

static bool has_stance_clip(const void *user)
{
    return stance_changed(user) && stance_clips(user)->entry != NO_CLIP;
}

static void enter(void *user, int rest)
{
    const Pilot *pilot = user;
    DistanceState *state = pilot->state;
    Player *player = &state->rests[rest];
    state->time_at_ease = 0;
    if (rest == REST_BREAK)
        *player =
            (Player){pilot->clips->breaks[state->breaks_taken++ % (uint32_t)pilot->clips->break_count], 0};
    else if (rest == REST_RECOVER)
        *player = state->rests[REST_TURN];
    else
        *player = (Player){rest == REST_TURN ? turn_clip(pilot) : stance_clips(pilot)->entry, 0};
}

static void stand(void *user, int rest)
{
    const Pilot *pilot = user;
    DistanceState *state = pilot->state;
    state->time_at_ease = is_disturbed(pilot) ? 0 : minimum(state->time_at_ease + pilot->tick->dt, 1e4f);
    if (state->rests[rest].clip == stance_clips(pilot)->idle)
        return;
    state->rests[rest] = (Player){stance_clips(pilot)->idle, 0};
    if (state->rest.time > pilot->tick->dt)
        graph_inertialize(pilot->graph, 2 * SWAP_TIME);
}

static PoseRef play(void *user, Graph *graph, int rest)
{
    return graph_play(graph, &((Pilot *)user)->state->rests[rest], 1);
}

static PoseRef turn(void *user, Graph *graph, int rest)
{
    const Pilot *pilot = user;
    const DistanceSettings *settings = pilot->settings;
    const float lag = ramp(fabsf(pilot->facts->yaw_offset), settings->turn_angle, settings->turn_limit);
    return graph_play(graph, &pilot->state->rests[rest], lerp(1, HURRIED_RATE, lag));
}

static float time_left(const void *user, int rest)
{
    const Pilot *pilot = user;
    return player_time_left(&pilot->state->rests[rest], pilot->graph->pack);
}

static const State RESTS[REST_COUNT] = {
    [REST_STAND] = {"idle", play, .update = stand},
    [REST_BREAK] = {"idle break", play, enter, .time_left = time_left},
    [REST_TURN] = {"turn", turn, .enter = enter},
    [REST_RECOVER] = {"turn recovery", play, enter, .time_left = time_left},
    [REST_STANCE] = {"stance change", play, enter, .time_left = time_left},
};

enum {
    ANY_REST = IN(REST_COUNT) - 1,
    ONE_SHOTS = IN(REST_BREAK) | IN(REST_RECOVER) | IN(REST_STANCE)
};

static const Rule RULES[] = {
    {ANY_REST, REST_STANCE, has_stance_clip, "the stance changed", .blend_time = 0.2f},
    {IN(REST_STANCE), REST_STANCE, has_stance_clip, "the stance changed back", 0.4f, .inertial = true},
    {ANY_REST, REST_STAND, stance_changed, "the stance changed", 0.4f, .inertial = true},
    {IN(REST_RECOVER), REST_TURN, needs_turn, "the body lags again", 0.2f, .inertial = true},
    {ANY_REST, REST_TURN, needs_turn, "the body lags the facing", .blend_time = 0.2f},
    {IN(REST_TURN), REST_RECOVER, has_turned, "the turn is complete", .blend_time = 0},
    {IN(REST_STAND), REST_BREAK, is_bored, "it has idled a while", .blend_time = 0.4f},
    {IN(REST_BREAK), REST_STAND, is_disturbed, "the break was disturbed", .blend_time = 0.3f},
    {ONE_SHOTS, REST_STAND, NULL, "the clip ended", 0.4f, .at_clip_end = true},
    {0},
};

const Chart REST_CHART = {RESTS, RULES, .first_label = STAGE_COUNT};

void idle_enter(void *user, int stage)
{
    (void)stage;
    const Pilot *pilot = user;
    machine_start(&pilot->state->rest, &REST_CHART, user, REST_STAND);
    pilot->state->time_at_ease = 0;
}

PoseRef idle_pose(void *user, Graph *graph, int stage)
{
    (void)stage;
    return machine_update(&((Pilot *)user)->state->rest, &REST_CHART, user, graph);
}
