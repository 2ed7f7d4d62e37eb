// The limit on penetration. It has no state and no smoothing, so it holds in the first tick after a cut.
#include "modifiers/clearance/depenetration.h"

#include "base/memory.h"
#include "modifiers/clearance/reach.h"

/// Metres that a joint may be inside something while its push catches up.
static const float DEEPEST = 0.025f;
static const int LIMIT_ROUNDS = 4;
static const float LEAST_SHIFT = 1e-4f; ///< Metres.
static const float THINNEST = 0.01f;    ///< Metres. Anything thinner is one surface.
static const float FLOOR_Y = 0.7f;      ///< A normal with a greater y is a floor's.

/// Whether the line from a clear point crosses a surface and does not come out again. Unlike an overlap, this
/// sees into a hollow mesh.
static bool is_behind_surface(const Tick *tick, Vec3 from, Vec3 point, Hit *entry)
{
    const Vec3 line = vec3_sub(point, from);
    Hit exit;
    return collision_ray(tick->collision, point_add(tick->mover->position, from), line, entry) &&
           !(collision_ray(tick->collision, point_add(tick->mover->position, point), vec3_scale(line, -1),
                           &exit) &&
             entry->distance + exit.distance < vec3_length(line) - THINNEST);
}

/// The push that takes a point out of a solid or a hollow mesh by the nearest face, though never down through
/// a floor: there it goes back through the face that lies between it and `from`.
static Vec3 way_out(const Tick *tick, Vec3 from, Vec3 point)
{
    const Point position = point_add(tick->mover->position, point);
    Hit nearest;
    const bool in_solid = collision_overlap(tick->collision, capsule_sphere(position, THINNEST), &nearest) &&
                          nearest.distance > THINNEST;
    if (in_solid && nearest.normal.y > -FLOOR_Y)
        return vec3_scale(nearest.normal, nearest.distance - THINNEST);
    Hit entry;
    if (!is_behind_surface(tick, from, point, &entry))
        return VEC3_ZERO;
    const float depth = vec3_dot(point_sub(entry.point, position), entry.normal);
    if (!in_solid && depth > DEEPEST &&
        collision_overlap(tick->collision, capsule_sphere(position, depth), &nearest) &&
        nearest.normal.y < FLOOR_Y)
        return point_sub(nearest.point, position);
    return vec3_scale(entry.normal, depth);
}

/// The push that brings a point to within DEEPEST of the surface.
static Vec3 excess_push(const Tick *tick, Vec3 from, Vec3 point)
{
    const Vec3 out = clearance_is_in_capsule(tick, point, 0) ? VEC3_ZERO : way_out(tick, from, point);
    return vec3_sub(out, vec3_limit(out, DEEPEST));
}

/// The joints that are kept clear, as the goals would leave them. Returns their count.
static int list_joints(const Tick *tick, Vec3 *joints)
{
    IkGoals *goals = &tick->edit->goals;
    int count = 0;
    joints[count++] = model_pose_bone(goals->pose, BONE_HIPS);
    joints[count++] = model_pose_bone(goals->pose, BONE_HEAD);
    for (IkLimb limb = 0; limb < IK_LIMB_COUNT; limb++) {
        const Limb solved = ik_solved_limb(goals, limb);
        joints[count++] = solved.root;
        joints[count++] = solved.middle;
        joints[count++] = solved.end;
        if (limb < IK_ARM)
            joints[count++] = ik_ball_of_foot(goals, (Side)limb, solved.end);
    }
    return count;
}

/// Moves the whole body until some joints are clear, and returns false if they were. Astride a fence, the
/// pushes undo each other, so after the first round they also lift it.
static bool shift_body(const Tick *tick, Vec3 from, const Vec3 *joints, int count, int round)
{
    Vec3 shift = VEC3_ZERO;
    float pushed = 0;
    for (int i = 0; i < count; i++) {
        const Vec3 push = excess_push(tick, from, vec3_add(joints[i], shift));
        shift = vec3_add(shift, push);
        pushed += vec3_length(vec3_flat(push));
    }
    if (round > 0 && tick->locomotion->post.on_obstacle)
        shift.y += pushed - vec3_length(vec3_flat(shift));
    if (vec3_length(shift) < LEAST_SHIFT)
        return false;
    ik_move_body(&tick->edit->goals, shift);
    return true;
}

/// A foot that lies across a fence has to leave it by one side.
static Vec3 excess_push_of_foot(const Tick *tick, Side side, Vec3 from, Vec3 ankle)
{
    const Vec3 push = excess_push(tick, from, ankle);
    const Vec3 moved = vec3_add(ankle, push);
    const Vec3 by_ball = excess_push(tick, from, ik_ball_of_foot(&tick->edit->goals, side, moved));
    if (vec3_dot(push, by_ball) >= 0)
        return vec3_add(push, by_ball);
    return vec3_add_scaled(push, vec3_direction(push, VEC3_ZERO),
                           vec3_length(tick->rig->metrics.legs[side].ball));
}

/// Swings an elbow or a knee round the line from the limb's root to its end.
static void swivel_out(const Tick *tick, IkLimb limb, Vec3 from)
{
    IkGoals *goals = &tick->edit->goals;
    const Limb solved = ik_solved_limb(goals, limb);
    const Vec3 push = excess_push(tick, from, solved.middle);
    if (vec3_length(push) == 0)
        return;
    LimbGoal goal = ik_goal(goals, limb);
    goal.swivel += ik_swivel_toward(solved, push);
    ik_set_goal(goals, limb, goal);
}

static void pull_in_limbs(const Tick *tick, Vec3 from)
{
    for (IkLimb limb = 0; limb < IK_LIMB_COUNT; limb++) {
        const Vec3 end = ik_solved_limb(&tick->edit->goals, limb).end;
        clearance_move_limb(tick, limb,
                            limb < IK_ARM ? excess_push_of_foot(tick, (Side)limb, from, end)
                                          : excess_push(tick, from, end));
        swivel_out(tick, limb, from);
    }
}

// The trunk goes first, then the hands and the feet by IK, and what is still inside moves the whole body.
void limit_penetration(const Tick *tick)
{
    const Vec3 trunk[] = {model_pose_bone(&tick->edit->pose, BONE_HIPS),
                          model_pose_bone(&tick->edit->pose, BONE_HEAD)};
    const Vec3 from = clearance_origin(tick, trunk[0].y);
    shift_body(tick, from, trunk, COUNT_OF(trunk), 0);
    Vec3 joints[COUNT_OF(trunk) + 4 * IK_LIMB_COUNT];
    for (int round = 0; round < LIMIT_ROUNDS; round++) {
        pull_in_limbs(tick, from);
        if (!shift_body(tick, from, joints, list_joints(tick, joints), round))
            return;
    }
}
