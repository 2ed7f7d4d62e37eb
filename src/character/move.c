// The move pass: input moves the capsule. It reads only gameplay state, unless a controller uses root motion.
#include "character/tick.h"

#include "actions/ragdoll/ragdoll.h"
#include "character/gameplay_fields.h"

/// The capsule as a move found it.
typedef struct MoveStart {
    Point position;
    Vec3 velocity;
    float yaw;
} MoveStart;

static MoveStart move_start(const Mover *mover)
{
    return (MoveStart){mover->position, mover->velocity, mover->yaw};
}

/// Adds this move to what the animation has yet to see.
static void note_movement(const amble_archetype *archetype, amble_character *character,
                          const MoveStart *before, float dt)
{
    const Mover *mover = &character->gameplay.mover;
    const MoverReport *report = &mover->report;
    MovementDelta *moved = unseen_movement(&character->cosmetic);
    moved->step = vec3_add(
        moved->step, vec3_sub(point_sub(mover->position, before->position), report->carry.displacement));
    moved->velocity_change = vec3_add(moved->velocity_change, vec3_sub(mover->velocity, before->velocity));
    moved->launch = vec3_add(moved->launch, mover->launch);
    moved->yaw_delta += wrap_angle(mover->yaw - before->yaw - report->carry.yaw);
    moved->platform_yaw_delta += report->carry.yaw;
    moved->step_rise += report->step_rise;
    moved->landing_speed = maximum(moved->landing_speed, report->landing_speed);
    moved->landed |= report->landed;
    moved->jumped |= report->jumped;
    moved->crush_began |= report->crush_began;
    moved->crushing_body = report->crush_began ? report->crushing_body : moved->crushing_body;
    if (character->cosmetic.lod.has_poses)
        character->cosmetic.lod.moved.position.y -= report->step_rise;
    Correction *correction = &character->cosmetic.correction;
    correction->move_count++;
    if (correction->has_offset)
        correction_fade(correction, archetype_settings(archetype, CORRECTION_INDEX), dt, moved);
}

/// Steps the built-in mover, for the controller or a montage.
static void step_mover(const amble_archetype *archetype, amble_character *character, const Tick *tick)
{
    const Controller *controller = archetype->controller;
    const ModuleData data = controller_data(archetype, character);
    Gameplay *gameplay = &character->gameplay;
    Mover *mover = &gameplay->mover;
    MoverIntent intent = gameplay->intent.move;
    MoverSettings settings = *tick->mover_settings;
    if (controller->modify_movement)
        controller->modify_movement(&data, tick, &settings, &intent);

    const Montages *montages = &gameplay->montages;
    const bool in_montage = montages_move_capsule(montages);
    const PathFollower *path = &gameplay->path;
    RootMotion motion = {0};
    intent.is_busy |= montages_take_control(montages);
    if (in_montage) {
        // The capsule has yet to be carried by its base, so a target on that body moves after it does.
        warp_targets_follow(gameplay->montages.root_motion.warp_targets, tick->collision, mover->base);
        motion = montages_root_motion(montages, tick->rig->pack, mover, tick->dt);
        intent.driven = true;
        intent.flies = motion.flies && !mover->is_thrown;
        intent.is_busy |= motion.flies;
        intent.driven_velocity = motion.velocity;
        const bool steers = motion.flies || tick_is_grounded(tick);
        intent.stick = steers ? vec3_direction(vec3_flat(motion.velocity), VEC3_ZERO) : VEC3_ZERO;
        gameplay->montages.was_warped = steers && motion.is_warped;
        gameplay->montages.clip_velocity = motion.clip_velocity;
    } else if (path->phase == PATH_STOPPING) {
        const MovementCurves curves = controller_curves(archetype, tick);
        path_aim_stop(path, mover, &curves, tick);
    } else if (controller->uses_root_motion && controller->uses_root_motion(data.settings) &&
               !path_needs_small_steps(path, tick)) {
        intent.driven = controller->root_motion_velocity(&data, tick, &intent.driven_velocity);
    }
    mover_step(mover, &settings, tick->collision, &intent, tick->dt);
    if (in_montage)
        warp_targets_follow(gameplay->montages.root_motion.warp_targets, tick->collision, 0);
    if (in_montage)
        mover->yaw = wrap_angle(mover->yaw + motion.turn_rate * tick->dt);
    else if (path_holds_yaw(path))
        mover->yaw = path_turn(path, tick);
    else if (!gameplay->action.is_active && tick->dt > 0)
        mover->yaw = wrap_angle(facing_update(&gameplay->facing, controller->facing(&data, tick), tick));
}

/// Lets an interaction and a path take over the stick.
static void steer(const amble_archetype *archetype, amble_character *character, const Tick *tick)
{
    Gameplay *gameplay = &character->gameplay;
    if (interaction_approaches(&gameplay->interaction))
        interaction_before_move(archetype, character, tick);
    if (path_is_active(&gameplay->path)) {
        const MovementCurves curves = controller_curves(archetype, tick);
        path_steer(&gameplay->path, &gameplay->intent, &curves, tick);
    }
    if (gameplay->mover.speed_scale == 0)
        gameplay->intent.move.stick = VEC3_ZERO;
}

