// Starts a traversal, and moves the capsule along its plan.
#include "actions/traversal/traversal.h"

#include "math/spring.h"
#include "module/draw.h"
#include "module/reload.h"

#define FIELD(name) offsetof(TraversalSettings, name)

static const Setting SETTINGS[] = {
    {"traversal.enabled", FIELD(enabled), 1, 0, 1, "", "0 leaves the jump button to jump."},
    {"traversal.lowest", FIELD(lowest), 0.5f, 0.1f, 10, "m", "The lowest ledge to climb."},
    {"traversal.highest", FIELD(highest), 2.75f, 0.1f, 10, "m",
     "The highest ledge to climb from the ground."},
    {"traversal.highest_catch", FIELD(highest_catch), 2, 0.1f, 10, "m",
     "The highest ledge to catch, above the feet in the air."},
    {"traversal.reach", FIELD(reach), 0.75f, 0, 10, "m", "How far ahead of the capsule a ledge may be."},
    {"traversal.reach_time", FIELD(reach_time), 0.55f, 0, 2, "s",
     "On the ground, the reach grows by the travel of this time."},
    {"traversal.widest_angle", FIELD(widest_angle), 60, 0, 85, "degrees",
     "How far from head-on a wall may be met."},
    {"traversal.automatic_catch", FIELD(automatic_catch), 1, 0, 1, "",
     "1 catches a ledge that the stick points at with no need of the jump button."},
    {"traversal.fastest_catch", FIELD(fastest_catch), 10, 0, 200, "m/s", "No faster fall can be caught."},
    {"traversal.rate", FIELD(rate), 1, 0.25f, 4, "", "The play rate of traversals."},
    {"traversal.match_feet", FIELD(match_feet), 1, 0, 1, "",
     "1 plays the mirror image that suits the feet. 0 plays the same one on every machine, for online "
     "games."},
    {0},
};

// Seconds.
static const float BLEND_IN = 0.2f;
static const float BLEND_OUT = 0.3f;
static const float LONGEST_RUN_UP = 1.5f;
static const float START_DELAY_HALF_LIFE = 0.17f;
static const float VELOCITY_TIME = 1.0f / 30; ///< The capsule's velocity is measured over this.

static const float TRUNK_FRACTION = 0.3f; ///< Of the capsule's height: from its middle to a climber's head.
static const float FASTEST_BLEND_OUT = 0.6f; ///< m/s. Any faster, the controller takes over at once.

const char *plan_text(const TraversalPlan *plan)
{
    static const char *const KINDS[] = {"", "mantle", "catch", "vault", "hurdle"};
    static const char *const REFUSALS[] = {
        [AMBLE_REFUSAL_NO_WALL] = "no wall within reach",
        [AMBLE_REFUSAL_GLANCING] = "the angle is too wide",
        [AMBLE_REFUSAL_TOO_LOW] = "the ledge is too low",
        [AMBLE_REFUSAL_TOO_HIGH] = "the ledge is too high",
        [AMBLE_REFUSAL_TOO_STEEP] = "the top is too steep",
        [AMBLE_REFUSAL_TOO_NARROW] = "the ledge is too narrow",
        [AMBLE_REFUSAL_NO_RULE] = "no rule fits its size",
        [AMBLE_REFUSAL_NO_CLIP] = "the pack has no clip for it",
        [AMBLE_REFUSAL_PATH_BLOCKED] = "the way is blocked",
        [AMBLE_REFUSAL_NO_ROOM] = "there is no room to stand",
        [AMBLE_REFUSAL_BUSY] = "it cannot climb just now",
        [AMBLE_REFUSAL_LEDGE_LOST] = "the ledge was lost",
    };
    return plan->refusal ? REFUSALS[plan->refusal] : KINDS[plan->kind];
}

bool traversal_swaps_feet(const TraversalPlan *plan, float time)
{
    return time < plan->start_time + BLEND_IN * plan->rate;
}

static void begin(const ActionContext *context)
{
    Traversal *traversal = context->module.gameplay;
    const TraversalPlan *plan = &traversal->plan;
    traversal->run_up_left = 0;
    traversal->base =
        body_relative_make(context->tick->collision, plan->ledge.body, plan->ledge.edge, plan->ledge.yaw);
    action_begin(context, AMBLE_MODE_TRAVERSE,
                 (ActionClip){.player = {plan->clip.clip, plan->start_time},
                              .rate = plan->rate,
                              .blend_in = BLEND_IN + plan->start_delay,
                              .blend_out = BLEND_OUT});
    context->action->is_anchored = true;
}

