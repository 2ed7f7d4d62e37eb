/// Layered locomotion, after Advanced Locomotion System V4: a handful of loops, blended to follow a capsule
/// that answers the stick at once. This header has the controller's state, and what its files share.
#ifndef AMBLE_CONTROLLERS_LAYERED_INSTANCE_H
#define AMBLE_CONTROLLERS_LAYERED_INSTANCE_H

#include "controllers/controller.h"
#include "controllers/landing.h"
#include "controllers/layered/curve.h"
#include "controllers/layered/hips.h"
#include "controllers/variants.h"

/// The table gives each field's unit and meaning.
typedef struct LayeredSettings {
    float response;
    float sprint_angle;
    float direction_buffer;
    float yaw_offset;
    float stairs_rate;
    float accent;
    float turn_angle;
    float least_turn_delay;
    float most_turn_delay;
    float turn_rate;
    float rotate_angle;
    float rotate_limit;
} LayeredSettings;

typedef enum LayeredState {
    LAYERED_IDLE,
    LAYERED_MOVE,
    LAYERED_STOP,
    LAYERED_TURN,
    LAYERED_STANCE,
    LAYERED_JUMP,
    LAYERED_JUMP_LOOP,
    LAYERED_FALL,
    LAYERED_STATES,
    LANDING_LABEL = LAYERED_STATES
} LayeredState;

/// Curves that a user's clips may carry.
typedef enum Hint {
    HINT_HIP_BIAS,
    HINT_MASK_AIM,
    HINT_MASK_SPRINT,
    HINT_MASK_LANDING,
    HINT_COUNT
} Hint;

/// What is made from the pack.
typedef struct LayeredClips {
    VariantTable clips;
    int hints[HINT_COUNT]; ///< Among the pack's curves, or -1.
} LayeredClips;

/// Gameplay state.
typedef struct LayeredCapsule {
    float view_yaw;           ///< In the last move.
    float landing_left;       ///< Seconds for which a landing still brakes harder.
    uint32_t was_free_in_air; ///< In the last move it flew, and did not have to face the view.
} LayeredCapsule;

/// The blend of cycles.
typedef struct Striding {
    Hips hips;
    SyncGroup steps;
    SyncGroup rewound; ///< For cycles that play in reverse.
    Player players[MOVE_GAITS][CYCLE_COUNT];
    Spring velocity_blend[CARDINAL_COUNT]; ///< The weight of each direction of travel. They sum to 1.
    float run;                             ///< From a walk, at an even pace.
    float sprint;                          ///< From a run.
    float swing;                           ///< Of the arms and the trunk, as a share of the cycles' own.
    float cadence;                         ///< Strides a second.
    float incline;                         ///< 1 on stairs.
    SlopeLookAhead look_ahead;
    float accent_left; ///< Seconds.
} Striding;

typedef struct Standing {
    Player idles[2]; ///< Upright and crouched.
    Player turn;
    Player stance;
    float turn_wait;    ///< Seconds for which a turn has been due.
    uint32_t stop_foot; ///< The Side that a stop plants.
} Standing;

enum {
    JUMP_PACES = 3 ///< Standing, walking and running.
};

typedef struct Flight {
    Player jumps[JUMP_PACES];
    Player loop;
    Player fall;
    Player flail;
    uint32_t foot; ///< The Side that pushed off.
    float jump_speed;
    float time_since_jump;
    float flailing;
    float prediction; ///< How near the ground is, from 0 to 1.

    LandingRecovery landing;
} Flight;

typedef struct LayeredInstance {
    StateMachine machine;
    Spring crouch;
    Striding striding;
    Standing standing;
    Flight flight;
} LayeredInstance;

