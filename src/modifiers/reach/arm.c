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
    const ReachGoal *goal; ///< NULL for a hand that only rests.
    ArmPose *wanted;
    float dt; ///< For that to follow in. It is FOR_EVER if there is nothing to follow from.
} Arm;

/// The middle of an arm's range is level, and this far out from straight ahead.
static const float RANGE_YAW = 35 * DEGREES;
static const float WIDEST_SWING = 135 * DEGREES;
static const float WIDEST_SWING_ACROSS = 112 * DEGREES; ///< Where the chest is in the way.

// In arm lengths.
static const float NEAREST = 0.2f;
static const float SOFT_REACH = 0.965f; ///< From here the wrist lags, and the elbow does not snap.
static const float FULLEST_REACH = 0.995f;
static const float FOLD_PER_SWING = 0.12f; ///< For each radian: an arm draws in halfway through a wide swing.
static const float HAND_LENGTH = 0.36f;
static const float TRUNK_GAP = 0.06f; ///< That a wrist keeps from the trunk.
static const float GRIP_HOLDS = 0.1f; ///< How far out of reach its grip goes before a second hand slips,
static const float GRIP_LOST = 0.3f;  ///< and before it has quite let go.

// An elbow's swivel, outward from hanging down.
static const float ELBOW_OUT = 25 * DEGREES;
static const float LOW_ELBOW_OUT = 20 * DEGREES; ///< More, for each radian that the arm is lowered.
static const float ELBOW_TO_HAND = 0.8f; ///< The most radians by which it lines the forearm up with the hand.

static const Vec3 WRIST_RANGE = {90 * DEGREES, 75 * DEGREES, 135 * DEGREES}; ///< About the frame's axes.
static const float FOREARM_TWIST = 0.5f;                                     ///< Of the hand's.
static const float ITEM_YAW = 0.45f; ///< Of the arm's, by which a held item turns.

static const float FINGER_GAP = 0.12f; ///< Hand lengths that fingertips keep from a surface.

// How an ArmPose follows. Speeds are per second.
static const float FASTEST_WRIST = 7;
static const float FASTEST_ROTATION = 360 * DEGREES;
static const float ROTATION_HALF_LIFE = 0.025f;
static const float SWIVEL_HALF_LIFE = 0.08f;
static const float GRIP_TIME = 0.4f; ///< The least that a second hand takes to let go, or to take hold.
static const float FOR_EVER = 100;   ///< Seconds.

// An arm that does not reach.
static const float HANGING = 0.8f;            ///< The fraction of the trunk's tilt that it does not follow.
static const float UPPER_SIDE_HANGING = 0.5f; ///< Of that, on the upper side of a sideways bend.
static const float KNEE_REST_FROM = 0.08f;    ///< A typical adult's metres of sink, over which its hand goes
static const float KNEE_REST_TO = 0.3f;       ///< to rest on the knee.
static const float KNEE_REST_THIGH = 0.8f;    ///< How far along the thigh the wrist lies.
static const float KNEE_REST_HEIGHT = 0.2f;   ///< Over the bone, in arm lengths.
static const float KNEE_REST_NEAREST = 0.65f; ///< To the shoulder, likewise.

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

static Transform rest_of(const Skeleton *skeleton, Side side, Bone bone)
{
    return skeleton_joint_model(skeleton, skeleton->rest, skeleton_limb(skeleton, side, bone));
}

/// A hand with no fingers is taken to rest in line with its forearm, with its thumb forward.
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
        const Vec3 elbow = rest_of(skeleton, side, BONE_LOWER_ARM).translation;
        const Transform wrist = rest_of(skeleton, side, BONE_HAND);
        const float length = vec3_distance(shoulder, elbow) + vec3_distance(elbow, wrist.translation);
        setup->arms[side] = (ArmSetup){shoulder, maximum(length, 1e-3f),
                                       quat_mul(quat_inverse(wrist.rotation), rest_frame(rig, side))};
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

