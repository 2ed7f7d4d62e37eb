/// The trace of a run as JSON Lines: the skeleton, then one line for each tick.
#ifndef AMBLE_RUN_TRACE_H
#define AMBLE_RUN_TRACE_H

#include "scenario/simulation.h"

void trace_write_header(FILE *stream, const amble_pack *pack);
void trace_write_tick(FILE *stream, const Simulation *simulation);

#endif
