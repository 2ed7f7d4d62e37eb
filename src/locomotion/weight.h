/// Weight: one model of the body's mass, which every controller shares. None of it moves the capsule.
///
///     terrain.h    looks at the ground ahead, counts stairs, and times a landing
///     mass.h       the centre of mass, which follows the capsule more gently than that moves
///     balance.h    how far the feet brace and the body sinks to give the mass its acceleration
///
/// The modifiers in lean/, posture/, flight/ and feet/ then pose the body.
#ifndef AMBLE_LOCOMOTION_WEIGHT_H
#define AMBLE_LOCOMOTION_WEIGHT_H

#include "module/module.h"

/// The table in weight.c gives each field's unit and meaning.
typedef struct WeightSettings {
    float amount;
    float lag;
    float brace;
    float landing;
    float turn_speed;
    float twist_limit;
    float variation;
} WeightSettings;

extern const Module WEIGHT_MODEL; ///< Holds the settings.

/// Balance goes by the Earth's gravity, in m/s^2, as the clips did. A game's own only shapes its jumps.
#define EARTH_GRAVITY 9.81f

/// The height of a standing body's centre of mass.
static inline float mass_height(const RigMetrics *metrics)
{
    const float above_hips = 1.05f;
    return above_hips * metrics->hips_height;
}

#endif
