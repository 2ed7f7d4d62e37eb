#include "cli/simulate.h"

#include "cli/inspect_pack.h"
#include "core/pipeline/conflicts.h"
#include "formats/io/output.h"
#include "formats/io/stream_log.h"
#include "formats/read.h"

#include <stdlib.h>
#include <string.h>

enum {
    RECORDING_CAPACITY = 256 << 20
};

static bool apply_setting(Call *call, amble_archetype *archetype, amble_camera *camera, char *pair,
                          Manifest *given, amble_error *error)
{
    char *equals = strchr(pair, '=');
    char *end = NULL;
    const float value = equals ? strtof(equals + 1, &end) : 0;
    if (!equals || end == equals + 1 || *end)
        return WRONG_CALL(call, error, "--set is \"%s\", but must be NAME=NUMBER", pair);
    *equals = 0;
    if (camera && strncmp(pair, "camera.", strlen("camera.")) == 0)
        call->is_wrong = !amble_camera_set(camera, pair, value, error);
    else
        call->is_wrong = !amble_archetype_set(archetype, pair, value, error);
    manifest_set(&call->arena, given, pair, value);
    return !call->is_wrong || FAIL_AT(error, "--set");
}

/// A speed that is given holds in any direction, unless a limit on it is given too.
static void lift_strafe_limits(amble_archetype *archetype, const Manifest *given)
{
    for (int i = 0; i < STRAFE_LIMIT_COUNT; i++)
        if (manifest_sets(given, STRAFE_LIMITS[i].speed) && !manifest_sets(given, STRAFE_LIMITS[i].limit))
            amble_archetype_set(archetype, STRAFE_LIMITS[i].limit, 0, NULL);
}

bool call_apply_set(Call *call, amble_archetype *archetype, amble_camera *camera, Manifest *given,
                    amble_error *error)
{
    char *pairs = arena_format(&call->arena, "%s", call_has(call, "--set") ? call_text(call, "--set") : "");
    for (char *pair = strtok(pairs, ","); pair; pair = strtok(NULL, ","))
        if (!apply_setting(call, archetype, camera, pair, given, error))
            return false;
    lift_strafe_limits(archetype, given);
    return true;
}

Manifest archetype_settings_list(Arena *arena, const amble_archetype *archetype)
{
    Manifest all = {0};
    amble_setting setting = {.size = sizeof setting};
    float value = 0;
    for (uint32_t i = 0; amble_setting_at(i, &setting); i++) {
        amble_archetype_get(archetype, setting.name, &value);
        manifest_set(arena, &all, setting.name, value);
    }
    return all;
}

bool call_apply_settings(Call *call, const Simulation *simulation, amble_camera *camera, amble_error *error)
{
    const Scenario *scenario = simulation->scenario;
    Manifest given = {0};
    for (int i = 0; i < scenario->setting_count; i++)
        manifest_set(&call->arena, &given, scenario->settings[i].name, scenario->settings[i].value);
    if (!call_apply_set(call, simulation->archetype, camera, &given, error))
        return false;
    const Manifest all = archetype_settings_list(&call->arena, simulation->archetype);
    for (int i = 0; i < all.setting_count; i++)
        simulation->is_pinned[i] = manifest_sets(&given, all.settings[i].name);
    conflicts_report(&given, &all, stream_log(stderr));
    return true;
}

bool call_read_scenario(Call *call, Scenario *scenario, amble_error *error)
{
    const char *path = call->operands[0];
    if (is_pack_file(path))
        return WRONG_CALL(call, error, "%s: is a pack, not a scenario; give it with --pack", path);
    if (scene_is_source_name(path))
        return WRONG_CALL(call, error,
                          "%s: is a source file, not a scenario; make a pack of it with `amble bake`, and "
                          "give that with --pack",
                          path);
    return scenario_read(&call->arena, path, scenario, error);
}

bool call_open_simulation(Call *call, Scenario *scenario, amble_pack *pack, Simulation *simulation,
                          amble_error *error)
{
    *simulation = (Simulation){0};
    const int controller = call_choice(call, "--controller", AMBLE_CONTROLLER_MATCHING);
    scenario->hz = call_number(call, "--hz", scenario->hz);
    return pack && simulation_open(simulation, &call->arena, scenario, pack, controller, error);
}

void call_begin_recording(const Call *call, Simulation *simulation)
{
    if (call_has(call, "--record"))
        simulation->recording_capacity = RECORDING_CAPACITY;
}

bool call_write_recording(Call *call, const Simulation *simulation, amble_error *error)
{
    if (!call_has(call, "--record"))
        return true;
    const Bytes file = recorder_file(&call->arena, simulation->context.recorder);
    if (file.size > RECORDING_CAPACITY / 2)
        fputs("note: a recording keeps only the latest 256 MB\n", stderr);
    return file_write(call_text(call, "--record"), file, error);
}
