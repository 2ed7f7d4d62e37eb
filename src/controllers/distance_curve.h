/// Distance curves: how far a clip's root has gone at each time, and the time at which it has gone so far.
#ifndef AMBLE_CONTROLLERS_DISTANCE_CURVE_H
#define AMBLE_CONTROLLERS_DISTANCE_CURVE_H

#include "pack/clip.h"

/// The ankles' horizontal positions, in the root's frame.
typedef struct Ankles {
    Vec3 positions[SIDE_COUNT];
} Ankles;

/// Times are in the clip's own seconds. A stop and a pivot lead up to `stop_time`; a start and a pivot go on
/// from `start_time`.
typedef struct DistanceCurve {
    const Clip *clip;
    const float *travel;   ///< For each frame: metres along the ground since the first. It never falls.
    const Ankles *ankles;  ///< For each frame. curve_measure leaves it NULL.
    float braking_time;    ///< When it begins to slow down for the stop.
    float stop_time;       ///< When it first reaches its lowest speed.
    float start_time;      ///< When it leaves its lowest speed.
    float full_speed_time; ///< When it has reached its final speed, and has finished turning.
    float turn_end_time;   ///< When it has finished turning.
} DistanceCurve;

/// Measures a root path. `travel` is room for a value for each frame, and must outlive the curve.
DistanceCurve curve_measure(const Clip *clip, const Root *roots, float *travel);

float curve_travel(const DistanceCurve *curve, float time);

/// Distance match to target: the time that leaves this many metres before the stop.
float curve_match(const DistanceCurve *curve, float distance);

/// Advance by distance: the later time at which the root has gone that many metres further. The time advances
/// by `least_step` to `most_step` seconds.
float curve_advance(const DistanceCurve *curve, float time, float distance, float least_step,
                    float most_step);

float curve_speed(const DistanceCurve *curve, float time);

#endif
