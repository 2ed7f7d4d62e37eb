#include "formats/io/encoding.h"

#include "core/support/text.h"

#include <iconv.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char REPLACEMENT[] = "\xEF\xBF\xBD"; ///< U+FFFD, for a code unit that means nothing.

/// Converts text to UTF-8. A zero byte follows the result.
static Bytes to_utf8(Arena *arena, Bytes text, const char *encoding, size_t unit_size)
{
    iconv_t converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)converter == -1) {
        fprintf(stderr, "amble: this system's iconv cannot convert %s\n", encoding);
        exit(1);
    }
    size_t room = (text.size / unit_size + 1) * strlen(REPLACEMENT);
    char *const start = arena_allocate(arena, room + 1, 1);
    char *out = start;
    char *in = (char *)text.data;
    size_t left = text.size - text.size % unit_size;
    while (iconv(converter, &in, &left, &out, &room) == (size_t)-1) {
        out = stpcpy(out, REPLACEMENT);
        room -= strlen(REPLACEMENT);
        in += unit_size;
        left -= unit_size;
    }
    iconv_close(converter);
    return (Bytes){(const unsigned char *)start, (size_t)(out - start)};
}

const char *encoding_decode_name(Arena *arena, const char *text, size_t length)
{
    length = strnlen(text, length);
    char *name = memcpy(arena_allocate(arena, length + 1, 1), text, length);
    const char *rest = name;
    for (int valid; *rest && (valid = utf8_length(rest));)
        rest += valid;
    if (!*rest)
        return name;
    return (const char *)to_utf8(arena, (Bytes){(const unsigned char *)name, length}, "CP1252", 1).data;
}

Bytes encoding_decode_file(Arena *arena, Bytes file)
{
    if (bytes_start_with(file, "\xEF\xBB\xBF"))
        return (Bytes){file.data + 3, file.size - 3};
    if (bytes_start_with(file, "\xFF\xFE") || bytes_start_with(file, "\xFE\xFF"))
        return to_utf8(arena, file, "UTF-16", 2);
    return file;
}
