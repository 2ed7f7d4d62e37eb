/// An FBX animation curve: one number over time, with its tangents and what it does beyond its keys.
#ifndef AMBLE_FORMATS_FBX_CURVE_H
#define AMBLE_FORMATS_FBX_CURVE_H

#include "formats/fbx/document.h"

typedef struct FbxExtrapolation {
    int mode;      ///< The file's letter: 'R' repeats, 'A' repeats with an offset, 'M' mirrors, 'K' keeps the
                   ///< slope, and anything else holds.
    double cycles; ///< After this many it holds. May be infinite.
} FbxExtrapolation;

/// Times in this interface are the file's, in seconds. They are doubles, as capture is often timed from
/// midnight.
typedef struct FbxCurve {
    int key_count;      ///< 1 if its value never changes.
    double start;       ///< The time of its first key.
    double end;         ///< The time of its last key in the file.
    const float *times; ///< The keys' times, from its start.
    const struct FbxKey *keys;
    FbxExtrapolation before;
    FbxExtrapolation after;
} FbxCurve;

typedef struct FbxSpan {
    double start;
    double end;
} FbxSpan;

/// Reads an "AnimationCurve", which may have no keys. The functions below need at least one.
bool fbx_curve_read(Arena *arena, const FbxDocument *document, const FbxObject *object, FbxCurve *curve,
                    amble_error *error);

float fbx_curve_value(const FbxCurve *curve, double time);

/// The time of its last key; or the take's end, if that is later and the curve goes on beyond its keys.
double fbx_curve_end(const FbxCurve *curve, double take_end);

/// Whether a curve of degrees is then between two baked frames that are over a right angle apart; and if so,
/// the times of those frames.
bool fbx_curve_leaps(const FbxCurve *curve, double time, FbxSpan *frames);

#endif
