/// The walk down an index's tree, which index_query_*.c compile once for each vector width.
#include "math/scalar.h"
#include "math/simd_lanes.h"
#include "search/index_tree.h"

SIMD_INLINE void visit_leaf(Search *search, int leaf)
{
    const Index *index = search->index;
    const float *values = slot_values(index, leaf * LEAF_ROWS);
    Lanes sums = lanes_all(0);
    for (int column = 0; column < index->column_count; column++) {
        const Lanes gaps =
            lanes_sub(lanes_all(search->query[column]), lanes_load(values + column * LEAF_ROWS));
        sums = lanes_add_scaled(sums, gaps, gaps);
    }
    const unsigned hopeful = lanes_at_most(sums, lanes_all(search->best.cost));
    if (!hopeful)
        return;
    float costs[LEAF_ROWS];
    lanes_store(costs, sums);
    for (int lane = 0; lane < LEAF_ROWS; lane++)
        if (hopeful >> lane & 1)
            search_offer(search, index->row_at_slot[leaf * LEAF_ROWS + lane], costs[lane]);
}

SIMD_INLINE void measure_boxes(const Search *search, const BoxPairs *boxes, float distances[NODE_CHILDREN])
{
    Lanes first = lanes_all(0);
    Lanes second = lanes_all(0);
    for (int pair = 0; pair < search->index->pair_count; pair++) {
        const int16_t *point = &search->cells[2 * pair];
        const BoxPairs *box = &boxes[pair];
        first = lanes_add(first, lanes_rectangle_gaps(point, box->lows[0], box->highs[0]));
        second =
            lanes_add(second, lanes_rectangle_gaps(point, box->lows[LANE_COUNT], box->highs[LANE_COUNT]));
    }
    lanes_store(distances, first);
    lanes_store(distances + LANE_COUNT, second);
}

/// Nearest child first, because an early good answer rules out most of the others.
SIMD_KERNEL void visit_node(Search *search, int tier, int node)
{
    const Index *index = search->index;
    float distances[NODE_CHILDREN];
    measure_boxes(search, &index->tiers[tier].nodes[(size_t)node * index->pair_count], distances);
    const int first_child = node * NODE_CHILDREN;
    const int child_count = int_min(NODE_CHILDREN, index->tiers[tier].child_count - first_child);
    for (;;) {
        int nearest = 0;
        for (int child = 1; child < child_count; child++)
            if (distances[child] < distances[nearest])
                nearest = child;
        if (distances[nearest] > search->reach)
            return;
        distances[nearest] = INFINITY;
        if (tier == 0)
            visit_leaf(search, first_child + nearest);
        else
            visit_node(search, tier - 1, first_child + nearest);
    }
}

SIMD_KERNEL void search_tree(Search *search)
{
    visit_node(search, search->index->tier_count - 1, 0);
}

const IndexKernels SIMD_NAME(INDEX_KERNELS) = {search_tree};
