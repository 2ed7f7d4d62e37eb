// A remote character (a simulated proxy) moves with the reported velocity, and a spring closes its offset
// from the reported path. So a correction or a wrong extrapolation becomes a drift that the legs can walk.
#include "character/character.h"

#include "base/error.h"
#include "base/float_mode.h"
#include "base/memory.h"
#include "character/input.h"
#include "network/interpolation.h"
#include "network/playback_clock.h"

#include <amble/network.h>

static const float DEFAULT_DELAY = 0.2f;          ///< Seconds of interpolation delay.
static const float LONGEST_DELAY = 1;             ///< Seconds.
static const float DEFAULT_TELEPORT_DISTANCE = 2; ///< Metres.

static const double LATEST_TIME = 1e11;

static const float ERROR_HALF_LIFE = 0.15f; ///< Seconds, for the offset from the reported path.
static const float TURN_HALF_LIFE = 0.05f;  ///< Seconds, for the yaw.
static const float SPRING_LAG = 1.44f;      ///< A spring trails a steady motion by this many half-lives.

static const float STICK_LEAD = 0.1f; ///< Seconds by which a stick is ahead of the velocity that it causes.
static const float LEAST_STICK_SPEED = 0.2f; ///< m/s below which no stick is inferred.
static const float GAIT_MARGIN = 1.15f;      ///< Times a gait's top speed, before the next is assumed.
static const float BRAKING_FRACTION = 0.6f;  ///< Slowing to less than this in STICK_LEAD means no stick.

struct amble_remote {
    amble_allocator allocator;
    PlaybackClock clock;
    InterpolationBuffer buffer;
    Vec3 correction; ///< The velocity with which the offset is being closed, in m/s.
    float turn_rate;
    bool has_started;
};

amble_remote *amble_remote_create(const amble_remote_desc *given, amble_error *error)
{
    REENTER_IN_DEFAULT_MODE(amble_remote *, amble_remote_create(given, error));
    amble_remote_desc desc;
    sized_read(&desc, sizeof desc, given);
    if (!(desc.delay >= 0 && desc.delay <= LONGEST_DELAY && desc.teleport_distance >= 0)) {
        error_write(error, "amble_remote_desc.delay must be from 0 to %g s, and teleport_distance at least 0",
                    LONGEST_DELAY);
        return NULL;
    }
    const amble_allocator allocator = allocator_or_default(desc.allocator);
    amble_remote *remote = memory_allocate(&allocator, 1, sizeof *remote, error);
    if (remote) {
        remote->allocator = allocator;
        remote->clock.delay = desc.delay > 0 ? desc.delay : DEFAULT_DELAY;
        remote->buffer.teleport_distance =
            desc.teleport_distance > 0 ? desc.teleport_distance : DEFAULT_TELEPORT_DISTANCE;
    }
    return remote;
}

void amble_remote_destroy(amble_remote *remote)
{
    if (remote)
        memory_release(&remote->allocator, remote);
}

bool amble_remote_receive(amble_remote *remote, double time, const amble_motion *given,
                          const amble_input *input)
{
    REENTER_IN_DEFAULT_MODE(bool, amble_remote_receive(remote, time, given, input));
    amble_motion motion;
    sized_read(&motion, sizeof motion, given);
    // A report has only an action's capsule path, so a traversal plays as a jump.
    motion.mode = mode_is_airborne(motion.mode) ? AMBLE_MODE_AIR : AMBLE_MODE_GROUND;
    motion.size = sizeof motion;
    uint32_t faults = !(fabs(time) <= LATEST_TIME);
    motion = motion_read(&motion, &(Mover){0}, &faults);
    if (faults || sized_size(given) == 0 || sized_is_unset(input))
        return false;

    RemoteSample report = {.time = time,
                           .position = point_load(motion.position),
                           .velocity = vec3_load(motion.velocity),
                           .yaw = motion.yaw,
                           .ground_body = motion.ground_body,
                           .airborne = motion.mode == AMBLE_MODE_AIR,
                           .crouched = motion.crouched != 0};
    sized_read(&report.input, sizeof report.input, input);
    report.input.size = input ? sizeof report.input : 0;
    const ReportVerdict verdict = playback_clock_hear(&remote->clock, time);
    if (verdict == REPORT_RESTART)
        remote->buffer.count = 0;
    if (verdict != REPORT_DROP)
        interpolation_add(&remote->buffer, &report);
    return true;
}

/// The reported character, with any extrapolation kept out of walls and floors.
static RemoteSample find_target(const amble_context *context, const amble_remote *remote)
{
    const MoverSettings *settings = archetype_settings(context->archetype, MOVER_INDEX);
    RemoteSample target = interpolation_sample(&remote->buffer, remote->clock.time);
    const Vec3 extrapolated = target.extrapolated;
    const float lift = target.airborne ? 0 : settings->step_height;
    const Point start = point_add(target.position, vec3_sub(vec3(0, lift, 0), extrapolated));
    Hit hit;
    if (collision_sweep(context->collision,
                        capsule_sphere(point_raise(start, settings->radius), settings->radius), extrapolated,
                        &hit)) {
        target.position =
            point_add(target.position, vec3_sub(vec3_limit(extrapolated, hit.distance), extrapolated));
        target.airborne &= !mover_can_walk_on(settings, hit.normal);
        target.velocity = vec3_reject(target.velocity, hit.normal);
    }
    return target;
}

