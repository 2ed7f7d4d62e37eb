#include "cli/simulate.h"
#include "formats/glb_writer.h"
#include "run/export.h"
#include "run/sheet.h"
#include "run/trace.h"
#include "support/text.h"

/// What a run keeps of its ticks. Outputs that were not asked for stay zero.
typedef struct Recording {
    Track track;
    float *tick_seconds;
    Output trace;
    Output sheet_file;
    Sheet sheet;
    const char *glb_path;
    Export export;
} Recording;

static bool open_sheet(Recording *recording, Call *call, const Scenario *scenario, amble_error *error)
{
    const double from = call_number(call, "--sheet-from", 0);
    const double to = call_number(call, "--sheet-to", scenario->duration);
    if (!call_has(call, "--sheet")) {
        const bool shaped = call_has(call, "--sheet-from") || call_has(call, "--sheet-to") ||
                            call_has(call, "--sheet-frames");
        return !shaped || WRONG_CALL(call, error, "--sheet-from, --sheet-to and --sheet-frames need --sheet");
    }
    if (from > scenario->duration)
        return WRONG_CALL(call, error, "--sheet-from is %g, but the scenario ends at %g s", from,
                          scenario->duration);
    if (from > to)
        return WRONG_CALL(call, error, "--sheet-from is %g, which is after --sheet-to", from);
    recording->sheet =
        sheet_plan(scenario, from, to, (int)call_number(call, "--sheet-frames", DEFAULT_SHEET_FRAMES));
    return output_open(&recording->sheet_file, call_text(call, "--sheet"), error);
}

static bool recording_open(Recording *recording, Call *call, const Simulation *simulation, amble_error *error)
{
    const Scenario *scenario = simulation->scenario;
    const char *trace_path = call_text(call, "--trace");
    recording->track = track_create(&call->arena, scenario, simulation->pack);
    recording->tick_seconds = ARENA_ARRAY(&call->arena, float, scenario_tick_count(scenario));
    recording->glb_path = call_text(call, "--output");
    if (!open_sheet(recording, call, scenario, error) ||
        (recording->glb_path && !export_start(&recording->export, &call->arena, simulation, error)) ||
        (trace_path && !output_open(&recording->trace, trace_path, error)))
        return false;
    if (trace_path)
        trace_write_header(recording->trace.stream, simulation->pack);
    return true;
}

static void recording_add(Recording *recording, Arena *arena, const Simulation *simulation)
{
    recording->tick_seconds[recording->track.count] = (float)simulation->tick_seconds;
    track_add(&recording->track, &simulation->now, simulation->motion.mode == AMBLE_MODE_GROUND,
              simulation->teleported);
    sheet_add(&recording->sheet, arena, simulation);
    if (recording->trace.stream)
        trace_write_tick(recording->trace.stream, simulation);
    if (recording->glb_path)
        export_add(&recording->export, simulation);
}

static bool recording_commit(Recording *recording, Arena *arena, const amble_pack *pack,
                             const Quality *quality, amble_error *error)
{
    if (recording->glb_path &&
        !glb_write(recording->glb_path, export_finish(&recording->export, arena), error))
        return false;
    if (recording->sheet_file.stream) {
        const Image image = sheet_draw(&recording->sheet, arena, pack, &recording->track, quality);
        image_print_png(&image, recording->sheet_file.stream);
        if (!output_commit(&recording->sheet_file, error))
            return false;
    }
    return !recording->trace.stream || output_commit(&recording->trace, error);
}

static bool record_and_report(Recording *recording, Arena *arena, Simulation *simulation, amble_error *error)
{
    const Scenario *scenario = simulation->scenario;
    while (simulation->tick_count < scenario_tick_count(scenario)) {
        simulation_tick(simulation, NULL);
        recording_add(recording, arena, simulation);
    }
    const Quality quality = quality_measure(&recording->track, recording->tick_seconds);
    if (!recording_commit(recording, arena, simulation->pack, &quality, error))
        return false;
    printf("%s: %d ticks at %g Hz\n", text_printable(arena, scenario->path), simulation->tick_count,
           scenario->hz);
    quality_print(&quality, stdout);
    return true;
}

static bool run(Call *call, amble_error *error)
{
    Scenario scenario;
    if (!scenario_read(&call->arena, call->operands[0], &scenario, error))
        return false;
    Simulation simulation;
    Recording recording = {0};
    const bool done = call_open_simulation(call, &scenario, &simulation, error) &&
                      call_apply_settings(call, simulation.archetype, NULL, error) &&
                      simulation_start(&simulation, error) &&
                      recording_open(&recording, call, &simulation, error) &&
                      record_and_report(&recording, &call->arena, &simulation, error);
    output_discard(&recording.trace);
    output_discard(&recording.sheet_file);
    simulation_close(&simulation);
    return done;
}

static const Option OPTIONS[] = {
    SIMULATION_OPTIONS,
    {.name = "--output",
     .alias = "-o",
     .kind = OPTION_TEXT,
     .writes = true,
     .value = "OUT.glb",
     .help = "Write the run as an animated character"},
    {.name = "--sheet",
     .kind = OPTION_TEXT,
     .writes = true,
     .value = "OUT.png",
     .help = "Draw the path, the feet and frames of the figure"},
    {.name = "--sheet-from",
     .kind = OPTION_NUMBER,
     .value = "T",
     .high = MAX_DURATION,
     .help = "The time of the sheet's first frame"},
    {.name = "--sheet-to",
     .kind = OPTION_NUMBER,
     .value = "T",
     .high = MAX_DURATION,
     .help = "The time of its last frame"},
    {.name = "--sheet-frames",
     .kind = OPTION_INTEGER,
     .value = "N",
     .low = 1,
     .high = MAX_SHEET_FRAMES,
     .help = "How many frames it shows (16)"},
    {0},
};

const Command RUN_COMMAND = {
    .name = "run",
    .summary = "Simulate a scenario without a window, and report on the feet",
    .operands = "SCENARIO.json",
    .least_operands = 1,
    .most_operands = 1,
    .details = "A scenario is a world of boxes and a list of timed inputs, such as\n"
               "  {\"duration\": 5, \"input\": [{\"t\": 1, \"move\": [0, 1], \"gait\": \"walk\"}]}\n"
               "The report gives foot slip and penetration, measured from the joints, and the time\n"
               "that a tick takes. docs/scenarios.md describes every key and every output.\n",
    .options = OPTIONS,
    .run = run,
};
