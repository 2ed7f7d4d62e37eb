#include "core/support/log.h"

#include "core/support/text.h"

#include <stdarg.h>
#include <unistd.h>

void progress_clear(FILE *log)
{
    if (log && isatty(fileno(log)))
        fputs("\r\033[K", log);
}

void progress_step(FILE *log, const char *stage, int step, int step_count)
{
    progress_clear(log);
    if (log && isatty(fileno(log)))
        fprintf(log, "%s: %d of %d", stage, step + 1, step_count);
    else if (log && step == 0)
        fprintf(log, "%s: %d\n", stage, step_count);
}

void progress_note(FILE *log, const char *format, ...)
{
    if (!log)
        return;
    char line[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    Arena arena = {0};
    progress_clear(log);
    fprintf(log, "%s\n", text_printable(&arena, line));
    arena_free(&arena);
}
