/// The body of the scan, which scan_*.c compile once for each vector width.
#include "math/simd_lanes.h"
#include "scan.h"

#include <math.h>

SIMD_INLINE Lanes add_squared_gaps(Lanes sums, Lanes wanted, const float *values)
{
    const Lanes gaps = lanes_sub(wanted, lanes_load(values));
    return lanes_add_scaled(sums, gaps, gaps);
}

SIMD_INLINE void keep_best(Nearest *best, Lanes sums, int first_row)
{
    if (!lanes_at_most(sums, lanes_all(best->cost)))
        return;
    float costs[LANE_COUNT];
    lanes_store(costs, sums);
    for (int lane = 0; lane < LANE_COUNT; lane++)
        if (costs[lane] < best->cost)
            *best = (Nearest){first_row + lane, costs[lane]};
}

SIMD_KERNEL Nearest scan(const ScanRows *rows, const float *query)
{
    Nearest best = {NO_ROW, INFINITY};
    const float *values = rows->groups;
    for (int first = 0; first < rows->row_count; first += SCAN_GROUP) {
        Lanes sums[4] = {lanes_all(0), lanes_all(0), lanes_all(0), lanes_all(0)};
        for (int column = 0; column < rows->column_count; column++, values += SCAN_GROUP) {
            const Lanes wanted = lanes_all(query[column]);
            for (int i = 0; i < 4; i++)
                sums[i] = add_squared_gaps(sums[i], wanted, values + i * LANE_COUNT);
        }
        for (int i = 0; i < 4; i++)
            keep_best(&best, sums[i], first + i * LANE_COUNT);
    }
    return best;
}

Nearest SIMD_NAME(scan_nearest)(const ScanRows *rows, const float *query)
{
    return scan(rows, query);
}
