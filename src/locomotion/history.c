#include "locomotion/history.h"

static const float INTERVAL = 0.05f; ///< Seconds between samples.

void trajectory_update(TrajectoryHistory *trajectory, Vec3 step, float dt)
{
    for (int i = 0; i < TRAJECTORY_SAMPLES; i++)
        trajectory->positions[i] = vec3_sub(trajectory->positions[i], step);
    trajectory->age = minimum(trajectory->age + dt, TRAJECTORY_SAMPLES * INTERVAL);
    while (trajectory->age > INTERVAL) {
        trajectory->age -= INTERVAL;
        for (int i = TRAJECTORY_SAMPLES - 1; i > 0; i--)
            trajectory->positions[i] = trajectory->positions[i - 1];
        trajectory->positions[0] = vec3_scale(step, -trajectory->age / maximum(dt, trajectory->age));
    }
}

void trajectory_rotate(TrajectoryHistory *trajectory, float yaw_delta)
{
    for (int i = 0; i < TRAJECTORY_SAMPLES; i++)
        trajectory->positions[i] = vec3_turn(trajectory->positions[i], yaw_delta);
}

Vec3 trajectory_position(const TrajectoryHistory *trajectory, float seconds_ago)
{
    if (seconds_ago < trajectory->age)
        return vec3_scale(trajectory->positions[0], maximum(seconds_ago, 0) / trajectory->age);
    const float index = clamp((seconds_ago - trajectory->age) / INTERVAL, 0, TRAJECTORY_SAMPLES - 1);
    const int newer = int_min((int)index, TRAJECTORY_SAMPLES - 2);
    return vec3_lerp(trajectory->positions[newer], trajectory->positions[newer + 1], index - (float)newer);
}

void pose_history_record(PoseHistory *history, FeatureBones bones, Root step, float dt)
{
    if (dt > 0 || !history->any)
        *history = (PoseHistory){history->latest, bones, step, history->any ? dt : 0, .any = true};
}

float pose_history_hips_rate(const PoseHistory *history)
{
    const bool is_known = history->any && history->dt > 0;
    return is_known ? wrap_angle(history->latest.hips_yaw - history->before.hips_yaw) / history->dt : 0;
}
