// Poses a reaching arm on the chest, wherever that has come to be: the clavicle, the wrist, the elbow and the
// hand. Each is blended from the pose in coordinates that cannot take it through the body.
#include "modifiers/reach/reach.h"

#include "pose/physics_asset.h"

/// One arm, while it is posed.
typedef struct Arm {
    const ArmSetup *setup;
    const Tick *tick;
    Side side;
    IkLimb limb;
    Quat chest; ///< How it has turned from its rest pose.
    float weight;
    Quat rotation; ///< That the game gives the hand's frame.
    float rotation_weight;
    Vec3 *finger_push; ///< NULL leaves walls out.
} Arm;

/// The middle of an arm's range is level, and this far out from straight ahead.
static const float RANGE_YAW = 35 * DEGREES;
static const float WIDEST_SWING = 135 * DEGREES;
static const float WIDEST_SWING_ACROSS = 112 * DEGREES; ///< Where the chest is in the way.

// In arm lengths.
static const float NEAREST = 0.2f;
static const float SOFT_REACH =
    0.965f; ///< From here the wrist lags, so that the elbow does not snap straight.
static const float FULLEST_REACH = 0.995f;
static const float FOLD_PER_SWING = 0.12f; ///< For each radian: an arm draws in halfway through a wide swing.
static const float HAND_LENGTH = 0.36f;
static const float TRUNK_GAP = 0.06f;  ///< That a wrist keeps from the trunk.
static const float GRIP_HOLDS = 0.05f; ///< How far out of reach its grip goes before a second hand slips,
static const float GRIP_LOST = 0.6f;   ///< and before it has quite let go.

// An elbow's swivel, outward from hanging down.
static const float ELBOW_OUT = 25 * DEGREES;
static const float LOW_ELBOW_OUT = 20 * DEGREES; ///< More, for each radian that the arm is lowered.
static const float ELBOW_TO_HAND = 0.8f; ///< The most radians by which it lines the forearm up with the hand.

static const Vec3 WRIST_RANGE = {90 * DEGREES, 75 * DEGREES, 135 * DEGREES}; ///< About the frame's axes.
static const float FOREARM_TWIST = 0.5f;                                     ///< Of the hand's.
static const float ITEM_YAW = 0.6f; ///< Of the arm's, by which a held item turns.

static const float FINGER_GAP = 0.12f; ///< Hand lengths that fingertips keep from a surface.
static const float FINGER_HALF_LIFE = 0.04f;

// An arm that does not reach.
static const float HANGING = 0.8f;          ///< The fraction of the trunk's tilt that it does not follow.
static const float KNEE_REST_FROM = 0.08f;  ///< A typical adult's metres of sink, over which its hand goes
static const float KNEE_REST_TO = 0.3f;     ///< to rest on the knee.
static const float KNEE_REST_SPEED = 0.6f;  ///< m/s. A faster body needs the arm's swing.
static const float KNEE_REST_THIGH = 0.8f;  ///< How far along the thigh the wrist lies.
static const float KNEE_REST_HEIGHT = 0.2f; ///< Over the bone, in arm lengths.

/// *Arm coordinates* give a wrist's offset from its shoulder, in the chest's frame. x and y are its swing
/// from the middle of the arm's range, in radians, and z is its distance in arm lengths.
static Vec3 arm_coordinates(Vec3 offset, Side side, float length)
{
    const Vec3 way = vec3_turn(offset, -side_sign(side) * RANGE_YAW);
    const Vec3 across = {way.x, way.y, 0};
    const Vec3 swing = vec3_scale(vec3_direction(across, VEC3_UP), arc_tangent(vec3_length(across), way.z));
    return vec3(swing.x, swing.y, vec3_length(offset) / length);
}

static float swing_angle(Vec3 coordinates)
{
    return sqrtf(square(coordinates.x) + square(coordinates.y));
}

float arm_swing(Vec3 offset, Side side)
{
    return swing_angle(arm_coordinates(offset, side, 1));
}

