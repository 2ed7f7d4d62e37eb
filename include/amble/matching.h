/// Motion matching: a game's own facts, and why a search chose what it chose.
#ifndef AMBLE_MATCHING_H
#define AMBLE_MATCHING_H

#include <amble/amble.h>

/// The bit of amble_input.facts for one of the manifest's "facts", such as "injured"; 0 if the pack has no
/// such fact. It compares names, so keep the answer.
AMBLE_API uint32_t amble_pack_find_fact(const amble_pack *pack, const char *name);

// The rest is for debuggers, and redoes part of a search. Each call describes the character's last search,
// and returns false if there has been none, if the character has another controller, or past the last index.
// Strings live as long as the pack. Call them between the character's ticks; they change nothing but the
// scratch, so any thread with its own may.

/// What a search does with the continuing pose: the frame that would have played next anyway.
enum {
    AMBLE_INTERRUPT_NEVER = 0,              ///< It competes, even if its database is not on offer.
    AMBLE_INTERRUPT_ON_DATABASE_CHANGE = 1, ///< It competes only if its database is on offer.
    AMBLE_INTERRUPT_ALWAYS = 2,
};

typedef struct amble_search {
    uint32_t size;
    float age;          ///< Seconds since it ran.
    float pace;         ///< The greater of the present and the wanted speed, for a typical adult.
    uint32_t interrupt; ///< An AMBLE_INTERRUPT_ value.
    char facts[256];    ///< The names of those that held, such as "moving, starting".
} amble_search;

/// Describes the last search and the facts that held when it ran.
AMBLE_API bool amble_character_search(const amble_archetype *archetype, const amble_character *character,
                                      amble_search *search);

/// A chooser's row that fired.
typedef struct amble_search_row {
    uint32_t size;
    uint32_t row; ///< Within its chooser, counted from 0.
    const char *chooser;
    const char *result; ///< A database, or another chooser.
    uint32_t nests;     ///< 1 if the result is a chooser.
} amble_search_row;

/// The rows that fired, by index from 0, in the order of the choosers.
AMBLE_API bool amble_character_search_row(const amble_archetype *archetype, const amble_character *character,
                                          uint32_t index, amble_search_row *row);

/// One feature of a candidate beside the query's. Values are in the visible root's frame.
typedef struct amble_feature_cost {
    const char *name; ///< Such as "path_position" or "velocity".
    const char *bone; ///< NULL for a trajectory feature.
    float time;       ///< Seconds ahead, for a trajectory feature.
    float query[3];
    float frame[3];
    float cost;
} amble_feature_cost;

enum {
    AMBLE_MAX_CANDIDATES = 8,
    AMBLE_MAX_FEATURES = 20,
};

typedef struct amble_candidate {
    uint32_t size;
    uint32_t clip;
    const char *database;
    float time;
    float cost; ///< The features' costs and the bias together.
    float bias;
    uint32_t continuing; ///< 1 if it is the frame that would have played next anyway.
    uint32_t feature_count;
    amble_feature_cost features[AMBLE_MAX_FEATURES];
} amble_candidate;

/// The best candidates in order, the winner first. No two are from the same moment of a clip.
AMBLE_API bool amble_character_candidate(const amble_archetype *archetype, const amble_character *character,
                                         amble_scratch *scratch, uint32_t index, amble_candidate *candidate);

#endif
