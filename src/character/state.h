/// The fixed part of a character, which is one block of plain bytes. The whole block holds, in order:
///
///     the Journal, which is not state
///     Cosmetic
///     Gameplay, then each module's gameplay state
///     each module's cosmetic state, the inertializer, and the LOD's two poses
///
/// The gameplay bytes lie together. They decide where the capsule goes, and are the same at every LOD.
#ifndef AMBLE_CHARACTER_STATE_H
#define AMBLE_CHARACTER_STATE_H

#include "actions/action.h"
#include "character/correction.h"
#include "character/interaction.h"
#include "character/journal.h"
#include "character/lod.h"

#include <amble/module.h>

typedef struct Gameplay {
    Mover mover;
    Teleport teleport; ///< A teleport takes no archetype, so it waits here for the next pass.
    Intent intent;
    Facing facing;
    ActionState action;
    uint32_t left_to_host; ///< amble_act has left this move to the host's mover.
    uint32_t bad_inputs;
    Interaction interaction;
    Montages montages; ///< From its slots on, a plain move reads little.
    PathFollower path;
} Gameplay;

/// Room for a copy of any character's gameplay state: the fixed part, the built-in modules' and the game's.
typedef union GameplayCopy {
    Gameplay gameplay;
    unsigned char bytes[sizeof(Gameplay) + 2048 + AMBLE_MAX_MODULES * AMBLE_MAX_MODULE_GAMEPLAY];
} GameplayCopy;

typedef struct Cosmetic {
    Correction correction;
    MovementDelta moved;
    bool moved_was_seen; ///< It has been animated, so the next move starts a new one.
    bool needs_reset;    ///< Poses have been skipped. The modules are told in the next pass.
    bool needs_cut;      ///< The next pose has nothing to blend from.
    uint8_t unused[1];
    uint32_t change_count; ///< The ActionState's, when the character was last animated.
    Player action_player;
    Lod lod;
    Locomotion locomotion;
    Events events;
    TaskList task_list;
} Cosmetic;

struct amble_character {
    Journal journal;
    Cosmetic cosmetic;
    Gameplay gameplay;
};

#endif
