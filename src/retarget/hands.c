#include "retarget/hands.h"

/// Degrees at each joint of a hanging hand, from the index to the little finger.
static const float RELAXED_CURL[FINGER_COUNT - 1][FINGER_BONES] = {
    {14, 26, 14}, {20, 32, 16}, {24, 36, 18}, {28, 36, 18}};

/// Where a relaxed thumb points: along the hand, toward its own edge, and out from the palm.
static const Vec3 RELAXED_THUMB = {0.90f, 0.33f, 0.28f};
/// How far a thumb is posed toward RELAXED_THUMB. Thumbs are rigged in many ways, so each keeps some of its
/// own pose.
static const float THUMB_WEIGHT = 0.7f;

static const float GATHER = 0.75f;              ///< The fraction of its splay that a relaxed finger gives up.
static const float THUMB_INWARD = 15 * DEGREES; ///< How far a hanging hand's thumb is from pointing forward.

typedef struct Palm {
    Vec3 along;  ///< From the wrist to the knuckles.
    Vec3 across; ///< Toward the thumb.
    Vec3 facing;
} Palm;

static bool has(const EditPose *pose, Bone bone)
{
    return edit_pose_joint(pose, bone) != NO_JOINT;
}

static Bone last_finger(const EditPose *pose, Side side)
{
    int finger = FINGER_COUNT - 1;
    while (finger > 1 && !has(pose, finger_bone(side, finger)))
        finger--;
    return finger_bone(side, finger);
}

bool hand_has_palm(const EditPose *pose, Side side)
{
    return has(pose, bone_on(side, BONE_INDEX)) && last_finger(pose, side) != bone_on(side, BONE_INDEX);
}

static Palm palm_from(Side side, Vec3 along, Vec3 across)
{
    Palm palm = {.along = vec3_direction(along, VEC3_LEFT)};
    palm.across = vec3_direction(vec3_reject(across, palm.along), VEC3_FORWARD);
    palm.facing = vec3_scale(vec3_cross(palm.along, palm.across), side == SIDE_LEFT ? 1 : -1);
    return palm;
}

static Palm palm_of(const EditPose *pose, Side side)
{
    const Bone hand = bone_on(side, BONE_HAND);
    const Bone index = bone_on(side, BONE_INDEX);
    const Bone last = last_finger(pose, side);
    return palm_from(side, vec3_add(edit_pose_vector(pose, hand, index), edit_pose_vector(pose, hand, last)),
                     edit_pose_vector(pose, last, index));
}

static Quat palm_rotation(Palm palm)
{
    return quat_from_axes(palm.along, palm.across, vec3_cross(palm.along, palm.across));
}

void hand_match(EditPose *pose, const EditPose *other, Side side)
{
    edit_pose_rotate(
        pose, edit_pose_joint(pose, bone_on(side, BONE_HAND)),
        quat_mul(palm_rotation(palm_of(other, side)), quat_inverse(palm_rotation(palm_of(pose, side)))));
    for (int finger = 0; finger < FINGER_COUNT; finger++) {
        const Bone first = finger_bone(side, finger);
        for (Bone bone = first; bone + 1 < first + FINGER_BONES; bone++)
            if (has(pose, bone) && has(other, bone) && has(pose, bone + 1) && has(other, bone + 1))
                edit_pose_aim(pose, bone, bone + 1, edit_pose_vector(other, bone, bone + 1));
    }
}

/// The palm's frame, even for a hand with no fingers. Such a mitten is taken to rest in line with its
/// forearm, its thumb on the side that the elbow bends toward.
static Palm any_palm(const EditPose *pose, const EditPose *rest, Side side)
{
    if (hand_has_palm(pose, side))
        return palm_of(pose, side);
    const Bone arm = limb_bone(side, LIMB_ARM);
    const Vec3 forearm = edit_pose_vector(rest, arm + 1, arm + 2);
    const Vec3 hinge = quat_rotate(edit_pose_rotation(rest, arm), edit_pose_rest_hinge(rest, side, LIMB_ARM));
    const Quat delta = edit_pose_rotation_from(pose, rest, edit_pose_joint(pose, arm + 2));
    return palm_from(side, quat_rotate(delta, forearm), quat_rotate(delta, vec3_cross(hinge, forearm)));
}

void hand_hang(EditPose *pose, const EditPose *rest, Side side)
{
    const Bone hand = bone_on(side, BONE_HAND);
    const Vec3 axis = vec3_direction(edit_pose_vector(pose, hand - 1, hand), VEC3_UP);
    const Vec3 wanted = vec3_from_yaw(side == SIDE_LEFT ? -THUMB_INWARD : THUMB_INWARD);
    const float roll = vec3_angle_about(axis, any_palm(pose, rest, side).across, wanted);
    // The elbow and the wrist take half each, which pinches the skin least.
    edit_pose_rotate(pose, edit_pose_joint(pose, hand - 1), quat_from_axis_angle(axis, roll / 2));
    edit_pose_rotate(pose, edit_pose_joint(pose, hand), quat_from_axis_angle(axis, roll / 2));
}

/// Closes the gap between a finger and its neighbours. Fingers are modelled spread, for ease of skinning.
static void gather_finger(EditPose *pose, Bone first, const Palm *palm)
{
    if (!has(pose, first) || !has(pose, first + 1))
        return;
    const float splay = vec3_angle_about(palm->facing, edit_pose_vector(pose, first, first + 1), palm->along);
    edit_pose_rotate(pose, edit_pose_joint(pose, first),
                     quat_from_axis_angle(palm->facing, GATHER * clamp(splay, -0.5f, 0.5f)));
}

/// A finger that is modelled curled gets only the rest of its curl.
static void curl_finger(EditPose *pose, Bone first, const Palm *palm, const float *degrees)
{
    const Vec3 axis = vec3_cross(palm->along, palm->facing);
    float wanted = 0;
    float missing = 0;
    for (int i = 0; i < FINGER_BONES && has(pose, first + i); i++) {
        wanted += degrees[i] * DEGREES;
        if (i + 1 < FINGER_BONES && has(pose, first + i + 1)) {
            const Vec3 bone = edit_pose_vector(pose, first + i, first + i + 1);
            missing = wanted - arc_tangent(vec3_dot(bone, palm->facing), vec3_dot(bone, palm->along));
        }
        edit_pose_rotate(pose, edit_pose_joint(pose, first + i),
                         quat_from_axis_angle(axis, clamp(missing, 0, degrees[i] * DEGREES)));
    }
}

void hand_relax(EditPose *pose, const EditPose *rest, Side side)
{
    const Palm palm = any_palm(pose, rest, side);
    for (int finger = 1; finger < FINGER_COUNT; finger++) {
        gather_finger(pose, finger_bone(side, finger), &palm);
        curl_finger(pose, finger_bone(side, finger), &palm, RELAXED_CURL[finger - 1]);
    }
    const Bone thumb = bone_on(side, BONE_THUMB);
    const Bone tip = has(pose, thumb + 2) ? thumb + 2 : thumb + 1;
    if (!has(pose, thumb) || !has(pose, tip))
        return;
    Vec3 wanted = vec3_scale(palm.along, RELAXED_THUMB.x);
    wanted =
        vec3_add_scaled(vec3_add_scaled(wanted, palm.across, RELAXED_THUMB.y), palm.facing, RELAXED_THUMB.z);
    edit_pose_aim(
        pose, thumb, tip,
        vec3_lerp(vec3_direction(edit_pose_vector(pose, thumb, tip), wanted), wanted, THUMB_WEIGHT));
}
