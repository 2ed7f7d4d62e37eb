#include "search/index_axes.h"

#include "math/scalar.h"

static const int SAMPLE_ROWS = 2048;
static const int SWEEPS =
    6; ///< Rough axes would only slow a search: they are orthonormal after any number of sweeps.

static const float *sample_row(const float *rows, int row_count, int column_count, int sample)
{
    return rows + (int64_t)sample * row_count / int_min(row_count, SAMPLE_ROWS) * column_count;
}

static void measure_spread(Axes *axes, const float *rows, int row_count, int column_count)
{
    const int sample_count = int_min(row_count, SAMPLE_ROWS);
    for (int column = 0; column < column_count; column++) {
        double sum = 0;
        for (int sample = 0; sample < sample_count; sample++)
            sum += sample_row(rows, row_count, column_count, sample)[column];
        axes->center[column] = (float)(sum / sample_count);
    }
    for (int sample = 0; sample < sample_count; sample++) {
        const float *row = sample_row(rows, row_count, column_count, sample);
        for (int i = 0; i < column_count; i++)
            for (int j = 0; j < column_count; j++)
                axes->covariance[i][j] += (double)(row[i] - axes->center[i]) * (row[j] - axes->center[j]);
    }
}

typedef struct PlaneRotation {
    double cosine, sine;
} PlaneRotation;

static void rotate_pair(double *a, double *b, PlaneRotation rotation)
{
    const double rotated_a = rotation.cosine * *a + rotation.sine * *b;
    *b = rotation.cosine * *b - rotation.sine * *a;
    *a = rotated_a;
}

/// Jacobi's rotation: turns two axes in their plane until they are uncorrelated and the first is the wider.
static void decorrelate(Axes *axes, int first, int second, int column_count)
{
    const double cross = axes->covariance[first][second];
    const double lead = (axes->covariance[first][first] - axes->covariance[second][second]) / 2;
    const double sum = fabs(lead) + sqrt(lead * lead + cross * cross);
    const double length = sqrt(sum * sum + cross * cross);
    if (length < 1e-100)
        return;
    const PlaneRotation rotation = lead >= 0 ? (PlaneRotation){sum / length, cross / length}
                                             : (PlaneRotation){cross / length, sum / length};
    for (int i = 0; i < column_count; i++) {
        rotate_pair(&axes->directions[first][i], &axes->directions[second][i], rotation);
        rotate_pair(&axes->covariance[first][i], &axes->covariance[second][i], rotation);
    }
    for (int i = 0; i < column_count; i++)
        rotate_pair(&axes->covariance[i][first], &axes->covariance[i][second], rotation);
}

void axes_find(Axes *axes, const float *rows, int row_count, int column_count)
{
    measure_spread(axes, rows, row_count, column_count);
    for (int axis = 0; axis < column_count; axis++)
        axes->directions[axis][axis] = 1;
    for (int sweep = 0; sweep < SWEEPS; sweep++)
        for (int first = 0; first < column_count; first++)
            for (int second = first + 1; second < column_count; second++)
                decorrelate(axes, first, second, column_count);
}
