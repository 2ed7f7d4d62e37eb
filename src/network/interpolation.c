#include "network/interpolation.h"

#include <string.h>

static const double SAME_TIME = 1e-4;        ///< Seconds within which two reports are duplicates.
static const float FULL_COAST = 0.15f;       ///< Seconds past the last report for which the speed is kept.
static const float COAST_FADE = 0.15f;       ///< Seconds: the time constant with which it then decays.
static const float LONGEST_FLIGHT = 0.5f;    ///< Seconds for which a fall is extrapolated.
static const float MAX_SPEED_GAIN = 0.6f;    ///< m/s by which an estimate may exceed the slower segment.
static const float CLEAR_OF_GROUND = 0.005f; ///< Metres above the ground from which it is airborne.

void interpolation_add(InterpolationBuffer *buffer, const RemoteSample *report)
{
    if (buffer->count == MAX_REMOTE_SAMPLES)
        memmove(buffer->list, buffer->list + 1, (size_t)--buffer->count * sizeof(RemoteSample));
    int index = buffer->count;
    while (index > 0 && buffer->list[index - 1].time > report->time + SAME_TIME)
        index--;
    if (index > 0 && buffer->list[index - 1].time >= report->time - SAME_TIME)
        return;
    memmove(buffer->list + index + 1, buffer->list + index,
            (size_t)(buffer->count++ - index) * sizeof(RemoteSample));
    buffer->list[index] = *report;
}

/// The last report at or before a time, or else the first.
static int report_before(const InterpolationBuffer *buffer, double time)
{
    int index = buffer->count - 1;
    while (index > 0 && buffer->list[index].time > time)
        index--;
    return index;
}

void interpolation_forget(InterpolationBuffer *buffer, double time)
{
    const int needed_before = 2; // For velocities.
    const int stale = int_max(report_before(buffer, time) - needed_before, 0);
    buffer->count -= stale;
    memmove(buffer->list, buffer->list + stale, (size_t)buffer->count * sizeof(RemoteSample));
}

/// The mean velocity from one report to the next.
static Vec3 segment_velocity(const InterpolationBuffer *buffer, int from)
{
    const RemoteSample *start = &buffer->list[from];
    const Vec3 velocity =
        vec3_scale(point_sub(start[1].position, start->position), 1 / (float)(start[1].time - start->time));
    return start->airborne ? velocity : vec3_sub(velocity, buffer->platform_velocity);
}

/// A report's velocity: the mean of the segments on either side, held near to the slower, so that a
/// correction does not pass for speed.
static Vec3 ground_velocity(const InterpolationBuffer *buffer, int index)
{
    const int last_segment = buffer->count - 2;
    const int later = int_min(index, last_segment);
    const Vec3 after = vec3_flat(segment_velocity(buffer, later));
    const Vec3 before = vec3_flat(segment_velocity(buffer, int_max(later - 1, 0)));
    const Vec3 estimate = index > last_segment ? after : vec3_lerp(before, after, 0.5f);
    const float slower = minimum(vec3_length(before), vec3_length(after));
    return vec3_limit(estimate, slower + minimum(slower, MAX_SPEED_GAIN));
}

/// A report's vertical speed, from the parabola through a neighbour: preferably one that is in the air too.
static float rising_speed(const InterpolationBuffer *buffer, int index)
{
    const RemoteSample *report = &buffer->list[index];
    const bool looks_back = index == buffer->count - 1 || (index > 0 && !report[1].airborne);
    const RemoteSample *other = looks_back ? report - 1 : report + 1;
    const float span = (float)(other->time - report->time);
    return (float)(other->position.y - report->position.y) / span + buffer->gravity * span / 2;
}

static RemoteSample with_velocity(const InterpolationBuffer *buffer, int index)
{
    RemoteSample report = buffer->list[index];
    if (vec3_length(report.velocity) == 0 && buffer->count > 1) {
        report.velocity = ground_velocity(buffer, index);
        report.velocity.y = report.airborne ? rising_speed(buffer, index) : 0;
    }
    return report;
}

