#include "core/rig/helpers.h"

#include "core/rig/joint_tree.h"

static const float BESIDE = 0.05f; ///< A joint this near to another, in legs, stands for it.
/// A joint right at a shoulder or a hip still turns a little with the limb.
static const float MOST_UNTWIST = 0.75f;

static bool is_upper(Bone bone)
{
    const Bone left = bone_on_left(bone);
    return left == BONE_UPPER_LEG || left == BONE_UPPER_ARM;
}

static Helper identify_twist(const Doll *rest, int joint, const JointName *name)
{
    const Skeleton *skeleton = &rest->rig->skeleton;
    for (int i = 0; i < 2 * SIDE_COUNT * LIMB_COUNT; i++) {
        const Bone bone = limb_bone((Side)(i % 2), (LimbKind)(i / 2 % 2)) + i / 4;
        const int top = doll_joint(rest, bone);
        const int bottom = doll_joint(rest, bone + 1);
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
static Side named_side(const Doll *rest, Bone bone)
{
    const Side side = joint_name_parse(rest->rig->names[doll_joint(rest, bone)]).side;
    return side == SIDE_COUNT ? bone_side(bone) : side;
}

Helper helper_identify(const Doll *rest, int joint)
{
    const Skeleton *skeleton = &rest->rig->skeleton;
    const int hips = doll_joint(rest, BONE_HIPS);
    const JointName name = joint_name_parse(rest->rig->names[joint]);
    for (int i = 0; i < rest->rig->constraint_count; i++)
        if (rest->rig->constraints[i].joint == joint)
            return (Helper){HELPER_NONE, BONE_COUNT};
    if (skeleton_descends(skeleton, joint, hips))
        return identify_twist(rest, joint, &name);
    const Vec3 place = rest->models[joint].translation;
    const float beside = BESIDE * doll_leg_length(rest);
    Helper helper = {HELPER_NONE, BONE_COUNT};
    if (skeleton_descends(skeleton, hips, joint) || vec3_length(place) < beside)
        return helper;
    float nearest = name.is_control ? INFINITY : beside;
    for (Bone bone = BONE_HIPS; bone < BONE_COUNT; bone++) {
        const Bone left = bone_on_left(bone);
        if (doll_joint(rest, bone) == NO_JOINT || left >= BONE_THUMB)
            continue;
        const bool is_named = name.is_control && name.bone == left && named_side(rest, bone) == name.side;
        const float distance =
            is_named && name.side != SIDE_COUNT ? 0 : vec3_distance(place, doll_place(rest, bone));
        if (distance < nearest) {
            nearest = distance;
            helper = (Helper){HELPER_FOLLOWER, bone};
        }
    }
    return helper;
}

/// A forearm's twist joint turns part of the way with the hand. An upper arm's lags behind the arm.
static void drive_twist(const Doll *rest, int joint, Bone bone, Doll *doll)
{
    const Skeleton *skeleton = &rest->rig->skeleton;
    const int top = doll_joint(rest, bone);
    const int bottom = doll_joint(rest, bone + 1);
    const Vec3 span = doll_span(rest, bone, bone + 1);
    const Vec3 place = rest->models[joint].translation;
    const float along =
        clamp(vec3_dot(vec3_sub(place, doll_place(rest, bone)), span) / vec3_dot(span, span), 0, 1);
    const Vec3 axis = vec3_direction(vec3_sub(doll_place(rest, bone + 1), place), VEC3_ZERO);
    const bool in_line = skeleton_descends(skeleton, bottom, joint);
    const Quat turn = doll_turn_from(doll, rest, top);
    const Quat other = doll_turn_from(doll, rest, is_upper(bone) ? skeleton->parents[top] : bottom);
    const float share = is_upper(bone) ? minimum(1 - along, MOST_UNTWIST) : along;
    const float angle = quat_twist(quat_mul(quat_inverse(turn), other), vec3_direction(span, VEC3_UP));
    // The twist wraps at half a turn, so its share fades out before it gets there.
    const float twist = share * angle * ramp(fabsf(angle), PI, 0.7f * PI);
    const Quat end = doll->models[bottom].rotation;
    const Quat spin = quat_from_axis_angle(in_line ? axis : vec3_direction(span, VEC3_UP), twist);
    doll_set_rotation(doll, joint,
                      quat_normalize(quat_mul(quat_mul(turn, spin), rest->models[joint].rotation)));
    if (in_line)
        doll_set_rotation(doll, bottom, end);
}

static void drive_follower(const Doll *rest, int joint, Bone bone, Doll *doll)
{
    const Quat turn = doll_turn_from(doll, rest, doll_joint(rest, bone));
    const Vec3 offset = vec3_sub(rest->models[joint].translation, doll_place(rest, bone));
    doll_set_rotation(doll, joint, quat_mul(turn, rest->models[joint].rotation));
    doll_set_place(doll, joint, vec3_add(doll_place(doll, bone), quat_rotate(turn, offset)));
}

void take_drive_helpers(Take *take, const bool *posed)
{
    Arena scratch = {0};
    const int joint_count = take->rig->skeleton.joint_count;
    const Doll rest = doll_make(&scratch, take->rig);
    Doll doll = doll_make(&scratch, take->rig);
    Helper *helpers = ARENA_ARRAY(&scratch, Helper, joint_count);
    bool any = false;
    for (int joint = 0; joint < joint_count; joint++) {
        if (!posed || !posed[joint])
            helpers[joint] = helper_identify(&rest, joint);
        any |= helpers[joint].kind != HELPER_NONE;
    }
    for (int frame = 0; any && frame < take->frame_count; frame++) {
        doll_load(&doll, take_frame(take, frame));
        for (int joint = 0; joint < joint_count; joint++) {
            if (helpers[joint].kind == HELPER_TWIST)
                drive_twist(&rest, joint, helpers[joint].bone, &doll);
            if (helpers[joint].kind == HELPER_FOLLOWER)
                drive_follower(&rest, joint, helpers[joint].bone, &doll);
        }
        doll_store(&doll, take_frame(take, frame));
    }
    arena_free(&scratch);
}
