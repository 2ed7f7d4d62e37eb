/// Writing a file so that a failure or an interruption loses nothing.
///
/// A command replaces only a file of the kind that it writes, which Amble wrote (may_write), and never one
/// that it reads (formats/io/claim.h).
#ifndef AMBLE_FORMATS_IO_OUTPUT_H
#define AMBLE_FORMATS_IO_OUTPUT_H

#include "base/error.h"
#include "core/support/bytes.h"

#include <stdio.h>

typedef struct FileKind {
    const char *name; ///< Such as "a pack".
    size_t extent;    ///< How many of a file's first bytes tell its kind.
    /// Whether Amble wrote them, as a file of this kind. NULL if the output only adds to what a file holds.
    bool (*recognises)(Bytes start);
} FileKind;

bool file_is_of_kind(const char *path, const FileKind *kind);

/// Whether a file of that kind may be written there. `force` allows one of another kind, or one that is
/// read-only, to be replaced.
bool may_write(const char *path, const FileKind *kind, bool force, amble_error *error);

/// A temporary file that replaces its destination, and takes its mode, only once it is complete. It is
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
