// Starts, cycles, stops and pivots: which clip each plays, and at what time.
#include "controllers/distance/instance.h"

/// When a run is slower than its clip, the play rate drops by this fraction of the difference.
static const float RUN_RATE_FRACTION = 0.3f;
static const float GAIT_HYSTERESIS = 1.1f;    ///< Another gait must suit the speed better by this factor.
static const float SLOWEST_PIVOT_WARP = 0.7f; ///< m/s. As a velocity reverses, it points every way in turn.
static const float HALF_TURN_FROM = 160 * DEGREES;
static const float STEERING_TIME = 0.25f; ///< Seconds in which steering makes up a clip's missing turn.

// A start's first step is matched by play rate alone. Stride warping then fades in. Both are in seconds.
static const float STRIDE_DELAY = 0.15f;
static const float STRIDE_FADE = 0.2f;
static const float LATER_SLOWEST_RATE = 0.6f; ///< The least play rate once stride warping is in.

static const PlayRates START_RATES = {0.2f, 2.2f};
static const PlayRates PIVOT_RATES = {0.7f, 1.6f};

static const float STRIDE_HALF_LIFE = 0.07f; ///< Seconds.
static const float WALL_STRIDE = 0.5f;       ///< The weight of stride warping against a wall.
static const float PIVOT_SWAP_TIME = 0.2f;   ///< Seconds for which a pivot may still change its clip.

static const GaitClips *gait_clips(const DistanceContext *context)
{
    return &context->clips->gaits[context->instance->gait];
}

/// Whether a clip is among those for one of the gait's cycles.
static bool is_variant(const DistanceContext *context, int cycle, int clip)
{
    return variants_cycle(context->variants, context->instance->gait, cycle, 0, clip)->clip == clip;
}

/// The index of the cycle to play: a cardinal's, or a diagonal's if there is a clip for it.
static int cycle_direction(const DistanceContext *context)
{
    if (!strafes(context))
        return CARDINAL_FORWARD;
    const int cardinal = (int)context->direction->capsule_cardinal;
    const float angle = wrap_angle(context->direction->velocity_angle - context->now->root_lag);
    const int diagonal = diagonal_at(angle);
    if (!has_diagonal(gait_clips(context), diagonal))
        return cardinal;
    const bool is_playing =
        is_variant(context, diagonal, context->instance->tracks[DISTANCE_CYCLE].player.clip);
    const float reach = PI / 8 + (is_playing ? context->settings->dead_zone / 2 : 0);
    return fabsf(fabsf(fabsf(angle) - PI / 2) - PI / 4) < reach ? diagonal : cardinal;
}

void choose_gait(DistanceContext *context)
{
    const LocomotionState *now = context->now;
    const MoveGait before = context->instance->gait;
    if (now->crouched) {
        context->instance->gait = MOVE_CROUCH;
        return;
    }
    if (!now->has_input && before != MOVE_CROUCH && context->instance->machine.started)
        return;
    const float speed = maximum(now->wanted_speed, now->speed);
    const int direction = strafes(context) ? (int)context->direction->capsule_cardinal : CARDINAL_FORWARD;
    const MoveGait fastest = direction == CARDINAL_FORWARD && !tick_forbids(context->tick, CURVE_MASK_SPRINT)
                                 ? MOVE_SPRINT
                                 : MOVE_RUN;
    float best = INFINITY;
    for (MoveGait gait = MOVE_WALK; gait <= fastest; gait++) {
        const Cycle *cycle = variants_cycle(context->variants, gait, CARDINAL_FORWARD, speed, NO_CLIP);
        float cost = cycle_speed_ratio(cycle, speed);
        // The user's own strafe may have a speed that is unlike its gait's.
        if (direction != CARDINAL_FORWARD) {
            cycle = variants_cycle(context->variants, gait, direction, speed, NO_CLIP);
            if (cycle->clip != NO_CLIP && !cycle->is_generated)
                cost = minimum(cost, cycle_speed_ratio(cycle, speed) / GAIT_HYSTERESIS);
        }
        cost *= gait == before ? 1 : GAIT_HYSTERESIS;
        if (cost < best) {
            best = cost;
            context->instance->gait = gait;
        }
    }
}

