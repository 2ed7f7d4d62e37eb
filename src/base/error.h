/// Filling an amble_error.
#ifndef AMBLE_BASE_ERROR_H
#define AMBLE_BASE_ERROR_H

#include <amble/base.h>

#include <stdio.h>

/// Writes the message, cut to fit. Accepts a NULL error.
void error_write(amble_error *error, const char *format, ...);

/// Puts a location, such as a file's name, and a colon before the present message.
void error_prefix(amble_error *error, const char *format, ...);

/// `return FAIL(error, "line %d: ...", line);` writes the message and gives false.
/// The snprintf is never run: it has the compiler check the format.
#define FAIL(error, ...) \
    (error_write(error, __VA_ARGS__), (void)sizeof(snprintf(NULL, 0, __VA_ARGS__)), false)

/// FAIL for an error that a callee has already written: prefixes its location and gives false.
#define FAIL_AT(error, ...) (error_prefix(error, __VA_ARGS__), false)

#endif
