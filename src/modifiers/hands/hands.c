// Hand IK that keeps hands out of walls. Two hands on one item move together, and their elbows are tucked in.
#include "modifiers/modifier.h"

typedef struct Hands {
    Vec3 pushes[SIDE_COUNT];
    Vec3 elbow_pushes[SIDE_COUNT];
} Hands;

static const float FASTEST_PUSH = 2.5f; ///< m/s.
static const float HAND_LENGTH = 0.09f; ///< Metres that a wrist keeps from a wall.

/// The push that takes a joint out of whatever lies between it and the capsule's axis.
static Vec3 wall_push(const Tick *tick, Vec3 joint)
{
    const Vec3 out = vec3_flat(joint);
    const Vec3 ray =
        vec3_add_scaled(out, vec3_direction(out, VEC3_ZERO), HAND_LENGTH * tick->rig->metrics.size);
    Hit hit;
    if (tick->skip_cosmetic_queries || tick->locomotion->terrain.is_open ||
        vec3_length(ray) < tick->mover_settings->radius ||
        !collision_ray(tick->collision, point_add(tick->mover->position, vec3(0, joint.y, 0)), ray, &hit))
        return VEC3_ZERO;
    return vec3_scale(hit.normal, -vec3_dot(vec3_sub(ray, vec3_limit(ray, hit.distance)), hit.normal));
}

/// Swivels an elbow down and away from a wall, about the line from the shoulder to the hand.
static void tuck_elbow(Vec3 *push, float weight, IkLimb limb, const Tick *tick)
{
    if (weight == 0 && vec3_length(*push) == 0)
        return;
    IkGoals *goals = &tick->edit->goals;
    const Limb arm = ik_solved_limb(goals, limb);
    if (vec3_length(
            push_follow(push, vec3_scale(wall_push(tick, arm.middle), weight), FASTEST_PUSH * tick->dt)) == 0)
        return;
    const Vec3 line = vec3_direction(vec3_sub(arm.end, arm.root), VEC3_UP);
    const Vec3 bend = vec3_reject(vec3_sub(arm.middle, arm.root), line);
    const Vec3 tucked = vec3_add_scaled(vec3_add(bend, *push), VEC3_UP, -vec3_length(*push));
    LimbGoal goal = ik_goal(goals, limb);
    goal.swivel += vec3_angle_about(line, bend, tucked);
    ik_set_goal(goals, limb, goal);
}

static void avoid_walls(const ModuleData *module, const Tick *tick)
{
    if (!tick->collision)
        return;
    Hands *hands = module->cosmetic;
    IkGoals *goals = &tick->edit->goals;
    const float weight = !tick->locomotion->post.action_drives;
    const float together = tick->locomotion->held.off_hand_ik;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const Vec3 wrist = ik_target(goals, IK_ARM + side);
        push_follow(&hands->pushes[side], vec3_scale(wall_push(tick, wrist), weight),
                    FASTEST_PUSH * tick->dt);
    }
    const Vec3 both = push_union(hands->pushes[SIDE_LEFT], hands->pushes[SIDE_RIGHT]);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const Vec3 push = vec3_lerp(hands->pushes[side], both, together);
        if (vec3_length(push) > 0) {
            LimbGoal goal = ik_goal(goals, IK_ARM + side);
            goal.target = vec3_add(goal.target, push);
            ik_set_goal(goals, IK_ARM + side, goal);
        }
        tuck_elbow(&hands->elbow_pushes[side], weight * together, IK_ARM + side, tick);
    }
}

static void reset(const ModuleData *module)
{
    *(Hands *)module->cosmetic = (Hands){0};
}

const Module HANDS_MODIFIER = {
    .name = "hands",
    .cosmetic_size = sizeof(Hands),
    .hooks = {[PHASE_LIMB_GOALS] = avoid_walls},
    .reset = reset,
};
