// A UDP socket on 127.0.0.1 that behaves like a poor connection. What it receives is held back for 100 ms and
// up to 50 ms more, which also changes its order, and a tenth is lost.
#ifndef ONLINE_LINK_H
#define ONLINE_LINK_H

#include "protocol.h"

enum {
    LINK_CAPACITY = 64 ///< Messages that can be held back. Any more are lost.
};

/// Someone to send to, and what they have been sent.
typedef struct Peer {
    uint16_t port;
    uint32_t messages;
    uint32_t bytes[MESSAGE_PACKET + 1]; ///< For each kind of message, with its header.
} Peer;

typedef struct HeldMessage {
    uint32_t due; ///< The frame in which it is handed over.
    uint16_t port;
    Message message;
} HeldMessage;

typedef struct Link {
    int socket;
    uint16_t port; ///< Which the system chose.
    uint64_t random;
    uint32_t arrivals; ///< Datagrams that have come, the lost ones too.
    int held_count;
    HeldMessage held[LINK_CAPACITY];
} Link;

/// The seed decides which messages are late or lost. Ends the program if there is no socket to be had.
void link_open(Link *link, uint64_t seed);
void link_close(Link *link);

void link_send(const Link *link, Peer *to, const Message *message);

/// Takes a message that is due by this frame, and gives its sender's port. Returns false if there is none.
bool link_receive(Link *link, uint32_t frame, Message *message, uint16_t *port);

/// Empties the socket, as link_receive does first. It does not wait.
void link_collect(Link *link, uint32_t frame);

#endif