static Quat swing_rotation(Vec3 coordinates, Side side)
{
    return quat_mul(quat_from_yaw(side_sign(side) * RANGE_YAW),
                    quat_from_vector(vec3(-coordinates.y, coordinates.x, 0)));
}

static Vec3 arm_offset(Vec3 coordinates, Side side, float length)
{
    return quat_rotate(swing_rotation(coordinates, side), vec3(0, 0, coordinates.z * length));
}

static Transform rest_of(const Skeleton *skeleton, Side side, Bone bone)
{
    return skeleton_joint_model(skeleton, skeleton->rest, skeleton_limb(skeleton, side, bone));
}

/// A hand with no fingers is taken to rest in line with its forearm, with its thumb away from the elbow's
/// tip.
static Quat rest_frame(const RigBinding *rig, Side side)
{
    const Skeleton *skeleton = &rig->pack->skeleton;
    const Vec3 wrist = rest_of(skeleton, side, BONE_HAND).translation;
    Vec3 along = vec3_sub(wrist, rest_of(skeleton, side, BONE_LOWER_ARM).translation);
    Vec3 thumbward = VEC3_FORWARD;
    if (skeleton_limb(skeleton, side, BONE_MIDDLE) != NO_JOINT)
        along = vec3_sub(rest_of(skeleton, side, BONE_MIDDLE).translation, wrist);
    if (skeleton_limb(skeleton, side, BONE_INDEX) != NO_JOINT &&
        skeleton_limb(skeleton, side, BONE_LITTLE) != NO_JOINT)
        thumbward = vec3_sub(rest_of(skeleton, side, BONE_INDEX).translation,
                             rest_of(skeleton, side, BONE_LITTLE).translation);
    const Vec3 z = vec3_direction(along, VEC3_UP);
    const Vec3 x = vec3_scale(vec3_direction(vec3_reject(thumbward, z), VEC3_FORWARD), -side_sign(side));
    return quat_from_axes(x, vec3_cross(z, x), z);
}

void arms_measure(ReachSetup *setup, const RigBinding *rig)
{
    const Skeleton *skeleton = &rig->pack->skeleton;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const Vec3 shoulder = rest_of(skeleton, side, BONE_UPPER_ARM).translation;
        const Transform elbow = rest_of(skeleton, side, BONE_LOWER_ARM);
        const Transform wrist = rest_of(skeleton, side, BONE_HAND);
        const Quat frame = rest_frame(rig, side);
        const float length =
            vec3_distance(shoulder, elbow.translation) + vec3_distance(elbow.translation, wrist.translation);
        setup->arms[side] =
            (ArmSetup){shoulder, maximum(length, 1e-3f), quat_mul(quat_inverse(wrist.rotation), frame),
                       quat_mul(quat_inverse(elbow.rotation), frame)};
    }
}

static int joint_of(const Arm *arm, Bone bone)
{
    return skeleton_limb(arm->tick->edit->pose.skeleton, arm->side, bone);
}

static Vec3 coordinates_of(const Arm *arm, Vec3 shoulder, Vec3 point)
{
    return arm_coordinates(quat_unrotate(arm->chest, vec3_sub(point, shoulder)), arm->side,
                           arm->setup->length);
}

/// The clavicle swings toward a target as the arm stretches for it. It rises more readily than it drops.
static void swing_clavicle(const Arm *arm, Vec3 target, float limit)
{
    ModelPose *pose = &arm->tick->edit->pose;
    const int clavicle = joint_of(arm, BONE_SHOULDER);
    if (clavicle == NO_JOINT)
        return;
    const Vec3 shoulder = model_pose_position(pose, joint_of(arm, BONE_UPPER_ARM));
    const Vec3 bone = vec3_direction(vec3_sub(shoulder, model_pose_position(pose, clavicle)), VEC3_ZERO);
    const Vec3 up = quat_rotate(arm->chest, VEC3_UP);
    const Vec3 way = vec3_direction(vec3_sub(target, shoulder), VEC3_ZERO);
    const Vec3 pull = vec3_add_scaled(way, up, 0.7f * maximum(-vec3_dot(way, up), 0));
    const float stretch = smoothstep(ramp(vec3_distance(target, shoulder) / arm->setup->length, 0.4f, 1.1f));
    model_pose_rotate(pose, clavicle,
                      quat_from_vector(vec3_scale(vec3_cross(bone, pull), limit * stretch * arm->weight)));
}

