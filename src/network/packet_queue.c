#include "network/packet_queue.h"

static size_t offset_of(const PacketQueue *queue, int index)
{
    size_t offset = 0;
    for (int i = 0; i < index; i++)
        offset += queue->list[i].size;
    return offset;
}

void packet_queue_add(PacketQueue *queue, double time, const void *bytes, size_t size)
{
    for (int i = 0; i < queue->count; i++)
        if (queue->list[i].time == time)
            return;
    while (queue->count == COUNT_OF(queue->list) ||
           offset_of(queue, queue->count) + size > sizeof queue->bytes)
        packet_queue_pop(queue);
    const size_t end = offset_of(queue, queue->count);
    int index = queue->count++;
    for (; index > 0 && queue->list[index - 1].time > time; index--)
        queue->list[index] = queue->list[index - 1];
    queue->list[index] = (QueuedPacket){time, size};
    const size_t offset = offset_of(queue, index);
    memmove(queue->bytes + offset + size, queue->bytes + offset, end - offset);
    memcpy(queue->bytes + offset, bytes, size);
}

void packet_queue_pop(PacketQueue *queue)
{
    const size_t size = queue->list[0].size;
    memmove(queue->bytes, queue->bytes + size, offset_of(queue, queue->count) - size);
    memmove(queue->list, queue->list + 1, (size_t)--queue->count * sizeof *queue->list);
}

bool packet_queue_read(const PacketQueue *queue, int index, const amble_archetype *archetype, Packet *packet,
                       int *event_count)
{
    EventLog events;
    if (index >= queue->count || !packet_read(archetype, queue->bytes + offset_of(queue, index),
                                              queue->list[index].size, packet, &events, NULL))
        return false;
    packet->time = queue->list[index].time;
    if (event_count)
        *event_count = events.count;
    return true;
}
