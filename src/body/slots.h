/// The montage slots that every controller has, over its base pose.
#ifndef AMBLE_BODY_SLOTS_H
#define AMBLE_BODY_SLOTS_H

#include "body/tick.h"
#include "graph/slot.h"

#include <amble/montage.h>

enum {
    SLOT_COUNT = AMBLE_SLOT_UPPER_BODY + 1,
    FIRST_SLOT_LABEL = 256 - SLOT_COUNT
};

/// Seconds. Over less time than this, a clip's travel is mostly rounding.
#define SHORTEST_LOOK 1e-3f

/// The upper-body slot over the base pose, and the full-body slot over both.
PoseRef slots_update(Slot slots[SLOT_COUNT], Graph *graph, PoseRef base);

/// The pace at which the full-body montage moves a capsule that faces `yaw`, over the next dt: a velocity in
/// the world and a rate of turn. Returns false if it does not move it.
bool slots_drive(const Slot slots[SLOT_COUNT], const amble_pack *pack, float yaw, float dt, Root *pace);

/// How much of the upper body the montages replace.
float slots_weight(const Slot slots[SLOT_COUNT]);

const char *slot_name(int slot);

#endif
