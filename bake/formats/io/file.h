/// Reading whole files. To write one, see formats/io/output.h.
#ifndef AMBLE_FORMATS_IO_FILE_H
#define AMBLE_FORMATS_IO_FILE_H

#include "base/error.h"
#include "core/support/arena.h"
#include "core/support/bytes.h"

/// Reads an input of at most `limit` bytes. A zero byte follows the data. Messages name the file.
bool file_read(Arena *arena, const char *path, size_t limit, Bytes *bytes, amble_error *error);

/// Reads up to the first `count` bytes of a file that is no input, but is about to be written.
bool file_peek(Arena *arena, const char *path, size_t count, Bytes *bytes, amble_error *error);

#endif
