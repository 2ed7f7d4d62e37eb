#include "core/analysis/key_joints.h"

static const float GAZE_LENGTH = 0.1f;

/// `head_front` is the direction of the face in the head's own frame.
static void locate(const Skeleton *skeleton, const RigMetrics *metrics, const Transform *models,
                   Vec3 head_front, Vec3 *points)
{
    const Transform head = models[skeleton->bones[BONE_HEAD]];
    points[LANDMARK_HIPS] = models[skeleton->bones[BONE_HIPS]].translation;
    points[LANDMARK_HEAD] = head.translation;
    points[LANDMARK_GAZE] = vec3_add_scaled(head.translation, quat_rotate(head.rotation, head_front),
                                            GAZE_LENGTH * metrics->size);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const LegMetrics *leg = &metrics->legs[side];
        const Transform ankle = models[leg->ankle];
        const Vec3 ball =
            vec3_add(ankle.translation, quat_rotate(foot_orientation(leg, ankle.rotation), leg->ball));
        points[LANDMARK_THIGH + side] = models[leg->hip].translation;
        points[LANDMARK_SHOULDER + side] = models[skeleton_limb(skeleton, side, BONE_UPPER_ARM)].translation;
        points[LANDMARK_ELBOW + side] = models[skeleton_limb(skeleton, side, BONE_LOWER_ARM)].translation;
        points[LANDMARK_HAND + side] = models[skeleton_limb(skeleton, side, BONE_HAND)].translation;
        points[LANDMARK_HEEL + side] =
            vec3_add_scaled(ankle.translation, VEC3_UP, -leg->sole_heights[SOLE_HEEL]);
        points[LANDMARK_BALL + side] = vec3_add_scaled(ball, VEC3_UP, -leg->sole_heights[SOLE_BALL]);
    }
    for (int landmark = 0; landmark < LANDMARK_COUNT; landmark++)
        points[landmark] = vec3_scale(points[landmark], 1 / metrics->size);
}

Landmarks landmarks_trace(Arena *arena, const Take *take)
{
    const Skeleton *skeleton = &take->rig->skeleton;
    const RigMetrics metrics = rig_measure(skeleton);
    Landmarks landmarks = {
        .timeline = {arena, take->frame_count, take->rate, take->flags & CLIP_LOOPS},
        .size = metrics.size,
        .frames = arena_allocate(arena, (size_t)take->frame_count, sizeof landmarks.rest),
    };
    Transform *models = ARENA_ARRAY(arena, Transform, skeleton->joint_count);
    skeleton_models(skeleton, skeleton->rest, models);
    const Vec3 head_front = quat_unrotate(models[skeleton->bones[BONE_HEAD]].rotation, VEC3_FORWARD);
    locate(skeleton, &metrics, models, head_front, landmarks.rest);
    for (int frame = 0; frame < take->frame_count; frame++) {
        skeleton_models(skeleton, take_frame(take, frame), models);
        locate(skeleton, &metrics, models, head_front, landmarks.frames[frame]);
    }
    return landmarks;
}

Vec3 landmark_velocity(const Landmarks *landmarks, int frame, int landmark)
{
    const Timeline *timeline = &landmarks->timeline;
    const int reach = int_max(timeline_frames(timeline, 1.0f / TAKE_RATE), 1);
    const int before = int_max(frame - reach, 0);
    const int after = int_min(frame + reach, timeline->count - 1);
    const Vec3 travel = vec3_sub(landmarks->frames[after][landmark], landmarks->frames[before][landmark]);
    return vec3_scale(travel, timeline->rate / (float)int_max(after - before, 1));
}

int landmark_lowest_sole(const Landmarks *landmarks, int frame)
{
    const Vec3 *points = landmarks->frames[frame];
    int lowest = LANDMARK_HEEL;
    for (int landmark = LANDMARK_HEEL; landmark < LANDMARK_COUNT; landmark++)
        if (points[landmark].y < points[lowest].y)
            lowest = landmark;
    return lowest;
}
