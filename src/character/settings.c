// Every module's settings, by name.
#include "character/archetype.h"

#include "base/error.h"
#include "base/float_mode.h"
#include "base/memory.h"
#include "base/spelling.h"

#include <string.h>

bool settings_check_all(const Settings *settings, const amble_archetype *archetype, amble_error *error)
{
    for (int i = 0; i < archetype->list.count; i++) {
        const Module *module = archetype->list.modules[i];
        const void *values = settings->bytes + archetype->list.offsets[i].settings;
        for (const Setting *row = module->settings; row && row->name; row++)
            if (!setting_is_in_range(row, values))
                return FAIL(error, "the setting %s is out of range", row->name);
        if (module->check_settings && !module->check_settings(values, archetype->setups[i]))
            return FAIL(error, "a rule of \"%s\" is out of range", module->name);
    }
    return true;
}

/// Gives the row, and where its module's struct lies in the Settings.
static const Setting *find(const ModuleList *list, const char *name, size_t *offset)
{
    for (int i = 0; i < list->count; i++) {
        const Setting *setting = setting_find(list->modules[i]->settings, name);
        *offset = list->offsets[i].settings;
        if (setting)
            return setting;
    }
    return NULL;
}

bool amble_archetype_set(amble_archetype *archetype, const char *name, float value, amble_error *error)
{
    REENTER_IN_DEFAULT_MODE(bool, amble_archetype_set(archetype, name, value, error));
    size_t offset;
    const Setting *setting = find(&archetype->list, name, &offset);
    if (setting)
        return setting_write(setting, archetype->settings.bytes + offset, value, error);
    if (strncmp(name, "camera.", strlen("camera.")) == 0)
        return FAIL(error, "\"%s\" belongs to a camera, not to a character", name);
    Spelling spelling = {.given = name};
    amble_setting known = {.size = sizeof known};
    for (uint32_t i = 0; amble_archetype_setting_at(archetype, i, &known); i++)
        spelling_offer(&spelling, known.name);
    return FAIL(error, "there is no setting \"%s\"; did you mean \"%s\"?", name, spelling.nearest);
}

bool amble_archetype_get(const amble_archetype *archetype, const char *name, float *value)
{
    REENTER_IN_DEFAULT_MODE(bool, amble_archetype_get(archetype, name, value));
    size_t offset;
    const Setting *setting = find(&archetype->list, name, &offset);
    if (setting)
        *value = setting_read(setting, archetype->settings.bytes + offset);
    return setting != NULL;
}

bool amble_setting_at(uint32_t index, amble_setting *setting)
{
    for (const Module *const *module = BUILT_IN_MODULES; *module; module++)
        if (setting_describe((*module)->settings, &index, setting))
            return true;
    return false;
}

bool amble_archetype_setting_at(const amble_archetype *archetype, uint32_t index, amble_setting *setting)
{
    for (int i = 0; i < archetype->list.count; i++)
        if (setting_describe(archetype->list.modules[i]->settings, &index, setting))
            return true;
    return false;
}
