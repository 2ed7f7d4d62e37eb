#include "core/rig/helpers.h"

#include "core/rig/joint_tree.h"

static const float BESIDE = 0.05f; ///< A joint this near to another, in leg lengths, stands for it.
/// The most of a limb's twist that a twist joint undoes. One right at a shoulder or a hip still turns a
/// little with the limb.
static const float MOST_UNTWIST = 0.75f;

static bool is_upper(Bone bone)
{
    const Bone left = bone_on_left(bone);
    return left == BONE_UPPER_LEG || left == BONE_UPPER_ARM;
}

static Helper identify_twist(const EditPose *rest, int joint, const JointName *name)
{
    const Skeleton *skeleton = &rest->rig->skeleton;
    for (int i = 0; i < 2 * SIDE_COUNT * LIMB_COUNT; i++) {
        const Bone bone = limb_bone((Side)(i % 2), (LimbKind)(i / 2 % 2)) + i / 4;
        const int top = edit_pose_joint(rest, bone);
        const int bottom = edit_pose_joint(rest, bone + 1);
        if (joint == top || !skeleton_descends(skeleton, joint, top) ||
            skeleton_descends(skeleton, joint, bottom))
            continue;
        // One in the line of an upper bone already turns with the elbow or the knee that it carries.
        if (skeleton_descends(skeleton, bottom, joint) ? !is_upper(bone) : name->is_twist)
            return (Helper){HELPER_TWIST, bone};
    }
    return (Helper){HELPER_NONE, BONE_COUNT};
}

/// The side that a bone's joint is named for, which under a mirrored armature is not its own.
static Side named_side(const EditPose *rest, Bone bone)
{
    const Side side = joint_name_parse(rest->rig->names[edit_pose_joint(rest, bone)]).side;
    return side == SIDE_COUNT ? bone_side(bone) : side;
}

Helper helper_identify(const EditPose *rest, int joint)
{
    const Skeleton *skeleton = &rest->rig->skeleton;
    const int hips = edit_pose_joint(rest, BONE_HIPS);
    const JointName name = joint_name_parse(rest->rig->names[joint]);
    for (int i = 0; i < rest->rig->constraint_count; i++)
        if (rest->rig->constraints[i].joint == joint)
            return (Helper){HELPER_NONE, BONE_COUNT};
    if (skeleton_descends(skeleton, joint, hips))
        return identify_twist(rest, joint, &name);
    const Vec3 position = rest->models[joint].translation;
    const float beside = BESIDE * edit_pose_leg_length(rest);
    Helper helper = {HELPER_NONE, BONE_COUNT};
    if (skeleton_descends(skeleton, hips, joint) || vec3_length(position) < beside)
        return helper;
    float nearest = name.is_control ? INFINITY : beside;
    for (Bone bone = BONE_HIPS; bone < BONE_COUNT; bone++) {
        const Bone left = bone_on_left(bone);
        if (edit_pose_joint(rest, bone) == NO_JOINT || left >= BONE_THUMB)
            continue;
        const bool is_named = name.is_control && name.bone == left && named_side(rest, bone) == name.side;
        const float distance =
            is_named && name.side != SIDE_COUNT ? 0 : vec3_distance(position, edit_pose_position(rest, bone));
        if (distance < nearest) {
            nearest = distance;
            helper = (Helper){HELPER_FOLLOWER, bone};
        }
    }
    return helper;
}

/// A forearm's twist joint turns part of the way with the hand. An upper arm's lags behind the arm.
static void drive_twist(const EditPose *rest, int joint, Bone bone, EditPose *pose)
{
    const Skeleton *skeleton = &rest->rig->skeleton;
    const int top = edit_pose_joint(rest, bone);
    const int bottom = edit_pose_joint(rest, bone + 1);
    const Vec3 span = edit_pose_vector(rest, bone, bone + 1);
    const Vec3 position = rest->models[joint].translation;
    const float along = clamp(
        vec3_dot(vec3_sub(position, edit_pose_position(rest, bone)), span) / vec3_dot(span, span), 0, 1);
    const Vec3 axis = vec3_direction(vec3_sub(edit_pose_position(rest, bone + 1), position), VEC3_ZERO);
    const bool in_line = skeleton_descends(skeleton, bottom, joint);
    const Quat delta = edit_pose_rotation_from(pose, rest, top);
    const Quat other = edit_pose_rotation_from(pose, rest, is_upper(bone) ? skeleton->parents[top] : bottom);
    const float weight = is_upper(bone) ? minimum(1 - along, MOST_UNTWIST) : along;
    const float angle = quat_twist(quat_mul(quat_inverse(delta), other), vec3_direction(span, VEC3_UP));
    // The twist wraps at half a turn, so its weight fades out before it gets there.
    const float twist = weight * angle * ramp(fabsf(angle), PI, 0.7f * PI);
    const Quat end = pose->models[bottom].rotation;
    const Quat spin = quat_from_axis_angle(in_line ? axis : vec3_direction(span, VEC3_UP), twist);
    edit_pose_set_rotation(pose, joint,
                           quat_normalize(quat_mul(quat_mul(delta, spin), rest->models[joint].rotation)));
    if (in_line)
        edit_pose_set_rotation(pose, bottom, end);
}

static void drive_follower(const EditPose *rest, int joint, Bone bone, EditPose *pose)
{
    const Quat delta = edit_pose_rotation_from(pose, rest, edit_pose_joint(rest, bone));
    const Vec3 offset = vec3_sub(rest->models[joint].translation, edit_pose_position(rest, bone));
    edit_pose_set_rotation(pose, joint, quat_mul(delta, rest->models[joint].rotation));
    edit_pose_set_position(pose, joint, vec3_add(edit_pose_position(pose, bone), quat_rotate(delta, offset)));
}

void take_drive_helpers(Take *take, const bool *posed)
{
    Arena scratch = {0};
    const int joint_count = take->rig->skeleton.joint_count;
    const EditPose rest = edit_pose_make(&scratch, take->rig);
    EditPose pose = edit_pose_make(&scratch, take->rig);
    Helper *helpers = ARENA_ARRAY(&scratch, Helper, joint_count);
    bool any = false;
    for (int joint = 0; joint < joint_count; joint++) {
        if (!posed || !posed[joint])
            helpers[joint] = helper_identify(&rest, joint);
        any |= helpers[joint].kind != HELPER_NONE;
    }
    for (int frame = 0; any && frame < take->frame_count; frame++) {
        edit_pose_load(&pose, take_frame(take, frame));
        for (int joint = 0; joint < joint_count; joint++) {
            if (helpers[joint].kind == HELPER_TWIST)
                drive_twist(&rest, joint, helpers[joint].bone, &pose);
            if (helpers[joint].kind == HELPER_FOLLOWER)
                drive_follower(&rest, joint, helpers[joint].bone, &pose);
        }
        edit_pose_store(&pose, take_frame(take, frame));
    }
    arena_free(&scratch);
}
