/// Moving a character by other means than the stick: launches, a speed scale and paths. See docs/movement.md.
///
/// Call these between the character's ticks, on its thread. They change only gameplay state. A call that
/// takes an amble_error changes nothing and returns false if it is given a bad value.
#ifndef AMBLE_MOVEMENT_H
#define AMBLE_MOVEMENT_H

#include <amble/amble.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct amble_launch {
    uint32_t size;
    float velocity[3];            ///< In the world, in m/s. A shove is about 3. Over 100 counts as 100.
    uint32_t replaces_horizontal; ///< 1 sets that part of the capsule's velocity, where 0 adds to it.
    uint32_t replaces_vertical;
} amble_launch;

/// Throws the capsule, or with no upward part knocks it back along the ground. It keeps its facing, and
/// stumbles until mover.knock_braking has taken that speed away. The stick and a montage's root motion go on
/// working beside it; an action and a montage's warps end. Fails for a limp character.
AMBLE_API bool amble_character_launch(amble_character *character, const amble_launch *launch,
                                      amble_error *error);

/// Multiplies this character's top speeds, from 0, which roots it, to 10. It is 1 at first. Root motion and
/// actions keep their own speeds.
AMBLE_API bool amble_character_set_speed_scale(amble_character *character, float scale, amble_error *error);

/// The metres that the capsule would cover on open ground if the stick were let go now.
AMBLE_API float amble_character_stopping_distance(const amble_archetype *archetype,
                                                  const amble_character *character);

// Paths

enum {
    AMBLE_PATH_MAX_POINTS = 64
};

typedef struct amble_path {
    uint32_t size;
    uint32_t point_count; ///< From 1 to AMBLE_PATH_MAX_POINTS.
    /// x, y and z for each point, in the world and within 10 km of the last. They are copied. Heights are not
    /// used: the capsule keeps to the ground.
    const double *points;
    float yaw;
    uint32_t turns; ///< 1 ends facing `yaw`, until the stick is pushed or amble_input.facing changes.
    uint32_t body;  ///< The collision body with which the path moves from now on; 0 for none.
} amble_path;

/// Steers along a path at the input's gait, in place of the stick, and stops on its last point. It rounds
/// corners, and goes round nothing by itself. Call it again as often as you like with a newer path; NULL
/// gives the stick back. The context gives the archetype and the collision.
AMBLE_API bool amble_character_go_to(const amble_context *context, amble_character *character,
                                     const amble_path *path, amble_error *error);

/// For local avoidance: in the next move, the path is followed at this horizontal velocity, in m/s, in place
/// of amble_movement.path_velocity. It is limited to the top speed, and passed over during the final stop.
AMBLE_API bool amble_character_avoid(amble_character *character, const float velocity[3], amble_error *error);

enum {
    AMBLE_PATH_NONE = 0,
    AMBLE_PATH_FOLLOWING = 1,
    AMBLE_PATH_ARRIVED = 2, ///< The capsule is there, and the body has had time to step round.
    AMBLE_PATH_BLOCKED = 3, ///< It came no nearer for path.patience, or the path's body is gone. It gave up.
};

typedef struct amble_movement {
    uint32_t size;
    float speed_scale;

    uint32_t path_status;   ///< An AMBLE_PATH_ value. The last two stay until the next amble_character_go_to.
    uint32_t path_point;    ///< The index of the point that it is heading for.
    float path_distance;    ///< Metres still to go along the path.
    float path_velocity[3]; ///< What the path asks for from here, before any avoidance.

    // For your own mover, to read after amble_act has returned false.

    /// What the stick or the path asks for, with the gait, the speed scale and what is left of a knock-back.
    float velocity[3];
    uint32_t is_exact; ///< 1 during a path's final stop or a knock-back: take `velocity` with no smoothing.
    float launch[3];   ///< Velocity that launches have added since the last move.
    uint32_t
        holds_yaw; ///< 1 while a path or a launch decides the facing: turn to `yaw`, not along the travel.
    float yaw;
    float knock[3]; ///< The part of `velocity` that is a knock-back. Add it to a montage's root motion.
} amble_movement;

/// Reads how the character is being moved.
AMBLE_API void amble_character_movement(const amble_archetype *archetype, const amble_character *character,
                                        amble_movement *movement);

#ifdef __cplusplus
}
#endif

#endif
