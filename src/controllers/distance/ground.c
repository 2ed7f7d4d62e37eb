// Starts, cycles, stops and pivots: which clip each plays, and at what time.
#include "controllers/distance/state.h"

static const float TREAD_LOYALTY = 1.1f; ///< Another gait must suit the speed better by this factor.
static const float SLOWEST_CLIP = 0.1f;  ///< m/s. A slower root shows no direction.
static const float WARP_HALF_LIFE = 0.07f;
static const float WIDEST_WARP = 70 * DEGREES;
static const float HALF_TURN_FROM = 160 * DEGREES;
static const float STEERING_TIME = 0.25f;

// Setting out, the first step is matched by time alone, and stride warping takes over from there.
static const float STRIDE_DELAY = 0.15f;
static const float STRIDE_FADE = 0.2f;
static const float FIRST_SLOWEST_RATE = 0.2f;
static const float LATER_SLOWEST_RATE = 0.6f;

// Where a clip hardly moves, a little distance is a lot of time. These keep it from hanging or racing there.
static const float FASTEST_RATE = 1.6f;
static const float SLOWEST_PIVOT_RATE = 0.7f;

static const float STRIDE_HALF_LIFE = 0.07f;
static const float WALL_STRIDE = 0.5f;
static const float PIVOT_SWAP_TIME = 0.2f; ///< For this long a pivot may still change its mind.

static const TreadClips *tread_clips(const Pilot *pilot)
{
    return &pilot->clips->treads[pilot->state->tread];
}

