/// The controller's memory, and what its files share.
#ifndef AMBLE_CONTROLLERS_LAYERED_INSTANCE_H
#define AMBLE_CONTROLLERS_LAYERED_INSTANCE_H

#include "controllers/layered/capsule.h"
#include "controllers/layered/curve.h"
#include "controllers/layered/hips.h"
#include "controllers/variants.h"
#include "pack/items.h"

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

/// What is known about one tick. It is gathered once, and only read afterward.
typedef struct Essentials {
    float speed;
    float coming_speed; ///< What the stick will lead to, or the present speed if that is more.
    float travel_angle; ///< From the capsule's facing. Kept while it rests.
    float lag;          ///< From the visible root to the capsule's facing, if the root has stayed as it was.
    float turn_rate;    ///< Of the capsule, in size.
    Vec3 acceleration;  ///< Relative, and in the visible root's frame.
    uint32_t gait;      ///< The MoveGait that the speed calls for, standing.
    uint32_t item;
    float hints[HINT_COUNT];
    bool known; ///< False before the first tick.
    bool should_move;
    bool runs; ///< The coming speed is too much for a walk.
    bool crouched;
    bool stance_changed;
    uint8_t unused[3];
} Essentials;

/// The blend of cycles.
typedef struct Striding {
    Hips hips;
    SyncGroup steps;
    SyncGroup rewound; ///< For cycles that play in reverse.
    Player players[MOVE_GAITS][CYCLE_COUNT];
    float ways[CARDINAL_COUNT]; ///< The velocity blend.
    float way_rates[CARDINAL_COUNT];
    float run;     ///< From a walk, at an even pace.
    float sprint;  ///< From a run.
    float swing;   ///< Of the arms and the trunk, as a share of the cycles' own.
    float cadence; ///< Strides a second.
    float incline; ///< 1 on stairs.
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

    Player landings[2]; ///< Light and heavy.
    float heaviness;
    float landing_weight;
} Flight;

typedef struct LayeredInstance {
    Steering steering;
    Essentials essentials;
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
    const ClipSet *clips; ///< The variants whose turn it is.
    const Essentials *now;
    LayeredInstance *instance;
    const Body *body;
    const Tick *tick;
    Graph *graph;
    bool was_moving; ///< The cycles had weight in the last tick.
} LayeredContext;

extern const StateMachineDef LAYERED_MACHINE;

static const float VARIANT_SWAP_TIME = 0.25f; ///< Seconds.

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

// essentials.c

/// Replaces the last tick's values with this one's.
void essentials_gather(Essentials *now, const Control *control);

// cycles.c

PoseRef move_pose(void *user, Graph *graph, int state);

// moving.c

void move_update(void *user, int state);

/// The foot that will have landed last, after a further share of a stride.
Side foot_down_within(const Striding *striding, float share);

/// The foot that landed last, or is about to.
Side bearing_foot(const LayeredContext *context);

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

/// How far a standing body may lag the capsule before it is dragged round, or 0 for any distance.
float turn_limit(const LayeredContext *context);

// flight.c

void jump_begin(void *user, int state);
PoseRef jump_play(void *user, Graph *graph, int state);
PoseRef jump_loop_play(void *user, Graph *graph, int state);
PoseRef fall_play(void *user, Graph *graph, int state);
float jump_time_left(const void *user, int state);

/// Starts the landing clips, which are added by that weight. A heaviness of 0 is the light one alone.
void dip_begin(const LayeredContext *context, float weight, float heaviness);

/// Looks for the ground, and notes a touchdown. Call it before the chart.
void flight_update(LayeredContext *context);

/// Reaches for the ground before a landing, and adds the dip after it.
PoseRef landing_layer(LayeredContext *context, PoseRef pose);

Vec3 air_lean(const LayeredContext *context);

// layered_validate.c

void layered_validate(Validator *validator, const void *setup, const void *bytes);

#endif
