// Every part's settings, by name.
#include "character/archetype.h"

#include "base/error.h"
#include "base/float_mode.h"
#include "base/memory.h"
#include "base/spelling.h"

#include <string.h>

static const struct {
    const Setting *table;
    size_t offset;
} PARTS[] = {
    {mover_setting_table, offsetof(Settings, mover)},
    {root_setting_table, offsetof(Settings, root)},
    {feet_setting_table, offsetof(Settings, feet)},
    {stride_setting_table, offsetof(Settings, stride)},
    {lean_setting_table, offsetof(Settings, lean)},
    {aim_setting_table, offsetof(Settings, aim)},
    {ragdoll_setting_table, offsetof(Settings, ragdoll)},
    {overlay_setting_table, offsetof(Settings, overlay)},
    {traversal_setting_table, offsetof(Settings, traversal)},
    {roll_setting_table, offsetof(Settings, roll)},
    {matching_setting_table, offsetof(Settings, matching)},
    {layered_setting_table, offsetof(Settings, layered)},
    {distance_setting_table, offsetof(Settings, distance)},
};

void settings_reset_all(Settings *settings)
{
    for (int part = 0; part < COUNT_OF(PARTS); part++)
        settings_reset(PARTS[part].table, (char *)settings + PARTS[part].offset);
}

bool settings_check_all(const Settings *settings, const TraversalClips *moves, amble_error *error)
{
    for (int part = 0; part < COUNT_OF(PARTS); part++)
        for (const Setting *row = PARTS[part].table; row->name; row++)
            if (!setting_is_in_range(row, (const char *)settings + PARTS[part].offset))
                return FAIL(error, "the setting %s is out of range", row->name);
    return rules_are_sound(&settings->rules, moves) || FAIL(error, "a traversal rule is out of range");
}

/// Gives the row, and where its part lies in Settings.
static const Setting *find(const char *name, size_t *offset)
{
    for (int part = 0; part < COUNT_OF(PARTS); part++) {
        const Setting *setting = setting_find(PARTS[part].table, name);
        *offset = PARTS[part].offset;
        if (setting)
            return setting;
    }
    return NULL;
}

bool amble_archetype_set(amble_archetype *archetype, const char *name, float value, amble_error *error)
{
    REENTER_IN_DEFAULT_MODE(bool, amble_archetype_set(archetype, name, value, error));
    size_t offset;
    const Setting *setting = find(name, &offset);
    if (setting)
        return setting_write(setting, (char *)&archetype->settings + offset, value, error);
    if (strncmp(name, "camera.", strlen("camera.")) == 0)
        return FAIL(error, "\"%s\" belongs to a camera, not to a character", name);
    Spelling spelling = {.given = name};
    amble_setting known = {.size = sizeof known};
    for (uint32_t i = 0; amble_setting_at(i, &known); i++)
        spelling_offer(&spelling, known.name);
    return FAIL(error, "there is no setting \"%s\"; did you mean \"%s\"?", name, spelling.nearest);
}

bool amble_archetype_get(const amble_archetype *archetype, const char *name, float *value)
{
    REENTER_IN_DEFAULT_MODE(bool, amble_archetype_get(archetype, name, value));
    size_t offset;
    const Setting *setting = find(name, &offset);
    if (setting)
        *value = setting_read(setting, (const char *)&archetype->settings + offset);
    return setting != NULL;
}

bool amble_setting_at(uint32_t index, amble_setting *setting)
{
    for (int part = 0; part < COUNT_OF(PARTS); part++)
        if (setting_describe(PARTS[part].table, &index, setting))
            return true;
    return false;
}
