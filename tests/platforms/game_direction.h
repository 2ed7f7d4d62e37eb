/// The part of the game in which it reaches in: looks, launches, hits, paths, a paired move and a module.
#ifndef AMBLE_TESTS_PLATFORMS_GAME_DIRECTION_H
#define AMBLE_TESTS_PLATFORMS_GAME_DIRECTION_H

#include "game_state.h"

#include <amble/module.h>

enum {
    DIRECTION_SECONDS = 18
};

/// A modifier that tilts the head.
extern const amble_module TILT_MODULE;

/// Call it before each tick. Ticks count from the start of this part, and it does nothing outside it.
void direction_run(Game *game, int tick);

/// Call it after each tick of the whole game.
void direction_read(Game *game);

#endif
