/// Motion matching: plays whichever frame best fits the present pose and the predicted trajectory. The search
/// itself is in src/search. This header has the controller's state, and what its files share.
#ifndef AMBLE_CONTROLLERS_MATCHING_INSTANCE_H
#define AMBLE_CONTROLLERS_MATCHING_INSTANCE_H

#include "controllers/controller.h"
#include "controllers/matching/blend_stack.h"
#include "rig/shared_clips.h"
#include "search/chooser.h"
#include "search/database.h"

#include <amble/matching.h>

/// The table in matching.c gives each field's unit and meaning.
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
    float fact_bias;
    float slowest_rate;
    float fastest_rate;
    float stairs_rate;
    float root_motion;
    float lean;
    float turn_half_life;
    float steering_time;
    float steering_limit;
    float warp_limit;
} MatchingSettings;

/// The last search, kept whole so that it can be explained.
typedef struct Search {
    uint32_t conditions; ///< What the choosers tested: FACT_ bits.
    uint32_t interrupt;  ///< An AMBLE_INTERRUPT_ value.
    float pace;          ///< The speed that they tested, in a typical adult's m/s.
    float age;           ///< Seconds since the search.
    Choice choice;
    SearchScope scope;
    Candidate continuing; ///< The continuing pose. Its cost is infinite if it did not compete.

    MotionFeatures queries[MAX_SCHEMAS];
    uint32_t queries_made; ///< One bit for each schema.
} Search;

typedef struct MatchingInstance {
    BlendStack stack;
    Search search;
    Vec3 stick;         ///< At the last search.
    float time_stopped; ///< Seconds since the capsule last moved or the body last turned in place.

    float traversal_left; ///< Seconds for which the end of a full-body montage still counts.
    bool covered;         ///< A full-body montage hides the controller's pose.
    bool was_landing;     ///< In the last tick, a landing was still recent.
} MatchingInstance;

/// One tick's view of the controller.
typedef struct MatchingContext {
    const MatchingSettings *settings;
    const DatabaseSet *databases;
    MatchingInstance *instance;
    const Tick *tick;
    const LocomotionState *now;
    FacingRule facing;
} MatchingContext;

/// The angle from a yaw to the way that the capsule will face some seconds from now.
float matching_predict_turn(const MatchingContext *context, float from_yaw, float seconds);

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

/// The play rate that a layer makes for.
float matching_rate(const MatchingContext *context, const StackLayer *layer);

/// Advances the timers that the chooser conditions depend on. Call it once in every tick.
void matching_update_timers(const MatchingContext *context);

/// The chooser conditions that hold now, as FACT_ bits.
uint32_t matching_conditions(const MatchingContext *context);

/// Whether a turn in place has taken its last step.
bool matching_turn_is_done(const MatchingContext *context);

/// The AMBLE_INTERRUPT_ mode for a search, from the last search's conditions and the present ones.
uint32_t interrupt_for(uint32_t before, uint32_t now);

/// The databases to search: the choosers' own, as the held item and `mask.sprint` leave them.
Choice matching_choose(const MatchingContext *context, uint32_t conditions, float pace);

/// Sets the play rate, orientation warp and stride warp that bring a layer's trajectory nearest the query's.
void matching_fit_warping(const MatchingContext *context, const MotionFeatures *query, StackLayer *layer);

/// The squared distance between a query and a clip at a time, feature by feature, and their sum. `frame` must
/// hold the clip's pose features, and receives its trajectory features.
float matching_compare(const DatabaseSet *databases, Candidate candidate, const MotionFeatures *query,
                       MotionFeatures *frame, float costs[MAX_FEATURES]);

/// Replaces `best` with the chosen databases' cheapest frame, if that costs less. The queries must be made.
bool matching_search(const DatabaseSet *databases, const Search *search, Candidate *best);

/// Searches if it is time to, and starts the winner.
void matching_select(const MatchingContext *context);

#endif
