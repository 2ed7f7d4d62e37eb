// A fall with no physics: the body flails in the air, and on the ground sinks down where there is room to
// lie.
#include "actions/ragdoll/capsule.h"

#include "actions/ragdoll/lying_room.h"
#include "math/spring.h"

/// The fallback plays a get-up backward, speeding up to this rate.
static const float FALLBACK_RATE = 2.6f;
static const float FALLBACK_RAMP_TIME = 0.3f; ///< Seconds.

// It is steered to where there is room: for so many seconds, with this half-life, and no faster than this in
// m/s.
static const float STEERING_TIME = 1.2f;
static const float STEERING_HALF_LIFE = 0.09f;
static const float FASTEST_STEERING = 2.5f;

/// Where the slide and the rest of the clip would leave the root, in character space.
static Root predict_rest(const RagdollContext *context)
{
    const Tick *tick = context->tick;
    const amble_pack *pack = tick->rig->pack;
    const Vec3 slide = context->ragdoll->slide;
    const Root left = clip_root_step(pack, &pack->clips[context->action->clip], context->action->time, 0);
    return (Root){vec3_add_scaled(vec3_turn(vec3_flat(left.position), tick->mover->yaw), slide,
                                  vec3_length(slide) / (2 * SLIDING_BRAKE)),
                  tick->mover->yaw + left.yaw};
}

static void seek_room(const RagdollContext *context)
{
    Ragdoll *ragdoll = context->ragdoll;
    const Tick *tick = context->tick;
    Root rest = predict_rest(context);
    Hit wall;
    const Capsule waist = capsule_sphere(
        point_raise(tick->mover->position, tick->mover_settings->step_height + tick->mover_settings->radius),
        tick->mover_settings->radius);
    if (collision_sweep(tick->collision, waist, rest.position, &wall))
        rest.position = vec3_limit(rest.position, wall.distance);
    ragdoll->lowest_time = 0;
    ragdoll->steering_left = 0;
    if (vec3_length(ragdoll->slide) > STILL_SPEED && !lying_has_ground(tick, rest.position))
        return; // It may yet slide off.
    ragdoll->has_sought_room = true;
    if (!lying_find_room(tick, getup_of(context), &rest)) {
        ragdoll->lowest_time = lying_slump_time(tick, getup_of(context));
        return;
    }
    ragdoll->rest = body_relative_make(tick->collision, tick->mover->ground.body,
                                       point_add(tick->mover->position, rest.position), rest.yaw);
    ragdoll->steering_left = STEERING_TIME;
}

/// What to add to the root's step, in its own frame, for the body to come to rest where there is room.
static Root steer_to_room(const RagdollContext *context)
{
    Ragdoll *ragdoll = context->ragdoll;
    const Tick *tick = context->tick;
    const Mover *mover = tick->mover;
    Point position;
    float yaw;
    ragdoll->steering_left = maximum(ragdoll->steering_left - tick->dt, 0);
    if (ragdoll->steering_left == 0 ||
        !body_relative_to_world(&ragdoll->rest, tick->collision, &position, &yaw))
        return (Root){0};
    const Root rest = predict_rest(context);
    const BaseMotion carry =
        near_body_motion(&mover->bodies, tick->collision, mover->ground.body, mover->position);
    const Vec3 error =
        vec3_sub(point_sub(position, mover->position), vec3_add(rest.position, carry.displacement));
    const float fraction = 1 - decay(STEERING_HALF_LIFE, tick->dt);
    const float most = tick->dt * ramp(ragdoll->limp_for, 0, FALLBACK_RAMP_TIME / 2);
    return (Root){
        vec3_limit(vec3_scale(vec3_turn(vec3_flat(error), -mover->yaw), fraction), FASTEST_STEERING * most),
        move_toward(0, fraction * wrap_angle(yaw - rest.yaw - carry.yaw), TURNING_SPEED * most)};
}

/// Plays the get-up backward, or forward if it has been put where there is no room to lie.
static Root sink_down(const RagdollContext *context)
{
    Ragdoll *ragdoll = context->ragdoll;
    ActionState *action = context->action;
    const Tick *tick = context->tick;
    if (!ragdoll->has_sought_room)
        seek_room(context);
    const Root steering = steer_to_room(context);
    const float rate = FALLBACK_RATE * ramp(ragdoll->limp_for, 0, FALLBACK_RAMP_TIME);
    action->rate = clamp((ragdoll->lowest_time - action->time) / tick->dt, -rate, rate);
    const Root step = action_advance(action, tick->rig->pack, tick->dt);
    ragdoll->getup_time = maximum(action->time, 0);
    return (Root){vec3_add(step.position, steering.position), step.yaw + steering.yaw};
}

void ragdoll_fall_back(const RagdollContext *context, Mover *mover)
{
    Ragdoll *ragdoll = context->ragdoll;
    ActionState *action = context->action;
    const Tick *tick = context->tick;
    const int clip = tick_is_grounded(tick) ? getup_of(context)->clip : context->setup->clips.flail;
    const bool was_limp = ragdoll->state == RAGDOLL_PENDING;
    if (was_limp || clip != action->clip)
        ragdoll_play(context, AMBLE_MODE_RAGDOLL, (Player){clip, ragdoll->getup_time},
                     was_limp ? CUT_TIME : CLIP_BLEND);
    ragdoll->state = RAGDOLL_FALLBACK;
    const bool sinks = tick_is_grounded(tick) && clip != NO_CLIP;
    ragdoll->has_sought_room &= sinks;
    ragdoll_slide(context, mover,
                  sinks ? sink_down(context) : action_advance(action, tick->rig->pack, tick->dt));
}
