#include "core/starter/gait_trunk.h"

#include "core/starter/keyed.h"
#include "core/starter/spline.h"
#include "math/spring.h"

static const float CROUCH_RISE = 0.12f; ///< Metres: a crouch is less deep on the move.
static const float BACKING_DIP = 0.03f; ///< Metres: people sit lower to run backward.
static const float CROUCH_CALM = 0.5f;  ///< How much of the bob and the arm swing a crouch takes away.
static const float STANDING_KNEE = 10;  ///< Degrees.

// The forward lean of steady going, in degrees.
static const float WALKING_LEAN = 3;
static const float RUNNING_LEAN = 2.4f; ///< The further lean for each m/s.
static const float BACKWARD_LEAN = 5;

// The clips stay upright as they change pace, since balance leans the body as it plays. They show the strain
// of the lean that the path would need: a spring, which leads the path and overshoots it a little.
static const float LEAN_PER_ACCELERATION = 3; ///< Degrees for each m/s^2.
static const float MOST_LEAN = 21;
static const float BRAKING_LEAN_WEIGHT = 0.55f; ///< People lean back less readily than forward.
static const float LEAN_FREQUENCY = 11;         ///< Radians a second.
static const float LEAN_DAMPING = 0.5f;
static const float LEAN_LEAD = 0.11f; ///< Seconds by which the lean leads the path.

// Strain is the size of the lean, but it fades slowly, as does a run's arm position.
static const float RECOVERY_HALF_LIFE = 0.17f; ///< Seconds.
static const float IMPACT_DELAY = 0.08f;       ///< Seconds from touching down until the strain is greatest.
static const float RECOVERY_SMOOTHING = 0.2f;  ///< Seconds to either side.
static const float DIP_PER_STRAIN = 0.00025f;  ///< Metres for each square degree: the knees give.
static const float WALKING_DIP = 0.4f;         ///< The fraction of that dip that is used at a walk.
static const float TURNING_DIP = 0.014f;       ///< Metres: nobody turns on the spot with locked knees.
static const float BRISK_TURN = 100;           ///< Degrees a second.
/// Degrees that the chest folds forward for each degree of strain.
static const float BOW_PER_STRAIN = 0.25f;
/// Degrees that the arms go out, for balance, for each degree of strain.
static const float SPREAD_PER_STRAIN = 0.5f;
static const float ELBOW_PER_STRAIN = 1.1f;

// The lean of other parts, as fractions of the chest's.
static const float PELVIS_LEAN = 0.7f;
static const float HEAD_LEAN = 0.35f;

// A turn runs down the body from the head: each part leads it by this many seconds.
static const float HEAD_LEAD = 0.14f;
static const float CHEST_LEAD = 0.05f;
/// The fraction of the hips' yaw from the facing that the chest takes.
static const float CHEST_FOLLOWS_HIPS = 0.4f;
static const float MOST_HEAD_TURN = 45; ///< Degrees ahead of the facing.
static const float HEAD_SWAY = 0.15f;   ///< The fraction of the chest's swing that the head takes.
static const float HEAD_NOD = 45;       ///< Degrees for each metre of bob.

// The captured actors swing their arms little, which reads as stiff from a game's camera.
static const float WALKING_ARM_GAIN = 1.25f;
static const float RUNNING_ARM_GAIN = 1.7f;
static const float WALKING_ARM_BIAS = 3; ///< The middle of the swing, in degrees.
static const float RUNNING_ARM_BIAS = -8;
static const float STRAIGHTER_ELBOW = 7;    ///< Degrees: a standing elbow is bent already.
static const float TIGHTER_ELBOW = 5;       ///< Degrees: keeps a runner's hands off the hips.
static const float ARM_SMOOTHING = 0.1f;    ///< Seconds to either side.
static const float WRIST_LAG = 0.03f;       ///< Seconds by which the hand trails the swing.
static const float SPREAD_PER_TWIST = 0.1f; ///< Keeps the hands clear of hips that turn under them.
static const float HUNCH_PER_SWING = 0.16f;
static const Arm TURNING_ARM = {.spread = 4, .elbow = 14};
static const Arm RUNNING_ARM = {.spread = 9, .twist = 9, .elbow = 60, .grip = 0.6f};
static const float TWIST_PER_SWING = 0.45f; ///< A runner's forward hand crosses toward the breastbone.

/// The fraction of a stance's turn of the pelvis that is kept on the move, where the legs must swing under
/// it.
static const float MOVING_BLADE = 0.4f;

