// The one list that names every built-in module. To add one, give it a folder and an entry here.
#include "character/modules.h"

#include "base/error.h"
#include "base/hash.h"
#include "character/state.h"
#include "modifiers/aim/aim.h"

#include <string.h>

extern const Module LYING_MODIFIER, FLIGHT_MODIFIER, HEADROOM_MODIFIER, LEAN_MODIFIER, POSTURE_MODIFIER,
    WALLS_MODIFIER, FEET_MODIFIER, OVERLAY_MODIFIER, ADDITIVE_MONTAGES_MODIFIER, HANDS_MODIFIER, HIT_MODIFIER,
    LOOK_MODIFIER, REACH_MODIFIER, CLEARANCE_MODIFIER;
extern const Action RAGDOLL_ACTION, ROLL_ACTION, SLIDE_ACTION, TRAVERSAL_ACTION;
extern const Controller MATCHING_CONTROLLER, LAYERED_CONTROLLER, DISTANCE_CONTROLLER;

static const Module MOVER = {"mover", .settings = mover_setting_table,
                             .settings_size = sizeof(MoverSettings)};

// Modules that share a phase run in this order. An earlier action has the first chance to begin.
const Module *const BUILT_IN_MODULES[] = {
    [MOVER_INDEX] = &MOVER,
    [ROOT_OFFSET_INDEX] = &ROOT_OFFSET,
    [STRIDE_WARP_INDEX] = &STRIDE_WARP,
    [WEIGHT_INDEX] = &WEIGHT_MODEL,
    [CORRECTION_INDEX] = &CORRECTION,
    &LYING_MODIFIER,
    &FLIGHT_MODIFIER,
    &HEADROOM_MODIFIER,
    &WALLS_MODIFIER,
    &FEET_MODIFIER,
    &OVERLAY_MODIFIER,
    &LEAN_MODIFIER,
    &POSTURE_MODIFIER,
    &AIM_MODIFIER,
    &LOOK_MODIFIER,
    &REACH_MODIFIER,
    &HIT_MODIFIER,
    &ADDITIVE_MONTAGES_MODIFIER,
    &HANDS_MODIFIER,
    &RAGDOLL_ACTION.module,
    &ROLL_ACTION.module,
    &SLIDE_ACTION.module,
    &TRAVERSAL_ACTION.module,
    &CLEARANCE_MODIFIER,
    &MATCHING_CONTROLLER.module,
    &LAYERED_CONTROLLER.module,
    &DISTANCE_CONTROLLER.module,
    NULL,
};

static uint32_t aligned(size_t size, size_t alignment)
{
    return (uint32_t)((size + alignment - 1) / alignment * alignment);
}

bool module_list_make(ModuleList *list, const Module *const *extra, amble_error *error)
{
    *list = (ModuleList){.gameplay_end = sizeof(amble_character)};
    for (; BUILT_IN_MODULES[list->count]; list->count++)
        list->modules[list->count] = BUILT_IN_MODULES[list->count];
    const int built_in_count = list->count;
    for (; extra && *extra; extra++) {
        if (list->count == MAX_MODULES)
            return FAIL(error, "an archetype can have %d modules", MAX_MODULES);
        list->modules[list->count++] = *extra;
    }

    uint32_t settings_end = 0;
    for (int i = 0; i < list->count; i++) {
        const Module *module = list->modules[i];
        list->offsets[i] = (ModuleOffsets){.settings = settings_end, .gameplay = list->gameplay_end};
        settings_end += aligned(module->settings_size, sizeof(double));
        list->gameplay_end += aligned(module->gameplay_size, sizeof(double));
        if (module->kind == MODULE_CONTROLLER && module->cosmetic_size > list->controller_room)
            list->controller_room = aligned(module->cosmetic_size, sizeof(double));
        const uint64_t layout[] = {list->hash, hash_bytes(module->name, strlen(module->name)),
                                   module->settings_size, module->gameplay_size, module->cosmetic_size};
        list->hash = i < built_in_count ? hash_bytes(layout, sizeof layout) : list->hash;
    }
    uint32_t end = list->gameplay_end + list->controller_room;
    for (int i = 0; i < list->count; i++) {
        const bool is_controller = list->modules[i]->kind == MODULE_CONTROLLER;
        list->offsets[i].cosmetic = is_controller ? list->gameplay_end : end;
        end += is_controller ? 0 : aligned(list->modules[i]->cosmetic_size, sizeof(double));
    }
    list->cosmetic_end = aligned(end, 16);
    if (list->gameplay_end - offsetof(amble_character, gameplay) > sizeof(GameplayCopy))
        return FAIL(error, "the modules' gameplay state takes over %zu bytes", sizeof(GameplayCopy));
    return settings_end <= sizeof(Settings) ||
           FAIL(error, "the modules' settings take over %zu bytes", sizeof(Settings));
}

int module_list_find(const ModuleList *list, const Module *module)
{
    int index = 0;
    while (list->modules[index] != module)
        index++;
    return index;
}

const void *built_in_gameplay(const amble_character *character, const Module *module)
{
    const char *state = (const char *)(character + 1);
    for (int i = 0; BUILT_IN_MODULES[i] != module; i++)
        state += aligned(BUILT_IN_MODULES[i]->gameplay_size, sizeof(double));
    return state;
}

const Controller *controller_numbered(uint32_t number)
{
    for (const Module *const *module = BUILT_IN_MODULES; *module; module++)
        if ((*module)->kind == MODULE_CONTROLLER && ((const Controller *)*module)->number == number)
            return (const Controller *)*module;
    return NULL;
}
