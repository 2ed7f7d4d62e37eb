#include "core/style/cycle_warp.h"

#include "core/analysis/motion_role.h"
#include "core/rig/edit_pose.h"
#include "core/rig/root_relative.h"
#include "core/style/leg_fit.h"
#include "core/support/geometry.h"
#include "rig/metrics.h"

#include <string.h>

// People change the length of their steps and their rate together. The length goes as this power of the
// speed.
static const float SLOWING_WALK_POWER = 0.58f;
static const float SLOWING_RUN_POWER = 0.9f; ///< A runner who slows down keeps nearly the same rate.
static const float HURRYING_POWER = 0.4f;

// At the same speed, steps in these directions are shorter and quicker than forward ones.
static const float BACKWARD_STRIDE = 0.78f;
static const float SIDEWAYS_STRIDE = 0.88f;

static const float FLIGHT_BLUR = 0.025f; ///< Seconds over which the clock changes pace at a lift-off.
/// However short a step is, the foot rises at least this fraction as high.
static const float LEAST_LIFT = 0.6f;
static const float FINE_RATE_PACE = 3.75f; ///< Faster than this, a planted foot would wander between frames.

// In a strafe, the fraction of the stride's yaw that each part of the body takes.
static const float HIPS_TURN = 0.7f;
static const float CHEST_TURN = 0.25f;

static const float BACKWARD_LEAN = 0.35f; ///< The fraction of a forward lean that is kept going backward.
static const float HURRYING_LEAN = 15 * DEGREES; ///< More lean, for twice the speed.
static const float BANKING = 0.4f; ///< The fraction of a curve's true bank that the trunk takes.
static const float GRAVITY = 9.8f;

typedef struct Warper {
    const Take *cycle;
    CycleWarp warp;
    Transform *poses; ///< The cycle's poses, relative to its root.
    Transform *mean;  ///< The mean of those poses.
    RigMetrics metrics;
    Vec3 along;   ///< The cycle's direction of travel.
    float ratio;  ///< The wanted speed over the cycle's own.
    float stride; ///< The wanted step length over the cycle's own.
    float *clock; ///< When each of its frames comes in the result, in seconds, if that is not reversed.
} Warper;

static Transform *mean_pose(Arena *arena, const Take *cycle, const Transform *poses)
{
    const int joint_count = cycle->rig->skeleton.joint_count;
    Transform *mean = ARENA_COPY(arena, Transform, poses, joint_count);
    for (int frame = 1; frame < cycle->frame_count - 1; frame++)
        for (int joint = 0; joint < joint_count; joint++)
            mean[joint] =
                transform_lerp(mean[joint], poses[frame * joint_count + joint], 1 / (float)(frame + 1));
    return mean;
}

/// The time of each of the cycle's frames in the result. A foot on the ground must keep up with the ground. A
/// slower runner spends less time in the air, where slow motion would float.
static float *warp_clock(Arena *arena, const Warper *warper)
{
    const Take *cycle = warper->cycle;
    const Timeline timeline = take_timeline(arena, cycle);
    float *flying = ARENA_ARRAY(arena, float, cycle->frame_count);
    for (int frame = 0; frame < cycle->frame_count; frame++) {
        const int next = (frame + 1) % (cycle->frame_count - 1);
        flying[frame] = 1;
        for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
            flying[frame] *= (1 - cycle->contacts[side][frame]) * (1 - cycle->contacts[side][next]);
    }
    const float *blurred = signal_smooth(&timeline, flying, FLIGHT_BLUR);
    const float grounded = warper->stride / warper->ratio;
    float *clock = ARENA_ARRAY(arena, float, cycle->frame_count);
    for (int frame = 1; frame < cycle->frame_count; frame++)
        clock[frame] = clock[frame - 1] + lerp(grounded, minimum(warper->ratio, grounded),
                                               flying[frame - 1] * blurred[frame - 1]) /
                                              cycle->rate;
    return clock;
}

