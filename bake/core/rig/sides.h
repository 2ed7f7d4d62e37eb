/// Telling whether the joints that are named left really are on the body's left.
#ifndef AMBLE_CORE_RIG_SIDES_H
#define AMBLE_CORE_RIG_SIDES_H

#include "core/rig/joint_tree.h"

/// Whether the legs in `bones` are each other's, as under a mirrored armature, or where a rigger named the
/// sides as seen from the front. Such a body would walk backward.
bool sides_are_swapped(const JointTree *tree, const int16_t bones[BONE_COUNT]);

#endif
