/// Response curves: small functions that a designer tunes, such as the acceleration at each speed. A
/// manifest gives them by name, and a controller has its own for each that the pack lacks.
#ifndef AMBLE_PACK_RESPONSE_CURVE_H
#define AMBLE_PACK_RESPONSE_CURVE_H

#include "math/scalar.h"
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

/// Packs store the names, never these numbers.
typedef enum Response {
    RESPONSE_ACCELERATION, // The three for each stance are in the order of MovementCurves.
    RESPONSE_BRAKING,
    RESPONSE_FRICTION,
    RESPONSE_CROUCH_ACCELERATION,
    RESPONSE_CROUCH_BRAKING,
    RESPONSE_CROUCH_FRICTION,
    RESPONSE_ROTATION_MOVEMENT,
    RESPONSE_ROTATION_VIEW,
    RESPONSE_ROTATION_AIM,
    RESPONSE_ROTATE_IN_PLACE,
    RESPONSE_WALK_STRIDE,
    RESPONSE_RUN_STRIDE,
    RESPONSE_CROUCH_STRIDE,
    RESPONSE_YAW_OFFSET_FORWARD,
    RESPONSE_YAW_OFFSET_BACKWARD,
    RESPONSE_YAW_OFFSET_LEFT,
    RESPONSE_YAW_OFFSET_RIGHT,
    RESPONSE_JUMP_RATE,
    RESPONSE_JUMP_BLEND,
    RESPONSE_FAST_FALL,
    RESPONSE_FLAIL,
    RESPONSE_AIR_LEAN,
    RESPONSE_LANDING_REACH,
    RESPONSE_LANDING_WEIGHT,
    RESPONSE_LANDING_HEAVINESS,
    RESPONSES
} Response;

/// Linear between its points, which are in order of x, and constant beyond them.
typedef struct ResponseCurve {
    const CurvePoint *points;
    int count; ///< 0 if there is no curve.
} ResponseCurve;

/// A curve through points that are written out, as in CURVE_THROUGH({0, 1}, {2, 0.5f}).
#define CURVE_THROUGH(...)                                                                                 \
    {                                                                                                      \
        (const CurvePoint[]){__VA_ARGS__}, (int)(sizeof((CurvePoint[]){__VA_ARGS__}) / sizeof(CurvePoint)) \
    }

/// A response curve that some controller reads, and the range of its values.
typedef struct ResponseCurveRow {
    const char *name; ///< The table ends with a row that has none.
    float low;
    float high;
    uint32_t read_by;     ///< PLAYED_BY_ bits.
    ResponseCurve usual;  ///< The default. A row with none leaves that to the controller, or to the next.
    const char *borrowed; ///< The curve that serves if the pack lacks this one, or NULL.
} ResponseCurveRow;

extern const ResponseCurveRow RESPONSE_CURVES[RESPONSES + 1];

/// The row with that name, or NULL.
const ResponseCurveRow *response_curve_row(const char *name);

/// The pack's curve, else the one that its row borrows, else the default. It compares names, so keep it.
ResponseCurve pack_response_curve(const amble_pack *pack, Response response);

/// The curve must have a point.
static inline float response_at(ResponseCurve curve, float x)
{
    const CurvePoint *points = curve.points;
    if (curve.count == 1)
        return points[0].y;
    int next = 1;
    while (next < curve.count - 1 && x > points[next].x)
        next++;
    return lerp(points[next - 1].y, points[next].y, ramp(x, points[next - 1].x, points[next].x));
}

bool response_curves_validate(const amble_pack *pack, amble_error *error);

#endif
