#include "controllers/distance_curve.h"

static const float STILL_SPEED = 0.05f;          ///< m/s. All speeds below it count as the same.
static const float FULL_SPEED_FRACTION = 0.9f;   ///< This much of a clip's first or last speed counts as all.
static const float TURN_LEFT_OVER = 4 * DEGREES; ///< A turn is finished with this much to go.

/// The root's speed from a frame to the next, in m/s.
static float speed_after(const DistanceCurve *curve, int frame)
{
    return (curve->travel[frame + 1] - curve->travel[frame]) * curve->clip->rate;
}

/// Going one way from a frame, the first that is about as fast as the clip is at that end.
static int full_speed_frame(const DistanceCurve *curve, int frame, int end)
{
    const float full = FULL_SPEED_FRACTION * speed_after(curve, end);
    while (frame != end && speed_after(curve, frame) < full)
        frame += frame < end ? 1 : -1;
    return frame;
}

DistanceCurve curve_measure(const Clip *clip, const Root *roots, float *travel)
{
    const int last = (int)clip->frame_count - 1;
    DistanceCurve curve = {.clip = clip, .travel = travel};
    travel[0] = 0;
    for (int frame = 0; frame < last; frame++)
        travel[frame + 1] =
            travel[frame] +
            vec3_length(vec3_flat(vec3_sub(roots[frame + 1].position, roots[frame].position)));

    int first_slowest = 0;
    int last_slowest = 0;
    int turned = 0;
    float least = INFINITY;
    for (int frame = 0; frame < last; frame++) {
        const float speed = maximum(speed_after(&curve, frame), STILL_SPEED);
        first_slowest = speed < least ? frame : first_slowest;
        last_slowest = speed <= least ? frame : last_slowest;
        least = minimum(speed, least);
        if (fabsf(roots[last].yaw - roots[frame].yaw) > TURN_LEFT_OVER)
            turned = frame + 1;
    }
    curve.braking_time = (float)full_speed_frame(&curve, first_slowest, 0) / clip->rate;
    curve.stop_time = ((float)first_slowest + 0.5f) / clip->rate;
    curve.start_time = ((float)last_slowest + 0.5f) / clip->rate;
    curve.turn_end_time = (float)turned / clip->rate;
    curve.full_speed_time =
        maximum((float)full_speed_frame(&curve, last_slowest, last - 1) / clip->rate, curve.turn_end_time);
    return curve;
}

float curve_travel(const DistanceCurve *curve, float time)
{
    const FrameTime at = clip_frame_time(curve->clip, time);
    return lerp(curve->travel[at.frame], curve->travel[at.frame + 1], at.alpha);
}

/// The first time with that much travel. Beyond the curve's range, the nearer end.
static float curve_time(const DistanceCurve *curve, float travel)
{
    int before = 0;
    int after = (int)curve->clip->frame_count - 1;
    if (!(travel > 0))
        return 0;
    if (travel > curve->travel[after])
        return clip_duration(curve->clip);
    while (after - before > 1) {
        const int middle = (before + after) / 2;
        if (curve->travel[middle] < travel)
            before = middle;
        else
            after = middle;
    }
    return ((float)before + ramp(travel, curve->travel[before], curve->travel[after])) / curve->clip->rate;
}

float curve_match(const DistanceCurve *curve, float distance)
{
    return curve_time(curve, curve_travel(curve, curve->stop_time) - distance);
}

float curve_advance(const DistanceCurve *curve, float time, float distance, float least_step, float most_step)
{
    if (!(distance > 0))
        return time;
    const float later =
        clamp(curve_time(curve, curve_travel(curve, time) + distance), time + least_step, time + most_step);
    return minimum(later, clip_duration(curve->clip));
}

float curve_speed(const DistanceCurve *curve, float time)
{
    return speed_after(curve, clip_frame_time(curve->clip, time).frame);
}