/// Brings a point that is inside the trunk out of it, toward the front.
static Vec3 outside_trunk(const Arm *arm, Vec3 point)
{
    ModelPose *pose = &arm->tick->edit->pose;
    const float radius = asset_segment(pose->rig->physics_asset, SEGMENT_CHEST, SIDE_LEFT)->radius +
                         TRUNK_GAP * arm->setup->length;
    const Vec3 hips = model_pose_bone(pose, BONE_HIPS);
    const Vec3 axis = vec3_sub(model_pose_bone(pose, BONE_HEAD), hips);
    const float along = vec3_dot(vec3_sub(point, hips), axis) / maximum(vec3_dot(axis, axis), 1e-6f);
    const Vec3 nearest = vec3_add_scaled(hips, axis, clamp(along, 0, 1));
    const float depth = radius - vec3_distance(point, nearest);
    if (depth <= 0)
        return point;
    const Vec3 forward = quat_rotate(arm->chest, VEC3_FORWARD);
    const Vec3 out = vec3_add_scaled(vec3_sub(point, nearest), forward, 2 * depth);
    return vec3_add_scaled(nearest, vec3_direction(out, forward), radius);
}

/// The nearest arm coordinates that the shoulder and the elbow allow.
static Vec3 within_range(Vec3 coordinates, Side side)
{
    const float swing = maximum(swing_angle(coordinates), 1e-6f);
    const float across = maximum(-side_sign(side) * coordinates.x / swing, 0);
    const float kept = soft_limit(swing, lerp(WIDEST_SWING, WIDEST_SWING_ACROSS, square(across))) / swing;
    return vec3(coordinates.x * kept, coordinates.y * kept,
                maximum(ik_soften(coordinates.z, SOFT_REACH, FULLEST_REACH), NEAREST));
}

/// The way that an elbow sticks out with no swivel: down, carried along with the arm's swing.
static Vec3 hanging_elbow(const Arm *arm, Vec3 coordinates)
{
    return quat_rotate(quat_mul(arm->chest, swing_rotation(coordinates, arm->side)), vec3(0, -1, 0));
}

static float swivel_of(const Arm *arm, Limb limb, Vec3 bend)
{
    const Vec3 line = vec3_direction(vec3_sub(limb.end, limb.root), VEC3_UP);
    return vec3_angle_about(line, hanging_elbow(arm, coordinates_of(arm, limb.root, limb.end)), bend);
}

static float natural_swivel(const Arm *arm, Vec3 coordinates)
{
    const float swivel = side_sign(arm->side) * (ELBOW_OUT + LOW_ELBOW_OUT * maximum(-coordinates.y, 0));
    const Vec3 line = quat_rotate(quat_mul(arm->chest, swing_rotation(coordinates, arm->side)), VEC3_FORWARD);
    const Vec3 elbow = quat_rotate(quat_from_axis_angle(line, swivel), hanging_elbow(arm, coordinates));
    const Vec3 fingers = quat_rotate(arm->rotation, VEC3_FORWARD);
    return swivel - arm->rotation_weight * ELBOW_TO_HAND * vec3_dot(vec3_cross(line, elbow), fingers);
}

