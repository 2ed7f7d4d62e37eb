// Builds an Index: fits the grid, orders the rows, and encloses them in tiers of boxes.
#include "search/index_tree.h"

#include "base/error.h"
#include "base/memory.h"
#include "math/scalar.h"
#include "search/index_axes.h"
#include "search/index_order.h"

#include <string.h>

/// Keeps a cell's square clear of underflow, where a float cost would stop following the true distance.
static const double SMALLEST_RADIUS = 1e-10;

/// The tree leaves out the narrowest axes, up to this fraction of the rows' variance.
static const double IGNORED_VARIANCE = 5e-4;

static int groups_of(int count, int group_size)
{
    return (count + group_size - 1) / group_size;
}

static bool rows_are_valid(const float *rows, int row_count, int column_count, amble_error *error)
{
    if (row_count < 0 || row_count > INDEX_MAX_ROWS || column_count < 1 || column_count > INDEX_MAX_COLUMNS)
        return FAIL(error, "cannot search %d frames of %d features: the limits are %d and %d", row_count,
                    column_count, INDEX_MAX_ROWS, INDEX_MAX_COLUMNS);
    for (int i = 0; i < row_count * column_count; i++)
        if (!(fabsf(rows[i]) <= INDEX_MAX_VALUE))
            return FAIL(error, "feature %d of frame %d is out of range", i % column_count, i / column_count);
    return true;
}

static int axes_worth_keeping(const Axes *axes, int axis_count)
{
    double total = 0;
    for (int axis = 0; axis < axis_count; axis++)
        total += axes->covariance[axis][axis];
    double ignored = 0;
    for (int last = axis_count - 1; last > 0; last--) {
        ignored += axes->covariance[last][last];
        if (ignored >= IGNORED_VARIANCE * total)
            return last + 1;
    }
    return 1;
}

static bool fit_grid(Index *index, amble_error *error)
{
    Axes *axes = memory_allocate(&index->allocator, 1, sizeof *axes, error);
    if (!axes)
        return false;
    axes_find(axes, index->rows, index->row_count, index->column_count);
    memcpy(index->center, axes->center, sizeof index->center);
    float furthest = 0;
    for (int row = 0; row < index->row_count; row++)
        furthest = maximum(furthest, index_row_cost(index, row, index->center));
    index->cells_per_unit = GRID_DATA / (sqrt((double)furthest) + SMALLEST_RADIUS);
    for (int column = 0; column < index->column_count; column++)
        for (int axis = 0; axis < index->column_count; axis++)
            index->projection[column][axis] = (float)(axes->directions[axis][column] * index->cells_per_unit);
    index->slice_count = groups_of(axes_worth_keeping(axes, index->column_count), SLICE_AXES);
    memory_release(&index->allocator, axes);
    return true;
}

/// Writes each row's cells along the tree's axes.
static void project_rows(Index *index, int16_t *cells)
{
    for (int row = 0; row < index->row_count; row++) {
        float coordinates[INDEX_MAX_COLUMNS];
        index->kernels->project(index, index_row(index, row), coordinates);
        for (int axis = 0; axis < index->column_count; axis++)
            index->extents[axis] = maximum(index->extents[axis], fabsf(coordinates[axis]));
        for (int axis = 0; axis < tree_axis_count(index); axis++)
            *cells++ = grid_cell(coordinates[axis]);
    }
}

/// Adds a tier of empty nodes over that many children.
static bool add_tier(Index *index, int child_count, amble_error *error)
{
    const size_t node_size = sizeof(GridPoints) * index->slice_count * (index->tier_count == 0 ? 1 : 2);
    Tier *tier = &index->tiers[index->tier_count++];
    tier->child_count = child_count;
    tier->nodes = memory_allocate(&index->allocator, groups_of(child_count, BRANCHES), node_size, error);
    return tier->nodes != NULL;
}

static int16_t *cell_of(GridPoints *slices, int child, int axis)
{
    return &GRID_CELL(&slices[axis / SLICE_AXES], child % BRANCHES, axis % SLICE_AXES);
}

static void fill_leaves(Index *index, const int16_t *cells, const OrderedRow *order)
{
    for (int point = 0; point < index->row_count; point++) {
        const int row = order[point].row;
        index->row_of_point[point] = row;
        GridPoints *leaf = node_lows(index, 0, point / BRANCHES);
        for (int axis = 0; axis < tree_axis_count(index); axis++)
            *cell_of(leaf, point, axis) = cells[row * tree_axis_count(index) + axis];
    }
}

static bool build_leaves(Index *index, amble_error *error)
{
    const amble_allocator *allocator = &index->allocator;
    const int axis_count = tree_axis_count(index);
    int16_t *cells = memory_allocate(allocator, index->row_count, sizeof *cells * axis_count, error);
    OrderedRow *order = memory_allocate(allocator, index->row_count, sizeof *order, error);
    index->row_of_point = memory_allocate(allocator, index->row_count, sizeof(int), error);
    const bool has_room = cells && order && index->row_of_point && add_tier(index, index->row_count, error);
    if (has_room) {
        project_rows(index, cells);
        order_rows(order, cells, index->row_count, axis_count);
        fill_leaves(index, cells, order);
    }
    memory_release(allocator, cells);
    memory_release(allocator, order);
    return has_room;
}

/// Writes the box round a node into its parent.
static void enclose(const Index *index, int tier, int node)
{
    for (int axis = 0; axis < tree_axis_count(index); axis++) {
        int low = INT16_MAX;
        int high = INT16_MIN;
        for (int child = 0; child < node_child_count(index, tier, node); child++) {
            low = int_min(low, *cell_of(node_lows(index, tier, node), child, axis));
            high = int_max(high, *cell_of(node_highs(index, tier, node), child, axis));
        }
        *cell_of(node_lows(index, tier + 1, node / BRANCHES), node, axis) = (int16_t)low;
        *cell_of(node_highs(index, tier + 1, node / BRANCHES), node, axis) = (int16_t)high;
    }
}

static bool build(Index *index, const float *rows, amble_error *error)
{
    const size_t row_size = sizeof(float) * index->column_count;
    index->rows = memory_allocate(&index->allocator, index->row_count, row_size, error);
    if (!index->rows)
        return false;
    memcpy(index->rows, rows, index->row_count * row_size);
    if (!fit_grid(index, error) || !build_leaves(index, error))
        return false;
    for (int tier = 0; index->tiers[tier].child_count > BRANCHES; tier++) {
        const int node_count = groups_of(index->tiers[tier].child_count, BRANCHES);
        if (!add_tier(index, node_count, error))
            return false;
        for (int node = 0; node < node_count; node++)
            enclose(index, tier, node);
    }
    return true;
}

Index *index_create(const float *rows, int row_count, int column_count, SimdLevel level,
                    const amble_allocator *allocator, amble_error *error)
{
    static const IndexKernels *const KERNELS[] = {&INDEX_KERNELS_0, &INDEX_KERNELS_128, &INDEX_KERNELS_256};
    if (!rows_are_valid(rows, row_count, column_count, error))
        return NULL;
    Index *index = memory_allocate(allocator, 1, sizeof *index, error);
    if (!index)
        return NULL;
    index->allocator = *allocator;
    index->kernels = KERNELS[level];
    index->row_count = row_count;
    index->column_count = column_count;
    return row_count == 0 || build(index, rows, error) ? index : NULL;
}
