#include "modifiers/pursuit.h"

#include "module/tick.h"

/// A target has jumped if, within one tick, it gains more than this fraction of the fastest speed.
static const float SUDDEN_GAIN = 0.12f;

/// Advances along the quintic that brings a gap to rest at 0 when the time is up.
static void close_gap(Gap *gap, float time, float dt)
{
    if (time - dt < SHORTEST_TICK) {
        *gap = (Gap){0};
        return;
    }
    // Its coefficients, for a time that is scaled to 1.
    const float c0 = gap->value;
    const float c1 = gap->velocity * time;
    const float c2 = gap->acceleration * square(time) / 2;
    const float c3 = -10 * c0 - 6 * c1 - 3 * c2;
    const float c4 = 15 * c0 + 8 * c1 + 3 * c2;
    const float c5 = -6 * c0 - 3 * c1 - c2;
    const float s = dt / time;
    gap->value = c0 + s * (c1 + s * (c2 + s * (c3 + s * (c4 + s * c5))));
    gap->velocity = (c1 + s * (2 * c2 + s * (3 * c3 + s * (4 * c4 + s * 5 * c5)))) / time;
    gap->acceleration = (2 * c2 + s * (6 * c3 + s * (12 * c4 + s * 20 * c5))) / square(time);
}

static void allow_time(Pursuit *pursuit, float distance, PursuitPace pace)
{
    const float time = pace.blend_time * (1 + distance / pace.usual_distance) / 2;
    if (time <= pursuit->time_left)
        return;
    // The acceleration of a short move, kept up through a long one, would carry it far past its target.
    const float kept = square(pursuit->time_left / time);
    for (int axis = 0; axis < 3; axis++)
        pursuit->gaps[axis].acceleration *= kept;
    pursuit->weight_gap.acceleration *= kept;
    pursuit->time_left = time;
}

static void move_target(Pursuit *pursuit, Vec3 target, PursuitPace pace, float dt)
{
    const Vec3 step = vec3_sub(target, pursuit->target);
    const float speed = vec3_length(step) / maximum(dt, SHORTEST_TICK);
    const float smooth = minimum(pursuit->target_speed + SUDDEN_GAIN * pace.fastest, pace.fastest);
    pursuit->target = target;
    if (speed > smooth) {
        const Vec3 jump = vec3_scale(step, 1 - pursuit->target_speed / speed);
        pursuit->gaps[0].value -= jump.x;
        pursuit->gaps[1].value -= jump.y;
        pursuit->gaps[2].value -= jump.z;
        allow_time(pursuit, vec3_distance(pursuit_value(pursuit), target), pace);
    }
    pursuit->target_speed = minimum(speed, pace.fastest);
}

void pursuit_update(Pursuit *pursuit, Vec3 target, float weight, Vec3 idle, PursuitPace pace, float dt)
{
    if (pursuit_is_idle(pursuit))
        *pursuit = (Pursuit){.target = target};
    else
        move_target(pursuit, weight > 0 ? target : pursuit->target, pace, dt);
    if (weight != pursuit->target_weight) {
        pursuit->weight_gap.value += pursuit->target_weight - weight;
        pursuit->target_weight = weight;
        allow_time(pursuit, fabsf(pursuit->weight_gap.value) * vec3_distance(idle, pursuit->target), pace);
    }
    for (int axis = 0; axis < 3; axis++)
        close_gap(&pursuit->gaps[axis], pursuit->time_left, dt);
    close_gap(&pursuit->weight_gap, pursuit->time_left, dt);
    pursuit->time_left = pursuit->time_left - dt < SHORTEST_TICK ? 0 : pursuit->time_left - dt;
}
