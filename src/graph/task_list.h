/// A pose as a short list of tasks: what resolving a graph leaves, and what makes the bones.
#ifndef AMBLE_GRAPH_TASK_LIST_H
#define AMBLE_GRAPH_TASK_LIST_H

#include "pose/pose.h"

enum {
    MAX_TASKS = 128,
    MAX_INPUTS = 2,
    NO_INPUT = 255,
    POSE_POOL_SIZE = 12 ///< Poses that can be alive at once while a list runs.
};

typedef enum TaskKind {
    TASK_REST,
    TASK_CLIP,         ///< `amount` is the clip's time.
    TASK_BLEND,        ///< `amount` is the second input's alpha.
    TASK_BLEND_MASKED, ///< `amount` is that alpha for the `parts`, and `rate` for the rest.
    TASK_BLEND_JOINTS, ///< `amount` is that alpha under the `mask`, and `rate` what it comes to in the legs.
    TASK_SUBTRACT,
    TASK_ADD, ///< `amount` is the additive's weight.
    TASK_TO_MESH_SPACE,
    TASK_TO_LOCAL_SPACE,
    TASK_CURVE, ///< Sets the `curve` to `amount`.
    TASK_STEER, ///< Changes the root motion and no bones.
    TASK_ORIENT ///< Turns the stride by `amount` and leaves the chest facing as it was.
} TaskKind;

typedef struct PoseTask {
    uint8_t kind;
    uint8_t inputs[MAX_INPUTS]; ///< Earlier tasks, or NO_INPUT.
    uint8_t label;              ///< The controller's number for what this is, for the debugger.
    union {
        int32_t clip;
        int32_t curve;
        int32_t mask; ///< Among the rig's.
        BoneMask parts;
    };
    float amount;
    float rate;
    float weight; ///< Its weight in the result.
} PoseTask;

/// Plain bytes. Every task has weight, and the last is the result. An empty list is the rest pose.
typedef struct TaskList {
    int count;
    float inertial_time; ///< Seconds over which to hide the switch to this pose; 0 if there was none.
    PoseTask tasks[MAX_TASKS];
} TaskList;

/// The second input's alpha for one part of the body, in a blend of either kind.
static inline float blend_alpha(const PoseTask *blend, BodyPart part)
{
    return blend->kind == TASK_BLEND || blend->parts >> part & 1 ? blend->amount : blend->rate;
}

/// Makes the bones. `memory` is room for POSE_POOL_SIZE poses, and the result is one of them.
Pose *task_list_execute(const TaskList *task_list, const RigBinding *rig, void *memory);

#endif