/// Of clips that turn by steps of 45 degrees, the nearest to the angle. Takes `straight` if there is none.
static FootClips turning_clips(const FootClips turns[SIDE_COUNT][TURN_STEPS], float angle, FootClips straight)
{
    const Side side = angle >= 0 ? SIDE_LEFT : SIDE_RIGHT;
    int step = (int)clamp(fabsf(angle) / PI * TURN_STEPS + 0.5f, 0, TURN_STEPS) - 1;
    while (step >= 0 && turns[side][step].clips[0] == NO_CLIP)
        step--;
    return step >= 0 ? turns[side][step] : straight;
}

FootClips start_clips(const DistanceContext *context)
{
    const GaitClips *clips = gait_clips(context);
    if (strafes(context))
        return clips->starts[context->direction->root_cardinal];
    return turning_clips(clips->turning_starts, context->direction->input_angle,
                         clips->starts[CARDINAL_FORWARD]);
}

FootClips stop_clips(const DistanceContext *context)
{
    return gait_clips(context)->stops[context->direction->root_cardinal];
}

/// The direction of travel before a pivot: opposite to the input's. Cardinals come in opposite pairs.
static Cardinal pivot_direction(const DistanceContext *context)
{
    return cardinal_of(context->direction->input_angle, context->settings->dead_zone, CARDINAL_COUNT) ^ 1;
}

FootClips pivot_clips(const DistanceContext *context)
{
    const GaitClips *clips = gait_clips(context);
    if (strafes(context))
        return clips->pivots[pivot_direction(context)];
    // Either way round will do for a half turn, so it can always be made on the outside foot.
    const FootClips outside = {{clips->corners[SIDE_RIGHT][TURN_STEPS - 1].clips[SIDE_LEFT],
                                clips->corners[SIDE_LEFT][TURN_STEPS - 1].clips[SIDE_RIGHT]}};
    if (fabsf(context->direction->input_angle) > HALF_TURN_FROM && outside.clips[SIDE_LEFT] != NO_CLIP &&
        outside.clips[SIDE_RIGHT] != NO_CLIP)
        return outside;
    return turning_clips(clips->corners, context->direction->input_angle, (FootClips){{NO_CLIP, NO_CLIP}});
}

static MatchTarget match_target(const DistanceContext *context)
{
    const bool pivots = context->instance->machine.state == DISTANCE_PIVOT;
    const float weight = pivots ? ramp(context->now->speed, 0, SLOWEST_PIVOT_WARP) : 1;
    return (MatchTarget){.tick = context->tick,
                         .curves = context->curves,
                         .velocity_angle = context->direction->velocity_angle,
                         .stop_distance = context->now->stop_distance,
                         .warp_weight = weight * context->settings->orientation_warp,
                         .by_distance = matches_distance(context),
                         .stretches = context->settings->stride_warp > 0};
}

static StartParams start_params(const DistanceContext *context, Cardinal direction, float from)
{
    return (StartParams){context->now->input_direction, direction, context->instance->gait, from,
                         .turns = !strafes(context)};
}

static float start_stride_weight(const StartParams *params, const StateTrack *track)
{
    return params->braking ? 0 : ramp(track->player.time - params->from - STRIDE_DELAY, 0, STRIDE_FADE);
}

/// Makes up the turn that a clip lacks, so that it ends facing along the input.
static PoseRef steer(const DistanceContext *context, const StateTrack *track, PoseRef pose)
{
    const DistanceCurve *curve = &context->curves[track->player.clip];
    const float time = track->player.time;
    const float yaw_left =
        clip_root_step(context->graph->pack, curve->clip, time, maximum(time, curve->full_speed_time)).yaw;
    const float lacking =
        context->now->has_input ? wrap_angle(context->direction->input_angle - yaw_left) : 0;
    return graph_steer(context->graph, pose, 1, lacking / maximum(STEERING_TIME, context->tick->dt));
}

