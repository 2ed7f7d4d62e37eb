// Planning a step. The foothold is the clip's own, moved by balance, then onto ground that can bear the foot.
#include "modifiers/feet/feet.h"

#include "module/draw.h"

static const float SAMPLE_SPACING = 0.1f; ///< Metres between probes along a swing. Less than any tread.
static const float STEEPEST_SWING = 2.5f; ///< Rise over run. A steeper swing would whip the knee.

/// How far the predicted landing may stray from the plan before a new one is made: about half of a foot.
static float replan_distance(const Leg *leg)
{
    return 2 * leg->metrics->overhang;
}

/// Moves a position toward the body, which has ground under it, until it has too.
static Vec3 back_from_brink(const Leg *leg, Vec3 position)
{
    const Tick *tick = leg->tick;
    const GroundProbe under_body = ground_probe(tick, tick->locomotion->terrain.brink);
    if (!under_body.found)
        return position;
    const Vec3 out = vec3_flat(vec3_sub(position, under_body.point));
    const float distance = vec3_length(out) * ground_find_edge(tick, &under_body, position).before;
    return vec3_add(under_body.point, vec3_limit(out, maximum(distance - leg->metrics->overhang, 0)));
}

/// Probes at both ends of a foot that is longer by a margin. With no edge between, gives the ankle's ground.
static bool probe_ends(const Leg *leg, Vec3 ankle, float margin, GroundProbe ends[2], GroundProbe *under)
{
    const Vec3 forward = foot_forward(leg->animated);
    const float behind = leg->metrics->overhang + margin;
    const float ahead = behind + leg->metrics->ball.z;
    ends[0] = ground_probe(leg->tick, vec3_add_scaled(ankle, forward, -behind));
    ends[1] = ground_probe(leg->tick, vec3_add_scaled(ankle, forward, ahead));
    *under = ends[0];
    under->point = vec3_lerp(ends[0].point, ends[1].point, behind / (behind + ahead));
    under->normal = vec3_direction(vec3_add(ends[0].normal, ends[1].normal), VEC3_UP);
    return ground_is_even(leg->tick, &ends[0], &ends[1]);
}

/// The ground under the nearest place to stand, with the ball borne and neither heel nor toes in a riser.
static GroundProbe find_foothold(const Leg *leg, Vec3 ankle)
{
    GroundProbe ends[2];
    GroundProbe under;
    bool is_even = probe_ends(leg, ankle, 0, ends, &under);
    if (is_even && !under.found) {
        const Vec3 back = back_from_brink(leg, ankle);
        if (vec3_length(vec3_flat(vec3_sub(back, ankle))) > leg->settings->max_lock_offset * leg->size)
            return under;
        ankle = back;
        is_even = probe_ends(leg, ankle, 0, ends, &under);
    }
    if (is_even)
        return under;
    // Going up, the heel may overhang; going down, the toes may. Distances are from the ankle.
    const float overhang = leg->metrics->overhang;
    const float ball = leg->metrics->ball.z;
    const GroundEdge edge = ground_find_edge(leg->tick, &ends[0], ends[1].point);
    const bool rises = !ends[0].found || (ends[1].found && ends[1].point.y > ends[0].point.y);
    const float back =
        minimum(lerp(-overhang, ball + overhang, edge.before) - ball - overhang / (rises ? 1 : 2), 0);
    const float on =
        maximum(lerp(-overhang, ball + overhang, edge.after) - (rises ? ball - overhang / 2 : -overhang), 0);
    const bool goes_on = ends[1].found && (on < -back || !ends[0].found);
    under = ends[goes_on];
    const Vec3 found = vec3_add_scaled(ankle, foot_forward(leg->animated), goes_on ? on : back);
    under.point = vec3(found.x, plane_height(under.point, under.normal, found), found.z);
    return under;
}

/// The ground under the other ankle, where it stands or is about to.
static Vec3 other_foothold(const Leg *leg)
{
    const Foot *other = leg->other->foot;
    if (other->swing.is_planned)
        return other->swing.point;
    return vec3_add_scaled(other->ground_point, foot_forward(leg->other->animated), -leg->metrics->ball.z);
}