bool traversal_is_possible(const ModuleData *module, const Tick *tick)
{
    const TraversalSettings *settings = module->settings;
    const bool just_ragdolled = tick->action->mode == AMBLE_MODE_RAGDOLL && tick->action->just_ended > 0;
    return settings->enabled != 0 && !just_ragdolled && -tick->mover->velocity.y <= settings->fastest_catch;
}

/// Begins a traversal, or the run-up to one, if the input asks for it and the world allows it. During a
/// run-up it takes over the stick and the jump button.
static void before_move(const ActionContext *context, bool may_begin)
{
    const TraversalSettings *settings = context->module.settings;
    Traversal *traversal = context->module.gameplay;
    const Tick *tick = context->tick;
    MoverIntent *intent = context->intent;
    traversal->is_climbing = false;
    if (!may_begin || !traversal_is_possible(&context->module, tick)) {
        traversal->run_up_left = 0;
        return;
    }
    const bool pressed = mover_wants_jump(tick->mover, intent);
    const bool running_up = traversal->run_up_left > 0;
    const bool reaching =
        !tick_is_grounded(tick) && settings->automatic_catch != 0 && vec3_length(intent->stick) > 0;
    if (!pressed && !running_up && !reaching)
        return;
    const Vec3 stick = running_up ? traversal->run_up_stick : intent->stick;
    const TraversalPlan plan = traversal_make_plan(&context->module, tick, stick);
    traversal->run_up_left = plan.refusal ? 0 : maximum(traversal->run_up_left - tick->dt, 0);
    if (!plan.refusal || pressed || running_up)
        traversal->plan = plan;
    if (plan.refusal)
        return;
    mover_consume_jump(context->mover, intent);
    if (plan.run_up == 0 || (running_up && traversal->run_up_left == 0)) {
        begin(context);
        return;
    }
    if (!running_up) {
        traversal->run_up_left = LONGEST_RUN_UP;
        traversal->run_up_stick = vec3_direction(stick, vec3_from_yaw(tick->mover->yaw));
    }
    intent->stick = traversal->run_up_stick;
    intent->is_busy = true;
    context->action->pending_mode = AMBLE_MODE_TRAVERSE;
    context->action->steers = true;
}

/// Whether something that moves relative to the ledge meets the trunk on its way to `to`: a
/// ceiling that a lift carries it into, or a door that swings at it, or another character.
static bool is_obstructed(const Ledge *ledge, const Tick *tick, Point to)
{
    const Mover *mover = tick->mover;
    const NearBodies *bodies = &mover->bodies;
    const Point middle = point_raise(mover->position, tick->mover_settings->height / 2);
    const Vec3 carried = near_body_motion(bodies, tick->collision, ledge->body, middle).displacement;
    for (int i = 0; i <= bodies->count; i++) {
        const uint32_t body = i < bodies->count ? bodies->list[i].number : 0;
        const Vec3 moved = near_body_motion(bodies, tick->collision, body, middle).displacement;
        const Capsule chest = {
            point_add(middle, moved), tick->mover_settings->radius / 2,
            maximum(TRUNK_FRACTION * tick->mover_settings->height, tick->mover_settings->radius)};
        Hit hit;
        if (vec3_distance(moved, carried) > LEAST_BODY_MOTION &&
            collision_sweep_body(tick->collision, body, chest,
                                 vec3_sub(point_sub(to, mover->position), moved), &hit))
            return true;
    }
    return mover_meets_neighbor(mover, tick->mover_settings, tick->collision, to, tick->dt);
}

