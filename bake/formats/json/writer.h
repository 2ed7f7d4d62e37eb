/// Making jansson's values of names and floats, and printing them. To read JSON, see formats/json/reader.h.
#ifndef AMBLE_FORMATS_JSON_WRITER_H
#define AMBLE_FORMATS_JSON_WRITER_H

#include "core/support/arena.h"
#include "math/vector.h"

#include <float.h>
#include <jansson.h>
#include <stdint.h>
#include <stdio.h>

/// The flag that prints the numbers below with no more digits than they were given.
#define SHORT_REALS JSON_REAL_PRECISION(DBL_DIG)

/// Text that is not UTF-8 is decoded as encoding_decode_name does it.
json_t *json_of_text(const char *text);

/// An integer if it is whole, and null if it is not finite.
json_t *json_of_number(double value);

json_t *json_of_rounded(double value, int decimals);

/// With the fewest digits that read back as the same float: 0.3, and not 0.300000012.
json_t *json_of_float(float value);

/// [x, y, z], to the micrometre.
json_t *json_of_position(Vec3 position);

/// A list of the names of the bits that are set.
json_t *json_of_bits(uint32_t bits, const char *const *names);

/// The list or the object if it holds anything; else NULL, which json_put and json_pack's "o*" leave out.
json_t *json_unless_empty(json_t *container);

// Each of these takes over the value.

/// Sets a member, unless the value is NULL. The key is decoded as by json_of_text.
void json_put(json_t *object, const char *key, json_t *value);

/// Indented, and ended by a newline.
void json_print(json_t *value, FILE *stream);

/// On one line, for a message.
const char *json_line(Arena *arena, json_t *value);

#endif
