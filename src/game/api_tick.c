// The calls of <amble/module.h> by which a hook reads the tick, asks the world and moves the capsule.
// Hooks run in the default floating-point mode already.
#include "game/game_module.h"

#include "base/memory.h"
#include "module/draw.h"

// Metres, and metres a second.
static const double FURTHEST_POSITION = 1e12;
static const float LONGEST_TRAVEL = 1e4f;
static const float FASTEST = 1e3f;

static const float LARGEST_ANGLE = 1e6f;

static bool is_position(const double position[3])
{
    return fabs(position[0]) <= FURTHEST_POSITION && fabs(position[1]) <= FURTHEST_POSITION &&
           fabs(position[2]) <= FURTHEST_POSITION;
}

static bool is_travel(const float travel[3])
{
    return vec3_is_within(vec3_load(travel), LONGEST_TRAVEL);
}

float amble_module_dt(amble_module_call *call)
{
    return call_is_in(call, HOOKS_OF_TICK) ? call->tick->dt : 0;
}

void amble_module_input(amble_module_call *call, amble_input *input)
{
    const Intent intent = call_is_in(call, HOOKS_OF_TICK) ? *call->tick->intent : (Intent){0};
    const amble_input ours = {
        .move = {intent.move.stick.x, intent.move.stick.z},
        .view_yaw = intent.view_yaw,
        .view_pitch = intent.view_pitch,
        .gait = intent.move.gait,
        .buttons =
            (intent.move.crouch ? AMBLE_BUTTON_CROUCH : 0) | (intent.move.jump ? AMBLE_BUTTON_JUMP : 0) |
            (intent.roll_is_down ? AMBLE_BUTTON_ROLL : 0) | (intent.ragdoll ? AMBLE_BUTTON_RAGDOLL : 0),
    };
    sized_write(input, &ours, sizeof ours);
}

float amble_module_speed_scale(amble_module_call *call)
{
    return call_is_in(call, HOOKS_OF_TICK) ? call->tick->mover->speed_scale : 0;
}

void amble_module_motion(amble_module_call *call, amble_motion *motion)
{
    const amble_motion ours =
        call_is_in(call, HOOKS_OF_TICK) ? mover_motion(call->tick->mover) : (amble_motion){0};
    sized_write(motion, &ours, sizeof ours);
}

void amble_module_capsule(amble_module_call *call, amble_capsule *capsule)
{
    const Capsule ours = call_is_in(call, HOOKS_OF_TICK)
                             ? mover_capsule(call->tick->mover, call->tick->mover_settings)
                             : (Capsule){0};
    *capsule = (amble_capsule){.radius = ours.radius, .height = ours.height};
    point_store(capsule->bottom, ours.bottom);
}

static bool write_hit(amble_hit *hit, const Hit *found)
{
    amble_hit ours = {.distance = found->distance, .body = found->body, .surface = found->surface};
    point_store(ours.point, found->point);
    vec3_store(ours.normal, found->normal);
    sized_write(hit, &ours, sizeof ours);
    return true;
}

bool amble_module_ray(amble_module_call *call, const double origin[3], const float travel[3], amble_hit *hit)
{
    Hit found;
    return call_is_in(call, HOOKS_OF_TICK) &&
           call_require(call, is_position(origin) && is_travel(travel), FAULT_POSITION) &&
           collision_ray(call->tick->collision, point_load(origin), vec3_load(travel), &found) &&
           write_hit(hit, &found);
}

bool amble_module_sweep(amble_module_call *call, const amble_capsule *capsule, const float travel[3],
                        amble_hit *hit)
{
    const Capsule shape = {point_load(capsule->bottom), capsule->radius,
                           maximum(capsule->height, 2 * capsule->radius)};
    const bool is_sound = is_position(capsule->bottom) && is_travel(travel) && shape.radius > 0 &&
                          shape.height <= LONGEST_TRAVEL && isfinite(capsule->height);
    Hit found;
    return call_is_in(call, HOOKS_OF_TICK) && call_require(call, is_sound, FAULT_POSITION) &&
           collision_sweep(call->tick->collision, shape, vec3_load(travel), &found) && write_hit(hit, &found);
}

