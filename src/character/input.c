#include "character/input.h"

#include "base/error.h"
#include "base/memory.h"

static const float LARGEST_VALUE = 1e6f;
static const double FURTHEST_POSITION = 1e12;
static const float DEAD_STICK = 1e-3f;
/// A strafing speed limit holds in full within this angle of straight sideways or backward.
static const float LIMITED_WITHIN = 20 * DEGREES;

static float safe(float value, float fallback, uint32_t *bad_inputs)
{
    const bool good = fabsf(value) <= LARGEST_VALUE;
    *bad_inputs += !good;
    return good ? value : fallback;
}

static uint32_t safe_choice(uint32_t value, uint32_t last, uint32_t *bad_inputs)
{
    *bad_inputs += value > last;
    return value > last ? 0 : value;
}

amble_context context_read(const amble_context *given, uint32_t *bad_inputs)
{
    amble_context context;
    sized_read(&context, sizeof context, given);
    *bad_inputs += (context.dt < 0) + !context.archetype + sized_is_unset(context.collision);
    context.dt = clamp(safe(context.dt, 0, bad_inputs), 0, LONGEST_TICK);
    return context;
}

bool context_require(amble_context *context, const amble_context *given, amble_error *error)
{
    sized_read(context, sizeof *context, given);
    return context->archetype ||
           FAIL(error, "amble_context has no archetype; set its `archetype` and its `size`");
}

/// Eases off the stick as far as a limit such as speed.run_sideways asks.
static void limit_strafe(Intent *intent, const MoverSettings *mover)
{
    MoverIntent *move = &intent->move;
    const float *limits =
        move->crouch || move->gait == AMBLE_GAIT_WALK ? mover->walk_limits : mover->run_limits;
    if (intent->facing == AMBLE_FACING_MOVEMENT || limits[0] + limits[1] == 0)
        return;
    const float angle = fabsf(wrap_angle(vec3_yaw(move->stick) - intent->view_yaw));
    const bool backs = angle > 3 * PI / 4;
    const float limit = limits[backs];
    const float top_speed = mover_top_speed(mover, move->gait, move->crouch);
    if (limit > 0 && limit < top_speed) {
        const float nearness = ramp(fabsf(angle - (backs ? PI : PI / 2)), PI / 4, LIMITED_WITHIN);
        move->stick = vec3_scale(move->stick, lerp(1, limit / top_speed, nearness));
    }
}

void intent_read(Intent *intent, const amble_input *given, const amble_pack *pack, const MoverSettings *mover,
                 uint32_t *bad_inputs)
{
    amble_input input;
    sized_read(&input, sizeof input, given);
    Vec3 stick = {0};
    stick.x = safe(input.move[0], 0, bad_inputs);
    stick.z = safe(input.move[1], 0, bad_inputs);
    intent->move.stick = vec3_length(stick) < DEAD_STICK ? VEC3_ZERO : vec3_limit(stick, 1);
    intent->move.gait = safe_choice(input.gait, AMBLE_GAIT_SPRINT, bad_inputs);
    intent->move.crouch = input.buttons & AMBLE_BUTTON_CROUCH;
    intent->move.jump = input.buttons & AMBLE_BUTTON_JUMP;
    intent->move.is_busy = false;
    intent->roll = (input.buttons & AMBLE_BUTTON_ROLL) && !intent->roll_is_down;
    intent->roll_is_down = input.buttons & AMBLE_BUTTON_ROLL;
    intent->slide = (input.buttons & AMBLE_BUTTON_SLIDE) && !intent->slide_is_down;
    intent->slide_is_down = input.buttons & AMBLE_BUTTON_SLIDE;
    intent->ragdoll = input.buttons & AMBLE_BUTTON_RAGDOLL;
    intent->view_yaw = wrap_angle(safe(input.view_yaw, intent->view_yaw, bad_inputs));
    intent->view_pitch =
        clamp(wrap_angle(safe(input.view_pitch, intent->view_pitch, bad_inputs)), -PI / 2, PI / 2);
    intent->overlay = safe_choice(input.overlay, (uint32_t)pack->overlay_count, bad_inputs);
    const uint32_t known_facts = (1u << pack->plan.fact_count) - 1;
    *bad_inputs += (input.facts & ~known_facts) != 0;
    intent->facts = (input.facts & known_facts) << FIRST_GAME_BIT;
    const uint32_t facing = safe_choice(input.facing, AMBLE_FACING_FIRST_PERSON, bad_inputs);
    intent->first_person = facing == AMBLE_FACING_FIRST_PERSON;
    intent->facing = intent->first_person ? AMBLE_FACING_VIEW : facing;
    limit_strafe(intent, mover);
}

amble_motion motion_read(const amble_motion *given, const Mover *mover, uint32_t *bad_inputs)
{
    amble_motion motion;
    sized_read(&motion, sizeof motion, given);
    bool is_good = true;
    for (int axis = 0; axis < 3; axis++) {
        is_good = is_good && fabs(motion.position[axis]) <= FURTHEST_POSITION;
        motion.velocity[axis] = safe(motion.velocity[axis], 0, bad_inputs);
    }
    *bad_inputs += !is_good;
    if (!is_good)
        point_store(motion.position, mover->position);
    motion.yaw = wrap_angle(safe(motion.yaw, mover->yaw, bad_inputs));
    motion.mode = safe_choice(motion.mode, AMBLE_MODE_AIR, bad_inputs);
    return motion;
}