/// The cycle's fractional frame that a frame of the result samples.
static float source_frame(const Warper *warper, const Take *result, int frame)
{
    const int last = result->frame_count - 1;
    const float time = (float)(warper->warp.reversed ? last - frame : frame) / result->rate;
    int before = 0;
    while (before < warper->cycle->frame_count - 2 && warper->clock[before + 1] <= time)
        before++;
    return (float)before + ramp(time, warper->clock[before], warper->clock[before + 1]);
}

static float sample(const float *values, int count, float frame)
{
    const int before = int_min((int)frame, count - 2);
    return lerp(values[before], values[before + 1], frame - (float)before);
}

/// Where a root is after going so far at a heading along the curve. A negative distance goes back.
static Root along_path(const Warper *warper, Vec3 way, float distance)
{
    const float turn = distance * warper->warp.turn_rate / warper->warp.speed;
    const float chord = fabsf(turn) > 1e-3f ? distance * sine(turn / 2) / (turn / 2) : distance;
    return (Root){vec3_turn(vec3_scale(way, chord), turn / 2), turn};
}

/// Scales the path of the ball of the foot, so that a foot that rolls over it stays planted. The whole stride
/// is then turned, and bent along the curve.
static FootGoal foot_goal(const Warper *warper, const EditPose *pose, Side side, float center)
{
    const LegMetrics *leg = &warper->metrics.legs[side];
    const Transform ankle = pose->models[leg->ankle];
    const Quat own = foot_orientation(leg, ankle.rotation);
    const Vec3 ball = vec3_add(ankle.translation, quat_rotate(own, leg->ball));
    const float gap =
        minimum(ankle.translation.y - leg->sole_heights[SOLE_HEEL], ball.y - leg->sole_heights[SOLE_BALL]);

    const float vigour = minimum(warper->stride, 1);
    const Quat attitude = quat_slerp(quat_from_yaw(quat_twist(own, VEC3_UP)), own, vigour);
    const Vec3 to_ball = quat_rotate(attitude, leg->ball);
    const float ahead = center + warper->stride * (vec3_dot(ball, warper->along) - center);
    Vec3 aside = vec3_sub(vec3_reject(vec3_flat(ball), warper->along), vec3_flat(to_ball));
    aside.y = gap * maximum(vigour, LEAST_LIFT) +
              maximum(leg->sole_heights[SOLE_HEEL], leg->sole_heights[SOLE_BALL] - to_ball.y);

    const float sign = warper->warp.reversed ? -1 : 1;
    const Root bent =
        along_path(warper, vec3_turn(vec3_scale(warper->along, sign), warper->warp.turn), sign * ahead);
    const float yaw = bent.yaw + warper->warp.turn;
    return (FootGoal){vec3_add(bent.position, vec3_turn(aside, yaw)),
                      quat_mul(quat_from_yaw(yaw), quat_mul(attitude, leg->flat_foot)),
                      vec3_distance(pose->models[leg->hip].translation, ankle.translation)};
}

/// Spreads a rotation evenly among the joints from below one bone down to another.
static void spread_rotation(EditPose *pose, Bone above, Bone last, Vec3 turn)
{
    const Skeleton *skeleton = pose->skeleton;
    int joints[MAX_JOINTS];
    int count = 0;
    for (int joint = edit_pose_joint(pose, last); joint > edit_pose_joint(pose, above);
         joint = skeleton->parents[joint])
        if (!skeleton_descends(skeleton, edit_pose_joint(pose, BONE_UPPER_LEG), joint))
            joints[count++] = joint;
    for (int i = count - 1; i >= 0; i--)
        edit_pose_rotate(pose, joints[i], quat_from_vector(vec3_scale(turn, 1 / (float)count)));
}

