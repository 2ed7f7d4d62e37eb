// Turns a recorded graph into a program, and advances everything in it that is not a bone.
#include "graph/graph.h"

#include "pack/clip.h"

#include <string.h>

/// A clip with less weight than this gives no events.
static const float EVENT_WEIGHT = 0.2f;

typedef struct Resolver {
    const Graph *graph;
    TaskList *task_list;
    uint8_t place_of[MAX_RECORDED]; ///< In the program, or NO_INPUT.
    const Recorded *sources[MAX_TASKS];
    Playing playing[MAX_TASKS]; ///< For the clips.
    int curve_count;            ///< The pack's, and any further ones that operations write.
} Resolver;

/// Lists an operation after its inputs. C leaves the order of a call's arguments open, so the order of
/// recording differs between compilers; this order does not. Returns false if the program is full.
static bool place(Resolver *resolver, PoseRef pose)
{
    if (resolver->place_of[pose] != NO_INPUT)
        return true;
    const Recorded *recorded = &resolver->graph->recorded[pose];
    PoseTask task = recorded->task;
    for (int k = 0; k < MAX_INPUTS && task.inputs[k] != NO_INPUT; k++) {
        if (!place(resolver, task.inputs[k]))
            return false;
        task.inputs[k] = resolver->place_of[task.inputs[k]];
    }
    TaskList *task_list = resolver->task_list;
    if (task_list->count == MAX_TASKS)
        return false;
    resolver->place_of[pose] = (uint8_t)task_list->count;
    resolver->sources[task_list->count] = recorded;
    resolver->playing[task_list->count] = (Playing){task.clip, task.amount, task.amount + recorded->step};
    if (task.kind == TASK_CURVE)
        resolver->curve_count = int_max(resolver->curve_count, task.curve + 1);
    task_list->tasks[task_list->count++] = task;
    return true;
}

/// How much each input counts. A blend by parts counts for as much as it shows anywhere.
static void input_shares(const PoseTask *task, float shares[MAX_INPUTS])
{
    const bool by_parts = task->kind == TASK_BLEND_MASKED;
    const bool blends = by_parts || task->kind == TASK_BLEND;
    const float other = by_parts ? task->rate : task->amount;
    shares[0] = blends ? 1 - minimum(task->amount, other) : 1;
    shares[1] = maximum(task->amount, other);
}

