// Keeps the limbs moving in the air: the legs pedal and the arms circle, as a person's do to stay upright.
// The starter set's poses of flight are held, so they get this. The user's own clips are shown as they are.
// The starter's jumps also keep the body on the floor while its legs push, though the capsule has left at
// once.
#include "modifiers/modifier.h"

typedef struct Flight {
    float phase;       ///< Of the cycle, in radians.
    float weight;      ///< Linear, from 0 to 1.
    float push_left;   ///< From 1 at a take-off, to 0 once the body has caught up with the capsule.
    float push_rate;   ///< In 1/s.
    float push_weight; ///< How much of the rise is held back: 1 from a stand, and 0 from a run.
    float rise;        ///< Metres that the capsule has risen since that take-off.
    float air_time;    ///< Seconds.
} Flight;

static const float CYCLES = 1.25f;   ///< In a second, for a typical adult.
static const float FADE_TIME = 0.2f; ///< Seconds.

// The swing of each joint. The second of each limb is a quarter of a cycle behind, so no limb is ever still.
static const float THIGH_SWING = 17 * DEGREES;
static const float KNEE_SWING = 14 * DEGREES;
static const float ARM_SWING = 24 * DEGREES;
static const float ARM_SPREAD = 15 * DEGREES;

static const float STANDING_FRACTION = 0.5f; ///< Of that swing, in a jump on the spot.
static const float LEAPING_SPEED = 2;        ///< m/s from which the swing is full.

/// The body catches up in this fraction of a jump's time in the air, or in so many seconds if that is sooner.
static const float CATCH_UP_FRACTION = 0.65f;
static const float LONGEST_CATCH_UP = 0.55f;
static const float PUSH_FRACTION = 0.2f; ///< Of that time, in which it does not rise at all.
static const float CUT_SHORT_RATE = 4;   ///< How much sooner it catches up once the flight has ended.
static const float LONGEST_LAG = 0.7f;   ///< Metres, for a typical adult.
/// m/s up to which the body waits in full. A runner's does not wait, as it may have a gap to clear.
static const float WALKING_SPEED = 1.5f;

static void update_push(Flight *flight, const Tick *tick, bool flies)
{
    const float upward = tick->mover->velocity.y;
    if (tick->moved->jumped && flight->air_time == 0 && flight->push_left == 0 && upward > 0) {
        const float speed = tick_speed(tick) / tick->rig->metrics.size;
        flight->push_left = 1;
        flight->push_rate = 1 / clamp(CATCH_UP_FRACTION * 2 * upward / tick->mover_settings->gravity,
                                      FADE_TIME, LONGEST_CATCH_UP);
        flight->push_weight = tick_holds_view(tick) ? 0 : ramp(speed, LEAPING_SPEED, WALKING_SPEED);
        flight->rise = 0;
    }
    flight->push_left =
        maximum(flight->push_left - flight->push_rate * (flies ? 1 : CUT_SHORT_RATE) * tick->dt, 0);
    flight->rise += flight->push_left > 0 ? tick->moved->step.y : 0;
    flight->air_time = flies ? flight->air_time + tick->dt : 0;
}

/// How much of the capsule's rise the body has yet to make. It sets off briskly and arrives gently.
static float held_fraction(const Flight *flight, const Tick *tick)
{
    const float left = minimum(flight->push_left / (1 - PUSH_FRACTION), 1);
    return flight->push_weight * minimum(tick->weight->amount, 1) * tick->locomotion->attributes.generated *
           (1 - full_body_montage_weight(tick)) * left * square(left) * (4 - 3 * left);
}

/// After the feet, which go with the capsule in the air. The root goes too, so that no search sees the lag.
static void hold_body_down(const ModuleData *module, const Tick *tick)
{
    const Flight *flight = module->cosmetic;
    if (flight->push_left == 0 || tick->edit->is_simulated) // A ragdoll began from the lagging pose.
        return;
    const float lag =
        held_fraction(flight, tick) * clamp(flight->rise, 0, LONGEST_LAG * tick->rig->metrics.size);
    ik_move_body(&tick->edit->goals, vec3(0, -lag, 0));
    tick->edit->root.position.y -= lag;
}

static void update(const ModuleData *module, const Tick *tick)
{
    Flight *flight = module->cosmetic;
    const Locomotion *locomotion = tick->locomotion;
    const float size = tick->rig->metrics.size;
    const bool flies = !tick_is_grounded(tick) && !locomotion->post.in_action;
    update_push(flight, tick, flies);
    const float wanted = flies
                             ? locomotion->attributes.generated * (1 - full_body_montage_weight(tick)) *
                                   lerp(STANDING_FRACTION, 1, ramp(tick_speed(tick), 0, LEAPING_SPEED * size))
                             : 0;
    if (flight->weight == 0) { // The leg that is behind comes through first.
        const Vec3 *feet = &locomotion->history.latest.positions[FEATURE_BONE_LEFT_FOOT];
        flight->phase = feet[SIDE_LEFT].z < feet[SIDE_RIGHT].z ? -PI / 2 : PI / 2;
    }
    flight->weight =
        move_toward(flight->weight, wanted * (1 - held_fraction(flight, tick)), tick->dt / FADE_TIME);
    flight->phase = wrap_angle(flight->phase + 2 * PI * CYCLES / sqrtf(size) * tick->dt);
}

static void move_limbs(const ModuleData *module, const Tick *tick)
{
    const Flight *flight = module->cosmetic;
    const float weight = smoothstep(flight->weight) * tick->weight->amount;
    if (weight == 0)
        return;
    ModelPose *pose = &tick->edit->pose;
    const float legs = weight * (1 - smoothstep(tick->locomotion->balance.reach)); // They must land straight.
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const float sign = side == SIDE_LEFT ? 1 : -1;
        const float ahead = sign * sine(flight->phase);
        const float passing = sign * cosine(flight->phase);
        const LegMetrics *leg = &tick->rig->metrics.legs[side];
        model_pose_rotate(pose, leg->hip,
                          quat_from_axis_angle(VEC3_LEFT, -legs * THIGH_SWING * (ahead + (1 + passing) / 2)));
        const Vec3 hinge = quat_rotate(model_pose_get(pose, leg->hip)->rotation, leg->hinge);
        model_pose_rotate(pose, leg->knee, quat_from_axis_angle(hinge, legs * KNEE_SWING * (1 + passing)));
        const Vec3 arm = {ARM_SWING * ahead, 0, sign * ARM_SPREAD * passing};
        model_pose_rotate(pose, skeleton_limb(pose->skeleton, side, BONE_UPPER_ARM),
                          quat_from_vector(vec3_scale(arm, weight)));
    }
}

const Module FLIGHT_MODIFIER = {
    .name = "flight",
    .cosmetic_size = sizeof(Flight),
    .hooks = {[PHASE_POST_UPDATE] = update, [PHASE_LAYERS] = move_limbs, [PHASE_CONTACTS] = hold_body_down},
};
