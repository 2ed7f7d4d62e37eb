/// Layered locomotion, after Advanced Locomotion System V4: a handful of loops, blended to follow a capsule
/// that answers the stick at once. This header has the controller's state, and what its files share.
#ifndef AMBLE_CONTROLLERS_LAYERED_INSTANCE_H
#define AMBLE_CONTROLLERS_LAYERED_INSTANCE_H

#include "controllers/controller.h"
#include "controllers/distance_match.h"
#include "controllers/landing.h"
#include "controllers/layered/hips.h"
#include "controllers/variants.h"
#include "locomotion/movement_curves.h"

/// The table in layered.c gives each field's unit and meaning.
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
    LAYERED_STOP_CLIP,
    LAYERED_TURN,
    LAYERED_STANCE,
    LAYERED_JUMP,
    LAYERED_JUMP_LOOP,
    LAYERED_FALL,
    LAYERED_STATES,
    LANDING_LABEL = LAYERED_STATES,
    STEP_LABEL
} LayeredState;

/// The controller's setup, made from the pack.
typedef struct LayeredClips {
    VariantTable clips;
    const DistanceCurve *curves; ///< For each clip. NULL if the user has no stops.
} LayeredClips;

/// Gameplay state.
typedef struct LayeredCapsule {
    float view_yaw;           ///< In the last move.
    float landing_left;       ///< Seconds for which a landing still brakes harder.
    uint32_t was_free_in_air; ///< In the last move it flew, and did not have to face the view.
} LayeredCapsule;

/// Additive clips that play once over the cycles: one for each direction of travel.
typedef struct Accent {
    Player players[CARDINAL_COUNT];
    float weight;
    uint32_t is_playing;
} Accent;

/// The state of the blend space of cycles, whose axes are the gait and the direction of travel.
typedef struct BlendSpace {
    Hips hips;
    SyncGroup sync_group;
    SyncGroup reverse_group; ///< For cycles that play in reverse.
    Player players[MOVE_GAITS][CYCLE_COUNT];
    Spring velocity_blend[CARDINAL_COUNT]; ///< The weight of each direction of travel. They sum to 1.
    float run;                             ///< The blend from a walk to a run, before easing.
    float sprint;                          ///< The blend from a run to a sprint, before easing.
    float swing;   ///< The weight of the cycles' arm and trunk motion, against the idle pose.
    float cadence; ///< Strides a second.
    Cadence level_cadence;
    float accent_left; ///< Seconds left of the extra lean as a run starts or reverses.
    Accent run_accent;
    Accent sprint_accent;
    Player impulse_player;
    float impulse; ///< The blend from the sprint cycle to its impulse variant.
} BlendSpace;

/// A step on the spot, which is added to the idle.
typedef struct StandingStep {
    Player player;
    float next_time; ///< The player's, kept here because a player stands still under a montage.
    float rate;
    float weight;
    float done_time;     ///< In the clip: when both feet are down for good.
    float pause_left;    ///< Seconds for which corrective steps are left to foot IK.
    float recent_count;  ///< Of dynamic transitions. It fades.
    uint32_t foot;       ///< The Side that it was begun for.
    uint32_t is_playing; ///< 0 while it fades out.
} StandingStep;

typedef struct Standing {
    Player idles[2]; ///< Upright and crouched.
    Player turn;
    Player stance;
    float turn_wait;    ///< Seconds for which a turn has been due.
    uint32_t stop_foot; ///< The Side that a stop plants.
    StateTrack stop;
    float stop_scale; ///< The stop clip's stride scale.
    StandingStep step;
} Standing;

enum {
    JUMP_PACES = 3 ///< Standing, walking and running.
};

typedef struct Flight {
    Player jumps[JUMP_PACES];
    Player loop;
    Player fall;
    Player fast_fall;
    Player flail;
    uint32_t foot;    ///< The Side that took off.
    float jump_speed; ///< Horizontal at take-off, in a typical adult's m/s.
    float time_since_jump;
    float falling_fast; ///< The blend from the fall clip to the fast one.
    float flailing;     ///< The blend from those to the flail clip.
    float prediction;   ///< Land prediction: how near the ground is, from 0 to 1.

    LandingRecovery landing;
} Flight;

typedef struct LayeredInstance {
    StateMachine machine;
    Spring crouch;
    BlendSpace blend_space;
    Standing standing;
    Flight flight;
} LayeredInstance;

