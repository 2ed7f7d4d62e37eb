/// A boneless server, the owner's copy of its character, and a spectator at the end of a bad link.
#ifndef AMBLE_TESTS_NETWORK_BROADCAST_H
#define AMBLE_TESTS_NETWORK_BROADCAST_H

#include "character/actor.h"

#include <amble/network.h>
#include <amble_ode.h>

enum {
    MOST_BROADCAST_TICKS = 4096,
    MOST_IN_FLIGHT = 64,
    MOST_HEARD = 1024
};

typedef struct BadLink {
    float loss;    ///< The fraction of packets that never come.
    float repeats; ///< The fraction that come twice.
    float latency; ///< Seconds that each takes at least,
    float jitter;  ///< and how many more it may.
} BadLink;

/// 10% are lost and 10% come twice, after 100 to 170 ms, so that many overtake the one before.
#define USUAL_LINK              \
    {                           \
        0.1f, 0.1f, 0.1f, 0.07f \
    }

typedef struct SentPacket {
    double arrival;
    size_t size;
    uint8_t bytes[AMBLE_MAX_PACKET_SIZE];
} SentPacket;

typedef struct Heard {
    int count;
    amble_event list[MOST_HEARD];
} Heard;

/// Adds a tick's events: those of montages and of a game's modules to the first list, and the notifies of an
/// action's clip to the second.
void heard_add(Heard heard[2], const amble_archetype *archetype, const amble_character *character);

bool heard_begins_with(const Heard *heard, const Heard *given);

/// Whether every window that was heard to end had begun, and none is left open.
bool windows_balance(const Heard *heard);

static inline uint32_t mode_bit(uint32_t mode)
{
    return 1u << (mode < AMBLE_MODE_GAME ? mode : AMBLE_MODE_SLIDE + 1);
}

/// What the owner showed after a tick.
typedef struct Shown {
    double time;
    Vec3 head;
    Vec3 hand; ///< The right.
    uint32_t mode;
} Shown;

typedef struct Broadcast Broadcast;

typedef struct BroadcastPlan {
    uint32_t controller;
    uint64_t seed;
    BadLink link;
    double time;      ///< The server's clock, at the start.
    float rate;       ///< The sender's.
    float delay;      ///< The remote's.
    float frame_rate; ///< The spectator's; 0 is the server's 60.
    double join_time; ///< The spectator gets no packet that was sent before this, if it is not 0.
    const char *pack; ///< A path; NULL is the starter pack.
    const char *body; ///< A path to one that is joined to it, or NULL.
    void (*before_tick)(Broadcast *broadcast); ///< May be NULL.
} BroadcastPlan;

/// Lengths are in metres.
struct Broadcast {
    void (*before_tick)(Broadcast *broadcast);
    BadLink link;
    double time;
    double join_time;

    Actor owner; ///< Its input is the server's too.
    Actor spectator;
    amble_character *server;
    amble_ode_ragdoll *physics; ///< If set, the server's bodies, which the owner is given too.
    bool owner_simulates;       ///< Or the other way round, so that they start from a pose.
    TestWorld world;
    amble_sender *sender;
    amble_remote *remote;
    Random random;
    SentPacket in_flight[MOST_IN_FLIGHT];
    int in_flight_count;
    SentPacket last_sent;
    bool has_joined;
    float unshown; ///< Seconds that the spectator has yet to tick.

    Shown shown[MOST_BROADCAST_TICKS];
    int tick_count;
    Heard given[2]; ///< By the server.
    Heard heard[2]; ///< By the spectator.
    size_t byte_count;
    int packet_count;
    size_t largest_packet;
    float head_error;     ///< The worst so far, against the owner at the moment that the spectator shows.
    uint32_t owner_modes; ///< The mode_bit of each mode that has been seen.
    uint32_t spectator_modes;
    uint32_t first_mode; ///< The spectator's.
    float spectator_pop; ///< The head's worst, as path_pop measures it.
    float owner_pop;
    Vec3 heads[4];
    int shown_count;
};

/// In a world with those boxes, and with those modules of a game's.
Broadcast *broadcast_open(BroadcastPlan plan, const TestBox *boxes, int count,
                          const amble_module *const *modules, uint32_t module_count);
void broadcast_close(Broadcast *broadcast);

/// Makes a call, which must succeed, on the server and on the owner. It names them `character`.
#define ON_BOTH(broadcast, call)                                                                 \
    for (int which = 0; which < 2; which++) {                                                    \
        amble_character *character = which ? (broadcast)->server : (broadcast)->owner.character; \
        CHECK(call);                                                                             \
    }

/// The montage needs no size or clip.
void broadcast_play(Broadcast *broadcast, const char *clip, amble_montage montage);

void broadcast_tick(Broadcast *broadcast);
void broadcast_hold(Broadcast *broadcast, float seconds);
void broadcast_press(Broadcast *broadcast, uint32_t button);

/// The owner at the moment that the spectator shows.
Shown broadcast_truth(const Broadcast *broadcast);

/// Whether the spectator has heard the server's montages and modules: each event once, in order.
bool broadcast_heard_all(const Broadcast *broadcast);

#endif
