#include "pose/ik.h"

/// A middle joint that sticks out by less than this fraction of the limb's length says too little about which
/// way it bends, and the goal's direction makes up the rest.
static const float CLEAR_BEND = 0.05f;

static const float SHORTEST_BONE = 1e-6f;

float ik_soften(float distance, float start, float length)
{
    const float room = length - start;
    if (distance <= start || room <= 0)
        return minimum(distance, length);
    return length - room * exponential((start - distance) / room);
}

/// The unit vector, square to the limb's line, toward which it bends.
static Vec3 bend_direction(Limb limb, Vec3 line, Vec3 hint)
{
    const Vec3 upper = vec3_sub(limb.middle, limb.root);
    const Vec3 offset = vec3_reject(upper, line);
    const Vec3 across = vec3_reject(vec3_direction(hint, offset), line);
    const Vec3 way =
        vec3_length(across) > 1e-3f ? across : vec3_cross(line, fabsf(line.x) < 0.5f ? VEC3_LEFT : VEC3_UP);
    const Vec3 forward = vec3_direction(way, VEC3_FORWARD);
    const float clear = CLEAR_BEND * (vec3_length(upper) + vec3_distance(limb.middle, limb.end));
    const float lacking = maximum(clear - vec3_dot(offset, forward), 0);
    return vec3_direction(vec3_add_scaled(offset, forward, lacking), forward);
}

/// The rotation about a unit axis from one vector that is square to it to another.
static Quat rotation_about(Vec3 axis, Vec3 from, Vec3 to)
{
    // The tangent of half the angle is across / (length + along), and also (length - along) / across.
    const float across = vec3_dot(vec3_cross(from, to), axis);
    const float along = vec3_dot(from, to);
    const float length = sqrtf(square(across) + square(along));
    const Vec3 part = vec3_scale(axis, along < 0 ? copysignf(length - along, across) : across);
    return quat_normalize((Quat){part.x, part.y, part.z, along < 0 ? fabsf(across) : length + along});
}

// The limb first folds about its hinge until it is as long as it must be, with its end still on the same
// line. Then it swings onto the target as one piece.
LimbSolution ik_solve(Limb limb, LimbGoal goal)
{
    const Vec3 upper_bone = vec3_sub(limb.middle, limb.root);
    const Vec3 lower_bone = vec3_sub(limb.end, limb.middle);
    const Vec3 span = vec3_sub(limb.end, limb.root);
    const Vec3 line = vec3_direction(span, vec3_direction(upper_bone, VEC3_UP));
    const Vec3 bend = bend_direction(limb, line, goal.bend);
    const Vec3 hinge = vec3_cross(line, bend);
    const Vec3 upper = vec3_reject(upper_bone, hinge);
    const Vec3 lower = vec3_reject(lower_bone, hinge);
    const float upper_length = vec3_length(upper);
    const float lower_length = vec3_length(lower);
    const float length = upper_length + lower_length;

    const Vec3 wanted = vec3_sub(goal.target, limb.root);
    const float soft_start = maximum(length * (1 - goal.softness), vec3_length(span));
    const float shortest = maximum(fabsf(upper_length - lower_length), SHORTEST_BONE);
    const float reach = maximum(ik_soften(vec3_length(wanted), soft_start, length), shortest);
    const float along = (reach + (upper_length - lower_length) * length / reach) / 2;
    const float out = sqrtf(maximum((upper_length - along) * (upper_length + along), 0));
    const Vec3 folded_upper = vec3_add_scaled(vec3_scale(line, along), bend, out);
    const Vec3 folded_lower = vec3_sub(vec3_scale(line, reach), folded_upper);

    const Vec3 aim = vec3_direction(wanted, line);
    const Quat onto = quat_between(line, aim);
    const Quat swing = goal.swivel == 0 ? onto : quat_mul(quat_from_axis_angle(aim, goal.swivel), onto);
    const Quat upper_rotation = quat_mul(swing, rotation_about(hinge, upper, folded_upper));
    const Quat lower_rotation = quat_mul(swing, rotation_about(hinge, lower, folded_lower));
    const Vec3 middle = vec3_add(limb.root, quat_rotate(upper_rotation, upper_bone));
    const Vec3 end = vec3_add(middle, quat_rotate(lower_rotation, lower_bone));
    return (LimbSolution){{limb.root, middle, end}, upper_rotation, lower_rotation};
}

float ik_swivel_toward(Limb limb, Vec3 push)
{
    const Vec3 axis = vec3_direction(vec3_sub(limb.end, limb.root), VEC3_UP);
    const Vec3 swing = vec3_cross(axis, vec3_sub(limb.middle, limb.root));
    // Damped, since a joint that points straight at a wall gains nothing by swinging.
    const float damping = 0.05f;
    const float leverage = vec3_dot(swing, vec3_direction(push, VEC3_ZERO));
    return clamp(vec3_length(push) * leverage / (square(leverage) + square(damping)), -1, 1);
}

static float nearest_fraction(Vec3 bone, Vec3 point)
{
    return clamp(vec3_dot(point, bone) / maximum(vec3_dot(bone, bone), SHORTEST_BONE), 0, 1);
}

// Where the two lines pass closest, then back onto each bone in turn.
Vec3 ik_lower_bone_gap(Limb limb, Limb other)
{
    const Vec3 bone = vec3_sub(limb.middle, limb.end);
    const Vec3 other_bone = vec3_sub(other.middle, other.end);
    const Vec3 apart = vec3_sub(limb.end, other.end);
    const Vec3 across = vec3_reject(bone, vec3_direction(other_bone, VEC3_UP));
    const Vec3 first = vec3_add_scaled(apart, bone, nearest_fraction(across, vec3_scale(apart, -1)));
    const Vec3 there = vec3_add_scaled(apart, other_bone, -nearest_fraction(other_bone, first));
    return vec3_add_scaled(there, bone, nearest_fraction(bone, vec3_scale(there, -1)));
}

Vec3 ik_clamp_reach(Limb limb, Vec3 target, float fraction)
{
    const float length = vec3_distance(limb.root, limb.middle) + vec3_distance(limb.middle, limb.end);
    const float furthest = maximum(fraction * length, vec3_distance(limb.root, limb.end));
    const Vec3 span = vec3_sub(target, limb.root);
    return vec3_length(span) <= furthest ? target : vec3_add(limb.root, vec3_limit(span, furthest));
}
