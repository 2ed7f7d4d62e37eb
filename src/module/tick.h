/// What every module can see during one tick.
///
/// Positions in a tick are in *character space*: from the capsule's bottom, along the world's axes.
#ifndef AMBLE_MODULE_TICK_H
#define AMBLE_MODULE_TICK_H

#include "graph/events.h"
#include "mover/mover.h"
#include "pose/pose.h"

#include <amble/debug.h>

/// The host's input, with bad values replaced.
typedef struct Intent {
    MoverIntent move;
    float view_yaw;
    float view_pitch;
    uint32_t facing; ///< An AMBLE_FACING_ value. First person counts as facing the view.
    uint32_t overlay;
    uint32_t facts; ///< The game's own, as GAME_BITS.
    bool first_person;
    bool roll; ///< The button went down in this tick.
    bool roll_is_down;
    bool slide; ///< Likewise.
    bool slide_is_down;
    bool ragdoll;
    uint8_t unused[2];
} Intent;

/// What the capsule has done since the character was last animated, which may be several moves ago.
typedef struct MovementDelta {
    Vec3 step; ///< Displacement, apart from what a moving platform added.
    Vec3 velocity_change;
    Vec3 launch;     ///< The velocity that launches have added.
    float yaw_delta; ///< Apart from the platform's.
    float platform_yaw_delta;
    float step_rise;        ///< The sudden part of the rise, as on stairs.
    float landing_speed;    ///< Downward, in m/s; 0 unless `landed`.
    uint32_t crushing_body; ///< 0 unless `crush_began`.
    bool landed;
    bool jumped;
    bool crush_began;
    uint8_t unused[1];
} MovementDelta;

typedef struct Tick {
    float dt;
    const RigBinding *rig;
    const amble_collision *collision;
    const MoverSettings *mover_settings;
    const struct WeightSettings *weight; ///< See locomotion/weight.h.

    // Gameplay state.
    const Mover *mover;
    const Intent *intent;
    const struct Montages *montages;  ///< See montage/montages.h.
    const struct ActionState *action; ///< See actions/action.h.

    // Cosmetic state.
    const MovementDelta *moved;
    struct Locomotion *locomotion; ///< See locomotion/locomotion.h.
    Events *events;

    struct PoseEdit *edit; ///< Only in the evaluate pass. See modifiers/modifier.h.
    void *pose_pool;       ///< Room for POSE_POOL_SIZE temporary poses.
    amble_debug *debug;
    bool skip_cosmetic_queries; ///< A lower LOD casts no rays for looks.
    bool is_resimulated;        ///< The move is played again, and must leave alone whatever the pose needs.
} Tick;

#define SHORTEST_TICK 1e-4f ///< Seconds. Over less time, a measured rate is mostly rounding.

static inline bool tick_is_grounded(const Tick *tick)
{
    return tick->mover->mode == AMBLE_MODE_GROUND;
}

/// Whether the body must keep close to the view: when aiming, and in first person.
static inline bool tick_holds_view(const Tick *tick)
{
    return tick->intent->facing == AMBLE_FACING_AIM || tick->intent->first_person;
}

/// The item that the input has chosen. It is gameplay state, so an action's clip may depend on it.
static inline int tick_item(const Tick *tick)
{
    return tick->rig->overlay_items[tick->intent->overlay];
}

/// The capsule's horizontal speed.
static inline float tick_speed(const Tick *tick)
{
    return vec3_length(vec3_flat(tick->mover->velocity));
}

#endif
