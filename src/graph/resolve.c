// Turns a recorded graph into a program, and advances everything in it that is not a bone.
#include "graph/graph.h"

#include "pack/clip.h"

#include <string.h>

/// A clip with less weight than this gives no events.
static const float EVENT_WEIGHT = 0.2f;

typedef struct Resolver {
    const Graph *graph;
    Program *program;
    uint8_t place_of[MAX_RECORDED]; ///< In the program, or NO_INPUT.
    const Recorded *sources[MAX_OPERATIONS];
    Playing playing[MAX_OPERATIONS]; ///< For the clips.
    int curve_count;                 ///< The pack's, and any further ones that operations write.
} Resolver;

/// Lists an operation after its inputs. C leaves the order of a call's arguments open, so the order of
/// recording differs between compilers; this order does not. Returns false if the program is full.
static bool place(Resolver *resolver, PoseRef pose)
{
    if (resolver->place_of[pose] != NO_INPUT)
        return true;
    const Recorded *recorded = &resolver->graph->recorded[pose];
    Operation operation = recorded->operation;
    for (int k = 0; k < MAX_INPUTS && operation.inputs[k] != NO_INPUT; k++) {
        if (!place(resolver, operation.inputs[k]))
            return false;
        operation.inputs[k] = resolver->place_of[operation.inputs[k]];
    }
    Program *program = resolver->program;
    if (program->count == MAX_OPERATIONS)
        return false;
    resolver->place_of[pose] = (uint8_t)program->count;
    resolver->sources[program->count] = recorded;
    resolver->playing[program->count] =
        (Playing){operation.clip, operation.amount, operation.amount + recorded->step};
    if (operation.kind == OPERATION_CURVE)
        resolver->curve_count = int_max(resolver->curve_count, operation.curve + 1);
    program->operations[program->count++] = operation;
    return true;
}

/// How much each input counts. A blend by parts counts for as much as it shows anywhere.
static void input_shares(const Operation *operation, float shares[MAX_INPUTS])
{
    const bool by_parts = operation->kind == OPERATION_BLEND_PARTS;
    const bool blends = by_parts || operation->kind == OPERATION_BLEND;
    const float other = by_parts ? operation->rate : operation->amount;
    shares[0] = blends ? 1 - minimum(operation->amount, other) : 1;
    shares[1] = maximum(operation->amount, other);
}

static void push_weights(Program *program)
{
    program->operations[program->count - 1].weight = 1;
    for (int i = program->count - 1; i >= 0; i--) {
        const Operation *operation = &program->operations[i];
        float shares[MAX_INPUTS];
        input_shares(operation, shares);
        for (int k = 0; k < MAX_INPUTS && operation->inputs[k] != NO_INPUT; k++) {
            Operation *input = &program->operations[operation->inputs[k]];
            input->weight = minimum(input->weight + operation->weight * shares[k], 1);
        }
    }
}

/// Brings into step the group whose first member is at that place.
static void sync_group(Resolver *resolver, int first, bool *done)
{
    SyncGroup *group = resolver->sources[first]->group;
    Playing *members[MAX_SYNCED];
    int count = 0;
    int leader = 0;
    float strongest = -1;
    for (int i = first; i < resolver->program->count && count < MAX_SYNCED; i++) {
        if (resolver->sources[i]->group != group)
            continue;
        const float claim =
            resolver->program->operations[i].weight + (resolver->sources[i]->leads ? 1.0f : 0);
        if (claim > strongest) {
            strongest = claim;
            leader = count;
        }
        members[count++] = &resolver->playing[i];
    }
    for (int i = first; i < resolver->program->count; i++)
        done[i] |= resolver->sources[i]->group == group;
    sync_group_update(group, resolver->graph->puppet, members, count, leader);
}

