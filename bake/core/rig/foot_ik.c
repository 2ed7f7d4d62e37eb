#include "core/rig/foot_ik.h"

// Lengths are in leg lengths.
static const Vec3 USUAL_BALL = {0, -0.07f, 0.15f}; ///< From the ankle, for a foot with no toe joint.
/// A foot that is slower than this, in leg lengths a second, is planted.
static const float PLANTED_SPEED = 0.5f;
/// A swinging foot takes up a new stance offset within this distance.
static const float STANCE_TRAVEL = 0.15f;
/// A foot may fall short by this fraction of its height above the other.
static const float LIFT_SLACK = 0.5f;
static const float HIPS_PLAY = 0.15f; ///< The most that the hips rise or sink to keep the knees as they were.

/// The weight of the target's own balance: it carries its hips over its feet partly as it stands itself, and
/// partly as the source does.
static const float OWN_BALANCE = 0.6f;

static const float KNEE_ROOM = 0.8f;    ///< The fraction of its spare reach that a bent leg may use.
static const float HIPS_BLUR = 0.04f;   ///< Seconds of smoothing on the hips' height.
static const float FLOOR_REACH = 0.6f;  ///< Seconds either side within which some foot touches the floor.
static const float TOE_FRACTION = 0.6f; ///< The toes' length, as a fraction of the foot's from ankle to ball.
static const float MOST_TOE_BEND = 55 * DEGREES;

/// What is known of one leg in one frame, scaled to the target.
typedef struct LegFrame {
    Vec3 ankle;       ///< Where the ankle would be if the target's foot had the source's shape.
    Quat orientation; ///< The foot's rotation from standing flat.
    Vec3 hip;         ///< The target's hip joint, from the middle of its hips.
    float extension;  ///< The distance from hip to ankle, in leg lengths.
    Vec3 ball;        ///< The ball of the foot, at a height of zero when it stands.
} LegFrame;

typedef struct Planner {
    const Transfer *transfer;
    Timeline timeline;
    float scale;
    float leg;
    Vec3 balls[SIDE_COUNT];    ///< The source's offsets from ankle to ball at rest, scaled to the target.
    Vec3 mismatch[SIDE_COUNT]; ///< `balls`, less the target's own offsets.
    LegFrame *legs[SIDE_COUNT];
    float *facings; ///< The body's yaw in each frame, unwrapped.
} Planner;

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

static void trace_source(Planner *planner, const Take *take, FootIkFrame *frames)
{
    const EditPose *source_rest = &planner->transfer->source_rest;
    const EditPose *rest = &planner->transfer->target_rest;
    const float scale = planner->scale;
    const float rise =
        edit_pose_midpoint(rest, BONE_FOOT).y - scale * edit_pose_midpoint(source_rest, BONE_FOOT).y;
    const float ahead = (planner->mismatch[SIDE_LEFT].z + planner->mismatch[SIDE_RIGHT].z) / 2 +
                        OWN_BALANCE * (hips_lead(rest) - scale * hips_lead(source_rest));
    EditPose source = edit_pose_make(planner->timeline.arena, take->rig);
    for (int frame = 0; frame < take->frame_count; frame++) {
        edit_pose_load(&source, take_frame(take, frame));
        const Quat pelvis =
            edit_pose_rotation_from(&source, source_rest, edit_pose_joint(&source, BONE_HIPS));
        const float before = frame > 0 ? planner->facings[frame - 1] : 0;
        planner->facings[frame] = before + wrap_angle(edit_pose_facing(&source) - before);
        frames[frame].hips = vec3_add(vec3_scale(edit_pose_midpoint(&source, BONE_UPPER_LEG), scale),
                                      vec3_turn(vec3(0, rise, ahead), planner->facings[frame]));
        for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
            const Bone hip = limb_bone(side, LIMB_LEG);
            const Bone foot = bone_on(side, BONE_FOOT);
            LegFrame *leg = &planner->legs[side][frame];
            leg->ankle = vec3_scale(edit_pose_position(&source, foot), scale);
            leg->ankle.y +=
                edit_pose_position(rest, foot).y - scale * edit_pose_position(source_rest, foot).y;
            leg->orientation = edit_pose_rotation_from(&source, source_rest, edit_pose_joint(&source, foot));
            leg->hip = quat_rotate(
                pelvis, vec3_sub(edit_pose_position(rest, hip), edit_pose_midpoint(rest, BONE_UPPER_LEG)));
            leg->extension = vec3_length(edit_pose_vector(&source, hip, foot)) /
                             maximum(edit_pose_limb_length(&source, side, LIMB_LEG), 1e-6f);
            leg->ball = vec3_add(leg->ankle, quat_rotate(leg->orientation, planner->balls[side]));
            leg->ball.y -= edit_pose_position(rest, foot).y + planner->balls[side].y;
        }
    }
}

