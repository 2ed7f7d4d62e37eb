/// How people walk and run at each speed: measured from motion capture, and carried on to a stand and a
/// sprint.
#ifndef AMBLE_CORE_STARTER_GAIT_H
#define AMBLE_CORE_STARTER_GAIT_H

#include <stdint.h>

/// What one side of the body does while its leg goes through a stride. Sideways values are toward that side.
typedef enum GaitCurve {
    // In degrees.
    GAIT_HIP,         ///< The thigh, forward of the vertical.
    GAIT_KNEE,        ///< Bend.
    GAIT_ANKLE,       ///< Toes toward the shin, from a flat foot under an upright shin.
    GAIT_FOOT_PITCH,  ///< Heel up.
    GAIT_PELVIS_YAW,  ///< That hip back.
    GAIT_PELVIS_ROLL, ///< That hip up.
    GAIT_CHEST_YAW,
    GAIT_CHEST_ROLL,
    GAIT_ARM,   ///< The upper arm, forward of the vertical.
    GAIT_ELBOW, ///< Bend.
    // In metres, for the mannequin's legs.
    GAIT_FOOT_AHEAD, ///< The ankle, from the hips' mean path.
    GAIT_FOOT_LIFT,  ///< The ankle, from where it is when the foot is flat.
    GAIT_BOB,        ///< These three are the hips, from their mean path.
    GAIT_SWAY,
    GAIT_SURGE,
    GAIT_CURVE_COUNT,
    GAIT_FIRST_LENGTH = GAIT_FOOT_AHEAD
} GaitCurve;

/// A leg's *phase* runs from 0 to 1 through its stance, then from 1 to 2 through its swing.
enum {
    GAIT_SAMPLES = 20, ///< Evenly spaced in phase.
    GAIT_ROW_COUNT = 6
};

#define GAIT_FLAT_PHASE 0.3f ///< The foot is flat on the ground at any speed.

typedef struct GaitTiming {
    float speed;   ///< Metres a second.
    float cadence; ///< Steps a second.
    float duty;    ///< The fraction of a stride that a foot is down.
} GaitTiming;

/// The mean of the strides near one speed.
typedef struct GaitRow {
    GaitTiming timing;
    int16_t curves[GAIT_CURVE_COUNT][GAIT_SAMPLES]; ///< In tenths of a degree, or millimetres.
} GaitRow;

/// From the slowest to the fastest.
extern const GaitRow GAIT_TABLE[GAIT_ROW_COUNT];

/// How many of a row's units make one degree or one metre.
static inline float gait_unit(GaitCurve curve)
{
    return curve < GAIT_FIRST_LENGTH ? 10.0f : 1000.0f;
}

GaitTiming gait_timing(float speed);

/// 0 at a walk and 1 at a run.
float gait_running(float speed);

float gait_value(GaitCurve curve, float speed, float phase);

/// The phase at which the hips pass over the ankle.
float gait_passing_phase(float speed);

/// How much of its way the ankle has gone, from 0 to 1, at a fraction of its swing.
float gait_swing_progress(float speed, float fraction);

#endif
