#include "search/index_order.h"

#include "base/random.h"
#include "math/scalar.h"
#include "search/index_tree.h"

enum {
    SAMPLE_ROWS = 64 ///< Enough to tell which way a set of rows spreads.
};

typedef struct Table {
    const float *rows;
    int column_count;
    Random random;
} Table;

static const float *row_values(const Table *table, int row)
{
    return table->rows + (size_t)row * table->column_count;
}

static int widest_column(const Table *table, const OrderedRow *order, int count)
{
    const int sample_count = int_min(count, SAMPLE_ROWS);
    const float *origin = row_values(table, order[0].row);
    float sums[INDEX_MAX_COLUMNS] = {0};
    float squares[INDEX_MAX_COLUMNS] = {0};
    for (int i = 0; i < sample_count; i++) {
        const float *values = row_values(table, order[i * count / sample_count].row);
        for (int column = 0; column < table->column_count; column++) {
            sums[column] += values[column] - origin[column];
            squares[column] += square(values[column] - origin[column]);
        }
    }
    int widest = 0;
    for (int column = 0; column < table->column_count; column++) {
        squares[column] -= square(sums[column]) / (float)sample_count;
        if (squares[column] > squares[widest])
            widest = column;
    }
    return widest;
}

/// Hoare's selection: afterwards no key before `split` is greater than any from there on.
static void split_by_key(OrderedRow *order, int count, int split, Random *random)
{
    int low = 0;
    int high = count - 1;
    while (low < high) {
        const float pivot = order[low + random_below(random, high - low + 1)].key;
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

/// Near the middle, at a place where one whole subtree ends and another begins.
static int split_place(int count)
{
    int subtree_rows = LEAF_ROWS;
    while (subtree_rows * NODE_CHILDREN < count)
        subtree_rows *= NODE_CHILDREN;
    const int subtree_count = (count + subtree_rows - 1) / subtree_rows;
    return subtree_count / 2 * subtree_rows;
}

static void order_part(Table *table, OrderedRow *order, int count)
{
    if (count <= LEAF_ROWS)
        return;
    const int column = widest_column(table, order, count);
    for (int i = 0; i < count; i++)
        order[i].key = row_values(table, order[i].row)[column];
    const int split = split_place(count);
    split_by_key(order, count, split, &table->random);
    order_part(table, order, split);
    order_part(table, order + split, count - split);
}

void order_rows(OrderedRow *order, const float *rows, int row_count, int column_count)
{
    Table table = {.rows = rows, .column_count = column_count};
    for (int row = 0; row < row_count; row++)
        order[row].row = row;
    order_part(&table, order, row_count);
}
