// The user's own stops, which play by the distance that the capsule has left to go.
#include "controllers/layered/instance.h"

// A body that is slower, in m/s for a typical adult, or has moved for fewer seconds, has no stride to end.
static const float SLOWEST_STOP = 0.3f;
static const float SHORTEST_MOVE = 0.5f;

static float velocity_angle(const LayeredContext *context)
{
    return wrap_angle(context->now->travel_angle + context->now->root_lag);
}

static MatchTarget match_target(const LayeredContext *context)
{
    const Tick *tick = context->tick;
    const MovementCurves curves = layered_movement_curves(context->settings, tick);
    return (MatchTarget){.tick = tick,
                         .curves = context->curves,
                         .velocity_angle = velocity_angle(context),
                         .stop_distance = vec3_length(stop_point(&tick->locomotion->mass, &curves, tick)),
                         .warp_weight = 1,
                         .by_distance = true,
                         .stretches = true};
}

/// For the gait that shows, and the way that it travels. A run's stop serves a sprint that has none.
static FootClips stop_clips(const LayeredContext *context)
{
    const BlendSpace *blend_space = &context->instance->blend_space;
    const Cardinal direction = direction_of(velocity_angle(context), 0, CARDINAL_COUNT);
    const GaitClips *gaits = context->clips->gaits;
    if (context->now->crouched)
        return gaits[MOVE_CROUCH].own_stops[direction];
    if (blend_space->sprint > 0.5f && gaits[MOVE_SPRINT].own_stops[direction].clips[0] != NO_CLIP)
        return gaits[MOVE_SPRINT].own_stops[direction];
    return gaits[blend_space->run > 0.5f ? MOVE_RUN : MOVE_WALK].own_stops[direction];
}

bool stop_clip_is_due(const void *user)
{
    const LayeredContext *context = user;
    if (!context->curves || context->now->has_input ||
        context->now->speed < SLOWEST_STOP * context->tick->rig->metrics.size ||
        context->instance->machine.time < SHORTEST_MOVE)
        return false;
    const int clip = stop_clips(context).clips[0];
    if (clip == NO_CLIP)
        return false;
    // The cycle carries a long coast until the clip has room for the rest.
    const DistanceCurve *curve = &context->curves[clip];
    return !context->should_move ||
           match_target(context).stop_distance <= curve_travel(curve, curve->stop_time);
}

void stop_clip_begin(void *user, int state)
{
    (void)state;
    const LayeredContext *context = user;
    const MatchTarget target = match_target(context);
    const Entry entry = entry_to_stop(&target, stop_clips(context), SIDE_COUNT);
    context->instance->standing.stop = entry.track;
    context->instance->standing.stop_scale = entry.scale;
}

PoseRef stop_clip_play(void *user, Graph *graph, int state)
{
    (void)state;
    const LayeredContext *context = user;
    Standing *standing = &context->instance->standing;
    if (!context->curves) // Only a damaged snapshot can be in this state with no stops.
        return REST_POSE;
    const MatchTarget target = match_target(context);
    return stop_play(&target, graph, &standing->stop, standing->stop_scale);
}
