// Jumping, falling and landing. Speeds are in m/s, and those of a fall are downward.
#include "controllers/layered/instance.h"

static const float FALL_BLEND_EASE = 5; ///< In 1/s.
static const float FULL_LEAN_SPEED = 3.5f;

static const float PREDICTED_FALL = 2;    ///< Land prediction begins at this speed.
static const float PREDICTED_FROM = 0.5f; ///< Seconds after a jump. It is fully in by 1 s.
static const float PREDICTION_RISE = 20;  ///< In 1/s, as is the fade.
static const float PREDICTION_FADE = 5;

static const float MOVING_LANDING_WEIGHT = 0.55f; ///< Scales the additive for a moving or crouched body.

static float descent(const LayeredContext *context)
{
    return -context->tick->mover->velocity.y;
}

void jump_begin(void *user, int state)
{
    (void)state;
    const LayeredContext *context = user;
    const ClipSet *clips = context->clips;
    Flight *flight = &context->instance->flight;
    const FootClips jumps[JUMP_PACES] = {clips->standing_jump, clips->gaits[MOVE_WALK].jump,
                                         clips->gaits[MOVE_RUN].jump};
    flight->jump_speed = context->now->speed / context->tick->rig->metrics.size;
    flight->time_since_jump = 0;
    int clip = clips->fall;
    for (int pace = 0; pace < JUMP_PACES; pace++) {
        clip = jumps[pace].clips[flight->foot] == NO_CLIP ? clip : jumps[pace].clips[flight->foot];
        flight->jumps[pace] = (Player){clip, 0};
    }
}

PoseRef jump_play(void *user, Graph *graph, int state)
{
    (void)state;
    const LayeredContext *context = user;
    Flight *flight = &context->instance->flight;
    PoseRef poses[JUMP_PACES];
    float weights[JUMP_PACES];
    for (int pace = 0; pace < JUMP_PACES; pace++) {
        poses[pace] = graph_play(graph, &flight->jumps[pace],
                                 tick_response(context->tick, RESPONSE_JUMP_RATE, flight->jump_speed));
        weights[pace] =
            1 - fabsf(tick_response(context->tick, RESPONSE_JUMP_BLEND, flight->jump_speed) - (float)pace);
    }
    return graph_mix(graph, poses, weights, JUMP_PACES);
}

float jump_time_left(const void *user, int state)
{
    (void)state;
    const LayeredContext *context = user;
    const Flight *flight = &context->instance->flight;
    return player_time_left(
        &flight->jumps[(int)(tick_response(context->tick, RESPONSE_JUMP_BLEND, flight->jump_speed) + 0.5f)],
        context->graph->pack);
}

PoseRef jump_loop_play(void *user, Graph *graph, int state)
{
    (void)state;
    const LayeredContext *context = user;
    Flight *flight = &context->instance->flight;
    const int rise = context->clips->rise.clips[flight->foot];
    return graph_play(graph, player_with(&flight->loop, rise == NO_CLIP ? context->clips->fall : rise), 1);
}

PoseRef fall_play(void *user, Graph *graph, int state)
{
    (void)state;
    const LayeredContext *context = user;
    Flight *flight = &context->instance->flight;
    PoseRef fall = graph_play(graph, player_with(&flight->fall, context->clips->fall), 1);
    if (context->clips->fast_fall != NO_CLIP)
        fall = graph_blend(graph, fall,
                           graph_play(graph, player_with(&flight->fast_fall, context->clips->fast_fall), 1),
                           flight->falling_fast);
    return graph_blend(graph, fall, graph_play(graph, player_with(&flight->flail, context->clips->flail), 1),
                       flight->flailing);
}

/// 1 as the capsule is about to land, and 0 while there is no ground within reach along its flight.
static float ground_nearness(const LayeredContext *context)
{
    const Tick *tick = context->tick;
    if (descent(context) < PREDICTED_FALL)
        return 0;
    const float reach = tick_response(context->tick, RESPONSE_LANDING_REACH, descent(context));
    const float distance =
        tick->locomotion->terrain.drop * vec3_length(tick->mover->velocity) / descent(context);
    return distance > 0 ? square(ramp(distance, reach, 0)) : 0;
}

void flight_update(LayeredContext *context)
{
    const Tick *tick = context->tick;
    Flight *flight = &context->instance->flight;
    if (tick_is_grounded(tick)) {
        const float speed = tick->moved->landing_speed;
        if (context->instance->machine.state >= LAYERED_JUMP)
            landing_begin(&flight->landing, context->clips,
                          tick_response(context->tick, RESPONSE_LANDING_WEIGHT, speed),
                          tick_response(context->tick, RESPONSE_LANDING_HEAVINESS, speed));
        flight->prediction = 0;
        flight->time_since_jump = 1;
        flight->falling_fast = 0;
        flight->flailing = 0;
        return;
    }
    if (context->instance->machine.state < LAYERED_JUMP) {
        flight->foot = foot_down_within(&context->instance->blend_space, ABOUT_TO_LAND);
        flight->landing.weight = 0;
    }
    flight->time_since_jump = minimum(flight->time_since_jump + tick->dt, 1);
    flight->flailing = ease(flight->flailing, tick_response(context->tick, RESPONSE_FLAIL, descent(context)),
                            FALL_BLEND_EASE, tick->dt);
    if (context->clips->fast_fall != NO_CLIP)
        flight->falling_fast =
            ease(flight->falling_fast, tick_response(tick, RESPONSE_FAST_FALL, descent(context)),
                 FALL_BLEND_EASE, tick->dt);
    const float nearness = ground_nearness(context) * ramp(flight->time_since_jump, PREDICTED_FROM, 1) *
                           tick_unmasked(tick, CURVE_MASK_LANDING);
    flight->prediction = ease(flight->prediction, nearness,
                              nearness > flight->prediction ? PREDICTION_RISE : PREDICTION_FADE, tick->dt);
}

PoseRef landing_layer(LayeredContext *context, PoseRef pose)
{
    Graph *graph = context->graph;
    Flight *flight = &context->instance->flight;
    graph->label = LANDING_LABEL;
    if (tick_is_grounded(context->tick)) {
        const float moving = machine_weight(&context->instance->machine, LAYERED_MOVE);
        const float alpha = maximum(moving, crouch_weight(context->instance));
        return landing_record(&flight->landing, graph, pose, lerp(1, MOVING_LANDING_WEIGHT, alpha), moving);
    }
    if (context->clips->recovery == NO_CLIP)
        return pose;
    const PoseRef light = graph_frame(graph, context->clips->recovery, 0);
    const PoseRef heavy = graph_frame(graph, context->clips->heavy_recovery, 0);
    const PoseRef ready = graph_blend(
        graph, light, heavy, tick_response(context->tick, RESPONSE_LANDING_HEAVINESS, descent(context)));
    return graph_blend(graph, pose, ready, flight->prediction);
}

Vec3 air_lean(const LayeredContext *context)
{
    const Vec3 travel = vec3_from_yaw(context->now->travel_angle + context->now->root_lag);
    return vec3_scale(travel, context->now->speed / FULL_LEAN_SPEED *
                                  tick_response(context->tick, RESPONSE_AIR_LEAN, descent(context)));
}
