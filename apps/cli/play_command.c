// The options and the work of `amble play`.
#include "cli/play_sources.h"
#include "cli/simulate.h"
#include "core/support/text.h"
#include "formats/io/output.h"
#include "formats/manifest/update.h"
#include "playground/app.h"
#include "run/trace.h"

#include <limits.h>
#include <string.h>
#include <strings.h>

#define VIEW_NAMES "skeleton,capsule,trajectory,feet,footprints,clips,search,settings,layers,targets"

enum {
    DEFAULT_WIDTH = 1280,
    DEFAULT_HEIGHT = 720,
    MOST_FRAMES = 1000000,
};

static bool choose_views(Call *call, Controls *controls, amble_error *error)
{
    static const char *const NAMES[] = {"skeleton", "capsule", "trajectory", "feet",   "footprints",
                                        "clips",    "search",  "settings",   "layers", "targets"};
    const int count = ACTION_TARGETS - ACTION_SKELETON + 1;
    const char *given = call_has(call, "--show") ? call_text(call, "--show") : "footprints,clips";
    char *words = arena_format(&call->arena, "%s", strcmp(given, "none") == 0 ? "" : given);
    for (char *word = strtok(words, ","); word; word = strtok(NULL, ",")) {
        int view = 0;
        while (view < count && strcmp(NAMES[view], word) != 0)
            view++;
        if (view == count)
            return WRONG_CALL(call, error, "--show has \"%s\", but takes none or some of " VIEW_NAMES, word);
        controls->on[ACTION_SKELETON + view] = true;
    }
    controls->on[ACTION_HELP] = true;
    return true;
}

/// Names and claims PREFIX-1.png and so on, with that many digits.
static bool claim_pictures(Call *call, const char *prefix, int digits, int count, PathList *pictures,
                           amble_error *error)
{
    for (int number = 1; number <= count; number++) {
        const char *path = arena_format(&call->arena, "%s-%0*d.png", prefix, digits, number);
        *ARENA_PUSH(&call->arena, pictures->paths, pictures->count) = path;
        if (!call_claim_output(call, path, &PICTURE_FILE, error))
            return false;
    }
    return true;
}

static bool play_in_window(Call *call, PlaygroundApp *app, Scenario *scenario, amble_error *error)
{
    const int frame_count = (int)call_number(call, "--frames", 0);
    const char *screenshot = call_text(call, "--screenshot");
    const char *film = call_text(call, "--film");
    if (film && frame_count == 0)
        return WRONG_CALL(call, error, "--film needs --frames");
    const bool is_demo = !app->window.is_seen && frame_count == 0;
    if (!app->window.is_seen)
        fprintf(stderr, "note: %s, so %s\n", text_printable(&call->arena, app->window.why_unseen.message),
                is_demo ? "a short demo is drawn to image files instead" : "no window opens");
    if (is_demo && scenario->duration == 0)
        park_add_tour(&call->arena, scenario);
    PathList pictures = {0};
    Reloader *reloader = app->playground->reloader;
    const char *replay = call_text(call, "--replay");
    return (!is_demo || claim_pictures(call, "amble-demo", 1, DEMO_PICTURES, &pictures, error)) &&
           (!film || claim_pictures(call, film, 4, frame_count / FILM_STEP, &pictures, error)) &&
           playground_restart(app->playground, error) &&
           (!replay || playground_rewind(app->playground, replay, error)) &&
           (!reloader || reloader_start(reloader, error)) &&
           (is_demo ? app_demo(app, pictures, call->report, error)
            : film  ? app_film(app, pictures, error)
                    : app_play(app, frame_count, error)) &&
           (!screenshot || app_save(app, screenshot, error));
}

static bool enter_level(Call *call, const Playground *playground, Scenario *scenario, amble_error *error)
{
    const amble_collision *collision =
        level_make_solid(playground->level, playground->simulation->physics->world, error);
    playground->simulation->context.collision = collision;
    if (collision && call->operand_count == 0)
        scenario->start = level_start(playground->level, collision);
    return collision != NULL;
}

