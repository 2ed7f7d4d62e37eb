/// Which joint plays each bone of a humanoid.
#ifndef AMBLE_CORE_RIG_ROLES_H
#define AMBLE_CORE_RIG_ROLES_H

#include "core/rig/joint_tree.h"
#include "core/rig/options.h"

/// The joints that are settled before any search: by the user, by the file or by a repair. The rest, and
/// those that the user names wrongly, are NO_JOINT.
void roles_given(const JointTree *tree, const RigOptions *options, int16_t bones[BONE_COUNT]);

/// The user's word comes first, then the file's, then the joints' names, then the skeleton's shape.
/// Fails, with the fix, unless the result is a biped with every required bone.
bool roles_find(Arena *arena, const JointTree *tree, const RigOptions *options, int16_t bones[BONE_COUNT],
                Evidence evidence[BONE_COUNT], amble_error *error);

#endif
