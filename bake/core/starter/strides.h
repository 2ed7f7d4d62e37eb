/// Measuring the strides of any humanoid, from the positions of its joints alone. The gait table is made this
/// way, and the mannequin is checked against capture the same way.
#ifndef AMBLE_CORE_STARTER_STRIDES_H
#define AMBLE_CORE_STARTER_STRIDES_H

#include "core/rig/rig.h"
#include "core/starter/gait.h"

/// From one landing of a foot to its next, or the mean of many such.
typedef struct GaitStride {
    GaitTiming timing;
    float curves[GAIT_CURVE_COUNT][GAIT_SAMPLES]; ///< In degrees or metres.
    int count;                                    ///< How many it is the mean of.
} GaitStride;

typedef struct Strides {
    GaitStride *items;
    int count;
} Strides;

/// The strides that make up one row of the table.
typedef struct GaitBand {
    float slowest;
    float fastest;
    bool running; ///< A foot is down for less than half of the stride.
} GaitBand;

extern const GaitBand GAIT_BANDS[GAIT_ROW_COUNT];

/// The rows around 1.3 and 3 m/s, and the roles of the clips that are held to them.
typedef struct GaitCheck {
    int row;
    const char *role;
} GaitCheck;

extern const GaitCheck GAIT_CHECKS[2];

/// Appends the take's steady, straight, upright, forward strides, of both feet.
void strides_measure(Arena *arena, const Take *take, Strides *strides);

/// Calls strides_measure on every animation in a scene.
bool strides_measure_scene(Arena *arena, const Scene *scene, Strides *strides, amble_error *error);

/// The mean of the strides in a band. Its count is 0 if the band holds none.
GaitStride strides_mean(const Strides *strides, GaitBand band);

/// A curve at a fraction of the stride's time, from 0 to 1.
float stride_value(const GaitStride *stride, GaitCurve curve, float fraction);

/// The root of the mean square difference over the stride's time.
float stride_difference(const GaitStride *a, const GaitStride *b, GaitCurve curve);

#endif
