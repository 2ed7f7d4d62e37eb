/// Distance matching, after Lyra: a few dozen clips, whose time is driven by the ground that the capsule
/// covers. Stop prediction is in locomotion/state.c. This header is private to the controller's files.
#ifndef AMBLE_CONTROLLERS_DISTANCE_INSTANCE_H
#define AMBLE_CONTROLLERS_DISTANCE_INSTANCE_H

#include "controllers/controller.h"
#include "controllers/distance/direction.h"
#include "controllers/distance_match.h"
#include "controllers/landing.h"
#include "controllers/variants.h"
#include "graph/state_machine.h"

/// The table in distance.c gives each field's unit and meaning.
typedef struct DistanceSettings {
    float matching;
    float orientation_warp;
    float stride_warp;
    float slowest_rate;
    float fastest_rate;
    float stairs_rate;
    float dead_zone;
    float turn_speed;
    float turn_half_life;
    float turn_angle;
    float turn_limit;
    float crouched_turn_limit;
    float break_delay;
    float landing_distance;
} DistanceSettings;

typedef enum DistanceState {
    DISTANCE_IDLE,
    DISTANCE_START,
    DISTANCE_CYCLE,
    DISTANCE_STOP,
    DISTANCE_PIVOT,
    DISTANCE_JUMP,
    DISTANCE_RISE,
    DISTANCE_APEX,
    DISTANCE_FALL,
    DISTANCE_APPROACH,
    DISTANCE_TAKE_OFF, ///< This and the next are conduits.
    DISTANCE_TOUCH_DOWN,
    DISTANCE_STATES
} DistanceState;

typedef enum IdleState {
    IDLE_STAND,
    IDLE_BREAK,
    IDLE_TURN,
    IDLE_RECOVER,
    IDLE_STANCE,
    IDLE_STATES,
    LANDING_LABEL = DISTANCE_STATES + IDLE_STATES
} IdleState;

/// The controller's setup, made from the pack.
typedef struct DistanceClips {
    VariantTable clips;
    const DistanceCurve *curves; ///< For each clip.
} DistanceClips;

/// What a start or a pivot was entered for.
typedef struct StartParams {
    Vec3 input_direction;
    uint32_t direction; ///< A Cardinal.
    uint32_t gait;
    float from;   ///< The clip's time when it began to advance by distance.
    bool turns;   ///< The body faces its movement, so the clip turns it.
    bool braking; ///< A pivot that has yet to reach its pivot point.
    uint8_t unused[2];
} StartParams;

typedef struct DistanceInstance {
    TravelDirection direction;
    float stance_left; ///< Seconds left of a change between standing and crouching.
    StateMachine machine;
    StateTrack tracks[DISTANCE_TAKE_OFF];
    SyncGroup sync_group;
    StartParams start;
    StartParams pivot;
    uint32_t gait;
    uint32_t jump_foot; ///< The Side that took off.
    float stop_scale;   ///< The stop's stride scale.
    float pivot_scale;  ///< The pivot's, while it brakes.
    float cycle_stride; ///< The weight of the cycle's stride warping.

    StateMachine idle_machine;
    Player idle_players[IDLE_STATES];
    float idle_time; ///< Seconds since anything forbade an idle break.
    uint32_t breaks_taken;

    LandingRecovery landing;
    float landing_fade; ///< From 0 to 1: it rises after a landing, and falls in the air.
} DistanceInstance;

/// One tick's view of the controller, which every hook of its state machines gets.
typedef struct DistanceContext {
    const DistanceSettings *settings;
    Variants variants;
    const ClipSet *clips;      ///< The variants whose turn it is.
    const StanceClips *stance; ///< Standing or crouched, as the capsule is.
    int turn_clip;             ///< The turn in place that would face the body along the capsule, or NO_CLIP.
    const DistanceCurve *curves;
    const LocomotionState *now;
    const TravelDirection *direction;
    float cadence; ///< The cycle's steps in a second on level ground, once it has played.
    DistanceInstance *instance;
    const Tick *tick;
    Graph *graph;
    bool was_airborne;     ///< In the last tick.
    bool cycle_was_active; ///< The cycle had weight in the last tick.
} DistanceContext;

static const float SWAP_TIME = 0.2f; ///< Seconds of inertialization when a state changes its clip.

extern const StateMachineDef DISTANCE_MACHINE;
extern const StateMachineDef IDLE_MACHINE;

static inline bool strafes(const DistanceContext *context)
{
    return context->now->facing != AMBLE_FACING_MOVEMENT;
}

static inline bool matches_distance(const DistanceContext *context)
{
    return context->settings->matching > 0;
}

// Moving on the ground (ground.c)

/// Picks the gait whose cycle suits the speed.
void choose_gait(DistanceContext *context);

/// What each state would play if it were entered now.
FootClips start_clips(const DistanceContext *context);
FootClips stop_clips(const DistanceContext *context);
FootClips pivot_clips(const DistanceContext *context);

void start_enter(void *user, int state);
void stop_enter(void *user, int state);
void pivot_enter(void *user, int state);
void pivot_update(void *user, int state);
void cycle_update(void *user, int state);
PoseRef start_or_pivot_pose(void *user, Graph *graph, int state);
PoseRef cycle_pose(void *user, Graph *graph, int state);
PoseRef stop_pose(void *user, Graph *graph, int state);

/// Fills in the weight of stride warping, blended over all states, and a stop's stride scale.
void request_stride_warp(const DistanceContext *context, PostProcess *post);

// Standing and turning in place (idle.c)

void idle_enter(void *user, int state);
PoseRef idle_pose(void *user, Graph *graph, int state);
bool needs_turn(const void *user);

/// The turn in place for the body's lag, or NO_CLIP.
int choose_turn(const DistanceContext *context);

// In the air (air.c)

void air_enter(void *user, int state);
PoseRef air_pose(void *user, Graph *graph, int state);
PoseRef approach_pose(void *user, Graph *graph, int state);

/// Adds the landing recovery to the pose, after a landing.
PoseRef add_landing(const DistanceContext *context, PoseRef pose);

#endif
