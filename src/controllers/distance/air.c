// Jumping and falling, and the dip that is added on landing.
#include "controllers/distance/state.h"

static const float STANDING_JUMP_SPEED = 0.6f;

/// A clip whose root does not fall shows the last so many metres of the approach.
static const float UNMEASURED_DROP = 1;
static const float LEAST_DROP = 0.2f;

static const float FULL_DIP_FALL = 0.6f; ///< Seconds of falling.
static const float LEAST_DIP = 0.1f;
static const float CROUCHED_DIP = 0.5f;
static const float MOVING_DIP = 0.5f; ///< At DIP_SPEED and over, where the stride takes up the rest.
static const float DIP_SPEED = 3;

/// The foot that landed last pushes off.
static void take_off(const Pilot *pilot)
{
    DistanceState *state = pilot->state;
    float phase = 0;
    stage_phase(pilot, state->machine.previous, &phase);
    state->jump_foot = phase < 0.5f ? SIDE_LEFT : SIDE_RIGHT;
}

static FootClips air_clips(const Pilot *pilot, DistanceStage stage)
{
    const ClipSet *clips = pilot->clips;
    const bool stands = pilot->facts->speed < STANDING_JUMP_SPEED * pilot->tick->puppet->physique.size;
    if (stage == STAGE_JUMP)
        return stands ? clips->standing_jump : clips->treads[pilot->state->tread].jump;
    if (stage == STAGE_RISE || stage == STAGE_APEX)
        return stage == STAGE_RISE ? clips->rise : clips->apex;
    const int clip = stage == STAGE_FALL ? clips->fall : clips->approach;
    return (FootClips){{clip, clip}};
}

void air_enter(void *user, int stage)
{
    const Pilot *pilot = user;
    DistanceState *state = pilot->state;
    if (state->machine.previous < STAGE_JUMP)
        take_off(pilot);
    Player *player = &state->tracks[stage].player;
    *player = (Player){air_clips(pilot, stage).clips[state->jump_foot], 0};
    if (player->clip == NO_CLIP) // A jump's last pose can stand in for the rise.
        *player = stage == STAGE_RISE ? state->tracks[STAGE_JUMP].player : (Player){pilot->clips->fall, 0};
}

PoseRef air_pose(void *user, Graph *graph, int stage)
{
    return graph_play(graph, &((Pilot *)user)->state->tracks[stage].player, 1);
}

/// The first time at which a clip's root is no higher than this over where it ends.
static float time_at_height(const amble_pack *pack, const Clip *clip, float height)
{
    const Root *roots = pack->roots + clip->first_root;
    const int last = (int)clip->frame_count - 1;
    const float wanted = roots[last].position.y + height;
    if (roots[0].position.y - roots[last].position.y < LEAST_DROP)
        return clip_duration(clip) * ramp(height, UNMEASURED_DROP, 0);
    int frame = 0;
    while (frame < last - 1 && roots[frame + 1].position.y > wanted)
        frame++;
    return ((float)frame + ramp(wanted, roots[frame].position.y, roots[frame + 1].position.y)) / clip->rate;
}

PoseRef approach_pose(void *user, Graph *graph, int stage)
{
    const Pilot *pilot = user;
    Player *player = &pilot->state->tracks[stage].player;
    if (pilot->settings->matching == 0)
        return graph_play(graph, player, 1);
    const Clip *clip = &graph->pack->clips[player->clip];
    const float time = time_at_height(graph->pack, clip, pilot->facts->ground_distance);
    const float most_step = 3 * graph->dt; // The ground may come nearer at once, at an edge.
    return graph_seek(graph, player, move_toward(player->time, time, most_step));
}

// The landing recovery

static bool is_airborne(const void *user)
{
    const Facts *facts = ((const Pilot *)user)->facts;
    return facts->jumping || facts->falling;
}

static bool has_landed(const void *user)
{
    return !is_airborne(user);
}

static void touch_down(void *user, int landing)
{
    (void)landing;
    const Pilot *pilot = user;
    const Facts *facts = pilot->facts;
    pilot->state->recovery = (Player){pilot->clips->recovery, 0};
    pilot->state->recovery_weight = lerp(LEAST_DIP, 1, ramp(facts->time_falling, 0, FULL_DIP_FALL)) *
                                    lerp(1, MOVING_DIP, ramp(facts->speed, 0, DIP_SPEED)) *
                                    (facts->crouched ? CROUCHED_DIP : 1);
}

static PoseRef landing_pose(void *user, Graph *graph, int landing)
{
    const Pilot *pilot = user;
    Player *player = &pilot->state->recovery;
    if (landing != LANDING_RECOVERY || player->clip == NO_CLIP)
        return pilot->landed_on;
    return graph_add(graph, pilot->landed_on, graph_play_additive(graph, player, 1),
                     pilot->state->recovery_weight);
}

static float recovery_left(const void *user, int landing)
{
    (void)landing;
    const Pilot *pilot = user;
    return player_time_left(&pilot->state->recovery, pilot->graph->pack);
}

static const State LANDINGS[] = {
    [LANDING_NONE] = {"none", .pose = landing_pose},
    [LANDING_AIRBORNE] = {"airborne", .pose = landing_pose},
    [LANDING_RECOVERY] = {"landing recovery", landing_pose, touch_down, .time_left = recovery_left},
};

static const Rule RULES[] = {
    {IN(LANDING_NONE) | IN(LANDING_RECOVERY), LANDING_AIRBORNE, is_airborne, "it left the ground",
     .blend_time = 0.15f},
    {IN(LANDING_AIRBORNE), LANDING_RECOVERY, has_landed, "it landed", .blend_time = 0.1f},
    {IN(LANDING_RECOVERY), LANDING_NONE, NULL, "the clip ended", 0.1f, .at_clip_end = true},
    {0},
};

const Chart LANDING_CHART = {LANDINGS, RULES, .first_label = STAGE_COUNT + REST_COUNT};