/// The rotation vector that the trunk needs for its new speed and curve, before any turn of the stride.
static Vec3 trunk_tilt(const Warper *warper, EditPose *pose)
{
    edit_pose_load(pose, warper->mean);
    const Vec3 trunk =
        vec3_sub(edit_pose_midpoint(pose, BONE_UPPER_ARM), edit_pose_midpoint(pose, BONE_UPPER_LEG));
    const bool is_crouch = edit_pose_position(pose, BONE_HIPS).y < 0.8f * warper->metrics.hips_height;
    const float lean = is_crouch ? 0 : maximum(arc_tangent(vec3_dot(trunk, warper->along), trunk.y), 0);
    const float pitch = warper->warp.reversed ? (BACKWARD_LEAN - 1) * lean
                        : warper->ratio < 1
                            ? (warper->stride - 1) * lean
                            : minimum(warper->ratio - 1, 1) * HURRYING_LEAN * fabsf(warper->along.z);
    const float bank = BANKING * arc_tangent(warper->warp.speed * warper->warp.turn_rate, GRAVITY);
    return vec3_add_scaled(vec3_scale(vec3_cross(VEC3_UP, warper->along), pitch), warper->along, -bank);
}

/// The hips follow the stride most of the way round, and the back and the neck wind the head to the front
/// again.
static void pose_trunk(const Warper *warper, EditPose *pose, Vec3 tilt)
{
    const float turn = warper->warp.turn;
    const int hips = edit_pose_joint(pose, BONE_HIPS);
    const Bone chest = edit_pose_chest(pose);
    edit_pose_rotate(pose, hips,
                     quat_mul(quat_from_yaw(HIPS_TURN * turn), quat_from_vector(vec3_scale(tilt, 0.5f))));
    edit_pose_set_position(pose, hips, vec3_turn(edit_pose_position(pose, BONE_HIPS), turn));
    const Vec3 turned_tilt = vec3_scale(vec3_turn(tilt, HIPS_TURN * turn), 0.5f);
    spread_rotation(pose, BONE_HIPS, chest,
                    vec3_add_scaled(turned_tilt, VEC3_UP, (CHEST_TURN - HIPS_TURN) * turn));
    spread_rotation(pose, chest, BONE_HEAD,
                    vec3_add_scaled(vec3_scale(turned_tilt, -1), VEC3_UP, -CHEST_TURN * turn));
}

static void pose_frames(Arena *scratch, const Warper *warper, Take *result)
{
    const Skeleton *skeleton = &result->rig->skeleton;
    const int count = skeleton->joint_count;
    EditPose pose = edit_pose_make(scratch, result->rig);
    const Vec3 tilt = trunk_tilt(warper, &pose);
    const float center = vec3_dot(edit_pose_midpoint(&pose, BONE_UPPER_LEG), warper->along) +
                         warper->metrics.legs[SIDE_LEFT].ball.z * warper->along.z;
    FootGoal *const goals[SIDE_COUNT] = {ARENA_ARRAY(scratch, FootGoal, result->frame_count),
                                         ARENA_ARRAY(scratch, FootGoal, result->frame_count)};
    for (int frame = 0; frame < result->frame_count; frame++) {
        const float source = source_frame(warper, result, frame);
        const int before = int_min((int)source, warper->cycle->frame_count - 2);
        const Transform *from = warper->poses + before * count;
        Transform *locals = take_frame(result, frame);
        for (int joint = 0; joint < count; joint++)
            locals[joint] = transform_lerp(from[joint], from[count + joint], source - (float)before);
        edit_pose_load(&pose, locals);
        for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
            goals[side][frame] = foot_goal(warper, &pose, side, center);
        // Shorter steps bob, sway and swing the arms less.
        for (int joint = 0; joint < count; joint++)
            locals[joint] = transform_lerp(warper->mean[joint], locals[joint], minimum(warper->stride, 1));
        edit_pose_load(&pose, locals);
        pose_trunk(warper, &pose, tilt);
        edit_pose_store(&pose, locals);
    }
    take_fit_legs(result, goals, true);
    memcpy(take_frame(result, result->frame_count - 1), result->locals, sizeof(Transform) * count);
}

