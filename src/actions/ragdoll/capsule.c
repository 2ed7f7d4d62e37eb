#include "actions/ragdoll/capsule.h"

#include "mover/sweeper.h"

/// The least time in or out of the ragdoll, in seconds. Two changes within one frame would pop.
static const float MIN_STATE_TIME = 0.03f;

/// The ground is under the body if it is within this many times the hips' standing height.
static const float GROUND_REACH = 1.15f;
static const float SINK_SPEED = 2;      ///< m/s at which the capsule sinks under hips that leave the ground.
static const float LONGEST_STUN = 10;   ///< Seconds, for a body that never comes to rest.
static const float IMPACT_TIME = 0.05f; ///< Seconds before a hard landing at which it goes limp.

static const float ROOM_REACH =
    1.5f; ///< How far the capsule may move to get up, in a typical adult's metres.

// A body is crushed when something comes within the first fraction of the pelvis's radius, until it is
// outside the second.
static const float CRUSHED_FRACTION = 0.6f;
static const float FREED_FRACTION = 0.75f;

/// A get-up under a low ceiling ends when the head is at this fraction of the crouched capsule's height.
static const float CROUCHED_HEAD = 0.75f;

/// Going limp just before the impact lets the bodies meet the ground at the speed of the fall.
static bool is_about_to_land_hard(const RagdollContext *context)
{
    const Tick *tick = context->tick;
    const Mover *mover = tick->mover;
    const float limit = context->settings->landing_speed;
    if (limit == 0 || tick_is_grounded(tick) || -mover->velocity.y < limit)
        return false;
    const Vec3 ahead = vec3_scale(mover->velocity, 2 * tick->dt + IMPACT_TIME);
    Hit hit;
    return collision_sweep(tick->collision, mover_capsule(mover, tick->mover_settings), ahead, &hit) &&
           mover_can_walk_on(tick->mover_settings, hit.normal);
}

static void go_limp(const RagdollContext *context, bool was_getting_up, bool stunned)
{
    Ragdoll *ragdoll = context->ragdoll;
    ragdoll->lying_side = was_getting_up ? ragdoll->lying_side : LYING_FACE_DOWN;
    ragdoll->item = was_getting_up ? ragdoll->item : (uint32_t)tick_item(context->tick);
    ragdoll->getup_time = was_getting_up ? context->action->time : getup_of(context)->release_time;
    ragdoll->state = RAGDOLL_PENDING;
    ragdoll->limp_for = 0;
    ragdoll->still_for = 0;
    ragdoll->time_since_physics = 0;
    ragdoll->flail_strength = ragdoll->flail_phase = 0;
    ragdoll->hips_height = context->tick->rig->metrics.hips_height;
    ragdoll->lowest_time = ragdoll->steering_left = 0;
    ragdoll->rest = (BodyRelativeTransform){0};
    ragdoll->slide = VEC3_ZERO;
    ragdoll->was_written = false;
    ragdoll->stunned = stunned;
    ragdoll->has_sought_room = false;
}

void ragdoll_play(const RagdollContext *context, uint32_t mode, Player player, float blend_in)
{
    const float rate = mode == AMBLE_MODE_GETUP ? context->settings->getup_rate : 1;
    action_play(context->action, mode,
                (ActionClip){.player = player, .rate = rate, .blend_in = blend_in, .blend_out = CLIP_BLEND});
}

/// A body that a montage has laid down goes on from there. The montages give no more notifies, but keep the
/// pose until the bodies have it.
static void leave_montages(const RagdollContext *context, Montages *montages)
{
    Ragdoll *ragdoll = context->ragdoll;
    const Tick *tick = context->tick;
    const Playhead *playhead = &montages->slots[AMBLE_SLOT_FULL_BODY].playhead;
    ragdoll->was_down =
        slot_is_active(&montages->slots[AMBLE_SLOT_FULL_BODY]) && montages->root_motion.covers_body &&
        tick->pose_pool &&
        getup_match_frame(context->setup->clips.getups[ragdoll->item], tick->rig, playhead->clip,
                          playhead->time, tick->pose_pool, &ragdoll->lying_side, &ragdoll->getup_time);
    montages_stop_all(montages, INFINITY);
}

