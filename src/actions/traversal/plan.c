// Plans a traversal (a rule, a clip, its start time and the end position), and warps the clip's root to fit.
#include "actions/traversal/traversal.h"

static const float SEARCH_STEP = 1.0f / 60;     ///< Seconds between the start times that are tried.
static const float SHORTEST_WARP = 0.2f;        ///< Seconds.
static const float MOMENTUM_TIME = 0.25f;       ///< Seconds over which the entry velocity fades.
static const float MOST_MOMENTUM = 4;           ///< m/s.
static const float LONGEST_START_DELAY = 0.15f; ///< Seconds, from a standstill.
static const float WALKING_SPEED = 1.1f;        ///< m/s from which there is no start delay.
static const float SLOWEST_RATE = 0.85f;        ///< Limits of the play rate that matches the approach.
static const float FASTEST_RATE = 1.35f;

// Costs, as metres of distance from the wall.
static const float HEIGHT_COST = 3;    ///< For each metre of height.
static const float SPEED_COST = 0.25f; ///< For each m/s.
/// For a clip that is not the held item's own, which thus serves up to 0.7 m off its height.
static const float PLAIN_COST = 2;

// Metres.
static const float RUN_UP_TOLERANCE = 0.08f; ///< A clip may start this much too far away.
static const float STANDING_ROOM = 0.03f;

static bool crosses_obstacle(uint32_t kind)
{
    return kind == AMBLE_TRAVERSAL_VAULT || kind == AMBLE_TRAVERSAL_HURDLE;
}

static bool kind_suits(uint32_t kind, const Ledge *ledge, bool grounded)
{
    if (!grounded || kind == AMBLE_TRAVERSAL_CATCH)
        return !grounded && kind == AMBLE_TRAVERSAL_CATCH;
    return !crosses_obstacle(kind) ||
           ledge->beyond == (kind == AMBLE_TRAVERSAL_HURDLE ? BEYOND_FLOOR : BEYOND_DROP);
}

static Vec3 clip_velocity(const amble_pack *pack, const Clip *clip, float time)
{
    return vec3_scale(
        vec3_sub(clip_root(pack, clip, time + SEARCH_STEP).position, clip_root(pack, clip, time).position),
        1 / SEARCH_STEP);
}

/// Searches the entry windows of a rule's clips for the frame that is most like the present.
static void choose_start(const LedgeClips *clip_table, const RigBinding *rig, uint32_t clips,
                         uint32_t own_clips, float speed, TraversalPlan *plan)
{
    const bool grounded = plan->kind != AMBLE_TRAVERSAL_CATCH;
    float least = INFINITY;
    for (int i = 0; i < clip_table->clip_count; i++) {
        const LedgeClip *candidate = &clip_table->clips[i];
        const Clip *clip = &rig->pack->clips[candidate->clip];
        const bool is_own = own_clips >> i & 1;
        const Window entry = candidate->windows[LEDGE_ENTRY];
        const float too_far =
            grounded ? clip_root(rig->pack, clip, entry.from).position.z - plan->start.position.z : 0;
        const float clip_speed = clip_velocity(rig->pack, clip, entry.from).z;
        for (int step = 0; clips >> i & 1 && entry.from + (float)step * SEARCH_STEP <= entry.to; step++) {
            const float time = entry.from + (float)step * SEARCH_STEP;
            const Vec3 gap = vec3_sub(clip_root(rig->pack, clip, time).position, plan->start.position);
            // A run-up will make up the distance that the clip lacks.
            const float cost = fabsf(gap.z - maximum(too_far, 0)) + HEIGHT_COST * fabsf(gap.y) +
                               SPEED_COST * fabsf(clip_speed - speed) +
                               (is_own || !own_clips ? 0 : PLAIN_COST);
            if (cost < least) {
                least = cost;
                plan->clip = *candidate;
                plan->is_items_own = is_own;
                plan->rule_clips = is_own ? own_clips : clips & ~own_clips;
                plan->start_time = time;
                plan->run_up = maximum(too_far - RUN_UP_TOLERANCE, 0);
            }
        }
    }
}

/// Ends the plan on the top: as far in as the clip goes, short of a wall, and at most midway on a narrow top.
static uint32_t end_on_top(const LedgeSearch *search, TraversalPlan *plan)
{
    const Ledge *ledge = &plan->ledge;
    const float room = search->settings->radius + STANDING_ROOM;
    Vec3 *end = &plan->end;
    if (ledge->beyond == BEYOND_WALL)
        end->z = minimum(end->z, ledge->depth - room);
    else if (ledge->beyond != BEYOND_MORE_TOP)
        end->z = minimum(end->z, maximum(ledge->depth / 2, ledge->depth - room));
    const float top = ledge_top(ledge, *end);
    const float step = search->settings->step_height;
    plan->ends_on_ground = end->z > room / 2 || (ledge->beyond != BEYOND_WALL && end->z > 0);
    return plan->ends_on_ground && ledge_find_ground(search, ledge, end->z, top + step, top - step, &end->y)
               ? AMBLE_REFUSAL_NONE
               : AMBLE_REFUSAL_NO_ROOM;
}

