#include "link.h"

#include <arpa/inet.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

enum {
    DELAY = TICK_RATE / 10,  ///< Frames.
    JITTER = TICK_RATE / 20, ///< The most frames that are added to that.
    LOSS_PERCENT = 10
};

static struct sockaddr_in loopback(uint16_t port)
{
    return (struct sockaddr_in){
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
}

void link_open(Link *link, uint64_t seed)
{
    struct sockaddr_in address = loopback(0);
    socklen_t size = sizeof address;
    *link = (Link){.socket = socket(AF_INET, SOCK_DGRAM, 0), .random = seed};
    if (link->socket < 0 || bind(link->socket, (struct sockaddr *)&address, size) != 0 ||
        getsockname(link->socket, (struct sockaddr *)&address, &size) != 0 ||
        fcntl(link->socket, F_SETFL, O_NONBLOCK) != 0) {
        perror("online: cannot open a UDP socket on 127.0.0.1");
        exit(EXIT_FAILURE);
    }
    link->port = ntohs(address.sin_port);
}

void link_close(Link *link)
{
    close(link->socket);
}

// A message that cannot be sent is one more that is lost.
void link_send(const Link *link, Peer *to, const Message *message)
{
    const struct sockaddr_in address = loopback(to->port);
    const size_t size = sizeof message->header + message->size;
    const char *datagram = (const char *)message + offsetof(Message, header);
    if (sendto(link->socket, datagram, size, 0, (const struct sockaddr *)&address, sizeof address) < 0)
        return;
    to->messages++;
    to->bytes[message->header.kind] += (uint32_t)size;
}

static uint32_t random_below(Link *link, uint32_t limit)
{
    link->random = link->random * 6364136223846793005u + 1442695040888963407u;
    return (uint32_t)(link->random >> 33) % limit;
}

void link_collect(Link *link, uint32_t frame)
{
    for (;;) {
        Message message;
        struct sockaddr_in from;
        socklen_t from_size = sizeof from;
        const ssize_t size =
            recvfrom(link->socket, (char *)&message + offsetof(Message, header),
                     sizeof message.header + MAX_PAYLOAD, 0, (struct sockaddr *)&from, &from_size);
        if (size < 0)
            return;
        link->arrivals++;
        if ((size_t)size < sizeof message.header || link->held_count == LINK_CAPACITY ||
            random_below(link, 100) < LOSS_PERCENT)
            continue;
        message.size = (size_t)size - sizeof message.header;
        link->held[link->held_count++] =
            (HeldMessage){frame + DELAY + random_below(link, JITTER + 1), ntohs(from.sin_port), message};
    }
}

bool link_receive(Link *link, uint32_t frame, Message *message, uint16_t *port)
{
    link_collect(link, frame);
    for (HeldMessage *held = link->held; held < link->held + link->held_count; held++) {
        if (held->due <= frame) {
            *message = held->message;
            *port = held->port;
            *held = link->held[--link->held_count];
            return true;
        }
    }
    return false;
}
