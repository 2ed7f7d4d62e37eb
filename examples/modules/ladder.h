/// Ladders: an action on the public headers alone. See docs/modules.md.
#ifndef AMBLE_EXAMPLES_LADDER_H
#define AMBLE_EXAMPLES_LADDER_H

#include <amble/module.h>

enum {
    MODE_LADDER = AMBLE_MODE_GAME,
    LADDER_FEWEST_RUNGS = 6,
    LADDER_MOST_RUNGS = 1000
};

/// An upright ladder from one floor to another. Its rungs have no collision, and need 0.15 m free behind
/// them.
typedef struct Ladder {
    double foot[3]; ///< On the lower floor, under the middle of the rungs.
    float yaw;      ///< The way that a climber faces.
    float spacing;  ///< Metres from one rung to the next: about 0.3, and from 0.1 to 0.6.
    uint32_t rungs; ///< The first is one spacing up, and the last is level with the upper floor.
    uint32_t unused;
} Ladder;

extern const amble_module LADDER_MODULE;

/// Tells a character of the ladder that is nearest, between ticks; NULL is none. One that is climbing keeps
/// its own. Returns false for a ladder that is out of range, or an archetype without the module.
bool ladder_offer(const amble_archetype *archetype, amble_character *character, const Ladder *ladder);

#endif
