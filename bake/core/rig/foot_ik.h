/// Where a retargeted body's hips and feet go, so that what was planted stays planted.
#ifndef AMBLE_CORE_RIG_FOOT_IK_H
#define AMBLE_CORE_RIG_FOOT_IK_H

#include "core/rig/transfer.h"

typedef struct Footing {
    Vec3 ankle;
    float extension; ///< The source's reach from hip to ankle, as a share of its leg.
    float clearance; ///< Of the ball of the foot, above where it would rest on the floor.
} Footing;

typedef struct FootworkFrame {
    Vec3 hips; ///< Halfway between the two hip joints.
    Footing feet[SIDE_COUNT];
} FootworkFrame;

typedef struct Footwork {
    float scale;            ///< The target's legs beside the source's.
    FootworkFrame *strides; ///< For each frame.
    Vec3 hinges[SIDE_COUNT];
} Footwork;

Footwork footwork_plan(Arena *arena, const Transfer *transfer, const Take *take);

/// Places a doll that transfer_pose has posed.
void footwork_apply(const Footwork *footwork, const Transfer *transfer, int frame, Doll *doll);

#endif
