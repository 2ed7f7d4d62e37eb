/// What the files of the matching controller share.
#ifndef AMBLE_CONTROLLERS_MATCHING_INSTANCE_H
#define AMBLE_CONTROLLERS_MATCHING_INSTANCE_H

#include "controllers/matching/blend_stack.h"
#include "controllers/matching/matching.h"
#include "search/chooser.h"
#include "search/database.h"

/// The last search, kept whole so that it can be explained.
typedef struct Search {
    uint32_t facts;     ///< FACT_ bits.
    uint32_t interrupt; ///< An AMBLE_INTERRUPT_ value.
    float pace;
    float age;
    Choice choice;
    SearchScope scope;
    Candidate continuing; ///< Its cost is infinite if it did not compete.

    MotionFeatures queries[MAX_SCHEMAS];
    uint32_t queries_made; ///< One bit for each.
} Search;

typedef struct MatchingInstance {
    BlendStack stack;
    Search search;
    Vec3 stick;         ///< At the last search.
    float time_stopped; ///< Seconds since the capsule last moved or the body last turned in place.

    float traversed_for; ///< Seconds for which the end of a full-body montage still counts.
    bool covered;        ///< By such a montage.
    bool was_landing;    ///< In the last tick, a landing was still recent.
} MatchingInstance;

/// The controller's ModuleData with its types.
typedef struct MatchingContext {
    const MatchingSettings *settings;
    const DatabaseSet *databases;
    MatchingInstance *instance;
    const Tick *tick;
    const Locomotion *locomotion;
    const LocomotionState *now;
} MatchingContext;

static inline FacingRule matching_facing(const MatchingSettings *settings, const Tick *tick)
{
    const bool strafes = tick->intent->facing != AMBLE_FACING_MOVEMENT;
    return (FacingRule){strafes ? FACE_VIEW : FACE_STICK, strafes ? 0 : settings->turn_half_life,
                        .max_speed = INFINITY};
}

/// The yaw that the body should have some seconds from now.
float matching_future_yaw(const MatchingContext *context, float seconds);

/// The trajectory at a schema's times, from the visible root.
void matching_predict(const MatchingContext *context, const Schema *schema, MotionFeatures *features);

void matching_draw_trajectory(const MatchingContext *context);

static inline StackLayer *matching_top(const MatchingContext *context)
{
    BlendStack *stack = &context->instance->stack;
    return stack->count ? &stack->layers[stack->count - 1] : NULL;
}

static inline const Clip *matching_clip(const MatchingContext *context, const StackLayer *layer)
{
    return &context->databases->pack->clips[layer->player.clip];
}

/// Keeps the timers on which facts depend. Call it once in every tick.
void matching_observe(const MatchingContext *context);

/// The FACT_ bits that hold now.
uint32_t matching_facts(const MatchingContext *context);

/// Whether a turn in place has taken its last step.
bool matching_turn_is_spent(const MatchingContext *context);

/// The rule for a search that finds these facts, when the one before it found those.
uint32_t interrupt_for(uint32_t before, uint32_t now);

/// Sets the rate and the warp that bring a layer's near future closest to the query's.
void matching_fit(const MatchingContext *context, const MotionFeatures *query, StackLayer *layer);

/// The squared distance between a query and a clip at a time, feature by feature, and their sum. The clip's
/// pose half is already in `frame`, whose path it fills.
float matching_compare(const DatabaseSet *databases, Candidate candidate, const MotionFeatures *query,
                       MotionFeatures *frame, float costs[MAX_FEATURES]);

/// Replaces `best` with the cheapest frame on offer, if that costs strictly less. The queries must be made.
bool matching_search(const DatabaseSet *databases, const Search *search, Candidate *best);

/// Searches if it is time to, and starts the winner.
void matching_select(const MatchingContext *context);

// validate.c

void matching_validate(const ModuleData *module, Validator *validator, const amble_pack *pack);

#endif
