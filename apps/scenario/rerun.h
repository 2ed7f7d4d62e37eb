/// A recording, shown as a simulation that can be put at any tick.
#ifndef AMBLE_SCENARIO_RERUN_H
#define AMBLE_SCENARIO_RERUN_H

#include "formats/io/file.h"
#include "scenario/simulation.h"

#include <amble/recording.h>

enum {
    MAX_RECORDING_BYTES = (1 << 30) + 4096
};

/// `Rerun rerun = {0};` is closed.
typedef struct Rerun {
    Arena arena;
    amble_replay *replay;
    int tick_count;
    int tick;
    Simulation view; ///< To read, and never to tick or to close.
    amble_input input;
    bool is_exact;
} Rerun;

/// Opens a file, or else all that the stage's recorder holds. The view takes the stage's pack, scenario,
/// world and debug lines. Call rerun_close even if it fails.
bool rerun_open(Rerun *rerun, const Simulation *stage, const char *path, amble_error *error);
void rerun_close(Rerun *rerun);

bool rerun_seek(Rerun *rerun, int tick, amble_error *error);

/// The file of all that a recorder holds.
Bytes recorder_file(Arena *arena, const amble_recorder *recorder);

#endif