static void take_over(const ActionContext *action)
{
    Ragdoll *ragdoll = action->module.gameplay;
    const RagdollSetup *setup = action->module.setup;
    ragdoll->slide = vec3_flat(action->mover->velocity);
    action_begin(action, AMBLE_MODE_RAGDOLL,
                 (ActionClip){.player = {setup->clips.flail, 0}, .rate = 1, .blend_out = CLIP_BLEND});
}

void ragdoll_slide(const RagdollContext *context, Mover *mover, Root step)
{
    const Tick *tick = context->tick;
    Vec3 *left = &context->ragdoll->slide;
    const Vec3 before = tick_is_grounded(tick) ? *left : vec3_flat(mover->velocity);
    *left = vec3_limit(before, maximum(vec3_length(before) - SLIDING_BRAKE * tick->dt, 0));
    const Vec3 step_offset = vec3_turn(vec3_flat(step.position), mover->yaw);
    MoverIntent intent = mover_busy_intent(&tick->intent->move);
    intent.driven = true;
    intent.driven_velocity = vec3_add_scaled(vec3_lerp(before, *left, 0.5f), step_offset, 1 / tick->dt);
    intent.stick = tick_is_grounded(tick) ? vec3_direction(intent.driven_velocity, VEC3_ZERO) : VEC3_ZERO;
    mover_step(mover, tick->mover_settings, tick->collision, &intent, tick->dt);
    mover->yaw = wrap_angle(mover->yaw + step.yaw);
}

// With physics

/// The capsule under the hips: on the ground if that is near.
static amble_motion motion_under_hips(const RagdollContext *context)
{
    Ragdoll *ragdoll = context->ragdoll;
    const Tick *tick = context->tick;
    const Point hips = ragdoll->bodies.pose.hips;
    const float standing = tick->rig->metrics.hips_height;
    const Capsule probe = capsule_sphere(hips, context->setup->asset->segments[0].radius / 2);
    Hit hit = {0};
    const bool grounded = collision_sweep(tick->collision, probe, vec3(0, -GROUND_REACH * standing, 0), &hit);
    ragdoll->hips_height = grounded ? (float)(hips.y - hit.point.y)
                                    : move_toward(ragdoll->hips_height, standing, SINK_SPEED * tick->dt);
    amble_motion motion = {.mode = grounded ? AMBLE_MODE_GROUND : AMBLE_MODE_AIR, .ground_body = hit.body};
    point_store(motion.position, point_add(hips, vec3(0, -ragdoll->hips_height, 0)));
    vec3_store(motion.velocity, bodies_mean_velocity(&ragdoll->bodies, context->setup->asset));
    return motion;
}

/// Whether the pelvis is squeezed between a moving body and something else. If so, it gives that body.
static bool is_crushed(const RagdollContext *context, uint32_t *body)
{
    const Tick *tick = context->tick;
    const Point hips = context->ragdoll->bodies.pose.hips;
    const float radius = context->setup->asset->segments[0].radius;
    const Capsule core =
        capsule_sphere(hips, radius * (tick->mover->crushed ? FREED_FRACTION : CRUSHED_FRACTION));
    Hit overlap;
    Hit opposite = {0};
    if (!collision_overlap(tick->collision, core, &overlap))
        return false;
    const bool is_held =
        collision_sweep(tick->collision, core, vec3_scale(overlap.normal, radius), &opposite);
    *body = overlap.body != 0 ? overlap.body : opposite.body;
    return tick->mover->crushed || (is_held && *body != 0);
}

/// Moves the capsule to where it fits within the body's reach, crouching if it must, and down onto the
/// ground. Returns false, and leaves it crouched under the hips, if there is no such place.
static bool find_room(const RagdollContext *context, amble_motion *motion)
{
    const Tick *tick = context->tick;
    const bool grounded = motion->mode == AMBLE_MODE_GROUND;
    const MoverIntent no_intent = {0};
    Mover probe;
    mover_reset(&probe, point_load(motion->position), motion->yaw);
    probe.crouched = grounded;
    const CapsuleSweeper sweeper = sweeper_make(&probe, tick->mover_settings, tick->collision, &no_intent);
    const float reach = ROOM_REACH * tick->rig->metrics.size;
    bool fits = sweeper_find_room(&sweeper, context->ragdoll->bodies.pose.hips, reach);
    if (!fits && !grounded) {
        probe.crouched = true;
        fits = sweeper_find_room(&sweeper, context->ragdoll->bodies.pose.hips, reach);
    }
    motion->crouched = true;
    if (!fits)
        return false;
    const bool stands = grounded && sweeper_snap(&sweeper, tick->mover_settings->step_height);
    motion->mode = stands ? AMBLE_MODE_GROUND : AMBLE_MODE_AIR;
    motion->ground_body = probe.ground.body;
    point_store(motion->position, probe.position);
    probe.crouched = false;
    Hit ceiling;
    motion->crouched = collision_overlap(tick->collision, sweeper_core(&sweeper, probe.position), &ceiling);
    return true;
}

