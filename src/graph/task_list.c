#include "graph/task_list.h"

#include "pose/additive.h"
#include "pose/warp.h"

/// Hands out the slots, so that each pose lives only until its last reader has run.
typedef struct Slots {
    unsigned char *memory;
    size_t pose_size;
    int readers[POSE_POOL_SIZE]; ///< Still to come. A slot with none is free.
} Slots;

static Pose *slot_pose(const Slots *slots, int slot)
{
    return (Pose *)(slots->memory + (size_t)slot * slots->pose_size);
}

/// With none free it gives the last, which spoils a pose and nothing else.
static int free_slot(const Slots *slots)
{
    int slot = 0;
    while (slot < POSE_POOL_SIZE - 1 && slots->readers[slot] > 0)
        slot++;
    return slot;
}

static void blend_parts(const PoseTask *task, const RigBinding *rig, const Pose *const *inputs, Pose *out)
{
    const int joint_count = rig->pack->skeleton.joint_count;
    float part_shares[PART_COUNT];
    float joint_shares[MAX_JOINTS];
    for (BodyPart part = 0; part < PART_COUNT; part++)
        part_shares[part] = blend_share(task, part);
    joint_weights_from_parts(&rig->parts, part_shares, joint_shares, joint_count);
    rig->kernels->blend_masked(out, inputs[0], inputs[1], 1, joint_shares, joint_count);
}

/// `out` may be the first input.
static void run(const PoseTask *task, const RigBinding *rig, const Pose *const *inputs, Pose *out)
{
    const Skeleton *skeleton = &rig->pack->skeleton;
    const Skeleton body = skeleton_without_fingers(&rig->parts, *skeleton); // Fingers stay in local space.
    if (inputs[0] && inputs[0] != out && !inputs[1])
        pose_copy(out, inputs[0], skeleton->joint_count);
    switch ((TaskKind)task->kind) {
    case TASK_REST:
        pose_from_transforms(out, skeleton->rest, skeleton->joint_count);
        break;
    case TASK_CLIP:
        pose_sample(rig, &rig->pack->clips[task->clip], task->amount, out);
        break;
    case TASK_BLEND:
        rig->kernels->blend(out, inputs[0], inputs[1], task->amount, skeleton->joint_count);
        break;
    case TASK_BLEND_MASKED:
        blend_parts(task, rig, inputs, out);
        break;
    case TASK_SUBTRACT:
        pose_subtract(out, inputs[0], inputs[1], skeleton->joint_count);
        break;
    case TASK_ADD:
        pose_add(out, inputs[0], inputs[1], task->amount, skeleton->joint_count);
        break;
    case TASK_TO_MESH_SPACE:
        pose_to_mesh_space(out, &body);
        break;
    case TASK_TO_LOCAL_SPACE:
        pose_to_local_space(out, &body);
        break;
    case TASK_CURVE:
    case TASK_STEER:
        break;
    case TASK_ORIENT:
        warp_orientation(out, rig, task->amount);
        break;
    }
}

Pose *task_list_execute(const TaskList *task_list, const RigBinding *rig, void *memory)
{
    const Skeleton *skeleton = &rig->pack->skeleton;
    Slots slots = {memory, pose_size(skeleton->joint_count), {0}};
    if (task_list->count == 0) {
        pose_from_transforms(memory, skeleton->rest, skeleton->joint_count);
        return memory;
    }
    uint8_t readers[MAX_TASKS] = {0};
    for (int i = 0; i < task_list->count; i++)
        for (int k = 0; k < MAX_INPUTS && task_list->tasks[i].inputs[k] != NO_INPUT; k++)
            readers[task_list->tasks[i].inputs[k]]++;

    int slot_of[MAX_TASKS];
    int slot = 0;
    for (int i = 0; i < task_list->count; i++) {
        const PoseTask *task = &task_list->tasks[i];
        const Pose *inputs[MAX_INPUTS] = {NULL};
        slot = free_slot(&slots);
        for (int k = 0; k < MAX_INPUTS && task->inputs[k] != NO_INPUT; k++) {
            const int input = slot_of[task->inputs[k]];
            inputs[k] = slot_pose(&slots, input);
            if (--slots.readers[input] == 0 && k == 0)
                slot = input;
        }
        run(task, rig, inputs, slot_pose(&slots, slot));
        slot_of[i] = slot;
        slots.readers[slot] = readers[i];
    }
    return slot_pose(&slots, slot);
}
