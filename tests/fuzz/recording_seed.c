// Cuts a recording of version 1 into short ones, for the recording's fuzzer to start from. Each begins at a
// keyframe, which may be in the middle of an action.
#include "formats/io/file.h"
#include "formats/io/output.h"
#include "replay/version_1_layout.h"
#include "save/snapshot.h"

#include <stdlib.h>

static V1Record record_at(Bytes file, size_t offset)
{
    V1Record record;
    memcpy(&record, (const char *)file.data + offset, sizeof record);
    return record;
}

static Bytes piece_from(Arena *arena, Bytes file, size_t start, size_t longest)
{
    size_t end = start;
    while (end < file.size && sizeof(FileHeader) + end - start + record_at(file, end).size <= longest)
        end += record_at(file, end).size;
    char *piece = ARENA_ARRAY(arena, char, longest);
    memcpy(piece, file.data, sizeof(FileHeader));
    memcpy(piece + sizeof(FileHeader), (const char *)file.data + start, end - start);
    return (Bytes){(void *)piece, sizeof(FileHeader) + end - start};
}

int main(int count, char **arguments)
{
    Arena arena = {0};
    Bytes file = {0};
    amble_error error = {"usage: recording_seed RECORDING LONGEST OUTPUT_PREFIX"};
    bool written = count == 4 && file_read(&arena, arguments[1], 1 << 24, &file, &error);
    for (size_t at = sizeof(FileHeader); written && at < file.size; at += record_at(file, at).size)
        if (record_at(file, at).flags & V1_IS_KEY)
            written = file_write(arena_format(&arena, "%s-%zu", arguments[3], at),
                                 piece_from(&arena, file, at, strtoul(arguments[2], NULL, 10)), &error);
    if (!written)
        fprintf(stderr, "%s\n", error.message);
    arena_free(&arena);
    return !written;
}
