// A foot's height and tilt: on the ground under it, or on its way to the ground where it will land.
#include "modifiers/feet/feet.h"

#include "modifiers/feet/ground_probe.h"
#include "module/draw.h"

static const float FASTEST_RISE = 3.2f; ///< m/s at which a foot can follow a change of ground.
static const float RISE_HALF_LIFE = 0.006f;
static const float FALL_HALF_LIFE = 0.02f; ///< A leg that is reaching down must not snap straight.
static const float TILT_HALF_LIFE = 0.035f;
static const float STEADY_SWING_SPEED =
    1.2f; ///< m/s. A swing that climbs or sinks no faster is hardly smoothed.
static const float STEADY_SWING_HALF_LIFE = 0.003f; ///< Matters only in very short ticks.
static const float AIR_HALF_LIFE = 0.05f;
static const float LONGEST_FOOTHOLD_OFFSET = 0.16f; ///< Metres that a foothold may move to clear an edge.
static const float NEARLY_THERE = 0.03f; ///< A foot this near to where it lands just finds the ground.

/// The least height of the ground plane under the ankle at which a point of the sole is clear of a probe.
static float height_to_clear(const FootContext *context, const FootProbe *probe, float clearance)
{
    return plane_height(probe->point, context->foot->normal, context->leg->placed.ankle) - clearance;
}

/// Chooses the foothold, and gives the ground height for a foot that has come `moved` nearer to it.
static float approach_landing(const FootContext *context, Vec3 forward, Vec3 moved, float *remaining)
{
    Foot *foot = context->foot;
    const Leg *leg = context->leg;
    const Vec3 heading = vec3_direction(context->input->velocity, forward);
    const Vec3 animated =
        vec3_add_scaled(leg->animated.ankle, heading, context->input->swings[context->side]);
    const Vec3 landing =
        find_foothold(context->tick, leg->metrics, vec3_add(animated, foot->foothold_offset), forward);
    foot->foothold_offset = vec3_flat(vec3_sub(landing, animated));
    if (vec3_length(foot->foothold_offset) > LONGEST_FOOTHOLD_OFFSET * context->size)
        foot->foothold_offset = VEC3_ZERO;
    draw_ring(context->tick, AMBLE_VIEW_FEET, landing, 0.04f * context->size, COLOR_YELLOW);
    foot->landing_height = landing.y;
    *remaining = vec3_length(vec3_flat(vec3_sub(landing, leg->placed.ankle)));
    const float distance = vec3_length(moved);
    return lerp(foot->ground_point.y, landing.y, distance / maximum(distance + *remaining, 1e-6f));
}

/// What the ground asks of a foot, as heights of the ground plane under its ankle.
typedef struct Support {
    FootProbe heel;
    FootProbe ball;
    const FootProbe *support_point; ///< The one that the foot would touch first.
    float touching;                 ///< The height at which it would.
    float ball_gap;                 ///< The ball's height over the plane.
} Support;

/// The ground under a point of the sole. With no rays to go by, a planted foot keeps the ground that it has.
static FootProbe probe_sole(const FootContext *context, bool keeps_ground, Vec3 point)
{
    const Foot *foot = context->foot;
    if (!keeps_ground)
        return ground_probe(context->tick, point);
    point.y = plane_height(vec3(foot->ground_point.x, foot->support_height, foot->ground_point.z),
                           foot->normal, point);
    return (FootProbe){point, foot->normal, foot->locked_sole.body, foot->surface, false};
}

/// Probes under the heel and the ball. The placed foot is tilted, but still at its height in the clip.
static void find_support(const FootContext *context, bool keeps_ground, float ankle_height, Support *support)
{
    const Leg *leg = context->leg;
    const Vec3 normal = context->foot->normal;
    const Vec3 ball = foot_point(leg->metrics, leg->placed, SOLE_BALL);
    const float ball_height = ankle_height + vec3_dot(vec3_sub(ball, leg->placed.ankle), normal);
    support->heel = probe_sole(context, keeps_ground, leg->placed.ankle);
    support->ball = probe_sole(context, keeps_ground, ball);
    support->ball_gap = (ball_height - leg->metrics->sole_heights[SOLE_BALL]) / normal.y;
    const float by_heel = height_to_clear(context, &support->heel,
                                          (ankle_height - leg->metrics->sole_heights[SOLE_HEEL]) / normal.y);
    const float by_ball = height_to_clear(context, &support->ball, support->ball_gap);
    support->support_point = by_heel > by_ball ? &support->heel : &support->ball;
    support->touching = maximum(by_heel, by_ball);
}

