#include "core/support/log.h"

#include "core/support/text.h"

#include <stdarg.h>
#include <stdio.h>

void log_note(Log log, const char *format, ...)
{
    if (!log.note)
        return;
    char line[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    Arena arena = {0};
    log.note(log.user, text_printable(&arena, line));
    arena_free(&arena);
}

void log_step(Log log, const char *task, int step, int step_count)
{
    if (log.step)
        log.step(log.user, task, step, step_count);
}

void log_end_steps(Log log)
{
    if (log.end_steps)
        log.end_steps(log.user);
}
