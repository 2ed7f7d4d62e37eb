#include "core/starter/gait.h"

#include "core/starter/spline.h"

// The capture has no steady strides below 1 m/s, and too few above 4. Toward a stand and toward a sprint, the
// nearest row is stretched by these hand-set gains.
static const GaitTiming STANDING = {0, 1.45f, 0.62f, 0.5f};
static const GaitTiming SPRINTING = {6.5f, 3.95f, 0.2f, 0.5f};
static const struct {
    float standing;
    float sprinting;
} GAINS[GAIT_CURVE_COUNT] = {
    [GAIT_HIP] = {0, 1.6f},
    [GAIT_KNEE] = {0.3f, 1},
    [GAIT_ANKLE] = {0, 1},
    [GAIT_FOOT_PITCH] = {0.25f, 1.3f},
    [GAIT_PELVIS_YAW] = {0, 1.5f},
    [GAIT_PELVIS_ROLL] = {0.6f, 1.2f},
    [GAIT_CHEST_YAW] = {0, 1.2f},
    [GAIT_CHEST_ROLL] = {0.5f, 1},
    [GAIT_LEAN] = {0, 3},
    [GAIT_NOD] = {0, 1},
    [GAIT_SPREAD] = {0, 1},
    [GAIT_ARM] = {0, 1.2f},
    [GAIT_ELBOW] = {0.7f, 1.1f},
    [GAIT_FOOT_AHEAD] = {0, 1.25f},
    [GAIT_FOOT_LIFT] = {0.5f, 1.5f},
    [GAIT_BOB] = {0, 0.8f},
    [GAIT_SWAY] = {1.6f, 0.7f},
    [GAIT_SURGE] = {0, 1},
};

/// A sprinter also carries the foot high for longer, which drives the knee up. Metres, late in the swing.
static const float KNEE_DRIVE = 0.2f;
static const float KNEE_DRIVE_FROM = 1.35f; ///< The leg phase at which the knee drive begins.

static const float RUNNING_FROM = 1.6f; ///< The speed at which a walk starts to become a run, in m/s.
static const float RUNNING_BY = 2.2f;

static const GaitRow *const SLOWEST = &GAIT_TABLE[0];
static const GaitRow *const FASTEST = &GAIT_TABLE[GAIT_FORWARD_ROWS - 1];

/// The first of the two rows to blend for a speed.
static const GaitRow *row_below(float speed)
{
    const GaitRow *row = SLOWEST;
    while (row + 1 < FASTEST && row[1].timing.speed < speed)
        row++;
    return row;
}

GaitTiming gait_timing_lerp(GaitTiming from, GaitTiming to, float alpha)
{
    return (GaitTiming){lerp(from.speed, to.speed, alpha), lerp(from.cadence, to.cadence, alpha),
                        lerp(from.duty, to.duty, alpha), lerp(from.step, to.step, alpha)};
}

static GaitTiming timing_between(GaitTiming slow, GaitTiming fast, float speed)
{
    const float alpha = ramp(speed, slow.speed, fast.speed);
    return gait_timing_lerp(slow, fast, alpha);
}

static GaitTiming forward_timing(float speed)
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

static float slow_gain(GaitCurve curve, float speed, const GaitRow *slowest)
{
    return lerp(GAINS[curve].standing, 1, ramp(speed, 0, slowest->timing.speed));
}

static float forward_value(GaitCurve curve, float speed, float phase)
{
    const GaitRow *row = row_below(speed);
    const float alpha = ramp(speed, row[0].timing.speed, row[1].timing.speed);
    const float sprint = ramp(speed, FASTEST->timing.speed, SPRINTING.speed);
    const float measured = lerp(row_value(row, curve, phase), row_value(row + 1, curve, phase), alpha);
    const float drive =
        curve == GAIT_FOOT_LIFT ? KNEE_DRIVE * square(sine(PI * ramp(phase, KNEE_DRIVE_FROM, 2))) : 0;
    return slow_gain(curve, speed, SLOWEST) *
           lerp(measured, GAINS[curve].sprinting * measured + drive, sprint);
}

/// The walking row of a way other than forward. The running row is the next.
static const GaitRow *way_rows(GaitWay way)
{
    return &GAIT_TABLE[GAIT_FORWARD_ROWS + 2 * (way - WAY_BACKWARD)];
}

static GaitWay side_way(Gait gait)
{
    return gait.sideways > 0 ? WAY_LEADING : WAY_TRAILING;
}

/// A row's timing, carried to another speed as forward timing changes.
static GaitTiming timing_carried(const GaitRow *row, GaitTiming forward)
{
    const GaitTiming alike = forward_timing(row->timing.speed);
    return (GaitTiming){forward.speed, forward.cadence * row->timing.cadence / alike.cadence,
                        forward.duty + row->timing.duty - alike.duty, row->timing.step};
}

static GaitTiming way_timing(GaitWay way, GaitTiming forward)
{
    const GaitRow *rows = way_rows(way);
    return gait_timing_lerp(timing_carried(rows, forward), timing_carried(rows + 1, forward),
                            gait_running(forward.speed));
}

GaitTiming gait_timing(Gait gait)
{
    const GaitTiming forward = forward_timing(gait.speed);
    GaitTiming timing = forward;
    if (gait.backward > 0)
        timing = gait_timing_lerp(timing, way_timing(WAY_BACKWARD, forward), gait.backward);
    if (gait.sideways != 0)
        timing = gait_timing_lerp(timing, way_timing(side_way(gait), forward), fabsf(gait.sideways));
    return timing;
}

static float way_value(GaitWay way, GaitCurve curve, float speed, float phase)
{
    const GaitRow *rows = way_rows(way);
    return slow_gain(curve, speed, rows) *
           lerp(row_value(rows, curve, phase), row_value(rows + 1, curve, phase), gait_running(speed));
}

float gait_value(GaitCurve curve, Gait gait, float phase)
{
    float value = forward_value(curve, gait.speed, phase);
    if (gait.backward > 0)
        value = lerp(value, way_value(WAY_BACKWARD, curve, gait.speed, phase), gait.backward);
    if (gait.sideways != 0)
        value = lerp(value, way_value(side_way(gait), curve, gait.speed, phase), fabsf(gait.sideways));
    return value;
}

float gait_passing_phase(Gait gait)
{
    // A sideways row has its foot's lane in its reach, and the lanes are set apart from this.
    const Gait straight = {maximum(gait.speed, SLOWEST->timing.speed), gait.backward, 0};
    const GaitTiming timing = gait_timing(straight);
    const float stance_travel = straight.speed * 2 * timing.duty / timing.cadence;
    return GAIT_FLAT_PHASE + gait_value(GAIT_FOOT_AHEAD, straight, GAIT_FLAT_PHASE) / stance_travel;
}

float gait_swing_progress(Gait gait, float fraction)
{
    gait.speed = maximum(gait.speed, SLOWEST->timing.speed);
    const GaitTiming timing = gait_timing(gait);
    const float swing_travel = gait.speed * 2 * (1 - timing.duty) / timing.cadence;
    const float from = gait_value(GAIT_FOOT_AHEAD, gait, 1);
    const float now = gait_value(GAIT_FOOT_AHEAD, gait, 1 + fraction) + swing_travel * fraction;
    const float to = gait_value(GAIT_FOOT_AHEAD, gait, 2) + swing_travel;
    return (now - from) / (to - from);
}
