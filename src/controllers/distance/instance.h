/// Distance matching, after Lyra: a few dozen clips, whose time is driven by the ground that the capsule
/// covers. Stop prediction is in locomotion/state.c. This header has the controller's state, and what its
/// files share.
#ifndef AMBLE_CONTROLLERS_DISTANCE_INSTANCE_H
#define AMBLE_CONTROLLERS_DISTANCE_INSTANCE_H

#include "controllers/controller.h"
#include "controllers/distance/curve.h"
#include "controllers/distance/direction.h"
#include "controllers/landing.h"
#include "controllers/variants.h"
#include "graph/state_machine.h"
#include "pack/items.h"

/// The table gives each field's unit and meaning.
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
    DISTANCE_TAKE_OFF, ///< Conduits.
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

/// What is made from the pack.
typedef struct DistanceClips {
    VariantTable clips;
    DistanceCurve *curves; ///< For each clip.
    float *travel;
    Ankles *ankles;
} DistanceClips;

/// A stage's clip.
typedef struct StateTrack {
    Player player;
    float warp; ///< How far its stride is turned.
} StateTrack;

typedef struct Rates {
    float slowest;
    float fastest;
} Rates;

/// What a start or a pivot set out to do.
typedef struct StartParams {
    Vec3 input_direction;
    uint32_t direction;
    uint32_t gait;
    float from;  ///< The clip's time when it began to advance by distance.
    Rates rates; ///< At first.
    bool turns;  ///< The body faces its movement, so the clip turns it.
    bool braking;
    uint8_t unused[2];
} StartParams;

typedef struct DistanceInstance {
    TravelDirection direction;
    SlopeLookAhead look_ahead;
    float incline;     ///< Of the way ahead: 1 on stairs.
    float stance_left; ///< Seconds in which the body is still on its way up or down.
    StateMachine machine;
    StateTrack tracks[DISTANCE_TAKE_OFF];
    SyncGroup steps;
    StartParams start;
    StartParams pivot;
    uint32_t gait;
    uint32_t jump_foot;
    float stop_scale;   ///< Of the stop's steps.
    float cycle_stride; ///< The weight of the cycle's stride warping.

    StateMachine idle_machine;
    Player idle_players[IDLE_STATES];
    float time_at_ease; ///< Since anything happened that forbids an idle break.
    uint32_t breaks_taken;

    LandingRecovery landing;
    float landing_fade; ///< Linear: in after a landing, and out in the air.
    uint32_t was_airborne;
} DistanceInstance;

/// What every hook of the controller's charts works on.
typedef struct DistanceContext {
    const DistanceSettings *settings;
    Variants variants;
    const ClipSet *clips; ///< The variants whose turn it is.
    const DistanceCurve *curves;
    const LocomotionState *now;
    const TravelDirection *direction;
    float ground_distance; ///< Below the capsule, in the air.
    DistanceInstance *instance;
    const Tick *tick;
    Graph *graph;
    bool cycle_shows; ///< It had weight in the last tick.

} DistanceContext;

static const float SLOWEST_CLIP = 0.1f; ///< m/s. A slower root shows no direction.
static const float SWAP_TIME = 0.2f;    ///< For an inertial change of clip inside a state.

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

// Entering a clip in step (entry.c)

typedef struct Entry {
    StateTrack track;
    float scale; ///< Of its steps.
} Entry;

/// How far a clip's stride is from the way that the capsule goes; 0 if either is too slow to tell.
float wanted_warp(const DistanceContext *context, Player player);

/// The clip and the time that best carry on from the feet as they are shown, and from the capsule's speed.
Entry entry_to_start(const DistanceContext *context, FootClips choice);

/// The same for a cycle, which may be NO_CLIP.
Entry entry_to_cycle(const DistanceContext *context, int clip);

/// The same for a clip that must halt where the capsule will. Its last step is scaled so that the foot that
/// is down can stay where it is.
Entry entry_to_stop(const DistanceContext *context, FootClips choice);

/// The same with no scaling. `inside` is the side to which the body turns, or SIDE_COUNT.
Entry entry_to_pivot(const DistanceContext *context, FootClips choice, Side inside);

// Moving on the ground (ground.c)

/// Picks the gait whose cycle suits the speed.
void choose_gait(DistanceContext *context);

/// What each stage would play if it were entered now.
FootClips start_clips(const DistanceContext *context);
FootClips stop_clips(const DistanceContext *context);
FootClips pivot_clips(const DistanceContext *context);

void start_enter(void *user, int state);
void stop_enter(void *user, int state);
void pivot_enter(void *user, int state);
void pivot_update(void *user, int state);
void cycle_update(void *user, int state);
PoseRef start_pose(void *user, Graph *graph, int state);
PoseRef cycle_pose(void *user, Graph *graph, int state);
PoseRef stop_pose(void *user, Graph *graph, int state);
PoseRef pivot_pose(void *user, Graph *graph, int state);

/// The phase of the stride that a stage shows. Returns false if it shows none.
bool state_phase(const DistanceContext *context, DistanceState state, float *phase);

/// The weight of stride warping over all stages.
float stride_weight(const DistanceContext *context);
float stop_stretch(const DistanceContext *context);

// Standing (rest.c)

void idle_enter(void *user, int state);
PoseRef idle_pose(void *user, Graph *graph, int state);
bool needs_turn(const void *user);

/// The clip that would turn the body toward the capsule's facing, or NO_CLIP.
int turn_clip(const DistanceContext *context);

// In the air (air.c)

void air_enter(void *user, int state);
PoseRef air_pose(void *user, Graph *graph, int state);
PoseRef approach_pose(void *user, Graph *graph, int state);

/// Adds the landing recovery to the pose, after a landing.
PoseRef add_landing(const DistanceContext *context, PoseRef pose);

// validate.c

void distance_validate(const ModuleData *module, Validator *validator, const amble_pack *pack);

#endif
