#include "retarget/stance.h"

// Lengths are in leg lengths.
static const Vec3 USUAL_BALL = {0, -0.07f, 0.15f}; ///< From the ankle, for a foot with no toe joint.
static const float HIPS_PLAY = 0.15f; ///< The most that the hips rise or sink to keep the knees as they were.

/// A foot may fall short by this fraction of its height above the other.
static const float LIFT_SLACK = 0.5f;

/// The weight of the target's own balance: it carries its hips over its feet partly as it stands itself, and
/// partly as the source does.
static const float OWN_BALANCE = 0.6f;

static const float KNEE_ROOM = 0.8f; ///< The fraction of its spare reach that a bent leg may use.

/// From an ankle to the ball of its foot, which is imagined if it has no joint.
static Vec3 ball_offset(const EditPose *posed, const EditPose *rest, Side side)
{
    const Bone foot = bone_on(side, BONE_FOOT);
    if (edit_pose_ball(posed, side) != foot)
        return edit_pose_vector(posed, foot, edit_pose_ball(posed, side));
    Vec3 ball = vec3_scale(USUAL_BALL, edit_pose_leg_length(rest));
    ball.y = maximum(ball.y, -edit_pose_position(rest, foot).y);
    return quat_rotate(edit_pose_rotation_from(posed, rest, edit_pose_joint(posed, foot)), ball);
}

/// How far the hips stand ahead of the ankles.
static float hips_lead(const EditPose *rest)
{
    return edit_pose_midpoint(rest, BONE_UPPER_LEG).z - edit_pose_midpoint(rest, BONE_FOOT).z;
}

static LegFit fit_leg(const Transfer *transfer, float scale, Side side)
{
    const EditPose *source = &transfer->source_rest;
    const EditPose *rest = &transfer->target_rest;
    const Bone foot = bone_on(side, BONE_FOOT);
    const Bone right_hip = bone_mirror(BONE_UPPER_LEG);
    const float wider = edit_pose_vector(rest, right_hip, BONE_UPPER_LEG).x -
                        scale * edit_pose_vector(source, right_hip, BONE_UPPER_LEG).x;
    const Vec3 ball = vec3_scale(ball_offset(source, source, side), scale);
    return (LegFit){
        .length = edit_pose_limb_length(rest, side, LIMB_LEG),
        .ankle_rise = edit_pose_position(rest, foot).y - scale * edit_pose_position(source, foot).y,
        .ball_height = edit_pose_position(rest, foot).y + ball.y,
        .outward = maximum(wider, 0) * (side == SIDE_LEFT ? 0.5f : -0.5f),
        .ball = ball,
        .mismatch = vec3_sub(ball, ball_offset(&transfer->matched, rest, side)),
        .hip = vec3_sub(edit_pose_position(rest, limb_bone(side, LIMB_LEG)),
                        edit_pose_midpoint(rest, BONE_UPPER_LEG)),
        .hinge = edit_pose_rest_hinge(rest, side, LIMB_LEG),
    };
}

StanceFit stance_fit(const Transfer *transfer)
{
    const EditPose *source = &transfer->source_rest;
    const EditPose *rest = &transfer->target_rest;
    StanceFit fit = {.leg_length = edit_pose_leg_length(rest)};
    fit.scale = fit.leg_length / edit_pose_leg_length(source);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        fit.legs[side] = fit_leg(transfer, fit.scale, side);
    fit.hips_offset.y =
        edit_pose_midpoint(rest, BONE_FOOT).y - fit.scale * edit_pose_midpoint(source, BONE_FOOT).y;
    fit.hips_offset.z = (fit.legs[SIDE_LEFT].mismatch.z + fit.legs[SIDE_RIGHT].mismatch.z) / 2 +
                        OWN_BALANCE * (hips_lead(rest) - fit.scale * hips_lead(source));
    return fit;
}

LegFrame stance_trace_leg(const StanceFit *fit, Side side, Limb source, Quat pelvis, Quat foot)
{
    const LegFit *own = &fit->legs[side];
    const float length = vec3_distance(source.root, source.middle) + vec3_distance(source.middle, source.end);
    LegFrame leg = {.ankle = vec3_scale(source.end, fit->scale),
                    .orientation = foot,
                    .hip = quat_rotate(pelvis, own->hip),
                    .extension = vec3_distance(source.root, source.end) / maximum(length, 1e-6f)};
    leg.ankle.y += own->ankle_rise;
    leg.ball = vec3_add(leg.ankle, quat_rotate(foot, own->ball));
    leg.ball.y -= own->ball_height;
    return leg;
}

Vec3 leg_fit_ankle(const LegFit *fit, const LegFrame *leg, Vec3 level)
{
    const float on_ball = ramp(quat_rotate(leg->orientation, VEC3_FORWARD).y, 0.1f, 0);
    Vec3 shift = vec3_lerp(level, quat_rotate(leg->orientation, fit->mismatch), on_ball);
    shift.y -= fit->mismatch.y;
    return vec3_add(leg->ankle, shift);
}

float stance_hips_rise(const StanceFit *fit, Side side, const LegFrame *leg, Vec3 hips, Vec3 ankle,
                       float lift)
{
    const Vec3 up_leg = vec3_sub(vec3_add(hips, leg->hip), ankle);
    const float wanted = leg->extension * fit->legs[side].length;
    const float rise = (wanted - vec3_length(up_leg)) * vec3_direction(up_leg, VEC3_UP).y;
    const float play = HIPS_PLAY * fit->leg_length;
    return clamp(rise + LIFT_SLACK * maximum(lift, 0), -play, play);
}

Vec3 leg_ease_ankle(Vec3 hip, Vec3 ankle, float length, float extension)
{
    const Vec3 wanted = vec3_sub(ankle, hip);
    const float reach = extension * length;
    const float room = maximum(KNEE_ROOM * (length - reach), 1e-6f);
    const float excess = vec3_length(wanted) - reach;
    return excess > 0
               ? vec3_add(hip,
                          vec3_limit(wanted, reach + room * excess / sqrtf(square(room) + square(excess))))
               : ankle;
}
