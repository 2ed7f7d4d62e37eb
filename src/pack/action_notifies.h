/// The notify windows that mark the phases of a traversal, a roll, a slide, a get-up or an interaction.
/// Packs store the names.
#ifndef AMBLE_PACK_ACTION_NOTIFIES_H
#define AMBLE_PACK_ACTION_NOTIFIES_H

typedef enum LedgeWindow {
    LEDGE_ENTRY,     ///< It may be started anywhere in this.
    LEDGE_APPROACH,  ///< The root is lined up with the wall.
    LEDGE_RISE,      ///< Its height is fitted to the ledge's.
    LEDGE_CROSS,     ///< Its travel is fitted to the depth.
    LEDGE_DESCEND,   ///< Its height is fitted to the ground where it ends.
    LEDGE_FLIGHT,    ///< The feet are not on the ground.
    LEDGE_LEFT_HAND, ///< That hand is on the ledge. Add a Side for either.
    LEDGE_RIGHT_HAND,
    LEDGE_RELEASE, ///< An instant: the stick works again.
    LEDGE_WINDOWS
} LedgeWindow;

static inline const char *ledge_window_name(LedgeWindow window)
{
    static const char *const NAMES[LEDGE_WINDOWS] = {"ledge.entry",     "ledge.approach",   "ledge.rise",
                                                     "ledge.cross",     "ledge.descend",    "ledge.flight",
                                                     "ledge.hand.left", "ledge.hand.right", "ledge.release"};
    return NAMES[window];
}

/// Metres, for a typical adult: how deep an obstacle a vault or a hurdle is taken to be made for.
#define LEDGE_CLIP_DEPTH 0.3f

enum {
    MAX_LEDGE_CLIPS = 32 ///< Traversal clips in a pack, with their mirror images.
};

/// In a clip that goes up to an object: the root may be warped, and ends where the object needs it.
#define ALIGN_WINDOW "align"

#define GETUP_RELEASE_EVENT "getup.release"
#define ROLL_LANDING_EVENT "roll.landing"
#define ROLL_RELEASE_EVENT "roll.release"
#define SLIDE_RELEASE_EVENT "slide.release"

#endif
