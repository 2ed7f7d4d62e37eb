/// The part of the game that talks to an engine with other axes and units.
#ifndef AMBLE_TESTS_PLATFORMS_GAME_AXES_H
#define AMBLE_TESTS_PLATFORMS_GAME_AXES_H

#include "game_state.h"

/// Converts the player's motion and pose, and one of each other thing, both ways.
void axes_convert_all(Game *game);

#endif
