// What moving bodies do to the capsule: the base carries it, and anything that it then lies across pushes it.
//
// The bodies have already moved. So the capsule is swept against each in that body's own frame: from where it
// would be had it moved with the body, to where it is. No body is then too thin or too fast to be seen.
#include "mover/sweeper.h"

static const int PUSH_ROUNDS = 6;   ///< Against one body.
static const int STRIDE_LIMIT = 64; ///< In a push along the ground.

/// A pushed capsule that slides along something else must gain at least this fraction of the push, or it is
/// stuck. That keeps a narrow wedge from shooting it out at more than twice the body's speed.
static const float LEAST_EFFICIENCY = 0.25f;

/// The fraction of its radius by which a capsule may fall short of a push, and be left to depenetration.
static const float SLACK = 0.25f;

void sweeper_match_surface(const CapsuleSweeper *sweeper, const Hit *hit)
{
    Mover *mover = sweeper->mover;
    if (mover->mode != AMBLE_MODE_AIR)
        return;
    const Vec3 difference = vec3_sub(mover_body_velocity(mover, hit->body), mover->base_velocity);
    mover->touched = hit->body;
    mover_change_frame(mover,
                       vec3_add_scaled(mover->base_velocity, hit->normal, vec3_dot(difference, hit->normal)));
}

void sweeper_shove(const CapsuleSweeper *sweeper, Vec3 push)
{
    Mover *mover = sweeper->mover;
    const Walls walls = mover->walls;
    const int strides = 1 + (int)minimum(vec3_length(push) / sweeper->settings->radius, STRIDE_LIMIT - 1);
    for (int i = 0; i < strides; i++) {
        const Point start = mover->position;
        const Vec3 slope = mover->ground.normal;
        mover->walls = (Walls){0};
        sweeper_walk(sweeper, vec3_scale(push, 1 / (float)strides));
        mover->report.step_rise +=
            rise_beyond_slopes(point_sub(mover->position, start), slope, mover->ground.normal);
    }
    mover->walls = walls;
}

/// Moves the capsule along a body's surface normal, as far as the other bodies allow. A push by the fixed
/// world is always made in full.
static void shove(const CapsuleSweeper *sweeper, uint32_t body, Vec3 normal, float distance)
{
    Mover *mover = sweeper->mover;
    CapsuleSweeper others = sweeper_filtered(sweeper, OTHER_BODIES, body);
    others.intent = &(MoverIntent){0};
    const Vec3 push = vec3_scale(normal, distance);
    if (body == 0)
        mover->position = point_add(mover->position, push);
    else if (mover->mode == AMBLE_MODE_GROUND && !sweeper_can_stand_on(sweeper, normal))
        sweeper_shove(&others, vec3_flat(push));
    else
        sweeper_slide(&others, &mover->position, push);
}

/// Gets the capsule out of the way of one body, with which it would have moved to `start`. Returns false if
/// something else holds it there.
static bool yield_to(const CapsuleSweeper *sweeper, uint32_t body, Point start)
{
    Mover *mover = sweeper->mover;
    if (vec3_length(point_sub(mover->position, start)) < LEAST_BODY_MOTION)
        return true;
    const CapsuleSweeper alone = sweeper_filtered(sweeper, ONE_BODY, body);
    float efficiency = 1;
    float depth = 0;
    for (int round = 0; round < PUSH_ROUNDS; round++) {
        Hit hit;
        if (sweeper_sweep(&alone, &start, point_sub(mover->position, start), &hit) == 1)
            return true;
        sweeper_match_surface(sweeper, &hit);
        depth = vec3_dot(point_sub(start, mover->position), hit.normal);
        if (hit.normal.y < OVERHEAD_NORMAL_Y && mover->mode == AMBLE_MODE_GROUND && !mover->crouched) {
            mover->crouched = true;
            continue;
        }
        // Going very slightly further keeps rounding from hitting the same surface again.
        const float distance = (depth + LEAST_BODY_MOTION) / efficiency;
        const Point before = mover->position;
        shove(sweeper, body, hit.normal, distance);
        const float gained = vec3_dot(point_sub(mover->position, before), hit.normal);
        depth -= gained;
        efficiency = gained < distance ? gained / distance : 1;
        if (efficiency < LEAST_EFFICIENCY && round > 0 && depth > 0)
            break;
        efficiency = maximum(efficiency, LEAST_EFFICIENCY);
    }
    if (body == 0)
        mover->position = start;
    return body == 0 || depth < SLACK * sweeper->settings->radius;
}

