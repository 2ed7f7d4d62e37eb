#include "core/support/text.h"

#include <stdbool.h>
#include <stdio.h>
#include <string.h>

int utf8_length(const char *text)
{
    static const unsigned least_code[] = {0, 0, 0x80, 0x800, 0x10000};
    const unsigned char lead = (unsigned char)text[0];
    if (lead < 0xc0 || lead >= 0xf8)
        return lead < 0x80;
    const int length = 2 + (lead >= 0xe0) + (lead >= 0xf0);
    unsigned code = lead & (0x7fu >> length);
    for (int i = 1; i < length; i++) {
        if ((text[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (text[i] & 0x3f);
    }
    const bool is_surrogate = code >= 0xd800 && code <= 0xdfff;
    return code >= least_code[length] && code <= 0x10ffff && !is_surrogate ? length : 0;
}

const char *text_printable(Arena *arena, const char *text)
{
    char *escaped = arena_allocate(arena, strlen(text) + 1, strlen("\\xNN"));
    char *end = escaped;
    while (*text) {
        const int length = utf8_length(text);
        // U+0080 to U+009F are control characters too, and their second byte is their code.
        const bool is_high_control = length == 2 && text[0] == '\xc2' && (unsigned char)text[1] < 0xa0;
        const unsigned char code = (unsigned char)text[is_high_control];
        if (length == 0 || is_high_control || code < ' ' || code == 0x7f)
            end += sprintf(end, "\\x%02x", code);
        else
            end += sprintf(end, "%.*s", length, text);
        text += length ? length : 1;
    }
    return escaped;
}

const char *text_quoted(Arena *arena, const char *text)
{
    static const char ESCAPED[] = "\"\\\b\f\n\r\t";
    static const char LETTERS[] = "\"\\bfnrt";
    char *quoted = arena_allocate(arena, strlen(text) + 1, strlen("\\uNNNN"));
    char *end = quoted;
    *end++ = '"';
    for (; *text; text++) {
        const char *escaped = strchr(ESCAPED, *text);
        if (escaped)
            end += sprintf(end, "\\%c", LETTERS[escaped - ESCAPED]);
        else if ((unsigned char)*text < ' ')
            end += sprintf(end, "\\u%04X", (unsigned)*text);
        else
            *end++ = *text;
    }
    *end = '"';
    return quoted;
}

const char *text_listed(Arena *arena, const char *list, const char *item)
{
    return arena_format(arena, "%s%s%s", list, list[0] ? ", " : "", item);
}
