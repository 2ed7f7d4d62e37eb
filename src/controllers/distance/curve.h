/// Distance curves: how far a clip's root has gone at each time, and the time at which it has gone so far.
#ifndef AMBLE_CONTROLLERS_DISTANCE_CURVE_H
#define AMBLE_CONTROLLERS_DISTANCE_CURVE_H

#include "pack/clip.h"

/// Over the ground, in the root's frame.
typedef struct Ankles {
    Vec3 places[SIDE_COUNT];
} Ankles;

/// Its times are the clip's own. A stop and a pivot lead up to `halt`; a start and a pivot go on from
/// `departure`.
typedef struct DistanceCurve {
    const Clip *clip;
    const float *travel;  ///< For each frame: metres along the ground since the first. It never falls.
    const Ankles *ankles; ///< For each frame. curve_measure leaves it NULL.
    float braking;        ///< The last time before the halt at which it has its first speed.
    float halt;           ///< When it first goes as slowly as it ever does.
    float departure;      ///< When it last does.
    float under_way;      ///< When it has regained its last speed, and has done turning.
    float turned;         ///< When it has done turning.
} DistanceCurve;

/// Measures a root path. `travel` is room for a value for each frame, and must outlive the curve.
DistanceCurve curve_measure(const Clip *clip, const Root *roots, float *travel);

float curve_travel(const DistanceCurve *curve, float time);

/// Match to target: the time that leaves this distance before the halt.
float curve_match(const DistanceCurve *curve, float distance);

/// Advance by distance: the later time at which the root has gone that much further, within limits on the
/// rate.
float curve_advance(const DistanceCurve *curve, float time, float distance, float least_step,
                    float most_step);

float curve_speed(const DistanceCurve *curve, float time);

#endif
