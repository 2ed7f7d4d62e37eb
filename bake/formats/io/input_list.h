/// A list of the files and folders that a command looks for, for whoever watches them. Like claims, it is the
/// process's, since a reader deep in a model finds files that no argument names.
#ifndef AMBLE_FORMATS_IO_INPUT_LIST_H
#define AMBLE_FORMATS_IO_INPUT_LIST_H

#include "formats/io/paths.h"

#include <stdio.h>

/// A path follows on each line.
#define INPUT_LIST_HEADING "# The inputs of an Amble bake\n"

/// Writes the list to a stream from now on, or for NULL stops.
void input_list_write_to(FILE *stream);

/// Adds a path, whether or not anything is there. It is flushed at once, so that a crash does not lose it.
void input_list_add(const char *path);

/// Adds a list's paths to `paths`. They point into the text, which is changed.
void input_list_parse(Arena *arena, char *text, PathList *paths);

#endif
