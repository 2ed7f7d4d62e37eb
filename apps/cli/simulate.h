/// What `run` and `play` share: the options that choose a pack, a controller, settings and a trace.
#ifndef AMBLE_CLI_SIMULATE_H
#define AMBLE_CLI_SIMULATE_H

#include "cli/command.h"
#include "core/pipeline/manifest.h"
#include "scenario/replay_view.h"

#include <amble/camera.h>

// clang-format off
#define SIMULATION_OPTIONS                                                                          \
    PACK_OPTION,                                                                                    \
    {.name = "--controller", .kind = OPTION_CHOICE, .value = "matching|layered|distance",           \
     .help = "How the pose is made; the default is matching"},                               \
    {.name = "--hz", .kind = OPTION_NUMBER, .value = "N", .low = LOWEST_HZ, .high = HIGHEST_HZ,     \
     .help = "Ticks a second, in place of the scenario's"},                                         \
    {.name = "--set", .kind = OPTION_TEXT, .value = "NAME=VALUE", .repeats = true,                  \
     .help = "Change a setting, over the scenario's; may be repeated"},                             \
    {.name = "--record", .kind = OPTION_TEXT, .value = "FILE", .writes = &RECORDING_FILE,           \
     .help = "Write a recording, which replays without the scenario"},                              \
    TRACE_OPTION,                                                                                   \
    FORCE_OPTION
// clang-format on

/// Reads the first operand. A pack or a source file in its place is a wrong call.
bool call_read_scenario(Call *call, Scenario *scenario, amble_error *error);

/// Opens the scenario's simulation with --controller and --hz. It takes over the pack, and fails for NULL.
/// Close the simulation even if this fails.
bool call_open_simulation(Call *call, Scenario *scenario, amble_pack *pack, Simulation *simulation,
                          amble_error *error);

/// These two do nothing without --record.
void call_begin_recording(const Call *call, Simulation *simulation);
bool call_write_recording(Call *call, const Simulation *simulation, amble_error *error);

/// Applies --set to an archetype and a camera, which may be NULL, and adds it to the given settings.
bool call_apply_set(Call *call, amble_archetype *archetype, amble_camera *camera, Manifest *given,
                    amble_error *error);

/// A manifest that holds only the value of each setting, in the order of amble_setting_at.
Manifest archetype_settings_list(Arena *arena, const amble_archetype *archetype);

/// Applies --set, and notes any setting that does not hold as it was given. The camera may be NULL.
bool call_apply_settings(Call *call, const Simulation *simulation, amble_camera *camera, amble_error *error);

#endif
