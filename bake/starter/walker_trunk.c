/// The body above the legs. Its rhythm comes from the legs' phases, so it follows any pattern of footfalls.
#include "starter/walker.h"

static const float CROUCH_RISE = 0.07f; ///< Metres: a crouch is less deep on the move.
static const float CROUCH_CALM = 0.5f;  ///< How much of the bob and the arm swing a crouch takes away.
static const float STANDING_KNEE = 11;  ///< Degrees.
static const float RUNNING_FROM = 1.6f; ///< The carriage of a run comes in between these speeds.
static const float RUNNING_BY = 2.2f;

// The forward lean of steady going, in degrees.
static const float WALKING_LEAN = 3;
static const float RUNNING_LEAN = 1.9f; ///< More, for each m/s.
static const float BACKWARD_LEAN = 5;

// The lean into acceleration is a spring, which leads the path and overshoots it a little: that is the
// settle.
static const float LEAN_PER_ACCELERATION = 3; ///< Degrees for each m/s^2.
static const float MOST_LEAN = 21;
static const float BRAKING_LEAN_SHARE = 0.55f; ///< People lean back less readily than forward.
static const float LEAN_FREQUENCY = 11;        ///< Radians a second.
static const float LEAN_DAMPING = 0.5f;
static const float LEAN_LEAD = 0.11f;       ///< Seconds.
static const float DIP_PER_LEAN = 0.0028f;  ///< Metres for each degree: the knees give under the effort.
static const float SPREAD_PER_LEAN = 0.55f; ///< The arms go out for balance.
static const float ELBOW_PER_LEAN = 0.9f;

// Shares of the chest's lean.
static const float PELVIS_LEAN = 0.7f;
static const float HEAD_LEAN = 0.35f;

// A turn runs down the body from the head. Seconds.
static const float HEAD_LEAD = 0.14f;
static const float CHEST_LEAD = 0.05f;
static const float CHEST_FOLLOWS_HIPS = 0.4f; ///< When they are turned from the facing.
static const float MOST_HEAD_TURN = 45;       ///< Degrees ahead of the facing.
static const float HEAD_SWAY = 0.15f;         ///< Its share of the chest's swing.
static const float HEAD_NOD = 45;             ///< Degrees for each metre of bob.

// The captured actors swing their arms little, which reads as stiff from a game's camera.
static const float WALKING_ARM_GAIN = 1.4f;
static const float RUNNING_ARM_GAIN = 1.7f;
static const float WALKING_ARM_BIAS = 3; ///< The middle of the swing, in degrees.
static const float RUNNING_ARM_BIAS = -8;
static const float STRAIGHTER_ELBOW = 7; ///< Degrees: a standing elbow is bent already.
static const float ARM_SMOOTHING = 0.1f; ///< Seconds to either side.
static const float WRIST_LAG = 0.03f;    ///< Seconds by which the hand trails the swing.
static const float HUNCH_PER_SWING = 0.16f;
static const Arm RUNNING_ARM = {.spread = 5, .twist = 8, .grip = 0.6f};
static const float TWIST_PER_SWING = 0.45f; ///< A runner's forward hand crosses toward the breastbone.

/// What is alike on the two sides, such as the bob.
static float shared(const Walker *walker, GaitCurve curve, int sample)
{
    return (walker_curve(walker, curve, SIDE_LEFT, sample) +
            walker_curve(walker, curve, SIDE_RIGHT, sample)) /
           2;
}

/// What is opposite on the two sides, such as the sway. Positive to the left.
static float opposed(const Walker *walker, GaitCurve curve, int sample)
{
    return (walker_curve(walker, curve, SIDE_LEFT, sample) -
            walker_curve(walker, curve, SIDE_RIGHT, sample)) /
           2;
}

static float running(const Waypoint *point)
{
    return smoothstep(ramp(point->speed, RUNNING_FROM, RUNNING_BY));
}

static float moving(const Waypoint *point)
{
    return smoothstep(point->speed / GAIT_TABLE[0].timing.speed);
}

/// Tends to the limit without a corner.
static float soft_limit(float value, float limit)
{
    return value / sqrtf(1 + square(value / limit));
}