/// What every hook of the chart works on.
typedef struct LayeredContext {
    const LayeredSettings *settings;
    Variants variants;
    const ClipSet *clips;      ///< The variants whose turn it is.
    const StanceClips *stance; ///< Standing or crouched, as the capsule is.
    int turn_clip;             ///< The turn in place that would face the body along the capsule, or NO_CLIP.
    const LocomotionState *now;
    LayeredInstance *instance;
    const Tick *tick;
    Graph *graph;
    float hints[HINT_COUNT]; ///< The values of those curves in the last pose.
    float coming_speed;      ///< What the stick will lead to, or the present speed if that is more.
    MoveGait gait;           ///< The standing gait that the speed calls for.
    bool runs;               ///< The coming speed is too much for a walk.
    bool should_move;
    bool was_moving; ///< The cycles had weight in the last tick.
} LayeredContext;

extern const StateMachineDef LAYERED_MACHINE;

static const float VARIANT_SWAP_TIME = 0.25f; ///< Seconds of inertialization when another variant takes over.
static const float ABOUT_TO_LAND = 0.12f;     ///< The fraction of a stride from which a foot counts as down.

/// A spring never arrives, so the ends are cut off.
static inline float crouch_share(const LayeredInstance *instance)
{
    return ramp(instance->crouch.value, 0.005f, 0.995f);
}

/// Gives a player another clip, from its start, unless it has that one already.
static inline Player *player_with(Player *player, int clip)
{
    if (player->clip != clip)
        *player = (Player){clip, 0};
    return player;
}

/// The same for a player that may be showing when another of its role's variants takes over.
static inline Player *player_swap(const LayeredContext *context, Player *player, int clip)
{
    if (player->clip != clip && context->variants.count > 1)
        graph_inertialize(context->graph, VARIANT_SWAP_TIME);
    return player_with(player, clip);
}

// capsule.c

/// The gait that is asked for, unless that is a sprint that the stance, the aim or the stick rules out.
uint32_t allowed_gait(const LayeredSettings *settings, const Tick *tick);

/// 0 at rest, and 1, 2 and 3 at the top speeds of a walk, a run and a sprint.
float mapped_speed(const Tick *tick);

/// Whether the capsule is pushed, or still has too much speed to stand.
bool capsule_is_going(const Tick *tick);

/// How fast a moving body eases toward its goal, in 1/s.
float turning_ease(const LayeredSettings *settings, const Tick *tick);

void layered_modify_movement(const ModuleData *module, const Tick *tick, MoverSettings *mover,
                             MoverIntent *intent);
FacingRule layered_facing(const ModuleData *module, const Tick *tick);

// cycles.c

PoseRef move_pose(void *user, Graph *graph, int state);

// moving.c

void move_update(void *user, int state);

/// The foot that will have landed last, after a further share of a stride.
Side foot_down_within(const Striding *striding, float share);

/// In the visible root's frame.
Vec3 move_lean(const LayeredContext *context);

// standing.c

PoseRef idle_blend(void *user, Graph *graph, int state);
void stop_begin(void *user, int state);
PoseRef stop_feet(const LayeredContext *context, PoseRef pose);
bool stop_is_over(const void *user);

void stance_begin(void *user, int state);
PoseRef stance_play(void *user, Graph *graph, int state);

/// Runs the clock that delays a turn in place.
void turn_wait(LayeredContext *context);
bool turn_is_due(const void *user);
bool turn_is_over(const void *user);
void turn_begin(void *user, int state);
PoseRef turn_play(void *user, Graph *graph, int state);

// flight.c

void jump_begin(void *user, int state);
PoseRef jump_play(void *user, Graph *graph, int state);
PoseRef jump_loop_play(void *user, Graph *graph, int state);
PoseRef fall_play(void *user, Graph *graph, int state);
float jump_time_left(const void *user, int state);

/// Looks for the ground, and notes a touchdown. Call it before the chart.
void flight_update(LayeredContext *context);

/// Reaches for the ground before a landing, and adds the dip after it.
PoseRef landing_layer(LayeredContext *context, PoseRef pose);

Vec3 air_lean(const LayeredContext *context);

#endif
