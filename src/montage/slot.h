/// A slot: the montage that plays in it, and the earlier ones that are still fading out under that one.
#ifndef AMBLE_MONTAGE_SLOT_H
#define AMBLE_MONTAGE_SLOT_H

#include "montage/notifies.h"
#include "montage/playhead.h"

enum {
    SLOT_TRACKS = 3,
    PLAYED_SPANS = 4,
    NOT_ADDITIVE = 0
};

/// A clip's part in the pose.
typedef struct SlotTrack {
    int32_t clip;
    int32_t mask;     ///< Among the rig's.
    int32_t additive; ///< One more than its reference's index in the pack, or NOT_ADDITIVE.
    float time;
    float rate;
    float end;       ///< Once it has lost the playhead, it plays no further than this time.
    float alpha;     ///< The linear fade, from 0 to 1, before easing.
    float fade_rate; ///< Of the alpha, in a second.
} SlotTrack;

typedef enum SlotState {
    SLOT_STOPPED,
    SLOT_INTERRUPTED, ///< Stopped by a call that has no pack, so the events of that are still to be given.
    SLOT_PLAYING,
    SLOT_BLENDING_OUT, ///< It plays on, and its weight runs out with its span.
    SLOT_HOLDING
} SlotState;

/// Plain bytes, zeroed at first.
typedef struct Slot {
    /// Newest first. While the slot is active, the first follows the playhead.
    SlotTrack tracks[SLOT_TRACKS];
    Playhead playhead;
    uint32_t state; ///< A SlotState.
    float blend_in; ///< Seconds.
    float blend_out;
    int32_t left_section; ///< One more than the section that it has left by itself in this tick, or 0.
    uint32_t unused;
    int played_count;
    Window played[PLAYED_SPANS]; ///< What the playhead has covered in this tick. The last takes in any more.
} Slot;

/// What a slot works with.
typedef struct SlotContext {
    Slot *slot;
    int index;
    const amble_pack *pack;
    MontageEvents *events;
} SlotContext;

typedef struct Montage {
    Playhead playhead;
    int mask;
    float rate;
    float blend_in;
    float blend_out;
} Montage;

// Those that return a float give the seconds over which a jump in the pose is to be inertialized, or 0.

float slot_play(const SlotContext *context, const Montage *montage);

/// These two are amble_montage_seek and amble_montage_queue. The slot must be active.
float slot_seek(const SlotContext *context, int section, float time);
float slot_queue(const SlotContext *context, int section, uint32_t ending);

/// The same for a section that it has just left: the new one takes the place of the one that it went on to.
float slot_requeue(const SlotContext *context, int section, uint32_t ending);

/// Advances the playhead and the fades.
float slot_advance(const SlotContext *context, float dt);

/// Interrupts the montage, if there is one.
void slot_stop(Slot *slot, float blend_out);

/// Whether a montage plays or holds.
static inline bool slot_is_active(const Slot *slot)
{
    return slot->state >= SLOT_PLAYING;
}

/// Whether anything plays, or still has weight.
bool slot_is_busy(const Slot *slot);

/// The alpha with which a track goes over all that is under it.
float slot_track_weight(const Slot *slot, int track);

/// Whether the playhead has come to a time in this tick.
bool slot_has_just_played(const Slot *slot, float time);

bool slot_in_window(const Slot *slot, const amble_pack *pack, const char *name);

#endif