/// How readily a foot takes up a new stance between a frame and the one before: not at all while planted.
static float freedom(const Planner *planner, const LegFrame *leg)
{
    const float travel =
        minimum(vec3_distance(leg->ankle, leg[-1].ankle), vec3_distance(leg->ball, leg[-1].ball));
    const float beyond = maximum(travel / planner->leg - PLANTED_SPEED / planner->timeline.rate, 0);
    return 1 - exponential(-beyond / STANCE_TRAVEL);
}

/// The body's facing as one foot knows it. Following it both ways in time takes out the lag.
static float *stance_yaws(const Planner *planner, Side side)
{
    const int last = planner->timeline.count - 1;
    const float *facings = planner->facings;
    const float lap = facings[last] - facings[0];
    float *yaws = ARENA_ARRAY(planner->timeline.arena, float, last + 1);
    for (int step = -1; step <= 1; step += 2) {
        const int start = step > 0 ? 0 : last;
        float yaw = facings[start];
        for (int laps_left = planner->timeline.loops ? 2 : 0; laps_left >= 0; laps_left--) {
            for (int frame = start; frame >= 0 && frame <= last; frame += step) {
                if (frame != start)
                    yaw =
                        lerp(yaw, facings[frame], freedom(planner, &planner->legs[side][frame + (step < 0)]));
                yaws[frame] += laps_left == 0 ? yaw / 2 : 0;
            }
            yaw -= (float)step * lap;
        }
    }
    return yaws;
}

/// Finds one foot's IK target in every frame. A foot of another shape rolls over the same ball, and rocks
/// back on its ankle. Wider hips take a wider stance.
static void plan_foot(const Planner *planner, Side side, FootIkFrame *frames)
{
    const Transfer *transfer = planner->transfer;
    const Bone right_hip = bone_mirror(BONE_UPPER_LEG);
    const float wider =
        edit_pose_vector(&transfer->target_rest, right_hip, BONE_UPPER_LEG).x -
        planner->scale * edit_pose_vector(&transfer->source_rest, right_hip, BONE_UPPER_LEG).x;
    const Vec3 outward = {maximum(wider, 0) * (side == SIDE_LEFT ? 0.5f : -0.5f), 0, 0};
    const float *yaws = stance_yaws(planner, side);
    const Vec3 mismatch = planner->mismatch[side];
    for (int frame = 0; frame < planner->timeline.count; frame++) {
        const LegFrame *leg = &planner->legs[side][frame];
        const float on_ball = ramp(quat_rotate(leg->orientation, VEC3_FORWARD).y, 0.1f, 0);
        Vec3 shift = vec3_lerp(vec3_turn(mismatch, quat_twist(leg->orientation, VEC3_UP)),
                               quat_rotate(leg->orientation, mismatch), on_ball);
        shift.y -= mismatch.y;
        frames[frame].feet[side].extension = leg->extension;
        frames[frame].feet[side].ankle =
            vec3_add(vec3_add(leg->ankle, shift), vec3_turn(outward, yaws[frame]));
    }
}

static float least_of(const float *values, int count)
{
    float least = INFINITY;
    for (int i = 0; i < count; i++)
        least = minimum(least, values[i]);
    return least;
}

static void measure_clearance(const Planner *planner, FootIkFrame *frames)
{
    const Timeline *timeline = &planner->timeline;
    float *lowest = ARENA_ARRAY(timeline->arena, float, timeline->count);
    for (int frame = 0; frame < timeline->count; frame++)
        lowest[frame] =
            minimum(planner->legs[SIDE_LEFT][frame].ball.y, planner->legs[SIDE_RIGHT][frame].ball.y);
    // A loop has one floor, since its ends must agree.
    float *floor = ARENA_ARRAY(timeline->arena, float, timeline->count);
    const int reach = timeline->loops ? timeline->count : timeline_frames(timeline, FLOOR_REACH);
    for (int frame = 0; frame < timeline->count; frame++) {
        const int first = int_max(frame - reach, 0);
        const int end = int_min(frame + reach + 1, timeline->count);
        floor[frame] = timeline->loops && frame > 0 ? floor[0] : least_of(lowest + first, end - first);
    }
    floor = signal_smooth(timeline, floor, FLOOR_REACH / 3);
    for (int frame = 0; frame < timeline->count; frame++)
        for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
            frames[frame].feet[side].clearance = planner->legs[side][frame].ball.y - floor[frame];
}