static void place_wrist(Arm *arm, Vec3 target)
{
    IkGoals *goals = &arm->tick->edit->goals;
    const Limb posed = ik_posed_limb(goals, arm->limb);
    const Vec3 from = coordinates_of(arm, posed.root, posed.end);
    const Vec3 asked = coordinates_of(arm, posed.root, outside_trunk(arm, target));
    const Vec3 to = within_range(asked, arm->side);
    const float weight = arm->weight *= short_way_weight(swing_angle(asked));
    Vec3 now = vec3_lerp(from, to, weight);
    now.z *= 1 - FOLD_PER_SWING * swing_angle(vec3_sub(to, from)) * 4 * weight * (1 - weight);

    LimbGoal goal = ik_goal(goals, arm->limb);
    const LimbSolution unmoved = ik_solve(posed, goal);
    const float posed_swivel = swivel_of(arm, posed, vec3_sub(unmoved.limb.middle, posed.root));
    goal.target =
        vec3_add(posed.root, quat_rotate(arm->chest, arm_offset(now, arm->side, arm->setup->length)));
    const Limb solved = ik_solve(posed, goal).limb;
    goal.swivel = lerp(posed_swivel, natural_swivel(arm, to), weight) -
                  swivel_of(arm, solved, vec3_sub(solved.middle, solved.root));
    ik_set_goal(goals, arm->limb, goal);
    ik_solve_limb(goals, arm->limb);
}

/// The hand's frame with the wrist at rest.
static Quat neutral_frame(const Arm *arm)
{
    ModelPose *pose = &arm->tick->edit->pose;
    return quat_mul(model_pose_get(pose, joint_of(arm, BONE_LOWER_ARM))->rotation, arm->setup->neutral);
}

/// The wrist's rotation vector that comes nearest to giving the hand a frame.
static Vec3 wrist_toward(Quat neutral, Quat frame)
{
    const Vec3 wanted = quat_to_vector(quat_mul(quat_inverse(neutral), frame));
    return vec3_scale(soft_limit_each(wanted, WRIST_RANGE), short_way_weight(vec3_length(wanted)));
}

/// The nearest direction to the fingers' that keeps their tips out of a plane, which the wrist is `gap` from.
/// Fingers that point straight at a floor bend ahead, and at a wall, up.
static Vec3 fingers_outside(const Arm *arm, Vec3 fingers, Vec3 normal, float gap)
{
    const float lowest = -clamp(gap / (HAND_LENGTH * arm->setup->length) - FINGER_GAP, 0, 1);
    const float depth = lowest - vec3_dot(fingers, normal);
    if (depth <= 0)
        return fingers;
    const Vec3 aside = vec3_add(vec3_from_yaw(arm->tick->edit->root.yaw), VEC3_UP);
    const Vec3 along =
        vec3_direction(vec3_reject(vec3_add_scaled(fingers, aside, 2 * depth), normal), VEC3_ZERO);
    return vec3_add_scaled(vec3_scale(normal, lowest), along, sqrtf(1 - square(lowest)));
}

/// Turns a relaxed hand's frame so that its fingers lie along the floor or a wall, and do not go through it.
static Quat clear_fingers(const Arm *arm, Quat frame, Limb limb)
{
    const Tick *tick = arm->tick;
    const Root root = tick->edit->root;
    const Vec3 relaxed = quat_rotate(frame, VEC3_FORWARD);
    Vec3 fingers = fingers_outside(arm, relaxed, VEC3_UP, limb.end.y - root.position.y);
    if (arm->finger_push) {
        // The ray starts a hand's length back, since the wrist may be on the surface.
        const float length = HAND_LENGTH * arm->setup->length;
        const Point wrist = point_add(tick->mover->position, limb.end);
        Hit hit;
        const bool touches = !tick->skip_cosmetic_queries &&
                             collision_ray(tick->collision, point_add(wrist, vec3_scale(fingers, -length)),
                                           vec3_scale(fingers, (2 + FINGER_GAP) * length), &hit);
        const Vec3 clear = touches ? fingers_outside(arm, fingers, hit.normal,
                                                     vec3_dot(point_sub(wrist, hit.point), hit.normal))
                                   : fingers;
        *arm->finger_push = vec3_lerp(vec3_turn(vec3_sub(clear, fingers), -root.yaw), *arm->finger_push,
                                      decay(FINGER_HALF_LIFE, tick->dt));
        fingers = vec3_add(fingers, vec3_turn(*arm->finger_push, root.yaw));
    }
    return quat_mul(quat_between(relaxed, fingers), frame);
}

