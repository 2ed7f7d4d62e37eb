#include "formats/json/writer.h"

#include "formats/io/encoding.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

json_t *json_of_text(const char *text)
{
    Arena arena = {0};
    json_t *string = json_string(encoding_decode_name(&arena, text, strlen(text)));
    arena_free(&arena);
    return string;
}

json_t *json_of_number(double value)
{
    if (!isfinite(value))
        return json_null();
    return value == floor(value) && fabs(value) < 1e15 ? json_integer((json_int_t)value) : json_real(value);
}

json_t *json_of_rounded(double value, int decimals)
{
    const double scale = pow(10, decimals);
    return json_of_number(round(value * scale) / scale);
}

json_t *json_of_float(float value)
{
    for (int digits = FLT_DIG;; digits++) {
        char text[32];
        snprintf(text, sizeof text, "%.*g", digits, (double)value);
        const double shortened = strtod(text, NULL);
        if ((float)shortened == value || digits == FLT_DECIMAL_DIG)
            return json_of_number(shortened);
    }
}

json_t *json_of_position(Vec3 position)
{
    return json_pack("[ooo]", json_of_rounded(position.x, 6), json_of_rounded(position.y, 6),
                     json_of_rounded(position.z, 6));
}

json_t *json_of_bits(uint32_t bits, const char *const *names)
{
    json_t *list = json_array();
    for (int bit = 0; names[bit]; bit++)
        if (bits >> bit & 1)
            json_array_append_new(list, json_string(names[bit]));
    return list;
}

json_t *json_unless_empty(json_t *container)
{
    if (json_array_size(container) > 0 || json_object_size(container) > 0)
        return container;
    json_decref(container);
    return NULL;
}

void json_put(json_t *object, const char *key, json_t *value)
{
    Arena arena = {0};
    if (value)
        json_object_set_new(object, encoding_decode_name(&arena, key, strlen(key)), value);
    arena_free(&arena);
}

void json_print(json_t *value, FILE *stream)
{
    json_dumpf(value, stream, JSON_INDENT(2) | SHORT_REALS);
    fputc('\n', stream);
    json_decref(value);
}

const char *json_line(Arena *arena, json_t *value)
{
    const size_t size = json_dumpb(value, NULL, 0, SHORT_REALS);
    char *line = arena_allocate(arena, size + 1, 1);
    json_dumpb(value, line, size, SHORT_REALS);
    json_decref(value);
    return line;
}
