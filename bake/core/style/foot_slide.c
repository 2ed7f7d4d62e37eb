#include "core/style/foot_slide.h"

#include "core/style/leg_fit.h"
#include "rig/metrics.h"

// Metres at a typical adult's size.
static const float FLAT_WITHIN = 0.02f; ///< The foot rests on its heel once that is this far below the ball.
static const float MOST_SHIFT = 0.1f;   ///< A foot that slides further than this is meant to.

/// The fraction of its spare reach that a leg may use before the hips come down.
static const float KNEE_ROOM = 0.5f;

/// Fills each frame's goal with the foot as it is, and returns how far the foot has slid since the frame
/// before, by whichever end of its sole bears the weight.
static Vec3 *trace_foot(Arena *arena, const Take *take, const RigMetrics *metrics, Side side, FootGoal *goals)
{
    const Skeleton *skeleton = &take->rig->skeleton;
    const LegMetrics *leg = &metrics->legs[side];
    Vec3 *slides = ARENA_ARRAY(arena, Vec3, take->frame_count);
    FootPose before = {0};
    for (int frame = 0; frame < take->frame_count; frame++) {
        const Transform ankle = skeleton_joint_model(skeleton, take_frame(take, frame), leg->ankle);
        const Vec3 hip = skeleton_joint_model(skeleton, take_frame(take, frame), leg->hip).translation;
        const FootPose foot = {ankle.translation, foot_orientation(leg, ankle.rotation)};
        goals[frame] = (FootGoal){ankle.translation, ankle.rotation,
                                  lerp(vec3_distance(hip, ankle.translation), leg->length, KNEE_ROOM)};
        Vec3 steps[SOLE_POINTS];
        float heights[SOLE_POINTS];
        for (SolePoint point = SOLE_HEEL; point < SOLE_POINTS; point++) {
            const Vec3 position = foot_point(leg, foot, point);
            steps[point] = vec3_flat(vec3_sub(position, foot_point(leg, frame > 0 ? before : foot, point)));
            heights[point] = (position.y - leg->sole_heights[point]) / metrics->size;
        }
        slides[frame] =
            vec3_lerp(steps[SOLE_HEEL], steps[SOLE_BALL],
                      ramp(heights[SOLE_HEEL] - heights[SOLE_BALL], -FLAT_WITHIN, -FLAT_WITHIN / 2));
        before = foot;
    }
    return slides;
}

/// Where a loop is read from, so that no stance is split by its seam: a frame in which the foot lands.
static int first_footfall(const Take *take, Side side)
{
    for (int frame = 1; frame < take->frame_count && take->flags & CLIP_LOOPS; frame++)
        if (take_foot_lands(take, side, frame))
            return frame;
    return 0;
}

static FootGoal *pin_foot(Arena *arena, const Take *take, const RigMetrics *metrics, Side side)
{
    const int count = take->frame_count;
    const Timeline timeline = {arena, count, take->rate, false};
    FootGoal *goals = ARENA_ARRAY(arena, FootGoal, count);
    const Vec3 *slides = trace_foot(arena, take, metrics, side, goals);
    const int start = first_footfall(take, side);
    int *frames = ARENA_ARRAY(arena, int, count);
    bool *is_down = ARENA_ARRAY(arena, bool, count);
    for (int i = 0; i < count; i++) {
        frames[i] = start + i < count ? start + i : start + i - (count - 1);
        is_down[i] = take->contacts[side][frames[i]] >= 0.5f;
    }

    float *xs = ARENA_ARRAY(arena, float, count);
    float *zs = ARENA_ARRAY(arena, float, count);
    for (int first = 0, end = 0; first < count; first = end) {
        end = flags_run_end(&timeline, is_down, first);
        Vec3 shift = VEC3_ZERO;
        for (int i = first + 1; i < end; i++)
            shift = vec3_add_scaled(shift, slides[frames[i]], (float)(end - i) / (float)(end - first));
        for (int i = first; i < end && is_down[first]; i++) {
            shift = i > first ? vec3_sub(shift, slides[frames[i]]) : shift;
            const Vec3 allowed = vec3_limit(shift, MOST_SHIFT * metrics->size);
            xs[i] = allowed.x;
            zs[i] = allowed.z;
        }
    }
    if (start > 0) {
        xs[count - 1] = xs[0];
        zs[count - 1] = zs[0];
    }
    signal_bridge(&timeline, xs, is_down);
    signal_bridge(&timeline, zs, is_down);
    for (int frame = 0; frame < count; frame++) {
        const int i = frame >= start ? frame - start : frame - start + count - 1;
        goals[frame].ankle = vec3_add(goals[frame].ankle, vec3(xs[i], 0, zs[i]));
    }
    return goals;
}

void take_remove_foot_slide(Take *take)
{
    Arena scratch = {0};
    const RigMetrics metrics = rig_measure(&take->rig->skeleton);
    FootGoal *const goals[SIDE_COUNT] = {pin_foot(&scratch, take, &metrics, SIDE_LEFT),
                                         pin_foot(&scratch, take, &metrics, SIDE_RIGHT)};
    take_fit_legs(take, goals, false);
    arena_free(&scratch);
}
