// How the body helps a reach. It starts from the posture that a person takes for such a target, and damped
// least squares then moves the shoulders until the targets are within easy reach.
//
// Positions are from the hips, in the visible root's frame.
#include "modifiers/reach/reach.h"

/// The trunk without any help, as the goals so far will leave it.
typedef struct Trunk {
    Vec3 waist; ///< The middle of the spine's joints, about which the chest turns on the pelvis.
    Vec3 shoulders[SIDE_COUNT];
    Vec3 targets[SIDE_COUNT];
    float efforts[SIDE_COUNT]; ///< From 0 to 1: how hard it tries for each target.
    float reaches[SIDE_COUNT]; ///< From each shoulder, with ease.
    float clavicle;            ///< The fraction that the clavicles add to those, forward or upward.
    float lows[HELP_COUNT];
    float highs[HELP_COUNT];
    float running; ///< From 0, standing, to 1.
    float posed_pitch;
    float deepest;          ///< The most sink, at any speed.
    bool grips[SIDE_COUNT]; ///< That target is only a grip on the item that the other hand holds.
    float legs;             ///< The weight with which the pelvis takes part.
    float size;
} Trunk;

static const float EASY_REACH = 0.92f;     ///< Of the arm's length.
static const float CLAVICLE_REACH = 0.17f; ///< A fraction of that, for each radian that a clavicle may swing.

static const Vec3 PELVIS_FRACTIONS = {0.55f, 0.25f, 0.2f}; ///< Of the chest's pitch, twist and roll.
static const float HEAD_FRACTION = 0.6f;
static const float KNEES_OUT = 0.6f; ///< Radians that each knee swivels, for each metre that the hips sink.

// The hips go back, which keeps the centre of mass over the feet.
static const float HIPS_PER_BEND = 0.1f; ///< A typical adult's metres for each radian.
static const float HIPS_PER_SINK = 0.2f;

// The posture to start from. For each metre by which a target is below a hanging hand:
static const float STOOP = 1.3f;  ///< Radians of pitch. A bent trunk straightens as fast for a high one.
static const float SQUAT = 0.25f; ///< Metres that the hips sink.
// And the twist toward one that is:
static const float ACROSS_TWIST = 50 * DEGREES;
static const float OUTWARD_TWIST = 15 * DEGREES;
static const float BEHIND_TWIST = 35 * DEGREES;

static const float BACKWARD_BEND = 0.15f; ///< Fractions of reach.bend_limit.
static const float SIDEWAYS_BEND = 0.5f;

// A typical adult's metres by which a target is out of the body's reach. Nobody strains for a far one.
static const float FULL_EFFORT_GAP = 0.2f;
static const float NO_EFFORT_GAP = 0.8f;

// What is left of the limits at a run, which a typical adult's speed in m/s defines.
static const float RUNNING_SPEED = 3;
static const float RUNNING_BEND = 0.6f;
static const float RUNNING_SINK = 0.25f;
static const float WALKING_SINK = 0.55f; ///< At the slowest walk. Any lower, a knee would touch the floor.

// The solver works in a typical adult's metres. It takes a fixed number of short steps, so that its answer
// changes smoothly with the target.
static const float TWIST_READINESS = 2; ///< These three are relative to the pitch's.
static const float ROLL_READINESS = 0.6f;
static const float SINK_READINESS = 0.25f;
static const float SINK_DEPTH = 0.9f; ///< Below the hips, of a target for which the knees are fully ready.
static const float DAMPING = 0.05f;
static const float LONGEST_STEP = 0.08f;
enum {
    STEPS = 14,
    GRIP_STEPS = 5 ///< A second hand on an item has a say in only the first few.
};

static const float HELP_HALF_LIFE = 0.055f;
static const float RUNNING_HALF_LIFE = 0.12f; ///< A runner cannot duck for each thing that goes by.
static const float LEGS_FADE_TIME = 0.3f;
static const float LEAST_HELP = 1e-4f;

/// With `fractions` of the pitch, the twist and the roll.
static Quat rotation_of(const float helps[HELP_COUNT], Vec3 fractions)
{
    const Vec3 angles = vec3_mul(vec3(helps[HELP_PITCH], helps[HELP_TWIST], helps[HELP_ROLL]), fractions);
    return quat_mul(quat_from_vector(vec3_flat(angles)), quat_from_yaw(angles.y));
}

static Vec3 hips_shift(const Trunk *trunk, const float helps[HELP_COUNT])
{
    const float lever = HIPS_PER_BEND * trunk->size * trunk->legs;
    return vec3(0, -helps[HELP_SINK], -lever * helps[HELP_PITCH] - HIPS_PER_SINK * helps[HELP_SINK]);
}

