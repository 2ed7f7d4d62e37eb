/// What an Index is made of, for the code that builds it and the code that searches it.
///
/// Rows are reordered so that neighbours lie together, and stored eight to a leaf, column by column. Each
/// node above them holds a box round each of its children. Boxes are 16-bit, on one grid for all columns, and
/// are rounded outward, so the distance to a box is never more than the distance to a row inside it.
#ifndef AMBLE_SEARCH_INDEX_TREE_H
#define AMBLE_SEARCH_INDEX_TREE_H

#include "search/index.h"

enum {
    LEAF_ROWS = LANE_COUNT,
    NODE_CHILDREN = 2 * LANE_COUNT,
    MAX_TIERS = 6, ///< Of nodes; enough for INDEX_MAX_ROWS.

    /// Rows lie within GRID_DATA cells of the grid's centre. A query is followed out to GRID_QUERY, as far as
    /// its distance from any box still fits a short.
    GRID_DATA = 2048,
    GRID_QUERY = 30000
};

/// Two columns of the boxes of one node. A node is one of these for every two columns.
typedef struct BoxPairs {
    int16_t lows[NODE_CHILDREN][2];
    int16_t highs[NODE_CHILDREN][2];
} BoxPairs;

/// The nodes at one height. Node n's children are those from n * NODE_CHILDREN on, in the tier below.
typedef struct Tier {
    BoxPairs *nodes;
    int child_count; ///< Of all its nodes together.
} Tier;

typedef struct Search {
    const Index *index;
    const float *query;
    const Range *excluded;
    int excluded_count;
    int16_t cells[INDEX_MAX_COLUMNS]; ///< The query on the grid.
    double cost_off_grid;             ///< What every row costs beyond that, if the query lies outside.
    float reach;                      ///< Boxes further than this, in cells squared, hold nothing better.
    Nearest best;
} Search;

typedef struct IndexKernels {
    void (*search)(Search *search);
} IndexKernels;

extern const IndexKernels INDEX_KERNELS_0, INDEX_KERNELS_128, INDEX_KERNELS_256;

struct Index {
    amble_allocator allocator;
    const IndexKernels *kernels;
    int row_count;
    int column_count;
    int pair_count;
    float *leaves;    ///< The last is filled up with copies of its last row.
    int *row_at_slot; ///< A slot is a place in the leaves.
    int *slot_of_row;
    int tier_count;
    Tier tiers[MAX_TIERS]; ///< From the parents of leaves up to the single root.
    double cells_per_unit;
    double centers[INDEX_MAX_COLUMNS];
};

/// The first column of a slot. The others follow LEAF_ROWS floats apart.
static inline float *slot_values(const Index *index, int slot)
{
    return index->leaves + (size_t)(slot / LEAF_ROWS) * LEAF_ROWS * index->column_count + slot % LEAF_ROWS;
}

static inline double grid_place(const Index *index, int column, float value)
{
    return (value - index->centers[column]) * index->cells_per_unit;
}

/// Takes a row as the best so far, unless it is excluded or no better.
void search_offer(Search *search, int row, float cost);

#endif
