// The options and the work of `amble run`.
#include "cli/simulate.h"
#include "core/support/text.h"
#include "formats/gltf/glb_writer.h"
#include "formats/io/output.h"
#include "run/export.h"
#include "run/sheet.h"
#include "run/trace.h"
#include "run/usage.h"

#include <string.h>

/// What a run keeps of its ticks. Outputs that were not asked for stay zero.
typedef struct Outputs {
    Track track;
    Usage usage;
    float *tick_seconds;
    Output trace;
    const char *sheet_path;
    Sheet sheet;
    const char *glb_path;
    Export export;
} Outputs;

static bool plan_sheet(Outputs *outputs, Call *call, const Scenario *scenario, amble_error *error)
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
    outputs->sheet =
        sheet_plan(scenario, from, to, (int)call_number(call, "--sheet-frames", DEFAULT_SHEET_FRAMES));
    outputs->sheet_path = call_text(call, "--sheet");
    return true;
}

static bool outputs_open(Outputs *outputs, Call *call, const Simulation *simulation, amble_error *error)
{
    const Scenario *scenario = simulation->scenario;
    const char *trace_path = call_text(call, "--trace");
    outputs->track = track_create(&call->arena, scenario, simulation->pack);
    outputs->usage = usage_create(&call->arena, simulation->pack);
    outputs->tick_seconds = ARENA_ARRAY(&call->arena, float, scenario_tick_count(scenario));
    outputs->glb_path = call_text(call, "--output");
    if (!plan_sheet(outputs, call, scenario, error) ||
        (outputs->glb_path && !export_start(&outputs->export, &call->arena, simulation, error)) ||
        (trace_path && !output_open(&outputs->trace, trace_path, error)))
        return false;
    if (trace_path)
        trace_write_header(outputs->trace.stream, simulation->pack);
    return true;
}

static void outputs_add(Outputs *outputs, Arena *arena, const Simulation *simulation)
{
    outputs->tick_seconds[outputs->track.count] = (float)simulation->tick_seconds;
    track_add(&outputs->track, &simulation->now, simulation->motion.mode == AMBLE_MODE_GROUND,
              simulation->teleported);
    usage_add(&outputs->usage, simulation);
    sheet_add(&outputs->sheet, arena, simulation);
    if (outputs->trace.stream)
        trace_write_tick(outputs->trace.stream, simulation);
    if (outputs->glb_path)
        export_add(&outputs->export, simulation);
}

static bool outputs_commit(Outputs *outputs, Arena *arena, const amble_pack *pack, const Quality *quality,
                           amble_error *error)
{
    if (outputs->glb_path && !glb_write(outputs->glb_path, export_finish(&outputs->export, arena), error))
        return false;
    if (outputs->sheet_path) {
        const Image image = sheet_draw(&outputs->sheet, arena, pack, &outputs->track, quality);
        if (!image_write_png(&image, outputs->sheet_path, error))
            return false;
    }
    return !outputs->trace.stream || output_commit(&outputs->trace, error);
}

static bool run_and_report(Outputs *outputs, Call *call, Simulation *simulation, amble_error *error)
{
    Arena *arena = &call->arena;
    const Scenario *scenario = simulation->scenario;
    while (simulation->tick_count < scenario_tick_count(scenario)) {
        simulation_tick(simulation, NULL);
        outputs_add(outputs, arena, simulation);
    }
    const Quality quality = quality_measure(&outputs->track, outputs->tick_seconds);
    if (!outputs_commit(outputs, arena, simulation->pack, &quality, error))
        return false;
    fprintf(call->report, "%s: %d ticks at %g Hz\n", text_printable(arena, scenario->path),
            simulation->tick_count, scenario->hz);
    quality_print(&quality, call->report);
    usage_print(&outputs->usage, arena, call->report);
    return true;
}

/// A scenario may serve every controller, but --set is for this run alone.
static void note_other_controllers(Call *call, uint32_t chosen)
{
    const char *pairs =
        arena_format(&call->arena, ",%s", call_has(call, "--set") ? call_text(call, "--set") : "");
    for (uint32_t other = 0; controller_name(other); other++) {
        const char *pair = strstr(pairs, arena_format(&call->arena, ",%s.", controller_name(other)));
        if (pair && other != chosen)
            fprintf(stderr, "note: %.*s does nothing without --controller %s\n", (int)strcspn(pair + 1, "="),
                    pair + 1, controller_name(other));
    }
}

static bool simulate(Outputs *outputs, Call *call, Simulation *simulation, amble_error *error)
{
    note_other_controllers(call, simulation->controller);
    call_begin_recording(call, simulation);
    return simulation_start(simulation, error) && outputs_open(outputs, call, simulation, error) &&
           run_and_report(outputs, call, simulation, error) && call_write_recording(call, simulation, error);
}

static bool choose_physics(const Call *call, Simulation *simulation, amble_error *error)
{
    static PhysicsCreate *const CHOICES[] = {builtin_physics_create, jolt_physics_create,
                                             jolt_character_physics_create};
    const int choice = call_choice(call, "--physics", 0);
    return choice == 0 || simulation_set_physics(simulation, CHOICES[choice], error) ||
           FAIL_AT(error, "--physics");
}

static bool run(Call *call, amble_error *error)
{
    Scenario scenario;
    if (!call_read_scenario(call, &scenario, error))
        return false;
    Simulation simulation;
    Outputs outputs = {0};
    const bool done =
        call_open_simulation(call, &scenario, call_open_pack(call, error), &simulation, error) &&
        choose_physics(call, &simulation, error) && call_apply_settings(call, &simulation, NULL, error) &&
        simulate(&outputs, call, &simulation, error);
    output_discard(&outputs.trace);
    simulation_close(&simulation);
    return done;
}

static const Option OPTIONS[] = {
    SIMULATION_OPTIONS,
    {.name = "--physics",
     .kind = OPTION_CHOICE,
     .value = "builtin|jolt|jolt-character",
     .help = "What collides and falls; the last also moves the capsule"},
    {.name = "--output",
     .alias = "-o",
     .kind = OPTION_TEXT,
     .writes = &RUN_GLB_FILE,
     .value = "OUT.glb",
     .help = "Write the run as an animated character"},
    {.name = "--sheet",
     .kind = OPTION_TEXT,
     .writes = &PICTURE_FILE,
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
    .summary = "Simulate a scenario without a window, and report on the feet and the clips",
    .operands = "SCENARIO.json",
    .least_operands = 1,
    .most_operands = 1,
    .details = "A scenario is a world of boxes and a list of timed inputs, such as\n"
               "  {\"duration\": 5, \"input\": [{\"t\": 1, \"move\": [0, 1], \"gait\": \"walk\"}]}\n"
               "The report gives foot slip and penetration, measured from the joints, the time that\n"
               "a tick takes, and which clips played. docs/scenarios.md describes every key and output.\n",
    .options = OPTIONS,
    .run = run,
};
