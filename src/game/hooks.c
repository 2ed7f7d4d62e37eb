// The hooks of a game module's wrapper, each of which calls the game's.
#include "game/game_module.h"

#include "base/memory.h"
#include "module/reload.h"
#include "pose/constrain.h"

static const GameModule *module_of(const ModuleData *data)
{
    return data->setup;
}

amble_module_data game_module_data(const ModuleData *data, const ActionState *action)
{
    return (amble_module_data){sizeof(amble_module_data),
                               action && action->drives && action->owner == data->index,
                               data->settings,
                               module_of(data)->setup,
                               data->gameplay,
                               (GameModuleState *)data->cosmetic + 1};
}

static amble_module_call call_of(Hook hook, const ModuleData *data, const Tick *tick)
{
    return (amble_module_call){hook,      module_of(data), data->cosmetic,
                               tick->rig, .tick = tick,    .index = data->index};
}

// The move pass

static bool run_move_hook(amble_module_call *call, const ActionContext *context)
{
    const amble_module *desc = &call->module->desc;
    const amble_module_data self = game_module_data(&context->module, context->action);
    call->action = context;
    return (call->hook == HOOK_BEGIN ? desc->begin : desc->move)(&self, call);
}

static void before_move(const ActionContext *context, bool may_begin)
{
    const amble_module *desc = &module_of(&context->module)->desc;
    const bool is_controller = desc->kind == AMBLE_MODULE_CONTROLLER;
    // The arbiter lets actions interrupt a game's controller. Another such controller has to wait.
    if (!may_begin || (is_controller && context->action->drives))
        return;
    amble_module_call call = call_of(HOOK_BEGIN, &context->module, context->tick);
    if (!run_move_hook(&call, context))
        return;
    const ActionClip clip = {{NO_CLIP, 0}, .blend_in = desc->blend_time, .blend_out = desc->blend_time};
    if (is_controller)
        action_begin_as_controller(context, desc->mode, clip);
    else
        action_begin(context, desc->mode, clip);
    context->action->is_anchored = !is_controller;
}

static bool move(const ActionContext *context)
{
    amble_module_call call = call_of(HOOK_MOVE, &context->module, context->tick);
    if (!run_move_hook(&call, context)) {
        action_end(context->action);
        return call.has_moved;
    }
    if (!call.has_moved) {
        amble_motion still = mover_motion(context->mover);
        vec3_store(still.velocity, VEC3_ZERO);
        amble_module_place(&call, &still);
    }
    context->action->off_feet = !tick_is_grounded(context->tick);
    return true;
}

// The animate pass

static PoseRef record(const ModuleData *data, const Tick *tick, Graph *graph, Player *player)
{
    const amble_module_data self = game_module_data(data, tick->action);
    amble_module_call call = call_of(HOOK_ANIMATE, data, tick);
    call.graph = graph;
    call.player = player;
    const int32_t pose = call.module->desc.animate(&self, &call);
    *player = (Player){NO_CLIP, 0}; // Which clip used it last may depend on the game's compiler.
    return call_pose(&call, pose);
}

static void run(amble_module_hook *function, Hook hook, const ModuleData *data, const Tick *tick)
{
    const amble_module_data self = game_module_data(data, tick->action);
    amble_module_call call = call_of(hook, data, tick);
    function(&self, &call);
}

static void update(const ModuleData *data, const Tick *tick)
{
    const amble_module *desc = &module_of(data)->desc;
    GameModuleState *state = data->cosmetic;
    for (uint32_t index = 0; state->pending_events && index < desc->event_count; index++) {
        if (state->pending_events >> index & 1) {
            const amble_module_call call = call_of(HOOK_MOVE, data, tick);
            call_give_event(&call, index);
        }
    }
    state->pending_events = 0;
    if (desc->update)
        run(desc->update, HOOK_UPDATE, data, tick);
}

// The evaluate pass

static void set_goals(const ModuleData *data, const Tick *tick)
{
    if (!tick->edit->is_simulated)
        run(module_of(data)->desc.set_goals, HOOK_GOALS, data, tick);
}

static void after_ik(const ModuleData *data, const Tick *tick)
{
    if (tick->rig->pack->spring_joint_count > 0) // A sleeve's springs may hang from a constrained joint.
        pose_constrain(&tick->edit->pose);
    run(module_of(data)->desc.after_ik, HOOK_AFTER_IK, data, tick);
}

// Between passes

