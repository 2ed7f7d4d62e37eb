/// Finding the joints that turn the eyes.
#ifndef AMBLE_CORE_RIG_FIND_EYES_H
#define AMBLE_CORE_RIG_FIND_EYES_H

#include "core/rig/joint_tree.h"

/// The left eye and the right, as the file declares them or else by their names. NULL unless both are below
/// the head.
const Eye *find_eyes(Arena *arena, const JointTree *tree, int head);

#endif
