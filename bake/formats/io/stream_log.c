#include "formats/io/stream_log.h"

#include <unistd.h>

static void clear_counter(void *stream)
{
    if (isatty(fileno(stream)))
        fputs("\r\033[K", stream);
}

static void print_step(void *stream, const char *task, int step, int step_count)
{
    clear_counter(stream);
    if (isatty(fileno(stream)))
        fprintf(stream, "%s: %d of %d", task, step + 1, step_count);
    else if (step == 0)
        fprintf(stream, "%s: %d\n", task, step_count);
}

static void print_note(void *stream, const char *line)
{
    clear_counter(stream);
    fprintf(stream, "%s\n", line);
}

Log stream_log(FILE *stream)
{
    return stream ? (Log){print_note, print_step, clear_counter, stream} : (Log){0};
}
