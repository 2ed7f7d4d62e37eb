// Turns a recorded graph into a program, and advances everything in it that is not a bone.
#include "graph/graph.h"

#include "pack/clip.h"

#include <string.h>

/// A clip with less weight than this gives no events.
static const float EVENT_WEIGHT = 0.2f;

typedef struct Resolver {
    const Graph *graph;
    Program *program;
    int8_t place_of[MAX_RECORDED]; ///< In the program, or NO_INPUT.
    Player *players[MAX_OPERATIONS];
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
    resolver->place_of[pose] = (int8_t)program->count;
    resolver->players[program->count] = recorded->player;
    program->operations[program->count++] = operation;
    return true;
}

static void push_weights(Program *program)
{
    program->operations[program->count - 1].weight = 1;
    for (int i = program->count - 1; i >= 0; i--) {
        const Operation *operation = &program->operations[i];
        const float second = operation->kind == OPERATION_BLEND ? operation->amount : 0;
        const float shares[MAX_INPUTS] = {1 - second, second};
        for (int k = 0; k < MAX_INPUTS && operation->inputs[k] != NO_INPUT; k++)
            program->operations[operation->inputs[k]].weight += operation->weight * shares[k];
    }
}

static void advance_clip(const Graph *graph, Operation *operation, Player *player, Signals *out,
                         Events *events)
{
    const amble_pack *pack = graph->pack;
    const Clip *clip = &pack->clips[operation->clip];
    const float from = operation->amount;
    const float to = from + operation->rate * graph->dt;
    operation->amount = clip_time(clip, to);
    player->time = operation->amount;
    out->motion = clip_root_step(pack, clip, from, to);
    clip_add_curves(pack, clip, operation->amount, 1, out->curves);
    if (operation->weight < EVENT_WEIGHT)
        return;
    CueWalk walk = clip_cues_between(pack, clip, clip->events, from, to);
    for (const Cue *cue = cue_next(&walk); cue; cue = cue_next(&walk))
        events_add_cue(events, operation->clip, cue->name);
}

/// Applies an operation to `out`, which holds its first input's signals.
static void combine(const Graph *graph, const Operation *operation, const Signals *earlier, Signals *out)
{
    switch ((OperationKind)operation->kind) {
    case OPERATION_REST:
    case OPERATION_CLIP:
        break;
    case OPERATION_BLEND: {
        const Signals *second = &earlier[operation->inputs[1]];
        out->motion = root_lerp(out->motion, second->motion, operation->amount);
        for (int curve = 0; curve < graph->pack->curve_name_count; curve++)
            out->curves[curve] = lerp(out->curves[curve], second->curves[curve], operation->amount);
        break;
    }
    case OPERATION_STEER:
        out->motion.yaw = out->motion.yaw * operation->amount + operation->rate * graph->dt;
        break;
    case OPERATION_ORIENT:
        out->motion.position = vec3_turn(out->motion.position, operation->amount);
        break;
    }
}

void graph_resolve(Graph *graph, PoseRef result, Program *program, Signals *signals, Events *events)
{
    Resolver resolver = {.graph = graph, .program = program};
    memset(resolver.place_of, NO_INPUT, sizeof resolver.place_of);
    program->count = 0;
    place(&resolver, result); // If it does not all fit, the last part that does is the result.
    push_weights(program);

    const size_t used = offsetof(Signals, curves) + sizeof(float) * (size_t)graph->pack->curve_name_count;
    Signals each[MAX_OPERATIONS];
    for (int i = 0; i < program->count; i++) {
        Operation *operation = &program->operations[i];
        if (operation->inputs[0] == NO_INPUT)
            memset(&each[i], 0, used);
        else
            memcpy(&each[i], &each[operation->inputs[0]], used);
        if (operation->kind == OPERATION_CLIP)
            advance_clip(graph, operation, resolver.players[i], &each[i], events);
        combine(graph, operation, each, &each[i]);
    }
    memcpy(signals, &each[program->count - 1], used);
}