static void push_weights(TaskList *task_list)
{
    task_list->tasks[task_list->count - 1].weight = 1;
    for (int i = task_list->count - 1; i >= 0; i--) {
        const PoseTask *task = &task_list->tasks[i];
        float shares[MAX_INPUTS];
        input_shares(task, shares);
        for (int k = 0; k < MAX_INPUTS && task->inputs[k] != NO_INPUT; k++) {
            PoseTask *input = &task_list->tasks[task->inputs[k]];
            input->weight = minimum(input->weight + task->weight * shares[k], 1);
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
    for (int i = first; i < resolver->task_list->count && count < MAX_SYNCED; i++) {
        if (resolver->sources[i]->group != group)
            continue;
        const float claim = resolver->task_list->tasks[i].weight + (resolver->sources[i]->leads ? 1.0f : 0);
        if (claim > strongest) {
            strongest = claim;
            leader = count;
        }
        members[count++] = &resolver->playing[i];
    }
    for (int i = first; i < resolver->task_list->count; i++)
        done[i] |= resolver->sources[i]->group == group;
    sync_group_update(group, resolver->graph->rig, members, count, leader);
}

static void advance_clip(const Resolver *resolver, int place, PoseAttributes *out, Events *events)
{
    const Graph *graph = resolver->graph;
    const amble_pack *pack = graph->pack;
    const Recorded *source = resolver->sources[place];
    const Playing playing = resolver->playing[place];
    const Clip *clip = &pack->clips[playing.clip];
    PoseTask *task = &resolver->task_list->tasks[place];
    task->amount = clip_time(clip, playing.to);
    clip_add_curves(pack, clip, task->amount, 1, out->curves);
    if (!source->player)
        return;
    source->player->time = task->amount;
    if (source->group && graph->dt > 0)
        task->rate = (playing.to - playing.from) / graph->dt;
    out->motion = clip_root_step(pack, clip, playing.from, playing.to);
    if (task->weight < EVENT_WEIGHT)
        return;
    NotifyIterator walk = clip_notifies_between(pack, clip, clip->events, playing.from, playing.to);
    for (const Notify *notify = notify_next(&walk); notify; notify = notify_next(&walk))
        events_add_notify(events, playing.clip, notify->name);
}

/// Mixes in a second input. The feet's signals go by the legs' share; other curves gain by the factor.
static void mix_attributes(const Resolver *resolver, PoseAttributes *out, const PoseAttributes *second,
                           float legs, float factor)
{
    const int *swings = resolver->graph->rig->swing_curves;
    out->motion = root_lerp(out->motion, second->motion, legs);
    for (int curve = 0; curve < resolver->curve_count; curve++) {
        const bool of_feet =
            curve < BUILT_IN_CURVES || curve == swings[SIDE_LEFT] || curve == swings[SIDE_RIGHT];
        out->curves[curve] = lerp(out->curves[curve], second->curves[curve], legs) +
                             (of_feet ? 0 : (factor - legs) * second->curves[curve]);
    }
}

/// Applies an operation to `out`, which holds its first input's signals.
static void combine(const Resolver *resolver, const PoseTask *task, const PoseAttributes *earlier,
                    PoseAttributes *out)
{
    switch ((TaskKind)task->kind) {
    case TASK_REST:
    case TASK_CLIP:
    case TASK_TO_MESH_SPACE:
    case TASK_TO_LOCAL_SPACE:
        break;
    case TASK_BLEND:
    case TASK_BLEND_MASKED: {
        const float legs = minimum(blend_share(task, PART_LEFT_LEG), blend_share(task, PART_RIGHT_LEG));
        mix_attributes(resolver, out, &earlier[task->inputs[1]], legs, maximum(task->amount, task->rate));
        break;
    }
    case TASK_SUBTRACT:
        mix_attributes(resolver, out, &earlier[task->inputs[1]], 0, -1);
        break;
    case TASK_ADD:
        mix_attributes(resolver, out, &earlier[task->inputs[1]], 0, task->amount);
        break;
    case TASK_CURVE:
        out->curves[task->curve] = task->amount;
        break;
    case TASK_STEER:
        out->motion.yaw = out->motion.yaw * task->amount + task->rate * resolver->graph->dt;
        break;
    case TASK_ORIENT:
        out->motion.position = vec3_turn(out->motion.position, task->amount);
        break;
    }
}

void graph_resolve(Graph *graph, PoseRef result, TaskList *task_list, PoseAttributes *attributes,
                   Events *events)
{
    Resolver resolver;
    resolver.graph = graph;
    resolver.task_list = task_list;
    resolver.curve_count = graph->pack->curve_name_count;
    memset(resolver.place_of, NO_INPUT, sizeof resolver.place_of);
    task_list->count = 0;
    task_list->inertial_time = graph->inertial_time;
    place(&resolver, result); // If it does not all fit, the last part that does is the result.
    push_weights(task_list);

    bool synced[MAX_TASKS] = {0};
    for (int i = 0; i < task_list->count; i++)
        if (resolver.sources[i]->group && !synced[i])
            sync_group(&resolver, i, synced);

    const size_t used = offsetof(PoseAttributes, curves) + sizeof(float) * (size_t)resolver.curve_count;
    PoseAttributes each[MAX_TASKS];
    for (int i = 0; i < task_list->count; i++) {
        const PoseTask *task = &task_list->tasks[i];
        if (task->inputs[0] == NO_INPUT)
            memset(&each[i], 0, used);
        else
            memcpy(&each[i], &each[task->inputs[0]], used);
        if (task->kind == TASK_CLIP)
            advance_clip(&resolver, i, &each[i], events);
        combine(&resolver, task, each, &each[i]);
    }
    memset(attributes, 0, sizeof *attributes);
    memcpy(attributes, &each[task_list->count - 1], used);
}
