#include "core/pipeline/outrun.h"

#include "base/memory.h"

/// Play rates and warping make up for this factor.
static const float SLACK = 1.15f;
static const float ROUNDING = 0.01f; ///< Of a fitted setting, as the pack stores it.

/// Adds a line if the setting outruns its fit, and returns the list's new end.
static const char **describe(Arena *arena, SettingFit fit, const Manifest *settings, const char **end)
{
    const float value = manifest_setting(settings, fit.name, fit.value);
    if (fit.is_least ? SLACK * value + ROUNDING < fit.value : value > SLACK * fit.value + ROUNDING)
        *end++ = arena_format(arena, "%s is %.3g, but the capture keeps up only with %.3g", fit.name,
                              (double)value, (double)fit.value);
    return end;
}

const char **outrun_describe(Arena *arena, const Coverage *capture, const Manifest *settings)
{
    const GaitSpeeds speeds = coverage_speeds(capture);
    const SettingFit limits[] = {{"speed.walk", speeds.fastest_walk, false},
                                 {"speed.run", speeds.sprint, false},
                                 {"speed.sprint", speeds.sprint, false}};
    SettingFit fits[AGILITY_SETTINGS];
    const bool has_fits = agility_fit(&capture->agility, speeds.run, fits);
    const char **lines = ARENA_ARRAY(arena, const char *, COUNT_OF(limits) + AGILITY_SETTINGS + 1);
    const char **end = lines;
    for (int i = 0; i < COUNT_OF(limits); i++)
        if (limits[i].value > 0) // A gait that was not captured at all is reported as lacking.
            end = describe(arena, limits[i], settings, end);
    for (int i = 0; i < AGILITY_SETTINGS && has_fits; i++)
        end = describe(arena, fits[i], settings, end);
    return lines;
}
