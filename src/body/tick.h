/// What every part of a character can see during one tick.
#ifndef AMBLE_BODY_TICK_H
#define AMBLE_BODY_TICK_H

#include "graph/events.h"
#include "mover/mover.h"
#include "rig/binding.h"

#include <amble/debug.h>

/// The host's input, made safe.
typedef struct Intent {
    MoverIntent move;
    float view_yaw;
    float view_pitch;
    uint32_t facing; ///< An AMBLE_FACING_ value. First person counts as facing the view.
    uint32_t overlay;
    bool first_person;
    bool roll; ///< The button went down in this tick.
    bool roll_is_down;
    bool ragdoll;
} Intent;

/// What the capsule has done since the character was last animated, which may be several moves ago.
typedef struct MovementDelta {
    Vec3 step;          ///< Its own, without a platform's.
    Vec3 speed_change;  ///< Of its velocity.
    float turn;         ///< Its own.
    float carried_turn; ///< By a platform.
    float step_rise;    ///< The sudden part of its rise, as on stairs.
    float landing_speed;
    bool landed;
    bool jumped;
    uint8_t unused[2];
} MovementDelta;

/// Positions in a tick are in *stage space*: from the capsule's bottom, along the world's axes.
typedef struct Tick {
    float dt;
    const RigBinding *rig;
    const amble_collision *collision;
    const MoverSettings *mover_settings;
    const Mover *mover;
    const Intent *intent;
    const MovementDelta *travel;
    Events *events;
    amble_debug *debug;
    bool skip_cosmetic_queries; ///< What is only for looks asks the world nothing, and takes the ground under
                                ///< the capsule.
    void *pose_pool;            ///< Room for POSE_POOL_SIZE poses, free until the bones are made.
} Tick;

static inline bool tick_is_grounded(const Tick *tick)
{
    return tick->mover->mode == AMBLE_MODE_GROUND;
}

/// Whether the body must keep close to the view.
static inline bool tick_holds_view(const Tick *tick)
{
    return tick->intent->facing == AMBLE_FACING_AIM || tick->intent->first_person;
}

/// Horizontal.
static inline float tick_speed(const Tick *tick)
{
    return vec3_length(vec3_flat(tick->mover->velocity));
}

/// The speed that the stick and the gait ask for.
static inline float tick_wanted_speed(const Tick *tick)
{
    const Mover *mover = tick->mover;
    return vec3_length(mover->stick) *
           mover_top_speed(tick->mover_settings, tick->intent->move.gait, mover->crouched);
}

/// Where a place that was on the stage in the last tick is now, if it has stayed put on the ground.
static inline Vec3 tick_left_behind(const Tick *tick, Vec3 place)
{
    const float turn = tick->travel->carried_turn;
    return vec3_sub(turn == 0 ? place : vec3_turn(place, turn), tick->travel->step);
}

#endif
