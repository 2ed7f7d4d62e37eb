// Starting a traversal, and moving the capsule along its route.
#include "body/traversal.h"

#include "body/draw.h"
#include "math/spring.h"

#define FIELD(name) offsetof(TraversalSettings, name)

const Setting traversal_setting_table[] = {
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
    {0},
};

static const float BLEND_IN = 0.2f;
static const float BLEND_OUT = 0.3f;
static const float LONGEST_RUN_UP = 1.5f;   ///< Seconds.
static const float SLOWEST_TAIL_CUT = 0.6f; ///< m/s. A body that goes faster needs the controller to stop it.
static const float HESITATION_HALF_LIFE = 0.17f;
static const float VELOCITY_TIME = 1.0f / 30;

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

static void begin(Traversal *traversal, const Tick *tick, Action *action)
{
    const TraversalPlan *plan = &traversal->plan;
    traversal->run_up_left = 0;
    traversal->mooring =
        body_relative_make(tick->collision, plan->ledge.body, plan->ledge.edge, plan->ledge.yaw);
    action_begin(action, AMBLE_MODE_TRAVERSE,
                 (Montage){{plan->shown_clip, plan->start_time},
                           plan->rate,
                           BLEND_IN + plan->start_delay,
                           BLEND_OUT,
                           .root_motion = true});
}

void traversal_try(Traversal *traversal, const TraversalContext *context, Action *action, MoverIntent *intent)
{
    const Tick *tick = context->tick;
    const bool pressed = intent->jump && !tick->mover->jump_was_down;
    const bool running_up = traversal->run_up_left > 0;
    const bool reaching =
        !tick_is_grounded(tick) && context->settings->automatic_catch != 0 && vec3_length(intent->stick) > 0;
    if (!pressed && !running_up && !reaching)
        return;
    const Vec3 stick = running_up ? traversal->run_up_stick : intent->stick;
    const TraversalPlan plan = traversal_make_plan(context, stick);
    traversal->run_up_left = plan.refusal ? 0 : maximum(traversal->run_up_left - tick->dt, 0);
    if (!plan.refusal || pressed || running_up)
        traversal->plan = plan;
    if (plan.refusal)
        return;
    if (plan.run_up == 0 || (running_up && traversal->run_up_left == 0)) {
        begin(traversal, tick, action);
        return;
    }
    if (!running_up) {
        traversal->run_up_left = LONGEST_RUN_UP;
        traversal->run_up_stick = vec3_direction(stick, vec3_from_yaw(tick->mover->yaw));
    }
    intent->stick = traversal->run_up_stick;
    intent->jump = false;
}

/// Whether the middle of the body meets anything but the obstacle, as when a lift carries it into a ceiling.
static bool is_obstructed(const Ledge *ledge, const Tick *tick, Point to)
{
    const Point middle = point_add(tick->mover->position, vec3(0, tick->mover_settings->height / 2, 0));
    Hit hit;
    return ledge->body != 0 &&
           collision_sweep(tick->collision, capsule_sphere(middle, tick->mover_settings->radius / 2),
                           point_sub(to, tick->mover->position), &hit) &&
           hit.body != ledge->body;
}

