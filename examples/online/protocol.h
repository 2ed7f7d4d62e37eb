// The game's three messages. Each is one datagram, which may be lost or overtaken, and none is sent again.
#ifndef ONLINE_PROTOCOL_H
#define ONLINE_PROTOCOL_H

#include "rules.h"

enum {
    /// From a client: its commands from `tick` on, which are all that the server has yet to confirm. So any
    /// message makes up for those that were lost. One with no commands asks to join.
    MESSAGE_COMMANDS,
    /// To a player: the gameplay state of their own character after `tick` commands, and its hash.
    MESSAGE_STATE,
    /// To everyone else: a packet from that character's amble_sender.
    MESSAGE_PACKET
};

enum {
    COMMAND_INTERVAL = 2, ///< Frames between a client's messages.
    STATE_INTERVAL = 3,   ///< Frames between a player's states.
    COMMAND_WINDOW = 128, ///< The most commands by which a client may be ahead of the server.
    MAX_PAYLOAD = 8192
};

/// Little-endian, as is every platform of Amble's.
typedef struct MessageHeader {
    uint8_t kind;
    uint8_t player; ///< Whose state or packet it is.
    uint16_t hash;  ///< Its lowest bits. If they match by chance, the next state tells the truth.
    uint32_t tick;
} MessageHeader;

typedef struct Message {
    size_t size; ///< Of the payload. It is not sent.
    MessageHeader header;
    union {
        Command commands[COMMAND_WINDOW];
        uint8_t bytes[MAX_PAYLOAD];
    };
} Message;

#endif
