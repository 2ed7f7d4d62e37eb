#include "formats/encoding.h"

#include "support/text.h"

#include <string.h>

static bool is_surrogate(uint32_t code)
{
    return code >= 0xD800 && code <= 0xDFFF;
}

static unsigned char *put_utf8(unsigned char *out, uint32_t code)
{
    static const unsigned char leads[] = {0x00, 0xC0, 0xE0, 0xF0};
    int following = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *out++ = (unsigned char)(leads[following] | code >> 6 * following);
    while (following--)
        *out++ = (unsigned char)(0x80 | (code >> 6 * following & 0x3F));
    return out;
}

const char *encoding_decode_name(Arena *arena, const char *text, size_t length)
{
    const char *in = arena_format(arena, "%.*s", (int)length, text);
    unsigned char *name = ARENA_ARRAY(arena, unsigned char, 2 * length + 1);
    for (unsigned char *out = name; *in;) {
        const int valid = utf8_length(in);
        memcpy(out, in, valid);
        out = valid ? out + valid : put_utf8(out, (unsigned char)*in);
        in += valid ? valid : 1;
    }
    return (const char *)name;
}

static uint32_t utf16_unit(Bytes file, size_t at)
{
    const bool big_endian = file.data[0] == 0xFE;
    return at + 1 < file.size ? (uint32_t)(file.data[at + big_endian] | file.data[at + !big_endian] << 8) : 0;
}

static Bytes decode_utf16(Arena *arena, Bytes file)
{
    unsigned char *text = ARENA_ARRAY(arena, unsigned char, file.size / 2 * 3 + 1);
    unsigned char *out = text;
    for (size_t at = 2; at + 1 < file.size; at += 2) {
        uint32_t code = utf16_unit(file, at);
        const uint32_t next = utf16_unit(file, at + 2);
        if ((code & 0xFC00) == 0xD800 && (next & 0xFC00) == 0xDC00) {
            code = 0x10000 + ((code & 0x3FF) << 10 | (next & 0x3FF));
            at += 2;
        }
        out = put_utf8(out, is_surrogate(code) ? 0xFFFD : code);
    }
    return (Bytes){text, (size_t)(out - text)};
}

Bytes encoding_decode_file(Arena *arena, Bytes file)
{
    if (file.size >= 3 && memcmp(file.data, "\xEF\xBB\xBF", 3) == 0)
        return (Bytes){file.data + 3, file.size - 3};
    if (file.size >= 2 && (memcmp(file.data, "\xFF\xFE", 2) == 0 || memcmp(file.data, "\xFE\xFF", 2) == 0))
        return decode_utf16(arena, file);
    return file;
}
