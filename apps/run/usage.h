/// What played in a run: which clips, how often they were changed, and how far the pose was taken from them.
#ifndef AMBLE_RUN_USAGE_H
#define AMBLE_RUN_USAGE_H

#include "graph/task_list.h"
#include "run/quality.h"
#include "scenario/simulation.h"

/// Times count only the ticks on the ground, and are in seconds.
typedef struct Usage {
    const amble_pack *pack;
    double seconds;
    double *clip_seconds; ///< For each clip, by its weight in the pose.
    bool *frames_shown;   ///< For each of the pack's frames.
    int jumps;            ///< Ticks in which a clip began, or went to another of its moments.
    double correction;    ///< The integral over time of the pose's distance from the clips', in metres.
    Peak worst_correction;

    TaskList last_tasks;
    void *poses;
} Usage;

Usage usage_create(Arena *arena, const amble_pack *pack);

/// Call it after each tick.
void usage_add(Usage *usage, const Simulation *simulation);

void usage_print(const Usage *usage, Arena *arena, FILE *stream);

#endif
