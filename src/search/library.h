/// A pack's frames, sorted into databases and indexed for search.
///
/// It is built from the clips when an archetype is made, so packs do not depend on the index's layout.
#ifndef AMBLE_SEARCH_LIBRARY_H
#define AMBLE_SEARCH_LIBRARY_H

#include "search/features.h"
#include "search/index.h"

/// Frames in a row of one clip that may be entered, and their rows in the index.
typedef struct Passage {
    int clip;
    int first_frame;
    Range rows;
} Passage;

typedef struct Database {
    Passage *passages; ///< In order of clip and frame.
    int passage_count;
    int row_count;
    Index *index; ///< NULL if it has no rows.
} Database;

typedef enum Density {
    DENSITY_DENSE,
    DENSITY_SPARSE, ///< Only the frames with TAG_SPARSE.
    DENSITY_COUNT
} Density;

typedef struct Library {
    const amble_pack *pack;
    float scales[MAX_SCHEMAS][MAX_COLUMNS];
    Database databases[DENSITY_COUNT][MAX_DATABASES];
    uint32_t stocked; ///< One bit for each database that has rows.
} Library;

/// On failure, library_destroy still has to be called.
bool library_build(Library *library, const Puppet *puppet, const amble_allocator *allocator,
                   amble_error *error);
void library_destroy(Library *library, const amble_allocator *allocator);

static inline const DatabaseRule *library_rule(const Library *library, int database)
{
    return &library->pack->plan.databases[database];
}

static inline const Schema *library_schema(const Library *library, int database)
{
    return &library->pack->plan.schemas[library_rule(library, database)->schema];
}

/// A situation as a row of a database's index, with a bias of 0.
void library_row(const Library *library, int database, const Situation *situation, float *row);

/// What a frame of that clip costs in a database besides its distance; for NULL, the least that any does.
float library_bias(const Library *library, int database, const Clip *clip);

/// Whether a clip can play on for that long without ending or meeting tags at which the database leaves it.
bool library_can_play(const Library *library, int database, const Clip *clip, float time, float seconds);

/// Part of a clip that a search may not enter.
typedef struct Exclusion {
    int32_t clip;
    float from;
    float to;
} Exclusion;

enum {
    MAX_EXCLUSIONS = 12
};

/// A search's limits. A database with no sparse frames is searched densely.
typedef struct SearchScope {
    uint32_t density;
    int32_t exclusion_count;
    Exclusion exclusions[MAX_EXCLUSIONS];
} SearchScope;

typedef struct Candidate {
    int32_t database;
    int32_t clip;
    float time;
    float cost;
} Candidate;

/// Replaces `best` with the database's cheapest frame, if that costs strictly less.
bool library_search(const Library *library, int database, const float *query, const SearchScope *scope,
                    Candidate *best);

#endif
