/// Progress and notes for the user, passed to the caller's callbacks.
#ifndef AMBLE_CORE_SUPPORT_LOG_H
#define AMBLE_CORE_SUPPORT_LOG_H

/// `Log log = {0};` discards everything. Otherwise every callback must be set.
typedef struct Log {
    /// One line with no line end, whose control characters have been escaped.
    void (*note)(void *user, const char *line);
    /// Called before each step of a task such as "Baking clips". Steps count from 0.
    void (*step)(void *user, const char *task, int step, int step_count);
    /// Called when no more steps will follow, so that a progress display can be removed.
    void (*end_steps)(void *user);
    void *user;
} Log;

/// Formats a line as printf does. It is cut at 1023 bytes.
void log_note(Log log, const char *format, ...);

void log_step(Log log, const char *task, int step, int step_count);
void log_end_steps(Log log);

#endif
