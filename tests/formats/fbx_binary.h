/// Binary FBX files for tests, written without the reader's own writer.
#ifndef AMBLE_TESTS_FORMATS_FBX_BINARY_H
#define AMBLE_TESTS_FORMATS_FBX_BINARY_H

#include "formats/io/file.h"

/// A valid text file as an exporter would write it in binary, with every array deflated. A zero byte follows
/// it. An array is of doubles if its first number has a point, and else of integers.
Bytes fbx_as_binary(Arena *arena, const char *text, int version);

#endif
