// Stands in for `amble run`, and writes the trace and the sheet of a spectator's view of the scenario.
// AMBLE_LINK is "RATE JITTER LOSS CORRECTION BARE", as in tests/replay/spectator.h.
#include "formats/io/output.h"
#include "replay/spectator.h"
#include "run/sheet.h"
#include "run/trace.h"

#include <stdlib.h>
#include <string.h>

static const char *option(char **arguments, const char *name, const char *fallback)
{
    for (; arguments[0] && arguments[1]; arguments++)
        if (strcmp(arguments[0], name) == 0)
            return arguments[1];
    return fallback;
}

static Link read_link(void)
{
    char *text = getenv("AMBLE_LINK");
    float values[] = {10, 0.05f, 0.1f, 0.2f, 0};
    for (size_t i = 0; text && i < sizeof values / sizeof values[0]; i++)
        values[i] = strtof(text, &text);
    return (Link){values[0], values[1], values[2], values[3], values[4] != 0};
}

static bool watch(Arena *arena, Simulation *simulation, const Spectator *spectator, char **arguments,
                  amble_error *error)
{
    const Scenario *scenario = simulation->scenario;
    const char *sheet_path = option(arguments, "--sheet", NULL);
    Sheet sheet = sheet_plan(scenario, strtod(option(arguments, "--sheet-from", "0"), NULL),
                             fmin(strtod(option(arguments, "--sheet-to", "inf"), NULL), scenario->duration),
                             DEFAULT_SHEET_FRAMES);
    Track track = track_create(arena, scenario, simulation->pack);
    Output output;
    if (!output_open(&output, sheet_path ? sheet_path : option(arguments, "--trace", "remote.jsonl"), error))
        return false;
    if (!sheet_path)
        trace_write_header(output.stream, simulation->pack);
    while (simulation->tick_count < scenario_tick_count(scenario)) {
        spectator_tick(spectator, simulation);
        track_add(&track, &simulation->now, simulation->motion.mode == AMBLE_MODE_GROUND,
                  simulation->teleported);
        if (sheet_path)
            sheet_add(&sheet, arena, simulation);
        else
            trace_write_tick(output.stream, simulation);
    }
    if (sheet_path) {
        const Quality quality = quality_measure(&track, ARENA_ARRAY(arena, float, track.count));
        const Image image = sheet_draw(&sheet, arena, simulation->pack, &track, &quality);
        image_print_png(&image, output.stream);
    }
    return output_commit(&output, error);
}

int main(int count, char **arguments)
{
    amble_error error = {
        "usage: remote_run run SCENARIO.json (--trace OUT.jsonl | --sheet OUT.png) [OPTION...]"};
    Arena arena = {0};
    Scenario scenario;
    Simulation simulation = {0};
    Spectator spectator = {0};
    uint32_t controller = 0;
    while (controller_name(controller) &&
           strcmp(controller_name(controller), option(arguments, "--controller", "matching")) != 0)
        controller++;
    amble_pack *pack = count > 2 && scenario_read(&arena, arguments[2], &scenario, &error)
                           ? amble_pack_load(option(arguments, "--pack", "build/starter.amble"), NULL, &error)
                           : NULL;
    const double hz = strtod(option(arguments, "--hz", "0"), NULL);
    if (hz >= LOWEST_HZ && hz <= HIGHEST_HZ)
        scenario.hz = hz;
    const bool done = pack && simulation_open(&simulation, &arena, &scenario, pack, controller, &error) &&
                      spectator_open(&spectator, &arena, &simulation, read_link(), &error) &&
                      watch(&arena, &simulation, &spectator, arguments, &error);
    if (!done)
        fprintf(stderr, "%s\n", error.message);
    amble_remote_destroy(spectator.remote);
    simulation_close(&simulation);
    arena_free(&arena);
    return !done;
}
