#include "core/rig/foot_ik.h"

// Lengths are in leg lengths.
/// A foot that is slower than this, in leg lengths a second, is planted.
static const float PLANTED_SPEED = 0.5f;
/// A swinging foot takes up a new stance offset within this distance.
static const float STANCE_TRAVEL = 0.15f;

static const float HIPS_BLUR = 0.04f;   ///< Seconds of smoothing on the hips' height.
static const float FLOOR_REACH = 0.6f;  ///< Seconds either side within which some foot touches the floor.
static const float TOE_FRACTION = 0.6f; ///< The toes' length, as a fraction of the foot's from ankle to ball.
static const float MOST_TOE_BEND = 55 * DEGREES;

typedef struct Planner {
    const Transfer *transfer;
    Timeline timeline;
    const StanceFit *fit;
    LegFrame *legs[SIDE_COUNT];
    float *facings; ///< The body's yaw in each frame, unwrapped.
} Planner;

static void trace_source(Planner *planner, const Take *take, FootIkFrame *frames)
{
    const EditPose *source_rest = &planner->transfer->source_rest;
    const StanceFit *fit = planner->fit;
    EditPose source = edit_pose_make(planner->timeline.arena, take->rig);
    for (int frame = 0; frame < take->frame_count; frame++) {
        edit_pose_load(&source, take_frame(take, frame));
        const Quat pelvis =
            edit_pose_rotation_from(&source, source_rest, edit_pose_joint(&source, BONE_HIPS));
        const float before = frame > 0 ? planner->facings[frame - 1] : 0;
        planner->facings[frame] = before + wrap_angle(edit_pose_facing(&source) - before);
        frames[frame].hips = vec3_add(vec3_scale(edit_pose_midpoint(&source, BONE_UPPER_LEG), fit->scale),
                                      vec3_turn(fit->hips_offset, planner->facings[frame]));
        for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
            const Bone foot = bone_on(side, BONE_FOOT);
            planner->legs[side][frame] = stance_trace_leg(
                fit, side, edit_pose_limb(&source, side, LIMB_LEG), pelvis,
                edit_pose_rotation_from(&source, source_rest, edit_pose_joint(&source, foot)));
        }
    }
}

/// How readily a foot takes up a new stance between a frame and the one before: not at all while planted.
static float freedom(const Planner *planner, const LegFrame *leg)
{
    const float travel =
        minimum(vec3_distance(leg->ankle, leg[-1].ankle), vec3_distance(leg->ball, leg[-1].ball));
    const float beyond =
        maximum(travel / planner->fit->leg_length - PLANTED_SPEED / planner->timeline.rate, 0);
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

/// Finds one foot's IK target in every frame.
static void plan_foot(const Planner *planner, Side side, FootIkFrame *frames)
{
    const LegFit *fit = &planner->fit->legs[side];
    const float *yaws = stance_yaws(planner, side);
    for (int frame = 0; frame < planner->timeline.count; frame++) {
        const LegFrame *leg = &planner->legs[side][frame];
        const Vec3 level = vec3_turn(fit->mismatch, quat_twist(leg->orientation, VEC3_UP));
        frames[frame].feet[side].extension = leg->extension;
        frames[frame].feet[side].ankle =
            vec3_add(leg_fit_ankle(fit, leg, level), vec3_turn(vec3(fit->outward, 0, 0), yaws[frame]));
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
        rises[frame] = INFINITY;
        for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
            const float lift = stride->feet[side].clearance - stride->feet[side_other(side)].clearance;
            rises[frame] =
                minimum(rises[frame], stance_hips_rise(planner->fit, side, &planner->legs[side][frame],
                                                       stride->hips, stride->feet[side].ankle, lift));
        }
    }
    rises = signal_smooth(timeline, rises, HIPS_BLUR);
    for (int frame = 0; frame < timeline->count; frame++)
        frames[frame].hips.y += rises[frame];
}

RetargetFootIk foot_ik_plan(Arena *arena, const Transfer *transfer, const Take *take)
{
    const RetargetFootIk foot_ik = {stance_fit(transfer), ARENA_ARRAY(arena, FootIkFrame, take->frame_count)};
    Planner planner = {
        .transfer = transfer,
        .timeline = take_timeline(arena, take),
        .fit = &foot_ik.fit,
        .facings = ARENA_ARRAY(arena, float, take->frame_count),
    };
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        planner.legs[side] = ARENA_ARRAY(arena, LegFrame, take->frame_count);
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

void foot_ik_apply(const RetargetFootIk *foot_ik, const Transfer *transfer, int frame, EditPose *pose)
{
    const FootIkFrame *stride = &foot_ik->frames[frame];
    const Vec3 shift = vec3_sub(stride->hips, edit_pose_midpoint(pose, BONE_UPPER_LEG));
    edit_pose_set_position(pose, edit_pose_joint(pose, BONE_HIPS),
                           vec3_add(edit_pose_position(pose, BONE_HIPS), shift));
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const FootTarget *target = &stride->feet[side];
        const Vec3 ankle = leg_ease_ankle(edit_pose_position(pose, limb_bone(side, LIMB_LEG)), target->ankle,
                                          edit_pose_limb_length(pose, side, LIMB_LEG), target->extension);
        edit_pose_solve_leg(pose, side, foot_ik->fit.legs[side].hinge, ankle);
        if (edit_pose_joint(pose, bone_on(side, BONE_TOES)) != NO_JOINT)
            bend_toes(&transfer->target_rest, side, target->clearance, pose);
    }
}
