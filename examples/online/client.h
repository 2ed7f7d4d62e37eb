// A client predicts its own character, so that it answers the controls at once, and corrects it by the
// server's states. It shows the other players' characters a little in the past, from their packets.
#ifndef ONLINE_CLIENT_H
#define ONLINE_CLIENT_H

#include "link.h"

enum {
    REMEMBERED_EVENTS = 64
};

/// A character to draw: at its capsule's position and yaw, with these matrices.
typedef struct Avatar {
    Fighter fighter;      ///< Zeros until the server has told of it.
    amble_remote *remote; ///< NULL for the client's own.
    amble_matrix model[AMBLE_MAX_JOINTS];
} Avatar;

/// A tick that the server has yet to confirm.
typedef struct PredictedTick {
    Command command;
    uint64_t hash; ///< Of the gameplay state that it led to.
} PredictedTick;

typedef struct Client Client;

/// Set the first three and the server's port, and zero the rest.
struct Client {
    Game *game;
    Link *link;
    /// Called once for each event of each character: the place for sounds and sparks.
    void (*on_event)(const Client *client, int player, const amble_event *event);
    Peer server;

    uint32_t frame;
    int player;  ///< The client's number, once it has joined.
    Avatar *own; ///< NULL until then.
    Avatar avatars[MAX_PLAYERS];

    PredictedTick history[COMMAND_WINDOW]; ///< A ring, by tick.
    uint32_t predicted;                    ///< How many ticks the client has played,
    uint32_t confirmed;                    ///< and how many of those the server has.
    uint32_t mispredictions;               ///< States whose hash was not the predicted one.

    uint64_t event_ids[REMEMBERED_EVENTS]; ///< A ring of the own character's latest.
    uint32_t event_count;
};

/// Call it TICK_RATE times a second, with what the player is pressing.
void client_frame(Client *client, Command command);
void client_close(Client *client);

#endif