/// Reports are too sparse to resolve each stair, so a grounded character takes the local ground's height.
static Point snap_to_ground(const amble_context *context, Point position)
{
    const MoverSettings *settings = archetype_settings(context->archetype, MOVER_INDEX);
    const float reach = settings->step_height;
    const Capsule foot = capsule_sphere(point_raise(position, reach + settings->radius), settings->radius);
    Hit hit;
    const bool found = collision_sweep(context->collision, foot, vec3(0, -2 * reach, 0), &hit);
    return found && hit.distance > 0 ? point_raise(position, reach - hit.distance) : position;
}

/// The input that would cause the motion in the reports just ahead.
static amble_input infer_input(const amble_remote *remote, const MoverSettings *settings, float speed_scale,
                               const RemoteSample *now)
{
    const RemoteSample soon = interpolation_sample(&remote->buffer, remote->clock.time + STICK_LEAD);
    const Vec3 velocity = vec3_flat(soon.velocity);
    const float speed = vec3_length(velocity);
    amble_input input = {.size = sizeof input, .view_yaw = soon.yaw, .facing = AMBLE_FACING_VIEW};
    const float margin = GAIT_MARGIN * speed_scale;
    input.gait = speed <= margin * mover_top_speed(settings, AMBLE_GAIT_WALK, now->crouched) ? AMBLE_GAIT_WALK
                 : speed <= margin * mover_top_speed(settings, AMBLE_GAIT_RUN, now->crouched)
                     ? AMBLE_GAIT_RUN
                     : AMBLE_GAIT_SPRINT;
    const float top_speed =
        maximum(speed_scale * mover_top_speed(settings, input.gait, now->crouched), speed);
    if (speed > maximum(LEAST_STICK_SPEED, BRAKING_FRACTION * vec3_length(vec3_flat(now->velocity)))) {
        input.move[0] = velocity.x / top_speed;
        input.move[1] = velocity.z / top_speed;
    }
    return input;
}

void amble_remote_follow(const amble_context *given, amble_character *character, amble_remote *remote)
{
    REENTER_VOID_IN_DEFAULT_MODE(amble_remote_follow(given, character, remote));
    uint32_t bad_inputs = 0;
    const amble_context context = context_read(given, &bad_inputs);
    if (remote->buffer.count == 0 || !context.archetype) {
        amble_move(given, character, NULL);
        return;
    }
    const MoverSettings *settings = archetype_settings(context.archetype, MOVER_INDEX);
    const Mover *mover = &character->gameplay.mover;
    remote->buffer.gravity = settings->gravity;
    remote->buffer.platform_velocity = mover->mode == AMBLE_MODE_GROUND ? mover->base_velocity : VEC3_ZERO;
    const float rate = playback_clock_advance(&remote->clock, context.dt);
    interpolation_forget(&remote->buffer, remote->clock.time);
    const RemoteSample target = find_target(&context, remote);
    const Vec3 velocity = vec3_scale(target.velocity, rate);

    const BaseMotion carry =
        near_body_motion(&mover->bodies, context.collision, mover->ground.body, mover->position);
    const Point carried =
        point_add(mover->position, vec3_add_scaled(carry.displacement, velocity, context.dt));
    Spring3 offset = {point_sub(carried, target.position), remote->correction};
    const float yaw_soon =
        interpolation_sample(&remote->buffer, remote->clock.time + SPRING_LAG * TURN_HALF_LIFE).yaw;
    Spring turn = {wrap_angle(mover->yaw + carry.yaw - yaw_soon), remote->turn_rate};
    if (!remote->has_started || !(vec3_length(offset.value) <= remote->buffer.teleport_distance)) {
        amble_placement placement = {.yaw = target.yaw};
        point_store(placement.position, point_add(target.position, vec3_scale(velocity, -context.dt)));
        amble_character_teleport(character, &placement);
        offset = (Spring3){0};
        turn = (Spring){wrap_angle(target.yaw - yaw_soon), 0};
    }
    spring3_update(&offset, VEC3_ZERO, spring_step(ERROR_HALF_LIFE, context.dt));
    spring_update(&turn, 0, spring_step(TURN_HALF_LIFE, context.dt));
    remote->correction = target.airborne ? offset.velocity : vec3_flat(offset.velocity);
    remote->turn_rate = turn.velocity;
    remote->has_started = true;

    amble_motion motion = {.size = sizeof motion,
                           .mode = target.airborne ? AMBLE_MODE_AIR : AMBLE_MODE_GROUND,
                           .yaw = yaw_soon + turn.value,
                           .ground_body = target.airborne ? 0 : target.ground_body,
                           .crouched = target.crouched};
    point_store(motion.position,
                target.airborne
                    ? point_add(target.position, offset.value)
                    : snap_to_ground(&context, point_add(target.position, vec3_flat(offset.value))));
    vec3_store(motion.velocity, vec3_add(velocity, remote->correction));
    const amble_input input =
        target.input.size ? target.input : infer_input(remote, settings, mover->speed_scale, &target);
    amble_follow(given, character, &input, &motion);
}