/// The mean of a gait curve on the left and on the right, with the right's times a sign.
static float both_sides(const GaitGenerator *generator, GaitCurve curve, int sample, float right_sign)
{
    const float sum = gait_generator_curve(generator, curve, SIDE_LEFT, sample) +
                      right_sign * gait_generator_curve(generator, curve, SIDE_RIGHT, sample);
    return sum / 2 * (1 - generator->trajectory->steadiness);
}

/// A gait curve that is alike on the two sides, such as the bob.
static float shared(const GaitGenerator *generator, GaitCurve curve, int sample)
{
    return both_sides(generator, curve, sample, 1);
}

/// A gait curve that is opposite on the two sides, such as the sway. Positive to the left.
static float opposed(const GaitGenerator *generator, GaitCurve curve, int sample)
{
    return both_sides(generator, curve, sample, -1);
}

static float running(const Waypoint *point)
{
    return gait_running(point->speed);
}

static float moving(const Waypoint *point)
{
    return smoothstep(point->speed / GAIT_TABLE[0].timing.speed);
}

/// How the body is held at each sample, apart from the rhythm of its steps.
typedef struct TrunkState {
    float strain; ///< The size of the recent lean, in degrees.
    float run;    ///< From 0 to 1: how far the arms are up, as in a run.
    float turn;   ///< From 0 to 1: how much the body is turning in place.
} TrunkState;

static Vec3 *find_leans(const GaitGenerator *generator)
{
    const Path *path = &generator->path;
    Vec3 *leans = ARENA_ARRAY(generator->scratch, Vec3, path->count);
    Vec3 lean = VEC3_ZERO;
    Vec3 rate = VEC3_ZERO;
    for (int i = 0; i < path->count; i++) {
        const Vec3 push = path_at(path, i + path_samples(LEAN_LEAD))->acceleration;
        const float angle = soft_limit(LEAN_PER_ACCELERATION * vec3_length(push), MOST_LEAN);
        const Vec3 error = vec3_sub(vec3_scale(vec3_direction(push, VEC3_ZERO), angle), lean);
        const Vec3 pull = vec3_add_scaled(vec3_scale(error, LEAN_FREQUENCY), rate, -2 * LEAN_DAMPING);
        rate = vec3_add_scaled(rate, pull, LEAN_FREQUENCY / PATH_RATE);
        lean = vec3_add_scaled(lean, rate, 1.0f / PATH_RATE);
        leans[i] = lean;
    }
    return leans;
}

/// A signal that rises at once but is slow to fall.
static const float *lingering(const GaitGenerator *generator, float *signal)
{
    const float kept = decay(RECOVERY_HALF_LIFE, 1.0f / PATH_RATE);
    for (int i = 1; i < generator->path.count; i++)
        signal[i] = maximum(signal[i], lerp(signal[i], signal[i - 1], kept));
    return path_smooth(generator->scratch, &generator->path, signal, RECOVERY_SMOOTHING);
}

static const TrunkState *find_carriages(const GaitGenerator *generator)
{
    const Path *path = &generator->path;
    const Vec3 *leans = find_leans(generator);
    float *strains = ARENA_ARRAY(generator->scratch, float, path->count);
    float *runs = ARENA_ARRAY(generator->scratch, float, path->count);
    float *turns = ARENA_ARRAY(generator->scratch, float, path->count);
    for (int i = 0; i < path->count; i++) {
        const float turn_rate =
            fabsf(path_at(path, i + 1)->hips_yaw - path_at(path, i)->hips_yaw) * PATH_RATE;
        turns[i] = smoothstep(turn_rate / BRISK_TURN) * (1 - moving(path_at(path, i)));
        strains[i] = vec3_length(leans[i]);
        runs[i] = maximum(running(path_at(path, i)), running(path_at(path, i + path_samples(LEAN_LEAD))));
    }
    strains[PATH_MARGIN + path_samples(IMPACT_DELAY)] += generator->trajectory->impact;
    const float *strain = lingering(generator, strains);
    const float *run = lingering(generator, runs);
    const float *turn = lingering(generator, turns);
    TrunkState *trunks = ARENA_ARRAY(generator->scratch, TrunkState, path->count);
    for (int i = 0; i < path->count; i++)
        trunks[i] = (TrunkState){strain[i], run[i], turn[i]};
    return trunks;
}

