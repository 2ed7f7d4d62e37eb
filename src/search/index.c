#include "search/index_tree.h"

#include "math/scalar.h"

#include <float.h>

/// Costs and box distances are both float sums, each good to a few parts in a million.
static const double ROUNDING_MARGIN = 1.00002;

static void set_best(Search *search, Nearest best)
{
    const double cells_per_unit = search->index->cells_per_unit;
    const double reach =
        (best.cost * ROUNDING_MARGIN - search->cost_off_grid) * cells_per_unit * cells_per_unit;
    search->best = best;
    search->reach = reach < 0 ? -1 : reach < FLT_MAX ? (float)reach : FLT_MAX;
}

void search_offer(Search *search, int row, float cost)
{
    if (!(cost < search->best.cost || (cost == search->best.cost && row < search->best.row)))
        return;
    for (int i = 0; i < search->excluded_count; i++)
        if ((uint32_t)row >= search->excluded[i].first &&
            row - search->excluded[i].first < search->excluded[i].count)
            return;
    set_best(search, (Nearest){row, cost});
}

static void place_on_grid(Search *search, int column)
{
    double place = grid_place(search->index, column, search->query[column]);
    const double beyond = fabs(place) - GRID_QUERY;
    if (beyond > 0) {
        // With a gap g from the grid's edge to a row, (beyond + g)^2 = g^2 + beyond * (beyond + 2 g).
        const double cells_per_unit = search->index->cells_per_unit;
        search->cost_off_grid +=
            beyond * (beyond + 2 * (GRID_QUERY - GRID_DATA)) / (cells_per_unit * cells_per_unit);
        place = place < 0 ? -GRID_QUERY : GRID_QUERY;
    }
    search->cells[column] = (int16_t)((int)(place + (GRID_QUERY + 0.5)) - GRID_QUERY);
}

Nearest index_nearest(const Index *index, const float *query, float cost_to_beat, const Range *excluded,
                      int excluded_count)
{
    const Nearest none = {NO_ROW, cost_to_beat};
    if (index->row_count == 0 || !(cost_to_beat > 0))
        return none;
    Search search = {.index = index, .query = query, .excluded = excluded, .excluded_count = excluded_count};
    for (int column = 0; column < index->column_count; column++) {
        if (!isfinite(query[column]))
            return none;
        place_on_grid(&search, column);
    }
    set_best(&search, none);
    index->kernels->search(&search);
    return search.best;
}

void index_read_row(const Index *index, int row, float *values)
{
    const float *stored = slot_values(index, index->slot_of_row[row]);
    for (int column = 0; column < index->column_count; column++)
        values[column] = stored[column * LEAF_ROWS];
}

float index_row_cost(const Index *index, int row, const float *query)
{
    const float *stored = slot_values(index, index->slot_of_row[row]);
    float cost = 0;
    for (int column = 0; column < index->column_count; column++)
        cost += square(query[column] - stored[column * LEAF_ROWS]);
    return cost;
}

int index_row_count(const Index *index)
{
    return index->row_count;
}

int index_column_count(const Index *index)
{
    return index->column_count;
}
