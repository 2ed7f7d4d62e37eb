// Starts, cycles, stops and pivots: which clip each plays, and at what time.
#include "controllers/distance/state.h"

/// Of the speed that a run must lose, what its play rate gives up.
static const float RUNNING_RATE_SHARE = 0.3f;
static const float TREAD_LOYALTY = 1.1f; ///< Another gait must suit the speed better by this factor.
static const float WARP_HALF_LIFE = 0.07f;
static const float HALF_TURN_FROM = 160 * DEGREES;
static const float STEERING_TIME = 0.25f;

// Setting out, the first step is matched by time alone, and stride warping takes over from there.
static const float STRIDE_DELAY = 0.15f;
static const float STRIDE_FADE = 0.2f;
static const float LATER_SLOWEST_RATE = 0.6f;

// Where a clip hardly moves, a little distance is a lot of time. These keep it from hanging or racing there.
static const Rates START_RATES = {0.2f, 2.2f};
static const Rates STOP_RATES = {0, 2.2f};
static const Rates PIVOT_RATES = {0.7f, 1.6f};

static const float STRIDE_HALF_LIFE = 0.07f;
/// Of its weight. The legs lead the blend, and the stride lags it.
static const float STOP_STRETCH_BY = 0.3f;
static const float WALL_STRIDE = 0.5f;
static const float PIVOT_SWAP_TIME = 0.2f; ///< For this long a pivot may still change its mind.

static const TreadClips *tread_clips(const Pilot *pilot)
{
    return &pilot->clips->treads[pilot->state->tread];
}

/// Whether a clip is among those for one of the gait's cycles.
static bool is_variant(const Pilot *pilot, int cycle, int clip)
{
    return variants_cycle(pilot->variants, pilot->graph->pack, pilot->state->tread, cycle, 0, clip)->clip ==
           clip;
}

/// Among the gait's cycles: a cardinal's, or a diagonal's if there is a clip for it.
static int cycle_direction(const Pilot *pilot)
{
    const Facts *facts = pilot->facts;
    if (!pilot_strafes(pilot))
        return CARDINAL_FORWARD;
    const float angle = wrap_angle(facts->velocity_angle + facts->yaw_offset);
    const int diagonal = diagonal_at(angle);
    if (!has_diagonal(tread_clips(pilot), diagonal))
        return (int)facts->capsule_direction;
    const bool is_playing = is_variant(pilot, diagonal, pilot->state->tracks[STAGE_CYCLE].player.clip);
    const float reach = PI / 8 + (is_playing ? pilot->settings->dead_zone / 2 : 0);
    return fabsf(fabsf(fabsf(angle) - PI / 2) - PI / 4) < reach ? diagonal : (int)facts->capsule_direction;
}

