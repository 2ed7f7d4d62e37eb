/// Changing the character's settings while it plays, one group of them at a time.
#ifndef AMBLE_PLAYGROUND_SLIDERS_H
#define AMBLE_PLAYGROUND_SLIDERS_H

#include "playground/card.h"
#include "playground/controls.h"
#include "scenario/simulation.h"

typedef struct Sliders {
    const char *manifest; ///< Where changed settings are saved.
    bool force;           ///< Even if that file is read-only.
    bool *is_touched;     ///< For each setting: whether it has been saved or reset.
    int chosen;           ///< The index of a setting. Its group is the one that is shown.
    bool dragging;
    amble_error news; ///< How the last save went.
} Sliders;

/// Obeys the keys and the pointer. `screen` is the window's size at a scale of 1.
void sliders_update(Sliders *sliders, const Controls *controls, Spot screen, Simulation *simulation);

void sliders_add_card(const Sliders *sliders, const Hud *hud, const Simulation *simulation, Frame *frame);

#endif