/// Gives a sample the height and vertical speed of the ballistic arc through a report.
static void fly(RemoteSample *sample, const RemoteSample *through, float seconds, float gravity)
{
    sample->position.y = through->position.y + (through->velocity.y - gravity * seconds / 2) * seconds;
    sample->velocity.y = through->velocity.y - gravity * seconds;
    sample->airborne = true;
}

static RemoteSample extrapolate(const InterpolationBuffer *buffer, RemoteSample last, float seconds)
{
    const float kept = exponential(-maximum(seconds - FULL_COAST, 0) / COAST_FADE);
    RemoteSample sample = last;
    if (last.airborne)
        fly(&sample, &last, minimum(seconds, LONGEST_FLIGHT), buffer->gravity);
    sample.extrapolated =
        vec3_scale(vec3_flat(last.velocity), minimum(seconds, FULL_COAST) + COAST_FADE * (1 - kept));
    sample.extrapolated.y = (float)(sample.position.y - last.position.y);
    sample.position = point_add(last.position, sample.extrapolated);
    if (!last.airborne)
        sample.position = point_add(sample.position, vec3_scale(buffer->platform_velocity, seconds));
    sample.velocity = vec3(kept * last.velocity.x, seconds < LONGEST_FLIGHT ? sample.velocity.y : 0,
                           kept * last.velocity.z);
    if (seconds > FULL_COAST)
        memset(sample.input.move, 0, sizeof sample.input.move);
    return sample;
}

/// Between a report on the ground and one in the air, the flight is followed back, or on, to the ground.
static void find_height(RemoteSample *sample, const RemoteSample *from, const RemoteSample *to, float gravity)
{
    const float since = (float)(sample->time - from->time);
    const float until = (float)(to->time - sample->time);
    if (from->airborne && to->airborne) {
        sample->position.y += gravity * since * until / 2;
    } else if (from->airborne != to->airborne) {
        const RemoteSample *ground = to->airborne ? from : to;
        const RemoteSample *air = to->airborne ? to : from;
        fly(sample, air, to->airborne ? -until : since, gravity);
        // As when it drops off a ledge, or has yet to rise to the one that it lands on.
        const bool passes_below = to->airborne
                                      ? sample->velocity.y < 0 && air->position.y < ground->position.y
                                      : sample->velocity.y > 0;
        sample->airborne = passes_below || sample->position.y > ground->position.y + CLEAR_OF_GROUND;
        if (!sample->airborne) {
            sample->position.y = ground->position.y;
            sample->velocity.y = 0;
            sample->ground_body = ground->ground_body;
        }
    }
}

RemoteSample interpolation_sample(const InterpolationBuffer *buffer, double time)
{
    const int index = report_before(buffer, time);
    const RemoteSample from = with_velocity(buffer, index);
    const float since = maximum((float)(time - from.time), 0);
    if (index == buffer->count - 1)
        return extrapolate(buffer, from, since);
    const RemoteSample to = with_velocity(buffer, index + 1);
    const float span = (float)(to.time - from.time);
    const Vec3 displacement = point_sub(to.position, from.position);
    const float fastest = maximum(vec3_length(from.velocity), vec3_length(to.velocity));
    if (vec3_length(displacement) > fastest * span + buffer->teleport_distance)
        return extrapolate(buffer, from, since);

    const float alpha = since / span;
    RemoteSample sample = alpha < 0.5f ? from : to;
    sample.time = from.time + since;
    sample.position = point_add(from.position, vec3_scale(displacement, alpha));
    sample.velocity = vec3_lerp(from.velocity, to.velocity, alpha);
    sample.yaw = from.yaw + alpha * wrap_angle(to.yaw - from.yaw);
    if (from.input.size && to.input.size) {
        sample.input.view_yaw =
            from.input.view_yaw + alpha * wrap_angle(to.input.view_yaw - from.input.view_yaw);
        sample.input.view_pitch = lerp(from.input.view_pitch, to.input.view_pitch, alpha);
    }
    find_height(&sample, &from, &to, buffer->gravity);
    return sample;
}
