/// What the files of the matching controller share.
#ifndef AMBLE_CONTROLLERS_MATCHING_INSTANCE_H
#define AMBLE_CONTROLLERS_MATCHING_INSTANCE_H

#include "controllers/controller.h"
#include "controllers/matching/blend_stack.h"
#include "search/chooser.h"
#include "search/database.h"

#include <amble/matching.h>

/// The table gives each field's unit and meaning.
typedef struct MatchingSettings {
    float search_interval;
    float blend_time;
    float jump_blend_time;
    float fall_blend_time;
    float landing_blend_time;
    float sparse;
    float turn_in_place_angle;
    float heavy_landing_speed;
    float continuing_bias;
    float slowest_rate;
    float fastest_rate;
    float stairs_rate;
    float root_motion;
    float lean;
    float turn_half_life;
    float steering_time;
    float warp_limit;
} MatchingSettings;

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
    const LocomotionState *now;
    FacingRule facing;
} MatchingContext;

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

#endif
