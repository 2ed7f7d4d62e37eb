/// Playing your own clips, such as attacks and reloads, over any controller. See docs/montages.md.
///
/// Call these between the character's ticks, on its thread. Times are seconds. A call that takes an
/// amble_error changes nothing and returns false if it is given a bad value.
#ifndef AMBLE_MONTAGE_H
#define AMBLE_MONTAGE_H

#include <amble/amble.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Each slot plays one montage at a time. The upper body's lies lowest, then the full body's, then the layers
/// in order. Additive clips go over all the rest, whatever their slot.
enum {
    AMBLE_SLOT_FULL_BODY = 0,
    AMBLE_SLOT_UPPER_BODY = 1, ///< A bone mask from the spine up, while the legs go on walking.
    AMBLE_SLOT_LAYER = 2,      ///< The first of four more: add 1, 2 or 3 for the others.
    AMBLE_SLOT_COUNT = 6,
};

/// What a montage does at the end of its clip, or of a section that no other follows.
enum {
    AMBLE_ENDING_DEFAULT = 0, ///< A whole clip that loops goes round. Anything else blends out.
    AMBLE_ENDING_BLEND_OUT = 1,
    AMBLE_ENDING_HOLD = 2, ///< Stays on the last frame until it is stopped.
    AMBLE_ENDING_LOOP = 3, ///< Repeats the clip or the section, whatever the manifest has follow it.
};

typedef struct amble_montage {
    uint32_t size;
    uint32_t slot;        ///< An AMBLE_SLOT_ value.
    uint32_t clip;        ///< Its index in the pack. It is additive if the manifest says so.
    float rate;           ///< 0 is 1.
    float start_time;     ///< From the start of the clip, or of the section.
    float blend_in;       ///< 0 is 0.2 s, and a negative time is no blend.
    float blend_out;      ///< As `blend_in`. It ends as the clip does.
    uint32_t root_motion; ///< 1 lets a clip in the full body's slot move, lift and turn the capsule.
    /// A bone mask from the manifest, or "full_body", "upper_body", "lower_body", "left_arm", "right_arm" or
    /// "head". NULL is the upper body in that slot, and the full body in any other.
    const char *mask;
    const char *section; ///< The section to start with. NULL plays the clip straight through.
    uint32_t ending;     ///< An AMBLE_ENDING_ value.
} amble_montage;

/// Fades a clip in, and interrupts whatever plays in its slot. One that overrides the whole body in the full
/// body's slot also ends a roll, a traversal or a get-up. A limp character plays none.
AMBLE_API bool amble_montage_play(const amble_archetype *archetype, amble_character *character,
                                  const amble_montage *montage, amble_error *error);

/// Fades out whatever plays in a slot, which gives no more notifies. `blend_out` is as in amble_montage.
AMBLE_API void amble_montage_stop(amble_character *character, uint32_t slot, float blend_out);

/// Chooses the section that follows `after`, and the ending from there on. A NULL `after` is the present
/// section, and a NULL `section` makes that one the last. If the last tick has just taken the montage out of
/// `after`, the choice still counts, so it can be made for as long as amble_montage_in_window is true.
AMBLE_API bool amble_montage_queue(const amble_archetype *archetype, amble_character *character,
                                   uint32_t slot, const char *after, const char *section, uint32_t ending,
                                   amble_error *error);

/// Jumps to a time from the start of a section, or with NULL from the start of the clip. Notifies in between
/// are skipped, warps are kept, and the jump is blended over the montage's `blend_in`.
AMBLE_API bool amble_montage_seek(const amble_archetype *archetype, amble_character *character, uint32_t slot,
                                  const char *section, float time, amble_error *error);

/// Changes the play rate, and keeps the warps. Here 0 pauses, as for a hit stop.
AMBLE_API bool amble_montage_set_rate(amble_character *character, uint32_t slot, float rate,
                                      amble_error *error);

/// Motion warping: where the capsule is to be when a window of the montage ends.
typedef struct amble_warp {
    uint32_t size;
    uint32_t body; ///< The collision body with which the target moves from now on; 0 for none.
    const char
        *window; ///< The clip's window of that name that is open or comes next. NULL uses `from` and `to`.
    double position[3]; ///< In the world.
    float yaw;
    uint32_t turns; ///< 1 also brings the capsule to face `yaw`.
    float from;     ///< In the clip.
    float to;
    uint32_t vertical; ///< 1 also brings it to the position's height, through the air if need be.
} amble_warp;

/// Bends the root motion of the playing full-body montage toward a target. It can have four to come, and a
/// warp replaces one whose window it overlaps, so call again to chase a target. Each serves once. The context
/// gives the archetype and the collision.
AMBLE_API bool amble_montage_warp(const amble_context *context, amble_character *character,
                                  const amble_warp *warp, amble_error *error);

typedef struct amble_montage_state {
    uint32_t size;
    uint32_t clip;
    float time; ///< In the clip.
    float weight;
    float velocity[3]; ///< For your own mover: the root motion in the world, over a tick as long as the last.
    float turn_rate;
    const char *section;  ///< NULL if it plays the whole clip. Lives as long as the pack.
    uint32_t airborne;    ///< 1 while the root motion sets the vertical velocity too, in place of gravity.
    uint32_t holding;     ///< 1 once it has finished and holds its last frame.
    uint32_t root_motion; ///< 1 while it moves the capsule, even if it is standing still at the moment.
} amble_montage_state;

/// Returns false if nothing plays in the slot, or if it has begun to fade out. One with root motion is read
/// until that ends, with its clip. `state` may be NULL.
AMBLE_API bool amble_montage_read(const amble_archetype *archetype, const amble_character *character,
                                  uint32_t slot, amble_montage_state *state);

/// Whether a slot's montage is inside a window (a notify state: an event with a duration, such as a sword's
/// hit), or was at any moment of the last tick, which amble_animate ends. It is false from the moment that
/// the montage is interrupted.
AMBLE_API bool amble_montage_in_window(const amble_archetype *archetype, const amble_character *character,
                                       uint32_t slot, const char *name);

// Sockets

/// A point on a joint, such as a blade's tip: one of the manifest's, or one that you fill in yourself.
typedef struct amble_socket {
    uint32_t size;
    uint32_t joint;
    const char *name;       ///< Lives as long as the pack.
    amble_transform offset; ///< Relative to the joint. A rotation of all zeros is none.
} amble_socket;

/// Describes the pack's socket at an index, counted from 0. Returns false past the last.
AMBLE_API bool amble_pack_socket(const amble_pack *pack, uint32_t index, amble_socket *socket);

/// The index of the socket with a name, or -1. It compares names, so keep the answer.
AMBLE_API int32_t amble_pack_find_socket(const amble_pack *pack, const char *name);

/// Where a socket is in the world.
typedef struct amble_socket_pose {
    uint32_t size;
    float rotation[4]; ///< A quaternion: x, y, z, w.
    double position[3];
} amble_socket_pose;

/// Poses the montages and the action over a still idle, turned to the aim, with no overlay or IK. That takes
/// only gameplay state, so a server with no bones gets the same bits as a client. The context gives the
/// archetype and the scratch.
AMBLE_API bool amble_character_socket(const amble_context *context, const amble_character *character,
                                      const amble_socket *socket, amble_socket_pose *pose,
                                      amble_error *error);

#ifdef __cplusplus
}
#endif

#endif
