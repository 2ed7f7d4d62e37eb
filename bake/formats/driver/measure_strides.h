/// Measuring the strides in a motion file, for the starter set's gait table.
#ifndef AMBLE_FORMATS_DRIVER_MEASURE_STRIDES_H
#define AMBLE_FORMATS_DRIVER_MEASURE_STRIDES_H

#include "core/starter/strides.h"

/// Reads the file, and calls strides_measure_scene.
bool strides_measure_file(Arena *arena, const char *path, Strides *strides, amble_error *error);

#endif