static void advance_clip(const Resolver *resolver, int place, Signals *out, Events *events)
{
    const Graph *graph = resolver->graph;
    const amble_pack *pack = graph->pack;
    const Recorded *source = resolver->sources[place];
    const Playing playing = resolver->playing[place];
    const Clip *clip = &pack->clips[playing.clip];
    Operation *operation = &resolver->program->operations[place];
    operation->amount = clip_time(clip, playing.to);
    clip_add_curves(pack, clip, operation->amount, 1, out->curves);
    if (!source->player)
        return;
    source->player->time = operation->amount;
    if (source->group && graph->dt > 0)
        operation->rate = (playing.to - playing.from) / graph->dt;
    out->motion = clip_root_step(pack, clip, playing.from, playing.to);
    if (operation->weight < EVENT_WEIGHT)
        return;
    CueWalk walk = clip_cues_between(pack, clip, clip->events, playing.from, playing.to);
    for (const Cue *cue = cue_next(&walk); cue; cue = cue_next(&walk))
        events_add_cue(events, playing.clip, cue->name);
}

/// Mixes in a second input. The feet's signals go by the legs' share; other curves gain by the factor.
static void mix_signals(const Resolver *resolver, Signals *out, const Signals *second, float legs,
                        float factor)
{
    const int *swings = resolver->graph->puppet->swing_curves;
    out->motion = root_lerp(out->motion, second->motion, legs);
    for (int curve = 0; curve < resolver->curve_count; curve++) {
        const bool of_feet =
            curve < BUILT_IN_CURVES || curve == swings[SIDE_LEFT] || curve == swings[SIDE_RIGHT];
        out->curves[curve] = lerp(out->curves[curve], second->curves[curve], legs) +
                             (of_feet ? 0 : (factor - legs) * second->curves[curve]);
    }
}

/// Applies an operation to `out`, which holds its first input's signals.
static void combine(const Resolver *resolver, const Operation *operation, const Signals *earlier,
                    Signals *out)
{
    switch ((OperationKind)operation->kind) {
    case OPERATION_REST:
    case OPERATION_CLIP:
    case OPERATION_TO_MESH_SPACE:
    case OPERATION_TO_LOCAL_SPACE:
        break;
    case OPERATION_BLEND:
    case OPERATION_BLEND_PARTS: {
        const float legs =
            minimum(blend_share(operation, PART_LEFT_LEG), blend_share(operation, PART_RIGHT_LEG));
        mix_signals(resolver, out, &earlier[operation->inputs[1]], legs,
                    maximum(operation->amount, operation->rate));
        break;
    }
    case OPERATION_SUBTRACT:
        mix_signals(resolver, out, &earlier[operation->inputs[1]], 0, -1);
        break;
    case OPERATION_ADD:
        mix_signals(resolver, out, &earlier[operation->inputs[1]], 0, operation->amount);
        break;
    case OPERATION_CURVE:
        out->curves[operation->curve] = operation->amount;
        break;
    case OPERATION_STEER:
        out->motion.yaw = out->motion.yaw * operation->amount + operation->rate * resolver->graph->dt;
        break;
    case OPERATION_ORIENT:
        out->motion.position = vec3_turn(out->motion.position, operation->amount);
        break;
    }
}

void graph_resolve(Graph *graph, PoseRef result, Program *program, Signals *signals, Events *events)
{
    Resolver resolver;
    resolver.graph = graph;
    resolver.program = program;
    resolver.curve_count = graph->pack->curve_name_count;
    memset(resolver.place_of, NO_INPUT, sizeof resolver.place_of);
    program->count = 0;
    program->inertial_time = graph->inertial_time;
    place(&resolver, result); // If it does not all fit, the last part that does is the result.
    push_weights(program);

    bool synced[MAX_OPERATIONS] = {0};
    for (int i = 0; i < program->count; i++)
        if (resolver.sources[i]->group && !synced[i])
            sync_group(&resolver, i, synced);

    const size_t used = offsetof(Signals, curves) + sizeof(float) * (size_t)resolver.curve_count;
    Signals each[MAX_OPERATIONS];
    for (int i = 0; i < program->count; i++) {
        const Operation *operation = &program->operations[i];
        if (operation->inputs[0] == NO_INPUT)
            memset(&each[i], 0, used);
        else
            memcpy(&each[i], &each[operation->inputs[0]], used);
        if (operation->kind == OPERATION_CLIP)
            advance_clip(&resolver, i, &each[i], events);
        combine(&resolver, operation, each, &each[i]);
    }
    memset(signals, 0, sizeof *signals);
    memcpy(signals, &each[program->count - 1], used);
}
