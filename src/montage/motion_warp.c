#include "montage/motion_warp.h"

#include <string.h>

/// Metres. Less travel than this cannot set the pace of a correction.
static const float LEAST_TRAVEL = 0.1f;

bool clip_window(const amble_pack *pack, const Clip *clip, const char *name, Window *window)
{
    const Notify *events = pack->notifies + clip->events.first;
    for (const Notify *event = events; event < events + clip->events.count; event++) {
        if (strcmp(pack_text(pack, event->name), name) == 0) {
            *window = (Window){event->time, minimum(event->time + event->duration, clip_duration(clip))};
            return true;
        }
    }
    return false;
}

static Vec3 root_along(const amble_pack *pack, const Clip *clip, WarpAxes axes, float time)
{
    const Vec3 position = clip_root(pack, clip, time).position;
    return axes == WARP_VERTICAL ? vec3(0, position.y, 0) : vec3_flat(position);
}

float warp_progress(const amble_pack *pack, const Clip *clip, Window window, WarpAxes axes, float time)
{
    if (time <= window.from || time >= window.to)
        return time > window.from;
    const Vec3 start = root_along(pack, clip, axes, window.from);
    const Vec3 whole = vec3_sub(root_along(pack, clip, axes, window.to), start);
    if (vec3_length(whole) < LEAST_TRAVEL)
        return smoothstep(ramp(time, window.from, window.to));
    const Vec3 done = vec3_sub(root_along(pack, clip, axes, time), start);
    return smoothstep(clamp(vec3_dot(done, whole) / vec3_dot(whole, whole), 0, 1));
}

BodyRelativeTransform body_relative_make(const amble_collision *collision, uint32_t body, Point position,
                                         float yaw)
{
    BodyFrame frame;
    collision_body_frame(collision, body, &frame);
    return (BodyRelativeTransform){body_point_to_local(&frame, position), body_yaw_to_local(&frame, yaw),
                                   body};
}

bool body_relative_to_world(const BodyRelativeTransform *base, const amble_collision *collision,
                            Point *position, float *yaw)
{
    BodyFrame frame;
    if (!collision_body_frame(collision, base->body, &frame))
        return false;
    *position = body_point_to_world(&frame, base->position);
    *yaw = body_yaw_to_world(&frame, base->yaw);
    return true;
}

void warp_targets_follow(WarpTarget targets[MAX_WARP_TARGETS], const amble_collision *collision,
                         uint32_t except)
{
    for (WarpTarget *target = targets; target < targets + MAX_WARP_TARGETS; target++)
        if (target->base.body != 0 && target->base.body != except)
            body_relative_to_world(&target->base, collision, &target->position, &target->yaw);
}

/// How far the root goes up and down within a span, in metres.
static float vertical_travel(const amble_pack *pack, const Clip *clip, float from, float to)
{
    float travel = 0;
    float height = clip_root(pack, clip, from).position.y;
    for (int frame = clip_frame_time(clip, from).frame + 1;
         frame < (int)clip->frame_count && (float)frame < to * clip->rate; frame++) {
        const float next = pack->roots[clip->first_root + (uint32_t)frame].position.y;
        travel += fabsf(next - height);
        height = next;
    }
    return travel + fabsf(clip_root(pack, clip, to).position.y - height);
}

/// A correction in height is made while the root rises and falls, or if it hardly does, while it travels.
static float height_progress(const amble_pack *pack, const Clip *clip, Window window, float time)
{
    const float whole = vertical_travel(pack, clip, window.from, window.to);
    if (whole < LEAST_TRAVEL || time <= window.from || time >= window.to)
        return warp_progress(pack, clip, window, WARP_HORIZONTAL, time);
    return smoothstep(vertical_travel(pack, clip, window.from, time) / whole);
}

/// The fraction of what is left to correct that falls between two values of the progress.
static float fraction_due(float before, float after)
{
    return before < 1 ? (after - before) / (1 - before) : 1;
}

Root warp_correction(const WarpTarget *target, const amble_pack *pack, const Clip *clip, Window step,
                     Point position, float yaw)
{
    const Window window = target->window;
    if (!windows_overlap(step, window) || step.to == step.from)
        return (Root){0};
    const float fraction = fraction_due(warp_progress(pack, clip, window, WARP_HORIZONTAL, step.from),
                                        warp_progress(pack, clip, window, WARP_HORIZONTAL, step.to));
    const Root left = clip_root_step(pack, clip, step.from, window.to);
    const float yaw_error = target->turns ? wrap_angle(target->yaw - yaw - left.yaw) : 0;
    const Vec3 error = vec3_sub(point_sub(target->position, position), vec3_turn(left.position, yaw));
    Root correction = {vec3_scale(vec3_flat(error), fraction), yaw_error * fraction};
    if (target->is_vertical)
        correction.position.y = error.y * fraction_due(height_progress(pack, clip, window, step.from),
                                                       height_progress(pack, clip, window, step.to));
    return correction;
}
