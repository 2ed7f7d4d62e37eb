/// What the files of the matching controller share.
#ifndef AMBLE_CONTROLLERS_MATCHING_STATE_H
#define AMBLE_CONTROLLERS_MATCHING_STATE_H

#include "controllers/matching/matching.h"
#include "controllers/matching/stack.h"
#include "search/library.h"

typedef struct MatchingState {
    Stack stack;
    uint32_t facts;  ///< FACT_ bits, at the last search.
    Vec3 stick;      ///< At the last search, in the capsule's frame.
    float search_in; ///< Seconds.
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

/// Searches if it is time to, and starts the winner.
void matcher_select(const Matcher *matcher);

#endif
