/// Puts rows in an order where those that share a leaf or a node are near each other.
#ifndef AMBLE_SEARCH_INDEX_ORDER_H
#define AMBLE_SEARCH_INDEX_ORDER_H

typedef struct OrderedRow {
    int row;
    float key; ///< Working space.
} OrderedRow;

/// Fills `order` with every row. The result is the same on every platform.
void order_rows(OrderedRow *order, const float *rows, int row_count, int column_count);

#endif