void amble_module_event(amble_module_call *call, uint32_t index)
{
    if (!call_is_in(call, HOOKS_OF_TICK) ||
        !call_require(call, index < call->module->desc.event_count, FAULT_EVENT))
        return;
    if (!(call->hook & HOOKS_OF_MOVE_PASS))
        call_give_event(call, index);
    else if (!call->tick->is_resimulated)
        call->state->pending_events |= 1u << index;
}

void amble_module_line(amble_module_call *call, const float from[3], const float to[3], uint32_t color)
{
    if (call_is_in(call, HOOKS_OF_TICK) &&
        call_require(call, is_travel(from) && is_travel(to), FAULT_POSITION))
        draw_line(call->tick, AMBLE_VIEW_MODULES, vec3_load(from), vec3_load(to), color);
}

bool amble_module_take_jump(amble_module_call *call)
{
    if (!call_is_in(call, HOOKS_OF_MOVE_PASS) || !mover_wants_jump(call->action->mover, call->action->intent))
        return false;
    mover_consume_jump(call->action->mover, call->action->intent);
    return true;
}

void amble_module_scale_stick(amble_module_call *call, float fraction)
{
    if (call_is_in(call, HOOKS_OF_MOVE_PASS) && call_require(call, isfinite(fraction), FAULT_TIME))
        call->action->intent->stick = vec3_scale(call->action->intent->stick, clamp(fraction, 0, 1));
}

static bool may_move(amble_module_call *call, const float velocity[3], float yaw)
{
    return call_is_in(call, HOOK_MOVE) &&
           call_require(call, vec3_is_within(vec3_load(velocity), FASTEST) && fabsf(yaw) <= LARGEST_ANGLE,
                        FAULT_MOTION);
}

/// The module's own path has no steps, jumps or landings for the animation to answer.
static void finish_move(amble_module_call *call)
{
    Mover *mover = call->action->mover;
    mover->report = (MoverReport){mover->report.carry, .crushing_body = mover->report.crushing_body,
                                  .crush_began = mover->report.crush_began};
    call->has_moved = true;
}

void amble_module_place(amble_module_call *call, const amble_motion *given)
{
    amble_motion motion;
    sized_read(&motion, sizeof motion, given);
    if (!may_move(call, motion.velocity, motion.yaw) ||
        !call_require(call, motion.size > 0 && is_position(motion.position) && motion.mode <= AMBLE_MODE_AIR,
                      FAULT_MOTION))
        return;
    const Tick *tick = call->tick;
    const MoverIntent intent = mover_busy_intent(call->action->intent);
    motion.yaw = wrap_angle(motion.yaw);
    call->action->mover->knock = VEC3_ZERO; // The module has read any launch as part of the velocity.
    mover_follow(call->action->mover, tick->mover_settings, tick->collision, &intent, &motion, tick->dt);
    finish_move(call);
}

void amble_module_slide(amble_module_call *call, const float velocity[3], float yaw)
{
    if (!may_move(call, velocity, yaw))
        return;
    const Tick *tick = call->tick;
    Mover *mover = call->action->mover;
    const MoverIntent intent = {.stick = vec3_direction(vec3_flat(vec3_load(velocity)), VEC3_ZERO),
                                .jump = call->action->intent->jump,
                                .driven = true,
                                .is_busy = true,
                                .flies = true,
                                .driven_velocity = vec3_load(velocity)};
    mover->knock = VEC3_ZERO; // The module has read any launch as part of the velocity.
    mover_take_off(mover);
    mover_change_frame(mover, VEC3_ZERO);
    mover_step(mover, tick->mover_settings, tick->collision, &intent, tick->dt);
    mover_take_off(mover);
    mover->jump.coyote_left = 0;
    mover->yaw = wrap_angle(yaw);
    finish_move(call);
}
