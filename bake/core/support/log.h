/// Telling a person how a bake is going. A NULL log is told nothing.
#ifndef AMBLE_CORE_SUPPORT_LOG_H
#define AMBLE_CORE_SUPPORT_LOG_H

#include <stdio.h>

/// Before each step of a stage. A terminal gets a counter that stays on one line; any other log gets a line
/// for the stage.
void progress_step(FILE *log, const char *stage, int step, int step_count);

/// Wipes the counter.
void progress_clear(FILE *log);

/// A line that stays. Names in it are made safe for a terminal.
void progress_note(FILE *log, const char *format, ...);

#endif
