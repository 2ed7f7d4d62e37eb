// A traversal's pose: the clip that suits the feet, hands on the ledge, and the body out of the obstacle.
#include "actions/traversal/traversal.h"

// Seconds.
static const float REACH_TIME = 0.16f; ///< For hand IK to fade in or out.
static const float HANG_TIME = 0.12f;  ///< For `hanging` to fade in or out.

// Metres, for a typical adult.
static const float WRIST_HEIGHT = 0.035f;
static const float WRIST_OVERHANG = -0.03f; ///< A wrist may be this far outside the edge.
static const float PALM_LENGTH = 0.08f;
static const float CORNER_RADIUS = 0.35f; ///< Depenetration rounds the edge off within this.

/// More than any difference in the feet's phase.
static const float STOWING_COST = 1;

static bool is_used(Window window)
{
    return window.to > window.from;
}

/// A hand that only steadies the body for a moment, while the other bears it, can be spared.
static bool needs_hand(const LedgeClip *clip, Side side)
{
    const Window own = clip->windows[LEDGE_LEFT_HAND + side];
    const Window other = clip->windows[LEDGE_LEFT_HAND + side_other(side)];
    const bool steadies =
        own.from >= other.from && own.to <= other.to && 2 * (own.to - own.from) < other.to - other.from;
    return is_used(own) && !steadies;
}

int traversal_choose_clip(const ModuleData *module, const Tick *tick)
{
    const LedgeClips *clips = module->setup;
    const TraversalPlan *plan = &((const Traversal *)module->gameplay)->plan;
    const PackOverlay *item = pack_overlay(tick->rig->pack, tick->intent->overlay);
    const int holding = item ? item->hand : NO_HAND;
    const bool matches_feet = ((const TraversalSettings *)module->settings)->match_feet != 0;
    const LedgeClip *best = &plan->clip;
    float least = INFINITY;
    for (int i = 0; i < clips->clip_count; i++) {
        const LedgeClip *candidate = &clips->clips[i];
        if (!(plan->rule_clips >> i & 1) ||
            !clips_are_mirrored(tick->rig->pack, candidate->clip, plan->clip.clip))
            continue;
        const bool stows = holding != NO_HAND && needs_hand(candidate, (Side)holding);
        const float misfit = matches_feet ? foot_phase_cost(tick, candidate->clip, plan->start_time) : 0;
        const float cost = misfit + (stows ? STOWING_COST : 0);
        best = cost < least ? candidate : best;
        least = minimum(cost, least);
    }
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const bool is_spared = (int)side == holding && !needs_hand(best, side);
        ((TraversalIk *)module->cosmetic)->hands[side].window =
            is_spared ? (Window){0} : best->windows[LEDGE_LEFT_HAND + side];
    }
    return best->clip;
}

HandUse traversal_hand_use(const ModuleData *module, const Tick *tick)
{
    (void)tick;
    const LedgeHandIk *hands = ((const TraversalIk *)module->cosmetic)->hands;
    return (HandUse){{is_used(hands[SIDE_LEFT].window), is_used(hands[SIDE_RIGHT].window)},
                     ((const Traversal *)module->gameplay)->plan.is_items_own};
}

static Vec3 to_ledge_space(const Ledge *ledge, const Tick *tick, Vec3 position)
{
    return ledge_from_world(ledge, point_add(tick->mover->position, position));
}

/// The push that takes a sphere out of the obstacle, in ledge space. The shortest push would jump from the
/// wall to the top, so near an edge it points away from a line inside the obstacle.
static Vec3 out_of_obstacle(const Ledge *ledge, Vec3 center, float radius)
{
    const bool has_back = ledge->beyond == BEYOND_FLOOR || ledge->beyond == BEYOND_DROP;
    const float below = ledge_top(ledge, center) + radius - center.y;
    const float from_front = center.z - ledge->lean * minimum(center.y, 0) + radius;
    const float from_back = has_back ? ledge->depth + radius - center.z : INFINITY;
    const float within = minimum(from_front, from_back);
    if (below <= 0 || within <= 0)
        return VEC3_ZERO;
    const float half = minimum((from_front + from_back) / 2, CORNER_RADIUS);
    const float outward = maximum(1 - within / half, 0);
    const float upward = maximum(1 - below / CORNER_RADIUS, 0);
    const float growth = 1 / maximum(maximum(outward, upward), 1e-3f) - 1;
    return vec3(0, upward * growth * CORNER_RADIUS,
                outward * growth * (from_front < from_back ? -half : half));
}

