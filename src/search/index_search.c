// Searches an Index: quantizes the query to the grid of index_tree.h, and keeps the best row that is found.
#include "search/index_tree.h"

#include "math/scalar.h"

#include <float.h>

/// More than the relative error of any float sum here: a cost, a squared distance or a projection.
static const double RELATIVE_ERROR = 5e-5;

/// Half a cell for a row and half for the query, and a little for the float that is rounded.
static const double CELL_ERROR = 1.01;

/// A query q beyond the grid is scaled to s q. For any row x, with |x| at most GRID_DATA:
///     |s q - x|^2 = s |q - x|^2 - s (1 - s) |q|^2 + (1 - s) |x|^2
static double scaled_radius(const Search *search, double radius)
{
    const double s = search->query_scale;
    const double furthest_row = GRID_DATA * (1 + RELATIVE_ERROR);
    const double squared = s * (radius * radius - (1 - s) * search->length * search->length) +
                           (1 - s) * furthest_row * furthest_row;
    return squared > 0 ? sqrt(squared) : 0;
}

/// Takes a new best row, and tightens the bound that prunes the tree.
static void set_best(Search *search, Nearest best)
{
    const Index *index = search->index;
    const double exact = sqrt((double)best.cost) * index->cells_per_unit;
    const double projected = exact + RELATIVE_ERROR * (exact + search->length + GRID_DATA);
    const double rounded = scaled_radius(search, projected) + CELL_ERROR * sqrt(tree_axis_count(index));
    const double squared_bound = rounded * rounded * (1 + RELATIVE_ERROR) - search->squared_residual;
    search->best = best;
    search->squared_bound = squared_bound < FLT_MAX ? (float)squared_bound : FLT_MAX;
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

static void project_query(Search *search)
{
    const Index *index = search->index;
    float coordinates[INDEX_MAX_COLUMNS];
    index->kernels->project(index, search->query, coordinates);
    double squared_length = 0;
    for (int axis = 0; axis < index->column_count; axis++)
        squared_length += (double)coordinates[axis] * coordinates[axis];
    search->length = sqrt(squared_length);
    search->query_scale = search->length > GRID_QUERY ? GRID_QUERY / search->length : 1;
    for (int axis = 0; axis < index->column_count; axis++) {
        const float coordinate = (float)(coordinates[axis] * search->query_scale);
        if (axis < tree_axis_count(index))
            search->cells[axis] = grid_cell(coordinate);
        else
            search->squared_residual += square(maximum(fabsf(coordinate) - index->extents[axis], 0));
    }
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
    project_query(&search);
    set_best(&search, none);
    index->kernels->search(&search);
    return search.best;
}

float index_row_cost(const Index *index, int row, const float *query)
{
    const float *values = index_row(index, row);
    float cost = 0;
    for (int column = 0; column < index->column_count; column++)
        cost += square(query[column] - values[column]);
    return cost;
}
