#include "formats/io/file.h"

#include "formats/io/claim.h"
#include "formats/io/input_list.h"

#include <errno.h>
#include <string.h>
#include <sys/stat.h>

static bool measure(const char *path, size_t *size, amble_error *error)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return FAIL(error, "%s: cannot be read: %s", path, strerror(errno));
    *size = (size_t)status.st_size;
    return S_ISREG(status.st_mode) || FAIL(error, "%s: is %s, not a file", path,
                                           S_ISDIR(status.st_mode) ? "a folder" : "a device or a pipe");
}

static bool read_start(Arena *arena, const char *path, size_t size, Bytes *bytes, amble_error *error)
{
    FILE *stream = fopen(path, "rb");
    if (!stream)
        return FAIL(error, "%s: cannot be read: %s", path, strerror(errno));
    unsigned char *data = arena_allocate(arena, size + 1, 1);
    const size_t got = fread(data, 1, size, stream);
    fclose(stream);
    if (got != size)
        return FAIL(error, "%s: only %zu of its %zu bytes could be read", path, got, size);
    *bytes = (Bytes){data, size};
    return true;
}

bool file_read(Arena *arena, const char *path, size_t limit, Bytes *bytes, amble_error *error)
{
    size_t size;
    input_list_add(path);
    if (!measure(path, &size, error) || !claim_input(path, error))
        return false;
    if (size > limit)
        return FAIL(error, "%s: is %zu MiB, over the limit of %zu MiB", path, size >> 20, limit >> 20);
    return read_start(arena, path, size, bytes, error);
}

bool file_peek(Arena *arena, const char *path, size_t count, Bytes *bytes, amble_error *error)
{
    size_t size;
    return measure(path, &size, error) && read_start(arena, path, size < count ? size : count, bytes, error);
}
