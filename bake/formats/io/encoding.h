/// Turning the text in users' files into UTF-8.
#ifndef AMBLE_FORMATS_IO_ENCODING_H
#define AMBLE_FORMATS_IO_ENCODING_H

#include "core/support/arena.h"
#include "core/support/bytes.h"

/// Drops a byte-order mark, and converts UTF-16 if the mark says so. A zero byte follows the result
/// if one followed the file.
Bytes encoding_decode_file(Arena *arena, Bytes file);

/// A copy that is valid UTF-8. A name that was not is read as Windows-1252, as old exporters meant it.
const char *encoding_decode_name(Arena *arena, const char *text, size_t length);

#endif
