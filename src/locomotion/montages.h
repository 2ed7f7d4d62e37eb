/// The host's montages, which play in two slots over the base pose of any controller or action.
#ifndef AMBLE_LOCOMOTION_MONTAGES_H
#define AMBLE_LOCOMOTION_MONTAGES_H

#include "graph/slot.h"
#include "locomotion/motion_warp.h"
#include "module/tick.h"

#include <amble/montage.h>

enum {
    SLOT_COUNT = AMBLE_SLOT_UPPER_BODY + 1,
    FIRST_SLOT_LABEL = 256 - SLOT_COUNT
};

/// Seconds. Over less time than this, a clip's root motion is mostly rounding.
#define SHORTEST_ROOT_STEP 1e-3f

/// Gameplay state.
typedef struct Montages {
    WarpTarget warp_targets[MAX_WARP_TARGETS]; ///< Of the full-body montage.
    Slot slots[SLOT_COUNT];
} Montages;

static inline void montages_end_warps(Montages *montages)
{
    for (int i = 0; i < MAX_WARP_TARGETS; i++)
        montages->warp_targets[i] = (WarpTarget){0};
}

/// Records the upper-body slot over the base pose, and the full-body slot over both.
PoseRef montages_record(Montages *montages, Graph *graph, PoseRef base);

/// The full-body montage's root motion over the next dt, with its motion warping, as a velocity in the world
/// and a yaw rate. Returns false if no montage moves the capsule.
bool montages_root_velocity(const Montages *montages, const amble_pack *pack, const Mover *mover, float dt,
                            Root *velocity);

#endif
