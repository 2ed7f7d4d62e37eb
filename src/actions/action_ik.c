#include "actions/action_ik.h"

static const float FADE_TIME = 0.1f;
static const float LIMB_RADIUS = 0.025f; ///< Of a wrist, an elbow or a knee, in a typical adult's metres.
static const float FASTEST_SWIVEL = 8;   ///< Radians a second.
static const float FASTEST_PUSH = 3;     ///< m/s.

// The flesh round the joints that move the whole body, in a typical adult's metres.
static const float HIPS_RADIUS = 0.1f;
static const float HEAD_RADIUS = 0.11f;
static const float KNEE_RADIUS = 0.05f;
static const float SHOULDER_RADIUS = 0.06f;

float action_ik_dt(const Tick *tick)
{
    return tick->edit->is_cut ? 1 : tick->dt;
}

bool action_ik_fade(ActionIk *ik, bool drives, float dt)
{
    ik->fade = move_toward(ik->fade, drives, dt / FADE_TIME);
    return ik->fade > 0;
}

static Vec3 push_out(const ActionIkContext *context, Vec3 center, float radius)
{
    return vec3_scale(context->push_out(context->surface, context->tick, center, radius),
                      smoothstep(context->ik->fade));
}

void action_ik_clear_body(const ActionIkContext *context)
{
    PoseEdit *edit = context->tick->edit;
    const float size = context->tick->rig->metrics.size;
    Vec3 push = push_out(context, model_pose_bone(&edit->pose, BONE_HIPS), HIPS_RADIUS * size);
    push = push_union(push, push_out(context, model_pose_bone(&edit->pose, BONE_HEAD), HEAD_RADIUS * size));
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        push = push_union(
            push, push_out(context, ik_posed_limb(&edit->goals, IK_ARM + side).root, SHOULDER_RADIUS * size));
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++)
        push = push_union(
            push, push_out(context, ik_solved_limb(&edit->goals, IK_LEG + side).middle, KNEE_RADIUS * size));
    ik_move_body(&edit->goals,
                 push_follow(&context->ik->body_push, push, FASTEST_PUSH * action_ik_dt(context->tick)));
}

/// Moves a wrist or an ankle, and swivels the elbow or the knee out of whatever that puts it in.
static void reach(const ActionIkContext *context, IkLimb limb, Vec3 target, Vec3 wanted_push)
{
    const Tick *tick = context->tick;
    IkGoals *goals = &tick->edit->goals;
    target = vec3_add(
        target, push_follow(&context->ik->limb_pushes[limb], wanted_push, FASTEST_PUSH * action_ik_dt(tick)));
    LimbGoal goal = ik_goal(goals, limb);
    goal.target = ik_clamp_reach(ik_solved_limb(goals, limb), target, ACTION_IK_REACH);
    const Limb solved = ik_solve(ik_posed_limb(goals, limb), goal).limb;
    const Vec3 push = push_out(context, solved.middle, LIMB_RADIUS * tick->rig->metrics.size);
    const float swivel = ik_swivel_toward(solved, push);
    context->ik->swivels[limb] =
        move_toward(context->ik->swivels[limb], swivel, FASTEST_SWIVEL * action_ik_dt(tick));
    goal.swivel += context->ik->swivels[limb];
    ik_set_goal(goals, limb, goal);
}

static void clear_foot(const ActionIkContext *context, Side side)
{
    IkGoals *goals = &context->tick->edit->goals;
    const LegMetrics *leg = &context->tick->rig->metrics.legs[side];
    const Vec3 ankle = ik_solved_limb(goals, IK_LEG + side).end;
    const Vec3 ball = ik_ball_of_foot(goals, side, ankle);
    // Less clearance than a planted foot has, so that one is left alone.
    reach(context, IK_LEG + side, ankle,
          push_union(push_out(context, ball, 0.9f * leg->sole_heights[SOLE_BALL]),
                     push_out(context, ankle, 0.7f * leg->sole_heights[SOLE_HEEL])));
}

void action_ik_clear_limbs(const ActionIkContext *context, const Vec3 wrists[SIDE_COUNT])
{
    const float radius = LIMB_RADIUS * context->tick->rig->metrics.size;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        clear_foot(context, side);
        reach(context, IK_ARM + side, wrists[side], push_out(context, wrists[side], radius));
    }
}
