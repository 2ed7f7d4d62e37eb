/// Where the ground is in a take, when the feet are on it, and the root's path over it.
#ifndef AMBLE_CORE_ANALYSIS_GROUND_H
#define AMBLE_CORE_ANALYSIS_GROUND_H

#include "core/analysis/key_joints.h"

/// Each array has an item for each frame. Heights are in the key joints' adult-sized metres.
typedef struct TakeGround {
    float *floor;
    bool *contacts[SIDE_COUNT];
    bool *leaping; ///< Off the ground for longer, or higher, than in a running stride, or off both feet.
    bool *hopping; ///< Off one foot and down on the same, as in skipping.
} TakeGround;

/// Finds the floor and the contacts. The floor is at the height of `root`, or is found from the feet if that
/// is NULL.
TakeGround ground_find(const KeyJointTracks *tracks, const Root *root);

/// The smoothed path under the hips, in the character's units. It rises with the floor and with leaps.
Root *ground_root(Arena *arena, const KeyJointTracks *tracks, const TakeGround *ground);

#endif