/// Puts the capsule on the route, as a host's mover would.
static void place_capsule(const TraversalPlan *plan, const Tick *tick, float time, Vec3 drift, Mover *mover)
{
    const amble_pack *pack = tick->rig->pack;
    const Ledge *ledge = &plan->ledge;
    const Window flight = plan->clip.windows[LEDGE_FLIGHT];
    const bool arrived =
        plan->ends_on_ground && time >= minimum(flight.to, plan->clip.windows[LEDGE_RELEASE].from);
    const bool grounded = arrived || (time < flight.from && plan->kind != AMBLE_TRAVERSAL_CATCH);
    const Root place = plan_place(plan, pack, time);
    const Root earlier = plan_place(plan, pack, maximum(time - VELOCITY_TIME, plan->start_time));
    const Vec3 own = vec3_scale(vec3_sub(place.position, earlier.position),
                                plan->rate / clamp(time - plan->start_time, 1e-4f, VELOCITY_TIME));
    amble_motion motion = {
        .mode = grounded ? AMBLE_MODE_GROUND : AMBLE_MODE_AIR,
        .yaw = wrap_angle(ledge->yaw + place.yaw),
        .ground_body = !arrived                               ? mover->ground.body
                       : plan->kind == AMBLE_TRAVERSAL_HURDLE ? 0
                                                              : ledge->body,
    };
    point_store(motion.position, ledge_to_world(ledge, place.position));
    vec3_store(motion.velocity, vec3_add_scaled(vec3_turn(own, ledge->yaw), drift, !grounded));
    const MoverIntent hands_off = {.jump = tick->intent->move.jump};
    mover_follow(mover, tick->mover_settings, tick->collision, &hands_off, &motion, tick->dt);
    mover->report = (MoverReport){.carry = mover->report.carry};
}

/// The mover has what is left of the tick, so that a run does not falter.
static void release(const Tick *tick, float time_left, Action *action, Mover *mover)
{
    const Carry carry = mover->report.carry;
    mover_step(mover, tick->mover_settings, tick->collision, &tick->intent->move, time_left);
    mover->report.carry = carry;
    action_release(action);
    if (tick_speed(tick) > SLOWEST_TAIL_CUT)
        action_end(action);
}

bool traversal_move(Traversal *traversal, const Tick *tick, Action *action, Mover *mover)
{
    TraversalPlan *plan = &traversal->plan;
    Ledge *ledge = &plan->ledge;
    const amble_pack *pack = tick->rig->pack;
    const Window flight = plan->clip.windows[LEDGE_FLIGHT];
    const float release_time = plan->clip.windows[LEDGE_RELEASE].from;
    const Point last_edge = ledge->edge;
    const float lost = plan->start_delay * (1 - decay(HESITATION_HALF_LIFE, tick->dt));
    plan->start_delay -= lost;
    action->rate = plan->rate * (tick->dt > 0 ? 1 - lost / tick->dt : 1);
    const float wanted = action->time + action->rate * tick->dt;
    const float time = minimum(wanted, release_time);
    if (!body_relative_to_world(&traversal->mooring, tick->collision, &ledge->edge, &ledge->yaw) ||
        !ledge_is_there(ledge, tick->collision) ||
        is_obstructed(ledge, tick, ledge_to_world(ledge, plan_place(plan, pack, time).position))) {
        plan->refusal = AMBLE_REFUSAL_LEDGE_LOST;
        action_end(action);
        return false;
    }
    action_advance(action, pack, tick->dt);
    action->off_feet = time >= flight.from && time < flight.to;
    const Vec3 drift = vec3_scale(point_sub(ledge->edge, last_edge), tick->dt > 0 ? 1 / tick->dt : 0);
    place_capsule(plan, tick, time, drift, mover);
    if (wanted >= release_time)
        release(tick, (wanted - release_time) / action->rate, action, mover);
    return true;
}

void traversal_draw(const Traversal *traversal, const Tick *tick)
{
    enum {
        SEGMENTS = 24
    };
    const TraversalPlan *plan = &traversal->plan;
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
            lerp(plan->start_time, plan->clip.windows[LEDGE_RELEASE].from, (float)i / SEGMENTS);
        const Vec3 place = plan_place(plan, tick->rig->pack, time).position;
        const Vec3 next = vec3_add(edge, vec3_turn(place, ledge->yaw));
        draw_line(tick, AMBLE_VIEW_TRAVERSAL, last, next, COLOR_YELLOW);
        last = next;
    }
    if (!plan->refusal)
        draw_ring(tick, AMBLE_VIEW_TRAVERSAL, last, tick->mover_settings->radius, COLOR_GREEN);
}
