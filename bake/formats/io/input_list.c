#include "formats/io/input_list.h"

#include <string.h>

#define HEADING "# The inputs of an Amble bake\n"

static FILE *list;

static bool is_input_list(Bytes start)
{
    return bytes_start_with(start, HEADING);
}

const FileKind INPUT_LIST_FILE = {"a list of inputs", sizeof HEADING, is_input_list};

void input_list_write_to(FILE *stream)
{
    list = stream;
    if (list)
        fputs(HEADING, list);
}

void input_list_add(const char *path)
{
    if (!list)
        return;
    fprintf(list, "%s\n", path);
    fflush(list);
}

void input_list_parse(Arena *arena, char *text, PathList *paths)
{
    char *rest = NULL;
    strtok_r(text, "\n", &rest);
    for (const char *line; (line = strtok_r(NULL, "\n", &rest));)
        *ARENA_PUSH(arena, paths->paths, paths->count) = line;
}
