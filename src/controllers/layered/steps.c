// The user's steps on the spot: for the end of a stop, for a quick stop, and as a dynamic transition, which
// puts back a locked foot that is out of place. Without them, foot IK makes its own corrective steps.
#include "controllers/additive.h"
#include "controllers/layered/instance.h"

static const float STEP_RATE = 1.5f;
static const float QUICK_STOP_RATE = 1.75f;
static const float LEAD_TIME = 0.15f;    ///< Seconds of the clip before the foot lifts, as the weight shifts.
static const float FADE_IN_TIME = 0.1f;  ///< Seconds.
static const float FADE_OUT_TIME = 0.2f; ///< Seconds.

// Foot IK takes over for a while if a montage hides a step, or if a step for each foot has not put them
// right.
static const float PAUSE_TIME = 1;  ///< Seconds.
static const float MOST_RECENT = 1; ///< No further step begins over this `recent_count`.
static const float RECENT_TIME = 4; ///< Seconds in which the count falls by one.

static void begin(const LayeredContext *context, StepClip clip, Side foot, float lead_time, float rate)
{
    StandingStep *step = &context->instance->standing.step;
    if (clip.clip == NO_CLIP)
        return;
    if (step->weight > 0)
        graph_inertialize(context->graph, FADE_OUT_TIME);
    step->player = (Player){clip.clip, maximum(clip.lift_time - lead_time, 0)};
    step->rate = rate;
    step->done_time = clip.done_time;
    step->foot = foot;
    step->is_playing = true;
}

bool stop_step_begin(const LayeredContext *context, Side foot)
{
    begin(context, context->stance->steps[foot], foot, 0, STEP_RATE);
    return context->stance->steps[foot].clip != NO_CLIP;
}

/// Whether the step has its foot up, and yet the last pose had it down.
static bool is_hidden(const LayeredContext *context, const StandingStep *step)
{
    const amble_pack *pack = context->graph->pack;
    const uint32_t curve = CURVE_CONTACT_LEFT + step->foot;
    return step->weight == 1 &&
           clip_curve(pack, &pack->clips[step->player.clip], curve, step->player.time) == 0 &&
           context->tick->locomotion->attributes.curves[curve] > 0.5f;
}

static void begin_transition(const LayeredContext *context, StandingStep *step, Side foot)
{
    if (step->recent_count > MOST_RECENT) {
        step->pause_left = PAUSE_TIME;
        return;
    }
    step->recent_count++;
    begin(context, context->stance->steps[foot], foot, LEAD_TIME, STEP_RATE);
}

static void update(const LayeredContext *context, StandingStep *step)
{
    const StateMachine *machine = &context->instance->machine;
    const bool is_idle = machine->state == LAYERED_IDLE;
    step->player.time = step->next_time;
    step->pause_left = maximum(step->pause_left - context->graph->dt, 0);
    step->recent_count = maximum(step->recent_count - context->graph->dt / RECENT_TIME, 0);
    if (is_idle && is_stepping(step) && is_hidden(context, step))
        step->pause_left = PAUSE_TIME;
    const bool has_ended =
        !is_stepping(step) && step->is_playing &&
        player_time_left(&step->player, context->graph->pack) <= FADE_OUT_TIME * step->rate;
    if (has_ended || step->pause_left > 0 || context->now->stance_changed ||
        (!is_idle && machine->state != LAYERED_STOP))
        step->is_playing = false;
    if (!is_idle)
        return;
    if (context->was_in_move) {
        const Side swinging = side_other(foot_down_within(&context->instance->blend_space, ABOUT_TO_LAND));
        begin(context, context->stance->quick_stops[swinging], swinging, 0, QUICK_STOP_RATE);
    }
    for (Side foot = SIDE_LEFT; foot < SIDE_COUNT; foot++)
        if (context->now->foot_misplaced[foot] && !is_stepping(step) && step->pause_left == 0)
            begin_transition(context, step, foot);
}

/// An additive leaves the feet's curves alone, but foot IK must lift and plant the feet as this clip does.
static PoseRef set_foot_curves(Graph *graph, PoseRef pose, const StandingStep *step)
{
    const Clip *clip = &graph->pack->clips[step->player.clip];
    for (uint32_t i = 0; i < clip->curves.count; i++) {
        const uint32_t curve = graph->pack->curves[clip->curves.first + i].index;
        if (graph->rig->foot_curves >> curve & 1)
            pose = graph_set_curve(graph, pose, (int)curve,
                                   clip_curve(graph->pack, clip, curve, step->next_time));
    }
    return pose;
}

PoseRef step_layer(const LayeredContext *context, PoseRef pose, PostProcess *post)
{
    Graph *graph = context->graph;
    const LayeredState state = context->instance->machine.state;
    StandingStep *step = &context->instance->standing.step;
    const StepClip *any = context->stance->quick_stops; // Steps stand in for these.
    if (any[SIDE_LEFT].clip == NO_CLIP && any[SIDE_RIGHT].clip == NO_CLIP && !step->is_playing &&
        step->weight == 0)
        return pose;
    update(context, step);
    for (Side foot = SIDE_LEFT; foot < SIDE_COUNT; foot++) {
        context->tick->locomotion->state.foot_misplaced[foot] = false;
        post->steps_by_clip[foot] = (state == LAYERED_IDLE || state == LAYERED_STOP) &&
                                    step->pause_left == 0 &&
                                    (is_stepping(step) || context->stance->steps[foot].done_time > 0);
    }
    if (!step->is_playing && step->weight == 0)
        return pose;
    step->weight = move_toward(step->weight, (float)step->is_playing,
                               graph->dt / (step->is_playing ? FADE_IN_TIME : FADE_OUT_TIME));
    step->next_time =
        clip_time(&graph->pack->clips[step->player.clip], step->player.time + step->rate * graph->dt);
    graph->label = STEP_LABEL;
    pose = additives_record(graph, pose, &(AdditivePart){&step->player, step->rate, 1}, 1,
                            smoothstep(step->weight));
    return step->is_playing ? set_foot_curves(graph, pose, step) : pose;
}