/// Aligns the root so that the get-up's best-matching frame lies over the body. Returns that frame's time.
static float align_getup(const RagdollContext *context, GetUpFeatures features, amble_motion *motion)
{
    const GetUp *getup = getup_of(context);
    const int start = getup_best_start(getup, features);
    const GetUpFeatures *sample = &getup->samples[start];
    motion->yaw = wrap_angle(features.heading - sample->heading);
    const Vec3 offset = vec3_turn(vec3_flat(sample->hips), motion->yaw);
    point_store(motion->position, point_add(point_load(motion->position), vec3_scale(offset, -1)));
    return getup->interval * (float)start;
}

static void follow_bodies(const RagdollContext *context, Mover *mover, bool exits)
{
    Ragdoll *ragdoll = context->ragdoll;
    const Tick *tick = context->tick;
    const RagdollPose *pose = &ragdoll->bodies.pose;
    amble_motion motion = motion_under_hips(context);
    ragdoll->lying_side =
        lying_side_of(pose, context->setup->asset, ragdoll->hips_height, ragdoll->lying_side);
    const GetUpFeatures features =
        getup_features(pose, context->setup->asset, point_load(motion.position), ragdoll->lying_side);
    const float yaw_delta =
        move_toward(0, wrap_angle(features.heading - mover->yaw), TURNING_SPEED * tick->dt);
    motion.yaw = wrap_angle(mover->yaw + yaw_delta);
    if (exits && motion.mode == AMBLE_MODE_GROUND)
        ragdoll->getup_time = align_getup(context, features, &motion);
    uint32_t crushing_body = 0;
    const bool was_crushed = mover->crushed;
    const bool crushed = is_crushed(context, &crushing_body) || (exits && !find_room(context, &motion));
    const MoverIntent intent = mover_busy_intent(&tick->intent->move);
    mover_follow(mover, tick->mover_settings, tick->collision, &intent, &motion, tick->dt);
    mover->report = (MoverReport){.carry = mover->report.carry};
    mover_set_crushed(mover, was_crushed, crushed, crushing_body);
    if (mover->mode == AMBLE_MODE_GROUND)
        mover->velocity = vec3_flat(vec3_sub(mover->velocity, mover->base_velocity));
    ragdoll->slide = vec3_flat(mover->velocity);
}

static void flail(const RagdollContext *context)
{
    Ragdoll *ragdoll = context->ragdoll;
    const Tick *tick = context->tick;
    const int clip = context->setup->clips.flail;
    const float speed_fraction = ramp(vec3_length(tick->mover->velocity), 0, context->settings->flail_speed);
    ragdoll->flail_strength = square(speed_fraction);
    if (clip != NO_CLIP)
        ragdoll->flail_phase +=
            speed_fraction * tick->dt / maximum(clip_duration(&tick->rig->pack->clips[clip]), 0.1f);
    ragdoll->flail_phase -= floorf(ragdoll->flail_phase);
}

// Getting up

/// Whether the game keeps it limp, by the button or by the pelvis's strength.
static bool is_held_down(const RagdollContext *context)
{
    return context->tick->intent->ragdoll || power_holds_down(&context->ragdoll->power);
}

static bool stays_down(const RagdollContext *context)
{
    Ragdoll *ragdoll = context->ragdoll;
    const Tick *tick = context->tick;
    const bool is_still = tick_is_grounded(tick) && tick_speed(tick) < STILL_SPEED;
    ragdoll->limp_for = minimum(ragdoll->limp_for + tick->dt, 1000);
    ragdoll->still_for = is_still ? minimum(ragdoll->still_for + tick->dt, 1000) : 0;
    if (is_held_down(context) || ragdoll->still_for > context->settings->rest_time ||
        ragdoll->limp_for > context->settings->rest_time + LONGEST_STUN)
        ragdoll->stunned = false;
    return is_held_down(context) || ragdoll->stunned || ragdoll->limp_for < MIN_STATE_TIME;
}