/// One tick's view of the controller, which every hook of its state machine gets.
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
    const DistanceCurve *curves;
    float target_speed; ///< m/s: what the stick will lead to, or the present speed if that is more.
    MoveGait gait;      ///< The standing gait that the speed calls for.
    bool runs;          ///< The target speed is too much for a walk.
    bool should_move;
    bool was_moving;  ///< The cycles had weight in the last tick.
    bool was_in_move; ///< Theirs was the present state.
} LayeredContext;

extern const StateMachineDef LAYERED_MACHINE;

static const float VARIANT_SWAP_TIME = 0.25f; ///< Seconds of inertialization when another variant takes over.
static const float ABOUT_TO_LAND = 0.12f;     ///< A foot counts as down this fraction of a stride early.

/// The blend from standing to crouched. A spring never arrives, so the ends are cut off.
static inline float crouch_weight(const LayeredInstance *instance)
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

/// As player_with, for a player that may have weight: a change of variant is inertialized.
static inline Player *player_swap(const LayeredContext *context, Player *player, int clip)
{
    if (player->clip != clip && context->variants.count > 1)
        graph_inertialize(context->graph, VARIANT_SWAP_TIME);
    return player_with(player, clip);
}

// capsule.c

/// The gait that is asked for, unless that is a sprint that the stance, the aim or the stick rules out.
uint32_t allowed_gait(const LayeredSettings *settings, const Tick *tick);

/// The pack's movement curves, or else those that `layered.response` picks.
MovementCurves layered_movement_curves(const void *settings, const Tick *tick);

/// Whether the capsule has input, or still has too much speed to stand.
bool is_moving(const Tick *tick, float speed);

/// How fast a moving body eases toward its goal, in 1/s.
float turning_ease(const LayeredSettings *settings, const Tick *tick);

void layered_modify_movement(const ModuleData *module, const Tick *tick, MoverSettings *mover,
                             MoverIntent *intent);
FacingRule layered_facing(const ModuleData *module, const Tick *tick);

// accents.c

/// Starts the accent clips for a run, from a time in them. The user may have none.
void run_accent_begin(const LayeredContext *context, float start_time);
void sprint_accent_begin(const LayeredContext *context);

/// The fraction of the velocity blend for which there are accent clips.
float run_accent_coverage(const LayeredContext *context);

PoseRef accents_add(const LayeredContext *context, PoseRef cycles);

// cycles.c

PoseRef move_pose(void *user, Graph *graph, int state);

// moving.c

void move_update(void *user, int state);

/// The foot that will have landed last, after a further fraction of a stride.
Side foot_down_within(const BlendSpace *blend_space, float fraction);

/// The lean on the ground, in the visible root's frame.
Vec3 move_lean(const LayeredContext *context);

// standing.c

PoseRef idle_blend(void *user, Graph *graph, int state);
void stop_begin(void *user, int state);
PoseRef stop_feet(const LayeredContext *context, PoseRef pose);
bool stop_is_over(const void *user);

void turn_or_stance_begin(void *user, int state);
PoseRef stance_play(void *user, Graph *graph, int state);

/// Runs the clock that delays a turn in place.
void turn_wait(LayeredContext *context);
bool turn_is_due(const void *user);
bool turn_is_over(const void *user);
PoseRef turn_play(void *user, Graph *graph, int state);

// steps.c

/// Brings a foot in as the body stops. Returns false if the user has no step for it.
bool stop_step_begin(const LayeredContext *context, Side foot);

/// Starts a step for a quick stop or for a foot that is out of place, and adds whichever plays. Call it after
/// the state machine.
PoseRef step_layer(const LayeredContext *context, PoseRef pose, PostProcess *post);

/// Whether a step has a foot still to put down.
static inline bool is_stepping(const StandingStep *step)
{
    return step->is_playing && step->player.time < step->done_time;
}

// stop_clip.c

/// Whether the stick has been let go, and the user has a stop that can cover the capsule's.
bool stop_clip_is_due(const void *user);
void stop_clip_begin(void *user, int state);
PoseRef stop_clip_play(void *user, Graph *graph, int state);

// flight.c

void jump_begin(void *user, int state);
PoseRef jump_play(void *user, Graph *graph, int state);
PoseRef jump_loop_play(void *user, Graph *graph, int state);
PoseRef fall_play(void *user, Graph *graph, int state);
float jump_time_left(const void *user, int state);

/// Predicts the landing, and notes a take-off or a touchdown. Call it before the state machine.
void flight_update(LayeredContext *context);

/// Blends toward the landing pose as the ground nears, and adds the landing recovery afterwards.
PoseRef landing_layer(LayeredContext *context, PoseRef pose);

Vec3 air_lean(const LayeredContext *context);

#endif
