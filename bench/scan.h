/// The baseline for the search index: every row's cost in turn, as fast as vectors allow.
#ifndef AMBLE_BENCH_SCAN_H
#define AMBLE_BENCH_SCAN_H

#include "search/index.h"

enum {
    SCAN_GROUP = 4 * LANE_COUNT ///< Four sums at once hide the latency of an add.
};

/// Rows in groups of SCAN_GROUP, each stored column by column. The last is filled up with its last row.
typedef struct ScanRows {
    const float *groups;
    int row_count;
    int column_count;
} ScanRows;

Nearest scan_nearest_0(const ScanRows *rows, const float *query);
Nearest scan_nearest_128(const ScanRows *rows, const float *query);
Nearest scan_nearest_256(const ScanRows *rows, const float *query);

#endif
