// A foot's height and tilt: on the ground under it, or on its way to the ground where it will land.
#include "body/foot.h"

#include "body/draw.h"
#include "body/footing.h"

static const float FASTEST_RISE = 3.2f; ///< m/s at which a foot can follow a change of ground.
static const float RISE_HALF_LIFE = 0.006f;
static const float FALL_HALF_LIFE = 0.02f; ///< A leg that is reaching down must not snap straight.
static const float TILT_HALF_LIFE = 0.035f;
static const float COURSE_SPEED = 1.2f;       ///< m/s. A swing that climbs or sinks no faster is on course.
static const float COURSE_HALF_LIFE = 0.003f; ///< Spreads a change of course over very short ticks.
static const float AIR_HALF_LIFE = 0.05f;
static const float LONGEST_NUDGE = 0.16f;
static const float NEARLY_THERE = 0.03f; ///< A foot this near to its landing place just finds the ground.

/// The least height of the ground plane under the ankle at which a point of the sole is clear of a probe.
static float height_to_clear(const FootWork *work, const FootProbe *probe, float clearance)
{
    return plane_height(probe->point, work->foot->normal, work->leg->placed.ankle) - clearance;
}

/// Chooses the landing place, and gives the ground height for a foot that has come `moved` nearer to it.
static float approach_landing(const FootWork *work, Vec3 forward, Vec3 moved, float *remaining)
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

/// What the ground asks of a foot, as heights of the ground plane under its ankle.
typedef struct Support {
    FootProbe heel;
    FootProbe ball;
    const FootProbe *bearer; ///< The one that the foot would touch first.
    float touching;          ///< The height at which it would.
    float ball_gap;          ///< Of the ball over the plane.
} Support;

/// The placed foot is still at its height over the clips' floor, though tilted.
static void find_support(const FootWork *work, float ankle_height, Support *support)
{
    const Leg *leg = work->leg;
    const Vec3 normal = work->foot->normal;
    const Vec3 ball = foot_point(leg->shape, leg->placed, SOLE_BALL);
    const float ball_height = ankle_height + vec3_dot(vec3_sub(ball, leg->placed.ankle), normal);
    support->heel = footing_probe(work->tick, leg->placed.ankle);
    support->ball = footing_probe(work->tick, ball);
    support->ball_gap = (ball_height - leg->shape->sole_heights[SOLE_BALL]) / normal.y;
    const float by_heel = height_to_clear(work, &support->heel,
                                          (ankle_height - leg->shape->sole_heights[SOLE_HEEL]) / normal.y);
    const float by_ball = height_to_clear(work, &support->ball, support->ball_gap);
    support->bearer = by_heel > by_ball ? &support->heel : &support->ball;
    support->touching = maximum(by_heel, by_ball);
}

/// On the line to the landing place, and over whatever the toes are about to meet.
static float swinging_height(const FootWork *work, const Support *support, float resting)
{
    const Leg *leg = work->leg;
    const Tick *tick = work->tick;
    const Vec3 forward =
        vec3_direction(vec3_cross(quat_rotate(leg->placed.attitude, VEC3_LEFT), VEC3_UP), VEC3_FORWARD);
    const Vec3 moved = vec3_flat(vec3_sub(leg->placed.ankle, work->foot->shown));
    float remaining;
    const float on_the_way = approach_landing(work, forward, moved, &remaining);
    if (remaining < NEARLY_THERE * work->size)
        return resting;
    const float foresight = tick->dt > 0 ? work->settings->look_ahead / tick->dt : 0;
    const Vec3 toes =
        vec3_add_scaled(support->ball.point, forward, (foot_length(leg->shape) - leg->shape->ball.z) / 2);
    const FootProbe ahead =
        footing_probe(tick, vec3_add(toes, vec3_limit(vec3_scale(moved, foresight), remaining)));
    const float clear = height_to_clear(work, &ahead, support->ball_gap - leg->clearance / 2);
    return maximum(maximum(on_the_way, support->touching), clear);
}

/// Follows a height at once where the slope explains it, and quickly where it does not.
static float follow(const FootWork *work, float height)
{
    const Foot *foot = work->foot;
    const float dt = work->tick->dt;
    const float sloped = plane_height(foot->shown, foot->normal, work->leg->placed.ankle);
    const float from = clamp(sloped, minimum(foot->shown.y, height), maximum(foot->shown.y, height));
    // A runner's foot passes over several stairs in one swing.
    const float stairs =
        foot->planted
            ? 0
            : STEEPEST_STAIRS * vec3_length(vec3_flat(vec3_sub(work->leg->placed.ankle, foot->shown)));
    const bool on_course =
        !foot->planted && fabsf(height - foot->shown.y) < maximum(COURSE_SPEED * dt, stairs);
    if (on_course)
        return lerp(height, from, decay(COURSE_HALF_LIFE, dt));
    const float kept = decay(height > from ? RISE_HALF_LIFE : FALL_HALF_LIFE, dt);
    return move_toward(foot->shown.y, lerp(height, from, kept), maximum(FASTEST_RISE * dt, stairs));
}

/// With the capsule, and over any ground that comes up to meet it. A top that is well above it is a ledge's.
static float flying_height(const FootWork *work, const Support *support, float floor)
{
    const Tick *tick = work->tick;
    const float shown = work->foot->shown.y;
    const float height = lerp(floor, shown, decay(AIR_HALF_LIFE, tick->dt));
    const float met = shown + maximum(-tick->travel->step.y, 0);
    if (!support->bearer->found || support->touching > met + LONGEST_NUDGE * work->size)
        return height;
    return maximum(height, minimum(support->touching, met + FASTEST_RISE * tick->dt));
}

void foot_fit(const FootWork *work, bool started)
{
    Foot *foot = work->foot;
    Leg *leg = work->leg;
    const Tick *tick = work->tick;
    const float floor = work->gait->root.position.y;
    const float ankle_height = leg->placed.ankle.y - floor;
    Support support;
    find_support(work, ankle_height, &support);

    float height = support.touching + leg->clearance / foot->normal.y;
    foot->landing_height = height;
    if (!tick_is_grounded(tick) || tick->travel->landed)
        height = flying_height(work, &support, floor);
    else if (started)
        height = follow(work, foot->planted ? height : swinging_height(work, &support, height));
    foot->shown = vec3(leg->placed.ankle.x, height, leg->placed.ankle.z);
    foot->surface = support.bearer->surface;
    leg->placed.ankle.y = height + ankle_height / foot->normal.y;
    foot_anchor(work, support.bearer->body);

    const Vec3 normal = tick_is_grounded(tick) ? vec3_add(support.heel.normal, support.ball.normal) : VEC3_UP;
    const float kept = started ? decay(TILT_HALF_LIFE, tick->dt) : 0;
    foot->normal = vec3_direction(vec3_lerp(vec3_direction(normal, VEC3_UP), foot->normal, kept), VEC3_UP);
}