/// On stairs, how far to move a foothold along the way so that it is the counted treads past the other's.
static float counted_lead(const Leg *leg, Vec3 wanted, Vec3 heading)
{
    const Stairs *stairs = &leg->tick->locomotion->terrain.stairs;
    const float step = stairs->count * stairs->tread;
    const float lead = step - vec3_dot(vec3_sub(wanted, other_foothold(leg)), heading);
    const bool is_near = fabsf(lead) < minimum(step, leg->to_go / 2) + stairs->tread / 2;
    return step > 0 && leg->foot->swing.counts && is_near ? lead : 0;
}

static Vec3 landing_ball(const Leg *leg)
{
    const Swing *swing = &leg->foot->swing;
    Vec3 ball = vec3_add_scaled(swing->point, foot_forward(leg->animated), leg->metrics->ball.z);
    ball.y = plane_height(swing->point, swing->normal, ball);
    return ball;
}

/// Raises the swing's curve over the ground on its way, for as long as any of the foot is above each sample.
static void plan_curve(const Leg *leg, bool is_even)
{
    Swing *swing = &leg->foot->swing;
    const Tick *tick = leg->tick;
    const Vec3 way = vec3_sub(landing_ball(leg), swing->from);
    const float length = vec3_length(vec3_flat(way));
    const float spacing = SAMPLE_SPACING * leg->size;
    const float pointing = vec3_dot(foot_forward(leg->animated), way) / maximum(length, spacing);
    const float early = leg->settings->look_ahead * vec3_length(tick->locomotion->root.velocity);
    const float overhang = leg->metrics->overhang;
    const float reaches[] = {-overhang - maximum(early, spacing) -
                                 leg->metrics->ball.z * maximum(-pointing, 0),
                             overhang + spacing / 2 + leg->metrics->ball.z * maximum(pointing, 0)};
    // A swing is seldom over three legs long. On even ground one sample shows the crest of a hill.
    const int count = (int)minimum(length / spacing, is_even ? 2 : 3 * leg->metrics->length / spacing);
    swing->top = swing->rise = swing->fall = 0;
    for (int i = 1; i < count; i++) {
        const GroundProbe probe =
            ground_probe(tick, vec3_add_scaled(swing->from, way, (float)i / (float)count));
        for (int end = 0; end < 2 && probe.found; end++) {
            const float along = clamp((float)i / (float)count + reaches[end] / length, 0, 1);
            const Vec3 line = vec3_add_scaled(swing->from, way, along);
            const float lift = plane_height(probe.point, probe.normal, line) - line.y;
            const float least_run = fabsf(lift) / (STEEPEST_SWING * length) + FLT_EPSILON;
            swing->top = maximum(swing->top, lift);
            swing->rise = maximum(swing->rise, lift / maximum(along, least_run));
            swing->fall = maximum(swing->fall, lift / maximum(1 - along, least_run));
        }
    }
}

float swing_height(const Leg *leg, Vec3 ball, float *lift)
{
    const Swing *swing = &leg->foot->swing;
    const Vec3 to = landing_ball(leg);
    const Vec3 way = vec3_flat(vec3_sub(to, swing->from));
    const float shortest = SAMPLE_SPACING * leg->size;
    const float along = clamp(
        vec3_dot(vec3_sub(ball, swing->from), way) / maximum(vec3_dot(way, way), square(shortest)), 0, 1);
    *lift = minimum(swing->top, minimum(swing->rise * along, swing->fall * (1 - along)));
    const Vec3 line = vec3_lerp(swing->from, to, along);
    return plane_height(line, leg->foot->normal, ball);
}

static void plan_swing(const Leg *leg, Vec3 wanted, Vec3 heading)
{
    Foot *foot = leg->foot;
    Swing *swing = &foot->swing;
    Terrain *terrain = &leg->tick->locomotion->terrain;
    if (!swing->is_planned) // Counting begins once the other foot is on another tread.
        swing->counts = fabsf(other_foothold(leg).y - foot->ground_point.y) > fabsf(terrain->stairs.rise) / 2;
    const float lead = counted_lead(leg, wanted, heading);
    GroundProbe ends[2];
    GroundProbe under;
    swing->is_open = lead == 0 && probe_ends(leg, wanted, replan_distance(leg), ends, &under) && under.found;
    if (!swing->is_open)
        under = find_foothold(leg, vec3_add_scaled(wanted, heading, lead));
    terrain->stairs.lead = lead;
    swing->asked = wanted;
    swing->point = under.point;
    swing->normal = under.normal;
    foot->ground_point.y += foot->gap;
    foot->gap = 0;
    swing->from = foot->ground_point;
    swing->is_planned = true;
    const GroundProbe start = {swing->from, foot->normal, .found = true};
    plan_curve(leg, !terrain->is_uneven && ground_is_even(leg->tick, &start, &under));
}

