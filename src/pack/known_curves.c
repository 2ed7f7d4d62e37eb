#include "pack/known_curves.h"

#include "pack/role.h"

enum {
    M = PLAYED_BY_MATCHING,
    L = PLAYED_BY_LAYERED,
    D = PLAYED_BY_DISTANCE,
};

const KnownCurveRow KNOWN_CURVE_TABLE[KNOWN_CURVES] = {
    [CURVE_SWING + SIDE_LEFT] = {"swing.left", M | L | D},
    [CURVE_SWING + SIDE_RIGHT] = {"swing.right", M | L | D},
    [CURVE_FOOT_LOCK + SIDE_LEFT] = {"foot_lock.left", M | L | D},
    [CURVE_FOOT_LOCK + SIDE_RIGHT] = {"foot_lock.right", M | L | D},
    [CURVE_MASK_FOOT_LOCK + SIDE_LEFT] = {"mask.foot_lock.left", M | L | D},
    [CURVE_MASK_FOOT_LOCK + SIDE_RIGHT] = {"mask.foot_lock.right", M | L | D},
    [CURVE_MASK_FOOT_IK + SIDE_LEFT] = {"mask.foot_ik.left", M | L | D},
    [CURVE_MASK_FOOT_IK + SIDE_RIGHT] = {"mask.foot_ik.right", M | L | D},
    [CURVE_MASK_FOOTSTEP] = {"mask.footstep", M | L | D},
    [CURVE_MASK_AIM] = {"mask.aim", M | L | D},
    [CURVE_MASK_LEAN] = {"mask.lean", M | L | D},
    [CURVE_MASK_WARPING] = {"mask.warping", M | L | D},
    [CURVE_MASK_SPRINT] = {"mask.sprint", M | L | D},
    [CURVE_MASK_LANDING] = {"mask.landing", L | D},
    [CURVE_MASK_TURN] = {"mask.turn", M | L | D},
    [CURVE_HIPS_BIAS] = {"hips.bias", L},
    [CURVE_MATCHING_BIAS] = {"matching.bias", M},
    [CURVE_CONTINUING_BIAS] = {"matching.continuing_bias", M},
};
