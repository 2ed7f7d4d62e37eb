#include "graph/graph.h"

#include "pack/montage_data.h"

/// Smaller warps are not worth their cost.
static const float LEAST_ANGLE = 1e-3f;

static const float FOR_EVER = 1e9f;

float player_time_left(const Player *player, const amble_pack *pack)
{
    if (player->clip == NO_CLIP)
        return 0;
    const Clip *clip = &pack->clips[player->clip];
    return clip_loops(clip) ? FOR_EVER : clip_duration(clip) - player->time;
}

static PoseRef record(Graph *graph, Recorded recorded)
{
    if (graph->count == MAX_RECORDED)
        return REST_POSE;
    recorded.task.label = graph->label;
    graph->recorded[graph->count] = recorded;
    return graph->count++;
}

static PoseTask task_on(TaskKind kind, PoseRef first, PoseRef second, float amount)
{
    return (PoseTask){.kind = (uint8_t)kind, .inputs = {(uint8_t)first, (uint8_t)second}, .amount = amount};
}

static PoseRef apply(Graph *graph, PoseTask task)
{
    return record(graph, (Recorded){.task = task});
}

void graph_begin(Graph *graph, const RigBinding *rig, float dt)
{
    graph->rig = rig;
    graph->pack = rig->pack;
    graph->dt = dt;
    graph->inertial_time = 0;
    graph->label = 0;
    graph->count = 0;
    apply(graph, task_on(TASK_REST, NO_INPUT, NO_INPUT, 0));
}

static PoseRef record_clip(Graph *graph, Player from, float rate, Recorded recorded)
{
    if (from.clip == NO_CLIP)
        return REST_POSE;
    recorded.task = task_on(TASK_CLIP, NO_INPUT, NO_INPUT, from.time);
    recorded.task.clip = from.clip;
    recorded.task.rate = rate;
    return record(graph, recorded);
}

PoseRef graph_play(Graph *graph, Player *player, float rate)
{
    return record_clip(graph, *player, rate, (Recorded){.step = rate * graph->dt, .player = player});
}

PoseRef graph_seek(Graph *graph, Player *player, float time)
{
    const float step = time - player->time;
    return record_clip(graph, *player, graph->dt > 0 ? step / graph->dt : 0,
                       (Recorded){.step = step, .leads = true, .player = player});
}

PoseRef graph_silent_play(Graph *graph, Player player, float rate)
{
    return record_clip(graph, player, rate, (Recorded){.lead_in = rate * graph->dt});
}

PoseRef graph_frame(Graph *graph, int clip, float time)
{
    return record_clip(graph, (Player){clip, time}, 0, (Recorded){0});
}

PoseRef graph_sync(Graph *graph, PoseRef clip, SyncGroup *group)
{
    if (graph->recorded[clip].player)
        graph->recorded[clip].group = group;
    return clip;
}

PoseRef graph_blend(Graph *graph, PoseRef from, PoseRef to, float alpha)
{
    if (!(alpha > 0) || from == to)
        return from;
    if (alpha >= 1)
        return to;
    return apply(graph, task_on(TASK_BLEND, from, to, alpha));
}

PoseRef graph_mix(Graph *graph, const PoseRef *poses, const float *weights, int count)
{
    PoseRef result = poses[0];
    float total = 0;
    for (int i = 0; i < count; i++) {
        if (!(weights[i] > 0))
            continue;
        total += weights[i];
        result = graph_blend(graph, result, poses[i], weights[i] / total);
    }
    return result;
}

PoseRef graph_blend_masked(Graph *graph, PoseRef from, PoseRef to, BoneMask parts, float alpha,
                           float rest_alpha)
{
    if (parts == 0 || parts == WHOLE_BODY || alpha == rest_alpha || from == to)
        return graph_blend(graph, from, to, parts ? alpha : rest_alpha);
    PoseTask task = task_on(TASK_BLEND_MASKED, from, to, clamp(alpha, 0, 1));
    task.parts = parts;
    task.rate = clamp(rest_alpha, 0, 1);
    return apply(graph, task);
}

PoseRef graph_blend_joints(Graph *graph, PoseRef from, PoseRef to, int mask, float alpha)
{
    const float *parts = graph->rig->masks[mask].parts;
    PoseTask task = task_on(TASK_BLEND_JOINTS, from, to, alpha);
    task.mask = mask;
    task.rate = alpha * minimum(parts[PART_LEFT_LEG], parts[PART_RIGHT_LEG]);
    return alpha > 0 ? apply(graph, task) : from;
}

void graph_inertialize(Graph *graph, float duration)
{
    if (duration > 0 && (graph->inertial_time == 0 || duration < graph->inertial_time))
        graph->inertial_time = duration;
}

PoseRef graph_subtract(Graph *graph, PoseRef pose, PoseRef reference)
{
    return apply(graph, task_on(TASK_SUBTRACT, pose, reference, 0));
}

PoseRef graph_play_additive(Graph *graph, Player *player, float rate)
{
    const AdditiveClip *stated = pack_additive(graph->pack, player->clip);
    const float end = player->clip == NO_CLIP ? 0 : clip_duration(&graph->pack->clips[player->clip]);
    const PoseRef reference = stated ? graph_frame(graph, (int)stated->reference, stated->reference_time)
                                     : graph_frame(graph, player->clip, end);
    return graph_subtract(graph, graph_play(graph, player, rate), reference);
}

PoseRef graph_add(Graph *graph, PoseRef base, PoseRef additive, float alpha)
{
    return alpha > 0 ? apply(graph, task_on(TASK_ADD, base, additive, alpha)) : base;
}

PoseRef graph_to_mesh_space(Graph *graph, PoseRef pose)
{
    const PoseTask *source = &graph->recorded[pose].task;
    if (source->kind == TASK_TO_LOCAL_SPACE)
        return source->inputs[0];
    return apply(graph, task_on(TASK_TO_MESH_SPACE, pose, NO_INPUT, 0));
}

PoseRef graph_to_local_space(Graph *graph, PoseRef pose)
{
    return apply(graph, task_on(TASK_TO_LOCAL_SPACE, pose, NO_INPUT, 0));
}

PoseRef graph_set_curve(Graph *graph, PoseRef pose, int curve, float value)
{
    if (curve < 0 || curve >= MAX_CURVES)
        return pose;
    PoseTask task = task_on(TASK_CURVE, pose, NO_INPUT, value);
    task.curve = curve;
    return apply(graph, task);
}

PoseRef graph_steer(Graph *graph, PoseRef pose, float turn_scale, float turn_rate)
{
    PoseTask task = task_on(TASK_STEER, pose, NO_INPUT, turn_scale);
    task.rate = turn_rate;
    return apply(graph, task);
}

PoseRef graph_orient(Graph *graph, PoseRef pose, float angle)
{
    if (fabsf(angle) < LEAST_ANGLE)
        return pose;
    return apply(graph, task_on(TASK_ORIENT, pose, NO_INPUT, angle));
}
