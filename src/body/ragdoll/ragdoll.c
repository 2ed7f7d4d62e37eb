// What the capsule does, from going limp to standing again.
#include "body/ragdoll/ragdoll.h"

#include "mover/sweeper.h"

#define FIELD(name) offsetof(RagdollSettings, name)

const Setting ragdoll_setting_table[] = {
    {"ragdoll.mass", FIELD(mass), 0, 0, 100000, "kg", "The whole body's; 0 goes by its size."},
    {"ragdoll.tone", FIELD(tone), 0.25f, 0, 10, "Hz", "How firmly limp joints seek a slack pose."},
    {"ragdoll.brace", FIELD(brace), 0.4f, 0, 10, "Hz",
     "How firmly it curls up and guards itself as it starts to fall."},
    {"ragdoll.flail", FIELD(flail), 2.5f, 0, 10, "Hz", "How firmly joints follow the flail at full speed."},
    {"ragdoll.flail_speed", FIELD(flail_speed), 10, 0.1f, 200, "m/s", "The speed of the hardest flail."},
    {"ragdoll.landing_speed", FIELD(landing_speed), 0, 0, 200, "m/s",
     "A faster fall ends in a ragdoll; 0 is never."},
    {"ragdoll.rest_time", FIELD(rest_time), 1.2f, 0, 60, "s", "How long it lies still after such a fall."},
    {"getup.rate", FIELD(getup_rate), 1, 0.1f, 5, "", "How fast the get-up clips play."},
    {"getup.blend_time", FIELD(getup_blend), 0.55f, 0.05f, 3, "s",
     "How long the ragdoll's last pose takes to fade."},
    {0},
};

/// Seconds that the host's physics may be silent. It is longer than one step of a slow simulation.
static const float PHYSICS_TIMEOUT = 0.07f;

/// Seconds that it stays limp, or awake, at the least. Two changes within one frame would show as a jump.
static const float MIN_STATE_TIME = 0.03f;

static const float CLIP_BLEND = 0.3f;
static const float CUT = 1e-6f; ///< A blend time that also ends any blend that is under way.

/// The ground is under the body if it is within this many times the hips' standing height.
static const float GROUND_REACH = 1.15f;
static const float HANGING_SPEED = 2;   ///< m/s at which the capsule sinks under hips that leave the ground.
static const float TURNING_SPEED = 6;   ///< Radians a second at which it follows the body's heading.
static const float SLIDING_BRAKE = 6;   ///< m/s^2.
static const float STILL_SPEED = 0.3f;  ///< m/s.
static const float LONGEST_STUN = 10;   ///< Seconds, for a body that never comes to rest.
static const float IMPACT_TIME = 0.05f; ///< How long before a hard landing the body goes limp.

/// A faint plays a get-up backward, gathering pace.
static const float FAINT_RATE = 2.6f;
static const float FAINT_GATHERING = 0.3f; ///< Seconds.

/// A get-up under a low ceiling ends when the head is at this share of the crouched capsule's height.
static const float CROUCHED_HEAD = 0.75f;

/// Going limp just before the impact lets the bodies meet the ground at the speed of the fall.
static bool is_about_to_crash(const RagdollWork *work)
{
    const Tick *tick = work->tick;
    const Mover *mover = tick->mover;
    const float limit = work->settings->landing_speed;
    if (limit == 0 || tick_is_grounded(tick) || -mover->velocity.y < limit)
        return false;
    const Vec3 ahead = vec3_scale(mover->velocity, 2 * tick->dt + IMPACT_TIME);
    Hit hit;
    return collision_sweep(tick->collision, mover_capsule(mover, tick->mover_settings), ahead, &hit) &&
           hit.normal.y >= cosine(tick->mover_settings->slope_limit);
}

static const GetUp *getup_of(const RagdollWork *work)
{
    return &work->setup->clips.getups[work->ragdoll->lying_side];
}

static float upright_time(const GetUp *getup)
{
    return getup->interval * (float)getup->upright;
}