void sweeper_follow_bodies(const CapsuleSweeper *sweeper, float dt, BaseMotion motions[NEAR_BODY_CAPACITY])
{
    Mover *mover = sweeper->mover;
    near_bodies_follow(&mover->bodies, sweeper->collision, mover->position, dt, motions);
    if (mover->mode == AMBLE_MODE_AIR) {
        mover->report.carry = (BaseMotion){vec3_scale(mover->base_velocity, dt), 0};
        return;
    }
    const int base = mover->ground.body == 0 ? -1 : near_body_index(&mover->bodies, mover->ground.body);
    mover->report.carry = base < 0 ? (BaseMotion){0} : motions[base];
    mover->base_velocity = base < 0 ? VEC3_ZERO : mover->bodies.list[base].velocity;
}

bool sweeper_ride(const CapsuleSweeper *sweeper, float dt, uint32_t *crushing_body)
{
    Mover *mover = sweeper->mover;
    BaseMotion motions[NEAR_BODY_CAPACITY];
    sweeper_follow_bodies(sweeper, dt, motions);
    const BaseMotion carry = mover->report.carry;
    const Point start = mover->position;
    const Point carried = point_add(start, vec3_add(carry.displacement, mover->shortfall));
    mover->position = carried;
    if (carry.yaw != 0) {
        mover->yaw = wrap_angle(mover->yaw + carry.yaw);
        mover->velocity = vec3_turn(mover->velocity, carry.yaw);
    }
    yield_to(sweeper, 0, start);
    mover->shortfall = point_sub(carried, mover->position);
    mover->ground.height += mover->position.y - start.y;

    // A capsule that has just been placed was not there for the bodies to meet, and they pass through one
    // that is crushed.
    const Point unpushed = mover->position;
    for (int i = 0; i < mover->bodies.count && !mover->just_teleported && !mover->crushed; i++) {
        const NearBody *body = &mover->bodies.list[i];
        const bool was_put_there =
            vec3_length(body->velocity) == 0 && vec3_length(motions[i].displacement) > 0;
        const bool was_pushed = vec3_length(point_sub(mover->position, unpushed)) > 0;
        if (body->number == 0 || was_put_there ||
            yield_to(sweeper, body->number, point_add(start, motions[i].displacement)))
            continue;
        mover->position = was_pushed ? unpushed : mover->position; // Between two bodies, neither wins.
        *crushing_body = body->number;
        return false;
    }
    return true;
}

void sweeper_gather_bodies(const CapsuleSweeper *sweeper, float dt)
{
    Mover *mover = sweeper->mover;
    if (mover->mode == AMBLE_MODE_GROUND) {
        mover->base = mover->ground.body;
        mover->touched = 0;
    }
    // A host need not list its bodies, so the two that matter most are always watched.
    uint32_t numbers[2 + NEAR_BODY_CAPACITY] = {mover->base, mover->touched};
    const Point middle = point_raise(mover->position, sweeper->settings->height / 2);
    const int count = 2 + collision_bodies_near(sweeper->collision, middle, near_body_reach(dt), &numbers[2],
                                                NEAR_BODY_CAPACITY);
    if (count == 2 && mover->base == 0 && mover->touched == 0 && mover->bodies.count == 0)
        return;
    near_bodies_replace(&mover->bodies, sweeper->collision, numbers, count, mover->base_velocity);
    if (near_body_index(&mover->bodies, mover->base) < 0)
        mover->base = mover->ground.body = 0;
}