static void limit_helps(const Trunk *trunk, float helps[HELP_COUNT])
{
    for (Help help = 0; help < HELP_COUNT; help++)
        helps[help] = clamp(helps[help], trunk->lows[help], trunk->highs[help]);
}

static void add_posture(const Trunk *trunk, Side side, float weight, float helps[HELP_COUNT])
{
    const Vec3 target = vec3_scale(trunk->targets[side], 1 / trunk->size);
    const float low = maximum((trunk->shoulders[side].y - trunk->reaches[side]) / trunk->size - target.y, 0);
    const float aside = target.x / vec3_length(vec3(target.x, 0.3f, maximum(target.z, 0)));
    const float behind = ramp(target.z, 0.1f, -0.5f);
    const bool is_across = aside * side_sign(side) < 0;
    const float high = maximum(target.y - trunk->shoulders[side].y / trunk->size, 0);
    const float straightening = minimum(STOOP * high, maximum(trunk->posed_pitch, 0));
    helps[HELP_PITCH] += weight * (STOOP * low * (1 - behind) - straightening);
    helps[HELP_SINK] += weight * SQUAT * low * trunk->size;
    helps[HELP_TWIST] += weight * aside * (is_across ? ACROSS_TWIST : OUTWARD_TWIST + BEHIND_TWIST * behind);
}

/// One step toward one hand's target. Returns false if that needs none.
static bool step_toward(const Trunk *trunk, Side side, float weight, float helps[HELP_COUNT])
{
    const Quat chest = rotation_of(helps, VEC3_ONE);
    const Vec3 waist =
        quat_rotate(rotation_of(helps, vec3_scale(PELVIS_FRACTIONS, trunk->legs)), trunk->waist);
    const Vec3 shoulder = vec3_add(waist, quat_rotate(chest, vec3_sub(trunk->shoulders[side], trunk->waist)));
    const Vec3 way = vec3_sub(trunk->targets[side], vec3_add(shoulder, hips_shift(trunk, helps)));
    const Vec3 direction = vec3_direction(way, VEC3_FORWARD);
    const Vec3 on_chest = quat_unrotate(chest, direction);
    const float clavicle = trunk->clavicle * (square(on_chest.z) + square(maximum(on_chest.y, 0)));
    const float lacking = (vec3_length(way) - trunk->reaches[side] * (1 + clavicle)) / trunk->size;
    if (lacking <= 0)
        return false;

    // How much nearer each help brings the shoulder. One counts for less as it runs out of room.
    const Vec3 lever = vec3_scale(vec3_add_scaled(shoulder, waist, -0.6f), 1 / trunk->size);
    const Vec3 torque = vec3_cross(lever, direction);
    const float hips = HIPS_PER_BEND * trunk->legs;
    const float gains[HELP_COUNT] = {torque.x - hips * direction.z,
                                     vec3_dot(torque, quat_rotate(chest, VEC3_UP)), torque.z,
                                     -direction.y - HIPS_PER_SINK * direction.z};
    // The knees bend for a target below the hips, and not for one that a lean can get to.
    const float readiness[HELP_COUNT] = {1, TWIST_READINESS, ROLL_READINESS,
                                         SINK_READINESS *
                                             ramp(trunk->targets[side].y / trunk->size, 0, -SINK_DEPTH)};
    float rates[HELP_COUNT];
    float total = DAMPING;
    for (Help help = 0; help < HELP_COUNT; help++) {
        const float room =
            gains[help] > 0 ? trunk->highs[help] - helps[help] : helps[help] - trunk->lows[help];
        rates[help] = readiness[help] * gains[help] * ramp(room, 0, LONGEST_STEP * trunk->size);
        total += rates[help] * gains[help];
    }
    rates[HELP_SINK] *= trunk->size;
    for (Help help = 0; help < HELP_COUNT; help++)
        helps[help] += weight * rates[help] * minimum(lacking, LONGEST_STEP) / total;
    limit_helps(trunk, helps);
    return true;
}

static void solve(const Trunk *trunk, float helps[HELP_COUNT])
{
    const float *efforts = trunk->efforts;
    const float effort = maximum(efforts[SIDE_LEFT], efforts[SIDE_RIGHT]);
    if (effort <= 0)
        return;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        add_posture(trunk, side, efforts[side] / (efforts[SIDE_LEFT] + efforts[SIDE_RIGHT]), helps);
    limit_helps(trunk, helps);
    bool has_moved = true;
    for (int step = 0; step < STEPS && has_moved; step++) {
        has_moved = false;
        for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
            if (efforts[side] > 0 && (step < GRIP_STEPS || !trunk->grips[side]))
                has_moved |= step_toward(trunk, side, efforts[side] / effort, helps);
    }
    for (Help help = 0; help < HELP_COUNT; help++)
        helps[help] *= effort;
}