/// Puts the capsule on the warped root's path, as a host's mover would.
static void follow_plan(const TraversalPlan *plan, const Tick *tick, float time, Vec3 ledge_velocity,
                        Mover *mover)
{
    const amble_pack *pack = tick->rig->pack;
    const Ledge *ledge = &plan->ledge;
    const Window flight = plan->clip.windows[LEDGE_FLIGHT];
    const bool arrived =
        plan->ends_on_ground && time >= minimum(flight.to, plan->clip.windows[LEDGE_RELEASE].from);
    const bool grounded = arrived || (time < flight.from && plan->kind != AMBLE_TRAVERSAL_CATCH);
    const Root root = plan_root(plan, pack, time);
    const Root earlier = plan_root(plan, pack, maximum(time - VELOCITY_TIME, plan->start_time));
    const Vec3 root_velocity = vec3_scale(vec3_sub(root.position, earlier.position),
                                          plan->rate / clamp(time - plan->start_time, 1e-4f, VELOCITY_TIME));
    amble_motion motion = {
        .mode = grounded ? AMBLE_MODE_GROUND : AMBLE_MODE_AIR,
        .yaw = wrap_angle(ledge->yaw + root.yaw),
        .ground_body = !arrived                               ? mover->ground.body
                       : plan->kind == AMBLE_TRAVERSAL_HURDLE ? mover->base
                                                              : ledge->body,
    };
    point_store(motion.position, ledge_to_world(ledge, root.position));
    vec3_store(motion.velocity,
               vec3_add_scaled(vec3_turn(root_velocity, ledge->yaw), ledge_velocity, !grounded));
    mover->touched = ledge->body;
    if (!grounded)
        mover->base_velocity = ledge_velocity;
    const MoverIntent intent = mover_busy_intent(&tick->intent->move);
    mover_follow(mover, tick->mover_settings, tick->collision, &intent, &motion, tick->dt);
    mover->report = (MoverReport){.carry = mover->report.carry};
}

/// Hands the capsule back. The mover simulates the rest of the tick, so that a run does not lose speed.
static void release(const Tick *tick, float time_left, ActionState *action, Mover *mover)
{
    mover_finish_step(mover, tick->mover_settings, tick->collision, &tick->intent->move, time_left);
    action_release(action);
    if (tick_speed(tick) > FASTEST_BLEND_OUT)
        action_end(action);
}

/// Moves the capsule along the plan. If the ledge is lost, the action ends and the controller has the move.
static bool move(const ActionContext *context)
{
    Traversal *traversal = context->module.gameplay;
    const Tick *tick = context->tick;
    ActionState *action = context->action;
    Mover *mover = context->mover;
    if (!action->drives)
        return false;
    TraversalPlan *plan = &traversal->plan;
    Ledge *ledge = &plan->ledge;
    const amble_pack *pack = tick->rig->pack;
    const Window flight = plan->clip.windows[LEDGE_FLIGHT];
    const float release_time = plan->clip.windows[LEDGE_RELEASE].from;
    const Point last_edge = ledge->edge;
    const float delayed = plan->start_delay * (1 - decay(START_DELAY_HALF_LIFE, tick->dt));
    plan->start_delay -= delayed;
    action->rate = plan->rate * (tick->dt > 0 ? 1 - delayed / tick->dt : 1);
    const float wanted = action->time + action->rate * tick->dt;
    const float time = minimum(wanted, release_time);
    if (!body_relative_to_world(&traversal->base, tick->collision, &ledge->edge, &ledge->yaw) ||
        !ledge_is_there(ledge, tick->collision) ||
        is_obstructed(ledge, tick, ledge_to_world(ledge, plan_root(plan, pack, time).position))) {
        plan->refusal = AMBLE_REFUSAL_LEDGE_LOST;
        action_end(action);
        return false;
    }
    const bool is_measurable = action->time > plan->start_time && tick->dt > 0;
    action_advance(action, pack, tick->dt);
    const bool matches_feet = ((const TraversalSettings *)context->module.settings)->match_feet != 0;
    const bool swaps_feet = !matches_feet && traversal_swaps_feet(plan, time);
    action->off_feet = swaps_feet || (time >= flight.from && time < flight.to);
    const Vec3 ledge_velocity = is_measurable ? vec3_scale(point_sub(ledge->edge, last_edge), 1 / tick->dt)
                                              : mover_body_velocity(mover, ledge->body);
    follow_plan(plan, tick, time, ledge_velocity, mover);
    if (wanted >= release_time)
        release(tick, minimum((wanted - release_time) / maximum(action->rate, FLT_MIN), tick->dt), action,
                mover);
    traversal->is_climbing = action->drives;
    return true;
}