/// Reads the input, and gathers the actions.
static void begin_move(Arbiter *arbiter, const amble_archetype *archetype, amble_character *character,
                       const amble_input *input, const Tick *tick)
{
    Gameplay *gameplay = &character->gameplay;
    intent_read(&gameplay->intent, input, tick->rig->pack, tick->mover_settings, &gameplay->bad_inputs);
    montages_drop_warp_speed(&gameplay->montages, &gameplay->mover);
    steer(archetype, character, tick);
    arbiter->count = 0;
    arbiter->state = &gameplay->action;
    arbiter->tick = tick;
    arbiter->host_moves = false;
    for (const uint8_t *index = archetype->actions; *index; index++) {
        arbiter->actions[arbiter->count] = (const Action *)archetype->list.modules[*index];
        const ModuleData data = module_data(archetype, character, *index);
        arbiter->contexts[arbiter->count++] = (ActionContext){
            data, tick, &gameplay->action, &gameplay->mover, &gameplay->intent.move, &gameplay->montages};
    }
}

static PathRival path_rival(const Gameplay *gameplay)
{
    const ActionState *action = &gameplay->action;
    if (action->drives) {
        const bool climbs =
            action->mode == AMBLE_MODE_TRAVERSE || (action->mode >= AMBLE_MODE_GAME && action->off_feet);
        return action->is_controller ? RIVAL_CONTROLLER : climbs ? RIVAL_LASTING : RIVAL_PASSING;
    }
    if (!montages_move_capsule(&gameplay->montages))
        return RIVAL_NONE;
    return gameplay->montages.slots[AMBLE_SLOT_FULL_BODY].state == SLOT_HOLDING ? RIVAL_LASTING
                                                                                : RIVAL_PASSING;
}

/// Leaves a finished move to the animate pass, or to the correction that it is a part of.
static void hand_over_move(const amble_archetype *archetype, amble_character *character,
                           const MoveStart *before, const Tick *tick)
{
    character->cosmetic.correction.is_resimulated = tick->is_resimulated;
    if (tick->is_resimulated)
        resimulation_end_move(archetype, character);
    else
        note_movement(archetype, character, before, tick->dt);
    character->gameplay.mover.launch = VEC3_ZERO;
}

static void end_move(const amble_archetype *archetype, amble_character *character, const MoveStart *before,
                     const Tick *tick)
{
    Gameplay *gameplay = &character->gameplay;
    montages_advance(&gameplay->montages, tick->rig->pack, tick->dt);
    if (path_is_active(&gameplay->path))
        path_advance(&gameplay->path, path_rival(gameplay), tick);
    if (interaction_is_active(&gameplay->interaction))
        interaction_after_move(character);
    if (gameplay->action.is_active)
        character_restart_facing(archetype, character);
    hand_over_move(archetype, character, before, tick);
}

void pass_move(const amble_context *context, amble_character *character, const amble_input *input)
{
    const MoveStart before = move_start(&character->gameplay.mover);
    const Tick tick = tick_of(context, character);
    Arbiter arbiter;
    begin_move(&arbiter, context->archetype, character, input, &tick);
    if (!arbiter_move(&arbiter)) {
        step_mover(context->archetype, character, &tick);
        arbiter_after_move(&arbiter);
    }
    end_move(context->archetype, character, &before, &tick);
}

bool pass_act(const amble_context *context, amble_character *character, const amble_input *input)
{
    Gameplay *gameplay = &character->gameplay;
    const MoveStart before = move_start(&gameplay->mover);
    const Tick tick = tick_of(context, character);
    Arbiter arbiter;
    begin_move(&arbiter, context->archetype, character, input, &tick);
    gameplay->left_to_host = !arbiter_move(&arbiter) && !gameplay->action.steers;
    if (gameplay->left_to_host)
        return false;
    if (gameplay->action.steers)
        step_mover(context->archetype, character, &tick);
    end_move(context->archetype, character, &before, &tick);
    return true;
}

void pass_follow(const amble_context *context, amble_character *character, const amble_input *input,
                 const amble_motion *reported)
{
    Gameplay *gameplay = &character->gameplay;
    const amble_motion motion = motion_read(reported, &gameplay->mover, &gameplay->bad_inputs);
    const MoveStart before = move_start(&gameplay->mover);
    const Tick tick = tick_of(context, character);
    Arbiter arbiter;
    begin_move(&arbiter, context->archetype, character, input, &tick);
    arbiter.host_moves = !gameplay->left_to_host;
    gameplay->left_to_host = false;
    if (!arbiter.host_moves || !arbiter_move(&arbiter))
        mover_follow(&gameplay->mover, tick.mover_settings, tick.collision, &gameplay->intent.move, &motion,
                     tick.dt);
    warp_targets_follow(gameplay->montages.root_motion.warp_targets, tick.collision, 0);
    arbiter_after_move(&arbiter);
    end_move(context->archetype, character, &before, &tick);
}

void pass_retrace(const amble_context *context, amble_character *character, const Gameplay *outcome)
{
    Mover *mover = &character->gameplay.mover;
    const MoveStart before = move_start(mover);
    const Vec3 launch = mover->launch;
    const Tick tick = tick_of(context, character);
    const ModuleData ragdoll = module_data_of(context->archetype, character, &RAGDOLL_ACTION.module);
    ragdoll_age_history(&ragdoll, &tick);
    gameplay_copy(context->archetype, character, outcome);
    if (outcome->left_to_host)
        return;
    mover->launch = launch;
    hand_over_move(context->archetype, character, &before, &tick);
}