/// Pushes a sphere in character space out of the obstacle, the wall behind it and the floors on either side.
static Vec3 push_out(const void *surface, const Tick *tick, Vec3 center, float radius)
{
    const TraversalPlan *plan = surface;
    const Ledge *ledge = &plan->ledge;
    const Vec3 at = to_ledge_space(ledge, tick, center);
    Vec3 push = out_of_obstacle(ledge, at, radius);
    if (ledge->beyond == BEYOND_WALL)
        push.z += minimum(ledge->depth - radius - at.z, 0);
    if (at.z < 0 && plan->kind != AMBLE_TRAVERSAL_CATCH)
        push.y += maximum(plan->start.position.y + radius - at.y, 0);
    if (at.z > ledge->depth && plan->ends_on_ground && plan->kind == AMBLE_TRAVERSAL_HURDLE)
        push.y += maximum(plan->end.y + radius - at.y, 0);
    return vec3_turn(push, ledge->yaw);
}

/// A wrist's IK target. Its position on the ledge follows the clip while the IK fades in, and is then locked.
static Vec3 wrist_target(LedgeHandIk *hand, const Ledge *ledge, bool drives, const Tick *tick, Vec3 wrist)
{
    const ActionState *action = tick->action;
    const float size = tick->rig->metrics.size;
    const Window window = hand->window;
    const bool holds = drives && window.to > window.from && action->time < window.to &&
                       action->time > window.from - REACH_TIME * action->rate;
    const Vec3 animated = to_ledge_space(ledge, tick, wrist);
    if (holds && hand->fade < 1) {
        const float nearest = WRIST_OVERHANG * size;
        const float furthest = maximum(minimum(ledge->depth, CORNER_RADIUS) - PALM_LENGTH * size, nearest);
        hand->position = vec3(animated.x, 0, clamp(animated.z, nearest, furthest));
        hand->position.y = ledge_top(ledge, hand->position) + WRIST_HEIGHT * size;
    }
    if (holds)
        hand->offset = vec3_sub(hand->position, animated);
    hand->fade = move_toward(hand->fade, holds, action_ik_dt(tick) / REACH_TIME);
    return vec3_add_scaled(wrist, vec3_turn(hand->offset, ledge->yaw), smoothstep(hand->fade));
}

void traversal_fit_to_ledge(const ModuleData *module, const Tick *tick)
{
    TraversalIk *ik = module->cosmetic;
    const bool drives = action_drives(module, tick);
    ik->hanging = move_toward(ik->hanging, drives && tick->action->off_feet, action_ik_dt(tick) / HANG_TIME);
    if (!action_ik_fade(&ik->body, drives, action_ik_dt(tick)) &&
        ik->hands[SIDE_LEFT].fade + ik->hands[SIDE_RIGHT].fade == 0)
        return;
    const TraversalPlan *plan = &((const Traversal *)module->gameplay)->plan;
    const ActionIkContext context = {&ik->body, tick, push_out, plan};
    IkGoals *goals = &tick->edit->goals;

    // A body that hangs is pulled along by an arm that cannot reach.
    Vec3 wrists[SIDE_COUNT];
    Vec3 pull = VEC3_ZERO;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) {
        const Limb arm = ik_solved_limb(goals, IK_ARM + side);
        wrists[side] = wrist_target(&ik->hands[side], &plan->ledge, drives, tick, arm.end);
        pull = push_union(pull, vec3_sub(wrists[side], ik_clamp_reach(arm, wrists[side], ACTION_IK_REACH)));
    }
    const Vec3 offset_before = goals->body_offset;
    ik_move_body(goals, vec3_scale(pull, smoothstep(ik->hanging)));
    action_ik_clear_body(&context);
    const Vec3 moved = vec3_sub(goals->body_offset, offset_before);
    for (Side side = SIDE_LEFT; side < SIDE_COUNT; side++) // A free hand goes with the body.
        wrists[side] = vec3_add_scaled(wrists[side], moved, 1 - smoothstep(ik->hands[side].fade));
    action_ik_clear_limbs(&context, wrists);
}