/// The rotation that takes +Z to the wrist's direction, and -Y to the elbow's. With no swivel, that is
/// straight down in the middle of the arm's range.
static Quat swing_of(const Arm *arm, Vec3 coordinates, float swivel)
{
    const Quat middle = quat_mul(arm->chest, quat_from_yaw(side_sign(arm->side) * RANGE_YAW));
    return quat_mul(quat_mul(middle, quat_from_vector(vec3(-coordinates.y, coordinates.x, 0))),
                    quat_from_axis_angle(VEC3_FORWARD, swivel));
}

static float swivel_of(const Arm *arm, Limb limb)
{
    const Quat swing = swing_of(arm, coordinates_of(arm, limb.root, limb.end), 0);
    const Vec3 elbow = quat_unrotate(swing, vec3_sub(limb.middle, limb.root));
    return arc_tangent(elbow.x, -elbow.y);
}

static float natural_swivel(const Arm *arm, Vec3 coordinates)
{
    const float swivel = side_sign(arm->side) * (ELBOW_OUT + LOW_ELBOW_OUT * maximum(-coordinates.y, 0));
    if (!arm->goal || !reach_has_rotation(arm->goal))
        return swivel;
    const Vec3 fingers = quat_rotate(arm->goal->rotation, VEC3_FORWARD);
    return swivel - ELBOW_TO_HAND * quat_unrotate(swing_of(arm, coordinates, swivel), fingers).x;
}

/// Returns the frame that the hand has with its wrist at rest: along the forearm, with its back along the
/// hinge.
static Quat place_wrist(const Arm *arm, Vec3 target)
{
    IkGoals *goals = &arm->tick->edit->goals;
    const Limb posed = ik_posed_limb(goals, arm->limb);
    const Vec3 from = coordinates_of(arm, posed.root, posed.end);
    const Vec3 asked = coordinates_of(arm, posed.root, outside_trunk(arm, target));
    const Vec3 to = push_follow(&arm->wanted->wrist, within_range(asked, arm->side), FASTEST_WRIST * arm->dt);
    const float weight = arm->weight;
    Vec3 now = vec3_lerp(from, to, weight);
    now.z *= 1 - FOLD_PER_SWING * swing_angle(vec3_sub(to, from)) * 4 * weight * (1 - weight);

    LimbGoal goal = ik_goal(goals, arm->limb);
    arm->wanted->swivel =
        lerp(natural_swivel(arm, to), arm->wanted->swivel, decay(SWIVEL_HALF_LIFE, arm->dt));
    // As directions, since an arm that is swung far back has a swivel that wraps round.
    const float swivel = vec3_yaw(vec3_lerp(vec3_from_yaw(swivel_of(arm, ik_solve(posed, goal).limb)),
                                            vec3_from_yaw(arm->wanted->swivel), weight));
    const Quat swing = swing_of(arm, now, swivel);
    goal.target = vec3_add(posed.root, quat_rotate(swing, vec3(0, 0, now.z * arm->setup->length)));
    goal.swivel = swivel - swivel_of(arm, ik_solve(posed, goal).limb);
    ik_set_goal(goals, arm->limb, goal);
    ik_solve_limb(goals, arm->limb);

    const Limb solved = ik_posed_limb(goals, arm->limb);
    const Vec3 along = vec3_direction(vec3_sub(solved.end, solved.middle), VEC3_UP);
    const Vec3 hinge = quat_rotate(swing, vec3(side_sign(arm->side), 0, 0));
    const Vec3 back = vec3_direction(vec3_reject(hinge, along), hinge);
    return quat_from_axes(vec3_cross(back, along), back, along);
}

/// The wrist's rotation vector that comes nearest to giving the hand a frame.
static Vec3 wrist_toward(Quat neutral, Quat frame)
{
    return soft_limit_each(quat_to_vector(quat_mul(quat_inverse(neutral), frame)), WRIST_RANGE);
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
        vec3_direction(vec3_reject(vec3_add_scaled(fingers, aside, depth / 2), normal), VEC3_ZERO);
    return vec3_add_scaled(vec3_scale(normal, lowest), along, sqrtf(1 - square(lowest)));
}

