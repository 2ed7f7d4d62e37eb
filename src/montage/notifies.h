/// The events that montages give. They follow from the playhead alone, and are gameplay state.
///
/// An instant fires, and a window begins, as the playhead leaves its time; at the clip's very end, as the
/// playhead gets there. A window ends as the playhead reaches its end.
#ifndef AMBLE_MONTAGE_NOTIFIES_H
#define AMBLE_MONTAGE_NOTIFIES_H

#include "pack/clip.h"

#include <amble/montage.h>

enum {
    MAX_MONTAGE_EVENTS = 64, ///< In a tick.
    KEPT_FOR_ENDS = 16       ///< Room that only the ends of windows and of montages may take.
};

typedef struct MontageEvent {
    uint32_t name; ///< In the pack's strings.
    int32_t clip;
    float duration;
    uint8_t kind; ///< An AMBLE_EVENT_ value.
    uint8_t slot;
    uint8_t unused[2];
} MontageEvent;

/// The game reads the first `published`. The rest wait for the end of the tick.
typedef struct MontageEvents {
    int count;
    int published;
    uint32_t earlier[AMBLE_SLOT_COUNT]; ///< How many each slot gave before those in the list.
    uint32_t lost;
    uint32_t unused;
    MontageEvent list[MAX_MONTAGE_EVENTS + KEPT_FOR_ENDS]; ///< With room for the game to answer a full tick.
} MontageEvents;

/// Takes off the list those that the game has had its chance to read.
void montage_events_drop_published(MontageEvents *events);

/// A clip that plays in a slot, and where its events go.
typedef struct Notifier {
    MontageEvents *events;
    const amble_pack *pack;
    int clip;
    int slot;
} Notifier;

/// Stands for a playhead's time before it starts and after it stops.
#define OUTSIDE_CLIP (-1.0f)

/// Gives what the playhead passes from one time to a later one, in order.
void notify_played(const Notifier *notifier, float from, float to);

/// Ends the windows that a jump leaves, and begins those that it lands inside.
void notify_jumped(const Notifier *notifier, float from, float to);

/// Reports that the montage has finished or been interrupted.
void notify_ended(const Notifier *notifier, uint32_t kind);

#endif
