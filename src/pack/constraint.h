/// Joints that take their rotation from others, as VRMC_node_constraint defines it: sleeves and twist joints.
#ifndef AMBLE_PACK_CONSTRAINT_H
#define AMBLE_PACK_CONSTRAINT_H

#include "math/rotation.h"

#include <stdint.h>

typedef enum ConstraintKind {
    CONSTRAINT_ROLL,     ///< Copies the source's twist about the axis.
    CONSTRAINT_AIM,      ///< Points the axis at the source.
    CONSTRAINT_ROTATION, ///< Copies the source's local rotation.
    CONSTRAINT_KINDS
} ConstraintKind;

/// In a list, each comes after those that it depends on.
typedef struct Constraint {
    uint32_t kind;
    int32_t joint;
    int32_t source;
    float weight;     ///< From 0, which leaves the joint at rest, to 1; or to -1, to turn the other way.
    Vec3 axis;        ///< A unit vector in the joint's frame.
    Quat rest;        ///< The joint's local rotation in the file's zero pose,
    Quat source_rest; ///< and the source's.
} Constraint;

/// The joint's local rotation under a roll or rotation constraint, from the source's.
Quat constraint_copy(const Constraint *constraint, Quat source);

/// The joint's local rotation under an aim constraint. `toward` points at the source, in the parent's axes.
Quat constraint_aim(const Constraint *constraint, Vec3 toward);

#endif