static void draw(const ModuleData *module, const Tick *tick)
{
    const int SEGMENTS = 24;
    const TraversalPlan *plan = &((const Traversal *)module->gameplay)->plan;
    const Ledge *ledge = &plan->ledge;
    if (!draw_wanted(tick, AMBLE_VIEW_TRAVERSAL) || ledge->height == 0)
        return;
    const Vec3 edge = point_sub(ledge->edge, tick->mover->position);
    const Vec3 across =
        vec3_turn(vec3_scale(vec3(1, ledge->slope_x, 0), tick->mover_settings->radius), ledge->yaw);
    const Vec3 inward = vec3_turn(vec3_scale(vec3(0, ledge->slope_z, 1), ledge->depth), ledge->yaw);
    const uint32_t color = plan->refusal ? COLOR_RED : COLOR_GREEN;
    draw_line(tick, AMBLE_VIEW_TRAVERSAL, vec3_sub(edge, across), vec3_add(edge, across), color);
    draw_line(tick, AMBLE_VIEW_TRAVERSAL, edge, vec3_add(edge, inward), color);
    Vec3 last = vec3_add(edge, vec3_turn(plan->start.position, ledge->yaw));
    for (int i = 1; i <= SEGMENTS && !plan->refusal; i++) {
        const float time =
            lerp(plan->start_time, plan->clip.windows[LEDGE_RELEASE].from, (float)i / (float)SEGMENTS);
        const Vec3 position = plan_root(plan, tick->rig->pack, time).position;
        const Vec3 next = vec3_add(edge, vec3_turn(position, ledge->yaw));
        draw_line(tick, AMBLE_VIEW_TRAVERSAL, last, next, COLOR_YELLOW);
        last = next;
    }
    if (!plan->refusal)
        draw_ring(tick, AMBLE_VIEW_TRAVERSAL, last, tick->mover_settings->radius, COLOR_GREEN);
}

static bool create(void *setup, void *settings, const RigBinding *rig, const amble_allocator *allocator,
                   amble_error *error)
{
    (void)allocator;
    ledge_clips_gather(setup, rig);
    return rules_make(&((TraversalSettings *)settings)->rules, setup, rig->pack, NULL, 0, error);
}

static void reset(const ModuleData *module)
{
    TraversalIk *ik = module->cosmetic;
    *ik = (TraversalIk){
        .hands = {{.window = ik->hands[SIDE_LEFT].window}, {.window = ik->hands[SIDE_RIGHT].window}}};
}

static void teleport(const ModuleData *module, const Teleport *teleport)
{
    (void)teleport;
    Traversal *traversal = module->gameplay;
    traversal->run_up_left = 0;
    if (traversal->is_climbing)
        traversal->plan.refusal = AMBLE_REFUSAL_LEDGE_LOST;
    reset(module);
}

static const StateField FIELDS[] = {
    {MEMBER(Traversal, plan.ledge.edge), FIELD_DOUBLE},
    {MEMBER(Traversal, plan.ledge.yaw), FIELD_FLOAT},
    {MEMBER(Traversal, plan.ledge.body), FIELD_INT},
    {MEMBER(Traversal, plan.ledge.slope_x), FIELD_FLOAT},
    {MEMBER(Traversal, plan.ledge.slope_z), FIELD_FLOAT},
    {MEMBER(Traversal, plan.ledge.lean), FIELD_FLOAT},
    {MEMBER(Traversal, plan.ledge.height), FIELD_FLOAT},
    {MEMBER(Traversal, plan.ledge.depth), FIELD_FLOAT},
    {MEMBER(Traversal, plan.ledge.beyond), FIELD_INT, .count = BEYOND_DROP + 1},
    {MEMBER(Traversal, plan.kind), FIELD_INT, .count = AMBLE_TRAVERSAL_HURDLE + 1},
    {MEMBER(Traversal, plan.refusal), FIELD_INT, .count = AMBLE_REFUSAL_LEDGE_LOST + 1},
    {MEMBER(Traversal, plan.clip.clip), FIELD_CLIP},
    {MEMBER(Traversal, plan.clip.windows), FIELD_FLOAT},
    {MEMBER(Traversal, plan.rule_clips), FIELD_INT},
    {MEMBER(Traversal, plan.start_time), FIELD_FLOAT},
    {MEMBER(Traversal, plan.rate), FIELD_FLOAT, .high = LARGEST_SAVED_FLOAT},
    {MEMBER(Traversal, plan.run_up), FIELD_FLOAT},
    {MEMBER(Traversal, plan.start.position), FIELD_FLOAT},
    {MEMBER(Traversal, plan.start.yaw), FIELD_FLOAT},
    {MEMBER(Traversal, plan.momentum), FIELD_FLOAT},
    {MEMBER(Traversal, plan.end), FIELD_FLOAT},
    {MEMBER(Traversal, plan.ends_on_ground), FIELD_INT, .count = 2},
    {MEMBER(Traversal, plan.start_delay), FIELD_FLOAT},
    {MEMBER(Traversal, plan.is_items_own), FIELD_INT, .count = 2},
    {MEMBER(Traversal, base), FIELD_STRUCT, BODY_RELATIVE_FIELDS},
    {MEMBER(Traversal, run_up_stick), FIELD_FLOAT, .low = -2, .high = 2},
    {MEMBER(Traversal, run_up_left), FIELD_FLOAT},
    {MEMBER(Traversal, is_climbing), FIELD_INT},
    {MEMBER(Traversal, unused), FIELD_UNUSED},
    {0},
};

