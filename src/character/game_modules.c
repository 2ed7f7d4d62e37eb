#include "character/game_modules.h"

#include "base/error.h"
#include "base/hash.h"
#include "base/memory.h"

uint32_t game_modules_hash_with(uint32_t hash, const GameModule *module)
{
    const amble_module *desc = &module->desc;
    const uint64_t facts[] = {hash,
                              hash_bytes(desc->name, strlen(desc->name)),
                              desc->kind,
                              desc->version,
                              desc->mode,
                              desc->gameplay_size,
                              desc->cosmetic_size,
                              desc->setting_count};
    return (uint32_t)hash_bytes(facts, sizeof facts) | 1;
}

bool game_modules_wrap(GameModules *modules, const amble_module *const *given, uint32_t count,
                       const amble_allocator *allocator, amble_error *error)
{
    *modules = (GameModules){0};
    if (count > AMBLE_MAX_MODULES)
        return FAIL(error, "the game gives %u modules, but the limit is %d", count, AMBLE_MAX_MODULES);
    if (count == 0)
        return true;
    if (!given)
        return FAIL(error, "the module count is %u, but the list of modules is NULL", count);
    modules->list = memory_allocate(allocator, count, sizeof(GameModule), error);
    if (!modules->list)
        return false;
    for (; modules->count < (int)count; modules->count++)
        if (!game_module_wrap(&modules->list[modules->count], given[modules->count], error))
            return false;
    return true;
}

/// Whether a module's name, and its settings' names, are unlike all before them.
static bool check_names(const ModuleList *list, int index, amble_error *error)
{
    const Module *module = list->modules[index];
    for (int i = 0; i <= index; i++) {
        const Module *other = list->modules[i];
        if (i < index && strcmp(other->name, module->name) == 0)
            return FAIL(error, "two modules have the name \"%s\"", module->name);
        for (const Setting *row = module->settings; row->name; row++) {
            const Setting *first = setting_find(other->settings, row->name);
            if (first && first != row)
                return FAIL(error, "the module \"%s\" has a setting \"%s\", which \"%s\" has already",
                            module->name, row->name, other->name);
        }
    }
    return true;
}

static bool check_mode(const GameModules *modules, const amble_module *desc, amble_error *error)
{
    for (const GameModule *other = modules->list; &other->desc != desc; other++)
        if (desc->kind != AMBLE_MODULE_MODIFIER && other->desc.mode == desc->mode)
            return FAIL(error, "the modules \"%s\" and \"%s\" have the same mode, %u", other->desc.name,
                        desc->name, desc->mode);
    return true;
}

bool game_modules_list(GameModules *modules, ModuleList *list, amble_error *error)
{
    const Module *wrappers[AMBLE_MAX_MODULES + 1] = {0};
    uint32_t cosmetic_size = 0;
    for (int i = 0; i < modules->count; i++) {
        wrappers[i] = &modules->list[i].action.module;
        cosmetic_size += modules->list[i].desc.cosmetic_size;
    }
    if (cosmetic_size > AMBLE_MAX_MODULE_COSMETIC)
        return FAIL(error, "the modules' cosmetic state takes %u bytes in all, but the limit is %d",
                    cosmetic_size, AMBLE_MAX_MODULE_COSMETIC);
    if (!module_list_make(list, wrappers, error))
        return false;
    modules->first = list->count - modules->count;
    for (int i = 0; i < modules->count; i++) {
        if (!check_names(list, modules->first + i, error) ||
            !check_mode(modules, &modules->list[i].desc, error))
            return false;
        list->game_hash = game_modules_hash_with(list->game_hash, &modules->list[i]);
    }
    return true;
}
