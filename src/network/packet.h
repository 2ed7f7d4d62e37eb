/// What a spectator is told of a character at one moment, and the bytes for that. docs/replication.md gives
/// the format.
///
/// No packet depends on another. Each has all that a pose needs, but for goals, a game's modules and a
/// ragdoll's limbs, which are *told* only in some. Changes and events are repeated in the next few packets.
#ifndef AMBLE_NETWORK_PACKET_H
#define AMBLE_NETWORK_PACKET_H

#include "actions/traversal/traversal.h"
#include "character/character.h"

#include <amble/network.h>

#define LATEST_REPORT_TIME 1e11     ///< Seconds, to either side of 0.
#define STAMP_PERIOD 3600.0         ///< Seconds after which a packet's time starts again from 0.
#define CLIP_TIME_STEP (1.0f / 256) ///< Seconds, to which times in clips are rounded.
#define STICK_STEP (PI / 128)       ///< Radians, to which the stick's direction is.
#define OLDEST_AGE 4.0f             ///< Seconds. No packet tells of anything older.
#define USUAL_BLEND_TIME 0.2f       ///< Seconds.

enum {
    CHECKSUM_SIZE = 3, ///< Bytes, at the start of a packet.
    MAX_LOGGED_EVENTS = 64,
    SERIAL_COUNT = 8,       ///< Counters of changes wrap at this.
    LOOK_GOAL = SIDE_COUNT, ///< Each hand's reach comes before it.
    GOAL_COUNT
};

/// The latest change to an action, a slot or the input. It is dated to the middle of its tick, as events are.
typedef struct Change {
    bool is_recent;   ///< If not, nothing is known of it.
    float age;        ///< Seconds before the packet's time.
    float blend_time; ///< An action's blend, or the fade of a montage that was stopped.
} Change;

typedef struct ActionReport {
    bool is_active; ///< If not, only the change and its serial count.
    bool drives;
    bool off_feet;
    bool is_limp;    ///< The ragdoll's bodies make the pose, and no clip plays.
    bool has_bodies; ///< The server's physics moves them.
    uint32_t serial;
    uint32_t owner;
    uint32_t mode;
    int clip;
    float time;
    float rate;
    Change change;
    float start_time;    ///< With a recent change: where the clip began,
    float previous_time; ///< and where the one before was left, or 0.
} ActionReport;

typedef struct SlotReport {
    bool is_active; ///< If not, only the change counts.
    bool has_root_motion;
    uint32_t serial; ///< Of the montages that have begun in the slot.
    Montage montage;
    Change change; ///< A start, a stop, a seek or a new rate.
} SlotReport;

/// What a traversal's IK needs.
typedef struct LedgeReport {
    Ledge ledge; ///< Its edge and its yaw are in its body's frame.
    uint32_t kind;
    bool lands;  ///< It is a hurdle that ends on a floor,
    float floor; ///< at this height from the edge.
} LedgeReport;

typedef struct BodiesReport {
    Vec3 hips; ///< From the capsule.
    Quat pelvis;
    uint32_t told;             ///< A bit for each segment whose angles are here.
    Side side;                 ///< Whose limbs are among those.
    Vec3 angles[MAX_SEGMENTS]; ///< See Segment.
} BodiesReport;

/// A look or a reach.
typedef struct GoalReport {
    bool is_set;
    bool is_told;    ///< The rest is here.
    uint32_t option; ///< A look's `parts`, or a reach's `arm_only`.
    Point position;
    float weight;
    float blend_time;
    Quat rotation; ///< All zeros if it has none.
} GoalReport;

/// The gameplay state of one of the game's modules.
typedef struct ModuleReport {
    uint32_t index; ///< Among the archetype's modules, or 0 if none is told.
    _Alignas(8) unsigned char state[AMBLE_MAX_MODULE_GAMEPLAY];
} ModuleReport;

typedef struct CapsuleReport {
    Point position;
    Vec3 velocity; ///< As in amble_motion. It is zero in a packet that is driven.
    Vec3 knock;
    float yaw;
    float speed_scale;
    float low_height;
    uint32_t ground_body;
    uint32_t crushing_body;
    bool is_airborne;
    bool is_crouched;
    bool is_thrown;
    bool is_crushed;
    bool holds_yaw; ///< A path decides the facing.
} CapsuleReport;

typedef struct Packet {
    double time; ///< Seconds. It is read as the time within STAMP_PERIOD.
    ActionReport action;
    SlotReport slots[AMBLE_SLOT_COUNT];
    CapsuleReport capsule;
    amble_input input;
    Change input_change; ///< A sudden one: of the stick, of a choice such as the gait, or a launch.
    LedgeReport ledge;   ///< While a traversal drives.
    BodiesReport bodies; ///< While the action has bodies.
    GoalReport goals[GOAL_COUNT];
    ModuleReport module;
} Packet;

typedef enum LoggedKind {
    LOGGED_NOTIFY,
    LOGGED_WINDOW_END,
    LOGGED_FINISHED,
    LOGGED_INTERRUPTED, ///< The last of a montage's.
    LOGGED_HIT,
    LOGGED_LAUNCH,
    LOGGED_MODULE_EVENT,
    LOGGED_KINDS
} LoggedKind;

/// Something that happens once, and must be shown once.
typedef struct LoggedEvent {
    double time;    ///< On the packet's clock.
    int source;     ///< The montage's clip, the bone that is hit, or the game's module.
    int index;      ///< Of the notify in its clip, or of the event in its module.
    Vec3 impulse;   ///< A hit's or a launch's, in m/s.
    Vec3 point;     ///< A hit's, from the capsule. Zero if it has none.
    uint8_t kind;   ///< A LoggedKind.
    uint8_t slot;   ///< A montage's.
    uint8_t number; ///< One more than the event's before it.
} LoggedEvent;

/// Oldest first. A packet's events are consecutive.
typedef struct EventLog {
    int count;
    LoggedEvent list[MAX_LOGGED_EVENTS];
} EventLog;

/// Takes the oldest events off.
void event_log_drop(EventLog *log, int count);

/// Whether an action or a montage, and not the stick, moves the capsule.
static inline bool packet_is_driven(const Packet *packet)
{
    return packet->action.drives || packet->slots[AMBLE_SLOT_FULL_BODY].has_root_motion;
}

/// A built-in action takes no notice of the stick, which is then left out.
static inline bool packet_has_stick(const Packet *packet)
{
    return !packet->action.drives || packet->action.mode >= AMBLE_MODE_GAME;
}

/// A hash of what a sender and its spectators must have in common.
uint64_t packet_protocol(const amble_archetype *archetype);

/// Returns the size. `now` is the packet's time on the events' clock. The oldest are left out if they do not
/// fit.
size_t packet_write(const amble_archetype *archetype, const Packet *packet, const EventLog *events,
                    double now, uint8_t bytes[AMBLE_MAX_PACKET_SIZE]);

/// Fills in the checksum of bytes that are otherwise complete.
void packet_seal(const amble_archetype *archetype, uint8_t *bytes, size_t size);

/// Reads untrusted bytes. Whatever it accepts is safe to show.
bool packet_read(const amble_archetype *archetype, const void *bytes, size_t size, Packet *packet,
                 EventLog *events, amble_error *error);

#endif