static Angles leaning(float yaw, Vec3 lean, float weight)
{
    const Vec3 own = vec3_scale(vec3_turn(lean, -yaw * DEGREES), weight);
    return (Angles){yaw, own.z > 0 ? own.z : BRAKING_LEAN_WEIGHT * own.z, -own.x};
}

/// The hips' mean height, from where they stand: that which gives the measured knee as they pass over the
/// foot.
static float hips_height(float speed)
{
    const float phase = gait_passing_phase(speed);
    const float knee = maximum(gait_value(GAIT_KNEE, speed, phase), STANDING_KNEE);
    const float duty = gait_timing(speed).duty;
    const float other_phase = 1 + (duty * phase + 0.5f - duty) / (1 - duty);
    const float bob = (gait_value(GAIT_BOB, speed, phase) + gait_value(GAIT_BOB, speed, other_phase)) / 2;
    const float hitch =
        mannequin_position(BONE_UPPER_LEG).x * gait_value(GAIT_PELVIS_ROLL, speed, phase) * DEGREES;
    return leg_length(knee) - leg_length(STANDING_KNEE) - bob - hitch * minimum(speed, 1);
}

static void pose_hips(const GaitGenerator *generator, int sample, TrunkState trunk, ControlPose *controls)
{
    const Waypoint *point = &generator->path.points[sample];
    const float bob = shared(generator, GAIT_BOB, sample) * (1 - CROUCH_CALM * point->crouch);
    const float dip =
        DIP_PER_STRAIN * square(trunk.strain) * lerp(WALKING_DIP, 1 - running(point) / 2, trunk.run) +
        TURNING_DIP * trunk.turn + BACKING_DIP * point->backward * running(point);
    const float upright = hips_height(point->speed) - dip;
    Vec3 own = vec3_scale(CROUCHED.hips, point->crouch);
    own.x += opposed(generator, GAIT_SWAY, sample);
    own.y += lerp(upright, CROUCH_RISE * moving(point), point->crouch) + bob;
    own.z += shared(generator, GAIT_SURGE, sample) - own.z * moving(point) / 2;
    controls->knees_out = CROUCHED.knees_out * point->crouch;
    controls->hips = vec3_add(point->position, vec3_turn(own, point->hips_yaw * DEGREES));
}

static void pose_spine(const GaitGenerator *generator, int sample, TrunkState trunk, ControlPose *controls)
{
    const Path *path = &generator->path;
    const Waypoint *point = &path->points[sample];
    const float forward = WALKING_LEAN * moving(point) + RUNNING_LEAN * point->speed * running(point);
    const float steady = lerp(forward, BACKWARD_LEAN, point->backward) * (1 - point->crouch);
    const Vec3 lean = vec3_scale(vec3_from_yaw(point->hips_yaw * DEGREES), steady);

    controls->pelvis = leaning(point->hips_yaw, lean, PELVIS_LEAN);
    controls->pelvis.yaw += opposed(generator, GAIT_PELVIS_YAW, sample);
    controls->pelvis.pitch += CROUCHED.pelvis.pitch * point->crouch;
    controls->pelvis.roll += opposed(generator, GAIT_PELVIS_ROLL, sample);

    const Waypoint *soon = path_at(path, sample + path_samples(CHEST_LEAD));
    const float chest_swing = opposed(generator, GAIT_CHEST_YAW, sample);
    controls->chest = leaning(lerp(soon->facing, soon->hips_yaw, CHEST_FOLLOWS_HIPS), lean, 1);
    controls->chest.yaw += chest_swing;
    controls->chest.pitch += lerp(BOW_PER_STRAIN * trunk.strain, CROUCHED.chest.pitch, point->crouch);
    controls->chest.roll += opposed(generator, GAIT_CHEST_ROLL, sample);

    const float look = path_at(path, sample + path_samples(HEAD_LEAD))->facing - point->facing;
    controls->head = leaning(point->facing + soft_limit(look, MOST_HEAD_TURN), lean, HEAD_LEAN);
    controls->head.yaw += HEAD_SWAY * chest_swing;
    controls->head.pitch +=
        CROUCHED.head.pitch * point->crouch - HEAD_NOD * shared(generator, GAIT_BOB, sample);
}

