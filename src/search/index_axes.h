/// The principal axes of a table of rows.
#ifndef AMBLE_SEARCH_INDEX_AXES_H
#define AMBLE_SEARCH_INDEX_AXES_H

#include "search/index.h"

typedef struct Axes {
    float center[INDEX_MAX_COLUMNS];
    double directions[INDEX_MAX_COLUMNS][INDEX_MAX_COLUMNS]; ///< Orthonormal, with the widest spread first.
    double covariance[INDEX_MAX_COLUMNS][INDEX_MAX_COLUMNS]; ///< Along them, so nearly diagonal.
} Axes;

/// Fills zeroed axes from a sample of the rows, of which there must be at least one.
void axes_find(Axes *axes, const float *rows, int row_count, int column_count);

#endif
