// Accents: the user's additive clips that throw the body into a start, a reversal or a sprint.
#include "controllers/additive.h"
#include "controllers/layered/instance.h"

static const float ACCENT_RATE = 1.25f;
static const float FADE_IN_TIME = 0.1f;  ///< Seconds.
static const float FADE_OUT_TIME = 0.2f; ///< Seconds.
static const float LATEST_START = 0.25f; ///< No more than this fraction of a short clip is skipped.

static void begin(const LayeredContext *context, Accent *accent, const int32_t clips[CARDINAL_COUNT],
                  float start_time)
{
    if (accent->weight > 0)
        graph_inertialize(context->graph, FADE_OUT_TIME);
    accent->is_playing = false;
    for (Cardinal i = 0; i < CARDINAL_COUNT; i++) {
        accent->players[i] = (Player){clips[i], 0};
        if (clips[i] == NO_CLIP)
            continue;
        const float duration = clip_duration(&context->graph->pack->clips[clips[i]]);
        accent->players[i].time = minimum(start_time, LATEST_START * duration);
        accent->is_playing = true;
    }
}

void run_accent_begin(const LayeredContext *context, float start_time)
{
    begin(context, &context->instance->blend_space.run_accent, context->clips->accents, start_time);
}

void sprint_accent_begin(const LayeredContext *context)
{
    const int32_t clips[CARDINAL_COUNT] = {context->clips->sprint_accent, NO_CLIP, NO_CLIP, NO_CLIP};
    begin(context, &context->instance->blend_space.sprint_accent, clips, 0);
}

float run_accent_coverage(const LayeredContext *context)
{
    float coverage = 0;
    for (Cardinal i = 0; i < CARDINAL_COUNT; i++)
        if (context->clips->accents[i] != NO_CLIP)
            coverage += context->instance->blend_space.velocity_blend[i].value;
    return clamp(coverage, 0, 1);
}

/// Mixes the directions by the velocity blend, and fades out as the longest ends.
static PoseRef add(const LayeredContext *context, Accent *accent, PoseRef pose)
{
    Graph *graph = context->graph;
    AdditivePart parts[CARDINAL_COUNT];
    float time_left = 0;
    float total = 0;
    for (Cardinal i = 0; i < CARDINAL_COUNT; i++) {
        const float blend = maximum(context->instance->blend_space.velocity_blend[i].value, 0);
        parts[i] =
            (AdditivePart){&accent->players[i], ACCENT_RATE, accent->players[i].clip == NO_CLIP ? 0 : blend};
        time_left = maximum(time_left, player_time_left(&accent->players[i], graph->pack));
        total += parts[i].weight;
    }
    // A direction with no weight is not played, but must keep time in case a reversal brings it in.
    for (Cardinal i = 0; i < CARDINAL_COUNT; i++)
        if (accent->players[i].clip != NO_CLIP && parts[i].weight == 0)
            accent->players[i].time = clip_time(&graph->pack->clips[accent->players[i].clip],
                                                accent->players[i].time + ACCENT_RATE * graph->dt);
    if (context->now->crouched || (time_left <= FADE_OUT_TIME * ACCENT_RATE && accent->weight == 1))
        accent->is_playing = false;
    accent->weight = move_toward(accent->weight, (float)accent->is_playing,
                                 graph->dt / (accent->is_playing ? FADE_IN_TIME : FADE_OUT_TIME));
    return additives_record(graph, pose, parts, CARDINAL_COUNT,
                            smoothstep(accent->weight) * minimum(total, 1));
}

PoseRef accents_add(const LayeredContext *context, PoseRef cycles)
{
    BlendSpace *blend_space = &context->instance->blend_space;
    Accent *const accents[] = {&blend_space->run_accent, &blend_space->sprint_accent};
    for (int i = 0; i < 2; i++)
        if (accents[i]->is_playing || accents[i]->weight > 0)
            cycles = add(context, accents[i], cycles);
    return cycles;
}
