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
    float traits[TRAIT_COUNT];
    int count; ///< How many it is the mean of. The fields below are for a single stride.
    GaitWay way;
    Side side;
    float leg_length; ///< In metres. It tells one actor from another.
    bool follows;     ///< It begins where the one before it in the list ends, and both keep their pace.
} GaitStride;

typedef struct Strides {
    GaitStride *items;
    int count;
} Strides;

/// Appends the take's steady, straight, upright strides, of both feet.
void strides_measure(Arena *arena, const Take *take, Strides *strides);

/// Calls strides_measure on every animation in a scene.
bool strides_measure_scene(Arena *arena, const Scene *scene, Strides *strides, amble_error *error);

/// A curve at a fraction of the stride's time, from 0 to 1.
float stride_value(const GaitStride *stride, GaitCurve curve, float fraction);

/// The root of the mean square difference over the stride's time.
float stride_difference(const GaitStride *a, const GaitStride *b, GaitCurve curve);

#endif
