/// The layout of a recording: a FileHeader, a 32-bit count of parts, the parts, and then one Record for each
/// tick call. docs/recordings.md describes it too.
#ifndef AMBLE_REPLAY_RECORDING_FORMAT_H
#define AMBLE_REPLAY_RECORDING_FORMAT_H

#include "character/tick.h"
#include "save/snapshot.h"

#define RECORDING_MAGIC "\211AMREC\r\n"

enum {
    RECORDING_VERSION = 2,
    MOST_NAMED_SETTINGS = sizeof(Settings) / sizeof(float),
    ARGUMENT_ROOM = 128 ///< Bytes, into which a public struct may grow.
};

/// Describes a part of the recording that has one pack and one list of modules. The settings' names follow,
/// each ended by a zero, and then the schema of the gameplay state (save/fields.h).
typedef struct PartHeader {
    uint32_t size;   ///< In bytes, with all that follows.
    uint32_t number; ///< One more than the part's before it.
    uint64_t pack;   ///< See pack_identity.
    uint32_t game_hash;
    uint32_t setting_count;
} PartHeader;

enum {
    RECORD_IS_KEY = 1 << 0, ///< A keyframe: its patches start from zeros, so a replay can start here.
    RECORD_STARTS_TICK = 1 << 1,
    RECORD_HAS_WORLD = 1 << 2, ///< Otherwise the collision was NULL.
    RECORD_HAS_SETTINGS = 1 << 3,
    RECORD_HAS_STATE = 1 << 4 ///< The game's calls do not explain the gameplay state, so that is given too.
};

/// One tick call, and what the game did before it. There follow, in this order:
///
///     a Key                      if RECORD_IS_KEY
///     the game's calls           as in its journal (character/journal.h)
///     a patch to the Arguments
///     a patch to the settings    if RECORD_HAS_SETTINGS: a float for each of the part's names
///   * a patch to the Settings    likewise
///     a patch to the values      if RECORD_HAS_STATE: the gameplay state as the call found it
///   * a patch to the character   what the calls do not explain of its cosmetic state
///     a patch to the values      the gameplay state that the call's move led to
///     the modules' events        see module_events.h
///     the answers
///
/// Any release can use all but the hash and the starred patches, which make a replay exact.
typedef struct Record {
    uint32_t size; ///< In bytes, with all that follows.
    uint8_t kind;  ///< A CallKind.
    uint8_t flags;
    uint8_t controller;
    uint8_t detail;
    float dt;
    uint16_t calls_size;
    uint16_t answer_count;
    double time;   ///< Seconds, at the end of its tick.
    uint64_t hash; ///< amble_character_hash after the call.
} Record;

typedef struct Key {
    uint32_t part; ///< Its number.
    uint32_t seed; ///< For a character that starts here with no cosmetic state.
    double created_at;
} Key;

/// The latest motion and input that any call was given.
typedef struct Arguments {
    union {
        amble_motion motion;
        unsigned char motion_room[ARGUMENT_ROOM];
    };
    union {
        amble_input input;
        unsigned char input_room[ARGUMENT_ROOM];
    };
} Arguments;

_Static_assert(sizeof(PartHeader) == 24 && sizeof(Record) == 32 && sizeof(Key) == 16,
               "these are in the file");

/// A recording's header has no pack, and its release leaves out the game's modules: the parts give those.
static inline FileHeader recording_header(void)
{
    ModuleList built_in;
    module_list_make(&built_in, NULL, NULL);
    return (FileHeader){RECORDING_MAGIC, .version = RECORDING_VERSION, .release = release_hash(&built_in)};
}

#endif
