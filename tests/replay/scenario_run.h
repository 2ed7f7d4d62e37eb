/// One of the project's own scenarios, ready to play.
#ifndef AMBLE_TESTS_REPLAY_SCENARIO_RUN_H
#define AMBLE_TESTS_REPLAY_SCENARIO_RUN_H

#include "save/snapshot.h"
#include "scenario/replay_view.h"
#include "support/program.h"

#include <amble/network.h>

typedef struct ScenarioRun {
    Arena arena;
    Scenario scenario;
    Simulation simulation;
} ScenarioRun;

/// `name` is a file in tests/scenarios, without its extension.
void scenario_run_open(ScenarioRun *run, const char *name, uint32_t controller);
void scenario_run_close(ScenarioRun *run);

void scenario_run_play(ScenarioRun *run, int tick_count);

/// A hash of the character's state and pose.
uint64_t simulation_hash(const Simulation *simulation);

/// Puts a right size and checksum on a snapshot or a recording that has been tampered with.
void fix_file_header(void *bytes, size_t size);

/// The starter pack, with one bit changed.
amble_pack *other_pack_load(void);

#endif
