#include "modifiers/clearance/reach.h"

/// Soft IK: the metres by which a limb may stay longer than it should, and the fraction of its length over
/// which it eases into being straight.
static const float SOFT_DISTANCE = 0.01f;
static const float SOFTNESS = 0.04f;

bool clearance_is_in_capsule(const Tick *tick, Vec3 center, float radius)
{
    const Capsule capsule = mover_capsule(tick->mover, tick->mover_settings);
    center.y -= clamp(center.y, capsule.radius, capsule.height - capsule.radius);
    return !tick->locomotion->post.on_obstacle && vec3_length(center) + radius < capsule.radius;
}

Vec3 clearance_origin(const Tick *tick, float height)
{
    const Capsule capsule = mover_capsule(tick->mover, tick->mover_settings);
    const float top = capsule.height - capsule.radius;
    return vec3(0, tick->locomotion->post.on_obstacle ? top : clamp(height, capsule.radius, top), 0);
}

void clearance_move_limb(const Tick *tick, IkLimb limb, Vec3 push)
{
    if (vec3_length(push) == 0)
        return;
    // The first millimetre would throw a straight limb's middle joint out by centimetres, so it eases in.
    IkGoals *goals = &tick->edit->goals;
    const Limb solved = ik_solved_limb(goals, limb);
    const Vec3 line = vec3_direction(vec3_sub(solved.end, solved.root), VEC3_ZERO);
    const float shortening = maximum(-vec3_dot(push, line), 0);
    const float soft = SOFT_DISTANCE * tick->rig->metrics.size;
    LimbGoal goal = ik_goal(goals, limb);
    goal.target = vec3_add(solved.end, vec3_add_scaled(push, line, shortening * soft / (shortening + soft)));
    goal.softness = SOFTNESS;
    ik_set_goal(goals, limb, goal);
}
