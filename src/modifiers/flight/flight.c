// Keeps the limbs moving in the air: the legs pedal and the arms circle, as a person's do to stay upright.
// The starter set's poses of flight are held, so they get this. The user's own clips are shown as they are.
#include "modifiers/modifier.h"

typedef struct Flight {
    float phase;  ///< Of the cycle, in radians.
    float weight; ///< Linear, from 0 to 1.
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

static void update(const ModuleData *module, const Tick *tick)
{
    Flight *flight = module->cosmetic;
    const Locomotion *locomotion = tick->locomotion;
    const float size = tick->rig->metrics.size;
    const bool flies = !tick_is_grounded(tick) && !locomotion->post.in_action;
    const float wanted = flies
                             ? locomotion->attributes.generated * (1 - full_body_montage_weight(tick)) *
                                   lerp(STANDING_FRACTION, 1, ramp(tick_speed(tick), 0, LEAPING_SPEED * size))
                             : 0;
    if (flight->weight == 0) { // The leg that is behind comes through first.
        const Vec3 *feet = &locomotion->history.latest.positions[FEATURE_BONE_LEFT_FOOT];
        flight->phase = feet[SIDE_LEFT].z < feet[SIDE_RIGHT].z ? -PI / 2 : PI / 2;
    }
    flight->weight = move_toward(flight->weight, wanted, tick->dt / FADE_TIME);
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
    .hooks = {[PHASE_POST_UPDATE] = update, [PHASE_LAYERS] = move_limbs},
};
