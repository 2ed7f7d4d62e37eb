#include "body/history.h"

static const float INTERVAL = 0.05f;

void trail_update(TrajectoryHistory *trail, const Tick *tick)
{
    for (int i = 0; i < TRAIL_SAMPLES; i++)
        trail->places[i] = tick_left_behind(tick, trail->places[i]);
    trail->age = minimum(trail->age + tick->dt, TRAIL_SAMPLES * INTERVAL);
    while (trail->age > INTERVAL) {
        trail->age -= INTERVAL;
        for (int i = TRAIL_SAMPLES - 1; i > 0; i--)
            trail->places[i] = trail->places[i - 1];
        trail->places[0] = vec3_scale(tick->travel->step, -trail->age / maximum(tick->dt, trail->age));
    }
}

void trail_turn(TrajectoryHistory *trail, float turn)
{
    for (int i = 0; i < TRAIL_SAMPLES; i++)
        trail->places[i] = vec3_turn(trail->places[i], turn);
}

Vec3 trail_place(const TrajectoryHistory *trail, float seconds_ago)
{
    if (seconds_ago < trail->age)
        return vec3_scale(trail->places[0], maximum(seconds_ago, 0) / trail->age);
    const float place = clamp((seconds_ago - trail->age) / INTERVAL, 0, TRAIL_SAMPLES - 1);
    const int newer = int_min((int)place, TRAIL_SAMPLES - 2);
    return vec3_lerp(trail->places[newer], trail->places[newer + 1], place - (float)newer);
}

void pose_history_record(PoseHistory *history, FeatureBones bones, Root step, float dt)
{
    if (dt > 0 || !history->any)
        *history = (PoseHistory){history->latest, bones, step, history->any ? dt : 0, .any = true};
}
