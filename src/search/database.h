/// Motion matching's pose search: a pack's frames, sorted into databases and indexed for search.
///
/// It is built from the clips when an archetype is made, so packs do not depend on the index's layout.
#ifndef AMBLE_SEARCH_DATABASE_H
#define AMBLE_SEARCH_DATABASE_H

#include "search/features.h"
#include "search/index.h"

/// Consecutive frames of one clip that may be entered, and their rows in the index.
typedef struct FrameRange {
    int clip;
    int first_frame;
    Range rows;
} FrameRange;

typedef struct Database {
    FrameRange *ranges; ///< In order of clip and frame.
    int range_count;
    int row_count;
    Index *index; ///< NULL if it has no rows.
} Database;

typedef enum Density {
    DENSITY_DENSE,
    DENSITY_SPARSE, ///< Only the frames with TAG_SPARSE.
    DENSITY_COUNT
} Density;

typedef struct DatabaseSet {
    const amble_pack *pack;
    float scales[MAX_SCHEMAS][MAX_COLUMNS];
    Database by_density[DENSITY_COUNT][MAX_DATABASES];
    uint32_t non_empty; ///< One bit for each database that has rows.
} DatabaseSet;

/// The allocator is a Region's, which frees what this allocates.
bool database_set_build(DatabaseSet *databases, const RigBinding *rig, const amble_allocator *allocator,
                        amble_error *error);

static inline const DatabaseRule *database_rule(const DatabaseSet *databases, int database)
{
    return &databases->pack->plan.databases[database];
}

static inline const Schema *database_schema(const DatabaseSet *databases, int database)
{
    return &databases->pack->plan.schemas[database_rule(databases, database)->schema];
}

/// Writes features as a row of a database's index, with a bias of 0.
void database_row(const DatabaseSet *databases, int database, const MotionFeatures *features, float *row);

/// What a frame of that clip costs in a database besides its distance; for NULL, the least that any does.
float database_bias(const DatabaseSet *databases, int database, const Clip *clip);

/// Whether a clip can play on for that long without ending or meeting tags at which the database leaves it.
bool database_can_play(const DatabaseSet *databases, int database, const Clip *clip, float time,
                       float seconds);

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
bool database_search(const DatabaseSet *databases, int database, const float *query, const SearchScope *scope,
                     Candidate *best);

#endif
