/// Recording what a game calls on a character, with the world's answers, and replaying that without the game.
/// docs/recordings.md is the guide.
///
/// A recorder or a replay belongs to one thread at a time.
#ifndef AMBLE_RECORDING_H
#define AMBLE_RECORDING_H

#include <amble/save.h>

/// Keeps the latest ticks that fit in `capacity` bytes; 0 is 16 MB, or some minutes. To record, put it in the
/// amble_context of one character, whose archetypes must have this one's pack. Whatever is done to that
/// character or to its settings between ticks is recorded too. A new character may take its place.
/// Returns NULL on failure.
AMBLE_API amble_recorder *amble_recorder_create(const amble_archetype *archetype, size_t capacity,
                                                const amble_allocator *allocator, amble_error *error);
AMBLE_API void amble_recorder_destroy(amble_recorder *recorder);

/// After amble_character_reload, goes on with an archetype of another pack or other modules, and keeps all
/// that it holds. The old pack may be destroyed. On failure it is as it was.
AMBLE_API bool amble_recorder_reload(amble_recorder *recorder, const amble_archetype *archetype,
                                     amble_error *error);

/// Returns the size of a file of all that it holds, and writes that file if there is `room`. It goes on
/// recording.
AMBLE_API size_t amble_recorder_save(const amble_recorder *recorder, void *file, size_t room);

typedef struct amble_replay amble_replay;

/// Checks a recording. The pack and the file's bytes, which are not copied, must outlive the replay and stay
/// as they are. The pack may have been baked again since. Returns NULL for a file that is corrupt.
AMBLE_API amble_replay *amble_replay_create(const amble_pack *pack, const void *file, size_t size,
                                            const amble_allocator *allocator, amble_error *error);

/// The same, for a game with modules of its own. List every one that the recording may use, up to 16, in the
/// archetypes' order. They are copied. Without its modules, a recording is retraced.
AMBLE_API amble_replay *amble_replay_create_with_modules(const amble_pack *pack, const void *file,
                                                         size_t size, const amble_module *const *modules,
                                                         uint32_t module_count,
                                                         const amble_allocator *allocator,
                                                         amble_error *error);
AMBLE_API void amble_replay_destroy(amble_replay *replay);

/// The number of recorded ticks, which may be 0.
AMBLE_API uint32_t amble_replay_tick_count(const amble_replay *replay);

/// The end of one replayed tick. The pointers are the replay's, and hold until its next seek.
typedef struct amble_moment {
    uint32_t size;
    uint32_t controller; ///< An AMBLE_CONTROLLER_ value.
    double time;         ///< Seconds of ticks since the recorder was made.
    const amble_archetype *archetype;
    const amble_character *character; ///< For amble_character_state, amble_character_motion and the like.
    const amble_input *input;
    /// 1 if this release made the tick, with this pack, so that every bit is as it was. With 0 it is
    /// retraced: the capsule, the action, the montages and the ragdoll are as they were, and the body is
    /// animated anew.
    uint32_t exact;
    const char
        *inexact_cause; ///< Why not: another release or pack, or missing modules. It is static, or empty.
    const amble_losses *losses; ///< What the tick was using that the pack or the modules now lack.
    double age;                 ///< Seconds of recorded ticks since the game created this character.
} amble_moment;

/// Plays up to the end of any tick, counted from 0, and writes that tick's pose and debug lines. `pose` and
/// `debug` may be NULL. Returns false past the last tick, or if a tick does not come out as it was recorded.
AMBLE_API bool amble_replay_seek(amble_replay *replay, uint32_t tick, const amble_pose *pose,
                                 amble_debug *debug, amble_moment *moment, amble_error *error);

#endif
