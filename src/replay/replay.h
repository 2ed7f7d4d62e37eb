/// Playing a recording.
#ifndef AMBLE_REPLAY_REPLAY_H
#define AMBLE_REPLAY_REPLAY_H

#include "replay/recording_format.h"

#include <amble/recording.h>

/// The start of a tick's records, or the end of the file.
typedef struct Cursor {
    size_t offset;
    uint32_t tick;
    bool starts_at_key; ///< Playing starts here, at a keyframe.
} Cursor;

struct amble_replay {
    Region memory; ///< Holds the archetypes, the scratch and the character.
    const unsigned char *file;
    size_t size;
    uint32_t tick_count;
    bool is_exact; ///< This release made the recording, with modules that it has.
    const char *inexact_cause;
    GameModules offered;
    const amble_module *modules[AMBLE_MAX_MODULES]; ///< Those of them that the recording uses.
    uint32_t module_count;
    amble_archetype *archetypes[CONTROLLER_COUNT]; ///< Those that the recording uses.
    amble_scratch *scratch;

    Cursor next;   ///< Its offset is 0 until a seek has succeeded.
    Record record; ///< The last that was played.
    const unsigned char *answers;
    Arguments arguments;
    Settings settings;
    amble_character *character;
    const amble_archetype *last_archetype; ///< In an approximate replay, the one that last animated it.

    /// For tests. If set, this world answers the queries of the tick that is sought, instead of the file.
    const amble_collision *live_world;
};

/// Opens a file, replacing any earlier one of the same pack and modules. It keeps the archetypes, which are
/// slow to make.
bool replay_open(amble_replay *replay, const amble_pack *pack, const void *file, size_t size,
                 amble_error *error);

// Approximate replay (approximate.c). Each works on the record that has just been loaded.

/// An amble_collision's ray, with the replay as `user`. It meets the nearest recorded ground hit's plane.
bool approximate_ray(void *user, const double origin[3], const float direction[3], float length,
                     amble_hit *hit);
void approximate_settings(const amble_replay *replay, amble_archetype *archetype);
void approximate_call(amble_replay *replay, const amble_context *context, const amble_pose *pose);

#endif
