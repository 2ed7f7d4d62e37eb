// Scripted players, in place of gamepads.
#ifndef ONLINE_CHECK_BOT_H
#define ONLINE_CHECK_BOT_H

#include "client.h"

enum {
    MATCH_FRAMES = 34 * TICK_RATE,
    LATE_JOIN_FRAME = 11 * TICK_RATE / 2 ///< The second client starts while the first is in a combo.
};

/// What a client's player presses in the next frame.
Command bot_command(const Client *client);

#endif
