/// Puts rows in an order where those that share a leaf or a node are near each other.
#ifndef AMBLE_SEARCH_INDEX_ORDER_H
#define AMBLE_SEARCH_INDEX_ORDER_H

#include <stdint.h>

typedef struct OrderedRow {
    int row;
    int key; ///< Working space.
} OrderedRow;

/// Fills `order` with every row, given its cells on the grid. The result is the same on every platform.
void order_rows(OrderedRow *order, const int16_t *cells, int row_count, int axis_count);

#endif
