#include "core/starter/gait.h"

#include "core/starter/spline.h"

// The capture has no steady strides below 1 m/s, and too few above 4. Toward a stand and toward a sprint, the
// nearest row is stretched by these hand-set gains.
static const GaitTiming STANDING = {0, 1.45f, 0.62f};
static const GaitTiming SPRINTING = {6.5f, 3.95f, 0.2f};
static const struct {
    float standing;
    float sprinting;
} GAINS[GAIT_CURVE_COUNT] = {
    [GAIT_HIP] = {0, 1.6f},         [GAIT_KNEE] = {0.3f, 1},
    [GAIT_ANKLE] = {0, 1},          [GAIT_FOOT_PITCH] = {0.25f, 1.3f},
    [GAIT_PELVIS_YAW] = {0, 1.5f},  [GAIT_PELVIS_ROLL] = {0.6f, 1.2f},
    [GAIT_CHEST_YAW] = {0, 1.2f},   [GAIT_CHEST_ROLL] = {0.5f, 1},
    [GAIT_ARM] = {0, 1.7f},         [GAIT_ELBOW] = {0.7f, 1.1f},
    [GAIT_FOOT_AHEAD] = {0, 1.25f}, [GAIT_FOOT_LIFT] = {0.5f, 1.65f},
    [GAIT_BOB] = {0, 0.8f},         [GAIT_SWAY] = {1.6f, 0.7f},
    [GAIT_SURGE] = {0, 1},
};

/// A sprinter also carries the foot high for longer, which drives the knee up. Metres, late in the swing.
static const float KNEE_DRIVE = 0.2f;
static const float KNEE_DRIVE_FROM = 1.35f; ///< The leg phase at which the knee drive begins.

static const float RUNNING_FROM = 1.6f; ///< The speed at which a walk starts to become a run, in m/s.
static const float RUNNING_BY = 2.2f;

static const GaitRow *const SLOWEST = &GAIT_TABLE[0];
static const GaitRow *const FASTEST = &GAIT_TABLE[GAIT_ROW_COUNT - 1];

/// The first of the two rows to blend for a speed.
static const GaitRow *row_below(float speed)
{
    const GaitRow *row = SLOWEST;
    while (row + 1 < FASTEST && row[1].timing.speed < speed)
        row++;
    return row;
}

static GaitTiming timing_between(GaitTiming slow, GaitTiming fast, float speed)
{
    const float alpha = ramp(speed, slow.speed, fast.speed);
    return (GaitTiming){speed, lerp(slow.cadence, fast.cadence, alpha), lerp(slow.duty, fast.duty, alpha)};
}

GaitTiming gait_timing(float speed)
{
    if (speed < SLOWEST->timing.speed)
        return timing_between(STANDING, SLOWEST->timing, speed);
    if (speed > FASTEST->timing.speed)
        return timing_between(FASTEST->timing, SPRINTING, speed);
    const GaitRow *row = row_below(speed);
    return timing_between(row[0].timing, row[1].timing, speed);
}

float gait_running(float speed)
{
    return smoothstep(ramp(speed, RUNNING_FROM, RUNNING_BY));
}

static float row_value(const GaitRow *row, GaitCurve curve, float phase)
{
    const float position = phase * GAIT_SAMPLES / 2;
    const int index = (int)position;
    float near[4];
    for (int i = 0; i < 4; i++)
        near[i] = row->curves[curve][(index + i - 1 + GAIT_SAMPLES) % GAIT_SAMPLES];
    return catmull_rom(near[0], near[1], near[2], near[3], position - (float)index) / gait_unit(curve);
}

float gait_value(GaitCurve curve, float speed, float phase)
{
    const GaitRow *row = row_below(speed);
    const float alpha = ramp(speed, row[0].timing.speed, row[1].timing.speed);
    const float slow_gain = lerp(GAINS[curve].standing, 1, ramp(speed, 0, SLOWEST->timing.speed));
    const float sprint = ramp(speed, FASTEST->timing.speed, SPRINTING.speed);
    const float measured = lerp(row_value(row, curve, phase), row_value(row + 1, curve, phase), alpha);
    const float drive =
        curve == GAIT_FOOT_LIFT ? KNEE_DRIVE * square(sine(PI * ramp(phase, KNEE_DRIVE_FROM, 2))) : 0;
    return slow_gain * lerp(measured, GAINS[curve].sprinting * measured + drive, sprint);
}

float gait_passing_phase(float speed)
{
    const float measured = maximum(speed, SLOWEST->timing.speed);
    const GaitTiming timing = gait_timing(measured);
    const float stance_travel = measured * 2 * timing.duty / timing.cadence;
    return GAIT_FLAT_PHASE + gait_value(GAIT_FOOT_AHEAD, measured, GAIT_FLAT_PHASE) / stance_travel;
}

float gait_swing_progress(float speed, float fraction)
{
    const float measured = maximum(speed, SLOWEST->timing.speed);
    const GaitTiming timing = gait_timing(measured);
    const float swing_travel = measured * 2 * (1 - timing.duty) / timing.cadence;
    const float from = gait_value(GAIT_FOOT_AHEAD, measured, 1);
    const float now = gait_value(GAIT_FOOT_AHEAD, measured, 1 + fraction) + swing_travel * fraction;
    const float to = gait_value(GAIT_FOOT_AHEAD, measured, 2) + swing_travel;
    return (now - from) / (to - from);
}
