#include "search/index_order.h"

#include "base/random.h"
#include "math/scalar.h"
#include "search/index_tree.h"

enum {
    REFINEMENTS = 2,
    SAMPLE_ROWS = 64 ///< Enough to tell which way a set of rows spreads.
};

typedef struct Table {
    const int16_t *cells;
    int axis_count;
    Random random;
} Table;

static const int16_t *row_cells(const Table *table, int row)
{
    return table->cells + (size_t)row * table->axis_count;
}

/// By the mean distance from the mean, which a few stray rows sway less than they do the variance.
static int widest_axis(const Table *table, const OrderedRow *order, int count)
{
    const int sample_count = int_min(count, SAMPLE_ROWS);
    const int16_t *samples[SAMPLE_ROWS];
    int sums[INDEX_MAX_COLUMNS] = {0};
    for (int i = 0; i < sample_count; i++) {
        samples[i] = row_cells(table, order[i * count / sample_count].row);
        for (int axis = 0; axis < table->axis_count; axis++)
            sums[axis] += samples[i][axis];
    }
    int spreads[INDEX_MAX_COLUMNS] = {0};
    for (int i = 0; i < sample_count; i++) {
        for (int axis = 0; axis < table->axis_count; axis++) {
            const int deviation = samples[i][axis] * (int16_t)sample_count - sums[axis];
            spreads[axis] += int_max(deviation, -deviation);
        }
    }
    int widest = 0;
    for (int axis = 1; axis < table->axis_count; axis++)
        widest = spreads[axis] > spreads[widest] ? axis : widest;
    return widest;
}

/// Hoare's selection: afterwards no key before `split` is greater than any from there on.
static void split_by_key(OrderedRow *order, int count, int split, Random *random)
{
    int low = 0;
    int high = count - 1;
    while (low < high) {
        const int pivot = order[low + random_below(random, high - low + 1)].key;
        int left = low;
        int right = high;
        while (left <= right) {
            while (order[left].key < pivot)
                left++;
            while (order[right].key > pivot)
                right--;
            if (left <= right) {
                const OrderedRow held = order[left];
                order[left++] = order[right];
                order[right--] = held;
            }
        }
        if (right < split)
            low = left;
        if (split < left)
            high = right;
    }
}

/// Near the middle, where one whole subtree ends and another begins.
static int split_index(int count)
{
    int subtree_rows = BRANCHES;
    while (subtree_rows * BRANCHES < count)
        subtree_rows *= BRANCHES;
    const int subtree_count = (count + subtree_rows - 1) / subtree_rows;
    return subtree_count / 2 * subtree_rows;
}

/// Splits again, square to the line between the means of the two parts: a step of k-means. It makes rounder
/// leaves, but would make the boxes of larger nodes overlap.
static void refine_split(Table *table, OrderedRow *order, int count, int split)
{
    int sums[2][INDEX_MAX_COLUMNS] = {{0}};
    for (int i = 0; i < count; i++)
        for (int axis = 0; axis < table->axis_count; axis++)
            sums[i >= split][axis] += row_cells(table, order[i].row)[axis];
    int16_t line[INDEX_MAX_COLUMNS];
    for (int axis = 0; axis < table->axis_count; axis++)
        line[axis] = (int16_t)(sums[1][axis] / (count - split) - sums[0][axis] / split);
    for (int i = 0; i < count; i++) {
        int key = 0;
        for (int axis = 0; axis < table->axis_count; axis++)
            key += line[axis] * row_cells(table, order[i].row)[axis];
        order[i].key = key;
    }
    split_by_key(order, count, split, &table->random);
}

static void order_part(Table *table, OrderedRow *order, int count)
{
    if (count <= BRANCHES)
        return;
    const int axis = widest_axis(table, order, count);
    for (int i = 0; i < count; i++)
        order[i].key = row_cells(table, order[i].row)[axis];
    const int split = split_index(count);
    split_by_key(order, count, split, &table->random);
    for (int step = 0; step < REFINEMENTS && count <= BRANCHES * BRANCHES; step++)
        refine_split(table, order, count, split);
    order_part(table, order, split);
    order_part(table, order + split, count - split);
}

void order_rows(OrderedRow *order, const int16_t *cells, int row_count, int axis_count)
{
    Table table = {.cells = cells, .axis_count = axis_count};
    for (int row = 0; row < row_count; row++)
        order[row].row = row;
    order_part(&table, order, row_count);
}
