/// The joints that turn a character's eyes, and how far.
#ifndef AMBLE_PACK_EYES_H
#define AMBLE_PACK_EYES_H

#include "math/scalar.h"
#include "pack/humanoid.h"

typedef enum EyeDirection {
    EYE_INWARD,
    EYE_OUTWARD,
    EYE_DOWN,
    EYE_UP,
    EYE_DIRECTIONS
} EyeDirection;

/// A joint turns in proportion to the gaze until it is at the end of its range, as in VRM's range maps. A
/// large, flat eye turns far less than its gaze. Both are in radians, from 0 to pi.
typedef struct EyeRange {
    float gaze;
    float turn;
} EyeRange;

/// A pack has none, or the left and then the right. Each is below the head.
typedef struct Eye {
    int32_t joint;
    EyeRange ranges[EYE_DIRECTIONS];
} Eye;

/// An eye that follows its gaze exactly, as far as a person's does with ease.
Eye eye_of_person(int joint);

bool eyes_validate(const amble_pack *pack, amble_error *error);

#endif