static void offer(const RagdollWork *work, bool stunned)
{
    Ragdoll *ragdoll = work->ragdoll;
    const bool was_getting_up = action_is(work->action, AMBLE_MODE_GETUP);
    ragdoll->lying_side = was_getting_up ? ragdoll->lying_side : LYING_FRONT;
    ragdoll->getup_time = was_getting_up ? work->action->time : upright_time(getup_of(work));
    ragdoll->state = RAGDOLL_PENDING;
    ragdoll->limp_for = 0;
    ragdoll->still_for = 0;
    ragdoll->time_since_physics = 0;
    ragdoll->effort = 0;
    ragdoll->has_bodies = false;
    ragdoll->was_written = false;
    ragdoll->host_has_them = false;
    ragdoll->stunned = stunned;
}

static void play(const RagdollWork *work, uint32_t mode, Player player, float blend_in)
{
    const float rate = mode == AMBLE_MODE_GETUP ? work->settings->getup_rate : 1;
    action_begin(work->action, mode,
                 (Montage){.player = player, .rate = rate, .blend_in = blend_in, .blend_out = CLIP_BLEND});
}

static void take_over(const RagdollWork *work, const Mover *mover)
{
    Ragdoll *ragdoll = work->ragdoll;
    ragdoll_take_bodies(ragdoll, &work->setup->asset, mover);
    ragdoll->hips_height = work->tick->rig->metrics.hips_height;
    ragdoll->slide = vec3_flat(mover->velocity);
    for (int slot = 0; slot < SLOT_COUNT; slot++)
        slot_stop(&work->slots[slot], CUT);
    play(work, AMBLE_MODE_RAGDOLL, (Player){work->setup->clips.flail, 0}, CLIP_BLEND);
}

/// Steps the mover by a clip's root motion, and by what is left of the slide.
static void slide(const RagdollWork *work, Mover *mover, Root step)
{
    const Tick *tick = work->tick;
    Vec3 *left = &work->ragdoll->slide;
    const Vec3 before = tick_is_grounded(tick) ? *left : vec3_flat(mover->velocity);
    *left = vec3_limit(before, maximum(vec3_length(before) - SLIDING_BRAKE * tick->dt, 0));
    const Vec3 stride = vec3_turn(vec3_flat(step.position), mover->yaw);
    MoverIntent intent = {.driven = true, .crouch = tick->intent->move.crouch};
    intent.driven_velocity = vec3_add_scaled(vec3_lerp(before, *left, 0.5f), stride, 1 / tick->dt);
    intent.stick = tick_is_grounded(tick) ? vec3_direction(intent.driven_velocity, VEC3_ZERO) : VEC3_ZERO;
    mover_step(mover, tick->mover_settings, tick->collision, &intent, tick->dt);
    mover->yaw = wrap_angle(mover->yaw + step.yaw);
}

// With physics

/// The capsule under the hips: on the ground if that is near.
static amble_motion beneath_hips(const RagdollWork *work)
{
    Ragdoll *ragdoll = work->ragdoll;
    const Tick *tick = work->tick;
    const Point hips = ragdoll->bodies.posture.hips;
    const float standing = tick->rig->metrics.hips_height;
    const Capsule probe = capsule_sphere(hips, work->setup->asset.segments[0].radius / 2);
    Hit hit = {0};
    const bool grounded = collision_sweep(tick->collision, probe, vec3(0, -GROUND_REACH * standing, 0), &hit);
    ragdoll->hips_height = grounded ? (float)(hips.y - hit.point.y)
                                    : move_toward(ragdoll->hips_height, standing, HANGING_SPEED * tick->dt);
    amble_motion motion = {.mode = grounded ? AMBLE_MODE_GROUND : AMBLE_MODE_AIR, .ground_body = hit.body};
    point_store(motion.position, point_add(hips, vec3(0, -ragdoll->hips_height, 0)));
    vec3_store(motion.velocity, ragdoll->bodies.velocity);
    return motion;
}

/// Moves the capsule to the nearest place where it fits, crouching if it must, and down onto the ground.
static void find_room(const RagdollWork *work, amble_motion *motion)
{
    const Tick *tick = work->tick;
    const bool grounded = motion->mode == AMBLE_MODE_GROUND;
    const MoverIntent no_intent = {0};
    Mover scout;
    mover_reset(&scout, point_load(motion->position), motion->yaw);
    scout.crouched = grounded;
    const CapsuleSweeper sweeper = sweeper_make(&scout, tick->mover_settings, tick->collision, &no_intent);
    sweeper_escape(&sweeper);
    const bool stands = grounded && sweeper_snap(&sweeper, tick->mover_settings->step_height);
    motion->mode = stands ? AMBLE_MODE_GROUND : AMBLE_MODE_AIR;
    motion->ground_body = scout.ground.body;
    point_store(motion->position, scout.position);
    scout.crouched = false;
    Hit ceiling;
    motion->crouched = collision_overlap(tick->collision, sweeper_core(&sweeper, scout.position), &ceiling);
}

