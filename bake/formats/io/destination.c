#include "formats/io/destination.h"

#include "base/memory.h"
#include "formats/io/paths.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MOST_LINKS = 40
};

bool fail_to_write(const char *path, int cause, amble_error *error)
{
    return FAIL(error, "%s: cannot be written: %s", path, strerror(cause));
}

static int descriptor_named(const char *path)
{
    static const char *const folders[] = {"/dev/fd/", "/proc/self/fd/"};
    for (int i = 0; i < COUNT_OF(folders); i++) {
        if (strncmp(path, folders[i], strlen(folders[i])) != 0)
            continue;
        const char *digits = path + strlen(folders[i]);
        char *end;
        const long number = strtol(digits, &end, 10);
        if (end > digits && !*end && number >= 0 && number <= INT_MAX)
            return (int)number;
    }
    return NO_DESCRIPTOR;
}

/// Gives 0, or the cause of a failure as errno would.
static int follow_links(const char *path, Destination *destination)
{
    char target[PATH_MAX];
    size_t kept = 0;
    for (int links = 0; links < MOST_LINKS; links++) {
        if ((size_t)snprintf(destination->path + kept, PATH_MAX - kept, "%s", path) >= PATH_MAX - kept)
            return ENAMETOOLONG;
        destination->descriptor = descriptor_named(destination->path);
        const ssize_t length = readlink(destination->path, target, sizeof target - 1);
        if (length < 0 || destination->descriptor != NO_DESCRIPTOR)
            return 0;
        target[length] = 0;
        path = target;
        kept = target[0] == '/' ? 0 : (size_t)path_folder_length(destination->path);
    }
    return ELOOP;
}

bool destination_find(const char *path, Destination *destination, amble_error *error)
{
    const int cause = follow_links(path, destination);
    if (cause)
        return fail_to_write(path, cause, error);
    struct stat *status = &destination->status;
    const bool is_open = destination->descriptor != NO_DESCRIPTOR;
    destination->exists = (is_open ? fstat(destination->descriptor, status) : stat(path, status)) == 0;
    if (!destination->exists && errno != ENOENT)
        return fail_to_write(path, errno, error);
    if (destination->exists && S_ISDIR(status->st_mode))
        return fail_to_write(path, EISDIR, error);
    destination->is_stream = is_open || (destination->exists && !S_ISREG(status->st_mode));
    if (destination->is_stream)
        return true;
    char folder[PATH_MAX + 1];
    const int length = path_folder_length(destination->path);
    snprintf(folder, sizeof folder, "%.*s.", length, destination->path);
    if (access(folder, W_OK) == 0 && (destination->exists || stat(folder, status) == 0))
        return true;
    if (errno == ENOENT)
        return FAIL(error, "%s: cannot be written: there is no folder %.*s", path, length, folder);
    return fail_to_write(path, errno, error);
}
