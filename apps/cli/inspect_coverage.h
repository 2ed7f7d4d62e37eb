/// `amble inspect PACK --coverage`: which speeds, turns and directions motion matching has frames for.
#ifndef AMBLE_CLI_INSPECT_COVERAGE_H
#define AMBLE_CLI_INSPECT_COVERAGE_H

#include "formats/io/file.h"

/// Draws the plots, and prints what to record next.
bool inspect_coverage(Arena *arena, const char *pack_path, const char *image_path, FILE *report,
                      amble_error *error);

#endif
