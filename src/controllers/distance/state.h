/// The controller's memory, and what its files share.
#ifndef AMBLE_CONTROLLERS_DISTANCE_STATE_H
#define AMBLE_CONTROLLERS_DISTANCE_STATE_H

#include "controllers/distance/curve.h"
#include "controllers/distance/facts.h"
#include "controllers/variants.h"
#include "graph/machine.h"
#include "pack/items.h"

typedef enum DistanceStage {
    STAGE_IDLE,
    STAGE_START,
    STAGE_CYCLE,
    STAGE_STOP,
    STAGE_PIVOT,
    STAGE_JUMP,
    STAGE_RISE,
    STAGE_APEX,
    STAGE_FALL,
    STAGE_APPROACH,
    STAGE_TAKE_OFF, ///< Conduits.
    STAGE_TOUCH_DOWN,
    STAGE_COUNT
} DistanceStage;

typedef enum Rest {
    REST_STAND,
    REST_BREAK,
    REST_TURN,
    REST_RECOVER,
    REST_STANCE,
    REST_COUNT
} Rest;

typedef enum Landing {
    LANDING_NONE,
    LANDING_AIRBORNE,
    LANDING_RECOVERY,
    LANDING_COUNT
} Landing;

/// What is made from the pack.
typedef struct Repertoire {
    VariantTable clips;
    DistanceCurve *curves; ///< For each clip.
    float *travel;
    Ankles *ankles;
} Repertoire;

/// A stage's clip.
typedef struct StageTrack {
    Player player;
    float warp; ///< How far its stride is turned.
} StageTrack;

typedef struct Rates {
    float slowest;
    float fastest;
} Rates;

/// What a start or a pivot set out to do.
typedef struct Outset {
    Vec3 push;
    uint32_t direction;
    uint32_t tread;
    float from;  ///< The clip's time when it began to advance by distance.
    Rates rates; ///< At first.
    bool turns;  ///< The body faces its movement, so the clip turns it.
    bool braking;
    uint8_t unused[2];
} Outset;

typedef struct DistanceState {
    Facts facts;
    Machine machine;
    StageTrack tracks[STAGE_TAKE_OFF];
    SyncGroup steps;
    Outset start;
    Outset pivot;
    uint32_t tread;
    uint32_t jump_foot;
    float stop_scale;   ///< Of the stop's steps.
    float cycle_stride; ///< The weight of the cycle's stride warping.

    Machine rest;
    Player rests[REST_COUNT];
    float time_at_ease; ///< Since anything happened that forbids an idle break.
    uint32_t breaks_taken;

    Machine landing;
    Player recovery;
    float recovery_weight;
} DistanceState;

/// What every hook of the controller's charts works on.
typedef struct Pilot {
    const DistanceSettings *settings;
    Variants variants;
    const ClipSet *clips; ///< The variants whose turn it is.
    const DistanceCurve *curves;
    const Facts *facts;
    DistanceState *state;
    const Body *body;
    const Tick *tick;
    Graph *graph;
    bool cycle_shows;  ///< It had weight in the last tick.
    PoseRef landed_on; ///< The pose that the landing recovery adds to.
} Pilot;

static const float SLOWEST_CLIP = 0.1f; ///< m/s. A slower root shows no direction.
static const float SWAP_TIME = 0.2f;    ///< For an inertial change of clip inside a state.

extern const Chart STAGE_CHART;
extern const Chart REST_CHART;
extern const Chart LANDING_CHART;

static inline bool pilot_strafes(const Pilot *pilot)
{
    return pilot->facts->facing != AMBLE_FACING_MOVEMENT;
}

static inline bool pilot_matches(const Pilot *pilot)
{
    return pilot->settings->matching > 0;
}

// Entering a clip in step (entry.c)

typedef struct Entry {
    StageTrack track;
    float scale; ///< Of its steps.
} Entry;

/// How far a clip's stride is from the way that the capsule goes; 0 if either is too slow to tell.
float wanted_warp(const Pilot *pilot, Player player);

/// The clip and the time that best carry on from the feet as they are shown, and from the capsule's speed.
Entry entry_to_start(const Pilot *pilot, FootClips choice);

/// The same for a cycle, which may be NO_CLIP.
Entry entry_to_cycle(const Pilot *pilot, int clip);

/// The same for a clip that must halt where the capsule will. Its last step is scaled so that the foot that
/// is down can stay where it is.
Entry entry_to_stop(const Pilot *pilot, FootClips choice);

/// The same with no scaling. `inside` is the side to which the body turns, or SIDE_COUNT.
Entry entry_to_pivot(const Pilot *pilot, FootClips choice, Side inside);

// Moving on the ground (ground.c)

/// Picks the gait whose cycle suits the speed.
void choose_tread(Pilot *pilot);

/// What each stage would play if it were entered now.
FootClips start_clips(const Pilot *pilot);
FootClips stop_clips(const Pilot *pilot);
FootClips pivot_clips(const Pilot *pilot);

void start_enter(void *user, int stage);
void stop_enter(void *user, int stage);
void pivot_enter(void *user, int stage);
void pivot_update(void *user, int stage);
void cycle_update(void *user, int stage);
PoseRef start_pose(void *user, Graph *graph, int stage);
PoseRef cycle_pose(void *user, Graph *graph, int stage);
PoseRef stop_pose(void *user, Graph *graph, int stage);
PoseRef pivot_pose(void *user, Graph *graph, int stage);

/// The phase of the stride that a stage shows. Returns false if it shows none.
bool stage_phase(const Pilot *pilot, DistanceStage stage, float *phase);

/// The weight of stride warping over all stages.
float stride_weight(const Pilot *pilot);
float stop_stretch(const Pilot *pilot);

// Standing (rest.c)

void idle_enter(void *user, int stage);
PoseRef idle_pose(void *user, Graph *graph, int stage);
bool needs_turn(const void *user);

/// The clip that would turn the body toward the capsule's facing, or NO_CLIP.
int turn_clip(const Pilot *pilot);

// In the air (air.c)

void air_enter(void *user, int stage);
PoseRef air_pose(void *user, Graph *graph, int stage);
PoseRef approach_pose(void *user, Graph *graph, int stage);

// distance_audit.c

void distance_audit(Audit *audit, const void *setup, const void *bytes);

#endif
