/// A Log that prints to a stream.
#ifndef AMBLE_FORMATS_IO_STREAM_LOG_H
#define AMBLE_FORMATS_IO_STREAM_LOG_H

#include "core/support/log.h"

#include <stdio.h>

/// A terminal gets a step counter that stays on one line; any other stream gets one line for each task. A
/// NULL stream gives a log that discards everything.
Log stream_log(FILE *stream);

#endif