/// Lays the get-up's most fitting moment over the body, and gives its time.
static float align_getup(const RagdollWork *work, GetUpFeatures features, amble_motion *motion)
{
    const GetUp *getup = getup_of(work);
    const int start = getup_best_start(getup, features);
    const GetUpFeatures *sample = &getup->samples[start];
    motion->yaw = wrap_angle(features.heading - sample->heading);
    const Vec3 offset = vec3_turn(vec3_flat(sample->hips), motion->yaw);
    point_store(motion->position, point_add(point_load(motion->position), vec3_scale(offset, -1)));
    return getup->interval * (float)start;
}

static void follow_bodies(const RagdollWork *work, Mover *mover, bool leaves)
{
    Ragdoll *ragdoll = work->ragdoll;
    const Tick *tick = work->tick;
    const RagdollPose *posture = &ragdoll->bodies.posture;
    amble_motion motion = beneath_hips(work);
    ragdoll->lying_side =
        lying_side_of(posture, &work->setup->asset, ragdoll->hips_height, ragdoll->lying_side);
    const GetUpFeatures features =
        getup_features(posture, &work->setup->asset, point_load(motion.position), ragdoll->lying_side);
    const float turn = move_toward(0, wrap_angle(features.heading - mover->yaw), TURNING_SPEED * tick->dt);
    motion.yaw = wrap_angle(mover->yaw + turn);
    ragdoll->limp_yaw = motion.yaw;
    if (leaves && motion.mode == AMBLE_MODE_GROUND)
        ragdoll->getup_time = align_getup(work, features, &motion);
    if (leaves)
        find_room(work, &motion);
    mover_follow(mover, tick->mover_settings, tick->collision, &(MoverIntent){0}, &motion, tick->dt);
    mover->report = (MoverReport){.carry = mover->report.carry};
    if (mover->mode == AMBLE_MODE_GROUND)
        mover->velocity = vec3_flat(vec3_sub(mover->velocity, mover->platform_velocity));
    ragdoll->slide = vec3_flat(mover->velocity);
}

static void flail(const RagdollWork *work)
{
    Ragdoll *ragdoll = work->ragdoll;
    const Tick *tick = work->tick;
    const int clip = work->setup->clips.flail;
    const float pace = ramp(vec3_length(tick->mover->velocity), 0, work->settings->flail_speed);
    ragdoll->effort = square(pace);
    if (clip != NO_CLIP)
        ragdoll->flail_phase += pace * tick->dt / maximum(clip_duration(&tick->rig->pack->clips[clip]), 0.1f);
    ragdoll->flail_phase -= floorf(ragdoll->flail_phase);
}

/// Between the host's writes the hips go on as they were going.
static void listen(Ragdoll *ragdoll, float dt)
{
    ragdoll->time_since_physics = ragdoll->was_written ? 0 : minimum(ragdoll->time_since_physics + dt, 1);
    if (!ragdoll->was_written && ragdoll->time_since_physics <= PHYSICS_TIMEOUT)
        ragdoll->bodies.posture.hips =
            point_add(ragdoll->bodies.posture.hips, vec3_scale(ragdoll->bodies.velocity, dt));
    ragdoll->was_written = false;
}

// Without physics

static void faint(const RagdollWork *work, Mover *mover)
{
    Ragdoll *ragdoll = work->ragdoll;
    Action *action = work->action;
    const Tick *tick = work->tick;
    const int clip = tick_is_grounded(tick) ? getup_of(work)->clip : work->setup->clips.flail;
    const bool was_limp = ragdoll->state == RAGDOLL_PENDING;
    if (was_limp || clip != action->player.clip)
        play(work, AMBLE_MODE_RAGDOLL, (Player){clip, ragdoll->getup_time}, was_limp ? CUT : CLIP_BLEND);
    ragdoll->state = RAGDOLL_FALLBACK;
    if (tick_is_grounded(tick)) {
        const float rate = FAINT_RATE * ramp(ragdoll->limp_for, 0, FAINT_GATHERING);
        action->rate = -minimum(rate, action->time / tick->dt);
    }
    const Root step = action_advance(action, tick->rig->pack, tick->dt);
    if (tick_is_grounded(tick))
        ragdoll->getup_time = maximum(action->time, 0);
    slide(work, mover, step);
}

