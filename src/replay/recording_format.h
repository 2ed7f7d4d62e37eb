/// The layout of a recording: a FileHeader, then one Record for each tick call. See docs/networking.md.
#ifndef AMBLE_REPLAY_RECORDING_FORMAT_H
#define AMBLE_REPLAY_RECORDING_FORMAT_H

#include "character/tick.h"
#include "save/snapshot.h"

#define RECORDING_MAGIC "\211AMREC\r\n"

enum {
    RECORDING_VERSION = 1,
    MAX_ANSWERS = 4096, ///< Query results in one call.
    MOST_NAMED_SETTINGS = 384,
    ARGUMENT_ROOM = 128 ///< Bytes, into which a public struct may grow.
};

enum {
    RECORD_IS_KEY = 1 << 0, ///< A keyframe: its patches start from zeros, so a replay can start here.
    RECORD_STARTS_TICK = 1 << 1,
    RECORD_HAS_WORLD = 1 << 2, ///< Otherwise the collision was NULL.
    RECORD_MOVES = 1 << 3,     ///< The call moved the capsule, or had the chance to.
};

/// One call. Patches (deltas) of the arguments, the settings and the character follow it, and then the
/// answers. Only the release that wrote them can use the last two patches and the hash; any reads the rest.
typedef struct Record {
    uint32_t size; ///< In bytes, with the patches and the answers.
    uint8_t kind;  ///< A CallKind.
    uint8_t flags;
    uint8_t controller;
    uint8_t unused;
    float dt;
    uint32_t answer_count;
    double time;         ///< Seconds, at the end of its tick.
    uint64_t hash;       ///< amble_character_hash after the call.
    amble_motion motion; ///< The capsule after the call. Its `size` is 0.
} Record;

typedef struct NamedSetting {
    uint32_t key; ///< See setting_key. 0 is no setting.
    float value;  ///< In the setting's own unit.
} NamedSetting;

uint32_t setting_key(const char *name);

/// The latest motion, input and settings that any call was given.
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
    HIT_SIZE = offsetof(amble_hit, surface) + sizeof(uint32_t) ///< An amble_hit without its padding.
};

typedef struct BodyList {
    uint32_t count;
    uint32_t bodies[NEAR_BODY_CAPACITY];
} BodyList;

/// The result of a collision query that hit. Answers are looked up by the query's hash, so a replay may make
/// more or fewer queries than the game did, as a debug view does.
typedef struct Answer {
    uint64_t query;
    unsigned char found[HIT_SIZE]; ///< An amble_hit, amble_frame, BodyList or amble_neighbor, then zeros.
    uint32_t is_no_hit;
} Answer;

/// Hashes of the queries of an amble_collision.
uint64_t hash_ray(const double origin[3], const float direction[3], float length);
uint64_t hash_sweep(const amble_capsule *capsule, const float direction[3], float length);
uint64_t hash_overlap(const amble_capsule *capsule);
uint64_t hash_body_frame(uint32_t body);
uint64_t hash_bodies_near(const double point[3], float reach);
uint64_t hash_sweep_body(uint32_t body, const amble_capsule *capsule, const float direction[3], float length);

/// Each neighbour in a list is an answer of its own.
uint64_t hash_neighbor(const amble_capsule *capsule, float reach, uint32_t index);

/// The largest that a patch to `size` bytes can be.
size_t patch_room(size_t size);

/// Writes the patch from `known` to `now`, and updates `known`. `size` is a multiple of 4. Returns the
/// patch's end.
unsigned char *patch_write(unsigned char *patch, void *known, const void *now, size_t size);

/// Returns the patch's end, or NULL if it overruns `end` or the target. Sets `*changed` if it writes.
const unsigned char *patch_apply(const unsigned char *patch, const unsigned char *end, void *target,
                                 size_t size, bool *changed);

#endif
