#include "graph/task_list.h"

#include "pose/additive.h"
#include "pose/warp.h"
#include "rig/shared_clips.h"

/// Hands out pose buffers, so that each pose lives only until its last reader has run.
typedef struct PosePool {
    unsigned char *memory;
    size_t pose_size;
    int readers[POSE_POOL_SIZE]; ///< The tasks that have yet to read each pose. With none it is free.
} PosePool;

static Pose *pool_pose(const PosePool *pool, int index)
{
    return (Pose *)(pool->memory + (size_t)index * pool->pose_size);
}

/// With none free it gives the last, which spoils a pose and nothing else.
static int first_free(const PosePool *pool)
{
    int index = 0;
    while (index < POSE_POOL_SIZE - 1 && pool->readers[index] > 0)
        index++;
    return index;
}

static void blend_masked(const PoseTask *task, const RigBinding *rig, const Pose *const *inputs, Pose *out)
{
    const int joint_count = rig->pack->skeleton.joint_count;
    float part_alphas[PART_COUNT];
    float joint_alphas[MAX_JOINTS];
    for (BodyPart part = 0; part < PART_COUNT; part++)
        part_alphas[part] = blend_alpha(task, part);
    joint_weights_from_parts(&rig->parts, part_alphas, joint_alphas, joint_count);
    rig->kernels->blend_masked(out, inputs[0], inputs[1], 1, joint_alphas, joint_count);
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
        blend_masked(task, rig, inputs, out);
        break;
    case TASK_BLEND_JOINTS:
        rig->kernels->blend_masked(out, inputs[0], inputs[1], task->amount, rig->masks[task->mask].joints,
                                   skeleton->joint_count);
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

static Pose *execute(const TaskList *task_list, const RigBinding *rig, void *memory)
{
    const Skeleton *skeleton = &rig->pack->skeleton;
    PosePool pool = {memory, pose_size(skeleton->joint_count), {0}};
    if (task_list->count == 0) {
        pose_from_transforms(memory, skeleton->rest, skeleton->joint_count);
        return memory;
    }
    uint8_t readers[MAX_TASKS] = {0};
    for (int i = 0; i < task_list->count; i++)
        for (int k = 0; k < MAX_INPUTS && task_list->tasks[i].inputs[k] != NO_INPUT; k++)
            readers[task_list->tasks[i].inputs[k]]++;

    int pool_index_of[MAX_TASKS];
    int index = 0;
    for (int i = 0; i < task_list->count; i++) {
        const PoseTask *task = &task_list->tasks[i];
        const Pose *inputs[MAX_INPUTS] = {NULL};
        index = first_free(&pool);
        for (int k = 0; k < MAX_INPUTS && task->inputs[k] != NO_INPUT; k++) {
            const int input = pool_index_of[task->inputs[k]];
            inputs[k] = pool_pose(&pool, input);
            if (--pool.readers[input] == 0 && k == 0)
                index = input;
        }
        run(task, rig, inputs, pool_pose(&pool, index));
        pool_index_of[i] = index;
        pool.readers[index] = readers[i];
    }
    return pool_pose(&pool, index);
}

Pose *task_list_execute(const TaskList *task_list, const RigBinding *rig, void *memory)
{
    const SharedClips *shared = rig->pack->shared;
    Pose *pose = execute(task_list, rig_of_keys(rig), memory);
    if (!shared)
        return pose;
    shared->retarget(rig, pose, memory);
    return memory;
}
