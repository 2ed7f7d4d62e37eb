// A foot's height and tilt: on the ground under it, or on its way to the ground where it will land.
#include "body/foot.h"

#include "body/draw.h"
#include "body/footing.h"

static const float FASTEST_RISE = 3.2f; ///< m/s at which a foot can follow a change of ground.
static const float TILT_HALF_LIFE = 0.035f;
static const float LONGEST_NUDGE = 0.16f;
static const float NEARLY_THERE = 0.03f; ///< A foot this near to its landing place just finds the ground.

/// The least height of the ground plane under the ankle at which a point of the sole is clear of a probe.
static float height_to_clear(const FootWork *work, const Probe *probe, float clearance)
{
    return plane_height(probe->point, work->foot->normal, work->leg->placed.ankle) - clearance;
}

/// Chooses the landing place, and gives the ground height for a foot that has come `moved` nearer to it.
static float swing_height(const FootWork *work, Vec3 forward, Vec3 moved, float *remaining)
{
    Foot *foot = work->foot;
    const Leg *leg = work->leg;
    const Vec3 heading = vec3_direction(work->gait->velocity, forward);
    const Vec3 animated = vec3_add_scaled(leg->animated.ankle, heading, work->gait->swings[work->side]);
    const Vec3 landing = footing_find_place(work->tick, leg->shape, vec3_add(animated, foot->nudge), forward);
    foot->nudge = vec3_flat(vec3_sub(landing, animated));
    if (vec3_length(foot->nudge) > LONGEST_NUDGE * work->size)
        foot->nudge = VEC3_ZERO;
    draw_ring(work->tick, AMBLE_VIEW_FEET, landing, 0.04f * work->size, COLOR_YELLOW);
    foot->landing_height = landing.y;
    *remaining = vec3_length(vec3_flat(vec3_sub(landing, leg->placed.ankle)));
    const float distance = vec3_length(moved);
    return lerp(foot->shown.y, landing.y, distance / maximum(distance + *remaining, 1e-6f));
}

void foot_fit(const FootWork *work, bool started)
{
    Foot *foot = work->foot;
    Leg *leg = work->leg;
    const LegShape *shape = leg->shape;
    const Tick *tick = work->tick;
    const float floor = work->gait->root.position.y;
    const Vec3 ball_place = foot_point(shape, leg->placed, SOLE_BALL);
    const Probe heel = footing_probe(tick, leg->placed.ankle);
    const Probe ball = footing_probe(tick, ball_place);

    // The placed foot is still at its height over the clips' floor, though tilted.
    const float ankle_height = leg->placed.ankle.y - floor;
    const float ball_height = ankle_height + vec3_dot(vec3_sub(ball_place, leg->placed.ankle), foot->normal);
    const float heel_gap = (ankle_height - shape->sole_heights[SOLE_HEEL]) / foot->normal.y;
    const float ball_gap = (ball_height - shape->sole_heights[SOLE_BALL]) / foot->normal.y;
    const float by_heel = height_to_clear(work, &heel, heel_gap);
    const float by_ball = height_to_clear(work, &ball, ball_gap);
    const Probe *bearer = by_heel > by_ball ? &heel : &ball;
    const float touching = maximum(by_heel, by_ball);

    const Vec3 moved = vec3_flat(vec3_sub(leg->placed.ankle, foot->shown));
    float height = touching + leg->clearance / foot->normal.y;
    foot->landing_height = height;
    if (!tick_is_grounded(tick)) {
        height = maximum(lerp(floor, foot->shown.y, decay(TILT_HALF_LIFE, tick->dt)),
                         bearer->found ? touching : -INFINITY);
    } else if (!foot->planted && started) {
        const Vec3 forward =
            vec3_direction(vec3_cross(quat_rotate(leg->placed.attitude, VEC3_LEFT), VEC3_UP), VEC3_FORWARD);
        float remaining;
        const float on_the_way = swing_height(work, forward, moved, &remaining);
        const float foresight = tick->dt > 0 ? work->settings->look_ahead / tick->dt : 0;
        const Vec3 tip = vec3_add_scaled(ball_place, forward, (foot_length(shape) - shape->ball.z) / 2);
        const Probe ahead =
            footing_probe(tick, vec3_add(tip, vec3_limit(vec3_scale(moved, foresight), remaining)));
        if (remaining > NEARLY_THERE * work->size)
            height = maximum(maximum(on_the_way, touching),
                             height_to_clear(work, &ahead, ball_gap - leg->clearance / 2));
    }

    const float step = FASTEST_RISE * tick->dt + fabsf(tick_is_grounded(tick) ? 0 : tick->travel->step.y);
    foot->shown = vec3(leg->placed.ankle.x, started ? move_toward(foot->shown.y, height, step) : height,
                       leg->placed.ankle.z);
    leg->placed.ankle.y = foot->shown.y + ankle_height / foot->normal.y;
    foot->surface = bearer->surface;
    foot_anchor(work, bearer->body);

    const Vec3 normal = tick_is_grounded(tick) ? vec3_add(heel.normal, ball.normal) : VEC3_UP;
    const float kept = started ? decay(TILT_HALF_LIFE, tick->dt) : 0;
    foot->normal = vec3_direction(vec3_lerp(vec3_direction(normal, VEC3_UP), foot->normal, kept), VEC3_UP);
}
