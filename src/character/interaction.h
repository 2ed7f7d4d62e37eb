/// An interaction: a path to a clip's entry, and then that clip as a warped montage. It is gameplay state.
#ifndef AMBLE_CHARACTER_INTERACTION_H
#define AMBLE_CHARACTER_INTERACTION_H

#include "locomotion/path.h"

#include <amble/interaction.h>

typedef struct Interaction {
    BodyRelativeTransform target; ///< Where the root is to be when the window ends.
    Window window;                ///< Empty for a clip that is not warped.
    uint32_t status;              ///< An AMBLE_INTERACTION_ value.
    uint32_t choice;
    uint32_t clip;
    uint32_t ending;
    float entry_time;
    float rate;
    bool waits;
    bool has_lined_up;
    uint8_t unused[6];
} Interaction;

static inline bool interaction_approaches(const Interaction *interaction)
{
    return interaction->status == AMBLE_INTERACTION_APPROACHING ||
           interaction->status == AMBLE_INTERACTION_READY;
}

static inline bool interaction_is_active(const Interaction *interaction)
{
    return interaction_approaches(interaction) || interaction->status == AMBLE_INTERACTION_PLAYING;
}

/// Fills in the choice, the window, the entry and the target, and adds the way there to the plan, which may
/// hold an approach. Returns false if every entry is behind an obstacle. The values must have been checked.
bool interaction_choose(Interaction *interaction, PathPlan *plan, const amble_interaction *asked,
                        const Tick *tick);

extern const StateField INTERACTION_FIELDS[];

/// The window in which a clip is warped: the one that was asked for, or "align", or else an empty one.
bool interaction_window(const amble_pack *pack, uint32_t clip, const char *name, Window *window);

#endif