/// Raises or lowers the hips until the leg that bears the weight is as straight as the source's.
static void settle_hips(const Planner *planner, FootIkFrame *frames)
{
    const Timeline *timeline = &planner->timeline;
    float *rises = ARENA_ARRAY(timeline->arena, float, timeline->count);
    for (int frame = 0; frame < timeline->count; frame++) {
        const FootIkFrame *stride = &frames[frame];
        rises[frame] = HIPS_PLAY * planner->leg;
        for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
            const LegFrame *leg = &planner->legs[side][frame];
            const Vec3 up_leg = vec3_sub(vec3_add(stride->hips, leg->hip), stride->feet[side].ankle);
            const float wanted =
                leg->extension * edit_pose_limb_length(&planner->transfer->target_rest, side, LIMB_LEG);
            const float lift =
                maximum(stride->feet[side].clearance - stride->feet[side_other(side)].clearance, 0);
            const float rise = (wanted - vec3_length(up_leg)) * vec3_direction(up_leg, VEC3_UP).y;
            rises[frame] = minimum(rises[frame], rise + LIFT_SLACK * lift);
        }
        rises[frame] = maximum(rises[frame], -HIPS_PLAY * planner->leg);
    }
    rises = signal_smooth(timeline, rises, HIPS_BLUR);
    for (int frame = 0; frame < timeline->count; frame++)
        frames[frame].hips.y += rises[frame];
}

RetargetFootIk foot_ik_plan(Arena *arena, const Transfer *transfer, const Take *take)
{
    const EditPose *source_rest = &transfer->source_rest;
    Planner planner = {
        .transfer = transfer,
        .timeline = take_timeline(arena, take),
        .leg = edit_pose_leg_length(&transfer->target_rest),
        .facings = ARENA_ARRAY(arena, float, take->frame_count),
    };
    planner.scale = planner.leg / edit_pose_leg_length(source_rest);
    RetargetFootIk foot_ik = {.scale = planner.scale,
                              .frames = ARENA_ARRAY(arena, FootIkFrame, take->frame_count)};
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        planner.balls[side] = vec3_scale(ball_offset(source_rest, source_rest, side), planner.scale);
        planner.mismatch[side] =
            vec3_sub(planner.balls[side], ball_offset(&transfer->matched, &transfer->target_rest, side));
        planner.legs[side] = ARENA_ARRAY(arena, LegFrame, take->frame_count);
        foot_ik.hinges[side] = edit_pose_rest_hinge(&transfer->target_rest, side, LIMB_LEG);
    }
    trace_source(&planner, take, foot_ik.frames);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        plan_foot(&planner, side, foot_ik.frames);
    measure_clearance(&planner, foot_ik.frames);
    settle_hips(&planner, foot_ik.frames);
    return foot_ik;
}

/// Keeps the tips of the toes out of the floor, which matters when the source's toes are rigid.
static void bend_toes(const EditPose *rest, Side side, float clearance, EditPose *pose)
{
    const Bone toes = bone_on(side, BONE_TOES);
    const int joint = edit_pose_joint(pose, toes);
    const Vec3 foot = vec3_flat(edit_pose_vector(rest, bone_on(side, BONE_FOOT), toes));
    const Quat orientation = edit_pose_rotation_from(pose, rest, joint);
    const Vec3 forward = vec3_direction(foot, VEC3_FORWARD);
    const float dip = arc_tangent(-quat_rotate(orientation, forward).y, quat_rotate(orientation, VEC3_UP).y);
    const float room = maximum(clearance, 0) / maximum(TOE_FRACTION * vec3_length(foot), 1e-6f);
    // The angle is nearly its sine while the toes are low, and this way they let go gently.
    const float bend = clamp(dip - room, 0, MOST_TOE_BEND * ramp(room, PI / 2, 0.5f) * ramp(dip, PI, PI / 2));
    edit_pose_rotate(pose, joint,
                     quat_from_axis_angle(quat_rotate(orientation, vec3_cross(forward, VEC3_UP)), bend));
}

/// Soft IK: a leg that must reach further than the source's falls a little short, so that its knee never
/// snaps straight.
static Vec3 eased_ankle(const EditPose *pose, Side side, const FootTarget *target)
{
    const Vec3 hip = edit_pose_position(pose, limb_bone(side, LIMB_LEG));
    const Vec3 wanted = vec3_sub(target->ankle, hip);
    const float length = edit_pose_limb_length(pose, side, LIMB_LEG);
    const float reach = target->extension * length;
    const float room = maximum(KNEE_ROOM * (length - reach), 1e-6f);
    const float excess = vec3_length(wanted) - reach;
    return excess > 0
               ? vec3_add(hip,
                          vec3_limit(wanted, reach + room * excess / sqrtf(square(room) + square(excess))))
               : target->ankle;
}

void foot_ik_apply(const RetargetFootIk *foot_ik, const Transfer *transfer, int frame, EditPose *pose)
{
    const FootIkFrame *stride = &foot_ik->frames[frame];
    const Vec3 shift = vec3_sub(stride->hips, edit_pose_midpoint(pose, BONE_UPPER_LEG));
    edit_pose_set_position(pose, edit_pose_joint(pose, BONE_HIPS),
                           vec3_add(edit_pose_position(pose, BONE_HIPS), shift));
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        edit_pose_solve_leg(pose, side, foot_ik->hinges[side], eased_ankle(pose, side, &stride->feet[side]));
        if (edit_pose_joint(pose, bone_on(side, BONE_TOES)) != NO_JOINT)
            bend_toes(&transfer->target_rest, side, stride->feet[side].clearance, pose);
    }
}
