/// A file's unit and up axis, from the body that it holds.
#ifndef AMBLE_CORE_RIG_UNITS_H
#define AMBLE_CORE_RIG_UNITS_H

#include "core/rig/joint_tree.h"
#include "core/rig/options.h"

typedef struct Units {
    float unit; ///< Metres in one unit of the scene.
    Vec3 up;    ///< In the scene's axes.
    Evidence unit_evidence;
    Evidence up_evidence;
} Units;

/// Finds the unit and the up axis. It believes the user, and believes the file unless that is absurd.
Units units_find(Arena *arena, const JointTree *tree, const int16_t *bones, const RigOptions *options);

/// The rotation that brings the up axis to +Y.
Quat units_rotation(const Units *units);

#endif