static Vec3 spine_middle(ModelPose *pose)
{
    Vec3 middle = model_pose_bone(pose, BONE_HIPS);
    float count = 0;
    for (Bone bone = BONE_SPINE; bone <= BONE_UPPER_CHEST; bone++)
        if (pose->skeleton->bones[bone] != NO_JOINT)
            middle = vec3_lerp(middle, model_pose_bone(pose, bone), 1 / ++count);
    return middle;
}

/// The limits count what the pose has already bent and sunk.
static void set_limits(Trunk *trunk, const ReachSettings *settings, float hips_height, const Tick *tick)
{
    const Vec3 up = vec3_add(trunk->shoulders[SIDE_LEFT], trunk->shoulders[SIDE_RIGHT]);
    const float running = trunk->running =
        ramp(vec3_length(tick->locomotion->root.velocity), 0, RUNNING_SPEED * trunk->size);
    const float bend = settings->bend_limit * lerp(1, RUNNING_BEND, running) *
                       (1 - PELVIS_FRACTIONS.x * (1 - trunk->legs) / 2);
    const float sink = settings->sink_limit * trunk->size *
                       lerp(1, lerp(WALKING_SINK, RUNNING_SINK, running), tick->locomotion->balance.striding);
    const float posed_sink = maximum(tick->rig->metrics.hips_height - hips_height, 0);
    const float posed_pitch = trunk->posed_pitch = arc_tangent(up.z, up.y);
    trunk->deepest = maximum(settings->sink_limit * trunk->size - posed_sink, 0);
    trunk->lows[HELP_PITCH] = minimum(-BACKWARD_BEND * bend - posed_pitch, 0);
    trunk->highs[HELP_PITCH] = clamp(bend - posed_pitch, 0, bend);
    trunk->lows[HELP_TWIST] = -settings->twist_limit;
    trunk->highs[HELP_TWIST] = settings->twist_limit;
    trunk->lows[HELP_ROLL] = -SIDEWAYS_BEND * bend;
    trunk->highs[HELP_ROLL] = SIDEWAYS_BEND * bend;
    trunk->highs[HELP_SINK] = trunk->legs * maximum(sink - posed_sink, 0);
}

static float effort_for(const Trunk *trunk, Side side)
{
    Vec3 target = trunk->targets[side];
    target.y += clamp(-target.y, 0, trunk->highs[HELP_SINK]);
    const float gap = vec3_length(target) - vec3_length(trunk->shoulders[side]) - trunk->reaches[side];
    return smoothstep(ramp(gap / trunk->size, NO_EFFORT_GAP, FULL_EFFORT_GAP));
}

/// Gives a second hand that has no target of its own the place to which its grip is carried.
static void add_grip(Trunk *trunk, const Reach *reach, const Tick *tick)
{
    const HeldItem *held = &tick->locomotion->held;
    const PackOverlay *item = pack_overlay(tick->rig->pack, held->overlay);
    if (held->off_hand_ik == 0 || !item || item->hand == NO_HAND)
        return;
    const Side holding = (Side)item->hand;
    const Side second = side_other(holding);
    if (trunk->efforts[second] > 0)
        return;
    IkGoals *goals = &tick->edit->goals;
    const Vec3 span = vec3_sub(ik_target(goals, IK_ARM + second), ik_target(goals, IK_ARM + holding));
    trunk->targets[second] = vec3_add(trunk->targets[holding], vec3_turn(span, -tick->edit->root.yaw));
    trunk->efforts[second] = trunk->efforts[holding] * held->off_hand_ik * (1 - reach->grip_slip);
    trunk->grips[second] = true;
}

