/// Finding two arms and two legs among a file's joints.
#ifndef AMBLE_CORE_RIG_FIND_LIMBS_H
#define AMBLE_CORE_RIG_FIND_LIMBS_H

#include "core/rig/joint_tree.h"

/// Fills in the three bones of each limb that it can find, keeping those that are given.
///
/// Names lead where they say which joints are the hands and feet. Otherwise the limbs are the two longest
/// matching pairs of chains.
void find_limbs(Arena *arena, const JointTree *tree, int16_t bones[BONE_COUNT]);

/// The three joints of the likeliest limb that ends at a joint; `left_bone` is the upper bone of that kind of
/// limb. False if the joints above it make none.
bool find_limb_to(const JointTree *tree, int end, Bone left_bone, int joints[3]);

#endif
