// Jumping and falling, and the dip that is added on landing.
#include "controllers/distance/instance.h"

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
static void take_off(const DistanceContext *context)
{
    DistanceInstance *instance = context->instance;
    float phase = 0;
    state_phase(context, instance->machine.previous, &phase);
    instance->jump_foot = phase < 0.5f ? SIDE_LEFT : SIDE_RIGHT;
}

static FootClips air_clips(const DistanceContext *context, DistanceState state)
{
    const ClipSet *clips = context->clips;
    const bool stands = context->facts->speed < STANDING_JUMP_SPEED * context->tick->rig->metrics.size;
    if (state == DISTANCE_JUMP)
        return stands ? clips->standing_jump : clips->gaits[context->instance->gait].jump;
    if (state == DISTANCE_RISE || state == DISTANCE_APEX)
        return state == DISTANCE_RISE ? clips->rise : clips->apex;
    const int clip = state == DISTANCE_FALL ? clips->fall : clips->approach;
    return (FootClips){{clip, clip}};
}

void air_enter(void *user, int state)
{
    const DistanceContext *context = user;
    DistanceInstance *instance = context->instance;
    if (instance->machine.previous < DISTANCE_JUMP)
        take_off(context);
    Player *player = &instance->tracks[state].player;
    *player = (Player){air_clips(context, state).clips[instance->jump_foot], 0};
    if (player->clip == NO_CLIP) // A jump's last pose can stand in for the rise.
        *player = state == DISTANCE_RISE ? instance->tracks[DISTANCE_JUMP].player
                                         : (Player){context->clips->fall, 0};
}

PoseRef air_pose(void *user, Graph *graph, int state)
{
    return graph_play(graph, &((DistanceContext *)user)->instance->tracks[state].player, 1);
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

PoseRef approach_pose(void *user, Graph *graph, int state)
{
    const DistanceContext *context = user;
    Player *player = &context->instance->tracks[state].player;
    if (context->settings->matching == 0)
        return graph_play(graph, player, 1);
    const Clip *clip = &graph->pack->clips[player->clip];
    const float time = time_at_height(graph->pack, clip, context->facts->ground_distance);
    const float most_step = 3 * graph->dt; // The ground may come nearer at once, at an edge.
    return graph_seek(graph, player, move_toward(player->time, time, most_step));
}

// The landing recovery

static bool is_airborne(const void *user)
{
    const Facts *facts = ((const DistanceContext *)user)->facts;
    return facts->jumping || facts->falling;
}

static bool has_landed(const void *user)
{
    return !is_airborne(user);
}

static void touch_down(void *user, int landing)
{
    (void)landing;
    const DistanceContext *context = user;
    const Facts *facts = context->facts;
    context->instance->recovery = (Player){context->clips->recovery, 0};
    context->instance->recovery_weight = lerp(LEAST_DIP, 1, ramp(facts->time_falling, 0, FULL_DIP_FALL)) *
                                         lerp(1, MOVING_DIP, ramp(facts->speed, 0, DIP_SPEED)) *
                                         (facts->crouched ? CROUCHED_DIP : 1);
}

static PoseRef landing_pose(void *user, Graph *graph, int landing)
{
    const DistanceContext *context = user;
    Player *player = &context->instance->recovery;
    if (landing != LANDING_RECOVERY || player->clip == NO_CLIP)
        return context->landed_on;
    return graph_add(graph, context->landed_on, graph_play_additive(graph, player, 1),
                     context->instance->recovery_weight);
}

static float recovery_left(const void *user, int landing)
{
    (void)landing;
    const DistanceContext *context = user;
    return player_time_left(&context->instance->recovery, context->graph->pack);
}

static const State LANDINGS[] = {
    [LANDING_NONE] = {"none", .pose = landing_pose},
    [LANDING_AIRBORNE] = {"airborne", .pose = landing_pose},
    [LANDING_RECOVERY] = {"landing recovery", landing_pose, touch_down, .time_left = recovery_left},
};

static const Transition TRANSITIONS[] = {
    {IN(LANDING_NONE) | IN(LANDING_RECOVERY), LANDING_AIRBORNE, is_airborne, "it left the ground",
     .blend_time = 0.15f},
    {IN(LANDING_AIRBORNE), LANDING_RECOVERY, has_landed, "it landed", .blend_time = 0.1f},
    {IN(LANDING_RECOVERY), LANDING_NONE, NULL, "the clip ended", 0.1f, .at_clip_end = true},
    {0},
};

const StateMachineDef LANDING_MACHINE = {LANDINGS, TRANSITIONS, .first_label = DISTANCE_STATES + IDLE_STATES};
