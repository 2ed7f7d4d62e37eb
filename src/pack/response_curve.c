#include "pack/response_curve.h"

#include "base/error.h"

#include <string.h>

static const float LARGEST = 1e6f;

const ResponseCurveRow RESPONSE_CURVES[] = {
    {0},
};

const ResponseCurveRow *response_curve_row(const char *name)
{
    for (const ResponseCurveRow *row = RESPONSE_CURVES; row->name; row++)
        if (strcmp(row->name, name) == 0)
            return row;
    return NULL;
}

/// A curve that this release does not know is from a later one, and is never read.
static bool curve_is_valid(const amble_pack *pack, const PackResponseCurve *curve)
{
    if (curve->name >= (uint32_t)pack->string_size || curve->points.count == 0 ||
        curve->points.count > MAX_CURVE_POINTS ||
        (uint64_t)curve->points.first + curve->points.count > (uint64_t)pack->curve_point_count)
        return false;
    const ResponseCurveRow *row = response_curve_row(pack_text(pack, curve->name));
    const CurvePoint *points = pack->curve_points + curve->points.first;
    bool valid = true;
    for (uint32_t i = 0; row && i < curve->points.count; i++)
        valid &= fabsf(points[i].x) <= LARGEST && (i == 0 || points[i].x > points[i - 1].x) &&
                 points[i].y >= row->low && points[i].y <= row->high;
    return valid;
}

bool response_curves_validate(const amble_pack *pack, amble_error *error)
{
    for (int i = 0; i < pack->response_curve_count; i++)
        if (!curve_is_valid(pack, &pack->response_curves[i]))
            return FAIL(error, "response curve %d is impossible", i);
    return true;
}
