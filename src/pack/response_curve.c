#include "pack/response_curve.h"

#include "base/error.h"

#include <string.h>

static const float LARGEST = 1e6f;

enum {
    M = PLAYED_BY_MATCHING,
    L = PLAYED_BY_LAYERED,
    D = PLAYED_BY_DISTANCE,
};

// docs/roles.md, which `amble roles` writes, gives the meaning and the units of each.
// clang-format off
const ResponseCurveRow RESPONSE_CURVES[RESPONSES + 1] = {
    [RESPONSE_ACCELERATION] = {"acceleration", 0.01f, 100, .read_by = M | L | D},
    [RESPONSE_BRAKING] = {"braking", 0.01f, 100, .read_by = M | L | D},
    [RESPONSE_FRICTION] = {"friction", 0, 10, .read_by = M | L | D},
    [RESPONSE_CROUCH_ACCELERATION] = {"crouch.acceleration", 0.01f, 100, M | L | D, .borrowed = "acceleration"},
    [RESPONSE_CROUCH_BRAKING] = {"crouch.braking", 0.01f, 100, M | L | D, .borrowed = "braking"},
    [RESPONSE_CROUCH_FRICTION] = {"crouch.friction", 0, 10, M | L | D, .borrowed = "friction"},
    [RESPONSE_ROTATION_MOVEMENT] = {"rotation.movement", 0.1f, 1000, .read_by = L},
    [RESPONSE_ROTATION_VIEW] = {"rotation.view", 0.1f, 1000, .read_by = L},
    [RESPONSE_ROTATION_AIM] = {"rotation.aim", 0.1f, 1000, L, .usual = CURVE_THROUGH({0, 20})},
    [RESPONSE_ROTATE_IN_PLACE] = {"rotation.in_place", 0.1f, 10, L, .usual = CURVE_THROUGH({90, 1.15f}, {270, 3})},
    [RESPONSE_WALK_STRIDE] = {"stride.walk", 0.05f, 3, L,
        .usual = CURVE_THROUGH({0, 0.2f}, {0.39f, 0.55f}, {1, 1}, {1.5f, 1.15f})},
    // A slow run keeps its play rate, because a run in slow motion floats.
    [RESPONSE_RUN_STRIDE] = {"stride.run", 0.05f, 3, L,
        .usual = CURVE_THROUGH({0, 0.2f}, {0.48f, 0.48f}, {1, 1}, {1.5f, 1.25f})},
    [RESPONSE_CROUCH_STRIDE] = {"stride.crouch", 0.05f, 3, L, .borrowed = "stride.walk"},
    [RESPONSE_YAW_OFFSET_FORWARD] = {"yaw_offset.forward", -90, 90, L,
        .usual = CURVE_THROUGH({-180, 0}, {-120, 60}, {-60, -60}, {60, 60}, {120, -60}, {180, 0})},
    [RESPONSE_YAW_OFFSET_BACKWARD] = {"yaw_offset.backward", -90, 90, L, .borrowed = "yaw_offset.forward"},
    [RESPONSE_YAW_OFFSET_LEFT] = {"yaw_offset.left", -90, 90, L,
        .usual = CURVE_THROUGH({-180, 0}, {-135, -45}, {-45, 45}, {0, 0}, {90, 0}, {135, 45}, {180, 0})},
    [RESPONSE_YAW_OFFSET_RIGHT] = {"yaw_offset.right", -90, 90, .read_by = L},
    [RESPONSE_JUMP_RATE] = {"jump.rate", 0.1f, 10, L, .usual = CURVE_THROUGH({0, 1}, {6, 1.3f})},
    [RESPONSE_JUMP_BLEND] = {"jump.blend", 0, 2, L, .usual = CURVE_THROUGH({0.3f, 0}, {1, 1}, {2, 1}, {3.5f, 2})},
    [RESPONSE_FAST_FALL] = {"air.fast_fall", 0, 1, L, .usual = CURVE_THROUGH({0, 0}, {10, 1})},
    [RESPONSE_FLAIL] = {"air.flail", 0, 1, L, .usual = CURVE_THROUGH({5, 0}, {15, 1})},
    [RESPONSE_AIR_LEAN] = {"air.lean", -1, 1, L,
        .usual = CURVE_THROUGH({0, 1}, {12.5f, -0.79f}, {22.5f, -0.93f}, {32.8f, -0.12f}, {40, 0})},
    [RESPONSE_LANDING_REACH] = {"landing.reach", 0.01f, 100, L, .usual = CURVE_THROUGH({0, 0.5f}, {40, 20})},
    [RESPONSE_LANDING_WEIGHT] = {"landing.weight", 0, 1, L, .usual = CURVE_THROUGH({0.5f, 0}, {4, 1})},
    [RESPONSE_LANDING_HEAVINESS] = {"landing.heaviness", 0, 1, L | D, .usual = CURVE_THROUGH({5, 0}, {10, 1})},
};
// clang-format on

const ResponseCurveRow *response_curve_row(const char *name)
{
    for (const ResponseCurveRow *row = RESPONSE_CURVES; row->name; row++)
        if (strcmp(row->name, name) == 0)
            return row;
    return NULL;
}

ResponseCurve pack_response_curve(const amble_pack *pack, Response response)
{
    const ResponseCurveRow *row = &RESPONSE_CURVES[response];
    for (int i = 0; i < pack->response_curve_count; i++) {
        const PackResponseCurve *curve = &pack->response_curves[i];
        if (strcmp(pack_text(pack, curve->name), row->name) == 0)
            return (ResponseCurve){pack->curve_points + curve->points.first, (int)curve->points.count};
    }
    return row->borrowed
               ? pack_response_curve(pack, (Response)(response_curve_row(row->borrowed) - RESPONSE_CURVES))
               : row->usual;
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
