/// A small game with its own physics and its own mover, which uses nothing of Amble's but the public types.
///
/// Its world is three endless planes: a deck at y = 0 that may travel and turn, a wall at z = 6, and a
/// 15 degree ramp that rises from x = 6.
#ifndef AMBLE_TESTS_MOVER_HOST_H
#define AMBLE_TESTS_MOVER_HOST_H

#include "math/vector.h"

#include <amble/amble.h>
#include <amble/world.h>

enum {
    HOST_DECK_BODY = 77,
    HOST_DECK_SURFACE = 3,
    HOST_RAMP_SURFACE = 4,
};

typedef struct Host {
    amble_collision collision;
    amble_motion motion; ///< The host character's capsule, which keeps 2 cm from everything.
    Vec3 deck_velocity;
    float deck_spin;
    Vec3 deck_position;
    float deck_yaw;
} Host;

void host_start(Host *host);

/// Moves the deck, and then the character at up to 1.3 m/s for a walk and 3 m/s otherwise.
void host_tick(Host *host, const amble_input *input, float dt);

#endif
