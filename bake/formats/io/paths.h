/// Finding source files, and naming them from a manifest.
#ifndef AMBLE_FORMATS_IO_PATHS_H
#define AMBLE_FORMATS_IO_PATHS_H

#include "base/error.h"
#include "core/support/arena.h"

typedef struct PathList {
    const char **paths;
    int count;
} PathList;

/// Whether the path ends in an extension such as ".bvh", in either letter case.
bool path_has_extension(const char *path, const char *extension);

/// The length of a path's folder, with its last slash; 0 if the path has no folder.
int path_folder_length(const char *path);

bool path_is_folder(const char *path);

/// Whether two paths name one file, however each is spelt or linked.
bool paths_are_one_file(const char *path, const char *other);

typedef bool PathFilter(const char *path);

/// Adds the accepted files in a folder and the folders below it, in the order of their names' bytes. Names
/// that start with a dot are passed over.
bool path_list_folder(Arena *arena, const char *folder, PathFilter *accepts, PathList *list,
                      amble_error *error);

/// A path that a file gives relative to its own folder, made relative to the working folder. If no file has
/// that very name, \xNN stands for a byte, or else a backslash stands for a slash. If the file is a link, its
/// target's folder is tried after its own.
const char *path_beside(Arena *arena, const char *file, const char *path);

/// The reverse: how a file, which need not exist yet, names a path. With no file, the path is absolute.
const char *path_seen_from(Arena *arena, const char *file, const char *path);

/// A path with \xNN for each byte that is not UTF-8, which JSON cannot hold.
const char *path_as_utf8(Arena *arena, const char *path);

#endif