static Cardinal cycle_direction(const Pilot *pilot)
{
    return pilot_strafes(pilot) ? pilot->facts->capsule_direction : CARDINAL_FORWARD;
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
    const float speed = maximum(maximum(facts->wanted_speed, facts->speed), SLOWEST_CLIP);
    float best = INFINITY;
    for (Tread tread = TREAD_WALK; tread < TREAD_CROUCH; tread++) {
        const int clip = pilot->clips->treads[tread].cycles[cycle_direction(pilot)];
        const float own = maximum(clip == NO_CLIP ? 0 : curve_mean_speed(&pilot->curves[clip]), SLOWEST_CLIP);
        const float misfit = maximum(own / speed, speed / own) * (tread == before ? 1 : TREAD_LOYALTY);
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
    int step = int_min((int)(fabsf(angle) / PI * TURN_STEPS + 0.5f), TURN_STEPS) - 1;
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

static bool player_phase(const Pilot *pilot, Player player, float *phase)
{
    const Puppet *puppet = pilot->tick->puppet;
    return player.clip != NO_CLIP &&
           sync_phase(puppet, &puppet->pack->clips[player.clip], player.time, phase);
}

bool stage_phase(const Pilot *pilot, Stage stage, float *phase)
{
    return stage >= STAGE_START && stage <= STAGE_PIVOT &&
           player_phase(pilot, pilot->state->tracks[stage].player, phase);
}

/// How far a track's stride is from the way that the capsule goes. Returns false if either is too slow to
/// tell.
static bool wanted_warp(const Pilot *pilot, Player player, float *warp)
{
    const amble_pack *pack = pilot->tick->puppet->pack;
    const Clip *clip = &pack->clips[player.clip];
    const Vec3 step =
        vec3_flat(clip_root_step(pack, clip, player.time, player.time + 1 / clip->rate).position);
    if (vec3_length(step) * clip->rate < SLOWEST_CLIP || pilot->facts->speed == 0)
        return false;
    float angle = wrap_angle(pilot->facts->velocity_angle - vec3_yaw(step));
    if (fabsf(angle) > PI / 2) // As in the middle of a pivot. The legs never twist backward.
        angle = wrap_angle(angle + PI);
    *warp = clamp(angle, -WIDEST_WARP, WIDEST_WARP) * pilot->settings->orientation_warp;
    return true;
}

static Track track_from(const Pilot *pilot, Player player)
{
    Track track = {.player = player};
    if (player.clip != NO_CLIP)
        wanted_warp(pilot, player, &track.warp);
    return track;
}

static PoseRef orient(const Pilot *pilot, Track *track, PoseRef pose)
{
    float wanted = 0;
    wanted_warp(pilot, track->player, &wanted);
    track->warp = lerp(wanted, track->warp, decay(WARP_HALF_LIFE, pilot->tick->dt));
    return graph_orient(pilot->graph, pose, track->warp);
}

/// Of two clips, each entered at the time that `entry` gives, the one that is more nearly in step with a
/// stage.
static Track in_step(const Pilot *pilot, Stage stage, FootClips choice,
                     float (*entry)(const Pilot *, const DistanceCurve *))
{
    float shown;
    const bool has_phase = stage_phase(pilot, stage, &shown);
    Player best = {NO_CLIP, 0};
    float least = INFINITY;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const Player player = {choice.clips[side], entry(pilot, &pilot->curves[choice.clips[side]])};
        float phase;
        if (!player_phase(pilot, player, &phase)) // Before its first footfall, it leads with its own foot.
            phase = side == SIDE_LEFT ? 0.75f : 0.25f;
        const float gap = has_phase ? fabsf(phase_gap(shown, phase)) : 0;
        if (gap < least) {
            least = gap;
            best = player;
        }
    }
    return track_from(pilot, best);
}

static bool matches(const Pilot *pilot)
{
    return pilot->settings->matching > 0;
}

static float start_entry(const Pilot *pilot, const DistanceCurve *curve)
{
    const float speed = vec3_dot(pilot->facts->velocity, pilot->facts->push);
    return matches(pilot) ? curve_time_at_speed(curve, speed) : curve->departure;
}

static float halt_entry(const Pilot *pilot, const DistanceCurve *curve)
{
    return matches(pilot) ? curve_match(curve, pilot->facts->halt_distance + pilot->facts->displacement)
                          : curve->braking;
}

static Outset outset_now(const Pilot *pilot, Cardinal direction, float from, float slowest_rate)
{
    return (Outset){pilot->facts->push,  direction,
                    pilot->state->tread, from,
                    slowest_rate,        .turns = !pilot_strafes(pilot)};
}

static float outset_stride(const Outset *outset, const Track *track)
{
    return outset->braking ? 0 : ramp(track->player.time - outset->from - STRIDE_DELAY, 0, STRIDE_FADE);
}

/// Makes up the turn that a clip lacks, so that it ends facing along the push.
static PoseRef steer(const Pilot *pilot, const Track *track, PoseRef pose)
{
    const DistanceCurve *curve = &pilot->curves[track->player.clip];
    const float time = track->player.time;
    const float to_come =
        clip_root_step(pilot->graph->pack, curve->clip, time, maximum(time, curve->under_way)).yaw;
    const float lacking = pilot->facts->pushed ? wrap_angle(pilot->facts->push_angle - to_come) : 0;
    return graph_steer(pilot->graph, pose, 1, lacking / maximum(STEERING_TIME, pilot->tick->dt));
}

static PoseRef advance_by_distance(const Pilot *pilot, Track *track, const Outset *outset)
{
    if (!matches(pilot))
        return graph_play(pilot->graph, &track->player, 1);
    const float dt = pilot->tick->dt;
    const float slowest = lerp(outset->slowest_rate, LATER_SLOWEST_RATE, outset_stride(outset, track));
    return graph_seek(pilot->graph, &track->player,
                      curve_advance(&pilot->curves[track->player.clip], track->player.time,
                                    pilot->facts->displacement, slowest * dt, FASTEST_RATE * dt));
}

/// Shows the time that leaves as much travel as the capsule has left. It never runs backward.
static PoseRef match_to_halt(const Pilot *pilot, Track *track, float slowest_rate)
{
    if (!matches(pilot))
        return graph_play(pilot->graph, &track->player, 1);
    const float now = track->player.time;
    const float time = curve_match(&pilot->curves[track->player.clip], pilot->facts->halt_distance);
    return graph_seek(
        pilot->graph, &track->player,
        clamp(time, now + slowest_rate * pilot->tick->dt, now + FASTEST_RATE * pilot->tick->dt));
}

static PoseRef finish_outset(const Pilot *pilot, Track *track, const Outset *outset, PoseRef clip)
{
    const PoseRef pose = orient(pilot, track, graph_sync(pilot->graph, clip, &pilot->state->steps));
    return outset->turns ? steer(pilot, track, pose) : pose;
}

void start_enter(void *user, int stage)
{
    const Pilot *pilot = user;
    DistanceState *state = pilot->state;
    state->tracks[stage] = in_step(pilot, state->machine.previous, start_clips(pilot), start_entry);
    state->start = outset_now(pilot, pilot->facts->direction,
                              pilot->curves[state->tracks[stage].player.clip].departure, FIRST_SLOWEST_RATE);
}

PoseRef start_pose(void *user, Graph *graph, int stage)
{
    (void)graph;
    const Pilot *pilot = user;
    Track *track = &pilot->state->tracks[stage];
    const Outset *outset = &pilot->state->start;
    return finish_outset(pilot, track, outset, advance_by_distance(pilot, track, outset));
}

void cycle_update(void *user, int stage)
{
    const Pilot *pilot = user;
    DistanceState *state = pilot->state;
    const int clip = tread_clips(pilot)->cycles[cycle_direction(pilot)];
    if (pilot->cycle_shows && clip != state->tracks[stage].player.clip)
        graph_inertialize(pilot->graph, SWAP_TIME);
    if (!pilot->cycle_shows || clip != state->tracks[stage].player.clip) {
        state->tracks[stage] = track_from(pilot, (Player){clip, 0});
        state->steps.count = 0;
    }
    if (!pilot->cycle_shows && state->machine.previous >= STAGE_JUMP) // The foot that did not push off lands.
        state->steps = (SyncGroup){.phase = state->jump_foot == SIDE_LEFT ? 0.5f : 0, .has_phase = true};
    state->cycle_stride = lerp(pilot->facts->against_wall ? WALL_STRIDE : 1, state->cycle_stride,
                               decay(STRIDE_HALF_LIFE, pilot->tick->dt));
}

/// A forward cycle that stands in for a missing backward one plays in reverse.
static float cycle_rate(const Pilot *pilot, int clip)
{
    const DistanceSettings *settings = pilot->settings;
    const float own = curve_mean_speed(&pilot->curves[clip]);
    if (own < SLOWEST_CLIP || !matches(pilot))
        return 1;
    const bool reversed = cycle_direction(pilot) != CARDINAL_FORWARD &&
                          fabsf(pilot->facts->velocity_angle) > PI / 2 &&
                          clip == tread_clips(pilot)->cycles[CARDINAL_FORWARD];
    const float rate =
        clamp(pilot->facts->displacement_speed / own, settings->slowest_rate, settings->fastest_rate);
    return reversed ? -rate : rate;
}

PoseRef cycle_pose(void *user, Graph *graph, int stage)
{
    const Pilot *pilot = user;
    Track *track = &pilot->state->tracks[stage];
    if (track->player.clip == NO_CLIP)
        return graph_still(graph, pilot->clips->stances[pilot->facts->crouched].idle, 0);
    const PoseRef clip = graph_play(graph, &track->player, cycle_rate(pilot, track->player.clip));
    return orient(pilot, track, graph_sync(graph, clip, &pilot->state->steps));
}

void stop_enter(void *user, int stage)
{
    const Pilot *pilot = user;
    pilot->state->tracks[stage] =
        in_step(pilot, pilot->state->machine.previous, stop_clips(pilot), halt_entry);
}

PoseRef stop_pose(void *user, Graph *graph, int stage)
{
    const Pilot *pilot = user;
    Track *track = &pilot->state->tracks[stage];
    const bool brakes = !pilot->facts->pushed && pilot->facts->halt_distance > 0;
    return orient(pilot, track,
                  brakes ? match_to_halt(pilot, track, 0) : graph_play(graph, &track->player, 1));
}

static void begin_pivot(const Pilot *pilot, Stage from)
{
    DistanceState *state = pilot->state;
    state->tracks[STAGE_PIVOT] = in_step(pilot, from, pivot_clips(pilot), halt_entry);
    state->pivot = outset_now(pilot, pivot_direction(pilot), 0, SLOWEST_PIVOT_RATE);
    state->pivot.braking = true;
}

void pivot_enter(void *user, int stage)
{
    (void)stage;
    const Pilot *pilot = user;
    begin_pivot(pilot, pilot->state->machine.previous);
}

void pivot_update(void *user, int stage)
{
    const Pilot *pilot = user;
    DistanceState *state = pilot->state;
    if (!state->pivot.turns && state->machine.time < PIVOT_SWAP_TIME && pilot->facts->reversing &&
        pivot_direction(pilot) != state->pivot.direction && pivot_clips(pilot).clips[0] != NO_CLIP) {
        begin_pivot(pilot, stage);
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
    Track *track = &pilot->state->tracks[stage];
    const Outset *outset = &pilot->state->pivot;
    return finish_outset(pilot, track, outset,
                         outset->braking ? match_to_halt(pilot, track, SLOWEST_PIVOT_RATE)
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
