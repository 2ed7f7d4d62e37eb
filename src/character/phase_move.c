// The first phase: the input moves the capsule.
#include "character/phases.h"

#include "character/actions.h"

static void add_travel(amble_character *character, const Mover *before)
{
    const Mover *mover = &character->mover;
    const MoverReport *report = &mover->report;
    start_travel(character);
    MovementDelta *travel = &character->travel;
    travel->step = vec3_add(
        travel->step, vec3_sub(point_sub(mover->position, before->position), report->carry.displacement));
    travel->speed_change = vec3_add(travel->speed_change, vec3_sub(mover->velocity, before->velocity));
    travel->turn += wrap_angle(mover->yaw - before->yaw - report->carry.yaw);
    travel->carried_turn += report->carry.yaw;
    travel->step_rise += report->step_rise;
    character->detail.moved.position.y -= character->detail.has_poses ? report->step_rise : 0;
    travel->landing_speed = maximum(travel->landing_speed, report->landing_speed);
    travel->landed |= report->landed;
    travel->jumped |= report->jumped;
}

/// Steps the built-in mover, for the controller or a montage.
static void walk(const amble_context *context, amble_character *character)
{
    const amble_archetype *archetype = context->archetype;
    const Tick tick = tick_of(context, character);
    const Control control = control_of(archetype, character, &tick);
    MoverIntent intent = character->intent.move;
    MoverSettings settings = archetype->settings.mover;
    if (archetype->controller->tune)
        archetype->controller->tune(&control, &settings, &intent);
    Root pace;
    warp_targets_follow(character->body.warp_targets, tick.collision);
    const bool in_montage = character_montage_pace(archetype, character, tick.dt, &pace);
    if (in_montage) {
        intent.driven = true;
        intent.driven_velocity = pace.position;
        intent.stick = vec3_direction(pace.position, VEC3_ZERO);
    } else if (archetype->controller->drive) {
        intent.driven = archetype->controller->drive(&control, &intent.driven_velocity);
    }
    mover_step(&character->mover, &settings, tick.collision, &intent, tick.dt);
    if (in_montage)
        character->mover.yaw = wrap_angle(character->mover.yaw + pace.yaw * tick.dt);
    else if (!character->body.action.shows)
        character->mover.yaw = wrap_angle(archetype->controller->face(&control));
}

/// Reads the input, and lets an action make the move. Returns false if none does.
static bool act(const amble_context *context, amble_character *character, const amble_input *input,
                const Tick *tick)
{
    intent_read(&character->intent, input, tick->rig->pack, tick->mover_settings, &character->bad_inputs);
    const RagdollWork ragdoll = character_ragdoll_work(context->archetype, character, tick);
    if (!ragdoll_move(&ragdoll, &character->mover))
        return actions_move(context->archetype, character, tick);
    character->body.traversal.run_up_left = 0;
    return true;
}

void phase_move(const amble_context *context, amble_character *character, const amble_input *input)
{
    const Mover before = character->mover;
    const Tick tick = tick_of(context, character);
    if (!act(context, character, input, &tick)) {
        const bool roll_waits = actions_roll_waits(character);
        walk(context, character);
        actions_after_step(context->archetype, character, roll_waits, &tick);
    }
    add_travel(character, &before);
}

bool phase_act(const amble_context *context, amble_character *character, const amble_input *input)
{
    const Mover before = character->mover;
    const Tick tick = tick_of(context, character);
    const bool acted = act(context, character, input, &tick);
    const bool runs_up = character->body.traversal.run_up_left > 0;
    if (runs_up)
        walk(context, character);
    if (acted || runs_up)
        add_travel(character, &before);
    character->left_to_host = !acted && !runs_up;
    return acted || runs_up;
}

void phase_follow(const amble_context *context, amble_character *character, const amble_input *input,
                  const amble_motion *reported)
{
    const amble_motion motion = motion_read(reported, &character->mover, &character->bad_inputs);
    const Mover before = character->mover;
    const Tick tick = tick_of(context, character);
    const RagdollWork ragdoll = character_ragdoll_work(context->archetype, character, &tick);
    const bool after_act = character->left_to_host;
    const bool roll_waits = actions_roll_waits(character);
    character->left_to_host = false;
    intent_read(&character->intent, input, tick.rig->pack, tick.mover_settings, &character->bad_inputs);
    if (after_act || !ragdoll_move(&ragdoll, &character->mover))
        mover_follow(&character->mover, tick.mover_settings, context->collision, &character->intent.move,
                     &motion, context->dt);
    warp_targets_follow(character->body.warp_targets, context->collision);
    if (after_act)
        actions_after_step(context->archetype, character, roll_waits, &tick);
    else
        actions_yield(character);
    add_travel(character, &before);
}
