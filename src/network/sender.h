/// The sender watches a character after each tick, and works out what has happened from how it has changed.
/// So the character keeps nothing for it.
///
///     sender.c         the public calls, and what each packet is told
///     sender_watch.c   the changes and the events of a tick
#ifndef AMBLE_NETWORK_SENDER_H
#define AMBLE_NETWORK_SENDER_H

#include "network/packet.h"

enum {
    /// Packets that carry each event. At 10% loss, one event in a million misses them all.
    EVENT_REPEATS = 6,
    /// Packets that date a change, or tell a new goal. After them a change is still seen, but late.
    CHANGE_REPEATS = 4
};

typedef struct WatchedChange {
    double time; ///< By the watch's clock.
    float blend_time;
    int repeats_left;
} WatchedChange;

typedef struct WatchedSlot {
    Playhead playhead; ///< This and the next three are as the last tick left them.
    float rate;
    float alpha;
    float fade_rate;
    bool is_active;
    uint32_t serial;
    WatchedChange change;
} WatchedSlot;

/// Zeroed at first.
typedef struct Watch {
    double clock; ///< Seconds. Unlike the server's, it never goes back.
    bool has_started;

    uint32_t action_count; ///< The ActionState's change_count.
    Player action_player;  ///< Its clip is NO_CLIP if none played.
    float previous_time;   ///< See ActionReport.
    WatchedChange action_change;
    WatchedSlot slots[AMBLE_SLOT_COUNT];
    Intent intent; ///< The last tick's.
    WatchedChange input_change;
    uint32_t crushing_body;

    // Running totals that the character keeps, as they were.
    uint32_t montage_events;
    uint32_t cosmetic_events;
    Vec3 impulses;
    Vec3 launches;

    EventLog log;
    uint8_t next_number;
    uint8_t first_numbers[EVENT_REPEATS]; ///< The next number as each of the last packets went, oldest first.
} Watch;

/// Call it after each tick, with the clock at that tick's end.
void watch_character(Watch *watch, const amble_archetype *archetype, const amble_character *character,
                     float dt);

/// Forgets the events that have been repeated enough, after a packet.
void watch_end_packet(Watch *watch);

/// A time in a clip, rounded for a packet to the side on which no notify lies between.
float time_between_notifies(const amble_pack *pack, Player player);

#endif