/// Turns a relaxed hand's frame so that its fingers lie along the floor or a wall, and do not go through it.
static Quat clear_fingers(const Arm *arm, Quat frame, Limb limb)
{
    const Tick *tick = arm->tick;
    const Root root = tick->edit->root;
    const Vec3 relaxed = quat_rotate(frame, VEC3_FORWARD);
    Vec3 fingers = fingers_outside(arm, relaxed, VEC3_UP, limb.end.y - root.position.y);
    const float length = (1 + FINGER_GAP) * HAND_LENGTH * arm->setup->length;
    const Vec3 clear = {0, limb.root.y, 0}; // The shoulder itself may have leant into the wall.
    const Point start = point_add(tick->mover->position, clear);
    const Vec3 span = vec3_sub(limb.end, clear);
    Hit hit;
    if (!tick->skip_cosmetic_queries &&
        collision_ray(tick->collision, start, vec3_add_scaled(span, fingers, length), &hit))
        fingers = fingers_outside(arm, fingers, hit.normal,
                                  vec3_dot(point_sub(point_add(start, span), hit.point), hit.normal));
    return quat_mul(quat_between(relaxed, fingers), frame);
}

/// With no rotation given, an empty hand relaxes, and one that holds an item keeps it the same way up.
static Vec3 wanted_rotation(const Arm *arm, Limb limb, Quat neutral, Quat item_frame, float holding)
{
    if (!arm->goal)
        return VEC3_ZERO;
    if (reach_has_rotation(arm->goal))
        return wrist_toward(neutral, arm->goal->rotation);
    const Vec3 way = vec3_turn(vec3_sub(limb.end, limb.root), -arm->tick->edit->root.yaw);
    const float yaw = ITEM_YAW * arc_tangent(way.x, maximum(way.z, 0) + arm->setup->length / 2);
    return vec3_lerp(wrist_toward(neutral, clear_fingers(arm, neutral, limb)),
                     wrist_toward(neutral, quat_mul(quat_from_yaw(yaw), item_frame)), holding);
}

/// A pose may twist a wrist through half a turn. Its rotation vector then goes on the long way round.
static Vec3 unwrap_twist(const Arm *arm, Vec3 rotation)
{
    float *last = &arm->wanted->posed_twist;
    const Vec3 other = vec3_add_scaled(rotation, vec3_direction(rotation, VEC3_ZERO), -2 * PI);
    const bool has_wrapped =
        arm->dt < FOR_EVER && fabsf(rotation.z) > PI / 2 && fabsf(rotation.z - *last) > PI;
    *last = has_wrapped ? other.z : rotation.z;
    return has_wrapped ? other : rotation;
}

/// `carried` is the frame that the hand would have if its wrist stayed as it was posed.
static void turn_hand(const Arm *arm, Quat neutral, Quat carried, Quat item_frame, float holding)
{
    PoseEdit *edit = arm->tick->edit;
    const Limb limb = ik_posed_limb(&edit->goals, arm->limb);
    const Vec3 posed_wrist = unwrap_twist(arm, quat_to_vector(quat_mul(quat_inverse(neutral), carried)));
    Vec3 *rotation = &arm->wanted->rotation;
    const Vec3 eased = vec3_lerp(wanted_rotation(arm, limb, neutral, item_frame, holding), *rotation,
                                 decay(ROTATION_HALF_LIFE, arm->dt));
    const Vec3 wrist =
        vec3_lerp(posed_wrist, push_follow(rotation, eased, FASTEST_ROTATION * arm->dt), arm->weight);

    const Vec3 forearm = vec3_direction(vec3_sub(limb.end, limb.middle), VEC3_UP);
    model_pose_rotate(&edit->pose, joint_of(arm, BONE_LOWER_ARM),
                      quat_from_axis_angle(forearm, FOREARM_TWIST * (wrist.z - posed_wrist.z)));
    LimbGoal goal = ik_goal(&edit->goals, arm->limb);
    goal.end_rotation = quat_mul(quat_mul(neutral, quat_from_vector(wrist)), quat_inverse(arm->setup->frame));
    ik_set_goal(&edit->goals, arm->limb, goal);
}

