/// Where a take's body leaves level ground: for a stride's flight, a leap, a step up, a climb or a drop.
///
/// Unlike ground.h, which follows the feet wherever they rest, this tells a floor from a rung or a tread.
#ifndef AMBLE_CORE_ANALYSIS_DEPARTURES_H
#define AMBLE_CORE_ANALYSIS_DEPARTURES_H

#include "core/analysis/key_joints.h"

/// Heights are in the key joints' adult-sized metres.
typedef struct Departure {
    int first; ///< The last frame on the ground that it leaves; or, in a step, the first on the new ground.
    int last;
    float floors[2];    ///< Before and after. If the take has only one of them, both are that one.
    bool is_whole;      ///< The take has both.
    Side foot;          ///< The foot that leaves the ground last.
    int foothold_count; ///< On the way, a foot bears weight on this many things that are not ground.
    float highest_foothold;
} Departure;

/// In order of time, in the tracks' arena.
Departure *departures_find(const KeyJointTracks *tracks, int *count);

#endif
