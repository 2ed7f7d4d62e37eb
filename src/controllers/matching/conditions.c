// The conditions that choosers test, and the rule for interrupting a clip.
#include "controllers/matching/instance.h"

// Speeds are in m/s for a typical adult, and are scaled by the rig's size.
static const float STARTING_GAIN = 1; ///< Still to gain, or half of the wanted speed if that is less.
static const float SLOWEST_PIVOT = 0.3f;
static const float PIVOT_ANGLE = 45 * DEGREES;
static const float STRAFING_PIVOT_ANGLE = 30 * DEGREES;
static const float SPIN_ANGLE = 130 * DEGREES;
static const float SLOWEST_SPIN = 1.5f;
static const float SLOWEST_LEAP = 2; ///< A slower body that leaves a ledge falls, and plays no jump.
static const float TURNED_WITHIN = 15 * DEGREES; ///< A turn in place that has begun goes on to this.
static const float SHIFT_ANGLE = 12 * DEGREES;
static const float SHIFT_LOSS = 0.5f;     ///< Speed still to lose, from which the body is shifting.
static const float LAST_STEP_TIME = 0.5f; ///< Seconds ahead in which a turn clip's remaining yaw is measured.
static const float STILL_SPEED = 0.15f;
static const float LONGEST_SETTLING = 0.6f; ///< Seconds after the capsule stops by which the body is at rest.
static const float COVERING_WEIGHT = 0.98f; ///< A full-body montage hides the pose from this weight.
static const float TRAVERSED_TIME = 0.3f;   ///< Seconds.
static const float WIDEST_EXIT = 50 * DEGREES; ///< From the body to the stick, for a traversal exit.

void matching_update_timers(const MatchingContext *context)
{
    MatchingInstance *instance = context->instance;
    const Tick *tick = context->tick;
    const bool busy = context->now->speed > 0 || (instance->search.conditions & FACT_TURNING_IN_PLACE) ||
                      instance->was_landing;
    instance->time_stopped = busy ? 0 : minimum(instance->time_stopped + tick->dt, LONGEST_SETTLING);
    instance->was_landing = context->now->landing_left > 0;
    const bool covered = full_body_montage_weight(tick) >= COVERING_WEIGHT;
    instance->traversal_left =
        instance->covered && !covered ? TRAVERSED_TIME : maximum(instance->traversal_left - tick->dt, 0);
    instance->covered = covered;
}

static bool playing_has(const MatchingContext *context, uint32_t tag)
{
    const StackLayer *top = matching_top(context);
    return top && (database_rule(context->databases, top->database)->with_tags & tag);
}

/// The angle between a velocity and the stick, or 0 if the velocity is too slow to pivot from.
static float angle_to_stick(const Tick *tick, Vec3 velocity)
{
    if (!(vec3_length(velocity) > SLOWEST_PIVOT * tick->rig->metrics.size))
        return 0;
    return fabsf(wrap_angle(vec3_yaw(tick->mover->stick) - vec3_yaw(velocity)));
}

/// The body lags the capsule, so it may still have to start or pivot when the capsule has done so.
static uint32_t moving_conditions(const MatchingContext *context, bool strafing)
{
    const Tick *tick = context->tick;
    const float size = tick->rig->metrics.size;
    const Vec3 body = tick->locomotion->root.velocity;
    const float wanted = context->now->wanted_speed;
    const float pivot_angle = strafing ? STRAFING_PIVOT_ANGLE : PIVOT_ANGLE;
    const float capsule_angle = angle_to_stick(tick, context->now->velocity);
    uint32_t conditions = FACT_MOVING;
    if (capsule_angle >= pivot_angle || angle_to_stick(tick, body) >= pivot_angle)
        conditions |= FACT_PIVOTING;
    if (capsule_angle >= SHIFT_ANGLE || context->now->speed - wanted >= SHIFT_LOSS * size)
        conditions |= FACT_SHIFTING;
    if (tick->action->just_ended > 0 && tick->action->mode == AMBLE_MODE_TRAVERSE &&
        fabsf(wrap_angle(vec3_yaw(tick->mover->stick) - visible_root(&tick->locomotion->root, tick).yaw)) <=
            WIDEST_EXIT)
        conditions |= FACT_AFTER_TRAVERSAL;
    if (playing_has(context, TAG_PIVOT)) // A pivot's second half looks like a start, or a spin.
        return conditions;
    if (wanted - minimum(context->now->speed, vec3_length(body)) >= minimum(STARTING_GAIN * size, wanted / 2))
        conditions |= FACT_STARTING;
    if (fabsf(tick->locomotion->root.yaw) >= SPIN_ANGLE && context->now->speed >= SLOWEST_SPIN * size)
        conditions |= FACT_SPINNING;
    return conditions;
}

