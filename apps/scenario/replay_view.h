/// A recording, shown as a simulation that can be put at any tick.
#ifndef AMBLE_SCENARIO_REPLAY_VIEW_H
#define AMBLE_SCENARIO_REPLAY_VIEW_H

#include "formats/io/file.h"
#include "scenario/simulation.h"

#include <amble/recording.h>

enum {
    MAX_RECORDING_BYTES = (1 << 30) + 4096
};

/// `ReplayView view = {0};` is closed.
typedef struct ReplayView {
    Arena arena;
    amble_replay *replay;
    int tick_count;
    int tick;
    Simulation view; ///< To read, and never to tick or to close.
    amble_input input;
    double time; ///< Since the recording began. The view's goes back to 0 with each new character.
    const amble_losses *losses;
    bool is_exact;
    const char *inexact_cause;
} ReplayView;

/// Opens a file, or else all that the live simulation's recorder holds. The view takes its pack, scenario,
/// world and debug lines. Call replay_view_close even if it fails.
bool replay_view_open(ReplayView *replay_view, const Simulation *live, const char *path, amble_error *error);
void replay_view_close(ReplayView *replay_view);

bool replay_view_seek(ReplayView *replay_view, int tick, amble_error *error);

/// The file of all that a recorder holds.
Bytes recorder_file(Arena *arena, const amble_recorder *recorder);

#endif