/// The plan is in ledge space, so with its times moved it serves a clip that has changed. With no clip, a
/// capsule that has left the ground goes to where it would have ended, which was found to have room.
static bool refit(const ModuleData *module, const ActionRefit *refit)
{
    Traversal *traversal = module->gameplay;
    TraversalPlan *plan = &traversal->plan;
    if (refit->action->clip == NO_CLIP) {
        const bool has_left = plan->kind == AMBLE_TRAVERSAL_CATCH ||
                              refit->action->time >= plan->clip.windows[LEDGE_FLIGHT].from;
        if (refit->action->drives && has_left)
            mover_teleport(refit->mover, ledge_to_world(&plan->ledge, plan->end), refit->mover->yaw);
        if (refit->action->drives)
            refit->mover->velocity = VEC3_ZERO;
        *traversal = (Traversal){0};
        return false;
    }
    plan->start_time = refit->retime(refit, plan->start_time);
    for (Window *window = plan->clip.windows; window < plan->clip.windows + LEDGE_WINDOWS; window++)
        *window = (Window){refit->retime(refit, window->from), refit->retime(refit, window->to)};
    // The bits go by the order of the pack's traversal clips.
    const LedgeClips *clips = module->setup;
    uint32_t own = 0;
    for (int i = 0; i < clips->clip_count; i++)
        own |= (uint32_t)(clips->clips[i].clip == plan->clip.clip) << i;
    plan->rule_clips = plan->rule_clips & own ? plan->rule_clips : own;
    return true;
}

static bool check_settings(const void *settings, const void *setup)
{
    const TraversalRules *rules = &((const TraversalSettings *)settings)->rules;
    const LedgeClips *clip_table = setup;
    bool valid = rules->count <= MAX_TRAVERSAL_RULES;
    for (const TraversalRule *rule = rules->list; rule < rules->list + MAX_TRAVERSAL_RULES; rule++)
        valid &= rule->kind <= AMBLE_TRAVERSAL_HURDLE && (uint64_t)rule->clips >> clip_table->clip_count == 0;
    return valid;
}

static void keep_local(void *gameplay, bool is_owner, const LocalState *local)
{
    Traversal *traversal = gameplay;
    if (traversal->run_up_left == 0)
        KEEP_LOCAL(local, traversal->run_up_stick);
    if (!is_owner)
        KEEP_LOCAL(local, traversal->base);
    if (!is_owner && !traversal->is_climbing && traversal->run_up_left == 0)
        KEEP_LOCAL(local, traversal->plan);
}

static bool reload_state(const ModuleData *module, const Reload *reload)
{
    LedgeHandIk *hands = ((TraversalIk *)module->cosmetic)->hands;
    for (Side side = SIDE_LEFT; side < SIDE_COUNT && reload->action_clip != NO_CLIP; side++) {
        Window *window = &hands[side].window;
        *window = (Window){reload->time(reload->transfer, reload->action_clip, window->from),
                           reload->time(reload->transfer, reload->action_clip, window->to)};
    }
    return true;
}

const Action TRAVERSAL_ACTION = {
    .module = {.name = "traverse",
               .kind = MODULE_ACTION,
               .settings = SETTINGS,
               .settings_size = sizeof(TraversalSettings),
               .setup_size = sizeof(LedgeClips),
               .gameplay_size = sizeof(Traversal),
               .reload = reload_state,
               .cosmetic_size = sizeof(TraversalIk),
               .create = create,
               .hooks = {[PHASE_POST_UPDATE] = draw, [PHASE_CONTACTS] = traversal_fit_to_ledge},
               .teleport = teleport,
               .keep_local = keep_local,
               .reset = reset,
               .fields = FIELDS,
               .check_settings = check_settings},
    .before_move = before_move,
    .move = move,
    .choose_clip = traversal_choose_clip,
    .hand_use = traversal_hand_use,
    .refit = refit,
};
