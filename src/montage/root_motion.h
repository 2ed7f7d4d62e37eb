/// The root motion of the montage in the full body's slot, with its motion warping.
#ifndef AMBLE_MONTAGE_ROOT_MOTION_H
#define AMBLE_MONTAGE_ROOT_MOTION_H

#include "montage/montages.h"
#include "mover/mover.h"

/// Seconds. Over less time than this, a clip's root motion is mostly rounding.
#define SHORTEST_ROOT_STEP 1e-3f

typedef struct RootMotion {
    Vec3 velocity;      ///< In the world.
    Vec3 clip_velocity; ///< Without the warps.
    float turn_rate;
    bool flies; ///< The vertical velocity counts too.
    bool is_warped;
} RootMotion;

static inline bool montages_move_capsule(const Montages *montages)
{
    return montages->root_motion.is_enabled && slot_is_active(&montages->slots[AMBLE_SLOT_FULL_BODY]);
}

/// From the first to the last time at which a clip's root rises or falls, faster than a floor drifts in
/// capture. `size` is the body's.
Window root_flight(const amble_pack *pack, const Clip *clip, float size);

/// Call it before each move. It slows the capsule to the speed of the clip itself, so that a montage which
/// ends in the middle of a warp does not fling it.
void montages_drop_warp_speed(Montages *montages, Mover *mover);

/// The mean over the next dt. A montage must be moving the capsule.
RootMotion montages_root_motion(const Montages *montages, const amble_pack *pack, const Mover *mover,
                                float dt);

#endif
