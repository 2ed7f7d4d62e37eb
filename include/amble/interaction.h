/// Interactions: walking up to a bench, a lever or a partner, and playing a clip that lines up with it. See
/// docs/movement.md.
///
/// Call these between the character's ticks, on its thread. They use and change only gameplay state.
#ifndef AMBLE_INTERACTION_H
#define AMBLE_INTERACTION_H

#include <amble/montage.h>
#include <amble/movement.h>

#ifdef __cplusplus
extern "C" {
#endif

enum {
    AMBLE_INTERACTION_MAX_CLIPS = 32
};

/// One way to use an object: a clip, and where its root must be when its window ends, in the object's frame.
typedef struct amble_interaction_clip {
    uint32_t clip;   ///< Its index in the pack.
    float offset[3]; ///< In metres. The height is not used.
    float yaw;
} amble_interaction_clip;

typedef struct amble_interaction {
    uint32_t size;
    uint32_t clip_count;                 ///< From 1 to AMBLE_INTERACTION_MAX_CLIPS.
    const amble_interaction_clip *clips; ///< Not kept.
    double position[3];                  ///< The object's frame, in the world.
    float yaw;
    uint32_t body; ///< The collision body with which the object moves; 0 for none.
    /// The window of each clip in which its root motion is warped. NULL is "align". A clip that has no
    /// "align" is lined up as it begins, so its offset is where it starts.
    const char *window;
    /// A way round obstacles, to a point near the object. It is walked first, and its yaw and body are not
    /// used. With NULL the character walks straight in.
    const amble_path *approach;
    float rate;      ///< Of the clip. 0 is 1.
    uint32_t ending; ///< An AMBLE_ENDING_ value. Hold the last frame to stay seated.
    uint32_t waits;  ///< 1 waits at the clip's start for amble_interaction_begin, as in a paired move.
} amble_interaction;

/// Picks the clip and the time in it that are easiest to get into from here, walks there as
/// amble_character_go_to does, and plays the clip as a full-body montage with warped root motion. To cancel
/// the walk, give amble_character_go_to another path or NULL. Changes nothing and returns false for a bad
/// value, or if every entry is behind an obstacle. The context gives the archetype and the collision.
AMBLE_API bool amble_character_interact(const amble_context *context, amble_character *character,
                                        const amble_interaction *interaction, amble_error *error);

/// Lets an interaction that is AMBLE_INTERACTION_READY play from the next tick. Call it for both partners
/// once both are ready, and their clips keep in step. Returns false in any other status.
AMBLE_API bool amble_interaction_begin(amble_character *character, amble_error *error);

enum {
    AMBLE_INTERACTION_NONE = 0,
    AMBLE_INTERACTION_APPROACHING = 1,
    AMBLE_INTERACTION_READY = 2,   ///< It waits at the start of its clip.
    AMBLE_INTERACTION_PLAYING = 3, ///< Steer and read it as any montage in the full body's slot.
    AMBLE_INTERACTION_DONE = 4,    ///< It has lined up, and its clip has ended, holds or has been replaced.
    AMBLE_INTERACTION_FAILED = 5,  ///< It was blocked, cancelled or interrupted before it had lined up.
};

typedef struct amble_interaction_state {
    uint32_t size;
    uint32_t status;  ///< An AMBLE_INTERACTION_ value. The last two stay until the next interaction.
    uint32_t choice;  ///< The index in amble_interaction.clips of the one that was picked.
    float entry_time; ///< Seconds into that clip at which it starts.
} amble_interaction_state;

/// Reads how the latest interaction is going.
AMBLE_API void amble_interaction_read(const amble_character *character, amble_interaction_state *state);

#ifdef __cplusplus
}
#endif

#endif
