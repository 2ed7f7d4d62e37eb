// The server has the last word on every character, and no bones. It plays each player's commands in order,
// decides who hits whom, and sends each character's state to its owner and its packets to everyone else.
#ifndef ONLINE_SERVER_H
#define ONLINE_SERVER_H

#include "link.h"

typedef struct Player {
    Peer peer;
    Fighter fighter;
    amble_sender *sender;
    Command commands[COMMAND_WINDOW]; ///< A ring, by tick.
    uint32_t received;                ///< How many commands have come,
    uint32_t played;                  ///< and how many of those have been played.
    uint32_t first_frame;             ///< When the first was due.
    Blow blow;                        ///< To be taken before the next.
} Player;

typedef struct Server Server;

/// Set the first three, and zero the rest.
struct Server {
    Game *game;
    Link *link;
    /// Called after each of a player's ticks, with the blow that came before it.
    void (*on_tick)(const Server *server, int player, Blow blow);

    uint32_t frame;
    int player_count;
    Player players[MAX_PLAYERS];
};

/// Call it TICK_RATE times a second.
void server_frame(Server *server);
void server_close(Server *server);

/// Seconds on the server's clock at the end of the player's last tick.
double player_time(const Player *player);

#endif
