#include "graph/graph.h"

/// Smaller warps are not worth their cost.
static const float LEAST_ANGLE = 1e-3f;

static PoseRef record(Graph *graph, Recorded recorded)
{
    if (graph->count == MAX_RECORDED)
        return REST_POSE;
    recorded.operation.label = graph->label;
    graph->recorded[graph->count] = recorded;
    return graph->count++;
}

static Operation operation_on(OperationKind kind, PoseRef first, PoseRef second, float amount)
{
    return (Operation){.kind = (uint8_t)kind, .inputs = {(int8_t)first, (int8_t)second}, .amount = amount};
}

void graph_begin(Graph *graph, const amble_pack *pack, float dt)
{
    graph->pack = pack;
    graph->dt = dt;
    graph->label = 0;
    graph->count = 0;
    record(graph, (Recorded){.operation = operation_on(OPERATION_REST, NO_INPUT, NO_INPUT, 0)});
}

PoseRef graph_play(Graph *graph, Player *player, float rate)
{
    if (player->clip == NO_CLIP)
        return REST_POSE;
    Operation operation = operation_on(OPERATION_CLIP, NO_INPUT, NO_INPUT, player->time);
    operation.clip = player->clip;
    operation.rate = rate;
    return record(graph, (Recorded){operation, player});
}

PoseRef graph_blend(Graph *graph, PoseRef from, PoseRef to, float share)
{
    if (!(share > 0) || from == to)
        return from;
    if (share >= 1)
        return to;
    return record(graph, (Recorded){.operation = operation_on(OPERATION_BLEND, from, to, share)});
}

PoseRef graph_steer(Graph *graph, PoseRef pose, float turn_scale, float turn_rate)
{
    Operation operation = operation_on(OPERATION_STEER, pose, NO_INPUT, turn_scale);
    operation.rate = turn_rate;
    return record(graph, (Recorded){.operation = operation});
}

PoseRef graph_orient(Graph *graph, PoseRef pose, float angle)
{
    if (fabsf(angle) < LEAST_ANGLE)
        return pose;
    return record(graph, (Recorded){.operation = operation_on(OPERATION_ORIENT, pose, NO_INPUT, angle)});
}
