/// A pose as a short list of operations: what resolving a graph leaves, and what makes the bones.
#ifndef AMBLE_GRAPH_PROGRAM_H
#define AMBLE_GRAPH_PROGRAM_H

#include "pose/puppet.h"

enum {
    MAX_OPERATIONS = 128,
    MAX_INPUTS = 2,
    NO_INPUT = 255,
    POSE_SLOTS = 12 ///< Poses that can be alive at once while a program runs.
};

typedef enum OperationKind {
    OPERATION_REST,
    OPERATION_CLIP,        ///< `amount` is the clip's time.
    OPERATION_BLEND,       ///< `amount` is the second input's share.
    OPERATION_BLEND_PARTS, ///< `amount` is that share for the `parts`, and `rate` for the rest.
    OPERATION_SUBTRACT,
    OPERATION_ADD, ///< `amount` is the additive's share.
    OPERATION_TO_MESH_SPACE,
    OPERATION_TO_LOCAL_SPACE,
    OPERATION_CURVE, ///< Sets the `curve` to `amount`.
    OPERATION_STEER, ///< Changes the root motion and no bones.
    OPERATION_ORIENT ///< Turns the stride by `amount` and leaves the chest facing as it was.
} OperationKind;

typedef struct Operation {
    uint8_t kind;
    uint8_t inputs[MAX_INPUTS]; ///< Earlier operations, or NO_INPUT.
    uint8_t label;              ///< The controller's number for what this is, for the debugger.
    union {
        int32_t clip;
        int32_t curve;
        PartSet parts;
    };
    float amount;
    float rate;
    float weight; ///< Its share of the result.
} Operation;

/// Plain bytes. Every operation has weight, and the last is the result. An empty program is the rest pose.
typedef struct Program {
    int count;
    float inertial_time; ///< Seconds over which to hide the switch to this pose; 0 if there was none.
    Operation operations[MAX_OPERATIONS];
} Program;

/// The second input's share of one part of the body, in a blend of either kind.
static inline float blend_share(const Operation *blend, BodyPart part)
{
    return blend->kind == OPERATION_BLEND || blend->parts >> part & 1 ? blend->amount : blend->rate;
}

/// Makes the bones. `memory` is room for POSE_SLOTS poses, and the result is one of them.
Pose *program_execute(const Program *program, const Puppet *puppet, void *memory);

#endif