/// The time at which a start or a pivot has travelled as far as the capsule did in this tick.
static float advance_by_distance(const DistanceContext *context, const StateTrack *track,
                                 const StartParams *params, PlayRates rates)
{
    const float dt = context->tick->dt;
    const float stride = start_stride_weight(params, track);
    const float rate = tick_play_rate(context->tick);
    const float delay = minimum(rate, 1); // A foot can be held back at once, but not hurried with no warping.
    const float distance = context->now->displacement * lerp(delay, rate, stride);
    return curve_advance(&context->curves[track->player.clip], track->player.time, distance,
                         lerp(rates.slowest, LATER_SLOWEST_RATE, stride) * delay * dt, rates.fastest * dt);
}

void start_enter(void *user, int state)
{
    const DistanceContext *context = user;
    DistanceInstance *instance = context->instance;
    const MatchTarget target = match_target(context);
    instance->tracks[state] = entry_to_start(&target, start_clips(context));
    instance->start = start_params(context, context->direction->root_cardinal,
                                   context->curves[instance->tracks[state].player.clip].start_time);
}

/// A cycle takes its phase from the sync group if that has one to give, and else from the feet.
static void join_cycle(const DistanceContext *context, int clip)
{
    DistanceInstance *instance = context->instance;
    const DistanceState from = context->cycle_was_active ? DISTANCE_CYCLE : instance->machine.previous;
    const MatchTarget target = match_target(context);
    instance->tracks[DISTANCE_CYCLE] = entry_to_cycle(&target, clip);
    instance->sync_group.count = 0;
    if (from >= DISTANCE_JUMP) // The foot that did not take off lands.
        instance->sync_group =
            (SyncGroup){.phase = instance->jump_foot == SIDE_LEFT ? 0.5f : 0, .has_phase = true};
    else if (from == DISTANCE_IDLE || from == DISTANCE_STOP)
        instance->sync_group.has_phase = false;
}

void cycle_update(void *user, int state)
{
    const DistanceContext *context = user;
    DistanceInstance *instance = context->instance;
    const int direction = cycle_direction(context);
    const int preferred = context->cycle_was_active ? instance->tracks[state].player.clip
                                                    : gait_clips(context)->cycles[direction].clip;
    const int clip =
        variants_cycle(context->variants, instance->gait, direction, context->now->wanted_speed, preferred)
            ->clip;
    const bool swaps = context->cycle_was_active && clip != instance->tracks[state].player.clip;
    if (swaps)
        graph_inertialize(context->graph, context->now->stance_changed ? 2 * SWAP_TIME : SWAP_TIME);
    if (swaps || !context->cycle_was_active)
        join_cycle(context, clip);
    instance->cycle_stride = lerp(context->now->against_wall ? WALL_STRIDE : 1, instance->cycle_stride,
                                  decay(STRIDE_HALF_LIFE, context->tick->dt));
}

/// A forward cycle that stands in for a missing backward one plays in reverse.
static float cycle_rate(const DistanceContext *context, int clip)
{
    const DistanceSettings *settings = context->settings;
    const DistanceCurve *curve = &context->curves[clip];
    const float own = curve->travel[curve->clip->frame_count - 1] / clip_duration(curve->clip);
    if (own < SLOWEST_CLIP || !matches_distance(context))
        return 1;
    const bool reversed = cycle_direction(context) != CARDINAL_FORWARD &&
                          fabsf(context->direction->velocity_angle) > PI / 2 &&
                          is_variant(context, CARDINAL_FORWARD, clip);
    const float slowest = context->instance->machine.state == DISTANCE_STOP ? 0 : settings->slowest_rate;
    const float pace = context->now->displacement_speed / own;
    // A run in slow motion floats, so a slow run shortens its stride before it lowers its play rate.
    const bool is_running =
        slowest > 0 && (context->instance->gait == MOVE_RUN || context->instance->gait == MOVE_SPRINT);
    const float rate = clamp(is_running ? maximum(pace, lerp(1, pace, RUN_RATE_FRACTION)) : pace, slowest,
                             settings->fastest_rate);
    return reversed ? -rate : rate;
}

PoseRef cycle_pose(void *user, Graph *graph, int state)
{
    DistanceContext *context = user;
    StateTrack *track = &context->instance->tracks[state];
    if (track->player.clip == NO_CLIP)
        return graph_frame(graph, context->stance->idle, 0);
    const float rate = cycle_rate(context, track->player.clip);
    context->cadence =
        fabsf(rate) * sync_cadence(graph->rig, context->curves[track->player.clip].clip, track->player.time);
    const PoseRef clip = graph_play(graph, &track->player, rate * tick_play_rate(context->tick));
    const MatchTarget target = match_target(context);
    return track_orient(&target, graph, track, graph_sync(graph, clip, &context->instance->sync_group));
}

