/// Overlays: what a character holds and how it carries itself, over any controller. Choose one with
/// amble_input.overlay. See docs/overlays.md.
///
/// Any thread may read a pack's overlays, and their strings live as long as the pack.
#ifndef AMBLE_OVERLAY_H
#define AMBLE_OVERLAY_H

#include <amble/amble.h>

typedef struct amble_overlay {
    uint32_t size;
    int32_t joint; ///< The hand that holds its object, or -1 if it has none.
    const char *name;
    /// Where the object is, relative to that joint. It leaves the object in metres, with +Z the way it
    /// points.
    amble_transform socket;
} amble_overlay;

/// Describes the overlay at an index. The first is "default", which changes nothing. Returns false past the
/// last.
AMBLE_API bool amble_pack_overlay(const amble_pack *pack, uint32_t index, amble_overlay *overlay);

/// The index of the overlay with a name, or -1. It compares names, so keep the answer.
AMBLE_API int32_t amble_pack_find_overlay(const amble_pack *pack, const char *name);

/// An object in a character's hand.
typedef struct amble_held {
    uint32_t size;
    uint32_t overlay; ///< Whose object it is. During a change, the old one's until that has been put away.
    float presence;   ///< From 0 to 1, as it is taken out. Fade or scale the object by it.
    float aiming;     ///< From 0 to 1, as it is raised. At 1 it points along the view.
    amble_transform model; ///< Its socket in model space, as the last amble_evaluate left it.
} amble_held;

/// Returns false if the hands are empty, as they are while an action needs them. Call it between ticks.
AMBLE_API bool amble_character_held(const amble_character *character, amble_held *held);

#endif
