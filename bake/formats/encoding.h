/// Turning the text in users' files into UTF-8.
#ifndef AMBLE_FORMATS_ENCODING_H
#define AMBLE_FORMATS_ENCODING_H

#include "support/file.h"

/// Drops a byte-order mark, and converts UTF-16 if the mark says so. A zero byte follows the result
/// if one followed the file.
Bytes encoding_decode_file(Arena *arena, Bytes file);

/// A copy that is valid UTF-8. Bytes that were not are read as Latin-1, as old exporters meant them.
const char *encoding_decode_name(Arena *arena, const char *text, size_t length);

#endif
