/// One of the project's own scenarios, ready to play.
#ifndef AMBLE_TESTS_REPLAY_PERFORMANCE_H
#define AMBLE_TESTS_REPLAY_PERFORMANCE_H

#include "replay/snapshot.h"
#include "scenario/rerun.h"
#include "support/program.h"

#include <amble/network.h>

typedef struct Performance {
    Arena arena;
    Scenario scenario;
    Simulation simulation;
} Performance;

/// `name` is a file in tests/scenarios, without its extension.
void performance_open(Performance *performance, const char *name, uint32_t controller);
void performance_close(Performance *performance);

void performance_play(Performance *performance, int tick_count);

/// Of the state and the pose.
uint64_t simulation_hash(const Simulation *simulation);

/// Puts a right size and checksum on a snapshot or a recording that has been tampered with.
void reseal(void *bytes, size_t size);

/// The starter pack, with one bit changed.
amble_pack *other_pack_load(void);

#endif
