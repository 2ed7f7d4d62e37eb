#include "base/error.h"

#include <stdarg.h>

void error_write(amble_error *error, const char *format, ...)
{
    if (!error)
        return;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

void error_prefix(amble_error *error, const char *format, ...)
{
    if (!error)
        return;
    const amble_error cause = *error;
    amble_error prefix;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(prefix.message, sizeof prefix.message, format, arguments);
    va_end(arguments);
    error_write(error, "%s: %s", prefix.message, cause.message);
}
