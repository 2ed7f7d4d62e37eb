#include "formats/io/input_list.h"

#include <string.h>

static FILE *list;

void input_list_write_to(FILE *stream)
{
    list = stream;
    if (list)
        fputs(INPUT_LIST_HEADING, list);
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
