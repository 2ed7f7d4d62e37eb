/// What an Index is made of, for the code that builds it and the code that searches it.
///
/// Beside the rows as they were given, it holds each as a point on a 16-bit grid along their principal axes.
/// The points are ordered so that neighbours lie together, eight to a leaf, and each node above holds a box
/// round each of its eight children. The grid only rules rows out, with room for all of its rounding; those
/// that are left get their exact cost.
#ifndef AMBLE_SEARCH_INDEX_TREE_H
#define AMBLE_SEARCH_INDEX_TREE_H

#include "search/index.h"

enum {
    BRANCHES = LANE_COUNT,
    MAX_TIERS = 8, ///< Enough for INDEX_MAX_ROWS.

    /// Rows lie within GRID_DATA cells of the grid's centre. A query is followed out to GRID_QUERY, as far as
    /// its squared distance from any row along a slice of axes still fits an int.
    GRID_DATA = 3000,
    GRID_QUERY = 20000
};

/// The nodes at one height. Node n's children are those from n * BRANCHES on, in the tier below; or, for a
/// leaf, in the order of the points.
typedef struct Tier {
    GridPoints *nodes; ///< Each is its children's low corners, then (but for a leaf) their high ones.
    int child_count;   ///< The children of all its nodes together.
} Tier;

typedef struct Search {
    const Index *index;
    const float *query;
    const Range *excluded;
    int excluded_count;

    // In cells.
    int16_t cells[INDEX_MAX_COLUMNS]; ///< The query on the grid.
    double length;                    ///< Its distance from the grid's centre.
    double query_scale;               ///< Less than 1 if the query had to be scaled down to fit the grid.
    double squared_residual;          ///< At least this lies along the axes that the tree leaves out.
    float squared_bound;              ///< In the tree, nothing better has a greater squared distance.

    bool has_tried_a_leaf;
    Nearest best;
} Search;

typedef struct IndexKernels {
    /// A row's coordinates on the grid, not yet rounded. Fills a multiple of eight of them.
    void (*project)(const Index *index, const float *row, float coordinates[INDEX_MAX_COLUMNS]);
    void (*search)(Search *search);
} IndexKernels;

extern const IndexKernels INDEX_KERNELS_0, INDEX_KERNELS_128, INDEX_KERNELS_256;

struct Index {
    /// Cells along each axis, for a unit of each column.
    float projection[INDEX_MAX_COLUMNS][INDEX_MAX_COLUMNS];
    float center[INDEX_MAX_COLUMNS];
    float extents[INDEX_MAX_COLUMNS]; ///< No row's coordinate along an axis is further from 0.
    double cells_per_unit;
    int slice_count; ///< Slices of axes in the tree, which omits those along which rows hardly differ.
    int tier_count;
    Tier tiers[MAX_TIERS]; ///< From the leaves up to the single root.
    int *row_of_point;
    float *rows;
    int row_count;
    int column_count;
    const IndexKernels *kernels;
    amble_allocator allocator;
};

static inline const float *index_row(const Index *index, int row)
{
    return &index->rows[row * index->column_count];
}

static inline int tree_axis_count(const Index *index)
{
    return SLICE_AXES * index->slice_count;
}

static inline GridPoints *node_lows(const Index *index, int tier, int node)
{
    return index->tiers[tier].nodes + (size_t)node * index->slice_count * (tier == 0 ? 1 : 2);
}

static inline GridPoints *node_highs(const Index *index, int tier, int node)
{
    return node_lows(index, tier, node) + (tier == 0 ? 0 : index->slice_count);
}

static inline int node_child_count(const Index *index, int tier, int node)
{
    const int left = index->tiers[tier].child_count - node * BRANCHES;
    return left < BRANCHES ? left : BRANCHES;
}

/// The nearest cell to a coordinate within GRID_QUERY.
static inline int16_t grid_cell(float coordinate)
{
    return (int16_t)((int)(coordinate + (GRID_QUERY + 0.5f)) - GRID_QUERY);
}

/// Takes a row as the best so far, unless it is excluded or no better.
void search_try_row(Search *search, int row);

#endif
