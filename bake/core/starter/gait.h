/// How people walk and run at each speed and in each direction: measured from motion capture, and carried on
/// to a stand and a sprint.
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
    GAIT_LEAN,   ///< The line from the hips to the shoulders, forward of the vertical.
    GAIT_NOD,    ///< The line from the shoulders to the head, forward of its mean.
    GAIT_ARM,    ///< The upper arm, forward of the vertical.
    GAIT_SPREAD, ///< The upper arm, out from its mean.
    GAIT_ELBOW,  ///< Bend.
    // In metres, for the mannequin's legs.
    GAIT_FOOT_AHEAD, ///< The ankle, from the hips' mean path, along the travel.
    GAIT_FOOT_LIFT,  ///< The ankle, from where it is when the foot is flat.
    GAIT_BOB,        ///< These three are the hips, from their mean path.
    GAIT_SWAY,
    GAIT_SURGE,
    GAIT_CURVE_COUNT,
    GAIT_FIRST_LENGTH = GAIT_FOOT_AHEAD
} GaitCurve;

/// The way that a leg travels, seen from the hips.
typedef enum GaitWay {
    WAY_FORWARD,
    WAY_BACKWARD,
    WAY_LEADING,  ///< Sideways, toward its own side.
    WAY_TRAILING, ///< Sideways, after the other leg.
    WAY_COUNT
} GaitWay;

/// A leg's *phase* runs from 0 to 1 through its stance, then from 1 to 2 through its swing.
enum {
    GAIT_SAMPLES = 20, ///< Evenly spaced in phase.
    GAIT_FORWARD_ROWS = 6,
    GAIT_ROW_COUNT = GAIT_FORWARD_ROWS + 2 * (WAY_COUNT - 1)
};

#define GAIT_FLAT_PHASE 0.3f ///< The foot is flat on the ground at any speed.

typedef struct GaitTiming {
    float speed;   ///< Metres a second.
    float cadence; ///< Steps a second.
    float duty;    ///< The fraction of a stride that a foot is down.
    float step;    ///< The fraction of a stride from the other foot's landing to this one's.
} GaitTiming;

/// The mean of the strides near one speed.
typedef struct GaitRow {
    GaitTiming timing;
    int16_t curves[GAIT_CURVE_COUNT][GAIT_SAMPLES]; ///< In tenths of a degree, or millimetres.
} GaitRow;

/// The forward rows from the slowest to the fastest, then a walk and a run for each other way.
extern const GaitRow GAIT_TABLE[GAIT_ROW_COUNT];

/// What sets one stride apart from the mean. Sideways values are toward the side of the stride's foot.
typedef enum GaitTrait {
    // The logarithms of factors.
    TRAIT_STEP_TIME, ///< From the other foot's landing to this one's.
    TRAIT_LIFT,      ///< The height of the foot's swing.
    TRAIT_ARM_SWING,
    // In metres: where the foot is planted.
    TRAIT_REACH,
    TRAIT_WIDTH,
    // In degrees. All but the first are means over the stride.
    TRAIT_TOE_OUT,
    TRAIT_ARM,
    TRAIT_ELBOW,
    TRAIT_LEAN,
    TRAIT_CHEST_YAW,
    TRAIT_NOD,
    TRAIT_COUNT
} GaitTrait;

typedef struct GaitVariation {
    float deviation[TRAIT_COUNT]; ///< The standard deviation from one stride to the same foot's next.
    float asymmetry[TRAIT_COUNT]; ///< Half of a typical person's left side less their right.
} GaitVariation;

/// Of walking, then of running.
extern const GaitVariation GAIT_VARIATIONS[2];

/// How many of a row's units make one degree or one metre.
static inline float gait_unit(GaitCurve curve)
{
    return curve < GAIT_FIRST_LENGTH ? 10.0f : 1000.0f;
}

GaitTiming gait_timing_lerp(GaitTiming from, GaitTiming to, float alpha);

/// How one leg is going. The weights are from 0 to 1, and zero is forward.
typedef struct Gait {
    float speed;
    float backward;
    float sideways; ///< Toward the leg's own side; negative if it trails.
} Gait;

GaitTiming gait_timing(Gait gait);

/// 0 at a walk and 1 at a run.
float gait_running(float speed);

float gait_value(GaitCurve curve, Gait gait, float phase);

/// The phase at which the hips pass over the ankle.
float gait_passing_phase(Gait gait);

/// How much of its way the ankle has gone, from 0 to 1, at a fraction of its swing.
float gait_swing_progress(Gait gait, float fraction);

#endif