/// The ground height for a swinging foot: on the line to its foothold, and over whatever the toes will meet.
static float swinging_height(const FootContext *context, const Support *support, float resting)
{
    const Leg *leg = context->leg;
    const Tick *tick = context->tick;
    const Vec3 forward =
        vec3_direction(vec3_cross(quat_rotate(leg->placed.orientation, VEC3_LEFT), VEC3_UP), VEC3_FORWARD);
    const Vec3 moved = vec3_flat(vec3_sub(leg->placed.ankle, context->foot->ground_point));
    float remaining;
    const float on_the_way = approach_landing(context, forward, moved, &remaining);
    if (remaining < NEARLY_THERE * context->size)
        return resting;
    const float look_ahead = tick->dt > 0 ? context->settings->look_ahead / tick->dt : 0;
    const Vec3 toes =
        vec3_add_scaled(support->ball.point, forward, (foot_length(leg->metrics) - leg->metrics->ball.z) / 2);
    const FootProbe ahead =
        ground_probe(tick, vec3_add(toes, vec3_limit(vec3_scale(moved, look_ahead), remaining)));
    const float clear = height_to_clear(context, &ahead, support->ball_gap - leg->clearance / 2);
    return maximum(maximum(on_the_way, support->touching), clear);
}

/// Follows a height at once where the slope explains it, and quickly where it does not.
static float follow(const FootContext *context, float height)
{
    const Foot *foot = context->foot;
    const float dt = context->tick->dt;
    const float sloped = plane_height(foot->ground_point, foot->normal, context->leg->placed.ankle);
    const float from =
        clamp(sloped, minimum(foot->ground_point.y, height), maximum(foot->ground_point.y, height));
    // A runner's foot passes over several stairs in one swing.
    const float stairs =
        foot->planted ? 0
                      : STEEPEST_STAIRS *
                            vec3_length(vec3_flat(vec3_sub(context->leg->placed.ankle, foot->ground_point)));
    const bool is_steady =
        !foot->planted && fabsf(height - foot->ground_point.y) < maximum(STEADY_SWING_SPEED * dt, stairs);
    if (is_steady)
        return lerp(height, from, decay(STEADY_SWING_HALF_LIFE, dt));
    const float kept = decay(height > from ? RISE_HALF_LIFE : FALL_HALF_LIFE, dt);
    return move_toward(foot->ground_point.y, lerp(height, from, kept), maximum(FASTEST_RISE * dt, stairs));
}

/// The ground height for a foot in a jump or a fall: it goes with the capsule, and stays over any ground that
/// comes up to meet it. Ground that is well above the foot is a ledge's top, and is ignored.
static float airborne_height(const FootContext *context, const Support *support, float floor)
{
    const Tick *tick = context->tick;
    const float ground_point = context->foot->ground_point.y;
    const float height = lerp(floor, ground_point, decay(AIR_HALF_LIFE, tick->dt));
    const float met = ground_point + maximum(-tick->moved->step.y, 0);
    if (!support->support_point->found || support->touching > met + LONGEST_FOOTHOLD_OFFSET * context->size)
        return height;
    return maximum(height, minimum(support->touching, met + FASTEST_RISE * tick->dt));
}

void foot_fit_to_ground(const FootContext *context, const Feet *feet)
{
    const bool started = feet->started;
    Foot *foot = context->foot;
    Leg *leg = context->leg;
    const Tick *tick = context->tick;
    const float floor = context->input->root.position.y;
    const float ankle_height = leg->placed.ankle.y - floor;
    Support support;
    const bool keeps_ground = tick->skip_cosmetic_queries && foot->planted && feet->has_lock_points &&
                              tick_is_grounded(tick) && !tick->moved->landed;
    find_support(context, keeps_ground, ankle_height, &support);
    foot->support_height = height_to_clear(context, support.support_point, 0);

    float height = support.touching + leg->clearance / foot->normal.y;
    foot->landing_height = height;
    if (!tick_is_grounded(tick) || tick->moved->landed)
        height = airborne_height(context, &support, floor);
    else if (started)
        height = follow(context, foot->planted ? height : swinging_height(context, &support, height));
    foot->ground_point = vec3(leg->placed.ankle.x, height, leg->placed.ankle.z);
    foot->surface = support.support_point->surface;
    leg->placed.ankle.y = height + ankle_height / foot->normal.y;
    foot_save_lock(context, support.support_point->body);

    const Vec3 normal = tick_is_grounded(tick) ? vec3_add(support.heel.normal, support.ball.normal) : VEC3_UP;
    const float kept = started ? decay(TILT_HALF_LIFE, tick->dt) : 0;
    foot->normal = vec3_direction(vec3_lerp(vec3_direction(normal, VEC3_UP), foot->normal, kept), VEC3_UP);
}
