/// Reading what the commands write.
#ifndef AMBLE_TESTS_OUTPUTS_H
#define AMBLE_TESTS_OUTPUTS_H

#include "render/image.h"
#include "support/program.h"

#include <jansson.h>

/// A list of the lines of a trace in the scratch folder. Release it with json_decref.
json_t *read_trace(Arena *arena, const char *name);

Vec3 vec3_of_json(const json_t *list);

/// Where the output of `amble pose` puts a joint.
Vec3 printed_position(const char *output, const char *joint);

/// Where the capsule is in the last line of a trace.
Vec3 last_position(Arena *arena, const char *name);

Image read_picture(Arena *arena, const char *name);

/// How many pixels are within `tolerance` of a colour in each of red, green and blue.
int count_pixels(const Image *image, Color color, int tolerance);

#endif