/// How far an offset has taken a stance past the widest.
static float excess_stance(Vec3 stance, Vec3 offset, float widest)
{
    return maximum(vec3_length(stance) - maximum(widest, vec3_distance(stance, offset)), 0);
}

// It must be in reach as it lands, and with what its heel can add, until the body has had time to push off.
Vec3 foot_within_reach(const Leg *leg, Vec3 offset)
{
    const float widest = WIDEST_STANCE * leg->metrics->length;
    const Vec3 landing = foot_stance(leg, offset);
    const Vec3 leaving = vec3_add_scaled(landing, leg->tick->locomotion->root.velocity, -2 * PLANT_TIME);
    const float excess = maximum(excess_stance(landing, offset, widest),
                                 excess_stance(leaving, offset, widest + 2 * leg->metrics->overhang));
    return vec3_limit(offset, maximum(vec3_length(offset) - excess, 0));
}

/// How far a foothold that balance has moved must go to the side, to be beside the other foot and not on it.
static Vec3 clear_of_other_foot(const Leg *leg, Vec3 foothold)
{
    const float distance = vec3_length(vec3_flat(vec3_sub(foothold, other_foothold(leg))));
    const float gap = 2 * minimum(vec3_length(leg->tick->locomotion->balance.brace), shin_gap(leg));
    return vec3_scale(vec3_from_yaw(leg->hips_yaw + (leg->side == SIDE_LEFT ? PI : -PI) / 2),
                      maximum(gap - distance, 0));
}

void foothold_update(Leg *leg)
{
    Foot *foot = leg->foot;
    Swing *swing = &foot->swing;
    const Tick *tick = leg->tick;
    const Locomotion *locomotion = tick->locomotion;
    if (!leg->feet->started && tick_is_grounded(tick)) // It stands on its footholds from the first.
        foot->lock_offset.value = foot->shift = vec3_flat(
            vec3_sub(find_foothold(leg, vec3_flat(leg->animated.ankle)).point, leg->animated.ankle));
    if (foot->planted || !tick_is_grounded(tick)) {
        swing->is_planned = false;
        foot->shift = foot->planted ? foot->shift : VEC3_ZERO;
        // A body that lands on the move puts its feet out ahead, as it does in a stride.
        const Vec3 ahead =
            vec3_scale(locomotion->root.velocity, locomotion->balance.reach * leg->settings->look_ahead);
        const Vec3 standing = leg->lock > 0 ? foot->lock_offset.value : foot->shift;
        leg->foothold_offset = foot->planted ? standing : foot_within_reach(leg, ahead);
        return;
    }
    const float yaw = tick->edit->root.yaw + 2 * PLANT_TIME * locomotion->root.turn_rate;
    const Vec3 brace = balance_brace(&locomotion->balance, leg->side, leg->to_go, yaw, tick);
    // A shoved foot is put down ahead of the body, by what that will cover while it stands.
    Vec3 offset = foot_within_reach(leg, vec3_add_scaled(brace, leg->shove, leg->settings->step_time));
    const Vec3 heading = vec3_direction(locomotion->root.velocity, foot_forward(leg->animated));
    const Vec3 own = vec3_add_scaled(leg->animated.ankle, heading, leg->to_go);
    offset = vec3_add(offset, clear_of_other_foot(leg, vec3_add(own, offset)));
    Vec3 wanted = vec3_add(own, offset);
    wanted.y = locomotion->terrain.has_scan ? locomotion->terrain.scan.y : foot->ground_point.y;
    if (!swing->is_planned || !leg->feet->has_lock_points ||
        vec3_length(vec3_flat(vec3_sub(wanted, swing->asked))) > replan_distance(leg))
        plan_swing(leg, wanted, heading);
    if (swing->is_open)
        swing->point = vec3(wanted.x, plane_height(swing->point, swing->normal, wanted), wanted.z);
    foot->shift = vec3_flat(vec3_sub(swing->point, wanted));
    leg->foothold_offset = vec3_add(offset, foot->shift);
    draw_ring(tick, AMBLE_VIEW_FEET | AMBLE_VIEW_BALANCE, swing->point, leg->metrics->overhang, COLOR_YELLOW);
}
