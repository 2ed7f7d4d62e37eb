/// What the files of the matching controller share.
#ifndef AMBLE_CONTROLLERS_MATCHING_STATE_H
#define AMBLE_CONTROLLERS_MATCHING_STATE_H

#include "controllers/matching/matching.h"
#include "controllers/matching/stack.h"
#include "search/chooser.h"
#include "search/library.h"

/// The last search, kept whole so that it can be explained.
typedef struct Search {
    uint32_t facts;     ///< FACT_ bits.
    uint32_t interrupt; ///< An AMBLE_INTERRUPT_ value.
    float pace;
    float age;
    Choice choice;
    SearchScope scope;
    Candidate continuing; ///< Its cost is infinite if it did not compete.

    Situation queries[MAX_SCHEMAS];
    uint32_t queries_made; ///< One bit for each.
} Search;

typedef struct MatchingState {
    Stack stack;
    Search search;
    Vec3 stick;         ///< At the last search.
    float time_stopped; ///< Seconds since the capsule last moved or the body last turned in place.
    float landed_for;   ///< Seconds for which a landing still counts.
    float landing_speed;
    float traversed_for; ///< Seconds for which the end of a full-body montage still counts.
    bool covered;        ///< By one.
} MatchingState;

/// A Control with its types.
typedef struct Matcher {
    const MatchingSettings *settings;
    const Library *library;
    MatchingState *state;
    const Body *body;
    const Tick *tick;
} Matcher;

/// The yaw that the body should have some seconds from now.
float matcher_future_yaw(const Matcher *matcher, float seconds);

/// The trajectory at a schema's times, from the visible root.
void matcher_predict(const Matcher *matcher, const Schema *schema, Situation *situation);

void matcher_draw_trajectory(const Matcher *matcher);

static inline Layer *matcher_top(const Matcher *matcher)
{
    Stack *stack = &matcher->state->stack;
    return stack->count ? &stack->layers[stack->count - 1] : NULL;
}

static inline const Clip *matcher_clip(const Matcher *matcher, const Layer *layer)
{
    return &matcher->library->pack->clips[layer->player.clip];
}

/// Keeps the timers on which facts depend. Call it once in every tick.
void matcher_observe(const Matcher *matcher);

/// The FACT_ bits that hold now.
uint32_t matcher_facts(const Matcher *matcher);

/// Whether a turn in place has taken its last step.
bool matcher_turn_is_spent(const Matcher *matcher);

/// The rule for a search that finds these facts, when the one before it found those.
uint32_t interrupt_for(uint32_t before, uint32_t now);

/// Sets the rate and the warp that bring a layer's near future closest to the query's.
void matcher_fit(const Matcher *matcher, const Situation *query, Layer *layer);

/// The squared distance between a query and a clip at a time, feature by feature, and their sum. The clip's
/// pose half is already in `frame`, whose path it fills.
float matcher_compare(const Library *library, Candidate candidate, const Situation *query, Situation *frame,
                      float costs[MAX_FEATURES]);

/// Replaces `best` with the cheapest frame on offer, if that costs strictly less. The queries must be made.
bool matcher_search(const Library *library, const Search *search, Candidate *best);

/// Searches if it is time to, and starts the winner.
void matcher_select(const Matcher *matcher);

// matching_audit.c

void matching_audit(Audit *audit, const void *setup, const void *bytes);

#endif
