/// The starter set's overlays, posed on the mannequin.
#ifndef AMBLE_CORE_STARTER_OVERLAY_POSES_H
#define AMBLE_CORE_STARTER_OVERLAY_POSES_H

#include "core/rig/holding.h"

enum {
    STARTER_OVERLAYS = 13 ///< The overlays other than the default.
};

OverlayPlan starter_overlay(Arena *arena, const Rig *mannequin, int index);

/// The index of the overlay with that name, which must be one of them.
int starter_overlay_index(const char *name);

#endif
