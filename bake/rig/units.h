/// A file's unit and up axis, from the body that it holds.
#ifndef AMBLE_RIG_UNITS_H
#define AMBLE_RIG_UNITS_H

#include "rig/import.h"
#include "rig/joint_tree.h"

/// Believes the user, and believes the file unless it is absurd.
Units units_find(Arena *arena, const JointTree *tree, const int16_t *bones, const RigOptions *options);

/// The turn that brings the up axis to +Y.
Quat units_turn(const Units *units);

#endif
