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

typedef struct Library {
    SearchPlan plan;
    float scales[MAX_SCHEMAS][MAX_COLUMNS];
    Database databases[MAX_DATABASES];
    uint32_t stocked; ///< One bit for each database that has rows.
} Library;

/// On failure, library_destroy still has to be called.
bool library_build(Library *library, SearchPlan plan, const Puppet *puppet, const amble_allocator *allocator,
                   amble_error *error);
void library_destroy(Library *library, const amble_allocator *allocator);

/// A situation as a row of a database's index, with a bias of 0.
void library_row(const Library *library, int database, const Situation *situation, float *row);

/// What a frame of that clip costs in a database besides its distance; for NULL, the least that any does.
float library_bias(const Library *library, int database, const Clip *clip);

/// Whether a clip can play on for that long without ending or meeting tags that the database forbids.
bool library_can_play(const Library *library, int database, const amble_pack *pack, const Clip *clip,
                      float time, float seconds);

/// Part of a clip that a search may not enter.
typedef struct Exclusion {
    int clip;
    float from;
    float to;
} Exclusion;

enum {
    MAX_EXCLUSIONS = 8
};

typedef struct Candidate {
    int database;
    int clip;
    float time;
    float cost;
} Candidate;

/// Replaces `best` with the database's cheapest frame, if that costs strictly less.
bool library_search(const Library *library, int database, const amble_pack *pack, const float *query,
                    const Exclusion *exclusions, int exclusion_count, Candidate *best);

#endif
