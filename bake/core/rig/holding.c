#include "core/rig/holding.h"

#include "core/rig/helpers.h"
#include "core/rig/retarget.h"
#include "core/rig/transfer.h"
#include "pose/ik.h"

static const float PALM_TO_KNUCKLE = 0.8f;
/// From the wrist to the palm, in forearm lengths, for a hand with no fingers.
static const float PALM_TO_FOREARM = 0.3f;
/// The furthest that a wrist is asked to reach, as a fraction of the arm's length.
static const float EASY_REACH = 0.97f;

enum {
    REACH_ROUNDS = 8
};

Quat socket_rotation(Vec3 angles)
{
    const Quat tipped =
        quat_mul(quat_from_yaw(angles.x * DEGREES), quat_from_axis_angle(VEC3_LEFT, -angles.y * DEGREES));
    return quat_mul(tipped, quat_from_axis_angle(VEC3_FORWARD, angles.z * DEGREES));
}

static Transform rest_model(const Rig *rig, Bone bone)
{
    return skeleton_joint_model(&rig->skeleton, rig->skeleton.rest, rig->skeleton.bones[bone]);
}

Vec3 edit_pose_palm(const EditPose *pose, Side side)
{
    const Bone hand = bone_on(side, BONE_HAND);
    const Bone knuckle = bone_on(side, BONE_MIDDLE);
    if (edit_pose_joint(pose, knuckle) != NO_JOINT)
        return vec3_lerp(edit_pose_position(pose, hand), edit_pose_position(pose, knuckle), PALM_TO_KNUCKLE);
    const Transform rest = rest_model(pose->rig, hand);
    const Vec3 forearm = vec3_sub(rest.translation, rest_model(pose->rig, hand - 1).translation);
    const Vec3 along = quat_rotate(edit_pose_rotation(pose, hand), quat_unrotate(rest.rotation, forearm));
    return vec3_add_scaled(edit_pose_position(pose, hand), along, PALM_TO_FOREARM);
}

void edit_pose_solve_arm(EditPose *pose, Side side, Vec3 wrist, Quat hand, Vec3 elbow)
{
    Arena scratch = {0};
    const EditPose rest = edit_pose_make(&scratch, pose->rig);
    const Bone arm = limb_bone(side, LIMB_ARM);
    const Vec3 target = vec3_sub(wrist, edit_pose_position(pose, arm));
    const Vec3 line = vec3_direction(target, VEC3_FORWARD);
    const Limb straight = {VEC3_ZERO, vec3_scale(line, vec3_length(edit_pose_vector(pose, arm, arm + 1))),
                           vec3_scale(line, edit_pose_limb_length(pose, side, LIMB_ARM))};
    const Limb bent = ik_solve(straight, (LimbGoal){.target = target, .bend = elbow}).limb;
    const LimbShape shape = {bent.middle, vec3_sub(bent.end, bent.middle), vec3_cross(elbow, line)};
    const int forearm = edit_pose_joint(pose, arm + 1);
    edit_pose_set_rotation(pose, forearm,
                           quat_mul(edit_pose_rotation_from(pose, &rest, edit_pose_joint(pose, arm)),
                                    rest.models[forearm].rotation));
    edit_pose_shape_limb(pose, side, LIMB_ARM, edit_pose_rest_hinge(&rest, side, LIMB_ARM), shape);

    const Quat in_line =
        quat_mul(edit_pose_rotation_from(pose, &rest, forearm), edit_pose_rotation(&rest, arm + 2));
    const Vec3 axis = vec3_direction(shape.lower, line);
    edit_pose_rotate(pose, forearm,
                     quat_from_axis_angle(axis, quat_twist(quat_mul(hand, quat_inverse(in_line)), axis) / 2));
    edit_pose_set_rotation(pose, edit_pose_joint(pose, arm + 2), hand);
    arena_free(&scratch);
}

Take take_single_frame(Arena *arena, const Take *take, int frame)
{
    const int joint_count = take->rig->skeleton.joint_count;
    Take frame_take = {.name = take->name,
                       .rig = take->rig,
                       .frame_count = 2,
                       .rate = TAKE_RATE,
                       .locals = ARENA_ARRAY(arena, Transform, 2 * joint_count),
                       .root = ARENA_ARRAY(arena, Root, 2)};
    for (int i = 0; i < 2 * joint_count; i++)
        frame_take.locals[i] = take_frame(take, frame)[i % joint_count];
    if (take->root)
        frame_take.root[0] = frame_take.root[1] = take->root[frame];
    return frame_take;
}

float rig_arm_length(const Rig *rig)
{
    Arena scratch = {0};
    const EditPose rest = edit_pose_make(&scratch, rig);
    const float length = edit_pose_limb_length(&rest, SIDE_LEFT, LIMB_ARM) +
                         edit_pose_limb_length(&rest, SIDE_RIGHT, LIMB_ARM);
    arena_free(&scratch);
    return length;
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

/// Restores the hands' rotations. Swinging an arm clear of the body turns its hand too, which would twist it
/// off its grip.
static void straighten_hands(Arena *arena, EditPose *pose, const Take *frame_take, const EditPose *source)
{
    const Transfer transfer = transfer_make(arena, frame_take, pose->rig);
    EditPose copied = edit_pose_make(arena, pose->rig);
    transfer_pose(&transfer, source, &copied);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const Bone hand = bone_on(side, BONE_HAND);
        edit_pose_set_rotation(pose, edit_pose_joint(pose, hand), edit_pose_rotation(&copied, hand));
    }
}

/// Gives the palms the source's offset from each other. The point between the hands stays where retargeting
/// put it, which is clear of the body.
static void match_grip(EditPose *pose, const EditPose *source)
{
    const float size = rig_arm_length(pose->rig) / rig_arm_length(source->rig);
    const Vec3 gap = vec3_sub(vec3_scale(palm_span(source), size), palm_span(pose));
    Vec3 wrists[SIDE_COUNT];
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        wrists[side] = vec3_add_scaled(edit_pose_position(pose, bone_on(side, BONE_HAND)), gap,
                                       side == SIDE_LEFT ? -0.5f : 0.5f);
    edit_pose_bring_within_reach(pose, wrists);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const Bone arm = limb_bone(side, LIMB_ARM);
        const Vec3 line = vec3_direction(edit_pose_vector(pose, arm, arm + 2), VEC3_FORWARD);
        edit_pose_solve_arm(pose, side, wrists[side], edit_pose_rotation(pose, arm + 2),
                            vec3_reject(edit_pose_vector(pose, arm, arm + 1), line));
    }
}

Take single_frame_retarget(Arena *arena, const Take *frame_take, const Rig *target, bool two_handed)
{
    Take fitted = take_retarget(arena, frame_take, target);
    if (frame_take->rig == target || !two_handed)
        return fitted;
    EditPose source = edit_pose_make(arena, frame_take->rig);
    EditPose pose = edit_pose_make(arena, target);
    edit_pose_load(&source, frame_take->locals);
    edit_pose_load(&pose, fitted.locals);
    straighten_hands(arena, &pose, frame_take, &source);
    match_grip(&pose, &source);
    for (int frame = 0; frame < fitted.frame_count; frame++)
        edit_pose_store(&pose, take_frame(&fitted, frame));
    take_drive_helpers(&fitted, NULL);
    return fitted;
}
