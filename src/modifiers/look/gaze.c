// The eyes dart to a target, and then stay on it while the head comes round.
#include "modifiers/look/look.h"

static const float SACCADE_HALF_LIFE = 0.012f; ///< Seconds.
static const float RELEASE_HALF_LIFE = 0.03f;
static const float NEAREST_FOCUS = 0.15f; ///< A typical adult's metres. Eyes cross no further than for this.

static const EyeRange *range_for(const Eye *eye, bool is_pitch, Side side, float angle)
{
    if (is_pitch)
        return &eye->ranges[angle > 0 ? EYE_UP : EYE_DOWN];
    return &eye->ranges[(angle > 0) == (side == SIDE_LEFT) ? EYE_OUTWARD : EYE_INWARD];
}

static float joint_angle(const Eye *eye, bool is_pitch, Side side, float gaze)
{
    const EyeRange *range = range_for(eye, is_pitch, side, gaze);
    return range->turn * clamp(gaze / maximum(range->gaze, 1e-3f), -1, 1);
}

void gaze_update(Gaze *gaze, Vec3 point, float weight, Quat head, const Tick *tick)
{
    const Eye *eyes = tick->rig->pack->eyes;
    ModelPose *pose = &tick->edit->pose;
    gaze->weight =
        lerp(weight, gaze->weight, decay(weight > 0 ? SACCADE_HALF_LIFE : RELEASE_HALF_LIFE, tick->dt));
    if (weight == 0)
        return;
    const Vec3 left = model_pose_position(pose, eyes[SIDE_LEFT].joint);
    const Vec3 right = model_pose_position(pose, eyes[SIDE_RIGHT].joint);
    const Vec3 way = quat_unrotate(head, vec3_sub(point, vec3_lerp(left, right, 0.5f)));
    const float yaw = arc_tangent(way.x, maximum(way.z, 0));
    const float vergence = arc_tangent(vec3_distance(left, right) / 2,
                                       maximum(vec3_length(way), NEAREST_FOCUS * tick->rig->metrics.size));
    const float kept = decay(SACCADE_HALF_LIFE, tick->dt);
    gaze->yaws[SIDE_LEFT] = lerp(yaw - vergence, gaze->yaws[SIDE_LEFT], kept);
    gaze->yaws[SIDE_RIGHT] = lerp(yaw + vergence, gaze->yaws[SIDE_RIGHT], kept);
    gaze->pitch = lerp(arc_tangent(way.y, vec3_length(vec3_flat(way))), gaze->pitch, kept);
}

void gaze_apply(const Gaze *gaze, const Quat rests[SIDE_COUNT], float weight, Quat head, ModelPose *pose)
{
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const Eye *eye = &pose->rig->pack->eyes[side];
        const Quat turn = look_rotation(joint_angle(eye, false, side, gaze->yaws[side]),
                                        joint_angle(eye, true, side, gaze->pitch));
        const Quat parent = model_pose_parent(pose, eye->joint)->rotation;
        const Quat local = quat_mul(quat_inverse(parent), quat_mul(quat_mul(head, turn), rests[side]));
        model_pose_set_local_rotation(
            pose, eye->joint,
            quat_nlerp(pose_rotation(pose->local, eye->joint), local, weight * gaze->weight));
    }
}
