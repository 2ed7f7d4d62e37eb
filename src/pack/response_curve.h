/// Response curves: small functions that a designer tunes, such as the acceleration at each speed. A
/// manifest gives them by name, and a controller has its own for each that the pack lacks.
#ifndef AMBLE_PACK_RESPONSE_CURVE_H
#define AMBLE_PACK_RESPONSE_CURVE_H

#include "pack/pack.h"

enum {
    MAX_CURVE_POINTS = 64
};

struct CurvePoint {
    float x;
    float y;
};

struct PackResponseCurve {
    uint32_t name;
    Range points; ///< At least one, in order of x.
};

/// A response curve that some controller reads, and the range of its values.
typedef struct ResponseCurveRow {
    const char *name; ///< The table ends with a row that has none.
    float low;
    float high;
} ResponseCurveRow;

extern const ResponseCurveRow RESPONSE_CURVES[];

/// The row with that name, or NULL.
const ResponseCurveRow *response_curve_row(const char *name);

bool response_curves_validate(const amble_pack *pack, amble_error *error);

#endif
