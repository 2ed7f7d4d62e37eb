#include "pipeline/paths.h"

#include "formats/read.h"

#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

bool paths_are_one_file(const char *path, const char *other)
{
    struct stat a;
    struct stat b;
    return stat(path, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

bool path_is_folder(const char *path)
{
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

static int compare_paths(const void *left, const void *right)
{
    return strcmp(*(const char *const *)left, *(const char *const *)right);
}

static bool list_entries(Arena *arena, const char *folder, PathList *entries, amble_error *error)
{
    DIR *stream = opendir(folder);
    if (!stream)
        return FAIL(error, "%s: cannot be read: %s", folder, strerror(errno));
    const char *slash = folder[strlen(folder) - 1] == '/' ? "" : "/";
    for (const struct dirent *entry = readdir(stream); entry; entry = readdir(stream))
        if (entry->d_name[0] != '.')
            *ARENA_PUSH(arena, entries->paths, entries->count) =
                arena_format(arena, "%s%s%s", folder, slash, entry->d_name);
    closedir(stream);
    if (entries->count > 0)
        qsort(entries->paths, entries->count, sizeof *entries->paths, compare_paths);
    return true;
}

/// The folders that a walk has entered. Links may lead to one again, or in a circle.
typedef struct Visited {
    struct stat *folders;
    int count;
} Visited;

static bool walk(Arena *arena, const char *path, Visited *visited, PathList *list, amble_error *error)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISDIR(status.st_mode)) {
        if (scene_is_source_name(path))
            *ARENA_PUSH(arena, list->paths, list->count) = path;
        return true;
    }
    for (int i = 0; i < visited->count; i++)
        if (visited->folders[i].st_dev == status.st_dev && visited->folders[i].st_ino == status.st_ino)
            return true;
    *ARENA_PUSH(arena, visited->folders, visited->count) = status;
    PathList entries = {0};
    bool listed = list_entries(arena, path, &entries, error);
    for (int i = 0; listed && i < entries.count; i++)
        listed = walk(arena, entries.paths[i], visited, list, error);
    return listed;
}

bool path_list_folder(Arena *arena, const char *folder, PathList *list, amble_error *error)
{
    return walk(arena, folder, &(Visited){0}, list, error);
}

/// With its last slash; 0 if the path has no folder.
static int folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash - path) + 1 : 0;
}

const char *path_beside(Arena *arena, const char *file, const char *path)
{
    char *joined = arena_format(arena, "%.*s%s", path[0] == '/' ? 0 : folder_length(file), file, path);
    // A manifest that was written on Windows.
    for (char *letter = joined + strlen(joined) - strlen(path); *letter; letter++)
        if (*letter == '\\')
            *letter = '/';
    return joined;
}

/// The absolute path of the folder that a file is in, ended by a slash; or NULL.
static const char *real_folder(Arena *arena, const char *file)
{
    char folder[PATH_MAX];
    if (!realpath(path_beside(arena, file, "."), folder))
        return NULL;
    return arena_format(arena, "%s/", folder[1] ? folder : "");
}

const char *path_seen_from(Arena *arena, const char *file, const char *path)
{
    const char *from = real_folder(arena, file);
    const char *to = real_folder(arena, path);
    if (!from || !to)
        return path;
    size_t shared = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++)
        if (from[i] == '/')
            shared = i + 1;
    const char *relative = arena_format(arena, "%s%s", to + shared, path + folder_length(path));
    for (const char *letter = from + shared; *letter; letter++)
        if (*letter == '/')
            relative = arena_format(arena, "../%s", relative);
    return relative;
}
