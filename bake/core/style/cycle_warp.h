/// Making a cycle that the user lacks from one that they have: at another speed, in another direction, or
/// round a curve. It is stride and orientation warping, done at bake time where it can take more care.
#ifndef AMBLE_CORE_STYLE_CYCLE_WARP_H
#define AMBLE_CORE_STYLE_CYCLE_WARP_H

#include "core/rig/rig.h"

/// Angles are radians to the left.
typedef struct CycleWarp {
    float speed;     ///< The wanted speed, in m/s.
    float turn;      ///< The stride's yaw from the cycle's own direction of travel.
    float turn_rate; ///< The whole path's yaw rate, in radians a second.
    bool reversed;   ///< It plays backward, and so goes the opposite way before it is turned.
} CycleWarp;

/// Takes an analysed cycle that goes straight. The result has its root, contacts, curves and events, with no
/// name, tags or markers.
Take cycle_warp(Arena *arena, const Take *cycle, CycleWarp warp);

#endif
