/// Tuning values by name. Each module keeps a struct of floats and one table, or NULL, that describes it.
#ifndef AMBLE_BASE_SETTINGS_H
#define AMBLE_BASE_SETTINGS_H

#include <amble/base.h>

typedef struct Setting {
    const char *name; ///< Such as "speed.walk". A table ends with a row that has none.
    size_t offset;    ///< The float's offset in its module's struct.
    float initial;
    float low;
    float high;
    const char *unit; ///< A unit that starts with "deg" is held in radians.
    const char *help;
} Setting;

/// Gives every field of a module's struct its default.
void settings_reset(const Setting *table, void *values);

/// The row with that name, or NULL.
const Setting *setting_find(const Setting *table, const char *name);

/// Stores a value given in the row's unit, unless it is out of range.
bool setting_write(const Setting *setting, void *values, float value, amble_error *error);

bool setting_is_in_range(const Setting *setting, const void *values);

/// The value in the row's unit.
float setting_read(const Setting *setting, const void *values);

/// Describes the row at an index. Past the last it returns false, and takes the count of rows off the index.
bool setting_describe(const Setting *table, uint32_t *index, amble_setting *out);

#endif