static void exit_ragdoll(const RagdollContext *context)
{
    Ragdoll *ragdoll = context->ragdoll;
    const Player player = {getup_of(context)->clip, ragdoll->getup_time};
    const float blend_in = context->action->clip == player.clip ? 0 : CLIP_BLEND;
    if (tick_is_grounded(context->tick) && player.clip != NO_CLIP)
        ragdoll_play(context, AMBLE_MODE_GETUP, player, ragdoll_is_limp(ragdoll) ? CUT_TIME : blend_in);
    else
        action_end(context->action);
    ragdoll->state = RAGDOLL_INACTIVE;
    ragdoll->cooldown = MIN_STATE_TIME;
}

static void update_limp(const RagdollContext *context, Mover *mover)
{
    Ragdoll *ragdoll = context->ragdoll;
    const bool exits = !stays_down(context);
    ragdoll_await_physics(ragdoll, context->tick);
    if (ragdoll->state == RAGDOLL_SIMULATED) {
        follow_bodies(context, mover, exits);
        flail(context);
    } else if (ragdoll->state == RAGDOLL_PENDING && ragdoll->time_since_physics <= PHYSICS_TIMEOUT) {
        ragdoll_slide(context, mover, (Root){0});
    } else {
        ragdoll_fall_back(context, mover);
    }
    if (exits)
        exit_ragdoll(context);
}

static void get_up(const RagdollContext *context, Mover *mover)
{
    ActionState *action = context->action;
    const Tick *tick = context->tick;
    const GetUp *getup = getup_of(context);
    ragdoll_slide(context, mover, action_advance(action, tick->rig->pack, tick->dt));
    const int sample = (int)clamp(action->time / getup->interval, 0, GETUP_SAMPLES - 1);
    const float headroom = CROUCHED_HEAD * tick->mover_settings->crouched_height;
    if (!tick_is_grounded(tick) || (mover->crouched && getup->samples[sample].head_height > headroom))
        action_end(action);
    else if (action->time >= getup->release_time)
        action_release(action);
}

static RagdollContext context_of(const ActionContext *action)
{
    return (RagdollContext){action->module.gameplay, action->action, action->module.setup,
                            action->module.settings, action->tick};
}

void ragdoll_before_move(const ActionContext *action, bool may_begin)
{
    const RagdollContext context = context_of(action);
    Ragdoll *ragdoll = context.ragdoll;
    const Tick *tick = context.tick;
    const bool drives = action_drives(&action->module, tick);
    ragdoll->cooldown = maximum(ragdoll->cooldown - tick->dt, 0);
    const bool gives_way = ragdoll->is_powered && tick->dt > 0 && powered_move(&action->module, tick);
    // Only a powered ragdoll's bodies go on from where they are when it goes limp.
    if (ragdoll->state == RAGDOLL_INACTIVE && !ragdoll->is_powered && !tick->is_resimulated)
        ragdoll->has_bodies = ragdoll->host_has_bodies = false;
    if (ragdoll->state != RAGDOLL_INACTIVE) {
        if (!tick->is_resimulated)
            ragdoll_take_bodies(&action->module, action->mover);
        if (!drives || context.action->mode != AMBLE_MODE_RAGDOLL)
            take_over(action);
    } else if (may_begin && tick->dt > 0 && ragdoll->cooldown == 0 &&
               (tick->intent->ragdoll || gives_way || is_about_to_land_hard(&context))) {
        go_limp(&context, drives, !is_held_down(&context));
        leave_montages(&context, action->montages);
        context.action->pending_mode = AMBLE_MODE_RAGDOLL;
    }
    ragdoll_age_history(&action->module, tick);
}

bool ragdoll_move(const ActionContext *action)
{
    const RagdollContext context = context_of(action);
    if (!context.action->drives || context.tick->dt == 0)
        return context.action->drives;
    if (context.action->mode == AMBLE_MODE_RAGDOLL)
        update_limp(&context, action->mover);
    else
        get_up(&context, action->mover);
    return true;
}
