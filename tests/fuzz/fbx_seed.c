// Turns a text FBX into a binary one, for the FBX fuzzer to start from.
#include "formats/fbx_binary.h"

#include <stdlib.h>

int main(int count, char **arguments)
{
    Arena arena = {0};
    Bytes text;
    const bool read = count == 3 && file_read(&arena, arguments[1], 1 << 20, &text, NULL);
    if (read) {
        const Bytes binary =
            fbx_as_binary(&arena, (const char *)text.data, (int)strtol(arguments[2], NULL, 10));
        fwrite(binary.data, 1, binary.size, stdout);
    } else {
        fputs("usage: fbx_seed TEXT.fbx VERSION > BINARY.fbx\n", stderr);
    }
    arena_free(&arena);
    return !read;
}
