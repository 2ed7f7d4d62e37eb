/// Finding idles, cycles, starts, stops, pivots and turns in a long take, and cutting them out.
#ifndef AMBLE_CORE_ANALYSIS_CUT_H
#define AMBLE_CORE_ANALYSIS_CUT_H

#include "core/rig/rig.h"

typedef enum CutKind {
    CUT_IDLE,
    CUT_CYCLE,
    CUT_START,
    CUT_STOP,
    CUT_REVERSAL, ///< A pivot, or a sharp corner.
    CUT_TURN      ///< A turn in place.
} CutKind;

/// Frames of an analysed take that may make a clip.
typedef struct Cut {
    CutKind kind;
    int first;
    int last;
    int key; ///< The frame in which it sets out, comes to rest or turns back.
} Cut;

/// Every likely range of frames that is free of jumps and glitches. Many overlap.
Cut *cuts_find(Arena *arena, const Take *take, int *count);

/// The cut's frames as a take that shares the whole's poses, with no notifies, curves or roles. It is not
/// tagged as a fidget: hard braking throws the arms about, so that is only a cost.
Take cut_view(Arena *arena, const Take *whole, Cut cut);

/// How far a cut is from the ideal of its kind, where 1 is barely usable. `usual_speed` is that of its gait.
float cut_cost(Arena *arena, const Take *whole, Cut cut, float usual_speed);

/// The foot that lands first after a start or a reversal, or last in a stop.
Side cut_foot(const Take *whole, Cut cut);

/// Makes an analysed clip of a cut. Unless it is meant to turn, its path is made straight and its facing
/// steady. An idle or a cycle is closed into a loop.
Take cut_out(Arena *arena, const Take *whole, Cut cut);

#endif
