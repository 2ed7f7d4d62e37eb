// A remote character (a simulated proxy) moves with the reported velocity, and a spring closes its offset
// from the reported path. So a correction or a wrong extrapolation becomes a drift that the legs can walk.
#include "character/character.h"

#include "base/error.h"
#include "base/float_mode.h"
#include "base/memory.h"
#include "character/input.h"
#include "network/playback_clock.h"
#include "network/replica.h"

#include <amble/network.h>

static const float DEFAULT_DELAY = 0.2f;          ///< Seconds of interpolation delay.
static const float LONGEST_DELAY = 1;             ///< Seconds.
static const float DEFAULT_TELEPORT_DISTANCE = 2; ///< Metres.

static const float ERROR_HALF_LIFE = 0.15f; ///< Seconds, for the offset from the reported path.
static const float TURN_HALF_LIFE = 0.05f;  ///< Seconds, for the yaw.
static const float SPRING_LAG = 1.44f;      ///< A spring trails a steady motion by this many half-lives.

static const float STICK_LEAD = 0.1f; ///< Seconds by which a stick is ahead of the velocity that it causes.
static const float LEAST_STICK_SPEED = 0.2f; ///< m/s below which no stick is inferred.
static const float GAIT_MARGIN = 1.15f;      ///< Times a gait's top speed, before the next is assumed.
static const float BRAKING_FRACTION = 0.6f;  ///< Slowing to less than this in STICK_LEAD means no stick.

static const float WARM_UP_STEP = 0.05f; ///< Seconds.
enum {
    WARM_UP_TICKS = 16
};

