/// Playing a recording.
///
/// With the release, the pack and the game's modules that made it, a replay is *exact*: it makes the game's
/// calls and ticks again. Otherwise its moves would ask the world other questions, and go astray. So it is
/// *retraced*: each move's recorded outcome is taken by name, and the body is animated anew.
#ifndef AMBLE_REPLAY_REPLAY_H
#define AMBLE_REPLAY_REPLAY_H

#include "replay/reader.h"

#include <amble/recording.h>

/// The start of a tick's records, or the end of the file.
typedef struct Cursor {
    size_t offset;
    uint32_t tick;
    bool starts_at_key; ///< Playing starts here, at a keyframe.
} Cursor;

struct amble_replay {
    Region memory;      ///< Holds the archetypes, the scratch and the characters.
    Region file_memory; ///< Holds what was made from the file.
    const amble_pack *pack;
    Reader reader;
    bool is_migrated; ///< The reader's file was made from one of an earlier version.
    GameModules offered;
    const amble_module *modules[AMBLE_MAX_MODULES]; ///< Those of them that the recording uses.
    uint32_t module_count;
    uint32_t game_hash;
    amble_archetype *archetypes[CONTROLLER_COUNT]; ///< Those that the recording uses.
    amble_scratch *scratch;

    Cursor next; ///< Its offset is 0 until a seek has succeeded.
    amble_character *character;
    Settings settings; ///< In an exact replay.
    amble_input input;

    // For retracing.
    const Part *transferred; ///< The part that the transfers are from.
    Transfer *transfers[CONTROLLER_COUNT];
    amble_character *spare; ///< What they write to.
    amble_losses losses;

    /// For tests. If set, this world answers the queries of the tick that is sought, instead of the file.
    const amble_collision *live_world;
};

/// Opens a file, replacing any earlier one of the same modules. It keeps the archetypes, which are slow to
/// make.
bool replay_open(amble_replay *replay, const void *file, size_t size, amble_error *error);

/// Retraces the record that has just been loaded (retrace.c). `is_switch` if its controller is not the last
/// one's.
bool retrace_record(amble_replay *replay, const amble_context *context, bool is_switch,
                    const amble_pose *pose, amble_error *error);

#endif
