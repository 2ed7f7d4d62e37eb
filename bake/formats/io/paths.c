#include "formats/io/paths.h"

#include "core/support/text.h"

#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <sys/stat.h>
#include <unistd.h>

bool paths_are_one_file(const char *path, const char *other)
{
    struct stat a;
    struct stat b;
    return stat(path, &a) == 0 && stat(other, &b) == 0 && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
}

bool path_has_extension(const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    return dot && strcasecmp(dot, extension) == 0;
}

int path_folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (int)(slash - path) + 1 : 0;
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

static bool walk(Arena *arena, const char *path, PathFilter *accepts, Visited *visited, PathList *list,
                 amble_error *error)
{
    struct stat status;
    if (stat(path, &status) != 0 || !S_ISDIR(status.st_mode)) {
        if (accepts(path))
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
        listed = walk(arena, entries.paths[i], accepts, visited, list, error);
    return listed;
}

bool path_list_folder(Arena *arena, const char *folder, PathFilter *accepts, PathList *list,
                      amble_error *error)
{
    return walk(arena, folder, accepts, &(Visited){0}, list, error);
}

const char *path_as_utf8(Arena *arena, const char *path)
{
    char *text = arena_allocate(arena, strlen(path) + 1, strlen("\\xNN"));
    for (char *end = text; *path;) {
        const int length = utf8_length(path);
        end += length ? sprintf(end, "%.*s", length, path) : sprintf(end, "\\x%02x", (unsigned char)*path);
        path += length ? length : 1;
    }
    return text;
}

static const char *with_bytes(Arena *arena, const char *text)
{
    char *path = arena_allocate(arena, strlen(text) + 1, 1);
    for (char *end = path; *text; end++) {
        const bool has_digits = strncmp(text, "\\x", 2) == 0 && isxdigit((unsigned char)text[2]) &&
                                isxdigit((unsigned char)text[3]);
        const long byte = has_digits ? strtol((char[]){text[2], text[3], 0}, NULL, 16) : 0;
        *end = (char)(byte >= 0x80 ? byte : *text);
        text += byte >= 0x80 ? strlen("\\xNN") : 1;
    }
    return path;
}

/// A path with its backslashes as slashes, for a manifest that was written on Windows.
static const char *with_slashes(Arena *arena, const char *text)
{
    char *path = arena_format(arena, "%s", text);
    for (char *letter = path; (letter = strchr(letter, '\\'));)
        *letter = '/';
    return path;
}

static const char *joined(Arena *arena, const char *file, const char *path)
{
    return arena_format(arena, "%.*s%s", path[0] == '/' ? 0 : path_folder_length(file), file, path);
}

const char *path_beside(Arena *arena, const char *file, const char *path)
{
    char target[PATH_MAX];
    const char *homes[] = {file, realpath(file, target) ? target : file};
    const char *spellings[] = {path, with_bytes(arena, path), with_slashes(arena, path)};
    for (int home = 0; home < 2; home++)
        for (int spelling = 0; spelling < 3; spelling++) {
            const char *candidate = joined(arena, homes[home], spellings[spelling]);
            if (access(candidate, F_OK) == 0)
                return candidate;
        }
    return joined(arena, file, spellings[2]);
}

/// The absolute path of the folder that a file is in, ended by a slash; or NULL.
static const char *real_folder(Arena *arena, const char *file)
{
    char folder[PATH_MAX];
    if (!realpath(joined(arena, file, "."), folder))
        return NULL;
    return arena_format(arena, "%s/", folder[1] ? folder : "");
}

const char *path_seen_from(Arena *arena, const char *file, const char *path)
{
    const char *from = file ? real_folder(arena, file) : "";
    const char *to = real_folder(arena, path);
    if (!from || !to)
        return path_as_utf8(arena, path);
    size_t shared = 0;
    for (size_t i = 0; from[i] && from[i] == to[i]; i++)
        if (from[i] == '/')
            shared = i + 1;
    const char *relative = arena_format(arena, "%s%s", to + shared, path + path_folder_length(path));
    for (const char *letter = from + shared; *letter; letter++)
        if (*letter == '/')
            relative = arena_format(arena, "../%s", relative);
    return path_as_utf8(arena, relative);
}
