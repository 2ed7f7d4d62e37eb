#include "retarget/helper_fit.h"

/// The most of a limb's twist that a twist joint undoes. One right at a shoulder or a hip still turns a
/// little with the limb.
static const float MOST_UNTWIST = 0.75f;

/// A forearm's twist joint turns part of the way with the hand. An upper arm's lags behind the arm.
static void fit_twist(HelperFit *fit, const EditPose *rest, Bone bone)
{
    const Vec3 span = edit_pose_vector(rest, bone, bone + 1);
    const Vec3 to_end = vec3_sub(edit_pose_position(rest, bone + 1), rest->models[fit->joint].translation);
    const float along = clamp(vec3_dot(fit->offset, span) / vec3_dot(span, span), 0, 1);
    fit->bottom = edit_pose_joint(rest, bone + 1);
    fit->other = bone_starts_limb(bone) ? rest->skeleton->parents[fit->top] : fit->bottom;
    fit->in_line = skeleton_descends(rest->skeleton, fit->bottom, fit->joint);
    fit->other_rest = rest->models[fit->other].rotation;
    fit->line = vec3_direction(span, VEC3_UP);
    fit->axis = fit->in_line ? vec3_direction(to_end, VEC3_ZERO) : fit->line;
    fit->weight = bone_starts_limb(bone) ? minimum(1 - along, MOST_UNTWIST) : along;
}

HelperFit helper_fit(const EditPose *rest, HelperJoint helper)
{
    const Bone bone = (Bone)helper.bone;
    HelperFit fit = {
        .kind = (HelperKind)helper.kind,
        .joint = helper.joint,
        .top = edit_pose_joint(rest, bone),
        .rest = rest->models[helper.joint].rotation,
        .top_rest = edit_pose_rotation(rest, bone),
        .offset = vec3_sub(rest->models[helper.joint].translation, edit_pose_position(rest, bone)),
    };
    if (fit.kind == HELPER_TWIST)
        fit_twist(&fit, rest, bone);
    return fit;
}

Quat helper_twist(const HelperFit *fit, Quat top, Quat other)
{
    const Quat delta = quat_mul(top, quat_inverse(fit->top_rest));
    const Quat other_delta = quat_mul(other, quat_inverse(fit->other_rest));
    const float angle = quat_twist(quat_mul(quat_inverse(delta), other_delta), fit->line);
    // The twist wraps at half a turn, so its weight fades out before it gets there.
    const float twist = fit->weight * angle * ramp(fabsf(angle), PI, 0.7f * PI);
    return quat_normalize(quat_mul(quat_mul(delta, quat_from_axis_angle(fit->axis, twist)), fit->rest));
}

Transform helper_follow(const HelperFit *fit, const Transform *top)
{
    const Quat delta = quat_mul(top->rotation, quat_inverse(fit->top_rest));
    return (Transform){vec3_add(top->translation, quat_rotate(delta, fit->offset)),
                       quat_mul(delta, fit->rest), VEC3_ONE};
}
