/// A host engine's axes and units. They differ from Amble's by a signed permutation and a scale.
#ifndef AMBLE_WORLD_AXES_H
#define AMBLE_WORLD_AXES_H

#include <amble/axes.h>

/// One way between the two. Coordinate i of the result is signs[i] times coordinate sources[i].
typedef struct AxisMap {
    int sources[3];
    float signs[3];
    float handedness; ///< -1 if it mirrors, and otherwise 1.
    /// A length is multiplied by the first and divided by the second. One is 1, so there is one rounding.
    double length_ratio[2];
    double angle_scale;
} AxisMap;

struct amble_axes {
    amble_allocator allocator;
    AxisMap to_amble;
    AxisMap to_host;
    int host_up; ///< From 0 to 2.
    float pitch_sign;
    amble_collision host;
    amble_collision wrapped; ///< Its `size` is 0 if there is no host's to wrap.
};

/// Callbacks that put Amble's queries to `axes->host`. Each that the host lacks is NULL.
amble_collision axes_callbacks(amble_axes *axes);

#endif