static bool open_trace(Call *call, Playground *playground, Output *trace, amble_error *error)
{
    if (!call_has(call, "--trace"))
        return true;
    if (!output_open(trace, call_text(call, "--trace"), error))
        return false;
    trace_write_header(trace->stream, playground->simulation->pack);
    playground->trace = trace->stream;
    return true;
}

/// The window opens before any output, so that Ctrl-C is a request to quit and what was played is kept.
static bool play_and_record(Call *call, Playground *playground, Scenario *scenario, amble_error *error)
{
    Output trace = {0};
    PlaygroundApp app = {.playground = playground};
    window_open(&app.window, &call->arena, (int)call_number(call, "--width", DEFAULT_WIDTH),
                (int)call_number(call, "--height", DEFAULT_HEIGHT));
    call_begin_recording(call, playground->simulation);
    const bool done = open_trace(call, playground, &trace, error) &&
                      play_in_window(call, &app, scenario, error) &&
                      (!trace.stream || output_commit(&trace, error)) &&
                      call_write_recording(call, playground->simulation, error);
    output_discard(&trace);
    window_close(&app.window);
    arena_free(&app.hud.arena);
    return done;
}

/// A station is known by the start of its name, in any case.
static bool choose_station(Call *call, Playground *playground, amble_error *error)
{
    const char *given = call_text(call, "--station");
    const Park *park = &playground->park;
    const char *names = "";
    for (int i = 0; given && i < park->station_count; i++) {
        if (strncasecmp(park->stations[i].name, given, strlen(given)) == 0) {
            playground->first_station = i + 1;
            return true;
        }
        names = arena_format(&call->arena, "%s%s%s", names, i ? "; " : "", park->stations[i].name);
    }
    if (given && park->station_count == 0)
        return WRONG_CALL(call, error, "--station is for the park, which a scenario or a level replaces");
    return !given || WRONG_CALL(call, error, "--station is \"%.40s\", but the park has: %s", given, names);
}

/// Reads the scenario and the level, if they are given.
static bool read_world(Call *call, Playground *playground, Scenario *scenario, Level *level,
                       amble_error *error)
{
    if (call->operand_count > 0 && !call_read_scenario(call, scenario, error))
        return false;
    if (!call_has(call, "--level"))
        return true;
    const ReadOptions options = {.allow_outside_files = call_has(call, "--allow-outside-files")};
    if (!level_read(&call->arena, call_text(call, "--level"), &options, level, error))
        return false;
    playground->level = level;
    scenario->floorless = level_goes_below_floor(level);
    return true;
}

static bool play(Call *call, amble_error *error)
{
    Simulation simulation;
    Playground playground = {.simulation = &simulation};
    Scenario scenario = {.path = "the playground", .hz = DEFAULT_HZ};
    Reloader reloader = {.scenario = &scenario};
    Level level;
    const char *manifest;
    if (call_has(call, "--replay") && (call_has(call, "--record") || call_has(call, "--trace")))
        return WRONG_CALL(call, error,
                          "--replay takes neither --record nor --trace; try `amble replay --trace`");
    if (!call_take_sources(call, &reloader, &manifest, error) ||
        !choose_views(call, &playground.controls, error) ||
        !read_world(call, &playground, &scenario, &level, error))
        return false;
    playground.crowd_size = (int)call_number(call, "--crowd", DEFAULT_CROWD_SIZE);
    playground.controls.on[ACTION_CROWD] = call_has(call, "--crowd");
    playground.sliders.manifest = call_has(call, "--manifest") ? call_text(call, "--manifest")
                                  : manifest                   ? manifest
                                                               : "amble-settings.json";
    playground.sliders.force = call_has(call, "--force");
    playground.reloader = reloader_is_used(&reloader) ? &reloader : NULL;

    amble_pack *pack = call_open_first_pack(call, &reloader, error);
    const bool has_park = pack && !playground.level && call->operand_count == 0;
    if (has_park) // It is built to fit the character.
        playground.park = park_build(&call->arena, &scenario, pack);
    // The partner has to match the player's height to shake hands, so it is dressed only beside the
    // mannequin.
    amble_pack *dressed = has_park && !playground.reloader ? call_open_dressed_pack(call) : NULL;
    playground.partner_pack = dressed;
    reloader.has_partner = has_park;
    const bool done = call_open_simulation(call, &scenario, pack, &simulation, error) &&
                      choose_station(call, &playground, error) &&
                      (!playground.level || enter_level(call, &playground, &scenario, error)) &&
                      playground_open(&playground, &call->arena, error) &&
                      call_apply_settings(call, &simulation, playground.camera, error) &&
                      play_and_record(call, &playground, &scenario, error);
    reloader_close(&reloader);
    playground_close(&playground);
    simulation_close(&simulation);
    amble_pack_destroy(dressed);
    return done;
}

