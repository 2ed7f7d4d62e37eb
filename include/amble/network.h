/// Characters in a networked game: snapshots for rollback, and characters that another machine moves.
#ifndef AMBLE_NETWORK_H
#define AMBLE_NETWORK_H

#include <amble/amble.h>

// Snapshots. Call these between ticks. None allocates.

/// The size in bytes of a snapshot of any of this archetype's characters.
AMBLE_API size_t amble_snapshot_size(const amble_archetype *archetype);

/// Writes amble_snapshot_size() bytes, at any alignment. They are the same on every platform.
AMBLE_API void amble_character_save(const amble_archetype *archetype, const amble_character *character,
                                    void *snapshot);

/// Overwrites a character of this archetype, which need not be the one that was saved. A snapshot that is
/// corrupt, or is of another pack, controller or release, changes nothing and returns false.
AMBLE_API bool amble_character_restore(const amble_archetype *archetype, amble_character *character,
                                       const void *snapshot, size_t size, amble_error *error);

/// Hashes the whole state. Characters that have been through the same calls hash alike on every platform.
AMBLE_API uint64_t amble_character_hash(const amble_archetype *archetype, const amble_character *character);

// Gameplay state: the capsule, the action, the montages, the game's goals and its modules' gameplay state. It
// is the same at every LOD, and holds nothing of the pose. Call these between ticks. None allocates.

enum {
    AMBLE_MAX_RESIMULATED_TICKS = 4096 ///< After one amble_gameplay_restore.
};

/// The most bytes that the gameplay state of any of this archetype's characters can take.
AMBLE_API size_t amble_gameplay_max_size(const amble_archetype *archetype);

/// Returns the state's size, which is at most 256 bytes for a character that walks, and writes it if there is
/// `room`. The bytes may have any alignment, and are the same on every platform.
AMBLE_API size_t amble_gameplay_save(const amble_archetype *archetype, const amble_character *character,
                                     void *state, size_t room);

/// Overwrites the gameplay state, and leaves the pose and the LOD as they are. The context's world must be as
/// it was when the state was saved, so put moving platforms back first.
///
/// `resimulated_ticks` is how many ticks you will now play again to get back to the present, usually one for
/// each input that the server had not seen; 0 if the state is of the present. Play them by the same calls as
/// the first time. They advance only gameplay state, and give their montages' events again with the same ids.
/// If they end where the prediction did, nothing shows; otherwise the difference is smoothed away.
///
/// A state that is corrupt, or is of another pack, controller or release, changes nothing and returns false.
AMBLE_API bool amble_gameplay_restore(const amble_context *context, amble_character *character,
                                      const void *state, size_t size, uint32_t resimulated_ticks,
                                      amble_error *error);

/// Metres from the capsule to where the body is shown while a correction is smoothed away; otherwise zero.
/// The pose has it already. Add it to the position that the camera follows.
AMBLE_API void amble_character_correction(const amble_character *character, float offset[3]);

/// Hashes what amble_gameplay_save writes. A server and a client that agree hash alike, whatever their LODs.
AMBLE_API uint64_t amble_gameplay_hash(const amble_archetype *archetype, const amble_character *character);

// Replication: a sender on the server writes packets, and a remote on each spectator shows them. See
// docs/replication.md. Only the calls that create allocate.

enum {
    AMBLE_MAX_PACKET_SIZE = 1024 ///< Bytes. Most packets take under 32.
};

/// Watches one character, and writes its packets. Every spectator gets the same ones, and answers nothing.
/// It belongs to the character's thread.
typedef struct amble_sender amble_sender;

typedef struct amble_sender_desc {
    uint32_t size;
    float rate; ///< Packets in a second, from 5 to 60. 0 is 20.
    const amble_allocator *allocator;
} amble_sender_desc;

/// A NULL description gives the defaults. Returns NULL on failure.
AMBLE_API amble_sender *amble_sender_create(const amble_sender_desc *desc, amble_error *error);
AMBLE_API void amble_sender_destroy(amble_sender *sender);

/// Call it after every tick of the character, at any LOD, with that tick's context and the server's clock in
/// seconds. If a packet is due, it writes that and returns its size; otherwise it returns 0.
AMBLE_API size_t amble_sender_write(const amble_context *context, const amble_character *character,
                                    amble_sender *sender, double time, uint8_t packet[AMBLE_MAX_PACKET_SIZE]);

/// A snapshot interpolation buffer: turns reports that come seldom, late, out of order or never into a smooth
/// path for one character. It belongs to one thread at a time.
typedef struct amble_remote amble_remote;

typedef struct amble_remote_desc {
    uint32_t size;
    float delay; ///< Seconds behind the reports, up to 1. Allow two intervals between them. 0 is 0.2.
    float teleport_distance; ///< A correction longer than this is made at once. 0 is 2 m.
    const amble_allocator *allocator;
} amble_remote_desc;

/// A NULL description gives the defaults. Returns NULL on failure.
AMBLE_API amble_remote *amble_remote_create(const amble_remote_desc *desc, amble_error *error);
AMBLE_API void amble_remote_destroy(amble_remote *remote);

/// Takes a sender's packet, which may be late or a repeat. The archetype needs the sender's pack and game
/// modules, and may have any controller. A packet that is cut short, corrupt, out of range or for another
/// archetype changes nothing and returns false.
AMBLE_API bool amble_remote_read(const amble_archetype *archetype, amble_remote *remote, const void *packet,
                                 size_t size, amble_error *error);

/// In place of packets, for a character that Amble does not move on the server.
/// Takes a report of where the character was at a time on the sender's clock. A velocity of zero is worked
/// out from the positions, and so is a NULL input. Returns false, and ignores it, if it is not finite.
AMBLE_API bool amble_remote_receive(amble_remote *remote, double time, const amble_motion *motion,
                                    const amble_input *input);

/// In place of amble_move: moves the character along the reports. Then animate and evaluate it as usual.
AMBLE_API void amble_remote_follow(const amble_context *context, amble_character *character,
                                   amble_remote *remote);

/// The moment that the last amble_remote_follow showed, in seconds on the sender's clock: show moving
/// platforms as they were then. Before the first, it is the moment that one would show. Packets carry only
/// the time within the hour, so whole hours may be missing.
AMBLE_API double amble_remote_time(const amble_remote *remote);

#endif
