// Checking a game's descriptor, and making its setup.
#include "game/game_module.h"

#include "base/error.h"
#include "base/memory.h"

static const float DEFAULT_BLEND_TIME = 0.25f;
static const float LONGEST_BLEND_TIME = 2;

static bool check_size(const char *what, uint32_t size, uint32_t limit, amble_error *error)
{
    return size <= limit || FAIL(error, "its %s is %u, but the limit is %u", what, size, limit);
}

static bool check_kind(const amble_module *desc, amble_error *error)
{
    if (desc->kind > AMBLE_MODULE_CONTROLLER)
        return FAIL(error, "its kind is %u, which is no AMBLE_MODULE_ value", desc->kind);
    if (desc->kind == AMBLE_MODULE_MODIFIER)
        return !(desc->begin || desc->move || desc->animate) ||
               FAIL(error, "a modifier has no begin, move or animate hook; set its kind");
    if (!desc->begin || !desc->move || !desc->animate)
        return FAIL(error, "an action or a controller needs begin, move and animate hooks");
    if (desc->mode < AMBLE_MODE_GAME)
        return FAIL(error, "its mode is %u, but must be AMBLE_MODE_GAME or above", desc->mode);
    return (desc->blend_time >= 0 && desc->blend_time <= LONGEST_BLEND_TIME) ||
           FAIL(error, "its blend_time is %g, but must be from 0 to %g", desc->blend_time,
                LONGEST_BLEND_TIME);
}

static bool check_events(const amble_module *desc, amble_error *error)
{
    for (uint32_t i = 0; i < desc->event_count; i++)
        if (!desc->events || !desc->events[i])
            return FAIL(error, "its event %u has no name", i);
    return true;
}

static bool copy_settings(GameModule *module, amble_error *error)
{
    for (uint32_t i = 0; i < module->desc.setting_count; i++) {
        const amble_module_setting *row = module->desc.settings ? &module->desc.settings[i] : NULL;
        if (!row || !row->name || !row->name[0])
            return FAIL(error, "its setting %u has no name", i);
        if (!(isfinite(row->low) && isfinite(row->high) && row->low <= row->initial &&
              row->initial <= row->high))
            return FAIL(error,
                        "its setting \"%s\" starts at %g, which is not in a finite range from %g to %g",
                        row->name, row->initial, row->low, row->high);
        module->settings[i] = (Setting){row->name,
                                        i * sizeof(float),
                                        row->initial,
                                        row->low,
                                        row->high,
                                        row->unit ? row->unit : "",
                                        row->help ? row->help : ""};
    }
    return true;
}

bool game_module_wrap(GameModule *module, const amble_module *given, amble_error *error)
{
    *module = (GameModule){0};
    amble_module *desc = &module->desc;
    sized_read(desc, sizeof *desc, given);
    if (!desc->name || !desc->name[0])
        return FAIL(error, "an amble_module has no name; set its `name` and its `size`");
    if (!check_kind(desc, error) ||
        !check_size("gameplay_size", desc->gameplay_size, AMBLE_MAX_MODULE_GAMEPLAY, error) ||
        !check_size("cosmetic_size", desc->cosmetic_size, AMBLE_MAX_MODULE_COSMETIC, error) ||
        !check_size("setting_count", desc->setting_count, AMBLE_MAX_MODULE_SETTINGS, error) ||
        !check_size("event_count", desc->event_count, AMBLE_MAX_MODULE_EVENTS, error) ||
        !check_events(desc, error) || !copy_settings(module, error))
        return FAIL_AT(error, "the module \"%s\"", desc->name);
    desc->blend_time = desc->blend_time > 0 ? desc->blend_time : DEFAULT_BLEND_TIME;
    module->action.module = (Module){
        .name = desc->name,
        .kind = desc->kind == AMBLE_MODULE_MODIFIER ? MODULE_MODIFIER : MODULE_ACTION,
        .settings = module->settings,
        .settings_size = desc->setting_count * sizeof(float),
        .gameplay_size = desc->gameplay_size,
        .cosmetic_size = desc->cosmetic_size + sizeof(GameModuleState),
    };
    game_module_connect(module);
    return true;
}

bool game_module_create(GameModule *module, const RigBinding *rig, const amble_allocator *allocator,
                        amble_error *error)
{
    const amble_module *desc = &module->desc;
    module->setup = memory_allocate(allocator, 1, desc->setup_size, error);
    if (!module->setup || !desc->create)
        return module->setup != NULL;
    GameModuleState state = {0};
    amble_module_call call = {
        HOOK_CREATE,
        module,
        &state,
        rig,
        allocator,
        .spare = memory_allocate(allocator, 1, pose_size(rig->pack->skeleton.joint_count), error)};
    if (!call.spare)
        return false;
    amble_error cause = {"its create hook failed"};
    const bool is_made = desc->create(module->setup, desc->user, &call, &cause);
    memory_release(allocator, call.spare);
    return is_made ? game_module_check(module, &state, error)
                   : FAIL(error, "the module \"%s\": %.400s", desc->name, cause.message);
}

bool game_module_check(const GameModule *module, const GameModuleState *state, amble_error *error)
{
    static const char *const CAUSES[FAULT_COUNT] = {
        [FAULT_WRONG_HOOK] = "made a call from a hook that may not make it",
        [FAULT_CLIP] = "gave a clip index that is out of range",
        [FAULT_JOINT] = "gave a joint index that is out of range",
        [FAULT_LIMB] = "gave a limb that is no AMBLE_LIMB_ value",
        [FAULT_EVENT] = "gave an event index that is out of range",
        [FAULT_POSE] = "gave a pose that it had not made in that hook",
        [FAULT_POSE_COUNT] = "made more than AMBLE_MAX_MODULE_POSES poses in a tick",
        [FAULT_TIME] = "gave a time or a fraction that is huge or not finite",
        [FAULT_ROTATION] = "gave a rotation that is zero or not finite",
        [FAULT_POSITION] = "gave a position or a size that is huge or not finite",
        [FAULT_MOTION] = "gave a motion that is huge, not finite, or neither on the ground nor in the air",
    };
    return state->fault == FAULT_NONE ||
           FAIL(error, "the module \"%s\" %s", module->desc.name, CAUSES[state->fault]);
}