/// Ends the plan beyond the far edge: on the floor if the clip lands and there is one, otherwise in the air.
static void end_beyond(const LedgeSearch *search, const amble_pack *pack, float size, TraversalPlan *plan)
{
    const Ledge *ledge = &plan->ledge;
    Window *windows = plan->clip.windows;
    const bool lands = windows[LEDGE_FLIGHT].to < windows[LEDGE_RELEASE].from;
    if (lands && plan->kind == AMBLE_TRAVERSAL_VAULT)
        windows[LEDGE_RELEASE].from = maximum(windows[LEDGE_FLIGHT].to - SHORTEST_WARP / 2, plan->start_time);
    Vec3 *end = &plan->end;
    *end = clip_root(pack, &pack->clips[plan->clip.clip], windows[LEDGE_RELEASE].from).position;
    end->z =
        ledge->depth + maximum(end->z - LEDGE_CLIP_DEPTH * size, search->settings->radius + STANDING_ROOM);
    float floor;
    if (!ledge_find_floor(search, ledge, end->z, &floor))
        return;
    plan->ends_on_ground = lands && plan->kind == AMBLE_TRAVERSAL_HURDLE;
    end->y = plan->ends_on_ground ? floor : maximum(end->y, floor + STANDING_ROOM);
}

/// Fits the motion-warping windows between the start and the release, each at least SHORTEST_WARP long.
static void fit_windows(TraversalPlan *plan, const amble_pack *pack)
{
    Window *windows = plan->clip.windows;
    const Clip *clip = &pack->clips[plan->clip.clip];
    // A ledge that is higher than the clip's takes a higher jump, which must be over when a hand needs it.
    const float grab = minimum(windows[LEDGE_LEFT_HAND].from, windows[LEDGE_RIGHT_HAND].from);
    if (plan->start.position.y < clip_root(pack, clip, plan->start_time).position.y &&
        grab > windows[LEDGE_FLIGHT].from)
        windows[LEDGE_RISE].to = minimum(windows[LEDGE_RISE].to, grab);
    const float release = windows[LEDGE_RELEASE].from;
    for (Window *window = &windows[LEDGE_APPROACH]; window <= &windows[LEDGE_DESCEND]; window++) {
        window->to = minimum(maximum(window->to, plan->start_time + SHORTEST_WARP), release);
        window->from = maximum(minimum(window->from, window->to - SHORTEST_WARP), plan->start_time);
    }
}

Root plan_root(const TraversalPlan *plan, const amble_pack *pack, float time)
{
    const Clip *clip = &pack->clips[plan->clip.clip];
    const Window *windows = plan->clip.windows;
    const float release = windows[LEDGE_RELEASE].from;
    const Root first = clip_root(pack, clip, plan->start_time);
    const Vec3 before = vec3_sub(plan->start.position, first.position);
    const Vec3 after = vec3_sub(plan->end, clip_root(pack, clip, release).position);
    const float approach_left = 1 - warp_progress(pack, clip, windows[LEDGE_APPROACH], WARP_HORIZONTAL, time);

    Root root = clip_root(pack, clip, time);
    root.yaw += wrap_angle(plan->start.yaw - first.yaw) * approach_left;
    Vec3 shift = vec3_add_scaled(vec3_scale(before, approach_left), after,
                                 warp_progress(pack, clip, windows[LEDGE_CROSS], WARP_HORIZONTAL, time));
    shift.y = before.y * (1 - warp_progress(pack, clip, windows[LEDGE_RISE], WARP_VERTICAL, time)) +
              after.y * warp_progress(pack, clip, windows[LEDGE_DESCEND], WARP_VERTICAL, time);
    // The entry velocity carries on for a moment, and fades out.
    const float played = time - plan->start_time;
    const float fading = 1 - ramp(time, plan->start_time, minimum(plan->start_time + MOMENTUM_TIME, release));
    shift = vec3_add_scaled(shift, plan->momentum, played / plan->rate * square(fading));
    root.position = vec3_add(root.position, shift);
    if (plan->kind != AMBLE_TRAVERSAL_CATCH && root.position.z < 0)
        root.position.y = maximum(root.position.y, plan->start.position.y);
    return root;
}

