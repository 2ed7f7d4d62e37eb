/// Reading whole files, and writing them so that a failure loses nothing.
#ifndef AMBLE_SUPPORT_FILE_H
#define AMBLE_SUPPORT_FILE_H

#include "base/error.h"
#include "support/arena.h"

typedef struct Bytes {
    const unsigned char *data;
    size_t size;
} Bytes;

/// Reads a file of at most `limit` bytes. A zero byte follows the data. Messages name the file.
bool file_read(Arena *arena, const char *path, size_t limit, Bytes *bytes, amble_error *error);

/// Whether the path ends in an extension such as ".bvh", in either letter case.
bool path_has_extension(const char *path, const char *extension);

/// A temporary file that takes the place of its path only once it is complete.
typedef struct Output {
    FILE *stream;
    const char *path;
    char *temporary; ///< NULL when writing straight to a device or a pipe.
} Output;

bool output_open(Output *output, const char *path, amble_error *error);

/// Closes the file and renames it into place. After a failed write it discards the file instead.
bool output_commit(Output *output, amble_error *error);

/// Does nothing to an output that is zeroed or already committed.
void output_discard(Output *output);

bool file_write(const char *path, Bytes bytes, amble_error *error);

#endif