static Arm arm_at(const Waypoint *point, TrunkState trunk, Side side, float swing, float swing_before,
                  float elbow)
{
    const Arm *crouched = &CROUCHED.arms[side];
    const float run = trunk.run;
    const float upright = 1 - point->crouch;
    const float bias =
        lerp(WALKING_ARM_BIAS * moving(point), RUNNING_ARM_BIAS + RUNNING_LEAN * point->speed / 2, run);
    return (Arm){
        .swing = swing + lerp(bias, crouched->swing, point->crouch),
        .spread = RUNNING_ARM.spread * run +
                  SPREAD_PER_TWIST * fabsf(point->hips_yaw - point->facing) * (1 - run) +
                  SPREAD_PER_STRAIN * trunk.strain + TURNING_ARM.spread * trunk.turn +
                  crouched->spread * point->crouch,
        .twist = (RUNNING_ARM.twist + TWIST_PER_SWING * swing) * run + crouched->twist * point->crouch,
        .elbow =
            (elbow + TURNING_ARM.elbow * trunk.turn + ELBOW_PER_STRAIN * trunk.strain * (1 - run)) * upright +
            crouched->elbow * point->crouch,
        .hunch = HUNCH_PER_SWING * swing + crouched->hunch * point->crouch,
        .wrist = swing_before - swing,
        .grip = RUNNING_ARM.grip * run + crouched->grip * point->crouch,
    };
}

static void pose_arm(GaitGenerator *generator, Side side, const TrunkState *trunks)
{
    const Path *path = &generator->path;
    float *swings = ARENA_ARRAY(generator->scratch, float, path->count);
    float *elbows = ARENA_ARRAY(generator->scratch, float, path->count);
    for (int i = 0; i < path->count; i++) {
        const Waypoint *point = &path->points[i];
        const float gain = lerp(WALKING_ARM_GAIN, RUNNING_ARM_GAIN, running(point));
        const float calm = 1 - CROUCH_CALM * maximum(point->crouch, point->backward);
        swings[i] = side_sign(side) * opposed(generator, GAIT_ARM, i) * gain * calm;
        elbows[i] = (gait_generator_curve(generator, GAIT_ELBOW, side, i) -
                     lerp(STRAIGHTER_ELBOW, -TIGHTER_ELBOW, running(point))) *
                    moving(point);
        elbows[i] += RUNNING_ARM.elbow * (trunks[i].run - running(point));
    }
    swings = path_smooth(generator->scratch, path, swings, ARM_SMOOTHING);
    elbows = path_smooth(generator->scratch, path, elbows, ARM_SMOOTHING);
    for (int i = 0; i < path->count; i++) {
        const float before = swings[int_max(i - path_samples(WRIST_LAG), 0)];
        generator->poses[i].arms[side] =
            arm_at(&path->points[i], trunks[i], side, swings[i], before, elbows[i]);
    }
}

/// Smooths the hips' motion. The steps of a sudden change come too unevenly for the measured bob, which would
/// jerk.
static void steady_hips(GaitGenerator *generator, const TrunkState *trunks)
{
    float *heights = ARENA_ARRAY(generator->scratch, float, generator->path.count);
    for (int i = 0; i < generator->path.count; i++)
        heights[i] = generator->poses[i].hips.y;
    const float *smooth = path_smooth(generator->scratch, &generator->path, heights, RECOVERY_SMOOTHING);
    for (int i = 0; i < generator->path.count; i++)
        generator->poses[i].hips.y = lerp(heights[i], smooth[i], smoothstep(trunks[i].strain / MOST_LEAN));
}

/// Adds the trajectory's stance to all but the feet.
static void add_stance(GaitGenerator *generator, int sample)
{
    const Waypoint *point = &generator->path.points[sample];
    ControlPose stance = generator->trajectory->stance;
    stance.hips = vec3_turn(stance.hips, point->facing * DEGREES);
    stance.pelvis.yaw *= lerp(1, MOVING_BLADE, moving(point));
    for (Side side = 0; side < SIDE_COUNT; side++)
        stance.feet[side] = (Sole){0};
    generator->poses[sample] =
        key_pose_mix((KeyPose){.pose = generator->poses[sample]}, 1, (KeyPose){.pose = stance}, 1).pose;
}

void gait_pose_trunk(GaitGenerator *generator)
{
    const TrunkState *trunks = find_carriages(generator);
    for (int i = 0; i < generator->path.count; i++) {
        pose_hips(generator, i, trunks[i], &generator->poses[i]);
        pose_spine(generator, i, trunks[i], &generator->poses[i]);
    }
    steady_hips(generator, trunks);
    for (Side side = 0; side < SIDE_COUNT; side++)
        pose_arm(generator, side, trunks);
    for (int i = 0; i < generator->path.count; i++)
        add_stance(generator, i);
}
