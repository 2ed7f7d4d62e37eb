// A clip's root goes where no velocity foretells, so a driven capsule follows a spline through its positions.
#include "network/replica.h"

#include "math/spring.h"

static const float COAST_HALF_LIFE = 0.15f; ///< Seconds in which the speed halves, past the last packet.

/// The mean of two slopes, held so that the spline overshoots neither end: a floor, perhaps.
static float monotone_slope(float before, float after)
{
    const float steepest = 2 * minimum(fabsf(before), fabsf(after));
    return before * after > 0 ? clamp((before + after) / 2, -steepest, steepest) : 0;
}

static Vec3 monotone_velocity(Vec3 before, Vec3 after)
{
    return vec3(monotone_slope(before.x, after.x), monotone_slope(before.y, after.y),
                monotone_slope(before.z, after.z));
}

/// The mean velocity from a sample to the next, if the buffer has both.
static Vec3 chord(const InterpolationBuffer *buffer, int index, Vec3 otherwise)
{
    if (index < 0 || index + 1 >= buffer->count)
        return otherwise;
    const RemoteSample *start = &buffer->list[index];
    return vec3_scale(point_sub(start[1].position, start->position),
                      1 / (float)(start[1].time - start->time));
}

/// A cubic Hermite spline's displacement, some seconds into its span.
static Vec3 spline(Vec3 first, Vec3 mean, Vec3 last, float span, float seconds)
{
    const float alpha = seconds / span;
    const Vec3 bend = vec3_lerp(vec3_sub(first, mean), vec3_sub(mean, last), alpha);
    return vec3_scale(vec3_add_scaled(mean, bend, 1 - alpha), seconds);
}

/// The spline's velocity at a packet. It meets the stick's part of the way at the velocity that was reported.
static Vec3 tangent(const Packet *packet, Vec3 before, Vec3 after)
{
    const CapsuleReport *capsule = &packet->capsule;
    const Vec3 estimate = monotone_velocity(before, after);
    if (packet_is_driven(packet) || capsule->ground_body != 0)
        return estimate;
    return vec3(capsule->velocity.x, capsule->is_airborne ? capsule->velocity.y : estimate.y,
                capsule->velocity.z);
}

static float coasted_time(float seconds)
{
    return seconds > 0 ? (1 - decay(COAST_HALF_LIFE, seconds)) * COAST_HALF_LIFE / logarithm(2) : seconds;
}

bool replica_path(const Replica *replica, const InterpolationBuffer *buffer, PathPoint *point)
{
    const Packet *from = &replica->from;
    const Packet *to = replica->has_to ? &replica->to : from;
    if (!packet_is_driven(from) && !packet_is_driven(to) && !replica->capsule_jumps)
        return false;
    int index = buffer->count - 1;
    while (index > 0 && buffer->list[index].time > from->time)
        index--;
    const float since = (float)(replica->time - from->time);
    const float span = (float)(to->time - from->time);
    const Vec3 way = point_sub(to->capsule.position, from->capsule.position);
    const Vec3 mean = span > 0 ? vec3_scale(way, 1 / span) : VEC3_ZERO;
    const Vec3 before = replica->from_has_jumped ? mean : chord(buffer, index - 1, mean);
    const uint32_t mode = replica->action.drives ? replica->action.mode : AMBLE_MODE_GROUND;
    *point = (PathPoint){from->capsule.position, .yaw = from->capsule.yaw,
                         .is_exact = mode == AMBLE_MODE_TRAVERSE || mode >= AMBLE_MODE_GAME ||
                                     replica->action.has_bodies || replica->capsule_jumps};

    const bool jumps = from->action.has_bodies != to->action.has_bodies;
    if (jumps && replica->action.has_bodies == to->action.has_bodies) {
        const Vec3 velocity = chord(buffer, index + 1, from->capsule.velocity);
        point->position = point_add(to->capsule.position, vec3_scale(velocity, since - span));
        point->step = vec3_scale(velocity, replica->step);
        point->yaw = to->capsule.yaw;
    } else if (to == from || jumps ||
               vec3_length(way) > vec3_length(before) * span + buffer->teleport_distance) {
        const Vec3 velocity = replica->from_has_jumped
                                  ? replica->velocity_before
                                  : tangent(from, chord(buffer, index - 2, before), before);
        point->position = point_add(point->position, vec3_scale(velocity, coasted_time(since)));
        point->step = vec3_scale(velocity, coasted_time(since) - coasted_time(since - replica->step));
    } else {
        const Vec3 first = tangent(from, before, mean);
        const Vec3 last = tangent(to, mean, chord(buffer, index + 1, mean));
        const Vec3 now = spline(first, mean, last, span, since);
        const float turn = wrap_angle(to->capsule.yaw - from->capsule.yaw);
        point->position = point_add(point->position, now);
        point->step = vec3_sub(now, spline(first, mean, last, span, maximum(since - replica->step, -span)));
        // A capsule may swing to the view as soon as an action lets it go, and the action's pose must not.
        const bool ends =
            from->action.is_active && !to->action.is_active && replica_is_ahead(replica, to->action.change);
        const float start = ends ? minimum(span - to->action.change.age, span - SHORTEST_TICK) : 0;
        const float alpha = ramp(since, start, span);
        point->yaw += turn * alpha;
        point->yaw_step = turn * (ends ? alpha - ramp(since - replica->step, start, span)
                                       : minimum(replica->step / span, 1));
    }
    return true;
}

void replica_sharpen(const Replica *replica, const InterpolationBuffer *buffer, RemoteSample *sample)
{
    if (!replica_is_ahead(replica, replica->to.input_change))
        return;
    const Packet *packet = replica_current(replica);
    sample->crouched = packet->capsule.is_crouched;
    if (vec3_length(replica->to.capsule.knock) <= vec3_length(replica->from.capsule.knock))
        return;
    const Vec3 own = vec3_flat(packet->capsule.velocity);
    const Vec3 velocity = packet->capsule.is_airborne ? own : vec3_add(own, buffer->platform_velocity);
    const Point position =
        point_add(packet->capsule.position, vec3_scale(velocity, (float)(replica->time - packet->time)));
    sample->position = (Point){position.x, sample->position.y, position.z};
    sample->velocity = vec3(own.x, sample->velocity.y, own.z);
    if (packet == &replica->from && !packet->capsule.is_airborne) {
        sample->position.y = position.y;
        sample->velocity.y = 0;
        sample->airborne = false;
        sample->ground_body = packet->capsule.ground_body;
    }
}
