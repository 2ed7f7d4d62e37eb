#include "core/analysis/key_joints.h"

#include "core/support/geometry.h"

static const float GAZE_LENGTH = 0.1f;
static const float STILL_FOOT = 0.6f; ///< m/s.
static const float LEAST_LEG = 0.3f;  ///< Metres from a planted sole up to the hips.

/// Finds the key joints' positions in one pose. `head_front` is the direction of the face in the head's own
/// frame.
static void locate(const Skeleton *skeleton, const RigMetrics *metrics, const Transform *models,
                   Vec3 head_front, Vec3 *points)
{
    const Transform head = models[skeleton->bones[BONE_HEAD]];
    points[KEY_JOINT_HIPS] = models[skeleton->bones[BONE_HIPS]].translation;
    points[KEY_JOINT_HEAD] = head.translation;
    points[KEY_JOINT_GAZE] = vec3_add_scaled(head.translation, quat_rotate(head.rotation, head_front),
                                             GAZE_LENGTH * metrics->size);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const LegMetrics *leg = &metrics->legs[side];
        const Transform ankle = models[leg->ankle];
        const Vec3 ball =
            vec3_add(ankle.translation, quat_rotate(foot_orientation(leg, ankle.rotation), leg->ball));
        points[KEY_JOINT_THIGH + side] = models[leg->hip].translation;
        points[KEY_JOINT_SHOULDER + side] = models[skeleton_limb(skeleton, side, BONE_UPPER_ARM)].translation;
        points[KEY_JOINT_ELBOW + side] = models[skeleton_limb(skeleton, side, BONE_LOWER_ARM)].translation;
        points[KEY_JOINT_HAND + side] = models[skeleton_limb(skeleton, side, BONE_HAND)].translation;
        points[KEY_JOINT_HEEL + side] =
            vec3_add_scaled(ankle.translation, VEC3_UP, -leg->sole_heights[SOLE_HEEL]);
        points[KEY_JOINT_BALL + side] = vec3_add_scaled(ball, VEC3_UP, -leg->sole_heights[SOLE_BALL]);
    }
    for (int key_joint = 0; key_joint < KEY_JOINT_COUNT; key_joint++)
        points[key_joint] = vec3_scale(points[key_joint], 1 / metrics->size);
}

KeyJointTracks key_joints_track(Arena *arena, const Take *take)
{
    const Skeleton *skeleton = &take->rig->skeleton;
    const RigMetrics metrics = rig_measure(skeleton);
    KeyJointTracks tracks = {
        .timeline = {arena, take->frame_count, take->rate, take->flags & CLIP_LOOPS},
        .size = metrics.size,
        .frames = arena_allocate(arena, (size_t)take->frame_count, sizeof tracks.rest),
    };
    Transform *models = ARENA_ARRAY(arena, Transform, skeleton->joint_count);
    skeleton_models(skeleton, skeleton->rest, models);
    const Vec3 head_front = quat_unrotate(models[skeleton->bones[BONE_HEAD]].rotation, VEC3_FORWARD);
    locate(skeleton, &metrics, models, head_front, tracks.rest);
    for (int frame = 0; frame < take->frame_count; frame++) {
        skeleton_models(skeleton, take_frame(take, frame), models);
        locate(skeleton, &metrics, models, head_front, tracks.frames[frame]);
    }
    return tracks;
}

Vec3 key_joint_velocity(const KeyJointTracks *tracks, int frame, int key_joint)
{
    const Timeline *timeline = &tracks->timeline;
    const int reach = int_max(timeline_frames(timeline, 1.0f / TAKE_RATE), 1);
    const int before = int_max(frame - reach, 0);
    const int after = int_min(frame + reach, timeline->count - 1);
    const Vec3 travel = vec3_sub(tracks->frames[after][key_joint], tracks->frames[before][key_joint]);
    return vec3_scale(travel, timeline->rate / (float)int_max(after - before, 1));
}

float key_joint_sole_height(const KeyJointTracks *tracks, int frame, Side side)
{
    return minimum(tracks->frames[frame][KEY_JOINT_HEEL + side].y,
                   tracks->frames[frame][KEY_JOINT_BALL + side].y);
}

bool key_joint_foot_is_planted(const KeyJointTracks *tracks, int frame, Side side)
{
    const float speed = minimum(vec3_length(key_joint_velocity(tracks, frame, KEY_JOINT_HEEL + (int)side)),
                                vec3_length(key_joint_velocity(tracks, frame, KEY_JOINT_BALL + (int)side)));
    return speed < STILL_FOOT &&
           tracks->frames[frame][KEY_JOINT_HIPS].y - key_joint_sole_height(tracks, frame, side) > LEAST_LEG;
}

int key_joint_lowest_sole(const KeyJointTracks *tracks, int frame)
{
    const Vec3 *points = tracks->frames[frame];
    int lowest = KEY_JOINT_HEEL;
    for (int key_joint = KEY_JOINT_HEEL; key_joint < KEY_JOINT_COUNT; key_joint++)
        if (points[key_joint].y < points[lowest].y)
            lowest = key_joint;
    return lowest;
}
