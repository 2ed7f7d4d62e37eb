/// The means of measured strides, and how they vary: the figures of the gait table.
#ifndef AMBLE_CORE_STARTER_STRIDE_STATISTICS_H
#define AMBLE_CORE_STARTER_STRIDE_STATISTICS_H

#include "core/starter/strides.h"

/// The strides that make up one row of the table.
typedef struct GaitBand {
    float slowest;
    float fastest;
    bool running; ///< A foot is down for less than half of the stride.
    GaitWay way;
} GaitBand;

extern const GaitBand GAIT_BANDS[GAIT_ROW_COUNT];

/// The bands of GAIT_VARIATIONS.
extern const GaitBand VARIATION_BANDS[2];

/// A row of the table, and the role of the clip that is held to it.
typedef struct GaitCheck {
    int row;
    const char *role;
} GaitCheck;

/// The walk and the run, forward and then backward.
extern const GaitCheck GAIT_CHECKS[4];

/// The mean of the strides in a band, in which one actor's long takes do not drown out the others. Its count
/// is 0 if the band holds none.
GaitStride strides_mean(const Strides *strides, GaitBand band);

/// All zeros if the band has too few strides.
GaitVariation strides_variation(const Strides *strides, GaitBand band);

#endif