void choose_tread(Pilot *pilot)
{
    const Facts *facts = pilot->facts;
    const Tread before = pilot->state->tread;
    if (facts->crouched) {
        pilot->state->tread = TREAD_CROUCH;
        return;
    }
    if (!facts->pushed && before != TREAD_CROUCH && pilot->state->machine.started)
        return;
    const float speed = maximum(facts->wanted_speed, facts->speed);
    float best = INFINITY;
    for (Tread tread = TREAD_WALK; tread < TREAD_CROUCH; tread++) {
        const Cycle *cycle =
            variants_cycle(pilot->variants, pilot->graph->pack, tread, CARDINAL_FORWARD, speed, NO_CLIP);
        const bool goes_aside = pilot_strafes(pilot) && facts->capsule_direction != CARDINAL_FORWARD;
        if (tread == TREAD_SPRINT && goes_aside)
            break;
        float misfit = cycle_misfit(cycle, speed);
        // The user's own strafe may have a pace that is unlike its gait's.
        const Cycle *strafe = variants_cycle(pilot->variants, pilot->graph->pack, tread,
                                             (int)facts->capsule_direction, speed, NO_CLIP);
        if (goes_aside && strafe->clip != NO_CLIP &&
            !(pilot->graph->pack->clips[strafe->clip].flags & CLIP_GENERATED))
            misfit = minimum(misfit, cycle_misfit(strafe, speed) / TREAD_LOYALTY);
        misfit *= tread == before ? 1 : TREAD_LOYALTY;
        if (misfit < best) {
            best = misfit;
            pilot->state->tread = tread;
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

FootClips start_clips(const Pilot *pilot)
{
    const TreadClips *clips = tread_clips(pilot);
    if (pilot_strafes(pilot))
        return clips->starts[pilot->facts->direction];
    return turning_clips(clips->turning_starts, pilot->facts->push_angle, clips->starts[CARDINAL_FORWARD]);
}

FootClips stop_clips(const Pilot *pilot)
{
    return tread_clips(pilot)->stops[pilot->facts->direction];
}

static Cardinal pivot_direction(const Pilot *pilot)
{
    return cardinal_opposite(
        cardinal_of(pilot->facts->push_angle, pilot->settings->dead_zone, CARDINAL_COUNT));
}

FootClips pivot_clips(const Pilot *pilot)
{
    const TreadClips *clips = tread_clips(pilot);
    if (pilot_strafes(pilot))
        return clips->pivots[pivot_direction(pilot)];
    // Either way round will do for a half turn, so it can always be made on the outside foot.
    const FootClips outside = {{clips->corners[SIDE_RIGHT][TURN_STEPS - 1].clips[SIDE_LEFT],
                                clips->corners[SIDE_LEFT][TURN_STEPS - 1].clips[SIDE_RIGHT]}};
    if (fabsf(pilot->facts->push_angle) > HALF_TURN_FROM && outside.clips[SIDE_LEFT] != NO_CLIP &&
        outside.clips[SIDE_RIGHT] != NO_CLIP)
        return outside;
    return turning_clips(clips->corners, pilot->facts->push_angle, (FootClips){{NO_CLIP, NO_CLIP}});
}

bool stage_phase(const Pilot *pilot, DistanceStage stage, float *phase)
{
    const Puppet *puppet = pilot->tick->puppet;
    const Player player = pilot->state->tracks[stage].player;
    return stage >= STAGE_START && stage <= STAGE_PIVOT && player.clip != NO_CLIP &&
           sync_phase(puppet, &puppet->pack->clips[player.clip], player.time, phase);
}

static PoseRef orient(const Pilot *pilot, StageTrack *track, PoseRef pose)
{
    track->warp =
        lerp(wanted_warp(pilot, track->player), track->warp, decay(WARP_HALF_LIFE, pilot->tick->dt));
    return graph_orient(pilot->graph, pose, track->warp);
}

/// Steps are quicker on stairs, and stride warping then makes them shorter.
static float hurry(const Pilot *pilot)
{
    return lerp(1, pilot->settings->stairs_rate, pilot->facts->incline);
}

static Outset outset_now(const Pilot *pilot, Cardinal direction, float from, Rates rates)
{
    return (Outset){
        pilot->facts->push, direction, pilot->state->tread, from, rates, .turns = !pilot_strafes(pilot)};
}

static float outset_stride(const Outset *outset, const StageTrack *track)
{
    return outset->braking ? 0 : ramp(track->player.time - outset->from - STRIDE_DELAY, 0, STRIDE_FADE);
}

/// Makes up the turn that a clip lacks, so that it ends facing along the push.
static PoseRef steer(const Pilot *pilot, const StageTrack *track, PoseRef pose)
{
    const DistanceCurve *curve = &pilot->curves[track->player.clip];
    const float time = track->player.time;
    const float to_come =
        clip_root_step(pilot->graph->pack, curve->clip, time, maximum(time, curve->under_way)).yaw;
    const float lacking = pilot->facts->pushed ? wrap_angle(pilot->facts->push_angle - to_come) : 0;
    return graph_steer(pilot->graph, pose, 1, lacking / maximum(STEERING_TIME, pilot->tick->dt));
}

static PoseRef advance_by_distance(const Pilot *pilot, StageTrack *track, const Outset *outset)
{
    if (!pilot_matches(pilot))
        return graph_play(pilot->graph, &track->player, 1);
    const float dt = pilot->tick->dt;
    const float stride = outset_stride(outset, track);
    const float slowest = lerp(outset->rates.slowest, LATER_SLOWEST_RATE, stride);
    return graph_seek(pilot->graph, &track->player,
                      curve_advance(&pilot->curves[track->player.clip], track->player.time,
                                    pilot->facts->displacement * lerp(1, hurry(pilot), stride), slowest * dt,
                                    outset->rates.fastest * dt));
}

/// Shows the time that leaves as much travel as the capsule has left. It never runs backward.
static PoseRef match_to_halt(const Pilot *pilot, StageTrack *track, float scale, Rates rates)
{
    if (!pilot_matches(pilot))
        return graph_play(pilot->graph, &track->player, 1);
    const float now = track->player.time;
    const float time = curve_match(&pilot->curves[track->player.clip], pilot->facts->halt_distance / scale);
    return graph_seek(
        pilot->graph, &track->player,
        clamp(time, now + rates.slowest * pilot->tick->dt, now + rates.fastest * pilot->tick->dt));
}

static PoseRef finish_outset(const Pilot *pilot, StageTrack *track, const Outset *outset, PoseRef clip)
{
    const PoseRef pose = orient(pilot, track, graph_sync(pilot->graph, clip, &pilot->state->steps));
    return outset->turns ? steer(pilot, track, pose) : pose;
}

void start_enter(void *user, int stage)
{
    const Pilot *pilot = user;
    DistanceState *state = pilot->state;
    state->tracks[stage] = entry_to_start(pilot, start_clips(pilot)).track;
    state->start = outset_now(pilot, pilot->facts->direction,
                              pilot->curves[state->tracks[stage].player.clip].departure, START_RATES);
}

PoseRef start_pose(void *user, Graph *graph, int stage)
{
    (void)graph;
    const Pilot *pilot = user;
    StageTrack *track = &pilot->state->tracks[stage];
    const Outset *outset = &pilot->state->start;
    return finish_outset(pilot, track, outset, advance_by_distance(pilot, track, outset));
}

/// A cycle takes its phase from the sync group if that has one to give, and else from the feet.
static void join_cycle(const Pilot *pilot, int clip)
{
    DistanceState *state = pilot->state;
    const DistanceStage from = pilot->cycle_shows ? STAGE_CYCLE : state->machine.previous;
    state->tracks[STAGE_CYCLE] = entry_to_cycle(pilot, clip).track;
    state->steps.count = 0;
    if (from >= STAGE_JUMP) // The foot that did not push off lands.
        state->steps = (SyncGroup){.phase = state->jump_foot == SIDE_LEFT ? 0.5f : 0, .has_phase = true};
    else if (from == STAGE_IDLE || from == STAGE_STOP)
        state->steps.has_phase = false;
}

void cycle_update(void *user, int stage)
{
    const Pilot *pilot = user;
    DistanceState *state = pilot->state;
    const int direction = cycle_direction(pilot);
    const int favourite =
        pilot->cycle_shows ? state->tracks[stage].player.clip : tread_clips(pilot)->cycles[direction].clip;
    const int clip = variants_cycle(pilot->variants, pilot->graph->pack, state->tread, direction,
                                    pilot->facts->wanted_speed, favourite)
                         ->clip;
    const bool swaps = pilot->cycle_shows && clip != state->tracks[stage].player.clip;
    if (swaps)
        graph_inertialize(pilot->graph, pilot->facts->stance_changed ? 2 * SWAP_TIME : SWAP_TIME);
    if (swaps || !pilot->cycle_shows)
        join_cycle(pilot, clip);
    state->cycle_stride = lerp(pilot->facts->against_wall ? WALL_STRIDE : 1, state->cycle_stride,
                               decay(STRIDE_HALF_LIFE, pilot->tick->dt));
}

/// A forward cycle that stands in for a missing backward one plays in reverse.
static float cycle_rate(const Pilot *pilot, int clip)
{
    const DistanceSettings *settings = pilot->settings;
    const float own = curve_mean_speed(&pilot->curves[clip]);
    if (own < SLOWEST_CLIP || !pilot_matches(pilot))
        return 1;
    const bool reversed = cycle_direction(pilot) != CARDINAL_FORWARD &&
                          fabsf(pilot->facts->velocity_angle) > PI / 2 &&
                          is_variant(pilot, CARDINAL_FORWARD, clip);
    const float slowest = pilot->state->machine.state == STAGE_STOP ? 0 : settings->slowest_rate;
    const float pace = pilot->facts->displacement_speed / own;
    // A flight in slow motion floats, so a slow run shortens its stride first.
    const bool flies =
        slowest > 0 && (pilot->state->tread == TREAD_RUN || pilot->state->tread == TREAD_SPRINT);
    const float rate = clamp(flies ? maximum(pace, lerp(1, pace, RUNNING_RATE_SHARE)) : pace, slowest,
                             settings->fastest_rate);
    return (reversed ? -rate : rate) * hurry(pilot);
}

PoseRef cycle_pose(void *user, Graph *graph, int stage)
{
    const Pilot *pilot = user;
    StageTrack *track = &pilot->state->tracks[stage];
    if (track->player.clip == NO_CLIP)
        return graph_still(graph, pilot->clips->stances[pilot->facts->crouched].idle, 0);
    const PoseRef clip = graph_play(graph, &track->player, cycle_rate(pilot, track->player.clip));
    return orient(pilot, track, graph_sync(graph, clip, &pilot->state->steps));
}

void stop_enter(void *user, int stage)
{
    const Pilot *pilot = user;
    const Entry entry = entry_to_stop(pilot, stop_clips(pilot));
    pilot->state->tracks[stage] = entry.track;
    pilot->state->stop_scale = entry.scale;
}

PoseRef stop_pose(void *user, Graph *graph, int stage)
{
    const Pilot *pilot = user;
    StageTrack *track = &pilot->state->tracks[stage];
    const bool brakes = !pilot->facts->pushed && pilot->facts->halt_distance > 0;
    return orient(pilot, track,
                  brakes ? match_to_halt(pilot, track, pilot->state->stop_scale, STOP_RATES)
                         : graph_play(graph, &track->player, 1));
}

void pivot_enter(void *user, int stage)
{
    const Pilot *pilot = user;
    DistanceState *state = pilot->state;
    const float angle = pilot->facts->push_angle;
    const Side inside = pilot_strafes(pilot) || fabsf(angle) > HALF_TURN_FROM ? SIDE_COUNT
                        : angle >= 0                                          ? SIDE_LEFT
                                                                              : SIDE_RIGHT;
    state->tracks[stage] = entry_to_pivot(pilot, pivot_clips(pilot), inside).track;
    state->pivot = outset_now(pilot, pivot_direction(pilot), 0, PIVOT_RATES);
    state->pivot.braking = true;
}

void pivot_update(void *user, int stage)
{
    const Pilot *pilot = user;
    DistanceState *state = pilot->state;
    if (!state->pivot.turns && state->machine.time < PIVOT_SWAP_TIME && pilot->facts->reversing &&
        pivot_direction(pilot) != (Cardinal)state->pivot.direction &&
        pivot_clips(pilot).clips[0] != NO_CLIP) {
        pivot_enter(user, stage);
        graph_inertialize(pilot->graph, SWAP_TIME);
    }
    if (state->pivot.braking)
        state->pivot.from = state->tracks[stage].player.time;
    state->pivot.braking = state->pivot.braking && pilot->facts->reversing;
}

PoseRef pivot_pose(void *user, Graph *graph, int stage)
{
    (void)graph;
    const Pilot *pilot = user;
    StageTrack *track = &pilot->state->tracks[stage];
    const Outset *outset = &pilot->state->pivot;
    return finish_outset(pilot, track, outset,
                         outset->braking ? match_to_halt(pilot, track, 1, PIVOT_RATES)
                                         : advance_by_distance(pilot, track, outset));
}

float stride_weight(const Pilot *pilot)
{
    const DistanceState *state = pilot->state;
    const Machine *machine = &state->machine;
    return pilot->settings->stride_warp *
           (machine_weight(machine, STAGE_START) * outset_stride(&state->start, &state->tracks[STAGE_START]) +
            machine_weight(machine, STAGE_PIVOT) * outset_stride(&state->pivot, &state->tracks[STAGE_PIVOT]) +
            machine_weight(machine, STAGE_CYCLE) * state->cycle_stride);
}

float stop_stretch(const Pilot *pilot)
{
    const DistanceState *state = pilot->state;
    const float weight = machine_weight(&state->machine, STAGE_STOP);
    const float share = state->machine.state == STAGE_STOP ? ramp(weight, 0, STOP_STRETCH_BY) : weight;
    return pilot->settings->stride_warp * share * (state->stop_scale - 1);
}