static Trunk measure_trunk(const ModuleData *module, const Tick *tick)
{
    const ReachSetup *setup = module->setup;
    const ReachGoal *goals = module->gameplay;
    const Reach *reach = module->cosmetic;
    PoseEdit *edit = tick->edit;
    const SpineGoal *spine = &edit->goals.spine;
    const Quat to_root = quat_from_yaw(-edit->root.yaw);
    const Vec3 hips = model_pose_bone(&edit->pose, BONE_HIPS);
    const Vec3 origin = vec3_add(hips, edit->hips_shift);
    const Vec3 waist = spine_middle(&edit->pose);
    Trunk trunk = {.waist = quat_rotate(quat_mul(to_root, spine->pelvis), vec3_sub(waist, hips)),
                   .legs = smoothstep(reach->legs_fade) * edit->limb_weight,
                   .size = tick->rig->metrics.size};
    if (edit->pose.skeleton->bones[BONE_SHOULDER] != NO_JOINT)
        trunk.clavicle = CLAVICLE_REACH * ((const ReachSettings *)module->settings)->shoulder_limit;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const Vec3 shoulder = vec3_sub(model_pose_bone(&edit->pose, bone_on(side, BONE_UPPER_ARM)), waist);
        trunk.shoulders[side] = vec3_add(trunk.waist, quat_rotate(quat_mul(to_root, spine->chest), shoulder));
        trunk.targets[side] = quat_rotate(to_root, vec3_sub(reach_point(module, side, edit->root), origin));
        trunk.reaches[side] = EASY_REACH * setup->arms[side].length;
    }
    set_limits(&trunk, module->settings, origin.y - edit->root.position.y, tick);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        if (!goals[side].arm_only)
            trunk.efforts[side] = pursuit_weight(&reach->hands[side].wrist) * effort_for(&trunk, side);
    add_grip(&trunk, reach, tick);
    return trunk;
}

static Quat rotation_in_character_space(const Reach *reach, Vec3 fractions, Root root)
{
    const float helps[HELP_COUNT] = {reach->helps[HELP_PITCH].value, reach->helps[HELP_TWIST].value,
                                     reach->helps[HELP_ROLL].value};
    const Quat facing = quat_from_yaw(root.yaw);
    return quat_mul(facing, quat_mul(rotation_of(helps, fractions), quat_inverse(facing)));
}

void trunk_help(const ModuleData *module, const Tick *tick)
{
    Reach *reach = module->cosmetic;
    PoseEdit *edit = tick->edit;
    const bool stands = tick_is_grounded(tick) && !tick->locomotion->post.off_feet && !reach->lacks_feet;
    reach->legs_fade = move_toward(reach->legs_fade, stands ? 1 - full_body_montage_weight(tick) : 0,
                                   reach->is_active ? tick->dt / LEGS_FADE_TIME : 1);
    const Trunk trunk = measure_trunk(module, tick);
    float helps[HELP_COUNT] = {0};
    solve(&trunk, helps);

    const float half_life = lerp(HELP_HALF_LIFE, RUNNING_HALF_LIFE, square(trunk.running));
    const SpringStep step = spring_step(reach->is_stale ? 0 : half_life, tick->dt);
    reach->is_active = reach->hands[SIDE_LEFT].is_active || reach->hands[SIDE_RIGHT].is_active;
    for (Help help = 0; help < HELP_COUNT; help++) {
        spring_update(&reach->helps[help], helps[help], step);
        helps[help] = reach->helps[help].value;
        reach->is_active |= fabsf(helps[help]) > LEAST_HELP;
    }
    if (!reach->is_active) {
        *reach = (Reach){0};
        return;
    }
    helps[HELP_SINK] = minimum(helps[HELP_SINK], trunk.deepest); // A crouch may have begun since.
    const Quat pelvis =
        rotation_in_character_space(reach, vec3_scale(PELVIS_FRACTIONS, trunk.legs), edit->root);
    const Quat chest = rotation_in_character_space(reach, VEC3_ONE, edit->root);
    // The head stays nearer to level than the chest, unless the arms hang from its neck, as a Biped's do.
    const bool has_own_neck =
        ((const ReachSetup *)module->setup)->chest != edit->pose.skeleton->bones[BONE_NECK];
    const Quat head = quat_nlerp(QUAT_IDENTITY, chest, has_own_neck ? HEAD_FRACTION : 1);
    SpineGoal *goal = &edit->goals.spine;
    *goal =
        (SpineGoal){quat_mul(pelvis, goal->pelvis), quat_mul(chest, goal->chest), quat_mul(head, goal->head)};
    edit->hips_shift = vec3_add(edit->hips_shift, vec3_turn(hips_shift(&trunk, helps), edit->root.yaw));
}

void trunk_part_knees(const Reach *reach, const Tick *tick)
{
    IkGoals *goals = &tick->edit->goals;
    const float parting = KNEES_OUT * reach->helps[HELP_SINK].value / tick->rig->metrics.size;
    const float twist = PELVIS_FRACTIONS.y * smoothstep(reach->legs_fade) * reach->helps[HELP_TWIST].value;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        if (goals->has_goal[IK_LEG + side])
            goals->limbs[IK_LEG + side].swivel +=
                tick->edit->limb_weight * (twist - side_sign(side) * parting);
}