struct amble_remote {
    amble_allocator allocator;
    PlaybackClock clock;
    InterpolationBuffer buffer;
    Vec3 correction; ///< The velocity with which the offset is being closed, in m/s.
    float turn_rate;
    double time; ///< The moment that was last shown.
    bool has_started;
    bool was_driven;
    Replica replica;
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

/// Returns false if the report is to be treated as lost.
static bool take_report(amble_remote *remote, const RemoteSample *report)
{
    const ReportVerdict verdict = playback_clock_hear(&remote->clock, report->time);
    if (verdict == REPORT_RESTART) {
        remote->buffer.count = 0;
        replica_restart(&remote->replica, report->time);
    }
    if (verdict != REPORT_DROP)
        interpolation_add(&remote->buffer, report);
    return verdict != REPORT_DROP;
}

/// The whole hours that bring a packet's time nearest to the sender's clock.
static double missing_hours(const PlaybackClock *clock, double time)
{
    const double hours = clock->has_heard ? (clock->sender_time - time) / STAMP_PERIOD : 0;
    return (double)(int64_t)(hours + (hours < 0 ? -0.5 : 0.5)) * STAMP_PERIOD;
}

bool amble_remote_read(const amble_archetype *archetype, amble_remote *remote, const void *bytes, size_t size,
                       amble_error *error)
{
    REENTER_IN_DEFAULT_MODE(bool, amble_remote_read(archetype, remote, bytes, size, error));
    Packet packet;
    EventLog events;
    if (!packet_read(archetype, bytes, size, &packet, &events, error))
        return false;
    const double hours = missing_hours(&remote->clock, packet.time);
    packet.time += hours;
    for (int i = 0; i < events.count; i++)
        events.list[i].time += hours;
    const CapsuleReport *capsule = &packet.capsule;
    const RemoteSample report = {.time = packet.time,
                                 .position = capsule->position,
                                 .velocity = capsule->velocity,
                                 .yaw = capsule->yaw,
                                 .ground_body = capsule->ground_body,
                                 .airborne = capsule->is_airborne,
                                 .crouched = capsule->is_crouched,
                                 .input = packet.input};
    if (take_report(remote, &report))
        replica_add(&remote->replica, archetype, &packet, &events, bytes, size);
    return true;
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
    uint32_t faults = !(fabs(time) <= LATEST_REPORT_TIME);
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
    take_report(remote, &report);
    return true;
}

/// The reported character, with any extrapolation kept out of walls and floors.
static RemoteSample find_target(const amble_context *context, const amble_remote *remote)
{
    const MoverSettings *settings = archetype_settings(context->archetype, MOVER_INDEX);
    RemoteSample target = interpolation_sample(&remote->buffer, remote->time);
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
    const RemoteSample soon = interpolation_sample(&remote->buffer, remote->time + STICK_LEAD);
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

/// What the capsule is to follow in a tick.
typedef struct Course {
    RemoteSample target;
    Vec3 velocity;  ///< The target's, at the rate at which it is shown.
    float yaw;      ///< What the turn's spring is drawn to.
    float yaw_step; ///< The turn that needs no spring.
    bool is_driven;
    bool is_exact; ///< It does not take the ground's height.
} Course;

static Course reported_course(const amble_context *context, const amble_remote *remote, float rate)
{
    RemoteSample target = find_target(context, remote);
    replica_sharpen(&remote->replica, &remote->buffer, &target);
    const RemoteSample soon =
        interpolation_sample(&remote->buffer, remote->time + SPRING_LAG * TURN_HALF_LIFE);
    return (Course){target, vec3_scale(target.velocity, rate), .yaw = soon.yaw};
}

static Course driven_course(const amble_remote *remote, const PathPoint *point, BaseMotion carry, float dt)
{
    const CapsuleReport *capsule = &replica_nearest(&remote->replica)->capsule;
    RemoteSample target = interpolation_sample(&remote->buffer, remote->time);
    target.position = point->position;
    target.yaw = point->yaw;
    target.airborne = capsule->is_airborne;
    target.ground_body = capsule->ground_body;
    const Vec3 velocity =
        vec3_scale(vec3_sub(point->step, carry.displacement), 1 / maximum(dt, SHORTEST_TICK));
    return (Course){target, velocity, point->yaw, point->yaw_step - carry.yaw, true, point->is_exact};
}

/// The capsule goes on as it was. The sender's may already be under the hips of a body that is not yet shown.
static Course coasting_course(const amble_remote *remote, const Mover *mover, BaseMotion carry, float dt)
{
    const Vec3 velocity = vec3_load(mover_motion(mover).velocity);
    RemoteSample target = interpolation_sample(&remote->buffer, remote->time);
    target.position = point_add(mover->position, vec3_add_scaled(carry.displacement, velocity, dt));
    target.airborne = mover->mode == AMBLE_MODE_AIR;
    return (Course){target, velocity, mover->yaw + carry.yaw, .is_driven = true};
}

/// The capsule's motion in this tick. If it is too far from its course, it is first put there.
static amble_motion follow_course(const amble_context *context, amble_character *character,
                                  amble_remote *remote, const Course *course, BaseMotion carry)
{
    const Mover *mover = &character->gameplay.mover;
    const RemoteSample *target = &course->target;
    const Point carried =
        point_add(mover->position, vec3_add_scaled(carry.displacement, course->velocity, context->dt));
    Spring3 offset = {point_sub(carried, target->position), remote->correction};
    Spring turn = {wrap_angle(mover->yaw + carry.yaw + course->yaw_step - course->yaw),
                   course->is_driven == remote->was_driven ? remote->turn_rate : 0};
    const bool leaves_body = course->is_driven && remote->replica.capsule_jumps && remote->has_started;
    const bool jumps =
        !remote->has_started || !(vec3_length(offset.value) <= remote->buffer.teleport_distance);
    if (jumps && !leaves_body) {
        amble_placement placement = {.yaw = target->yaw};
        point_store(placement.position,
                    point_add(target->position, vec3_scale(course->velocity, -context->dt)));
        amble_character_teleport(character, &placement);
    }
    if (jumps || leaves_body) {
        offset = (Spring3){0};
        turn = (Spring){wrap_angle(target->yaw - course->yaw), 0};
    }
    spring3_update(&offset, VEC3_ZERO, spring_step(ERROR_HALF_LIFE, context->dt));
    spring_update(&turn, 0, spring_step(TURN_HALF_LIFE, context->dt));
    const bool keeps_height = target->airborne || course->is_exact;
    remote->correction = keeps_height ? offset.velocity : vec3_flat(offset.velocity);
    remote->turn_rate = turn.velocity;
    remote->has_started = true;
    remote->was_driven = course->is_driven;

    amble_motion motion = {.size = sizeof motion,
                           .mode = target->airborne ? AMBLE_MODE_AIR : AMBLE_MODE_GROUND,
                           .yaw = course->yaw + turn.value,
                           .ground_body = target->airborne ? 0 : target->ground_body,
                           .crouched = target->crouched};
    point_store(motion.position,
                keeps_height ? point_add(target->position, offset.value)
                             : snap_to_ground(context, point_add(target->position, vec3_flat(offset.value))));
    vec3_store(motion.velocity, vec3_add(course->velocity, remote->correction));
    return motion;
}

/// Runs the animation up to a joiner's first packet, so that a runner is first seen in its stride, with its
/// item in hand.
static void warm_up(amble_context context, amble_character *character, const Packet *packet)
{
    const CapsuleReport *capsule = &packet->capsule;
    bool is_steady =
        !packet->action.is_active && !packet->action.change.is_recent && vec3_length(capsule->knock) == 0;
    for (int slot = 0; slot < AMBLE_SLOT_COUNT; slot++)
        is_steady &= !packet->slots[slot].is_active;
    // Only then does the body trail its capsule, as it will after this.
    const Vec3 velocity = is_steady ? vec3_flat(capsule->velocity) : VEC3_ZERO;
    amble_motion motion = {sizeof motion, capsule->is_airborne ? AMBLE_MODE_AIR : AMBLE_MODE_GROUND,
                           .yaw = capsule->yaw, .crouched = capsule->is_crouched};
    vec3_store(motion.velocity, capsule->velocity);
    amble_placement start = {.yaw = capsule->yaw};
    point_store(start.position,
                point_add(capsule->position, vec3_scale(velocity, -WARM_UP_TICKS * WARM_UP_STEP)));
    amble_character_teleport(character, &start);
    context.dt = WARM_UP_STEP;
    context.debug = NULL;
    context.recorder = NULL; // These are no ticks of the game's. A recorder keeps their result as state.
    for (int left = WARM_UP_TICKS - 1; left >= 0; left--) {
        point_store(motion.position,
                    point_add(capsule->position, vec3_scale(velocity, (float)-left * context.dt)));
        amble_follow(&context, character, &packet->input, &motion);
        amble_animate(&context, character);
    }
    action_note_change(&character->gameplay.action, CUT_TIME);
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
    Replica *replica = &remote->replica;
    const ReplicaContext showing = {replica, &context, context.archetype, context.archetype->rig.pack,
                                    character};
    remote->buffer.gravity = settings->gravity;
    remote->buffer.platform_velocity = mover->mode == AMBLE_MODE_GROUND ? mover->base_velocity : VEC3_ZERO;
    float rate = playback_clock_advance(&remote->clock, context.dt);
    const bool has_packets = replica_advance(&showing, remote->clock.time);
    remote->time = has_packets ? replica->time : remote->clock.time;
    if (has_packets && replica->is_early && !replica->is_joining && context.dt > 0)
        rate = replica->step / context.dt;
    if (has_packets && replica->is_joining && context.scratch)
        warm_up(context, character, &replica->from);
    interpolation_forget(&remote->buffer, remote->time);

    const BaseMotion carry =
        near_body_motion(&mover->bodies, context.collision, mover->ground.body, mover->position);
    PathPoint point;
    const Course course = has_packets && replica->is_going_limp
                              ? coasting_course(remote, mover, carry, context.dt)
                          : has_packets && replica_path(replica, &remote->buffer, &point)
                              ? driven_course(remote, &point, carry, context.dt)
                              : reported_course(&context, remote, rate);
    const amble_motion motion = follow_course(&context, character, remote, &course, carry);
    amble_input input = course.target.input.size
                            ? course.target.input
                            : infer_input(remote, settings, mover->speed_scale, &course.target);
    if (replica->is_between_packs) // The reports number the old pack's overlays.
        input.overlay = character->gameplay.intent.overlay;
    if (has_packets)
        replica_follow(&showing, given, input, &motion, course.is_exact);
    else
        amble_follow(given, character, &input, &motion);
}

double amble_remote_time(const amble_remote *remote)
{
    const PacketQueue *queue = &remote->replica.queue;
    if (remote->has_started)
        return remote->time;
    return queue->count > 0 ? queue->list[0].time : remote->clock.time;
}