/// Whether another character stands anywhere on the capsule's way.
static bool meets_neighbor(const TraversalPlan *plan, const Tick *tick)
{
    const int samples = 8;
    for (int i = 1; i <= samples && collision_has_neighbors(tick->collision); i++) {
        const float time =
            lerp(plan->start_time, plan->clip.windows[LEDGE_RELEASE].from, (float)i / (float)samples);
        const Point position = ledge_to_world(&plan->ledge, plan_root(plan, tick->rig->pack, time).position);
        if (mover_meets_neighbor(tick->mover, tick->mover_settings, tick->collision, position, tick->dt))
            return true;
    }
    return false;
}

static uint32_t apply_rule(const ModuleData *module, const Tick *tick, const LedgeSearch *search,
                           const TraversalRule *rule, Vec3 velocity, TraversalPlan *plan)
{
    const RigBinding *rig = tick->rig;
    const LedgeClips *clip_table = module->setup;
    const uint32_t own_clips =
        tick_item(tick) == 0 ? 0 : rule->clips & clip_table->item_clips[tick_item(tick)];
    const uint32_t clips = own_clips | (rule->clips & clip_table->item_clips[0]);
    if (clips == 0)
        return AMBLE_REFUSAL_NO_CLIP;
    plan->kind = rule->kind;
    choose_start(clip_table, rig, clips, own_clips, velocity.z, plan);
    const Clip *clip = &rig->pack->clips[plan->clip.clip];
    const Vec3 root_velocity = clip_velocity(rig->pack, clip, plan->start_time);
    // Only vaults and hurdles, which end on the move, match their play rate to the approach speed.
    const bool matches_speed = crosses_obstacle(rule->kind) && root_velocity.z > 0;
    plan->rate = ((const TraversalSettings *)module->settings)->rate *
                 (matches_speed ? clamp(velocity.z / root_velocity.z, SLOWEST_RATE, FASTEST_RATE) : 1);
    plan->momentum = vec3_limit(vec3_add_scaled(velocity, root_velocity, -plan->rate), MOST_MOMENTUM);
    if (rule->kind != AMBLE_TRAVERSAL_CATCH) {
        plan->momentum.y = 0;
        plan->start_delay = LONGEST_START_DELAY * ramp(velocity.z, WALKING_SPEED * rig->metrics.size, 0);
    }
    plan->end = clip_root(rig->pack, clip, plan->clip.windows[LEDGE_RELEASE].from).position;
    if (crosses_obstacle(rule->kind))
        end_beyond(search, rig->pack, rig->metrics.size, plan);
    else if (end_on_top(search, plan))
        return AMBLE_REFUSAL_NO_ROOM;
    fit_windows(plan, rig->pack);

    const uint32_t refusal = ledge_check_path(search, &plan->ledge, plan->end);
    return !refusal && meets_neighbor(plan, tick) ? AMBLE_REFUSAL_NO_ROOM : refusal;
}

TraversalPlan traversal_make_plan(const ModuleData *module, const Tick *tick, Vec3 stick)
{
    const TraversalSettings *settings = module->settings;
    const Mover *mover = tick->mover;
    const bool grounded = tick_is_grounded(tick);
    const Vec3 heading = vec3_direction(stick, vec3_from_yaw(mover->yaw));
    const float closing = grounded ? maximum(vec3_dot(mover->velocity, heading), 0) : 0;
    // The world's bodies have moved, and have yet to carry the capsule.
    const Point bottom =
        point_add(mover->position, grounded ? near_body_motion(&mover->bodies, tick->collision,
                                                               mover->ground.body, mover->position)
                                                  .displacement
                                            : vec3_scale(mover->base_velocity, tick->dt));
    const LedgeSearch search = {tick->collision,
                                tick->mover_settings,
                                bottom,
                                heading,
                                settings->reach + settings->reach_time * closing,
                                settings->lowest,
                                grounded ? settings->highest : settings->highest_catch,
                                settings->widest_angle};
    TraversalPlan found = {0};
    found.refusal = ledge_find(&search, &found.ledge);
    if (found.refusal)
        return found;
    const Ledge *ledge = &found.ledge;
    const Vec3 velocity = vec3_turn(mover_velocity_relative_to(mover, ledge->body), -ledge->yaw);
    found.start = (Root){ledge_from_world(ledge, bottom), wrap_angle(mover->yaw - ledge->yaw)};
    found.refusal = AMBLE_REFUSAL_NO_RULE;
    for (uint32_t i = 0; i < settings->rules.count; i++) {
        const TraversalRule *rule = &settings->rules.list[i];
        if (!kind_suits(rule->kind, ledge, grounded) ||
            !rule_fits(rule, ledge->height, ledge->depth, maximum(velocity.z, 0)))
            continue;
        TraversalPlan plan = found;
        plan.refusal = apply_rule(module, tick, &search, rule, velocity, &plan);
        if (!plan.refusal)
            return plan;
        found.refusal = plan.refusal;
    }
    return found;
}
