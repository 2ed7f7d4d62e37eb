// Jumping and falling, distance matching to the ground, and the landing additive.
#include "controllers/distance/instance.h"

static const float STANDING_JUMP_SPEED = 0.6f; ///< m/s. A slower jump plays the standing clip.

/// An approach clip whose root falls less than LEAST_DROP is taken to cover this height. Both are in metres.
static const float UNMEASURED_DROP = 1;
static const float LEAST_DROP = 0.2f;

/// Seconds of falling that give the landing additive its full weight.
static const float FULL_DIP_FALL = 0.6f;
static const float LEAST_DIP = 0.1f;     ///< The additive's weight after the shortest fall.
static const float CROUCHED_DIP = 0.5f;  ///< Scales the weight in a crouch.
static const float MOVING_DIP = 0.5f;    ///< Scales the weight at DIP_SPEED and over.
static const float DIP_SPEED = 3;        ///< m/s.
static const float DIP_IN_TIME = 0.1f;   ///< Seconds.
static const float DIP_OUT_TIME = 0.15f; ///< Seconds, on leaving the ground again.

/// The foot that landed last takes off: by the sync phase of the ground state that is left, if that has one.
static Side take_off_foot(const DistanceContext *context, DistanceState from)
{
    const Player player = context->instance->tracks[from].player;
    float phase = 0;
    if (from != DISTANCE_IDLE && player.clip != NO_CLIP)
        sync_phase(context->tick->rig, context->curves[player.clip].clip, player.time, &phase);
    return phase < 0.5f ? SIDE_LEFT : SIDE_RIGHT;
}

static int air_clip(const DistanceContext *context, DistanceState state, Side foot)
{
    const ClipSet *clips = context->clips;
    const bool stands = context->now->speed < STANDING_JUMP_SPEED * context->tick->rig->metrics.size;
    if (state == DISTANCE_JUMP)
        return (stands ? clips->standing_jump : clips->gaits[context->instance->gait].jump).clips[foot];
    if (state == DISTANCE_RISE || state == DISTANCE_APEX)
        return (state == DISTANCE_RISE ? clips->rise : clips->apex).clips[foot];
    return state == DISTANCE_FALL ? clips->fall : clips->approach;
}

void air_enter(void *user, int state)
{
    const DistanceContext *context = user;
    DistanceInstance *instance = context->instance;
    if (instance->machine.previous < DISTANCE_JUMP)
        instance->jump_foot = take_off_foot(context, instance->machine.previous);
    Player *player = &instance->tracks[state].player;
    *player = (Player){air_clip(context, state, instance->jump_foot), 0};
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
    if (!matches_distance(context))
        return graph_play(graph, player, 1);
    const Clip *clip = &graph->pack->clips[player->clip];
    const float time = time_at_height(graph->pack, clip, context->tick->locomotion->terrain.drop);
    const float most_step = 3 * graph->dt; // The ground may come nearer at once, at an edge.
    return graph_seek(graph, player, move_toward(player->time, time, most_step));
}

PoseRef add_landing(const DistanceContext *context, PoseRef pose)
{
    DistanceInstance *instance = context->instance;
    const LocomotionState *now = context->now;
    const bool is_airborne = !tick_is_grounded(context->tick);
    if (context->was_airborne && !is_airborne) {
        if (instance->landing_fade * instance->landing.weight > 0)
            graph_inertialize(context->graph, DIP_IN_TIME);
        const float weight = lerp(LEAST_DIP, 1, ramp(now->time_falling, 0, FULL_DIP_FALL)) *
                             lerp(1, MOVING_DIP, ramp(now->speed, 0, DIP_SPEED)) *
                             (now->crouched ? CROUCHED_DIP : 1);
        landing_begin(
            &instance->landing, context->clips, weight,
            tick_response(context->tick, RESPONSE_LANDING_HEAVINESS, context->tick->moved->landing_speed));
    }
    instance->landing_fade = move_toward(instance->landing_fade, !is_airborne,
                                         context->tick->dt / (is_airborne ? DIP_OUT_TIME : DIP_IN_TIME));
    context->graph->label = LANDING_LABEL;
    return landing_record(&instance->landing, context->graph, pose, smoothstep(instance->landing_fade), 0);
}
