#include "search/index_tree.h"

#include "base/error.h"
#include "base/memory.h"
#include "math/scalar.h"
#include "search/index_order.h"

/// Keeps a cell's square clear of underflow, where a float cost would stop following the true distance.
static const double SMALLEST_SPREAD = 1e-10;

static int groups_of(int count, int group_size)
{
    return (count + group_size - 1) / group_size;
}

static bool rows_are_sound(const float *rows, int row_count, int column_count, amble_error *error)
{
    if (row_count < 0 || row_count > INDEX_MAX_ROWS || column_count < 1 || column_count > INDEX_MAX_COLUMNS)
        return FAIL(error, "cannot search %d frames of %d features: the limits are %d and %d", row_count,
                    column_count, INDEX_MAX_ROWS, INDEX_MAX_COLUMNS);
    for (int i = 0; i < row_count * column_count; i++)
        if (!isfinite(rows[i]))
            return FAIL(error, "feature %d of frame %d is not finite", i % column_count, i / column_count);
    return true;
}

static void fit_grid(Index *index, const float *rows)
{
    float lows[INDEX_MAX_COLUMNS];
    float highs[INDEX_MAX_COLUMNS];
    const int column_count = index->column_count;
    for (int column = 0; column < column_count; column++)
        lows[column] = highs[column] = rows[column];
    for (int row = 1; row < index->row_count; row++) {
        for (int column = 0; column < column_count; column++) {
            lows[column] = minimum(lows[column], rows[row * column_count + column]);
            highs[column] = maximum(highs[column], rows[row * column_count + column]);
        }
    }
    double widest = SMALLEST_SPREAD;
    for (int column = 0; column < column_count; column++) {
        const double spread = (double)highs[column] - lows[column];
        index->centers[column] = lows[column] + spread / 2;
        widest = spread > widest ? spread : widest;
    }
    index->cells_per_unit = 2 * GRID_DATA / widest;
}

static bool fill_leaves(Index *index, const float *rows, amble_error *error)
{
    const amble_allocator *allocator = &index->allocator;
    const int slot_count = groups_of(index->row_count, LEAF_ROWS) * LEAF_ROWS;
    index->leaves = memory_allocate(allocator, slot_count, sizeof(float) * index->column_count, error);
    index->row_at_slot = memory_allocate(allocator, slot_count, sizeof(int), error);
    index->slot_of_row = memory_allocate(allocator, index->row_count, sizeof(int), error);
    if (!index->leaves || !index->row_at_slot || !index->slot_of_row)
        return false;
    OrderedRow *order = memory_allocate(allocator, index->row_count, sizeof *order, error);
    if (!order)
        return false;
    order_rows(order, rows, index->row_count, index->column_count);
    for (int slot = 0; slot < slot_count; slot++) {
        const int row = order[int_min(slot, index->row_count - 1)].row;
        index->row_at_slot[slot] = row;
        index->slot_of_row[row] = slot;
        float *values = slot_values(index, slot);
        for (int column = 0; column < index->column_count; column++)
            values[column * LEAF_ROWS] = rows[row * index->column_count + column];
    }
    memory_release(allocator, order);
    return true;
}

/// One column of a box, in cells.
typedef struct Extent {
    int low, high;
} Extent;

static BoxPairs *box_pairs(const Index *index, int tier, int child, int column)
{
    return &index->tiers[tier].nodes[(size_t)(child / NODE_CHILDREN) * index->pair_count + column / 2];
}

/// Rounded outward, and by half a cell more for the rounding of a query.
static Extent leaf_extent(const Index *index, int leaf, int column)
{
    const float *values = slot_values(index, leaf * LEAF_ROWS) + column * LEAF_ROWS;
    float low = values[0];
    float high = values[0];
    for (int lane = 1; lane < LEAF_ROWS; lane++) {
        low = minimum(low, values[lane]);
        high = maximum(high, values[lane]);
    }
    const int shift = 2 * GRID_DATA; // Makes a cast round one way.
    return (Extent){(int)(grid_place(index, column, low) - 0.5 + shift) - shift,
                    (int)(grid_place(index, column, high) + 0.5 - shift) + shift};
}

static Extent node_extent(const Index *index, int tier, int node, int column)
{
    const BoxPairs *boxes = box_pairs(index, tier, node * NODE_CHILDREN, column);
    const int child_count = int_min(NODE_CHILDREN, index->tiers[tier].child_count - node * NODE_CHILDREN);
    Extent extent = {INT16_MAX, INT16_MIN};
    for (int child = 0; child < child_count; child++) {
        extent.low = int_min(extent.low, boxes->lows[child][column % 2]);
        extent.high = int_max(extent.high, boxes->highs[child][column % 2]);
    }
    return extent;
}

static void fill_tier(Index *index, int tier)
{
    for (int child = 0; child < index->tiers[tier].child_count; child++) {
        for (int column = 0; column < index->column_count; column++) {
            const Extent extent =
                tier == 0 ? leaf_extent(index, child, column) : node_extent(index, tier - 1, child, column);
            BoxPairs *boxes = box_pairs(index, tier, child, column);
            boxes->lows[child % NODE_CHILDREN][column % 2] = (int16_t)extent.low;
            boxes->highs[child % NODE_CHILDREN][column % 2] = (int16_t)extent.high;
        }
    }
}

static bool build_tree(Index *index, const float *rows, amble_error *error)
{
    fit_grid(index, rows);
    if (!fill_leaves(index, rows, error))
        return false;
    int count = groups_of(index->row_count, LEAF_ROWS);
    do {
        Tier *tier = &index->tiers[index->tier_count++];
        tier->child_count = count;
        count = groups_of(count, NODE_CHILDREN);
        tier->nodes = memory_allocate(&index->allocator, count, sizeof(BoxPairs) * index->pair_count, error);
        if (!tier->nodes)
            return false;
        fill_tier(index, index->tier_count - 1);
    } while (count > 1);
    return true;
}

Index *index_create(const float *rows, int row_count, int column_count, SimdLevel level,
                    const amble_allocator *allocator, amble_error *error)
{
    if (!rows_are_sound(rows, row_count, column_count, error))
        return NULL;
    const amble_allocator memory = allocator_or_default(allocator);
    Index *index = memory_allocate(&memory, 1, sizeof *index, error);
    if (!index)
        return NULL;
    *index = (Index){
        .allocator = memory,
        .kernels = level == SIMD_256   ? &INDEX_KERNELS_256
                   : level == SIMD_128 ? &INDEX_KERNELS_128
                                       : &INDEX_KERNELS_0,
        .row_count = row_count,
        .column_count = column_count,
        .pair_count = groups_of(column_count, 2),
    };
    if (row_count > 0 && !build_tree(index, rows, error)) {
        index_destroy(index);
        return NULL;
    }
    return index;
}

void index_destroy(Index *index)
{
    if (!index)
        return;
    const amble_allocator allocator = index->allocator;
    for (int tier = 0; tier < index->tier_count; tier++)
        memory_release(&allocator, index->tiers[tier].nodes);
    memory_release(&allocator, index->leaves);
    memory_release(&allocator, index->row_at_slot);
    memory_release(&allocator, index->slot_of_row);
    memory_release(&allocator, index);
}