void stop_enter(void *user, int state)
{
    const DistanceContext *context = user;
    const MatchTarget target = match_target(context);
    const Entry entry = entry_to_stop(&target, stop_clips(context), SIDE_COUNT);
    context->instance->tracks[state] = entry.track;
    context->instance->stop_scale = entry.scale;
}

PoseRef stop_pose(void *user, Graph *graph, int state)
{
    const DistanceContext *context = user;
    const MatchTarget target = match_target(context);
    return stop_play(&target, graph, &context->instance->tracks[state], context->instance->stop_scale);
}

void pivot_enter(void *user, int state)
{
    const DistanceContext *context = user;
    DistanceInstance *instance = context->instance;
    const float angle = context->direction->input_angle;
    const Side inside = strafes(context) || fabsf(angle) > HALF_TURN_FROM ? SIDE_COUNT
                        : angle >= 0                                      ? SIDE_LEFT
                                                                          : SIDE_RIGHT;
    const MatchTarget target = match_target(context);
    const Entry entry = entry_to_stop(&target, pivot_clips(context), inside);
    instance->tracks[state] = entry.track;
    instance->pivot_scale = entry.scale;
    instance->pivot = start_params(context, pivot_direction(context), 0);
    instance->pivot.braking = true;
}

void pivot_update(void *user, int state)
{
    const DistanceContext *context = user;
    DistanceInstance *instance = context->instance;
    if (!instance->pivot.turns && instance->machine.time < PIVOT_SWAP_TIME && context->now->reversing &&
        pivot_direction(context) != (Cardinal)instance->pivot.direction &&
        pivot_clips(context).clips[0] != NO_CLIP) {
        pivot_enter(user, state);
        graph_inertialize(context->graph, SWAP_TIME);
    }
    if (instance->pivot.braking)
        instance->pivot.from = instance->tracks[state].player.time;
    instance->pivot.braking = instance->pivot.braking && context->now->reversing;
}

PoseRef start_or_pivot_pose(void *user, Graph *graph, int state)
{
    const DistanceContext *context = user;
    DistanceInstance *instance = context->instance;
    StateTrack *track = &instance->tracks[state];
    const StartParams *params = state == DISTANCE_START ? &instance->start : &instance->pivot;
    const PlayRates rates = state == DISTANCE_START ? START_RATES : PIVOT_RATES;
    const MatchTarget target = match_target(context);
    const float time = params->braking
                           ? match_to_stop_point(&target, track->player, instance->pivot_scale, rates)
                           : advance_by_distance(context, track, params, rates);
    const PoseRef clip = matches_distance(context) ? graph_seek(graph, &track->player, time)
                                                   : graph_play(graph, &track->player, 1);
    const PoseRef pose = track_orient(&target, graph, track, graph_sync(graph, clip, &instance->sync_group));
    return params->turns ? steer(context, track, pose) : pose;
}

void request_stride_warp(const DistanceContext *context, PostProcess *post)
{
    const DistanceInstance *instance = context->instance;
    const StateMachine *machine = &instance->machine;
    const float start = machine_weight(machine, DISTANCE_START) *
                        start_stride_weight(&instance->start, &instance->tracks[DISTANCE_START]);
    const float pivot = machine_weight(machine, DISTANCE_PIVOT) *
                        start_stride_weight(&instance->pivot, &instance->tracks[DISTANCE_PIVOT]);
    const float cycle = machine_weight(machine, DISTANCE_CYCLE) * instance->cycle_stride;
    post->stride_weight = context->settings->stride_warp * (start + pivot + cycle);

    const bool brakes = machine->state == DISTANCE_PIVOT && instance->pivot.braking;
    post->extra_stretch = context->settings->stride_warp *
                          (stop_stretch(instance->stop_scale, machine_weight(machine, DISTANCE_STOP),
                                        machine->state == DISTANCE_STOP) +
                           (brakes ? instance->pivot_scale - 1 : 0));
}
