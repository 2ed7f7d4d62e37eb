#include "retarget/grip.h"

static const float PALM_TO_KNUCKLE = 0.8f;
/// From the wrist to the palm, in forearm lengths, for a hand with no fingers.
static const float PALM_TO_FOREARM = 0.3f;
/// The furthest that a wrist is asked to reach, as a fraction of the arm's length.
static const float EASY_REACH = 0.97f;

enum {
    REACH_ROUNDS = 8
};

static Transform rest_model(const Skeleton *skeleton, Bone bone)
{
    return skeleton_joint_model(skeleton, skeleton->rest, skeleton->bones[bone]);
}

Vec3 edit_pose_palm(const EditPose *pose, Side side)
{
    const Bone hand = bone_on(side, BONE_HAND);
    const Bone knuckle = bone_on(side, BONE_MIDDLE);
    if (edit_pose_joint(pose, knuckle) != NO_JOINT)
        return vec3_lerp(edit_pose_position(pose, hand), edit_pose_position(pose, knuckle), PALM_TO_KNUCKLE);
    const Transform rest = rest_model(pose->skeleton, hand);
    const Vec3 forearm = vec3_sub(rest.translation, rest_model(pose->skeleton, hand - 1).translation);
    const Vec3 along = quat_rotate(edit_pose_rotation(pose, hand), quat_unrotate(rest.rotation, forearm));
    return vec3_add_scaled(edit_pose_position(pose, hand), along, PALM_TO_FOREARM);
}

void arm_solve(EditPose *pose, const EditPose *rest, Side side, Vec3 wrist, Quat hand, Vec3 elbow)
{
    const Bone arm = limb_bone(side, LIMB_ARM);
    const Vec3 target = vec3_sub(wrist, edit_pose_position(pose, arm));
    const Vec3 line = vec3_direction(target, VEC3_FORWARD);
    const Limb straight = {VEC3_ZERO, vec3_scale(line, vec3_length(edit_pose_vector(pose, arm, arm + 1))),
                           vec3_scale(line, edit_pose_limb_length(pose, side, LIMB_ARM))};
    const Limb bent = ik_solve(straight, (LimbGoal){.target = target, .bend = elbow}).limb;
    const LimbShape shape = {bent.middle, vec3_sub(bent.end, bent.middle), vec3_cross(elbow, line)};
    const int forearm = edit_pose_joint(pose, arm + 1);
    edit_pose_set_rotation(pose, forearm,
                           quat_mul(edit_pose_rotation_from(pose, rest, edit_pose_joint(pose, arm)),
                                    rest->models[forearm].rotation));
    edit_pose_shape_limb(pose, side, LIMB_ARM, edit_pose_rest_hinge(rest, side, LIMB_ARM), shape);

    const Quat in_line =
        quat_mul(edit_pose_rotation_from(pose, rest, forearm), edit_pose_rotation(rest, arm + 2));
    const Vec3 axis = vec3_direction(shape.lower, line);
    edit_pose_rotate(pose, forearm,
                     quat_from_axis_angle(axis, quat_twist(quat_mul(hand, quat_inverse(in_line)), axis) / 2));
    edit_pose_set_rotation(pose, edit_pose_joint(pose, arm + 2), hand);
}

void edit_pose_bring_within_reach(const EditPose *pose, Vec3 wrists[SIDE_COUNT])
{
    for (int round = 0; round < REACH_ROUNDS; round++) {
        const Side side = round % SIDE_COUNT;
        const Vec3 span = vec3_sub(wrists[side], edit_pose_position(pose, limb_bone(side, LIMB_ARM)));
        const Vec3 pull =
            vec3_sub(vec3_limit(span, EASY_REACH * edit_pose_limb_length(pose, side, LIMB_ARM)), span);
        for (Side each = SIDE_LEFT; each < SIDE_COUNT; each++)
            wrists[each] = vec3_add(wrists[each], pull);
    }
}

static Vec3 palm_span(const EditPose *pose)
{
    return vec3_sub(edit_pose_palm(pose, SIDE_RIGHT), edit_pose_palm(pose, SIDE_LEFT));
}

void grip_match(EditPose *pose, const EditPose *source, const Transfer *transfer)
{
    const float size = transfer_arm_scale(transfer);
    const Vec3 gap = vec3_sub(vec3_scale(palm_span(source), size), palm_span(pose));
    Vec3 wrists[SIDE_COUNT];
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        wrists[side] = vec3_add_scaled(edit_pose_position(pose, bone_on(side, BONE_HAND)), gap,
                                       side == SIDE_LEFT ? -0.5f : 0.5f);
    edit_pose_bring_within_reach(pose, wrists);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const Bone arm = limb_bone(side, LIMB_ARM);
        const Vec3 line = vec3_direction(edit_pose_vector(pose, arm, arm + 2), VEC3_FORWARD);
        arm_solve(pose, &transfer->target_rest, side, wrists[side], edit_pose_rotation(pose, arm + 2),
                  vec3_reject(edit_pose_vector(pose, arm, arm + 1), line));
    }
}

void grip_measure(const EditPose *pose, int hand, OverlayPose *overlay)
{
    const Bone first = bone_on(hand == SIDE_LEFT ? SIDE_LEFT : SIDE_RIGHT, BONE_HAND);
    const Bone second = bone_mirror(first);
    overlay->off_hand_position =
        quat_unrotate(edit_pose_rotation(pose, first), edit_pose_vector(pose, first, second));
    overlay->off_hand_rotation = quat_normalize(
        quat_mul(quat_inverse(edit_pose_rotation(pose, first)), edit_pose_rotation(pose, second)));
}
