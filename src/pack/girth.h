/// The shape of a body's trunk, as the baker measures it from the mesh. Retargeting keeps the arms outside
/// it.
#ifndef AMBLE_PACK_GIRTH_H
#define AMBLE_PACK_GIRTH_H

enum {
    SLICE_COUNT = 16
};

/// An oval round the body at one height.
typedef struct Slice {
    float half_width;
    float back;
    float front;
} Slice;

/// The cross-sections of the trunk and thighs in the rest pose.
typedef struct Girth {
    Slice slices[SLICE_COUNT];
    float bottom;
    float top;
    float
        waist; ///< Between this height and the next, the body passes from moving with the hips to the chest.
    float chest;
    float arm_radius;
} Girth;

#endif
