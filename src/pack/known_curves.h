/// The animation curves that Amble itself reads from clips, besides the foot contacts and the overlay's
/// `layer.*`. Any other curve is the game's own. A clip that lacks one counts as 0, so what is normally on
/// has a *mask*, which turns it off at 1.
#ifndef AMBLE_PACK_KNOWN_CURVES_H
#define AMBLE_PACK_KNOWN_CURVES_H

#include "pack/humanoid.h"

#include <stdint.h>

/// Add a Side to those that come in pairs. Packs store the names, never these numbers.
typedef enum KnownCurve {
    CURVE_SWING, // From here to the footstep's mask, they go with the legs in a masked blend.
    CURVE_FOOT_LOCK = CURVE_SWING + SIDE_COUNT,
    CURVE_MASK_FOOT_LOCK = CURVE_FOOT_LOCK + SIDE_COUNT,
    CURVE_MASK_FOOT_IK = CURVE_MASK_FOOT_LOCK + SIDE_COUNT,
    CURVE_MASK_FOOTSTEP = CURVE_MASK_FOOT_IK + SIDE_COUNT,
    CURVE_MASK_AIM,
    CURVE_MASK_LEAN,
    CURVE_MASK_WARPING,
    CURVE_MASK_SPRINT,
    CURVE_MASK_LANDING,
    CURVE_MASK_TURN,
    CURVE_HIPS_BIAS,
    CURVE_MATCHING_BIAS,
    CURVE_CONTINUING_BIAS,
    KNOWN_CURVES
} KnownCurve;

typedef struct KnownCurveRow {
    const char *name;
    uint32_t read_by; ///< PLAYED_BY_ bits, for the controllers under which it has an effect.
} KnownCurveRow;

extern const KnownCurveRow KNOWN_CURVE_TABLE[KNOWN_CURVES];

#endif
