/// The packets that a spectator has yet to show, in order of time. They are kept as bytes, which take a
/// fiftieth of the room.
#ifndef AMBLE_NETWORK_PACKET_QUEUE_H
#define AMBLE_NETWORK_PACKET_QUEUE_H

#include "network/interpolation.h"
#include "network/packet.h"

typedef struct QueuedPacket {
    double time; ///< With its hours.
    size_t size;
} QueuedPacket;

/// Zeroed at first.
typedef struct PacketQueue {
    int count;
    QueuedPacket list[MAX_REMOTE_SAMPLES];
    uint8_t bytes[6 * AMBLE_MAX_PACKET_SIZE]; ///< Theirs, one after another.
} PacketQueue;

/// Inserts a packet that has been checked, unless it is a repeat. If there is no room, the oldest go.
void packet_queue_add(PacketQueue *queue, double time, const void *bytes, size_t size);

void packet_queue_pop(PacketQueue *queue);

/// Reads the packet at an index, for the archetype that it was checked with. Returns false past the last.
bool packet_queue_read(const PacketQueue *queue, int index, const amble_archetype *archetype, Packet *packet,
                       int *event_count);

#endif
