/// Motion matching's pose search: a pack's frames, sorted into databases and indexed for search.
///
/// It is built from the clips when an archetype is made, so packs do not depend on the index's layout. For a
/// joined pack it is the source's, and so are the lengths in every feature and query.
#ifndef AMBLE_SEARCH_DATABASE_H
#define AMBLE_SEARCH_DATABASE_H

#include "search/features.h"
#include "search/index.h"
#include "search/item_frames.h"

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
    float least_bias; ///< No row has less. The index holds what each has above it.
    Index *index;     ///< NULL if it has no rows.
} Database;

typedef enum Density {
    DENSITY_DENSE,
    DENSITY_SPARSE, ///< Only the frames with TAG_SPARSE.
    DENSITY_COUNT
} Density;

/// The databases as they are while one item is held, or none; or those of the frames with a game's tags.
typedef struct DatabaseSet {
    const amble_pack *pack;
    float scales[MAX_SCHEMAS][MAX_COLUMNS];
    Database by_density[DENSITY_COUNT][MAX_DATABASES];
    uint32_t non_empty; ///< One bit for each database that has rows.
    uint32_t with_own;  ///< One bit for each that has some of the item's own.
    /// An ItemFrame for each of the pack's frames. NULL if the pack has no items.
    const uint8_t *item_frames;
    uint32_t game_tags; ///< Its frames have just these, besides any that their database asks for.

    /// In the plain set: those of the pack's items, in order. They share each index that is the same.
    const struct DatabaseSet *items;
    int item_count;
    /// In the plain set: one for each combination of a game's tags that any frame has.
    const struct DatabaseSet *tagged;
    int tagged_count;
} DatabaseSet;

/// Builds the plain set. The allocator is a Region's, which frees what this allocates.
bool database_set_build(DatabaseSet *databases, const RigBinding *rig, const amble_allocator *allocator,
                        amble_error *error);

/// Adds the items' sets to the plain one. They are normalised as that is.
bool database_set_add_items(DatabaseSet *databases, const RigBinding *rig, const amble_allocator *allocator,
                            amble_error *error);

/// Adds the sets of the frames that have a game's tags, normalised likewise.
bool database_set_add_tagged(DatabaseSet *databases, const RigBinding *rig, const amble_allocator *allocator,
                             amble_error *error);

/// From the plain set, the one for an item as pack/items.h numbers them.
static inline const DatabaseSet *databases_of_item(const DatabaseSet *databases, uint32_t item)
{
    return item > 0 && item <= (uint32_t)databases->item_count ? &databases->items[item - 1] : databases;
}

static inline ItemFrame database_item_frame(const DatabaseSet *databases, const Clip *clip, int frame)
{
    return databases->item_frames ? databases->item_frames[clip->first_root + (uint32_t)frame]
                                  : FRAME_AS_TAGGED;
}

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

/// A clip's curve of biases at a time, within the range of a database's own.
float span_bias(const RigBinding *rig, const Clip *clip, KnownCurve curve, float time);

/// What a frame costs in a database besides its distance.
float database_bias(const RigBinding *rig, int database, const Clip *clip, float time);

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
    uint32_t item;
    uint32_t facts;  ///< The game's that hold. Frames with any other of its tags are not searched.
    float fact_bias; ///< Added to a frame's cost for each of those that it is not tagged with.
    uint32_t density;
    int32_t exclusion_count;
    Exclusion exclusions[MAX_EXCLUSIONS];
} SearchScope;

/// The game's tags on a frame that its database does not ask for itself.
static inline uint32_t database_game_tags(const DatabaseRule *rule, uint32_t tags)
{
    return tags & GAME_BITS & ~rule->with_tags;
}

/// What a database's frames with those game tags cost in a scope, which is infinite if they may not play.
float scope_fact_bias(const SearchScope *scope, const DatabaseRule *rule, uint32_t game_tags);

/// One bit for each database that has rows for an item and a game's facts. It takes the plain set.
uint32_t databases_with_rows(const DatabaseSet *databases, uint32_t item, uint32_t facts);

typedef struct Candidate {
    int32_t database;
    int32_t clip;
    float time;
    float cost;
} Candidate;

/// Replaces `best` with the database's cheapest frame, if that costs strictly less. It takes the plain set.
bool database_search(const DatabaseSet *databases, int database, const float *query, const SearchScope *scope,
                     Candidate *best);

#endif
