/// Making a humanoid of a rig that has a humanoid's body but not its hierarchy.
///
/// Game rigs often hang their feet from the root for IK, end their arms at the forearm, or have no joint
/// where the hips are. A repair gives a joint another parent, or adds one that rides on a joint of the file.
/// Neither moves any of the file's joints in any pose.
#ifndef AMBLE_CORE_RIG_REPAIR_H
#define AMBLE_CORE_RIG_REPAIR_H

#include "core/rig/joint_tree.h"
#include "core/rig/options.h"

/// Replaces the tree, if it needs repairs, with that of a copy of its scene which has a note for each.
bool repair_tree(Arena *arena, JointTree *tree, const RigOptions *options, amble_error *error);

#endif
