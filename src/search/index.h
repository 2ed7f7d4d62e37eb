/// Finds the row of floats that is nearest to a query: exactly the row that a full scan finds, but faster.
///
/// A row's cost is its squared distance from the query, summed in float from the first column to the last.
#ifndef AMBLE_SEARCH_INDEX_H
#define AMBLE_SEARCH_INDEX_H

#include "math/simd.h"
#include "pack/records.h"

#include <amble/base.h>

enum {
    NO_ROW = -1,
    INDEX_MAX_COLUMNS = 64,
    INDEX_MAX_ROWS = 1 << 24
};

#define INDEX_MAX_VALUE 1e18f

/// Read-only once it is built, so threads may share it.
typedef struct Index Index;

typedef struct Nearest {
    int row;    ///< NO_ROW if none beat the cost.
    float cost; ///< With NO_ROW, the cost that stood.
} Nearest;

/// `rows` holds every column of row 0, then of row 1, and so on. The index keeps a copy. Returns NULL if a
/// value is not finite, a limit is passed or memory runs out. The level must not be past simd_best_level().
/// The allocator is a Region's, which frees the index.
Index *index_create(const float *rows, int row_count, int column_count, SimdLevel level,
                    const amble_allocator *allocator, amble_error *error);

/// The cheapest row that costs less than `cost_to_beat`, which may be INFINITY, and lies in none of the
/// excluded ranges. Ties go to the lowest row. A query that is not finite finds none.
Nearest index_nearest(const Index *index, const float *query, float cost_to_beat, const Range *excluded,
                      int excluded_count);

/// The cost of one row, to the same bits as a search gives it.
float index_row_cost(const Index *index, int row, const float *query);

#endif