/// With no rotation given, an empty hand relaxes, and one that holds an item keeps it the same way up.
static void turn_hand(const Arm *arm, Vec3 posed_wrist, Quat item_frame, float holding)
{
    PoseEdit *edit = arm->tick->edit;
    const Limb limb = ik_posed_limb(&edit->goals, arm->limb);
    const Quat neutral = neutral_frame(arm);
    const Vec3 way = vec3_turn(vec3_sub(limb.end, limb.root), -edit->root.yaw);
    const float yaw = ITEM_YAW * arc_tangent(way.x, maximum(way.z, 0) + arm->setup->length / 2);
    const Vec3 free = vec3_lerp(wrist_toward(neutral, clear_fingers(arm, neutral, limb)),
                                wrist_toward(neutral, quat_mul(quat_from_yaw(yaw), item_frame)), holding);
    const Vec3 wanted = vec3_lerp(free, wrist_toward(neutral, arm->rotation), arm->rotation_weight);
    const Vec3 wrist = vec3_lerp(posed_wrist, wanted, arm->weight);

    const Vec3 forearm = vec3_direction(vec3_sub(limb.end, limb.middle), VEC3_UP);
    model_pose_rotate(&edit->pose, joint_of(arm, BONE_LOWER_ARM),
                      quat_from_axis_angle(forearm, FOREARM_TWIST * (wrist.z - posed_wrist.z)));
    LimbGoal goal = ik_goal(&edit->goals, arm->limb);
    goal.end_rotation = quat_mul(quat_mul(neutral, quat_from_vector(wrist)), quat_inverse(arm->setup->frame));
    ik_set_goal(&edit->goals, arm->limb, goal);
}

/// A second hand goes with the item that it grips, and lets go as that leaves its reach.
static void follow_item(const Arm *holding, LimbGoal before)
{
    IkGoals *goals = &holding->tick->edit->goals;
    const IkLimb limb = IK_ARM + side_other(holding->side);
    const LimbGoal after = ik_goal(goals, holding->limb);
    const Quat turn = quat_mul(after.end_rotation, quat_inverse(before.end_rotation));
    const Limb posed = ik_posed_limb(goals, limb);
    LimbGoal goal = ik_goal(goals, limb);
    const Vec3 grip = vec3_add(after.target, quat_rotate(turn, vec3_sub(goal.target, before.target)));
    const Vec3 nearest = ik_clamp_reach(posed, grip, SOFT_REACH);
    const float lacking = vec3_distance(grip, nearest) / holding->setup->length;
    const float weight =
        holding->tick->locomotion->held.off_hand_ik * smoothstep(ramp(lacking, GRIP_LOST, GRIP_HOLDS));
    goal.target = vec3_lerp(goal.target, nearest, weight);
    goal.end_rotation = quat_mul(quat_nlerp(QUAT_IDENTITY, turn, weight), goal.end_rotation);
    ik_set_goal(goals, limb, goal);
}

/// How far an arm is left to itself by overlays and montages.
static float freedom(Side side, const Tick *tick)
{
    const Locomotion *locomotion = tick->locomotion;
    return clamp(1 - locomotion->overlay_layers[LAYER_ARM + side], 0, 1) *
           clamp(1 - locomotion->montage_weights[PART_LEFT_ARM + side], 0, 1);
}

void arms_hang(const Reach *reach, const Tick *tick)
{
    ModelPose *pose = &tick->edit->pose;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        // The arm on the upper side of a sideways bend lies against the body.
        const float roll = side_sign(side) * minimum(side_sign(side) * reach->helps[HELP_ROLL].value, 0);
        const Vec3 tilt = vec3_turn(vec3(reach->helps[HELP_PITCH].value, 0, roll), tick->edit->root.yaw);
        model_pose_rotate(pose, skeleton_limb(pose->skeleton, side, BONE_UPPER_ARM),
                          quat_from_vector(vec3_scale(tilt, -HANGING * freedom(side, tick))));
    }
}

