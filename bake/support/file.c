#include "support/file.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

bool file_read(Arena *arena, const char *path, size_t limit, Bytes *bytes, amble_error *error)
{
    struct stat status;
    if (stat(path, &status) != 0)
        return FAIL(error, "%s: cannot be read: %s", path, strerror(errno));
    if (!S_ISREG(status.st_mode))
        return FAIL(error, "%s: is %s, not a file", path,
                    S_ISDIR(status.st_mode) ? "a folder" : "a device or a pipe");
    const size_t size = (size_t)status.st_size;
    if (size > limit)
        return FAIL(error, "%s: is %zu MiB, over the limit of %zu MiB", path, size >> 20, limit >> 20);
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

bool path_has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

bool output_open(Output *output, const char *path, amble_error *error)
{
    *output = (Output){.path = path};
    struct stat status;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) {
        output->stream = fopen(path, "wb");
    } else {
        const size_t size = strlen(path) + sizeof ".-9223372036854775808.part";
        output->temporary = malloc(size);
        if (output->temporary) {
            snprintf(output->temporary, size, "%s.%ld.part", path, (long)getpid());
            output->stream = fopen(output->temporary, "wb");
        }
    }
    if (output->stream)
        return true;
    error_write(error, "%s: cannot be written: %s", path, strerror(errno));
    output_discard(output);
    return false;
}

bool output_commit(Output *output, amble_error *error)
{
    bool whole = !ferror(output->stream);
    whole = fclose(output->stream) == 0 && whole;
    output->stream = NULL;
    if (whole && output->temporary)
        whole = rename(output->temporary, output->path) == 0;
    if (!whole)
        error_write(error, "%s: cannot be written: %s", output->path, strerror(errno));
    output_discard(output);
    return whole;
}

void output_discard(Output *output)
{
    if (output->stream)
        fclose(output->stream);
    if (output->temporary)
        remove(output->temporary);
    free(output->temporary);
    *output = (Output){0};
}

bool file_write(const char *path, Bytes bytes, amble_error *error)
{
    Output output;
    if (!output_open(&output, path, error))
        return false;
    fwrite(bytes.data, 1, bytes.size, output.stream);
    return output_commit(&output, error);
}
