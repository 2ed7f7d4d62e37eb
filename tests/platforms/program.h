/// Failing and reading files, for the programs that compare platforms.
#ifndef AMBLE_TESTS_PLATFORMS_PROGRAM_H
#define AMBLE_TESTS_PLATFORMS_PROGRAM_H

#include <stdio.h>
#include <stdlib.h>

/// Ends the program with a message unless the condition holds.
#define INSIST(condition, ...) \
    ((condition) ? (void)0 : (fprintf(stderr, __VA_ARGS__), fputc('\n', stderr), exit(EXIT_FAILURE)))

typedef struct File {
    unsigned char *bytes;
    size_t size;
} File;

static inline File read_file(const char *path)
{
    FILE *stream = fopen(path, "rb");
    const long size = stream && fseek(stream, 0, SEEK_END) == 0 ? ftell(stream) : -1;
    INSIST(size > 0 && fseek(stream, 0, SEEK_SET) == 0, "cannot read %s", path);
    const File file = {malloc((size_t)size), (size_t)size};
    INSIST(file.bytes && fread(file.bytes, file.size, 1, stream) == 1, "cannot read %s", path);
    fclose(stream);
    return file;
}

#endif