/// The lean at each sample: horizontal, toward where the head goes, and as long as its angle in degrees.
static Vec3 *find_leans(const Walker *walker)
{
    const Path *path = &walker->path;
    Vec3 *leans = ARENA_ARRAY(walker->scratch, Vec3, path->count);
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

static Angles leaning(float yaw, Vec3 lean, float share)
{
    const Vec3 own = vec3_scale(vec3_turn(lean, -yaw * DEGREES), share);
    return (Angles){yaw, own.z > 0 ? own.z : BRAKING_LEAN_SHARE * own.z, -own.x};
}

/// The hips' mean height, from where they stand: that which gives the measured knee as they pass over the
/// foot.
static float hips_height(float speed)
{
    const float phase = gait_passing_phase(speed);
    const float knee = maximum(gait_value(GAIT_KNEE, speed, phase), STANDING_KNEE);
    return leg_length(knee) - leg_length(STANDING_KNEE) - gait_value(GAIT_BOB, speed, phase);
}

static void pose_hips(const Walker *walker, int sample, Vec3 lean, Posture *posture)
{
    const Waypoint *point = &walker->path.points[sample];
    const float bob = shared(walker, GAIT_BOB, sample) * (1 - CROUCH_CALM * point->crouch);
    const float upright = hips_height(point->speed) - DIP_PER_LEAN * vec3_length(lean);
    Vec3 own = vec3_scale(CROUCHED.hips, point->crouch);
    own.x += opposed(walker, GAIT_SWAY, sample);
    own.y += lerp(upright, CROUCH_RISE * moving(point), point->crouch) + bob;
    own.z += shared(walker, GAIT_SURGE, sample) - own.z * moving(point) / 2;
    posture->hips = vec3_add(point->position, vec3_turn(own, point->hips_yaw * DEGREES));
}

static void pose_spine(const Walker *walker, int sample, Vec3 effort, Posture *posture)
{
    const Path *path = &walker->path;
    const Waypoint *point = &path->points[sample];
    const float forward = WALKING_LEAN * moving(point) + RUNNING_LEAN * point->speed * running(point);
    const float steady = lerp(forward, BACKWARD_LEAN, point->backward) * (1 - point->crouch);
    const Vec3 lean = vec3_add_scaled(effort, vec3_from_yaw(point->hips_yaw * DEGREES), steady);

    posture->pelvis = leaning(point->hips_yaw, lean, PELVIS_LEAN);
    posture->pelvis.yaw += opposed(walker, GAIT_PELVIS_YAW, sample);
    posture->pelvis.pitch += CROUCHED.pelvis.pitch * point->crouch;
    posture->pelvis.roll += opposed(walker, GAIT_PELVIS_ROLL, sample);

    const Waypoint *soon = path_at(path, sample + path_samples(CHEST_LEAD));
    const float chest_swing = opposed(walker, GAIT_CHEST_YAW, sample);
    posture->chest = leaning(lerp(soon->facing, soon->hips_yaw, CHEST_FOLLOWS_HIPS), lean, 1);
    posture->chest.yaw += chest_swing;
    posture->chest.pitch += CROUCHED.chest.pitch * point->crouch;
    posture->chest.roll += opposed(walker, GAIT_CHEST_ROLL, sample);

    const float look = path_at(path, sample + path_samples(HEAD_LEAD))->facing - point->facing;
    posture->head = leaning(point->facing + soft_limit(look, MOST_HEAD_TURN), lean, HEAD_LEAN);
    posture->head.yaw += HEAD_SWAY * chest_swing;
    posture->head.pitch += CROUCHED.head.pitch * point->crouch - HEAD_NOD * shared(walker, GAIT_BOB, sample);
}

static Arm arm_at(const Waypoint *point, Side side, float swing, float swing_before, float elbow,
                  float effort)
{
    const Arm *crouched = &CROUCHED.arms[side];
    const float run = running(point);
    const float upright = 1 - point->crouch;
    const float bias =
        lerp(WALKING_ARM_BIAS * moving(point), RUNNING_ARM_BIAS + RUNNING_LEAN * point->speed / 2, run);
    return (Arm){
        .swing = swing + lerp(bias, crouched->swing, point->crouch),
        .spread = RUNNING_ARM.spread * run + SPREAD_PER_LEAN * effort + crouched->spread * point->crouch,
        .twist = (RUNNING_ARM.twist + TWIST_PER_SWING * swing) * run + crouched->twist * point->crouch,
        .elbow = (elbow + ELBOW_PER_LEAN * effort * (1 - run)) * upright + crouched->elbow * point->crouch,
        .hunch = HUNCH_PER_SWING * swing + crouched->hunch * point->crouch,
        .wrist = swing_before - swing,
        .grip = RUNNING_ARM.grip * run + crouched->grip * point->crouch,
    };
}

static void pose_arm(Walker *walker, Side side, const Vec3 *leans)
{
    const Path *path = &walker->path;
    float *swings = ARENA_ARRAY(walker->scratch, float, path->count);
    float *elbows = ARENA_ARRAY(walker->scratch, float, path->count);
    for (int i = 0; i < path->count; i++) {
        const Waypoint *point = &path->points[i];
        const float gain = lerp(WALKING_ARM_GAIN, RUNNING_ARM_GAIN, running(point));
        const float calm = 1 - CROUCH_CALM * maximum(point->crouch, point->backward);
        swings[i] = side_sign(side) * opposed(walker, GAIT_ARM, i) * gain * calm;
        elbows[i] = (walker_curve(walker, GAIT_ELBOW, side, i) - STRAIGHTER_ELBOW) * moving(point);
    }
    swings = path_smooth(walker->scratch, path, swings, ARM_SMOOTHING);
    elbows = path_smooth(walker->scratch, path, elbows, ARM_SMOOTHING);
    for (int i = 0; i < path->count; i++) {
        const float before = swings[int_max(i - path_samples(WRIST_LAG), 0)];
        walker->postures[i].arms[side] =
            arm_at(&path->points[i], side, swings[i], before, elbows[i], vec3_length(leans[i]));
    }
}

void walker_pose_trunk(Walker *walker)
{
    const Vec3 *leans = find_leans(walker);
    for (int i = 0; i < walker->path.count; i++) {
        pose_hips(walker, i, leans[i], &walker->postures[i]);
        pose_spine(walker, i, leans[i], &walker->postures[i]);
    }
    for (Side side = 0; side < SIDE_COUNT; side++)
        pose_arm(walker, side, leans);
}
