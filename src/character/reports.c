#include "character/reports.h"

#include <string.h>

static const double SAME_TIME = 1e-4;
static const float FULL_COAST = 0.15f;    ///< Seconds past the last report for which the speed is kept.
static const float COAST_FADE = 0.15f;    ///< The time constant with which it is then lost.
static const float LONGEST_FLIGHT = 0.5f; ///< Seconds for which a fall is guessed.
static const float MOST_SPURT = 0.6f;     ///< In m/s.
static const float CLEAR_OF_GROUND = 0.005f;

void reports_add(Reports *reports, const Report *report)
{
    if (reports->count == MAX_REPORTS)
        memmove(reports->list, reports->list + 1, (size_t)--reports->count * sizeof(Report));
    int place = reports->count;
    while (place > 0 && reports->list[place - 1].time > report->time + SAME_TIME)
        place--;
    if (place > 0 && reports->list[place - 1].time >= report->time - SAME_TIME)
        return;
    memmove(reports->list + place + 1, reports->list + place,
            (size_t)(reports->count++ - place) * sizeof(Report));
    reports->list[place] = *report;
}

/// The last report at or before a time, or else the first.
static int report_before(const Reports *reports, double time)
{
    int index = reports->count - 1;
    while (index > 0 && reports->list[index].time > time)
        index--;
    return index;
}

void reports_forget(Reports *reports, double time)
{
    const int needed_before = 2; // For velocities.
    const int spent = int_max(report_before(reports, time) - needed_before, 0);
    reports->count -= spent;
    memmove(reports->list, reports->list + spent, (size_t)reports->count * sizeof(Report));
}

/// The mean velocity from one report to the next.
static Vec3 leg_velocity(const Reports *reports, int from)
{
    const Report *start = &reports->list[from];
    const Vec3 velocity =
        vec3_scale(point_sub(start[1].position, start->position), 1 / (float)(start[1].time - start->time));
    return start->airborne ? velocity : vec3_sub(velocity, reports->platform_velocity);
}

/// The mean of the legs on either side, held near to the slower, so that a correction does not pass for
/// speed.
static Vec3 ground_velocity(const Reports *reports, int index)
{
    const int last_leg = reports->count - 2;
    const int later = int_min(index, last_leg);
    const Vec3 after = vec3_flat(leg_velocity(reports, later));
    const Vec3 before = vec3_flat(leg_velocity(reports, int_max(later - 1, 0)));
    const Vec3 guess = index > last_leg ? after : vec3_lerp(before, after, 0.5f);
    const float slower = minimum(vec3_length(before), vec3_length(after));
    return vec3_limit(guess, slower + minimum(slower, MOST_SPURT));
}

/// From the parabola through a neighbour, by choice one that is in the air too.
static float rising_speed(const Reports *reports, int index)
{
    const Report *report = &reports->list[index];
    const bool looks_back = index == reports->count - 1 || (index > 0 && !report[1].airborne);
    const Report *other = looks_back ? report - 1 : report + 1;
    const float span = (float)(other->time - report->time);
    return (float)(other->position.y - report->position.y) / span + reports->gravity * span / 2;
}

static Report with_velocity(const Reports *reports, int index)
{
    Report report = reports->list[index];
    if (vec3_length(report.velocity) == 0 && reports->count > 1) {
        report.velocity = ground_velocity(reports, index);
        report.velocity.y = report.airborne ? rising_speed(reports, index) : 0;
    }
    return report;
}

/// Gives a sample the height and the rise of a free flight through a report.
static void fly(Report *sample, const Report *through, float seconds, float gravity)
{
    sample->position.y = through->position.y + (through->velocity.y - gravity * seconds / 2) * seconds;
    sample->velocity.y = through->velocity.y - gravity * seconds;
    sample->airborne = true;
}

static Report coast(const Reports *reports, Report last, float seconds, Vec3 *guessed)
{
    const float kept = exponential(-maximum(seconds - FULL_COAST, 0) / COAST_FADE);
    Report sample = last;
    if (last.airborne)
        fly(&sample, &last, minimum(seconds, LONGEST_FLIGHT), reports->gravity);
    *guessed = vec3_scale(vec3_flat(last.velocity), minimum(seconds, FULL_COAST) + COAST_FADE * (1 - kept));
    guessed->y = (float)(sample.position.y - last.position.y);
    sample.position = point_add(last.position, *guessed);
    if (!last.airborne)
        sample.position = point_add(sample.position, vec3_scale(reports->platform_velocity, seconds));
    sample.velocity = vec3(kept * last.velocity.x, seconds < LONGEST_FLIGHT ? sample.velocity.y : 0,
                           kept * last.velocity.z);
    if (seconds > FULL_COAST)
        memset(sample.input.move, 0, sizeof sample.input.move);
    return sample;
}

/// Between a report on the ground and one in the air, the flight is followed back, or on, to the ground.
static void find_height(Report *sample, const Report *from, const Report *to, float gravity)
{
    const float since = (float)(sample->time - from->time);
    const float until = (float)(to->time - sample->time);
    if (from->airborne && to->airborne) {
        sample->position.y += gravity * since * until / 2;
    } else if (from->airborne != to->airborne) {
        const Report *ground = to->airborne ? from : to;
        const Report *air = to->airborne ? to : from;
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

Report reports_sample(const Reports *reports, double time, Vec3 *guessed)
{
    const int index = report_before(reports, time);
    const Report from = with_velocity(reports, index);
    const float since = maximum((float)(time - from.time), 0);
    if (index == reports->count - 1)
        return coast(reports, from, since, guessed);
    const Report to = with_velocity(reports, index + 1);
    const float span = (float)(to.time - from.time);
    const Vec3 way = point_sub(to.position, from.position);
    const float fastest = maximum(vec3_length(from.velocity), vec3_length(to.velocity));
    if (vec3_length(way) > fastest * span + reports->teleport_distance)
        return coast(reports, from, since, guessed);

    const float share = since / span;
    Report sample = share < 0.5f ? from : to;
    *guessed = VEC3_ZERO;
    sample.time = from.time + since;
    sample.position = point_add(from.position, vec3_scale(way, share));
    sample.velocity = vec3_lerp(from.velocity, to.velocity, share);
    sample.yaw = from.yaw + share * wrap_angle(to.yaw - from.yaw);
    if (from.input.size && to.input.size) {
        sample.input.view_yaw =
            from.input.view_yaw + share * wrap_angle(to.input.view_yaw - from.input.view_yaw);
        sample.input.view_pitch = lerp(from.input.view_pitch, to.input.view_pitch, share);
    }
    find_height(&sample, &from, &to, reports->gravity);
    return sample;
}