/// Blends an arm toward a target, from wherever earlier goals have put it.
static void move_arm(Arm *arm, Vec3 target, float clavicle_limit, Quat tipped, float holding)
{
    IkGoals *goals = &arm->tick->edit->goals;
    ik_solve_limb(goals, arm->limb);
    const Quat frame = quat_mul(ik_goal(goals, arm->limb).end_rotation, arm->setup->frame);
    const Vec3 posed_wrist = quat_to_vector(quat_mul(quat_inverse(neutral_frame(arm)), frame));
    swing_clavicle(arm, target, clavicle_limit);
    place_wrist(arm, target);
    turn_hand(arm, posed_wrist, quat_mul(quat_inverse(tipped), frame), holding);
}

/// In a squat, a hand that has nothing else to do rests on its knee.
static void rest_on_knee(Arm arm, float sink)
{
    const Tick *tick = arm.tick;
    const float size = tick->rig->metrics.size;
    const float speed = vec3_length(tick->locomotion->root.velocity);
    if (arm.weight == 1)
        return;
    arm.weight = smoothstep(ramp(sink / size, KNEE_REST_FROM, KNEE_REST_TO)) * freedom(arm.side, tick) *
                 smoothstep(ramp(speed / size, KNEE_REST_SPEED, 0)) * snapshot_fade(tick->edit) *
                 (1 - arm.weight);
    arm.rotation_weight = 0;
    arm.finger_push = NULL;
    if (arm.weight == 0)
        return;
    const Limb leg = ik_solved_limb(&tick->edit->goals, IK_LEG + arm.side);
    const Vec3 thigh = vec3_lerp(leg.root, leg.middle, KNEE_REST_THIGH);
    move_arm(&arm, vec3_add_scaled(thigh, VEC3_UP, KNEE_REST_HEIGHT * arm.setup->length), 0, QUAT_IDENTITY,
             0);
}

static void pose_arm(const ModuleData *module, Side side, bool holds_item, const Tick *tick)
{
    const ReachSettings *settings = module->settings;
    const ReachSetup *setup = module->setup;
    Reach *reach = module->cosmetic;
    HandReach *hand = &reach->hands[side];
    const HeldItem *held = &tick->locomotion->held;
    PoseEdit *edit = tick->edit;
    Arm arm = {
        .setup = &setup->arms[side],
        .tick = tick,
        .side = side,
        .limb = IK_ARM + side,
        .chest =
            quat_mul(model_pose_get(&edit->pose, setup->chest)->rotation, quat_inverse(setup->chest_rest)),
        .weight = pursuit_weight(&hand->wrist) * snapshot_fade(edit),
        .rotation = quat_normalize(quat_mul(quat_from_yaw(edit->root.yaw), hand->rotation)),
        .rotation_weight = smoothstep(hand->rotation_fade),
        .finger_push = &hand->finger_push,
    };
    tick->locomotion->reach_weights[side] = arm.weight;
    rest_on_knee(arm, reach->helps[HELP_SINK].value);
    if (arm.weight == 0)
        return;
    const LimbGoal before = ik_goal(&edit->goals, arm.limb);
    // An item that is aimed has not tipped with the trunk.
    const Quat tipped = quat_nlerp(trunk_rotation(reach, edit->root), QUAT_IDENTITY, held->aiming);
    move_arm(&arm, reach_point(module, side, edit->root), settings->shoulder_limit, tipped,
             holds_item ? held->presence : 0);
    if (holds_item && held->off_hand_ik > 0)
        follow_item(&arm, before);
}

void arms_pose(const ModuleData *module, const Tick *tick)
{
    // The hand that holds an item goes first, since the other may be following it.
    const PackOverlay *item = pack_overlay(tick->rig->pack, tick->locomotion->held.overlay);
    const bool holds_item = item && item->hand != NO_HAND;
    const Side first = holds_item ? (Side)item->hand : SIDE_RIGHT;
    pose_arm(module, first, holds_item, tick);
    pose_arm(module, side_other(first), false, tick);
}