static bool is_planted(const Locomotion *locomotion)
{
    return locomotion->attributes.curves[CURVE_CONTACT_LEFT] > 0.9f &&
           locomotion->attributes.curves[CURVE_CONTACT_RIGHT] > 0.9f;
}

bool matching_turn_is_done(const MatchingContext *context)
{
    if (!playing_has(context, TAG_TURN) || !is_planted(context->tick->locomotion))
        return false;
    const amble_pack *pack = context->databases->pack;
    const StackLayer *top = matching_top(context);
    const Clip *clip = matching_clip(context, top);
    const float time = top->player.time;
    const float yaw_left = clip_root_step(pack, clip, time, time + LAST_STEP_TIME).yaw;
    return !(clip_tags(pack, clip, (int)(time * clip->rate)) & TAG_TURN) && fabsf(yaw_left) < TURNED_WITHIN;
}

static uint32_t resting_conditions(const MatchingContext *context)
{
    const MatchingInstance *instance = context->instance;
    const Locomotion *locomotion = context->tick->locomotion;
    if (context->now->speed > 0)
        return 0;
    const bool planted = is_planted(locomotion);
    const bool still =
        planted && vec3_length(locomotion->root.velocity) < STILL_SPEED * context->tick->rig->metrics.size;
    const bool was_turning = instance->search.conditions & FACT_TURNING_IN_PLACE;
    const bool keeps_turning = was_turning && !matching_turn_is_done(context);
    const float turn_angle = keeps_turning
                                 ? TURNED_WITHIN
                                 : turn_in_place_angle(context->now, context->settings->turn_in_place_angle);
    const bool may_turn = keeps_turning || !tick_forbids(context->tick, CURVE_MASK_TURN);
    if ((may_turn && fabsf(locomotion->root.yaw) >= turn_angle) || (was_turning && !planted))
        return FACT_TURNING_IN_PLACE;
    const bool recovering = playing_has(context, TAG_LANDING);
    const bool settled =
        (instance->search.conditions & FACT_AT_REST) || instance->time_stopped >= LONGEST_SETTLING;
    return settled || !matching_top(context) || (still && !recovering) ? FACT_AT_REST : 0;
}

uint32_t matching_conditions(const MatchingContext *context)
{
    const Tick *tick = context->tick;
    const MatchingInstance *instance = context->instance;
    const uint32_t gait = tick->intent->move.gait;
    const bool strafing = tick->intent->facing != AMBLE_FACING_MOVEMENT;
    uint32_t conditions = tick->intent->facts | (strafing ? FACT_STRAFING : 0);
    conditions |= context->now->crouched ? FACT_CROUCHED : 0;
    conditions |= gait == AMBLE_GAIT_WALK ? FACT_WALKING : gait == AMBLE_GAIT_SPRINT ? FACT_SPRINTING : 0;
    conditions |= instance->traversal_left > 0 || tick->action->just_ended > 0 ? FACT_JUST_TRAVERSED : 0;
    if (context->now->landing_left > 0)
        conditions |= context->now->landing_speed >= context->settings->heavy_landing_speed
                          ? FACT_LANDED_HEAVY
                          : FACT_LANDED_LIGHT;
    const bool moving = context->now->has_input;
    // The first search in the air may find the late part of a leap, which suits a run off a ledge.
    const bool runs = context->now->speed > SLOWEST_LEAP * tick->rig->metrics.size;
    const bool falling = (instance->search.conditions & FACT_IN_AIR || !runs) &&
                         tick->mover->velocity.y < tick->mover_settings->jump_speed / 2;
    if (!tick_is_grounded(tick))
        return conditions | FACT_IN_AIR | (moving ? FACT_MOVING : 0) | (falling ? FACT_FALLING : 0);
    return conditions | (moving ? moving_conditions(context, strafing) : resting_conditions(context));
}

// Nothing but touching down interrupts a flight, and a change of gait never cuts a stop short.
uint32_t interrupt_for(uint32_t before, uint32_t now)
{
    const uint32_t began = now & ~before;
    uint32_t watched = FACT_IN_AIR;
    if (began & FACT_JUST_TRAVERSED)
        return AMBLE_INTERRUPT_ALWAYS;
    if (!(now & FACT_IN_AIR)) {
        watched |= GAME_BITS | FACT_MOVING | FACT_CROUCHED | FACT_AT_REST | FACT_TURNING_IN_PLACE;
        watched |= now & FACT_MOVING ? FACT_WALKING | FACT_SPRINTING : 0;
    }
    return (before ^ now) & watched ? AMBLE_INTERRUPT_ON_DATABASE_CHANGE : AMBLE_INTERRUPT_NEVER;
}
