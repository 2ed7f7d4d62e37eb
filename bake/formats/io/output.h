/// Writing a file so that a failure or an interruption loses nothing. formats/io/claim.h says whether one
/// may.
#ifndef AMBLE_FORMATS_IO_OUTPUT_H
#define AMBLE_FORMATS_IO_OUTPUT_H

#include "formats/io/file.h"

#include <limits.h>
#include <sys/stat.h>

enum {
    NO_DESCRIPTOR = -1
};

/// Where a path leads.
typedef struct Destination {
    char path[PATH_MAX]; ///< After symbolic links, of which the last may dangle.
    int descriptor;      ///< The open file that a path such as /dev/stdout names, or NO_DESCRIPTOR.
    bool exists;
    bool is_stream;     ///< It is written as it stands, and not replaced: a descriptor, a device or a pipe.
    struct stat status; ///< Of the file, or of its folder if it does not exist.
} Destination;

/// Fails if nothing could be written there.
bool destination_find(const char *path, Destination *destination, amble_error *error);

/// A temporary file that takes the place of its destination, and its mode, only once it is complete. It is
/// removed if the program exits or a signal ends it before then.
typedef struct Output {
    FILE *stream;
    const char *path;
    struct Temporary *temporary; ///< NULL if the destination is a stream.
} Output;

bool output_open(Output *output, const char *path, amble_error *error);

/// Closes the file and renames it into place. After a failed write it discards the file instead.
bool output_commit(Output *output, amble_error *error);

/// Does nothing to an output that is zeroed or already committed.
void output_discard(Output *output);

bool file_write(const char *path, Bytes bytes, amble_error *error);

#endif
