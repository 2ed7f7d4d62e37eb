#include "formats/io/output.h"

#include "base/memory.h"
#include "formats/io/claim.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
    MOST_LINKS = 40,
    PERMISSIONS = 0777
};

typedef struct Temporary {
    struct Temporary *_Atomic next;
    char path[PATH_MAX + sizeof ".-9223372036854775808.part"];
    char destination[PATH_MAX];
} Temporary;

/// Those that may be on disk. A signal handler walks the list.
static Temporary *_Atomic temporaries;

static bool fail_to_write(const char *path, int cause, amble_error *error)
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

static void remove_temporaries(void)
{
    for (const Temporary *temporary = temporaries; temporary; temporary = temporary->next)
        unlink(temporary->path);
}

static void end_by_signal(int number)
{
    remove_temporaries();
    signal(number, SIG_DFL);
    raise(number);
}

/// A signal that is ignored, as under nohup, or that a window turns into a request to quit, is left so.
static void remove_temporaries_at_the_end(void)
{
    static const int endings[] = {SIGHUP, SIGINT, SIGQUIT, SIGABRT, SIGPIPE, SIGTERM, SIGXCPU, SIGXFSZ};
    static bool is_registered;
    is_registered = is_registered || atexit(remove_temporaries) == 0;
    for (int i = 0; i < COUNT_OF(endings); i++) {
        struct sigaction present;
        if (sigaction(endings[i], NULL, &present) == 0 && present.sa_handler == SIG_DFL)
            sigaction(endings[i], &(struct sigaction){.sa_handler = end_by_signal}, NULL);
    }
}

/// Gives the descriptor, or a negative number.
static int open_temporary(Output *output, const Destination *destination)
{
    Temporary *temporary = output->temporary = malloc(sizeof *temporary);
    if (!temporary)
        return NO_DESCRIPTOR;
    snprintf(temporary->path, sizeof temporary->path, "%s.%ld.part", destination->path, (long)getpid());
    memcpy(temporary->destination, destination->path, PATH_MAX);
    remove_temporaries_at_the_end();
    temporary->next = temporaries;
    temporaries = temporary;
    const struct stat *old = &destination->status;
    const mode_t mode = destination->exists ? old->st_mode & PERMISSIONS : 0666;
    const int descriptor = open(temporary->path, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW, mode);
    // Only some users may give a file away, and only some file systems have modes.
    if (descriptor >= 0 && destination->exists) {
        (void)!fchown(descriptor, old->st_uid, old->st_gid);
        fchmod(descriptor, mode);
    }
    return descriptor;
}

bool output_open(Output *output, const char *path, amble_error *error)
{
    *output = (Output){.path = path};
    Destination destination;
    if (!claims_hold(error) || !destination_find(path, &destination, error))
        return false;
    const int descriptor = destination.descriptor != NO_DESCRIPTOR ? dup(destination.descriptor)
                           : destination.is_stream                 ? open(path, O_WRONLY)
                                                                   : open_temporary(output, &destination);
    output->stream = descriptor >= 0 ? fdopen(descriptor, "wb") : NULL;
    if (output->stream)
        return true;
    fail_to_write(path, errno, error);
    if (descriptor >= 0)
        close(descriptor);
    output_discard(output);
    return false;
}

bool output_commit(Output *output, amble_error *error)
{
    bool whole = !ferror(output->stream);
    whole = fclose(output->stream) == 0 && whole;
    output->stream = NULL;
    if (whole && output->temporary)
        whole = rename(output->temporary->path, output->temporary->destination) == 0;
    if (!whole)
        fail_to_write(output->path, errno, error);
    output_discard(output);
    return whole;
}

void output_discard(Output *output)
{
    if (output->stream)
        fclose(output->stream);
    if (output->temporary) {
        unlink(output->temporary->path);
        Temporary *_Atomic *link = &temporaries;
        while (*link != output->temporary)
            link = &(*link)->next;
        *link = output->temporary->next;
        free(output->temporary);
    }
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