// Leaving

static bool stays_down(const RagdollWork *work)
{
    Ragdoll *ragdoll = work->ragdoll;
    const Tick *tick = work->tick;
    const bool is_still = tick_is_grounded(tick) && tick_speed(tick) < STILL_SPEED;
    ragdoll->limp_for = minimum(ragdoll->limp_for + tick->dt, 1000);
    ragdoll->still_for = is_still ? minimum(ragdoll->still_for + tick->dt, 1000) : 0;
    if (tick->intent->ragdoll || ragdoll->still_for > work->settings->rest_time ||
        ragdoll->limp_for > work->settings->rest_time + LONGEST_STUN)
        ragdoll->stunned = false;
    return tick->intent->ragdoll || ragdoll->stunned || ragdoll->limp_for < MIN_STATE_TIME;
}

static void leave(const RagdollWork *work)
{
    Ragdoll *ragdoll = work->ragdoll;
    const Player player = {getup_of(work)->clip, ragdoll->getup_time};
    const float after_faint = work->action->player.clip == player.clip ? 0 : CLIP_BLEND;
    if (tick_is_grounded(work->tick) && player.clip != NO_CLIP)
        play(work, AMBLE_MODE_GETUP, player, ragdoll_is_limp(ragdoll) ? CUT : after_faint);
    else
        action_end(work->action);
    ragdoll->state = RAGDOLL_INACTIVE;
    ragdoll->cooldown = MIN_STATE_TIME;
}

static void lying_limp(const RagdollWork *work, Mover *mover)
{
    Ragdoll *ragdoll = work->ragdoll;
    if (!action_is(work->action, AMBLE_MODE_RAGDOLL))
        take_over(work, mover);
    const bool leaves = !stays_down(work);
    listen(ragdoll, work->tick->dt);
    if (ragdoll->state == RAGDOLL_SIMULATED) {
        follow_bodies(work, mover, leaves);
        flail(work);
    } else if (ragdoll->state == RAGDOLL_PENDING && ragdoll->time_since_physics <= PHYSICS_TIMEOUT) {
        slide(work, mover, (Root){0});
    } else {
        faint(work, mover);
    }
    if (leaves)
        leave(work);
}

static void get_up(const RagdollWork *work, Mover *mover)
{
    Action *action = work->action;
    const Tick *tick = work->tick;
    const GetUp *getup = getup_of(work);
    slide(work, mover, action_advance(action, tick->rig->pack, tick->dt));
    const float headroom = CROUCHED_HEAD * tick->mover_settings->crouched_height;
    if (!tick_is_grounded(tick) ||
        (mover->crouched && getup_sample(getup, action->time)->head_height > headroom))
        action_end(action);
    else if (action->time >= upright_time(getup))
        action_release(action);
}

bool ragdoll_move(const RagdollWork *work, Mover *mover)
{
    Ragdoll *ragdoll = work->ragdoll;
    const Tick *tick = work->tick;
    const bool was_down = ragdoll->state != RAGDOLL_INACTIVE;
    const bool gets_up = action_is(work->action, AMBLE_MODE_GETUP);
    if (tick->dt == 0)
        return was_down || gets_up;
    ragdoll->history.age = minimum(ragdoll->history.age + tick->dt, 1);
    ragdoll->cooldown = maximum(ragdoll->cooldown - tick->dt, 0);
    if (!was_down && ragdoll->cooldown == 0 && (tick->intent->ragdoll || is_about_to_crash(work)))
        offer(work, !tick->intent->ragdoll);
    if (!was_down && !gets_up)
        return false;
    if (was_down)
        lying_limp(work, mover);
    else
        get_up(work, mover);
    mover->jump_was_down = tick->intent->move.jump;
    return true;
}
