#include "search/index_tree.h"

#include "math/scalar.h"

#include <float.h>
#include <string.h>

/// More than the relative error of any float sum here: a cost, a squared distance or a projection.
static const double ROUNDING = 5e-5;

/// Half a cell for a row and half for the query, and a little for the float that is rounded.
static const double CELL_ERROR = 1.01;

static void set_best(Search *search, Nearest best)
{
    const double radius =
        sqrt((double)best.cost) * search->index->cells_per_unit * (1 + ROUNDING) + search->slack;
    const double reach = radius * radius - search->unseen;
    search->best = best;
    search->reach = reach < 0 ? -1 : reach < FLT_MAX ? (float)reach : FLT_MAX;
}

void search_try_row(Search *search, int row)
{
    for (int i = 0; i < search->excluded_count; i++) {
        const Range range = search->excluded[i];
        if ((uint32_t)row >= range.first && row - range.first < range.count)
            return;
    }
    const float cost = index_row_cost(search->index, row, search->query);
    if (cost < search->best.cost || (cost == search->best.cost && row < search->best.row))
        set_best(search, (Nearest){row, cost});
}

/// Along an axis that the tree lacks, or past the edge of the grid, the query is some way beyond every row.
/// With a gap g from that edge to a row, (beyond + g)^2 = g^2 + beyond * (beyond + 2 g).
static void place_on_grid(Search *search)
{
    const Index *index = search->index;
    float places[INDEX_MAX_COLUMNS];
    index->kernels->project(index, search->query, places);
    double squared_length = 0;
    for (int axis = 0; axis < index->column_count; axis++) {
        const float edge = axis < tree_axis_count(index) ? GRID_QUERY : index->extents[axis];
        const float within = clamp(places[axis], -edge, edge);
        const double beyond = fabs((double)places[axis] - within);
        search->unseen += beyond * (beyond + 2 * (edge - index->extents[axis]));
        search->cells[axis] = grid_cell(within);
        squared_length += (double)places[axis] * places[axis];
    }
    search->slack = CELL_ERROR * sqrt(tree_axis_count(index)) + ROUNDING * (sqrt(squared_length) + GRID_DATA);
}

Nearest index_nearest(const Index *index, const float *query, float cost_to_beat, const Range *excluded,
                      int excluded_count)
{
    const Nearest none = {NO_ROW, cost_to_beat};
    if (index->row_count == 0 || !(cost_to_beat > 0))
        return none;
    for (int column = 0; column < index->column_count; column++)
        if (!(fabsf(query[column]) < 100 * INDEX_MAX_VALUE)) // Every cost would overflow.
            return none;
    Search search = {.index = index, .query = query, .excluded = excluded, .excluded_count = excluded_count};
    place_on_grid(&search);
    set_best(&search, none);
    index->kernels->search(&search);
    return search.best;
}

void index_read_row(const Index *index, int row, float *values)
{
    memcpy(values, &index->rows[row * index->column_count], sizeof(float) * index->column_count);
}

float index_row_cost(const Index *index, int row, const float *query)
{
    const float *values = &index->rows[row * index->column_count];
    float cost = 0;
    for (int column = 0; column < index->column_count; column++)
        cost += square(query[column] - values[column]);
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
