/// The layout of a recording: a seal, then one record for each call. See docs/networking.md.
#ifndef AMBLE_REPLAY_RECORDING_FORMAT_H
#define AMBLE_REPLAY_RECORDING_FORMAT_H

#include "character/tick.h"
#include "replay/snapshot.h"

#define RECORDING_MAGIC "\211AMREC\r\n"

enum {
    RECORDING_VERSION = 1,
    MAX_ANSWERS = 4096, ///< In one call.
    MOST_NAMED_SETTINGS = 384,
    ARGUMENT_ROOM = 128 ///< Bytes, into which a public struct may grow.
};

enum {
    RECORD_IS_KEY = 1 << 0, ///< Its patches start from zeros, so a replay can start here.
    RECORD_STARTS_TICK = 1 << 1,
    RECORD_HAS_WORLD = 1 << 2, ///< Otherwise the collision was NULL.
    RECORD_MOVES = 1 << 3,     ///< The call moved the capsule, or had the chance to.
};

/// Patches of the arguments, the settings and the character follow it, and then the answers. The last two
/// patches, and the hash, mean something only to the release that wrote them. All else is kept for ever.
typedef struct Record {
    uint32_t size; ///< With all that follows it.
    uint8_t kind;
    uint8_t flags;
    uint8_t controller;
    uint8_t unused;
    float dt;
    uint32_t answer_count;
    double time;         ///< At the end of its tick.
    uint64_t hash;       ///< Of the character after the call.
    amble_motion motion; ///< The same. Its size is 0.
} Record;

typedef struct NamedSetting {
    uint32_t key; ///< See setting_key. 0 is no setting.
    float value;  ///< In its own unit.
} NamedSetting;

uint32_t setting_key(const char *name);

/// The latest that any call was given.
typedef struct Arguments {
    union {
        amble_motion motion;
        unsigned char motion_room[ARGUMENT_ROOM];
    };
    union {
        amble_input input;
        unsigned char input_room[ARGUMENT_ROOM];
    };
    NamedSetting settings[MOST_NAMED_SETTINGS];
} Arguments;

enum {
    HIT_SIZE = offsetof(amble_hit, surface) + sizeof(uint32_t) ///< It leaves out the padding.
};

/// What a query found. Those that found nothing are left out. Answers are looked up by their question, so a
/// replay may ask more, or less, than the game did, as a debug view does.
typedef struct Answer {
    uint64_t question;
    unsigned char found[HIT_SIZE]; ///< An amble_hit or an amble_frame, and then zeros.
    uint32_t is_frame;
} Answer;

/// Hashes of the four queries of an amble_collision.
uint64_t question_ray(const double origin[3], const float direction[3], float length);
uint64_t question_sweep(const amble_capsule *capsule, const float direction[3], float length);
uint64_t question_overlap(const amble_capsule *capsule);
uint64_t question_body(uint32_t body);

/// The most that a patch of this many bytes can take.
size_t patch_room(size_t size);

/// Writes what turns `known` into `now`, and turns it. The size is a multiple of 4. Returns the patch's end.
unsigned char *patch_write(unsigned char *patch, void *known, const void *now, size_t size);

/// Returns the patch's end, or NULL if it reaches past `end` or past the target. Sets `*changed` if it does.
const unsigned char *patch_apply(const unsigned char *patch, const unsigned char *end, void *target,
                                 size_t size, bool *changed);

#endif
