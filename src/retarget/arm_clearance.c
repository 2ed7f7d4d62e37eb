#include "retarget/arm_clearance.h"

/// The points of an arm that are kept clear, in forearms from the elbow.
static const float PROBES[PROBE_COUNT] = {0, 0.5f, 1, 1.4f};

static const float MOST_SWING = 45 * DEGREES;

enum {
    STEADY_PASSES = 4
};

/// The transform that takes a point that moves with a bone back to where it would be at rest.
static Transform back_to_rest(const EditPose *pose, const EditPose *rest, Bone bone)
{
    const Quat delta = edit_pose_rotation_from(rest, pose, edit_pose_joint(pose, bone));
    return (Transform){
        vec3_sub(edit_pose_position(rest, bone), quat_rotate(delta, edit_pose_position(pose, bone))), delta,
        VEC3_ONE};
}

ArmFrame arm_trace(const EditPose *pose, const EditPose *rest, Side side)
{
    const Bone arm = limb_bone(side, LIMB_ARM);
    const Transform to_chest = back_to_rest(pose, rest, edit_pose_chest(pose));
    ArmFrame traced = {.shoulder = transform_point(to_chest, edit_pose_position(pose, arm)),
                       .to_hips =
                           transform_mul(back_to_rest(pose, rest, BONE_HIPS), transform_inverse(to_chest)),
                       .swing = QUAT_IDENTITY};
    for (int i = 0; i < PROBE_COUNT; i++)
        traced.probes[i] = quat_rotate(to_chest.rotation,
                                       vec3_add_scaled(edit_pose_vector(pose, arm, arm + 1),
                                                       edit_pose_vector(pose, arm + 1, arm + 2), PROBES[i]));
    return traced;
}

/// The step, straight out from the spine, that takes a point of an arm clear of the body at rest.
static Vec3 way_out(const Girth *girth, Vec3 point)
{
    const float level = (point.y - girth->bottom) / (girth->top - girth->bottom) * (SLICE_COUNT - 1);
    const float fade = minimum(ramp(level, -2, 0), ramp(level, SLICE_COUNT + 1, SLICE_COUNT - 1));
    const int index = (int)clamp(level, 0, SLICE_COUNT - 2);
    const float alpha = clamp(level - (float)index, 0, 1);
    const Slice *low = &girth->slices[index];
    const float back = lerp(low->back, low[1].back, alpha);
    const float front = lerp(low->front, low[1].front, alpha);
    const Vec3 out = {point.x, 0, point.z - (back + front) / 2};
    const float reached =
        sqrtf(square(out.x / (lerp(low->half_width, low[1].half_width, alpha) + girth->arm_radius)) +
              square(out.z / ((front - back) / 2 + girth->arm_radius)));
    return reached > 0.01f && reached < 1 ? vec3_scale(out, fade * (1 / reached - 1)) : VEC3_ZERO;
}

Vec3 arm_needed_swing(const Girth *girth, const ArmFrame *arm)
{
    Vec3 most = VEC3_ZERO;
    for (int i = 0; i < PROBE_COUNT; i++) {
        const Vec3 lever = quat_rotate(arm->swing, arm->probes[i]);
        const Vec3 point = vec3_add(arm->shoulder, lever);
        const Vec3 at_rest =
            vec3_lerp(transform_point(arm->to_hips, point), point, ramp(point.y, girth->waist, girth->chest));
        const Vec3 swing = vec3_scale(vec3_cross(lever, way_out(girth, at_rest)),
                                      1 / maximum(vec3_dot(lever, lever), 1e-9f));
        if (vec3_length(swing) > vec3_length(most))
            most = swing;
    }
    return most;
}

void arm_add_swing(ArmFrame *arm, Vec3 more)
{
    const Quat swing = quat_mul(quat_from_vector(more), arm->swing);
    arm->swing = quat_from_vector(vec3_limit(quat_to_vector(swing), MOST_SWING));
}

Quat arm_steady_swing(const Girth *girth, ArmFrame *frames, int count)
{
    for (int pass = 0; pass < STEADY_PASSES; pass++) {
        Vec3 mean = VEC3_ZERO;
        for (int i = 0; i < count; i++)
            mean = vec3_add_scaled(mean, arm_needed_swing(girth, &frames[i]), 1 / (float)count);
        for (int i = 0; i < count; i++)
            arm_add_swing(&frames[i], mean);
    }
    return frames[0].swing;
}

void edit_pose_swing_arm(EditPose *pose, const EditPose *rest, Side side, Quat swing)
{
    const Quat chest = edit_pose_rotation_from(pose, rest, edit_pose_joint(pose, edit_pose_chest(pose)));
    edit_pose_rotate(pose, edit_pose_joint(pose, limb_bone(side, LIMB_ARM)),
                     quat_mul(quat_mul(chest, swing), quat_inverse(chest)));
}