static float *resample(Arena *arena, const Warper *warper, const Take *result, const float *values)
{
    float *resampled = ARENA_ARRAY(arena, float, result->frame_count);
    for (int frame = 0; frame < result->frame_count; frame++)
        resampled[frame] = sample(values, warper->cycle->frame_count, source_frame(warper, result, frame));
    return resampled;
}

static void carry_labels(Arena *arena, const Warper *warper, Take *result)
{
    const Take *cycle = warper->cycle;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        result->contacts[side] = resample(arena, warper, result, cycle->contacts[side]);
        for (int frame = 0; frame < result->frame_count; frame++)
            result->contacts[side][frame] = result->contacts[side][frame] >= 0.5f;
    }
    for (const TakeCurve *curve = cycle->curves; curve && curve < cycle->curves + cycle->curve_count; curve++)
        if (!role_is_kind_of(curve->name, "swing")) // Analysis measures those anew.
            *ARENA_PUSH(arena, result->curves, result->curve_count) =
                (TakeCurve){curve->name, resample(arena, warper, result, curve->values)};
    for (int i = 0; i < cycle->event_count; i++) {
        const TakeNotify *event = &cycle->events[i];
        const float from = sample(warper->clock, cycle->frame_count, maximum(event->time, 0) * cycle->rate);
        const float to =
            sample(warper->clock, cycle->frame_count, (event->time + event->duration) * cycle->rate);
        *ARENA_PUSH(arena, result->events, result->event_count) = (TakeNotify){
            event->name, warper->warp.reversed ? take_duration(result) - to : from, maximum(to - from, 0)};
    }
}

Take cycle_warp(Arena *arena, const Take *cycle, CycleWarp warp)
{
    Arena scratch = {0};
    Warper warper = {cycle,
                     warp,
                     take_poses_about_root(&scratch, cycle),
                     .metrics = rig_measure(&cycle->rig->skeleton),
                     .along = vec3_from_yaw(take_heading(cycle)),
                     .ratio = warp.speed / take_mean_speed(cycle)};
    warper.mean = mean_pose(&scratch, cycle, warper.poses);
    const float slowing = cycle->tags[0] & TAG_RUN ? SLOWING_RUN_POWER : SLOWING_WALK_POWER;
    warper.stride = exponential(logarithm(warper.ratio) * (warper.ratio < 1 ? slowing : HURRYING_POWER));
    warper.stride *= warp.reversed ? BACKWARD_STRIDE : lerp(1, SIDEWAYS_STRIDE, fabsf(sine(warp.turn)));
    warper.clock = warp_clock(&scratch, &warper);

    const float duration = warper.clock[cycle->frame_count - 1];
    const float rate = warp.speed > FINE_RATE_PACE * warper.metrics.size ? 2 * TAKE_RATE : TAKE_RATE;
    const int steps = int_max((int)(duration * rate + 0.5f), 2);
    Take result = {.rig = cycle->rig,
                   .flags = CLIP_LOOPS | CLIP_WARPED,
                   .frame_count = steps + 1,
                   .rate = (float)steps / duration,
                   .locals = ARENA_ARRAY(arena, Transform, (steps + 1) * cycle->rig->skeleton.joint_count),
                   .root = ARENA_ARRAY(arena, Root, steps + 1)};
    carry_labels(arena, &warper, &result);
    pose_frames(&scratch, &warper, &result);
    const Vec3 way = vec3_turn(warper.along, warp.turn + (warp.reversed ? PI : 0));
    for (int frame = 0; frame <= steps; frame++)
        result.root[frame] = along_path(&warper, way, warp.speed * (float)frame / result.rate);
    take_apply_root(&result);
    arena_free(&scratch);
    return result;
}
