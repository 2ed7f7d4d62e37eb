// Turns a recorded graph into a task list, and advances everything in it that is not a bone.
#include "graph/graph.h"

#include "pack/clip.h"

#include <string.h>

/// A clip with less weight than this gives no events.
static const float EVENT_WEIGHT = 0.2f;

typedef struct Resolver {
    const Graph *graph;
    TaskList *task_list;
    uint8_t task_index_of[MAX_RECORDED]; ///< Each recorded task's index in the list, or NO_INPUT.
    const Recorded *sources[MAX_TASKS];
    Playing playing[MAX_TASKS]; ///< For the clips.
    int curve_count;            ///< The pack's, and any further ones that tasks write.
} Resolver;

/// Lists a task after its inputs. C leaves the order of a call's arguments open, so the order of recording
/// differs between compilers; this order does not. Returns false if the list is full.
static bool list_task(Resolver *resolver, PoseRef pose)
{
    if (resolver->task_index_of[pose] != NO_INPUT)
        return true;
    const Recorded *recorded = &resolver->graph->recorded[pose];
    PoseTask task = recorded->task;
    for (int k = 0; k < MAX_INPUTS && task.inputs[k] != NO_INPUT; k++) {
        if (!list_task(resolver, task.inputs[k]))
            return false;
        task.inputs[k] = resolver->task_index_of[task.inputs[k]];
    }
    TaskList *task_list = resolver->task_list;
    if (task_list->count == MAX_TASKS)
        return false;
    resolver->task_index_of[pose] = (uint8_t)task_list->count;
    resolver->sources[task_list->count] = recorded;
    resolver->playing[task_list->count] =
        (Playing){task.clip, task.amount - recorded->lead_in, task.amount + recorded->step};
    if (task.kind == TASK_CURVE)
        resolver->curve_count = int_max(resolver->curve_count, task.curve + 1);
    task_list->tasks[task_list->count++] = task;
    return true;
}

/// The weight of each input. In a masked blend it is the most that any body part gives that input.
static void input_weights(const PoseTask *task, float weights[MAX_INPUTS])
{
    const bool masked = task->kind == TASK_BLEND_MASKED;
    const bool blends = masked || task->kind == TASK_BLEND;
    const float other = masked ? task->rate : task->amount;
    weights[0] = blends ? 1 - minimum(task->amount, other) : 1;
    weights[1] = maximum(task->amount, other);
}

static void push_weights(TaskList *task_list)
{
    task_list->tasks[task_list->count - 1].weight = 1;
    for (int i = task_list->count - 1; i >= 0; i--) {
        const PoseTask *task = &task_list->tasks[i];
        float weights[MAX_INPUTS];
        input_weights(task, weights);
        for (int k = 0; k < MAX_INPUTS && task->inputs[k] != NO_INPUT; k++) {
            PoseTask *input = &task_list->tasks[task->inputs[k]];
            input->weight = minimum(input->weight + task->weight * weights[k], 1);
        }
    }
}

/// Brings into step the group whose first member is at that index.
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

static bool has_footsteps(const RigBinding *rig, const Clip *clip)
{
    const Notify *events = rig->pack->notifies + clip->events.first;
    for (const Notify *event = events; event < events + clip->events.count; event++)
        if (rig_footstep_side(rig, event->name) != SIDE_COUNT)
            return true;
    return false;
}

static void advance_clip(const Resolver *resolver, int index, PoseAttributes *out, Events *events)
{
    const Graph *graph = resolver->graph;
    const amble_pack *pack = graph->pack;
    const Recorded *source = resolver->sources[index];
    const Playing playing = resolver->playing[index];
    const Clip *clip = &pack->clips[playing.clip];
    PoseTask *task = &resolver->task_list->tasks[index];
    task->amount = clip_time(clip, playing.to);
    clip_add_curves(pack, clip, task->amount, 1, out->curves);
    out->authored_footsteps = has_footsteps(graph->rig, clip);
    out->generated = (clip->flags & CLIP_STARTER) != 0;
    out->looping = clip_loops(clip);
    out->added_twist = clip->flags & CLIP_GENERATED ? PI : 0;
    if (!(clip->flags & CLIP_STARTER)) // Those are made upright, and leave their leaning to balance.
        out->acceleration = clip_acceleration(pack, clip, task->amount);
    if (!source->player && source->lead_in == 0)
        return;
    out->motion = clip_root_step(pack, clip, playing.from, playing.to);
    if (!source->player)
        return;
    source->player->time = task->amount;
    if (source->group && graph->dt > 0)
        task->rate = (playing.to - playing.from) / graph->dt;
    if (task->weight >= EVENT_WEIGHT && clip->events.count > 0)
        events_add_clip(events, pack, playing.clip, playing.from, playing.to);
}

/// Mixes in a second input. Root motion and the feet's curves go by `legs`; other curves gain by `factor`.
static void mix_attributes(const Resolver *resolver, PoseAttributes *out, const PoseAttributes *second,
                           float legs, float factor)
{
    out->motion = root_lerp(out->motion, second->motion, legs);
    out->authored_footsteps = lerp(out->authored_footsteps, second->authored_footsteps, legs);
    out->generated = lerp(out->generated, second->generated, legs);
    out->looping = lerp(out->looping, second->looping, legs);
    out->added_twist = lerp(out->added_twist, second->added_twist, legs);
    out->acceleration = vec3_lerp(out->acceleration, second->acceleration, legs);
    for (int curve = 0; curve < resolver->curve_count; curve++) {
        const bool is_foot_curve = resolver->graph->rig->foot_curves >> curve & 1;
        out->curves[curve] = lerp(out->curves[curve], second->curves[curve], legs) +
                             (is_foot_curve ? 0 : (factor - legs) * second->curves[curve]);
    }
}

/// Applies a task to `out`, which holds its first input's attributes.
static void combine(const Resolver *resolver, const PoseTask *task, const PoseAttributes *earlier,
                    PoseAttributes *out)
{
    switch ((TaskKind)task->kind) {
    case TASK_BLEND:
    case TASK_BLEND_MASKED: {
        const float legs = minimum(blend_alpha(task, PART_LEFT_LEG), blend_alpha(task, PART_RIGHT_LEG));
        mix_attributes(resolver, out, &earlier[task->inputs[1]], legs, maximum(task->amount, task->rate));
        break;
    }
    case TASK_BLEND_JOINTS:
        mix_attributes(resolver, out, &earlier[task->inputs[1]], task->rate, task->amount);
        break;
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
        out->acceleration = vec3_turn(out->acceleration, task->amount);
        out->added_twist += fabsf(task->amount);
        break;
    default: // The other tasks change only bones.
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
    memset(resolver.task_index_of, NO_INPUT, sizeof resolver.task_index_of);
    task_list->count = 0;
    task_list->inertial_time = graph->inertial_time;
    list_task(&resolver, result); // If it does not all fit, the last part that does is the result.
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
    events_end_windows(events);
    memset(attributes, 0, sizeof *attributes);
    memcpy(attributes, &each[task_list->count - 1], used);
}
