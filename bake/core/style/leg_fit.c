#include "core/style/leg_fit.h"

#include "core/rig/cycle.h"
#include "core/rig/edit_pose.h"
#include "core/rig/travel.h"

static const float HIPS_BLUR = 0.035f; ///< Seconds.

/// Soft IK: a leg that is asked to be longer than its reach takes up at most this fraction of its slack, so
/// that a swinging knee never snaps straight.
static const float KNEE_ROOM = 0.8f;

/// How far the hips can rise for a leg to have its reach.
static float rise_to_reach(Vec3 hip, const FootGoal *goal)
{
    const Vec3 up_leg = vec3_sub(hip, goal->ankle);
    const float aside = vec3_length(vec3_flat(up_leg));
    return sqrtf(maximum(square(goal->reach) - square(aside), square(goal->reach / 2))) - up_leg.y;
}

static float *hips_rises(const Timeline *timeline, const Take *take, FootGoal *const goals[SIDE_COUNT],
                         bool may_rise)
{
    const Skeleton *skeleton = &take->rig->skeleton;
    float *rises = ARENA_ARRAY(timeline->arena, float, take->frame_count);
    bool *is_down = ARENA_ARRAY(timeline->arena, bool, take->frame_count);
    for (int frame = 0; frame < take->frame_count; frame++) {
        for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
            if (take->contacts[side][frame] < 0.5f)
                continue;
            const int hip = skeleton_limb(skeleton, side, BONE_UPPER_LEG);
            const float rise =
                rise_to_reach(skeleton_joint_model(skeleton, take_frame(take, frame), hip).translation,
                              &goals[side][frame]);
            rises[frame] = may_rise && !is_down[frame] ? rise : minimum(rises[frame], rise);
            is_down[frame] = true;
        }
    }
    signal_bridge(timeline, rises, is_down);
    return signal_smooth(timeline, rises, HIPS_BLUR);
}

static Vec3 softened_ankle(const EditPose *pose, Side side, const FootGoal *goal)
{
    const Vec3 hip = edit_pose_position(pose, limb_bone(side, LIMB_LEG));
    const Vec3 wanted = vec3_sub(goal->ankle, hip);
    const float room =
        maximum(KNEE_ROOM * (edit_pose_limb_length(pose, side, LIMB_LEG) - goal->reach), 1e-6f);
    const float excess = maximum(vec3_length(wanted) - goal->reach, 0);
    return vec3_add(hip,
                    vec3_limit(wanted, goal->reach + room * excess / sqrtf(square(room) + square(excess))));
}

void take_fit_legs(Take *take, FootGoal *const goals[SIDE_COUNT], bool may_rise)
{
    Arena scratch = {0};
    const Timeline timeline = take_timeline(&scratch, take);
    const float *rises = hips_rises(&timeline, take, goals, may_rise);
    EditPose pose = edit_pose_make(&scratch, take->rig);
    const Vec3 hinges[SIDE_COUNT] = {edit_pose_rest_hinge(&pose, SIDE_LEFT, LIMB_LEG),
                                     edit_pose_rest_hinge(&pose, SIDE_RIGHT, LIMB_LEG)};
    for (int frame = 0; frame < take->frame_count; frame++) {
        edit_pose_load(&pose, take_frame(take, frame));
        edit_pose_set_position(&pose, edit_pose_joint(&pose, BONE_HIPS),
                               vec3_add_scaled(edit_pose_position(&pose, BONE_HIPS), VEC3_UP, rises[frame]));
        for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
            const FootGoal *goal = &goals[side][frame];
            edit_pose_solve_leg(&pose, side, hinges[side], softened_ankle(&pose, side, goal));
            edit_pose_set_rotation(&pose, edit_pose_joint(&pose, bone_on(side, BONE_FOOT)), goal->rotation);
        }
        edit_pose_store(&pose, take_frame(take, frame));
    }
    arena_free(&scratch);
}

void take_apply_root(Take *take)
{
    for (int frame = 0; frame < take->frame_count; frame++) {
        const Root root = take->root[frame];
        take->root[frame] = (Root){0};
        take_carry_frame(take, frame, root);
    }
}
