/// The playground's keys for hits, knock-backs and the powered ragdoll. Each blow comes from the camera's
/// side.
#ifndef AMBLE_PLAYGROUND_BLOWS_H
#define AMBLE_PLAYGROUND_BLOWS_H

#include "playground/controls.h"
#include "scenario/simulation.h"

/// All zero starts each list from its first entry.
typedef struct Blows {
    int hit;
    int power;
} Blows;

/// Call it between ticks, once for each poll of the controls. Returns what it did, for the player, or NULL.
const char *blows_obey(Blows *blows, const Controls *controls, float view_yaw, const Simulation *simulation);

#endif
