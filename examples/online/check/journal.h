// What each process saw of each character. It lies in memory that the processes share, and the game knows
// nothing of it.
#ifndef ONLINE_CHECK_JOURNAL_H
#define ONLINE_CHECK_JOURNAL_H

#include "bot.h"
#include "server.h"

enum {
    MAX_NOTIFIES = 256
};

typedef struct Position {
    double x, y, z;
} Position;

typedef struct ServerTick {
    Blow blow;
    Command command;
    uint64_t hash;
    bool is_simulated; ///< By physics, which no client predicts to the bit.
} ServerTick;

/// A tick as the owner first showed it. The *twin* has had the same commands, and no correction since the
/// last one that was a misprediction, or since it was last simulated by physics.
typedef struct OwnerTick {
    Position head;
    uint32_t confirmed;   ///< The ticks that the server had confirmed by then.
    uint64_t hash;        ///< The last that the owner predicted for this tick.
    bool is_mispredicted; ///< A state just before it had another hash than the predicted one.
    bool is_simulated;    ///< By physics, which the twin does not match to the bit.
    double capsule_error; ///< Metres from the twin's capsule.
    double joint_error;   ///< The most metres by which a joint differs from the twin's.
    Position offset;      ///< From amble_character_correction.
} OwnerTick;

typedef struct SpectatorFrame {
    double time; ///< The moment that it showed, on the server's clock.
    Position head;
} SpectatorFrame;

/// A montage's notify: the start or the end of a window.
typedef struct Notify {
    uint32_t kind;
    char name[32];
    double time; ///< On the server's clock. The owner leaves it 0.
} Notify;

typedef struct Notifies {
    int count;
    Notify list[MAX_NOTIFIES];
} Notifies;

typedef struct CharacterJournal {
    double start_time; ///< Of its first tick, on the server's clock.
    int server_count;
    int owner_count;
    int spectator_count;
    ServerTick server[MATCH_FRAMES];
    OwnerTick owner[MATCH_FRAMES];
    SpectatorFrame spectator[MATCH_FRAMES];
    Notifies on_server;
    Notifies on_owner;
    Notifies on_spectator;
    Peer to_server; ///< Its player's traffic.
    Peer to_client;
} CharacterJournal;

/// One for each player. Call this before the processes part.
const CharacterJournal *journal_open(void);

// For the server's process.
void journal_server_tick(const Server *server, int player, Blow blow);
void journal_server_frame(const Server *server);

// For a client's.
void journal_client_event(const Client *client, int player, const amble_event *event);
void journal_client_frame(const Client *client, int player);
void journal_client_close(const Client *client);

Position head_position(const Game *game, const Avatar *avatar);
double distance(Position a, Position b);

#endif
