#include "graph/program.h"

#include "pose/additive.h"
#include "pose/warp.h"

/// Hands out the slots, so that each pose lives only until its last reader has run.
typedef struct Slots {
    unsigned char *memory;
    size_t pose_size;
    int readers[POSE_SLOTS]; ///< Still to come. A slot with none is free.
} Slots;

static Pose *slot_pose(const Slots *slots, int slot)
{
    return (Pose *)(slots->memory + (size_t)slot * slots->pose_size);
}

/// With none free it gives the last, which spoils a pose and nothing else.
static int free_slot(const Slots *slots)
{
    int slot = 0;
    while (slot < POSE_SLOTS - 1 && slots->readers[slot] > 0)
        slot++;
    return slot;
}

static void blend_parts(const Operation *operation, const Puppet *puppet, const Pose *const *inputs,
                        Pose *out)
{
    const int joint_count = puppet->pack->skeleton.joint_count;
    float part_shares[PART_COUNT];
    float joint_shares[MAX_JOINTS];
    for (BodyPart part = 0; part < PART_COUNT; part++)
        part_shares[part] = blend_share(operation, part);
    parts_spread(&puppet->parts, part_shares, joint_shares, joint_count);
    puppet->kernels->blend_masked(out, inputs[0], inputs[1], 1, joint_shares, joint_count);
}

/// `out` may be the first input.
static void run(const Operation *operation, const Puppet *puppet, const Pose *const *inputs, Pose *out)
{
    const Skeleton *skeleton = &puppet->pack->skeleton;
    const Skeleton body = parts_without_fingers(&puppet->parts, *skeleton); // Fingers stay in local space.
    if (inputs[0] && inputs[0] != out && !inputs[1])
        pose_copy(out, inputs[0], skeleton->joint_count);
    switch ((OperationKind)operation->kind) {
    case OPERATION_REST:
        pose_from_transforms(out, skeleton->rest, skeleton->joint_count);
        break;
    case OPERATION_CLIP:
        puppet_sample(puppet, &puppet->pack->clips[operation->clip], operation->amount, out);
        break;
    case OPERATION_BLEND:
        puppet->kernels->blend(out, inputs[0], inputs[1], operation->amount, skeleton->joint_count);
        break;
    case OPERATION_BLEND_PARTS:
        blend_parts(operation, puppet, inputs, out);
        break;
    case OPERATION_SUBTRACT:
        pose_subtract(out, inputs[0], inputs[1], skeleton->joint_count);
        break;
    case OPERATION_ADD:
        pose_add(out, inputs[0], inputs[1], operation->amount, skeleton->joint_count);
        break;
    case OPERATION_TO_MESH_SPACE:
        pose_to_mesh_space(out, &body);
        break;
    case OPERATION_TO_LOCAL_SPACE:
        pose_to_local_space(out, &body);
        break;
    case OPERATION_CURVE:
    case OPERATION_STEER:
        break;
    case OPERATION_ORIENT:
        warp_orientation(out, skeleton, operation->amount);
        break;
    }
}

Pose *program_execute(const Program *program, const Puppet *puppet, void *memory)
{
    const Skeleton *skeleton = &puppet->pack->skeleton;
    Slots slots = {memory, pose_size(skeleton->joint_count), {0}};
    if (program->count == 0) {
        pose_from_transforms(memory, skeleton->rest, skeleton->joint_count);
        return memory;
    }
    uint8_t readers[MAX_OPERATIONS] = {0};
    for (int i = 0; i < program->count; i++)
        for (int k = 0; k < MAX_INPUTS && program->operations[i].inputs[k] != NO_INPUT; k++)
            readers[program->operations[i].inputs[k]]++;

    int slot_of[MAX_OPERATIONS];
    int slot = 0;
    for (int i = 0; i < program->count; i++) {
        const Operation *operation = &program->operations[i];
        const Pose *inputs[MAX_INPUTS] = {NULL};
        slot = free_slot(&slots);
        for (int k = 0; k < MAX_INPUTS && operation->inputs[k] != NO_INPUT; k++) {
            const int input = slot_of[operation->inputs[k]];
            inputs[k] = slot_pose(&slots, input);
            if (--slots.readers[input] == 0 && k == 0)
                slot = input;
        }
        run(operation, puppet, inputs, slot_pose(&slots, slot));
        slot_of[i] = slot;
        slots.readers[slot] = readers[i];
    }
    return slot_pose(&slots, slot);
}
