#include "core/starter/gait_arms.h"

#include "core/starter/keyed.h"

// A mean over many strides flattens their peaks, which reads as stiff from a game's camera.
static const float WALKING_GAIN = 1.15f;
static const float RUNNING_GAIN = 1.6f;
static const float DRIVING_GAIN = 0.6f; ///< The swing grows by this fraction in a hard start.
static const float CROUCH_CALM = 0.5f;  ///< How much of the swing a crouch takes away.

// In degrees.
static const float STANDING_ELBOW = 13; ///< The bend that a control pose's zero has already.
static const float DRIVING_ELBOW = -24; ///< A runner's elbows stay open until the body is up to speed.
static const float TRAIL = 7;           ///< How far a hard push leaves the arms behind.

static const float SMOOTHING = 0.1f;        ///< Seconds to either side.
static const float WRIST_LAG = 0.03f;       ///< Seconds by which the hand trails the swing.
static const float SPREAD_PER_TWIST = 0.1f; ///< Keeps the hands clear of hips that turn under them.
static const float HUNCH_PER_SWING = 0.16f;
static const float TWIST_PER_SWING = 0.45f; ///< A runner's forward hand crosses toward the breastbone.
/// The fraction of the swing that goes on through the hardest braking or cornering.
static const float KEPT_SWING = 0.35f;

static const Arm TURNING_ARM = {.spread = 4, .elbow = 14}; ///< In place.
/// Its swing and elbow are for when the legs have stopped running, or not yet begun.
static const Arm RUNNING_ARM = {.swing = -12, .spread = 9, .twist = 9, .elbow = 58, .grip = 0.6f};

// The arms that balance a hard change of pace, after those of the captured runners.
static const Arm BRAKING_ARM = {
    .swing = -22, .spread = 20, .twist = -8, .elbow = 38, .shrug = 5, .grip = 0.2f};
static const Arm BRAKING_FAR_ARM = {
    .swing = 6, .spread = 13, .twist = 12, .elbow = 54, .shrug = 3, .hunch = 6, .grip = 0.3f};
static const Arm INSIDE_ARM = {
    .swing = -26, .spread = 36, .twist = -10, .elbow = 24, .shrug = 6, .hunch = -8};
static const Arm OUTSIDE_ARM = {
    .swing = 32, .spread = 14, .twist = 22, .elbow = 36, .hunch = 10, .grip = 0.3f};

static Arm arm_mix(Arm a, float a_weight, Arm b, float b_weight)
{
    return key_pose_mix((KeyPose){.pose.arms[0] = a}, a_weight, (KeyPose){.pose.arms[0] = b}, b_weight)
        .pose.arms[0];
}

static Arm arm_toward(Arm arm, Arm gesture, float weight)
{
    return weight > 0 ? arm_mix(arm, 1 - minimum(weight, 1), gesture, minimum(weight, 1)) : arm;
}

/// An arm's measured angles, with an item for each sample.
typedef struct ArmCurves {
    float *swings; ///< About their middle.
    float *middles;
    float *spreads;
    float *elbows;
} ArmCurves;

static ArmCurves arm_curves(const GaitGenerator *generator, Side side, const Effort *efforts)
{
    const Path *path = &generator->path;
    ArmCurves curves;
    float **all[] = {&curves.swings, &curves.middles, &curves.spreads, &curves.elbows};
    for (int i = 0; i < COUNT_OF(all); i++)
        *all[i] = ARENA_ARRAY(generator->scratch, float, path->count);
    for (int i = 0; i < path->count; i++) {
        const Waypoint *point = &path->points[i];
        const Effort *effort = &efforts[i];
        const float size = exponential(gait_generator_trait(generator, TRAIT_ARM_SWING, side, i));
        const float gain = lerp(WALKING_GAIN, RUNNING_GAIN, waypoint_running(point)) * size *
                           (1 + DRIVING_GAIN * effort->driving) * (1 - CROUCH_CALM * point->crouch);
        const float held = effort->run - waypoint_running(point);
        const Rhythm arm = gait_generator_rhythm(generator, GAIT_ARM, i);
        const Rhythm elbow = gait_generator_rhythm(generator, GAIT_ELBOW, i);
        curves.swings[i] = side_sign(side) * arm.opposed * gain;
        curves.middles[i] =
            arm.shared + RUNNING_ARM.swing * held + gait_generator_trait(generator, TRAIT_ARM, side, i);
        curves.spreads[i] = gait_generator_curve(generator, GAIT_SPREAD, side, i);
        curves.elbows[i] = (elbow.shared + side_sign(side) * elbow.opposed * size - STANDING_ELBOW) *
                               waypoint_moving(point) +
                           RUNNING_ARM.elbow * held + DRIVING_ELBOW * effort->driving * effort->run +
                           gait_generator_trait(generator, TRAIT_ELBOW, side, i);
    }
    for (int i = 0; i < COUNT_OF(all); i++)
        *all[i] = path_smooth(generator->scratch, path, *all[i], SMOOTHING);
    return curves;
}

/// The arm of a steady gait, in the middle of its swing.
static Arm carried_arm(const GaitGenerator *generator, const ArmCurves *curves, int sample,
                       const Effort *effort)
{
    const Waypoint *point = &generator->path.points[sample];
    const Arm arm = {
        .swing = curves->middles[sample] + generator->poses[sample].chest.pitch * waypoint_moving(point),
        .spread = curves->spreads[sample] + RUNNING_ARM.spread * effort->run +
                  SPREAD_PER_TWIST * fabsf(point->hips_yaw - point->facing) * (1 - effort->run),
        .twist = RUNNING_ARM.twist * effort->run,
        .elbow = curves->elbows[sample],
        .grip = RUNNING_ARM.grip * effort->run,
    };
    return arm_mix(arm, 1, TURNING_ARM, effort->turn);
}

static void pose_arm(GaitGenerator *generator, Side side, const Effort *efforts)
{
    const ArmCurves curves = arm_curves(generator, side, efforts);
    const bool is_near = side == generator->trajectory->plant_side; // On the side of the foot that brakes.
    for (int i = 0; i < generator->path.count; i++) {
        const Effort *effort = &efforts[i];
        const float cornering = fabsf(effort->cornering);
        Arm arm = carried_arm(generator, &curves, i, effort);
        arm =
            arm_toward(arm, is_near ? BRAKING_ARM : BRAKING_FAR_ARM, effort->braking * (1 - effort->driving));
        arm = arm_toward(arm, side_sign(side) * effort->cornering > 0 ? INSIDE_ARM : OUTSIDE_ARM, cornering);
        arm = arm_toward(arm, CROUCHED.arms[side], generator->path.points[i].crouch);

        const float kept =
            lerp(1, KEPT_SWING, clamp(maximum(effort->braking - effort->driving, cornering), 0, 1));
        const float swing = kept * curves.swings[i];
        const Vec3 trail = vec3_on(side, vec3_turn(effort->trail, -generator->poses[i].chest.yaw * DEGREES));
        arm.swing += swing + TRAIL * trail.z;
        arm.spread += TRAIL * square(maximum(trail.x, 0)); // The body is in the way of the other arm.
        arm.twist += TWIST_PER_SWING * swing * effort->run;
        arm.hunch += HUNCH_PER_SWING * swing;
        arm.wrist = kept * curves.swings[int_max(i - path_samples(WRIST_LAG), 0)] - swing;
        generator->poses[i].arms[side] = arm;
    }
}

void gait_pose_arms(GaitGenerator *generator, const Effort *efforts)
{
    for (Side side = 0; side < SIDE_COUNT; side++)
        pose_arm(generator, side, efforts);
}
