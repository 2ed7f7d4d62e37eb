#include "cli/simulate.h"

#include "cli/inspect_pack.h"
#include "formats/read.h"

#include <stdlib.h>
#include <string.h>

enum {
    RECORDING_CAPACITY = 256 << 20
};

static bool apply_setting(Call *call, amble_archetype *archetype, amble_camera *camera, char *pair,
                          amble_error *error)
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
    return !call->is_wrong || FAIL_AT(error, "--set");
}

bool call_apply_settings(Call *call, amble_archetype *archetype, amble_camera *camera, amble_error *error)
{
    if (!call_has(call, "--set"))
        return true;
    char *pairs = arena_format(&call->arena, "%s", call_text(call, "--set"));
    for (char *pair = strtok(pairs, ","); pair; pair = strtok(NULL, ","))
        if (!apply_setting(call, archetype, camera, pair, error))
            return false;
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

bool call_open_simulation(Call *call, Scenario *scenario, Simulation *simulation, amble_error *error)
{
    *simulation = (Simulation){0};
    const int controller = call_choice(call, "--controller", AMBLE_CONTROLLER_MATCHING);
    scenario->hz = call_number(call, "--hz", scenario->hz);
    amble_pack *pack = call_open_pack(call, error);
    return pack && simulation_open(simulation, &call->arena, scenario, pack, controller, error);
}

bool call_begin_recording(Call *call, Simulation *simulation, Output *output, amble_error *error)
{
    if (!call_has(call, "--record"))
        return true;
    simulation->recording_capacity = RECORDING_CAPACITY;
    return output_open(output, call_text(call, "--record"), error);
}

bool call_commit_recording(Call *call, const Simulation *simulation, Output *output, amble_error *error)
{
    if (!output->stream)
        return true;
    const Bytes file = recorder_file(&call->arena, simulation->context.recorder);
    if (file.size > RECORDING_CAPACITY / 2)
        fputs("note: a recording keeps only the latest 256 MB\n", stderr);
    fwrite(file.data, 1, file.size, output->stream);
    return output_commit(output, error);
}
