/// Shows a sender's packets on a spectator's character.
///
/// The capsule is moved by amble_follow, as a host's would be, with no action in the way. The action, the
/// montages and the events are then set from the packets on either side of the moment that is shown. So no
/// gameplay is decided here, and the animation and IK are the same code as the owner's.
///
///     replica.c            the packets on either side, goals, and the order of a tick
///     replica_path.c       the capsule, while an action or a montage moves it, and as it is launched
///     replica_action.c     the action, its clip and its ledge
///     replica_ragdoll.c    a limp body
///     replica_module.c     a game's modules
///     replica_montages.c   the slots
///     replica_events.c     notifies, hits and launches, each once
#ifndef AMBLE_NETWORK_REPLICA_H
#define AMBLE_NETWORK_REPLICA_H

#include "network/packet_queue.h"
#include "pose/bodies.h"

enum {
    MAX_REPLICA_WINDOWS = 32
};

/// A montage's window whose beginning the game has been told of, and not its end.
typedef struct ReplicaWindow {
    int slot;
    int clip;
    uint32_t name;
} ReplicaWindow;

typedef struct EventInbox {
    EventLog waiting;
    LoggedEvent last; ///< The latest that was given.
    bool has_last;
    bool is_in_step; ///< No event has been missed since the windows were last checked against a packet.
    int window_count;
    ReplicaWindow windows[MAX_REPLICA_WINDOWS];
} EventInbox;

/// A limp body's pose, as it is shown.
typedef struct ShownBodies {
    Vec3 hips; ///< From the capsule.
    Quat pelvis;
    Vec3 angles[MAX_SEGMENTS];
    float entry_left; ///< Seconds in which it is still to come from its own pose to the sender's.
} ShownBodies;

/// The game's action or controller whose state is known.
typedef struct KnownModule {
    uint32_t index; ///< 0 if there is none.
    uint32_t serial;
    double time;    ///< That of the state in the character.
    bool has_ended; ///< By its own move hook, ahead of the packets.
} KnownModule;

/// Zeroed at first.
typedef struct Replica {
    uint64_t protocol; ///< Of the packets that it holds.
    PacketQueue queue;
    EventInbox inbox;

    Packet from; ///< The latest whose time has come.
    Packet to;   ///< The next.
    bool has_from;
    bool has_to;
    bool from_is_new;     ///< Its time came in this tick.
    bool from_is_quiet;   ///< It has no events.
    bool from_has_jumped; ///< The capsule jumped between the packet before and that.
    Vec3 velocity_before; ///< The one in that earlier packet.
    bool is_joining;      ///< This tick is the first to show anything.
    bool has_joined;
    bool is_between_packs; ///< The character has been reloaded, and plays on alone until a new packet's time.
    bool is_early;         ///< It has just joined, and is still ahead of the playback clock.
    double time;           ///< The moment that is shown.
    float step;            ///< Seconds by which that has advanced in this tick.

    ActionReport action; ///< The one that is shown, with its time in this tick.
    bool action_is_new;  ///< It begins or ends in this tick.
    bool is_going_limp;  ///< This tick's pose is the last before the ragdoll's.
    bool capsule_jumps;  ///< It goes under the hips of a body that falls, or to where that will get up.
    ShownBodies bodies;
    KnownModule module;
    uint32_t serials[AMBLE_SLOT_COUNT]; ///< Of the montages that play.
    uint32_t own_slots;                 ///< A bit for each slot whose montage came from a packet.
    bool has_goals[GOAL_COUNT];
    bool holds_yaw;
} Replica;

/// What the parts of a tick work with.
typedef struct ReplicaContext {
    Replica *replica;
    const amble_context *context; ///< It has been made safe.
    const amble_archetype *archetype;
    const amble_pack *pack;
    amble_character *character;
} ReplicaContext;

/// The capsule on a driven path.
typedef struct PathPoint {
    Point position;
    Vec3 step; ///< In this tick, as is the next.
    float yaw_step;
    float yaw;
    bool is_exact; ///< Its height counts even on the ground.
} PathPoint;

/// Keeps a packet that has been read, and given its hours.
void replica_add(Replica *replica, const amble_archetype *archetype, const Packet *packet,
                 const EventLog *events, const void *bytes, size_t size);

/// Forgets the packets, because the sender's clock has gone back to this time.
void replica_restart(Replica *replica, double time);

/// Moves on to a time, or to the first packet if that is later. Returns false if there is nothing to show.
bool replica_advance(const ReplicaContext *context, double time);

/// Makes the move, with the host's own context, and shows the rest. See PathPoint for `is_exact`.
void replica_follow(const ReplicaContext *context, const amble_context *given, amble_input input,
                    const amble_motion *motion, bool is_exact);

/// Whichever of the two packets is nearer in time.
const Packet *replica_nearest(const Replica *replica);

/// The one on this side of a sudden change of input between them, or else the nearer.
const Packet *replica_current(const Replica *replica);

/// Whether the change that the next packet tells of lies between the two packets.
static inline bool replica_is_ahead(const Replica *replica, Change change)
{
    return replica->has_to && change.is_recent && replica->to.time - change.age > replica->from.time;
}

/// Whether that change has come.
static inline bool replica_has_reached(const Replica *replica, Change change)
{
    return replica_is_ahead(replica, change) && replica->time >= replica->to.time - change.age;
}

/// The fraction of the way to a later time that this tick covers.
static inline float replica_fraction(const Replica *replica, double time)
{
    return time > replica->time ? replica->step / (replica->step + (float)(time - replica->time)) : 1;
}

// replica_path.c

/// Returns false if the stick moves the capsule. The buffer has the packets' positions.
bool replica_path(const Replica *replica, const InterpolationBuffer *buffer, PathPoint *point);

/// Mends an interpolated sample for a change of stance or a launch, neither of which may begin early.
void replica_sharpen(const Replica *replica, const InterpolationBuffer *buffer, RemoteSample *sample);

// replica_action.c

/// Decides which action this tick shows, and where its clip is.
void replica_choose_action(const ReplicaContext *context);

/// Gives the character that action, after the move.
void replica_show_action(const ReplicaContext *context);

// replica_ragdoll.c

/// Keeps the ragdoll from taking the capsule, in a move to that position.
void replica_hold_ragdoll(const ReplicaContext *context, Point capsule);
void replica_show_ragdoll(const ReplicaContext *context);

// replica_module.c

/// Takes the state that a packet tells, if any.
void replica_take_module(const ReplicaContext *context, const Packet *packet);

/// Whether the state that goes with a packet's action is known, or else is in the next packet and taken now.
bool replica_knows_module(const ReplicaContext *context, const ActionReport *action);

/// Brings the state of the game's action up to the moment that is shown.
void replica_step_module(const ReplicaContext *context, const amble_input *input);

// replica_montages.c

/// Starts, stops and seeks, before the move advances the slots.
void replica_steer_montages(const ReplicaContext *context);

// replica_events.c

/// Takes those of a packet's events that are new.
void inbox_add(EventInbox *inbox, const EventLog *events);

/// Takes the windows that the character's montages have opened by playing on alone.
void inbox_adopt_windows(const ReplicaContext *context);

/// After the move: replaces the events that the montages have just given with the sender's.
void replica_give_events(const ReplicaContext *context);

#endif