static const Option OPTIONS[] = {
    SIMULATION_OPTIONS,
    BAKE_OPTIONS,
    {.name = "--level",
     .kind = OPTION_TEXT,
     .reads = true,
     .value = "FILE.glb",
     .help = "Walk in this glTF scene, in place of the park"},
    OUTSIDE_FILES_OPTION,
    {.name = "--replay",
     .kind = OPTION_TEXT,
     .reads = true,
     .value = "FILE",
     .help = "Open a recording in the timeline"},
    {.name = "--crowd",
     .kind = OPTION_INTEGER,
     .value = "N",
     .low = 1,
     .high = MAX_CROWD_SIZE,
     .help = "Add this many wandering characters, and show their frame time"},
    {.name = "--station",
     .kind = OPTION_TEXT,
     .value = "NAME",
     .help = "Start at this part of the park, such as pool"},
    {.name = "--show",
     .kind = OPTION_TEXT,
     .value = "VIEW,...",
     .repeats = true,
     .help = "The debug views to start with (footprints,clips)"},
    {.name = "--manifest",
     .kind = OPTION_TEXT,
     .writes = &SETTINGS_FILE,
     .value = "FILE.json",
     .help = "Where the sliders save (your manifest, or amble-settings.json)"},
    {.name = "--frames",
     .kind = OPTION_INTEGER,
     .value = "N",
     .low = 1,
     .high = MOST_FRAMES,
     .help = "Play this many frames of 1/60 s, and exit"},
    {.name = "--screenshot",
     .kind = OPTION_TEXT,
     .writes = &PICTURE_FILE,
     .value = "OUT.png",
     .help = "Save the last frame"},
    {.name = "--film",
     .kind = OPTION_TEXT,
     .value = "PREFIX",
     .help = "Save 20 pictures a second, as PREFIX-0001.png and so on"},
    {.name = "--width",
     .kind = OPTION_INTEGER,
     .value = "N",
     .low = 160,
     .high = 3840,
     .help = "Of the window (1280)"},
    {.name = "--height",
     .kind = OPTION_INTEGER,
     .value = "N",
     .low = 120,
     .high = 2160,
     .help = "Of the window (720)"},
    {0},
};

const Command PLAY_COMMAND = {
    .name = "play",
    .summary = "Walk a character round a park of obstacles, or watch a scenario",
    .operands = "[SCENARIO.json] [PACK | SOURCE...]",
    .most_operands = INT_MAX,
    .details = "The controls, for keyboard, mouse and gamepad, are shown in the window. A scenario plays\n"
               "first, in its own world, and then hands over to you. With no display, a short demo is\n"
               "drawn to amble-demo-1.png and so on.\n\n"
               "Sources and manifests are baked as by `amble bake`. They, or a pack, are watched, and the\n"
               "character carries on with each change that you save.\n\n"
               "The debug views are " VIEW_NAMES ".\n",
    .options = OPTIONS,
    .run = play,
};
