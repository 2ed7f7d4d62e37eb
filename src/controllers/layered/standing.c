// Idling, stopping, changing stance and turning in place.
#include "controllers/layered/instance.h"

#include "controllers/turn.h"

static const float LAST_STEP_TIME = 0.3f; ///< Seconds that a stop lasts.
static const float STOP_DIP = 0.25f;      ///< The weight of the light landing additive in a runner's stop.

// The fraction of a stride before its landing at which a foot passes the other.
static const float WALK_PASSING = 0.22f;
static const float RUN_PASSING = 0.32f;

static const float SLOW_VIEW_RATE = 50 * DEGREES; ///< Per second. A turn waits for the view to slow to this.
static const float LONGEST_WAIT = 100;            ///< Seconds. The timer stops here.

PoseRef idle_blend(void *user, Graph *graph, int state)
{
    (void)state;
    const LayeredContext *context = user;
    PoseRef poses[2];
    for (int crouched = 0; crouched < 2; crouched++) {
        Player *idle = &context->instance->standing.idles[crouched];
        const int clip = context->clips->stances[crouched].idle;
        if (idle->clip != clip || idle->time == 0)
            player_swap(context, idle, clip)->time = tick_idle_start(context->tick, clip);
        poses[crouched] = graph_play(graph, idle, 1);
    }
    return graph_blend(graph, poses[0], poses[1], crouch_weight(context->instance));
}

/// The body stops on the foot that is ahead, which may still be in the air. Unless the user's step plays, a
/// runner's knees give a little.
void stop_begin(void *user, int state)
{
    (void)state;
    const LayeredContext *context = user;
    const BlendSpace *blend_space = &context->instance->blend_space;
    context->instance->standing.stop_foot =
        foot_down_within(blend_space, lerp(WALK_PASSING, RUN_PASSING, blend_space->run));
    const bool steps = stop_step_begin(context, side_other(context->instance->standing.stop_foot));
    if (!steps && blend_space->run > 0.5f && context->instance->flight.landing.weight == 0) {
        landing_begin(&context->instance->flight.landing, context->clips, STOP_DIP, 0);
        graph_inertialize(context->graph, LAST_STEP_TIME);
    }
}

/// One foot comes down at once and stays, and the other is kept off the ground until the idle has brought it
/// in. Foot placement then takes a further step if the first is far from its idle position.
PoseRef stop_feet(const LayeredContext *context, PoseRef pose)
{
    if (context->instance->machine.state != LAYERED_STOP)
        return pose;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        pose = graph_set_curve(context->graph, pose, CURVE_CONTACT_LEFT + (int)side,
                               side == (Side)context->instance->standing.stop_foot);
    return pose;
}

bool stop_is_over(const void *user)
{
    return ((const LayeredContext *)user)->instance->machine.time >= LAST_STEP_TIME;
}

void turn_or_stance_begin(void *user, int state)
{
    const LayeredContext *context = user;
    if (state == LAYERED_TURN)
        context->instance->standing.turn = (Player){context->turn_clip, 0};
    else
        context->instance->standing.stance = (Player){context->stance->entry, 0};
}

PoseRef stance_play(void *user, Graph *graph, int state)
{
    (void)state;
    return graph_play(graph, &((LayeredContext *)user)->instance->standing.stance, 1);
}

void turn_wait(LayeredContext *context)
{
    const LocomotionState *now = context->now;
    Standing *standing = &context->instance->standing;
    const bool waits = context->instance->machine.state == LAYERED_IDLE && !is_stepping(&standing->step) &&
                       fabsf(now->root_lag) > context->settings->turn_angle &&
                       fabsf(now->yaw_rate) < SLOW_VIEW_RATE;
    standing->turn_wait = waits ? minimum(standing->turn_wait + context->tick->dt, LONGEST_WAIT) : 0;
}

bool turn_is_due(const void *user)
{
    const LayeredContext *context = user;
    const LayeredSettings *settings = context->settings;
    const float angle = fabsf(context->now->root_lag);
    if (context->turn_clip == NO_CLIP || tick_forbids(context->tick, CURVE_MASK_TURN))
        return false;
    if (tick_holds_view(context->tick))
        return angle > settings->rotate_angle;
    if (context->now->squares_up)
        return angle > turn_in_place_angle(context->now, settings->turn_angle);
    return context->instance->standing.turn_wait >
           lerp(settings->least_turn_delay, settings->most_turn_delay, ramp(angle, settings->turn_angle, PI));
}

bool turn_is_over(const void *user)
{
    const LayeredContext *context = user;
    return fabsf(turn_yaw_left(context->graph->pack, context->instance->standing.turn)) < TURNED_WITHIN;
}

PoseRef turn_play(void *user, Graph *graph, int state)
{
    (void)state;
    const LayeredContext *context = user;
    Player *turn = &context->instance->standing.turn;
    const float rate = tick_holds_view(context->tick) ? tick_response(context->tick, RESPONSE_ROTATE_IN_PLACE,
                                                                      fabsf(context->now->yaw_rate) / DEGREES)
                                                      : context->settings->turn_rate;
    return graph_steer(graph, graph_play(graph, turn, rate),
                       turn_scale(graph->pack, *turn, context->now->root_lag), 0);
}
