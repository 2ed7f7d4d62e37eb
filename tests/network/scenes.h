/// All that a character can be seen to do, as short scripts for a broadcast.
#ifndef AMBLE_TESTS_NETWORK_SCENES_H
#define AMBLE_TESTS_NETWORK_SCENES_H

#include "network/broadcast.h"

typedef struct BroadcastScene {
    const char *name;
    void (*play)(Broadcast *broadcast);
    uint32_t mode; ///< One that the character must get into.
    TestBox box;   ///< Its size is zero if there is none.
} BroadcastScene;

extern const BroadcastScene BROADCAST_SCENES[];
extern const int BROADCAST_SCENE_COUNT;

/// Opens a broadcast for the scene with that name, with any game's modules that it needs.
Broadcast *scene_open(const char *name, BroadcastPlan plan);

/// The same, and plays it: a lead-in, the script, and time for the last packets to be shown. The sizes are
/// of the script alone.
Broadcast *scene_play(const char *name, BroadcastPlan plan);

#endif