/// A second hand goes with the item that it grips, and lets go as that leaves its reach.
static void follow_item(const Arm *holding, LimbGoal before, float *slip)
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
    *slip = move_toward(*slip, ramp(lacking, GRIP_HOLDS, GRIP_LOST), holding->dt / GRIP_TIME);
    const float weight = holding->tick->locomotion->held.off_hand_ik * smoothstep(1 - *slip);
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
        // An empty arm on the upper side of a sideways bend would swing into the body.
        const float holding = tick->locomotion->held.presence;
        const float bend = reach->helps[HELP_ROLL].value;
        const float roll = bend * (side_sign(side) * bend > 0 ? lerp(UPPER_SIDE_HANGING, 1, holding) : 1);
        const Vec3 tilt = vec3_turn(vec3(reach->helps[HELP_PITCH].value, 0, roll), tick->edit->root.yaw);
        const float weight = maximum(freedom(side, tick), holding);
        model_pose_rotate(pose, skeleton_limb(pose->skeleton, side, BONE_UPPER_ARM),
                          quat_from_vector(vec3_scale(tilt, -HANGING * weight)));
    }
}

/// Blends an arm toward a target, from wherever earlier goals have put it.
static void move_arm(const Arm *arm, Vec3 target, float clavicle_limit, float holding)
{
    IkGoals *goals = &arm->tick->edit->goals;
    ik_solve_limb(goals, arm->limb);
    ModelPose *pose = goals->pose;
    const int forearm = joint_of(arm, BONE_LOWER_ARM);
    const Quat frame = quat_mul(ik_goal(goals, arm->limb).end_rotation, arm->setup->frame);
    const Quat on_forearm = quat_mul(quat_inverse(model_pose_get(pose, forearm)->rotation), frame);
    swing_clavicle(arm, target, clavicle_limit);
    const Quat neutral = place_wrist(arm, target);
    turn_hand(arm, neutral, quat_mul(model_pose_get(pose, forearm)->rotation, on_forearm), frame, holding);
}

/// In a standing squat, a hand that has nothing else to do rests on its knee.
static void rest_on_knee(Arm arm, float sink)
{
    const Tick *tick = arm.tick;
    const float size = tick->rig->metrics.size;
    if (arm.weight == 1)
        return;
    arm.weight = smoothstep(ramp(sink / size, KNEE_REST_FROM, KNEE_REST_TO)) * freedom(arm.side, tick) *
                 smoothstep(1 - tick->locomotion->balance.striding) * snapshot_fade(tick->edit) *
                 (1 - arm.weight);
    ArmPose wanted = {0};
    arm.goal = NULL;
    arm.wanted = &wanted;
    arm.dt = FOR_EVER;
    if (arm.weight == 0)
        return;
    const Limb leg = ik_solved_limb(&tick->edit->goals, IK_LEG + arm.side);
    const Vec3 rest = vec3_add_scaled(vec3_lerp(leg.root, leg.middle, KNEE_REST_THIGH), VEC3_UP,
                                      KNEE_REST_HEIGHT * arm.setup->length);
    // As the shoulder comes down to the knee, the hand slides on past it.
    const Vec3 shoulder = ik_posed_limb(&tick->edit->goals, arm.limb).root;
    const float slide = maximum(KNEE_REST_NEAREST * arm.setup->length - vec3_distance(rest, shoulder), 0);
    move_arm(&arm, vec3_add_scaled(rest, quat_rotate(arm.chest, VEC3_FORWARD), slide), 0, 0);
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
        .goal = (const ReachGoal *)module->gameplay + side,
        .wanted = &hand->arm,
        .dt = hand->has_arm ? tick->dt : FOR_EVER,
    };
    hand->has_arm = arm.weight > 0;
    tick->locomotion->reach_weights[side] = arm.weight;
    rest_on_knee(arm, reach->helps[HELP_SINK].value);
    if (arm.weight == 0)
        return;
    const LimbGoal before = ik_goal(&edit->goals, arm.limb);
    move_arm(&arm, reach_point(module, side, edit->root), settings->shoulder_limit,
             holds_item ? held->presence : 0);
    if (holds_item && held->off_hand_ik > 0)
        follow_item(&arm, before, &reach->grip_slip);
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
