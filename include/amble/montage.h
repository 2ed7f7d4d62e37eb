/// Playing your own clips, such as attacks and reloads, over any controller. Call these between the
/// character's ticks, on its thread. Times are seconds.
#ifndef AMBLE_MONTAGE_H
#define AMBLE_MONTAGE_H

#include <amble/amble.h>

enum {
    AMBLE_SLOT_FULL_BODY = 0,
    AMBLE_SLOT_UPPER_BODY = 1, ///< A bone mask from the spine up, while the legs go on walking.
};

typedef struct amble_montage {
    uint32_t size;
    uint32_t slot;        ///< An AMBLE_SLOT_ value.
    uint32_t clip;        ///< Its index in the pack. A clip that loops plays until it is stopped.
    float rate;           ///< 0 is 1.
    float start_time;     ///< In the clip.
    float blend_in;       ///< 0 is 0.2 s, and a negative time is no blend.
    float blend_out;      ///< As `blend_in`. It ends as the clip does.
    uint32_t root_motion; ///< 1 lets a full-body clip move and turn the capsule on the ground.
} amble_montage;

/// Fades a clip in over whatever plays in its slot. A bad value changes nothing and returns false.
AMBLE_API bool amble_montage_play(const amble_archetype *archetype, amble_character *character,
                                  const amble_montage *montage, amble_error *error);

/// Motion warping: where the capsule is to be when a window of the montage ends.
typedef struct amble_warp {
    uint32_t size;
    uint32_t body;      ///< The collision body with which the target moves from now on; 0 for none.
    const char *window; ///< An event of the clip that has a duration. NULL uses `from` and `to`.
    double position[3]; ///< In the world. Its height is not used: the capsule keeps to the ground.
    float yaw;
    uint32_t turns; ///< 1 also brings the capsule to face `yaw`.
    float from;     ///< In the clip.
    float to;
} amble_warp;

/// Bends the root motion of the playing full-body montage toward a target. It can have four, and a warp
/// replaces one whose window it overlaps, so call again to chase a target. The context gives the archetype
/// and the collision. A bad value changes nothing and returns false.
AMBLE_API bool amble_montage_warp(const amble_context *context, amble_character *character,
                                  const amble_warp *warp, amble_error *error);

/// Fades out whatever plays in a slot. `blend_out` is as in amble_montage.
AMBLE_API void amble_montage_stop(amble_character *character, uint32_t slot, float blend_out);

typedef struct amble_montage_state {
    uint32_t size;
    uint32_t clip;
    float time;
    float weight;
    float velocity[3]; ///< The root motion, in the world, for a host with its own mover.
    float turn_rate;
} amble_montage_state;

/// Returns false if nothing plays in the slot, or if it has begun to fade out. One with root motion is read
/// until that ends, with its clip. `state` may be NULL.
AMBLE_API bool amble_montage_read(const amble_archetype *archetype, const amble_character *character,
                                  uint32_t slot, amble_montage_state *state);

/// Whether a slot's clip is inside a window (a notify state): an event with that name and a duration, such
/// as a sword's hit.
AMBLE_API bool amble_montage_in_window(const amble_archetype *archetype, const amble_character *character,
                                       uint32_t slot, const char *name);

#endif
