#include "base/settings.h"

#include "base/error.h"
#include "base/memory.h"

#include <string.h>

/// What a value in the row's unit is multiplied by when it is stored.
static float stored_scale(const Setting *setting)
{
    const float radians_per_degree = 0.017453292f;
    return strncmp(setting->unit, "deg", 3) == 0 ? radians_per_degree : 1.0f;
}

void settings_reset(const Setting *table, void *values)
{
    for (const Setting *setting = table; setting && setting->name; setting++)
        setting_write(setting, values, setting->initial, NULL);
}

const Setting *setting_find(const Setting *table, const char *name)
{
    for (const Setting *setting = table; setting && setting->name; setting++)
        if (strcmp(setting->name, name) == 0)
            return setting;
    return NULL;
}

bool setting_write(const Setting *setting, void *values, float value, amble_error *error)
{
    if (!(value >= setting->low && value <= setting->high))
        return FAIL(error, "setting \"%s\" is %g, but must be from %g to %g%s%s", setting->name, value,
                    setting->low, setting->high, setting->unit[0] ? " " : "", setting->unit);
    const float stored = value * stored_scale(setting);
    memcpy((char *)values + setting->offset, &stored, sizeof stored);
    return true;
}

bool setting_is_in_range(const Setting *setting, const void *values)
{
    float stored;
    memcpy(&stored, (const char *)values + setting->offset, sizeof stored);
    return stored >= setting->low * stored_scale(setting) && stored <= setting->high * stored_scale(setting);
}

float setting_read(const Setting *setting, const void *values)
{
    float stored;
    memcpy(&stored, (const char *)values + setting->offset, sizeof stored);
    return stored / stored_scale(setting);
}

bool setting_describe(const Setting *table, uint32_t *index, amble_setting *out)
{
    for (const Setting *row = table; row && row->name; row++) {
        if ((*index)-- > 0)
            continue;
        const amble_setting found = {0, row->initial, row->low, row->high, row->name, row->unit, row->help};
        sized_write(out, &found, sizeof found);
        return true;
    }
    return false;
}
