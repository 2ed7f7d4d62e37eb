/// The bodies of IndexKernels, which index_query_*.c compile once for each vector width.
#include "math/simd_lanes.h"
#include "search/index_tree.h"

#include <float.h>

enum {
    LEAVES_AHEAD = 3, ///< How early a sweep asks for a leaf to be brought into the cache.
    SWEEP_TIER = 3,
    SWEEP_LEAVES = BRANCHES * BRANCHES * BRANCHES ///< Below a node of that tier.
};

SIMD_KERNEL void project(const Index *index, const float *row, float coordinates[INDEX_MAX_COLUMNS])
{
    for (int axis = 0; axis < index->column_count; axis += LANE_COUNT) {
        Lanes sums = lanes_all(0);
        for (int column = 0; column < index->column_count; column++)
            sums = lanes_add_scaled(sums, lanes_load(&index->projection[column][axis]),
                                    lanes_all(row[column] - index->center[column]));
        lanes_store(&coordinates[axis], sums);
    }
}

SIMD_INLINE Lanes leaf_distances(const Search *search, int leaf)
{
    const GridPoints *points = node_lows(search->index, 0, leaf);
    Lanes sums = lanes_all(0);
    for (int slice = 0; slice < search->index->slice_count; slice++)
        sums = lanes_add(sums, lanes_point_distances(&search->cells[SLICE_AXES * slice], &points[slice]));
    return sums;
}

SIMD_INLINE Lanes box_distances(const Search *search, int tier, int node)
{
    const GridPoints *lows = node_lows(search->index, tier, node);
    const GridPoints *highs = node_highs(search->index, tier, node);
    Lanes sums = lanes_all(0);
    for (int slice = 0; slice < search->index->slice_count; slice++)
        sums = lanes_add(
            sums, lanes_box_distances(&search->cells[SLICE_AXES * slice], &lows[slice], &highs[slice]));
    return sums;
}

/// One bit for each child that may hold something better.
SIMD_INLINE unsigned within_reach(const Search *search, int tier, int node, Lanes distances)
{
    const unsigned children = (1u << node_child_count(search->index, tier, node)) - 1;
    return lanes_at_most(distances, lanes_all(search->squared_bound)) & children;
}

/// Removes the nearest of some children from their bits and returns it; or -1 if none is within reach.
SIMD_INLINE int take_nearest(const Search *search, Lanes distances, unsigned *children)
{
    *children &= lanes_at_most(distances, lanes_all(search->squared_bound));
    if (!*children)
        return -1;
    float values[BRANCHES];
    lanes_store(values, distances);
    int nearest = lowest_bit(*children);
    for (unsigned others = *children & (*children - 1); others; others &= others - 1)
        nearest = values[lowest_bit(others)] < values[nearest] ? lowest_bit(others) : nearest;
    *children &= ~(1u << nearest);
    return nearest;
}

SIMD_INLINE void visit_leaf(Search *search, int leaf)
{
    const Lanes distances = leaf_distances(search, leaf);
    unsigned points = within_reach(search, 0, leaf, distances);
    for (int point; (point = take_nearest(search, distances, &points)) >= 0;)
        search_try_row(search, search->index->row_of_point[leaf * BRANCHES + point]);
}

SIMD_INLINE void visit_leaves(Search *search, const int *leaves, int count)
{
    const size_t leaf_size = sizeof(GridPoints) * search->index->slice_count;
    for (int i = 0; i < count; i++) {
        if (i + LEAVES_AHEAD < count)
            prefetch(node_lows(search->index, 0, leaves[i + LEAVES_AHEAD]), leaf_size);
        visit_leaf(search, leaves[i]);
    }
}

/// Goes through all that is within reach below some children, a tier at a time. No step waits for the one
/// before it, so the processor overlaps them and their cache misses: twice as fast as going depth first.
SIMD_KERNEL void sweep(Search *search, int tier, int node, unsigned children)
{
    // One bit for each node from `first` on. Only the leaves need more than one word.
    uint64_t near[SWEEP_LEAVES / 64] = {children};
    int first = node * BRANCHES;
    for (tier--; tier > 0; tier--, first *= BRANCHES) {
        uint64_t parents = near[0];
        for (near[0] = 0; parents; parents &= parents - 1) {
            const int parent = lowest_bit(parents);
            const uint64_t found =
                within_reach(search, tier, first + parent, box_distances(search, tier, first + parent));
            near[parent * BRANCHES / 64] |= found << parent * BRANCHES % 64;
        }
    }
    int leaves[SWEEP_LEAVES];
    int count = 0;
    for (int word = 0; word < SWEEP_LEAVES / 64; word++)
        for (uint64_t bits = near[word]; bits; bits &= bits - 1)
            leaves[count++] = first + 64 * word + lowest_bit(bits);
    visit_leaves(search, leaves, count);
}

/// Nearest child first, because an early good answer rules out most of the others.
SIMD_KERNEL void visit(Search *search, int tier, int node)
{
    if (tier == 0) {
        visit_leaf(search, node);
        search->has_tried_a_leaf = true;
        return;
    }
    const Lanes distances = box_distances(search, tier, node);
    unsigned children = within_reach(search, tier, node, distances);
    while (tier > SWEEP_TIER || !search->has_tried_a_leaf || search->squared_bound == FLT_MAX) {
        const int child = take_nearest(search, distances, &children);
        if (child < 0)
            return;
        visit(search, tier - 1, node * BRANCHES + child);
    }
    sweep(search, tier, node, children & within_reach(search, tier, node, distances));
}

SIMD_KERNEL void search_tree(Search *search)
{
    visit(search, search->index->tier_count - 1, 0);
}

const IndexKernels SIMD_NAME(INDEX_KERNELS) = {project, search_tree};
