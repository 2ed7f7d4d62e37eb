/// A montage slot passes a pose through until a one-shot clip, a *montage*, plays in it.
#ifndef AMBLE_GRAPH_SLOT_H
#define AMBLE_GRAPH_SLOT_H

#include "graph/graph.h"

typedef struct Montage {
    Player player; ///< With the time to start from.
    float rate;
    float blend_in;   ///< Seconds.
    float blend_out;  ///< It ends as the clip does. A clip that loops plays until it is stopped.
    bool root_motion; ///< The clip's travel moves the capsule.
    uint8_t unused[3];
} Montage;

typedef struct SlotLayer {
    Montage montage;
    float alpha;  ///< The linear fade, from 0 to 1, before easing.
    bool active;  ///< False once it has begun to fade out.
    bool travels; ///< Its root motion runs to the end of the clip, unless it is stopped.
    uint8_t unused[2];
} SlotLayer;

/// Plain bytes, zeroed at first.
typedef struct Slot {
    SlotLayer older; ///< What the newer is replacing.
    SlotLayer newer;
    bool dropped_one; ///< A third montage has pushed out one that still had weight.
    uint8_t unused[3];
} Slot;

/// Fades in a montage over whatever plays. One with NO_CLIP is passed over.
void slot_play(Slot *slot, Montage montage);

void slot_stop(Slot *slot, float blend_out);

static inline bool slot_moves_capsule(const Slot *slot)
{
    return slot->newer.travels;
}

/// Whether a montage is active, or its root motion is running out under the fade.
static inline bool slot_is_playing(const Slot *slot)
{
    return slot->newer.active || slot_moves_capsule(slot);
}

/// How much of the input the montages replace.
float slot_weight(const Slot *slot);

/// Whether the active montage is inside the span of an event of its clip.
bool slot_in_window(const Slot *slot, const amble_pack *pack, const char *name);

/// Advances the fades, and records the montages over some parts of a pose. Those parts face as the montage
/// has them, however the hips are turned.
PoseRef slot_update(Slot *slot, Graph *graph, PoseRef input, BoneMask parts);

#endif
