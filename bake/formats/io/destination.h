/// Finding where an output path leads, through links, and whether a file could be written there.
#ifndef AMBLE_FORMATS_IO_DESTINATION_H
#define AMBLE_FORMATS_IO_DESTINATION_H

#include "base/error.h"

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
    struct stat status; ///< The file's, or its folder's if it does not exist.
} Destination;

/// Fails if nothing could be written there.
bool destination_find(const char *path, Destination *destination, amble_error *error);

/// Fails with "cannot be written" and the text of `cause`, which is an errno value.
bool fail_to_write(const char *path, int cause, amble_error *error);

#endif
