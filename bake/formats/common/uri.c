#include "formats/common/uri.h"

#include "formats/common/read_options.h"
#include "formats/io/file.h"
#include "formats/io/input_list.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static bool lies_within(const char *path, const char *folder)
{
    const size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && (path[length] == '/' || folder[length - 1] == '/');
}

Lookup folder_read_file(Arena *arena, Folder *folder, const char *name, Bytes *bytes, amble_error *error)
{
    const char *slash = strrchr(folder->model_path, '/');
    const int prefix_length = slash ? (int)(slash + 1 - folder->model_path) : 0;
    const char *home = arena_format(arena, "%.*s.", prefix_length, folder->model_path);
    char *relative = arena_format(arena, "%s", name);
    for (char *at = relative; (at = strchr(at, '\\'));)
        *at = '/';
    const char *path = relative[0] == '/' ? relative : arena_format(arena, "%s/%s", home, relative);

    // Real paths have no "..", and no symbolic links.
    char real_home[PATH_MAX];
    char real_path[PATH_MAX];
    if (!realpath(home, real_home) || !realpath(path, real_path)) {
        input_list_add(path);
        error_write(error, "the file \"%.200s\" is missing; copy it along with the model", name);
        return LOOKUP_MISSING;
    }
    if (!folder->allow_outside_files && !lies_within(real_path, real_home)) {
        error_write(error,
                    "\"%.200s\" leads outside the model's folder; move it inside, or pass "
                    "--allow-outside-files if you trust the model",
                    name);
        return LOOKUP_REFUSED;
    }
    if (!file_read(arena, real_path, MAX_FILE_BYTES - folder->bytes_read, bytes, error))
        return LOOKUP_REFUSED;
    folder->bytes_read += bytes->size;
    return LOOKUP_FOUND;
}

static int base64_digit(char c)
{
    if (c >= 'A' && c <= 'Z')
        return c - 'A';
    if (c >= 'a' && c <= 'z')
        return c - 'a' + 26;
    if (c >= '0' && c <= '9')
        return c - '0' + 52;
    return c == '+' ? 62 : c == '/' ? 63 : -1;
}

static bool decode_data_uri(Arena *arena, const char *uri, Bytes *bytes, amble_error *error)
{
    const char *marker = strstr(uri, ";base64,");
    if (!marker)
        return FAIL(error, "its data URI is not base64");
    const char *text = marker + strlen(";base64,");
    unsigned char *data = ARENA_ARRAY(arena, unsigned char, strlen(text) / 4 * 3 + 3);
    *bytes = (Bytes){data, 0};
    uint32_t bits = 0;
    int bit_count = 0;
    for (const char *at = text; *at && *at != '='; at++) {
        const int digit = base64_digit(*at);
        if (digit < 0 && isspace((unsigned char)*at))
            continue;
        if (digit < 0)
            return FAIL(error, "character %td of its data URI is not base64", at - uri + 1);
        bits = bits << 6 | (uint32_t)digit;
        bit_count += 6;
        if (bit_count >= 8) {
            bit_count -= 8;
            data[bytes->size++] = (unsigned char)(bits >> bit_count);
        }
    }
    return true;
}

static const char *decode_escapes(Arena *arena, const char *uri)
{
    char *name = ARENA_ARRAY(arena, char, strlen(uri) + 1);
    for (char *out = name; *uri; out++) {
        const bool escape =
            uri[0] == '%' && isxdigit((unsigned char)uri[1]) && isxdigit((unsigned char)uri[2]);
        const long code = escape ? strtol((char[]){uri[1], uri[2], 0}, NULL, 16) : 0;
        *out = (char)(code ? code : *uri);
        uri += code ? 3 : 1;
    }
    return name;
}

Lookup folder_read_uri(Arena *arena, Folder *folder, const char *uri, Bytes *bytes, amble_error *error)
{
    if (strncasecmp(uri, "data:", strlen("data:")) == 0)
        return decode_data_uri(arena, uri, bytes, error) ? LOOKUP_FOUND : LOOKUP_REFUSED;
    if (strstr(uri, "://")) {
        error_write(error, "\"%.200s\" is an address, and only files are read; save it beside the model",
                    uri);
        return LOOKUP_REFUSED;
    }
    const Lookup lookup = folder_read_file(arena, folder, decode_escapes(arena, uri), bytes, error);
    // Some exporters forget to escape a percent sign that is really in the name.
    if (lookup == LOOKUP_MISSING && folder_read_file(arena, folder, uri, bytes, NULL) == LOOKUP_FOUND)
        return LOOKUP_FOUND;
    return lookup;
}