static void teleport(const ModuleData *data, const Teleport *moved)
{
    const amble_module_data self = game_module_data(data, NULL);
    amble_module_teleport told = {.turn = moved->yaw_delta};
    point_store(told.from, moved->from);
    point_store(told.to, moved->to);
    module_of(data)->desc.teleport(&self, &told);
}

static void reset(const ModuleData *data)
{
    const amble_module_data self = game_module_data(data, NULL);
    module_of(data)->desc.reset(&self);
}

static void validate(const ModuleData *data, Validator *validator)
{
    const amble_module *desc = &module_of(data)->desc;
    const GameModuleState *state = data->cosmetic;
    validate_index(validator, &state->fault, FAULT_COUNT);
    VALIDATE_ANY(validator, state->pending_events);

    // A snapshot may have any alignment, so the game is shown a copy.
    _Alignas(8) unsigned char gameplay[AMBLE_MAX_MODULE_GAMEPLAY];
    _Alignas(8) unsigned char cosmetic[AMBLE_MAX_MODULE_COSMETIC];
    amble_module_data self = game_module_data(data, NULL);
    validate_any(validator, self.gameplay, desc->gameplay_size, gameplay);
    validate_any(validator, self.cosmetic, desc->cosmetic_size, cosmetic);
    self.gameplay = gameplay;
    self.cosmetic = cosmetic;
    if (desc->validate && !validator->failed && !desc->validate(&self)) {
        validate_require(validator, data->gameplay, false);
        validator->refusing_module = desc->name;
    }
}

typedef struct FreshCosmetic {
    _Alignas(8) GameModuleState state;
    unsigned char bytes[AMBLE_MAX_MODULE_COSMETIC];
} FreshCosmetic;

static amble_module_data with_fresh_cosmetic(const ModuleData *data, FreshCosmetic *cosmetic)
{
    ModuleData fresh = *data;
    fresh.cosmetic = cosmetic;
    memset(cosmetic->bytes, 0, module_of(data)->desc.cosmetic_size);
    return game_module_data(&fresh, NULL);
}

bool game_module_accepts(const ModuleData *data)
{
    const amble_module *desc = &module_of(data)->desc;
    FreshCosmetic cosmetic;
    const amble_module_data self = with_fresh_cosmetic(data, &cosmetic);
    return !desc->validate || desc->validate(&self);
}

bool game_module_upgrade(const ModuleData *data, uint32_t old_version, const void *old, uint32_t old_size)
{
    const amble_module *desc = &module_of(data)->desc;
    _Alignas(8) unsigned char aligned[AMBLE_MAX_MODULE_GAMEPLAY];
    if (!desc->upgrade || old_size > sizeof aligned)
        return false;
    memcpy(aligned, old, old_size);
    FreshCosmetic cosmetic;
    const amble_module_data self = with_fresh_cosmetic(data, &cosmetic);
    if (desc->upgrade(&self, old_version, aligned, old_size))
        return true;
    memset(data->gameplay, 0, desc->gameplay_size);
    return false;
}

/// The game's state may be kept by joint, or by spring.
static bool reload_state(const ModuleData *data, const Reload *reload)
{
    const amble_module *desc = &module_of(data)->desc;
    const amble_module_data self = game_module_data(data, NULL);
    if (desc->validate && !desc->validate(&self))
        return false;
    if (desc->reset && (!reload->has_same_skeleton ||
                        reload->from->pack->spring_joint_count != reload->to->pack->spring_joint_count))
        desc->reset(&self);
    return true;
}

void game_module_connect(GameModule *module)
{
    const amble_module *desc = &module->desc;
    Action *action = &module->action;
    action->priority = desc->kind == AMBLE_MODULE_CONTROLLER ? ACTION_CONTROLLER : ACTION_VOLUNTARY;
    action->before_move = before_move;
    action->move = move;
    action->record = record;

    Module *wrapper = &action->module;
    wrapper->hooks[PHASE_POST_UPDATE] = desc->update || desc->event_count > 0 ? update : NULL;
    wrapper->hooks[PHASE_CONTACTS] = desc->set_goals ? set_goals : NULL;
    wrapper->hooks[PHASE_POST_IK] = desc->after_ik ? after_ik : NULL;
    wrapper->teleport = desc->teleport ? teleport : NULL;
    wrapper->reset = desc->reset ? reset : NULL;
    wrapper->follows_physics = !desc->set_goals;
    wrapper->reload = reload_state;
    wrapper->validate = validate;
}
